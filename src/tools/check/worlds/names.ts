/* The names that a world has in one place only, and so cannot mean anything there. */
import { nearest } from "../../../kernel/diagnostic.js";
import type { Written } from "../../../languages/gridworld/literals.js";
import { brief } from "../../../languages/lisp/printer.js";
import { isStructure } from "../../../logic/term.js";
import { type Findings, narrowed } from "../finding.js";
import { isSlip } from "../near-miss.js";
import { type Item, itemsOf, nameOf, type Outline, partsOf } from "./outline.js";
import type { Usage } from "./slips.js";

/** With these, names come from elsewhere than the text. */
const MAKES_NAMES = ["intern", "read", "read-from-string", "gensym"];
const SETTINGS = [
  "*search-beam*",
  "*general-knowledge*",
  "*occluded-preds*",
  "*left-comoving-preds*",
  "*right-comoving-preds*",
  "*inference-limit*",
];

/** Returns the conditions that name an object which is nowhere else. `excused` items are left out. */
export function findStrayNames(
  outlines: readonly Outline[],
  forms: readonly Written[],
  { arities, individuals }: Usage,
  excused: ReadonlySet<Written>,
  findings: Findings,
): Item[] {
  const all = forms.flatMap((each) => [...partsOf(each)]);
  const counts = tally(all);
  if (MAKES_NAMES.some((name) => counts.has(name))) return [];
  for (const { value, span } of all) {
    const name = nameOf(value) ?? "";
    const meant = name.startsWith("*") && SETTINGS.find((each) => isSlip(name, each));
    if (meant && counts.get(name) === 1)
      findings.warn(
        "near-miss",
        span,
        `nothing uses ${name.toUpperCase()}`,
        `Did you mean ${meant}?`,
      );
  }
  const items = outlines.flatMap(itemsOf).filter((each) => each.literal && !excused.has(each));
  const tests = new Set(outlines.flatMap(({ conditions, stops }) => [...conditions, ...stops]));
  const isNeeded = (item: Item): boolean => tests.has(item) && !item.isNegated;
  // A condition that is needed has its own finding, if nothing makes it true.
  for (const { literal, span } of items.filter((each) => !isNeeded(each))) {
    const { name, arity } = literal!.functor;
    const meant =
      counts.get(name) === 1 &&
      [...arities].find(([other, known]) => known.has(arity) && isSlip(name, other));
    if (meant)
      findings.warn(
        "near-miss",
        span && narrowed(span, name, "i"),
        `${name.toUpperCase()} is nowhere else in this world`,
        `Did you mean ${meant[0]}?`,
      );
  }
  const inTests = tally([...tests].flatMap((each) => [...partsOf(each)]));
  return items.filter(isNeeded).filter(({ literal, value, span }) => {
    const name = literal!.args
      .flatMap((each) => (isStructure(each) && each.args.length === 0 ? each.functor.name : []))
      .find(
        (each) =>
          !individuals.has(each) && counts.has(each) && counts.get(each) === inTests.get(each),
      );
    if (name === undefined || /^(knows|wants|tells)$/.test(literal!.functor.name)) return false;
    const guess = nearest(name, individuals);
    findings.warn(
      "impossible-condition",
      span,
      `nothing can make ${brief(value)} true, since this world has no ${name.toUpperCase()}`,
      guess ? `Did you mean ${guess}?` : "Place it, or put it on the map.",
    );
    return true;
  });
}

function tally(parts: readonly Written[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of parts.flatMap(({ value }) => nameOf(value) ?? []))
    counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}
