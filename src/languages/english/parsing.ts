/*
 * A parser that follows every reading at once. A word costs less in a part that the agent, or else the
 * dictionary, knows it to play. Of the readings of the same words, only the cheapest go on.
 */
import type { Lexicon } from "../../explain/wording/lexicon.js";
import { memoized } from "../../explain/wording/memoized.js";
import type { Span } from "../../kernel/source.js";
import type { Token } from "./tokens.js";

export interface Reading<Value> {
  readonly value: Value;
  readonly end: number;
  readonly cost: number;
}

export interface Rule<Value> {
  (input: Input, at: number): readonly Reading<Value>[];
  /**
   * False if it can have no reading that begins with this word, which is undefined at the end of the sentence.
   * "empty" if it may take no token, and can do nothing else. A rule that does not say is always tried.
   */
  opens?: (word: string | undefined) => boolean | "empty";
}

/** The definition of each category that was made by `declared`. */
export type Grammar = ReadonlyMap<Rule<unknown>, Rule<unknown>>;

/** Of the readings that cost the same, so many are kept, which is enough to tell that there are several. */
const MOST_TIES = 4;

function opening<Value>(rule: Rule<Value>, opens: NonNullable<Rule<Value>["opens"]>): Rule<Value> {
  rule.opens = opens;
  return rule;
}

const opens = (rule: Rule<unknown>, word: string | undefined): boolean | "empty" =>
  rule.opens?.(word) ?? true;

const NONE: readonly never[] = [];
let inputCount = 0;

export class Input {
  /** The first token that no reading got past. */
  farthest = 0;
  /** It tells this input from others, for a rule that remembers. */
  readonly serial = ++inputCount;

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
  return opening(
    (input, at) => {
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
    },
    (word) => openings.has(word),
  );
}

/** One token, if `read` gives it a value and a cost. `mayBe` rules words out, whatever the agent knows. */
export function token<Value>(
  wanted: string,
  read: (token: Token, lexicon: Lexicon) => readonly [Value, number] | undefined | false,
  mayBe: (word: string) => boolean = () => true,
): Rule<Value> {
  const rule: Rule<Value> = (input, at) => {
    const found = at < input.tokens.length && read(input.tokens[at]!, input.lexicon);
    return found ? [{ value: found[0], end: at + 1, cost: found[1] }] : input.miss(at, wanted);
  };
  return remembered(() => opening(rule, (word) => word !== undefined && mayBe(word)));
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
  return opening(
    (input, at) => {
      let parts: readonly Part[] = first(input, at);
      for (let next = 1; next < rules.length && parts.length > 0; next++) {
        let longer: Part[] | undefined;
        for (const earlier of parts)
          for (const { value, end, cost } of rules[next]!(input, earlier.end))
            (longer ??= []).push({ value, end, cost: earlier.cost + cost, earlier });
        parts = longer ? cheapest(longer) : NONE;
      }
      return parts.length === 0 ? NONE : parts.map(whole);
    },
    (word) => {
      for (const rule of rules) {
        const verdict = opens(rule, word);
        if (verdict !== "empty") return verdict;
      }
      return "empty";
    },
  );
}

export function either<Value>(...rules: readonly Rule<Value>[]): Rule<Value> {
  const atEnd = lazily(() => rules.filter((rule) => opens(rule, undefined)));
  const opened = memoized((word) => rules.filter((rule) => opens(rule, word)));
  const candidates = (word: string | undefined): readonly Rule<Value>[] =>
    word === undefined ? atEnd() : opened(word);
  return opening(
    (input, at) => {
      let all: readonly Reading<Value>[] = NONE;
      // A refusal names all that could have come next.
      for (const rule of input.expected ? rules : candidates(input.tokens[at]?.word)) {
        const found = rule(input, at);
        if (found.length > 0) all = all.length === 0 ? found : [...all, ...found];
      }
      return cheapest(all);
    },
    (word) => {
      const left = candidates(word);
      return left.length > 0 && (left.some((rule) => opens(rule, word) === true) || "empty");
    },
  );
}

function lazily<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

export function optional<Value>(rule: Rule<Value>): Rule<Value | undefined> {
  return opening(
    (input, at) => {
      const [absent, found] = [{ value: undefined, end: at, cost: 0 }, rule(input, at)];
      return found.length === 0 ? [absent] : [absent, ...found];
    },
    (word) => opens(rule, word) === true || "empty",
  );
}

/** Any number, none included. */
export function repeated<Value>(rule: Rule<Value>): Rule<Value[]> {
  const some: Rule<Value[]> = remembered(() =>
    sequence([rule, any], (first, rest) => [first, ...rest]),
  );
  const any: Rule<Value[]> = either(
    sequence([NOTHING], (): Value[] => []),
    some,
  );
  return any;
}

/** Two or more: "a, b and c", "a, b, and c" or "a and b and c". */
export function series<Value>(
  item: Rule<Value>,
  conjunction: Rule<unknown>,
  allowsCommas = true,
): Rule<Value[]> {
  const comma = allowsCommas ? words(",") : either<string>();
  const joint = either<unknown>(
    conjunction,
    sequence([comma, conjunction], () => 0),
  );
  const last = sequence([joint, item], (_, value) => value);
  const middle = either(
    sequence([comma, item], (_, value) => value),
    last,
  );
  const rest = either(sequence([repeated(middle), last], (others, end) => [...others, end]));
  return sequence([item, rest], (first, others) => [first, ...others]);
}

/** Adds to each reading's cost. At Infinity, the reading goes. */
export function priced<Value>(
  rule: Rule<Value>,
  price: (value: Value, lexicon: Lexicon) => number,
): Rule<Value> {
  return opening(
    (input, at) => {
      let kept: Reading<Value>[] | undefined;
      for (const { value, end, cost } of rule(input, at)) {
        const extra = price(value, input.lexicon);
        if (extra < Infinity) (kept ??= []).push({ value, end, cost: cost + extra });
      }
      return kept ?? NONE;
    },
    (word) => opens(rule, word),
  );
}

/** A rule that is made when first needed, so that it may be recursive, and is tried once at each place. */
export function remembered<Value>(make: () => Rule<Value>): Rule<Value> {
  const rule = lazily(make);
  // One input is read at a time, so only the latest is remembered.
  let serial = 0;
  let byPlace: (readonly Reading<Value>[] | undefined)[] = [];
  return opening(
    (input, at) => {
      if (serial !== input.serial) {
        serial = input.serial;
        byPlace = new Array<undefined>(input.tokens.length + 1);
      }
      return (byPlace[at] ??= rule()(input, at));
    },
    (word) => opens(rule(), word),
  );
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
  return opening(
    (input, at) =>
      rule(input, at).map(({ value, end, cost }) => ({
        value: [value, input.tokens.slice(at, end)],
        end,
        cost,
      })),
    (word) => opens(rule, word),
  );
}

/** Takes no token, and is met where the test holds of the next. */
export function before(
  test: (next: Token, input: Input, at: number) => boolean,
  cost = 0,
): Rule<undefined> {
  return opening(
    (input, at) =>
      at < input.tokens.length && test(input.tokens[at]!, input, at)
        ? [{ value: undefined, end: at, cost }]
        : NONE,
    (word) => word !== undefined && "empty",
  );
}

/** Takes no token, and is always met. */
export const NOTHING: Rule<undefined> = opening(
  (_, at) => [{ value: undefined, end: at, cost: 0 }],
  () => "empty",
);

/** The span of the next token. */
export const HERE: Rule<Span> = opening(
  ({ tokens }, at) => [{ value: (tokens[at] ?? tokens.at(-1)!).span, end: at, cost: 0 }],
  () => "empty",
);
