import { functor, hasFunctor, Structure } from "../logic/term.js";
import { Failure } from "./step-result.js";

const LOOK = functor("look", 1);

/**
 * Thrown by a query that cannot be answered, because a look that it needed has failed. Like running
 * out of budget, this is thrown so that no caller can take it for a plain "no".
 */
export class FailedLook extends Error {
  /** The look's own error, for the step that asked. The annotation `look` says what was sought. */
  readonly failure: Failure;

  constructor(
    readonly sought: Structure,
    { error, message, annotations }: Failure,
    printed: string,
  ) {
    super(message || `the look for ${printed} failed`);
    const others = annotations.filter((each) => !hasFunctor(each, LOOK));
    this.failure = new Failure(error, this.message, [...others, new Structure(LOOK, [sought])]);
  }
}

export function isOfLook({ annotations }: Failure): boolean {
  return annotations.some((each) => hasFunctor(each, LOOK));
}
