import { holds } from "../reasoning/solve.js";
import type { Verdict } from "./commitment.js";
import type { Executive } from "./executive.js";
import type { Frame } from "./frame.js";
import { endGoals, unwind } from "./goal-control.js";
import { Failure } from "./plan.js";

/** The goals that end when a condition holds: those with a goal condition, or under a commitment. */
export class DeclaredGoals {
  private frames: Frame[] = [];
  private version = -1;
  /** Those are tested at every step, since they may depend on more than beliefs. */
  private hasGoalConditions = false;

  constructor(private readonly executive: Executive) {}

  get needsAttention(): boolean {
    return this.frames.length > 0 && this.version !== this.executive.mind.beliefs.version;
  }

  watch(frame: Frame): void {
    // Noting anything makes the event record when it is over.
    frame.event.note({}).particulars!.pursuit?.attempted(frame.plan);
    this.frames.push(frame);
    this.hasGoalConditions ||= frame.plan.goalCondition !== undefined;
    this.version = -1;
  }

  /** Before each step: ends the goals whose conditions have come to hold. */
  attend(): void {
    if (this.frames.length === 0) return;
    const isChanged = this.needsAttention;
    if (!isChanged && !this.hasGoalConditions) return;
    this.version = this.executive.mind.beliefs.version;
    const isLive = ({ event }: Frame): boolean => !event.particulars!.isOver;
    for (const frame of (this.frames = this.frames.filter(isLive))) {
      if (!isLive(frame)) continue;
      try {
        this.apply(frame, this.verdict(frame, isChanged));
      } catch (error) {
        endGoals(
          this.executive,
          (event) => event === frame.event,
          this.executive.failureFor(error, frame),
        );
      }
    }
  }

  private verdict({ plan, initial, view, event }: Frame, isChanged: boolean): Verdict {
    if (plan.goalCondition && holds(plan.goalCondition, { bindings: initial!, base: 0, view }))
      return "pointless";
    const pursuit = event.particulars!.pursuit;
    return pursuit && isChanged && plan !== pursuit.commitment.whenAchieved
      ? pursuit.verdict(this.executive)
      : undefined;
  }

  private apply(frame: Frame, verdict: Verdict): void {
    if (!verdict) return;
    const { executive } = this;
    const { event } = frame;
    if (verdict === "achieved" && event.variableCount > 0 && event.isGoal) {
      const intention = executive
        .intentions()
        .find((each) => each.frames().some((held) => held.event === event))!;
      event.particulars!.pursuit!.retry(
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
    endGoals(executive, (each) => each === event, failure);
  }
}
