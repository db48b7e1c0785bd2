import { ProgramError } from "../../kernel/diagnostic.js";
import { rounded } from "../../logic/arithmetic.js";
import { Character, Cons, isNamed, isSymbol, LispArray, symbolName, type Value } from "./values.js";

/** A name that would be read as something else. */
const NEEDS_BARS = /[\p{Ll}\s()'`,";]|^#|^\.?$|^[+-]?(\d+(\.\d*|\/\d+)?|\.\d+)([EDFSL][+-]?\d+)?$/u;

export const CHARACTER_NAMES: ReadonlyMap<string, string> = new Map([
  [" ", "Space"],
  ["\n", "Newline"],
  ["\t", "Tab"],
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
      write(value.items.length === 0 ? "#()" : "#");
      if (value.items.length > 0) {
        value = value.items.reduceRight((rest: Value, item) => new Cons(item, rest), null);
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
      write(spelling?.(value) ?? printAtom(value, escaped));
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

function printAtom(value: Exclude<Value, Cons>, escaped: boolean): string {
  if (typeof value === "number") return String(rounded(value));
  if (typeof value === "string") return escaped ? `"${value.replace(/["\\]/g, "\\$&")}"` : value;
  if (value === null || isSymbol(value)) {
    const name = symbolName(value);
    if (!escaped) return name.replace(/^:(?=.)/, "");
    return NEEDS_BARS.test(name) ? `|${name}|` : name;
  }
  if (!(value instanceof Character)) return `#<${value.describe()}>`;
  return escaped ? `#\\${CHARACTER_NAMES.get(value.text) ?? value.text}` : value.text;
}
