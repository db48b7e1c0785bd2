/* Planning for a PDDL problem, with no agent. */
import type { PlanResult } from "../agent/proposal.js";
import { DEFAULT_LIMITS, OutOfBudget } from "../kernel/limits.js";
import { Source } from "../kernel/source.js";
import { checkedDomain } from "../languages/pddl/domain.js";
import { checkedProblem, modelOf } from "../languages/pddl/problem.js";
import { print } from "../languages/pddl/vocabulary.js";
import { GroundPlanner } from "../search/planning/ground-planner.js";
import { initialFacts, normalForm } from "../search/planning/normal-form.js";
import { describeObstacle } from "../search/planning/obstacles.js";
import { placed } from "./errors.js";
import { checkAmount, checkOptions } from "../kernel/options.js";
import { inTurns } from "./turns.js";

/** Each step is as a plan file has it, such as `(stack a b)`. */
export type PddlResult = PlanResult<string>;

export interface PddlOptions {
  /** Searches on until it has a cheapest plan. */
  readonly optimal?: boolean | undefined;
  /** The most states to search. */
  readonly budget?: number | undefined;
  /** Ends the search when it fires, and the promise is then rejected with its reason. */
  readonly signal?: AbortSignal | undefined;
  /** Is called every few milliseconds. */
  readonly onProgress?: ((progress: PddlProgress) => void) | undefined;
}

export interface PddlProgress {
  readonly stage: "grounding" | "searching";
  /** How many states have been evaluated. */
  readonly states: number;
  /** The least estimate so far of the steps that are left or, in an optimal search, the least that a plan can cost. */
  readonly estimate: number;
}

/** Plans from the texts of two files. It is rejected with a `ProgramError` for a mistake in either. */
export async function plan(
  domain: string,
  problem: string,
  options: PddlOptions = {},
): Promise<PddlResult> {
  checkOptions("option", options, ["optimal", "budget", "signal", "onProgress"]);
  const { optimal = false, budget, signal, onProgress } = options;
  checkAmount("budget", budget, 1);
  if (typeof domain !== "string" || typeof problem !== "string")
    throw new TypeError("the domain and the problem must be given as strings");
  try {
    const sources = [
      new Source("domain.pddl", domain),
      new Source("problem.pddl", problem),
    ] as const;
    const search = new PddlSearch(...sources, optimal, budget);
    return await inTurns((isOutOfTime) => {
      let result;
      while (!(result = search.advance()) && !isOutOfTime());
      if (!result) onProgress?.(search.progress);
      return result;
    }, signal);
  } catch (error) {
    throw placed(error);
  }
}

/** A search that goes on a little at a time. Making it throws for a mistake in either file. */
export class PddlSearch {
  /** Whether the problem's metric makes the actions' costs count. */
  readonly hasCosts: boolean;
  private readonly planner: GroundPlanner;

  constructor(
    domainSource: Source,
    problemSource: Source,
    isOptimal: boolean,
    planningStates = DEFAULT_LIMITS.planningStates,
  ) {
    const domain = checkedDomain(domainSource);
    const problem = checkedProblem(problemSource, domain);
    const model = modelOf(domain, problem);
    const task = normalForm(model);
    this.hasCosts = problem.hasMetric;
    this.planner = new GroundPlanner(task, { ...DEFAULT_LIMITS, planningStates });
    this.planner.begin({
      facts: initialFacts(task, model),
      ambition: isOptimal ? "optimal" : "good",
      barred: [],
    });
  }

  get progress(): PddlProgress {
    const { isGrounded, progress } = this.planner;
    return { stage: isGrounded ? "searching" : "grounding", ...progress };
  }

  /** Undefined until it has a result. */
  advance(): PddlResult | undefined {
    try {
      const finding = this.planner.advance();
      if (typeof finding === "number") return undefined;
      if (finding.status === "found")
        return { ...finding, steps: finding.steps.map(({ action }) => print(action)) };
      const reason = finding.obstacle && describeObstacle(finding.obstacle, print);
      return { status: "no_plan", message: `there is no plan${reason ? `: ${reason}` : ""}` };
    } catch (error) {
      if (!(error instanceof OutOfBudget)) throw error;
      return {
        status: "out_of_budget",
        message: `out of budget, so there may yet be a plan: ${error.message}`,
      };
    }
  }
}
