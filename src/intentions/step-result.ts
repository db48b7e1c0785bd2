import type { Term } from "../logic/term.js";

/** Why a step or a goal failed. */
export class Failure {
  /** The act or goal that could not be done or reached, where that is not the step's own. */
  about: Term | undefined = undefined;

  constructor(
    /** An atom, by which failure plans tell causes apart. */
    readonly error: string,
    readonly message: string,
    readonly annotations: readonly Term[] = [],
    /** Whether the program meant it, so that it is no cause for a warning. */
    readonly isDeliberate = false,
  ) {}
}

/** What came of taking a step. */
export type StepResult =
  /** Go on with the step after. */
  | "next"
  /** The step has itself set where the frame goes on. */
  | "jumped"
  /** The intention is no longer ready: it waits, has posted an event, or has ended. */
  | "left"
  | Failure;
