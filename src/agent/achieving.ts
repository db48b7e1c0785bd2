/*
 * Where no plan is written: find a shortest sequence of actions, and follow it for as long as it still
 * leads to the goal. A long search takes many steps, during which the agent does nothing else.
 */
import type { Projection } from "../beliefs/projection.js";
import type { Event, GoalEnd } from "../intentions/event.js";
import type { Frame } from "../intentions/frame.js";
import { Failure, type Outcome, Step } from "../intentions/plan.js";
import { MICROSECOND } from "../kernel/clock.js";
import { TermMap } from "../logic/term-map.js";
import { equal, type Structure, type Term } from "../logic/term.js";
import { Planner, type Problem } from "../lookahead/planner.js";
import { type Change, project } from "../reasoning/projected-inference.js";
import type { Agent } from "./agent.js";

declare module "../kernel/trace.js" {
  interface EventKinds {
    planned: { readonly goal: Term; readonly steps: readonly Structure[]; readonly nodes: number };
  }
}

/** An action that the planner can choose, and the agent then do. */
export interface Move extends Change {
  readonly term: Structure;
  goal(): Event;
}

export interface Task extends Problem<Move> {
  readonly goal: Term;
}

/** How many moves are tried in one step. */
const SLICE = 1000;
/** An action that has let the agent down this often is not tried again for the same goal. */
const MOST_SETBACKS = 3;

/** One attempt at one goal. */
export class Achieving {
  private remaining: Move[] = [];
  private search: { planner: Planner<Move>; state: Projection; version: number } | undefined =
    undefined;
  private underWay:
    { readonly move: Move; readonly version: number; end: GoalEnd | undefined } | undefined =
    undefined;
  private readonly setbacks = new TermMap<number>();
  private readonly problem: Problem<Move>;

  constructor(
    private readonly agent: Agent,
    private readonly task: Task,
  ) {
    const isAllowed = ({ term }: Move): boolean =>
      !agent.failedActions.includes(term) && (this.setbacks.get(term) ?? 0) < MOST_SETBACKS;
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

  private advance(): boolean | "searching" | Event {
    const { agent, task } = this;
    this.review();
    if (!this.search && agent.imagining((state) => task.isGoal(state))) return true;
    const outcome =
      this.search || !agent.imagining((state) => this.leadsToGoal(state)) ? this.plan() : undefined;
    if (outcome !== undefined) return outcome;
    const move = this.remaining.shift()!;
    const underWay = (this.underWay = {
      move,
      version: agent.beliefs.version,
      end: undefined as GoalEnd | undefined,
    });
    return move
      .goal()
      .note({ isOptional: true, observer: { ended: (end) => (underWay.end = end) } });
  }

  /** A step that ends without its effects has let the agent down as much as one that fails. */
  private review(): void {
    const { underWay, agent } = this;
    const { beliefs } = agent;
    this.underWay = undefined;
    if (!underWay) return;
    const { term, adds, deletes } = underWay.move;
    const isFailed = underWay.end !== "achieved";
    if (
      !isFailed &&
      adds.every((each) => beliefs.has(each)) &&
      !deletes.some((each) => beliefs.find(each)?.depth === 0)
    )
      return;
    this.setbacks.set(term, (this.setbacks.get(term) ?? 0) + 1);
    if (isFailed || beliefs.version === underWay.version) agent.failedActions.add(term);
    if (isFailed) this.remaining = [];
  }

  /** It also brings the remaining moves up to date. */
  private leadsToGoal(state: Projection): boolean {
    return (
      this.remaining.length > 0 &&
      this.remaining.every((planned, at) => {
        const alike = this.problem.moves(state).filter(({ term }) => equal(term, planned.term));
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
    const { clock, trace, limits } = agent.surroundings;
    const { version } = agent.beliefs;
    // Beliefs that keep changing must not keep the search from ending.
    const isDisturbed = this.search !== undefined && this.search.version !== version;
    if (!this.search || isDisturbed) {
      const state = agent.imagining((fresh) => fresh);
      this.search = {
        planner: new Planner(this.problem, state, agent.inference, limits),
        state,
        version,
      };
    }
    const { planner, state } = this.search;
    const before = planner.nodes;
    const status = agent.imagining(() => planner.advance(isDisturbed ? Infinity : SLICE), state);
    clock.advance((planner.nodes - before) * MICROSECOND);
    if (status === "searching") return status;
    this.search = undefined;
    this.remaining = planner.plan;
    if (status === "impossible") return false;
    const steps = planner.plan.map(({ term }) => term);
    agent.cause = trace.emit("planned", {
      goal: this.task.goal,
      steps,
      nodes: planner.nodes,
      agent: agent.name,
      cause: agent.cause,
    });
    return undefined;
  }
}

export function isSameChange(one: Change, other: Change): boolean {
  const isSame = (left: readonly Term[], right: readonly Term[]): boolean =>
    left.length === right.length && left.every((each, at) => equal(each, right[at]!));
  return isSame(one.adds, other.adds) && isSame(one.deletes, other.deletes);
}

export function noPlan(goal: string): Failure {
  return new Failure("no_plan", `no sequence of actions leads to ${goal}`);
}
