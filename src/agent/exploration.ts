import type { Projection } from "../beliefs/projection.js";
import type { Structure } from "../logic/term.js";
import { project } from "../reasoning/projected-inference.js";
import type { Motivation } from "../search/motivation.js";
import { solvePolicy } from "../search/policy.js";
import { type MemoryKeeper, SearchMemory } from "../search/search-memory.js";
import { StateGraph } from "../search/state-graph.js";
import type { SearchSetting } from "../search/state-space.js";
import type { Agent } from "./agent.js";

/** How many actions are weighed in one step. */
const SLICE = 2000;

/** All that lookahead starts from, besides the agent's beliefs. */
export interface Lookahead {
  readonly agent: Agent;
  readonly motivation: Motivation;
  /** The level of the present state. */
  readonly level: number;
  /** Without one, nothing is remembered from one step to the next. */
  readonly keeper: MemoryKeeper | undefined;
}

export function remembering<Result>(
  { keeper }: Lookahead,
  search: (memory: SearchMemory) => Result,
): Result {
  return keeper ? keeper.remembering(search) : search(new SearchMemory());
}

export function searchSetting(agent: Agent, projection: Projection): Omit<SearchSetting, "memory"> {
  const { random, limits } = agent.surroundings;
  const { inference, failedActions } = agent;
  return { projection, inference, random, limits, failedActions };
}

/** Builds the graph of the states within an agent's reach, over as many of its steps as that takes. */
export class Exploration {
  private state: Projection;
  private graph: StateGraph;
  /** The version of the agent's beliefs when it began. */
  private readonly version: number;

  constructor(
    private readonly lookahead: Lookahead,
    /** Beliefs that it supposes to be false. */
    readonly without: readonly Structure[],
  ) {
    this.state = lookahead.agent.newProjection();
    this.graph = this.newGraph();
    this.version = lookahead.agent.beliefs.version;
  }

  /** Takes one step, and gives the solved graph once it is whole or as large as it may be. */
  advance(): StateGraph | undefined {
    const { agent } = this.lookahead;
    const { deepSearchNodes } = agent.surroundings.limits;
    // Beliefs that keep changing must not keep a search from ending, so it starts again and ends in this step.
    const isDisturbed = agent.beliefs.version !== this.version;
    if (isDisturbed) {
      this.state = agent.newProjection();
      this.graph = this.newGraph();
    }
    const { graph, state } = this;
    const size = Math.min(isDisturbed ? Infinity : graph.size + SLICE, deepSearchNodes);
    remembering(this.lookahead, (memory) =>
      agent.imagining(() => graph.growTo(size, memory), state),
    );
    if (!graph.isWhole && graph.size < deepSearchNodes) return undefined;
    solvePolicy(graph);
    return graph;
  }

  private newGraph(): StateGraph {
    const { agent, motivation, level } = this.lookahead;
    return agent.imagining((state) => {
      project(state, { adds: [], deletes: this.without }, agent.inference);
      return new StateGraph(motivation, level, searchSetting(agent, state));
    }, this.state);
  }
}
