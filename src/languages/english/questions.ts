/* Questions with their verb first, and those that ask why. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Structure, type Term } from "../../logic/term.js";
import { type Act, ACT, DOING } from "./acts.js";
import { agreeing, attribution, CLAUSE, predication, WRITTEN_LITERAL } from "./clauses.js";
import { AFTER_BE } from "./complements.js";
import type { Clause, Predicate, Sentence } from "./constituents.js";
import { conjuncts, Discourse } from "./discourse.js";
import { EXISTENT } from "./existence.js";
import { Box, type Question } from "./meaning.js";
import { Naming } from "./naming.js";
import {
  before,
  either,
  HERE,
  NOTHING,
  optional,
  priced,
  remembered,
  type Rule,
  sequence,
  words,
} from "./parsing.js";
import { declaredClause } from "./patterns.js";
import { AFTER_COPULA, AFTER_HAVE, MODALS } from "./predicates.js";
import { inPast, negated, NOT } from "./relations.js";
import { SIMPLE_THING } from "./things.js";
import { VERBAL } from "./verbals.js";
import { COST } from "./vocabulary.js";
import { weather } from "./weather.js";

export function question(clause: Clause): (discourse: Discourse) => Question {
  return (discourse) => {
    const [local, universal] = [new Box(), new Box()];
    discourse.asked = local;
    const formula = discourse.within({ mood: "asked", local, universal }, () => clause(discourse));
    const variables = [...local.variables, ...universal.variables];
    const isGeneral = discourse.wanted
      ? discourse.wanted.limit !== undefined
      : variables.length > 0;
    return {
      kind: "question",
      variables: local.variables,
      conditions: local.conditions.flatMap(conjuncts),
      formula,
      wanted: discourse.wanted,
      universal,
      generality: isGeneral ? asStatement(clause, discourse) : undefined,
      contrary:
        isGeneral && !discourse.wanted && universal.variables.length === 0
          ? asStatement((each) => each.not(() => clause(each)), discourse)
          : undefined,
      isPast: discourse.asksOfPast,
      kinds: discourse.kinds,
    };
  };
}

/** Undefined if the clause could not be stated. */
function asStatement(clause: Clause, { naming }: Discourse): Term[] | undefined {
  const discourse = new Discourse(new Naming(naming.listener));
  try {
    return discourse.statement(() => clause(discourse));
  } catch (error) {
    if (error instanceof ProgramError) return undefined;
    throw error;
  }
}

export function aboutAct(kind: "why-did" | "why-not" | "stop", act: Act): Sentence {
  return (discourse) => ({
    kind,
    act: discourse.within({ mood: "asked", isInAct: true }, () => act(discourse)) as Structure,
    mentioned: discourse.naming.latestAct,
    described: { local: discourse.local, universal: discourse.universal },
  });
}

/** It denies only after a wh-phrase, which has been moved away: "Which films hasn't he seen?". */
const EARLY_NOT = either<string | undefined>(
  NOTHING,
  sequence(
    [before((_, { tokens }, at) => at > 1 || tokens[0]!.isFirst), words("not")],
    (nothing) => nothing,
  ),
  sequence(
    [before((_, { tokens }, at) => at === 1 && !tokens[0]!.isFirst), words("not")],
    (_, not) => not,
  ),
);

/** With the verb first: "Is A clear", "Does Ann like Bob". "Isn't A clear" asks the same as "Is A clear". */
export const INVERTED: Rule<Clause> = remembered(() =>
  either<Clause>(
    ...(["singular", "plural"] as const).flatMap((number) => {
      const isSingular = number === "singular";
      const deniable = (rule: Rule<Predicate>): Rule<Predicate> =>
        sequence([optional(NOT), rule], (not, said) => negated(not, said));
      const past = (rule: Rule<Predicate>): Rule<Predicate> => sequence([rule], inPast);
      const forms: (readonly [Rule<string>, Rule<Predicate>])[] = [
        [isSingular ? words("is") : words("are", "am"), AFTER_COPULA[number]],
        [words("was", "were"), past(AFTER_BE[number])],
        [words(isSingular ? "does" : "do"), deniable(VERBAL.base)],
        [words("did"), past(deniable(VERBAL.base))],
        [words(isSingular ? "has" : "have", "had"), AFTER_HAVE[number]],
        ...MODALS,
      ];
      return forms.map(([auxiliary, rest]) =>
        sequence(
          [
            auxiliary,
            EARLY_NOT,
            HERE,
            agreeing(number),
            optional(isSingular ? either() : words("each", "both")),
            rest,
          ],
          (_, not, span, subject, __, said) => predication(span, subject, negated(not, said)),
        ),
      );
    }),
    sequence([words("is"), attribution(NOTHING)], (_, clause) => clause),
    declaredClause("question", predication),
    weather("question"),
    sequence([words("is there", "are there"), EXISTENT], (_, clause) => clause),
    sequence(
      [
        words("does"),
        optional(words("not")),
        WRITTEN_LITERAL,
        optional(words("not")),
        words("hold"),
      ],
      (_, __, literal) => literal,
    ),
    priced(
      sequence([words("is it true that", "is it the case that"), CLAUSE], (_, clause) => clause),
      () => -COST.unlikely,
    ),
  ),
);

export const WHY: Rule<Sentence> = remembered(() => {
  const who = either<unknown>(words("you", "it"), SIMPLE_THING);
  const believing = sequence(
    [words("believe", "think", "know", "say"), optional(words("that", "whether", "if")), CLAUSE],
    (_, __, clause) => clause,
  );
  const whyBelieve =
    (clause: Clause): Sentence =>
    (discourse) => ({ kind: "why-believe", question: question(clause)(discourse) });
  const isDenied = (early: unknown, late: unknown): "why-not" | "why-did" =>
    (early ?? late) ? "why-not" : "why-did";
  const not = optional(words("not"));
  const doSo = optional(words("do that", "do it", "do so"));
  return either<Sentence>(
    sequence(
      [
        words(
          "why",
          "why not",
          "how do you know",
          "how do you know that",
          "how come",
          "why is that",
          "why so",
          "reason",
          "explain",
        ),
      ],
      (): Sentence => () => ({ kind: "why" }),
    ),
    sequence(
      [
        words("why"),
        words("is", "are", "does", "do", "did", "can", "will"),
        not,
        words("it", "he", "she", "they", "you", "i"),
        not,
        doSo,
      ],
      (): Sentence => () => ({ kind: "why" }),
    ),
    sequence(
      [words("why", "how"), words("do", "did"), not, words("you"), not, believing],
      (_, __, ___, ____, _____, clause) => whyBelieve(clause),
    ),
    priced(
      sequence([words("why"), INVERTED], (_, clause) => whyBelieve(clause)),
      () => COST.likely,
    ),
    sequence(
      [words("why"), words("did", "will"), not, who, not, ACT],
      (_, __, early, ___, late, act) => aboutAct(isDenied(early, late), act),
    ),
    priced(
      sequence([words("why do"), not, words("you"), not, ACT], (_, early, __, late, act) =>
        aboutAct(isDenied(early, late), act),
      ),
      () => COST.likely / 2,
    ),
    sequence([words("why are"), not, words("you"), not, DOING], (_, early, __, late, act) =>
      aboutAct(isDenied(early, late), act),
    ),
    sequence(
      [
        words(
          "explain why",
          "tell me why",
          "how come",
          "what makes you think",
          "what makes you think that",
        ),
        CLAUSE,
      ],
      (_, clause) => whyBelieve(clause),
    ),
    sequence([words("why can not you", "why not"), ACT], (_, act) => aboutAct("why-not", act)),
  );
});
