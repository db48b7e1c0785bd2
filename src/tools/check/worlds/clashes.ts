/* Conditions that could each hold, but never together. */
import type { BeliefStore } from "../../../beliefs/store.js";
import { IS_AT } from "../../../languages/gridworld/vocabulary.js";
import { brief } from "../../../languages/lisp/printer.js";
import { unwrapped } from "../../../languages/lisp/values.js";
import { Bindings } from "../../../logic/bindings.js";
import { match } from "../../../logic/goal.js";
import { equal, isStructure, isVariable, type Structure } from "../../../logic/term.js";
import { slotCount } from "../../../logic/variables.js";
import { Query } from "../../../reasoning/query.js";
import { instances } from "../../../reasoning/solve.js";
import { elementsOf, type Item, nameOf } from "./outline.js";

export interface Clash {
  readonly cause: string;
  readonly fix: string;
}

/** A test of a variable against a number. */
interface Bound {
  readonly item: Item;
  readonly variable: string;
  readonly limit: number;
  readonly admits: (value: number) => boolean;
}

const COMPARISONS = new Map<string | undefined, (one: number, other: number) => boolean>([
  ["<", (one, other) => one < other],
  ["<=", (one, other) => one <= other],
  [">", (one, other) => one > other],
  [">=", (one, other) => one >= other],
]);

/** `isFixed` says of a literal that no fact of its predicate is ever added. */
export function clashIn(
  conditions: readonly Item[],
  isFixed: (literal: Structure) => boolean,
  facts: BeliefStore,
): Clash | undefined {
  const needed = conditions.filter(({ literal, isNegated }) => literal && !isNegated);
  const fixed = needed.filter(({ literal }) => isFixed(literal!));
  const bounds = conditions.flatMap(boundIn);
  const both = ([one, other]: readonly [Item, Item]): string =>
    `${brief(one.value)} and ${brief(other.value)}`;
  // Conditions that share no variable would only multiply the search, so they go in pairs.
  const apart = pairsOf(fixed).find(
    ([one, other]) => !holdTogether([one.literal!, other.literal!], facts),
  );
  if (apart)
    return {
      cause: `no objects meet ${both(apart)} at once`,
      fix: "Check that each variable stands for the same thing in both.",
    };
  const opposed =
    pairsOf(needed).find(([one, other]) => areTwoPlaces(one.literal!, other.literal!)) ??
    (pairsOf(bounds)
      .find(areDisjoint)
      ?.map(({ item }) => item) as [Item, Item] | undefined);
  if (opposed)
    return { cause: `${both(opposed)} cannot both hold`, fix: "Change or drop one of them." };
  for (const { item, variable, admits } of bounds)
    for (const { literal, value } of fixed) {
      const at = literal!.args.findIndex((each) => isVariable(each) && each.name === variable);
      const values = at < 0 ? [] : instances(literal!, facts).map(({ args }) => args[at]);
      if (values.length > 0 && values.every((each) => typeof each === "number" && !admits(each)))
        return {
          cause: `${brief(item.value)} is false of every ${brief(value)}, and nothing adds another`,
          fix: "Change the test, or have an operator change the value.",
        };
    }
  return undefined;
}

function pairsOf<Member>(all: readonly Member[]): [Member, Member][] {
  return all.flatMap((one, at) => all.slice(at + 1).map((other): [Member, Member] => [one, other]));
}

function holdTogether(literals: readonly Structure[], facts: BeliefStore): boolean {
  const bindings = new Bindings(Math.max(...literals.map((each) => slotCount(each))));
  return (
    new Query(
      literals.map((each) => match(each)),
      facts,
      bindings,
    ).next() === "solved"
  );
}

function areTwoPlaces(one: Structure, other: Structure): boolean {
  const places = [one, other].map(({ functor, args }) => (functor === IS_AT ? args[1] : undefined));
  return (
    places.every((each) => isStructure(each) && each.ground) &&
    places[0] !== places[1] &&
    equal(one.args[0]!, other.args[0]!)
  );
}

function boundIn(item: Item): Bound[] {
  const [head, left, right, extra] = elementsOf(item).map(({ value }) => unwrapped(value));
  const [compare, variable] = [COMPARISONS.get(nameOf(head)), nameOf(left)];
  return compare &&
    variable?.startsWith("?") &&
    typeof right === "number" &&
    extra === undefined &&
    !item.isNegated
    ? [{ item, variable, limit: right, admits: (value) => compare(value, right) }]
    : [];
}

/** Two half-lines that meet have in common one of their ends, or what lies between or beyond. */
function areDisjoint([one, other]: readonly [Bound, Bound]): boolean {
  const trials = [one.limit, other.limit, (one.limit + other.limit) / 2, Infinity, -Infinity];
  return (
    one.variable === other.variable &&
    !trials.some((each) => one.admits(each) && other.admits(each))
  );
}
