/* Plans with operators that can only be run: for a cheapest plan while that is affordable, and then for any. */
import type { Projection } from "../../beliefs/projection.js";
import { type Limits, OutOfBudget } from "../../kernel/limits.js";
import type { Inference } from "../../reasoning/projected-inference.js";
import { BestFirstSearch, type Costed, type Problem } from "./best-first-search.js";
import type { Status } from "./search.js";
import { isNarrow, tooManyStates } from "./solving.js";

/** How many moves are tried for a cheapest plan, unless the states are few for their depth. */
const ALLOWANCE = 50_000;
/** A state here keeps its move, and so counts against the limit as this many packed ones do. */
export const STATE_WEIGHT = 10;

export class BlackBoxPlanner<Move extends Costed> {
  search: BestFirstSearch<Move>;
  /** Whether the plan that it has found is known to be a cheapest. */
  isOptimal = true;
  private earlierNodes = 0;

  constructor(
    private readonly problem: Problem<Move>,
    projection: Projection,
    private readonly inference: Inference,
    private readonly limits: Limits,
    private readonly mustBeOptimal = false,
  ) {
    this.search = new BestFirstSearch(problem, projection, inference, "cost");
  }

  /** How many moves it has tried. */
  get nodes(): number {
    return this.earlierNodes + this.search.nodes;
  }

  /** Expands one state. */
  step(): Status {
    const { search, limits } = this;
    const status = search.step();
    if (status !== "searching") return status;
    const { size } = search.states.registry;
    const mostStates = Math.ceil(limits.planningStates / STATE_WEIGHT);
    const isSpent = size > mostStates || this.nodes > limits.searchNodes;
    const isCostly = search.nodes > ALLOWANCE && !isNarrow(size, search.depth);
    if (search.order === "cost" && !this.mustBeOptimal && (isCostly || isSpent)) {
      this.isOptimal = false;
      if (search.plan) return "found";
      if (!isSpent) this.turnToWidth();
    }
    if (!isSpent) return status;
    if (size > mostStates) throw tooManyStates(mostStates);
    const fix = "Give the operators tighter conditions, or achieve the goal in parts.";
    throw new OutOfBudget("the number of actions tried for one plan", limits.searchNodes, fix);
  }

  private turnToWidth(): void {
    const { search, problem, inference } = this;
    this.earlierNodes = search.nodes;
    this.search = new BestFirstSearch(problem, search.states.goTo(0), inference, "novelty");
  }
}
