/* The forms of English words. The vocabulary is open: the dictionary only settles what rules leave in doubt. */
import verbs, { type VerbsInfo } from "english-verbs-helper";
import pluralize from "pluralize";
import { memoized } from "./memoized.js";
import * as lists from "./words.generated.js";

export type VerbForm = "present" | "gerund" | "past" | "participle";

export const PREPOSITIONS: ReadonlySet<string> = new Set(
  `about above across after against along among around at before behind below beneath beside between beyond by
   for from in inside into near of off on onto outside over than through to toward towards under upon with within without`.split(
    /\s+/,
  ),
);
/** Straight after a verb, or last, these are part of it. */
export const PARTICLES: ReadonlySet<string> = new Set(
  "up down on off out over away back".split(" "),
);

const ADJECTIVE_ENDING = /..(able|ible|ful|less|ous|ish|ive|ical|[^e]ed|[^aeiou]y)$/;
/** Stems that have lost an e. */
const NEEDS_E =
  /(^[^aeiou]*[aeiou][^aeiouwxy]|[cvu]|[^aeioulrw]l|iz|[^s]s|[^aeo]at|[^o]ur|[dr]g|[^aeiou]i[dnrb])$/;
const HE = 2;

class Dictionary {
  readonly adjectives = new Set(lists.ADJECTIVES.split(" "));
  readonly nounsAndVerbs = new Set(lists.NOUNS_AND_VERBS.split(" "));
  readonly names = new Set(lists.NAMES.split(" "));
  readonly femaleNames = new Set(lists.FEMALE_NAMES.split(" "));
  readonly maleNames = new Set(lists.MALE_NAMES.split(" "));
  readonly personNouns = new Set(`${lists.PERSON_NOUNS} member patient student`.split(" "));
  /** Their singulars end in "ie", and not in "y". */
  readonly pluralsInIes = new Set(
    `${lists.NOUNS_IN_IE} brownie smoothie veggie selfie hoodie`
      .split(" ")
      .map((each) => `${each}s`),
  );
  readonly irregular = Object.create(null) as VerbsInfo;
  readonly verbs: ReadonlySet<string>;
  /** By an irregular past or participle. */
  readonly bases = new Map<string, string>();

  constructor() {
    const rows = (list: string): string[][] => list.split(" ").map((row) => row.split(","));
    for (const [verb, gerund] of rows(lists.IRREGULAR_GERUNDS) as [string, string][]) {
      const past = gerund.startsWith(verb) ? gerund.replace(/ing$/, "ed") : null;
      this.irregular[verb] = [
        verb.endsWith("e") ? null : past,
        verb.endsWith("e") ? null : past,
        gerund,
      ];
    }
    for (const [verb, past, participle] of rows(lists.IRREGULAR_PASTS) as [
      string,
      string,
      string,
    ][]) {
      this.irregular[verb] = [past, participle, this.irregular[verb]?.[2] ?? null];
      this.bases.set(past, verb).set(participle, verb);
    }
    this.verbs = new Set([...lists.VERBS.split(" "), ...Object.keys(this.irregular)]);
  }
}

let loaded: Dictionary | undefined;
const dictionary = (): Dictionary => (loaded ??= new Dictionary());

export function isVerb(word: string): boolean {
  return dictionary().verbs.has(word);
}

/** "need" and "drink" are, and "water" is not. */
export function isMainlyVerb(word: string): boolean {
  return (
    /^(need|want|use|like|love|hate|lack|produce)$/.test(word) ||
    (isVerb(word) && !dictionary().nounsAndVerbs.has(word))
  );
}

export function isProperName(word: string): boolean {
  return dictionary().names.has(word);
}

/** Which of "he" and "she" a name or a title takes, if the dictionary says. */
export function pronounOf(word: string): "he" | "she" | undefined {
  const { femaleNames, maleNames } = dictionary();
  if (femaleNames.has(word) || /^(mrs|ms|miss)$/.test(word)) return "she";
  return maleNames.has(word) || word === "mr" ? "he" : undefined;
}

export function isPersonNoun(word: string): boolean {
  return dictionary().personNouns.has(word);
}

/** Participles count. An ending alone is weaker evidence than the dictionary. */
export function isAdjective(word: string, by: "dictionary" | "ending" = "ending"): boolean {
  const { adjectives, bases } = dictionary();
  if (adjectives.has(word)) return true;
  if (by === "dictionary" || isVerb(word)) return false;
  return (
    ADJECTIVE_ENDING.test(word) ||
    (bases.has(word) && inflected(bases.get(word)!, "participle") === word)
  );
}

export const pluralOf = memoized((noun): string => pluralize.plural(noun));

/** Undefined unless the word is a plural. */
export const singularOf = memoized((word): string | undefined => {
  if (dictionary().pluralsInIes.has(word)) return word.slice(0, -1);
  const singular = pluralize.singular(word);
  return pluralOf(singular) === word &&
    word.length > 2 &&
    !isAdjective(word, "dictionary") &&
    !/(ss|ous|\P{ASCII})$/u.test(word)
    ? singular
    : undefined;
});

export function withArticle(phrase: string): string {
  return `${/^(?!uni|use|eu|one\b)([aeiou]|hour|honest|heir)/i.test(phrase) ? "an" : "a"} ${phrase}`;
}

const conjugation = (
  tense: Parameters<typeof verbs.getConjugation>[2],
): ((verb: string) => string) =>
  memoized((verb) => verbs.getConjugation(dictionary().irregular, verb, tense, HE, {}));
const CONJUGATIONS = {
  present: conjugation("PRESENT"),
  gerund: conjugation("PARTICIPLE_PRESENT"),
  past: conjugation("PAST"),
  participle: conjugation("PARTICIPLE_PAST"),
};

export function inflected(verb: string, form: VerbForm): string {
  return CONJUGATIONS[form](verb);
}

/** The verb of which a word is this form, if it could be one. `isKnown` names verbs that the dictionary may lack. */
export function baseOf(
  word: string,
  form: VerbForm,
  isKnown: (verb: string) => boolean = () => false,
): string | undefined {
  if (!/(s|ing|ed)$/.test(word) && !dictionary().bases.has(word)) return undefined;
  const ending = form === "present" ? /e?s$/ : form === "gerund" ? /ing$/ : /ed$/;
  const stem = word.replace(ending, "");
  const irregular =
    form === "present" ? (word === "has" ? "have" : undefined) : dictionary().bases.get(word);
  if (irregular && inflected(irregular, form) === word) return irregular;
  if (stem === word || stem === "" || !/[aeiouy]/.test(`${stem}${form === "present" ? "e" : ""}`))
    return undefined;
  const single = form === "present" ? stem : stem.replace(/([^aeiou])\1$/, "$1");
  const guesses = [stem, `${stem}e`, stem.replace(/i$/, "y"), stem.replace(/y$/, "ie"), single];
  const fitting = guesses.filter((each) => inflected(each, form) === word);
  const listed =
    guesses.find((each) => isKnown(each) && (each === single || fitting.includes(each))) ??
    fitting.find(isVerb);
  if (listed) return listed;
  if (form === "present")
    return /(ie|[sxz]e|[cs]he)s$/.test(word)
      ? (fitting.findLast((each) => !each.endsWith("e")) ?? fitting[0])
      : fitting.at(-1);
  if (single !== stem) return /[lsfz]$/.test(stem) ? stem : single;
  return NEEDS_E.test(stem) ? `${stem}e` : (fitting.find((each) => each.endsWith("y")) ?? stem);
}
