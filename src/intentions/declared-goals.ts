import { holds } from "../reasoning/solve.js";
import type { Executive, Frame, Intention, Verdict } from "./configuration.js";
import { failureFor } from "./failure.js";
import { conclude, endGoals, type GoalTest, intentionsFor, unwind } from "./goal-control.js";
import { Failure } from "./step-result.js";
import { dependencies, Watchlist } from "./watchlist.js";

const FEW = 16;

const isOver = ({ event }: Frame): boolean => event.details!.isOver === true;

/** The goals that end when a condition holds: those with a goal condition, or under a commitment. */
export class DeclaredGoals {
  private readonly frames: Watchlist<Frame>;
  /** The intention that each frame began in. A fork moves it to others. */
  private readonly holders = new Map<Frame, Intention>();
  private version = -1;
  /** When it holds this many frames, those whose goals are over are cleared out. */
  private forget(frame: Frame): void {
    this.frames.delete(frame);
    this.holders.delete(frame);
  }

  private sweepAt = FEW;

  constructor(private readonly executive: Executive) {
    this.frames = new Watchlist(executive.mind.beliefs);
  }

  get needsAttention(): boolean {
    return this.frames.size > 0 && this.version !== this.executive.mind.beliefs.version;
  }

  watch(frame: Frame, intention: Intention): void {
    // Noting anything makes the event record when it is over.
    const { pursuit } = frame.event.note({}).details!;
    const { goalCondition } = frame.plan;
    pursuit?.attempted(frame.plan);
    if (this.frames.size >= this.sweepAt) this.sweep();
    const own = goalCondition ? dependencies(goalCondition, frame.initial!) : [];
    const committed = pursuit ? pursuit.dependencies() : [];
    // A goal condition may depend on more than beliefs.
    this.frames.add(frame, own && committed && [...own, ...committed], own === undefined);
    this.frames.touch(frame);
    this.holders.set(frame, intention);
    this.version = -1;
  }

  /** Before each step: ends the goals whose conditions have come to hold. */
  attend(): void {
    if (this.frames.size === 0) return;
    const isChanged = this.needsAttention;
    this.version = this.executive.mind.beliefs.version;
    for (const frame of this.frames.takeDue(isChanged)) {
      if (isOver(frame)) {
        this.forget(frame);
        continue;
      }
      try {
        this.apply(frame, this.verdict(frame, isChanged));
      } catch (error) {
        endGoals(
          this.executive,
          (event) => event === frame.event,
          failureFor(this.executive, error, frame),
        );
      }
    }
  }

  private sweep(): void {
    for (const frame of this.frames.items()) if (isOver(frame)) this.forget(frame);
    this.sweepAt = 2 * this.frames.size + FEW;
  }

  private verdict({ plan, initial, view, event }: Frame, isChanged: boolean): Verdict {
    if (plan.goalCondition && holds(plan.goalCondition, { bindings: initial!, base: 0, view }))
      return "pointless";
    const pursuit = event.details!.pursuit;
    return pursuit && isChanged && plan !== pursuit.commitment.whenAchieved
      ? pursuit.verdict(this.executive)
      : undefined;
  }

  private apply(frame: Frame, verdict: Verdict): void {
    if (!verdict) return;
    const { executive } = this;
    const { event } = frame;
    const isGoal: GoalTest = (each) => each === event;
    const first = this.holders.get(frame)!;
    const holder = first.outermost(isGoal) ? first : undefined;
    if (verdict === "achieved" && event.variableCount > 0 && event.isGoal) {
      const intention = holder ?? intentionsFor(executive, isGoal)[0]!;
      event.details!.pursuit!.retry(
        executive,
        intention,
        unwind(executive, intention, event, frame),
      );
      return;
    }
    const failure =
      verdict === "impossible"
        ? new Failure("impossible", "it is believed to be impossible", [], true)
        : undefined;
    if (holder) conclude(executive, holder, event, frame, failure);
    else endGoals(executive, isGoal, failure);
  }
}
