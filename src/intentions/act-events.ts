/* What the trace is told as an act goes through its cycle. */
import type { Structure, Term } from "../logic/term.js";
import type { Executive } from "./configuration.js";

type ActStage = "intended" | "preconditions" | "satisfied" | "unsatisfied" | "plan" | "doing";

declare module "../kernel/trace.js" {
  interface EventKinds {
    act: {
      readonly act: Structure;
      readonly stage: ActStage;
      /** The preconditions, or the plan. */
      readonly terms: readonly Term[];
    };
  }
}

/** The event becomes the cause of whatever the agent does next in this step. */
export function reportAct(
  { trace, mind }: Executive,
  act: Structure,
  stage: ActStage,
  terms: readonly Term[] = [],
): void {
  if (trace.wants.act)
    mind.cause = trace.emit("act", { act, stage, terms, agent: mind.name, cause: mind.cause });
}
