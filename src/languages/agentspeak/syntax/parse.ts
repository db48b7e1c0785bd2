import { NodeType, type SyntaxNode, Tree } from "@lezer/common";
import { type Diagnostic, refuseUndecoded, throwAll } from "../../../kernel/diagnostic.js";
import type { Source } from "../../../kernel/source.js";
import { diagnose } from "./diagnosis.js";
import { parser } from "./parser.generated.js";
import { type FactRun, plainRuns, type StepRun } from "./plain-facts.js";
import { Template } from "./template.js";
import { tokenize } from "./tokens.js";

export type Top = "Program" | "TermOnly" | "StepsOnly";

const MOST_ERRORS = 20;
const PARSERS = new Map<Top, typeof parser>();

/** A stretch of a program: the tree of some clauses, or a run that was read without one. Steps come before the tree that lacks them. */
export type Stretch = SyntaxNode | FactRun | StepRun;

/** If a run is not what it seemed, or there is a syntax error, the full parser reads the whole text. */
export function parseProgram(source: Source): Stretch[] {
  const runs = source.isUndecoded || source instanceof Template ? [] : plainRuns(source);
  if (runs.length === 0) return [parse(source, "Program")];
  const stretches: Stretch[] = [];
  let from = 0;
  let gaps: StepRun[] = [];
  for (const run of [...runs, undefined]) {
    if (run && "steps" in run) {
      gaps.push(run);
      continue;
    }
    const tree = attempt(source, "Program", from, run?.start, gaps);
    const isSound =
      typeof tree !== "number" &&
      (!run || endsWithClause(tree, run.start)) &&
      gaps.every(({ start }) => tree.resolve(start - 1, 1).name === ";");
    if (!isSound) return [parse(source, "Program")];
    for (const each of [...gaps, tree, run]) if (each) stretches.push(each);
    [from, gaps] = [run?.end ?? from, []];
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
  gaps: readonly StepRun[] = [],
): SyntaxNode | number {
  if (!PARSERS.has(top)) PARSERS.set(top, parser.configure({ top, strict: true }));
  try {
    const starts = [from, ...gaps.map(({ end }) => end)];
    const ranges = starts.map((start, at) => ({ from: start, to: gaps[at]?.start ?? to }));
    const tree = PARSERS.get(top)!.parse(text, [], ranges);
    // A tree counts its positions from the start of its range, unless it is placed in a larger one.
    return from === 0
      ? tree.topNode
      : new Tree(NodeType.none, [tree], [from], to).topNode.firstChild!;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return Number(/\d+/.exec(error.message)?.[0] ?? text.length);
  }
}
