/*
 * Connectives, quantifiers and sets, as terms. A quantified variable is an atom of its own kind, so a
 * closed formula is ground, and can be believed, hashed and talked about like any other term.
 * Formulas are kept in one normal form, which the constructors here give.
 */
import { listOf, PAIR, splitList } from "./list.js";
import { complement, NEGATION } from "./literal.js";
import { compare, sortedSet } from "./order.js";
import {
  atom,
  DEFAULT_NAMESPACE,
  functor,
  type Functor,
  hasFunctor,
  isGround,
  isStructure,
  isVariable,
  Structure,
  type Term,
} from "./term.js";
import { mapVariables } from "./variables.js";

const LOGIC = "#logic";
const BOUND = "#bound";
/** A proposition with a set for an argument is filed apart, so that no variable meets the set. */
const PLURAL = "#plural";

/** The namespace of what the runtime believes for its own purposes. Users are never shown it. */
export const INTERNAL = "#internal";

/** Least, most, members: so many of the members are true. */
const ANDOR = functor("andor", 3, LOGIC);
/** Least, most, members: fewer than the least are true, or more than the most. */
export const THRESH = functor("thresh", 3, LOGIC);
/** How many, antecedents, consequents. */
export const ENTAILS = functor("=>", 3, LOGIC);
/** Variables, body. */
export const ALL = functor("all", 2, LOGIC);
export const EXISTS = functor("exists", 2, LOGIC);
/** Variables, range, scope, least, most, total. */
export const NEXISTS = functor("nexists", 6, LOGIC);
export const NONDERIVABLE = functor("nonderivable", 1);
/** In place of a number of `NEXISTS` that is not given. */
export const UNSTATED = -1;

/** The operands of a connective. They have no order. */
export function members(items: readonly Term[]): Structure {
  return new Structure(functor("members", items.length, LOGIC), items.toSorted(compare));
}

export function membersOf(term: Term | undefined): readonly Term[] {
  return (term as Structure).args;
}

/** A set of one is its member. */
export function setOf(items: readonly Term[]): Term {
  const sorted = sortedSet(items);
  return sorted.length === 1
    ? sorted[0]!
    : new Structure(functor("set", sorted.length, LOGIC), sorted);
}

export function isSet(term: Term | undefined): term is Structure & { readonly set: true } {
  return isStructure(term) && term.functor.namespace === LOGIC && term.functor.name === "set";
}

export function elementsOf(term: Term): readonly Term[] {
  return isSet(term) ? term.args : [term];
}

export function isUnordered({ name, namespace }: Functor): boolean {
  return namespace === LOGIC && (name === "set" || name === "members");
}

/** Whether its predicate, the first argument, is a variable. */
export function isApplication(term: Term): term is Structure & { readonly application: true } {
  return isStructure(term) && term.functor.namespace === LOGIC && term.functor.name === "apply";
}

/** A predicate or function, which may be a variable, with its arguments. */
export function predication(head: Term, args: readonly Term[]): Structure {
  if (!isStructure(head) || head.args.length > 0 || isBound(head))
    return new Structure(functor("apply", args.length + 1, LOGIC), [head, ...args]);
  if (args.length === 0) return head;
  return new Structure(
    functor(head.functor.name, args.length, args.some(isSet) ? PLURAL : DEFAULT_NAMESPACE),
    args,
  );
}

export function isPlural(term: Term): term is Structure & { readonly plural: true } {
  return isStructure(term) && term.functor.namespace === PLURAL;
}

export function pluralOf({ name, arity }: Functor): Functor {
  return functor(name, arity, PLURAL);
}

/** Whether it is a predicate with its arguments, and nothing of the logic's own. */
export function isAtomic(term: Term): term is Structure & { readonly atomic: true } {
  if (!isStructure(term) || term.functor === NEGATION || term.functor === NONDERIVABLE)
    return false;
  return term.functor.namespace === DEFAULT_NAMESPACE || term.functor.namespace === PLURAL;
}

export function isInternal({ functor: head, args }: Structure): boolean {
  return (
    head.namespace === INTERNAL ||
    (head === NONDERIVABLE && isStructure(args[0]) && isInternal(args[0])) ||
    ((head === ALL || head === EXISTS) && isStructure(args[1]) && isInternal(args[1]))
  );
}

export function isConnective(term: Term): boolean {
  return (
    isStructure(term) && term.functor.namespace === LOGIC && !isApplication(term) && !isSet(term)
  );
}

export function denial(formula: Term): Term {
  if (hasFunctor(formula, NEGATION)) return formula.args[0]!;
  return isStructure(formula) ? complement(formula) : new Structure(NEGATION, [formula]);
}

/** `nor` and `nand` are the denials of `or` and `and`. */
export function andor(least: number, most: number, operands: readonly Term[]): Term {
  const count = operands.length;
  if (least === 0 && most === 0) return denial(andor(1, count, operands));
  if (least === 0 && most === count - 1) return denial(andor(count, count, operands));
  return count === 1 && least === 1
    ? operands[0]!
    : new Structure(ANDOR, [least, most, members(operands)]);
}

/** The least and the most members that an `andor`, a `nor` or a `nand` allows, and the members. */
export function boundsOf(formula: Term): readonly [number, number, readonly Term[]] | undefined {
  const isDenied = hasFunctor(formula, NEGATION);
  const inner = isDenied ? denial(formula) : formula;
  if (!hasFunctor(inner, ANDOR)) return undefined;
  const [least, most] = inner.args as [number, number];
  const operands = membersOf(inner.args[2]);
  if (!isDenied) return [least, most, operands];
  return most === operands.length && (least === 1 || least === most)
    ? [0, least - 1, operands]
    : undefined;
}

export function bound(name: string): Structure {
  return functor(name, 0, BOUND).atom!;
}

export function isBound(term: Term): term is Structure & { readonly bound: true } {
  return isStructure(term) && term.functor.namespace === BOUND;
}

/** The variables that a quantifier, or an act that describes its object, binds. */
export function boundBy({ functor: head, args }: Structure): readonly Term[] {
  if (head === ALL || head === EXISTS || head === NEXISTS) return splitList(args[0]!).items;
  return head.name === "withsome" || head.name === "withall"
    ? elementsOf(args[0] ?? 0).filter(isBound)
    : [];
}

/** Puts terms in place of quantified variables, wherever an inner quantifier does not hide them. */
export function substitute(term: Term, values: ReadonlyMap<Term, Term>): Term {
  if (!isStructure(term)) return term;
  if (term.args.length === 0) return values.get(term) ?? term;
  const hidden = boundBy(term).filter((each) => values.has(each));
  const visible =
    hidden.length > 0 ? new Map([...values].filter(([key]) => !hidden.includes(key))) : values;
  return rebuilt(
    term,
    term.args.map((each) => substitute(each, visible)),
  );
}

/** The term and all the terms within it. */
export function partsOf(term: Term): Term[] {
  return isStructure(term) ? [term, ...term.args.flatMap(partsOf)] : [term];
}

/** Whether a name, or a quantified variable, is anywhere in a term. */
export function occurs(part: Term, term: Term): boolean {
  return part === term || (isStructure(term) && term.args.some((each) => occurs(part, each)));
}

/** The normal form of a term whose variables have been given values. */
export function normalised(term: Term): Term {
  return isStructure(term) && term.args.length > 0
    ? rebuilt(term, term.args.map(normalised))
    : term;
}

/** A term like this one with other arguments, in normal form. */
function rebuilt(term: Structure, args: readonly Term[]): Term {
  const { functor: head } = term;
  if (head === NEGATION) return denial(args[0]!);
  if (isUnordered(head)) return isSet(term) ? setOf(args) : members(args);
  if (isApplication(term)) return predication(args[0]!, args.slice(1));
  if (head.namespace === PLURAL && term.args.some(isSet)) return predication(atom(head.name), args);
  return args.every((each, at) => each === term.args[at]) ? term : new Structure(head, args);
}

/** Whether giving its variables values may take it out of normal form. */
export function isIrregular(term: Term): boolean {
  if (!isStructure(term) || term.ground) return false;
  if (isUnordered(term.functor) || isApplication(term) || isPlural(term)) return true;
  return (term.functor === NEGATION && isVariable(term.args[0])) || term.args.some(isIrregular);
}

/** Quantifies over the given variables of a formula, or over all. */
export function closure(
  quantifier: Functor,
  formula: Term,
  isWanted: (slot: number) => boolean = () => true,
): Term {
  if (isGround(formula)) return formula;
  const names = new Map<number, Structure>();
  const body = mapVariables(formula, (each) => {
    if (!isWanted(each.slot)) return each;
    let name = each.name.replace(/^\?/, "");
    while (!names.has(each.slot) && [...names.values()].includes(bound(name))) name += "2";
    if (!names.has(each.slot)) names.set(each.slot, bound(name));
    return names.get(each.slot)!;
  });
  return names.size === 0
    ? formula
    : new Structure(quantifier, [listOf([...names.values()]), normalised(body)]);
}

/**
 * How deeply it is nested. Negations and sets cannot pile up, so they do not count. Nor do the `free`
 * outermost levels of connectives, which ordinary rules and questions have.
 */
export function termDepth(term: Term, free = 2): number {
  if (!isStructure(term) || term.args.length === 0 || term.functor === PAIR) return 0;
  const isFlat = term.functor === NEGATION || isUnordered(term.functor);
  const isFree = !isFlat && free > 0 && isConnective(term);
  const inner = isFlat ? free : isFree ? free - 1 : 0;
  let deepest = 0;
  for (let i = 0; i < term.args.length; i++)
    deepest = Math.max(deepest, termDepth(term.args[i]!, inner));
  return isFlat || isFree ? deepest : deepest + 1;
}
