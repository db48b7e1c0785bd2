import { type Overflow, overflow } from "../kernel/limits.js";
import { Queue } from "../kernel/queue.js";
import type { Trace } from "../kernel/trace.js";
import { unifiable } from "../logic/bindings.js";
import { atomOf, predicateOf } from "../logic/literal.js";
import { isGround, isStructure, type Structure, type Term } from "../logic/term.js";
import {
  type Conduct,
  type Ending,
  type Event,
  type Executive,
  type Frame,
  Intention,
  type Mind,
  type PlanLibrary,
} from "./configuration.js";
import { DeclaredGoals } from "./declared-goals.js";
import { reportGoal } from "./goal-states.js";
import type { GoalIndex } from "./goal-index.js";
import type { UnfinishedChoice } from "./options.js";
import type { Prohibitions } from "./prohibitions/prohibition.js";
import { Waits } from "./waiting.js";

/** A step that has stopped in the middle because the host's real time is spent. */
interface Interruption {
  /** The trace event on whose account the step was acting. */
  readonly cause: number | undefined;
  /** How many more steps the cycle takes after drawing this one's consequences. Undefined if it ends with the step. */
  stepsLeft: number | undefined;
}

/** An agent's circumstance: its events and its intentions, and where each of them stands. */
export abstract class Circumstance implements Executive {
  readonly trace: Trace;
  readonly events = new Queue<Event>();
  current: Intention | undefined = undefined;
  selecting: Event | undefined = undefined;
  atomic: Intention | undefined = undefined;
  /** The choice of a plan, or else the step of the `atomic` intention, whose query is taking more than one cycle. */
  unfinished: UnfinishedChoice | "step" | undefined = undefined;
  /** Set if the step that is unfinished is to go on within the same cycle. */
  interruption: Interruption | undefined = undefined;
  prohibitions: Prohibitions | undefined = undefined;
  isChecking = false;
  findings: object | undefined = undefined;
  hasScopes = false;
  actCount = 0;
  goalIndex: GoalIndex<Intention> | undefined = undefined;
  protected readonly ready = new Queue<Intention>();
  protected lazyWaits: Waits | undefined = undefined;
  protected lazyDeclared: DeclaredGoals | undefined = undefined;
  private intentionCount = 0;

  constructor(
    readonly mind: Mind,
    public plans: PlanLibrary,
    public conduct: Conduct,
  ) {
    this.trace = mind.surroundings.trace;
  }

  abstract proceed(intention: Intention, outcome: Ending): void;
  abstract stretchStep(): "left";
  abstract interruptStep(): "left";

  get waits(): Waits {
    return (this.lazyWaits ??= new Waits(this));
  }

  watchGoal(frame: Frame, intention: Intention): void {
    (this.lazyDeclared ??= new DeclaredGoals(this)).watch(frame, intention);
  }

  get isIdle(): boolean {
    const { atomic } = this;
    if (this.unfinished !== undefined) return false;
    const canGoOn =
      atomic === undefined
        ? this.ready.first !== undefined || this.events.first !== undefined
        : atomic.wait === undefined && !atomic.isSuspended;
    return !canGoOn && !this.lazyWaits?.needsAttention && !this.lazyDeclared?.needsAttention;
  }

  get reportsGoals(): boolean {
    return this.plans.watchesGoals || this.trace.wants.goal === true;
  }

  get isCurious(): boolean {
    return this.plans.hasLooks || this.conduct.repertoire !== undefined;
  }

  get readyCount(): number {
    return this.ready.length;
  }

  intentions(): Intention[] {
    const { current, atomic } = this;
    const all = [...new Set([current, atomic])].filter((each): each is Intention => !!each?.top);
    const add = (each: Intention | undefined): void => {
      if (each?.top && each !== current && each !== atomic) all.push(each);
    };
    for (const { intention } of this.pendingEvents()) add(intention);
    this.lazyWaits?.intentions().forEach(add);
    this.ready.toArray().forEach(add);
    return all;
  }

  pendingEvents(): Event[] {
    const exclusive = this.atomic?.event && !this.atomic.isSuspended ? [this.atomic.event] : [];
    if (typeof this.unfinished === "object") exclusive.push(this.unfinished.event);
    return [...exclusive, ...this.events.toArray(), ...(this.lazyWaits?.heldEvents ?? [])];
  }

  mayHeed(kind: "+" | "-", literal: Event["literal"]): boolean {
    return (
      this.hasScopes ||
      this.conduct.requeues ||
      this.lazyWaits !== undefined ||
      this.plans.candidates(kind, literal).length > 0
    );
  }

  listensTo(literal: Event["literal"]): boolean {
    const { plans, lazyWaits } = this;
    const hasPlan = (kind: "+" | "-"): boolean =>
      plans.dispatch(kind, literal).some(({ trigger }) => !differsInArgument(trigger, literal));
    const isAwaited =
      lazyWaits?.awaited.has(predicateOf(literal)) || lazyWaits?.awaited.has(undefined);
    return (
      hasPlan("+") || hasPlan("-") || this.hasScopes || this.conduct.requeues || isAwaited === true
    );
  }

  get listeners(): readonly unknown[] {
    return [this.plans, this.hasScopes, this.conduct, this.lazyWaits?.awaited.size];
  }

  newIntention(): Intention {
    return new Intention(++this.intentionCount);
  }

  post(event: Event, intention?: Intention): void {
    if (this.events.length + this.ready.length >= this.mind.surroundings.limits.queueLength)
      throw this.overflow();
    event.intention = intention;
    event.cause ??= this.mind.cause;
    if (intention !== undefined) {
      intention.event = event;
      this.noteArrival(intention);
    }
    if (intention === undefined) this.events.push(event);
    else if (intention.isSuspended) this.waits.heldEvents.push(event);
    else if (intention.top?.isAtomic) this.atomic = intention;
    else this.events.push(event);
    this.lazyWaits?.hear(event);
    if (this.reportsGoals && event.isGoal) reportGoal(this, event, "pending");
  }

  schedule(intention: Intention, isAtomic = intention.top!.isAtomic): void {
    this.noteArrival(intention);
    if (intention.isSuspended) this.waits.hold(intention);
    else if (isAtomic && (this.atomic ?? intention) === intention) this.atomic = intention;
    else this.ready.push(intention);
  }

  noteArrival(intention: Intention): void {
    if (this.goalIndex === undefined) return;
    if (this.goalIndex.isSpent) this.goalIndex = undefined;
    else this.goalIndex.file(intention);
  }

  withdraw(intention: Intention): void {
    const { event, wait } = intention;
    if (event) this.removeEvent(event);
    else if (wait) this.waits.cancel(wait);
    else this.ready.remove(intention);
    if (this.atomic === intention && this.unfinished === "step")
      this.unfinished = this.interruption = undefined;
    if (this.atomic === intention) this.atomic = undefined;
    intention.activity = undefined;
  }

  removeEvent(event: Event): void {
    if (typeof this.unfinished === "object" && this.unfinished.event === event)
      this.unfinished = undefined;
    if (!this.events.remove(event)) this.lazyWaits?.release(event);
    if (event.intention) event.intention.event = undefined;
  }

  private overflow(): Overflow {
    const { name, surroundings } = this.mind;
    return overflow(
      `${name}'s pending events and intentions`,
      surroundings.limits.queueLength,
      "Look for a plan that starts more than one of itself.",
    );
  }
}

/** Whether a trigger has a constant argument that rules a literal out. */
function differsInArgument(trigger: Term, literal: Structure): boolean {
  if (!isStructure(trigger) || predicateOf(trigger) !== predicateOf(literal)) return false;
  const { args } = atomOf(literal);
  return atomOf(trigger).args.some((each, at) => isGround(each) && !unifiable(each, args[at]!));
}
