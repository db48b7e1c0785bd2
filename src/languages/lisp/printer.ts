import { ProgramError } from "../../kernel/diagnostic.js";
import { rounded } from "../../logic/arithmetic.js";
import { PACKAGE_PREFIX } from "./tokens.js";
import {
  Character,
  Cons,
  Float,
  isNamed,
  isSymbol,
  LispArray,
  symbolName,
  toList,
  type Value,
} from "./values.js";

/** A name that would be read as something else, whatever its case. */
const NEEDS_BARS =
  /[\s()'`,";|\\‘’“”]|^#|^\.?$|^[+-]?(\d+(\.\d*|\/\d+)?|\.\d+)([EDFSL][+-]?\d+)?$/iu;

export const CHARACTER_NAMES: ReadonlyMap<string, string> = new Map([
  [" ", "Space"],
  ["\n", "Newline"],
  ["\t", "Tab"],
  ["\r", "Return"],
]);

const LONGEST_OUTPUT = 50_000_000;

/** A language's own way of writing a value, if it has one. */
export type Spelling = (value: Value) => string | undefined;

/** As `prin1` writes it: the reader would read it back. */
export function written(value: Value, spelling?: Spelling): string {
  return whole(value, true, spelling);
}

/** As `princ` writes it, for people. */
export function displayed(value: Value, spelling?: Spelling): string {
  return whole(value, false, spelling);
}

/** Short enough for a message. */
export function brief(value: Value): string {
  const text = print(value, true, 80);
  return text.length > 80 ? `${text.slice(0, 76)} ...` : text;
}

function whole(value: Value, escaped: boolean, spelling: Spelling | undefined): string {
  const text = print(value, escaped, LONGEST_OUTPUT, spelling);
  if (text.length > LONGEST_OUTPUT)
    throw new ProgramError("a list is circular, or too long to print");
  return text;
}

/** Stops soon after `limit` characters. */
function print(root: Value, escaped: boolean, limit: number, spelling?: Spelling): string {
  const pieces: string[] = [];
  let length = 0;
  const write = (text: string): number => (length += pieces[pieces.push(text) - 1]!.length);
  /** What is left of each list that is open. */
  const open: Value[] = [];
  for (let value = root; length <= limit;) {
    if (value instanceof LispArray && value.dimensions.length === 1) {
      write(value.items.length === 0 ? "#()" : "#(");
      if (value.items.length > 0) {
        open.push(toList(value.items.slice(1)));
        value = value.items[0]!;
        continue;
      }
    } else if (value instanceof Cons) {
      const rest = value.cdr;
      const isQuote = isNamed(value.car, "quote") && rest instanceof Cons && rest.cdr === null;
      write(isQuote ? "'" : "(");
      if (!isQuote) open.push(rest);
      value = isQuote ? rest.car : value.car;
      continue;
    } else {
      const own = spelling?.(value);
      const readsBack = !escaped || !isSymbol(value) || isBare(own ?? "", symbolName(value));
      write(own !== undefined && readsBack ? own : printAtom(value, escaped));
    }
    for (; open.at(-1) === null; open.pop()) write(")");
    const rest = open.pop();
    if (rest === undefined) break;
    write(rest instanceof Cons ? " " : " . ");
    open.push(rest instanceof Cons ? rest.cdr : null);
    value = rest instanceof Cons ? rest.car : rest;
  }
  return pieces.join("");
}

/** Whether a text, without bars, is read as the symbol of this name. */
function isBare(text: string, name: string): boolean {
  return text.toUpperCase() === name && !NEEDS_BARS.test(text) && !PACKAGE_PREFIX.test(text);
}

function printAtom(value: Exclude<Value, Cons>, escaped: boolean): string {
  if (typeof value === "number") return String(rounded(value));
  if (value instanceof Float) return printAtom(value.value, escaped);
  if (typeof value === "string") return escaped ? `"${value.replace(/["\\]/g, "\\$&")}"` : value;
  if (value === null || isSymbol(value)) {
    const name = symbolName(value);
    if (!escaped) return name.replace(/^:(?=.)/, "");
    return isBare(name, name) ? name : `|${name.replace(/[|\\]/g, "\\$&")}|`;
  }
  if (!(value instanceof Character)) return `#<${value.describe()}>`;
  return escaped ? `#\\${CHARACTER_NAMES.get(value.text) ?? value.text}` : value.text;
}
