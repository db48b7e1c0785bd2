/*
 * Where no plan is written: find a shortest sequence of actions, and follow it for as long as it still
 * leads to the goal. A long search takes many steps, during which the agent does nothing else.
 */
import type { Projection } from "../beliefs/projection.js";
import type { Event, GoalEnd } from "../intentions/event.js";
import type { Frame } from "../intentions/frame.js";
import { Failure, type Outcome, Step } from "../intentions/plan.js";
import { MICROSECOND } from "../kernel/clock.js";
import { OutOfBudget } from "../kernel/limits.js";
import { equal, type Structure, type Term } from "../logic/term.js";
import type { Operator } from "../search/operator.js";
import { Planner, type Problem } from "../search/planner.js";
import { type Change, project } from "../reasoning/projected-inference.js";
import type { Agent } from "./agent.js";
import { Setbacks } from "./setbacks.js";

declare module "../kernel/trace.js" {
  interface EventKinds {
    planned: {
      readonly goal: Term;
      readonly steps: readonly Structure[];
      readonly nodes: number;
      /** The step that spoilt the plan before this one. */
      readonly setback: Structure | undefined;
    };
  }
}

/** An action that the planner can choose, and the agent then do. */
export interface Move extends Change {
  readonly term: Structure;
  /** None for an act. */
  readonly operator?: Operator;
  goal(): Event;
}

export interface Task extends Problem<Move> {
  readonly goal: Term;
}

/** How many moves are tried in one step. */
const SLICE = 1000;
/** How often one action may spoil a plan while the goal comes no nearer. */
const MOST_SETBACKS = 100;

interface Search {
  readonly planner: Planner<Move>;
  readonly state: Projection;
  /** That of the beliefs when it began. */
  readonly version: number;
  /** Whether it reads a copy of them, which cannot change under it. */
  readonly isDetached: boolean;
}

/** One attempt at one goal. */
export class Achieving {
  private remaining: Move[] = [];
  private search: Search | undefined = undefined;
  private underWay:
    { readonly move: Move; readonly version: number; end: GoalEnd | undefined } | undefined =
    undefined;
  /** Of the latest step that failed. */
  private mishap: string | undefined = undefined;
  private readonly setbacks = new Setbacks();
  /** Whether no plan does without the moves that are in doubt. */
  private isDesperate = false;
  private readonly problem: Problem<Move>;
  private setback: Structure | undefined = undefined;
  /** The trace event of the plan that it is following. */
  private cause: number | undefined = undefined;

  constructor(
    private readonly agent: Agent,
    private readonly task: Task,
  ) {
    const isAllowed = (move: Move): boolean =>
      !agent.failedActions.includes(move.term, move.operator) &&
      (this.isDesperate || !this.setbacks.doubts(move));
    this.problem = {
      isGoal: (state) => task.isGoal(state),
      moves: (state) => task.moves(state).filter(isAllowed),
    };
  }

  /** Takes the frame's step over until the goal holds or cannot be reached, and then ends it as `finish` says. */
  begin(frame: Frame, finish: (isAchieved: boolean) => Outcome): Outcome {
    const { form, span, next } = frame.step!;
    const { isAtomic } = frame;
    const step: Step = new Step(
      () => {
        frame.isAtomic = isAtomic;
        const progress = this.advance();
        frame.isAtomic ||= progress === "searching";
        if (typeof progress === "boolean") return finish(progress);
        if (progress === "searching") return "jumped";
        frame.step = new Step(() => "next", form, span, step);
        progress.caller = frame;
        this.agent.executive.post(progress, this.agent.executive.current);
        return "left";
      },
      form,
      span,
      next,
    );
    frame.step = step;
    return step.perform(frame, this.agent.executive);
  }

  noPlan(goal: string): Failure {
    const since = this.mishap === undefined ? "" : `, now that ${this.mishap}`;
    return new Failure("no_plan", `no sequence of actions leads to ${goal}${since}`);
  }

  private advance(): boolean | "searching" | Event {
    const { agent, task } = this;
    const { search } = this;
    const isDisturbed = search !== undefined && search.version !== agent.beliefs.version;
    if ((!search || isDisturbed) && agent.imagining((state) => task.isGoal(state))) return true;
    if (!search) this.review();
    if (search || this.remaining.length === 0) {
      const outcome = this.plan();
      if (outcome !== undefined) return outcome;
    }
    const move = this.remaining.shift()!;
    agent.cause = this.cause;
    const underWay = (this.underWay = {
      move,
      version: agent.beliefs.version,
      end: undefined as GoalEnd | undefined,
    });
    const ended = (end: GoalEnd, _: Structure, failure: Failure | undefined): void => {
      underWay.end = end;
      if (end !== "failed") return;
      const cause = failure?.message ? `: ${failure.message}` : "";
      this.mishap = `${agent.executive.conduct.print(move.term)} failed${cause}`;
    };
    return move.goal().note({ isOptional: true, observer: { ended } });
  }

  /** Keeps the rest of the plan if it still serves. If not, a step that did not do as expected is to blame. */
  private review(): void {
    const { underWay, agent } = this;
    const { beliefs } = agent;
    this.underWay = undefined;
    if (!underWay) return;
    const isFailed = underWay.end !== "achieved";
    if (!isFailed && agent.imagining((state) => this.leadsToGoal(state))) return;
    this.remaining = [];
    this.isDesperate = false;
    const { term, operator, adds, deletes } = underWay.move;
    if (
      !isFailed &&
      adds.every((each) => beliefs.has(each)) &&
      !deletes.some((each) => beliefs.find(each)?.depth === 0)
    )
      return;
    this.setback = term;
    this.setbacks.add(underWay.move);
    if (isFailed || beliefs.version === underWay.version) agent.failedActions.add(term, operator);
    if (this.setbacks.most > MOST_SETBACKS)
      throw new OutOfBudget(
        `the number of times that ${agent.executive.conduct.print(term)} did not do as expected`,
        MOST_SETBACKS,
        "Make its effects say what it really does.",
      );
  }

  /** It also brings the remaining moves up to date. */
  private leadsToGoal(state: Projection): boolean {
    return (
      this.remaining.length > 0 &&
      this.remaining.every((planned, at) => {
        const alike = this.problem
          .moves(state)
          .filter(
            ({ term, operator }) => operator === planned.operator && equal(term, planned.term),
          );
        const move = alike.find((each) => isSameChange(each, planned)) ?? alike[0];
        if (move) project(state, (this.remaining[at] = move), this.agent.inference);
        return move !== undefined;
      }) &&
      this.task.isGoal(state)
    );
  }

  /** Undefined once there is a plan. */
  private plan(): false | "searching" | undefined {
    const { agent } = this;
    const { clock, trace } = agent.surroundings;
    const { planner, state, version, isDetached } = (this.search = this.searchToGoOn());
    const before = planner.nodes;
    const status = agent.imagining(() => planner.advance(SLICE), state);
    clock.advance((planner.nodes - before) * MICROSECOND);
    if (status === "searching") return status;
    this.search = undefined;
    this.remaining = planner.plan;
    if (status === "impossible") {
      if (this.isDesperate || !this.setbacks.hasDoubts) return false;
      this.isDesperate = true;
      return "searching";
    }
    const isStale = isDetached && version !== agent.beliefs.version;
    if (isStale && !agent.imagining((now) => this.leadsToGoal(now))) {
      this.remaining = [];
      return "searching";
    }
    this.setbacks.reached(planner.plan.length);
    const steps = planner.plan.map(({ term }) => term);
    this.cause = trace.emit("planned", {
      goal: this.task.goal,
      steps,
      nodes: planner.nodes,
      setback: this.setback,
      agent: agent.name,
      cause: agent.cause,
    });
    this.setback = undefined;
    return undefined;
  }

  /** Beliefs that keep changing must not keep a search from ending, so one that is disturbed starts again on a copy. */
  private searchToGoOn(): Search {
    const { agent, search } = this;
    const { version } = agent.beliefs;
    if (search && (search.isDetached || search.version === version)) return search;
    const isDetached = search !== undefined;
    const state = agent.newProjection(isDetached ? "copy" : "live");
    const planner = new Planner(this.problem, state, agent.inference, agent.surroundings.limits);
    return { planner, state, version, isDetached };
  }
}

export function isSameChange(one: Change, other: Change): boolean {
  const isSame = (left: readonly Term[], right: readonly Term[]): boolean =>
    left.length === right.length && left.every((each, at) => equal(each, right[at]!));
  return isSame(one.adds, other.adds) && isSame(one.deletes, other.deletes);
}
