/* Whole sentences, and what each asks of the agent. */
import type { Lexicon } from "../../explain/wording/lexicon.js";
import { boundsOf, NONDERIVABLE, partsOf } from "../../logic/formula.js";
import { NEGATION } from "../../logic/literal.js";
import { hasFunctor, structure, type Term } from "../../logic/term.js";
import { THAT, WHETHER } from "../../reasoning/introspection.js";
import { ABOUT_ACTS, TOLD_OF_ACTS } from "./act-questions.js";
import { type Act, DOING, DOING_IN_TURN, PLAN } from "./acts.js";
import { agreeing, CLAUSE, predication } from "./clauses.js";
import { DESCRIPTION } from "./complements.js";
import type { Clause, Sentence } from "./constituents.js";
import { and, Discourse } from "./discourse.js";
import { EXISTENT } from "./existence.js";
import { QUESTION_FRAGMENT, STATEMENT_FRAGMENT } from "./fragments.js";
import { NOMINAL } from "./nominals.js";
import {
  before,
  constant,
  either,
  HERE,
  optional,
  priced,
  remembered,
  type Rule,
  sequence,
  words,
} from "./parsing.js";
import { predicate } from "./predicates.js";
import { aboutAct, INVERTED, question, WHY } from "./questions.js";
import { described } from "./reference.js";
import { STATEMENT } from "./statements.js";
import { SIMPLE_THING } from "./things.js";
import { COST, isActVerb } from "./vocabulary.js";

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
    QUESTION_FRAGMENT,
    LISTING,
    // "Any messages?"
    sequence([before(({ word }) => word === "any", COST.likely), EXISTENT], (_, clause) =>
      question(clause),
    ),
    priced(
      sequence([words("could you", "would you", "will you"), REQUEST], (_, request) => request),
      () => -2 * COST.unlikely,
    ),
    priced(
      sequence([words("would you mind"), DOING_IN_TURN], (_, plan) => requesting(plan)),
      () => -3 * COST.unlikely,
    ),
    // Without "please", "Can you ...?" only asks.
    priced(
      sequence([words("can you"), WITH_PLEASE, REQUEST], (_, __, request) => request),
      () => -COST.unlikely,
    ),
  ),
);

const WH_WORD = before(({ word }, { tokens }, at) =>
  word === "how" && tokens[at + 1]?.word === "much"
    ? !/^(is|are|was|were)$/.test(tokens[at + 2]?.word ?? "") || tokens[at + 3]?.word === "in"
    : /^(what|which|who|whose|how)$/.test(word),
);

const WITH_PLEASE = before((_, { tokens }) => tokens.some(({ word }) => word === "please"));

/** A question in the order of a statement. */
export const INDIRECT_QUESTION: Rule<Sentence> = remembered(() => sequence([CLAUSE], question));

const ABOUT: Rule<Sentence> = priced(
  sequence(
    [
      words(
        "what do you know about",
        "tell me about",
        "tell me what you know about",
        "list everything you know about",
      ),
      SIMPLE_THING,
    ],
    (_, thing) =>
      question((discourse) =>
        thing.bind(discourse, (each) => structure(DESCRIPTION, each, discourse.ask("what"))),
      ),
  ),
  () => -2 * COST.unlikely,
);

/** "List the open orders" asks which they are, unless the agent has such an act. */
const LISTING: Rule<Sentence> = remembered(() => {
  const list = priced(words("list", "show me", "name"), (phrase, lexicon) =>
    isActVerb(phrase.split(" ")[0]!, lexicon) ? Infinity : -COST.possible,
  );
  const all = optional(words("all", "the", "all the", "all of the"));
  return sequence(
    [optional(words("please")), list, all, HERE, NOMINAL.plural],
    (_, __, ___, span, nominal) =>
      question((discourse) => {
        discourse.ask("which", span, () => described(discourse, discourse.local, nominal, span));
        return and(discourse.local.conditions.splice(0));
      }),
  );
});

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

const COURTESY = words(
  "thanks",
  "thanks so much",
  "thank you",
  "thank you very much",
  "hi there",
  "ok",
  "okay",
  "hello",
  "hi",
  "sorry",
  "great",
);

const unlessAct = (word: string, lexicon: Lexicon): number =>
  isActVerb(word, lexicon) ? Infinity : -COST.possible;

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
    LISTING,
    TOLD_OF_ACTS,
    sequence(
      [before(({ word }) => word === "explain" || word === "tell"), ABOUT_ITSELF],
      (_, why) => why,
    ),
    STATEMENT_FRAGMENT,
    constant<Sentence>(priced(words("explain"), unlessAct), () => ({ kind: "why" })),
    constant<Sentence>(priced(COURTESY, unlessAct), () => ({ kind: "statement", formulas: [] })),
    priced(
      sequence([words("stop", "cancel"), DOING], (_, act) => aboutAct("stop", act)),
      () => -COST.possible,
    ),
  ),
);
