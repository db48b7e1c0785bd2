/* Equality, and the tests of a value's type. */
import { ProgramError } from "../../../kernel/diagnostic.js";
import { rounded } from "../../../logic/arithmetic.js";
import { number } from "../checks.js";
import { family } from "./family.js";
import { HashTable } from "../hash-table.js";
import { Builtin, Closure, type Library, type Lisp } from "../instructions.js";
import { brief } from "../printer.js";
import { NESTING_LIMIT } from "../reader.js";
import {
  Character,
  Cons,
  Float,
  isKeyword,
  isSymbol,
  LispArray,
  T,
  truth,
  type Value,
} from "../values.js";

function isNumber(value: Value): boolean {
  return typeof value === "number" || value instanceof Float;
}

/** Numbers, characters and strings are the same when they look the same. */
export function eql(left: Value, right: Value): boolean {
  if (left === right) return true;
  if (isNumber(left)) return isNumber(right) && rounded(number(left)) === rounded(number(right));
  return left instanceof Character && right instanceof Character && left.text === right.text;
}

function eqlIgnoringCase(left: Value, right: Value): boolean {
  const fold = (value: Value): Value => {
    if (value instanceof Character) return new Character(value.text.toLowerCase());
    return typeof value === "string" ? value.toLowerCase() : value;
  };
  return eql(fold(left), fold(right));
}

function equal(lisp: Lisp, left: Value, right: Value, same = eql): boolean {
  const pending = [left, right];
  while (pending.length > 0) {
    const one = pending.pop()!;
    const other = pending.pop()!;
    if (same(one, other)) continue;
    lisp.spend(1);
    if (one instanceof Cons && other instanceof Cons) {
      pending.push(one.cdr, other.cdr, one.car, other.car);
    } else if (same !== eql && one instanceof LispArray && other instanceof LispArray) {
      if (one.dimensions.join() !== other.dimensions.join()) return false;
      one.items.forEach((item, i) => pending.push(item, other.items[i]!));
    } else {
      return false;
    }
  }
  return true;
}

const TYPES: Record<string, (value: Value) => boolean> = {
  null: (value) => value === null,
  not: (value) => value === null,
  endp: (value) => value === null,
  atom: (value) => !(value instanceof Cons),
  consp: (value) => value instanceof Cons,
  listp: (value) => value === null || value instanceof Cons,
  symbolp: (value) => value === null || isSymbol(value),
  keywordp: isKeyword,
  numberp: isNumber,
  realp: isNumber,
  integerp: Number.isInteger,
  floatp: (value) => value instanceof Float,
  stringp: (value) => typeof value === "string",
  characterp: (value) => value instanceof Character,
  functionp: (value) => value instanceof Builtin || value instanceof Closure,
  arrayp: (value) => value instanceof LispArray || typeof value === "string",
  vectorp: (value) =>
    value instanceof LispArray ? value.dimensions.length === 1 : typeof value === "string",
  "hash-table-p": (value) => value instanceof HashTable,
};

/** The types that TYPEP knows by name. Most are named after their tests. */
const NAMED_TYPES = new Map<string, (value: Value) => boolean>([
  ...Object.entries(TYPES)
    .filter(([name]) => name !== "not" && name !== "endp")
    .map(([name, test]) => [name.replace(/-?p$/, ""), test] as const),
  ["t", () => true],
  ["fixnum", Number.isInteger],
  ["boolean", (value) => value === null || value === T],
  ["sequence", (value) => TYPES.listp!(value) || TYPES.vectorp!(value)],
]);

function isOfType(lisp: Lisp, value: Value, type: Value, depth = 0): boolean {
  if (type === null) return false;
  const [head, ...parts] = type instanceof Cons ? lisp.items(type) : [type];
  const name = isSymbol(head) && depth < NESTING_LIMIT ? head.functor.name : "";
  const holds = (part: Value): boolean => isOfType(lisp, value, part, depth + 1);
  if (name === "or") return parts.some(holds);
  if (name === "and") return parts.every(holds);
  if (name === "not") return !parts.some(holds);
  if (name === "member" || name === "eql") return parts.some((part) => eql(part, value));
  const test = parts.length === 0 && NAMED_TYPES.get(name);
  if (test) return test(value);
  throw new ProgramError(`Conatus does not support the type ${brief(type)}`);
}

export const EQUALITY: Library = {
  eq: [2, 2, (_, left, right) => truth(eql(left, right))],
  eql: [2, 2, (_, left, right) => truth(eql(left, right))],
  equal: [2, 2, (lisp, left, right) => truth(equal(lisp, left, right))],
  equalp: [2, 2, (lisp, left, right) => truth(equal(lisp, left, right, eqlIgnoringCase))],
  typep: [2, 2, (lisp, value, type) => truth(isOfType(lisp, value, type))],
  ...family(TYPES, (test) => [1, 1, (_, value) => truth(test(value))]),
};
