import { ProgramError } from "./diagnostic.js";

/** How much work each kind of computation may do before it is taken to be endless. */
export interface Limits {
  /** Calls, loop turns and list elements visited, in one call from outside Lisp. */
  readonly lispSteps: number;
  /** Lisp calls in progress at once. */
  readonly lispDepth: number;
  /** Clauses and beliefs tried by one query. */
  readonly querySteps: number;
  /** Calls and choices that one query has open at once. */
  readonly queryDepth: number;
  /** Goals that one intention has open at once. */
  readonly intentionDepth: number;
  /** Plans, loop turns and reactions of one intention with no primitive act among them. */
  readonly musings: number;
  /** Conclusions drawn from one change of belief. */
  readonly inferences: number;
  /** How deeply inference may nest terms, unless the program's own terms are deep. */
  readonly termDepth: number;
  /** Actions weighed in one lookahead. */
  readonly searchNodes: number;
  /** Actions that a deep search weighs before it chooses among what it has seen. */
  readonly deepSearchNodes: number;
  /** States met in the search for one plan. */
  readonly planningStates: number;
  /** The latest events that are sure to be remembered, where a history is kept. */
  readonly history: number;
}

export const DEFAULT_LIMITS: Limits = {
  lispSteps: 10_000_000,
  lispDepth: 100_000,
  querySteps: 100_000_000,
  queryDepth: 2_500_000,
  intentionDepth: 1_500_000,
  musings: 50_000,
  inferences: 2_000_000,
  termDepth: 10,
  searchNodes: 5_000_000,
  deepSearchNodes: 50_000,
  planningStates: 500_000,
  history: 50_000,
};

/** A computation passed its limit. That is never the same as its answer being "no". */
export class OutOfBudget extends ProgramError {
  constructor(work: string, limit: number, fix: string) {
    super(`${work} passed its limit of ${limit.toLocaleString("en")}`, { fix });
    this.name = "OutOfBudget";
  }
}
