/*
 * The FF heuristic (Hoffmann and Nebel 2001): the cost of a plan of the relaxation. Each proposition is reached by the
 * unit whose preconditions cost least in all. The plan's first steps are the preferred operators.
 */
import { IntegerList, IntegerLists } from "../integer-lists.js";
import { StateRegistry } from "../state-registry.js";
import { NO_OPERATOR, type Relaxation } from "./relaxation.js";
import { complement } from "./task.js";
import type { State } from "./transitions.js";

export const DEAD_END = -1;

/** Sums can grow exponentially. They stop here, so that each can have a bucket. */
const GREATEST_COST = 2 ** 16 - 1;
const UNREACHED = GREATEST_COST + 1;
const UNMET = 2 ** 36;
const NONE = -1;

export class RelaxedPlanHeuristic {
  /** The operators that the latest relaxed plan starts with. Those that undo least of what the rest needs come first. */
  readonly preferred: number[] = [];
  readonly isPreferred: Uint8Array;
  /** By operator, how much it undoes; and by proposition, how many units of the plan need it. */
  private readonly harms: Int32Array;
  private readonly needs: Int32Array;
  /** By unit. */
  private readonly weights: Int32Array;
  private readonly usedAt: Int32Array;
  /** How many preconditions each has. Of units that cost the same, one that needs less is likely to use up less. */
  private readonly demands: Int32Array;
  /** Units that have the same preconditions and weight are fired together, as a group. */
  private readonly consumers: IntegerLists;
  /** For each group, in pairs: an effect, and the unit that has it. */
  private readonly effects: IntegerLists;
  /** For each group: its weight, the costs of the preconditions that have been met, and `UNMET` for each other. */
  private readonly sums: Float64Array;
  private readonly firstSums: Float64Array;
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
    this.usedAt = new Int32Array(preconditions.count);
    this.weights = new Int32Array(preconditions.count);
    this.weights.set(weights);
    this.demands = preconditions.lengths();
    const groups = groupsOf(relaxation, this.weights);
    this.consumers = IntegerLists.of(groups.map(([unit]) => preconditions.at(unit!))).inverted(
      propositionCount,
    );
    this.effects = IntegerLists.of(groups.map((units) => effectsOf(units, effects)));
    this.firstSums = Float64Array.from(
      groups,
      ([unit]) => this.weights[unit!]! + UNMET * preconditions.at(unit!).length,
    );
    this.sums = this.firstSums.slice();
    this.harms = new Int32Array(weights.length);
    this.needs = new Int32Array(propositionCount);
    this.costs = new Int32Array(propositionCount);
    this.supporters = new Int32Array(propositionCount);
    this.entries = new Int32Array(2 * (propositionCount + effects.size));
  }

  evaluate(state: State): number {
    const { preferred, isPreferred } = this;
    while (preferred.length > 0) isPreferred[preferred.pop()!] = 0;
    this.relaxation.gatherHeld(state, this.held);
    if (!this.explore()) return DEAD_END;
    const cost = this.extractPlan();
    this.orderPreferred();
    return cost;
  }

  /** Dijkstra's algorithm, as far as the goal. Returns whether that is reached. */
  private explore(): boolean {
    const { costs, supporters, sums, buckets, entries, held, demands } = this;
    const { items: consumers, starts: firstConsumers } = this.consumers;
    const { items: effects, starts: firstEffects } = this.effects;
    const { goal } = this.relaxation;
    costs.fill(UNREACHED);
    sums.set(this.firstSums);
    let entryCount = 0;
    let dearest = 0;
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
        const group = consumers[at]!;
        const total = (sums[group]! += cost - UNMET);
        if (total >= UNMET) continue;
        const sum = total < GREATEST_COST ? total | 0 : GREATEST_COST;
        for (
          let place = firstEffects[group]!, last = firstEffects[group + 1]!;
          place < last;
          place += 2
        ) {
          const effect = effects[place]!;
          const known = costs[effect]!;
          if (known < sum) continue;
          const unit = effects[place + 1]!;
          if (known === sum) {
            if (sum > cost && demands[unit]! < demands[supporters[effect]!]!)
              supporters[effect] = unit;
            continue;
          }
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
    this.needs.fill(0);
    open.length = 0;
    for (open.push(relaxation.goal); open.length > 0;) {
      const proposition = open.items[--open.length]!;
      const unit = supporters[proposition]!;
      this.needs[proposition]!++;
      if (unit === NONE) continue;
      const owner = relaxation.owners[unit]!;
      // A literal that costs no more than its operator needs nothing else to be done first.
      if (
        owner !== NO_OPERATOR &&
        proposition < relaxation.truth &&
        costs[proposition] === weights[owner]
      ) {
        if (this.isPreferred[owner] === 0) this.preferred.push(owner);
        this.isPreferred[owner] = 1;
      }
      if (usedAt[unit] === evaluation) continue;
      usedAt[unit] = evaluation;
      total += weights[unit]!;
      for (let at = starts[unit]!; at < starts[unit + 1]!; at++) open.push(preconditions[at]!);
    }
    return total;
  }

  private orderPreferred(): void {
    const { preferred, harms, needs } = this;
    for (const operator of preferred) {
      const { precondition, effects } = this.relaxation.task.operators[operator]!;
      let harm = 0;
      for (const effect of effects) {
        const undone = complement(effect);
        if (this.costs[undone] === 0)
          harm += needs[undone]! - Number(precondition.includes(undone));
      }
      harms[operator] = harm;
    }
    preferred.sort((one, other) => harms[one]! - harms[other]!);
  }
}

function groupsOf({ preconditions }: Relaxation, weights: Int32Array): number[][] {
  const { items, starts } = preconditions;
  const [groups, kinds, key] = [[] as number[][], new StateRegistry(), new IntegerList()];
  for (let unit = 0; unit < preconditions.count; unit++) {
    key.length = 0;
    key.push(weights[unit]!);
    for (let at = starts[unit]!; at < starts[unit + 1]!; at++) key.push(items[at]!);
    (groups[kinds.register(key.items, key.length)] ??= []).push(unit);
  }
  return groups;
}

function effectsOf(units: readonly number[], { items, starts }: IntegerLists): number[] {
  const pairs: number[] = [];
  for (const unit of units)
    for (let at = starts[unit]!; at < starts[unit + 1]!; at++) pairs.push(items[at]!, unit);
  return pairs;
}
