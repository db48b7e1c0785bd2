import type { Agent } from "../../../agent/agent.js";
import { plainConduct } from "../../../intentions/conduct.js";
import { PlanLibrary } from "../../../intentions/configuration.js";
import { type Files, moduleStem, Source, whole } from "../../../kernel/source.js";
import { mistakesIn } from "../../../languages/english/script.js";
import { DIRECTIVES, entriesIn, environmentIn } from "../../../languages/english/tokens.js";
import type { Gridworld } from "../../../languages/gridworld/gridworld.js";
import { conversationWith, notation } from "../../../library/talk.js";
import { Society } from "../../../society/society.js";
import { Findings } from "../finding.js";

/** The sentences are read as the world's agent would, if there is a world. */
export function checkEnglish(
  source: Source,
  files: Files,
  hasPrompt: boolean,
  gridworld: Gridworld | undefined,
  findings: Findings,
): void {
  const society = gridworld?.society ?? new Society();
  const agent = gridworld?.simulation?.world.agent ?? newcomer(society);
  for (const each of mistakesIn(source, conversationWith(agent, society), notation))
    findings.adopt(each);
  findings.attempt(() => checkDirectives(source, files, hasPrompt, findings));
}

function checkDirectives(
  source: Source,
  files: Files,
  hasPrompt: boolean,
  findings: Findings,
): void {
  for (const entry of entriesIn(whole(source))) {
    if ("tokens" in entry) continue;
    const { name, span, argument } = entry;
    const path = name === "environment" ? environmentIn(entry) : undefined;
    if (path !== undefined && !files.import?.(moduleStem(path) ?? path, source))
      findings.adopt({ severity: "error", message: `there is no module ${path}`, span: argument });
    if (!hasPrompt && name !== "code" && !DIRECTIVES.includes(name))
      findings.adopt({
        severity: "error",
        message: `there is no command :${name}`,
        span,
        fix: ":help lists them.",
      });
  }
}

function newcomer(society: Society): Agent {
  return society.createAgent("agent", {
    plans: new PlanLibrary(),
    conduct: plainConduct(notation),
  });
}
