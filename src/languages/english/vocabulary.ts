/* The parts that a word can play, and what each costs. */
import { keyOf, type Lexicon, type Role } from "../../explain/wording/lexicon.js";
import {
  baseOf,
  inflected,
  isAdjective,
  isProperName,
  isVerb,
  PARTICLES,
  PREPOSITIONS,
  singularOf,
  type VerbForm,
} from "../../explain/wording/morphology.js";
import { type Phrasing, wordsIn } from "../../explain/wording/phrasing.js";
import { type Rule, token } from "./parsing.js";
import type { Token } from "./tokens.js";

export const COST = { known: 0, likely: 1, possible: 2, unlikely: 4 };

/** The words that the grammar has its own use for, or whose meaning it cannot give. */
const CLOSED = new Set(
  `a an the every each all any some no another both either neither nor other this these those that which who whom whose what where when why how whether
   i me my you your it its he him his she her they them their we us our itself himself herself themselves 's there
   something someone somebody anything anyone anybody everything everyone everybody nothing nobody
   is are am be been being was were do does did can must not never and or but if then else unless whenever while until because so
   will would shall should could may might very too also only just quite rather often usually sometimes always most many much few several please`.split(
    /\s+/,
  ),
);
const QUALITIES = new Set(
  "color colour shape size flavor flavour scent texture pattern tint paint dye style type".split(
    " ",
  ),
);

export function isOpen({ kind, word }: Token): boolean {
  return kind === "word" && !CLOSED.has(word) && !PREPOSITIONS.has(word) && !word.includes("'");
}

function isLowerCase(each: Token): boolean {
  return isOpen(each) && (each.isFirst || !/^\p{Lu}/u.test(each.spelling)) && each.word.length > 1;
}

/** The names that a phrase's predicate may have. A new one gets the first. */
export function namesFor({ style, words, markers = [] }: Phrasing): string[] {
  const [first, ...rest] = words as [string, ...string[]];
  const joined = words.join("_");
  const later = markers.filter(Boolean);
  switch (style) {
    case "kind":
      return [joined, `is_${joined}`, `is_a_${joined}`];
    case "be": {
      const role = /^(?:an?|the)_(.+)_of$/.exec(joined)?.[1];
      const progressive = baseOf(first, "gerund");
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
      return [inflected(first, "present"), first].flatMap((verb) =>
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

function knownAs(lexicon: Lexicon, word: string, style: Phrasing["style"]): boolean {
  return [word, `is_${word}`].some((name) =>
    lexicon.named("predicate", name).some(({ phrasing }) => phrasing?.style === style),
  );
}

export function noun(number: "singular" | "plural"): Rule<string> {
  return token(`a ${number === "plural" ? "plural " : ""}noun`, (each, lexicon) => {
    const singular = singularOf(each.word);
    const isMass = lexicon.individuals.has(keyOf(each.word)) || knownAs(lexicon, each.word, "kind");
    const word =
      number === "plural"
        ? singular
        : singular === undefined || singular === each.word || isMass
          ? each.word
          : undefined;
    if (
      !isOpen(each) ||
      word === undefined ||
      each.word.length < 2 ||
      (number === "plural" && !isLowerCase(each))
    )
      return false;
    if (knownAs(lexicon, word, "kind") || lexicon.individuals.has(keyOf(word)))
      return [word, COST.known];
    return [
      word,
      knownAs(lexicon, word, "be") || isAdjective(word, "dictionary") || /[^e]ed$|ly$/.test(word)
        ? COST.unlikely
        : COST.likely,
    ];
  });
}

export const ADJECTIVE: Rule<string> = token("an adjective", (each, lexicon) => {
  const { word } = each;
  if (
    !isLowerCase(each) ||
    (each.isFirst && isProperName(word) && !isAdjective(word, "dictionary")) ||
    (/ly$/.test(word) && !isAdjective(word, "dictionary"))
  )
    return false;
  if (knownAs(lexicon, word, "be") || lexicon.attributes.has(word)) return [word, COST.known];
  if (singularOf(word) !== undefined && singularOf(word) !== word) return false;
  return [
    word,
    isAdjective(word) || word.endsWith("ing")
      ? COST.likely
      : knownAs(lexicon, word, "kind")
        ? COST.unlikely
        : COST.possible,
  ];
});

/** "colored", as the attribute `color`. */
export const ATTRIBUTIVE: Rule<string> = token("", (each, lexicon) => {
  const base =
    isLowerCase(each) &&
    each.word.endsWith("ed") &&
    baseOf(
      each.word,
      "participle",
      (word) => QUALITIES.has(word) || knownAs(lexicon, word, "attribute"),
    );
  return (
    !!base && [
      base,
      knownAs(lexicon, base, "attribute") || QUALITIES.has(base) ? COST.known : COST.possible,
    ]
  );
});

export const NAME: Rule<Token> = token("a name", (each, lexicon) => {
  const { word, spelling, isFirst } = each;
  const isCapital = /^\p{Lu}/u.test(spelling);
  if (!isOpen(each) && !(spelling === "A")) return false;
  if (lexicon.individuals.has(keyOf(word)) && !lexicon.attributes.has(word))
    return [each, COST.known];
  if ((isCapital && (!isFirst || word.length === 1)) || /[\d_-]/.test(word) || word.length === 1)
    return [each, word === "a" && isFirst ? COST.likely : COST.known];
  if (isCapital) return [each, isProperName(word) ? COST.likely : COST.possible];
  const isOtherwise = isAdjective(word) || /ly$/.test(word) || (singularOf(word) ?? word) !== word;
  return !isOtherwise && [each, COST.possible + COST.likely];
});

export function verb(form: VerbForm | "base", style: "verb" | "act" | "can"): Rule<string> {
  const wanted = {
    base: "a verb",
    present: "a verb in the present",
    gerund: 'a verb in "-ing"',
    past: "a verb",
    participle: "a participle",
  }[form];
  return token(wanted, (each, lexicon) => {
    const knows = (word: string): boolean =>
      isKnown(lexicon, { style, words: [word] }) ||
      (style === "act" &&
        [...PARTICLES].some((particle) => isKnown(lexicon, { style, words: [word, particle] }))) ||
      (style === "act" && lexicon.individuals.has(word) && isVerb(word));
    const base = !isLowerCase(each)
      ? undefined
      : form === "base"
        ? each.word
        : baseOf(each.word, form, knows);
    if (base === undefined) return false;
    if (
      knows(base) &&
      (form !== "base" || style !== "verb" || baseOf(base, "present") === undefined || isVerb(base))
    )
      return [base, COST.known];
    const isInflected =
      form === "base" &&
      !isVerb(base) &&
      (/[^s]s$|[^e]ed$|ing$|ly$/.test(base) || baseOf(base, "past") !== undefined);
    return !isInflected && [base, isVerb(base) ? COST.likely : COST.unlikely - 1];
  });
}

export const PREPOSITION: Rule<string> = token(
  "a preposition",
  ({ word }) => PREPOSITIONS.has(word) && word !== "before" && word !== "after" && [word, 0],
);
/** Those that may tell one thing of a kind from another. */
export const LOCATIVE: Rule<string> = token(
  "",
  ({ word }) =>
    PREPOSITIONS.has(word) &&
    !/^(to|towards?|from|for|of|than|into|onto|by|before|after|about|off)$/.test(word) && [word, 0],
);
export const PARTICLE: Rule<string> = token("", ({ word }) => PARTICLES.has(word) && [word, 0]);

/** Two or more words that, after `prefix`, are the name of one of the agent's predicates or acts. */
export function knownPhrase(
  style: Phrasing["style"],
  form: "base" | "present" | "gerund" = "base",
): Rule<string[]> {
  return ({ tokens, lexicon }, at) =>
    [2, 3, 4, 5].flatMap((length) => {
      const taken = tokens.slice(at, at + length);
      if (taken.length < length || taken.some(({ kind }) => kind !== "word")) return [];
      const [first, ...rest] = taken.map(({ word }) => word) as [string, ...string[]];
      const base = form === "base" ? first : baseOf(first, form);
      if (base === undefined) return [];
      const phrase = [base, ...rest];
      const isNamed = namesFor({ style, words: phrase }).some((name) =>
        lexicon
          .named(style === "act" ? "act" : "predicate", name)
          .some(
            ({ functor, isTaught }) =>
              !isTaught && (functor.name.includes("+") || wordsIn(functor.name).length >= length),
          ),
      );
      return isNamed ? { value: phrase, end: at + length, cost: -1 } : [];
    });
}
