/* Gives an agent what a linked program contains, when the agent starts or later. */
import type { Agent } from "../../agent/agent.js";
import { addReadings } from "../../agent/readings.js";
import { ASSUMED } from "../../beliefs/belief.js";
import { addBelief, eventFor, withSource } from "../../intentions/belief-update.js";
import { addProhibitions } from "../../intentions/prohibitions/prohibition.js";
import { inBulk } from "../../kernel/bulk.js";
import { Bindings } from "../../logic/bindings.js";
import type { Structure } from "../../logic/term.js";
import { slotCount } from "../../logic/variables.js";
import { stateOf } from "./agent-state.js";
import { addDerivations, addRule } from "./code-changes.js";
import type { CompilerRuntime } from "./compiler.js";
import { LinkedProgram } from "./linked-program.js";

const MANY_BELIEFS = 2000;

/** Adds a program to an agent that is running. */
export function install(runtime: CompilerRuntime, agent: Agent, program: LinkedProgram): void {
  const { executive } = agent;
  const merged = new LinkedProgram();
  for (const plan of executive.plans.plans) merged.addPlan(plan);
  merged.commitments.push(...executive.plans.commitments);
  merged.maintained.push(...executive.plans.maintained);
  merged.include(program);
  executive.plans = merged.library;
  initialise(runtime, agent, program);
}

/**
 * Gives an agent everything in a program but its plans: first the beliefs and rules, which will answer
 * queries in the order in which they were written, and then the initial goals.
 */
export function initialise(
  runtime: CompilerRuntime,
  agent: Agent,
  { beliefs, goals, derivations, prohibitions, readings, patterns, inclusions }: LinkedProgram,
): void {
  const { society } = runtime;
  const { executive } = agent;
  addProhibitions(executive, prohibitions);
  addReadings(agent, readings);
  if (patterns.length > 0) stateOf(agent).patterns = [...stateOf(agent).patterns, ...patterns];
  if (inclusions.length > 0) stateOf(agent).hasInclusions = true;
  for (const { include } of inclusions) society.as(agent, () => include(agent));
  if (inclusions.length > 0) society.as(agent, () => agent.embodiment?.begin());
  const computed = (literal: Structure): Structure =>
    literal.ground
      ? literal
      : society.as(agent, () => new Bindings(slotCount(literal)).instance(literal));
  const isHeeded = (literal: Structure): boolean =>
    executive.hasScopes || executive.plans.candidates("+", literal).length > 0;
  inBulk(beliefs.length > MANY_BELIEFS, () => {
    for (let at = beliefs.length - 1; at >= 0; at--) {
      const belief = beliefs[at]!;
      if ("make" in belief) {
        addRule(agent, belief.make(), belief.span, "first");
        continue;
      }
      const { literal, span } = belief;
      if (!literal.annotations && !isHeeded(literal)) {
        agent.beliefs.add(society.defaults?.apply(literal) ?? literal, ASSUMED, span);
        continue;
      }
      const fact = computed(withSource(literal));
      const event = addBelief(agent.beliefs, society.defaults?.apply(fact) ?? fact, span);
      if (event?.literal.ground && isHeeded(event.literal)) executive.post(event);
    }
  });
  addDerivations(runtime, agent, derivations);
  society.as(agent, () => agent.settle());
  for (const { literal, span } of goals)
    executive.post(eventFor("+!", computed(literal)).note({ span }));
  if (!agent.isIdle || executive.plans.mindsIdleness) society.wake(agent);
}
