/* Verb phrases in each tense: what is said of a subject. */
import {
  baseOf,
  isAdjective,
  PARTICLES,
  PREPOSITIONS,
  singularOf,
} from "../../explain/wording/morphology.js";
import { AFTER_BE } from "./complements.js";
import type { GrammaticalNumber, Predicate } from "./constituents.js";
import { THING } from "./coordination.js";
import { twoWays } from "./discourse.js";
import { under } from "./modality.js";
import {
  before,
  either,
  optional,
  priced,
  remembered,
  type Rule,
  sequence,
  withTokens,
  words,
} from "./parsing.js";
import { alternatives, inPast, joinedBy, negated, NOT, relation } from "./relations.js";
import type { Token } from "./tokens.js";
import { AFTER_CAN, INFINITIVE, OBLIQUES, VERBAL } from "./verbals.js";
import { COST, knownAs } from "./vocabulary.js";

/** What has turned yellow is yellow. */
const BECOMES = priced(
  words(
    ...["become", "turned", "gone"].flatMap((verb) => [`has ${verb}`, `have ${verb}`]),
    "becomes",
    "become",
    "became",
  ),
  () => -COST.likely,
);
const BEFORE_ADJECTIVE = before(
  ({ word }) =>
    /^an?$/.test(word) ||
    (isAdjective(word, "dictionary") && !PARTICLES.has(word) && !PREPOSITIONS.has(word)),
);

/** After "not" or a modal, which reaches over the "or". */
function orChoice(rule: Rule<Predicate>): Rule<Predicate> {
  const choice = priced(withTokens(alternatives(rule)), ([, tokens], lexicon) => {
    const last = tokens.at(-1)!.word;
    const isNoun =
      lexicon.individuals.has(last) || knownAs(lexicon, singularOf(last) ?? last, "kind");
    return isNoun && mayEndInObject(tokens) ? Infinity : -COST.likely / 8;
  });
  return either(
    rule,
    sequence([choice], ([said, tokens]) => (mayEndInObject(tokens) ? UNCLEAR_CHOICE : said)),
  );
}

/** "contain milk or water" has the form of "drink wine or smoke". */
function mayEndInObject(tokens: readonly Token[]): boolean {
  const joints = tokens.filter(({ word }) => /^(,|or)$/.test(word));
  return tokens.length > 3 && joints.length === 1 && tokens.at(-2) === joints[0];
}

const UNCLEAR_CHOICE: Predicate = {
  of() {
    throw twoWays(
      'the word after "or" may be a verb, or another object',
      undefined,
      'Repeat the verb, as in "does not eat meat or eat fish", or make two sentences of it.',
    );
  },
};

function deniable(rule: Rule<Predicate>): Rule<Predicate> {
  return either(rule, sequence([words("never", "no longer"), orChoice(rule)], negated));
}

/** What can follow "has" or "have", where that is no verb of its own. */
function afterHaveOf(number: GrammaticalNumber): Rule<Predicate> {
  const got = sequence([words("got"), THING, OBLIQUES], (_, object, rest) =>
    relation(
      { style: "verb", words: ["have"], markers: ["", ...rest.map(({ marker }) => marker)] },
      [object, ...rest.map(({ thing }) => thing)],
    ),
  );
  const obliged = sequence([words("got to"), INFINITIVE], (_, said) => under("must", said));
  const perfect = either(
    VERBAL.participle,
    sequence([words("been"), AFTER_BE[number]], (_, said) => said),
  );
  return remembered(() =>
    sequence(
      [
        optional(NOT),
        either(
          priced(either(got, obliged), () => -COST.likely),
          sequence([perfect], inPast),
        ),
      ],
      (not, said) => negated(not, said),
    ),
  );
}

export const AFTER_HAVE = { singular: afterHaveOf("singular"), plural: afterHaveOf("plural") };

/** "allowed to vote", "required to pay". */
const MODAL_ADJECTIVE: Rule<Predicate> = remembered(() =>
  priced(
    either(
      sequence([words("allowed to", "permitted to", "able to", "entitled to"), AFTER_CAN], second),
      sequence([words("forbidden to", "unable to"), AFTER_CAN], negated),
      sequence([words("required to", "supposed to", "obliged to"), INFINITIVE], (_, said) =>
        under("must", said),
      ),
    ),
    () => -COST.likely,
  ),
);

const second = (_: string, said: Predicate): Predicate => said;

function afterCopulaOf(number: GrammaticalNumber): Rule<Predicate> {
  return either(
    AFTER_BE[number],
    sequence([optional(NOT), MODAL_ADJECTIVE], (not, said) => negated(not, said)),
  );
}

/** What can follow "is" or "are". */
export const AFTER_COPULA = {
  singular: afterCopulaOf("singular"),
  plural: afterCopulaOf("plural"),
};

/** "Must not" denies a permission, except in a precondition. */
function forbidden(said: Predicate): Predicate {
  return {
    of: (discourse, subject) =>
      negated("not", discourse.isPrecondition ? said : under("can", said)).of(discourse, subject),
  };
}

/** Each modal, with what can follow it. A "not" after it is read here too. */
export const MODALS: readonly (readonly [Rule<string>, Rule<Predicate>])[] = [
  [
    words("can", "may", "could"),
    sequence([optional(NOT), orChoice(AFTER_CAN)], (not, said) => negated(not, said)),
  ],
  [
    words("must", "should"),
    either(
      sequence([INFINITIVE], (said) => under("must", said)),
      sequence([NOT, orChoice(INFINITIVE)], (_, said) => forbidden(said)),
    ),
  ],
  [
    words("will", "would"),
    sequence([optional(NOT), orChoice(INFINITIVE)], (not, said) =>
      negated(not, under("will", said)),
    ),
  ],
];

function predicateOf(number: GrammaticalNumber): Rule<Predicate> {
  const isSingular = number === "singular";
  const one = remembered(() =>
    either<Predicate>(
      sequence([isSingular ? words("is", "'s") : words("are", "am"), AFTER_COPULA[number]], second),
      sequence(
        [words(isSingular ? "gets" : "get"), BEFORE_PARTICIPLE, AFTER_BE[number]],
        (_, __, said) => said,
      ),
      sequence(
        [priced(words("counts as", "count as"), () => -COST.likely), AFTER_BE[number]],
        (_, said) => said,
      ),
      sequence([BECOMES, BEFORE_ADJECTIVE, AFTER_BE[number]], (_, __, said) => said),
      sequence([words("got"), BEFORE_PARTICIPLE, AFTER_BE[number]], (_, __, said) => inPast(said)),
      sequence(
        [priced(words("takes place", "take place"), () => -COST.possible), AFTER_BE[number]],
        (_, said) => said,
      ),
      deniable(isSingular ? VERBAL.present : VERBAL.base),
      sequence(
        [words(isSingular ? "does" : "do"), optional(words("not")), orChoice(VERBAL.base)],
        (_, not, said) => negated(not, said),
      ),
      ...MODALS.map((parts) => sequence(parts, second)),
      // "I was" has the form of the singular.
      sequence([words("was", "were"), AFTER_BE[number]], (_, said) => inPast(said)),
      sequence([words("did"), optional(words("not")), orChoice(VERBAL.base)], (_, not, said) =>
        inPast(negated(not, said)),
      ),
      priced(sequence([deniable(VERBAL.past)], inPast), () => COST.likely / 2),
      sequence([words(isSingular ? "has" : "have", "had"), AFTER_HAVE[number]], second),
      // "It's been paid" has been spelt out with "is".
      sequence([words("is", "'s"), BEFORE_PERFECT, AFTER_HAVE[number]], (_, __, said) => said),
    ),
  );
  return remembered(() =>
    sequence(
      [
        optional(isSingular ? either() : words("all", "both", "each")),
        either(one, joinedBy(one, words("and", "but")), alternatives(one)),
      ],
      (_, said) => said,
    ),
  );
}

const BEFORE_PARTICIPLE = before(({ word }) => baseOf(word, "participle") !== undefined);
const BEFORE_PERFECT = either(
  before(({ word }) => word === "been" || word === "got", -COST.likely),
  // Only a contracted "'s" can be "has".
  before((_, { tokens }, at) => tokens[at - 1]!.spelling.toLowerCase() !== "is", 1.2 * COST.likely),
);

const PREDICATES = { singular: predicateOf("singular"), plural: predicateOf("plural") };

export function predicate(number: GrammaticalNumber): Rule<Predicate> {
  return PREDICATES[number];
}
