import { collection, constants, made, type RecordType, state } from "../kernel/record-types.js";
import { Functor, type Term } from "../logic/term.js";
import { Subset } from "../reasoning/annotation-subsets.js";
import { Milestone, Probe } from "../reasoning/probe.js";
import { Query } from "../reasoning/query.js";
import { ContextCheck } from "./asking.js";
import { awaitChange, BeliefChange, Pursuit } from "./commitment.js";
import { Curiosity, LookObserver } from "./curiosity.js";
import { Selection } from "./curious-selection.js";
import { DeclaredGoals } from "./declared-goals.js";
import { Event, GoalListener } from "./event.js";
import { Executive } from "./executive.js";
import { FailedLook } from "./failed-look.js";
import { join } from "./forks.js";
import { Frame } from "./frame.js";
import { Intention } from "./intention.js";
import { Listeners } from "./listeners.js";
import { withoutAnnotations } from "./mind.js";
import { isOwnFunctor, ownFunctor } from "./own-goals.js";
import { PlanLibrary } from "./plan-library.js";
import { byTask, Failure, Step } from "./plan.js";
import { PriorLooks, Unification } from "./prior-looks.js";
import { UnfinishedChoice } from "./selection.js";
import { actAsWritten, Deadline, ENVIRONMENT, PendingAction } from "./steps.js";
import { Wait, Waits } from "./waiting.js";
import { Watchlist } from "./watchlist.js";

const none = (): undefined => undefined;

export const INTENTION_RECORDS: readonly RecordType[] = [
  ...constants({
    "without annotations": withoutAnnotations,
    join,
    "await change": awaitChange,
    "by task": byTask,
    "act as written": actAsWritten,
    "environment actuator": ENVIRONMENT,
  }),
  made("own functor", Functor, {
    when: isOwnFunctor,
    parts: ({ name, arity }) => [name, arity],
    make: (parts) => ownFunctor(...parts),
  }),
  made("constant step", Step, {
    parts: ({ perform, form, span, next }) => [perform, form, span, next],
    make: (parts) => new Step(...parts),
  }),
  made("step", Step, {
    when: ({ linker }) => linker !== undefined,
    parts: ({ form, span, next, linker }) => [form, span, next, linker!],
    make: ([form, span, next, linker]) =>
      new Step(linker.linkStep(form, span, next), form, span, next, linker),
  }),
  made("plan library", PlanLibrary, {
    parts: ({ plans, commitments, maintained }) => [plans, commitments, maintained],
    make: (parts) => new PlanLibrary(...parts),
  }),
  state("executive", Executive, { transient: { goalIndex: none } }),
  state("event", Event),
  state("intention", Intention),
  state("frame", Frame),
  state("failure", Failure),
  state("pursuit", Pursuit),
  state("declared goals", DeclaredGoals),
  state("belief change", BeliefChange),
  state("deadline", Deadline),
  state("goal listener", GoalListener, { transient: { ended: () => none } }),
  state("wait", Wait, { transient: { controller: none } }),
  state("waits", Waits),
  state("watchlist", Watchlist),
  collection("listeners", Listeners<unknown>, {
    create: () => new Listeners(),
    items: (listeners) => listeners.entries().flat(),
    fill(listeners, items) {
      for (let at = 0; at < items.length; at += 2) listeners.add(items[at], items[at + 1] as Term);
    },
  }),
  state("pending action", PendingAction, {
    transient: { release: () => none },
    resumed: (action) => action.repeat(),
  }),
  state("query", Query),
  state("clause with some annotations", Subset),
  state("probe", Probe),
  state("milestone", Milestone),
  state("unfinished choice", UnfinishedChoice),
  state("selection", Selection),
  state("context check", ContextCheck),
  state("curiosity", Curiosity),
  state("look observer", LookObserver),
  state("prior looks", PriorLooks),
  state("unification", Unification),
  // An error's message is not among its fields.
  made("failed look", FailedLook, {
    parts: ({ sought, failure: { error, message, annotations } }) => [
      sought,
      error,
      message,
      annotations,
    ],
    make: ([sought, ...failure]) => new FailedLook(sought, new Failure(...failure), ""),
  }),
];
