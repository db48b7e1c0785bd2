/* What the rule engine runs. A world's `=>`, `derive` rules, connectives and paths are all translated to these. */
import type { Span } from "../../kernel/source.js";
import type { Bindings } from "../../logic/bindings.js";
import { INTERNAL, NONDERIVABLE, normalised } from "../../logic/formula.js";
import type { View } from "../../logic/goal.js";
import { hasOpenPredicate } from "../../logic/pattern-index.js";
import { functor, isStructure, isVariable, type Structure, type Term } from "../../logic/term.js";
import { variablesOf } from "../../logic/variables.js";

/** Negation as failure, like `nonderivable`, where no belief is to be shown for it. */
export const ABSENT = functor("absent", 1, INTERNAL);

export interface Premise {
  readonly kind: "premise";
  readonly term: Term;
  /** Whether its variables may take sets, which otherwise they never do. */
  readonly bindsSets?: boolean;
}

/** Met when the term holds for enough different values of its last argument, which occurs nowhere else. */
export interface Quorum {
  readonly kind: "quorum";
  readonly term: Structure;
  readonly needed: number;
  /** The values that do not count. */
  readonly except: readonly Term[];
}

/** Its class must be declared for snapshots. It must give the same values whenever it has the same inputs. */
export interface Procedure {
  /** Set if it only tests, and its verdict can change even so. */
  readonly isVolatile?: boolean;
  values(inputs: readonly Term[], view: View): readonly Term[];
}

/** Met by each value that is worked out. It rests on no belief. */
export interface Computation {
  readonly kind: "computation";
  readonly procedure: Procedure;
  readonly inputs: readonly Term[];
  readonly result: Term;
}

export type Condition = Premise | Quorum | Computation;

/** Two terms that must differ. */
export type Pair = readonly [Term, Term];

/** When a rule is applied. */
type Use =
  /** Whenever its conditions are met. */
  | "always"
  /** For a goal that its head matches. */
  | "backward"
  /** The same, and also from a premise that is run forward. */
  | "both ways"
  /** Only from a premise that is run forward. Its head is a policy to act on. */
  | "reaction"
  /** For a goal that matches what it `serves`. Its head names an act that would find out. */
  | "look"
  /** For a goal that its head matches, only to make goals of its premises. It concludes nothing. */
  | "seek"
  /** Never: it records how one belief was reached by other means. */
  | "record";

export interface Rule {
  readonly head: Term;
  /** They may be met in any order. */
  readonly conditions: readonly Condition[];
  readonly apart: readonly Pair[];
  readonly variableCount: number;
  readonly use: Use;
  readonly span: Span | undefined;
  /** The belief that the rule comes from. If there is one, it is the first condition, and is never sought. */
  readonly source?: Structure | undefined;
  readonly serves?: readonly Term[];
  /** Whether terms that keep growing are an error. Otherwise they are cut off, with a warning. */
  readonly mustFinish?: boolean;
  /** How many rule applications its conclusions may be from the hypotheses. */
  readonly depthLimit?: number;
  /** Whether it was made for one goal. It may be dropped, since that goal would make it again. */
  readonly isTemporary?: boolean;
  /** Whether it records a denial that belief revision has concluded. */
  readonly isByRevision?: boolean;
}

export function premise(term: Term): Premise {
  return { kind: "premise", term };
}

/** A rule with only what is given. Its source becomes its first condition. */
export function rule(parts: Pick<Rule, "head" | "conditions" | "use"> & Partial<Rule>): Rule {
  const { source, head, apart = [] } = parts;
  const conditions = source ? [premise(source), ...parts.conditions] : parts.conditions;
  let variableCount = 0;
  for (const each of [
    head,
    ...(parts.serves ?? []),
    ...conditions.flatMap(termsOf),
    ...apart.flat(),
  ])
    for (const slot of slotsOf(each)) variableCount = Math.max(variableCount, slot + 1);
  return { span: undefined, ...parts, conditions, apart, variableCount };
}

/** The rule with the values that its variables have been given. */
export function instanceOf(general: Rule, bindings: Bindings): Rule {
  const instance = <Kind extends Term>(term: Kind): Kind =>
    isStructure(term) && term.ground ? term : (normalised(bindings.resolve(term)) as Kind);
  const conditions = general.conditions.map((each): Condition => {
    if (each.kind === "computation")
      return { ...each, inputs: each.inputs.map(instance), result: instance(each.result) };
    if (each.kind === "premise") return { ...each, term: instance(each.term) };
    return { ...each, term: instance(each.term), except: each.except.map(instance) };
  });
  return {
    ...general,
    head: instance(general.head),
    conditions,
    apart: general.apart.map(([one, other]) => [instance(one), instance(other)]),
    variableCount: bindings.size,
  };
}

export function termsOf(condition: Condition): readonly Term[] {
  if (condition.kind === "computation") return [...condition.inputs, condition.result];
  return condition.kind === "quorum" ? [condition.term, ...condition.except] : [condition.term];
}

/** Ordering a join asks for the slots of the same few terms again and again. */
const knownSlots = new WeakMap<object, readonly number[]>();
const NO_SLOTS: readonly number[] = [];

/** In rising order. */
export function slotsOf(term: Term): readonly number[] {
  if (typeof term !== "object" || term.ground) return NO_SLOTS;
  if (isVariable(term)) return [term.slot];
  let slots = knownSlots.get(term);
  if (slots === undefined) {
    slots = [...new Set(variablesOf(term).map(({ slot }) => slot))].sort((a, b) => a - b);
    knownSlots.set(term, slots);
  }
  return slots;
}

/** Whether it says that its one argument cannot be derived. */
export function isAbsence(term: Term): term is Structure & { readonly absence: true } {
  return isStructure(term) && (term.functor === NONDERIVABLE || term.functor === ABSENT);
}

/** Whether the predicate that it is filed under depends on the values of its variables. */
export function isOpen(term: Term): boolean {
  return hasOpenPredicate(term) || (isAbsence(term) && isOpen(term.args[0]!));
}

/** Whether its premises give a value to every variable of its head, so that a goal need give none. */
export function isRangeRestricted({ head, conditions }: Rule): boolean {
  const given = conditions.flatMap((each) => {
    if (each.kind === "computation") return slotsOf(each.result);
    return isAbsence(each.term) ? [] : slotsOf(each.term);
  });
  return slotsOf(head).every((slot) => given.includes(slot));
}
