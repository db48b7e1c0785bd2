import { NodeType, type SyntaxNode, Tree } from "@lezer/common";
import { type Diagnostic, refuseUndecoded, throwAll } from "../../../kernel/diagnostic.js";
import type { Source } from "../../../kernel/source.js";
import { diagnose } from "./diagnosis.js";
import { parser } from "./parser.generated.js";
import { type FactRun, runsOfFacts } from "./plain-facts.js";
import { Template } from "./template.js";
import { tokenize } from "./tokens.js";

export type Top = "Program" | "TermOnly" | "StepsOnly";

const MOST_ERRORS = 20;
const PARSERS = new Map<Top, typeof parser>();

/** A stretch of a program: the tree of some clauses, or facts that were read without one. */
export type Stretch = SyntaxNode | FactRun;

/** If the text between the runs of facts is anything but whole clauses, the full parser reads it all. */
export function parseProgram(source: Source): Stretch[] {
  const runs = source.isUndecoded || source instanceof Template ? [] : runsOfFacts(source);
  if (runs.length === 0) return [parse(source, "Program")];
  const stretches: Stretch[] = [];
  let from = 0;
  for (const run of [...runs, undefined]) {
    const tree = attempt(source, "Program", from, run?.start);
    if (typeof tree === "number" || (run && !endsWithClause(tree, run.start)))
      return [parse(source, "Program")];
    stretches.push(tree, ...(run ? [run] : []));
    from = run?.end ?? from;
  }
  return stretches;
}

function endsWithClause({ lastChild }: SyntaxNode, end: number): boolean {
  return lastChild?.to === end && !lastChild.type.isSkipped;
}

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
export function attempt(
  { text }: Source,
  top: Top,
  from = 0,
  to = text.length,
): SyntaxNode | number {
  if (!PARSERS.has(top)) PARSERS.set(top, parser.configure({ top, strict: true }));
  try {
    const tree = PARSERS.get(top)!.parse(text, [], [{ from, to }]);
    // A tree counts its positions from the start of its range, unless it is placed in a larger one.
    return from === 0
      ? tree.topNode
      : new Tree(NodeType.none, [tree], [from], to).topNode.firstChild!;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return Number(/\d+/.exec(error.message)?.[0] ?? text.length);
  }
}
