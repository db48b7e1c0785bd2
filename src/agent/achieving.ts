/*
 * Where no plan is written: find a shortest sequence of actions, and follow it for as long as it still
 * leads to the goal. A long search takes many steps, during which the agent does nothing else.
 */
import type { Projection } from "../beliefs/projection.js";
import type { Executive, Frame, GoalEnd, GoalObserver, Task } from "../intentions/configuration.js";
import { Failure, type StepResult } from "../intentions/step-result.js";
import { MICROSECOND } from "../kernel/clock.js";
import { OutOfBudget } from "../kernel/limits.js";
import { equal, type Structure, type Term } from "../logic/term.js";
import { isSameChange } from "../search/operator.js";
import type { Unfinished } from "../search/pacing.js";
import { Planner, type Problem } from "../search/planner.js";
import { project } from "../reasoning/projected-inference.js";
import type { Agent } from "./agent.js";
import { follows, type Move, type MoveGenerator, SkillSet } from "./moves.js";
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

/** What a plan is wanted for. It is kept while the attempt lasts, so it must be an instance of a declared class. */
export interface Objective extends Problem<Move> {
  /** The goal, as the trace shows it. */
  readonly goal: Term;
  /** Says how the step ends, once the goal holds or no plan leads to it. */
  finish(isAchieved: boolean, frame: Frame, attempt: Achieving): StepResult;
}

/** A formula of the logic, which is to follow from the agent's beliefs. The step goes on whether or not it comes to. */
export class PropositionObjective implements Objective {
  constructor(
    readonly goal: Term,
    private readonly generator: MoveGenerator,
  ) {}

  isGoal(state: Projection): boolean {
    return follows(this.goal, state);
  }

  moves(state: Projection): Move[] {
    return this.generator.moves(state);
  }

  finish(): StepResult {
    return "next";
  }
}

/** How many moves are tried in one step. */
const SLICE = 1000;
/** How often one action may spoil a plan while the goal comes no nearer. */
const MOST_SETBACKS = 100;

interface Search {
  readonly planner: Planner<Move>;
  readonly state: Projection;
  /** The version of the agent's beliefs when the search began. */
  readonly version: number;
  /** Whether the search reads a copy of the beliefs, which cannot change under it. */
  readonly isDetached: boolean;
  /** While a step of the search is under way, the planner's count of nodes when that began. */
  nodesBefore: number | undefined;
}

interface MoveUnderWay {
  readonly move: Move;
  /** The version of the agent's beliefs when the move began. */
  readonly version: number;
  end: GoalEnd | undefined;
}

/** Takes the frame's present step over, until the goal holds or cannot be reached. */
export function achieve(agent: Agent, objective: Objective, frame: Frame): StepResult {
  const attempt = new Achieving(agent, objective, frame.isAtomic);
  frame.task = attempt;
  return attempt.advance(frame, agent.executive);
}

/** One attempt at one goal. */
export class Achieving implements Task, GoalObserver, Problem<Move> {
  /** The moves of the present plan that have yet to begin. */
  private remaining: Move[] = [];
  private search: Search | undefined = undefined;
  private underWay: MoveUnderWay | undefined = undefined;
  /** What went wrong with the latest move that failed, in words. */
  private lastFailure: string | undefined = undefined;
  private readonly setbacks = new Setbacks();
  /** Set once a search has found that no plan does without the moves that keep spoiling plans. */
  private allowsDoubtfulMoves = false;
  /** The move that spoilt the last plan, for the trace of the next. */
  private setback: Structure | undefined = undefined;
  /** The trace event of the plan that it is following. */
  private cause: number | undefined = undefined;
  private readonly skills: SkillSet;

  constructor(
    private readonly agent: Agent,
    private readonly objective: Objective,
    /** Whether the frame was atomic to begin with. It is made so for as long as a search lasts. */
    private readonly wasAtomic: boolean,
  ) {
    this.skills = new SkillSet(agent);
  }

  advance(frame: Frame, executive: Executive): StepResult {
    frame.isAtomic = this.wasAtomic;
    const progress = this.nextMove();
    if (progress === "interrupted") return executive.interruptStep();
    frame.isAtomic ||= progress === "searching";
    if (progress === "searching") return "jumped";
    if (typeof progress === "boolean") {
      frame.task = undefined;
      return this.objective.finish(progress, frame, this);
    }
    this.agent.cause = this.cause;
    this.underWay = { move: progress, version: this.agent.beliefs.version, end: undefined };
    const goal = progress.goal().note({ isOptional: true, observer: this });
    goal.caller = frame;
    executive.post(goal, executive.current);
    return "left";
  }

  /** Hears how the move under way ended. */
  ended(end: GoalEnd, _: Structure, failure: Failure | undefined): void {
    const { underWay } = this;
    if (!underWay) return;
    underWay.end = end;
    if (end !== "failed") return;
    const cause = failure?.message ? `: ${failure.message}` : "";
    this.lastFailure = `${this.agent.executive.conduct.print(underWay.move.term)} failed${cause}`;
  }

  isGoal(state: Projection): boolean {
    return this.objective.isGoal(state);
  }

  /** The objective's moves, but for those that experience speaks against. */
  moves(state: Projection): Move[] {
    const { failedActions } = this.agent;
    return this.objective
      .moves(state)
      .filter(
        (move) =>
          !failedActions.includes(move.term, move.operator) &&
          (this.allowsDoubtfulMoves || !this.setbacks.doubts(move)),
      );
  }

  noPlan(goal: string): Failure {
    const since = this.lastFailure === undefined ? "" : `, now that ${this.lastFailure}`;
    return new Failure("no_plan", `no sequence of actions leads to ${goal}${since}`);
  }

  /** True if the goal holds, and false if no plan leads to it. */
  private nextMove(): Move | boolean | Unfinished {
    // A search by operators that have since been edited starts again. The rest of a plan is reviewed in any case.
    if (this.skills.update()) this.search = undefined;
    const { agent, search } = this;
    const isDisturbed =
      search !== undefined &&
      search.version !== agent.beliefs.version &&
      // On a copy, beliefs differ at every step. The goal is tested once in each, however often it is interrupted.
      !(search.isDetached && search.nodesBefore !== undefined);
    if ((!search || isDisturbed) && agent.imagining((state) => this.isGoal(state))) return true;
    if (!search) this.review();
    if (search || this.remaining.length === 0) {
      const outcome = this.plan();
      if (outcome !== undefined) return outcome;
    }
    return this.remaining.shift()!;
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
    this.allowsDoubtfulMoves = false;
    const { term, operator, adds, deletes } = underWay.move;
    if (
      !isFailed &&
      adds.every((each) => beliefs.has(each)) &&
      !deletes.some((each) => beliefs.find(each)?.isDerived === false)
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

  /** Whether the rest of the plan leads to the goal from this state. Its moves are replaced by those that now apply. */
  private leadsToGoal(state: Projection): boolean {
    return (
      this.remaining.length > 0 &&
      this.remaining.every((planned, at) => {
        const alike = this.moves(state).filter(
          ({ term, operator }) => operator === planned.operator && equal(term, planned.term),
        );
        const move = alike.find((each) => isSameChange(each, planned)) ?? alike[0];
        if (move) project(state, (this.remaining[at] = move), this.agent.inference);
        return move !== undefined;
      }) &&
      this.objective.isGoal(state)
    );
  }

  /** Searches for one more step. The result is false if there is no plan, and undefined once there is one. */
  private plan(): false | Unfinished | undefined {
    const { agent } = this;
    const { clock, trace, isOutOfTime } = agent.surroundings;
    const search = (this.search = this.searchToGoOn());
    const { planner, state, version, isDetached } = search;
    const before = (search.nodesBefore ??= planner.nodes);
    const allowance = before + SLICE - planner.nodes;
    const status = agent.imagining(() => planner.advance(allowance, isOutOfTime), state);
    if (status === "interrupted") return status;
    search.nodesBefore = undefined;
    clock.advance((planner.nodes - before) * MICROSECOND);
    if (status === "searching") return status;
    this.search = undefined;
    this.remaining = planner.plan;
    if (status === "impossible") {
      if (this.allowsDoubtfulMoves || !this.setbacks.hasDoubts) return false;
      this.allowsDoubtfulMoves = true;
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
      goal: this.objective.goal,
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
    const planner = new Planner(this, state, agent.inference, agent.surroundings.limits);
    return { planner, state, version, isDetached, nodesBefore: undefined };
  }
}
