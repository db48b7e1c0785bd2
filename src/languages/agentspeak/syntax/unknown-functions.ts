/* A misspelt function is an ordinary structure, so nothing later would notice it. */
import type { SyntaxNode } from "@lezer/common";
import { nearest, plural } from "../../../kernel/diagnostic.js";
import { FUNCTIONS } from "../functions.js";
import { children } from "./nodes.js";
import type { Reader } from "./reader.js";

/** As a step or a condition, `math.name` may be the user's own action. */
function standsForValue(node: SyntaxNode, reader: Reader): boolean {
  const parent = node.parent!;
  if (parent.name === "Binary") return !/^[&|]$/.test(reader.text(children(parent)[1]!));
  return ["Arguments", "List", "Signed"].includes(parent.name);
}

/** For a literal whose name and arity are those of no function. */
export function warnIfMeantAsFunction(
  reader: Reader,
  node: SyntaxNode,
  name: string,
  arity: number,
): void {
  if (!name.startsWith("math.") || !standsForValue(node, reader)) return;
  const usages = new Map(FUNCTIONS.map(({ usage }) => [usage.split("(")[0]!, usage]));
  const guess = usages.has(name) ? name : nearest(name, usages.keys());
  reader.setting.warn(
    `there is no function ${name} of ${plural(arity, "argument")}, so this has no value`,
    {
      span: reader.span(node),
      fix: guess ? `Did you mean ${usages.get(guess)}?` : "docs/internal-actions.md lists them.",
    },
  );
}
