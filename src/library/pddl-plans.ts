/* Planning for a PDDL problem, with no agent. */
import { DEFAULT_LIMITS, OutOfBudget } from "../kernel/limits.js";
import type { Source } from "../kernel/source.js";
import { checkedDomain } from "../languages/pddl/domain.js";
import { checkedProblem, modelOf } from "../languages/pddl/problem.js";
import { print } from "../languages/pddl/vocabulary.js";
import { GroundPlanner } from "../search/planning/ground-planner.js";
import { initialFacts, normalForm } from "../search/planning/normal-form.js";
import { describeObstacle } from "../search/planning/obstacles.js";

export type PddlResult =
  | {
      readonly status: "found";
      /** Each as a plan file has it, such as `(stack a b)`. */
      readonly steps: readonly string[];
      readonly cost: number;
      /** Whether it is known that no plan costs less. */
      readonly isOptimal: boolean;
    }
  | { readonly status: "no_plan" | "out_of_budget"; readonly message: string };

export interface PddlProgress {
  readonly stage: "grounding" | "searching";
  /** How many states have been evaluated. */
  readonly states: number;
  /** The least estimate so far of the steps that are left or, in an optimal search, the least that a plan can cost. */
  readonly estimate: number;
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
      ambition: isOptimal ? "optimal" : process.env.ANY ? "any" : "good",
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
