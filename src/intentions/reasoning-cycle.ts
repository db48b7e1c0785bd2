/*
 * AgentSpeak's reasoning cycle (Bordini, Hübner and Wooldridge 2007, chapter 4 and section 10.3). The agent has
 * just perceived, and read one message. It now deliberates: it selects an event (SelEv), finds a plan for it
 * (RelPl, ApplPl and SelAppl, in selection.ts) and adds that to an intention (AddIM, in adoption.ts). Then it
 * acts: it selects an intention (SelInt), takes its next step (ExecInt) and clears what has finished (ClrInt).
 */
import { MICROSECOND } from "../kernel/clock.js";
import { Circumstance } from "./circumstance.js";
import { type Ending, type Event, type Frame, Intention, Wait } from "./configuration.js";
import { fail, failureFor } from "./failure.js";
import { endGoal } from "./goal-states.js";
import type { UnfinishedChoice } from "./options.js";
import { handleEvent } from "./selection.js";
import type { StepResult } from "./step-result.js";

/** The logical time that a slice of a query takes, which is about what it takes in real time. */
export const SLICE_TIME = 500 * MICROSECOND;

export class ReasoningCycle extends Circumstance {
  /** SelEv: events are taken in the order in which they came. An atomic intention lets in only its own. */
  deliberate(): void {
    if (this.unfinished !== undefined) return;
    this.lazyWaits?.attend();
    const { atomic, events } = this;
    if (atomic === undefined) {
      // An event that nothing deals with, and that nothing waits for, takes no time.
      while (events.first !== undefined) {
        const { selectors } = this.conduct;
        const event = selectors === undefined ? events.shift() : selectors.takeEvent(events);
        if (event === undefined || this.handle(event)) break;
      }
    } else if (atomic.event && !atomic.wait && !atomic.isSuspended) {
      this.atomic = undefined;
      this.handle(atomic.event);
    }
  }

  /** First the goals whose conditions have come to hold are ended, and the results of actions are taken. */
  act(): void {
    if (this.unfinished !== undefined) return;
    this.lazyDeclared?.attend();
    this.lazyWaits?.collectFeedback();
    this.takeStep();
  }

  /** SelInt and ExecInt: intentions take turns, one step each. */
  private takeStep(isUnfinished = false): void {
    let intention = this.atomic;
    if (intention === undefined) {
      const { selectors } = this.conduct;
      intention =
        selectors === undefined ? this.ready.shift() : selectors.takeIntention(this.ready);
    } else if (intention.wait || intention.event) return;
    else this.atomic = undefined;
    if (intention === undefined) return;
    const frame = intention.top!;
    this.current = intention;
    if (this.interruption === undefined) {
      this.mind.cause = frame.event.cause;
      if (this.trace.onStep !== undefined && this.isHaltedAt(frame, isUnfinished)) return;
    } else {
      this.mind.cause = this.interruption.cause;
      this.interruption = undefined;
    }
    let outcome: StepResult;
    try {
      if (frame.task !== undefined) outcome = frame.task.advance(frame, this);
      else outcome = frame.step === undefined ? "jumped" : frame.step.perform(frame, this);
    } catch (error) {
      // What goes wrong inside the environment is not the plan's to handle.
      if (intention.activity) throw error;
      outcome = failureFor(this, error, frame);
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
    frame.departure?.stepEnded(outcome, frame, this);
    frame.moveOn();
    this.schedule(intention);
  }

  /** Tells a debugger of a frame's step. If the step has yet to begin, the debugger may interrupt the cycle before it. */
  private isHaltedAt({ step, plan, task, pause }: Frame, isUnfinished: boolean): boolean {
    const head = step === plan.body ? plan.span : undefined;
    this.trace.onStep!(step?.span, head);
    if (isUnfinished || task || pause || this.current!.activity) return false;
    if (!this.trace.breaksAt?.(step?.span, head)) return false;
    this.interruptStep();
    this.current = undefined;
    return true;
  }

  proceed(intention: Intention, outcome: Ending): void {
    const frame = intention.top!;
    frame.departure?.stepEnded(outcome, frame, this);
    if (typeof outcome !== "string") return fail(this, intention, outcome);
    if (outcome === "next") frame.moveOn();
    if (frame.step !== undefined || this.clearFinished(intention))
      this.schedule(intention, frame.isAtomic);
  }

  /** ClrInt: pops the plans that have run to their end. Returns whether the intention is ready to go on. */
  private clearFinished(intention: Intention): boolean {
    for (let frame = intention.top; frame !== undefined; frame = intention.top) {
      if (frame.step !== undefined) return true;
      const { event, plan } = frame;
      if (plan.goalCondition !== undefined) {
        this.waits.begin(new Wait(this, intention, "wait_goal_condition"));
        return false;
      }
      if (event.details !== undefined || this.reportsGoals) {
        if (event.details?.pursuit?.holdsBack(this, intention, frame)) return false;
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

  /** Returns false if the event was of no concern to anything. */
  private handle(event: Event, earlier?: UnfinishedChoice): boolean {
    const result = handleEvent(this, event, earlier);
    if (typeof result === "boolean") return result;
    this.stretch(result);
    return true;
  }

  stretchStep(): "left" {
    this.atomic = this.current;
    this.stretch("step");
    return "left";
  }

  interruptStep(): "left" {
    this.atomic = this.current;
    this.unfinished = "step";
    this.interruption = { cause: this.mind.cause, stepsLeft: undefined };
    return "left";
  }

  private stretch(unfinished: UnfinishedChoice | "step"): void {
    this.unfinished = unfinished;
    this.mind.surroundings.clock.advance(SLICE_TIME);
  }

  /** Does one more slice of what is unfinished. */
  goOn(): void {
    const { unfinished } = this;
    this.unfinished = undefined;
    if (unfinished === "step") return this.takeStep(true);
    this.handle(unfinished!.event, unfinished);
    this.act();
  }
}
