/* Noun phrases that are made of others: lists, choices, and a name with something said of it in passing. */
import { isAdjective } from "../../explain/wording/morphology.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { isBound, setOf } from "../../logic/formula.js";
import { type Structure, structure, type Term } from "../../logic/term.js";
import { type Predicate, RELATIVE, type Thing } from "./constituents.js";
import { and, twoWays } from "./discourse.js";
import { NOMINAL } from "./nominals.js";
import {
  either,
  optional,
  priced,
  remembered,
  type Rule,
  sequence,
  series,
  withTokens,
  words,
} from "./parsing.js";
import { quantified, QUANTITY } from "./quantities.js";
import { called, labelled } from "./reference.js";
import { DETERMINED, LABEL, NAMED, SIMPLE_THING, single } from "./things.js";
import { COST, NOUN } from "./vocabulary.js";

function anyOf(things: readonly Thing[]): Thing {
  return {
    number: things.at(-1)!.number,
    bind(discourse, say) {
      const parts = things.map((each) => (): Term => each.bind(discourse, say));
      return discourse.isInAct
        ? structure("do-one", setOf(parts.map((each) => each())))
        : discourse.choice(parts);
    },
  };
}

/** "old men and women", "students and teachers who smoke". */
function maySharePlurals(things: readonly Thing[]): boolean {
  const [first, last] = [things[0]!.nominal, things.at(-1)!.nominal];
  if (!first || !last || things.some(({ number }) => number !== "plural")) return false;
  return (
    (isAdjective(first.adjectives[0] ?? "") && last.adjectives.length === 0) ||
    (last.restricted !== undefined && !first.restricted)
  );
}

function allOf(things: readonly Thing[]): Thing {
  return {
    number: "plural",
    isAmount: things.some(({ isAmount }) => isAmount),
    bind(discourse, say) {
      if (!discourse.isOfSome && maySharePlurals(things))
        throw twoWays(
          "the words that describe one of these may describe the others too",
          undefined,
          'Repeat them, as in "old men and old women", or make two sentences of it.',
        );
      const several: Term[] = [];
      const parts = things.map((each) =>
        each.bind(discourse, (one) => {
          several.push(one);
          return discourse.ofMember(one, say);
        }),
      );
      if (!several.some(isBound)) discourse.several = several;
      return discourse.join(parts);
    },
  };
}

const LISTED = sequence(
  [
    QUANTITY,
    words(",", ":", "named", "called", ", named", ", called"),
    series(either(NAMED, DETERMINED), words("and")),
  ],
  (quantity, _, names) => [quantity, names] as const,
);

/** "two cats, Misty and Tom" */
const COUNTED_AND_NAMED: Rule<Thing> = sequence(
  [
    priced(LISTED, ([{ count, nominal }, names]) =>
      nominal?.isPlain && count === names.length ? -COST.likely : Infinity,
    ),
  ],
  ([quantity, names]): Thing => ({
    number: "plural",
    bind: (discourse, say) =>
      discourse.join([
        ...(discourse.mood === "asserted" ? [quantified(quantity).bind(discourse, say)] : []),
        ...names.map((name) => called(discourse, quantity.nominal!, name, say)),
      ]),
  }),
);

/** Between only two things, ", and" begins a new clause. */
const SEVERAL = priced(
  withTokens(series(either(SIMPLE_THING, COUNTED_AND_NAMED), words("and"))),
  ([things, tokens]) =>
    things.length === 2 &&
    tokens.some(({ word }, at) => word === "and" && tokens[at - 1]!.word === ",")
      ? Infinity
      : 0,
);

/** A name, with something said of it in passing: "Ann, who is a nurse,", "Ann, a nurse," or "a nurse, Ann,". */
const APPOSED: Rule<Thing> = remembered(() => {
  const close = either<unknown>(words(","), (input, at) =>
    at === input.tokens.length ? [{ value: undefined, end: at, cost: 0 }] : [],
  );
  const such = sequence(
    [words("a", "an", "another", "the"), NOMINAL.singular],
    (_, nominal): Predicate => ({
      of: (discourse, thing) => and(nominal.conditions(discourse, thing)),
    }),
  );
  const relative = sequence([words("who", "which"), RELATIVE.singular], (_, said) => said);
  const apposed = (name: Thing, said: Predicate): Thing => ({
    number: name.number,
    bind: (discourse, say) =>
      name.bind(discourse, (thing) => {
        if (discourse.mood !== "asserted" || discourse.isInRule || isBound(thing))
          throw new ProgramError("only a plain statement can say something in passing", {
            fix: "Make two sentences of it.",
          });
        const aside = discourse.apart(() => discourse.statement(() => said.of(discourse, thing)));
        discourse.naming.presupposed.push(...(aside as Structure[]));
        return say(thing);
      }),
  });
  return either(
    sequence([DETERMINED, words(","), relative, close], (thing, _, said) => apposed(thing, said)),
    sequence([NAMED, words(","), either(such, relative), close], (name, _, said) =>
      apposed(name, said),
    ),
    sequence([such, words(","), NAMED, close], (said, _, name) => apposed(name, said)),
  );
});

export const THING: Rule<Thing> = remembered(() =>
  either<Thing>(
    SIMPLE_THING,
    sequence([optional(words("both")), SEVERAL], (_, [things]) => allOf(things)),
    // "rooms 11 and 12"
    sequence([NOUN.plural, series(LABEL, words("and"))], (noun, labels) =>
      allOf(labels.map((label) => single((discourse) => labelled(discourse, noun, label)))),
    ),
    sequence(
      [SIMPLE_THING, words("but not", ", but not", ", not"), SIMPLE_THING],
      (one, _, other) => ({
        number: one.number,
        bind: (discourse, say) =>
          discourse.isObjectOfAct
            ? one.bind(discourse, (each) => {
                if (!isBound(each)) return say(each);
                throw new ProgramError('"but not" cannot leave things out of an act', {
                  fix: 'Describe those that you mean, as in "every cup that is dirty".',
                });
              })
            : and([one.bind(discourse, say), discourse.not(() => other.bind(discourse, say))]),
      }),
    ),
    priced(APPOSED, () => COST.possible),
    sequence([optional(words("either")), series(SIMPLE_THING, words("or"))], (_, things) =>
      anyOf(things),
    ),
    COUNTED_AND_NAMED,
    sequence([words("neither"), series(SIMPLE_THING, words("nor"))], (_, things) => ({
      number: things.at(-1)!.number,
      bind: (discourse, say) =>
        and(things.map((each) => discourse.not(() => each.bind(discourse, say)))),
    })),
  ),
);
