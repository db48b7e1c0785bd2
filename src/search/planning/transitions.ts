/* What holds in a packed state of a task, which operators apply there, and where they lead. */
import { IntegerList, IntegerLists } from "../integer-lists.js";
import type { StateRegistry } from "../state-registry.js";
import { atomOf, type GroundRule, isNegative, negative, positive, type Task } from "./task.js";

/** One bit for each atom. The basic atoms come first, and are all that is registered. */
export type State = Int32Array;

export function holds(state: State, literal: number): boolean {
  return (((state[literal >> 6]! >>> (literal >> 1)) ^ literal) & 1) === 1;
}

function holdsAll(state: State, literals: Int32Array, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (!holds(state, literals[at]!)) return false;
  return true;
}

function bringAbout(state: State, literal: number): void {
  const bit = 1 << (literal >> 1);
  if (isNegative(literal)) state[literal >> 6]! &= ~bit;
  else state[literal >> 6]! |= bit;
}

/** Adds the positive literals that hold among a state's first so many words to a list. */
export function gatherTruths(state: State, wordCount: number, literals: IntegerList): void {
  for (let word = 0; word < wordCount; word++)
    for (let bits = state[word]!; bits !== 0; bits &= bits - 1)
      literals.push(positive(32 * word + 31 - Math.clz32(bits & -bits)));
}

export class Transitions {
  /** How many words of a state are basic. */
  readonly width: number;
  private readonly goal: Int32Array;
  private readonly preconditions: IntegerLists;
  /** For each operator, with deletes first. One from 0 up is a literal, and any other is `~n` for conditional effect `n`. */
  private readonly effects = new IntegerLists();
  private readonly conditions = new IntegerLists();
  private readonly conditionalLiterals: number[] = [];
  /** For each positive literal, the operators that are tried where it holds. Last come those that are always tried. */
  private readonly watchers: IntegerLists;
  private readonly axioms: Axioms | undefined;
  private readonly truths = new IntegerList();

  constructor(readonly task: Task) {
    const { operators, atomCount } = task;
    this.width = task.basicCount / 32;
    this.goal = Int32Array.from(task.goal);
    this.preconditions = IntegerLists.of(operators.map((each) => each.precondition));
    for (const { effects, conditionalEffects } of operators) {
      const codes: number[] = [];
      for (const isDelete of [true, false]) {
        for (const each of effects) if (isNegative(each) === isDelete) codes.push(each);
        for (const each of conditionalEffects)
          if (isNegative(each.literal) === isDelete) codes.push(this.codeFor(each));
      }
      this.effects.add(codes);
    }
    this.watchers = IntegerLists.of(watchedLiterals(task)).inverted(2 * atomCount + 1);
    this.axioms = task.axioms.length > 0 ? new Axioms(task) : undefined;
  }

  newState(): State {
    return new Int32Array(Math.ceil(this.task.atomCount / 32));
  }

  initialState(): State {
    const state = this.newState();
    for (const atom of this.task.initial) bringAbout(state, positive(atom));
    this.derive(state);
    return state;
  }

  /** Fills a state with the basic atoms of a registered one, and with what follows from them. */
  unpack({ states }: StateRegistry, number: number, state: State): void {
    const { width } = this;
    const { items } = states;
    for (let word = 0; word < width; word++) state[word] = items[number * width + word]!;
    this.derive(state);
  }

  /** Works out the derived atoms from the basic ones. */
  derive(state: State): void {
    this.axioms?.evaluate(state);
  }

  isGoal(state: State): boolean {
    return holdsAll(state, this.goal, 0, this.goal.length);
  }

  isApplicable(operator: number, state: State): boolean {
    const { items, starts } = this.preconditions;
    return holdsAll(state, items, starts[operator]!, starts[operator + 1]!);
  }

  /** Puts the operators that apply in place of what a list has. */
  findApplicable(state: State, found: IntegerList): void {
    const { truths } = this;
    const { items: watchers, starts } = this.watchers;
    found.length = truths.length = 0;
    gatherTruths(state, state.length, truths);
    truths.push(2 * this.task.atomCount);
    for (let place = 0; place < truths.length; place++) {
      const literal = truths.items[place]!;
      for (let at = starts[literal]!, end = starts[literal + 1]!; at < end; at++)
        if (this.isApplicable(watchers[at]!, state)) found.push(watchers[at]!);
    }
  }

  /** Writes the basic atoms of the successor, which must be another array. */
  apply(operator: number, state: State, successor: State): void {
    const { items: codes, starts } = this.effects;
    const { conditions, width } = this;
    for (let word = 0; word < width; word++) successor[word] = state[word]!;
    for (let at = starts[operator]!, end = starts[operator + 1]!; at < end; at++) {
      const code = codes[at]!;
      if (code >= 0) bringAbout(successor, code);
      else if (
        holdsAll(state, conditions.items, conditions.starts[~code]!, conditions.starts[~code + 1]!)
      )
        bringAbout(successor, this.conditionalLiterals[~code]!);
    }
  }

  private codeFor({ condition, literal }: GroundRule): number {
    this.conditionalLiterals.push(literal);
    return ~this.conditions.add(condition);
  }
}

/** For each operator, a positive literal of its precondition. One of a predicate that seldom holds rules out most. */
function watchedLiterals({
  operators,
  atomCount,
  basicCount,
  predicates,
  initial,
}: Task): number[][] {
  const [held, all] = [[] as number[], [] as number[]];
  for (const predicate of predicates) all[predicate] = (all[predicate] ?? 0) + 1;
  for (const atom of initial) held[predicates[atom]!] = (held[predicates[atom]!] ?? 0) + 1;
  return operators.map(({ precondition }) => {
    let [best, least] = [2 * atomCount, Infinity];
    for (const literal of precondition) {
      const predicate = predicates[atomOf(literal)]!;
      const share =
        atomOf(literal) < basicCount ? ((held[predicate] ?? 0) + 1) / all[predicate]! : 2;
      if (!isNegative(literal) && share < least) [best, least] = [literal, share];
    }
    return [best];
  });
}

/** Evaluates axioms a stratum at a time, counting for each how much of its condition has yet to be met. */
class Axioms {
  private readonly width: number;
  private readonly heads: Int32Array;
  private readonly lengths: Int32Array;
  private readonly unmet: Int32Array;
  private readonly triggered: IntegerLists;
  private readonly unconditional: number[];
  /** The negative literals that conditions have: first the basic ones, and then those of each stratum. */
  private readonly negations: number[][] = [[]];
  private readonly queue = new IntegerList();

  constructor({ axioms, atomCount, basicCount, strata }: Task) {
    const conditions = IntegerLists.of(axioms.map((each) => each.condition));
    this.width = basicCount / 32;
    this.heads = Int32Array.from(axioms, (each) => each.literal);
    this.lengths = conditions.lengths();
    this.unmet = this.lengths.slice();
    this.triggered = conditions.inverted(2 * atomCount);
    this.unconditional = axioms.flatMap((each) =>
      each.condition.length === 0 ? each.literal : [],
    );
    for (let atom = 0; atom < atomCount; atom++) {
      if (this.triggered.at(negative(atom)).length === 0) continue;
      const level = atom < basicCount ? 0 : strata[atom]! + 1;
      while (this.negations.length <= level) this.negations.push([]);
      this.negations[level]!.push(negative(atom));
    }
  }

  evaluate(state: State): void {
    const { queue, unmet, heads } = this;
    const { items: triggered, starts } = this.triggered;
    state.fill(0, this.width);
    unmet.set(this.lengths);
    gatherTruths(state, this.width, queue);
    for (const literal of this.unconditional) this.conclude(state, literal);
    for (const negations of this.negations) {
      for (const literal of negations) if (holds(state, literal)) queue.push(literal);
      while (queue.length > 0) {
        const literal = queue.items[--queue.length]!;
        for (let at = starts[literal]!, end = starts[literal + 1]!; at < end; at++)
          if (--unmet[triggered[at]!]! === 0) this.conclude(state, heads[triggered[at]!]!);
      }
    }
  }

  private conclude(state: State, literal: number): void {
    if (holds(state, literal)) return;
    bringAbout(state, literal);
    this.queue.push(literal);
  }
}
