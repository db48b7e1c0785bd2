/* From an event to the plan instance that deals with it: the rules SelEv to SelAppl. */
import { isStructure, type Structure } from "../logic/term.js";
import { Probe } from "../reasoning/probe.js";
import { Query } from "../reasoning/query.js";
import { attempt, solve } from "../reasoning/solve.js";
import { intend } from "./adoption.js";
import { pursuitFor } from "./commitment.js";
import { curiousOption } from "./curious-selection.js";
import { Event } from "./event.js";
import type { Executive } from "./executive.js";
import { failGoalWithoutPlan, giveUp } from "./failure.js";
import { Frame } from "./frame.js";
import { reportRejection } from "./goal-states.js";
import type { Intention } from "./intention.js";
import { Failure, type Plan, type TriggerKind } from "./plan.js";

/** Returns false if the event was of no concern to anything. */
export function handleEvent(executive: Executive, event: Event): boolean {
  const { intention } = event;
  if (intention !== undefined) intention.event = undefined;
  executive.current = intention;
  executive.selecting = event;
  let option: Frame | Failure | undefined;
  try {
    if (executive.hasScopes) offerToSubPlans(executive, event);
    option = event.particulars?.option ?? selectOption(executive, event);
  } catch (error) {
    option = executive.failureFor(error, event.caller);
  } finally {
    executive.current = executive.selecting = undefined;
  }
  return takeUp(executive, event, option, intention);
}

/** Goes on from the choice of a plan, or from the lack of one. */
export function takeUp(
  executive: Executive,
  event: Event,
  option: Frame | Failure | undefined,
  intention: Intention | undefined,
): boolean {
  if (option instanceof Frame) {
    intend(executive, option, intention ?? executive.newIntention());
  } else if (event.isGoal) {
    failGoalWithoutPlan(executive, event, option ?? noPlan(executive, event));
  } else if (event.isFailure) {
    giveUp(executive, event);
  } else if (intention?.top) {
    intention.top.moveOn();
    executive.schedule(intention);
  } else {
    if (executive.conduct.requeues) executive.waits.requeue(event);
    return false;
  }
  return true;
}

/** The plans that could deal with a literal, as seen from a frame: the innermost sub-plans first. */
export function candidatesFrom(
  executive: Executive,
  frame: Frame | undefined,
  kind: TriggerKind,
  literal: Structure,
): readonly Plan[] {
  for (let scope = frame?.scope; scope; scope = scope.enclosing) {
    const plans = scope.plan.subPlans!.candidates(kind, literal);
    if (plans.length > 0) return plans;
  }
  const own = executive.plans.candidates(kind, literal);
  return own.length > 0
    ? own
    : (executive.conduct.defaults?.(literal)?.candidates(kind, literal) ?? own);
}

function noPlan(executive: Executive, { kind, literal, caller }: Event): Failure {
  const lack =
    candidatesFrom(executive, caller, kind, literal).length > 0 ? "applicable" : "relevant";
  return new Failure(
    `no_${lack}`,
    `there is no ${lack} plan for ${kind}${executive.conduct.print(literal)}`,
  );
}

function selectOption(executive: Executive, event: Event): Frame | undefined {
  const { plans, conduct } = executive;
  const { kind, literal } = event;
  const isPlain =
    plans.commitments.length === 0 &&
    !executive.hasScopes &&
    conduct.selectOption === undefined &&
    !executive.isCurious;
  const option = isPlain
    ? firstOption(executive, event, plans.dispatch(kind, literal))
    : consideredOption(executive, event);
  return option ?? lastResort(executive, event);
}

/** For an event that none of the agent's own plans applies to. */
export function lastResort(executive: Executive, event: Event): Frame | undefined {
  const { kind, literal, particulars } = event;
  const plans =
    particulars?.pursuit?.fallback(executive) ??
    executive.conduct.defaults?.(literal)?.candidates(kind, literal);
  return plans && firstOption(executive, event, plans);
}

/** With commitments, sub-plans or the agent's own way of choosing to take into account. */
function consideredOption(executive: Executive, event: Event): Frame | undefined {
  const { plans } = executive;
  const { kind, literal } = event;
  const pursuit =
    event.kind === "+!" && plans.commitments.length > 0 ? pursuitFor(executive, event) : undefined;
  let option = pursuit && firstOption(executive, event, [pursuit.commitment.whenAchieved]);
  if (!option && executive.isCurious) return curiousOption(executive, event);
  for (let scope = event.intention?.top?.scope; scope && !option; scope = scope.enclosing) {
    option = chosenOption(executive, event, scope.plan.subPlans!.dispatch(kind, literal), scope);
  }
  return option ?? chosenOption(executive, event, plans.dispatch(kind, literal));
}

function chosenOption(
  executive: Executive,
  event: Event,
  candidates: readonly Plan[],
  enclosing?: Frame,
): Frame | undefined {
  const plans = event.particulars?.pursuit?.untried(candidates) ?? candidates;
  const { selectOption: choose } = executive.conduct;
  if (!choose) return firstOption(executive, event, plans, enclosing);
  const options: Frame[] = [];
  for (const plan of plans) {
    const frame = new Frame(plan, event, executive.mind.beliefs);
    if (!isRelevant(frame, enclosing)) continue;
    const query = new Query(plan.context, frame.view, frame, 0, executive.mind.surroundings);
    while (query.next() === "solved") options.push(frame.clone());
  }
  return options.length > 0 ? choose(options) : undefined;
}

function firstOption(
  executive: Executive,
  event: Event,
  plans: readonly Plan[],
  enclosing?: Frame,
): Frame | undefined {
  const { beliefs, surroundings } = executive.mind;
  const isTraced = executive.trace.wants["plan-rejected"] === true;
  let frame: Frame | undefined;
  for (let i = 0; i < plans.length; i++) {
    const plan = plans[i]!;
    if (frame !== undefined) frame.reset((frame.plan = plan).variableCount + event.variableCount);
    else frame = new Frame(plan, event, beliefs);
    if (!isRelevant(frame, enclosing)) continue;
    if (isTraced ? solveAloud(executive, frame) : attempt(plan.context, frame, surroundings))
      return frame;
  }
  return undefined;
}

function solveAloud(executive: Executive, frame: Frame): boolean {
  const probe = new Probe(frame.plan.context);
  const isApplicable = solve(probe.goal, frame, executive.mind.surroundings);
  if (!isApplicable) reportRejection(executive, frame, probe);
  return isApplicable;
}

export function isRelevant(frame: Frame, enclosing: Frame | undefined): boolean {
  if (enclosing !== undefined) frame.inherit(enclosing);
  const { trigger, variableCount } = frame.plan;
  const { literal } = frame.event;
  if (!isStructure(trigger) || trigger.functor !== literal.functor)
    return frame.unify(trigger, 0, literal, variableCount);
  return (
    (enclosing === undefined
      ? frame.takeArguments(trigger.args, literal.args)
      : frame.unifyEach(trigger.args, 0, literal.args, variableCount)) &&
    (trigger.annotations === undefined ||
      frame.unifyAnnotations(trigger.annotations, 0, literal.annotations, variableCount))
  );
}

/** A change from outside also reaches the sub-plans of each goal under way, in a new intention. */
function offerToSubPlans(
  executive: Executive,
  { kind, literal, variableCount, cause, intention: own, particulars }: Event,
): void {
  if (own || particulars?.option || (kind !== "+" && kind !== "-")) return;
  const offered = new Set<Event>();
  for (const intention of executive.intentions()) {
    for (const frame of intention.frames()) {
      if (!frame.plan.subPlans || offered.has(frame.event)) continue;
      const event = new Event(kind, literal, variableCount);
      const option = executive.isCurious
        ? curiousOption(executive, event, frame)
        : firstOption(executive, event, frame.plan.subPlans.dispatch(kind, literal), frame);
      if (!option) continue;
      offered.add(frame.event);
      event.cause = cause;
      executive.events.push(event.note({ option }));
      break;
    }
  }
}
