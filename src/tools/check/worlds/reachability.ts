/*
 * What could ever be true, by relaxed reachability (Hoffmann and Nebel 2001): deletes are ignored, and
 * an operator or a rule counts once each of its conditions could hold. When in doubt, a literal could.
 */
import type { BeliefStore } from "../../../beliefs/store.js";
import { brief } from "../../../languages/lisp/printer.js";
import { unifiable } from "../../../logic/bindings.js";
import { PatternIndex } from "../../../logic/pattern-index.js";
import { equal, isStructure, type Structure, type Term } from "../../../logic/term.js";
import type { Implication } from "../../../reasoning/implication.js";
import type { Findings } from "../finding.js";
import { suggestion } from "../near-miss.js";
import { clashIn } from "./clashes.js";
import type { Item, Outline } from "./outline.js";

export interface Possibilities {
  /** The first facts and beliefs. */
  readonly facts: BeliefStore;
  readonly rules: readonly Implication[];
  /** The predicates that the world's Lisp may add. */
  readonly computed: ReadonlySet<string>;
}

/** The user can say these, and introspection decides those. */
const ALWAYS_POSSIBLE = /^(knows|wants|tells|is_occupied)$/;

class Products {
  private readonly index = new PatternIndex<Structure>();

  constructor(private readonly world: Possibilities) {
    for (const literal of world.facts.literals()) this.index.add(literal, literal);
  }

  /** What is known or told to be so follows. */
  add(literal: Term | undefined): void {
    if (!isStructure(literal)) return;
    this.index.add(literal, literal);
    for (const part of literal.args)
      if (isStructure(part) && /^(that|whether)$/.test(part.functor.name)) this.add(part.args[0]);
  }

  admits = (literal: Structure): boolean => {
    const { name } = literal.functor;
    return (
      ALWAYS_POSSIBLE.test(name) ||
      this.world.computed.has(name) ||
      this.index.unifiable(literal).some((each) => unifiable(literal, each))
    );
  };

  predicates(): Structure["functor"][] {
    return this.index.predicates();
  }
}

/** `excused` are the conditions that have been reported already, and `hopeless` those of them that cannot hold. */
export function findImpossibilities(
  outlines: readonly Outline[],
  world: Possibilities,
  excused: ReadonlySet<unknown>,
  hopeless: ReadonlySet<Item>,
  findings: Findings,
): void {
  const adds = ({ effects }: Outline): Structure[] =>
    effects.flatMap(({ literal, isNegated }) => (literal && !isNegated ? literal : []));
  const written = new Products(world);
  for (const literal of [
    ...outlines.flatMap(adds),
    ...world.rules.map(({ consequent }) => consequent),
  ])
    written.add(literal);
  for (const item of outlines.flatMap(({ conditions, stops }) => [...conditions, ...stops])) {
    const { literal, value, span, isNegated } = item;
    if (!literal || isNegated || excused.has(item) || written.admits(literal)) continue;
    const { name, arity } = literal.functor;
    const isKnown = written.predicates().includes(literal.functor);
    const fix = isKnown
      ? "The predicate is in use, but never with these arguments. Check their spelling and order."
      : suggestion(name, arity, written.predicates());
    findings.warn(
      "impossible-condition",
      span,
      `nothing can make ${brief(value)} true`,
      fix ?? "State it in place-object, or have an operator add it.",
    );
  }

  const reached = new Products(world);
  const obstacle = ({ conditions }: Outline): Item | undefined =>
    conditions.find(
      (item) =>
        hopeless.has(item) ||
        (item.literal &&
          (item.isNegated
            ? isAlwaysTrue(item, conditions, outlines, world)
            : !reached.admits(item.literal))),
    );
  // An action happens if its model is chosen: the runtime skips a start condition that nothing can satisfy.
  const modelOf = (outline: Outline): Outline =>
    (outline.kind === "actual" &&
      outlines.find(({ kind, name }) => kind === "model" && `${name}.ACTUAL` === outline.name)) ||
    outline;
  const [waiting, rules] = [new Set(outlines), new Set(world.rules)];
  for (let count = -1; count !== waiting.size + rules.size;) {
    count = waiting.size + rules.size;
    for (const each of waiting)
      if (!(modelOf(each).kind !== "actual" && obstacle(modelOf(each))) && waiting.delete(each))
        adds(each).forEach((literal) => reached.add(literal));
    for (const each of rules)
      if (
        each.antecedents.every(
          (literal) => literal.functor.name === "~" || reached.admits(literal),
        ) &&
        rules.delete(each)
      )
        reached.add(each.consequent);
  }

  const changing = new Set(outlines.flatMap(adds).map(({ functor }) => functor.name));
  const isFixed = ({ functor: { name } }: Structure): boolean =>
    !changing.has(name) && !world.computed.has(name) && !ALWAYS_POSSIBLE.test(name) && name !== "~";
  for (let count = -1; count !== changing.size;) {
    count = changing.size;
    for (const { antecedents, consequent } of world.rules)
      if (isStructure(consequent) && !antecedents.every(isFixed))
        changing.add(consequent.functor.name);
  }
  for (const outline of outlines.filter(({ kind }) => kind !== "actual")) {
    const item = obstacle(outline);
    const verdict = `${outline.name} can never ${outline.kind === "event" ? "happen" : "be chosen"}`;
    if (item) {
      const cause =
        item.isNegated && item.literal
          ? "would have to be false, and cannot be"
          : item.literal && !hopeless.has(item) && written.admits(item.literal)
            ? "is not so at first, and nothing that can happen makes it so"
            : "never holds";
      findings.warn(
        "never-fires",
        outline.span,
        `${verdict}: ${brief(item.value)} ${cause}`,
        "Mend that condition, or give the world a way to meet it.",
      );
      continue;
    }
    const clash = clashIn(outline.conditions, isFixed, world.facts);
    if (clash) findings.warn("never-fires", outline.span, `${verdict}: ${clash.cause}`, clash.fix);
  }
}

/** Of a negated condition: whether its literal is another condition, or a fact that nothing deletes. */
function isAlwaysTrue(
  { literal }: Item,
  conditions: readonly Item[],
  outlines: readonly Outline[],
  { facts, computed }: Possibilities,
): boolean {
  if (conditions.some((each) => !each.isNegated && each.literal && equal(each.literal, literal!)))
    return true;
  const isDeleted = outlines.some(({ effects }) =>
    effects.some((each) => each.isNegated && (!each.literal || unifiable(each.literal, literal!))),
  );
  const { name } = literal!.functor;
  return (
    literal!.ground &&
    literal!.args.length === 0 &&
    facts.find(literal!)?.isDerived === false &&
    !isDeleted &&
    !computed.has(name)
  );
}
