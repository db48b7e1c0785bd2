/*
 * Failure never tries another plan. It climbs to the nearest goal that has a failure plan, or that
 * the agent is committed to; if no such plan applies there, the intention ends. When a goal that a
 * failure plan has posted fails, the failure plans are asked again.
 */
import { ProgramError } from "../kernel/diagnostic.js";
import { OutOfBudget } from "../kernel/limits.js";
import { annotated, bare } from "../logic/annotations.js";
import { predicateOf } from "../logic/literal.js";
import { atom } from "../logic/term.js";
import { renumbered, shifted, slotCount } from "../logic/variables.js";
import type { Event, Executive, Frame, Intention, FailureReport } from "./configuration.js";
import { FailedCall } from "./failed-call.js";
import { FailedLook } from "./failed-look.js";
import { leaveForks } from "./forks.js";
import { endGoal, reportGoal } from "./goal-states.js";
import { descriptionOf } from "./own-goals.js";
import { isOpen } from "./plan-library.js";
import { candidatesFrom } from "./options.js";
import { Failure } from "./step-result.js";

/** The error for work that ran into the host's own limits on recursion or on the size of a value. */
export function tooLarge(error: unknown): ProgramError | undefined {
  if (error instanceof OutOfBudget) return error;
  const isOverflow =
    error instanceof RangeError
      ? /call stack|(string|array) length/i.test(error.message)
      : error instanceof Error && error.name === "InternalError";
  return isOverflow
    ? new ProgramError("a term or a question here is too large, or too deeply nested", {
        fix: "Keep long sequences in lists, and see that nothing contains or counts itself.",
      })
    : undefined;
}

/** A failed look, a failed call or running out of budget fails the step, and is never taken for a plain "no". */
export function failureFor(
  executive: Executive,
  error: unknown,
  frame: Frame | undefined,
): Failure {
  if (error instanceof FailedLook || error instanceof FailedCall) return error.failure;
  const excess = tooLarge(error);
  const { selecting } = executive;
  const tried =
    selecting &&
    executive.plans
      .candidates(selecting.kind, selecting.literal)
      .find(({ context }) => context.length > 0);
  const span = tried?.span ?? frame?.step?.span ?? frame?.plan.span;
  if (!excess) throw error instanceof ProgramError ? error.locate(span) : error;
  const { diagnostic } = excess.locate(span);
  const agent = executive.mind.name;
  executive.trace.emit("warning", {
    diagnostic: { ...diagnostic, severity: "warning", trouble: "over-limit" },
    agent,
    span: diagnostic.span,
  });
  return new Failure("out_of_budget", excess.message);
}

/** The intention's present step has failed. */
export function fail(executive: Executive, intention: Intention, failure: Failure): void {
  const frame = intention.top!;
  const code = frame.step
    ? renumbered(frame.resolve(frame.step.form, 0, true))
    : frame.event.instance;
  const span = frame.step?.span ?? frame.plan.span;
  const { trace, mind } = executive;
  if (trace.wants["step-failed"]) {
    const origin = { agent: mind.name, cause: frame.event.cause, span };
    trace.emit("step-failed", { step: code, error: failure.error, ...origin });
  }
  climb(executive, intention, frame.event, frame, { failure, code, span, isFinal: false });
}

export function failGoalWithoutPlan(executive: Executive, event: Event, failure: Failure): void {
  const span = event.caller?.step?.span ?? event.details?.span;
  climb(executive, event.intention, event, undefined, {
    failure,
    code: event.literal,
    span,
    isFinal: true,
  });
}

/** The event's goal has failed; `frame` is the instance of its plan, if it had one. */
export function climb(
  executive: Executive,
  intention: Intention | undefined,
  start: Event,
  startFrame: Frame | undefined,
  report: FailureReport,
): void {
  const scope = intention?.top;
  let frame = startFrame;
  for (let event: Event | undefined = start; event; frame = event.caller, event = frame?.event) {
    if (frame?.fork && !leaveForks(executive, intention!, frame, "failed")) return;
    if (event.details?.isReplaced) continue;
    const pursuit = report.isFinal && event === start ? undefined : event.details?.pursuit;
    const persists = pursuit?.persists ?? false;
    const isHandled = event.isGoal || (event.isFailure && !persists && !isGivenUp(event, start));
    const handlers = isHandled
      ? candidatesFrom(executive, scope, failureKind(event), event.literal)
      : [];
    // A plan for any failure at all is no reason to interrupt a commitment.
    if (handlers.some(({ trigger }) => !persists || !isOpen(trigger))) {
      postFailureEvent(executive, intention, event, report, persists);
      return;
    }
    if (persists) return pursuit!.retry(executive, intention!, event, report.failure);
    endGoal(executive, event, "failed", undefined, report.failure);
    if (event.details?.isOptional) return passOver(executive, intention!, event, report);
    if (!event.caller) warn(executive, event, report);
  }
  if (intention) intention.top = undefined;
}

/** The goal has failed, and its caller goes on. */
function passOver(
  executive: Executive,
  intention: Intention,
  event: Event,
  report: FailureReport | undefined,
): void {
  if (report) warn(executive, event, report);
  intention.top = event.caller;
  executive.proceed(intention, "next");
}

function failureKind({ kind }: Event): Event["kind"] {
  return kind.endsWith("!") ? "-!" : "-?";
}

/** How often the failure plans are asked again before they are taken to be going in circles. */
const MOST_REPEATS = 1000;

/** A failure plan that itself fails gives up its goal, and the earlier retries of that goal. */
function isGivenUp(handled: Event, failed: Event): boolean {
  if (handled.details!.repeats === MOST_REPEATS) return true;
  return failed.isFailure && predicateOf(failed.literal) === predicateOf(handled.literal);
}

function postFailureEvent(
  executive: Executive,
  intention: Intention | undefined,
  failed: Event,
  report: FailureReport,
  persists: boolean,
): void {
  const { failure, code, span } = report;
  reportGoal(executive, failed, "failed", atom(failure.error));
  reportGoal(executive, failed, "executing", atom("has_failure_plan"));
  const description = executive.conduct.describe(failure, code, span);
  const literal = annotated(
    failed.instance,
    description.map((each) => shifted(each, failed.variableCount)),
  );
  const variableCount = Math.max(failed.variableCount, slotCount(literal));
  const event = failed.successor(failureKind(failed), literal, variableCount);
  const repeats = failed.isFailure ? (failed.details!.repeats ?? 0) + 1 : 0;
  event.note({ report, repeats, pursuit: persists ? event.details!.pursuit : undefined });
  executive.post(event, intention);
}

/** A failure event has plans, but none of them applies. */
export function giveUp(executive: Executive, event: Event): void {
  const { intention, details } = event;
  const report = details?.report;
  if (details?.pursuit) return details.pursuit.retry(executive, intention!, event, report?.failure);
  let root = event;
  for (let each: Event | undefined = event; each; each = each.caller?.event) {
    if (each.caller?.fork && !leaveForks(executive, intention!, each.caller, "failed")) return;
    endGoal(executive, (root = each), "failed", undefined, report?.failure);
    if (each.details?.isOptional) return passOver(executive, intention!, each, report);
  }
  if (intention) intention.top = undefined;
  if (report) warn(executive, root, report);
}

function warn(
  { mind, conduct }: Executive,
  root: Event,
  { failure, code, span }: FailureReport,
): void {
  const observer = root.details?.observer;
  if (failure.isDeliberate || (observer && !observer.isSilent)) return;
  const literal = conduct.print(bare(root.instance));
  const subject =
    descriptionOf(root.instance, conduct.print) ??
    (root.isGoal || root.isFailure ? `the goal ${literal}` : `its plan for ${root.kind}${literal}`);
  const message = `${mind.name} gave up ${subject}: ${failure.message || `${conduct.print(code)} failed`}`;
  mind.surroundings.trace.emit("warning", {
    diagnostic: { severity: "warning", message, span, trouble: "unhandled-failure" },
    agent: mind.name,
    span,
    cause: root.cause,
  });
}
