/* The mistakes in a guard's rules that show once its server's tools are known. */
import type { Tool } from "@modelcontextprotocol/server";
import type { Agent } from "../../agent/agent.js";
import { nameOfDeed } from "../../intentions/prohibitions/deed.js";
import { patternOf, type Prohibition } from "../../intentions/prohibitions/prohibition.js";
import { type Diagnostic, nearest, plural } from "../../kernel/diagnostic.js";
import { isInternalAction } from "../../languages/agentspeak/forms.js";
import { OBJECT } from "../../logic/object.js";
import { hasFunctor } from "../../logic/term.js";

export function mistakesOfGuard({ executive }: Agent, tools: readonly Tool[]): Diagnostic[] {
  const all = executive.prohibitions?.all ?? [];
  const hasTool = ({ head }: Prohibition): boolean =>
    tools.some(({ name }) => name === nameOfDeed(head));
  // An English sentence makes a prohibition for each name that its act could have, and one of them is enough.
  const meant = [...new Set(all.map(({ span }) => span))].flatMap((span) => {
    const alike = all.filter((each) => each.span === span);
    return alike.find(hasTool) ?? alike[0]!;
  });
  return meant.flatMap((prohibition): Diagnostic | [] => {
    const { head, span, isWhole } = prohibition;
    const warning = (message: string, fix: string | undefined): Diagnostic => ({
      severity: "warning",
      message,
      span,
      fix,
    });
    const guessing = (name: string, names: readonly string[]): string => {
      const guess = nearest(name, names);
      return guess ? `Did you mean ${guess}?` : `It has: ${names.join(", ")}.`;
    };
    const name = nameOfDeed(head);
    const tool = tools.find((each) => each.name === name);
    if (!tool && (isInternalAction(head) || executive.plans.candidates("+!", head).length > 0))
      return [];
    if (!tool)
      return warning(
        `the server has no tool ${name}, so this prohibition protects nothing`,
        guessing(
          name,
          tools.map((each) => each.name),
        ),
      );
    const parameters = Object.keys(tool.inputSchema.properties ?? {});
    const stray = patternOf(prohibition).strayKey(parameters);
    if (stray !== undefined)
      return warning(
        `${name} has no parameter ${stray}, so every call of it is stopped`,
        guessing(stray, parameters),
      );
    const isByOrder = !isWhole && !hasFunctor(head.args[0], OBJECT);
    return isByOrder && head.args.length > parameters.length
      ? warning(
          `${name} has only ${plural(parameters.length, "parameter")}`,
          `Name them, as in ${name}({ ${parameters[0] ?? "name"}: Value }).`,
        )
      : [];
  });
}
