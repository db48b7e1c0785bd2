/*
 * Deep search, from one decision to the next. It follows its plan for as long as each step changes just
 * what was foreseen. With no reward in sight, it asks whether a stale belief is all that hides one.
 */
import type { Belief } from "../beliefs/belief.js";
import type { Projection } from "../beliefs/projection.js";
import type { BeliefWatcher } from "../beliefs/store.js";
import { rounded } from "../logic/arithmetic.js";
import { TermSet } from "../logic/term-map.js";
import { equal, isStructure, type Structure, type Term } from "../logic/term.js";
import {
  type Decision,
  type Motivation,
  operatorsOf,
  type Prospect,
} from "../search/motivation.js";
import { type Action, actionsOf } from "../search/operator.js";
import { solvePolicy, worthOf } from "../search/policy.js";
import { hasRewardInSight, routeThrough } from "../search/route.js";
import { type Edge, StateGraph } from "../search/state-graph.js";
import { project } from "../reasoning/projected-inference.js";
import type { Agent } from "./agent.js";
import type { Remembering } from "./skills.js";

/** Work that stops now and then, so that the rest of the society can have its turn. */
export type Sliced<Result> = Generator<void, Result, void>;

/** How many actions are weighed in one step. */
const SLICE = 2000;

export class DeepSearch implements BeliefWatcher {
  /** The steps that are left of its plan. */
  private course: Prospect[] = [];
  /** The steps to take again when those run out. */
  private loop: readonly Prospect[] = [];
  /** The literals that have not changed as the last step should have changed them. */
  private readonly surprises = new TermSet();
  /** Every literal without a number that it has believed, where no world says what is unknown. */
  private readonly familiar: TermSet | undefined;

  constructor(
    private readonly agent: Agent,
    { reveals }: Motivation,
  ) {
    this.familiar = reveals ? undefined : new TermSet(agent.beliefs.literals());
    agent.beliefs.watch(this);
  }

  added({ literal }: Belief): void {
    if (!hasNumber(literal)) this.familiar?.add(literal);
    this.toggle(literal);
  }

  removed({ literal }: Belief): void {
    this.toggle(literal);
  }

  *decide(given: Motivation, level: number, remembering: Remembering): Sliced<Decision> {
    const { agent, familiar } = this;
    const isNew = (literal: Structure): boolean => !hasNumber(literal) && !familiar!.has(literal);
    const motivation = familiar
      ? { ...given, reveals: ({ adds }: Action) => adds.some(isNew) }
      : given;
    const decision =
      this.goOn(motivation, level) ?? (yield* this.search(motivation, level, remembering));
    this.surprises.clear();
    if (decision.best && this.hasPlan) {
      const changes = agent.imagining(
        (state) => (project(state, decision.best!.action, agent.inference), state.changes()),
      );
      for (const [literal, isHeld] of changes)
        if (isHeld !== agent.beliefs.has(literal)) this.surprises.add(literal);
    }
    return decision;
  }

  private get hasPlan(): boolean {
    return this.course.length + this.loop.length > 0;
  }

  private toggle(literal: Structure): void {
    if (this.hasPlan && !this.surprises.add(literal)) this.surprises.delete(literal);
  }

  private goOn(motivation: Motivation, level: number): Decision | undefined {
    const { agent } = this;
    if (this.course.length === 0) this.course = [...this.loop];
    const [planned] = this.course;
    if (!planned || this.surprises.size > 0 || agent.failedActions.includes(planned.action.term))
      return undefined;
    const { operator, term, value } = planned.action;
    const actions = operatorsOf(motivation).includes(operator)
      ? agent.imagining((state) => actionsOf(operator, state, agent.surroundings.limits))
      : [];
    const action = actions.find((each) => equal(each.term, term) && each.value === value);
    if (action) this.course.shift();
    return (
      action && {
        best: { ...planned, action, level: motivation.stateValue(action, level) },
        alternatives: [],
        nodes: 1,
        motive: "plan",
      }
    );
  }

  private *search(
    motivation: Motivation,
    level: number,
    remembering: Remembering,
  ): Sliced<Decision> {
    const { agent } = this;
    const former = this.course.splice(0).map(({ action }) => action.term);
    this.loop = [];
    let graph = yield* this.explore(motivation, level, remembering, []);
    let nodes = graph.size;
    const doubts = hasRewardInSight(graph) ? [] : (motivation.doubts?.() ?? []);
    if (doubts.length > 0) {
      const hopeful = yield* this.explore(motivation, level, remembering, doubts);
      nodes += hopeful.size;
      if (hasRewardInSight(hopeful)) {
        graph = hopeful;
        for (const literal of doubts) agent.beliefs.retract(literal);
      }
    }
    const { motive, edges, reach, loopsTo } = routeThrough(
      graph,
      motivation,
      former,
      agent.surroundings.random,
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

  /** If beliefs change between slices, it starts again and does not stop. */
  private *explore(
    motivation: Motivation,
    level: number,
    remembering: Remembering,
    without: readonly Structure[],
  ): Sliced<StateGraph> {
    const { agent } = this;
    const { deepSearchNodes } = agent.surroundings.limits;
    const begin = (projection: Projection): [StateGraph, Projection] => {
      project(projection, { adds: [], deletes: without }, agent.inference);
      return [new StateGraph(motivation, level, agent.searchSetting(projection)), projection];
    };
    let [graph, state] = agent.imagining(begin);
    const { version } = agent.beliefs;
    for (let slice = SLICE; ;) {
      remembering((memory) =>
        agent.imagining(
          () => graph.growTo(Math.min(graph.size + slice, deepSearchNodes), memory),
          state,
        ),
      );
      if (graph.isWhole || graph.size >= deepSearchNodes) break;
      yield;
      if (agent.beliefs.version !== version)
        [[graph, state], slice] = [agent.imagining(begin), Infinity];
    }
    solvePolicy(graph);
    return graph;
  }
}

function prospectOf(edge: Edge): Prospect {
  return { action: edge.action, level: edge.level, worth: rounded(worthOf(edge)), next: undefined };
}

function hasNumber(term: Term): boolean {
  return typeof term === "number" || (isStructure(term) && term.args.some(hasNumber));
}
