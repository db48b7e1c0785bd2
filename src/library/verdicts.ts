/* Asking an agent whether it would do something, for a host that does the doing itself. */
import type { Agent } from "../agent/agent.js";
import { intend } from "../intentions/adoption.js";
import {
  byTask,
  Event,
  Frame,
  type GoalObserver,
  plan,
  Step,
  type Task,
} from "../intentions/configuration.js";
import { ownGoal } from "../intentions/own-goals.js";
import { Clearance } from "../intentions/prohibitions/clearance.js";
import { describeObjection, type Objection } from "../intentions/prohibitions/objection.js";
import type { StepResult } from "../intentions/step-result.js";
import { spanLocation, spanText } from "../kernel/source.js";
import type { Structure } from "../logic/term.js";

export type Verdict =
  | { readonly isPermitted: true; readonly reason?: undefined }
  | {
      readonly isPermitted: false;
      /** A whole sentence, for a model or a person. */
      readonly reason: string;
      /** False if a prohibition could not be checked, as when a look has failed. */
      readonly isDecided: boolean;
      /** The prohibition as it was written, and its `file:line:column`. There is none for an input that is not valid. */
      readonly rule: string | undefined;
      readonly at: string | undefined;
    };

const PERMITTED: Verdict = Object.freeze({ isPermitted: true });

export function invalidInput(reason: string): Verdict {
  return { isPermitted: false, reason, isDecided: true, rule: undefined, at: undefined };
}

/** The check of an action, or of a goal, that is not going to be started. */
export class Inquiry implements Task {
  /** Undefined until it is known. */
  verdict: Verdict | undefined = undefined;
  private clearance: Clearance | undefined = undefined;

  constructor(
    private readonly agent: Agent,
    private readonly term: Structure,
    private readonly isGoal: boolean,
  ) {}

  /** Gives the verdict, unless that needs a look. It must be called as the agent. */
  atOnce(): Verdict | undefined {
    const outcome = this.newClearance(undefined).next();
    return outcome && !("prohibition" in outcome) ? undefined : this.conclude(outcome);
  }

  /** Finds the verdict in an intention of its own. */
  findOut(observer: GoalObserver): Event {
    const { agent, term } = this;
    const literal = ownGoal("check");
    const event = new Event("+?", literal, 0).note({ observer });
    const body = new Step(byTask, term, undefined, undefined);
    const checking = plan({ kind: "+?", trigger: literal, label: literal, body });
    const frame = Object.assign(new Frame(checking, event, agent.beliefs), { task: this });
    intend(agent.executive, frame, agent.executive.newIntention());
    agent.wake();
    return event;
  }

  advance(frame: Frame): StepResult {
    const clearance = (this.clearance ??= this.newClearance(frame));
    const outcome = clearance.next();
    if (outcome && !("prohibition" in outcome)) return clearance.pauseFor(outcome, frame);
    this.conclude(outcome);
    return "next";
  }

  private newClearance(frame: Frame | undefined): Clearance {
    return new Clearance(this.agent.executive, this.term, this.isGoal ? "goal" : "action", frame);
  }

  private conclude(objection: Objection | undefined): Verdict {
    if (!objection) return (this.verdict = PERMITTED);
    const { span } = objection.prohibition;
    return (this.verdict = {
      isPermitted: false,
      reason: describeObjection(objection, this.agent.executive.conduct.print),
      isDecided: objection.isDecided,
      rule: span && spanText(span),
      at: span && spanLocation(span),
    });
  }
}
