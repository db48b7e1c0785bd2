/* Whole sentences, and what each asks of the agent. */
import type { Structure, Term } from "../../logic/term.js";
import { type Act, ACT, DOING, PLAN } from "./acts.js";
import {
  agreeing,
  ATTRIBUTE,
  attribution,
  CLAUSE,
  EXISTENT,
  predication,
  VALUE,
  WRITTEN_LITERAL,
} from "./clauses.js";
import { type Clause } from "./constituents.js";
import { Box, conjuncts, type Discourse } from "./discourse.js";
import { withDummySubject } from "./dummy-subjects.js";
import type { Naming } from "./naming.js";
import { either, optional, priced, remembered, type Rule, sequence, words } from "./parsing.js";
import { declaredClause } from "./patterns.js";
import { AFTER_BE, AFTER_CAN, BASE_VERBAL, negated, NOT, predicate } from "./predicates.js";
import type { Forbidding } from "./prohibitions.js";
import { STATEMENT } from "./statements.js";
import { HERE, SIMPLE_THING } from "./things.js";
import { COST } from "./vocabulary.js";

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
}

/** An act as the sentence names it, which may leave arguments out. */
export type Mentioned = NonNullable<Naming["latestAct"]>;

export type Meaning =
  | { readonly kind: "statement"; readonly formulas: readonly Term[] }
  | Question
  | Forbidding
  | { readonly kind: "request"; readonly act: Term; readonly mentioned: Mentioned | undefined }
  | { readonly kind: "why-believe"; readonly question: Question }
  | {
      readonly kind: "why-did" | "why-not" | "stop";
      readonly act: Structure;
      readonly mentioned: Mentioned | undefined;
    }
  | { readonly kind: "why" | "more" | "doing" | "wanting" | "waiting" };

export type Sentence = (discourse: Discourse) => Meaning;

function question(clause: Clause): (discourse: Discourse) => Question {
  return (discourse) => {
    const [local, universal] = [new Box(), new Box()];
    const formula = discourse.within({ mood: "asked", local, universal }, () => clause(discourse));
    return {
      kind: "question",
      variables: local.variables,
      conditions: local.conditions.flatMap(conjuncts),
      formula,
      wanted: discourse.wanted,
      universal,
    };
  };
}

function aboutAct(kind: "why-did" | "why-not" | "stop", act: Act): Sentence {
  return (discourse) => ({
    kind,
    act: discourse.within({ mood: "asked", isInAct: true }, () => act(discourse)) as Structure,
    mentioned: discourse.naming.latestAct,
  });
}

/** With the verb first: "Is A clear", "Does Ann like Bob". "Isn't A clear" asks the same as "Is A clear". */
const INVERTED: Rule<Clause> = remembered(() =>
  either<Clause>(
    ...(["singular", "plural"] as const).flatMap((number) => [
      sequence(
        [
          HERE,
          number === "singular" ? words("is") : words("are", "am"),
          optional(words("not")),
          agreeing(number),
          AFTER_BE[number],
        ],
        (span, _, __, subject, said) => predication(span, subject, said),
      ),
      sequence(
        [
          HERE,
          words(number === "singular" ? "does" : "do"),
          optional(words("not")),
          agreeing(number),
          optional(NOT),
          BASE_VERBAL,
        ],
        (span, _, __, subject, not, said) => predication(span, subject, negated(not, said)),
      ),
      sequence(
        [HERE, words("can"), optional(words("not")), agreeing(number), optional(NOT), AFTER_CAN],
        (span, _, __, subject, not, said) => predication(span, subject, negated(not, said)),
      ),
    ]),
    sequence([words("is"), ATTRIBUTE, optional(NOT), VALUE], (_, attribute, not, value) =>
      attribution(attribute, not, value),
    ),
    declaredClause("question", predication),
    withDummySubject("question"),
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
  const isDenied = (before: unknown, after: unknown): "why-not" | "why-did" =>
    (before ?? after) ? "why-not" : "why-did";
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
      [words("why", "how"), words("do", "did"), not, words("you"), not, believing],
      (_, __, ___, ____, _____, clause) => whyBelieve(clause),
    ),
    priced(
      sequence([words("why"), INVERTED], (_, clause) => whyBelieve(clause)),
      () => COST.likely,
    ),
    sequence(
      [words("why"), words("did", "will"), not, who, not, ACT],
      (_, __, before, ___, after, act) => aboutAct(isDenied(before, after), act),
    ),
    priced(
      sequence([words("why do"), not, words("you"), not, ACT], (_, before, __, after, act) =>
        aboutAct(isDenied(before, after), act),
      ),
      () => COST.likely / 2,
    ),
    sequence([words("why are"), not, words("you"), not, DOING], (_, before, __, after, act) =>
      aboutAct(isDenied(before, after), act),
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
    sequence([words("could you", "would you", "will you"), REQUEST], (_, request) => request),
  ),
);

/** Takes no token. */
const WH_WORD: Rule<undefined> = (input, at) =>
  /^(what|which|who|how)$/.test(input.tokens[at]?.word ?? "")
    ? [{ value: undefined, end: at, cost: 0 }]
    : [];

/** A question whose wh-phrase has been moved to the end. */
export const ECHO_QUESTION: Rule<Sentence> = remembered(() => sequence([INVERTED], question));

const REQUEST: Rule<Sentence> = remembered(() =>
  sequence(
    [optional(words("please", "please ,")), PLAN, optional(words("please", ", please"))],
    (_, plan): Sentence =>
      (discourse) => ({
        kind: "request",
        act: discourse.act("requested", () => plan(discourse)),
        mentioned: discourse.naming.latestAct,
      }),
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
      formulas: clauses.flatMap((each) => discourse.statement(() => each(discourse))),
    })),
    REQUEST,
    priced(
      sequence([words("stop", "cancel"), DOING], (_, act) => aboutAct("stop", act)),
      () => -COST.possible,
    ),
  ),
);
