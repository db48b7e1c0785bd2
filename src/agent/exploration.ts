import type { Projection } from "../beliefs/projection.js";
import type { Structure } from "../logic/term.js";
import { project } from "../reasoning/projected-inference.js";
import type { IsOutOfTime, Unfinished } from "../search/pacing.js";
import { PolicyIteration } from "../search/policy.js";
import { type MemoryLoan } from "../search/search-memory.js";
import { StateGraph } from "../search/state-graph.js";

import { borrowMemory, type Lookahead, searchSetting } from "./lookahead.js";

/** How many actions are weighed in one step. */
const SLICE = 2000;

/** Builds the graph of the states within an agent's reach, over as many of its steps as that takes, and solves it. */
export class Exploration {
  private state: Projection;
  private graph: StateGraph;
  /** The version of the beliefs that the graph is built on. There is none for a copy, which cannot change. */
  private version: number | undefined;
  /** The size to which the graph is to grow in the present step. */
  private sizeWanted = 0;
  /** The memory that the present step works with. There is none between steps. */
  private loan: MemoryLoan | undefined = undefined;
  private policy: PolicyIteration | undefined = undefined;

  constructor(
    private readonly lookahead: Lookahead,
    /** Beliefs that it supposes to be false. */
    readonly without: readonly Structure[],
  ) {
    this.state = lookahead.agent.newProjection();
    this.graph = this.newGraph();
    this.version = lookahead.agent.beliefs.version;
  }

  /** Gives the solved graph once it is whole, or as large as it may be. */
  advance(isOutOfTime: IsOutOfTime): StateGraph | Unfinished {
    if (!this.policy) {
      const status = this.grow(isOutOfTime);
      if (status !== "grown") return status;
      this.policy = new PolicyIteration(this.graph);
      if (isOutOfTime()) return "interrupted";
    }
    return this.policy.advance(isOutOfTime) ? this.graph : "interrupted";
  }

  private grow(isOutOfTime: IsOutOfTime): Unfinished | "grown" {
    const { agent } = this.lookahead;
    const { deepSearchNodes } = agent.surroundings.limits;
    if (this.version !== undefined && this.version !== agent.beliefs.version) this.startAgain();
    else if (!this.loan) this.sizeWanted = this.graph.size + SLICE;
    const { graph, state } = this;
    const size = Math.min(this.sizeWanted, deepSearchNodes);
    const loan = (this.loan ??= borrowMemory(this.lookahead));
    const growing = (): boolean => graph.growTo(size, loan.memory, isOutOfTime);
    if (!loan.during(() => agent.imagining(growing, state))) return "interrupted";
    loan.giveBack();
    this.loan = undefined;
    return graph.isWhole || graph.size >= deepSearchNodes ? "grown" : "searching";
  }

  /**
   * Beliefs that keep changing must not keep a search from ending, so it now goes to its end in this step.
   * If the host has changed them in the middle of a step, it may do so again, and the search takes a copy.
   */
  private startAgain(): void {
    const { agent } = this.lookahead;
    this.state = agent.newProjection(this.loan ? "copy" : "live");
    this.graph = this.newGraph();
    this.version = this.loan ? undefined : agent.beliefs.version;
    this.sizeWanted = Infinity;
  }

  private newGraph(): StateGraph {
    const { agent, motivation, level } = this.lookahead;
    return agent.imagining((state) => {
      project(state, { adds: [], deletes: this.without }, agent.inference);
      return new StateGraph(motivation, level, searchSetting(agent, state));
    }, this.state);
  }
}
