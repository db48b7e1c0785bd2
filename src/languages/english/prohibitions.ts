/* Sentences that forbid an act, always or under some condition. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { boundsOf, denial, occurs } from "../../logic/formula.js";
import { isStructure, type Structure, type Term } from "../../logic/term.js";
import { type Act, ACT } from "./acts.js";
import { CLAUSE, COMMA } from "./clauses.js";
import type { Clause } from "./constituents.js";
import { THING } from "./coordination.js";
import { and, conjuncts, type Discourse, or, twoWays } from "./discourse.js";
import { Box, type Forbidding } from "./meaning.js";
import {
  either,
  optional,
  priced,
  remembered,
  type Rule,
  sequence,
  series,
  words,
} from "./parsing.js";
import { bindAll } from "./things.js";
import { OBLIQUES } from "./verbals.js";
import { BEFORE_KNOWN_ACT, COST, PARTICLE, verb } from "./vocabulary.js";

interface Proviso {
  readonly clause: Clause;
  /** Whether the act is forbidden unless the clause holds. */
  readonly isException: boolean;
}

type Meant = (discourse: Discourse) => Forbidding;

/** Prepositions that tell how or where an act is done, and not what to. */
const CIRCUMSTANCE = /^(near|around|within|without|outside|beside|before|after)$/;

function forbidding(
  act: Act,
  proviso: Proviso | undefined,
  { isOnce = false, isExclusive = false, isProvisoFirst = false } = {},
): Meant {
  return (discourse) => {
    const box = new Box();
    discourse.isWary = true;
    const condition = (): Term[] => {
      if (!proviso) return [];
      const { clause, isException } = proviso;
      // What an opening clause speaks of may be the act's object, so its variables are the whole sentence's.
      const formula = isProvisoFirst ? clause(discourse) : discourse.some(() => clause(discourse));
      return isException ? [denial(formula)] : [...conjuncts(formula)];
    };
    return discourse.within({ mood: "supposed", universal: box, local: box }, () => {
      const before = isProvisoFirst ? condition() : [];
      const acts = alternatives(act(discourse));
      const { phrasing } = discourse.naming.latestAct ?? {};
      if (phrasing?.isTimed)
        throw new ProgramError("I keep no calendar, so I could not tell when this is forbidden", {
          fix: 'Make it a condition, as in "Never open the door while the shop is closed."',
        });
      const isCompound = box.conditions.some(
        (each) => isStructure(each) && each.functor.name.includes("_") && each.args.length === 1,
      );
      if (
        isCompound &&
        phrasing?.markers?.length === 1 &&
        /^(give|feed|serve|sell|offer)$/.test(phrasing.words[0]!)
      )
        throw twoWays(
          "the nouns may name one thing, or who gets what",
          undefined,
          'Use "to", as in "Never give chocolate to a dog."',
        );
      const [place] = phrasing?.markers?.filter((each) => CIRCUMSTANCE.test(each)) ?? [];
      if (place)
        throw new ProgramError(
          `"${place}" would become part of the act's name, and the act could be done without it`,
          {
            fix: `Make it a condition, as in "Never use weedkiller on anything that is ${place} the pond."`,
          },
        );
      if (isExclusive && box.conditions.length === 0)
        throw new ProgramError('nothing here says what "only" allows', {
          fix: 'Give a condition or a description, as in "Only refund an order if it is paid."',
        });
      const conditions = isProvisoFirst ? before : condition();
      const unshared = box.variables.filter(
        (one) => new Set(acts.map((each) => occurs(one, each))).size > 1,
      );
      if (unshared.some((one) => isExclusive || conditions.some((each) => occurs(one, each))))
        throw new ProgramError("these acts are done to things that are described differently", {
          fix: 'Make it a condition, as in "Only refund something if it is an order or a gift."',
        });
      const descriptions = conjuncts(and(box.conditions)).filter(() => box.conditions.length > 0);
      return { kind: "prohibition", acts, descriptions, isExclusive, conditions, isOnce };
    });
  };
}

/** To forbid an act for "A and B", or for "A or B", is to forbid it for each. */
function alternatives(act: Term): Structure[] {
  return boundsOf(act)?.[2].flatMap(alternatives) ?? [act as Structure];
}

/** In "refund o1 or ship o2", "ship" is a verb sooner than the kind of o2. */
const ACTS: Rule<Act> = remembered(() =>
  either(
    ACT,
    sequence(
      [
        series(
          sequence([BEFORE_KNOWN_ACT, priced(ACT, () => -COST.likely)], (_, act) => act),
          words("or", "nor"),
        ),
      ],
      (acts): Act =>
        (discourse) =>
          or(acts.map((each) => each(discourse))),
    ),
  ),
);

/** "Reference books must not be lent", as the act of lending one. */
const PASSIVE_BAN: Rule<Act> = remembered(() => {
  const never = words(
    ...["must", "may", "should", "shall"].flatMap((each) => [`${each} not be`, `${each} never be`]),
  );
  return sequence(
    [THING, never, verb("participle", "act"), optional(PARTICLE), OBLIQUES],
    (thing, _, word, particle, rest): Act =>
      (discourse) => {
        const markers = ["", ...rest.map(({ marker }) => marker)];
        const phrasing = {
          style: "act",
          words: particle ? [word, particle] : [word],
          markers,
        } as const;
        return discourse.within({ isObjectOfAct: true }, () =>
          bindAll([thing, ...rest.map((each) => each.thing)], discourse, (args) =>
            discourse.naming.act(phrasing, args),
          ),
        );
      },
  );
});

export const PROHIBITION: Rule<Meant> = remembered(() => {
  const ban = sequence(
    [
      optional(words("please", "please ,")),
      words(
        ...["never", "do not", "do not ever", "it is forbidden to", "it is not allowed to"],
        "i do not want you to",
        ...["must", "may", "should", "shall"].flatMap((each) => [
          `you ${each} not`,
          `you ${each} never`,
        ]),
        ...["not allowed", "never allowed", "not permitted", "forbidden", "not"].map(
          (each) => `you are ${each} to`,
        ),
      ),
    ],
    (_, phrase) => phrase,
  );
  // With any other verb, "You cannot ..." tells of an ability.
  const cannot = sequence(
    [words("you can not", "you can never"), BEFORE_KNOWN_ACT],
    (phrase) => phrase,
  );
  const never = either(ban, cannot);
  const may = words("you may", "you can", "you must", "you should", "you are allowed to", "please");
  const proviso = sequence(
    [words("if", "when", "while", "unless", "until", "except if", "except when"), CLAUSE],
    (word, clause): Proviso => ({ clause, isException: /^(unless|until|except)/.test(word) }),
  );
  const later = optional(sequence([COMMA, proviso], (_, found) => found));
  const twice = optional(words("twice", "more than once", "a second time"));
  const provided = sequence(
    [words("if", "when", "while", "once", "after"), CLAUSE],
    (_, clause): Proviso => ({ clause, isException: true }),
  );
  return priced(
    either<Meant>(
      sequence([never, ACTS, twice, later], (_, act, again, found) =>
        forbidding(act, found, { isOnce: again !== undefined }),
      ),
      sequence(
        [proviso, words(",", "then", ", then"), never, ACTS, twice],
        (found, _, __, act, again) =>
          forbidding(act, found, { isOnce: again !== undefined, isProvisoFirst: true }),
      ),
      sequence([PASSIVE_BAN, twice, later], (act, again, found) =>
        forbidding(act, found, { isOnce: again !== undefined }),
      ),
      sequence([optional(may), words("only"), ACT, COMMA, provided], (_, __, act, ___, found) =>
        forbidding(act, found),
      ),
      sequence([optional(may), ACT, COMMA, words("only"), provided], (_, act, __, ___, found) =>
        forbidding(act, found),
      ),
      sequence([optional(may), words("only"), ACT], (_, __, act) =>
        forbidding(act, undefined, { isExclusive: true }),
      ),
      sequence([optional(may), ACT, words("only once", "at most once")], (_, act) =>
        forbidding(act, undefined, { isOnce: true }),
      ),
    ),
    // "Twice" could pass for a noun.
    (): number => -COST.unlikely,
  );
});
