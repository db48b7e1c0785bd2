/*
 * AgentSpeak's syntax as terms, so that programs can pass formulas, bodies and plans about. Each of
 * these functors is apart from any that a program can name.
 */
import type { TriggerKind } from "../../intentions/plan-library.js";
import type { Span } from "../../kernel/source.js";
import { bare, union } from "../../logic/annotations.js";
import { EMPTY_LIST, PAIR } from "../../logic/list.js";
import { atomOf, NEGATION } from "../../logic/literal.js";
import { isBareName } from "../../logic/names.js";
import {
  atom,
  type Behaviour,
  DEFAULT_NAMESPACE,
  Functor,
  hasFunctor,
  isStructure,
  isVariable,
  Structure,
  type Term,
} from "../../logic/term.js";

export const SYNTAX_FUNCTORS: Functor[] = [];

function syntax(name: string, arity: number, behaviour: Behaviour = {}): Functor {
  SYNTAX_FUNCTORS.push(new Functor(name, arity, DEFAULT_NAMESPACE, behaviour));
  return SYNTAX_FUNCTORS.at(-1)!;
}

function table(
  names: readonly string[],
  make: (name: string) => Functor,
): ReadonlyMap<string, Functor> {
  return new Map(names.map((name) => [name, make(name)]));
}

const CODE: Behaviour = { quotes: true };

export const TRUE = atom("true");
export const FALSE = atom("false");
export const AND = syntax("&", 2);
export const OR = syntax("|", 2);
export const NOT = syntax("not", 1);
export const RELATIONS = table(["<", "<=", ">", ">=", "==", "\\==", "=", "=.."], (name) =>
  syntax(name, 2),
);

/** Java's conversion to a 32-bit integer, which stops at the ends of the range. */
function toInteger(value: number): number {
  return Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, value)) | 0;
}

export const ARITHMETIC: Readonly<Record<string, (left: number, right: number) => number>> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "**": (left, right) => left ** right,
  mod: (left, right) => left % right,
  div: (left, right) => (toInteger(right) === 0 ? NaN : (toInteger(left) / toInteger(right)) | 0),
};

export const OPERATORS = table(Object.keys(ARITHMETIC), (name) =>
  syntax(name, 2, {
    reduce: ({ args: [left, right] }) =>
      typeof left === "number" && typeof right === "number"
        ? ARITHMETIC[name]!(left, right)
        : undefined,
  }),
);
export const MINUS = syntax("-", 1, {
  reduce: ({ args: [value] }) => (typeof value === "number" ? -value : undefined),
});

/** What may stand before a literal in a step or a trigger. `+` and `-` serve both. */
const PREFIXES = table(
  ["!", "!!", "?", "+", "++", "+>", "-", "--", "-+", "+!", "-!", "+?", "-?", "^!", "^?"],
  (name) => syntax(name, 1),
);

/** A step, then the rest of the body. A variable in place of the rest stands for a whole body. */
export const SEQUENCE = syntax(";", 2, CODE);
export const EMPTY_BODY = syntax("{}", 0).atom!;
/** Label, trigger, context, body, goal condition, and a list of sub-plans. */
export const PLAN = syntax("plan", 6, CODE);
export const RULE = syntax(":-", 2, CODE);
/** In place of a plan's label or goal condition, where it has none. */
export const ABSENT = syntax("none", 0).atom!;

export interface PlanParts {
  readonly label: Term;
  readonly trigger: Term;
  readonly context: Term;
  readonly body: Term;
  readonly goalCondition: Term;
  readonly subPlans: Term;
}

export function planForm({
  label,
  trigger,
  context,
  body,
  goalCondition,
  subPlans,
}: PlanParts): Structure {
  return new Structure(PLAN, [label, trigger, context, body, goalCondition, subPlans]);
}

export function planParts({ args }: Structure): PlanParts {
  const [label, trigger, context, body, goalCondition, subPlans] = args as [
    Term,
    Term,
    Term,
    Term,
    Term,
    Term,
  ];
  return { label, trigger, context, body, goalCondition, subPlans };
}

export function prefixed(prefix: string, operand: Term): Structure {
  return new Structure(PREFIXES.get(prefix)!, [operand]);
}

export function prefixOf(term: Term): string | undefined {
  return isStructure(term) && PREFIXES.get(term.functor.name) === term.functor
    ? term.functor.name
    : undefined;
}

export function bodyOf(steps: readonly Term[]): Term {
  return steps.reduceRight(
    (after: Term, step) => new Structure(SEQUENCE, [step, after]),
    EMPTY_BODY,
  );
}

export function isBody(term: Term): boolean {
  return term === EMPTY_BODY || hasFunctor(term, SEQUENCE);
}

/** `{+b}` is read as a body of one step, and serves as a trigger too. */
export function triggerOf(term: Term): { kind: TriggerKind; literal: Term } | undefined {
  const only = hasFunctor(term, SEQUENCE) && term.args[1] === EMPTY_BODY ? term.args[0]! : term;
  const kind = prefixOf(only);
  return kind && /^[-+^][!?]?$/.test(kind)
    ? { kind: kind as TriggerKind, literal: (only as Structure).args[0]! }
    : undefined;
}

/** Whether the term is a predicate with its arguments, and no list, operator or piece of code. */
export function isLiteral(term: Term | undefined): term is Structure & { readonly literal: true } {
  return (
    isStructure(term) &&
    term.functor !== PAIR &&
    term !== EMPTY_LIST &&
    atomOf(term).functor.behaviour === undefined
  );
}

export function isOpenNegation(term: Term): boolean {
  return hasFunctor(term, NEGATION) && isVariable(term.args[0]);
}

/** `~X` once X has a value: that literal with one sign, and its annotations outside the sign. */
export function settledNegation(term: Term): Term {
  if (!hasFunctor(term, NEGATION) || !isLiteral(term.args[0])) return term;
  const [inner] = term.args as [Structure];
  return new Structure(NEGATION, [bare(atomOf(inner))], union(inner.annotations, term.annotations));
}

export function isInternalAction(term: Term): term is Structure & { readonly internal: true } {
  return isLiteral(term) && term.functor.name.includes(".") && isBareName(term.functor.name);
}

/** Where terms were written. A term that has been rebuilt since has no entry. */
export const spans = new WeakMap<Structure, Span>();

export function spanOf(term: Term): Span | undefined {
  return isStructure(term) ? spans.get(term) : undefined;
}
