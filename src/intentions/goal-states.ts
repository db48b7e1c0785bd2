/* The states that a goal passes through, as told to the trace, to observers and to `^!g` plans. */
import { annotated } from "../logic/annotations.js";
import { atom, type Structure, structure, type Term } from "../logic/term.js";
import { renumbered, slotCount } from "../logic/variables.js";
import type { Probe } from "../reasoning/probe.js";
import { Event, type Executive, type Frame, type GoalEnd, type Plan } from "./configuration.js";
import type { Failure } from "./step-result.js";

export type GoalState =
  | "pending"
  | "executing"
  | "waiting"
  | "suspended"
  | "resumed"
  | GoalEnd
  | "finished";

declare module "../kernel/trace.js" {
  interface EventKinds {
    goal: {
      readonly goal: Structure;
      readonly state: GoalState;
      readonly reason: Term | undefined;
      /** For a goal that is dropped: the event on whose account that was done. */
      readonly by?: number | undefined;
    };
    plan: {
      readonly plan: Plan;
      readonly trigger: Event["kind"];
      readonly literal: Structure;
      /** The conditions that held. */
      readonly context: readonly Term[];
    };
    /** A relevant plan did not apply. */
    "plan-rejected": {
      readonly plan: Plan;
      readonly trigger: Event["kind"];
      readonly literal: Structure;
      readonly unmet: Term | undefined;
    };
  }
}

export function reportGoal(
  executive: Executive,
  event: Event,
  state: GoalState,
  reason?: Term,
): void {
  const { mind, plans } = executive;
  const { trace } = mind.surroundings;
  let id: number | undefined;
  if (state !== "finished" && trace.wants.goal) {
    const span = event.caller?.step?.span ?? event.details?.span;
    id = trace.emit("goal", {
      goal: event.instance,
      state,
      reason,
      by: state === "dropped" ? mind.cause : undefined,
      agent: mind.name,
      cause: event.cause,
      span,
    });
    if (state === "pending") event.cause = id;
  }
  if (!plans.watchesGoals) return;
  const kind = event.kind.endsWith("!") ? "^!" : "^?";
  if (plans.candidates(kind, event.literal).length === 0) return;
  const note = annotated(structure("state", atom(state)), [structure("reason", reason ?? "")]);
  const literal = annotated(event.instance, [note]);
  executive.waits.announce(
    Object.assign(new Event(kind, literal, slotCount(literal)), { cause: id }),
  );
}

/** The event has been dealt with, for good or ill. `frame` holds its results, if it has any. */
export function endGoal(
  executive: Executive,
  event: Event,
  end: GoalEnd,
  frame?: Frame,
  failure?: Failure,
): void {
  const { details } = event;
  if (details?.isOver) return;
  if (details) details.isOver = true;
  if (event.isGoal || event.isFailure) {
    reportGoal(executive, event, end, failure && atom(failure.error));
    reportGoal(executive, event, "finished");
  }
  if (!details?.observer) return;
  const goal = frame
    ? renumbered(frame.instance(event.literal, frame.plan.variableCount))
    : event.instance;
  details.observer.ended(end, goal, failure);
}

export function reportRejection(
  { trace, mind }: Executive,
  { plan, event }: Frame,
  { unmet }: Probe,
): void {
  const details = { plan, trigger: event.kind, literal: event.literal, unmet };
  trace.emit("plan-rejected", {
    ...details,
    agent: mind.name,
    cause: event.cause,
    span: plan.span,
  });
}
