/*
 * The wording of syntax errors. The parser says only where it could go no further, which is often
 * not where the mistake is; the tokens around that place tell the rest.
 */
import type { Diagnostic } from "../../../kernel/diagnostic.js";
import type { Source } from "../../../kernel/source.js";
import { type Token, unclosed } from "./tokens.js";

const DEEPEST = 500;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/** What is wrong where the parser stopped, and where the next clause begins. */
export function diagnose(
  source: Source,
  tokens: readonly Token[],
  position: number,
  isProgram: boolean,
): { error: Diagnostic; resumeAt: number | undefined } {
  const found = tokens.findIndex(({ end }) => end > position);
  const at = found < 0 ? tokens.length : found;
  const clause = tokens.slice(clauseStart(tokens, at), at + 1);
  const culprit = tokens[at];
  const before = culprit ? clause.slice(0, -1) : clause;
  const margin = clause[0]?.indentation ?? 0;
  const next = tokens.find(
    ({ text, indentation = Infinity }, i) =>
      i > at &&
      indentation <= margin &&
      !/^[{}]$/.test(text) &&
      (tokens[i - 1]!.text === "." || isGoalTrigger(tokens, i)),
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

  // The parser gives up where its stack is full, though nothing else is wrong there.
  const operators = before
    .slice(before.findLastIndex(({ text }) => text === ";") + 1)
    .filter(({ text }) => /^(not|elif|[-+*/&|])$/.test(text));
  if (culprit && (unclosed(tokens.slice(0, at)).length >= DEEPEST || operators.length >= DEEPEST))
    return {
      ...error(
        culprit,
        `this is nested more than ${DEEPEST} deep, counting each operator`,
        "Split it into several rules or plans.",
      ),
      resumeAt: undefined,
    };

  const line = (token: Token): number => source.position(token.start).line;
  const quote = culprit && unclosedQuote(tokens.filter((token) => line(token) === line(culprit)));
  if (quote)
    return error(
      { start: quote.start, end: quote.start + 1 },
      `this ${quote.text === "'" ? "quoted name" : "string"} is never closed`,
      `Add a ${quote.text[0]} where it ends, on the same line.`,
    );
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

  const second = isProgram ? clause.findIndex((_, i) => beginsClause(clause, i)) : -1;
  const opener = unclosed(before).at(-1);
  if (second > 0 || (!culprit && !opener && isProgram && before.length > 0)) {
    const last = second > 0 ? clause[second - 1]! : before.at(-1)!;
    const fix = last.text === ";" ? "Change this ; to a full stop." : "Add a . after this.";
    if (second > 0 || !/^(<-|:-|[:&|,])$/.test(last.text))
      return error(last, "this clause does not end with a full stop", fix, clause[second]?.start);
  }
  const isDirectiveOver = opener === clause[0] && culprit?.indentation !== undefined;
  if (
    opener &&
    (!culprit || isDirectiveOver || /^([;.)\]}]|<-|:-)$/.test(culprit.text)) &&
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
  return error(
    culprit,
    `${culprit.text} cannot ${previous ? `follow ${previous.text} here` : "begin a clause"}`,
    fixFor(clause, tokens[at + 1]),
  );
}

/** Among a line's tokens. A string that lacks its end takes the next one's opening quote for it. */
function unclosedQuote(line: readonly Token[]): Token | undefined {
  const odd = line.findIndex(({ text }) => text === '"' || text === "'");
  if (line[odd]?.text !== '"') return line[odd];
  const runsOn = ({ text }: Token, i: number): boolean =>
    i < odd && text.startsWith('"') && /^["\p{L}\p{N}]/u.test(line[i + 1]!.text);
  return line.find(runsOn) ?? line[odd];
}

/** By the token before the one that stopped the parser, that token, and the next, with spaces between. */
const FIXES: readonly (readonly [RegExp, string])[] = [
  [/^\S* [%#] /, "A comment begins with //."],
  [/^ \. /, "Remove it. A directive has no full stop after it."],
  [
    /^ /,
    "A clause is a belief, a rule, a !goal or a plan. If a plan was meant to go on, end the step before with ; rather than a full stop.",
  ],
  [/^\S+ <- /, "A plan begins with its trigger, such as +!goal."],
  [/^\S+ :- /, "A plan has <- before its body. Only a rule has :-."],
  [/^\S+ , /, "Steps are separated by ; and conditions by &."],
  [/^& & /, "Write a single &."],
  [/^\| \| /, "Write a single |."],
  [/^\S+ [!\\] =$|^< > /, "Write \\== for a difference."],
  [/^= < /, "Write <=."],
  [/^[:&|] ! /, "Write not before a condition that must not hold."],
  [/^else if /, "Write elif."],
  [/^(if|elif|for|while) /, "Put the condition in parentheses."],
  [/^\( \) /, "Leave out the parentheses where there are no arguments."],
  [/^[\p{Lu}_]\S* \( /u, "A name that begins with a capital or _ is a variable."],
  [/^<- \. /, "Leave out the <- of a plan that has no steps."],
  [/^\S+ \.\p{L}/u, "If a new clause begins here, put a space after the full stop."],
];

function fixFor(clause: readonly Token[], next: Token | undefined): string | undefined {
  const around = [clause.at(-2), clause.at(-1), next].map((token) => token?.text ?? "").join(" ");
  if (clause.length > 1 && clause.at(-1)!.text === ";" && !clause.some(({ text }) => text === "<-"))
    return "Only steps have a ; after them. If this is one, the plan before must not end with a full stop.";
  return FIXES.find(([pattern]) => pattern.test(around))?.[1];
}

function isGoalTrigger(tokens: readonly Token[], i: number): boolean {
  return /^[-+^]$/.test(tokens[i]!.text) && /^[!?]$/.test(tokens[i + 1]?.text ?? "");
}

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
  if (isGoalTrigger(clause, i) || text === "@") return !isLabel(clause.slice(0, i));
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
