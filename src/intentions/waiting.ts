import { predicateOf } from "../logic/literal.js";
import { type Functor, type Structure } from "../logic/term.js";
import { solve } from "../reasoning/solve.js";
import {
  type Event,
  type Executive,
  type Intention,
  Wait,
  type WaitList,
} from "./configuration.js";
import { failureFor } from "./failure.js";
import { reportGoal } from "./goal-states.js";
import { Listeners } from "./listeners.js";
import { isOpen } from "./plan-library.js";
import { dependencies, Watchlist } from "./watchlist.js";

/** All that an executive has set aside. An agent that never waits has none. */
export class Waits implements WaitList {
  readonly heldEvents: Event[] = [];
  /** The predicates whose changes have been waited for; undefined stands for any. */
  readonly awaited = new Set<Functor | undefined>();
  private readonly all = new Set<Wait>();
  private onCondition: Watchlist<Wait> | undefined = undefined;
  private readonly onTrigger = new Listeners<Wait>();
  private due: Wait[] = [];
  private feedback: Wait[] = [];
  private announcements: Event[] = [];
  private requeued: Event[] = [];
  private version: number;
  private isStirred = false;

  constructor(private readonly executive: Executive) {
    this.version = executive.mind.beliefs.version;
  }

  get needsAttention(): boolean {
    if (this.due.length + this.feedback.length + this.announcements.length > 0) return true;
    if (!this.onCondition?.size && this.requeued.length === 0) return false;
    return this.isStirred || this.version !== this.executive.mind.beliefs.version;
  }

  intentions(): Intention[] {
    return [...this.all].map(({ intention }) => intention);
  }

  begin(wait: Wait): "left" {
    const { intention } = wait;
    const { event, isAtomic } = intention.top!;
    intention.wait = wait;
    this.all.add(wait);
    this.executive.noteArrival(intention);
    if (wait.condition) {
      this.onCondition ??= new Watchlist(this.executive.mind.beliefs);
      this.onCondition.add(wait, dependencies(wait.condition, intention.top!), wait.isVolatile);
    }
    if (wait.trigger) {
      const pattern = intention.top!.resolve(wait.trigger.pattern, 0, true);
      this.onTrigger.add(wait, pattern);
      const isChange = wait.trigger.kind === "+" || wait.trigger.kind === "-";
      if (isChange)
        this.awaited.add(isOpen(pattern) ? undefined : predicateOf(pattern as Structure));
    }
    if (isAtomic) this.executive.atomic = intention;
    if (event.isGoal && !intention.isSuspended)
      reportGoal(this.executive, event, "waiting", wait.reason);
    return "left";
  }

  /** Sets aside an intention that is ready but suspended. */
  hold(intention: Intention): void {
    const wait = new Wait(this.executive, intention, "suspend_ia");
    wait.ending = "jumped";
    this.begin(wait);
  }

  ended(wait: Wait): void {
    this.onCondition?.delete(wait);
    this.onTrigger.delete(wait);
    if (!wait.isAction) this.due.push(wait);
    // A push would make room for many, and there is nearly always one.
    else if (this.feedback.length === 0) this.feedback = [wait];
    else this.feedback.push(wait);
    this.executive.mind.wake();
  }

  cancel(wait: Wait): void {
    for (const set of [this.all, this.onCondition, this.onTrigger]) set?.delete(wait);
    wait.intention.wait = undefined;
    wait.cancel();
  }

  release(event: Event): void {
    if (this.heldEvents.includes(event)) this.heldEvents.splice(this.heldEvents.indexOf(event), 1);
  }

  /** An event about a goal's state, which goes ahead of other events from the next cycle. */
  announce(event: Event): void {
    this.announcements.push(event);
  }

  requeue(event: Event): void {
    this.requeued.push(event);
  }

  /** A step has run, which may have changed more than beliefs. */
  stir(): void {
    this.isStirred = true;
  }

  hear({ kind, literal }: Event): void {
    if (this.onTrigger.size === 0) return;
    for (const wait of this.onTrigger.candidates(literal)) {
      const frame = wait.intention.top!;
      if (wait.trigger!.kind !== kind) continue;
      const [mark, size] = [frame.mark(), frame.size];
      if (frame.unify(wait.trigger!.pattern, 0, frame.adopt(literal), 0)) wait.end();
      else frame.undo(mark, size);
    }
  }

  /** At the start of a cycle: whatever has been waited for and has come goes on. */
  attend(): void {
    const { mind, events } = this.executive;
    const isChanged = this.version !== mind.beliefs.version;
    if (isChanged || this.isStirred) this.testConditions(isChanged);
    if (isChanged && this.requeued.length > 0)
      for (const event of this.requeued.splice(0)) events.push(event);
    if (this.due.length > 0) for (const wait of this.due.splice(0)) this.resume(wait);
    if (this.announcements.length === 0) return;
    for (const event of this.announcements.splice(0)) {
      events.insert(event, ({ kind }) => kind.startsWith("^"));
      this.hear(event);
    }
  }

  /** Actions' results are taken after the cycle's event, so that their percepts are met first. */
  collectFeedback(): void {
    if (this.feedback.length > 0) for (const wait of this.feedback.splice(0)) this.resume(wait);
  }

  resume(wait: Wait): void {
    const { executive } = this;
    const { intention, ending } = wait;
    if (intention.wait !== wait || intention.isSuspended) return;
    this.all.delete(wait);
    intention.wait = undefined;
    if (executive.atomic === intention) executive.atomic = undefined;
    const { event } = intention.top!;
    if (event.isGoal && typeof ending === "string") reportGoal(executive, event, "executing");
    if (wait.isAction || typeof ending !== "string") return executive.proceed(intention, ending!);
    // A plan that ends with a wait takes one more turn to finish.
    intention.top!.departure?.stepEnded(ending, intention.top!, executive);
    if (ending === "next") intention.top!.moveOn();
    executive.schedule(intention);
  }

  private testConditions(isChanged: boolean): void {
    const { executive } = this;
    this.version = executive.mind.beliefs.version;
    this.isStirred = false;
    if (!this.onCondition?.size) return;
    for (const wait of this.onCondition.takeDue(isChanged)) {
      if (wait.ending || wait.isAbandoned) continue;
      const frame = wait.intention.top!;
      try {
        if (solve(wait.condition!, frame, executive.mind.surroundings)) wait.end();
      } catch (error) {
        wait.end(failureFor(executive, error, frame));
      }
    }
  }
}
