/*
 * Between Lisp data and terms. A list that begins with a symbol is a structure, `(not p)` is strong
 * negation, and any other list is a list.
 */
import { ProgramError } from "../../kernel/diagnostic.js";
import { EMPTY_LIST, listOf, PAIR, splitList } from "../../logic/list.js";
import { NEGATION } from "../../logic/literal.js";
import { atom, functor, isText, isVariable, Structure, type Term } from "../../logic/term.js";
import { rounded } from "../../logic/arithmetic.js";
import { size, WrongType } from "./checks.js";
import { NESTING_LIMIT } from "./reader.js";
import {
  Cons,
  Float,
  isSymbol,
  LispObject,
  type LispSymbol,
  toList,
  type Value,
} from "./values.js";

const NOT = atom("not");

/** Symbols such as `?x` stay atoms, unless `variables` gives a term for them. */
export function toTerm(
  value: Value,
  variables?: (symbol: LispSymbol) => Term | undefined,
  depth = 0,
): Term {
  if (value === null) return EMPTY_LIST;
  if (typeof value !== "object") return typeof value === "number" ? rounded(value) : value;
  if (isSymbol(value)) return variables?.(value) ?? value;
  if (value instanceof Float) return rounded(value.value);
  if (value instanceof LispObject) throw new WrongType(value, "something that a fact can hold");
  if (depth > NESTING_LIMIT)
    throw new ProgramError(`lists are nested more than ${NESTING_LIMIT} deep`);
  const items: Term[] = [];
  let rest: Value = value;
  for (; rest instanceof Cons; rest = rest.cdr)
    size(items.push(toTerm(rest.car, variables, depth + 1)));
  return rest === null ? fromItems(items) : listOf(items, toTerm(rest, variables));
}

/** The term for a Lisp list with these items. */
export function fromItems(items: readonly Term[]): Term {
  const [head] = items;
  if (!(head instanceof Structure) || head !== head.functor.atom || head === EMPTY_LIST)
    return listOf(items);
  const args = items.slice(1);
  return new Structure(
    head === NOT && args.length === 1 ? NEGATION : functor(head.functor.name, args.length),
    args,
  );
}

/** `(rain)` and `rain` are equal as terms, but each comes back as it was written. */
export function toValue(term: Term): Value {
  if (typeof term === "number") return Number.isInteger(term) ? term : new Float(term);
  if (typeof term !== "object") return term;
  if (isVariable(term)) return atom(term.name);
  if (term === EMPTY_LIST) return null;
  if (term === term.functor.atom || isText(term)) return term.functor.atom!;
  if (term.functor !== PAIR) return literalToValue(term);
  const { items, tail } = splitList(term);
  return toList(items.map(toValue), toValue(tail));
}

/** A literal is always a list, even with no arguments. */
export function literalToValue({ functor: head, args }: Structure): Cons {
  return new Cons(head === NEGATION ? NOT : atom(head.name), toList(args.map(toValue)));
}
