/* Whole sentences, and what each asks of the agent. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { boundsOf, NONDERIVABLE, partsOf } from "../../logic/formula.js";
import { NEGATION } from "../../logic/literal.js";
import { hasFunctor, type Structure, structure, type Term } from "../../logic/term.js";
import { THAT, WHETHER } from "../../reasoning/introspection.js";
import { type ActQuestion, ABOUT_ACTS } from "./act-questions.js";
import { type Act, ACT, DOING, DOING_IN_TURN, PLAN } from "./acts.js";
import { agreeing, attribution, CLAUSE, predication, WRITTEN_LITERAL } from "./clauses.js";
import { AFTER_BE, DESCRIPTION } from "./complements.js";
import { type Clause, type Predicate } from "./constituents.js";
import { Box, conjuncts, Discourse } from "./discourse.js";
import { EXISTENT } from "./existence.js";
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
import { AFTER_HAVE, predicate } from "./predicates.js";
import { inPast, negated, NOT } from "./relations.js";
import type { Forbidding } from "./prohibitions.js";
import { STATEMENT } from "./statements.js";
import { SIMPLE_THING } from "./things.js";
import { AFTER_CAN, VERBAL } from "./verbals.js";
import { COST } from "./vocabulary.js";
import { weather } from "./weather.js";

/** Its variables are quantified ones, such as `x`. */
export interface Question {
  readonly kind: "question";
  readonly variables: readonly Term[];
  /** What the things that it describes must be. */
  readonly conditions: readonly Term[];
  readonly formula: Term;
  readonly wanted: Discourse["wanted"];
  /** For "Is every block clear?". */
  readonly universal: Box;
  /** What the same clause would state. It is so if that is believed. */
  readonly generality?: readonly Term[] | undefined;
  /** What its denial would state. */
  readonly contrary?: readonly Term[] | undefined;
  /** Whether it asks if the formula has ever held. */
  readonly isPast?: boolean | undefined;
}

/** An act as the sentence names it, which may leave arguments out. */
export type Mentioned = NonNullable<Naming["latestAct"]>;

export type Meaning =
  | { readonly kind: "statement"; readonly formulas: readonly Term[] }
  | Question
  | Forbidding
  | ActQuestion
  | { readonly kind: "request"; readonly act: Term; readonly mentioned: Mentioned | undefined }
  | { readonly kind: "why-believe"; readonly question: Question }
  | {
      readonly kind: "why-did" | "why-not" | "stop";
      readonly act: Structure;
      readonly mentioned: Mentioned | undefined;
      /** The objects that it describes, as "a red block" and "every red block" do. */
      readonly described: { readonly local: Box; readonly universal: Box };
    }
  | { readonly kind: "why" | "more" | "doing" | "wanting" | "waiting" };

export type Sentence = (discourse: Discourse) => Meaning;

function question(clause: Clause): (discourse: Discourse) => Question {
  return (discourse) => {
    const [local, universal] = [new Box(), new Box()];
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
    };
  };
}

function stated(clause: Clause, discourse: Discourse): Term[] {
  discourse.count = 0;
  const formulas = discourse.statement(() => clause(discourse));
  const entailed = discourse.naming.entailed.splice(0);
  if (entailed.length === 0) return formulas;
  const isHedged = formulas
    .flatMap(partsOf)
    .some(
      (part) =>
        boundsOf(part) !== undefined ||
        hasFunctor(part, NEGATION) ||
        hasFunctor(part, THAT) ||
        hasFunctor(part, WHETHER) ||
        hasFunctor(part, NONDERIVABLE),
    );
  if (!isHedged) discourse.naming.presupposed.push(...entailed);
  return formulas;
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

function aboutAct(kind: "why-did" | "why-not" | "stop", act: Act): Sentence {
  return (discourse) => ({
    kind,
    act: discourse.within({ mood: "asked", isInAct: true }, () => act(discourse)) as Structure,
    mentioned: discourse.naming.latestAct,
    described: { local: discourse.local, universal: discourse.universal },
  });
}

/** With the verb first: "Is A clear", "Does Ann like Bob". "Isn't A clear" asks the same as "Is A clear". */
const INVERTED: Rule<Clause> = remembered(() =>
  either<Clause>(
    ...(["singular", "plural"] as const).flatMap((number) => {
      const isSingular = number === "singular";
      const deniable = (rule: Rule<Predicate>): Rule<Predicate> =>
        sequence([optional(NOT), rule], (not, said) => negated(not, said));
      const past = (rule: Rule<Predicate>): Rule<Predicate> => sequence([rule], inPast);
      const forms: [Rule<string>, Rule<Predicate>][] = [
        [isSingular ? words("is") : words("are", "am"), AFTER_BE[number]],
        [words("was", "were"), past(AFTER_BE[number])],
        [words(isSingular ? "does" : "do"), deniable(VERBAL.base)],
        [words("did"), past(deniable(VERBAL.base))],
        [words(isSingular ? "has" : "have", "had"), AFTER_HAVE[number]],
        [words("can"), deniable(AFTER_CAN)],
      ];
      return forms.map(([auxiliary, rest]) =>
        sequence(
          [auxiliary, optional(words("not")), HERE, agreeing(number), rest],
          (_, __, span, subject, said) => predication(span, subject, said),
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

const WHY: Rule<Sentence> = remembered(() => {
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
  return either<Sentence>(
    sequence(
      [
        words(
          "why",
          "why not",
          "how do you know",
          "how come",
          "why is that",
          "why did you do that",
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
      [words("how come", "what makes you think", "what makes you think that"), CLAUSE],
      (_, clause) => whyBelieve(clause),
    ),
    sequence([words("why can not you", "why not"), ACT], (_, act) => aboutAct("why-not", act)),
  );
});

const fixed = (
  kind: "more" | "doing" | "wanting" | "waiting",
  ...phrases: string[]
): Rule<Sentence> => sequence([words(...phrases)], (): Sentence => () => ({ kind }));

/** What it can be asked about itself. These go before any other reading. */
const ABOUT_ITSELF: Rule<Sentence> = priced(
  either(
    WHY,
    fixed("more", "tell me more", "more", "in detail", "explain more"),
    fixed("doing", "what are you doing"),
    fixed("wanting", "what do you want", "what are your goals"),
    fixed("waiting", "what are you waiting for"),
  ),
  () => -2 * COST.unlikely,
);

export const QUESTION: Rule<Sentence> = remembered(() =>
  either<Sentence>(
    ABOUT_ITSELF,
    sequence([INVERTED], question),
    ...(["singular", "plural"] as const).map((number) =>
      sequence(
        [WH_WORD, HERE, agreeing(number, SIMPLE_THING), predicate(number)],
        (_, span, subject, said) => question(predication(span, subject, said)),
      ),
    ),
    ABOUT_ACTS,
    ABOUT,
    sequence([words("could you", "would you", "will you"), REQUEST], (_, request) => request),
    sequence([words("would you mind"), DOING_IN_TURN], (_, plan) => requesting(plan)),
    // Without "please", "Can you ...?" only asks.
    priced(
      sequence([words("can you"), WITH_PLEASE, REQUEST], (_, __, request) => request),
      () => -COST.unlikely,
    ),
  ),
);

const WH_WORD = before(({ word }) => /^(what|which|who|whose|how)$/.test(word));

const WITH_PLEASE = before((_, { tokens }) => tokens.some(({ word }) => word === "please"));

/** A question in the order of a statement. */
export const INDIRECT_QUESTION: Rule<Sentence> = remembered(() => sequence([CLAUSE], question));

const ABOUT: Rule<Sentence> = priced(
  sequence([words("what do you know about", "tell me about"), SIMPLE_THING], (_, thing) =>
    question((discourse) =>
      thing.bind(discourse, (each) => structure(DESCRIPTION, each, discourse.ask("what"))),
    ),
  ),
  () => -2 * COST.unlikely,
);

/** A question whose wh-phrase has been moved to the end. */
export const ECHO_QUESTION: Rule<Sentence> = remembered(() => sequence([INVERTED], question));

function requesting(plan: Act): Sentence {
  return (discourse) => ({
    kind: "request",
    act: discourse.act("requested", () => plan(discourse)),
    mentioned: discourse.naming.latestAct,
  });
}

const REQUEST: Rule<Sentence> = remembered(() =>
  sequence(
    [
      optional(
        priced(
          words(
            "please",
            "please ,",
            "kindly",
            "go ahead and",
            "i want you to",
            "i would like you to",
            "i need you to",
          ),
          () => -COST.possible,
        ),
      ),
      PLAN,
      optional(words("please", ", please", ", thanks", ", thank you")),
    ],
    (_, plan) => requesting(plan),
  ),
);

export const DECLARATION: Rule<Sentence> = remembered(() =>
  either<Sentence>(
    priced(
      fixed("more", "tell me more", "more", "in detail", "explain more"),
      () => -2 * COST.unlikely,
    ),
    sequence([STATEMENT], (clauses): Sentence => (discourse) => ({
      kind: "statement",
      formulas: clauses.flatMap((each) => stated(each, discourse)),
    })),
    REQUEST,
    ABOUT,
    priced(
      sequence([words("stop", "cancel"), DOING], (_, act) => aboutAct("stop", act)),
      () => -COST.possible,
    ),
  ),
);
