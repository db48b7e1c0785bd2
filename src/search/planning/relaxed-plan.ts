/*
 * The FF heuristic (Hoffmann and Nebel 2001): the cost of a plan of the relaxation. Each proposition is reached by the
 * unit whose preconditions cost least in all. The plan's first steps are the preferred operators.
 */
import { IntegerList } from "../integer-lists.js";
import { NO_OPERATOR, type Relaxation } from "./relaxation.js";
import type { State } from "./transitions.js";

export const DEAD_END = -1;

/** Sums can grow exponentially. They stop here, so that each can have a bucket. */
const GREATEST_COST = 2 ** 16 - 1;
const UNREACHED = GREATEST_COST + 1;
const NONE = -1;

export class RelaxedPlanHeuristic {
  /** For each operator, whether the latest relaxed plan starts with it. */
  readonly isPreferred: Uint8Array;
  private readonly preferred = new IntegerList();
  /** By unit. */
  private readonly weights: Int32Array;
  private readonly lengths: Int32Array;
  private readonly unmet: Int32Array;
  private readonly usedAt: Int32Array;
  /** By proposition. */
  private readonly costs: Int32Array;
  private readonly supporters: Int32Array;
  /** A queue of propositions by cost: the latest entry of each bucket, and for each entry its proposition and the one before. */
  private readonly buckets = new Int32Array(UNREACHED).fill(NONE);
  private readonly entries: Int32Array;
  private readonly held = new IntegerList();
  private evaluations = 0;

  /** The weights of the operators are whole numbers from 1 up. */
  constructor(
    private readonly relaxation: Relaxation,
    weights: ArrayLike<number>,
  ) {
    const { propositionCount, preconditions, effects } = relaxation;
    this.isPreferred = new Uint8Array(weights.length);
    this.lengths = preconditions.lengths();
    this.unmet = this.lengths.slice();
    this.usedAt = new Int32Array(preconditions.count);
    this.weights = new Int32Array(preconditions.count);
    this.weights.set(weights);
    this.costs = new Int32Array(propositionCount);
    this.supporters = new Int32Array(propositionCount);
    this.entries = new Int32Array(2 * (propositionCount + effects.size));
  }

  evaluate(state: State): number {
    const { preferred, isPreferred } = this;
    while (preferred.length > 0) isPreferred[preferred.items[--preferred.length]!] = 0;
    this.relaxation.gatherHeld(state, this.held);
    return this.explore() ? this.extractPlan() : DEAD_END;
  }

  /** Dijkstra's algorithm, as far as the goal. Returns whether that is reached. */
  private explore(): boolean {
    const { relaxation, costs, supporters, unmet, weights, buckets, entries, held } = this;
    const { items: consumers, starts: firstConsumers } = relaxation.consumers;
    const { items: preconditions, starts: firstPreconditions } = relaxation.preconditions;
    const { items: effects, starts: firstEffects } = relaxation.effects;
    const { goal } = relaxation;
    costs.fill(UNREACHED);
    unmet.set(this.lengths);
    let [entryCount, dearest] = [0, 0];
    for (let at = held.length - 1; at >= 0; at--, entryCount += 2) {
      const proposition = held.items[at]!;
      costs[proposition] = 0;
      supporters[proposition] = NONE;
      entries[entryCount] = proposition;
      entries[entryCount + 1] = buckets[0]!;
      buckets[0] = entryCount;
    }
    for (let cost = 0; cost <= dearest && costs[goal] === UNREACHED;) {
      const entry = buckets[cost]!;
      if (entry === NONE) {
        cost++;
        continue;
      }
      buckets[cost] = entries[entry + 1]!;
      const proposition = entries[entry]!;
      if (costs[proposition]! < cost) continue;
      for (
        let at = firstConsumers[proposition]!, end = firstConsumers[proposition + 1]!;
        at < end;
        at++
      ) {
        const unit = consumers[at]!;
        if (--unmet[unit]! !== 0) continue;
        let sum = weights[unit]!;
        for (
          let place = firstPreconditions[unit]!, last = firstPreconditions[unit + 1]!;
          place < last;
          place++
        )
          sum += costs[preconditions[place]!]!;
        if (sum > GREATEST_COST) sum = GREATEST_COST;
        for (
          let place = firstEffects[unit]!, last = firstEffects[unit + 1]!;
          place < last;
          place++
        ) {
          const effect = effects[place]!;
          if (costs[effect]! <= sum) continue;
          costs[effect] = sum;
          supporters[effect] = unit;
          entries[entryCount] = effect;
          entries[entryCount + 1] = buckets[sum]!;
          buckets[sum] = entryCount;
          entryCount += 2;
          if (sum > dearest) dearest = sum;
        }
      }
    }
    buckets.fill(NONE, 0, dearest + 1);
    return costs[goal] !== UNREACHED;
  }

  private extractPlan(): number {
    const { relaxation, supporters, usedAt, weights, costs, held: open } = this;
    const { items: preconditions, starts } = relaxation.preconditions;
    const evaluation = ++this.evaluations;
    let total = 0;
    open.length = 0;
    for (open.push(relaxation.goal); open.length > 0;) {
      const proposition = open.items[--open.length]!;
      const unit = supporters[proposition]!;
      if (unit === NONE) continue;
      const owner = relaxation.owners[unit]!;
      // A literal that costs no more than its operator needs nothing else to be done first.
      if (
        owner !== NO_OPERATOR &&
        proposition < relaxation.truth &&
        costs[proposition] === weights[owner]
      ) {
        this.isPreferred[owner] = 1;
        this.preferred.push(owner);
      }
      if (usedAt[unit] === evaluation) continue;
      usedAt[unit] = evaluation;
      total += weights[unit]!;
      for (let at = starts[unit]!; at < starts[unit + 1]!; at++) open.push(preconditions[at]!);
    }
    return total;
  }
}
