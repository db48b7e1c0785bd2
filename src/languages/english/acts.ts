/* Phrases for acts: "pick up A", "putting a block on a support", "first ... and then ...". */
import type { Lexicon } from "../../explain/wording/lexicon.js";
import type { Phrasing } from "../../explain/wording/phrasing.js";
import { setOf } from "../../logic/formula.js";
import { Structure, structure, type Term } from "../../logic/term.js";
import { ACHIEVE } from "../../reasoning/transformers.js";
import { CLAUSE, INNER_CLAUSE } from "./clauses.js";
import { type Thing } from "./constituents.js";
import { and, type Discourse, inSequence } from "./discourse.js";
import { formulaIn } from "./notation.js";
import {
  either,
  optional,
  priced,
  remembered,
  repeated,
  type Rule,
  sequence,
  token,
  words,
} from "./parsing.js";
import { declaredAct } from "./patterns.js";
import { bindAll, THING } from "./things.js";
import { COST, isKnown, knownPhrase, PARTICLE, PREPOSITION, verb } from "./vocabulary.js";

export type Act = (discourse: Discourse) => Term;

interface Named {
  readonly phrasing: Phrasing;
  readonly objects: readonly Thing[];
}

function actOf(form: "base" | "gerund"): Rule<Act> {
  return remembered(() => {
    const oblique = repeated(
      sequence([PREPOSITION, THING], (marker, thing) => ({ marker, thing })),
    );
    const named = (
      phrase: readonly (string | undefined)[],
      object: Thing | undefined,
      rest: readonly { marker: string; thing: Thing }[],
    ): Named => ({
      phrasing: {
        style: "act",
        words: phrase.filter((each) => each !== undefined),
        markers: [...(object ? [""] : []), ...rest.map(({ marker }) => marker)],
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
      sequence([knownPhrase("act", form), optional(THING), oblique], (name, object, rest) =>
        named(name, object, rest),
      ),
    );
    // A preposition goes with the verb rather than with a noun, unless the agent knows the act to have fewer objects.
    const price = ({ phrasing, objects }: Named, lexicon: Lexicon): number =>
      (isKnown(lexicon, phrasing, objects.length) ? -COST.likely : 0) - objects.length / 16;
    const does = words(form === "base" ? "do" : "doing");
    return either<Act>(
      declaredAct(form),
      sequence(
        [priced(phrase, price)],
        ({ phrasing, objects }) =>
          (discourse) =>
            bindAll(objects, discourse, (args) => discourse.naming.act(phrasing, args)),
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

export const ACT = actOf("base");
export const DOING = actOf("gerund");

const STEP: Rule<Act> = remembered(() =>
  either(
    ACT,
    sequence(
      [
        words("if"),
        CLAUSE,
        optional(words(",")),
        optional(words("then")),
        ACT,
        optional(
          sequence([optional(words(",")), words("otherwise", "else"), ACT], (_, __, act) => act),
        ),
      ],
      (_, condition, __, ___, act, otherwise): Act =>
        (discourse) => {
          const branches = [
            structure(
              "if",
              discourse.within({ isInAct: false, mood: "supposed" }, () =>
                discourse.some(() => condition(discourse)),
              ),
              act(discourse),
            ),
            ...(otherwise ? [structure("else", otherwise(discourse))] : []),
          ];
          return structure("snif", setOf(branches));
        },
    ),
  ),
);

/** One act, or several in order. Only a later step may have a condition. */
export const PLAN: Rule<Act> = remembered(() => {
  const then = either(
    words(","),
    sequence(
      [optional(words(",")), words("and then", "then", "and", "and finally")],
      (_, word) => word,
    ),
  );
  return sequence(
    [optional(words("first")), ACT, repeated(sequence([then, STEP], (_, step) => step))],
    (_, first, rest): Act =>
      (discourse) =>
        inSequence(
          [first, ...rest].map((each) => {
            const act = each(discourse);
            const { args = [] } = discourse.naming.latestAct ?? {};
            discourse.focus = args.length === 1 ? args[0] : undefined;
            return act;
          }),
        ),
  );
});
