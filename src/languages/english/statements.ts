/* Statements: facts, rules, and what is known of acts. */
import type { Span } from "../../kernel/source.js";
import { NONDERIVABLE, setOf } from "../../logic/formula.js";
import { atom, type Functor, Structure, type Term } from "../../logic/term.js";
import {
  ACT_PLAN,
  EFFECT,
  GOAL_PLAN,
  IFDO,
  PRECONDITION,
  PRIMITIVE_ACTION,
  WHENDO,
  WHENEVERDO,
} from "../../reasoning/transformers.js";
import { type Act, ACT, DOING, DOING_IN_TURN, PLAN } from "./acts.js";
import { disjunctsOf } from "./alternatives.js";
import type { Clause, Nominal, Predicate } from "./constituents.js";
import { and, conjuncts, type Discourse } from "./discourse.js";
import { ELLIPTICAL } from "./ellipsis.js";
import { EXCEPTING } from "./exceptions.js";
import { literalFor } from "./literals.js";
import { NOMINAL } from "./nominals.js";
import {
  before,
  either,
  HERE,
  optional,
  priced,
  remembered,
  repeated,
  type Rule,
  sequence,
  series,
  words,
} from "./parsing.js";
import { predicate } from "./predicates.js";
import { negated } from "./relations.js";
import { SIMPLE_THING } from "./things.js";
import { COST, PARTICLE, PREPOSITION, verb } from "./vocabulary.js";
import { ATTRIBUTE, CLAUSE, COMMA, LETTERS, SIMPLE_CLAUSE } from "./clauses.js";

/** What "know" and "find out" are followed by. */
const SOUGHT: Rule<Clause> = remembered(() =>
  either<Clause>(
    sequence(
      [ATTRIBUTE],
      ({ name, owner }) =>
        (discourse) =>
          owner.bind(discourse, (subject) =>
            literalFor(discourse, { style: "attribute", words: name }, [
              subject,
              discourse.introduce(discourse.local, undefined),
            ]),
          ),
    ),
    sequence([words("whether", "if"), SIMPLE_CLAUSE], (_, clause) => clause),
    sequence(
      [words("where"), SIMPLE_THING, words("is")],
      (_, thing) => (discourse) =>
        thing.bind(discourse, (subject) =>
          literalFor(discourse, { style: "be", words: ["at"] }, [
            subject,
            discourse.introduce(discourse.local, undefined),
          ]),
        ),
    ),
  ),
);

const heading = (discourse: Discourse, act: Act): Term => discourse.any(() => act(discourse));
const planned = (discourse: Discourse, act: Act): Term =>
  discourse.act("planned", () => act(discourse));

function aboutAct(word: string, act: Act, clause: Clause): Clause {
  return (discourse) => {
    const done = heading(discourse, act);
    discourse.isPrecondition = word === "before";
    const said = discourse.some(() => clause(discourse));
    discourse.isPrecondition = false;
    return and(
      conjuncts(said).map(
        (each) => new Structure(word === "before" ? PRECONDITION : EFFECT, [done, each]),
      ),
    );
  };
}

/** A reaction to a disjunction is one to each of its members. */
function anyOf(functor: Functor, condition: Term): Term {
  return functor === WHENDO || functor === WHENEVERDO ? setOf(disjunctsOf(condition)) : condition;
}

function policy(functor: Functor, condition: Clause, act: Act): Clause {
  return (discourse) =>
    new Structure(functor, [
      anyOf(
        functor,
        discourse.any(() => condition(discourse)),
      ),
      planned(discourse, act),
    ]);
}

const TRANSFORMER: Rule<Clause> = remembered(() => {
  const when = sequence(
    [
      words("before", "after"),
      either(
        DOING,
        sequence([words("you"), ACT], (_, act) => act),
      ),
    ],
    (word, act) => ({ word, act }),
  );
  const finding = words("to find out", "to know", "to learn", "to see");
  const achieving = words("achieve that", "make sure that", "ensure that");
  const actPlan =
    (act: Act, plan: Act): Clause =>
    (discourse) =>
      new Structure(ACT_PLAN, [heading(discourse, act), planned(discourse, plan)]);
  const preferred = (rule: Rule<Clause>): Rule<Clause> => priced(rule, () => -COST.unlikely);
  return either<Clause>(
    sequence([when, COMMA, CLAUSE], ({ word, act }, _, clause) => aboutAct(word, act, clause)),
    sequence(
      [words("whenever", "when", "the next time"), CLAUSE, COMMA, optional(words("then")), PLAN],
      (word, condition, _, __, plan) =>
        policy(word.startsWith("the") ? WHENDO : WHENEVERDO, condition, plan),
    ),
    preferred(
      sequence(
        [
          either(
            sequence([words("if you want", "if you need"), finding], () => ""),
            finding,
          ),
          SOUGHT,
          COMMA,
          optional(words("then")),
          PLAN,
        ],
        (_, sought, __, ___, plan) => policy(IFDO, sought, plan),
      ),
    ),
    preferred(
      sequence([ACT, finding, SOUGHT], (act, _, sought): Clause => (discourse) => {
        const look = heading(discourse, act);
        return new Structure(IFDO, [discourse.any(() => sought(discourse)), look]);
      }),
    ),
    preferred(
      sequence(
        [words("a plan to", "a way to"), achieving, CLAUSE, words("is to"), PLAN],
        (_, __, goal, ___, plan) => policy(GOAL_PLAN, goal, plan),
      ),
    ),
    preferred(
      sequence([words("to"), achieving, CLAUSE, COMMA, PLAN], (_, __, goal, ___, plan) =>
        policy(GOAL_PLAN, goal, plan),
      ),
    ),
    priced(
      sequence(
        [words("if you want to", "if you need to"), ACT, COMMA, optional(words("then")), PLAN],
        (_, act, __, ___, plan) => actPlan(act, plan),
      ),
      () => -COST.possible,
    ),
    sequence(
      [words("a plan to", "a way to", "the way to"), ACT, words("is to"), PLAN],
      (_, act, __, plan) => actPlan(act, plan),
    ),
    sequence([words("you"), ACT, words("by"), DOING_IN_TURN], (_, act, __, plan) =>
      actPlan(act, plan),
    ),
    priced(
      sequence(
        [
          words("when you", "whenever you"),
          ACT,
          COMMA,
          before((_, { tokens }, at) => tokens.slice(at).some(({ word }) => word === "first")),
          PLAN,
        ],
        (_, act, __, ___, plan) => actPlan(act, plan),
      ),
      () => -COST.unlikely,
    ),
    sequence(
      [
        words(
          "here 's how to",
          "here is how to",
          "here 's how you",
          "this is how you",
          "this is how to",
          "to",
        ),
        ACT,
        words(":"),
        PLAN,
      ],
      (_, act, __, plan) => actPlan(act, plan),
    ),
    sequence([DOING, words("means", "involves", "consists of"), DOING_IN_TURN], (act, _, plan) =>
      actPlan(act, plan),
    ),
    sequence(
      [words("to", "in order to"), ACT, optional(words(",", ", you", "you")), PLAN],
      (_, act, __, plan) => actPlan(act, plan),
    ),
  );
});

/** Plain clauses come first, since a transformer takes in those that follow it. */
const CONSEQUENCES: Rule<Clause> = remembered(() => {
  const more = repeated(sequence([COMMA, words("and"), TRANSFORMER], (_, __, clause) => clause));
  return sequence(
    [either(CLAUSE, TRANSFORMER), more],
    (first, rest): Clause =>
      (discourse) =>
        and([first, ...rest].map((each) => each(discourse))),
  );
});

function conditional(condition: Clause, consequence: Clause): Clause {
  return (discourse) => {
    discourse.suppose(() => condition(discourse));
    return consequence(discourse);
  };
}

const SO_LONG_AS = words(
  "when",
  "whenever",
  "while",
  "once",
  "as long as",
  "provided that",
  "provided",
);

/** A rule whose consequence is said first, and so introduces the things that both parts speak of. */
function reversed(consequence: Clause, word: string, condition: Clause): Clause {
  return (discourse) => {
    // "Someone is happy if they are rich" is about anyone.
    const result = discourse.within({ local: discourse.universal }, () => consequence(discourse));
    discourse.isInRule = true;
    discourse.naming.entailed.length = 0;
    if (word !== "unless") return conditional(condition, () => result)(discourse);
    const exception = discourse.within({ mood: "supposed" }, () =>
      discourse.some(() => condition(discourse)),
    );
    discourse.universal.conditions.push(new Structure(NONDERIVABLE, [exception]));
    return result;
  };
}

/** "Only members can vote": whoever can is a member, and whoever is not a member cannot. */
function onlySuch(span: Span, nominal: Nominal, said: Predicate): Clause[] {
  const rule =
    (condition: Predicate["of"], consequence: Predicate["of"]): Clause =>
    (discourse) => {
      const each = discourse.introduce(discourse.universal, { noun: nominal.noun }, span);
      discourse.suppose(() => condition(discourse, each));
      return consequence(discourse, each);
    };
  const such: Predicate = { of: (discourse, each) => and(nominal.conditions(discourse, each)) };
  return [rule(said.of, such.of), rule(negated("not", such).of, negated("not", said).of)];
}

export const RULE: Rule<Clause> = remembered(() => {
  const then = either<unknown>(
    words("then", ", then", ","),
    before(({ word }) => /^(he|she|it|they|i|we)$/.test(word), COST.likely),
  );
  const conditionals = either<Clause>(
    sequence([words("if"), CLAUSE, then, CONSEQUENCES], (_, condition, __, consequence) =>
      conditional(condition, consequence),
    ),
    // These begin a reaction too, which they are if the rest can be a plan.
    priced(
      sequence([SO_LONG_AS, CLAUSE, then, CLAUSE], (_, condition, __, consequence) =>
        conditional(condition, consequence),
      ),
      () => COST.likely / 2,
    ),
    sequence(
      [words("unless"), CLAUSE, words(","), CLAUSE],
      (_, exception, __, consequence): Clause =>
        (discourse) => {
          const formula = discourse.any(() => exception(discourse));
          discourse.universal.conditions.push(new Structure(NONDERIVABLE, [formula]));
          return consequence(discourse);
        },
    ),
    priced(
      sequence([words("if"), CLAUSE, then, PLAN], (_, condition, __, plan) =>
        policy(WHENEVERDO, condition, plan),
      ),
      () => COST.likely / 2,
    ),
  );
  const general = sequence(
    [words("for all", "for every", "for any"), LETTERS, COMMA, either(conditionals, CONSEQUENCES)],
    (_, letters, __, clause): Clause =>
      (discourse) => {
        for (const letter of letters) discourse.introduce(discourse.universal, { letter });
        discourse.isInRule = true;
        return clause(discourse);
      },
  );
  return either(conditionals, general);
});

const PRIMITIVES: Rule<Clause[]> = remembered(() => {
  const name = sequence(
    [
      verb("gerund", "act"),
      optional(
        either(
          PARTICLE,
          priced(
            sequence([PREPOSITION], () => undefined),
            () => COST.likely,
          ),
        ),
      ),
    ],
    (word, particle) => (particle ? `${word}_${particle}` : word),
  );
  const declared =
    (each: string): Clause =>
    ({ naming }) =>
      new Structure(PRIMITIVE_ACTION, [
        atom(naming.lexicon.named("act", each)[0]?.functor.name ?? each),
      ]);
  return either(
    sequence([name, words("is a primitive action", "is a primitive act")], (each) => [
      declared(each),
    ]),
    sequence(
      [series(name, words("and")), words("are primitive actions", "are primitive acts")],
      (names) => names.map(declared),
    ),
  );
});

/** "Ann is no student, she is a teacher." */
const SPLICE = priced(words(","), () => COST.possible);

/** The clauses of a statement, each of which is quantified by itself. */
export const STATEMENT: Rule<Clause[]> = remembered(() =>
  either<Clause[]>(
    priced(PRIMITIVES, () => -2 * COST.unlikely),
    series(SIMPLE_CLAUSE, either(words("and", "but", "whereas", ";"), SPLICE)),
    ELLIPTICAL,
    EXCEPTING,
    sequence([words("only"), HERE, NOMINAL.plural, predicate("plural")], (_, span, nominal, said) =>
      onlySuch(span, nominal, said),
    ),
    sequence([either(SIMPLE_CLAUSE, RULE)], (clause) => [clause]),
    sequence(
      [
        TRANSFORMER,
        repeated(sequence([COMMA, words("and"), TRANSFORMER], (_, __, clause) => clause)),
      ],
      (first, rest) => [(discourse) => and([first, ...rest].map((each) => each(discourse)))],
    ),
    sequence([optional(words("either")), series(SIMPLE_CLAUSE, words("or"))], (_, parts) => [
      (discourse) => discourse.choice(parts.map((each) => () => each(discourse))),
    ]),
    sequence(
      [SIMPLE_CLAUSE, COMMA, either(words("if", "unless"), SO_LONG_AS), CLAUSE],
      (consequence, _, word, condition) => [reversed(consequence, word, condition)],
    ),
    sequence(
      [SIMPLE_CLAUSE, COMMA, words("only if", "only when"), CLAUSE],
      (first, _, __, second) => [conditional(first, second)],
    ),
    sequence([SIMPLE_CLAUSE, COMMA, words("if and only if"), CLAUSE], (first, _, word, second) => [
      conditional(first, second),
      reversed(first, word, second),
    ]),
    sequence(
      [SIMPLE_CLAUSE, COMMA, words("so", "because"), SIMPLE_CLAUSE],
      (first, _, __, second) => [first, second],
    ),
  ),
);
