/* Checks on the values that a built-in is given. Each returns its value, narrowed. */
import { nearest, ProgramError } from "../../kernel/diagnostic.js";
import { brief } from "./printer.js";
import {
  Character,
  Cons,
  Float,
  isKeyword,
  isSymbol,
  type LispSymbol,
  type List,
  symbolName,
  unwrapped,
  type Value,
} from "./values.js";

/** The longest list, array or string. A circular list is caught by this too. */
export const SIZE_LIMIT = 2_000_000;

export class WrongType extends ProgramError {
  constructor(
    readonly value: Value,
    expected: string,
  ) {
    super(`${brief(value)} is not ${expected}`);
  }
}

export function number(value: Value): number {
  if (typeof value === "number") return value;
  if (value instanceof Float) return value.value;
  throw new WrongType(value, "a number");
}

export function integer(value: Value): number {
  if (Number.isInteger(unwrapped(value))) return number(value);
  throw new WrongType(value, "a whole number");
}

export function index(value: Value, last = Infinity): number {
  if (integer(value) >= 0 && integer(value) <= last) return integer(value);
  throw new WrongType(value, last === Infinity ? "0 or more" : `an index from 0 to ${last}`);
}

export function size(length: number): number {
  if (length <= SIZE_LIMIT) return length;
  const limit = SIZE_LIMIT.toLocaleString("en");
  throw new ProgramError(`a list, array or string is circular, or longer than ${limit}`);
}

export function symbol(value: Value): LispSymbol {
  if (isSymbol(value)) return value;
  throw new WrongType(value, "a symbol that can be used as a name");
}

export function string(value: Value): string {
  if (typeof value === "string") return value;
  throw new WrongType(value, "a string");
}

/** A string, or the name of a symbol or a character. */
export function designatedString(value: Value): string {
  if (value === null || isSymbol(value)) return symbolName(value).replace(/^:/, "");
  if (value instanceof Character) return value.text;
  if (typeof value === "string") return value;
  throw new WrongType(value, "a string, symbol or character");
}

export function character(value: Value): string {
  if (value instanceof Character) return value.text;
  throw new WrongType(value, "a character");
}

export function cons(value: Value): Cons {
  if (value instanceof Cons) return value;
  throw new WrongType(value, "a non-empty list");
}

export function anyList(value: Value): List {
  if (value === null || value instanceof Cons) return value;
  throw new WrongType(value, "a list");
}

export function items(value: Value): Value[] {
  const found: Value[] = [];
  let rest: Value = anyList(value);
  for (; rest instanceof Cons; rest = rest.cdr) size(found.push(rest.car));
  if (rest !== null) throw new WrongType(value, "a proper list");
  return found;
}

/** A list is counted without a copy, so it may be of any length. A circle is found by Brent's method. */
export function listLength(list: List): number {
  let count = 0;
  let marked: Value = null;
  let rest: Value = list;
  for (; rest instanceof Cons; rest = rest.cdr) {
    if (rest === marked) throw new ProgramError("a list is circular");
    if ((++count & (count - 1)) === 0) marked = rest;
  }
  if (rest !== null) throw new WrongType(list, "a proper list");
  return count;
}

/** Keyword arguments by name. */
export function keywords<Name extends string>(
  args: readonly Value[],
  allowed: readonly Name[],
): Partial<Record<Name, Value>> {
  const found: Partial<Record<Name, Value>> = {};
  for (let i = 0; i < args.length; i += 2) {
    const key = args[i]!;
    const names = allowed.map((name) => `:${name}`);
    const name = allowed[isSymbol(key) ? names.indexOf(key.functor.name) : -1];
    if (name === undefined) throw new UnknownKeyword(key, names);
    if (i + 1 === args.length) throw new ProgramError(`${brief(key)} has no value after it`);
    if (!(name in found)) found[name] = args[i + 1]!;
  }
  return found;
}

export class UnknownKeyword extends ProgramError {
  constructor(
    readonly keyword: Value,
    known: readonly string[],
  ) {
    const name = isSymbol(keyword) ? keyword.functor.name : "";
    const guess = nearest(name, known) ?? known.find((full) => name && full.startsWith(name));
    super(
      isKeyword(keyword)
        ? `there is no keyword ${brief(keyword)} here`
        : `${brief(keyword)} stands where a keyword should`,
      { fix: guess ? `Did you mean ${guess}?` : `The keywords are ${known.join(" ")}.` },
    );
  }
}
