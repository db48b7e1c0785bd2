/*
 * Where no plan is written: find a sequence of actions, and follow it for as long as it still
 * leads to the goal. A long search takes many steps, during which the agent does nothing else.
 */
import type { Projection } from "../beliefs/projection.js";
import type { Executive, Frame, GoalEnd, GoalObserver, Task } from "../intentions/configuration.js";
import { Failure, type StepResult } from "../intentions/step-result.js";
import { MICROSECOND } from "../kernel/clock.js";
import { OutOfBudget } from "../kernel/limits.js";
import { type Structure, type Term } from "../logic/term.js";
import type { Unfinished } from "../search/pacing.js";
import type { Obstacle } from "../search/planning/obstacles.js";
import type { Agent } from "./agent.js";
import { Expectation } from "./expectation.js";
import { follows, type Move, type MoveGenerator, SkillSet } from "./moves.js";
import type { Objective } from "./objective.js";
import { costOf, noPlanMessage, Planner } from "./planner.js";
import { Setbacks } from "./setbacks.js";

declare module "../kernel/trace.js" {
  interface EventKinds {
    planned: {
      readonly goal: Term;
      readonly steps: readonly Structure[];
      readonly cost: number;
      /** Whether it is known that no plan costs less. */
      readonly isOptimal: boolean;
      readonly nodes: number;
      /** The step that spoilt the plan before this one. */
      readonly setback: Structure | undefined;
    };
    /** It has been shown that no plan leads to the goal. */
    "no-plan": { readonly goal: Term; readonly obstacle: Obstacle | undefined };
  }
}

/** An objective that a step of a plan has taken on. */
export interface StepObjective extends Objective {
  /** Says how the step ends, once the goal holds or no plan leads to it. */
  finish(isAchieved: boolean, frame: Frame, attempt: Achieving): StepResult;
}

/** A formula of the logic, which is to follow from the agent's beliefs. The step goes on whether or not it comes to. */
export class PropositionObjective implements StepObjective {
  constructor(
    readonly goal: Term,
    readonly generator: MoveGenerator,
  ) {}

  isGoal(state: Projection): boolean {
    return follows(this.goal, state);
  }

  finish(): StepResult {
    return "next";
  }
}

/** How many search nodes there are in one step. */
const SLICE = 1000;
/** How often one action may spoil a plan while the goal comes no nearer. */
const MOST_SETBACKS = 100;

/**
 * After a move that did just as foreseen, only the next is tested. But operators that have no model may read more than
 * beliefs, so the rest of their plan is tested whole if it is no longer than this.
 */
const LONGEST_RETESTED = 30;

interface MoveUnderWay {
  readonly move: Move;
  /** The version of the agent's beliefs when the move began. */
  readonly version: number;
  readonly expectation: Expectation | undefined;
  end: GoalEnd | undefined;
}

/** Takes the frame's present step over, until the goal holds or cannot be reached. */
export function achieve(agent: Agent, objective: StepObjective, frame: Frame): StepResult {
  const attempt = new Achieving(agent, objective, frame.isAtomic);
  frame.task = attempt;
  return attempt.advance(frame, agent.executive);
}

/** One attempt at one goal. */
export class Achieving implements Task, GoalObserver {
  /** The moves of the present plan that have yet to begin. */
  private remaining: Move[] = [];
  private readonly planner: Planner;
  /** While a step of a search is under way, the planner's count of nodes when that began. */
  private nodesBefore: number | undefined = undefined;
  private obstacle: Obstacle | undefined = undefined;
  private underWay: MoveUnderWay | undefined = undefined;
  /** What went wrong with the latest move that spoilt a plan, in words. */
  private lastFailure: string | undefined = undefined;
  private readonly setbacks = new Setbacks();
  /** The move that spoilt the last plan, for the trace of the next. */
  private setback: Structure | undefined = undefined;
  /** The trace event of the plan that it is following. */
  private cause: number | undefined = undefined;
  private readonly skills: SkillSet;

  constructor(
    private readonly agent: Agent,
    private readonly objective: StepObjective,
    /** Whether the frame was atomic to begin with. It is made so for as long as a search lasts. */
    private readonly wasAtomic: boolean,
  ) {
    this.skills = new SkillSet(agent);
    this.planner = new Planner(agent, objective);
    this.planner.setbacks = this.setbacks;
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
    const { beliefs } = this.agent;
    const relevant = this.planner.relevantLiterals();
    const expectation =
      this.remaining.length > (relevant ? 0 : LONGEST_RETESTED)
        ? new Expectation(beliefs, progress, relevant)
        : undefined;
    this.agent.cause = this.cause;
    this.underWay = { move: progress, version: beliefs.version, expectation, end: undefined };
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
    underWay.expectation?.stop();
    if (end !== "failed") return;
    const cause = failure?.message ? `: ${failure.message}` : "";
    this.lastFailure = `${this.agent.executive.conduct.print(underWay.move.term)} failed${cause}`;
  }

  noPlan(goal: Term): Failure {
    const since = this.lastFailure === undefined ? "" : `, now that ${this.lastFailure}`;
    return new Failure("no_plan", noPlanMessage(goal, this.obstacle, this.agent, since));
  }

  /** True if the goal holds, and false if no plan leads to it. */
  private nextMove(): Move | boolean | Unfinished {
    const { agent, planner } = this;
    // A search by operators that have since been edited starts again.
    const isEdited = this.skills.update();
    if (isEdited) planner.abandonSearch();
    const { isSearching } = planner;
    // On a copy, beliefs differ at every step. The goal is tested once in each, however often it is interrupted.
    const isDisturbed =
      planner.isDisturbed && !(planner.isDetached && this.nodesBefore !== undefined);
    if ((!isSearching || isDisturbed) && agent.imagining((state) => planner.isGoal(state)))
      return true;
    if (!isSearching) this.review(isEdited);
    if (isSearching || this.remaining.length === 0) {
      const outcome = this.plan();
      if (outcome !== undefined) return outcome;
    }
    return this.remaining.shift()!;
  }

  /** Keeps the rest of the plan if it still serves. If not, a step that did not do as expected is to blame. */
  private review(isEdited: boolean): void {
    const { underWay, agent } = this;
    const { beliefs } = agent;
    this.underWay = undefined;
    if (!underWay) return;
    const isFailed = underWay.end !== "achieved";
    const isAsForeseen = !isEdited && underWay.expectation?.isFulfilled === true;
    underWay.expectation?.stop();
    if (!isFailed && this.stillServes(isAsForeseen)) return;
    this.remaining = [];
    this.planner.setbacks = this.setbacks;
    const { term, operator, adds, deletes } = underWay.move;
    if (
      !isFailed &&
      adds.every((each) => beliefs.has(each)) &&
      !deletes.some((each) => beliefs.find(each)?.isDerived === false)
    )
      return;
    if (!isFailed)
      this.lastFailure = `${agent.executive.conduct.print(term)} ended without its effects`;
    this.setback = term;
    this.setbacks.add(underWay.move);
    if (isFailed || beliefs.version === underWay.version)
      agent.failedActions.add(term, operator, underWay.move);
    if (this.setbacks.most > MOST_SETBACKS)
      throw new OutOfBudget(
        `the number of times that ${agent.executive.conduct.print(term)} did not do as expected`,
        MOST_SETBACKS,
        "Make its effects say what it really does.",
      );
  }

  private stillServes(isAsForeseen: boolean): boolean {
    const { agent, planner, remaining } = this;
    if (!isAsForeseen) return remaining.length > 0 && planner.leadsToGoal(remaining);
    const next = agent.imagining((state) => planner.renewed(remaining[0]!, state));
    if (next) remaining[0] = next;
    return next !== undefined;
  }

  /** Searches for one more step. The result is false if there is no plan, and undefined once there is one. */
  private plan(): false | Unfinished | undefined {
    const { agent, planner, objective } = this;
    const { clock, trace, isOutOfTime } = agent.surroundings;
    const nodes = planner.isSearching ? planner.nodes : 0;
    const before = planner.isSearching ? (this.nodesBefore ?? nodes) : 0;
    const outcome = planner.advance(before + SLICE - nodes, isOutOfTime);
    this.nodesBefore = outcome === "interrupted" ? before : undefined;
    if (outcome === "interrupted") return outcome;
    clock.advance((planner.nodes - before) * MICROSECOND);
    if (outcome === "searching") return outcome;
    const about = { goal: objective.goal, agent: agent.name, cause: agent.cause };
    if (outcome.status === "impossible") {
      // The moves that keep spoiling plans are used where no plan does without them.
      if (planner.setbacks?.hasDoubts) {
        planner.setbacks = undefined;
        return "searching";
      }
      this.obstacle = outcome.obstacle;
      trace.emit("no-plan", { ...about, obstacle: outcome.obstacle });
      return false;
    }
    const { moves, isOptimal } = outcome;
    this.remaining = moves;
    this.setbacks.reached(moves.length);
    this.cause = trace.emit("planned", {
      ...about,
      steps: moves.map(({ term }) => term),
      cost: costOf(moves),
      isOptimal,
      nodes: planner.nodes,
      setback: this.setback,
    });
    this.setback = undefined;
    return undefined;
  }
}
