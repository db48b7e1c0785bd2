/* A second clause that leaves its verb phrase to be understood: "but Bob doesn't", "and so is Bob". */
import { agreeing, COMMA, predication } from "./clauses.js";
import type { Clause, Thing } from "./constituents.js";
import { THING } from "./coordination.js";
import {
  either,
  HERE,
  NOTHING,
  priced,
  remembered,
  type Rule,
  sequence,
  withTokens,
  words,
} from "./parsing.js";
import { predicate } from "./predicates.js";
import { negated } from "./relations.js";
import { COST } from "./vocabulary.js";

/** With any of these in it, there is doubt about how much of the first verb phrase is meant, or whom its pronoun is for. */
const INTRICATE =
  /^(not|never|no|neither|nothing|nobody|and|or|but|his|her|its|their|that|who|which)$/;

export const ELLIPTICAL: Rule<Clause[]> = remembered(() => {
  const auxiliary = words("is", "are", "was", "were", "does", "do", "did", "has", "have", "can");
  const second = either<readonly [Thing, string | undefined]>(
    sequence(
      [
        either<unknown>(
          words("but", "and"),
          priced(NOTHING, () => COST.possible),
        ),
        THING,
        auxiliary,
        words("not"),
      ],
      (_, thing, __, not) => [thing, not],
    ),
    sequence([words("and so"), auxiliary, THING], (_, __, thing) => [thing, undefined]),
  );
  return either(
    ...(["singular", "plural"] as const).map((number) => {
      const plain = priced(withTokens(predicate(number)), ([, tokens]) =>
        tokens.some(({ word }) => INTRICATE.test(word)) ? Infinity : 0,
      );
      return sequence(
        [HERE, agreeing(number), plain, COMMA, second],
        (span, subject, [said], _, [other, not]) => [
          predication(span, subject, said),
          predication(span, other, negated(not, said)),
        ],
      );
    }),
  );
});
