/* The names by which a phrase may be one of the agent's predicates or acts. */
import type { Lexicon, Role } from "../../explain/wording/lexicon.js";
import { baseOf, inflected } from "../../explain/wording/morphology.js";
import type { Phrasing } from "../../explain/wording/phrasing.js";

/** Attributes that a verb also gives: "A costs 5" is "the price of A is 5". */
const MEASURES = [
  ["cost", "costs", "price"],
  ["weigh", "weighs", "weight"],
];

/** The names that a phrase's predicate may have. A new one gets the first. */
export function namesFor(phrasing: Phrasing): string[] {
  if (phrasing.isTimed)
    return namesFor({ ...phrasing, isTimed: false }).map((name) => `${name}_when`);
  if (phrasing.isPast) return pastNamesFor(phrasing);
  const { style, words } = phrasing;
  const names = presentNamesFor(phrasing);
  const isMeasure = words.length === 1 && (style === "verb" || style === "attribute");
  const synonyms = isMeasure && MEASURES.find((each) => each.includes(words[0]!));
  return synonyms ? [...names, ...synonyms.slice(1)] : names;
}

/** With no object, a verb takes "has", since "Tom paid" is not "Tom is paid". */
function pastNamesFor(phrasing: Phrasing): string[] {
  const { style, words, markers } = phrasing;
  if (style !== "verb") return [`was_${presentNamesFor(phrasing)[0]!}`];
  const [first, ...rest] = words as [string, ...string[]];
  const [past, participle] = [inflected(first, "past"), inflected(first, "participle")];
  const verbs = markers
    ? [past, participle, `has_${participle}`]
    : [`has_${participle}`, past, participle];
  const later = markers?.filter(Boolean) ?? [];
  return verbs.flatMap((verb) => [[verb, ...rest].join("_"), [verb, ...rest, ...later].join("_")]);
}

function presentNamesFor({ style, words, markers = [] }: Phrasing): string[] {
  const [first, ...rest] = words as [string, ...string[]];
  const joined = words.join("_");
  const later = markers.filter(Boolean);
  if (style === "verb" && rest.length + later.length === 0)
    return [inflected(first, "present"), first];
  switch (style) {
    case "kind":
      return [joined, `is_${joined}`, `is_a_${joined}`];
    case "be": {
      const role = /^(?:an?|the)_(.+)_of$/.exec(joined)?.[1];
      const progressive = first.endsWith("ing") ? baseOf(first, "gerund") : undefined;
      const located = joined === "at" ? ["location", "position", "pos"] : [];
      return role
        ? [`${role}_of`, `is_${role}_of`, role]
        : [
            joined,
            `is_${joined}`,
            ...located,
            ...(progressive ? [[inflected(progressive, "present"), ...rest].join("_")] : []),
          ];
    }
    case "verb":
      return [inflected(first, "present"), first, inflected(first, "gerund")].flatMap((verb) =>
        [
          [verb, ...rest],
          [verb, ...rest, ...later],
        ].map((each) => each.join("_")),
      );
    case "can":
      return [`can_${joined}`];
    case "attribute":
      return [joined, `has_${joined}`];
    case "act":
      return [joined, [joined, ...later].join("_")];
  }
}

export function isKnown(lexicon: Lexicon, phrasing: Phrasing, arity?: number): boolean {
  const role: Role = phrasing.style === "act" ? "act" : "predicate";
  return namesFor(phrasing).some((name) =>
    lexicon.named(role, name).some(({ functor }) => (arity ?? functor.arity) === functor.arity),
  );
}
