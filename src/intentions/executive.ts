import { MICROSECOND } from "../kernel/clock.js";
import { ProgramError } from "../kernel/diagnostic.js";
import { type Overflow, overflow } from "../kernel/limits.js";
import { Queue } from "../kernel/queue.js";
import type { Trace } from "../kernel/trace.js";
import { DeclaredGoals } from "./declared-goals.js";
import type { Event } from "./event.js";
import { FailedCall } from "./failed-call.js";
import { FailedLook } from "./failed-look.js";
import { fail, tooLarge } from "./failure.js";
import type { Frame } from "./frame.js";
import { endGoal, reportGoal } from "./goal-states.js";
import type { GoalIndex } from "./goal-index.js";
import { Intention } from "./intention.js";
import type { Conduct, Mind } from "./mind.js";
import type { PlanLibrary } from "./plan-library.js";
import { Failure, type Outcome } from "./plan.js";
import { handleEvent, type UnfinishedChoice } from "./selection.js";
import { Wait, Waits } from "./waiting.js";

/** The logical time that a slice of a query takes, which is about what it takes in real time. */
const SLICE_TIME = 500 * MICROSECOND;

/** A step that has stopped in the middle because the host's real time is spent. */
interface Interruption {
  /** The trace event on whose account the step was acting. */
  readonly cause: number | undefined;
  /** How many more steps the cycle takes after drawing this one's consequences. Undefined if it ends with the step. */
  stepsLeft: number | undefined;
}

/**
 * Runs an agent's intentions. In each cycle it deals with one event, then runs one step of one
 * intention; intentions take turns. Between steps an intention is in exactly one place: ready,
 * waiting for an event of its own, or among the `waits`.
 */
export class Executive {
  readonly trace: Trace;
  readonly events = new Queue<Event>();
  /** The intention whose step is running, or for which a plan is being chosen. */
  current: Intention | undefined = undefined;
  /** The event for which a plan is being chosen. */
  selecting: Event | undefined = undefined;
  /** The intention that is in an atomic plan, and so shuts the others out. */
  atomic: Intention | undefined = undefined;
  /** The choice of a plan, or else the step of the `atomic` intention, whose query is taking more than one cycle. */
  unfinished: UnfinishedChoice | "step" | undefined = undefined;
  /** Set if the step that is unfinished is to go on within the same cycle. */
  interruption: Interruption | undefined = undefined;
  /** Whether a plan with sub-plans has ever been chosen. */
  hasScopes = false;
  /** How many primitive and mental acts it has done. */
  actCount = 0;
  /** Kept only while an agent with many intentions asks about its goals. */
  goalIndex: GoalIndex | undefined = undefined;
  private readonly ready = new Queue<Intention>();
  private lazyWaits: Waits | undefined = undefined;
  private lazyDeclared: DeclaredGoals | undefined = undefined;
  private intentionCount = 0;

  constructor(
    readonly mind: Mind,
    public plans: PlanLibrary,
    public conduct: Conduct,
  ) {
    this.trace = mind.surroundings.trace;
  }

  get waits(): Waits {
    return (this.lazyWaits ??= new Waits(this));
  }

  get declared(): DeclaredGoals {
    return (this.lazyDeclared ??= new DeclaredGoals(this));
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

  /** Whether anything follows the states of goals. */
  get reportsGoals(): boolean {
    return this.plans.watchesGoals || this.trace.wants.goal === true;
  }

  /** Whether it has any way to find something out. */
  get isCurious(): boolean {
    return this.plans.hasLooks || this.conduct.repertoire !== undefined;
  }

  get readyCount(): number {
    return this.ready.length;
  }

  /** Every intention, the current one first. */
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

  /** The events that have no plan yet, suspended ones included. */
  pendingEvents(): Event[] {
    const exclusive = this.atomic?.event && !this.atomic.isSuspended ? [this.atomic.event] : [];
    if (typeof this.unfinished === "object") exclusive.push(this.unfinished.event);
    return [...exclusive, ...this.events.toArray(), ...(this.lazyWaits?.heldEvents ?? [])];
  }

  /** Whether anything could take notice of a change of belief that was posted now. */
  mayHeed(kind: "+" | "-", literal: Event["literal"]): boolean {
    return (
      this.hasScopes ||
      this.conduct.requeues ||
      this.lazyWaits !== undefined ||
      this.plans.candidates(kind, literal).length > 0
    );
  }

  newIntention(): Intention {
    return new Intention(++this.intentionCount);
  }

  /** Queues an event. If it is given an intention, that waits until it has been dealt with. */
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

  /** Makes an intention ready. One that has just left an atomic plan still has the next turn. */
  schedule(intention: Intention, isAtomic = intention.top!.isAtomic): void {
    this.noteArrival(intention);
    if (intention.isSuspended) this.waits.hold(intention);
    else if (isAtomic && (this.atomic ?? intention) === intention) this.atomic = intention;
    else this.ready.push(intention);
  }

  /** An intention has joined a queue, or has begun to wait. */
  noteArrival(intention: Intention): void {
    if (this.goalIndex === undefined) return;
    if (this.goalIndex.isSpent) this.goalIndex = undefined;
    else this.goalIndex.file(intention);
  }

  /** Takes an intention from wherever it is. Its pending event, if any, is given up. */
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

  /**
   * The present step's query has done a slice of its work. The step is taken again in the agent's next cycle,
   * and until it is over the agent does nothing else, so the query's answer is as if it had taken no time.
   */
  stretchStep(): "left" {
    this.atomic = this.current;
    this.stretch("step");
    return "left";
  }

  /**
   * The present step's task has stopped for lack of real time. It goes on before anything else runs, and the
   * pause takes no cycle and no logical time, so the run is the same wherever it falls.
   */
  interruptStep(): "left" {
    this.atomic = this.current;
    this.unfinished = "step";
    this.interruption = { cause: this.mind.cause, stepsLeft: undefined };
    return "left";
  }

  stretch(unfinished: UnfinishedChoice | "step"): void {
    this.unfinished = unfinished;
    this.mind.surroundings.clock.advance(SLICE_TIME);
  }

  /** Does one more slice of what is unfinished. */
  goOn(): void {
    const { unfinished } = this;
    this.unfinished = undefined;
    if (unfinished === "step") return this.takeStep();
    handleEvent(this, unfinished!.event, unfinished);
    this.act();
  }

  deliberate(): void {
    if (this.unfinished !== undefined) return;
    this.lazyWaits?.attend();
    const { atomic } = this;
    if (atomic !== undefined) {
      if (!atomic.event || atomic.wait || atomic.isSuspended) return;
      this.atomic = undefined;
      handleEvent(this, atomic.event);
      return;
    }
    // An event that nothing deals with, and that nothing waits for, takes no time.
    while (this.events.first !== undefined && !handleEvent(this, this.events.shift()!));
  }

  act(): void {
    if (this.unfinished !== undefined) return;
    this.lazyDeclared?.attend();
    this.lazyWaits?.collectFeedback();
    this.takeStep();
  }

  private takeStep(): void {
    let intention = this.atomic;
    if (intention === undefined) intention = this.ready.shift();
    else if (intention.wait || intention.event) return;
    else this.atomic = undefined;
    if (intention === undefined) return;
    const frame = intention.top!;
    this.current = intention;
    if (this.interruption === undefined) {
      this.mind.cause = frame.event.cause;
      this.trace.onStep?.(
        frame.step?.span,
        frame.step === frame.plan.body ? frame.plan.span : undefined,
      );
    } else {
      this.mind.cause = this.interruption.cause;
      this.interruption = undefined;
    }
    let outcome: Outcome;
    try {
      if (frame.task !== undefined) outcome = frame.task.advance(frame, this);
      else outcome = frame.step === undefined ? "jumped" : frame.step.perform(frame, this);
    } catch (error) {
      // What goes wrong inside the environment is not the plan's to handle.
      if (intention.activity) throw error;
      outcome = this.failureFor(error, frame);
    } finally {
      this.current = undefined;
    }
    if (frame.task !== undefined && outcome !== "left" && outcome !== "jumped")
      frame.task = undefined;
    this.lazyWaits?.stir();
    // A step that ends or redirects its own intention has also put it where it belongs.
    if (outcome === "left" || intention.top !== frame || intention.event !== undefined) return;
    if (!intention.isSuspended || outcome !== "next") return this.proceed(intention, outcome);
    // A plan whose last step suspends it is not over until it has been resumed.
    frame.moveOn();
    this.schedule(intention);
  }

  /** Goes on from the outcome of the intention's present step. */
  proceed(intention: Intention, outcome: Exclude<Outcome, "left">): void {
    const frame = intention.top!;
    if (typeof outcome !== "string") return fail(this, intention, outcome);
    if (outcome === "next") frame.moveOn();
    if (frame.step !== undefined || this.clearFinished(intention))
      this.schedule(intention, frame.isAtomic);
  }

  /** A failed look, a failed call or running out of budget fails the step, and is never taken for a plain "no". */
  failureFor(error: unknown, frame: Frame | undefined): Failure {
    if (error instanceof FailedLook || error instanceof FailedCall) return error.failure;
    const excess = tooLarge(error);
    const { selecting } = this;
    const tried =
      selecting &&
      this.plans
        .candidates(selecting.kind, selecting.literal)
        .find(({ context }) => context.length > 0);
    const span = tried?.span ?? frame?.step?.span ?? frame?.plan.span;
    if (!excess) throw error instanceof ProgramError ? error.locate(span) : error;
    const { diagnostic } = excess.locate(span);
    const agent = this.mind.name;
    this.trace.emit("warning", {
      diagnostic: { ...diagnostic, severity: "warning", trouble: "over-limit" },
      agent,
      span: diagnostic.span,
    });
    return new Failure("out_of_budget", excess.message);
  }

  private overflow(): Overflow {
    const { name, surroundings } = this.mind;
    return overflow(
      `${name}'s pending events and intentions`,
      surroundings.limits.queueLength,
      "Look for a plan that starts more than one of itself.",
    );
  }

  /** Pops the plans that have run to their end. Returns whether the intention is ready to go on. */
  private clearFinished(intention: Intention): boolean {
    for (let frame = intention.top; frame !== undefined; frame = intention.top) {
      if (frame.step !== undefined) return true;
      const { event, plan } = frame;
      if (plan.goalCondition !== undefined) {
        this.waits.begin(new Wait(this, intention, "wait_goal_condition"));
        return false;
      }
      if (event.particulars !== undefined || this.reportsGoals) {
        if (event.particulars?.pursuit?.holdsBack(this, intention, frame)) return false;
        endGoal(this, event, "achieved", frame);
      }
      const { caller, outputs } = event;
      intention.top = caller;
      if (caller === undefined) break;
      if (outputs !== undefined) frame.returnResults(caller, outputs);
      caller.moveOn();
    }
    return false;
  }
}
