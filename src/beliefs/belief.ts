import type { Span } from "../kernel/source.js";
import type { Clause, Goal } from "../logic/goal.js";
import type { Structure, Term } from "../logic/term.js";

/** A reason to believe something that rests on no other belief. */
export type Hypothesis =
  | { readonly kind: "perceived" }
  | { readonly kind: "assumed"; readonly span?: Span | undefined }
  | { readonly kind: "told"; readonly by: Term };

/** A rule's application: it supports its conclusion while all its premises are believed. */
export interface Justification {
  readonly kind: "derived";
  readonly rule: { readonly span: Span | undefined };
  readonly premises: readonly Belief[];
  readonly conclusion: Belief;
}

export type Support = Hypothesis | Justification;

export const PERCEIVED: Hypothesis = { kind: "perceived" };
export const ASSUMED: Hypothesis = { kind: "assumed" };

const NO_HYPOTHESES: readonly Hypothesis[] = [];

/** An entry of a belief store. Only the store changes it. */
export class Belief implements Clause {
  believed = false;
  hypotheses = NO_HYPOTHESES;
  justifications: Set<Justification> | undefined = undefined;
  /** The justifications of which this is a premise. */
  consequences: Set<Justification> | undefined = undefined;
  /** The length of its shortest derivation from hypotheses. */
  depth = Infinity;
  /** The justification that gives that depth. Following these always ends at hypotheses. */
  foundation: Justification | undefined = undefined;

  constructor(
    readonly literal: Structure,
    readonly variableCount: number = 0,
    readonly body: Goal | undefined = undefined,
  ) {}

  get supports(): Support[] {
    return [...this.hypotheses, ...(this.justifications ?? [])];
  }
}
