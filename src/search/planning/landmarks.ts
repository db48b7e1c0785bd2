/*
 * Landmarks are what every plan must make true at some time. Single literals are found by propagating labels through the
 * relaxation (Zhu and Givan 2003). Disjunctions, and what must hold just before what, are found by going back from those
 * (Richter, Helmert and Westphal 2008).
 */
import { IntegerList } from "../integer-lists.js";
import type { Work } from "./model.js";
import type { Relaxation } from "./relaxation.js";
import { atomOf, isNegative } from "./task.js";
import { holds, type State } from "./transitions.js";

export interface Landmark {
  /** It holds where any of them does. */
  readonly literals: readonly number[];
  readonly isGoal: boolean;
  /** The landmarks that cannot first be reached unless this holds. */
  readonly successors: number[];
}

const LONGEST_DISJUNCTION = 4;
/** So many units are gone through in about the time of so many search nodes. */
const [UNITS_IN_SLICE, NODES_IN_SLICE] = [4096, 100];

const NO_LABELS: readonly number[] = [];

export function* findLandmarks(relaxation: Relaxation, initial: State): Work<Landmark[]> {
  const labels = yield* propagateLabels(relaxation, initial);
  return yield* new Backchainer(relaxation, initial, labels).run();
}

/** For each proposition that can be reached, the others that must be reached first and do not hold at the start. */
type Labels = readonly (readonly number[] | undefined)[];

function* propagateLabels(relaxation: Relaxation, initial: State): Work<Labels> {
  const { propositionCount, preconditions, effects, consumers } = relaxation;
  const labels = new Array<readonly number[] | undefined>(propositionCount).fill(undefined);
  const unmet = preconditions.lengths();
  const [isGiven, isQueued] = [
    new Uint8Array(propositionCount),
    new Uint8Array(preconditions.count),
  ];
  const stamps = new Int32Array(propositionCount);
  const [queue, held] = [new IntegerList(), new IntegerList()];
  const relabel = (proposition: number, label: readonly number[]): void => {
    const isFirst = labels[proposition] === undefined;
    labels[proposition] = label;
    for (const unit of consumers.at(proposition)) {
      if ((isFirst ? --unmet[unit]! : unmet[unit]) !== 0 || isQueued[unit]) continue;
      isQueued[unit] = 1;
      queue.push(unit);
    }
  };
  relaxation.gatherHeld(initial, held);
  for (const proposition of held.view()) {
    isGiven[proposition] = 1;
    relabel(proposition, NO_LABELS);
  }
  const union: number[] = [];
  for (let turn = 1; turn <= queue.length; turn++) {
    if (turn % UNITS_IN_SLICE === 0) yield NODES_IN_SLICE;
    const unit = queue.items[turn - 1]!;
    const isInUnion = (proposition: number): boolean => stamps[proposition] === turn;
    const include = (proposition: number): void => {
      if (!isInUnion(proposition)) union.push(proposition);
      stamps[proposition] = turn;
    };
    isQueued[unit] = 0;
    let hasUnion = false;
    for (let at = effects.starts[unit]!; at < effects.starts[unit + 1]!; at++) {
      const effect = effects.items[at]!;
      const label = labels[effect];
      if (label?.length === 0) continue;
      if (!hasUnion) union.length = 0;
      for (
        let place = preconditions.starts[unit]!;
        !hasUnion && place < preconditions.starts[unit + 1]!;
        place++
      ) {
        const precondition = preconditions.items[place]!;
        if (!isGiven[precondition]) include(precondition);
        labels[precondition]!.forEach(include);
      }
      hasUnion = true;
      if (label === undefined) relabel(effect, union.slice());
      else if (!label.every(isInUnion)) relabel(effect, label.filter(isInUnion));
    }
  }
  return labels;
}

class Backchainer {
  private readonly landmarks: Landmark[] = [];
  /** For each literal, the landmark that has it. */
  private readonly numbers = new Map<number, number>();

  constructor(
    private readonly relaxation: Relaxation,
    private readonly initial: State,
    private readonly labels: Labels,
  ) {}

  *run(): Work<Landmark[]> {
    const { relaxation, landmarks } = this;
    for (const literal of relaxation.task.goal) this.add([literal], true);
    for (const each of this.labels[relaxation.goal] ?? [])
      if (each < relaxation.truth) this.add([each]);
    for (let number = 0; number < landmarks.length; number++) {
      const { literals } = landmarks[number]!;
      if (literals.some((each) => holds(this.initial, each))) continue;
      const achievers = this.firstAchievers(literals);
      for (const needed of this.neededByAll(achievers)) {
        const predecessor = this.add(needed);
        if (predecessor !== undefined) landmarks[predecessor]!.successors.push(number);
      }
      yield (achievers.length * NODES_IN_SLICE) / UNITS_IN_SLICE;
    }
    return landmarks;
  }

  /** Returns the landmark's number. There is none if it overlaps another, and would be counted twice. */
  private add(literals: readonly number[], isGoal = false): number | undefined {
    const { numbers, landmarks } = this;
    const known = literals.map((each) => numbers.get(each)).find((each) => each !== undefined);
    if (known !== undefined)
      return landmarks[known]!.literals.join() === literals.join() ? known : undefined;
    for (const each of literals) numbers.set(each, landmarks.length);
    return landmarks.push({ literals, isGoal, successors: [] }) - 1;
  }

  /** For each unit that could be the first to give one of the literals, the literals that it needs. */
  private firstAchievers(literals: readonly number[]): number[][] {
    const { achievers, preconditions, owners, truth } = this.relaxation;
    const isTooLate = (proposition: number): boolean =>
      literals.includes(proposition) ||
      (this.labels[proposition]?.some((each) => literals.includes(each)) ?? true);
    return literals
      .flatMap((each) => [...achievers.at(each)])
      .flatMap((unit) => {
        const needed = [...preconditions.at(unit)];
        if (needed.some(isTooLate)) return [];
        if (owners[unit]! >= 0 && owners[unit] !== unit)
          needed.push(...preconditions.at(owners[unit]!));
        return [needed.filter((each) => each < truth)];
      });
  }

  /** The literals that all of some conditions have, and then small sets of one predicate of which each has one. */
  private neededByAll(conditions: readonly (readonly number[])[]): number[][] {
    const { predicates } = this.relaxation.task;
    const [first = []] = conditions;
    const shared = [...new Set(first)].filter((literal) =>
      conditions.every((each) => each.includes(literal)),
    );
    const kindOf = (literal: number): number =>
      2 * predicates[atomOf(literal)]! + Number(isNegative(literal));
    const disjunctions = [...new Set(first.map(kindOf))].flatMap((kind) => {
      const union = new Set<number>();
      for (const condition of conditions) {
        const own = condition.filter((each) => kindOf(each) === kind && !shared.includes(each));
        for (const each of own) union.add(each);
        if (own.length === 0 || union.size > LONGEST_DISJUNCTION) return [];
      }
      const literals = [...union].sort((one, other) => one - other);
      return literals.some((each) => holds(this.initial, each)) ? [] : [literals];
    });
    return [...shared.map((each) => [each]), ...disjunctions];
  }
}
