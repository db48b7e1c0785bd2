/* The place where every action is checked, and put on record, just before it starts. */
import type { Structure, Term } from "../../logic/term.js";
import { renumbered } from "../../logic/variables.js";
import type { Departure, Ending, Executive, Frame } from "../configuration.js";
import { FailedCall } from "../failed-call.js";
import type { Failure, StepResult } from "../step-result.js";
import type { Call } from "./calls.js";
import { Clearance } from "./clearance.js";
import { nameOfDeed } from "./deed.js";
import { failureOf, type Objection } from "./objection.js";

/** Whether an action must go through the door. Most need not, and this is quick to say so. */
export function isWatched(action: Structure, { prohibitions, mind }: Executive): boolean {
  if (prohibitions !== undefined && prohibitions.about(action).length > 0) return true;
  const { calls } = mind.surroundings;
  return calls !== undefined && calls.detailOf(nameOfDeed(action)) !== undefined;
}

/**
 * Returns nothing if the frame's present step may start its action now. Otherwise the step has failed, or has stopped
 * for a look; it is then taken again, and must take its action from `frame.departure`.
 */
export function clearAction(
  action: Structure,
  frame: Frame,
  executive: Executive,
): StepResult | undefined {
  if (frame.departure === undefined && !isWatched(action, executive)) return undefined;
  const departure = (frame.departure ??= new ActionDeparture(
    new Clearance(executive, action, "action", frame),
  )) as ActionDeparture;
  const { clearance } = departure;
  const outcome = clearance.next();
  if (outcome && !("prohibition" in outcome)) return clearance.pauseFor(outcome, frame);
  departure.call = outcome || isInLook(frame) ? undefined : record(clearance, executive);
  if (!departure.call) frame.departure = undefined;
  return outcome && refuse(outcome, executive);
}

/** The same for an action in a condition, which cannot wait. It throws if the action is forbidden. */
export function clearCondition(action: Structure, executive: Executive): void {
  const clearance = new Clearance(executive, action, "action", executive.current?.top);
  const objection = clearance.now();
  if (!objection) return void record(clearance, executive);
  const { message, annotations, error } = refuse(objection, executive);
  throw new FailedCall(message, annotations, error);
}

/** Tells the trace, and gives the failure. */
export function refuse(objection: Objection, { trace, mind, conduct }: Executive): Failure {
  const { prohibition, ...details } = objection;
  if (trace.wants.forbidden)
    trace.emit("forbidden", {
      ...details,
      agent: mind.name,
      cause: mind.cause,
      span: prohibition.span,
    });
  return failureOf(objection, conduct.print);
}

export class ActionDeparture implements Departure {
  /** Set once the action has started, if it is on record. */
  call: Call | undefined = undefined;
  result: Term | undefined = undefined;

  constructor(readonly clearance: Clearance) {}

  get action(): Structure {
    return this.clearance.term;
  }

  stepEnded(outcome: Ending, frame: Frame, { mind }: Executive): void {
    const { call, result = this.action.args.at(-1) } = this;
    if (!call || outcome === "jumped") return;
    frame.departure = undefined;
    if (outcome !== "next") {
      if (outcome.error !== "interrupted") call.state = "failed";
      return;
    }
    call.state = "returned";
    if (result !== undefined && mind.surroundings.calls!.detailOf(call.name) === "results")
      call.result = renumbered(frame.resolve(result));
  }
}

function record({ deed }: Clearance, { mind }: Executive): Call | undefined {
  const { calls } = mind.surroundings;
  return calls?.detailOf(deed.name) && calls.add(mind.name, deed);
}

/** What the agent does in order to find something out is not what a rule about its calls means. */
function isInLook(frame: Frame | undefined): boolean {
  while (frame && !frame.event.details?.looksFor) frame = frame.below;
  return frame !== undefined;
}
