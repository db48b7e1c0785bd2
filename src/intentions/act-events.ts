/* What the trace is told as an act goes through its cycle. */
import type { Structure, Term } from "../logic/term.js";
import type { Executive, Step } from "./configuration.js";

type ActStage = "intended" | "preconditions" | "satisfied" | "unsatisfied" | "plan" | "doing";

interface Branching {
  /** The conditions, or the instances of the description, that were found to hold. */
  readonly held: readonly Term[];
  /** The acts that those allowed. */
  readonly options: readonly Term[];
  readonly chosen: readonly Term[];
  /** Set if other things may have fitted too, so that nothing follows from what is not among the options. */
  readonly isPartial?: boolean;
}

declare module "../kernel/trace.js" {
  interface EventKinds {
    act: {
      readonly act: Structure;
      readonly stage: ActStage;
      /** The preconditions, or the plan. */
      readonly terms: readonly Term[];
    };
    /** A step of a plan has itself failed, as an action does that the environment refuses. */
    "step-failed": { readonly step: Term; readonly error: string };
    /** A control act has settled which of its acts to perform. */
    branch: Branching & { readonly act: Structure };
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

/** `step` is the control act's own. `details` is called only if someone listens. */
export function reportBranch(
  { trace, mind }: Executive,
  { form, span }: Pick<Step, "form" | "span">,
  details: () => Branching,
): void {
  if (trace.wants.branch)
    trace.emit("branch", {
      act: form as Structure,
      ...details(),
      agent: mind.name,
      cause: mind.cause,
      span,
    });
}
