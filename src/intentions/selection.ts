/* From an event to the plan instance that deals with it: the rules SelEv to AddIM. */
import { OutOfBudget } from "../kernel/limits.js";
import { equal, isVariable } from "../logic/term.js";
import { predicateOf } from "../logic/literal.js";
import { anonymous } from "../logic/variables.js";
import { Query, solve } from "../reasoning/query.js";
import { pursuitFor } from "./commitment.js";
import { Event } from "./event.js";
import type { Executive } from "./executive.js";
import { failGoalWithoutPlan, giveUp } from "./failure.js";
import { Frame } from "./frame.js";
import { endGoal, reportGoal } from "./goal-states.js";
import type { Intention } from "./intention.js";
import { Failure, type Plan, type TriggerKind } from "./plan.js";
import type { Structure } from "../logic/term.js";

/** Returns false if the event was of no concern to anything. */
export function handleEvent(executive: Executive, event: Event): boolean {
  const { intention } = event;
  if (intention) intention.event = undefined;
  executive.current = intention;
  executive.selecting = event;
  let option: Frame | Failure | undefined;
  try {
    if (!intention && (event.kind === "+" || event.kind === "-") && !event.particulars?.option)
      offerToSubPlans(executive, event);
    option = event.particulars?.option ?? selectOption(executive, event);
  } catch (error) {
    option = executive.failureFor(error, event.caller);
  } finally {
    executive.current = executive.selecting = undefined;
  }
  if (option instanceof Frame) {
    intend(executive, option, intention ?? executive.newIntention());
  } else if (event.isGoal) {
    failGoalWithoutPlan(executive, event, option ?? noPlan(executive, event));
  } else if (event.isFailure) {
    giveUp(executive, event);
  } else if (intention) {
    intention.top!.step = intention.top!.step!.next;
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
  const pursuit =
    event.kind === "+!" && plans.commitments.length > 0 ? pursuitFor(executive, event) : undefined;
  let option = pursuit && firstOption(executive, event, [pursuit.commitment.whenAchieved]);
  for (let scope = event.intention?.top?.scope; scope && !option; scope = scope.enclosing) {
    option = chosenOption(executive, event, scope.plan.subPlans!.candidates(kind, literal), scope);
  }
  option ??= chosenOption(executive, event, plans.candidates(kind, literal));
  if (option) return option;
  const fallback = pursuit?.fallback() ?? conduct.defaults?.(literal)?.candidates(kind, literal);
  return fallback && firstOption(executive, event, fallback);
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

export function firstOption(
  executive: Executive,
  event: Event,
  plans: readonly Plan[],
  enclosing?: Frame,
): Frame | undefined {
  const { beliefs, surroundings } = executive.mind;
  let frame: Frame | undefined;
  for (let i = 0; i < plans.length; i++) {
    const plan = plans[i]!;
    if (frame) frame.reset((frame.plan = plan).variableCount + event.variableCount);
    else frame = new Frame(plan, event, beliefs);
    if (isRelevant(frame, enclosing) && solve(plan.context, frame, surroundings)) return frame;
  }
  return undefined;
}

function isRelevant(frame: Frame, enclosing: Frame | undefined): boolean {
  if (enclosing) frame.inherit(enclosing);
  return frame.unify(frame.plan.trigger, 0, frame.event.literal, frame.plan.variableCount);
}

/** A change from outside also reaches the sub-plans of each goal under way, in a new intention. */
function offerToSubPlans(
  executive: Executive,
  { kind, literal, variableCount, cause }: Event,
): void {
  if (!executive.hasScopes) return;
  const offered = new Set<Event>();
  for (const intention of executive.intentions()) {
    for (const frame of intention.frames()) {
      if (!frame.plan.subPlans || offered.has(frame.event)) continue;
      const event = new Event(kind, literal, variableCount);
      const option = firstOption(
        executive,
        event,
        frame.plan.subPlans.candidates(kind, literal),
        frame,
      );
      if (!option) continue;
      offered.add(frame.event);
      event.cause = cause;
      executive.events.push(event.note({ option }));
      break;
    }
  }
}

/** Pushes a plan instance on an intention, and makes that ready. */
export function intend(executive: Executive, frame: Frame, intention: Intention): void {
  const { event, plan } = frame;
  const { mind } = executive;
  const { trace, limits } = mind.surroundings;
  const known = event.variableCount > 0 ? frame.groundResults() : undefined;
  if (known) event.known = known;
  if (event.isGoal) reportGoal(executive, event, "executing");
  if (plan.form && trace.wants("plan")) {
    const details = { plan, trigger: event.kind, literal: event.instance };
    event.cause = trace.emit("plan", {
      ...details,
      agent: mind.name,
      cause: event.cause,
      span: plan.span,
    });
  }
  if (event.caller && isTailCall(executive, event.caller, event))
    replaceCaller(executive, intention, event.caller, event);
  const below = intention.top;
  frame.step = plan.body;
  frame.below = below;
  frame.depth = (below?.depth ?? 0) + 1;
  frame.isAtomic = plan.isAtomic || (below?.isAtomic ?? false);
  if (frame.depth > limits.intentionDepth) {
    const fix =
      "Give the recursion a case in which it stops, or make the goal its plan's last step.";
    throw new OutOfBudget("the depth of an intention", limits.intentionDepth, fix).locate(
      plan.span,
    );
  }
  if (plan.goalCondition || plan.subPlans) frame.initial = frame.copy();
  if (plan.subPlans) executive.hasScopes = true;
  if (plan.goalCondition || event.particulars?.pursuit) executive.declared.watch(frame);
  intention.top = frame;
  executive.schedule(intention);
}

function isTailCall({ conduct }: Executive, caller: Frame, event: Event): boolean {
  if (caller.step!.next || !event.isGoal || !caller.event.isGoal || !conduct.tailCalls)
    return false;
  if (predicateOf(caller.event.literal) !== predicateOf(event.literal)) return false;
  if (caller.plan.goalCondition || caller.plan.subPlans || event.intention?.top !== caller)
    return false;
  return !caller.event.particulars?.pursuit || equal(caller.event.literal, event.literal);
}

/** The caller's goal counts as achieved. Its frame stays, unseen, only if results must pass through it. */
function replaceCaller(
  executive: Executive,
  intention: Intention,
  caller: Frame,
  event: Event,
): void {
  const replaced = caller.event;
  const observer = replaced.particulars?.observer;
  const outputs = observer && replaced.variableCount > 0 ? null : forwardedOutputs(caller, event);
  if (outputs === null) {
    replaced.note({ isReplaced: true });
    return;
  }
  if (observer) {
    replaced.note({ observer: undefined });
    event.note({ observer });
  }
  endGoal(executive, replaced, "achieved");
  event.caller = replaced.caller;
  event.outputs = outputs;
  intention.top = caller.below;
}

/** Where the event's results go if its caller is passed over; null if that has results of its own. */
function forwardedOutputs(caller: Frame, event: Event): number[] | undefined | null {
  const wanted = caller.event.outputs;
  if (!wanted) return undefined;
  const forwarded = new Array<number>(event.variableCount).fill(-1);
  for (const [i, slot] of wanted.entries()) {
    if (slot < 0) continue;
    const value = caller.resolve(anonymous(i), caller.plan.variableCount);
    const position = isVariable(value) ? (event.outputs?.indexOf(value.slot) ?? -1) : -1;
    if (position < 0 || forwarded[position] !== -1) return null;
    forwarded[position] = slot;
  }
  return forwarded;
}
