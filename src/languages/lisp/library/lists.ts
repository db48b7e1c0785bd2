/* Building lists, and taking them apart. */
import { ProgramError } from "../../../kernel/diagnostic.js";
import * as check from "../checks.js";
import type { Implementation, Library, Lisp } from "../instructions.js";
import { NESTING_LIMIT } from "../reader.js";
import { Cons, toList, type Value } from "../values.js";
import { eql } from "./equality.js";
import { family } from "./family.js";

/** Each accessor's path from the list inwards: `a` for the car, `d` for the cdr. */
function accessorPaths(): Record<string, string> {
  const paths: Record<string, string> = { rest: "d" };
  const ordinals = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");
  ordinals.forEach((name, position) => (paths[name] = `${"d".repeat(position)}a`));
  for (let bits = 2; bits < 32; bits++) {
    const letters = Array.from(bits.toString(2).slice(1), (bit) => (bit === "0" ? "a" : "d"));
    paths[`c${letters.join("")}r`] = letters.reverse().join("");
  }
  return paths;
}

function follow(path: string, value: Value): Value {
  for (let i = 0; i < path.length && value !== null; i++) {
    const cell = check.anyList(value)!;
    value = path[i] === "a" ? cell.car : cell.cdr;
  }
  return value;
}

function replace(lisp: Lisp, cell: Value, part: "car" | "cdr", value: Value): Value {
  lisp.changes++;
  return (check.cons(cell)[part] = value);
}

const nthcdr: Implementation = (lisp, count, list) => {
  let rest = list;
  let skipped = 0;
  for (; skipped < check.index(count) && rest !== null; check.size(++skipped))
    rest = follow("d", rest);
  lisp.spend(skipped >> 2);
  return rest;
};

const append: Implementation = (lisp, ...lists) => {
  const front = lists.slice(0, -1).flatMap((list) => lisp.items(list));
  return toList(front.slice(0, check.size(front.length)), lists.at(-1) ?? null);
};

/** The list's cells, each the start of a tail. */
export function tails(lisp: Lisp, list: Value): Cons[] {
  const found: Cons[] = [];
  for (let rest: Value = check.anyList(list); rest instanceof Cons; rest = rest.cdr)
    check.size(found.push(rest));
  lisp.spend(found.length >> 2);
  return found;
}

const nconc: Implementation = (lisp, ...lists) =>
  lists.reduceRight((rest: Value, list) => {
    if (list === null) return rest;
    if (rest !== null) replace(lisp, tails(lisp, list).at(-1)!, "cdr", rest);
    return list;
  }, null);

/** Copies a tree, putting `change(part)` in place of each part for which that is defined. */
export function mapTree(
  lisp: Lisp,
  tree: Value,
  change: (part: Value) => Value | undefined,
  depth = 0,
): Value {
  if (depth > NESTING_LIMIT)
    throw new ProgramError(`lists are nested more than ${NESTING_LIMIT} deep`);
  const items: Value[] = [];
  for (let rest = tree; ; rest = rest.cdr) {
    lisp.spend(1);
    const changed = change(rest);
    if (changed !== undefined) return toList(items, changed);
    if (!(rest instanceof Cons)) return toList(items, rest);
    items.push(mapTree(lisp, rest.car, change, depth + 1));
  }
}

const getf: Implementation = (lisp, list, indicator, otherwise = null) => {
  const items = lisp.items(list);
  const at = items.findIndex((item, position) => position % 2 === 0 && eql(item, indicator));
  return at < 0 ? otherwise : (items[at + 1] ?? null);
};

const putProperty: Implementation = (lisp, list, indicator, value) => {
  const cell = tails(lisp, list).find(
    ({ car }, position) => position % 2 === 0 && eql(car, indicator),
  );
  if (!cell) return toList([indicator, value], list);
  replace(lisp, cell.cdr, "car", value);
  return list;
};

const PATHS = accessorPaths();
const SETTABLE = Object.fromEntries(
  Object.entries(PATHS).map(([name, path]) => [`(setf ${name})`, path]),
);

export const LISTS: Library = {
  ...family(PATHS, (path) => [1, 1, (_, list) => follow(path, list)]),
  ...family(SETTABLE, (path) => [
    2,
    2,
    (lisp, value, list) =>
      replace(lisp, follow(path.slice(0, -1), list), path.endsWith("a") ? "car" : "cdr", value),
  ]),
  ...family({ rplaca: "car", rplacd: "cdr" } as const, (part) => [
    2,
    2,
    (lisp, cell, value) => {
      replace(lisp, cell, part, value);
      return cell;
    },
  ]),
  "%link": [2, 2, (_, cell, rest) => (check.cons(cell).cdr = rest)],
  cons: [2, 2, (_, car, cdr) => new Cons(car, cdr)],
  list: [0, Infinity, (_, ...items) => toList(items)],
  "list*": [1, Infinity, (_, ...items) => toList(items.slice(0, -1), items.at(-1)!)],
  acons: [3, 3, (_, key, value, pairs) => new Cons(new Cons(key, value), pairs)],
  "make-list": [
    1,
    3,
    (lisp, length, ...keys) => {
      const item = check.keywords(keys, ["initial-element"])["initial-element"] ?? null;
      lisp.spend(check.size(check.index(length)));
      return toList(new Array<Value>(check.index(length)).fill(item));
    },
  ],
  nthcdr: [2, 2, nthcdr],
  nth: [2, 2, (lisp, position, list) => follow("a", nthcdr(lisp, position, list))],
  "(setf nth)": [
    3,
    3,
    (lisp, value, position, list) => replace(lisp, nthcdr(lisp, position, list), "car", value),
  ],
  last: [
    1,
    2,
    (lisp, list, count = 1) =>
      count === 0 ? null : (tails(lisp, list).at(-check.index(count)) ?? list),
  ],
  butlast: [
    1,
    2,
    (lisp, list, count = 1) => toList(lisp.items(list).slice(0, -check.index(count) || undefined)),
  ],
  append: [0, Infinity, append],
  nconc: [0, Infinity, nconc],
  "copy-list": [1, 1, (lisp, list) => toList(lisp.items(list))],
  "copy-tree": [1, 1, (lisp, tree) => mapTree(lisp, tree, () => undefined)],
  "list-length": [1, 1, (lisp, list) => lisp.items(list).length],
  getf: [2, 3, getf],
  "%put-property": [3, 3, putProperty],
};
