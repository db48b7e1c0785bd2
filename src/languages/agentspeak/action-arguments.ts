/* The checks that internal actions make on their arguments, and the error by which an action fails. */
import { EMPTY_LIST, splitList } from "../../logic/list.js";
import { isStructure, isText, spellingOf, type Structure, type Term } from "../../logic/term.js";
import { isLiteral } from "./forms.js";
import { print } from "./printer.js";

/** Fails the action with a reason. */
export class ActionError extends Error {
  constructor(
    message: string,
    readonly error = "internal_action",
  ) {
    super(message);
  }
}

export function wrong(term: Term, wanted: string): ActionError {
  return new ActionError(`${print(term)} is not ${wanted}`, "wrong_arguments");
}

export function number(term: Term): number {
  if (typeof term === "number") return term;
  throw wrong(term, "a number");
}

export function integer(term: Term): number {
  return Math.trunc(number(term));
}

/** The characters of a string or a text; undefined for any other term. */
export function asString(term: Term): string | undefined {
  return typeof term === "string" || isText(term) ? spellingOf(term) : undefined;
}

export function string(term: Term): string {
  const characters = asString(term);
  if (characters !== undefined) return characters;
  throw wrong(term, "a string");
}

export function items(term: Term): Term[] {
  const { items: found, tail } = splitList(term);
  if (tail === EMPTY_LIST || found.length > 0) return found;
  throw wrong(term, "a list");
}

export function literal(term: Term): Structure {
  if (isLiteral(term)) return term;
  throw wrong(term, "a literal");
}

export function isAtom(term: Term): term is Structure & { readonly atom: true } {
  return isLiteral(term) && term.args.length === 0 && !term.annotations;
}

/** Whether an option is given as this atom, or as a text of the same characters. */
export function isNamed(term: Term | undefined, wanted: string): boolean {
  return isStructure(term) && spellingOf(term) === wanted;
}

/** The name that an atom or a string gives. */
export function name(term: Term): string {
  if (typeof term === "string") return term;
  if (isStructure(term) && term.args.length === 0)
    return term.functor.spelling ?? term.functor.name;
  throw wrong(term, "a name");
}

export function pattern(text: Term, flags = ""): RegExp {
  // Java takes flags at the front of the expression.
  const [, own = "", expression] = /^(?:\(\?([ims]+)\))?(.*)$/s.exec(string(text))!;
  try {
    return new RegExp(expression!, flags + own);
  } catch (error) {
    throw error instanceof SyntaxError ? wrong(text, "a regular expression") : error;
  }
}
