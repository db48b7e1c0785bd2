/* "All birds can fly, except penguins": a default for the kind, and its denial for the exceptions. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { comparison } from "../../logic/amounts.js";
import { isBound, NONDERIVABLE } from "../../logic/formula.js";
import { Structure, type Term } from "../../logic/term.js";
import { agreeing, COMMA } from "./clauses.js";
import type { Clause, Nominal, Predicate, Thing } from "./constituents.js";
import { and, type Discourse, twoWays } from "./discourse.js";
import { NOMINAL } from "./nominals.js";
import {
  before,
  either,
  optional,
  priced,
  remembered,
  type Rule,
  sequence,
  series,
  words,
} from "./parsing.js";
import { predicate } from "./predicates.js";
import { negated } from "./relations.js";
import { NAMED } from "./things.js";

/** What is said of each of the subject's members that meets a condition. */
function ofEach(
  subject: Thing,
  said: Predicate,
  condition: (discourse: Discourse, each: Term) => Term,
): Clause {
  return (discourse) =>
    subject.bind(discourse, (each) => {
      const { variables } = discourse.universal;
      if (!isBound(each) || variables[0] !== each)
        throw new ProgramError('"except" needs a sentence about every such thing', {
          fix: 'For example: "All birds can fly, except penguins."',
        });
      discourse.suppose(() => condition(discourse, each));
      const result = said.of(discourse, each);
      if (variables.length === 1) return result;
      throw twoWays(
        "the exception may be to the subject or to the object",
        undefined,
        'Use "unless they are ...".',
      );
    });
}

function exceptKind(subject: Thing, said: Predicate, nominal: Nominal): Clause[] {
  const isSuch = (discourse: Discourse, each: Term): Term =>
    discourse.some(() => and(nominal.conditions(discourse, each)));
  return [
    ofEach(subject, said, (...given) => new Structure(NONDERIVABLE, [isSuch(...given)])),
    ofEach(subject, negated("not", said), isSuch),
  ];
}

function exceptNamed(subject: Thing, said: Predicate, names: readonly Thing[]): Clause[] {
  const isOther = (discourse: Discourse, each: Term): Term =>
    and(names.map((name) => name.bind(discourse, (one) => comparison("\\==", each, one))));
  return [
    ofEach(subject, said, isOther),
    ...names.map(
      (name): Clause =>
        (discourse) =>
          name.bind(discourse, (one) =>
            (subject.isNegative ? said : negated("not", said)).of(discourse, one),
          ),
    ),
  ];
}

const AFTER_PRONOUN = before((_, { tokens }, at) =>
  /^((every|no)(body|thing)|(every)?one)$/.test(tokens[at - 1]!.word),
);

const NOBODY: Thing = {
  number: "singular",
  isNegative: true,
  bind: (discourse, say) => discourse.not(() => say(discourse.introduce(discourse.local, {}))),
};

export const EXCEPTING: Rule<Clause[]> = remembered(() => {
  type Excepted = (subject: Thing, said: Predicate) => Clause[];
  const names = either(
    sequence([NAMED], (name) => [name]),
    series(NAMED, words("and")),
  );
  const exception = sequence(
    [
      COMMA,
      either(
        words("except", "except for", "apart from"),
        sequence([AFTER_PRONOUN, words("but")], (_, word) => word),
      ),
      either<Excepted>(
        sequence(
          [optional(words("the")), NOMINAL.plural],
          (_, nominal) => (subject, said) => exceptKind(subject, said, nominal),
        ),
        sequence([names], (all) => (subject, said) => exceptNamed(subject, said, all)),
      ),
    ],
    (_, __, excepted) => excepted,
  );
  return either(
    ...(["singular", "plural"] as const).flatMap((number) => [
      sequence([agreeing(number), predicate(number), exception], (subject, said, excepted) =>
        excepted(subject, said),
      ),
      sequence(
        [agreeing(number), exception, COMMA, predicate(number)],
        (subject, excepted, _, said) => excepted(subject, said),
      ),
      // "Only Ann smokes" is "Nobody but Ann smokes".
      sequence(
        [
          words("only"),
          priced(names, (all) => (all.length > 1 === (number === "plural") ? 0 : Infinity)),
          predicate(number),
        ],
        (_, all, said) => exceptNamed(NOBODY, said, all),
      ),
    ]),
  );
});
