import type { Projection } from "../beliefs/projection.js";
import type { Motivation } from "../search/motivation.js";
import { type MemoryKeeper, type MemoryLoan, ScratchMemory } from "../search/search-memory.js";
import type { SearchSetting } from "../search/state-space.js";
import type { Agent } from "./agent.js";
import { searchBounds } from "./restriction.js";

/** All that lookahead starts from, besides the agent's beliefs. */
export interface Lookahead {
  readonly agent: Agent;
  readonly motivation: Motivation;
  /** The level of the present state. */
  readonly level: number;
  /** Without one, nothing is remembered from one step to the next. */
  readonly keeper: MemoryKeeper | undefined;
}

export function borrowMemory({ keeper }: Lookahead): MemoryLoan {
  return keeper?.lendMemory() ?? new ScratchMemory();
}

export function searchSetting(agent: Agent, projection: Projection): Omit<SearchSetting, "memory"> {
  const { inference, failedActions, surroundings } = agent;
  return {
    projection,
    inference,
    random: surroundings.random,
    failedActions,
    ...searchBounds(agent),
  };
}
