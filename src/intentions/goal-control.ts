/* What a plan can do to goals under way: drop them, end them either way, suspend and resume them. */
import { QUALIFIED } from "../logic/annotations.js";
import { Bindings } from "../logic/bindings.js";
import { atom, hash, isGround, isStructure, type Structure, type Term } from "../logic/term.js";
import { renumbered, slotCount } from "../logic/variables.js";
import type { Event, Executive, Frame, Intention } from "./configuration.js";
import { climb } from "./failure.js";
import { leaveForks } from "./forks.js";
import { GoalIndex } from "./goal-index.js";
import { isOpen } from "./plan-library.js";
import { endGoal, reportGoal } from "./goal-states.js";
import type { Failure } from "./step-result.js";

export type GoalTest = (event: Event) => boolean;

/** Picks out the achievement goals that unify with a pattern. It binds nothing. */
export function goalsLike(pattern: Term): GoalTest {
  const own = renumbered(pattern);
  const count = slotCount(own);
  return (event) =>
    event.kind === "+!" &&
    !clashes(own, event.literal) &&
    new Bindings(count + event.variableCount).unify(own, 0, event.instance, count);
}

/** A quick look that rules out most goals. */
function clashes(pattern: Term, goal: Structure): boolean {
  if (!isStructure(pattern) || pattern.functor.isComputed) return false;
  if (pattern.functor !== goal.functor) return true;
  return pattern.args.some(
    (each, at) => isGround(each) && isGround(goal.args[at]!) && hash(each) !== hash(goal.args[at]!),
  );
}

export function intentionsFor(executive: Executive, isGoal: GoalTest): Intention[] {
  return executive.intentions().filter((intention) => intention.outermost(isGoal) !== undefined);
}

/** Among more intentions than this, a goal is found by an index. */
const FEW = 32;

/** The intentions that hold a goal like the pattern, in the order of `executive.intentions()`. */
export function intentionsLike(executive: Executive, pattern: Term): Intention[] {
  const isGoal = goalsLike(pattern);
  const holds = (intention: Intention): boolean => intention.outermost(isGoal) !== undefined;
  const isPlain = isStructure(pattern) && !isOpen(pattern) && pattern.functor !== QUALIFIED;
  if (!isPlain) return intentionsFor(executive, isGoal);
  if (!executive.goalIndex || executive.goalIndex.isSpent) {
    const all = executive.intentions();
    executive.goalIndex = all.length > FEW ? new GoalIndex(all) : undefined;
    if (!executive.goalIndex) return all.filter(holds);
  }
  const rank = (intention: Intention): number => {
    if (intention === executive.current) return 0;
    if (intention === executive.atomic) return 1;
    if (intention.event) return intention.isSuspended ? 3 : 2;
    return intention.wait ? 4 : 5;
  };
  return executive.goalIndex.find(pattern, holds).sort((a, b) => rank(a) - rank(b));
}

/** Ends a whole intention. No failure plan runs. */
export function dropIntention(executive: Executive, intention: Intention): void {
  let event = intention.event ?? intention.top?.event;
  executive.withdraw(intention);
  intention.top = undefined;
  for (; event; event = event.caller?.event) endGoal(executive, event, "dropped");
}

/** Removes a pending event, and with it any intention that was waiting for it. */
export function dropEvent(executive: Executive, event: Event): void {
  if (event.intention) return dropIntention(executive, event.intention);
  executive.removeEvent(event);
  endGoal(executive, event, "dropped");
}

/** Ends each such goal as achieved or, given a failure, as failed. */
export function endGoals(executive: Executive, isGoal: GoalTest, failure?: Failure): void {
  const unattached = executive.pendingEvents().filter((event) => !event.intention && isGoal(event));
  for (const intention of executive.intentions()) {
    // Of nested instances of one goal, the outermost takes the others with it.
    const frame = intention.outermost(isGoal);
    const event = frame?.event ?? intention.event;
    if (event && isGoal(event)) conclude(executive, intention, event, frame, failure);
  }
  for (const event of unattached) {
    executive.removeEvent(event);
    conclude(executive, undefined, event, undefined, failure);
  }
}

/** Ends one goal, as achieved unless given a failure. */
export function conclude(
  executive: Executive,
  intention: Intention | undefined,
  event: Event,
  frame: Frame | undefined,
  failure: Failure | undefined,
): void {
  // A goal whose plan has failed is now in the hands of its failure event.
  const goal = intention ? unwind(executive, intention, event, frame) : event;
  if (failure) {
    const span = executive.current?.top?.step?.span;
    const failed = goal.isFailure ? goal.successor("+!", event.literal) : goal;
    climb(executive, intention, failed, undefined, {
      failure,
      code: event.instance,
      span,
      isFinal: true,
    });
    return;
  }
  endGoal(executive, goal, "achieved");
  if (intention?.top) executive.proceed(intention, "next");
}

/** Pops everything above a goal's caller, and returns the event that now stands for the goal. */
export function unwind(
  executive: Executive,
  intention: Intention,
  goal: Event,
  frame: Frame | undefined,
): Event {
  let event = intention.event ?? intention.top!.event;
  let owner = intention.event ? undefined : intention.top;
  executive.withdraw(intention);
  const floor = goal.caller?.depth ?? 0;
  for (; ; owner = event.caller!, event = owner.event) {
    if (owner?.fork) leaveForks(executive, intention, owner, "ended");
    if ((event.caller?.depth ?? 0) <= floor) break;
    endGoal(executive, event, "dropped");
  }
  intention.top = event.caller;
  if (frame?.plan.subPlans) dropHelpers(executive, goal);
  return event;
}

/** Ends the intentions that a goal's sub-plans started for changes from outside. */
function dropHelpers(executive: Executive, goal: Event): void {
  for (const intention of executive.intentions()) {
    let scope = intention.frames().at(-1)?.enclosing;
    while (scope && scope.event !== goal) scope = scope.enclosing;
    if (scope) dropIntention(executive, intention);
  }
}

export const SUSPENDED = atom("suspend_ia");
const RESUMED = atom("resume_ia");

export function suspendIntention(executive: Executive, intention: Intention, goal: Event): void {
  if (intention.isSuspended) return;
  intention.isSuspended = true;
  const { event, wait, top } = intention;
  const reported = wait || event ? goal : top!.event;
  if (reported.isGoal) reportGoal(executive, reported, "suspended", SUSPENDED);
  if (event) {
    executive.events.remove(event);
    executive.waits.heldEvents.push(event);
    executive.noteArrival(intention);
  } else if (!wait && intention !== executive.current) {
    executive.withdraw(intention);
    executive.schedule(intention);
  }
  if (!top?.isAtomic) return;
  const { name, surroundings } = executive.mind;
  const message = `${name} has suspended an atomic plan, so none of its other intentions can run`;
  const { span } = top.plan;
  surroundings.trace.emit("warning", {
    diagnostic: { severity: "warning", message, span },
    agent: name,
    span,
  });
}

export function suspendGoals(executive: Executive, isGoal: GoalTest): void {
  for (const [intention, goal] of holders(executive, isGoal))
    suspendIntention(executive, intention, goal);
  for (const event of executive.events.toArray()) {
    if (event.intention || !isGoal(event)) continue;
    executive.events.remove(event);
    executive.waits.heldEvents.push(event);
    reportGoal(executive, event, "suspended", SUSPENDED);
  }
}

export function resumeGoals(executive: Executive, isGoal: GoalTest): void {
  const { waits } = executive;
  const released = waits.heldEvents.filter((event) => !event.intention && isGoal(event));
  for (const event of released) reportGoal(executive, event, "resumed", RESUMED);
  for (const [intention] of holders(executive, isGoal)) {
    if (!intention.isSuspended) continue;
    intention.isSuspended = false;
    const { event, wait } = intention;
    const goal = intention.top!.event;
    if (goal.isGoal) reportGoal(executive, goal, "resumed", RESUMED);
    if (event) released.push(event);
    else if (wait?.ending) waits.resume(wait);
    else if (wait && goal.isGoal) reportGoal(executive, goal, "waiting", wait.reason);
  }
  for (const event of released) {
    waits.release(event);
    executive.post(event, event.intention);
  }
}

/** The first such goal that is suspended, or the first that is not. */
export function firstGoal(
  executive: Executive,
  isGoal: GoalTest,
  isSuspended: boolean,
): Event | undefined {
  const [, held] =
    holders(executive, isGoal).find(([each]) => each.isSuspended === isSuspended) ?? [];
  return (
    held ?? (isSuspended ? executive.waits.heldEvents : executive.events.toArray()).find(isGoal)
  );
}

/** Each intention that holds such a goal, with the goal. */
function holders(executive: Executive, isGoal: GoalTest): [Intention, Event][] {
  return executive.intentions().flatMap((intention): [Intention, Event][] => {
    const events = [
      ...(intention.event ? [intention.event] : []),
      ...intention.frames().map(({ event }) => event),
    ];
    const goal = events.find(isGoal);
    return goal ? [[intention, goal]] : [];
  });
}
