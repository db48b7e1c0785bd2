/* Strings, characters and the names of symbols. */
import { ProgramError } from "../../../kernel/diagnostic.js";
import { Source } from "../../../kernel/source.js";
import * as check from "../checks.js";
import type { Implementation, Library } from "../instructions.js";
import { brief } from "../printer.js";
import { readAll } from "../reader.js";
import { Character, intern, toList, truth, type Value } from "../values.js";
import { family } from "./family.js";
import { bounds, elements } from "./sequences.js";

export function capitalized(text: string): string {
  return text
    .toLowerCase()
    .replace(/[\p{L}\d]+/gu, (word) => word[0]!.toUpperCase() + word.slice(1));
}

const upper = (text: string): string => text.toUpperCase();
const lower = (text: string): string => text.toLowerCase();

type Order = readonly [
  fold: (text: string) => string,
  holds: (left: string, right: string) => boolean,
];

const asItIs = (text: string): string => text;

/** Each comparison has one name that minds case, and one that does not. */
const ORDERS: readonly (readonly [string, string, Order[1]])[] = [
  ["=", "-equal", (left, right) => left === right],
  ["/=", "-not-equal", (left, right) => left !== right],
  ["<", "-lessp", (left, right) => left < right],
  [">", "-greaterp", (left, right) => left > right],
  ["<=", "-not-greaterp", (left, right) => left <= right],
  [">=", "-not-lessp", (left, right) => left >= right],
];

function prefixed(prefix: string, orders = ORDERS): Record<string, Order> {
  return Object.fromEntries(
    orders.flatMap(([exact, loose, holds]): [string, Order][] => [
      [prefix + exact, [asItIs, holds]],
      [prefix + loose, [lower, holds]],
    ]),
  );
}

/** Where two strings first differ, if they are in the order. */
function mismatch([fold, holds]: Order, one: Value, other: Value): number | null {
  const [left, right] = [fold(check.designatedString(one)), fold(check.designatedString(other))];
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  return holds(left, right) ? at : null;
}

const parseInteger: Implementation = (_, value, ...keys) => {
  const options = check.keywords(keys, ["start", "end", "junk-allowed"]);
  const whole = check.string(value);
  const text = whole.slice(...bounds(whole.length, options.start, options.end)).trim();
  const digits = /^[+-]?\d+/.exec(text)?.[0];
  if (digits === text || options["junk-allowed"])
    return digits === undefined ? null : Number(digits);
  throw new check.WrongType(text, "the digits of a whole number");
};

/** Allegro's SPLIT-REGEXP, for the patterns that name a separator: text, or a class such as `[ ,]+`. */
const split: Implementation = (_, separator, value) => {
  const pattern = check.string(separator);
  if (!/^(\[[^\]\\]+\]|\\?[^]|[^\\[\]().*+?{}|^$]+)[+*]?$/.test(pattern)) {
    throw new ProgramError(
      `Conatus splits at plain text or one class of characters, not at ${brief(pattern)}`,
    );
  }
  const literal = pattern.length === 1 || !/[\\[+*]/.test(pattern);
  try {
    return toList(check.string(value).split(literal ? pattern : new RegExp(pattern)));
  } catch (error) {
    throw error instanceof SyntaxError
      ? new check.WrongType(pattern, "a regular expression")
      : error;
  }
};

const makeString: Implementation = (lisp, length, ...keys) => {
  const filler = check.keywords(keys, ["initial-element", "element-type"])["initial-element"];
  lisp.spend(check.size(check.index(length)) >> 2);
  return (filler === undefined ? " " : check.character(filler)).repeat(check.index(length));
};

const readFromString: Implementation = (_, text) => {
  const [first] = readAll(new Source("a string", check.string(text)));
  if (!first) throw new check.WrongType(text, "something that can be read");
  return first.value;
};

const CHARACTER_TESTS = {
  "alpha-char-p": /\p{L}/u,
  alphanumericp: /[\p{L}\d]/u,
  "upper-case-p": /\p{Lu}/u,
  "lower-case-p": /\p{Ll}/u,
};

const TRIMS = {
  "string-trim": [true, true],
  "string-left-trim": [true, false],
  "string-right-trim": [false, true],
};

export const STRINGS: Library = {
  ...family(
    {
      string: asItIs,
      "string-upcase": upper,
      "string-downcase": lower,
      "string-capitalize": capitalized,
    },
    (change) => [1, 1, (_, value) => change(check.designatedString(value))],
  ),
  ...family(prefixed("string", ORDERS.slice(0, 1)), (order) => [
    2,
    2,
    (_, left, right) => truth(mismatch(order, left, right) !== null),
  ]),
  ...family(prefixed("string", ORDERS.slice(1)), (order) => [
    2,
    2,
    (_, left, right) => mismatch(order, left, right),
  ]),
  ...family(prefixed("char"), ([fold, holds]) => [
    2,
    2,
    (_, left, right) => truth(holds(fold(check.character(left)), fold(check.character(right)))),
  ]),
  ...family({ "char-upcase": upper, "char-downcase": lower }, (change) => [
    1,
    1,
    (_, value) => new Character(change(check.character(value))),
  ]),
  ...family(CHARACTER_TESTS, (pattern) => [
    1,
    1,
    (_, value) => truth(pattern.test(check.character(value))),
  ]),
  ...family(TRIMS, ([left, right]) => [
    2,
    2,
    (lisp, bag, value) => {
      const trimmed = new Set(elements(lisp, bag).map(check.character));
      const text = check.designatedString(value);
      let [start, end] = [0, text.length];
      while (left && start < end && trimmed.has(text[start]!)) start++;
      while (right && start < end && trimmed.has(text[end - 1]!)) end--;
      return text.slice(start, end);
    },
  ]),
  "make-string": [1, Infinity, makeString],
  "symbol-name": [1, 1, (_, symbol) => check.designatedString(symbol && check.symbol(symbol))],
  intern: [1, 2, (_, name) => intern(check.string(name))],
  "char-code": [1, 1, (_, value) => check.character(value).codePointAt(0)!],
  "code-char": [
    1,
    1,
    (_, code) => new Character(String.fromCodePoint(check.index(code, 0x10ffff))),
  ],
  "digit-char-p": [
    1,
    1,
    (_, value) => (/\d/.test(check.character(value)) ? Number(check.character(value)) : null),
  ],
  "parse-integer": [1, Infinity, parseInteger],
  "read-from-string": [1, 1, readFromString],
  "split-regexp": [2, 2, split],
  "split-re": [2, 2, split],
};
