/* Clauses: what is said of a subject, and several such joined. */
import type { Lexicon } from "../../explain/wording/lexicon.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { comparison } from "../../logic/amounts.js";
import { andor, denial, NONDERIVABLE } from "../../logic/formula.js";
import { atom, Structure, type Term } from "../../logic/term.js";
import {
  type Clause,
  type GrammaticalNumber,
  INNER_RULE,
  type Nominal,
  type Predicate,
  type Thing,
} from "./constituents.js";
import { THING } from "./coordination.js";
import { CHANGES } from "./corrections.js";
import { and, twoWays } from "./discourse.js";
import { EXISTENT } from "./existence.js";
import { literalFor } from "./literals.js";
import { COMPOUND, HEAD, NOMINAL, QUALITY } from "./nominals.js";
import { formulaIn } from "./notation.js";
import {
  before,
  either,
  HERE,
  optional,
  priced,
  remembered,
  type Rule,
  sequence,
  series,
  token,
  words,
} from "./parsing.js";
import { declaredClause } from "./patterns.js";
import { isKnown } from "./phrase-names.js";
import { belonging } from "./possession.js";
import { predicate } from "./predicates.js";
import { COMPARATOR, quantified, QUANTITY } from "./quantities.js";
import { indefinite } from "./reference.js";
import { negated, NOT } from "./relations.js";
import { NAMED, OWNER, SIMPLE_THING } from "./things.js";
import { COST, isOpen, isOpenWord, isQualityNoun, knownAs } from "./vocabulary.js";
import { weather } from "./weather.js";

export const COMMA = optional(words(","));

export function agreeing(number: GrammaticalNumber, rule: Rule<Thing> = THING): Rule<Thing> {
  return priced(rule, (thing) => (thing.number === number ? 0 : Infinity));
}

export function predication(span: Span | undefined, subject: Thing, said: Predicate): Clause {
  return (discourse) => {
    const say = (referent: Term): Term => said.of(discourse, referent);
    const labelled = subject.labelled?.(discourse);
    if (labelled) return say(labelled);
    if (subject.counts && discourse.mood === "asserted" && !discourse.isInRule)
      return subject.counts(discourse, say);
    if (discourse.mood !== "asserted" || discourse.isInRule) return subject.bind(discourse, say);
    // "A dog barked" and "Dogs are barking" are no rules.
    if (said.isEpisodic && !subject.isAny && !subject.isRestricted)
      return discourse.within({ isOfSome: true }, () => subject.bind(discourse, say));
    if (!subject.isIndefinite) return subject.bind(discourse, say);
    const isUnqualified =
      discourse.local !== discourse.universal &&
      subject.nominal?.isPlain &&
      subject.nominal.adjectives.length === 0;
    if ((said.isLocation || (said.isPassing && isUnqualified)) && !subject.isAny)
      throw twoWays(
        "it may speak of every such thing, or of some one",
        span,
        'Begin with "Every" or "Some", or name the thing.',
      );
    let referent!: Term;
    discourse.any(() => subject.bind(discourse, (found) => (referent = found)));
    return say(referent);
  };
}

export interface Attribute {
  readonly name: readonly string[];
  readonly owner: Thing;
  /** Whether it is "its color", and not "the color of it". */
  readonly isPossessive: boolean;
}

/** "the color of A", "its color". */
export const ATTRIBUTE: Rule<Attribute> = remembered(() =>
  either<Attribute>(
    sequence([words("the"), COMPOUND.singular, words("of"), THING], (_, name, __, owner) => ({
      name,
      owner,
      isPossessive: false,
    })),
    sequence([OWNER, COMPOUND.singular], (owner, name) => ({ name, owner, isPossessive: true })),
  ),
);

interface Value extends Thing {
  /** Whether it is a single word that could describe a thing. */
  readonly isQuality?: boolean;
}

const VALUE: Rule<Value> = remembered(() =>
  either<Value>(
    sequence([QUALITY], (value) => ({
      number: "singular",
      isQuality: true,
      bind: (discourse, say) => say(value(discourse)),
    })),
    priced(sequence([QUANTITY], quantified), () => -COST.likely / 2),
    priced(THING, () => COST.likely / 2),
    // "more than the price of B"
    sequence([COMPARATOR, ATTRIBUTE], (comparator, { name, owner }) => ({
      number: "singular",
      bind(discourse, say) {
        if (discourse.mood === "asserted")
          throw new ProgramError(
            "two attributes can be compared only in a condition or a question",
          );
        const theirs = (value: Term): Term =>
          owner.bind(discourse, (each) =>
            literalFor(discourse, { style: "attribute", words: name }, [each, value]),
          );
        return discourse.measured((own) =>
          discourse.measured((other) =>
            and([say(own), theirs(other), comparison(comparator, own, other)]),
          ),
        );
      },
    })),
  ),
);

/** An attribute and its value, with `verb` between them or, in a question, with nothing. */
export function attribution(verb: Rule<string | undefined>): Rule<Clause> {
  const parts = sequence([ATTRIBUTE, verb, optional(NOT), VALUE], (attribute, be, not, value) => ({
    attribute,
    isDenied: not !== undefined || be?.includes("not") === true,
    value,
  }));
  // "Ann's order is late" describes her order, and "Ann's hair color is red" gives an attribute.
  const price = (
    { attribute: { name, isPossessive }, value }: ReturnType<typeof parts>[number]["value"],
    lexicon: Lexicon,
  ): number => {
    const noun = name.at(-1)!;
    const isAttribute =
      isQualityNoun(noun) || isKnown(lexicon, { style: "attribute", words: name }, 2);
    const isThing = !isAttribute && (isPossessive || knownAs(lexicon, noun, "kind"));
    return isThing && (value.isQuality ?? value.isIndefinite) ? 2 * COST.unlikely : 0;
  };
  return sequence([priced(parts, price)], ({ attribute: { name, owner }, isDenied, value }) => {
    const giving = (given: Thing): Predicate => ({
      of(discourse, subject) {
        const { lexicon } = discourse.naming;
        const attribute = { style: "attribute", words: name } as const;
        // What was told as "Ann is the mother of Bob" may be asked the other way round.
        const role = { style: "be", words: ["the", ...name, "of"] } as const;
        const isRole = !isKnown(lexicon, attribute, 2) && isKnown(lexicon, role);
        return given.bind(discourse, (each) =>
          isRole
            ? literalFor(discourse, role, [each, subject])
            : literalFor(discourse, attribute, [subject, each]),
        );
      },
    });
    const said = { ...giving(value), opposite: value.opposite && giving(value.opposite()) };
    return predication(undefined, owner, negated(isDenied || undefined, said));
  });
}

/** A formula, or a word that the agent has for a whole proposition. */
export const WRITTEN_LITERAL: Rule<Clause> = token(
  "",
  (each, lexicon) => {
    if (each.kind === "formula")
      return [(discourse) => formulaIn(each, discourse, "predicate"), -COST.likely];
    const known = isOpen(each)
      ? lexicon.named("predicate", each.word).find(({ functor }) => functor.arity === 0)
      : undefined;
    return (
      isOpen(each) && [
        () => known?.functor.atom ?? atom(each.word),
        known ? -COST.likely : COST.unlikely,
      ]
    );
  },
  (word) => word.includes("(") || isOpenWord(word),
);

/** "Exactly two of A, B and C are red". */
const SO_MANY_OF: Rule<Clause> = remembered(() => {
  const count = priced(QUANTITY, ({ unit }) => (unit === undefined ? -COST.possible : Infinity));
  const things = series(SIMPLE_THING, words("and", "or"));
  const said = either(predicate("singular"), predicate("plural"));
  return sequence(
    [count, words("of"), things, said],
    ({ comparator, count }, _, all, each): Clause =>
      (discourse) => {
        const parts = all.map((thing) =>
          thing.bind(discourse, (referent) => each.of(discourse, referent)),
        );
        const least = comparator === ">" ? count + 1 : comparator?.startsWith("<") ? 0 : count;
        const most =
          comparator === "<"
            ? count - 1
            : comparator === "=" || comparator === "<="
              ? count
              : parts.length;
        if (least > parts.length || most < 0)
          throw new ProgramError(`that cannot be so of ${parts.length} things`);
        return andor(least, Math.min(most, parts.length), parts);
      },
  );
});

/** Only after "before" does "must be" give an attribute's value. */
const IN_PRECONDITION = sequence(
  [
    before((_, { tokens }, at) => tokens.slice(0, at).some(({ word }) => word === "before")),
    words("must be", "must not be"),
  ],
  (_, phrase) => phrase,
);

/** "The drummer is Marco", "The members are Jess and Lou", "My sisters are Ann and Eve". */
const IDENTIFICATION: Rule<Clause> = remembered(() => {
  const name = sequence(
    [before(({ spelling }) => /^\p{Lu}/u.test(spelling)), NAMED],
    (_, each) => each,
  );
  const ofAll =
    (names: readonly Thing[], said: Predicate["of"]): Clause =>
    (discourse) =>
      and(names.map((each) => each.bind(discourse, (thing) => said(discourse, thing))));
  const such =
    (nominal: Nominal): Predicate["of"] =>
    (discourse, thing) =>
      and(nominal.conditions(discourse, thing));
  const are = sequence(
    [words("are", "are called"), series(name, words("and"))],
    (_, names) => names,
  );
  return priced(
    either(
      sequence(
        [words("the"), HEAD.singular, words("is", "is called"), name],
        (_, nominal, __, only) => ofAll([only], such(nominal)),
      ),
      sequence([words("the"), NOMINAL.plural, are], (_, nominal, names) =>
        ofAll(names, such(nominal)),
      ),
      sequence([OWNER, HEAD.plural, are], (owner, nominal, names) =>
        ofAll(names, (discourse, thing) =>
          owner.bind(discourse, (each) => and(belonging(discourse, nominal, each, thing, true))),
        ),
      ),
    ),
    () => COST.possible,
  );
});

/** "Not all dogs bark" is "Some dog does not bark". */
const NOT_ALL: Rule<Clause> = remembered(() =>
  either(
    ...(["singular", "plural"] as const).map((number) =>
      sequence(
        [
          number === "plural"
            ? words("not all", "not all the", "not all of the")
            : words("not every"),
          HERE,
          NOMINAL[number],
          predicate(number),
        ],
        (_, span, nominal, said) =>
          predication(span, indefinite(span, nominal, number), negated("not", said)),
      ),
    ),
  ),
);

export const SIMPLE_CLAUSE: Rule<Clause> = remembered(() =>
  either<Clause>(
    ...(["singular", "plural"] as const).map((number) =>
      sequence([HERE, agreeing(number), predicate(number)], predication),
    ),
    attribution(either(words("is", "is called", "is named", ...CHANGES), IN_PRECONDITION)),
    NOT_ALL,
    IDENTIFICATION,
    SO_MANY_OF,
    declaredClause("plain", predication),
    weather("plain"),
    sequence([words("there is", "there are", "there must be"), EXISTENT], (_, clause) => clause),
    sequence(
      [WRITTEN_LITERAL, words("holds", "must hold", "does not hold", "must not hold")],
      (literal, holds): Clause =>
        (discourse) =>
          holds.includes("not") ? denial(literal(discourse)) : literal(discourse),
    ),
    priced(
      sequence(
        [words("it is not the case that", "it is false that"), INNER_CLAUSE],
        (_, clause): Clause =>
          (discourse) => {
            const denied = and(discourse.statement(() => clause(discourse)));
            discourse.naming.entailed.length = 0;
            return denial(denied);
          },
      ),
      () => -COST.unlikely,
    ),
    priced(
      sequence(
        [words("it can not be shown that"), INNER_CLAUSE],
        (_, clause): Clause =>
          (discourse) =>
            new Structure(NONDERIVABLE, [discourse.some(() => clause(discourse))]),
      ),
      () => -COST.unlikely,
    ),
    sequence(
      [words("for some"), LETTERS, COMMA, INNER_CLAUSE],
      (_, letters, __, clause): Clause =>
        (discourse) =>
          discourse.some(() => {
            for (const letter of letters) discourse.introduce(discourse.local, { letter });
            return clause(discourse);
          }),
    ),
  ),
);

const LETTER = token(
  "a capital letter",
  ({ spelling }) => /^\p{Lu}\d*$/u.test(spelling) && [spelling, 0],
);
export const LETTERS = either(
  sequence([LETTER], (letter) => [letter]),
  series(LETTER, words("and")),
);

function coordinated(allowsCommas: boolean): Rule<Clause> {
  const all = sequence(
    [series(SIMPLE_CLAUSE, words("and", "but"), allowsCommas)],
    (parts): Clause =>
      (discourse) =>
        and(parts.map((each) => each(discourse))),
  );
  const any = sequence(
    [optional(words("either")), series(SIMPLE_CLAUSE, words("or"), allowsCommas)],
    (_, parts): Clause =>
      (discourse) =>
        discourse.choice(parts.map((each) => () => each(discourse))),
  );
  return either(SIMPLE_CLAUSE, all, any);
}

/** Clauses joined by "and", or by "or", but not by both. */
export const CLAUSE: Rule<Clause> = remembered(() => coordinated(true));
/** After "that". A comma ends it. */
export const INNER_CLAUSE: Rule<Clause> = remembered(() => either(coordinated(false), INNER_RULE));
