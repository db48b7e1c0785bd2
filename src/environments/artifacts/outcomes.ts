/* What an operation's end means to the action that asked for it. */
import { Failure } from "../../intentions/step-result.js";
import { describeThrown, plural, ProgramError } from "../../kernel/diagnostic.js";
import { fromPlain } from "../../logic/plain.js";
import { isVariable, type Structure, structure, type Term, text } from "../../logic/term.js";
import type { Society } from "../../society/society.js";
import { thrownAnnotation } from "../user-environment.js";
import { answer, failure } from "./observation.js";
import type { Invocation } from "./places.js";
import type { Outcome } from "./protocol.js";

export function unavailable(name: string): Failure {
  return failure(`there is no artifact ${name}`, structure("artifact_not_available", text(name)));
}

export function makingFailure(message: string, cause: string, subject: Term): Failure {
  return failure(message, structure("makeArtifactFailure", text(cause), subject));
}

/** The values for the action's unbound variables, or else its failure. */
export function resultOf(invocation: Invocation, outcome: Outcome): Term[] | Failure {
  const { client, operation } = invocation;
  try {
    if (outcome.kind === "failed") {
      const { message, reason } = outcome;
      return failure(message, reason === undefined ? reason : fromPlain(reason));
    }
    if (outcome.kind !== "done" || !client || operation === "init") return [];
    const { value } = outcome;
    const count = (client.wait.reason as Structure).args.filter(isVariable).length;
    if (count === 0 || value === undefined) return [];
    if (count === 1) return [fromPlain(value)];
    if (Array.isArray(value) && value.length === count) return value.map(fromPlain);
    throw new TypeError(
      `it must return an array of ${plural(count, "result")}, one for each unbound variable`,
    );
  } catch (error) {
    return failureFor(invocation, error);
  }
}

/** For an exception. It counts as deliberate only because `reportFailure` gives the warning. */
export function failureFor({ artifact, operation, args }: Invocation, error: unknown): Failure {
  const message = `the operation ${operation} of ${artifact.order.name} threw ${describeThrown(error)}`;
  const { annotations } = failure(
    message,
    structure("operation_error", `${operation}/${args.length}`),
  );
  return new Failure("action_failed", message, [...annotations, thrownAnnotation(error)], true);
}

/** An exception always gets a warning, and so does a failure that no agent will hear of. */
export function reportFailure({ trace }: Society, invocation: Invocation, cause: Failure): void {
  const { artifact, client, operation } = invocation;
  const { name, label, span: made } = artifact.order;
  const isException = cause.isDeliberate;
  const message = isException
    ? cause.message
    : `the operation ${operation} of ${name} failed: ${cause.message}`;
  const span = client?.wait.intention.top?.step?.span ?? made;
  // A project cannot start without its artifacts. After an `await`, it has started already.
  if (operation === "init" && artifact.order.isDeclared && !invocation.isAsync)
    throw new ProgramError(message, { span });
  if (isException || !client) {
    const trouble = client ? undefined : "unhandled-failure";
    const agent = client?.session.agent.name;
    trace.emit("warning", {
      diagnostic: { severity: "warning", message, span, trouble },
      agent,
      span,
    });
  }
  answer(client, operation === "init" ? makingFailure(message, "init_failed", label) : cause);
}
