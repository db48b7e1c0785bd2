/* The parts that a word can play, and what each costs. */
import { type Entry, keyOf, type Lexicon } from "../../explain/wording/lexicon.js";
import { memoized } from "../../explain/wording/memoized.js";
import {
  baseOf,
  isAdjective,
  isProperName,
  isVerb,
  PARTICLES,
  PREPOSITIONS,
  singularOf,
  type VerbForm,
} from "../../explain/wording/morphology.js";
import { type Phrasing, wordsIn } from "../../explain/wording/phrasing.js";
import { verbOf } from "../../explain/wording/reading-shapes.js";
import { before, remembered, type Rule, token } from "./parsing.js";
import { isKnown, namesFor } from "./phrase-names.js";
import type { Token } from "./tokens.js";

export const COST = { known: 0, likely: 1, possible: 2, unlikely: 4 };

/** The words that the grammar has its own use for, or whose meaning it cannot give. */
const CLOSED = new Set(
  `a an the every each all any some no another both either neither nor other this these those that which who whom whose what where when why how whether
   i me my you your it its he him his she her they them their we us our itself himself herself themselves 's there
   something someone somebody anything anyone anybody everything everyone everybody nothing nobody
   is are am be been being was were do does did can must not never and or but if then else unless whenever while until because so
   will would shall should could may might very too also only just quite rather often usually sometimes always most many much few several please
   has have had having hers mine yours ours theirs same enough fewer exactly yesterday ago
   here together instead twice again more less though however perhaps maybe almost otherwise except whoever whatever`.split(
    /\s+/,
  ),
);
/** These can be names, but head no noun phrase. */
const NO_NOUN = /^(today|tonight|tomorrow|own|next|other|know|said|called)$/;
const QUALITIES = new Set(
  "color colour shape size flavor flavour scent texture pattern tint paint dye style type".split(
    " ",
  ),
);

/** Whether "its N is red" gives an attribute, as of "color", and does not describe a thing, as of "door". */
export function isQualityNoun(word: string): boolean {
  return QUALITIES.has(word) || /^(status|state|mood|priority|level|rating|grade|name)$/.test(word);
}

export const isOpenWord = memoized(
  (word) =>
    /^[\p{L}\p{N}]/u.test(word) &&
    !CLOSED.has(word) &&
    !PREPOSITIONS.has(word) &&
    !word.includes("'"),
);

export function isOpen({ kind, word }: Token): boolean {
  return kind === "word" && isOpenWord(word);
}

function isLowerCase(each: Token): boolean {
  return isOpen(each) && (each.isFirst || !/^\p{Lu}/u.test(each.spelling)) && each.word.length > 1;
}

const withCopula = memoized((word) => `is_${word}`);

export function knownAs(lexicon: Lexicon, word: string, style: Phrasing["style"]): boolean {
  const isSo = ({ phrasing }: Entry): boolean => phrasing?.style === style;
  return (
    lexicon.named("predicate", word).some(isSo) ||
    lexicon.named("predicate", withCopula(word)).some(isSo)
  );
}

export const NOUN = { singular: noun("singular"), plural: noun("plural") };

function noun(number: "singular" | "plural"): Rule<string> {
  return token(
    `a ${number === "plural" ? "plural " : ""}noun`,
    (each, lexicon) => {
      const singular = singularOf(each.word);
      const isMass =
        lexicon.individuals.has(keyOf(each.word)) || knownAs(lexicon, each.word, "kind");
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
        (NO_NOUN.test(word) && !knownAs(lexicon, word, "kind")) ||
        isNumeral(each.word) ||
        (number === "plural" && !isLowerCase(each))
      )
        return false;
      if (
        knownAs(lexicon, word, "kind") ||
        (lexicon.individuals.has(keyOf(word)) && (number === "singular" || word !== each.word))
      )
        return [word, COST.known];
      // "Rain" is sooner a name than a plural, and so is "Luis".
      const isDoubtful =
        each.word === word
          ? !/^(sheep|fish|deer|species|series|aircraft)$/.test(word)
          : each.isFirst && /[aiu]s$/.test(each.word);
      if (number === "plural" && isDoubtful) return [word, 3.5];
      return [
        word,
        knownAs(lexicon, word, "be") ||
        isAdjective(word, "dictionary") ||
        /[^e]ed$|ly$|^(got|went|took|gave|came)$/.test(word)
          ? COST.unlikely
          : COST.likely,
      ];
    },
    (word) => isOpenWord(word) && (number === "singular" || singularOf(word) !== undefined),
  );
}

export const ADJECTIVE: Rule<string> = token(
  "an adjective",
  (each, lexicon) => {
    const { word } = each;
    if (
      !isLowerCase(each) ||
      isNumeral(word) ||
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
  },
  isOpenWord,
);

/** A noun that tells what kind of another is meant, as in "apple tree". */
export const QUALIFIER: Rule<string> = token(
  "",
  (each, lexicon) => {
    const { word } = each;
    const isNoun =
      isLowerCase(each) &&
      !(each.isFirst && isProperName(word)) &&
      !isNumeral(word) &&
      !/\d/.test(word) &&
      !NO_NOUN.test(word) &&
      !/^(get|make|take|give|go)s?$/.test(word) &&
      !isAdjective(word, "dictionary") &&
      !/(ed|ly|able|ible|ful|less|ous|ish|ive|ical)$/.test(word) &&
      (isVerb(word) || baseOf(word, "participle") === undefined) &&
      !knownAs(lexicon, word, "be") &&
      !lexicon.attributes.has(word);
    if ((singularOf(word) ?? word) !== word) return isNoun && [word, 2.75];
    return isNoun && [word, isAdjective(word) || word.endsWith("ing") ? 0.9 : 1.75];
  },
  isOpenWord,
);

/** The numbers that are written as words, each at its own place. */
export const NUMERALS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );
export const TENS = "thirty forty fifty sixty seventy eighty ninety".split(" ");
const NUMERAL_SET = new Set([...NUMERALS, ...TENS]);
const isNumeral = (word: string): boolean => NUMERAL_SET.has(word);

/** "colored", as the attribute `color`. */
export const ATTRIBUTIVE: Rule<string> = token(
  "",
  (each, lexicon) => {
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
  },
  (word) => word.endsWith("ed"),
);

export const NAME: Rule<Token> = token(
  "a name",
  (each, lexicon) => {
    const { word, spelling, isFirst } = each;
    const isCapital = /^\p{Lu}/u.test(spelling);
    if ((!isOpen(each) && spelling !== "A") || spelling === "know") return false;
    if (lexicon.individuals.has(keyOf(word)) && !lexicon.attributes.has(word))
      return [each, COST.known];
    if ((isCapital && (!isFirst || word.length === 1)) || /[\d_-]/.test(word) || word.length === 1)
      return [each, word === "a" && isFirst ? COST.likely : COST.known];
    if (isCapital) return [each, isProperName(word) ? COST.likely : COST.possible];
    const isOtherwise =
      isAdjective(word) ||
      isNumeral(word) ||
      /ly$/.test(word) ||
      (singularOf(word) ?? word) !== word;
    return !isOtherwise && [each, COST.possible + COST.likely];
  },
  (word) => word === "a" || isOpenWord(word),
);

/** By its ending, or by the dictionary. */
function mayBeInflected(word: string, form: VerbForm): boolean {
  if (form === "present" || form === "gerund")
    return word.endsWith(form === "present" ? "s" : "ing");
  return word.endsWith("ed") || baseOf(word, form) !== undefined;
}

/** Whether English has taught it as a noun, and not as a verb. */
function isOnlyKind(lexicon: Lexicon, word: string): boolean {
  const isKind = ({ isTaught, phrasing }: Entry): boolean => isTaught && phrasing!.style === "kind";
  return namesFor({ style: "verb", words: [word] }).every((name) =>
    lexicon.named("predicate", name).every(isKind),
  );
}

const VERBS = new Map<string, Rule<string>>();

export function verb(form: VerbForm | "base", style: "verb" | "act" | "can"): Rule<string> {
  const key = `${form} ${style}`;
  if (!VERBS.has(key)) VERBS.set(key, verbRule(form, style));
  return VERBS.get(key)!;
}

function verbRule(form: VerbForm | "base", style: "verb" | "act" | "can"): Rule<string> {
  const isPast = form === "past" || form === "participle";
  const have = { base: "have", present: "has", gerund: "having", past: "had", participle: "had" };
  const wanted = {
    base: "a verb",
    present: "a verb in the present",
    gerund: 'a verb in "-ing"',
    past: "a verb",
    participle: "a participle",
  }[form];
  return token(
    wanted,
    (each, lexicon) => {
      const knows = (word: string): boolean =>
        (isKnown(lexicon, { style, words: [word] }) &&
          !(style === "verb" && isOnlyKind(lexicon, word))) ||
        (isPast && style === "verb" && isKnown(lexicon, { style, words: [word], isPast })) ||
        (style === "act" &&
          [...PARTICLES].some((particle) =>
            isKnown(lexicon, { style, words: [word, particle] }),
          )) ||
        (style === "act" && lexicon.individuals.has(word) && isVerb(word));
      if (each.word === have[form]) return ["have", knows("have") ? COST.known : COST.likely];
      if (!isLowerCase(each) || isNumeral(each.word)) return false;
      const base = form === "base" ? each.word : baseOf(each.word, form, knows);
      if (base === undefined) return false;
      if (
        knows(base) &&
        (form !== "base" ||
          style !== "verb" ||
          (baseOf(base, "present") ?? baseOf(base, "past")) === undefined ||
          isVerb(base))
      )
        return [base, COST.known];
      if (each.isFirst && isProperName(base) && !isVerb(base)) return false;
      if (
        !isVerb(base) &&
        (isAdjective(base, "dictionary") || (style === "verb" && knownAs(lexicon, base, "kind")))
      )
        return false;
      const isInflected =
        form === "base" &&
        (isVerb(base)
          ? style === "verb" && /^(paid|got|left|sold|sent|made|lost|won|bought|met)$/.test(base)
          : /[^s]s$|[^e]ed$|ing$|ly$|^(children|people|(wo)?men)$/.test(base) ||
            baseOf(base, "past") !== undefined);
      return !isInflected && [base, isVerb(base) ? COST.likely : COST.unlikely - 0.375];
    },
    (word) =>
      word === have[form] || (isOpenWord(word) && (form === "base" || mayBeInflected(word, form))),
  );
}

export const PREPOSITION: Rule<string> = token(
  "a preposition",
  ({ word }) => PREPOSITIONS.has(word) && word !== "before" && word !== "after" && [word, 0],
  (word) => PREPOSITIONS.has(word),
);
/** Those that may tell one thing of a kind from another. */
export const LOCATIVE: Rule<string> = token(
  "",
  ({ word }) =>
    PREPOSITIONS.has(word) &&
    !/^(to|towards?|from|for|of|than|into|onto|by|before|after|about|off)$/.test(word) && [word, 0],
  (word) => PREPOSITIONS.has(word),
);
export const PARTICLE: Rule<string> = token(
  "",
  ({ word }) => PARTICLES.has(word) && [word, 0],
  (word) => PARTICLES.has(word),
);

/** Whether this is a form of the verb of an act that the agent has. */
export function isActVerb(word: string, lexicon: Lexicon): boolean {
  const forms = [
    word,
    ...(["present", "past", "participle", "gerund"] as const).map((form) => baseOf(word, form)),
  ];
  return (
    lexicon
      .all("act")
      .some(({ functor, phrasing }) =>
        forms.includes(phrasing?.words[0] ?? functor.name.split(/[_+-]/)[0]),
      ) ||
    (lexicon.glossary?.readings ?? []).some(
      (each) => each.role === "act" && forms.includes(verbOf(each)),
    )
  );
}

/** Two or more words that, after `prefix`, are the name of one of the agent's predicates or acts. */
export function knownPhrase(
  style: Phrasing["style"],
  form: VerbForm | "base" = "base",
): Rule<string[]> {
  const role = style === "act" ? "act" : "predicate";
  return remembered(() => ({ tokens, lexicon }, at) => {
    const first = tokens[at]?.kind === "word" ? tokens[at].word : undefined;
    const base = first === undefined || form === "base" ? first : baseOf(first, form);
    if (base === undefined || !lexicon.hasPhrases(role)) return [];
    return [2, 3, 4, 5].flatMap((length) => {
      const rest = tokens.slice(at + 1, at + length);
      if (rest.length + 1 < length || rest.some(({ kind }) => kind !== "word")) return [];
      const phrase = [base, ...rest.map(({ word }) => word)];
      const isNamed = namesFor({ style, words: phrase }).some((name) =>
        lexicon
          .named(role, name)
          .some(
            ({ functor, isTaught }) =>
              !isTaught && (functor.name.includes("+") || wordsIn(functor.name).length >= length),
          ),
      );
      return isNamed ? { value: phrase, end: at + length, cost: -1 } : [];
    });
  });
}

/** The same, or of a primitive act that no rule speaks of, which is known only as a name. */
export function mayBeActVerb(word: string, lexicon: Lexicon): boolean {
  if (isActVerb(word, lexicon)) return true;
  if (lexicon.named("predicate", "primitive_action").length === 0) return false;
  const base = baseOf(word, "participle") ?? word;
  return (
    isVerb(base) && ["", ...PARTICLES].some((particle) => lexicon.individuals.has(base + particle))
  );
}

/** The verb of an act that the agent has, and not of a predicate such as `can_fly`. */
export const BEFORE_KNOWN_ACT = before(
  ({ word }, { lexicon }) =>
    mayBeActVerb(word, lexicon) && lexicon.named("predicate", `can_${word}`).length === 0,
);
