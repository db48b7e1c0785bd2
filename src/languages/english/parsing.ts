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

const NONE: readonly never[] = [];
let rememberedCount = 0;

export class Input {
  /** The first token that no reading got past. */
  farthest = 0;
  /** By place, and then by the number of a `remembered` rule. */
  readonly memory: (readonly Reading<unknown>[] | undefined)[][] = [];

  /** `expected` is given what would have done at the farthest token, which only a refusal needs. */
  constructor(
    readonly tokens: readonly Token[],
    readonly lexicon: Lexicon,
    readonly grammar: Grammar,
    readonly expected?: Set<string>,
  ) {}

  miss(at: number, wanted: string): readonly never[] {
    if (!this.expected) return NONE;
    if (at > this.farthest) this.expected.clear();
    if (at >= this.farthest && wanted !== "") this.expected.add(wanted);
    this.farthest = Math.max(this.farthest, at);
    return NONE;
  }
}

/** Any of these phrases. Its value is the one that is there. */
export function words(...phrases: readonly string[]): Rule<string> {
  const split = phrases.map((each) => each.split(" "));
  const openings = new Set(split.map(([first]) => first));
  const wanted = `"${split[0]![0]!}"`;
  return (input, at) => {
    if (!openings.has(input.tokens[at]?.word)) return input.miss(at, wanted);
    const found: Reading<string>[] = [];
    for (const [which, parts] of split.entries()) {
      let length = 0;
      while (length < parts.length && input.tokens[at + length]?.word === parts[length]) length++;
      if (length === parts.length)
        found.push({ value: phrases[which]!, end: at + length, cost: 0 });
      else if (length > 0 && input.expected) input.miss(at + length, `"${parts[length]!}"`);
    }
    return found;
  };
}

/** One token, if `read` gives it a value and a cost. */
export function token<Value>(
  wanted: string,
  read: (token: Token, lexicon: Lexicon) => readonly [Value, number] | undefined | false,
): Rule<Value> {
  return remembered(() => (input, at) => {
    const found = at < input.tokens.length && read(input.tokens[at]!, input.lexicon);
    return found ? [{ value: found[0], end: at + 1, cost: found[1] }] : input.miss(at, wanted);
  });
}

type Values<Rules extends readonly Rule<unknown>[]> = {
  -readonly [At in keyof Rules]: ReturnType<Rules[At]>[number]["value"];
};

/** The latest part of a sequence. Its cost is that of all the parts so far. */
interface Part extends Reading<unknown> {
  readonly earlier?: Part;
}

export function sequence<const Rules extends readonly Rule<unknown>[], Value>(
  rules: Rules,
  combine: (...values: Values<Rules>) => Value,
): Rule<Value> {
  const first = rules[0]!;
  const whole = (last: Part): Reading<Value> => {
    const values = new Array<unknown>(rules.length);
    for (let part: Part | undefined = last, at = rules.length; part; part = part.earlier)
      values[--at] = part.value;
    return { value: combine(...(values as Values<Rules>)), end: last.end, cost: last.cost };
  };
  return (input, at) => {
    let parts: readonly Part[] = first(input, at);
    for (let next = 1; next < rules.length && parts.length > 0; next++) {
      let longer: Part[] | undefined;
      for (const earlier of parts)
        for (const { value, end, cost } of rules[next]!(input, earlier.end))
          (longer ??= []).push({ value, end, cost: earlier.cost + cost, earlier });
      parts = longer ? cheapest(longer) : NONE;
    }
    return parts.length === 0 ? NONE : parts.map(whole);
  };
}

export function either<Value>(...rules: readonly Rule<Value>[]): Rule<Value> {
  return (input, at) => {
    let all: readonly Reading<Value>[] = NONE;
    for (const rule of rules) {
      const found = rule(input, at);
      if (found.length > 0) all = all.length === 0 ? found : [...all, ...found];
    }
    return cheapest(all);
  };
}

export function optional<Value>(rule: Rule<Value>): Rule<Value | undefined> {
  return (input, at) => {
    const [absent, found] = [{ value: undefined, end: at, cost: 0 }, rule(input, at)];
    return found.length === 0 ? [absent] : [absent, ...found];
  };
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
  return (input, at) => {
    let kept: Reading<Value>[] | undefined;
    for (const { value, end, cost } of rule(input, at)) {
      const extra = price(value, input.lexicon);
      if (extra < Infinity) (kept ??= []).push({ value, end, cost: cost + extra });
    }
    return kept ?? NONE;
  };
}

/** A rule that is made when first needed, so that it may be recursive, and is tried once at each place. */
export function remembered<Value>(make: () => Rule<Value>): Rule<Value> {
  let rule: Rule<Value> | undefined;
  let number = 0;
  return (input, at) => {
    if (!rule) [rule, number] = [make(), rememberedCount++];
    const here = (input.memory[at] ??= new Array<undefined>(rememberedCount));
    return (here[number] ??= rule(input, at)) as readonly Reading<Value>[];
  };
}

/** A category that can be used before its rule is written. The input's grammar has the rule. */
export function declared<Value>(): Rule<Value> {
  const category: Rule<Value> = (input, at) =>
    (input.grammar.get(category) as Rule<Value>)(input, at);
  return category;
}

/** Of those that end at the same place. */
export function cheapest<Each extends Reading<unknown>>(
  readings: readonly Each[],
): readonly Each[] {
  if (readings.length < 2 || (readings.length === 2 && readings[0]!.end !== readings[1]!.end))
    return readings;
  const byEnd: Each[][] = [];
  for (const reading of readings) {
    const kept = byEnd[reading.end];
    if (!kept || reading.cost < kept[0]!.cost) byEnd[reading.end] = [reading];
    else if (reading.cost === kept[0]!.cost && kept.length < MOST_TIES) kept.push(reading);
  }
  const all: Each[] = [];
  for (const kept of byEnd) if (kept) all.push(...kept);
  return all;
}

/** Gives each value with the tokens that it was read from. */
export function withTokens<Value>(rule: Rule<Value>): Rule<readonly [Value, readonly Token[]]> {
  return (input, at) =>
    rule(input, at).map(({ value, end, cost }) => ({
      value: [value, input.tokens.slice(at, end)],
      end,
      cost,
    }));
}

/** Takes no token, and is met where the test holds of the next. */
export function before(
  test: (next: Token, input: Input, at: number) => boolean,
  cost = 0,
): Rule<undefined> {
  return (input, at) =>
    at < input.tokens.length && test(input.tokens[at]!, input, at)
      ? [{ value: undefined, end: at, cost }]
      : NONE;
}

/** Takes no token, and is always met. */
export const NOTHING: Rule<undefined> = (_, at) => [{ value: undefined, end: at, cost: 0 }];
