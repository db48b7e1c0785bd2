/* A PDDL problem as a run: one agent has the domain's operators, plans for the goal and takes the steps. */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Source } from "../../kernel/source.js";
import { install } from "../../languages/agentspeak/installing.js";
import { isFromPddl } from "../../languages/agentspeak/operator-labels.js";
import { readDefinition } from "../../languages/pddl/expressions.js";
import { print } from "../../languages/pddl/vocabulary.js";
import type { Society } from "../../society/society.js";
import { setUp as setUpAgents } from "./agentspeak.js";
import type { LanguageSupport } from "./language-support.js";
import type { Output, RunSettings } from "./settings.js";

export function setUp(society: Society, settings: RunSettings, output: Output): LanguageSupport {
  const support = setUpAgents(society, settings, output);
  const { runtime } = support;
  const loaded = new Map<"domain" | "problem", Source>();
  const load = (source: Source): void => {
    const { kind } = readDefinition(source);
    const earlier = loaded.get(kind);
    if (earlier?.text === source.text) return;
    if (earlier)
      throw new ProgramError(`a run has one ${kind}, and ${source.name} is another`, {
        fix: "To give an agent several, include them from an .asl file.",
      });
    if (kind === "problem" && !loaded.has("domain")) load(runtime.loader.pddl.domainFor(source));
    loaded.set(kind, source);
    const program = runtime.loader.compilePddl(source);
    install(runtime, support.agent(), program);
  };
  let hasFailed = false;
  society.trace.subscribe(
    ({ diagnostic }) => (hasFailed ||= diagnostic.trouble !== undefined),
    ["warning"],
  );
  return {
    ...support,
    exitCode: () => Number(hasFailed),
    load,
    showOutput() {
      support.showOutput!();
      society.trace.subscribe(
        ({ plan, literal }) => isFromPddl(plan) && output.line(print(literal), "step"),
        ["plan"],
      );
    },
  };
}
