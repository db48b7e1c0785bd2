import { ProgramError } from "../kernel/diagnostic.js";
import type { Term } from "../logic/term.js";
import { Failure } from "./step-result.js";

/**
 * Thrown by a query in which a user's action or function gave no answer. It fails the step that asked,
 * since a condition that was merely false would make its negation hold.
 */
export class FailedCall extends ProgramError {
  readonly failure: Failure;

  constructor(message: string, annotations: readonly Term[] = [], error = "action_failed") {
    super(message);
    this.failure = new Failure(error, message, annotations);
  }
}
