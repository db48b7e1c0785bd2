/* What lists, strings and vectors have in common: length, parts, order and mapping. */
import * as check from "../checks.js";
import type { Implementation, Library, Lisp } from "../instructions.js";
import {
  Character,
  Cons,
  Float,
  isSymbol,
  LispArray,
  T,
  toList,
  truth,
  type Value,
} from "../values.js";
import { family } from "./family.js";
import { tails } from "./lists.js";

type Kind = "list" | "string" | "vector";

export function elements(lisp: Lisp, sequence: Value): Value[] {
  if (sequence === null || sequence instanceof Cons) return lisp.items(sequence);
  if (typeof sequence !== "string" && !(sequence instanceof LispArray)) {
    throw new check.WrongType(sequence, "a list, string or vector");
  }
  const items =
    typeof sequence === "string"
      ? sequence.split("").map((c) => new Character(c))
      : [...sequence.items];
  lisp.spend(items.length >> 2);
  return items;
}

function build(kind: Kind, items: Value[]): Value {
  check.size(items.length);
  if (kind === "string") return items.map(check.character).join("");
  return kind === "list" ? toList(items) : new LispArray([items.length], items);
}

/** A sequence of the same kind as `model`. */
export function like(model: Value, items: Value[]): Value {
  return build(
    typeof model === "string" ? "string" : model instanceof LispArray ? "vector" : "list",
    items,
  );
}

function kindNamed(type: Value): Kind {
  const name = isSymbol(type) ? type.functor.name.replace("simple-", "") : "";
  if (name === "list" || name === "string" || name === "vector") return name;
  throw new check.WrongType(type, "LIST, STRING or VECTOR");
}

export function bounds(length: number, start: Value = 0, end: Value = null): [number, number] {
  const last = end === null ? length : check.index(end, length);
  return [check.index(start, last), last];
}

export function keyed(lisp: Lisp, key: Value | undefined): (item: Value) => Value {
  return key ? (item) => lisp.call(key, [item]) : (item) => item;
}

/** The sequences' first items together, then their second, as far as the shortest goes. */
function zip(rows: readonly Value[][]): Value[][] {
  const length = Math.min(...rows.map((row) => row.length));
  return Array.from({ length }, (_, position) => rows.map((row) => row[position]!));
}

function columns(lisp: Lisp, sequences: readonly Value[]): Value[][] {
  return zip(sequences.map((sequence) => elements(lisp, sequence)));
}

function map(lisp: Lisp, callee: Value, sequences: readonly Value[]): Value[] {
  return columns(lisp, sequences).map((args) => lisp.call(callee, args));
}

const some: Implementation = (lisp, test, ...sequences) => {
  let found: Value = null;
  columns(lisp, sequences).some((args) => (found = lisp.call(test, args)) !== null);
  return found;
};

const every: Implementation = (lisp, test, ...sequences) =>
  truth(columns(lisp, sequences).every((args) => lisp.call(test, args) !== null));

const subseq: Implementation = (lisp, sequence, start, end = null) => {
  if (typeof sequence === "string") return sequence.slice(...bounds(sequence.length, start, end));
  const items = elements(lisp, sequence);
  return like(sequence, items.slice(...bounds(items.length, start, end)));
};

const elt: Implementation = (lisp, sequence, position) => {
  if (typeof sequence === "string")
    return new Character(sequence[check.index(position, sequence.length - 1)]!);
  const items = sequence instanceof LispArray ? sequence.items : lisp.items(sequence);
  return items[check.index(position, items.length - 1)]!;
};

const sort: Implementation = (lisp, sequence, before, ...keys) => {
  const key = keyed(lisp, check.keywords(keys, ["key"]).key);
  const precedes = (left: Value, right: Value): boolean =>
    lisp.call(before, [key(left), key(right)]) !== null;
  const items = elements(lisp, sequence).sort((left, right) =>
    precedes(left, right) ? -1 : +precedes(right, left),
  );
  if (!(sequence instanceof LispArray)) return like(sequence, items);
  items.forEach((item, position) => (sequence.items[position] = item));
  lisp.changes++;
  return sequence;
};

const reduce: Implementation = (lisp, combine, sequence, ...keys) => {
  const options = check.keywords(keys, ["initial-value", "key", "from-end"]);
  const items = elements(lisp, sequence).map(keyed(lisp, options.key));
  if (options["from-end"]) items.reverse();
  if (options["initial-value"] !== undefined) items.unshift(options["initial-value"]);
  if (items.length === 0) return lisp.call(combine, []);
  return items.reduce((total, item) =>
    lisp.call(combine, options["from-end"] ? [item, total] : [total, item]),
  );
};

const coerce: Implementation = (lisp, value, type) => {
  const name = isSymbol(type) ? type.functor.name : "";
  if (type === T) return value;
  if (name.endsWith("float")) return new Float(check.number(value));
  if (name === "number" || name === "real")
    return value instanceof Float ? value : check.number(value);
  if (name === "character") return elt(lisp, check.designatedString(value), 0);
  return build(kindNamed(type), elements(lisp, value));
};

const length: Implementation = (lisp, sequence) => {
  if (typeof sequence === "string") return sequence.length;
  if (sequence instanceof LispArray) return sequence.items.length;
  if (!(sequence instanceof Cons)) return elements(lisp, sequence).length;
  const count = check.listLength(sequence);
  lisp.spend(count >> 2);
  return count;
};

const concatenate: Implementation = (lisp, type, ...parts) =>
  build(
    kindNamed(type),
    parts.flatMap((part) => elements(lisp, part)),
  );

const reverse: Implementation = (lisp, sequence) =>
  like(sequence, elements(lisp, sequence).reverse());

export const SEQUENCES: Library = {
  ...family({ reverse, nreverse: reverse, length }, (run) => [1, 1, run]),
  ...family({ elt, char: elt, schar: elt, coerce }, (run) => [2, 2, run]),
  ...family({ sort, "stable-sort": sort, reduce, some, every }, (run) => [2, Infinity, run]),
  subseq: [2, 3, subseq],
  "copy-seq": [1, 1, (lisp, sequence) => subseq(lisp, sequence, 0)],
  concatenate: [1, Infinity, concatenate],
  notany: [2, Infinity, (lisp, ...args) => truth(some(lisp, ...args) === null)],
  notevery: [2, Infinity, (lisp, ...args) => truth(every(lisp, ...args) === null)],
  mapcar: [
    2,
    Infinity,
    (lisp, callee, ...lists) => toList(map(lisp, callee, lists.map(check.anyList))),
  ],
  mapcan: [
    2,
    Infinity,
    (lisp, callee, ...lists) =>
      toList(map(lisp, callee, lists).flatMap((list) => lisp.items(list))),
  ],
  mapc: [
    2,
    Infinity,
    (lisp, callee, ...lists) => {
      map(lisp, callee, lists);
      return lists[0]!;
    },
  ],
  maplist: [
    2,
    Infinity,
    (lisp, callee, ...lists) =>
      toList(zip(lists.map((list) => tails(lisp, list))).map((args) => lisp.call(callee, args))),
  ],
  map: [
    3,
    Infinity,
    (lisp, type, callee, ...sequences) => {
      const results = map(lisp, callee, sequences);
      return type === null ? null : build(kindNamed(type), results);
    },
  ],
};
