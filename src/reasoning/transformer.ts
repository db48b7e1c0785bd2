/*
 * What a believed rule or policy lets an agent do: if these conditions are met, then that follows.
 * Kumar and Shapiro (1994, section 3.3.1) call it a transformer. One formula gives any number.
 */
import type { Belief } from "../beliefs/belief.js";
import type { Span } from "../kernel/source.js";
import type { Bindings } from "../logic/bindings.js";
import { isIrregular, normalised } from "../logic/formula.js";
import { PatternIndex } from "../logic/pattern-index.js";
import { functor, type Structure, type Term } from "../logic/term.js";

export const PRECONDITION = functor("precondition", 2);
export const EFFECT = functor("effect", 2);
export const ACT_PLAN = functor("actplan", 2);
export const GOAL_PLAN = functor("goalplan", 2);
export const ACHIEVE = functor("achieve", 1);
/** Says of a name that its acts are primitive. If nothing else does them, they are done by being reported. */
export const PRIMITIVE_ACTION = functor("primitive_action", 1);
export const IFDO = functor("ifdo", 2);
export const WHENDO = functor("whendo", 2);
export const WHENEVERDO = functor("wheneverdo", 2);

/** A term with variables, and whether plain unification and substitution will do for it. */
export class Pattern {
  readonly isIrregular: boolean;

  constructor(readonly term: Term) {
    this.isIrregular = isIrregular(term);
  }

  instance(bindings: Bindings): Term {
    const resolved = bindings.resolve(this.term);
    return this.isIrregular ? normalised(resolved) : resolved;
  }
}

export type Condition = Premise | Quorum | Computation;

interface Premise {
  readonly kind: "premise";
  readonly pattern: Pattern;
}

/** Met when enough different members are. */
export interface Quorum {
  readonly kind: "quorum";
  readonly needed: number;
  readonly branches: readonly {
    readonly conditions: readonly Condition[];
    readonly member: Term;
  }[];
  /** Members count together only while they agree on this. */
  readonly group: Term;
  /** The member that does not count. */
  readonly except: Term;
}

/** Met by each value that is worked out. It rests on no belief. Its class must be declared for snapshots. */
export interface Computation {
  readonly kind: "computation";
  readonly result: Term;
  values(bindings: Bindings): readonly Term[];
}

/** Conditions that may be met in any order. In a nested rule they give an inner rule, which is believed. */
export interface Stage {
  readonly conditions: readonly Condition[];
  readonly innerRule: Pattern | undefined;
}

export type Consequence =
  | { readonly kind: "belief"; readonly formula: Pattern; readonly mayBeRule: boolean }
  /** The source is a proposition about sets, and whatever part of it is wanted follows. */
  | { readonly kind: "reduction" }
  | { readonly kind: "reaction"; readonly policy: Pattern }
  /** `known` has the places open that the act is to fill. */
  | { readonly kind: "look"; readonly act: Pattern; readonly known: Pattern };

export interface Transformer {
  /** The belief that it comes from, which is its first premise. A rule of the logic itself has none. */
  readonly source: Belief | undefined;
  readonly span: Span | undefined;
  readonly stages: readonly Stage[];
  readonly consequence: Consequence;
  /** It serves goals that match these. */
  readonly heads: readonly Pattern[];
  /** It runs forward from beliefs that match these. */
  readonly triggers: readonly Pattern[];
  /** The slots in each group must have different values. */
  readonly distinct: readonly (readonly number[])[];
  /** The slots that belong to one member of a quorum, and so keep no value from a trigger. */
  readonly local: readonly number[];
  readonly variableCount: number;
}

/** An act that would find out whether some instance of a proposition holds. */
export interface Look {
  readonly act: Structure;
  /** Its variables are numbered from 0. The look is needless once an instance or its denial is believed. */
  readonly known: Structure;
}

export interface Entry {
  readonly transformer: Transformer;
  readonly pattern: Pattern;
}

/** An agent's transformers. One whose source is not believed stays, and waits for it to return. */
export class Transformers {
  readonly byHead = new PatternIndex<Entry>();
  readonly byTrigger = new PatternIndex<Entry>();
  readonly looks = new PatternIndex<Entry>();
  hasReactions = false;
  readonly bySource = new Map<Belief, readonly Transformer[]>();

  add(source: Belief, transformers: readonly Transformer[]): void {
    this.bySource.set(source, [...(this.bySource.get(source) ?? []), ...transformers]);
    this.index(transformers);
  }

  /** Fills the indexes, which a snapshot leaves out. */
  reindex(): void {
    for (const transformers of this.bySource.values()) this.index(transformers);
  }

  private index(transformers: readonly Transformer[]): void {
    for (const transformer of transformers) {
      this.hasReactions ||= transformer.consequence.kind === "reaction";
      const byHead = transformer.consequence.kind === "look" ? this.looks : this.byHead;
      for (const pattern of transformer.heads) byHead.add(pattern.term, { transformer, pattern });
      for (const pattern of transformer.triggers)
        this.byTrigger.add(pattern.term, { transformer, pattern });
    }
  }
}

export function premise(term: Term): Premise {
  return { kind: "premise", pattern: new Pattern(term) };
}

/** A transformer that serves goals alone, and concludes `formula`. */
export function onDemand(
  formula: Term,
  conditions: readonly Condition[],
  variableCount: number,
  source?: Belief,
): Transformer {
  const pattern = new Pattern(formula);
  return {
    source,
    span: source?.span,
    stages: [{ conditions, innerRule: undefined }],
    consequence: { kind: "belief", formula: pattern, mayBeRule: false },
    heads: [pattern],
    triggers: [],
    distinct: [],
    local: [],
    variableCount,
  };
}
