/* A text as sentences of words, and lines that begin with a colon. */
import { memoized } from "../../explain/wording/memoized.js";
import { ProgramError, refuseUndecoded } from "../../kernel/diagnostic.js";
import { type Span, spanText } from "../../kernel/source.js";

export interface Token {
  /** In lower case, with contractions spelt out. */
  readonly word: string;
  readonly spelling: string;
  readonly kind: "word" | "number" | "clock" | "string" | "formula" | "mark";
  readonly isFirst: boolean;
  readonly span: Span;
}

export interface Written {
  readonly tokens: readonly Token[];
  /** Its `.`, `?` or `!`; "" if it has none. */
  readonly mark: string;
  readonly span: Span;
}

export interface Directive {
  readonly name: string;
  readonly argument: Span;
  readonly span: Span;
}

/** Those that any conversation takes. A program's own prompt may take more. */
export const DIRECTIVES = ["english", "narrate", "quiet", "help", "quit", "environment", "formula"];

/** The module that `:environment` names, as written. */
export function environmentIn({ argument }: Directive): string {
  return spanText(argument).replace(/^"|"$/g, "");
}

const MOST_WORDS = 150;
const LONGEST_OPENING = 60;
const NAME = String.raw`[\p{L}\p{N}][\p{L}\p{M}\p{N}_+]*(?:-[\p{L}\p{M}\p{N}]+)*`;
const PIECE = [
  String.raw`(?<skipped>(?:#|//|;;).*|(?<=^[^\S\n]*)(?:;.*|\d+[.)](?=[^\S\n]+\p{Lu}))|\s)`,
  String.raw`(?<=^[^\S\n]*):(?<directive>\w*)(?<gap>[^\S\n]*).*`,
  String.raw`(?<stop>[.?!]+)`,
  String.raw`(?<title>(?:Mrs?|Ms|Dr|Prof)\.(?= \p{Lu}))`,
  String.raw`(?<clock>\d\d?(?::\d\d(?: ?[ap]m)?| ?[ap]m)\b)`,
  String.raw`(?<number>-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:(?![\p{L}\p{N}_-])|(?=(?:kg|km|cm|mm|ml|mph|mins)\b)))`,
  String.raw`(?<string>["“][^"“”\n]*["”]|‘[^‘’\n]*’)`,
  String.raw`(?<formula>${NAME}\([^\n]*)`,
  String.raw`(?<word>${NAME}(?:['’]\p{L}+|(?<=s)['’](?= ))?)`,
  "[^]",
].join("|");
/** Made on first use, since that takes some milliseconds of every start. */
let piecePattern: RegExp | undefined;
const CONTRACTIONS = new Map([
  ["cannot", ["can", "not"]],
  ["can't", ["can", "not"]],
  ["won't", ["will", "not"]],
  ["shan't", ["shall", "not"]],
  ["i'm", ["i", "am"]],
  ["let's", ["let", "us"]],
  ["pls", ["please"]],
]);
const ENDINGS = new Map([
  ["n't", "not"],
  ["'re", "are"],
  ["'ve", "have"],
  ["'ll", "will"],
  ["'d", "would"],
  ["'s", "'s"],
  ["'", "'s"],
]);
/** A contraction that has been typed with no apostrophe, and is no other word. */
const UNMARKED =
  /^(?:(do|does|did|is|are|was|were|has|have|had|ca|wo|[cw]ould|should|must)n(?=t$)|(s?he|who|what|where|that|there)(?=s$)|(you|they)(?=re$)|(i|we|you|they)(?=ve$)|i(?=m$))/;
const PLAIN_WORD = /[a-z]+(?=[ .,?])/y;
const KINDS = ["number", "clock", "string", "formula", "word"] as const;
/** A line that begins so is no part of the sentence before. */
const OPENING =
  /^(The|Every|All|No|If|Is|Are|Does|Do|Did|Can|Has|Have|What|Who|Where|Which|Why|How|There|Please|Never)\b/;
const SUBJECT_AND_VERB = /^\p{Lu}\S* (are|can|\p{Ll}+s)\b/u;
const UNFINISHED = /^(,|and|or|but|if|then|that|whether|unless|when|is|are|of|to)$/;

export function* entriesIn({ source, start, end }: Span): Generator<Written | Directive> {
  const text = source.text.slice(0, end);
  let tokens: Token[] = [];
  const finished = (mark: string, stop: number): Written => {
    const written = { tokens, mark, span: { source, start: tokens[0]!.span.start, end: stop } };
    tokens = [];
    return written;
  };
  for (let at = start; at < end;) {
    if (text[at] === " ") {
      at++;
      continue;
    }
    // Most words are plain, and far quicker to find so.
    PLAIN_WORD.lastIndex = at;
    if (tokens.length > 0 && tokens.length < MOST_WORDS && PLAIN_WORD.test(text)) {
      const span = { source, start: at, end: (at = PLAIN_WORD.lastIndex) };
      const word = text.slice(span.start, at);
      for (const each of spelledOut(word))
        tokens.push({ word: each, spelling: word, kind: "word", isFirst: false, span });
      continue;
    }
    (piecePattern ??= new RegExp(PIECE, "muy")).lastIndex = at;
    const found = piecePattern.exec(text)!;
    const groups = found.groups!;
    const piece =
      groups.formula === undefined
        ? found[0]
        : balanced(found[0], { source, start: at, end: at + found[0].length });
    const span = { source, start: at, end: (at += piece.length) };
    if (groups.skipped !== undefined) continue;
    refuseUndecoded(span);
    if (tokens.length > 0 && (groups.directive !== undefined || startsAnew(tokens, span)))
      yield finished("", tokens.at(-1)!.span.end);
    if (groups.directive !== undefined) {
      const argument = {
        source,
        start: span.start + 1 + groups.directive.length + groups.gap!.length,
        end: span.start + piece.trimEnd().length,
      };
      yield {
        name: groups.directive.toLowerCase(),
        argument: { ...argument, end: Math.max(argument.start, argument.end) },
        span,
      };
    } else if (groups.stop !== undefined) {
      if (tokens.length > 0) yield finished(piece.includes("?") ? "?" : piece[0]!, at);
    } else {
      const kind = groups.title ? "word" : (KINDS.find((each) => groups[each]) ?? "mark");
      const spelling = kind === "word" ? piece.replace(/['’.].*/, "") : piece;
      const plain = kind === "number" ? piece.replaceAll(",", "") : piece;
      for (const word of kind === "word" ? spelledOut(piece) : [plain])
        tokens.push({ word, spelling, kind, isFirst: tokens.length === 0, span });
      if (tokens.length > MOST_WORDS)
        throw new ProgramError(`a sentence can have at most ${MOST_WORDS} words`, {
          span,
          fix: "End each sentence with a full stop.",
        });
    }
  }
  if (tokens.length > 0) yield finished("", tokens.at(-1)!.span.end);
}

/** Whether a new line begins another sentence, though the last has no full stop. */
function startsAnew(tokens: readonly Token[], { source: { text }, start }: Span): boolean {
  const last = tokens.at(-1)!;
  if (!text.slice(last.span.end, start).includes("\n") || UNFINISHED.test(last.word)) return false;
  const line = text.slice(start, start + LONGEST_OPENING);
  const isSubordinate = /^(if|before|after|when|whenever|while|for)$/.test(tokens[0]!.word);
  return OPENING.test(line) || (!isSubordinate && SUBJECT_AND_VERB.test(line));
}

/** After a noun, "'s" may be "is", "has" or the possessive, so it is left as it is. */
const spelledOut = memoized((spelling): readonly string[] => {
  const word = spelling
    .toLowerCase()
    .normalize()
    .replace("’", "'")
    .replace(".", "")
    .replace(UNMARKED, spelling === spelling.toUpperCase() ? "$&" : "$&'");
  const [, stem = word, ending = ""] = /^(.+?)(n't|'\p{L}*)$/u.exec(word) ?? [];
  const rest = ENDINGS.get(ending);
  if (rest === undefined) return CONTRACTIONS.get(word) ?? [word];
  const isVerbal = ending === "'s" && /^(it|what|who|where|there|that|he|she|how|when)$/.test(stem);
  return CONTRACTIONS.get(word) ?? [stem, isVerbal ? "is" : rest];
});

/** Up to the parenthesis that closes the first. */
function balanced(text: string, span: Span): string {
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[()]/g))
    if ((depth += bracket === "(" ? 1 : -1) === 0) return text.slice(0, index + 1);
  throw new ProgramError("this formula's parenthesis is not closed", { span });
}
