import type { Span } from "../kernel/source.js";
import { isSource, sourced, withAnnotations } from "../logic/annotations.js";
import type { Clause, Goal } from "../logic/goal.js";
import { type Annotations, atom, type Structure, type Term } from "../logic/term.js";

/** A reason to believe something that rests on no other belief. It is kept as a `source` annotation. */
type Hypothesis =
  | { readonly kind: "perceived" | "assumed" }
  | { readonly kind: "told"; readonly by: Term };

/** A rule's application: it supports its conclusion while all its premises are believed. */
export interface Justification {
  readonly kind: "derived";
  readonly rule: { readonly span: Span | undefined; readonly isByRevision?: boolean };
  readonly premises: readonly Belief[];
}

export type Support = Hypothesis | Justification;

/** Stands for the foundation of a conclusion whose rule can no longer be seen to apply. */
export const UNEXPLAINED: Justification = {
  kind: "derived",
  rule: { span: undefined },
  premises: [],
};

/** Finds the justifications of a store's beliefs as they now stand. None is kept. */
export interface Supports {
  justifications(conclusion: Belief): readonly Justification[];
  /** The last step of a shortest proof. Following these always ends at hypotheses. */
  foundation(conclusion: Belief): Justification | undefined;
  /** The beliefs that have a justification with this premise. */
  consequences(premise: Belief): readonly Belief[];
  /** It is greater for a belief than for the premises of its foundation. */
  heightOf(belief: Belief): number;
}

export const SELF = atom("self");
const PERCEPT = atom("percept");
export const PERCEIVED = sourced(PERCEPT);
export const ASSUMED = sourced(SELF);
/** The source of a default: what is believed for want of anything against it. */
export const PRESUMED = sourced(atom("default"));

/** An entry of a belief store. Only the store changes it. */
export class Belief implements Clause {
  believed = false;
  /** Whether it is believed only because it follows from others. */
  isDerived = false;
  /** The store's version when it came to be believed. */
  since = 0;
  annotations: Annotations | undefined = undefined;
  /** Where it was first assumed. */
  span: Span | undefined = undefined;

  constructor(
    readonly literal: Structure,
    readonly variableCount: number = 0,
    readonly body: Goal | undefined = undefined,
  ) {}

  get annotated(): Structure {
    return withAnnotations(this.literal, this.annotations);
  }

  /** Whether it is ground, and has no body. */
  get isFact(): boolean {
    return this.variableCount === 0 && this.body === undefined;
  }

  get isDefault(): boolean {
    return this.annotations === PRESUMED;
  }

  /** Its supports that rest on no other belief. */
  get hypotheses(): Hypothesis[] {
    return (this.annotations?.items ?? []).filter(isSource).map(({ args: [by] }): Hypothesis => {
      if (by === SELF) return { kind: "assumed" };
      return by === PERCEPT ? { kind: "perceived" } : { kind: "told", by: by! };
    });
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
