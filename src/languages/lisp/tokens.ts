import { ProgramError, refuseUndecoded } from "../../kernel/diagnostic.js";
import { overflow } from "../../kernel/limits.js";
import type { Source, Span } from "../../kernel/source.js";

type TokenKind = "open" | "close" | "prefix" | "string" | "character" | "word";

export interface Token {
  readonly kind: TokenKind;
  readonly text: string;
  readonly span: Span;
}

/** The text ends inside a string or a comment. At a prompt, that only means that more is to come. */
export class UnfinishedInput extends ProgramError {}

/** There are no packages, so the names of those that programs mention are passed over. */
export const PACKAGE_PREFIX =
  /^(?:excl|cl|cl-user|user|common-lisp|sneps(?:log|ul)?|snebr|snip|match)::?(?=.)/i;

const MOST_TOKENS = 1_000_000;

const PATTERNS: readonly (readonly [TokenKind | "space", RegExp])[] = [
  ["space", /\s+|;.*/y],
  ["open", /#?\(/y],
  ["close", /\)/y],
  ["prefix", /#['+-]|,@|['`,]/y],
  ["character", /#\\[^][^\s()'";]*/uy],
  [
    "word",
    /(?:[^\s()'`,";|\\#‘’“”]|\\[^]|\|(?:[^|\\]|\\[^])*\|)(?:[^\s()'`,";|\\‘’“”]+|\\[^]|\|(?:[^|\\]|\\[^])*\|)*/y,
  ],
];

export function tokenize(source: Source, from = 0, isLast?: (token: Token) => boolean): Token[] {
  const { text } = source;
  const tokens: Token[] = [];
  for (let start = from; start < text.length;) {
    const [kind, end] = scan(source, start);
    if (kind !== "space") {
      tokens.push({ kind, text: text.slice(start, end), span: { source, start, end } });
      refuseUndecoded(tokens.at(-1)!.span);
      if (tokens.length > MOST_TOKENS)
        throw overflow(
          "words and parentheses in a Lisp file",
          MOST_TOKENS,
          "Split it into several files.",
        ).locate(tokens.at(-1)!.span);
      if (isLast?.(tokens.at(-1)!)) break;
    }
    start = end;
  }
  return tokens;
}

function scan(source: Source, start: number): [TokenKind | "space", number] {
  const { text } = source;
  if (text[start] === '"') return ["string", endOfString(source, start)];
  if (text.startsWith("#|", start)) return ["space", endOfComment(source, start)];
  for (const [kind, pattern] of PATTERNS) {
    pattern.lastIndex = start;
    if (pattern.test(text)) return [kind, pattern.lastIndex];
  }
  const found = text[start]!;
  const span = { source, start, end: start + 1 };
  if ("‘’“”".includes(found)) {
    const plain = "‘’".includes(found) ? "'" : '"';
    throw new ProgramError(`${found} is a curly quote, which Lisp does not read`, {
      span,
      fix: `Replace it with ${plain}. Word processors and PDF files put these in.`,
    });
  }
  if (found !== "#") throw new ProgramError(`this ${found} is never closed`, { span });
  throw new ProgramError(
    `Conatus does not read the syntax ${text.slice(start, start + 2).trim()}`,
    {
      span,
      fix: "It reads #' for a function, #\\ for a character, #( for a vector, #| for a comment, and #+ and #-.",
    },
  );
}

function endOfString(source: Source, start: number): number {
  const { text } = source;
  for (let at = start + 1; at < text.length; at += text[at] === "\\" ? 2 : 1) {
    if (text[at] === '"') return at + 1;
  }
  throw new UnfinishedInput("this string is never closed", {
    span: { source, start, end: start + 1 },
    fix: 'Add a " at its end, or at the end of an earlier string that lacks one.',
  });
}

function endOfComment(source: Source, start: number): number {
  const marks = /#\||\|#/g;
  marks.lastIndex = start;
  let depth = 0;
  for (let mark = marks.exec(source.text); mark; mark = marks.exec(source.text)) {
    depth += mark[0] === "#|" ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  throw new UnfinishedInput("this comment is never closed", {
    span: { source, start, end: start + 2 },
    fix: "Add |# at its end.",
  });
}
