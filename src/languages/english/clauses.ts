/* Clauses: what is said of a subject, and several such joined. */
import type { Span } from "../../kernel/source.js";
import { denial, NONDERIVABLE } from "../../logic/formula.js";
import { atom, Structure, type Term } from "../../logic/term.js";
import {
  type Clause,
  type GrammaticalNumber,
  INNER_RULE,
  type Nominal,
  type Predicate,
  type Thing,
} from "./constituents.js";
import { and, or, twoWays } from "./discourse.js";
import { withDummySubject } from "./dummy-subjects.js";
import { formulaIn } from "./notation.js";
import {
  either,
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
import { literalFor, NOT, predicate } from "./predicates.js";
import { HERE, NOMINAL, OWNER, QUALITY, THING } from "./things.js";
import { COST, isKnown, isOpen, noun } from "./vocabulary.js";

export const COMMA = optional(words(","));

export function agreeing(number: GrammaticalNumber, rule: Rule<Thing> = THING): Rule<Thing> {
  return priced(rule, (thing) => (thing.number === number ? 0 : Infinity));
}

export function predication(span: Span | undefined, subject: Thing, said: Predicate): Clause {
  return (discourse) => {
    const say = (referent: Term): Term => said.of(discourse, referent);
    if (!subject.isIndefinite || discourse.mood !== "asserted" || discourse.isInRule)
      return subject.bind(discourse, say);
    if (said.isLocation)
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

/** "the color of A", "its color". */
export const ATTRIBUTE: Rule<{ readonly name: string; readonly owner: Thing }> = remembered(() =>
  either(
    sequence([words("the"), noun("singular"), words("of"), THING], (_, name, __, owner) => ({
      name,
      owner,
    })),
    sequence([OWNER, noun("singular")], (owner, name) => ({ name, owner })),
  ),
);

export const VALUE: Rule<Thing> = remembered(() =>
  either<Thing>(
    sequence([QUALITY], (value) => ({
      number: "singular",
      bind: (discourse, say) => say(value(discourse)),
    })),
    priced(THING, () => COST.likely / 2),
  ),
);

export function attribution(
  { name, owner }: { name: string; owner: Thing },
  not: unknown,
  value: Thing,
): Clause {
  const said: Predicate = {
    of(discourse, subject) {
      const { lexicon } = discourse.naming;
      // What was told as "Ann is the mother of Bob" may be asked the other way round.
      const role = { style: "be", words: ["the", name, "of"] } as const;
      const isRole =
        !isKnown(lexicon, { style: "attribute", words: [name] }) && isKnown(lexicon, role);
      const affirm = (): Term =>
        value.bind(discourse, (each) =>
          isRole
            ? literalFor(discourse, role, [each, subject])
            : literalFor(discourse, { style: "attribute", words: [name] }, [subject, each]),
        );
      return not === undefined ? affirm() : discourse.not(affirm);
    },
  };
  return predication(undefined, owner, said);
}

/** What follows "there is". */
export const EXISTENT: Rule<Clause> = remembered(() => {
  const existence =
    (isDenied: boolean, nominal: Nominal): Clause =>
    (discourse) => {
      const { naming, mood } = discourse;
      const phrase = [...nominal.adjectives, nominal.noun];
      const [entry] = ["there_is_a", "there_is_an", "there_is", "there_are"].flatMap((start) =>
        naming.lexicon.named("predicate", [start, ...phrase].join("_")),
      );
      if (entry?.functor.atom && nominal.isPlain)
        return isDenied ? denial(entry.functor.atom) : entry.functor.atom;
      const describe = (): Term =>
        and(
          nominal.conditions(
            discourse,
            discourse.introduce(discourse.local, { noun: nominal.noun }),
          ),
        );
      if (isDenied) return denial(discourse.some(describe));
      if (mood !== "asserted" || discourse.isInRule) return describe();
      // The first of its kind can be called "the table" from then on.
      const names = [
        nominal.noun,
        phrase.join("_"),
        ...Array.from({ length: 99 }, (_, at) => `${nominal.noun}${at + 2}`),
      ];
      const name =
        nominal.isPlain && naming.known(nominal.noun) && phrase.length === 1
          ? nominal.noun
          : (names.find((each) => !naming.known(each)) ?? nominal.noun);
      return and(
        nominal.conditions(
          discourse,
          discourse.mention(
            naming.individual(
              name,
              /\d$/.test(name) ? undefined : `the ${name.replaceAll("_", " ")}`,
            ),
            nominal.noun,
          ),
        ),
      );
    };
  return either(
    sequence(
      [optional(words("a", "an", "no", "not a", "not an", "any", "some")), NOMINAL.singular],
      (word, nominal) => existence(word?.startsWith("no") ?? false, nominal),
    ),
    sequence([optional(words("no", "any", "some")), NOMINAL.plural], (word, nominal) =>
      existence(word === "no", nominal),
    ),
  );
});

/** A formula, or a word that the agent has for a whole proposition. */
export const WRITTEN_LITERAL: Rule<Clause> = token("", (each, lexicon) => {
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
});

export const SIMPLE_CLAUSE: Rule<Clause> = remembered(() =>
  either<Clause>(
    ...(["singular", "plural"] as const).map((number) =>
      sequence([HERE, agreeing(number), predicate(number)], predication),
    ),
    sequence(
      [ATTRIBUTE, words("is", "must be", "must not be"), optional(NOT), VALUE],
      (attribute, be, not, value) => attribution(attribute, be.includes("not") ? be : not, value),
    ),
    declaredClause("plain", predication),
    withDummySubject("plain"),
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
          (discourse) =>
            denial(and(discourse.statement(() => clause(discourse)))),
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
  const by = (conjunction: Rule<string>, join: typeof and): Rule<Clause> =>
    sequence(
      [series(SIMPLE_CLAUSE, conjunction, allowsCommas)],
      (parts): Clause =>
        (discourse) =>
          join(parts.map((each) => each(discourse))),
    );
  return either(
    SIMPLE_CLAUSE,
    by(words("and", "but"), and),
    sequence([optional(words("either")), by(words("or"), or)], (_, clause) => clause),
  );
}

/** Clauses joined by "and", or by "or", but not by both. */
export const CLAUSE: Rule<Clause> = remembered(() => coordinated(true));
/** After "that". A comma ends it. */
export const INNER_CLAUSE: Rule<Clause> = remembered(() => either(coordinated(false), INNER_RULE));
