/* Verb phrases: what is said of a subject. */
import type { Phrasing } from "../../explain/wording/phrasing.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { isBound } from "../../logic/formula.js";
import { Structure, structure, type Term } from "../../logic/term.js";
import { THAT, WHETHER } from "../../reasoning/introspection.js";
import {
  type GrammaticalNumber,
  type Nominal,
  type Predicate,
  THAT_CLAUSE,
  type Thing,
} from "./constituents.js";
import { and, type Discourse, or } from "./discourse.js";
import {
  either,
  optional,
  priced,
  remembered,
  repeated,
  type Rule,
  sequence,
  series,
  token,
  words,
} from "./parsing.js";
import { bindAll, NOMINAL, QUALITY, SIMPLE_THING, THING } from "./things.js";
import {
  ADJECTIVE,
  ATTRIBUTIVE,
  COST,
  isKnown,
  knownPhrase,
  LOCATIVE,
  noun,
  PARTICLE,
  PREPOSITION,
  verb,
} from "./vocabulary.js";

const PLACES = ["at", "in", "on", "inside", "under", "near"];
/** Stands for what is asked in "What is A?". */
export const DESCRIPTION = "#description";

/** A literal. In a question, arguments that the phrase leaves out are open. */
export function literalFor(
  discourse: Discourse,
  phrasing: Phrasing,
  args: readonly Term[],
): Structure {
  return discourse.naming.literal(
    phrasing,
    args,
    discourse.mood === "asked" ? () => discourse.introduce(discourse.local, undefined) : undefined,
  );
}

function relation(
  phrasing: Phrasing,
  objects: readonly Thing[],
  isLocation = false,
): Predicate & { readonly phrasing: Phrasing; readonly arity: number } {
  return {
    phrasing,
    isLocation,
    arity: objects.length + 1,
    of: (discourse, subject) =>
      bindAll(
        objects.map((each) => each.apartFrom?.(subject) ?? each),
        discourse,
        (referents) => literalFor(discourse, phrasing, [subject, ...referents]),
      ),
  };
}

/** The variable that a question is about. */
function asking(discourse: Discourse, word: string): Term {
  if (discourse.mood !== "asked" || discourse.wanted)
    throw new ProgramError(`"${word}" can only begin a question`, {
      fix: 'For example: "Where is the guru?"',
    });
  return (discourse.wanted = { term: discourse.introduce(discourse.local, undefined), word }).term;
}

export function negated(not: unknown, said: Predicate): Predicate {
  return not === undefined
    ? said
    : { ...said, of: (discourse, subject) => discourse.not(() => said.of(discourse, subject)) };
}

function joinedBy(
  rule: Rule<Predicate>,
  conjunction: Rule<string>,
  join: typeof and,
): Rule<Predicate> {
  return sequence([series(rule, conjunction)], (parts): Predicate => ({
    isLocation: parts.some((each) => each.isLocation),
    of: (discourse, subject) => join(parts.map((each) => each.of(discourse, subject))),
  }));
}

function joined(rule: Rule<Predicate>): Rule<Predicate> {
  return either(rule, joinedBy(rule, words("and", "but"), and), joinedBy(rule, words("or"), or));
}

export const NOT = words("not", "no longer", "never");

export const located: Rule<Predicate> = remembered(() =>
  sequence([LOCATIVE, SIMPLE_THING], (word, object) =>
    relation({ style: "be", words: [word] }, [object]),
  ),
);

const RELATION_WORDS: Rule<string[]> = remembered(() =>
  either<string[]>(
    sequence([PREPOSITION], (word) => [word]),
    sequence([either(ADJECTIVE, words("out", "next")), PREPOSITION], (...parts) => parts),
    sequence([words("more", "less"), ADJECTIVE, words("than")], (...parts) => parts),
    sequence([words("on top of", "in front of", "to the left of", "to the right of")], (phrase) =>
      phrase.split(" "),
    ),
    priced(
      sequence([words("a", "an", "the"), noun("singular"), words("of")], (...parts) => parts),
      () => -COST.likely / 2,
    ),
    sequence(
      [
        token(
          "",
          ({ word }) => word.endsWith("ing") && !/thing$/.test(word) && [word, COST.likely],
        ),
      ],
      (word) => [word],
    ),
    knownPhrase("be"),
  ),
);

function complementOf(number: GrammaticalNumber): Rule<Predicate> {
  const kind = (nominal: Nominal): Predicate => ({
    of: (discourse, subject) => and(nominal.conditions(discourse, discourse.mention(subject))),
  });
  return remembered(() =>
    either<Predicate>(
      sequence([words("a", "an"), NOMINAL.singular], (_, nominal) => kind(nominal)),
      number === "plural" ? sequence([NOMINAL.plural], kind) : either(),
      sequence(
        [
          either(
            sequence([either(ADJECTIVE, PARTICLE, words("inside", "outside"))], (word) => [word]),
            knownPhrase("be"),
          ),
        ],
        (phrase) => relation({ style: "be", words: phrase }, []),
      ),
      sequence([RELATION_WORDS, THING], (phrase, object) =>
        relation({ style: "be", words: phrase }, [object], PLACES.includes(phrase[0]!)),
      ),
      number === "plural"
        ? sequence([noun("plural"), words("of"), THING], (name, _, object) =>
            relation({ style: "be", words: ["a", name, "of"] }, [object]),
          )
        : either(),
      sequence([ATTRIBUTIVE, QUALITY], (name, value) => ({
        of: (discourse, subject) =>
          literalFor(discourse, { style: "attribute", words: [name], isParticiple: true }, [
            subject,
            value(discourse),
          ]),
      })),
      sequence([words("where")], (word) => ({
        of: (discourse, subject) => whereIs(discourse, subject, asking(discourse, word)),
      })),
      sequence([words("what"), noun("singular")], (word, name) => ({
        of: (discourse, subject) =>
          literalFor(discourse, { style: "attribute", words: [name] }, [
            subject,
            asking(discourse, word),
          ]),
      })),
      sequence([words("how"), ADJECTIVE], (word, adjective) => ({
        of(discourse, subject) {
          asking(discourse, word);
          const literal = literalFor(discourse, { style: "be", words: [adjective] }, [subject]);
          if (literal.args.some(isBound)) return literal;
          throw new ProgramError(`I have no measure of how ${adjective} anything is`, {
            fix: 'Ask for an attribute, as in "What is the age of Ann?"',
          });
        },
      })),
      priced(
        sequence([words("what", "who")], (word): Predicate => ({
          of: (discourse, subject) => structure(DESCRIPTION, subject, asking(discourse, word)),
        })),
        () => COST.likely,
      ),
    ),
  );
}

/** By each of the agent's words for a place. */
function whereIs(discourse: Discourse, subject: Term, place: Term): Term {
  const phrasings = PLACES.map((word): Phrasing => ({ style: "be", words: [word] }));
  const known = phrasings.filter((each) => isKnown(discourse.naming.lexicon, each));
  return or(
    (known.length > 0 ? known : phrasings.slice(0, 1)).map((each) =>
      literalFor(discourse, each, [subject, place]),
    ),
  );
}

function afterBeOf(number: GrammaticalNumber): Rule<Predicate> {
  const complement = complementOf(number);
  // "Not A and B" denies only A, and "not A or B" is left unread.
  const signed = sequence([optional(NOT), complement], (not, said) => negated(not, said));
  return remembered(() =>
    either(
      signed,
      joinedBy(signed, words("and"), and),
      joinedBy(signed, words("but"), and),
      sequence(
        [optional(words("either")), joinedBy(complement, words("or"), or)],
        (_, said) => said,
      ),
      sequence(
        [words("neither"), complement, words("nor"), complement],
        (_, one, __, other): Predicate => ({
          of: (discourse, subject) =>
            and([one, other].map((each) => negated(true, each).of(discourse, subject))),
        }),
      ),
    ),
  );
}

export const AFTER_BE = { singular: afterBeOf("singular"), plural: afterBeOf("plural") };

const PROPOSITION: Rule<(discourse: Discourse) => Term> = remembered(() =>
  sequence(
    [words("that", "whether", "if"), THAT_CLAUSE],
    (word, clause) => (discourse: Discourse) =>
      new Structure(word === "that" ? THAT : WHETHER, [
        and(discourse.statement(() => clause(discourse))),
      ]),
  ),
);

function verbal(form: "base" | "present", style: "verb" | "can"): Rule<Predicate> {
  return remembered(() => {
    const head = either(
      sequence([verb(form, style), optional(PREPOSITION)], (word, next) =>
        next ? [word, next] : [word],
      ),
      knownPhrase(style, form),
    );
    const indirect = repeated(
      sequence([PREPOSITION, THING], (marker, thing) => ({ marker, thing })),
    );
    const transitive = sequence([head, THING, indirect], (phrase, object, rest) =>
      relation({ style, words: phrase, markers: ["", ...rest.map(({ marker }) => marker)] }, [
        object,
        ...rest.map(({ thing }) => thing),
      ]),
    );
    const intransitive = sequence(
      [
        either(
          sequence([verb(form, style)], (word) => [word]),
          knownPhrase(style, form),
        ),
      ],
      (phrase) => relation({ style, words: phrase }, []),
    );
    const attitude = sequence(
      [verb(form, style), optional(SIMPLE_THING), PROPOSITION],
      (word, hearer, proposition): Predicate => ({
        of: (discourse, subject) =>
          bindAll(hearer ? [hearer] : [], discourse, (others) =>
            discourse.naming.literal({ style, words: [word] }, [
              subject,
              ...others,
              proposition(discourse),
            ]),
          ),
      }),
    );
    // Of two readings, that with a verb that the agent has, in just this way, is the one.
    return either<Predicate>(
      priced(either(transitive, intransitive), ({ phrasing, arity }, lexicon) =>
        isKnown(lexicon, phrasing, arity) ? -COST.likely / 4 : 0,
      ),
      attitude,
    );
  });
}

export const BASE_VERBAL = verbal("base", "verb");
export const AFTER_CAN = verbal("base", "can");
const PRESENT_VERBAL = verbal("present", "verb");

function predicateOf(number: GrammaticalNumber): Rule<Predicate> {
  const isSingular = number === "singular";
  const one = remembered(() =>
    either<Predicate>(
      sequence(
        [isSingular ? words("is", "must be") : words("are", "am", "must be"), AFTER_BE[number]],
        (_, said) => said,
      ),
      sequence([words("must not be"), AFTER_BE[number]], (not, said) => negated(not, said)),
      sequence(
        [optional(words("never", "no longer")), isSingular ? PRESENT_VERBAL : BASE_VERBAL],
        (not, said) => negated(not, said),
      ),
      sequence(
        [words(isSingular ? "does" : "do", "must"), optional(words("not")), BASE_VERBAL],
        (_, not, said) => negated(not, said),
      ),
      sequence([words("can"), optional(NOT), AFTER_CAN], (_, not, said) => negated(not, said)),
    ),
  );
  return remembered(() => joined(one));
}

const PREDICATES = { singular: predicateOf("singular"), plural: predicateOf("plural") };

export function predicate(number: GrammaticalNumber): Rule<Predicate> {
  return PREDICATES[number];
}
