/* What AgentSpeak keeps for an agent, besides its beliefs and plans. */
import type { Agent } from "../../agent/agent.js";
import type { Timer } from "../../kernel/clock.js";
import type { Structure, Term } from "../../logic/term.js";
import type { Chance } from "./options.js";
import type { InitialLiteral } from "./linked-program.js";

/** Most agents need none of this, so it is made only when `stateOf` is first called. */
export class AgentState {
  /** The rules of the agent's `derive` blocks. */
  derivations: readonly InitialLiteral[] = [];
  /** The directives, such as `{ begin bc(g) }`, that its commitments come from. */
  patterns: readonly Structure[] = [];
  /** Whether it includes a source in another language. */
  hasInclusions = false;
  verbosity = 1;
  /** Its own random numbers, once it has set a seed. */
  random: Chance | undefined = undefined;
  /** The timers that `.at` has set, and that have yet to ring. */
  readonly timers = new Set<Timer>();
  readonly namespaceProperties = new Map<string, Map<string, Term>>();
}

const STATE = "AgentSpeak";

export function stateIfAny(agent: Agent): AgentState | undefined {
  return agent.attachment(STATE) as AgentState | undefined;
}

export function stateOf(agent: Agent): AgentState {
  if (!stateIfAny(agent)) agent.attachments.set(STATE, new AgentState());
  return stateIfAny(agent)!;
}

/** The agent's own source of random numbers if it has one, and otherwise the society's. */
export function randomOf(agent: Agent): Chance {
  return stateIfAny(agent)?.random ?? agent.surroundings.random;
}
