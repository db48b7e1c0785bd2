/* Finding, removing and replacing items, and lists as sets. All take :test and :key. */
import * as check from "../checks.js";
import type { Implementation, Library, Lisp } from "../instructions.js";
import { Cons, toList, truth, type Value } from "../values.js";
import { eql } from "./equality.js";
import { family } from "./family.js";
import { mapTree, tails } from "./lists.js";
import { bounds, elements, keyed, like } from "./sequences.js";

type Options = Partial<Record<string, Value>>;
type Matches = (item: Value) => boolean;

const COMPARING = ["test", "test-not", "key"];

function sameness(
  lisp: Lisp,
  { test, "test-not": testNot }: Options,
): (left: Value, right: Value) => boolean {
  const given = test ?? testNot;
  if (given)
    return (left, right) => (lisp.call(given, [left, right]) !== null) === (given === test);
  return (left, right) => {
    lisp.spend(1);
    return eql(left, right);
  };
}

/** The positions of the matching items, in the order in which they are sought. */
function* positions(
  items: readonly Value[],
  matches: Matches,
  options: Options,
): Generator<number, undefined> {
  const [start, end] = bounds(items.length, options.start, options.end);
  for (let step = 0; step < end - start; step++) {
    const position = options["from-end"] ? end - 1 - step : start + step;
    if (matches(items[position]!)) yield position;
  }
}

function affected(items: readonly Value[], matches: Matches, options: Options): Set<number> {
  const count = options.count ?? null;
  return new Set(
    [...positions(items, matches, options)].slice(
      0,
      count === null ? undefined : check.index(count),
    ),
  );
}

type Search = (lisp: Lisp, sequence: Value, matches: Matches, options: Options) => Value;

const remove: Search = (lisp, sequence, matches, options) => {
  const items = elements(lisp, sequence);
  const removed = affected(items, matches, options);
  return like(
    sequence,
    items.filter((_, position) => !removed.has(position)),
  );
};

function pairBy(part: "car" | "cdr"): Search {
  return (lisp, pairs, matches) =>
    lisp.items(pairs).find((pair) => pair !== null && matches(check.cons(pair)[part])) ?? null;
}

const SEARCHES: Record<string, Search> = {
  find: (lisp, sequence, matches, options) => {
    const items = elements(lisp, sequence);
    return items[positions(items, matches, options).next().value ?? -1] ?? null;
  },
  position: (lisp, sequence, matches, options) =>
    positions(elements(lisp, sequence), matches, options).next().value ?? null,
  count: (lisp, sequence, matches, options) =>
    affected(elements(lisp, sequence), matches, options).size,
  member: (lisp, list, matches) => tails(lisp, list).find((tail) => matches(tail.car)) ?? null,
  assoc: pairBy("car"),
  rassoc: pairBy("cdr"),
  remove,
  delete: remove,
};

/** A search by item, and its -IF and -IF-NOT forms. */
function searchFor(suffix: string, search: Search): Implementation {
  return (lisp, sought, sequence, ...keys) => {
    const options: Options = check.keywords(keys, [
      ...COMPARING,
      "start",
      "end",
      "from-end",
      "count",
    ]);
    const key = keyed(lisp, options.key);
    const same = sameness(lisp, options);
    const matches: Matches =
      suffix === ""
        ? (item) => same(sought, key(item))
        : (item) => (lisp.call(sought, [key(item)]) !== null) === (suffix === "-if");
    return search(lisp, sequence, matches, options);
  };
}

const substitute: Implementation = (lisp, replacement, ...args) => {
  const search: Search = (_, sequence, matches, options) => {
    const items = elements(lisp, sequence);
    for (const position of affected(items, matches, options)) items[position] = replacement;
    return like(sequence, items);
  };
  return searchFor("", search)(lisp, ...args);
};

const subst: Implementation = (lisp, replacement, ...args) => {
  const search: Search = (_, tree, matches) =>
    mapTree(lisp, tree, (part) => (matches(part) ? replacement : undefined));
  return searchFor("", search)(lisp, ...args);
};

function membership(
  lisp: Lisp,
  keys: readonly Value[],
): (item: Value, set: readonly Value[]) => boolean {
  const options: Options = check.keywords(keys, [...COMPARING, "from-end"]);
  const key = keyed(lisp, options.key);
  const same = sameness(lisp, options);
  return (item, set) => set.some((member) => same(key(item), key(member)));
}

const removeDuplicates: Implementation = (lisp, sequence, ...keys) => {
  const isIn = membership(lisp, keys);
  const keepsFirst = check.keywords(keys, [...COMPARING, "from-end"])["from-end"];
  const items = elements(lisp, sequence);
  const kept: Value[] = [];
  for (const item of keepsFirst ? items : items.reverse()) if (!isIn(item, kept)) kept.push(item);
  return like(sequence, keepsFirst ? kept : kept.reverse());
};

const search: Implementation = (lisp, pattern, sequence, ...keys) => {
  const options: Options = check.keywords(keys, [...COMPARING, "start2", "end2", "from-end"]);
  if (keys.length === 0 && typeof pattern === "string" && typeof sequence === "string") {
    return sequence.includes(pattern) ? sequence.indexOf(pattern) : null;
  }
  const key = keyed(lisp, options.key);
  const same = sameness(lisp, options);
  const [sought, items] = [elements(lisp, pattern).map(key), elements(lisp, sequence).map(key)];
  const [start, end] = bounds(items.length, options.start2, options.end2);
  const last = end - sought.length;
  for (let step = 0; step <= last - start; step++) {
    const at = options["from-end"] ? last - step : start + step;
    if (sought.every((item, offset) => same(item, items[at + offset]!))) return at;
  }
  return null;
};

type SetOperation = (shared: Value[], onlyLeft: Value[], right: Value) => Value;

const SET_OPERATIONS: Record<string, SetOperation> = {
  union: (_, onlyLeft, right) => toList(onlyLeft, right),
  intersection: (shared) => toList(shared),
  "set-difference": (_, onlyLeft) => toList(onlyLeft),
  subsetp: (_, onlyLeft) => truth(onlyLeft.length === 0),
};

const VARIANTS = Object.entries(SEARCHES).flatMap(([name, each]) =>
  ["", "-if", "-if-not"].map((suffix) => [name + suffix, searchFor(suffix, each)] as const),
);

export const SEARCHING: Library = {
  ...family({ ...Object.fromEntries(VARIANTS), search }, (run) => [2, Infinity, run]),
  ...family({ substitute, subst }, (run) => [3, Infinity, run]),
  ...family(SET_OPERATIONS, (combine) => [
    2,
    Infinity,
    (lisp, left, right, ...keys) => {
      const isIn = membership(lisp, keys);
      const others = lisp.items(right);
      const [shared, onlyLeft]: [Value[], Value[]] = [[], []];
      for (const item of lisp.items(left)) (isIn(item, others) ? shared : onlyLeft).push(item);
      return combine(shared, onlyLeft, right);
    },
  ]),
  "remove-duplicates": [1, Infinity, removeDuplicates],
  "delete-duplicates": [1, Infinity, removeDuplicates],
  adjoin: [
    2,
    Infinity,
    (lisp, item, set, ...keys) =>
      membership(lisp, keys)(item, lisp.items(set)) ? set : new Cons(item, set),
  ],
};
