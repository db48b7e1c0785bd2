/*
 * A parser that follows every reading at once. A word costs less in a part that the agent, or else the
 * dictionary, knows it to play. Of the readings of the same words, only the cheapest go on.
 */
import type { Lexicon } from "../../explain/wording/lexicon.js";
import type { Token } from "./tokens.js";

export interface Reading<Value> {
  readonly value: Value;
  readonly end: number;
  readonly cost: number;
}

export type Rule<Value> = (input: Input, at: number) => readonly Reading<Value>[];

/** The definition of each category that was made by `declared`. */
export type Grammar = ReadonlyMap<Rule<unknown>, Rule<unknown>>;

/** Of the readings that cost the same, so many are kept, which is enough to tell that there are several. */
const MOST_TIES = 4;

export class Input {
  /** The first token that no reading got past, and what would have done there. */
  farthest = 0;
  readonly expected = new Set<string>();
  readonly memory = new Map<Rule<unknown>, (readonly Reading<unknown>[])[]>();

  constructor(
    readonly tokens: readonly Token[],
    readonly lexicon: Lexicon,
    readonly grammar: Grammar,
  ) {}

  miss(at: number, wanted: string): [] {
    if (at > this.farthest) this.expected.clear();
    if (at >= this.farthest && wanted !== "") this.expected.add(wanted);
    this.farthest = Math.max(this.farthest, at);
    return [];
  }
}

/** Any of these phrases. Its value is the one that is there. */
export function words(...phrases: readonly string[]): Rule<string> {
  const split = phrases.map((each) => each.split(" "));
  return (input, at) =>
    split.flatMap((parts, which) => {
      const wrong = parts.findIndex((part, offset) => input.tokens[at + offset]?.word !== part);
      return wrong < 0
        ? { value: phrases[which]!, end: at + parts.length, cost: 0 }
        : input.miss(at + wrong, which === 0 || wrong > 0 ? `"${parts[wrong]!}"` : "");
    });
}

/** One token, in whichever ways `read` finds, each with its cost. */
export function token<Value>(
  wanted: string,
  read: (token: Token, lexicon: Lexicon) => readonly [Value, number] | undefined | false,
): Rule<Value> {
  return (input, at) => {
    const found = at < input.tokens.length && read(input.tokens[at]!, input.lexicon);
    return found ? [{ value: found[0], end: at + 1, cost: found[1] }] : input.miss(at, wanted);
  };
}

type Values<Rules extends readonly Rule<unknown>[]> = {
  -readonly [At in keyof Rules]: ReturnType<Rules[At]>[number]["value"];
};

export function sequence<const Rules extends readonly Rule<unknown>[], Value>(
  rules: Rules,
  combine: (...values: Values<Rules>) => Value,
): Rule<Value> {
  return (input, at) => {
    let readings: Reading<unknown[]>[] = [{ value: [], end: at, cost: 0 }];
    for (const rule of rules) {
      readings = cheapest(
        readings.flatMap((before) =>
          rule(input, before.end).map(({ value, end, cost }) => ({
            value: [...before.value, value],
            end,
            cost: before.cost + cost,
          })),
        ),
      );
    }
    return readings.map(({ value, end, cost }) => ({
      value: combine(...(value as Values<Rules>)),
      end,
      cost,
    }));
  };
}

export function either<Value>(...rules: readonly Rule<Value>[]): Rule<Value> {
  return (input, at) => cheapest(rules.flatMap((rule) => rule(input, at)));
}

export function optional<Value>(rule: Rule<Value>): Rule<Value | undefined> {
  return (input, at) => [{ value: undefined, end: at, cost: 0 }, ...rule(input, at)];
}

/** Any number, none included. */
export function repeated<Value>(rule: Rule<Value>): Rule<Value[]> {
  const more: Rule<Value[]> = remembered(() =>
    either(
      (_, at) => [{ value: [], end: at, cost: 0 }],
      sequence([rule, more], (first, rest) => [first, ...rest]),
    ),
  );
  return more;
}

/** Two or more: "a, b and c", "a, b, and c" or "a and b and c". */
export function series<Value>(
  item: Rule<Value>,
  conjunction: Rule<unknown>,
  allowsCommas = true,
): Rule<Value[]> {
  const comma = allowsCommas ? words(",") : either<string>();
  const last = sequence([optional(comma), conjunction, item], (_, __, value) => value);
  const middle = either(
    sequence([comma, item], (_, value) => value),
    last,
  );
  return sequence([item, repeated(middle), last], (first, rest, end) => [first, ...rest, end]);
}

/** Adds to each reading's cost. At Infinity, the reading goes. */
export function priced<Value>(
  rule: Rule<Value>,
  price: (value: Value, lexicon: Lexicon) => number,
): Rule<Value> {
  return (input, at) =>
    rule(input, at)
      .map((each) => ({ ...each, cost: each.cost + price(each.value, input.lexicon) }))
      .filter(({ cost }) => cost < Infinity);
}

/** A rule that is made when first needed, so that it may be recursive, and is tried once at each place. */
export function remembered<Value>(make: () => Rule<Value>): Rule<Value> {
  let rule: Rule<Value> | undefined;
  return (input, at) => {
    rule ??= make();
    if (!input.memory.has(rule)) input.memory.set(rule, []);
    return (input.memory.get(rule)![at] ??= rule(input, at)) as readonly Reading<Value>[];
  };
}

/** A category that can be used before its rule is written. The input's grammar has the rule. */
export function declared<Value>(): Rule<Value> {
  const category: Rule<Value> = (input, at) =>
    (input.grammar.get(category) as Rule<Value>)(input, at);
  return category;
}

export function cheapest<Value>(readings: readonly Reading<Value>[]): Reading<Value>[] {
  const byEnd = new Map<number, Reading<Value>[]>();
  for (const reading of readings) {
    const kept = byEnd.get(reading.end);
    if (!kept || reading.cost < kept[0]!.cost) byEnd.set(reading.end, [reading]);
    else if (reading.cost === kept[0]!.cost && kept.length < MOST_TIES) kept.push(reading);
  }
  return [...byEnd.values()].flat();
}
