/*
 * Between terms and JavaScript's own values. A JavaScript string becomes an atom and is never
 * parsed, so whatever it holds stays data.
 */
import { annotationsOf, withAnnotations } from "./annotations.js";
import { EMPTY_LIST, isList, listOf, splitList } from "./list.js";
import { atomOf, complement, isNegative } from "./literal.js";
import { atom, isVariable, passingAtom, Structure, structure, type Term } from "./term.js";

export interface PlainStructure {
  /** With `~` in front for a negative literal. */
  readonly name: string;
  readonly args: readonly Plain[];
  readonly annotations?: readonly Plain[];
}

/** Atoms and strings both arrive as strings, and an unbound variable as `undefined`. */
export type Plain = number | string | boolean | undefined | readonly Plain[] | PlainStructure;

/** What can be made into a term: a plain value, a term, or `{ text }` for a string. */
export type Termlike =
  | number
  | string
  | boolean
  | Structure
  | { readonly text: string }
  | readonly Termlike[]
  | TermlikeStructure;

export interface TermlikeStructure {
  readonly name: string;
  readonly args?: readonly Termlike[];
  readonly annotations?: readonly Termlike[];
}

export function toPlain(term: Term): Plain {
  if (typeof term !== "object") return term;
  if (isVariable(term)) return undefined;
  if (isList(term)) return splitList(term).items.map(toPlain);
  const plain = toPlainStructure(term);
  if (term !== term.functor.atom) return plain;
  return plain.name === "true" ? true : plain.name === "false" ? false : plain.name;
}

export function toPlainStructure(term: Structure): PlainStructure {
  const { functor, args } = atomOf(term);
  const name = (isNegative(term) ? "~" : "") + functor.name.replace(/^'([^]*\.[^]*)'$/, "$1");
  const plain = { name, args: args.map(toPlain) };
  return term.annotations ? { ...plain, annotations: term.annotations.items.map(toPlain) } : plain;
}

/** A bare name with a full stop in it calls an action, so data has such a name in quotes. */
function inert(name: string): string {
  return name.includes(".") ? `'${name}'` : name;
}

export function fromPlain(value: Termlike): Term {
  if (typeof value === "number" || value instanceof Structure) return value;
  if (typeof value === "string" || typeof value === "boolean")
    return value === "[]" ? "[]" : passingAtom(inert(String(value)));
  if (Array.isArray(value))
    return value.length > 0 ? listOf((value as Termlike[]).map(fromPlain)) : EMPTY_LIST;
  if (value && "text" in value && typeof value.text === "string") return value.text;
  if (value && "name" in value && typeof value.name === "string") {
    return withAnnotations(
      literal(value.name, ...(value.args ?? [])),
      annotationsOf((value.annotations ?? []).map(fromPlain)),
    );
  }
  throw new TypeError(`${JSON.stringify(value) ?? "undefined"} cannot be made into a term`);
}

/** A literal from its name, with `~` in front if it is negative, and its arguments. */
export function literal(name: string, ...args: readonly Termlike[]): Structure {
  if (name.startsWith("~")) return complement(literal(name.slice(1), ...args));
  return args.length > 0 ? structure(inert(name), ...args.map(fromPlain)) : atom(inert(name));
}
