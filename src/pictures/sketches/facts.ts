import type { Agent } from "../../agent/agent.js";
import { Rule } from "../../beliefs/belief.js";
import { isAtomic } from "../../logic/formula.js";
import { spellingOf, type Term } from "../../logic/term.js";
import { channelsOf } from "../colors.js";

/** A belief whose arguments are all names or numbers. */
export interface Fact {
  /** In lower case. */
  readonly predicate: string;
  /** As the agent's language prints them. */
  readonly args: readonly string[];
}

/** An agent with more beliefs than this is not sketched, since a sketch is made at every step. */
const MOST_BELIEFS = 2000;
const HELD = /^(held|holding|carrying)$/;
const COLOR = /^(has_)?colou?r$/;

/** In the order of their words, so that a sketch does not depend on the order in which beliefs came. */
export function factsOf({ beliefs, executive: { conduct } }: Agent): Fact[] {
  const all = beliefs.all();
  if (all.length > MOST_BELIEFS) return [];
  const isPlain = (term: Term): boolean =>
    typeof term === "number" || spellingOf(term) !== undefined;
  return all
    .filter((each) => !(each instanceof Rule))
    .flatMap(({ literal }) => (literal.args.every(isPlain) && isAtomic(literal) ? literal : []))
    .map(({ functor, args }) => ({
      predicate: functor.name.toLowerCase(),
      args: args.map((each) => conduct.print(each)),
    }))
    .map((fact) => ({ fact, key: [fact.predicate, ...fact.args].join(" ") }))
    .sort((one, other) => (one.key < other.key ? -1 : 1))
    .map(({ fact }) => fact);
}

/** The arguments of the facts whose predicates match. */
export function argumentsOf(facts: readonly Fact[], pattern: RegExp, arity: 1): [string][];
export function argumentsOf(facts: readonly Fact[], pattern: RegExp, arity: 2): [string, string][];
export function argumentsOf(
  facts: readonly Fact[],
  pattern: RegExp,
  arity: number,
): (readonly string[])[] {
  return facts
    .filter(({ predicate, args }) => args.length === arity && pattern.test(predicate))
    .map(({ args }) => args);
}

export function heldThings(facts: readonly Fact[]): string[] {
  return argumentsOf(facts, HELD, 1).flat();
}

/** By thing, for those that are believed to have a colour that can be drawn. */
export function colorsOf(facts: readonly Fact[]): Map<string, string> {
  return new Map(argumentsOf(facts, COLOR, 2).filter(([, name]) => channelsOf(name.toLowerCase())));
}
