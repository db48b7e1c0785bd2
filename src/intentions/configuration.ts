/*
 * An agent's configuration, after the operational semantics of AgentSpeak (Bordini, Hübner and Wooldridge
 * 2007, chapter 10). An `Event` selects a `Plan`, whose instance is a `Frame`. An `Intention` is a stack of
 * frames; it takes one `Step` at a time, and may stand still in a `Wait`. A step is given its frame and the
 * `Executive`, which holds the events and intentions. These types all refer to one another, so they are in
 * one file. What is done with them is in reasoning-cycle.ts and the files that it calls.
 */
import type { BeliefStore } from "../beliefs/store.js";
import type { Alarm, Clock, Timer } from "../kernel/clock.js";
import type { Limits } from "../kernel/limits.js";
import type { Queue } from "../kernel/queue.js";
import type { Random } from "../kernel/random.js";
import type { Span } from "../kernel/source.js";
import type { Trace } from "../kernel/trace.js";
import { uniqueKey } from "../kernel/unique-key.js";
import { Bindings } from "../logic/bindings.js";
import type { Goal, Scope, View } from "../logic/goal.js";
import {
  atom,
  isGround,
  isStructure,
  isVariable,
  type Structure,
  type Term,
  type Variable,
} from "../logic/term.js";
import { anonymous, mapVariables, variablesOf } from "../logic/variables.js";
import type { Engine } from "../reasoning/engine/engine.js";
import type { Implication } from "../reasoning/implication.js";
import { Query } from "../reasoning/query.js";
import type { Question } from "../reasoning/question.js";
import type { DueAct, Reasoner } from "../reasoning/reasoner.js";
import type { Entrenchment } from "../reasoning/revision.js";
import type { Look } from "../reasoning/transformers.js";
import type { FailedLook } from "./failed-look.js";
import type { GoalIndex } from "./goal-index.js";
import { Library, type TriggerKind } from "./plan-library.js";
import type { CallLog } from "./prohibitions/calls.js";
import type { Prohibitions } from "./prohibitions/prohibition.js";
import type { Failure, StepResult } from "./step-result.js";

export interface Plan {
  readonly kind: TriggerKind;
  /** A literal, or a pattern that leaves it open. */
  readonly trigger: Term;
  /** For each argument of the trigger: its slot, if it is a variable that has not come before; else -1. */
  readonly parameters: readonly number[];
  readonly context: Goal;
  readonly body: Step | undefined;
  readonly variableCount: number;
  readonly label: Structure;
  readonly span: Span | undefined;
  /** Whether no other intention runs until it has finished. */
  readonly isAtomic: boolean;
  /** Whether it runs when a query needs what its trigger asks, in place of waiting for an event. */
  readonly isLook: boolean;
  /** The goal is over when this holds, and not before. */
  readonly goalCondition: Goal | undefined;
  /** Plans that serve this one alone, and share the variables of its trigger and context. */
  readonly subPlans: PlanLibrary | undefined;
  /** The plan as its language writes it. */
  readonly form: Structure | undefined;
}

/** A plan with only what is given. */
export function plan(parts: Pick<Plan, "trigger" | "label"> & Partial<Plan>): Plan {
  return {
    kind: parts.kind ?? "+!",
    trigger: parts.trigger,
    parameters: parametersOf(parts.trigger),
    context: parts.context ?? [],
    body: parts.body,
    variableCount: parts.variableCount ?? 0,
    label: parts.label,
    span: parts.span,
    isAtomic: parts.isAtomic ?? false,
    isLook: parts.isLook ?? false,
    goalCondition: parts.goalCondition,
    subPlans: parts.subPlans,
    form: parts.form,
  };
}

function parametersOf(trigger: Term): number[] {
  const parameters: number[] = [];
  const seen = new Set<number>();
  for (const argument of isStructure(trigger) ? trigger.args : []) {
    parameters.push(isVariable(argument) && !seen.has(argument.slot) ? argument.slot : -1);
    for (const { slot } of variablesOf(argument)) seen.add(slot);
  }
  return parameters;
}

export type Perform = (frame: Frame, executive: Executive) => StepResult;

/** What a step was linked by, and can be again when a snapshot is restored. */
export interface StepLinker {
  linkStep(form: Term, span: Span | undefined, next: Step | undefined): Perform;
}

/** A position in a plan's body. Without a linker, it can be saved only if `perform` is a declared constant. */
export class Step {
  constructor(
    readonly perform: Perform,
    /** The step as written. */
    readonly form: Term,
    readonly span: Span | undefined,
    readonly next: Step | undefined,
    readonly linker: StepLinker | undefined = undefined,
  ) {}
}

/**
 * The state of a step that takes more than one cycle, such as a search. While a frame has a task, the task is
 * advanced in place of the step, and again after each goal that it posts and each wait that it begins. It is
 * over when it returns `next` or a failure.
 */
export interface Task {
  advance(frame: Frame, executive: Executive): StepResult;
}

/** The step of a frame that is given its task as it is made. */
export const byTask: Perform = (frame, executive) => frame.task!.advance(frame, executive);

/** What the agent does when a plan ends and the goal does not hold. */
export type Persistence =
  /** The goal fails. */
  | "once"
  /** It tries again while a plan applies. */
  | "retry"
  /** The same, with each plan at most once. */
  | "exclusive"
  /** The same, and when none applies it waits for one to. */
  | "blind";

export interface Commitment {
  readonly persistence: Persistence;
  /** The plan for a goal that holds already. Its trigger and context define the goal. */
  readonly whenAchieved: Plan;
  /** For a goal that has no applicable plan of the agent's own: the plan that seeks one, and the one after that. */
  readonly whenPlanless: Plan;
  readonly whenStuck: Plan | undefined;
  /** The goal fails when this holds. */
  readonly impossible: Goal | undefined;
  /** The goal is over when this has held and no longer does. */
  readonly motive: Goal | undefined;
}

export type Verdict = "achieved" | "impossible" | "pointless" | undefined;

export type GoalEnd = "achieved" | "failed" | "dropped";

/** Hears, once, how a goal ended. */
export interface GoalObserver {
  /** Whether it leaves a failure to be reported as if nobody had been listening. */
  readonly isSilent?: boolean;
  ended(end: GoalEnd, goal: Structure, failure: Failure | undefined): void;
}

/** What few events have. */
export interface EventDetails {
  pursuit?: Pursuit | undefined;
  observer?: GoalObserver | undefined;
  /** For a failure event: what went wrong. */
  report?: FailureReport | undefined;
  /** For a failure event: how many before it, for the same attempt, had plans that failed too. */
  repeats?: number | undefined;
  /** Where a goal that has no caller was written. */
  span?: Span | undefined;
  /** A plan instance that has been chosen already. */
  option?: Frame | undefined;
  /** Its frame has been replaced by a tail call, and stays only to pass results back. */
  isReplaced?: boolean | undefined;
  /** If it fails, its caller goes on all the same. */
  isOptional?: boolean | undefined;
  /** For a look: the act, or the instance that it is to find. */
  looksFor?: Structure | undefined;
  isOver?: boolean | undefined;
}

/** A change of belief or a goal, first waiting for a plan and then as what that plan serves. */
export class Event {
  nextInQueue: Event | undefined = undefined;
  /** The intention that waits for it. With none, it starts a new one. */
  intention: Intention | undefined = undefined;
  /** The frame that goes on when it has been dealt with. */
  caller: Frame | undefined = undefined;
  /** For each of its variables, the caller's slot that receives the value; -1 for none. */
  outputs: readonly number[] | undefined = undefined;
  /** The trace event that led to it, and then its own. */
  cause: number | undefined = undefined;
  /** The values that choosing a plan gave to its variables. */
  known: readonly (Term | undefined)[] | undefined = undefined;
  details: EventDetails | undefined = undefined;

  readonly isGoal: boolean;

  /** The literal's variables are numbered from 0. */
  constructor(
    readonly kind: TriggerKind,
    readonly literal: Structure,
    readonly variableCount: number,
  ) {
    this.isGoal = kind === "+!" || kind === "+?";
  }

  get isFailure(): boolean {
    return this.kind === "-!" || this.kind === "-?";
  }

  /** The literal as it stood when its plan was chosen. */
  get instance(): Structure {
    const { known } = this;
    return known ? mapVariables(this.literal, (each) => known[each.slot] ?? each) : this.literal;
  }

  note(details: EventDetails): this {
    this.details = Object.assign(this.details ?? {}, details);
    return this;
  }

  /** An event that takes this one's place: the same caller goes on after it. */
  successor(
    kind: TriggerKind,
    literal: Structure,
    variableCount: number = this.variableCount,
  ): Event {
    const next = new Event(kind, literal, variableCount);
    next.caller = this.caller;
    next.outputs = this.outputs;
    next.cause = this.cause;
    const { observer, pursuit, isOptional } = this.details ?? {};
    this.note({ observer: undefined, isOver: true });
    return next.note({ observer, pursuit, isOptional });
  }
}

/** A failure on its way up. */
export interface FailureReport {
  readonly failure: Failure;
  /** What was being done. */
  readonly code: Term;
  readonly span: Span | undefined;
  /** Whether the goal was failed on purpose, so that commitment to it is over too. */
  readonly isFinal: boolean;
}

/** A loop under way. Each turn starts from the bindings that were there before the first. */
export interface Loop {
  readonly before: Bindings;
  /** The solutions still to come, for a loop that goes through them. */
  readonly solutions: Pause<Query> | undefined;
  readonly outer: Loop | undefined;
}

/** Branches of a plan that run side by side, each in a copy of its frame. */
export interface Fork {
  readonly needs: "all" | "any";
  running: number;
  /** The intentions that run its branches, those of forks within them included. */
  readonly members: Set<Intention>;
  readonly outer: Fork | undefined;
}

/** An instance of a plan. The plan's variables take the first slots, and the event's those after. */
export class Frame extends Bindings implements Scope {
  step: Step | undefined = undefined;
  /** The frame under it. Beneath a failure plan, the plans that failed are still there. */
  below: Frame | undefined = undefined;
  depth = 1;
  isAtomic = false;
  /** For a sub-plan, the instance of the plan that holds it. */
  enclosing: Frame | undefined = undefined;
  /** The bindings as they were when it was chosen, if a goal condition or sub-plans need them. */
  initial: Bindings | undefined = undefined;
  loop: Loop | undefined = undefined;
  fork: Fork | undefined = undefined;
  pause: Pause | undefined = undefined;
  /** The query of the present step, while it takes more than one cycle. */
  query: Query | undefined = undefined;
  task: Task | undefined = undefined;
  /** Whether the present step has stopped for a look, and is to be taken again after it. */
  isLooking = false;
  departure: Departure | undefined = undefined;

  constructor(
    public plan: Plan,
    readonly event: Event,
    readonly view: View,
  ) {
    super(plan.variableCount + event.variableCount);
  }

  get bindings(): Bindings {
    return this;
  }

  get base(): number {
    return 0;
  }

  /** The innermost plan instance whose sub-plans serve this one. */
  get scope(): Frame | undefined {
    return this.plan.subPlans ? this : this.enclosing;
  }

  /** Whether nothing is left for it to do once the goal that it has posted is over. */
  get isAtLastCall(): boolean {
    return this.step!.next === undefined && this.task === undefined && !this.isLooking;
  }

  /** What the present step did or waited for is over. The frame goes on to the next, unless this one has more to do. */
  moveOn(): void {
    if (this.isLooking) this.isLooking = false;
    else if (this.task === undefined) this.step = this.step!.next;
  }

  clone(): Frame {
    const clone = Object.assign(new Frame(this.plan, this.event, this.view), this);
    clone.restore(this);
    return clone;
  }

  /** Unifies the trigger's arguments with the event's, in a frame that has no bindings yet. */
  takeArguments(wanted: readonly Term[], given: readonly Term[]): boolean {
    const { parameters, variableCount } = this.plan;
    for (let i = 0; i < wanted.length; i++) {
      const slot = parameters[i]!;
      const value = given[i]!;
      if (slot >= 0 && isGround(value)) this.values[slot] = value;
      else if (!this.unifyArgument(wanted[i]!, 0, value, variableCount)) return false;
    }
    return true;
  }

  /** Takes the ground values of an enclosing plan's variables. */
  inherit(enclosing: Frame): void {
    this.enclosing = enclosing;
    for (let slot = 0; slot < enclosing.plan.variableCount; slot++) {
      const value = enclosing.initial!.resolve(anonymous(slot));
      if (isGround(value)) this.values[slot] = value;
    }
  }

  /** The plan's named variables that have values, with those values. */
  boundVariables(): [Variable, Term][] {
    const { form } = this.plan;
    const named = new Map((form ? variablesOf(form) : []).map((each) => [each.slot, each]));
    return [...named.values()]
      .map((each): [Variable, Term] => [each, this.resolve(each)])
      .filter(([{ name }, value]) => name !== "_" && !isVariable(value));
  }

  /** The ground values of the event's variables, or undefined if none has one. */
  groundResults(): (Term | undefined)[] | undefined {
    let known: (Term | undefined)[] | undefined;
    for (let i = 0; i < this.event.variableCount; i++) {
      const value = this.valueAt(this.plan.variableCount + i);
      if (value !== undefined && isGround(value))
        (known ??= new Array<Term | undefined>(this.event.variableCount))[i] = value;
    }
    return known;
  }

  /** Gives the caller the values that the event's variables have come to have. */
  returnResults(caller: Frame, outputs: readonly number[]): void {
    let renamed: Map<number, Term> | undefined;
    for (let i = 0; i < outputs.length; i++) {
      const slot = outputs[i]!;
      if (slot < 0) continue;
      let value: Term | undefined = this.valueAt(this.plan.variableCount + i);
      if (value !== undefined && isGround(value) && caller.values[slot] === undefined) {
        caller.assign(slot, value);
        continue;
      }
      if (value === undefined || !isGround(value)) {
        const names = (renamed ??= new Map<number, Term>());
        value = mapVariables(this.resolve(anonymous(i), this.plan.variableCount), (each) => {
          if (!names.has(each.slot)) names.set(each.slot, anonymous(caller.allocate(1)));
          return names.get(each.slot)!;
        });
      }
      caller.unify(anonymous(slot), 0, value, 0);
    }
  }
}

/** The action of a frame's present step, while it is checked and, if it is put on record, until it is over. */
export interface Departure {
  readonly action: Structure;
  /** What takes the action's result, if not its last argument. */
  result: Term | undefined;
  stepEnded(outcome: Ending, frame: Frame, executive: Executive): void;
}

/** What a step had asked when it stopped to look. */
export interface Pause<Asked = Question | Query> {
  readonly asked: Asked;
  readonly curiosity: Looking;
}

export type Status = "running" | "succeeded" | "failed";

/** An action that takes any number of its intention's steps. */
export interface Activity {
  advance(): Status;
}

/** A stack of plan instances, each serving a goal of the one beneath. */
export class Intention {
  nextInQueue: Intention | undefined = undefined;
  /** Undefined once it has ended. */
  top: Frame | undefined = undefined;
  /** The event of its own that it waits to have dealt with. */
  event: Event | undefined = undefined;
  wait: Wait | undefined = undefined;
  activity: Activity | undefined = undefined;
  /** A suspended intention does nothing, even when what it waited for has come. */
  isSuspended = false;
  /** How many plans for acts, loop turns and reactions it has begun since its last primitive act. */
  expansions = 0;

  constructor(readonly id: number) {}

  get state(): "suspended" | "waiting" | "running" {
    if (this.isSuspended) return "suspended";
    return this.wait && !this.wait.ending ? "waiting" : "running";
  }

  /** The lowest frame whose event passes the test. */
  outermost(test: (event: Event) => boolean): Frame | undefined {
    let found: Frame | undefined;
    for (let frame = this.top; frame; frame = frame.below) {
      if (!frame.event.details?.isReplaced && test(frame.event)) found = frame;
    }
    return found;
  }

  /** From the top down, as a program sees them. */
  frames(): Frame[] {
    const frames: Frame[] = [];
    for (let frame = this.top; frame; frame = frame.below) {
      if (!frame.event.details?.isReplaced) frames.push(frame);
    }
    return frames;
  }
}

export type Ending = Exclude<StepResult, "left">;

/** What a wait is for, where that has work to do as the wait ends. */
export interface Awaited {
  /** Decides the step's outcome when the wait ends, by its timer or otherwise. */
  conclude?(isTimeout: boolean): Ending;
  /** Called if the intention stops waiting before the wait has ended. */
  abandon?(): void;
}

/** An intention's reason for standing still, and whatever may end it. */
export class Wait implements Alarm {
  readonly reason: Term;
  /** It ends when this holds; `isVolatile` if that can change while beliefs do not. */
  condition: Goal | undefined = undefined;
  isVolatile = false;
  trigger: { readonly kind: TriggerKind; readonly pattern: Term } | undefined = undefined;
  timer: Timer | undefined = undefined;
  awaited: Awaited | undefined = undefined;
  /** Set once it has ended, until the intention has gone on. */
  ending: Ending | undefined = undefined;
  isAbandoned = false;
  /** Whether its action was pending when a snapshot was taken, and is being asked for again. */
  isRepeat = false;
  /** The first sleep that its action began, which a repeat of the action takes up where it was. */
  sleep: Alarm | undefined = undefined;
  /** Its action's `idempotencyKey`, once that has been drawn. */
  key: string | undefined = undefined;
  private controller: AbortController | undefined = undefined;

  constructor(
    readonly executive: Executive,
    readonly intention: Intention,
    reason: Term,
    readonly isAction = false,
  ) {
    this.reason = typeof reason === "string" ? atom(reason) : reason;
  }

  /** Fires if the goal that is waiting is dropped. */
  get signal(): AbortSignal {
    return (this.controller ??= new AbortController()).signal;
  }

  get idempotencyKey(): string {
    return (this.key ??= uniqueKey());
  }

  limit(milliseconds: number): void {
    this.timer = this.executive.mind.surroundings.clock.after(milliseconds, this);
  }

  ring(): void {
    this.end(this.awaited?.conclude?.(true) ?? "next");
  }

  /** The intention goes on in the agent's next cycle. */
  end(ending: Ending = this.awaited?.conclude?.(false) ?? "next"): void {
    if (this.intention.wait !== this || this.ending) return;
    this.ending = ending;
    if (this.timer) this.timer.alarm = undefined;
    this.executive.waits.ended(this);
  }

  cancel(): void {
    if (this.timer) this.timer.alarm = undefined;
    if (this.ending) return;
    this.isAbandoned = true;
    this.awaited?.abandon?.();
    this.controller?.abort();
  }
}

/**
 * An action's result: at once, over several steps, or when something outside has answered. After `"pending"`,
 * whoever took the action keeps its wait, as run state, and ends that in a later cycle or from an alarm.
 */
export type Effect =
  | true
  | Failure
  | "pending"
  | Activity
  | PromiseLike<true | Failure | "pending">;

/** What an executive needs of the agent whose intentions it runs. */
export interface Mind {
  readonly name: string;
  readonly beliefs: BeliefStore;
  readonly reasoner: Reasoner;
  /** The rules whose conclusions it keeps stored, and up to date between steps. */
  readonly implications: readonly Implication[];
  readonly surroundings: {
    readonly clock: Clock;
    readonly trace: Trace;
    readonly random: Random;
    readonly limits: Limits;
    readonly calls: CallLog | undefined;
    /** By name: the actions that take one object, whose fields can also be given in order. */
    readonly tools: ReadonlyMap<string, { readonly parameters: readonly string[] }> | undefined;
    /** Keeps the run alive until the promise settles or the returned function is called. */
    awaitOutside(work: PromiseLike<unknown>): () => void;
  };
  /** The trace event on whose account the agent is acting. */
  cause: number | undefined;
  /** Whether it has rules or policies that could bear on literals of this predicate. */
  reasonsAbout(literal: Structure): boolean;
  /** Starts an action in the environment. The wait is what to ask for its abort signal. */
  act(action: Structure, wait: Wait): Effect;
  /** Something has happened between cycles. */
  wake(): void;
}

/** What an agent needs in order to perform acts that are terms. */
export interface Repertoire {
  readonly print: (term: Term) => string;
  readonly order: Entrenchment;
  /** Whether there is an environment to try an act that the agent has no other way to do. */
  isForEnvironment(act: Structure): boolean;
  /** The goal of performing an act. */
  goalFor(act: Structure, span: Span | undefined): Event;
  /** What does the act, if it is primitive. */
  primitiveFor(act: Structure): ((wait: Wait) => Effect) | undefined;
  /** The steps that plan a way to a goal from the acts' preconditions and effects, and follow it. */
  planning(goal: Term, span: Span | undefined, next: Step | undefined): Step;
  /** The steps that perform some acts, one after another. */
  stepsFor(acts: readonly Term[], span: Span | undefined): Step | undefined;
  /** The steps of an act that a policy calls for. */
  stepsForReaction(due: DueAct): Step | undefined;
  newReasoner(engine: Engine): Reasoner;
  /** Lets a copy of the agent infer and act by the rules among its beliefs, as the original does. */
  passTo(copy: Mind): void;
  /** Deals with the reasoner's conflict. The agent does nothing else until it has. */
  revise(): void;
}

/** Where languages, and the options of their agents, differ. */
export interface Conduct {
  readonly print: (term: Term) => string;
  /** The annotations that tell a failure plan what went wrong. */
  readonly describe: (failure: Failure, code: Term, span: Span | undefined) => readonly Term[];
  /** Whether a plan for the agent's own change of belief runs within the intention that made it. */
  readonly sameFocus: boolean;
  /** Whether a goal that ends a plan for the same predicate replaces that plan's frame. */
  readonly tailCalls: boolean;
  /** Whether a change of belief that no plan deals with is tried again when beliefs change. */
  readonly requeues: boolean;
  readonly repertoire?: Repertoire | undefined;
  /** Plans that are tried after the agent's own. */
  readonly defaults?: ((literal: Structure) => PlanLibrary | undefined) | undefined;
  /** Chooses among all applicable plan instances. Without it, the first is taken. */
  readonly selectOption?:
    | ((options: readonly Frame[], executive: Executive) => Frame | undefined)
    | undefined;
  /** Without them, events and intentions are taken in the order in which they came. */
  readonly selectors?: Selectors | undefined;
}

/** An agent's own selection functions. Each takes its choice out of the queue. */
export interface Selectors {
  takeEvent(events: Queue<Event>): Event | undefined;
  takeIntention(ready: Queue<Intention>): Intention | undefined;
  /** Whether `selectOption` is offered the plan once for each solution of its context, or only for the first. */
  weighsEverySolution(plan: Plan): boolean;
}

export const PlanLibrary = Library<Plan, Commitment>;
export type PlanLibrary = Library<Plan, Commitment>;

/** One goal under a commitment, across all the attempts at it. commitment.ts has the strategies. */
export interface Pursuit {
  readonly commitment: Commitment;
  /** Whether a failed attempt is followed by another. */
  readonly persists: boolean;
  /** Those of the plans that the commitment still allows. */
  untried(plans: readonly Plan[]): readonly Plan[];
  attempted(plan: Plan): void;
  /** The plans to try when none of the agent's own applies. */
  fallback(executive: Executive): readonly Plan[];
  /** Notes that no plan can be made from the beliefs as they stand. */
  despair(executive: Executive): void;
  /** The literals on which the verdict depends, if it depends on nothing else. */
  dependencies(): Structure[] | undefined;
  verdict(executive: Executive): Verdict;
  /** A plan for the goal has ended. Returns true if the goal is not to return as achieved. */
  holdsBack(executive: Executive, intention: Intention, frame: Frame): boolean;
  /** Posts the goal afresh in the same intention, whose stack does not grow. */
  retry(executive: Executive, intention: Intention, attempt: Event, failure?: Failure): void;
}

/** The looks of one query or question. curiosity.ts finds them. */
export interface Looking {
  /** The goals of the plans that have looked, as they stood when those ended. */
  readonly findings: readonly Structure[];
  /** Set if answers to the question may be missing because a look has failed. */
  readonly failedLookForQuestion: FailedLook | undefined;
  nextLookFor(question: Question): Look | undefined;
  /** Has the frame's intention do a look, and then take its present step again. */
  pauseFor(look: Look, frame: Frame): "left";
}

/** The intentions and events that an executive has set aside. */
export interface WaitList {
  /** Events that are suspended. */
  readonly heldEvents: Event[];
  release(held: Event): void;
  begin(wait: Wait): "left";
  /** The wait is over. Its intention goes on in the agent's next cycle. */
  ended(wait: Wait): void;
  /** Lets the intention of an ended wait go on, unless it is suspended. */
  resume(wait: Wait): void;
  /** Queues an event about a goal's state, which goes ahead of other events from the next cycle. */
  announce(event: Event): void;
  /** Keeps an event that no plan applied to, until beliefs change. */
  requeue(event: Event): void;
}

/**
 * What steps, and the parts of the reasoning cycle, can do to their agent's events and intentions. Between
 * steps an intention is in exactly one place: ready, waiting for an event of its own, or among the `waits`.
 */
export interface Executive {
  readonly mind: Mind;
  readonly trace: Trace;
  plans: PlanLibrary;
  conduct: Conduct;
  prohibitions: Prohibitions | undefined;
  /** Whether a prohibition's condition is being solved. What would elsewhere be a warning and a "no" then throws. */
  isChecking: boolean;
  /** What its looks have found, once it has begun one. findings.ts has the type. */
  findings: object | undefined;
  readonly events: Queue<Event>;
  readonly waits: WaitList;
  /** The intention whose step is running, or for which a plan is being chosen. */
  current: Intention | undefined;
  /** The event for which a plan is being chosen. */
  selecting: Event | undefined;
  /** The intention that is in an atomic plan, and so shuts the others out. */
  atomic: Intention | undefined;
  /** Set while the choice of a plan, or a step, is taking more than one cycle. */
  readonly unfinished: object | "step" | undefined;
  /** Whether a plan with sub-plans has ever been chosen. */
  hasScopes: boolean;
  /** How many primitive and mental acts it has done. */
  actCount: number;
  /** Kept only while an agent with many intentions asks about its goals. */
  goalIndex: GoalIndex<Intention> | undefined;
  /** Whether anything follows the states of goals. */
  readonly reportsGoals: boolean;
  /** Whether a query may pause for a look: a plan or an act that finds missing answers. */
  readonly isCurious: boolean;
  /** Every intention, the current one first. */
  intentions(): Intention[];
  /** The events that have no plan yet, suspended ones included. */
  pendingEvents(): Event[];
  /** Whether anything could take notice of a change of belief that was posted now. */
  mayHeed(kind: "+" | "-", literal: Structure): boolean;
  /** Whether a plan or a wait could be for a change of belief that matches this literal. */
  listensTo(literal: Structure): boolean;
  /** `listensTo` gives the same answers for as long as these are the same. */
  readonly listeners: readonly unknown[];
  newIntention(): Intention;
  /** Queues an event. If it is given an intention, that waits until the event has been dealt with. */
  post(event: Event, intention?: Intention): void;
  removeEvent(event: Event): void;
  /** Makes an intention ready. One that has just left an atomic plan still has the next turn. */
  schedule(intention: Intention, isAtomic?: boolean): void;
  /** To be called when an intention has joined a queue, or has begun to wait. */
  noteArrival(intention: Intention): void;
  /** Takes an intention from wherever it is. Its pending event, if any, is given up. */
  withdraw(intention: Intention): void;
  /** Has a goal end as soon as its goal condition, or its commitment, says so. */
  watchGoal(frame: Frame, intention: Intention): void;
  /** Goes on from the result of the intention's present step. */
  proceed(intention: Intention, outcome: Ending): void;
  /**
   * The present step's query has done a slice of its work. The step is taken again in the agent's next cycle,
   * and until it is over the agent does nothing else, so the query's answer is as if it had taken no time.
   */
  stretchStep(): "left";
  /**
   * The present step has stopped for lack of real time, or at a breakpoint. It goes on before anything else runs,
   * and the pause takes no cycle and no logical time, so the run is the same wherever it falls.
   */
  interruptStep(): "left";
}
