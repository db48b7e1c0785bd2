/* Phrases for acts: "pick up A", "putting a block on a support", "first ... and then ...". */
import type { Lexicon } from "../../explain/wording/lexicon.js";
import type { Phrasing } from "../../explain/wording/phrasing.js";
import { NONDERIVABLE, setOf } from "../../logic/formula.js";
import { Structure, structure, type Term } from "../../logic/term.js";
import { ACHIEVE } from "../../reasoning/transformers.js";
import { disjunctsOf } from "./alternatives.js";
import { CLAUSE, COMMA, INNER_CLAUSE } from "./clauses.js";
import { type Clause, type Thing } from "./constituents.js";
import { THING } from "./coordination.js";
import { and, type Discourse, inSequence } from "./discourse.js";
import { formulaIn } from "./notation.js";
import {
  before,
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
import { declaredAct } from "./patterns.js";
import { isKnown } from "./phrase-names.js";
import { bindAll } from "./things.js";
import { TIME } from "./times.js";
import { type Oblique, OBLIQUES, PROPOSITION, TWO_OBJECTS } from "./verbals.js";
import { COST, knownPhrase, PARTICLE, verb } from "./vocabulary.js";

export type Act = (discourse: Discourse) => Term;

interface Named {
  readonly phrasing: Phrasing;
  readonly objects: readonly Thing[];
}

function actOf(form: "base" | "gerund" | "participle"): Rule<Act> {
  return remembered(() => {
    const infinitive = priced(
      sequence([words("to"), ACT], (marker, act): Oblique => ({
        marker,
        thing: { number: "singular", bind: (discourse, say) => say(act(discourse)) },
      })),
      () => 2 * COST.unlikely,
    );
    const that = priced(
      sequence([before(({ word }) => word !== "if"), PROPOSITION], (_, proposition): Oblique => ({
        marker: "",
        thing: { number: "singular", bind: (discourse, say) => say(proposition.of(discourse)) },
      })),
      () => COST.possible,
    );
    const when = sequence([TIME], (time): Oblique => ({
      marker: "",
      isTime: true,
      thing: { number: "singular", bind: (discourse, say) => say(time.refer(discourse)) },
    }));
    const oblique = remembered(() =>
      sequence([OBLIQUES, optional(either(infinitive, that, when))], (rest, last) =>
        last ? [...rest, last] : rest,
      ),
    );
    const named = (
      phrase: readonly (string | undefined)[],
      object: Thing | undefined,
      rest: readonly Oblique[],
    ): Named => ({
      phrasing: {
        style: "act",
        words: phrase.filter((each) => each !== undefined),
        markers: [...(object ? [""] : []), ...rest.map(({ marker }) => marker)],
        ...(rest.at(-1)?.isTime && { isTimed: true }),
      },
      objects: [...(object ? [object] : []), ...rest.map(({ thing }) => thing)],
    });
    const head = verb(form, "act");
    const phrase = either(
      sequence([head, optional(THING), oblique], (word, object, rest) =>
        named([word], object, rest),
      ),
      priced(
        sequence([head, PARTICLE, optional(THING), oblique], (word, particle, object, rest) =>
          named([word, particle], object, rest),
        ),
        () => -COST.likely / 8,
      ),
      sequence([head, THING, PARTICLE, oblique], (word, object, particle, rest) =>
        named([word, particle], object, rest),
      ),
      sequence(
        [head, THING, words("back"), PARTICLE, oblique],
        (word, object, back, particle, rest) => named([word, back, particle], object, rest),
      ),
      // "Check Ava in" is "check in Ava".
      sequence([head, THING, words("in")], (word, thing, marker) =>
        named([word], undefined, [{ marker, thing }]),
      ),
      sequence(
        [head, TWO_OBJECTS, optional(words("back")), oblique],
        (word, objects, back, rest) => {
          const [object, receiver] = objects(word);
          return named([word, back], object, [receiver, ...rest]);
        },
      ),
      sequence([knownPhrase("act", form), optional(THING), oblique], (name, object, rest) =>
        named(name, object, rest),
      ),
    );
    // A preposition goes with the verb rather than with a noun, unless the agent knows the act to have fewer objects.
    const price = ({ phrasing, objects }: Named, lexicon: Lexicon): number =>
      (isKnown(lexicon, phrasing, objects.length) ? -COST.likely : 0) - objects.length / 16;
    const does = words({ base: "do", gerund: "doing", participle: "done" }[form]);
    return either<Act>(
      declaredAct(form),
      sequence(
        [priced(phrase, price)],
        ({ phrasing, objects }) =>
          (discourse) =>
            discourse.within({ isObjectOfAct: true }, () =>
              bindAll(objects, discourse, (args) => discourse.naming.act(phrasing, args)),
            ),
      ),
      sequence(
        [does, token("", (each) => each.kind === "formula" && [each, 0])],
        (_, formula) => (discourse) => formulaIn(formula, discourse, "act"),
      ),
      priced(
        sequence(
          [
            form === "base"
              ? words(
                  "achieve that",
                  "make sure that",
                  "make sure",
                  "ensure that",
                  "see to it that",
                )
              : words("achieving that"),
            INNER_CLAUSE,
          ],
          (_, clause): Act =>
            (discourse) =>
              new Structure(ACHIEVE, [inAct(discourse, clause)]),
        ),
        () => -COST.possible,
      ),
    );
  });
}

function inAct(discourse: Discourse, clause: Act): Term {
  return discourse.within({ isInAct: false }, () => and([clause(discourse)]));
}

export const ACT: Rule<Act> = actOf("base");
export const DONE = actOf("participle");
export const DOING = actOf("gerund");

/** What is to be so for a step to be taken. */
function conditionOf(discourse: Discourse, clause: Clause): Term {
  return discourse.within({ isInAct: false, mood: "supposed" }, () =>
    discourse.some(() => clause(discourse)),
  );
}

/** An act under a condition. "While" and "until" repeat it. */
function guarded(word: string, condition: Term, act: Term, otherwise?: Term): Term {
  const test = /^(unless|until)$/.test(word) ? new Structure(NONDERIVABLE, [condition]) : condition;
  const branches = [
    ...disjunctsOf(test).map((each) => structure("if", each, act)),
    ...(otherwise ? [structure("else", otherwise)] : []),
  ];
  return structure(/^(while|until)$/.test(word) ? "sniterate" : "snif", setOf(branches));
}

/** An act that may have a choice, or a condition after it. */
const OPENING_STEP: Rule<Act> = remembered(() =>
  either<Act>(
    sequence(
      [ACT, optional(priced(words("first", "again", "instead"), () => -COST.likely))],
      (act) => act,
    ),
    sequence(
      [optional(words("either")), series(ACT, words("or"))],
      (_, acts): Act =>
        (discourse) =>
          structure("do-one", setOf(acts.map((each) => each(discourse)))),
    ),
    sequence(
      [ACT, COMMA, words("if", "unless", "while", "until"), CLAUSE],
      (act, _, word, clause): Act =>
        (discourse) => {
          const done = act(discourse);
          return guarded(word, conditionOf(discourse, clause), done);
        },
    ),
    sequence(
      [words("while", "until", "unless"), CLAUSE, COMMA, ACT],
      (word, clause, _, act): Act =>
        (discourse) =>
          guarded(word, conditionOf(discourse, clause), act(discourse)),
    ),
  ),
);

const STEP: Rule<Act> = remembered(() => {
  const otherwise = sequence([COMMA, words("otherwise", "else"), ACT], (_, __, act) => act);
  return either(
    OPENING_STEP,
    sequence(
      [words("if"), CLAUSE, COMMA, optional(words("then")), ACT, optional(otherwise)],
      (word, clause, _, __, act, other): Act =>
        (discourse) =>
          guarded(word, conditionOf(discourse, clause), act(discourse), other?.(discourse)),
    ),
  );
});

function inTurn(first: Rule<Act>, later: Rule<Act>): Rule<Act> {
  const then = either(
    words(","),
    sequence([COMMA, words("and then", "then", "and", "and finally")], (_, word) => word),
  );
  return sequence(
    [optional(words("first")), first, repeated(sequence([then, later], (_, step) => step))],
    (_, opening, rest): Act =>
      (discourse) =>
        inSequence(
          [opening, ...rest].map((each) => {
            const act = each(discourse);
            const { args = [] } = discourse.naming.latestAct ?? {};
            discourse.focus = args.length === 1 ? args[0] : undefined;
            return act;
          }),
        ),
  );
}

/** One act, or several in order. Only a later step may begin with "if", since a sentence that does is a reaction. */
export const PLAN: Rule<Act> = remembered(() => inTurn(OPENING_STEP, STEP));
export const DOING_IN_TURN: Rule<Act> = remembered(() => {
  const step = sequence([DOING, optional(words("again"))], (act) => act);
  return inTurn(step, step);
});
