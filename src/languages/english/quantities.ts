/* Noun phrases that count or measure: "3", "two dogs", "$60", "more than 100 points". */
import { CURRENCIES } from "../../explain/wording/amount-words.js";
import { pluralOf, withArticle } from "../../explain/wording/morphology.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { amount, type Comparator, comparison, oppositeOf } from "../../logic/amounts.js";
import { bound, members, NEXISTS, UNSTATED } from "../../logic/formula.js";
import { listOf } from "../../logic/list.js";
import { Structure, type Term } from "../../logic/term.js";
import type { Quantity, Nominal, Thing } from "./constituents.js";
import { and, conjuncts, type Discourse, or, twoWays } from "./discourse.js";
import { Box } from "./meaning.js";
import { withMembers } from "./members.js";
import { NOMINAL, unitOf } from "./nominals.js";
import {
  either,
  HERE,
  optional,
  priced,
  remembered,
  type Rule,
  sequence,
  token,
  words,
} from "./parsing.js";
import { counted, described, hasMembers } from "./reference.js";
import { COST, NUMERALS, TENS } from "./vocabulary.js";

/** The most things that a rule's condition can count one by one. */
const MOST_COUNTED = 4;

const BEFORE: Readonly<Record<string, Comparator>> = {
  "more than": ">",
  "greater than": ">",
  "higher than": ">",
  over: ">",
  above: ">",
  "at least": ">=",
  "no less than": ">=",
  "no fewer than": ">=",
  "less than": "<",
  "fewer than": "<",
  "lower than": "<",
  under: "<",
  below: "<",
  "at most": "<=",
  "no more than": "<=",
  "up to": "<=",
  exactly: "=",
  only: "=",
  "equal to": "=",
};
const AFTER: Readonly<Record<string, Comparator>> = Object.fromEntries([
  ...["or more", "or over", "or above", "or older", "and over"].map(
    (each) => [each, ">="] as const,
  ),
  ...["or less", "or fewer", "or under", "or below", "or younger"].map(
    (each) => [each, "<="] as const,
  ),
]);

/** Each unit's name, and its other spellings. */
const UNITS = new Map(
  `dollars dollar usd|pounds pound|euros euro|yen|cents cent|pence|percent %|degrees degree|kilograms kilogram kg kilo kilos
  |grams gram g|litres litre liter liters|ml|metres metre meter meters m|cm|mm|kilometres kilometre kilometer kilometers km
  |miles mile|feet foot|inches inch|mph|seconds second|minutes minute mins|hours hour hrs|days day|weeks week|months month|years year`
    .split("|")
    .map((each) => each.trim().split(" "))
    .flatMap((spellings) => spellings.map((each) => [each, spellings[0]!] as const)),
);

/** Whether a unit measures, and does not count things. */
export function isMeasure(unit: string): boolean {
  return UNITS.has(unit.split(" ")[0]!);
}

/** Up to "ninety-nine". */
function numberIn(word: string): number | undefined {
  const [first, units = "zero"] = word.split("-") as [string, string?];
  const tens = TENS.includes(first) ? 10 * (TENS.indexOf(first) + 3) : NUMERALS.indexOf(first);
  const rest = NUMERALS.indexOf(units);
  return tens < 0 || rest < 0 || rest > 9 || (rest > 0 && tens < 20) ? undefined : tens + rest;
}

const NUMERAL: Rule<number> = token(
  "",
  ({ kind, word }) => {
    const number = kind === "number" ? Number(word) : numberIn(word);
    return number !== undefined && [number, COST.known];
  },
  (word) => /^-?\d/.test(word) || numberIn(word) !== undefined,
);

const MULTIPLES = new Map(Object.entries({ dozen: 12, hundred: 1e2, thousand: 1e3, million: 1e6 }));
const AND_MORE = sequence([words("and"), priced(NUMERAL, () => -COST.likely)], (_, rest) => rest);

export const NUMBER: Rule<number> = either(
  NUMERAL,
  sequence(
    [NUMERAL, words(...MULTIPLES.keys()), optional(AND_MORE)],
    (count, word, rest = 0) => count * MULTIPLES.get(word)! + rest,
  ),
);

/** "At least" is one phrase before it is a preposition and a name. */
export const COMPARATOR: Rule<Comparator> = priced(
  sequence([words(...Object.keys(BEFORE))], (phrase) => BEFORE[phrase]!),
  () => -COST.likely / 2,
);

export const UNIT: Rule<string> = token(
  "",
  ({ word }) => UNITS.has(word) && [UNITS.get(word)!, -0.5],
  (word) => UNITS.has(word),
);

const RATE = sequence(
  [words("a", "an", "per"), NOMINAL.singular],
  (_, { noun }) => ` ${withArticle(noun)}`,
);

export const QUANTITY: Rule<Quantity> = remembered(() => {
  const trailing = optional(sequence([words(...Object.keys(AFTER))], (phrase) => AFTER[phrase]!));
  const sign = sequence([words(...CURRENCIES.keys())], (each) => CURRENCIES.get(each)!);
  type Rest = Omit<Quantity, "span">;
  const measure = (count: number, unit: string, rate = "", comparator?: Comparator): Rest => ({
    count,
    unit: unit + rate,
    nominal: undefined,
    comparator,
  });
  const things = (number: "singular" | "plural"): Rule<Rest> =>
    sequence(
      [
        priced(NUMBER, (count) => ((count === 1) === (number === "singular") ? 0 : Infinity)),
        trailing,
        // What follows the noun goes with the verb, if it can.
        priced(NOMINAL[number], ({ restricted, name }) =>
          name ? Infinity : restricted ? COST.possible : 0,
        ),
        trailing,
      ],
      (count, early, nominal, late) => ({
        count,
        comparator: early ?? late,
        nominal,
        unit: unitOf(nominal),
      }),
    );
  const substance = sequence(
    [words("of"), either(NOMINAL.singular, NOMINAL.plural)],
    (_, nominal) =>
      nominal.isPlain ? ` of ${[...nominal.adjectives, nominal.noun].join(" ")}` : undefined,
  );
  const qualified = optional(
    either(
      priced(RATE, () => -COST.likely),
      sequence(
        [priced(substance, (phrase) => (phrase ? 0 : Infinity)), optional(RATE)],
        (phrase, rate = "") => phrase! + rate,
      ),
    ),
  );
  const rest = either<Rest>(
    sequence([NUMBER, trailing], (count, comparator) => ({
      count,
      comparator,
      unit: undefined,
      nominal: undefined,
    })),
    sequence([sign, NUMBER, qualified, trailing], (unit, count, rate, after) =>
      measure(count, unit, rate, after),
    ),
    sequence([NUMBER, UNIT, qualified, trailing], measure),
    sequence([NUMBER, trailing, UNIT], (count, after, unit) => measure(count, unit, "", after)),
    things("singular"),
    things("plural"),
  );
  return sequence([HERE, optional(COMPARATOR), rest], (span, comparator, found) => ({
    ...found,
    span,
    comparator: comparator ?? found.comparator,
  }));
});

export function quantified(quantity: Quantity): Thing {
  const { comparator, count, nominal } = quantity;
  const isOrdered = comparator !== undefined && comparator !== "=";
  const labelled = (discourse: Discourse): Term | undefined => {
    const [only, another] =
      (comparator ?? quantity.unit) ? [] : discourse.naming.labelledWith(count);
    return only && !another ? discourse.mention(only) : undefined;
  };
  return {
    number: count === 1 || !nominal ? "singular" : "plural",
    ...(isOrdered && {
      opposite: () => quantified({ ...quantity, comparator: oppositeOf(comparator) }),
    }),
    ...(nominal &&
      comparator && { counts: (discourse, say) => numerical(discourse, quantity, nominal, say) }),
    isAmount: true,
    labelled,
    bind(discourse, say) {
      const { mood, isObjectOfAct, referents } = discourse;
      const isFirst = referents.length === 0 && comparator === undefined;
      const thing = isFirst && isObjectOfAct ? labelled(discourse) : undefined;
      if (thing) return say(thing);
      const isGeneral = isObjectOfAct ? discourse.isWary : isFirst && mood === "asserted";
      if (isGeneral && nominal && !nominal.isPlain)
        throw twoWays(
          "it may speak of any such things, or of just so many",
          quantity.span,
          'Say "If ..." or name them.',
        );
      if (isGeneral && isObjectOfAct && nominal && hasMembers(discourse, nominal))
        throw new ProgramError(
          `I would not count the ${unitOf(nominal)} from one act to the next`,
          {
            span: quantity.span,
            fix: 'Say which are forbidden, as in "Never refund an order that is large."',
          },
        );
      if (
        nominal &&
        mood === "asked" &&
        !discourse.wanted &&
        !discourse.isNegated &&
        !isObjectOfAct
      )
        return say(
          counted(discourse, quantity.span, nominal, { comparator: comparator ?? "=", count }),
        );
      if (nominal && mood === "supposed" && discourse.isTesting && !isObjectOfAct)
        return soMany(discourse, quantity, nominal, say);
      return withMembers(discourse, quantity, measuredBy(discourse, quantity, say));
    },
  };
}

/** What is said of an amount. A condition or a question compares whatever amount it finds with this one. */
function measuredBy(discourse: Discourse, quantity: Quantity, say: (value: Term) => Term): Term {
  const { comparator, count, unit, nominal } = quantity;
  const { local, isObjectOfAct } = discourse;
  // The noun is a word of the agent's from now on.
  if (nominal?.isPlain) discourse.apart(() => nominal.conditions(discourse, bound("it")));
  const isGiven = comparator === undefined && (unit === undefined || isObjectOfAct);
  if (isGiven || !discourse.isTesting) return say(amount(count, unit, comparator));
  const test = (value: Term): Term => comparison(comparator ?? "=", value, amount(count, unit));
  if (!isObjectOfAct) return discourse.measured((value) => and([say(value), test(value)]));
  const value = discourse.introduce(local, undefined);
  local.conditions.push(test(value));
  return say(value);
}

/** In a condition, "two dogs" is met by an amount of them, or by so many different ones. */
function soMany(
  discourse: Discourse,
  quantity: Quantity,
  nominal: Nominal,
  say: (value: Term) => Term,
): Term {
  const { comparator = ">=", count, span } = quantity;
  const least = comparator === ">" ? count + 1 : count;
  const asAmount = (): Term => measuredBy(discourse, { ...quantity, comparator }, say);
  if (quantity.comparator === undefined && discourse.referents.length === 0)
    throw new ProgramError(`a rule cannot begin with a number of ${pluralOf(nominal.noun)}`, {
      span,
      fix: `Speak of each in turn, as in "If a ${nominal.noun} likes another ${nominal.noun} ..."`,
    });
  if (!comparator.startsWith(">") || least > MOST_COUNTED || least < 1) {
    if (!discourse.naming.isKind(nominal.noun) || !hasMembers(discourse, nominal))
      return asAmount();
    throw new ProgramError(
      `a condition can count ${pluralOf(nominal.noun)} one by one only as "at least ${MOST_COUNTED}" or fewer`,
      { span, fix: `State the number, as in "Ann has ${count} ${pluralOf(nominal.noun)}."` },
    );
  }
  const oneByOne = discourse.some(() => {
    const all = Array.from({ length: least }, () =>
      described(discourse, discourse.local, nominal, span),
    );
    const differences = all.flatMap((one, at) =>
      all.slice(0, at).map((other) => comparison("\\==", one, other)),
    );
    return and([...all.map(say), ...differences]);
  });
  return or([asAmount(), oneByOne]);
}

/** That so many of a kind are so. Once the most are known to be, the rest are known not to be. */
function numerical(
  discourse: Discourse,
  { comparator, count, span }: Quantity,
  nominal: Nominal,
  say: (each: Term) => Term,
): Term {
  const box = new Box();
  const each = described(discourse, box, nominal, span);
  const least = comparator === ">" ? count + 1 : comparator!.startsWith("<") ? UNSTATED : count;
  const most = comparator === "<" ? count - 1 : comparator!.startsWith(">") ? UNSTATED : count;
  const [range, scope] = [
    members(box.conditions),
    members(conjuncts(discourse.some(() => say(each)))),
  ];
  return new Structure(NEXISTS, [listOf(box.variables), range, scope, least, most, UNSTATED]);
}
