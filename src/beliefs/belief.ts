import type { Span } from "../kernel/source.js";
import { isSource, sourced, withAnnotations } from "../logic/annotations.js";
import type { Clause, Goal } from "../logic/goal.js";
import { type Annotations, atom, type Structure, type Term } from "../logic/term.js";

/** A reason to believe something that rests on no other belief. It is kept as a `source` annotation. */
type Hypothesis =
  { readonly kind: "perceived" | "assumed" } | { readonly kind: "told"; readonly by: Term };

/** A rule's application: it supports its conclusion while all its premises are believed. */
export interface Justification {
  readonly kind: "derived";
  readonly rule: { readonly span: Span | undefined };
  readonly premises: readonly Belief[];
  readonly conclusion: Belief;
  /** Whether the store has let go of it. Lists of justifications drop these in their own time. */
  isCut: boolean;
}

export type Support = Hypothesis | Justification;

/** Deeper than any derivation, yet a small integer, which takes no memory of its own. */
export const UNFOUNDED = 2 ** 29;

export const SELF = atom("self");
const PERCEPT = atom("percept");
export const PERCEIVED = sourced(PERCEPT);
export const ASSUMED = sourced(SELF);

export function isInForce({ isCut, premises }: Justification): boolean {
  return !isCut && premises.every(({ believed }) => believed);
}

/** An entry of a belief store. Only the store changes it. */
export class Belief implements Clause {
  believed = false;
  /** The store's version when it last came to be believed. */
  since = 0;
  annotations: Annotations | undefined = undefined;
  /** Where it was first assumed. */
  span: Span | undefined = undefined;
  justifications: Justification[] | undefined = undefined;
  /** The justifications of which this is a premise. */
  consequences: Justification[] | undefined = undefined;
  /** How many in those two lists are cut. */
  cutCount = 0;
  /** The length of its shortest derivation from hypotheses. */
  depth = UNFOUNDED;
  /** The justification that gives that depth. Following these always ends at hypotheses. */
  foundation: Justification | undefined = undefined;

  constructor(
    readonly literal: Structure,
    readonly variableCount: number = 0,
    readonly body: Goal | undefined = undefined,
  ) {}

  get annotated(): Structure {
    return withAnnotations(this.literal, this.annotations);
  }

  get supports(): Support[] {
    const hypotheses = (this.annotations?.items ?? [])
      .filter(isSource)
      .map(({ args: [by] }): Hypothesis => {
        if (by === SELF) return { kind: "assumed" };
        return by === PERCEPT ? { kind: "perceived" } : { kind: "told", by: by! };
      });
    return [...hypotheses, ...(this.justifications ?? []).filter(isInForce)];
  }
}

/** A clause with a body, which also keeps the whole as it was written. */
export class Rule extends Belief {
  constructor(
    head: Structure,
    variableCount: number,
    body: Goal,
    readonly form: Structure,
  ) {
    super(head, variableCount, body);
  }
}
