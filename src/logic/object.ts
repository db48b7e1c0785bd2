/*
 * JSON's objects as terms. An object never changes, and its fields are in the order of their keys,
 * so two objects with the same fields unify however they were written.
 */
import { listOf, splitList } from "./list.js";
import { DEFAULT_NAMESPACE, Functor, hasFunctor, Structure, type Term } from "./term.js";

/** Its arguments are the list of keys, which are strings, and the list of their values. */
export const OBJECT = new Functor("object", 2, DEFAULT_NAMESPACE, {});

export function objectOf(fields: ReadonlyMap<string, Term>): Structure {
  const keys = [...fields.keys()].sort();
  return new Structure(OBJECT, [listOf(keys), listOf(keys.map((key) => fields.get(key)!))]);
}

/** Undefined if the term is not an object. */
export function fieldsOf(term: Term): Map<string, Term> | undefined {
  if (!hasFunctor(term, OBJECT)) return undefined;
  const [keys, values] = term.args.map((list) => splitList(list).items) as [string[], Term[]];
  return new Map(keys.map((key, at) => [key, values[at]!]));
}
