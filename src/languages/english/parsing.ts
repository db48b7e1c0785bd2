/*
 * A parser that follows every reading at once. A word costs less in a part that the agent, or else the
 * dictionary, knows it to play. Of the readings of the same words, only the cheapest go on.
 */
import type { Lexicon } from "../../explain/wording/lexicon.js";
import type { Span } from "../../kernel/source.js";
import type { Token } from "./tokens.js";
import { classOf, deferred, distinguishing, END, memberOf } from "./word-classes.js";

export interface Reading<Value> {
  readonly value: Value;
  readonly end: number;
  readonly cost: number;
}

export interface Rule<Value> {
  (input: Input, at: number): readonly Reading<Value>[];
  /**
   * False if it can have no reading that begins with a word of this class.
   * "empty" if it may take no token, and can do nothing else. A rule that does not say is always tried.
   */
  opens?: (wordClass: number) => boolean | "empty";
}

/** The definition of each category that was made by `declared`. */
export type Grammar = ReadonlyMap<Rule<unknown>, Rule<unknown>>;

/** Of the readings that cost the same, so many are kept, which is enough to tell that there are several. */
const MOST_TIES = 4;

function opening<Value>(rule: Rule<Value>, opens: NonNullable<Rule<Value>["opens"]>): Rule<Value> {
  rule.opens = opens;
  return rule;
}

const opens = (rule: Rule<unknown>, wordClass: number): boolean | "empty" =>
  rule.opens?.(wordClass) ?? true;

const NONE: readonly never[] = [];
let inputCount = 0;

export class Input {
  /** The first token that no reading got past. */
  farthest = 0;
  /** It tells this input from others, for a rule that remembers. */
  readonly serial = ++inputCount;
  readonly classes: readonly number[];
  /** By place: the reading that takes no token. */
  readonly nothing: readonly (readonly Reading<undefined>[])[];

  /** `expected` is given what would have done at the farthest token, which only a refusal needs. */
  constructor(
    readonly tokens: readonly Token[],
    readonly lexicon: Lexicon,
    readonly grammar: Grammar,
    readonly expected?: Set<string>,
  ) {
    this.classes = [...tokens.map(({ word }) => classOf(word)), END];
    this.nothing = this.classes.map((_, end) => [{ value: undefined, end, cost: 0 }]);
  }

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
  const openings = new Set(split.map(([first]) => first!));
  const mayBe = distinguishing(openings);
  const wanted = `"${split[0]![0]!}"`;
  return opening(
    (input, at) => {
      if (!openings.has(input.tokens[at]?.word ?? "")) return input.miss(at, wanted);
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
    (wordClass) => wordClass !== END && mayBe(memberOf(wordClass)!),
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
  const test = distinguishing(mayBe);
  return remembered(() =>
    opening(rule, (wordClass) => wordClass !== END && test(memberOf(wordClass)!)),
  );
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
  const restOpens = (from: number, wordClass: number): boolean | "empty" => {
    const verdict = from < rules.length ? opens(rules[from]!, wordClass) : undefined;
    return verdict === "empty" ? restOpens(from + 1, wordClass) : (verdict ?? "empty");
  };
  const verdicts: (boolean | undefined)[] = [];
  const mayFollow = (from: number, wordClass: number): boolean =>
    (verdicts[wordClass * rules.length + from] ??= restOpens(from, wordClass) !== false);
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
        for (const earlier of parts) {
          if (!input.expected && !mayFollow(next, input.classes[earlier.end]!)) continue;
          for (const { value, end, cost } of rules[next]!(input, earlier.end))
            (longer ??= []).push({ value, end, cost: earlier.cost + cost, earlier });
        }
        parts = longer ? cheapest(longer) : NONE;
      }
      return parts.length === 0 ? NONE : parts.map(whole);
    },
    (wordClass) => restOpens(0, wordClass),
  );
}

/** The same value, whatever the rule has read. */
export function constant<Value>(rule: Rule<unknown>, value: Value): Rule<Value> {
  return sequence([rule], () => value);
}

export function either<Value>(...rules: readonly Rule<Value>[]): Rule<Value> {
  const byClass: (readonly Rule<Value>[] | undefined)[] = [];
  const candidates = (wordClass: number): readonly Rule<Value>[] =>
    (byClass[wordClass] ??= rules.filter((rule) => opens(rule, wordClass)));
  return opening(
    (input, at) => {
      let all: readonly Reading<Value>[] = NONE;
      // A refusal names all that could have come next.
      for (const rule of input.expected ? rules : candidates(input.classes[at]!)) {
        const found = rule(input, at);
        if (found.length > 0) all = all.length === 0 ? found : [...all, ...found];
      }
      return cheapest(all);
    },
    (wordClass) => {
      const left = candidates(wordClass);
      return left.length > 0 && (left.some((rule) => opens(rule, wordClass) === true) || "empty");
    },
  );
}

export function optional<Value>(rule: Rule<Value>): Rule<Value | undefined> {
  const tried = either(rule);
  return opening(
    (input, at) => {
      const absent = input.nothing[at]!;
      const found = tried(input, at);
      return found.length === 0 ? absent : [absent[0]!, ...found];
    },
    (wordClass) => opens(rule, wordClass) === true || "empty",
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
    (wordClass) => opens(rule, wordClass),
  );
}

/** A rule that is made when first needed, so that it may be recursive, and is tried once at each place. */
export function remembered<Value>(make: () => Rule<Value>): Rule<Value> {
  const rule = deferred(make);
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
    (wordClass) => opens(rule(), wordClass),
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
  if (readings.every(({ end }, at) => at === 0 || readings[at - 1]!.end < end)) return readings;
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
    (wordClass) => opens(rule, wordClass),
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
    (wordClass) => wordClass !== END && "empty",
  );
}

/** Takes no token, and is always met. */
export const NOTHING: Rule<undefined> = opening(
  (input, at) => input.nothing[at]!,
  () => "empty",
);

/** The span of the next token. */
export const HERE: Rule<Span> = opening(
  ({ tokens }, at) => [{ value: (tokens[at] ?? tokens.at(-1)!).span, end: at, cost: 0 }],
  () => "empty",
);
