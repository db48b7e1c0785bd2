/*
 * Parsing, and the wording of syntax errors. The parser says only where it could go no further,
 * which is often not where the mistake is; the tokens around that place tell the rest.
 */
import type { SyntaxNode } from "@lezer/common";
import { type Diagnostic, throwAll } from "../../../kernel/diagnostic.js";
import type { Source } from "../../../kernel/source.js";
import { parser } from "./parser.generated.js";

export type Top = "Program" | "TermOnly" | "StepsOnly";

const MOST_ERRORS = 20;
const PARSERS = new Map<Top, typeof parser>();

interface Token {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** Its column from 0, if it is the first on its line. */
  readonly indentation: number | undefined;
}

/** A program is read on after an error, from its next clause, so that all are reported together. */
export function parse(source: Source, top: Top): SyntaxNode {
  const result = attempt(source, top, 0);
  if (typeof result !== "number") return result;
  const tokens = tokenize(source.text);
  const errors: Diagnostic[] = [];
  for (
    let stuck: number | SyntaxNode = result, from = 0;
    typeof stuck === "number" && errors.length < MOST_ERRORS;
  ) {
    const { error, resumeAt } = diagnose(
      source,
      tokens.filter(({ start }) => start >= from),
      stuck,
      top,
    );
    errors.push(error);
    if (top !== "Program" || resumeAt === undefined) break;
    stuck = attempt(source, top, (from = resumeAt));
  }
  throwAll(errors);
  throw new Error("a failed parse has no error");
}

/** The tree, or the position at which parsing stopped. */
function attempt({ text }: Source, top: Top, from: number): SyntaxNode | number {
  if (!PARSERS.has(top)) PARSERS.set(top, parser.configure({ top, strict: true }));
  try {
    return PARSERS.get(top)!.parse(text, [], [{ from, to: text.length }]).topNode;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return Number(/\d+/.exec(error.message)?.[0] ?? text.length);
  }
}

const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|\/\*|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\d*\.\d+|\.?[\p{L}\p{N}_]+(?:\.[\p{L}\p{N}_]+)*|<-|:-|<:|::|=\.\.|\S/gu;

function tokenize(text: string): Token[] {
  let lineEnd = -1;
  return Array.from(text.matchAll(TOKEN))
    .filter(([found]) => !/^\/\/|^\/\*[^]/.test(found))
    .map(({ 0: found, index: start }) => {
      const indentation = start > lineEnd ? start - text.lastIndexOf("\n", start) - 1 : undefined;
      if (start > lineEnd) lineEnd = (text.indexOf("\n", start) + 1 || text.length + 1) - 1;
      return { text: found, start, end: start + found.length, indentation };
    });
}

export function isUnfinished({ text }: Source): boolean {
  const tokens = tokenize(text);
  const last = tokens.at(-1)?.text ?? "";
  return (
    unclosed(tokens).length > 0 ||
    tokens.some((token) => token.text === "/*") ||
    /^(<-|:-|<:|[:;&|,])$/.test(last)
  );
}

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

function unclosed(tokens: readonly Token[]): Token[] {
  const open: Token[] = [];
  for (const token of tokens) {
    if (/^[([{]$/.test(token.text)) open.push(token);
    else if (/^[)\]}]$/.test(token.text)) open.pop();
  }
  return open;
}

function diagnose(
  source: Source,
  tokens: readonly Token[],
  position: number,
  top: Top,
): { error: Diagnostic; resumeAt: number | undefined } {
  const found = tokens.findIndex(({ end }) => end > position);
  const at = found < 0 ? tokens.length : found;
  const clause = tokens.slice(clauseStart(tokens, at), at + 1);
  const culprit = tokens[at];
  const before = culprit ? clause.slice(0, -1) : clause;
  const next = tokens.find(
    (token, i) =>
      i > at &&
      token.indentation === 0 &&
      tokens[i - 1]!.text === "." &&
      token.text !== "{" &&
      token.text !== "}",
  );
  const error = (
    { start, end }: Pick<Token, "start" | "end">,
    message: string,
    fix?: string,
    resumeAt = next?.start,
  ): ReturnType<typeof diagnose> => ({
    error: { severity: "error", message, fix, span: { source, start, end } },
    resumeAt,
  });

  const line = (token: Token): number => source.position(token.start).line;
  const quote =
    culprit && tokens.find((token) => token.text === '"' && line(token) === line(culprit));
  if (quote)
    return error(quote, "this string is never closed", 'Add a " before the end of the line.');
  const comment = clause.find(({ text }) => text === "/*");
  if (comment)
    return {
      ...error(comment, "this comment is never closed", "Add */ at its end."),
      resumeAt: undefined,
    };
  if (culprit && /^[‘’“”]$/.test(culprit.text))
    return error(
      culprit,
      `${culprit.text} is a curly quote`,
      `Replace it with ${/[“”]/.test(culprit.text) ? '"' : "'"}.`,
    );

  const second = top === "Program" ? clause.findIndex((_, i) => beginsClause(clause, i)) : -1;
  const opener = unclosed(before).at(-1);
  if (second > 0 || (!culprit && !opener && top === "Program" && before.length > 0)) {
    const last = second > 0 ? clause[second - 1]! : before.at(-1)!;
    const fix = last.text === ";" ? "Change this ; to a full stop." : "Add a . after this.";
    if (second > 0 || !/^(<-|:-|[:&|,])$/.test(last.text))
      return error(last, "this clause does not end with a full stop", fix, clause[second]?.start);
  }
  if (
    opener &&
    (!culprit || /^([;.)\]}]|<-|:-)$/.test(culprit.text)) &&
    culprit?.text !== CLOSERS[opener.text]
  ) {
    const isEarlyStop = opener.text === "{" && culprit?.text === ".";
    if (isEarlyStop && /^[}]$/.test(tokens[at + 1]?.text ?? ""))
      return error(culprit, "a full stop cannot end a block", "Remove it.");
    return error(
      opener,
      `this ${opener.text} is never closed`,
      `Add a ${CLOSERS[opener.text]}${culprit ? ` before the ${culprit.text} on line ${line(culprit)}` : ""}.`,
    );
  }
  if (!culprit)
    return error(before.at(-1) ?? { start: 0, end: 0 }, "the text ends before this is complete");
  if (!opener && /^[)\]}]$/.test(culprit.text))
    return error(culprit, `this ${culprit.text} closes nothing`);
  const previous = before.at(-1);
  const fix = previous
    ? (FIXES.get(culprit.text) ?? FIXES.get(previous.text + culprit.text))
    : "A clause is a belief, a rule, a !goal or a plan. If a plan was meant to go on, end the step before with ; rather than a full stop.";
  return error(
    culprit,
    `${culprit.text} cannot ${previous ? `follow ${previous.text} here` : "begin a clause"}`,
    fix,
  );
}

const FIXES: ReadonlyMap<string, string> = new Map([
  ["<-", "A plan begins with its trigger, such as +!goal."],
  [":-", "A plan has <- before its body. Only a rule has :-."],
  [",", "Steps are separated by ; and conditions by &."],
  ["&&", "Write a single &."],
  ["||", "Write a single |."],
  ["!=", "Write \\== for a difference."],
]);

function clauseStart(tokens: readonly Token[], at: number): number {
  let start = at;
  while (start > 0 && tokens[start - 1]!.text !== ".") start--;
  // Directives, and the braces around sub-plans, stand between clauses.
  while (start < at && /^[{}]$/.test(tokens[start]!.text)) {
    const isDirective =
      tokens[start]!.text === "{" && /^\p{L}/u.test(tokens[start + 1]?.text ?? "");
    const end = isDirective ? tokens.findIndex(({ text }, i) => i > start && text === "}") : start;
    if (end < 0 || end >= at) break;
    start = end + 1;
  }
  return start;
}

/** Whether a token looks like the first of a new clause, though no full stop came before it. */
function beginsClause(clause: readonly Token[], i: number): boolean {
  const { text, indentation } = clause[i]!;
  if (i === 0 || indentation === undefined || unclosed(clause.slice(0, i)).length > 0) return false;
  const previous = clause[i - 1]!.text;
  const isTrigger = /^[-+^]$/.test(text) && /^[!?]$/.test(clause[i + 1]?.text ?? "");
  if (isTrigger || (text === "@" && i > 0)) return !isLabel(clause.slice(0, i));
  if (!/^[\p{L}\p{N}_"')\]}.]/u.test(previous) && previous !== ";") return false;
  return (
    indentation <= (clause[0]!.indentation ?? 0) &&
    /^[-+!~{\p{Ll}]/u.test(text) &&
    !isLabel(clause.slice(0, i))
  );
}

function isLabel(tokens: readonly Token[]): boolean {
  return (
    tokens[0]!.text === "@" &&
    !tokens.some(({ text }, i) => /^[-+^]$/.test(text) && unclosed(tokens.slice(0, i)).length === 0)
  );
}
