/*
 * Makes the task for one start and one goal out of a grounding. Atoms that cannot change are replaced by their values,
 * and derived atoms that amount to conjunctions by those. Then all that cannot bear on the goal is dropped.
 */
import { visitComponents } from "../../kernel/components.js";
import { IntegerLists } from "../integer-lists.js";
import { StateRegistry } from "../state-registry.js";
import type { Grounding } from "./grounding.js";
import { Ungroundable, type Work } from "./model.js";
import {
  atomOf,
  complement,
  type GroundOperator,
  type GroundRule,
  isNegative,
  negative,
  positive,
  type Task,
} from "./task.js";

/** A derived literal stands in a precondition, unless the conjunction that it amounts to is at most this long. */
const LONGEST_INLINED = 64;
/** So many operators are rewritten in about the time of so many search nodes. */
const [OPERATORS_IN_SLICE, NODES_IN_SLICE] = [2048, 100];

const TRUE: readonly number[] = [];
const FALSE = null;
const UNRANKED = -1;

/** Undefined if the goal plainly cannot be reached. */
export function simplified(
  grounding: Grounding,
  operators: readonly GroundOperator[],
  initial: readonly number[],
  goal: readonly number[],
): Work<Task | undefined> {
  return new Simplifier(grounding, initial).simplify(operators, goal);
}

class Simplifier {
  /** For each literal, the conjunction that it amounts to, if that is known. */
  private readonly meanings: (readonly number[] | typeof FALSE | undefined)[];
  private readonly axioms: GroundRule[] = [];
  private readonly strata: Int32Array;
  private readonly components: Int32Array;
  /** A literal is in the set that is being gathered if it has the latest stamp. */
  private readonly stamps: Int32Array;
  private stamp = 0;

  constructor(
    private readonly grounding: Grounding,
    private readonly initial: readonly number[],
  ) {
    const { atomCount } = grounding;
    this.meanings = new Array<undefined>(2 * atomCount).fill(undefined);
    this.strata = new Int32Array(atomCount);
    this.components = new Int32Array(atomCount).fill(UNRANKED, grounding.basicCount);
    this.stamps = new Int32Array(2 * atomCount);
  }

  *simplify(
    given: readonly GroundOperator[],
    givenGoal: readonly number[],
  ): Work<Task | undefined> {
    this.findConstants(given);
    this.rewriteAxioms();
    const goal = this.rewrite(givenGoal, Infinity);
    if (goal === FALSE) return undefined;
    const rewritten: GroundOperator[] = [];
    for (let at = 0; at < given.length; at++) {
      if (at % OPERATORS_IN_SLICE === OPERATORS_IN_SLICE - 1) yield NODES_IN_SLICE;
      const operator = this.rewriteOperator(given[at]!);
      if (operator) rewritten.push(operator);
    }
    const { literals, operators } = relevantTo(goal, rewritten, this.axioms, this.meanings.length);
    return yield* this.renumber(literals, operators, goal);
  }

  private findConstants(operators: readonly GroundOperator[]): void {
    const { basicCount } = this.grounding;
    const isPossible = new Uint8Array(2 * basicCount).map((_, literal) => literal & 1);
    for (const atom of this.initial) isPossible.set([1, 0], positive(atom));
    for (const { effects, conditionalEffects } of operators) {
      for (const literal of effects) isPossible[literal] = 1;
      for (const { literal } of conditionalEffects) isPossible[literal] = 1;
    }
    for (let literal = 0; literal < 2 * basicCount; literal++)
      if (!isPossible[literal]) this.settle(complement(literal));
  }

  private settle(truth: number): void {
    this.meanings[truth] = TRUE;
    this.meanings[complement(truth)] = FALSE;
  }

  /** Takes the derived atoms in order, each after those that it needs. */
  private rewriteAxioms(): void {
    const { components } = this;
    const { axioms, atomCount, basicCount } = this.grounding;
    const bodies = Array.from({ length: atomCount - basicCount }, (): (readonly number[])[] => []);
    for (const { condition, literal } of axioms)
      bodies[atomOf(literal) - basicCount]!.push(condition);
    const needs = (atom: number): number[] => bodies[atom - basicCount]!.flat().map(atomOf);
    const isRanked = (atom: number): boolean => components[atom] !== UNRANKED;
    for (let root = basicCount; root < atomCount; root++)
      visitComponents(root, needs, isRanked, (component) => {
        const { node: first, successors } = component[0]!;
        const isCyclic = component.length > 1 || successors.includes(first);
        const firstAxiom = this.axioms.length;
        for (const { node } of component) components[node] = first + 1;
        for (const { node } of component) this.define(node, bodies[node - basicCount]!, isCyclic);
        const stratum = this.stratumOf(this.axioms.slice(firstAxiom));
        for (const { node } of component) this.strata[node] = stratum;
      });
  }

  private define(atom: number, written: readonly (readonly number[])[], isCyclic: boolean): void {
    const bodies = written
      .map((each) => this.rewrite(each, Infinity))
      .filter((each) => each !== FALSE);
    for (const condition of bodies) this.axioms.push({ condition, literal: positive(atom) });
    if (isCyclic) return;
    if (bodies.length === 0) return this.settle(negative(atom));
    if (bodies.some(({ length }) => length === 0)) return this.settle(positive(atom));
    if (bodies.length === 1) this.meanings[positive(atom)] = bodies[0]!;
    if (bodies.every(({ length }) => length === 1))
      this.meanings[negative(atom)] = this.rewrite(bodies.flat().map(complement), Infinity);
  }

  /** For the axioms of one component. */
  private stratumOf(axioms: readonly GroundRule[]): number {
    const { components, strata, grounding } = this;
    let stratum = 0;
    for (const { condition, literal: head } of axioms)
      for (const literal of condition) {
        const atom = atomOf(literal);
        const isStep = isNegative(literal) && atom >= grounding.basicCount;
        if (isStep && components[atom] === components[atomOf(head)])
          throw new Ungroundable("a derived predicate depends on its own negation");
        stratum = Math.max(stratum, strata[atom]! + Number(isStep));
      }
    return stratum;
  }

  /** A conjunction with no literal twice, and none whose meaning is known and at most so long. */
  private rewrite(conjunction: readonly number[], longest: number): number[] | typeof FALSE {
    const { meanings, stamps } = this;
    const stamp = ++this.stamp;
    const literals: number[] = [];
    for (const written of conjunction) {
      const meaning = meanings[written];
      if (meaning === FALSE) return FALSE;
      const isInlined = meaning !== undefined && meaning.length <= longest;
      for (let at = 0; at < (isInlined ? meaning.length : 1); at++) {
        const literal = isInlined ? meaning[at]! : written;
        if (stamps[complement(literal)] === stamp) return FALSE;
        if (stamps[literal] !== stamp) literals.push(literal);
        stamps[literal] = stamp;
      }
    }
    return literals;
  }

  private rewriteOperator(operator: GroundOperator): GroundOperator | undefined {
    const { meanings } = this;
    const precondition = this.rewrite(operator.precondition, LONGEST_INLINED);
    if (precondition === FALSE) return undefined;
    const certain = operator.effects.slice();
    const uncertain: GroundRule[] = [];
    for (const { condition: written, literal } of operator.conditionalEffects) {
      const whole = this.rewrite(written, LONGEST_INLINED);
      if (whole === FALSE || whole.some((each) => precondition.includes(complement(each))))
        continue;
      // To delete an atom if it holds is to delete it.
      const condition = whole.filter(
        (each) =>
          !precondition.includes(each) && !(isNegative(literal) && each === complement(literal)),
      );
      if (condition.length === 0) certain.push(literal);
      else uncertain.push({ condition, literal });
    }
    const matters = (literal: number): boolean =>
      meanings[literal] === undefined &&
      !(isNegative(literal) && certain.includes(complement(literal)));
    const conditionalEffects = uncertain.filter(({ literal }) => matters(literal));
    const isIdle = (literal: number): boolean =>
      uncertain.length === 0 && precondition.includes(literal);
    const effects = certain.filter((each) => matters(each) && !isIdle(each));
    const { schema, row, cost } = operator;
    return { schema, row, cost, precondition, effects, conditionalEffects };
  }

  /** Numbers the relevant atoms afresh. Of operators that then do the same, the first of the cheapest is kept. */
  private *renumber(
    isRelevant: Uint8Array,
    relevant: readonly GroundOperator[],
    goal: readonly number[],
  ): Work<Task> {
    const { grounding } = this;
    const numbers = new Int32Array(grounding.atomCount).fill(-1);
    let [atomCount, basicCount] = [0, 0];
    for (let atom = 0; atom <= grounding.atomCount; atom++) {
      if (atom === grounding.basicCount) basicCount = atomCount = 32 * Math.ceil(atomCount / 32);
      if (isRelevant[positive(atom)] || isRelevant[negative(atom)]) numbers[atom] = atomCount++;
    }
    const isKept = (literal: number): boolean => numbers[atomOf(literal)]! >= 0;
    const renumbered = (literal: number): number =>
      positive(numbers[atomOf(literal)]!) | (literal & 1);
    const rules = (all: readonly GroundRule[]): GroundRule[] =>
      all
        .filter(({ literal }) => isKept(literal))
        .map((each) => ({
          condition: each.condition.map(renumbered),
          literal: renumbered(each.literal),
        }));
    const byAtom = (valueOf: (atom: number) => number): Int32Array => {
      const values = new Int32Array(atomCount);
      numbers.forEach((number, atom) => number >= 0 && (values[number] = valueOf(atom)));
      return values;
    };
    const operators: GroundOperator[] = [];
    const behaviours = new StateRegistry();
    for (let at = 0; at < relevant.length; at++) {
      if (at % OPERATORS_IN_SLICE === OPERATORS_IN_SLICE - 1) yield NODES_IN_SLICE;
      const { schema, row, cost, ...old } = relevant[at]!;
      const precondition = old.precondition.map(renumbered);
      const effects = old.effects.filter(isKept).map(renumbered);
      const conditionalEffects = rules(old.conditionalEffects);
      const identity = conditionalEffects.length > 0 ? [-2, at] : precondition.concat(-1, effects);
      const number = behaviours.register(identity);
      if (number === operators.length || cost < operators[number]!.cost)
        operators[number] = { schema, row, cost, precondition, effects, conditionalEffects };
    }
    const offsets = [...grounding.offsets.values()];
    return {
      atomCount,
      basicCount,
      operators,
      axioms: rules(this.axioms),
      strata: byAtom((atom) => this.strata[atom]!),
      components: byAtom((atom) => this.components[atom]!),
      predicates: byAtom((atom) => offsets.findLastIndex((first) => first <= atom)),
      initial: this.initial.map((atom) => numbers[atom]!).filter((atom) => atom >= 0),
      goal: goal.map(renumbered),
    };
  }
}

/** The literals that it could help to make true, and the operators that make any of them so. */
function relevantTo(
  goal: readonly number[],
  operators: readonly GroundOperator[],
  axioms: readonly GroundRule[],
  literalCount: number,
): { literals: Uint8Array; operators: GroundOperator[] } {
  const effects = operators.map(({ effects, conditionalEffects }) =>
    conditionalEffects.length > 0
      ? [...effects, ...conditionalEffects.map(({ literal }) => literal)]
      : effects,
  );
  const achievers = IntegerLists.of(effects).inverted(literalCount);
  const rules = [...axioms, ...operators.flatMap((each) => each.conditionalEffects)];
  const rulesOn = IntegerLists.of(rules.map(({ literal }) => [atomOf(literal)])).inverted(
    literalCount / 2,
  );
  const literals = new Uint8Array(literalCount);
  const isNeeded = new Uint8Array(operators.length);
  const open = [...goal];
  for (let literal = open.pop(); literal !== undefined; literal = open.pop()) {
    if (literals[literal]) continue;
    literals[literal] = 1;
    for (const operator of achievers.at(literal)) {
      if (!isNeeded[operator]) open.push(...operators[operator]!.precondition);
      isNeeded[operator] = 1;
    }
    // A rule that gives the literal is to be set off, and one that gives its complement is to be kept from that.
    for (const rule of rulesOn.at(atomOf(literal)))
      for (const each of rules[rule]!.condition)
        open.push(rules[rule]!.literal === literal ? each : complement(each));
  }
  return { literals, operators: operators.filter((_, at) => isNeeded[at]) };
}
