/*
 * Finds unbalanced parentheses. Counting only shows that a form is wrong, so the likely place
 * within it is guessed from two habits: keywords line up, and indentation follows nesting.
 */
import { type Note, ProgramError } from "../../kernel/diagnostic.js";
import type { Token } from "./tokens.js";

const DEFINERS = /^(def.*|setq|place-object|load)$/i;

export function checkParentheses(tokens: readonly Token[]): void {
  let depth = 0;
  let start = 0;
  let lastDefinition = 0;
  for (const [at, token] of tokens.entries()) {
    if (token.kind === "open" && depth++ === 0) {
      start = at;
      if (beginsDefinition(tokens, at)) lastDefinition = at;
    } else if (token.kind === "close" && --depth < 0) {
      throw tooMany(tokens.slice(lastDefinition, at), token);
    }
  }
  if (depth > 0) throw tooFew(tokens.slice(start));
}

function tooFew(tokens: readonly Token[]): ProgramError {
  const next = tokens.findIndex((_, at) => at > 0 && beginsDefinition(tokens, at));
  const form = next < 0 ? tokens : tokens.slice(0, next);
  const missing = Math.max(1, count(form, "open") - count(form, "close"));
  const suspect = unclosedBeforeKeyword(form) ?? unclosedByIndentation(form);
  const lastLine = position(form.at(-1)!).line;
  return new ProgramError("unbalanced parentheses: this form is never closed", {
    span: form[0]!.span,
    notes:
      suspect && suspect !== form[0] ? [note(suspect, "this ( looks like the one left open")] : [],
    fix: `Add ${missing} more ) by the end of line ${lastLine}.`,
  });
}

function tooMany(form: readonly Token[], stray: Token): ProgramError {
  const suspect = closedBeforeKeyword(form) ?? closedBeforeTheEnd(form);
  return new ProgramError("unbalanced parentheses: this ) closes nothing", {
    span: stray.span,
    notes: suspect ? [note(suspect, "this ) looks like the one too many")] : [],
    fix: "Remove a ), or add the ( that is missing before it.",
  });
}

/** Each token, with the parentheses that are open just before it. */
function* nesting(form: readonly Token[]): Generator<[Token, Token[], number]> {
  const open: Token[] = [];
  for (const [at, token] of form.entries()) {
    yield [token, open, at];
    if (token.kind === "open") open.push(token);
    else if (token.kind === "close") open.pop();
  }
}

function unclosedBeforeKeyword(form: readonly Token[]): Token | undefined {
  let depth: number | undefined;
  for (const [token, open] of nesting(form)) {
    if (token.text.startsWith(":") && open.length > (depth ??= open.length)) return open.at(-1);
  }
  return undefined;
}

function unclosedByIndentation(form: readonly Token[]): Token | undefined {
  for (const [token, open, at] of nesting(form)) {
    const innermost = open.at(-1);
    if (!innermost || token.kind === "close") continue;
    if (position(token).line === position(form[at - 1]!).line) continue;
    if (indentation(token) <= indentation(innermost)) return innermost;
  }
  return undefined;
}

function closedBeforeKeyword(form: readonly Token[]): Token | undefined {
  let depth: number | undefined;
  for (const [token, open, at] of nesting(form)) {
    if (token.text.startsWith(":") && open.length < (depth ??= open.length)) return form[at - 1];
  }
  return undefined;
}

/** The `)` that ended a definition while indented text went on. */
function closedBeforeTheEnd(form: readonly Token[]): Token | undefined {
  for (const [token, open, at] of nesting(form)) {
    if (at > 0 && open.length === 0) return position(token).column > 1 ? form[at - 1] : undefined;
  }
  return undefined;
}

function beginsDefinition(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at]!;
  return (
    token.kind === "open" &&
    position(token).column === 1 &&
    DEFINERS.test(tokens[at + 1]?.text ?? "")
  );
}

/** The width of the white space that begins the token's line. */
function indentation(token: Token): number {
  const { source, start } = token.span;
  const margin = /[ \t]*/y;
  margin.lastIndex = start - position(token).column + 1;
  return margin.exec(source.text)![0].replaceAll("\t", "    ").length;
}

function position({ span }: Token): { line: number; column: number } {
  return span.source.position(span.start);
}

function count(tokens: readonly Token[], kind: Token["kind"]): number {
  return tokens.filter((token) => token.kind === kind).length;
}

function note({ span }: Token, message: string): Note {
  return { message, span };
}
