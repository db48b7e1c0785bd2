/* Nouns, with the words before and after them that narrow them down. */
import type { Lexicon } from "../../explain/wording/lexicon.js";
import {
  isAdjective,
  isMainlyVerb,
  isPersonNoun,
  isProperName,
  isVerb,
  pluralOf,
} from "../../explain/wording/morphology.js";
import type { Term } from "../../logic/term.js";
import {
  type GrammaticalNumber,
  type Nominal,
  OBJECT,
  POSTMODIFIER,
  type Predicate,
  RELATIVE,
  type Thing,
} from "./constituents.js";
import { and, conjuncts, type Discourse, or } from "./discourse.js";
import { saying } from "./literals.js";
import {
  before,
  either,
  NOTHING,
  optional,
  priced,
  remembered,
  repeated,
  type Rule,
  sequence,
  token,
  withTokens,
  words,
} from "./parsing.js";
import type { Token } from "./tokens.js";
import {
  ADJECTIVE,
  ATTRIBUTIVE,
  COST,
  isOpen,
  isOpenWord,
  knownAs,
  NOUN,
  QUALIFIER,
} from "./vocabulary.js";

/** The value of an attribute, which no pronoun can refer to. */
export const QUALITY = token<(discourse: Discourse) => Term>(
  "a value",
  (each) => {
    if (each.kind === "number") return [() => Number(each.word), COST.known];
    return (
      isOpen(each) &&
      !(each.isFirst && isProperName(each.word)) &&
      !/^\p{Lu}./u.test(each.isFirst ? "" : each.spelling) &&
      !(each.word.endsWith("ly") && isAdjective(each.word.slice(0, -2), "dictionary")) &&
      each.word.length > 1 && [
        ({ naming }) => naming.individual(each.word, undefined),
        isAdjective(each.word) ? COST.known : COST.likely,
      ]
    );
  },
  (word) => /^-/.test(word) || isOpenWord(word),
);

type Modifier = Predicate & { readonly word: string };

/** Before a noun, a word that nothing shows to be an adjective is sooner another noun. */
function strangeness(word: string, lexicon: Lexicon): number {
  return isAdjective(word) || knownAs(lexicon, word, "be") || lexicon.attributes.has(word)
    ? 0
    : COST.possible;
}

const MODIFIER: Rule<Modifier> = remembered(() =>
  either<Modifier>(
    sequence([priced(ADJECTIVE, strangeness)], (word) => ({
      word,
      of: (discourse, referent) => saying(discourse, { style: "be", words: [word] }, [referent]),
    })),
    priced(
      sequence([QUALITY, ATTRIBUTIVE], (value, name): Modifier => ({
        word: "",
        of: (discourse, referent) =>
          saying(discourse, { style: "attribute", words: [name], isParticiple: true }, [
            referent,
            value(discourse),
          ]),
      })),
      () => COST.likely / 2,
    ),
  ),
);

/** "big red", "big, red" or "big and red". */
const MODIFIERS: Rule<Modifier[]> = remembered(() => {
  const joint = priced(words(",", "and", ", and"), () => COST.likely / 2);
  const later = sequence([optional(joint), MODIFIER], (_, each) => each);
  return either(
    sequence([NOTHING], (): Modifier[] => []),
    sequence([MODIFIER, repeated(later)], (first, rest) => [first, ...rest]),
  );
});

/** In "give the bike back", the last word goes with the verb. */
const COMMON = before(({ spelling }) => !/^(\p{Lu}|(back|away)$)/u.test(spelling));

/** "tree", "apple tree" or "apple tree root", as words. The last is in the singular. */
export const COMPOUND = { singular: compoundOf("singular"), plural: compoundOf("plural") };

/**
 * "The cat drinks milk" is not about cat drinks. "The pump heats water" has the form of "The guard dogs bark", so the
 * lesser cost is just what an unknown name costs beyond a qualifier. The two readings then tie, and the sentence is
 * refused until the agent knows the words.
 */
function doubtAsHead(word: string, lexicon: Lexicon): number {
  if (!isVerb(word) || knownAs(lexicon, word, "kind")) return 0;
  return isMainlyVerb(word) ? COST.possible : 1.25;
}

function compoundOf(number: GrammaticalNumber): Rule<string[]> {
  const last = number === "plural" ? priced(NOUN.plural, doubtAsHead) : NOUN.singular;
  return remembered(() =>
    either(
      sequence([NOUN[number]], (word) => [word]),
      sequence([QUALIFIER, COMMON, last], (first, _, noun) => [first, noun]),
      sequence(
        [priced(QUALIFIER, () => COST.possible), QUALIFIER, COMMON, last],
        (first, second, _, noun) => [first, second, noun],
      ),
    ),
  );
}

/** Words that keep the noun after them from applying. */
const PRIVATIVE: ReadonlySet<string> = new Set(
  `former ex future prospective potential possible aspiring alleged supposed suspected fake counterfeit imitation
   imaginary fictional vice deputy`.split(/\s+/),
);

/** A good dancer who is a cook need not be a good cook. */
const SKILL = /^(good|bad|great|excellent|terrible|skilled|skilful|experienced|qualified)$/;

/**
 * The kinds that a thing is of, and the modifiers that hold of it by themselves. An apple tree is a tree, and is no
 * apple. A former teacher is neither a teacher nor former.
 */
function classified(
  modifiers: Modifier[],
  nouns: string[],
): { kinds: string[][]; modifiers: Modifier[] } {
  const noun = nouns.at(-1)!;
  const phrase = [...modifiers.map(({ word }) => word), ...nouns];
  const privative = phrase.slice(0, -1).findIndex((each) => PRIVATIVE.has(each));
  if (privative >= 0)
    return { kinds: [phrase.slice(privative)], modifiers: modifiers.slice(0, privative) };
  const kinds = noun === "thing" ? [] : nouns.length > 1 ? [[noun], nouns] : [nouns];
  const last = modifiers.at(-1)?.word ?? "";
  const isOccupation = isPersonNoun(noun) && !/^(person|(wo)?man|child|boy|girl)$/.test(noun);
  return isOccupation && SKILL.test(last)
    ? { kinds: [...kinds, [last, ...nouns]], modifiers: modifiers.slice(0, -1) }
    : { kinds, modifiers };
}

function headOf(number: GrammaticalNumber): Rule<Nominal> {
  return remembered(() =>
    sequence([MODIFIERS, COMPOUND[number]], (all, nouns): Nominal => {
      const noun = nouns.at(-1)!;
      const { kinds, modifiers } = classified(all, nouns);
      return {
        noun,
        adjectives: [...all.map(({ word }) => word), ...nouns.slice(0, -1)],
        isPlain: modifiers.every(({ word }) => word !== ""),
        conditions: (discourse, referent) =>
          [
            ...kinds.map((words) => saying(discourse, { style: "kind", words }, [referent])),
            ...modifiers.map((each) => each.of(discourse, referent)),
          ].flatMap(conjuncts),
      };
    }),
  );
}

/** A nominal that ends with its noun. */
export const HEAD = { singular: headOf("singular"), plural: headOf("plural") };

function restrictionOf(number: GrammaticalNumber): Rule<Predicate> {
  return remembered(() =>
    either(
      sequence([words("that", "which", "who"), RELATIVE[number]], (_, said) => said),
      POSTMODIFIER,
    ),
  );
}

const RESTRICTION = { singular: restrictionOf("singular"), plural: restrictionOf("plural") };

function restricted(head: Nominal, by: Predicate, tokens: readonly Token[] = []): Nominal {
  return {
    ...head,
    isPlain: false,
    restricted: { head, by, text: tokens.map(({ word }) => word).join(" ") },
    conditions: (discourse, referent) => [
      ...head.conditions(discourse, referent),
      ...conjuncts(discourse.apart(() => by.of(discourse, referent))),
    ],
  };
}

/** "copy of Dune", which is one relation, as in "This is a copy of Dune". */
function role(head: Nominal, object: Thing, tokens: readonly Token[]): Nominal {
  const phrasing = { style: "be", words: ["a", ...head.adjectives, head.noun, "of"] } as const;
  return {
    ...head,
    isPlain: false,
    unit: `${unitOf(head)} of ${tokens.map(({ spelling }) => spelling).join(" ")}`,
    conditions: (discourse, referent) => [
      ...conjuncts(object.bind(discourse, (each) => saying(discourse, phrasing, [referent, each]))),
    ],
  };
}

/** What a number of these is a number of: "apple trees". */
export function unitOf({ adjectives, noun, unit, restricted }: Nominal): string {
  return (
    unit ?? [...adjectives, pluralOf(noun), ...(restricted ? [restricted.text] : [])].join(" ")
  );
}

/** "dog or cat". */
function eitherKind(one: Nominal, other: Nominal): Nominal {
  return {
    ...one,
    isPlain: false,
    conditions: (discourse, referent) => [
      or([one, other].map((each) => and(each.conditions(discourse, referent)))),
    ],
  };
}

function nominalOf(number: GrammaticalNumber): Rule<Nominal> {
  // An adjective before the first noun may or may not go with the second.
  const bare = priced(HEAD[number], ({ adjectives }) =>
    adjectives.length > 0 || number === "plural" ? Infinity : 0,
  );
  const relative = sequence([words("that", "which", "who"), RELATIVE[number]], (_, said) => said);
  const head = either(
    HEAD[number],
    sequence([bare, words("or"), HEAD[number]], (one, _, other) => eitherKind(one, other)),
  );
  return remembered(() =>
    either(
      sequence([head, optional(withTokens(RESTRICTION[number]))], (head, after) =>
        after ? restricted(head, ...after) : head,
      ),
      priced(
        sequence([HEAD[number], words("of"), withTokens(OBJECT)], (head, _, after) =>
          role(head, ...after),
        ),
        () => 3.5,
      ),
      priced(
        sequence(
          [HEAD[number], words("called", "named"), OBJECT, optional(relative)],
          (head, _, name, by): Nominal => ({
            ...(by ? restricted(head, by) : head),
            restricted: undefined,
            isPlain: false,
            name,
          }),
        ),
        () => -COST.likely,
      ),
    ),
  );
}

export const NOMINAL = { singular: nominalOf("singular"), plural: nominalOf("plural") };

/** "something", "everyone who is happy", "anything red": the first word, and the nominal that it comes to. */
export function pronominal(...phrases: string[]): Rule<readonly [string, Nominal]> {
  const restriction = either<Predicate>(
    sequence([words("that", "which", "who"), RELATIVE.singular], (_, said) => said),
    priced(either(MODIFIER, POSTMODIFIER), () => COST.possible),
  );
  return sequence(
    [words(...phrases), optional(restriction)],
    (word, by) => [word, suchThat(!word.endsWith("thing"), by)] as const,
  );
}

/** A person or a thing of no particular kind. */
export function suchThat(isPerson: boolean, by: Predicate | undefined): Nominal {
  const head = { noun: "thing", adjectives: [], isPlain: false, isPerson, conditions: () => [] };
  return by ? restricted(head, by) : head;
}
