/* A text as sentences of words, and lines that begin with a colon. */
import { ProgramError, refuseUndecoded } from "../../kernel/diagnostic.js";
import { type Span, spanText } from "../../kernel/source.js";

export interface Token {
  /** In lower case, with contractions spelt out. */
  readonly word: string;
  readonly spelling: string;
  readonly kind: "word" | "number" | "string" | "formula" | "mark";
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
const NAME = String.raw`[\p{L}\p{N}][\p{L}\p{M}\p{N}_+]*(?:-[\p{L}\p{M}\p{N}]+)*`;
const PIECE = [
  String.raw`(?<skipped>(?:#|//|;;).*|(?<=^[^\S\n]*)(?:;.*|\d+[.)](?=[^\S\n]+\p{Lu}))|\s)`,
  String.raw`(?<=^[^\S\n]*):(?<directive>\w*)(?<gap>[^\S\n]*).*`,
  String.raw`(?<stop>[.?!]+)`,
  String.raw`(?<number>-?\d+(?:\.\d+)?(?![\p{L}\p{N}_-]))`,
  String.raw`(?<string>["“][^"“”\n]*["”])`,
  String.raw`(?<formula>${NAME}\([^\n]*)`,
  String.raw`(?<word>${NAME}(?:['’]\p{L}+)?)`,
  "[^]",
].join("|");
/** Made on first use, since that takes some milliseconds of every start. */
let piecePattern: RegExp | undefined;
const CONTRACTIONS = new Map([
  ["cannot", ["can", "not"]],
  ["can't", ["can", "not"]],
  ["won't", ["will", "not"]],
  ["i'm", ["i", "am"]],
]);

export function* entriesIn({ source, start, end }: Span): Generator<Written | Directive> {
  const text = source.text.slice(0, end);
  let tokens: Token[] = [];
  const finished = (mark: string, stop: number): Written => {
    const written = { tokens, mark, span: { source, start: tokens[0]!.span.start, end: stop } };
    tokens = [];
    return written;
  };
  for (let at = start; at < end;) {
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
    if (tokens.length > 0 && groups.directive !== undefined)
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
      const kind =
        (["number", "string", "formula", "word"] as const).find(
          (each) => groups[each] !== undefined,
        ) ?? "mark";
      for (const word of kind === "word" ? spelledOut(piece) : [piece])
        tokens.push({
          word,
          spelling: /['’]/.test(piece) && kind === "word" ? piece.replace(/['’].*/, "") : piece,
          kind,
          isFirst: tokens.length === 0,
          span,
        });
      if (tokens.length > MOST_WORDS)
        throw new ProgramError(`a sentence can have at most ${MOST_WORDS} words`, {
          span,
          fix: "End each sentence with a full stop.",
        });
    }
  }
  if (tokens.length > 0) yield finished("", tokens.at(-1)!.span.end);
}

function spelledOut(spelling: string): string[] {
  const word = spelling.toLowerCase().normalize().replace("’", "'");
  const [, stem = word, ending] = /^(.+?)(n't|'s|'re)$/.exec(word) ?? [];
  const isVerbal = /^(it|what|who|where|there|that|he|she)$/.test(stem);
  const rest =
    { "n't": ["not"], "'re": ["are"], "'s": [isVerbal ? "is" : "'s"] }[ending ?? ""] ?? [];
  return CONTRACTIONS.get(word) ?? [stem, ...rest];
}

/** Up to the parenthesis that closes the first. */
function balanced(text: string, span: Span): string {
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[()]/g))
    if ((depth += bracket === "(" ? 1 : -1) === 0) return text.slice(0, index + 1);
  throw new ProgramError("this formula's parenthesis is not closed", { span });
}
