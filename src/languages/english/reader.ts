/* From a written sentence to its one meaning, or to the reason that it has none or several. */
import { baseOf, isVerb } from "../../explain/wording/morphology.js";
import { listed } from "../../explain/wording/utterance.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { spanText } from "../../kernel/source.js";
import { denial, isBound } from "../../logic/formula.js";
import { equal, structure, type Term } from "../../logic/term.js";
import { declarationIn } from "./declarations.js";
import { and, Discourse, twoWays } from "./discourse.js";
import { GRAMMAR } from "./grammar.js";
import { type Listener, Naming } from "./naming.js";
import { refuseObligation } from "./obligations.js";
import { cheapest, either, Input, type Reading, type Rule } from "./parsing.js";
import { PROHIBITION } from "./prohibitions.js";
import { DECLARATION, ECHO_QUESTION, type Meaning, QUESTION, type Sentence } from "./sentences.js";
import type { Token, Written } from "./tokens.js";
import { COST } from "./vocabulary.js";

export interface Understood {
  readonly meaning: Meaning;
  readonly naming: Naming;
  /** The one thing that it was about, for an "it" in the next. */
  readonly topic: Term | undefined;
}

const EXAMPLES: readonly (readonly [RegExp, string])[] = [
  [/^if you/, "If you want to know the color of something, look at it."],
  [/^if/, "If a block is on a support then the support is not clear."],
  [/^before/, "Before picking up a block the block must be clear."],
  [/^after/, "After picking up a block it is held."],
  [/^when/, "Whenever a lamp is broken, fix it."],
  [/^(to|a plan) /, "To pile A on B, first put B on the table and then put A on B."],
  [/^why/, "Why did you pick up A?"],
  [/^(what|which|who|where|how)/, "What blocks are on the table?"],
  [/^(is|are|does|do|can|did|was) /, "Is A on the table?"],
  [/^(every|all|no|each) /, "Every red block is wooden."],
  [/ (is|are|was|were)\b/, "A is a clear block and it is on the table."],
  [/^/, 'Ann likes Bob." or "Put A on the table.'],
];
const WORTH_NAMING = /^[^"]|^"(a|the|not|is|are|then|and|that|of|to|,)"$/;
const MAY_FORBID = /\b(never|not|only|forbidden|once)\b/;
const MOST_EXPECTED = 6;
const LONGEST_WH_PHRASE = 8;

/** `show` prints a formula, to tell two readings apart. */
export function read(
  written: Written,
  listener: Listener,
  show: (formula: Term) => string,
): Understood {
  const declaration = declarationIn(written, listener);
  if (declaration) return declaration;
  const forbidding = {
    rule: PROHIBITION,
    input: new Input(written.tokens, listener.lexicon, GRAMMAR),
    surcharge: 0,
  };
  const isProhibition =
    written.mark !== "?" &&
    MAY_FORBID.test(written.tokens.map(({ word }) => word).join(" ")) &&
    PROHIBITION(forbidding.input, 0).some(({ end }) => end === written.tokens.length);
  if (!isProhibition) refuseObligation(written, listener.lexicon);
  const attempts = isProhibition ? [forbidding] : attemptsAt(written, listener);
  const readings = cheapest(
    attempts.flatMap(({ rule, input, surcharge }) =>
      rule(input, 0)
        .filter(
          ({ end }) =>
            end === input.tokens.length || input.miss(end, "the end of the sentence").length > 0,
        )
        .map((each): Reading<Sentence> => ({ ...each, cost: each.cost + surcharge })),
    ),
  );
  if (readings.length === 0)
    throw unreadable(
      written,
      attempts
        .map(({ input }) => input)
        .reduce((one, other) => (other.farthest > one.farthest ? other : one)),
    );
  const [first, ...others] = readings.map(({ value }) => understand(value, listener, written));
  const rival = others.find(({ meaning }) => !isSame(meaning, first!.meaning));
  if (!rival) return first!;
  const [one, other] = [first!, rival].map(({ meaning }) =>
    formulasOf(meaning).map(show).join(" and "),
  );
  const joint = written.tokens.findLast(({ word }) => /^(and|or|but)$/.test(word));
  const fix = joint
    ? 'Make two sentences of it, or put a comma before an "and" that ends the inner clause.'
    : 'Use "that is" to tie a phrase to a noun, or use the words first in sentences such as "A is a block."';
  throw twoWays(`as ${one}, or as ${other}`, joint?.span ?? written.span, fix);
}

/** What a sentence became. */
export function formulasOf(meaning: Meaning): readonly Term[] {
  if (meaning.kind === "statement") return meaning.formulas;
  if (meaning.kind === "why-believe") return formulasOf(meaning.question);
  if (meaning.kind === "question")
    return [...meaning.universal.conditions, ...meaning.conditions, meaning.formula];
  if (meaning.kind === "prohibition") {
    const { acts, descriptions, conditions, isExclusive, isOnce } = meaning;
    const described = isExclusive ? [denial(and(descriptions))] : descriptions;
    return acts.map((act) =>
      structure(isOnce ? "once" : "never", act, ...described, ...conditions),
    );
  }
  return "act" in meaning ? [meaning.act] : [];
}

function attemptsAt(
  { tokens, mark }: Written,
  { lexicon }: Listener,
): { rule: Rule<Sentence>; input: Input; surcharge: number }[] {
  const first = tokens[0]!.word;
  const isWh = /^(what|which|who|whom|where|how)$/.test(first);
  const isQuestion =
    mark === "?" || (mark === "" && (isWh || /^(why|is|are|am|does|can)$/.test(first)));
  const whole = {
    rule: isQuestion ? QUESTION : mark === "" ? either(DECLARATION, QUESTION) : DECLARATION,
    input: new Input(tokens, lexicon, GRAMMAR),
    surcharge: first === "what" ? COST.likely / 4 : 0,
  };
  // "What does Ann like" is read as "does Ann like what".
  const moved = tokens.flatMap(({ word }, at) => {
    if (
      !isQuestion ||
      !isWh ||
      at === 0 ||
      at > LONGEST_WH_PHRASE ||
      !/^(is|are|am|do|does|can)$/.test(word)
    )
      return [];
    return {
      rule: ECHO_QUESTION,
      input: new Input([...tokens.slice(at), ...tokens.slice(0, at)], lexicon, GRAMMAR),
      surcharge: first === "what" ? 0 : COST.likely,
    };
  });
  return [whole, ...moved];
}

function understand(sentence: Sentence, listener: Listener, { span }: Written): Understood {
  const discourse = new Discourse(new Naming(listener));
  try {
    const meaning = sentence(discourse);
    const [only, other] = discourse.referents.filter(
      ({ term }) => !isBound(term) && typeof term === "object" && term !== listener.lexicon.self,
    );
    return {
      meaning,
      naming: discourse.naming,
      topic: other ? undefined : (only?.term ?? listener.topic),
    };
  } catch (error) {
    throw error instanceof ProgramError ? error.locate(span) : error;
  }
}

function isSame(one: Meaning, other: Meaning): boolean {
  const [left, right] = [formulasOf(one), formulasOf(other)];
  return (
    one.kind === other.kind &&
    left.length === right.length &&
    left.every((each) => right.some((rival) => equal(each, rival)))
  );
}

function unreadable({ tokens, span, mark }: Written, input: Input): ProgramError {
  const culprit: Token | undefined = input.tokens[input.farthest];
  const said = tokens.map(({ word }) => word).join(" ");
  const [, example] = EXAMPLES.find(([pattern]) => pattern.test(said))!;
  const expected = [...input.expected]
    .filter((each) => WORTH_NAMING.test(each))
    .sort((one, other) => Number(one.startsWith('"')) - Number(other.startsWith('"')))
    .slice(0, MOST_EXPECTED);
  const wantsMark = mark !== "?" && /^(what|which|who|where|why|how|is|are|does)\b/.test(said);
  const joints = input.tokens
    .slice(0, input.farthest + 1)
    .filter(({ word }) => word === "and" || word === "or");
  if (new Set(joints.map(({ word }) => word)).size > 1)
    return twoWays('it has both "and" and "or"', joints.at(-1)!.span, "Make two sentences of it.");
  const past = pastVerbAt(input);
  if (past)
    return new ProgramError(`I read only the present tense, and not "${spanText(past.span)}"`, {
      span: past.span,
      fix: `For example: "${example}"`,
    });
  return new ProgramError(
    culprit
      ? `I cannot read "${spanText(culprit.span)}" here`
      : `the sentence stops short after "${spanText(tokens.at(-1)!.span)}"`,
    {
      span: culprit?.span ?? { ...span, start: tokens.at(-1)!.span.start },
      fix: wantsMark
        ? 'A question ends with "?".'
        : `${expected.length > 0 ? `I could read ${listed(expected, "or")}. ` : ""}For example: "${example}"`,
    },
  );
}

/** A verb in the past may pass for an adjective, so the reading stops at it or just after. */
function pastVerbAt({ tokens, farthest }: Input): Token | undefined {
  const isPast = ({ word }: Token, at: number): boolean =>
    /^(was|were)$/.test(word) ||
    (at > 0 &&
      !/^(is|are|am|be|not|an?|the|and|or)$/.test(tokens[at - 1]!.word) &&
      isVerb(baseOf(word, "past") ?? "") &&
      !isVerb(word));
  return tokens.find((each, at) => at >= farthest - 1 && at <= farthest && isPast(each, at));
}
