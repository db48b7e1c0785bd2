/* From a plan instance to an intention that holds it: the rules ExtEv and IntEv. */
import { OutOfBudget } from "../kernel/limits.js";
import { conditionsOf } from "../logic/goal.js";
import { predicateOf } from "../logic/literal.js";
import { equal, isVariable } from "../logic/term.js";
import { anonymous, renumbered } from "../logic/variables.js";
import { type Event, type Executive, Frame, type Intention, type Plan } from "./configuration.js";
import { failGoalWithoutPlan, giveUp } from "./failure.js";
import { endGoal, reportGoal } from "./goal-states.js";
import { candidatesFrom } from "./options.js";
import { Failure } from "./step-result.js";

/** Pushes a plan instance on an intention, and makes that ready. */
export function intend(executive: Executive, frame: Frame, intention: Intention): void {
  const { event, plan } = frame;
  if (event.variableCount > 0) event.known = frame.groundResults() ?? event.known;
  if (executive.reportsGoals || executive.trace.wants.plan) reportChoice(executive, frame);
  const { caller } = event;
  if (caller !== undefined && caller.isAtLastCall && isTailCall(executive, caller, event))
    replaceCaller(executive, intention, caller, event);
  const below = intention.top;
  frame.step = plan.body;
  frame.isAtomic = plan.isAtomic;
  if (below !== undefined) {
    frame.below = below;
    frame.depth = below.depth + 1;
    frame.isAtomic ||= below.isAtomic;
    const { intentionDepth } = executive.mind.surroundings.limits;
    if (frame.depth > intentionDepth) throw tooDeep(intentionDepth, plan);
  }
  if (
    plan.goalCondition !== undefined ||
    plan.subPlans !== undefined ||
    event.details !== undefined
  )
    keepWatch(executive, frame, intention);
  intention.top = frame;
  executive.schedule(intention, frame.isAtomic);
}

function reportChoice(executive: Executive, frame: Frame): void {
  const { event, plan } = frame;
  const { trace, mind } = executive;
  if (event.isGoal) reportGoal(executive, event, "executing");
  if (!plan.form || !trace.wants.plan) return;
  const context = conditionsOf(plan.context).map((each) =>
    renumbered(frame.resolve(each, 0, true)),
  );
  const details = { plan, trigger: event.kind, literal: event.instance, context };
  event.cause = trace.emit("plan", {
    ...details,
    agent: mind.name,
    cause: event.cause,
    span: plan.span,
  });
}

function tooDeep(limit: number, { span }: Plan): OutOfBudget {
  const fix = "Give the recursion a case in which it stops, or make the goal its plan's last step.";
  return new OutOfBudget("the depth of an intention", limit, fix).locate(span);
}

function keepWatch(executive: Executive, frame: Frame, intention: Intention): void {
  const { plan, event } = frame;
  if (plan.goalCondition || plan.subPlans) frame.initial = frame.copy();
  if (plan.subPlans) executive.hasScopes = true;
  if (plan.goalCondition || event.details?.pursuit) executive.watchGoal(frame, intention);
}

function isTailCall({ conduct }: Executive, caller: Frame, event: Event): boolean {
  if (!event.isGoal || !caller.event.isGoal || !conduct.tailCalls) return false;
  if (predicateOf(caller.event.literal) !== predicateOf(event.literal)) return false;
  if (caller.plan.goalCondition || caller.plan.subPlans || event.intention?.top !== caller)
    return false;
  return !caller.event.details?.pursuit || equal(caller.event.literal, event.literal);
}

/** The caller's goal counts as achieved. Its frame stays, unseen, only if results must pass through it. */
function replaceCaller(
  executive: Executive,
  intention: Intention,
  caller: Frame,
  event: Event,
): void {
  const replaced = caller.event;
  const observer = replaced.details?.observer;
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

/** Goes on from the choice of a plan, or from the lack of one. */
export function takeUp(
  executive: Executive,
  event: Event,
  option: Frame | Failure | undefined,
  intention: Intention | undefined,
): boolean {
  if (option instanceof Frame) {
    // A plan with no form is the runtime's own, such as the act cycle, which has yet to choose one.
    if (executive.prohibitions && event.kind === "+!" && option.plan.form)
      executive.mind.surroundings.calls?.addGoal(executive.mind.name, event.literal);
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

function noPlan(executive: Executive, { kind, literal, caller }: Event): Failure {
  const lack =
    candidatesFrom(executive, caller, kind, literal).length > 0 ? "applicable" : "relevant";
  return new Failure(
    `no_${lack}`,
    `there is no ${lack} plan for ${kind}${executive.conduct.print(literal)}`,
  );
}
