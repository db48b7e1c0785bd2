/* What an agent can do to its own goals and intentions. */
import { eventFor, withSource } from "../../../intentions/belief-update.js";
import type { Executive } from "../../../intentions/configuration.js";
import {
  dropEvent,
  dropIntention,
  endGoals,
  firstGoal,
  goalsLike,
  type GoalTest,
  intentionsLike,
  resumeGoals,
  suspendGoals,
  suspendIntention,
} from "../../../intentions/goal-control.js";
import { Failure } from "../../../intentions/step-result.js";
import { annotated } from "../../../logic/annotations.js";
import { unifiable } from "../../../logic/bindings.js";
import { atom, functor, hasFunctor, type Structure, type Term } from "../../../logic/term.js";
import { renumbered } from "../../../logic/variables.js";
import { isNamed, literal } from "../action-arguments.js";
import { type Call, effect, type InternalAction } from "../action.js";
import { stateOf } from "../agent-state.js";
import { CANCELLED } from "../conduct.js";
import { prefixOf } from "../forms.js";
import { textOf } from "../printer.js";
import { trigger } from "./trigger.js";

function dropEvents(executive: Executive, isGoal: GoalTest): void {
  for (const event of executive.pendingEvents()) if (isGoal(event)) dropEvent(executive, event);
}

function dropIntentions(executive: Executive, goal: Term): void {
  for (const intention of intentionsLike(executive, goal)) dropIntention(executive, intention);
}

export function dropDesires(executive: Executive, goal: Term): void {
  dropIntentions(executive, goal);
  dropEvents(executive, goalsLike(goal));
}

function dropOtherIntentions({ executive, agent }: Call): void {
  for (const intention of executive.intentions())
    if (intention !== executive.current) dropIntention(executive, intention);
  for (const timer of stateOf(agent).timers) timer.alarm = undefined;
  stateOf(agent).timers.clear();
}

function dropFutureIntentions({ executive }: Call, goal: Term): void {
  const pattern = renumbered(goal);
  for (const intention of executive.intentions()) {
    const frame = intention.top!;
    for (let step = frame.step; step; step = step.next) {
      if (!/^!!?$/.test(prefixOf(step.form) ?? "")) continue;
      const future = renumbered(frame.resolve((step.form as Structure).args[0]!, 0, true));
      if (!unifiable(pattern, future)) continue;
      dropIntention(executive, intention);
      break;
    }
  }
}

function finishOwnGoal({ executive }: Call): void {
  const frames = executive.current!.frames();
  const helped = frames.at(-1)!.enclosing;
  const { event } = helped ?? frames[0]!;
  endGoals(executive, (each) => each === event);
}

const ERROR_MESSAGE = functor("error_msg", 1);

/** An `error` among the notes stands beside the action's own, not in its place. */
function failure(notes: readonly Term[]): Failure {
  if (notes.length === 0) return new Failure("ia_failed", "");
  const message = notes.find((each) => hasFunctor(each, ERROR_MESSAGE));
  const others = notes.filter((each) => each !== message).map((each) => renumbered(each));
  return new Failure("internal_action", textOf(message?.args[0] ?? "fail"), others);
}

/** The first match binds the pattern. Programs rely on that to let waiting goals go one at a time. */
function likeFirst(call: Call, goal: Term, isSuspended: boolean): GoalTest {
  const first = firstGoal(call.executive, goalsLike(goal), isSuspended);
  if (first) call.unify(goal, call.bindings.adopt(first.instance));
  return goalsLike(call.bindings.resolve(goal));
}

export const GOAL_ACTIONS: readonly InternalAction[] = [
  effect(
    ".drop_desire(Goal)",
    "Drops every such goal, pending or intended. No failure plan runs.",
    (call, goal) => dropDesires(call.executive, goal),
  ),
  effect(".drop_event(Goal)", "Drops every such goal that has no plan yet.", (call, goal) =>
    dropEvents(call.executive, goalsLike(goal)),
  ),
  effect(
    ".drop_intention(Goal?)",
    "Drops every intention that holds such a goal, or else this one.",
    ({ executive }, goal?: Term) => {
      if (goal !== undefined) dropIntentions(executive, goal);
      else if (executive.current) dropIntention(executive, executive.current);
    },
  ),
  effect(
    ".drop_future_intention(Goal)",
    "Drops every intention whose present plan has yet to post such a goal.",
    dropFutureIntentions,
  ),
  effect(".drop_all_desires", "Drops all events, and all intentions but this one.", (call) => {
    dropOtherIntentions(call);
    dropEvents(call.executive, () => true);
  }),
  effect(".drop_all_events", "Drops all pending events.", (call) =>
    dropEvents(call.executive, () => true),
  ),
  effect(
    ".drop_all_intentions",
    "Drops all intentions but this one, and cancels each `.at`.",
    dropOtherIntentions,
  ),
  effect(".succeed_goal(Goal)", "Ends every such goal as if its plan had finished.", (call, goal) =>
    endGoals(call.executive, goalsLike(goal)),
  ),
  effect(".fail_goal(Goal)", "Ends every such goal as if its plan had failed.", (call, goal) =>
    endGoals(call.executive, goalsLike(goal), CANCELLED),
  ),
  {
    usage: ".done(Goal?)",
    summary:
      "Ends this plan's goal as achieved; in a sub-plan for a belief, the goal that it serves.",
    perform: (call, _, goal?: Term) => {
      if (goal === undefined) finishOwnGoal(call);
      else endGoals(call.executive, goalsLike(goal));
      return "next";
    },
  },
  {
    usage: ".fail(Annotation...)",
    summary: "Fails. The annotations go to the failure event.",
    run: () => false,
    perform: (_, __, ...notes) => failure(notes),
  },
  effect(
    ".suspend(Goal?)",
    "Suspends a goal, or else this intention. The first match binds the goal's variables.",
    (call, goal?: Term) => {
      const { executive } = call;
      if (goal !== undefined) suspendGoals(executive, likeFirst(call, goal, false));
      else if (executive.current)
        suspendIntention(executive, executive.current, executive.current.top!.event);
    },
  ),
  effect(".resume(Goal)", "Resumes a goal. The first match binds its variables.", (call, goal) =>
    resumeGoals(call.executive, likeFirst(call, goal, true)),
  ),
  effect(
    ".signal(Trigger, Kind?)",
    "Posts an event, and changes no belief. `type_signal` annotates it `signal`.",
    (call, term, kind?: Term) => {
      const { kind: triggerKind, literal: content } = trigger(call, term);
      const notes = isNamed(kind, "type_signal") ? [atom("signal")] : [];
      call.executive.post(eventFor(triggerKind, annotated(withSource(literal(content)), notes)));
    },
  ),
];
