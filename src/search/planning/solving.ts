/* Which searches are run on a ground task, and for how long. */
import { OutOfBudget } from "../../kernel/limits.js";
import { Random } from "../../kernel/random.js";
import { withoutIdleSteps } from "./action-elimination.js";
import { GreedySearch } from "./greedy-search.js";
import { LandmarkCountHeuristic } from "./landmark-count.js";
import { LandmarkCutHeuristic } from "./landmark-cut.js";
import { findLandmarks, type Landmark } from "./landmarks.js";
import type { Work } from "./model.js";
import { BLIND, OptimalSearch } from "./optimal-search.js";
import { Relaxation } from "./relaxation.js";
import { RelaxedPlanHeuristic } from "./relaxed-plan.js";
import type { Search, Status } from "./search.js";
import type { GroundOperator, Task } from "./task.js";
import { Transitions } from "./transitions.js";

/** Any plan will do; or a better one is worth a little more work; or only a cheapest will do. */
export type Ambition = "any" | "good" | "optimal";

export interface GroundPlan {
  readonly operators: readonly GroundOperator[];
  readonly cost: number;
  /** Whether it is known that no plan costs less. */
  readonly isOptimal: boolean;
}

export interface Progress {
  /** How many states have been evaluated. */
  states: number;
  /** As a search gives it. */
  estimate: number;
}

/** How much of a relaxation may be gone through to better a plan: about a tenth of a second's worth. */
const ALLOWANCE = 6_000_000;
/** For how many states a search may at first be stalled, and how much longer at each turn. */
const [FIRST_PATIENCE, PATIENCE_GROWTH] = [2000, 1.25];
/** The mean weight of an operator, where costs guide a greedy search. */
const MEAN_WEIGHT = 8;
const STATES_IN_NARROW_LAYER = 200;
/** A search pauses after going through about so much of a relaxation. */
const WORK_IN_SLICE = 20_000;

/** Undefined if there is no plan. It throws `OutOfBudget` past so many states. */
export function solve(
  task: Task,
  ambition: Ambition,
  mostStates: number,
  progress: Progress,
): Work<GroundPlan | undefined> {
  return new Solver(task, mostStates, progress).solve(ambition);
}

/** Whether a blind search has met so few states for its depth that it may well get through them all. */
export function isNarrow(states: number, depth: number): boolean {
  return states <= STATES_IN_NARROW_LAYER * (depth + 1);
}

export function tooManyStates(limit: number): OutOfBudget {
  const fix = "Give the operators tighter conditions, or achieve the goal in parts.";
  return new OutOfBudget("the number of states searched for one plan", limit, fix);
}

class Solver {
  private readonly transitions: Transitions;
  private readonly relaxation: Relaxation;

  constructor(
    private readonly task: Task,
    private readonly mostStates: number,
    private readonly progress: Progress,
  ) {
    this.transitions = new Transitions(task);
    this.relaxation = new Relaxation(task);
  }

  *solve(ambition: Ambition): Work<GroundPlan | undefined> {
    const { transitions, relaxation } = this;
    if (ambition === "optimal") {
      const search = new OptimalSearch(transitions, new LandmarkCutHeuristic(relaxation));
      const status = yield* this.run(search, () => this.refuseExcess(search));
      return status === "found" ? this.planOf(search.plan, true) : undefined;
    }
    const landmarks = yield* findLandmarks(relaxation, transitions.initialState());
    const steps = yield* this.findAny(landmarks);
    if (steps === undefined) return undefined;
    const first = this.planOf(yield* withoutIdleSteps(steps, transitions), false);
    return ambition === "any" ? first : yield* this.improve(first, landmarks);
  }

  /**
   * An unlucky early choice can leave a greedy search among very many states that lead nowhere. So while the first
   * search is stalled it shares its time with new ones that choose by chance, each of which is borne with for longer.
   */
  private *findAny(landmarks: readonly Landmark[]): Work<number[] | undefined> {
    const { task, transitions, relaxation } = this;
    const relaxedPlans = new RelaxedPlanHeuristic(
      relaxation,
      new Int32Array(task.operators.length).fill(1),
    );
    const newSearch = (random?: Random): GreedySearch =>
      new GreedySearch(
        transitions,
        relaxedPlans,
        new LandmarkCountHeuristic(landmarks),
        Infinity,
        random,
      );
    const [first, random] = [newSearch(), new Random(1)];
    for (let turn = 0, patience = FIRST_PATIENCE; ; turn++, patience *= PATIENCE_GROWTH) {
      const search = turn % 2 === 0 ? first : newSearch(random);
      const most = search === first ? 2 * patience : patience;
      search.stalled = 0;
      const status = yield* this.run(
        search,
        () => this.refuseExcess(first) || search.stalled > most,
      );
      if (status !== "searching") return status === "found" ? search.plan : undefined;
    }
  }

  /** Tries for a cheapest plan if the task looks small enough, or its states few. Failing that, it searches again with regard to costs. */
  private *improve(first: GroundPlan, landmarks: readonly Landmark[]): Work<GroundPlan> {
    const { task, transitions, relaxation } = this;
    const { length } = first.operators;
    const spent = this.progress.states * relaxation.size;
    // Even a perfect heuristic evaluates some states for each step, and each takes a round for every few steps.
    if (length ** 2 * relaxation.size < ALLOWANCE / 4) {
      const heuristic = new LandmarkCutHeuristic(relaxation);
      const search = new OptimalSearch(transitions, heuristic, first.cost);
      const status = yield* this.run(search, () => heuristic.work > ALLOWANCE);
      if (status === "impossible") return { ...first, isOptimal: true };
      if (status === "found") return this.planOf(search.plan, true);
    }
    const blind = new OptimalSearch(transitions, BLIND, first.cost);
    const isWide = (): boolean => !isNarrow(blind.evaluations, Math.min(length, blind.depth));
    const proof = yield* this.run(blind, isWide);
    if (proof === "impossible") return { ...first, isOptimal: true };
    if (proof === "found") return this.planOf(blind.plan, true);
    const costs = task.operators.map(({ cost }) => cost);
    const isUniform = costs.every((each) => each === costs[0]);
    if (isUniform || spent > ALLOWANCE) return first;
    const mean = costs.reduce((sum, each) => sum + each) / costs.length;
    const weights = costs.map(
      (each) => 1 + Math.min(MEAN_WEIGHT ** 3, Math.round((MEAN_WEIGHT * each) / mean)),
    );
    const search = new GreedySearch(
      transitions,
      new RelaxedPlanHeuristic(relaxation, weights),
      new LandmarkCountHeuristic(landmarks),
      first.cost,
    );
    const status = yield* this.run(search, () => search.evaluations * relaxation.size > ALLOWANCE);
    return status === "found"
      ? this.planOf(yield* withoutIdleSteps(search.plan, transitions), false)
      : first;
  }

  /** Throws if the search has passed the limit. */
  private refuseExcess({ evaluations }: Search): false {
    if (evaluations > this.mostStates) throw tooManyStates(this.mostStates);
    return false;
  }

  /** It is still `searching` if it has been given up. */
  private *run(search: Search, isSpent: () => boolean): Work<Status> {
    const { progress } = this;
    const steps = Math.ceil(WORK_IN_SLICE / (this.relaxation.size + 1000));
    for (;;) {
      const before = search.evaluations;
      let status: Status = "searching";
      for (let step = 0; step < steps && status === "searching"; step++) status = search.step();
      progress.states += search.evaluations - before;
      progress.estimate = search.estimate;
      if (status !== "searching" || isSpent()) return status;
      yield Math.max(1, search.evaluations - before);
    }
  }

  private planOf(numbers: readonly number[], isOptimal: boolean): GroundPlan {
    const operators = numbers.map((each) => this.task.operators[each]!);
    const cost = operators.reduce((sum, each) => sum + each.cost, 0);
    return { operators, cost, isOptimal: isOptimal || cost === 0 };
  }
}
