/*
 * The delete relaxation of a task, on which its heuristics work. Each literal is a proposition, which stays true
 * once it is, and each unit makes some propositions true when all of its preconditions are. Every plan of the task
 * is a plan of the relaxation, at the same cost.
 */
import { type IntegerList, IntegerLists } from "../integer-lists.js";
import { atomOf, complement, isNegative, negative, type Task } from "./task.js";
import { gatherTruths, holds, type State } from "./transitions.js";

export const NO_OPERATOR = -1;

export class Relaxation {
  /** The literals come first. */
  readonly propositionCount: number;
  /** The propositions that hold always, and where the goal does. */
  readonly truth: number;
  readonly goal: number;
  /** By unit. The first units are the operators, which alone have costs. Each has at least one precondition. */
  readonly preconditions = new IntegerLists();
  readonly effects = new IntegerLists();
  /** For each unit, the operator whose effects it gives, if any. */
  readonly owners: Int32Array;
  /** For each proposition, the units that need it. */
  readonly consumers: IntegerLists;
  /** The negative literals that anything needs. */
  private readonly negations: Int32Array;
  private lazyAchievers: IntegerLists | undefined = undefined;

  constructor(readonly task: Task) {
    const { operators, axioms, atomCount, components } = task;
    const isNeeded = neededLiterals(task);
    const owners: number[] = [];
    let count = 2 * atomCount;
    this.truth = count++;
    this.goal = count++;
    const add = (
      preconditions: readonly number[],
      effects: readonly number[],
      owner = NO_OPERATOR,
    ): void => {
      this.preconditions.add(preconditions.length > 0 ? preconditions : [this.truth]);
      this.effects.add(effects);
      owners.push(owner);
    };
    // A conditional effect is a unit that needs its operator to have been applied.
    const applications = operators.map((each) =>
      each.conditionalEffects.length > 0 ? count++ : -1,
    );
    operators.forEach(({ precondition, effects }, operator) => {
      const needed = effects.filter((each) => isNeeded[each]);
      if (applications[operator]! >= 0) needed.push(applications[operator]!);
      add(precondition, needed, operator);
    });
    operators.forEach(({ conditionalEffects }, operator) => {
      for (const { condition, literal } of conditionalEffects)
        if (isNeeded[literal]) add([applications[operator]!, ...condition], [literal], operator);
    });
    // A derived atom is false when each of its axioms is blocked. One that is in a cycle may be so at any time.
    const blockings = new Map<number, number[]>();
    for (const { condition, literal } of axioms) {
      if (isNeeded[literal]) add(condition, [literal]);
      const isCyclic = condition.some(
        (each) => components[atomOf(each)] === components[atomOf(literal)],
      );
      if (!isNeeded[complement(literal)] || isCyclic) continue;
      const blocked = condition.length === 1 ? complement(condition[0]!) : count++;
      if (condition.length !== 1) for (const each of condition) add([complement(each)], [blocked]);
      blockings
        .set(atomOf(literal), blockings.get(atomOf(literal)) ?? [])
        .get(atomOf(literal))!
        .push(blocked);
    }
    for (let atom = task.basicCount; atom < atomCount; atom++)
      if (isNeeded[negative(atom)]) add([...new Set(blockings.get(atom))], [negative(atom)]);
    add(task.goal, [this.goal]);
    this.propositionCount = count;
    this.owners = Int32Array.from(owners);
    this.consumers = this.preconditions.inverted(count);
    this.negations = Int32Array.from(isNeeded.keys()).filter(
      (each) => isNegative(each) && isNeeded[each],
    );
  }

  /** How much there is to go through in one exploration. */
  get size(): number {
    return this.preconditions.size + this.effects.size + this.propositionCount;
  }

  /** For each proposition, the units that give it. */
  get achievers(): IntegerLists {
    return (this.lazyAchievers ??= this.effects.inverted(this.propositionCount));
  }

  /** Puts the propositions that hold in a state in place of what a list has. */
  gatherHeld(state: State, held: IntegerList): void {
    const { negations } = this;
    held.length = 0;
    held.push(this.truth);
    gatherTruths(state, state.length, held);
    for (let at = 0; at < negations.length; at++)
      if (holds(state, negations[at]!)) held.push(negations[at]!);
  }
}

/** The literals that the goal or some condition has, or that the negation of a derived atom comes down to. */
function neededLiterals({ operators, axioms, goal, atomCount }: Task): Uint8Array {
  const isNeeded = new Uint8Array(2 * atomCount);
  const axiomsOn = IntegerLists.of(axioms.map(({ literal }) => [atomOf(literal)])).inverted(
    atomCount,
  );
  const open: number[] = [];
  const need = (literal: number): void => {
    if (!isNeeded[literal]) open.push(literal);
    isNeeded[literal] = 1;
  };
  goal.forEach(need);
  for (const { precondition, conditionalEffects } of operators) {
    precondition.forEach(need);
    for (const { condition } of conditionalEffects) condition.forEach(need);
  }
  for (const literal of open)
    for (const axiom of axiomsOn.at(atomOf(literal)))
      for (const each of axioms[axiom]!.condition)
        need(isNegative(literal) ? complement(each) : each);
  return isNeeded;
}
