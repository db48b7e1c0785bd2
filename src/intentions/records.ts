import { collection, constants, made, type RecordType, state } from "../kernel/record-types.js";
import { Functor, type Term } from "../logic/term.js";
import { Subset } from "../reasoning/annotation-subsets.js";
import { Milestone, Probe } from "../reasoning/probe.js";
import { Query } from "../reasoning/query.js";
import { ContextCheck } from "./asking.js";
import { awaitChange, BeliefChange, CommittedGoal } from "./commitment.js";
import { withoutAnnotations } from "./conduct.js";
import { byTask, Event, Frame, Intention, PlanLibrary, Step, Wait } from "./configuration.js";
import { Curiosity, LookObserver } from "./curiosity.js";
import { Selection } from "./curious-selection.js";
import { DeclaredGoals } from "./declared-goals.js";
import { FailedLook } from "./failed-look.js";
import { Findings, type Standard } from "./findings.js";
import { join } from "./forks.js";
import { GoalListener } from "./goal-listener.js";
import { Listeners } from "./listeners.js";
import { UnfinishedChoice } from "./options.js";
import { isOwnFunctor, ownFunctor } from "./own-goals.js";
import { PriorLooks, Unification } from "./prior-looks.js";
import { CallLog } from "./prohibitions/calls.js";
import { Clearance } from "./prohibitions/clearance.js";
import { ActionDeparture } from "./prohibitions/door.js";
import { Prohibitions } from "./prohibitions/prohibition.js";
import { ReasoningCycle } from "./reasoning-cycle.js";
import { GoalCheck } from "./selection.js";
import { Disposal } from "./stale-answers.js";
import { Failure } from "./step-result.js";
import { actAsWritten, Deadline, ENVIRONMENT, PendingAction } from "./steps.js";
import { Waits } from "./waiting.js";
import { Watchlist } from "./watchlist.js";

const ANY_AGE: Standard = { time: 0, isCheck: false };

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
  made("plan library", PlanLibrary as { prototype: PlanLibrary }, {
    parts: ({ plans, commitments, maintained }) => [plans, commitments, maintained],
    make: (parts) => new PlanLibrary(...parts),
  }),
  state("executive", ReasoningCycle, { transient: { goalIndex: none } }),
  state("event", Event),
  state("intention", Intention),
  state("frame", Frame),
  state("failure", Failure),
  state("pursuit", CommittedGoal),
  state("declared goals", DeclaredGoals),
  state("belief change", BeliefChange),
  state("deadline", Deadline),
  state("goal listener", GoalListener, { transient: { ended: () => none } }),
  state("wait", Wait, { transient: { controller: none } }),
  state("waits", Waits),
  state("watchlist", Watchlist),
  collection<Listeners<unknown>, unknown[]>("listeners", Listeners, {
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
  state("curiosity", Curiosity, {
    // Before version 0.5 it had no standard, and nothing was ever stale.
    restored: (curiosity) =>
      void ((curiosity as object as { standard?: Standard }).standard ??= ANY_AGE),
  }),
  state("findings", Findings),
  state("disposal of findings", Disposal),
  made("prohibitions", Prohibitions, {
    parts: ({ all }) => [all],
    make: (parts) => new Prohibitions(...parts),
  }),
  state("clearance", Clearance),
  state("goal check", GoalCheck),
  state("departure", ActionDeparture),
  state("call log", CallLog),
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
