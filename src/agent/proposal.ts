import { OutOfBudget } from "../kernel/limits.js";
import type { Structure } from "../logic/term.js";
import type { IsOutOfTime } from "../search/pacing.js";
import type { Agent } from "./agent.js";
import type { Objective } from "./objective.js";
import { costOf, noPlanMessage, Planner } from "./planner.js";

/** What a search for a plan comes to, as a host sees it. */
export type PlanResult<Step> =
  | {
      readonly status: "found";
      readonly steps: readonly Step[];
      readonly cost: number;
      /** Whether it is known that no plan costs less. */
      readonly isOptimal: boolean;
    }
  | { readonly status: "no_plan" | "out_of_budget"; readonly message: string };

/** A search for a plan that a host has asked for. The agent does not act on it, and it takes none of the agent's time. */
export class Proposal {
  private readonly planner: Planner;

  constructor(
    private readonly agent: Agent,
    private readonly objective: Objective,
    isOptimal: boolean,
  ) {
    this.planner = new Planner(agent, objective, isOptimal);
  }

  /** Undefined until it has a result. */
  advance(isOutOfTime: IsOutOfTime): PlanResult<Structure> | undefined {
    try {
      return this.search(isOutOfTime);
    } catch (error) {
      if (error instanceof OutOfBudget) return { status: "out_of_budget", message: error.message };
      throw error;
    }
  }

  private search(isOutOfTime: IsOutOfTime): PlanResult<Structure> | undefined {
    const { agent, planner } = this;
    const { goal } = this.objective;
    const isNew = !planner.isSearching || planner.isDisturbed;
    if (isNew && agent.imagining((state) => planner.isGoal(state)))
      return { status: "found", steps: [], cost: 0, isOptimal: true };
    const outcome = planner.advance(Infinity, isOutOfTime);
    if (typeof outcome === "string") return undefined;
    if (outcome.status === "found") {
      const { status, moves, isOptimal } = outcome;
      return { status, steps: moves.map(({ term }) => term), cost: costOf(moves), isOptimal };
    }
    const { obstacle } = outcome;
    agent.surroundings.trace.emit("no-plan", { goal, obstacle, agent: agent.name });
    return { status: "no_plan", message: noPlanMessage(goal, obstacle, agent) };
  }
}
