/* A* (Hart, Nilsson and Raphael 1968). Its heuristic is not consistent, so a state is opened again if a cheaper way to it is found. */
import TinyQueue from "tinyqueue";
import { IntegerList } from "../integer-lists.js";
import { NO_STATE, Search, type Status } from "./search.js";
import type { State, Transitions } from "./transitions.js";

/** The open states that have one estimate of a whole plan's cost, and one of what is left. */
interface Bucket {
  readonly total: number;
  readonly left: number;
  readonly states: number[];
}

/** It never says more than a cheapest plan costs. It is asked once about each state, in the order of their numbers. */
interface AdmissibleHeuristic {
  evaluate(state: State, parent: number, operator: number): number;
}

export const BLIND: AdmissibleHeuristic = { evaluate: () => 0 };

export class OptimalSearch extends Search {
  private readonly open = new TinyQueue<Bucket>(
    [],
    (one, other) => one.total - other.total || one.left - other.left,
  );
  private readonly buckets = new Map<number, Map<number, Bucket>>();
  private readonly estimates: number[] = [];
  private readonly applicable = new IntegerList();
  private readonly state: State;
  private readonly successor: State;

  /** It finds only plans that cost less than the bound. */
  constructor(
    private readonly transitions: Transitions,
    private readonly heuristic: AdmissibleHeuristic,
    private readonly bound = Infinity,
  ) {
    super();
    this.state = transitions.newState();
    this.successor = transitions.initialState();
  }

  step(): Status {
    const { transitions, registry, state, applicable } = this;
    if (registry.size === 0) this.generate(NO_STATE, 0, 0);
    const bucket = this.open.peek();
    if (bucket === undefined) return "impossible";
    const number = bucket.states.pop()!;
    if (bucket.states.length === 0) this.open.pop();
    const cost = this.costs[number]!;
    if (cost + bucket.left < bucket.total) return "searching";
    this.estimate = Math.max(bucket.total, number === 0 ? 0 : this.estimate);
    transitions.unpack(registry, number, state);
    if (transitions.isGoal(state)) return this.finish(number);
    transitions.findApplicable(state, applicable);
    for (let at = 0; at < applicable.length; at++) {
      const operator = applicable.items[at]!;
      transitions.apply(operator, state, this.successor);
      this.generate(number, operator, cost + transitions.task.operators[operator]!.cost);
    }
    return "searching";
  }

  private generate(parent: number, operator: number, cost: number): void {
    const { transitions, successor, estimates } = this;
    if (cost >= this.bound) return;
    const number = this.registry.register(successor, transitions.width);
    if (number === estimates.length) {
      transitions.derive(successor);
      estimates.push(this.heuristic.evaluate(successor, parent, operator));
      this.evaluations++;
    } else if (cost >= this.costs[number]!) return;
    this.reach(number, parent, operator, cost);
    const left = estimates[number]!;
    if (cost + left < this.bound) this.bucketFor(cost + left, left).states.push(number);
  }

  /** The bucket is in the open list when this returns, so it must be given a state. */
  private bucketFor(total: number, left: number): Bucket {
    let byLeft = this.buckets.get(total);
    if (byLeft === undefined) this.buckets.set(total, (byLeft = new Map<number, Bucket>()));
    let bucket = byLeft.get(left);
    if (bucket === undefined) byLeft.set(left, (bucket = { total, left, states: [] }));
    if (bucket.states.length === 0) this.open.push(bucket);
    return bucket;
  }
}
