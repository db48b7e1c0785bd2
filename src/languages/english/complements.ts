/* What can follow "is". */
import type { Lexicon } from "../../explain/wording/lexicon.js";
import { PREPOSITIONS } from "../../explain/wording/morphology.js";
import type { Phrasing } from "../../explain/wording/phrasing.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { isBound, partsOf } from "../../logic/formula.js";
import { structure, type Term } from "../../logic/term.js";
import type { GrammaticalNumber, Nominal, Predicate, Thing } from "./constituents.js";
import { THING } from "./coordination.js";
import { and, type Discourse, or } from "./discourse.js";
import { isPassingState, literalFor, resultOf } from "./literals.js";
import { HOW_MUCH, MEASURE } from "./measures.js";
import { HEAD, NOMINAL, QUALITY } from "./nominals.js";
import {
  either,
  optional,
  priced,
  remembered,
  type Rule,
  sequence,
  token,
  withTokens,
  words,
} from "./parsing.js";
import { isKnown } from "./phrase-names.js";
import { belonging, HAVE } from "./possession.js";
import {
  alternatives,
  converse,
  isProgressive,
  joinedBy,
  negated,
  NOT,
  refuseCollective,
  relation,
} from "./relations.js";
import { OWNER, POSSESSOR } from "./things.js";
import { TIME, timed } from "./times.js";
import {
  ADJECTIVE,
  ATTRIBUTIVE,
  COST,
  knownPhrase,
  NOUN,
  PARTICLE,
  PREPOSITION,
  verb,
} from "./vocabulary.js";

const PLACES = ["at", "in", "on", "inside", "under", "near"];
/** These stay true without the place that follows them, as "good at chess" and "interested in art" do not. */
const STATE = /^(a(sleep|wake)|parked|hidden|stuck|stored|kept|located|\w+ing)$/;

function isStateInPlace(
  [state, preposition = ""]: readonly string[],
  prepositions: readonly string[],
): boolean {
  return STATE.test(state!) && prepositions.includes(preposition);
}

/** Stands for what is asked in "What is A?". */
export const DESCRIPTION = "#description";

const PROGRESSIVE = token(
  "",
  ({ word }) => /(?<!th)ing$/.test(word) && !PREPOSITIONS.has(word) && [word, COST.likely],
  (word) => word.endsWith("ing"),
);

/** "too small", "old enough". */
const DEGREE: Rule<string[]> = either(
  sequence([words("too", "very"), ADJECTIVE], (...parts) => parts),
  sequence([ADJECTIVE, words("enough")], (...parts) => parts),
);

const RELATION_WORDS: Rule<string[]> = remembered(() =>
  either<string[]>(
    sequence([PREPOSITION], (word) => [word]),
    sequence([either(ADJECTIVE, words("out", "next")), PREPOSITION], (...parts) => parts),
    sequence([DEGREE, PREPOSITION], (phrase, word) => [...phrase, word]),
    sequence([words("looking after")], () => ["looking", "after"]),
    sequence([words("more", "less"), ADJECTIVE, words("than")], (...parts) => parts),
    sequence([words("as"), ADJECTIVE, words("as")], (...parts) => parts),
    sequence(
      [words("on top of", "in front of", "to the left of", "to the right of", "worth")],
      (phrase) => phrase.split(" "),
    ),
    priced(
      sequence([words("a", "an", "the"), NOUN.singular, words("of")], (...parts) => parts),
      () => -COST.likely / 2,
    ),
    sequence([PROGRESSIVE], (word) => [word]),
    knownPhrase("be"),
  ),
);

/** "owned by Ann" is "Ann owns it", unless the agent has a word of its own for that. */
export const PASSIVE: Rule<Predicate> = remembered(() => {
  const passive = (participle: string, base: string, doer: Thing): Predicate => ({
    of(discourse, subject) {
      const own: Phrasing = { style: "be", words: [participle, "by"] };
      const active: Phrasing = { style: "verb", words: [base], markers: [""] };
      const isOwn = isKnown(discourse.naming.lexicon, own, 2);
      return (isOwn ? relation(own, [doer]) : converse(active, doer)).of(discourse, subject);
    },
  });
  return priced(
    sequence(
      [withTokens(verb("participle", "verb")), words("by"), THING],
      ([base, [participle]], _, doer) => passive(participle!.word, base, doer),
    ),
    () => -1.5 * COST.likely,
  );
});

/** By each of the agent's words for a place. `before` are the words that come before the preposition. */
export function whereIs(
  discourse: Discourse,
  subject: Term,
  style: "be" | "verb",
  before: readonly string[],
): Term {
  const place = discourse.ask("where");
  const phrasings = [...PLACES, ...(before.length > 0 ? ["to"] : [])].map((word): Phrasing => ({
    style,
    words: [...before, word],
    ...(style === "verb" && { markers: [""] }),
  }));
  const { lexicon } = discourse.naming;
  const known = phrasings.filter(
    (each) =>
      isKnown(lexicon, each) || (discourse.isPast && isKnown(lexicon, { ...each, isPast: true })),
  );
  // What is parked on level 2 is there.
  if (style === "be" && before.length === 0)
    for (const { phrasing, functor } of lexicon.all("predicate"))
      if (phrasing?.style === "be" && functor.arity === 2 && isStateInPlace(phrasing.words, PLACES))
        known.push(phrasing);
  return or(
    (known.length > 0 ? known : phrasings.slice(0, 1)).map((each) =>
      literalFor(discourse, each, [subject, place]),
    ),
  );
}

const COLOURS = "red orange yellow green blue purple pink brown black white grey gray".split(" ");

/** An agent that has no attribute for colours may have each as an adjective. */
function valueOf(discourse: Discourse, name: string, subject: Term, value: Term): Term {
  const { lexicon } = discourse.naming;
  const attribute: Phrasing = { style: "attribute", words: [name] };
  const adjectives = (/^colou?r$/.test(name) && !isKnown(lexicon, attribute) ? COLOURS : [])
    .map((word): Phrasing => ({ style: "be", words: [word] }))
    .filter((each) => isKnown(lexicon, each, 1));
  return adjectives.length > 0
    ? or(adjectives.map((each) => literalFor(discourse, each, [subject])))
    : literalFor(discourse, attribute, [subject, value]);
}

const ASKING: Rule<Predicate> = remembered(() =>
  either<Predicate>(
    sequence([optional(ADJECTIVE), words("where")], (word) => ({
      of: (discourse, subject) => whereIs(discourse, subject, "be", word ? [word] : []),
    })),
    sequence([words("what"), NOUN.singular], (word, name) => ({
      of: (discourse, subject) => valueOf(discourse, name, subject, discourse.ask(word)),
    })),
    priced(HOW_MUCH, () => COST.likely * 1.5),
    sequence([words("how"), ADJECTIVE], (word, adjective) => ({
      of(discourse, subject) {
        discourse.ask(word);
        const literal = literalFor(discourse, { style: "be", words: [adjective] }, [subject]);
        if (partsOf(literal).some(isBound)) return literal;
        throw new ProgramError(`I have no measure of how ${adjective} anything is`, {
          fix: 'Ask for an attribute, as in "What is the age of Ann?"',
        });
      },
    })),
    priced(
      sequence([words("what", "who")], (word): Predicate => ({
        of: (discourse, subject) => structure(DESCRIPTION, subject, discourse.ask(word)),
      })),
      () => COST.likely,
    ),
  ),
);

/** "Unsafe for" is one phrase sooner than an adjective before an act's object, if the agent has it. */
function familiarity(phrase: string[], lexicon: Lexicon): number {
  return phrase.length === 2 && isKnown(lexicon, { style: "be", words: phrase }, 2)
    ? -1.25 * COST.likely
    : 0;
}

/** A member of the club is a member, and whoever is asleep in the barn is asleep. */
function entailing(said: Predicate, weaker: Phrasing): Predicate {
  return {
    of(discourse, subject) {
      const { naming, mood, isNegated, isPast, isInRule, modal, time } = discourse;
      const isPlain = !isNegated && !isPast && !isInRule && !modal && time === undefined;
      if (mood === "asserted" && isPlain && !isBound(subject))
        naming.entailed.push(naming.literal(weaker, [subject]));
      return said.of(discourse, subject);
    },
  };
}

const alsoOfKind = (said: Predicate, noun: string): Predicate =>
  entailing(said, { style: "kind", words: [noun] });

/** Those that are the same for one thing and for several. */
const UNNUMBERED: Rule<Predicate> = remembered(() =>
  either<Predicate>(
    sequence([ADJECTIVE], (word) => ({
      isEpisodic: isProgressive(word),
      isPassing: isPassingState(word),
      of: (discourse, subject) => resultOf(discourse, word, subject),
    })),
    sequence(
      [
        either(
          sequence(
            [
              either(
                PARTICLE,
                words("inside", "outside", "in", "indoors", "outdoors", "upstairs", "downstairs"),
              ),
            ],
            (word) => [word],
          ),
          knownPhrase("be"),
        ),
      ],
      (phrase) => relation({ style: "be", words: phrase }, []),
    ),
    priced(
      sequence([ADJECTIVE, either(PARTICLE, words("for", "in"))], (...phrase) =>
        relation({ style: "be", words: phrase }, []),
      ),
      () => COST.likely,
    ),
    sequence([priced(RELATION_WORDS, familiarity), THING], (phrase, object) => {
      const said = relation({ style: "be", words: phrase }, [object], PLACES.includes(phrase[0]!));
      const [first, next = ""] = phrase as [string, string?];
      if (/^an?$/.test(first)) return alsoOfKind(said, next);
      return isStateInPlace(phrase, PLACES)
        ? entailing(said, { style: "be", words: [first] })
        : said;
    }),
    sequence([DEGREE], (phrase) => {
      const said = relation({ style: "be", words: phrase }, []);
      return phrase[0] === "very" ? entailing(said, { style: "be", words: [phrase[1]!] }) : said;
    }),
    // "is mine", "is Ann's"
    sequence([priced(POSSESSOR, () => COST.likely)], (owner) => converse(HAVE, owner)),
    PASSIVE,
    MEASURE,
    sequence([ATTRIBUTIVE, QUALITY], (name, value) => ({
      of: (discourse, subject) =>
        literalFor(discourse, { style: "attribute", words: [name], isParticiple: true }, [
          subject,
          value(discourse),
        ]),
    })),
    ASKING,
  ),
);

function kind(nominal: Nominal): Predicate {
  return {
    of(discourse, subject) {
      if (nominal.name)
        throw new ProgramError('"called" cannot follow "is a ..."', {
          fix: "Make two sentences of it.",
        });
      return and(nominal.conditions(discourse, discourse.mention(subject)));
    },
  };
}

function complementOf(number: GrammaticalNumber): Rule<Predicate> {
  const plural = either(
    sequence([NOMINAL.plural], kind),
    sequence([NOUN.plural, words("of"), THING], (name, _, object) =>
      alsoOfKind(relation({ style: "be", words: ["a", name, "of"] }, [object]), name),
    ),
  );
  const owned = sequence([OWNER, HEAD[number]], (owner, nominal): Predicate => ({
    of: (discourse, subject) =>
      (owner.apartFrom?.(subject) ?? owner).bind(discourse, (each) =>
        and(belonging(discourse, nominal, each, subject)),
      ),
  }));
  const bare = either<Predicate>(
    sequence([words("a", "an"), NOMINAL.singular], (_, nominal) => ({
      of(discourse, subject) {
        // "Ann and Bob are a couple"
        if (number === "plural") refuseCollective(discourse, subject);
        return kind(nominal).of(discourse, subject);
      },
    })),
    priced(
      sequence(
        [words("a kind of", "a type of", "a sort of", "kinds of", "types of"), NOMINAL.singular],
        (_, nominal) => kind(nominal),
      ),
      () => -COST.likely,
    ),
    priced(
      sequence(
        [
          words("the"),
          // "I" and "you" take the plural's verbs.
          priced(
            number === "plural" ? either(NOMINAL.plural, NOMINAL.singular) : NOMINAL.singular,
            ({ adjectives, noun }, { individuals }) =>
              individuals.has([...adjectives, noun].join("")) ? COST.unlikely : 0,
          ),
        ],
        (_, nominal) => kind(nominal),
      ),
      () => COST.likely / 2,
    ),
    number === "plural" ? plural : either(),
    priced(owned, () => COST.likely * 0.75),
    UNNUMBERED,
  );
  // "The match is on Saturday" gives an attribute.
  const event = sequence([TIME], (time): Predicate => ({
    of: (discourse, subject) =>
      discourse.apart(() =>
        literalFor(discourse, { style: "attribute", words: ["time"] }, [
          subject,
          time.refer(discourse),
        ]),
      ),
  }));
  return remembered(() =>
    either(
      sequence([bare, optional(TIME)], (said, time) => timed(said, time)),
      priced(event, () => COST.likely / 2),
    ),
  );
}

function afterBeOf(number: GrammaticalNumber): Rule<Predicate> {
  const complement = complementOf(number);
  // "Not A and B" denies only A, and "not A or B" is left unread.
  const signed = remembered(() =>
    sequence([optional(NOT), complement], (not, said) => negated(not, said)),
  );
  return remembered(() =>
    either(
      signed,
      sequence([optional(words("both")), joinedBy(signed, words("and"))], (_, said) => said),
      joinedBy(signed, words("but")),
      alternatives(complement),
    ),
  );
}

export const AFTER_BE = { singular: afterBeOf("singular"), plural: afterBeOf("plural") };
