/* What a user's code has given or thrown, as data, and back. */
import { lineOfThrow } from "../../environments/user-environment.js";
import { describeThrown, ProgramError } from "../../kernel/diagnostic.js";
import { fromThrown, json, toPlain } from "../../logic/plain.js";
import { decode, encode, type Outcome, refused } from "./tape.js";

/** For a call that throws at once, and so may end the run with a mistake. */
export function failedOutcome(error: unknown): Outcome {
  return error instanceof ProgramError
    ? { error: error.message, isMistake: true }
    : thrownOutcome(error);
}

export function thrownOutcome(error: unknown): Outcome {
  return {
    error: describeThrown(error),
    thrown: toPlain(fromThrown(error)),
    line: lineOfThrow(error),
  };
}

/** What a tape cannot hold, such as an object that contains itself, is no term either. */
export function copyOf(value: unknown): unknown {
  try {
    return value === undefined ? undefined : decode(encode(value));
  } catch {
    const endless = refused("value that contains itself");
    return Array.isArray(value) ? [endless] : endless;
  }
}

/** It reads as the original did. */
export function errorOf({
  error,
  isMistake,
  thrown,
  line,
}: Extract<Outcome, { error: string }>): Error {
  if (isMistake) return new ProgramError(error);
  if (
    thrown !== undefined &&
    (typeof thrown !== "object" || thrown === null || Array.isArray(thrown))
  )
    return thrown as Error;
  const copy = thrown === undefined ? new Error(error) : json({ ...thrown });
  const stack = line === undefined ? error : `${error}\n    at ${line}:1`;
  return Object.defineProperties(copy, {
    toString: { value: () => error },
    stack: { value: stack },
  }) as Error;
}
