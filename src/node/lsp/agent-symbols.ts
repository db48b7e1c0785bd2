import type { SyntaxNode } from "@lezer/common";
import { addIfNew } from "../../kernel/sets.js";
import type { Span } from "../../kernel/source.js";
import { children } from "../../languages/agentspeak/syntax/nodes.js";
import { parser } from "../../languages/agentspeak/syntax/parser.generated.js";
import type { WrittenProgram } from "../../languages/agentspeak/syntax/program-reader.js";
import type { Occurrence } from "./occurrence.js";

/** For a file with a syntax error, the parser is allowed to recover, so that the rest still counts. */
export function agentSymbols({ source, stretches: [first, second] }: WrittenProgram): Occurrence[] {
  const tree = first && !second && "cursor" in first ? first : undefined;
  const found: Occurrence[] = [];
  const spanOf = ({ from, to }: SyntaxNode): Span => ({ source, start: from, end: to });
  const variables = new Set<string>();
  let clause = 0;
  for (const cursor = (tree ?? parser.parse(source.text)).cursor(); cursor.next();) {
    const { name, from, to } = cursor;
    if (/^(Plan|Belief|InitialGoal|Directive)$/.test(name)) clause = from;
    if (!/^(Variable|String|Atom)$/.test(name)) continue;
    const [text, { node }] = [source.text.slice(from, to), cursor];
    const span = spanOf(node);
    const literal = node.parent!;
    if (name === "String" && /\.\w+"$/.test(text))
      found.push({ key: text.slice(1, -1), kind: "file", span });
    if (name === "Variable") {
      const key = `${text} in ${source.name} at ${clause}`;
      found.push({
        key,
        kind: "variable",
        span,
        definition: addIfNew(variables, key) ? span : undefined,
      });
    }
    if (name !== "Atom" || literal.name !== "Literal") continue;
    const args = literal.getChild("Arguments");
    const arity = args
      ? children(args).filter((each) => !/^[()]$/.test(each.name) && !each.type.isError).length
      : 0;
    const holder = literal.parent!;
    const prefix = source.text.slice(holder.from, Math.min(literal.from, holder.from + 4)).trim();
    const isGoal =
      /^(Trigger|GoalTrigger|Prefixed|InitialGoal)$/.test(holder.name) && prefix.includes("!");
    const whole =
      holder.name === "Trigger"
        ? holder.parent
        : holder.name === "Belief" && holder.from === literal.from
          ? holder
          : null;
    found.push({
      key: `${text}/${arity}`,
      kind: isGoal ? "goal" : "belief",
      span,
      definition: whole ? spanOf(whole) : undefined,
    });
  }
  return found;
}
