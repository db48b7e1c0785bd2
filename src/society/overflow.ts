import type { Agent } from "../agent/agent.js";
import type { Overflow } from "../kernel/limits.js";

/** A queue longer than this is named as a likely cause when memory runs out. */
const LONG_BACKLOG = 2000;

/** Adds to the error where the agent that ran last was, and what it had waiting. */
export function locateOverflow(error: Overflow, { mailbox, executive, name }: Agent): Overflow {
  const top = executive.intentions()[0]?.top;
  const counts = [
    [mailbox.length, "unread message"],
    [executive.events.length, "pending event"],
  ] as const;
  const backlog = counts
    .filter(([count]) => count > LONG_BACKLOG)
    .map(([count, what]) => `${count.toLocaleString("en")} ${what}s`);
  const { diagnostic } = error.locate(
    top?.step?.span ?? top?.plan.span ?? executive.plans.plans[0]?.span,
  );
  if (backlog.length > 0 && /memory/.test(error.message))
    error.diagnostic = {
      ...diagnostic,
      message: `${error.message}; ${name} has ${backlog.join(" and ")}`,
    };
  return error;
}
