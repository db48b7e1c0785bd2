/*
 * Declarative goals and commitment strategies (Hübner, Bordini and Wooldridge 2006). A goal under a
 * commitment is achieved when it is believed, not when one of its plans happens to end.
 */
import type { BeliefStore } from "../beliefs/store.js";
import { bare } from "../logic/annotations.js";
import { Bindings } from "../logic/bindings.js";
import { type BuiltIn, builtIn } from "../logic/goal.js";
import type { Structure } from "../logic/term.js";
import { holds } from "../reasoning/solve.js";
import {
  type Commitment,
  type Event,
  type Executive,
  type Frame,
  type Intention,
  type Perform,
  type Plan,
  type Pursuit,
  type Verdict,
  Wait,
} from "./configuration.js";
import { isOfLook } from "./failed-look.js";
import { fail } from "./failure.js";
import { Failure } from "./step-result.js";
import { dependencies } from "./watchlist.js";

/** One goal under a commitment, across all the attempts at it. */
export class CommittedGoal implements Pursuit {
  /** A plan is known by its form, which it keeps when the rest of its program is edited. */
  private readonly tried = new Set<Structure | Plan>();
  private hadMotive = false;
  private plannedAt = -1;
  /** Whether the last attempt ended in a failed look, which is not tried again until the beliefs change. */
  private isStuck = false;

  constructor(
    readonly commitment: Commitment,
    private readonly goal: Structure,
    private readonly variableCount: number,
    private readonly bindings: Bindings,
  ) {}

  get persists(): boolean {
    return this.commitment.persistence !== "once";
  }

  untried(plans: readonly Plan[]): readonly Plan[] {
    if (this.isStuck) return plans.filter((plan) => plan === this.commitment.whenAchieved);
    return this.tried.size > 0 ? plans.filter((plan) => !this.tried.has(plan.form ?? plan)) : plans;
  }

  /** Planning is not tried twice on the same beliefs. */
  fallback({ mind }: Executive): readonly Plan[] {
    const { whenPlanless, whenStuck } = this.commitment;
    return [
      ...(this.isStuck || this.plannedAt === mind.beliefs.version ? [] : [whenPlanless]),
      ...(whenStuck ? [whenStuck] : []),
    ];
  }

  despair({ mind }: Executive): void {
    this.plannedAt = mind.beliefs.version;
  }

  dependencies(): Structure[] | undefined {
    const { whenAchieved, impossible = [], motive = [] } = this.commitment;
    return dependencies([...whenAchieved.context, ...impossible, ...motive], this.bindings);
  }

  verdict({ mind }: Executive): Verdict {
    const { whenAchieved, impossible, motive } = this.commitment;
    const scope = { bindings: this.bindings, base: 0, view: mind.beliefs };
    if (holds(whenAchieved.context, scope)) return "achieved";
    if (impossible && holds(impossible, scope)) return "impossible";
    if (!motive) return undefined;
    const hadMotive = this.hadMotive;
    this.hadMotive = holds(motive, scope);
    return hadMotive && !this.hadMotive ? "pointless" : undefined;
  }

  holdsBack(executive: Executive, intention: Intention, frame: Frame): boolean {
    const { whenAchieved, whenPlanless, whenStuck } = this.commitment;
    if (frame.plan === whenAchieved) return false;
    if (holds(whenAchieved.context, { bindings: this.bindings, base: 0, view: frame.view })) {
      // Values for the goal's variables come from the belief, by way of `whenAchieved`.
      if (this.variableCount === 0) return false;
      this.retry(executive, intention, frame.event);
    } else if (frame.plan === whenStuck || frame.plan === whenPlanless || frame.event.isFailure) {
      this.retry(executive, intention, frame.event);
    } else {
      const goal = executive.conduct.print(bare(this.goal));
      fail(
        executive,
        intention,
        new Failure("test_goal_failed", `its plan ended, but ${goal} is not believed`),
      );
    }
    return true;
  }

  retry(executive: Executive, intention: Intention, attempt: Event, failure?: Failure): void {
    this.isStuck =
      this.commitment.whenStuck !== undefined && failure !== undefined && isOfLook(failure);
    intention.top = attempt.caller;
    const event = attempt.successor("+!", this.goal, this.variableCount);
    executive.post(event, intention.top ? intention : undefined);
  }

  attempted(plan: Plan): void {
    if (this.commitment.persistence === "exclusive") this.tried.add(plan.form ?? plan);
  }
}

/** The pursuit of an event's goal, which begins now if the agent has a commitment to it. */
export function pursuitFor({ plans }: Executive, event: Event): Pursuit | undefined {
  if (event.details?.pursuit) return event.details.pursuit;
  for (const commitment of plans.commitments) {
    const { trigger, variableCount } = commitment.whenAchieved;
    const bindings = new Bindings(variableCount + event.variableCount);
    if (!bindings.unify(trigger, 0, event.literal, variableCount)) continue;
    return event.note({
      pursuit: new CommittedGoal(commitment, event.literal, event.variableCount, bindings),
    }).details!.pursuit;
  }
  return undefined;
}

/** Holds once anything in the store has changed. */
export class BeliefChange implements BuiltIn {
  constructor(
    private readonly beliefs: BeliefStore,
    private readonly version: number,
  ) {}

  holds(): boolean {
    return this.beliefs.version !== this.version;
  }
}

/** The step of a blindly committed goal that has no plan: it waits for a change of belief. */
export const awaitChange: Perform = (_, executive) => {
  const { beliefs } = executive.mind;
  const wait = new Wait(executive, executive.current!, "no_applicable_plan");
  wait.condition = [builtIn(new BeliefChange(beliefs, beliefs.version))];
  return executive.waits.begin(wait);
};
