/* From an event to the plan instance that deals with it: the rules SelEv to SelAppl. */
import { isStructure, type Structure } from "../logic/term.js";
import { Probe } from "../reasoning/probe.js";
import { Query } from "../reasoning/query.js";
import { attempt, beginSolving, goOnSolving } from "../reasoning/solve.js";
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

/** A choice among plans, stopped in the middle of the context of one of them. */
export class UnfinishedChoice {
  constructor(
    readonly frame: Frame,
    readonly query: Query,
    readonly probe: Probe | undefined,
    /** Those that come after the frame's. */
    readonly plans: readonly Plan[],
  ) {}

  get event(): Event {
    return this.frame.event;
  }
}

type Option = Frame | UnfinishedChoice | undefined;

/** Returns false if the event was of no concern to anything. */
export function handleEvent(
  executive: Executive,
  event: Event,
  earlier?: UnfinishedChoice,
): boolean {
  const { intention } = event;
  if (intention !== undefined) intention.event = undefined;
  executive.current = intention;
  executive.selecting = event;
  let option: Option | Failure;
  try {
    if (executive.hasScopes && !earlier) offerToSubPlans(executive, event);
    if (earlier) option = goOnChoosing(executive, earlier) ?? lastResort(executive, event);
    else option = event.particulars?.option ?? selectOption(executive, event);
  } catch (error) {
    option = executive.failureFor(error, event.caller);
  } finally {
    executive.current = executive.selecting = undefined;
  }
  if (!(option instanceof UnfinishedChoice)) return takeUp(executive, event, option, intention);
  if (intention !== undefined) intention.event = event;
  executive.stretch(option);
  return true;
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

function selectOption(executive: Executive, event: Event): Option {
  const { plans, conduct } = executive;
  const { kind, literal } = event;
  const isPlain =
    plans.commitments.length === 0 &&
    !executive.hasScopes &&
    conduct.selectOption === undefined &&
    !executive.isCurious;
  const option = isPlain
    ? beginChoosing(executive, event, plans.dispatch(kind, literal))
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
function consideredOption(executive: Executive, event: Event): Option {
  const { plans } = executive;
  const { kind, literal } = event;
  const pursuit =
    event.kind === "+!" && plans.commitments.length > 0 ? pursuitFor(executive, event) : undefined;
  let option = pursuit && firstOption(executive, event, [pursuit.commitment.whenAchieved]);
  if (!option && executive.isCurious) return curiousOption(executive, event);
  for (let scope = event.intention?.top?.scope; scope && !option; scope = scope.enclosing) {
    option = chosenOption(executive, event, scope.plan.subPlans!.dispatch(kind, literal), scope);
  }
  if (option) return option;
  const own = plans.dispatch(kind, literal);
  return executive.conduct.selectOption
    ? chosenOption(executive, event, own)
    : beginChoosing(executive, event, pursuit?.untried(own) ?? own);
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

/** The instance of the first plan that applies, however long it takes to tell. */
function firstOption(
  executive: Executive,
  event: Event,
  plans: readonly Plan[],
  enclosing?: Frame,
): Frame | undefined {
  let option = beginChoosing(executive, event, plans, enclosing);
  while (option instanceof UnfinishedChoice) option = goOnChoosing(executive, option, enclosing);
  return option;
}

function beginChoosing(
  executive: Executive,
  event: Event,
  plans: readonly Plan[],
  enclosing?: Frame,
): Option {
  const { beliefs, surroundings } = executive.mind;
  const isTraced = executive.trace.wants["plan-rejected"] === true;
  let frame: Frame | undefined;
  for (let i = 0; i < plans.length; i++) {
    const plan = plans[i]!;
    if (frame !== undefined) frame.reset((frame.plan = plan).variableCount + event.variableCount);
    else frame = new Frame(plan, event, beliefs);
    if (!isRelevant(frame, enclosing)) continue;
    const probe = isTraced ? new Probe(plan.context) : undefined;
    const verdict = probe
      ? beginSolving(probe.goal, frame, surroundings)
      : attempt(plan.context, frame, surroundings);
    if (verdict === true) return frame;
    if (verdict !== false) return new UnfinishedChoice(frame, verdict, probe, plans.slice(i + 1));
    if (probe) reportRejection(executive, frame, probe);
  }
  return undefined;
}

function goOnChoosing(executive: Executive, choice: UnfinishedChoice, enclosing?: Frame): Option {
  const { frame, query, probe, plans, event } = choice;
  const verdict = goOnSolving(query);
  if (verdict !== false) return verdict === true ? frame : choice;
  if (probe) reportRejection(executive, frame, probe);
  return beginChoosing(executive, event, plans, enclosing);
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
