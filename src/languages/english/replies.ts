/* What the agent replies to a question, at once or after a query. */
import type { FailedLook } from "../../intentions/failed-look.js";
import type { Term } from "../../logic/term.js";
import type { Sought } from "./queries.js";

export interface Answer {
  readonly truth: "true" | "false" | "unknown";
  readonly lines: readonly string[];
  /** The formula that a "Why?" after this answer would be about. */
  readonly subject: Term;
  /** The reason, as a clause, if the subject is not itself believed. */
  readonly grounds?: string | undefined;
}

/** A question that needs a query: what that is to find, and what the answer then is. */
export interface OpenQuestion extends Sought {
  answer(found: Term[]): Answer;
  /** The answer if a look has failed, so that more may hold than was found. */
  answerInDoubt(failed: FailedLook, found: Term[]): Answer;
}
