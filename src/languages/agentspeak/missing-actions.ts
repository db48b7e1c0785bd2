/*
 * Calls of actions that are not there. As in Jason, such a call is only a warning when its file loads, since
 * its plan may never be used. One that is reached is never taken for false.
 */
import { FailedCall } from "../../intentions/failed-call.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import type { ActionRuntime } from "./action.js";

export class MissingAction {
  constructor(
    private readonly name: string,
    readonly mistake: ProgramError,
    /** Whether Jason would have done it. */
    private readonly isInJava: boolean,
  ) {}

  /** Warns of a call in a file, and returns what to do when any call is reached. */
  call(runtime: ActionRuntime, span: Span | undefined): () => never {
    const { name, isInJava } = this;
    const { message, fix, span: first } = this.mistake.diagnostic;
    // A class is ported as a whole, so its first call speaks for all.
    if (runtime.loader.isLinking)
      runtime.warn(message, { span: isInJava ? first : span, fix, isFatalIfReached: true });
    return () => {
      // A failure would send the agents down a path that their program was never meant to take.
      if (isInJava) throw new ProgramError(message, { span, fix });
      // A failure plan, or an event that needs no plan, would otherwise hide it.
      runtime.warn(`${name} has been called, and fails because there is no such action`, {
        span,
        fix,
        trouble: "unhandled-failure",
      });
      runtime.platform.exitCode ||= 1;
      throw new FailedCall(message);
    };
  }
}
