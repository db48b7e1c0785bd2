import type { Agent } from "../agent/agent.js";
import type { Event } from "../intentions/configuration.js";
import { descriptionOf } from "../intentions/own-goals.js";
import type { Diagnostic } from "../kernel/diagnostic.js";
import { bare } from "../logic/annotations.js";

const MOST_STUCK_GOALS = 10;

/** The goals that agents still have when nothing more can happen, and what holds each up: the first few. */
export function stuckGoals(agents: Iterable<Agent>): Diagnostic[] {
  const stuck = [...agents].flatMap(stuckGoalsOf);
  const more = stuck.splice(MOST_STUCK_GOALS).length;
  return more > 0
    ? [...stuck, { severity: "warning", message: `${more} more goals are stuck` }]
    : stuck;
}

export function stuckGoalsOf({ name, executive }: Agent): Diagnostic[] {
  const describe = ({ kind, instance }: Event): string =>
    descriptionOf(instance, executive.conduct.print) ??
    (kind === "+!" ? "!" : kind) + executive.conduct.print(bare(instance));
  const blocked = executive.atomic ? "is shut out by an atomic plan" : "is suspended";
  const intentions = executive.intentions().map((intention): Diagnostic => {
    const frames = intention.frames();
    const { step, plan, event } = frames[0]!;
    const chain = [...new Set([frames.at(-1)!.event, event])].map(describe).join(", in ");
    const awaited = step
      ? "waits here for something that cannot now happen"
      : "waits for its goal condition";
    const why = intention.isSuspended
      ? "is suspended"
      : !intention.wait
        ? blocked
        : plan.form
          ? awaited
          : "has no applicable plan";
    return {
      severity: "warning",
      message: `${name} is stuck: ${chain} ${why}`,
      span: step?.span ?? plan.span,
    };
  });
  const events = executive.pendingEvents().filter((event) => event.isGoal && !event.intention);
  return [
    ...intentions,
    ...events.map((event): Diagnostic => ({
      severity: "warning",
      message: `${name} is stuck: ${describe(event)} ${blocked}`,
      span: event.details?.span,
    })),
  ];
}
