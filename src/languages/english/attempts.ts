/* The ways in which a sentence's words are put to the grammar, and the cheapest readings that come of them. */
import type { Lexicon } from "../../explain/wording/lexicon.js";
import type { Source } from "../../kernel/source.js";
import type { Sentence } from "./constituents.js";
import { GRAMMAR } from "./grammar.js";
import { withoutIdleWords } from "./idle-words.js";
import type { Listener } from "./naming.js";
import { refuseObligation } from "./obligations.js";
import { cheapest, either, Input, type Reading, type Rule } from "./parsing.js";
import { PROHIBITION } from "./prohibitions.js";
import { unreadable } from "./refusal.js";
import { DECLARATION, ECHO_QUESTION, INDIRECT_QUESTION, QUESTION } from "./sentences.js";
import type { Token, Written } from "./tokens.js";
import { COST } from "./vocabulary.js";

interface Attempt {
  readonly rule: Rule<Sentence>;
  readonly tokens: readonly Token[];
  readonly surcharge: number;
}

const LONGEST_WH_PHRASE = 8;
/** How many words may follow the place that a wh-phrase has been moved from. */
const LONGEST_TAIL = 6;
const MAY_FORBID = /^(never|not|only|forbidden|once)$/;
const AUXILIARY =
  /^(is|are|am|do|does|can|was|were|did|has|have|may|could|must|should|will|would)$/;
const INDIRECT =
  /^((please |(can|could) you (please )?)?(tell|remind) me(?! what you (know about|did|have done)\b)(?= (wh(at|ich|o|ere|en|ether)|if|how (many|much|old)) )|do you know(?= (wh(at|ich|o|ere|en)|how (many|much|old)) ))/;
const ANY_SENTENCE = either(DECLARATION, QUESTION);

/** The readings of a text that has been checked and is yet to be heard, by where each sentence begins. */
interface Rehearsal {
  readonly source: Source;
  readonly parses: Map<number, { readonly size: number; readonly readings: Sentence[] }>;
}

/** By the lexicon of the agent that is to hear it. */
const REHEARSALS = new WeakMap<Lexicon, Rehearsal>();

/**
 * There is at least one, or else it throws. A text is checked with a copy of its hearer's lexicon. What was found then
 * stands when the text is heard, if the hearer has come to have as many words as the copy had.
 */
export function readingsOf(written: Written, { lexicon, hearer }: Listener): readonly Sentence[] {
  const { source, start } = written.span;
  const rehearsal = REHEARSALS.get(hearer ?? lexicon);
  const parses = rehearsal?.source === source ? rehearsal.parses : undefined;
  if (!hearer) {
    const earlier = parses?.get(start);
    parses?.delete(start);
    return earlier?.size === lexicon.size ? earlier.readings : parse(written, lexicon);
  }
  const found = { size: lexicon.size, readings: parse(written, lexicon) };
  if (parses) parses.set(start, found);
  else REHEARSALS.set(hearer, { source, parses: new Map([[start, found]]) });
  return found.readings;
}

function parse(written: Written, lexicon: Lexicon): Sentence[] {
  const essential = { ...written, tokens: withoutIdleWords(written.tokens, lexicon) };
  const versions =
    essential.tokens.length > 0 && essential.tokens.length < written.tokens.length
      ? [essential, written]
      : [written];
  const complete = (attempts: readonly Attempt[]): Sentence[] =>
    cheapest(
      attempts.flatMap((each) => wholeReadings(each, new Input(each.tokens, lexicon, GRAMMAR))),
    ).map(({ value }) => value);
  for (const version of versions) {
    const { tokens, mark } = version;
    const mayForbid = mark !== "?" && tokens.some(({ word }) => MAY_FORBID.test(word));
    const prohibitions = mayForbid ? complete([{ rule: PROHIBITION, tokens, surcharge: 0 }]) : [];
    if (prohibitions.length > 0) return prohibitions;
    refuseObligation(version, lexicon);
    const readings = complete(attemptsAt(version));
    if (readings.length > 0) return readings;
  }
  const inputs = attemptsAt(versions[0]!).map((attempt) => {
    const input = new Input(attempt.tokens, lexicon, GRAMMAR, new Set());
    wholeReadings(attempt, input);
    return input;
  });
  throw unreadable(
    written,
    inputs.reduce((one, other) => (other.farthest > one.farthest ? other : one)),
  );
}

function wholeReadings({ rule, tokens, surcharge }: Attempt, input: Input): Reading<Sentence>[] {
  return rule(input, 0).flatMap(({ value, end, cost }) =>
    end === tokens.length
      ? { value, end: 0, cost: cost + surcharge }
      : input.miss(end, "the end of the sentence"),
  );
}

/** "Tell me where the cat is" asks "the cat is where". */
function attemptsAt(written: Written): Attempt[] {
  if (
    written.mark === "?" &&
    written.tokens.at(-2)?.word === "," &&
    written.tokens.at(-1)!.word === "right"
  )
    return [{ rule: INDIRECT_QUESTION, tokens: written.tokens.slice(0, -2), surcharge: 0 }];
  if (!/^(please|can|could|tell|remind|do)$/.test(written.tokens[0]!.word))
    return directAttemptsAt(written);
  const said = written.tokens
    .slice(0, LONGEST_WH_PHRASE)
    .map(({ word }) => word)
    .join(" ");
  const [opening] = INDIRECT.exec(said) ?? [];
  if (opening === undefined) return directAttemptsAt(written);
  const tokens = written.tokens.slice(opening.split(" ").length);
  const first = tokens[0]!;
  const inPlace = /^(whether|if)$/.test(first.word)
    ? [tokens.slice(1)]
    : [tokens, ...[1, 2, 3].map((length) => [...tokens.slice(length), ...tokens.slice(0, length)])];
  return inPlace.map((each, at) => ({
    rule: INDIRECT_QUESTION,
    tokens: each,
    surcharge: at * COST.likely,
  }));
}

function directAttemptsAt({ tokens, mark }: Written): Attempt[] {
  const first = tokens[0]!.word;
  const isWh = /^(what|which|who|whom|whose|where|how|when)$/.test(first);
  const isQuestion =
    mark === "?" ||
    (mark === "" && ((isWh && first !== "when") || /^(why|is|are|am|does|can)$/.test(first)));
  const whole = {
    rule: isQuestion ? QUESTION : mark === "" ? ANY_SENTENCE : DECLARATION,
    tokens,
    surcharge: first === "what" ? COST.likely / 4 : 0,
  };
  if (!isWh || (mark !== "?" && mark !== "")) return [whole];
  // "What does Ann give to Bob" is read as "does Ann give what to Bob".
  const moved = tokens.flatMap(({ word }, at) => {
    if (at === 0 || at > LONGEST_WH_PHRASE || !AUXILIARY.test(word)) return [];
    const [phrase, rest] = [tokens.slice(0, at), tokens.slice(at)];
    // In the middle, "what" would take the next word for its noun, which "who" cannot.
    const closed = at === 1 && first === "what" ? [{ ...phrase[0]!, word: "who" }] : phrase;
    return Array.from(
      { length: Math.max(1, Math.min(LONGEST_TAIL, rest.length - 1)) },
      (_, tail) => ({
        rule: ECHO_QUESTION,
        tokens: rest.toSpliced(rest.length - tail, 0, ...(tail > 0 ? closed : phrase)),
        surcharge: (first === "what" ? 0 : COST.likely) + (tail > 0 ? COST.likely + tail / 32 : 0),
      }),
    );
  });
  return [whole, ...moved];
}
