/* What can follow a noun with no "that is" before it. */
import type { Phrasing } from "../../explain/wording/phrasing.js";
import { PASSIVE } from "./complements.js";
import type { Predicate } from "./constituents.js";
import { THING } from "./coordination.js";
import { or } from "./discourse.js";
import { HAVING_MEASURE, MEASURE } from "./measures.js";
import {
  before,
  either,
  NOTHING,
  optional,
  priced,
  remembered,
  type Rule,
  sequence,
  withTokens,
  words,
} from "./parsing.js";
import { isKnown } from "./phrase-names.js";
import { converse, inPast, negated, relation } from "./relations.js";
import { SIMPLE_THING } from "./things.js";
import { ADJECTIVE, COST, LOCATIVE, PREPOSITION, verb } from "./vocabulary.js";
import { COMPARATOR } from "./quantities.js";

/** "a bed with dry soil" has it, unless "with" is a word of the agent's. "A meeting with Ann" does not have her. */
const LOCATED: Rule<Predicate> = remembered(() =>
  sequence([LOCATIVE, withTokens(SIMPLE_THING)], (word, [object, [first]]): Predicate => {
    const own: Phrasing = { style: "be", words: [word] };
    const plain = relation(own, [object], !word.startsWith("with"));
    const isDefinite =
      /^(\p{Lu}|(the|my|your|our|his|her|their|its|me|you|us|him|them|it)$)|\p{L}\d/u.test(
        first!.spelling,
      );
    if (!/^with(out)?$/.test(word) || isDefinite) return plain;
    const having = relation({ style: "verb", words: ["have"], markers: [""] }, [object]);
    return {
      of: (discourse, subject) =>
        (isKnown(discourse.naming.lexicon, own, 2)
          ? plain
          : negated(word === "without" || undefined, having)
        ).of(discourse, subject),
    };
  }),
);

/** "that Ann owns", "Ann has paid for", "that she is afraid of". */
const OBJECT_RELATIVE: Rule<Predicate> = remembered(() => {
  const phrase = (form: "base" | "present" | "past" | "participle"): Rule<Phrasing> =>
    sequence([verb(form, "verb"), optional(PREPOSITION)], (word, next): Phrasing => ({
      style: "verb",
      words: next ? [word, next] : [word],
      markers: [""],
    }));
  const not = optional(words("not"));
  type Verbs = readonly [phrasing: Phrasing, isPast: boolean, not?: string | undefined];
  const verbs = either<Verbs>(
    sequence(
      [
        either(
          phrase("present"),
          priced(phrase("base"), () => COST.likely),
        ),
      ],
      (each) => [each, false],
    ),
    sequence([words("does", "do", "did"), not, phrase("base")], (word, denied, each) => [
      each,
      word === "did",
      denied,
    ]),
    sequence([phrase("past")], (each) => [each, true]),
    sequence([words("has", "have"), not, phrase("participle")], (_, denied, each) => [
      each,
      true,
      denied,
    ]),
    sequence(
      [words("is", "are", "am"), not, optional(ADJECTIVE), PREPOSITION],
      (_, denied, word, marker) => [
        { style: "be", words: word ? [word, marker] : [marker] },
        false,
        denied,
      ],
    ),
  );
  const opening = either<unknown>(
    words("that", "which", "whom"),
    priced(NOTHING, () => COST.possible),
  );
  return sequence([opening, SIMPLE_THING, verbs], (_, doer, [phrasing, isPast, denied]) => {
    const said = negated(denied, converse(phrasing, doer));
    return isPast ? inPast(said) : said;
  });
});

/** A bare number after a noun is its label, and no measure. */
const BEFORE_MEASURE = before(
  ({ word }, input, at) =>
    COMPARATOR(input, at).length > 0 || /^(aged|more|less|\w+er)$/.test(word),
);

/** Any but a place costs more than the same words do as part of the verb phrase. */
export const AFTER_NOUN: Rule<Predicate> = remembered(() =>
  either<Predicate>(
    LOCATED,
    sequence([words("with"), HAVING_MEASURE], (_, said) => said),
    priced(
      sequence([BEFORE_MEASURE, MEASURE], (_, said) => said),
      () => COST.likely,
    ),
    priced(
      either<Predicate>(
        sequence([words("for", "from", "next to", "by"), SIMPLE_THING], (word, object) =>
          relation({ style: "be", words: word.split(" ") }, [object]),
        ),
        // "placed by Ann" has no tense of its own.
        sequence([PASSIVE], (said): Predicate => ({
          of: (discourse, subject) =>
            !discourse.isTesting
              ? said.of(discourse, subject)
              : or([said, inPast(said)].map((each) => each.of(discourse, subject))),
        })),
        sequence([verb("gerund", "verb"), SIMPLE_THING], (word, object) =>
          relation({ style: "verb", words: [word], markers: [""] }, [object]),
        ),
        sequence(
          [priced(words("made of", "made from"), () => -COST.possible), THING],
          (phrase, object) => relation({ style: "be", words: phrase.split(" ") }, [object]),
        ),
        OBJECT_RELATIVE,
      ),
      () => COST.possible,
    ),
  ),
);
