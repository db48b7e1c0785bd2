/* Doing as one is asked by planning: a way is sought to a state in which the action applies, or the goal holds. */
import { achieve, type StepObjective } from "../../agent/achieving.js";
import type { Agent } from "../../agent/agent.js";
import { hasMoves, type Move, MoveGenerator } from "../../agent/moves.js";
import { type Condition, isMet } from "../../agent/objective.js";
import { searchBounds } from "../../agent/restriction.js";
import type { Projection } from "../../beliefs/projection.js";
import type { Witness } from "../../explain/explanation.js";
import type { Omission } from "../../explain/plan-instances.js";
import { whyNot } from "../../explain/why-not.js";
import { ABLE } from "../../explain/wording/wording.js";
import type {
  Executive,
  Frame,
  GoalEnd,
  GoalObserver,
  Task,
} from "../../intentions/configuration.js";
import { Failure, type StepResult } from "../../intentions/step-result.js";
import { callGoal, type Origin } from "../../intentions/task-steps.js";
import { OutOfBudget } from "../../kernel/limits.js";
import { Structure, type Term } from "../../logic/term.js";
import { ACHIEVE } from "../../reasoning/transformers.js";
import { type Action, actionsOf } from "../../search/operator.js";
import { BlackBoxPlanner, STATE_WEIGHT } from "../../search/planning/black-box-planner.js";
import { deedsNamed } from "./deeds.js";
import type { Mentioned } from "./meaning.js";
import { goalFor } from "./queries.js";

const MOST_STEPS = 1000;
const MOST_ATTEMPTS = 10;
/** A world's states have numbers in them, so there is no end to them. */
const MOST_STATES = 20_000;

/** Whoever has made a request of an agent. */
export interface Requester {
  readonly agent: Agent;
  readonly witness: Witness;
  /** The origin of the request's steps. */
  readonly origin: Origin;
}

/**
 * A request for an action that an operator does, or for a goal. The stage `approach` plans a way to where the
 * action applies, and follows it; then it is chosen, done and reviewed. An agent that has no moves can only
 * `test` whether the request is met. In a world whose agent has no plans, `walk` takes the world's own steps.
 */
export class OperatorRequest implements Task, StepObjective, GoalObserver {
  private stage: "walk" | "test" | "approach" | "choose" | "act" | "review";
  private readonly agent: Agent;
  private lazyGenerator: MoveGenerator | undefined = undefined;
  /** The requested action, once it applies. */
  private move: Move | undefined = undefined;
  private hasFailed = false;
  private attempts = 0;
  private lazyDeeds: Omission | undefined = undefined;

  constructor(
    private readonly requester: Requester,
    private readonly request: Structure,
    private readonly mentioned: Mentioned | undefined,
  ) {
    const { agent } = requester;
    this.agent = agent;
    this.stage =
      agent.situation && !agent.embodiment ? "walk" : hasMoves(agent) ? "approach" : "test";
  }

  get generator(): MoveGenerator {
    return (this.lazyGenerator ??= new MoveGenerator(this.agent, this.requester.origin.span));
  }

  get condition(): Condition | undefined {
    if (this.request.functor !== ACHIEVE) return undefined;
    const [goal, variableCount] = goalFor(this.request.args);
    return { goal, variableCount };
  }

  /** What the planner is to reach, as the trace shows it. */
  get goal(): Term {
    const { request } = this;
    return request.functor === ACHIEVE ? request.args[0]! : new Structure(ABLE, [request]);
  }

  /** The actions that would meet the request; undefined if it is for a goal. */
  private get deeds(): Omission | undefined {
    const { request } = this;
    if (request.functor === ACHIEVE) return undefined;
    const mentioned = this.mentioned ?? {
      phrasing: {
        style: "act",
        words: [request.functor.name],
        markers: request.args.map(() => ""),
      },
      args: request.args,
    };
    return (this.lazyDeeds ??= deedsNamed(request, mentioned, this.requester.witness));
  }

  advance(frame: Frame, executive: Executive): StepResult {
    const { agent, deeds } = this;
    switch (this.stage) {
      case "walk":
        try {
          return this.walk() ? "next" : this.impossible();
        } catch (error) {
          if (!(error instanceof OutOfBudget)) throw error;
          return new Failure("out_of_budget", `${this.impossible().message}; and ${error.message}`);
        }
      case "test":
        return agent.imagining((state) => this.isMet(state, [])) ? "next" : this.impossible();
      case "approach":
        return achieve(agent, this, frame);
      case "choose":
        this.move =
          deeds &&
          agent.imagining((state) => this.moves(state)).find(({ term }) => deeds.includes(term));
        this.stage = "act";
        return this.move ? "jumped" : "next";
      case "act": {
        const isOptional = ++this.attempts < MOST_ATTEMPTS;
        this.stage = "review";
        return callGoal(this.move!.goal().note({ isOptional, observer: this }), frame, executive);
      }
      case "review":
        // If the action itself has failed, there may be another way to it.
        this.stage = "approach";
        return this.hasFailed ? "jumped" : "next";
    }
  }

  private moves(state: Projection): Move[] {
    const { failedActions } = this.agent;
    return this.generator
      .moves(state)
      .filter(({ term, operator }) => !failedActions.includes(term, operator));
  }

  isGoal(state: Projection): boolean {
    return this.isMet(state, this.deeds ? this.moves(state) : []);
  }

  /** The planner has reached its goal, or has found that it cannot. */
  finish(isAchieved: boolean, frame: Frame): StepResult {
    if (!isAchieved) return this.impossible();
    this.stage = "choose";
    frame.task = this;
    return "jumped";
  }

  /** Hears how the requested action ended. */
  ended(end: GoalEnd): void {
    this.hasFailed = end === "failed";
    if (this.hasFailed) this.agent.failedActions.add(this.move!.term, this.move!.operator);
  }

  /** Whether the goal holds in a state, or the requested action is among the moves that it allows. */
  private isMet(state: Projection, moves: readonly { term: Structure }[]): boolean {
    const { deeds } = this;
    return deeds ? moves.some(({ term }) => deeds.includes(term)) : isMet(this.condition!, state);
  }

  private impossible(): Failure {
    const { deeds } = this;
    return new Failure(
      "no_plan",
      deeds
        ? whyNot(this.requester.witness, { ...deeds, includes: () => false }).text.replace(
            /\.$/,
            "",
          )
        : "I find no way to bring that about",
    );
  }

  /** In a world whose agent has no plans, each action is one of the world's steps. */
  private walk(): boolean {
    const { agent, deeds } = this;
    const { situation, surroundings, cause } = agent;
    const moves = (state: Projection): Action[] =>
      situation!
        .operators()
        .flatMap((each) => actionsOf(each, state, searchBounds(agent)))
        .filter(({ term }) => !agent.failedActions.includes(term));
    const isGoal = (state: Projection): boolean => this.isMet(state, moves(state));
    for (let count = 0; count < MOST_STEPS; count++) {
      const [action, isLast] = agent.imagining((state): [Action | undefined, boolean] => {
        if (isGoal(state)) return [moves(state).find(({ term }) => deeds?.includes(term)), true];
        const problem = { isGoal, moves, leastCost: 1, unmetCount: () => 1 };
        const planner = new BlackBoxPlanner(problem, state, agent.inference, {
          ...surroundings.limits,
          planningStates: MOST_STATES * STATE_WEIGHT,
        });
        while (planner.step() === "searching");
        return [planner.search.plan?.[0], false];
      });
      agent.cause = cause;
      if (action) situation!.take(action);
      if (isLast || !action) return isLast;
    }
    return false;
  }
}
