/*
 * The LM-cut heuristic (Helmert and Domshlak 2009), which never overestimates. It finds sets of operators of which every
 * plan needs one, and shares the operators' costs out among them. A state inherits the sets of its parent that do not
 * have the operator between them, so that only a few more need be found (Pommerening and Helmert 2013).
 */
import { IntegerList, IntegerLists } from "../integer-lists.js";
import type { Relaxation } from "./relaxation.js";
import type { State } from "./transitions.js";

const NONE = -1;

export class LandmarkCutHeuristic {
  /** How many units and propositions it has gone through. */
  work = 0;
  /** Each cut's operators, and its share of their costs. */
  private readonly cuts = new IntegerLists();
  private readonly shares: number[] = [];
  /** For each state, its cuts. */
  private readonly cutsOfStates = new IntegerLists();
  /** By unit: its cost, what is left of that, and its dearest precondition if all can be reached. */
  private readonly fullCosts: Float64Array;
  private readonly costs: Float64Array;
  private readonly supporters: Int32Array;
  private readonly lengths: Int32Array;
  private readonly unmet: Int32Array;
  private readonly unitRounds: Int32Array;
  /** By proposition: the cost of the dearest chain that reaches it, and the last round in which it was in the goal zone. */
  private readonly distances: Float64Array;
  private readonly zoneRounds: Int32Array;
  private round = 0;
  private readonly queue = new Heap();
  private readonly own = new IntegerList();
  private readonly cut = new IntegerList();
  private readonly scratch = new IntegerList();

  constructor(private readonly relaxation: Relaxation) {
    const { preconditions, propositionCount, task } = relaxation;
    this.fullCosts = new Float64Array(preconditions.count);
    this.fullCosts.set(task.operators.map(({ cost }) => cost));
    this.costs = this.fullCosts.slice();
    this.lengths = preconditions.lengths();
    this.unmet = this.lengths.slice();
    this.supporters = new Int32Array(preconditions.count);
    this.unitRounds = new Int32Array(preconditions.count);
    this.distances = new Float64Array(propositionCount);
    this.zoneRounds = new Int32Array(propositionCount);
  }

  /** To be called once for each state, in the order of their numbers. The first has no parent. A dead end gets infinity. */
  evaluate(state: State, parent: number, operator: number): number {
    const { own, distances } = this;
    const { goal } = this.relaxation;
    own.length = 0;
    this.costs.set(this.fullCosts);
    let estimate = parent >= 0 ? this.inherit(parent, operator) : 0;
    this.explore(state);
    if (distances[goal] === Infinity) [estimate, own.length] = [Infinity, 0];
    else while (distances[goal]! > 0) estimate += this.takeCut();
    this.cutsOfStates.add(own.items, own.length);
    return estimate;
  }

  private inherit(parent: number, operator: number): number {
    const { costs, cutsOfStates } = this;
    const { items, starts } = this.cuts;
    let sum = 0;
    for (
      let place = cutsOfStates.starts[parent]!;
      place < cutsOfStates.starts[parent + 1]!;
      place++
    ) {
      const cut = cutsOfStates.items[place]!;
      const end = starts[cut + 1]!;
      let at = starts[cut]!;
      while (at < end && items[at] !== operator) at++;
      if (at < end) continue;
      const share = this.shares[cut]!;
      for (at = starts[cut]!; at < end; at++)
        costs[items[at]!] = Math.max(0, costs[items[at]!]! - share);
      this.own.push(cut);
      sum += share;
    }
    return sum;
  }

  private explore(state: State): void {
    const { relaxation, distances, unmet, supporters, queue, scratch } = this;
    const { items: consumers, starts } = relaxation.consumers;
    distances.fill(Infinity);
    supporters.fill(NONE);
    unmet.set(this.lengths);
    relaxation.gatherHeld(state, scratch);
    queue.key = 0;
    for (let at = 0; at < scratch.length; at++)
      queue.push((distances[scratch.items[at]!] = 0), scratch.items[at]!);
    while (!queue.isEmpty) {
      const proposition = queue.pop();
      if (distances[proposition]! < queue.key) continue;
      for (let at = starts[proposition]!, end = starts[proposition + 1]!; at < end; at++)
        if (--unmet[consumers[at]!]! === 0) this.support(consumers[at]!, proposition);
    }
    this.work += relaxation.size;
  }

  private support(unit: number, supporter: number): void {
    const { distances } = this;
    const { items: effects, starts } = this.relaxation.effects;
    const distance = distances[supporter]! + this.costs[unit]!;
    this.supporters[unit] = supporter;
    for (let at = starts[unit]!, end = starts[unit + 1]!; at < end; at++)
      if (distance < distances[effects[at]!]!)
        this.queue.push((distances[effects[at]!] = distance), effects[at]!);
  }

  /** Finds a cut, and makes its operators cheaper by the least that any costs. Returns that. */
  private takeCut(): number {
    const { cut, costs, distances, supporters, queue } = this;
    const { items: consumers, starts } = this.relaxation.consumers;
    this.findCut();
    queue.key = 0;
    let share = Infinity;
    for (let at = 0; at < cut.length; at++) share = Math.min(share, costs[cut.items[at]!]!);
    for (let at = 0; at < cut.length; at++) {
      costs[cut.items[at]!]! -= share;
      this.resupport(cut.items[at]!);
    }
    while (!queue.isEmpty) {
      const proposition = queue.pop();
      if (distances[proposition]! < queue.key) continue;
      const end = starts[proposition + 1]!;
      for (let at = starts[proposition]!; at < end; at++)
        if (supporters[consumers[at]!] === proposition) this.resupport(consumers[at]!);
      this.work += end - starts[proposition]!;
    }
    this.own.push(this.cuts.add(cut.items, cut.length));
    this.shares.push(share);
    return share;
  }

  private resupport(unit: number): void {
    const { distances } = this;
    const { items: preconditions, starts } = this.relaxation.preconditions;
    let dearest = this.supporters[unit]!;
    for (let at = starts[unit]!, end = starts[unit + 1]!; at < end; at++)
      if (distances[preconditions[at]!]! > distances[dearest]!) dearest = preconditions[at]!;
    this.support(unit, dearest);
  }

  /** The goal zone is what leads to the goal at no cost. The cut is the operators that enter it. */
  private findCut(): void {
    const { cut, costs, supporters, zoneRounds, unitRounds, scratch: zone } = this;
    const { items: achievers, starts } = this.relaxation.achievers;
    const round = ++this.round;
    zone.length = cut.length = 0;
    zone.push(this.relaxation.goal);
    for (let place = 0; place < zone.length; place++) {
      const proposition = zone.items[place]!;
      for (let at = starts[proposition]!, end = starts[proposition + 1]!; at < end; at++) {
        const unit = achievers[at]!;
        const supporter = supporters[unit]!;
        if (supporter === NONE || zoneRounds[supporter] === round || unitRounds[unit] === round)
          continue;
        unitRounds[unit] = round;
        if (costs[unit]! > 0) cut.push(unit);
        else zone.push(supporter);
        if (costs[unit]! <= 0) zoneRounds[supporter] = round;
      }
    }
    let length = 0;
    for (let at = 0; at < cut.length; at++)
      if (zoneRounds[supporters[cut.items[at]!]!] !== round) cut.items[length++] = cut.items[at]!;
    cut.length = length;
  }
}

/** Integers by least key. None may be pushed with a key below `key`. */
class Heap {
  /** The key of the integer that was taken last. It may be set lower while the heap is empty. */
  key = 0;
  private keys: number[] = [];
  private items: number[] = [];
  private size = 0;
  /** Those with that same key, which are most, and need no sorting. */
  private readonly ties = new IntegerList();

  get isEmpty(): boolean {
    return this.size + this.ties.length === 0;
  }

  push(key: number, item: number): void {
    if (key === this.key) return this.ties.push(item);
    const { keys, items } = this;
    let at = this.size++;
    for (
      let above = (at - 1) >> 1;
      at > 0 && keys[above]! > key;
      at = above, above = (at - 1) >> 1
    ) {
      keys[at] = keys[above]!;
      items[at] = items[above]!;
    }
    keys[at] = key;
    items[at] = item;
  }

  pop(): number {
    const { keys, items, ties } = this;
    if (ties.length > 0) return ties.items[--ties.length]!;
    const first = items[0]!;
    const size = --this.size;
    const key = keys[size]!;
    this.key = keys[0]!;
    let at = 0;
    for (let below = 1; below < size; at = below, below = 2 * at + 1) {
      if (below + 1 < size && keys[below + 1]! < keys[below]!) below++;
      if (keys[below]! >= key) break;
      keys[at] = keys[below]!;
      items[at] = items[below]!;
    }
    keys[at] = key;
    items[at] = items[size]!;
    return first;
  }
}
