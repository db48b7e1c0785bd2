/* What the parts of a reasoner may ask of it. The class `Reasoner` implements this, and describes each method. */
import type { Belief, Justification } from "../beliefs/belief.js";
import type { BeliefStore } from "../beliefs/store.js";
import type { Details } from "../kernel/diagnostic.js";
import type { Limits } from "../kernel/limits.js";
import type { Trace } from "../kernel/trace.js";
import type { Structure, Term } from "../logic/term.js";
import type { Growth } from "./growth.js";
import type { Transformers } from "./transformer.js";

/** A link in the record of changes. Only evaluations hold earlier links, so the past is let go. */
export interface Change {
  readonly kind: "added" | "removed" | "learnt";
  readonly belief: Belief;
  /** The store's version just after the change. */
  readonly version: number;
  next: Change | undefined;
}

export interface ReasonerCore {
  readonly beliefs: BeliefStore;
  readonly limits: Limits;
  readonly trace: Trace;
  readonly transformers: Transformers;
  readonly growth: Growth;
  readonly latestChange: Change;
  deriveAll(goals: () => Iterable<Structure>): void;
  derive(
    formula: Structure,
    rule: Justification["rule"],
    premises: readonly Belief[],
  ): Belief | undefined;
  learn(belief: Belief): void;
  markForwarded(belief: Belief): boolean;
  react(policy: Term, premises: readonly Belief[]): void;
  predicateNames(arity: number): string[];
  wonder(goal: Structure): void;
  recall(belief: Belief): void;
  warn(message: string, details?: Details): void;
}
