/*
 * Deep search, from one decision to the next. It follows its plan for as long as each step changes just
 * what was foreseen. With no reward in sight, it asks whether stale beliefs are all that hides one. If so it plans
 * as if they were false until the agent sees for itself, and they stay believed meanwhile.
 */
import type { Belief } from "../beliefs/belief.js";
import { Projection } from "../beliefs/projection.js";
import type { BeliefWatcher } from "../beliefs/store.js";
import { rounded } from "../logic/arithmetic.js";
import { TermSet } from "../logic/term-map.js";
import { equal, isStructure, type Structure, type Term } from "../logic/term.js";
import { type Change, project } from "../reasoning/projected-inference.js";
import {
  type Decision,
  type Motivation,
  type Novelty,
  operatorsOf,
  type Prospect,
} from "../search/motivation.js";
import { actionsOf } from "../search/operator.js";
import type { IsOutOfTime, Unfinished } from "../search/pacing.js";
import { worthOf } from "../search/policy.js";
import { hasRewardInSight, routeThrough } from "../search/route.js";
import type { Edge, StateGraph } from "../search/state-graph.js";
import type { Agent } from "./agent.js";
import { Exploration } from "./exploration.js";
import type { Lookahead } from "./lookahead.js";
import { searchBounds } from "./restriction.js";

/** A search for a new plan, which may take several steps. */
interface Replanning {
  /** The actions that were left of the last plan. */
  readonly former: readonly Structure[];
  exploration: Exploration;
  /** The graph from what the agent believes, kept while a second one is built without the doubtful beliefs. */
  believed: StateGraph | undefined;
}

/** One decision under way. */
export interface DeepDecision {
  readonly lookahead: Lookahead;
  replanning: Replanning | undefined;
}

export class DeepSearch implements BeliefWatcher, Novelty {
  /** The steps that are left of its plan. */
  private course: Prospect[] = [];
  /** The steps to take again when those run out. */
  private loop: readonly Prospect[] = [];
  /** The literals that have not changed as the last step should have changed them. */
  private readonly surprises = new TermSet();
  /** The doubtful beliefs that it supposes to be false. */
  private disregarded = new TermSet();
  /** Every literal without a number that it has believed, where no world says what is unknown. */
  private readonly familiar: TermSet | undefined;

  constructor(
    private readonly agent: Agent,
    { novelty }: Motivation,
  ) {
    this.familiar = novelty ? undefined : new TermSet(agent.beliefs.literals());
    agent.beliefs.watch(this);
  }

  added({ literal }: Belief): void {
    if (!hasNumber(literal)) this.familiar?.add(literal);
    this.toggle(literal);
  }

  removed({ literal }: Belief): void {
    this.toggle(literal);
  }

  wouldLearn({ adds }: Change): boolean {
    return adds.some((literal) => !hasNumber(literal) && !this.familiar!.has(literal));
  }

  /** Takes one step towards a decision, and gives it once it is made. */
  decide(pending: DeepDecision, isOutOfTime: IsOutOfTime): Decision | Unfinished {
    const { agent } = this;
    const { lookahead } = pending;
    if (!pending.replanning) this.heedAgain(lookahead.motivation);
    const decision =
      (pending.replanning ? undefined : this.goOn(lookahead)) ??
      this.search(lookahead, (pending.replanning ??= this.dropPlan(lookahead)), isOutOfTime);
    if (typeof decision === "string") return decision;
    this.surprises.clear();
    if (decision.best && this.hasPlan) {
      const changes = this.supposing(
        (state) => (project(state, decision.best!.action, agent.inference), state.changes()),
      );
      for (const [literal, isHeld] of changes)
        if (isHeld !== agent.beliefs.has(literal)) this.toggle(literal);
    }
    return decision;
  }

  private get hasPlan(): boolean {
    return this.course.length + this.loop.length > 0;
  }

  private toggle(literal: Structure): void {
    if (!this.hasPlan || this.disregarded.has(literal)) return;
    if (!this.surprises.add(literal)) this.surprises.delete(literal);
  }

  /** Stops disregarding what is no longer in doubt. To have seen that it still holds is a surprise. */
  private heedAgain({ doubts }: Motivation): void {
    const former = this.disregarded;
    if (former.size === 0) return;
    this.disregarded = new TermSet(doubts?.doubtfulBeliefs().filter((each) => former.has(each)));
    for (const literal of former.keys() as Structure[])
      if (this.agent.beliefs.has(literal)) this.toggle(literal);
  }

  private supposing<Result>(work: (state: Projection) => Result): Result {
    const { agent } = this;
    return agent.imagining((state) => {
      project(
        state,
        { adds: [], deletes: this.disregarded.keys() as Structure[] },
        agent.inference,
      );
      return work(state);
    });
  }

  /** The next step of the plan, if it can still be taken and nothing unforeseen has happened. */
  private goOn({ motivation, level }: Lookahead): Decision | undefined {
    const { agent } = this;
    if (this.course.length === 0) this.course = [...this.loop];
    const [planned] = this.course;
    if (!planned || this.surprises.size > 0 || agent.failedActions.includes(planned.action.term))
      return undefined;
    const { operator, term, value } = planned.action;
    const actions = operatorsOf(motivation).includes(operator)
      ? this.supposing((state) => actionsOf(operator, state, searchBounds(agent)))
      : [];
    const action = actions.find((each) => equal(each.term, term) && each.value === value);
    if (action) this.course.shift();
    return (
      action && {
        best: { ...planned, action, level: motivation.valuation.stateValue(action, level) },
        alternatives: [],
        nodes: 1,
        motive: "plan",
      }
    );
  }

  private dropPlan(lookahead: Lookahead): Replanning {
    const former = this.course.splice(0).map(({ action }) => action.term);
    this.loop = [];
    const exploration = new Exploration(lookahead, this.disregarded.keys() as Structure[]);
    return { former, exploration, believed: undefined };
  }

  private search(
    lookahead: Lookahead,
    replanning: Replanning,
    isOutOfTime: IsOutOfTime,
  ): Decision | Unfinished {
    const { motivation } = lookahead;
    const { former, exploration, believed } = replanning;
    const graph = exploration.advance(isOutOfTime);
    if (typeof graph === "string") return graph;
    if (believed) {
      const isHopeful = hasRewardInSight(graph);
      if (isHopeful) this.disregarded = new TermSet(exploration.without);
      return this.adoptPlan(
        isHopeful ? graph : believed,
        motivation,
        former,
        believed.size + graph.size,
      );
    }
    const doubts = hasRewardInSight(graph) ? [] : (motivation.doubts?.doubtfulBeliefs() ?? []);
    if (doubts.every((each) => this.disregarded.has(each)))
      return this.adoptPlan(graph, motivation, former, graph.size);
    replanning.believed = graph;
    replanning.exploration = new Exploration(lookahead, doubts);
    return this.search(lookahead, replanning, isOutOfTime);
  }

  private adoptPlan(
    graph: StateGraph,
    motivation: Motivation,
    former: readonly Structure[],
    nodes: number,
  ): Decision {
    const { motive, edges, reach, loopsTo } = routeThrough(
      graph,
      this.familiar ? this : motivation.novelty,
      former,
      this.agent.surroundings.random,
    );
    const steps = edges.map(prospectOf);
    for (const [at, step] of steps.entries()) step.next = steps[at + 1];
    this.course = motive === "curiosity" && motivation.doubts ? [] : steps.slice(1, reach);
    this.loop = loopsTo === undefined ? [] : steps.slice(loopsTo);
    const others = graph.start.edges.filter((edge) => edge !== edges[0]).map(prospectOf);
    return {
      best: steps[0],
      alternatives: others.sort((one, other) => other.worth - one.worth),
      nodes,
      motive,
    };
  }
}

function prospectOf(edge: Edge): Prospect {
  const { action, level, reward } = edge;
  return { action, level, reward, worth: rounded(worthOf(edge)), next: undefined };
}

function hasNumber(term: Term): boolean {
  return typeof term === "number" || (isStructure(term) && term.args.some(hasNumber));
}
