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
  /** Conclusions drawn for one change of belief, or for one question. */
  readonly inferences: number;
  /** Those among them that hold a number or a term which rules have just made. */
  readonly newValues: number;
  /** How deeply inference may nest terms, unless the program's own terms are deep. */
  readonly termDepth: number;
  /** Actions weighed in one lookahead. */
  readonly searchNodes: number;
  /** Actions that a deep search weighs before it chooses among what it has seen. */
  readonly deepSearchNodes: number;
  /** States met in the search for one plan. Where operators cannot be grounded, each counts as ten. */
  readonly planningStates: number;
  /** The latest events that are sure to be remembered, where a history is kept. */
  readonly history: number;
  /** Agents that are alive at once. */
  readonly agents: number;
  /** One agent's unread messages; also its pending events, and its intentions. */
  readonly queueLength: number;
}

export const DEFAULT_LIMITS: Limits = {
  lispSteps: 10_000_000,
  lispDepth: 100_000,
  querySteps: 100_000_000,
  queryDepth: 2_500_000,
  intentionDepth: 1_500_000,
  musings: 50_000,
  inferences: 20_000_000,
  newValues: 1_000_000,
  termDepth: 10,
  searchNodes: 5_000_000,
  deepSearchNodes: 50_000,
  planningStates: 5_000_000,
  history: 50_000,
  agents: 1_000_000,
  queueLength: 1_000_000,
};

/** The size of a term: items in a list, and characters in a string or in what is printed. */
export const LONGEST_LIST = 2_000_000;
export const LONGEST_TEXT = 20_000_000;

export function tooLong(what: "list" | "text"): OutOfBudget {
  return new OutOfBudget(
    `the length of a ${what}`,
    what === "list" ? LONGEST_LIST : LONGEST_TEXT,
    "Look for something that doubles at every turn.",
  );
}

/** Too much has piled up. Failing one step would not mend that, so it ends the run. */
export class Overflow extends ProgramError {}

export function overflow(what: string, limit: number, fix: string): Overflow {
  return new Overflow(`the number of ${what} passed its limit of ${limit.toLocaleString("en")}`, {
    fix,
  });
}

/** A computation passed its limit. That is never the same as its answer being "no". */
export class OutOfBudget extends ProgramError {
  constructor(work: string, limit: number | undefined, fix: string) {
    const value = limit === undefined ? "" : ` of ${limit.toLocaleString("en")}`;
    super(`${work} passed its limit${value}`, { fix });
    this.name = "OutOfBudget";
  }
}
