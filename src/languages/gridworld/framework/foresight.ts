/* Lookahead and inference, as a world's Lisp can ask for them apart from a step. */
import { searchSetting } from "../../../agent/lookahead.js";
import { ASSUMED } from "../../../beliefs/belief.js";
import { Projection } from "../../../beliefs/projection.js";
import { BeliefStore } from "../../../beliefs/store.js";
import type { Limits } from "../../../kernel/limits.js";
import { TermSet } from "../../../logic/term-map.js";
import type { Structure } from "../../../logic/term.js";
import { Engine } from "../../../reasoning/engine/engine.js";
import { UNHEARD, Warnings } from "../../../reasoning/engine/warnings.js";
import type { RuleSet } from "../../../reasoning/implication.js";
import { Implications } from "../../../reasoning/implications.js";
import { project, ProjectedRules } from "../../../reasoning/projected-inference.js";
import { BeamSearch } from "../../../search/beam-search.js";
import type { Decision, Prospect } from "../../../search/motivation.js";
import { netChange } from "../../../search/operator.js";
import { UNPACED } from "../../../search/pacing.js";
import { SearchMemory } from "../../../search/search-memory.js";
import type { Level } from "../catalogue.js";
import { storeOf } from "../fact-table.js";
import type { Simulation } from "../simulation.js";

/** Weighs the agent's actions with a beam, and makes the best future its plan. It takes no step, and no time. */
export function lookAhead(simulation: Simulation, levels: readonly Level[]): Prospect[] {
  const { agent } = simulation.world;
  simulation.refresh();
  const { best, alternatives } = agent.imagining((state) => {
    const setting = { ...searchSetting(agent, state), memory: new SearchMemory() };
    const search = new BeamSearch(simulation.motivation(levels), simulation.level, setting);
    return search.advance(UNPACED) as Decision;
  });
  simulation.plan = best;
  simulation.isPlanAhead = true;
  return best ? [best, ...alternatives] : [];
}

/** The agent's beliefs, and what it expects them to be after each step of its plan that it has yet to take. */
export function statesAlongPlan({ plan, isPlanAhead, world }: Simulation): BeliefStore[] {
  if (!plan) return [];
  const { agent } = world;
  const state = agent.newProjection("copy");
  const states = [agent.beliefs];
  for (let step = isPlanAhead ? plan : plan.next; step; step = step.next) {
    project(state, netChange(step.action, state), agent.inference);
    states.push(storeOf(state.literals()));
  }
  return states;
}

/** What follows from the facts by at most `depth` applications of the rules, even if it is among them. */
export function inferencesFrom(
  facts: readonly Structure[],
  rules: RuleSet,
  depth: number,
  limits: Limits,
): Structure[] {
  if (depth === 0) return [];
  const store = new BeliefStore();
  const engine = new Engine(store, limits, new Warnings(UNHEARD, undefined));
  const implications = new Implications(engine, "always");
  for (const fact of facts) store.add(fact, ASSUMED);
  implications.adopt(rules, depth);
  implications.draw();
  const projected = ProjectedRules.of(new Projection(store), rules);
  const concluded = new TermSet(
    facts.flatMap((fact) => projected.applications(fact).map(({ conclusion }) => conclusion)),
  );
  return store
    .all()
    .flatMap(({ literal, isDerived }) => (isDerived || concluded.has(literal) ? literal : []));
}
