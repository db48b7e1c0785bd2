/* Verb phrases in each tense: what is said of a subject. */
import { baseOf } from "../../explain/wording/morphology.js";
import { AFTER_BE } from "./complements.js";
import type { GrammaticalNumber, Predicate } from "./constituents.js";
import {
  before,
  either,
  optional,
  priced,
  remembered,
  type Rule,
  sequence,
  words,
} from "./parsing.js";
import { alternatives, inPast, joinedBy, negated, NOT, relation } from "./relations.js";
import { THING } from "./things.js";
import { AFTER_CAN, OBLIQUES, VERBAL } from "./verbals.js";
import { COST } from "./vocabulary.js";

const NEVER = optional(words("never", "no longer"));

/** What can follow "has" or "have", where that is no verb of its own. */
function afterHaveOf(number: GrammaticalNumber): Rule<Predicate> {
  const got = sequence([words("got"), THING, OBLIQUES], (_, object, rest) =>
    relation(
      { style: "verb", words: ["have"], markers: ["", ...rest.map(({ marker }) => marker)] },
      [object, ...rest.map(({ thing }) => thing)],
    ),
  );
  const perfect = either(
    VERBAL.participle,
    sequence([words("been"), AFTER_BE[number]], (_, said) => said),
  );
  return remembered(() =>
    sequence(
      [
        optional(NOT),
        either(
          priced(got, () => -COST.likely),
          sequence([perfect], inPast),
        ),
      ],
      (not, said) => negated(not, said),
    ),
  );
}

export const AFTER_HAVE = { singular: afterHaveOf("singular"), plural: afterHaveOf("plural") };

function predicateOf(number: GrammaticalNumber): Rule<Predicate> {
  const isSingular = number === "singular";
  const second = (_: string, said: Predicate): Predicate => said;
  const one = remembered(() =>
    either<Predicate>(
      sequence(
        [
          isSingular ? words("is", "'s", "must be") : words("are", "am", "must be"),
          AFTER_BE[number],
        ],
        second,
      ),
      sequence(
        [words(isSingular ? "gets" : "get"), BEFORE_PARTICIPLE, AFTER_BE[number]],
        (_, __, said) => said,
      ),
      sequence(
        [priced(words("counts as", "count as"), () => -COST.likely), AFTER_BE[number]],
        (_, said) => said,
      ),
      sequence([words("got"), BEFORE_PARTICIPLE, AFTER_BE[number]], (_, __, said) => inPast(said)),
      sequence(
        [priced(words("takes place", "take place"), () => -COST.possible), AFTER_BE[number]],
        (_, said) => said,
      ),
      sequence([words("must not be"), AFTER_BE[number]], (not, said) => negated(not, said)),
      sequence([NEVER, isSingular ? VERBAL.present : VERBAL.base], (not, said) =>
        negated(not, said),
      ),
      sequence(
        [words(isSingular ? "does" : "do", "must"), optional(words("not")), VERBAL.base],
        (_, not, said) => negated(not, said),
      ),
      sequence([words("can"), optional(NOT), AFTER_CAN], (_, not, said) => negated(not, said)),
      // "I was" has the form of the singular.
      sequence([words("was", "were"), AFTER_BE[number]], (_, said) => inPast(said)),
      sequence([words("did"), optional(words("not")), VERBAL.base], (_, not, said) =>
        inPast(negated(not, said)),
      ),
      priced(
        sequence([NEVER, VERBAL.past], (not, said) => inPast(negated(not, said))),
        () => COST.likely / 2,
      ),
      sequence([words(isSingular ? "has" : "have", "had"), AFTER_HAVE[number]], second),
      // "It's been paid" has been spelt out with "is".
      sequence([words("is", "'s"), BEFORE_PERFECT, AFTER_HAVE[number]], (_, __, said) => said),
    ),
  );
  return remembered(() =>
    sequence(
      [
        optional(isSingular ? either() : words("all", "both")),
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
  before((_, { tokens }, at) => tokens[at - 1]!.spelling.toLowerCase() !== "is", 1.5 * COST.likely),
);

const PREDICATES = { singular: predicateOf("singular"), plural: predicateOf("plural") };

export function predicate(number: GrammaticalNumber): Rule<Predicate> {
  return PREDICATES[number];
}
