import type { SyntaxNode } from "@lezer/common";
import { type Diagnostic, refuseUndecoded, throwAll } from "../../../kernel/diagnostic.js";
import type { Source } from "../../../kernel/source.js";
import { diagnose } from "./diagnosis.js";
import { parser } from "./parser.generated.js";
import { tokenize } from "./tokens.js";

export type Top = "Program" | "TermOnly" | "StepsOnly";

const MOST_ERRORS = 20;
const PARSERS = new Map<Top, typeof parser>();

/** A program is read on after an error, from its next clause, so that all are reported together. */
export function parse(source: Source, top: Top): SyntaxNode {
  if (source.isUndecoded)
    for (const { start, end } of tokenize(source.text)) refuseUndecoded({ source, start, end });
  const result = attempt(source, top);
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
      top === "Program",
    );
    errors.push(error);
    if (top !== "Program" || resumeAt === undefined) break;
    stuck = attempt(source, top, (from = resumeAt));
  }
  throwAll(errors);
  throw new Error("a failed parse has no error");
}

/** The tree, or the position at which parsing stopped. */
export function attempt({ text }: Source, top: Top, from = 0): SyntaxNode | number {
  if (!PARSERS.has(top)) PARSERS.set(top, parser.configure({ top, strict: true }));
  try {
    return PARSERS.get(top)!.parse(text, [], [{ from, to: text.length }]).topNode;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return Number(/\d+/.exec(error.message)?.[0] ?? text.length);
  }
}
