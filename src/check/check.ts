import type { Agent } from "../agent/agent.js";
import { plainConduct } from "../intentions/mind.js";
import { PlanLibrary } from "../intentions/plan-library.js";
import { ProgramError } from "../kernel/diagnostic.js";
import { type Files, MODULE_EXTENSIONS, moduleStem, Source, whole } from "../kernel/source.js";
import { mistakesIn } from "../languages/english/script.js";
import { DIRECTIVES, entriesIn, environmentIn } from "../languages/english/tokens.js";
import { type Language, languageOf } from "../library/languages.js";
import { conversationWith, notation } from "../library/talk.js";
import { Society } from "../society/society.js";
import { checkAgents } from "./agents/check-agents.js";
import { type Finding, Findings, inOrder } from "./finding.js";
import { checkKnowledge } from "./knowledge/check-knowledge.js";
import { checkWorld } from "./worlds/check-world.js";

const PAGES: Readonly<Record<Language, string>> = {
  agentspeak: "docs/agentspeak.md",
  lisp: "docs/worlds.md",
  snepslog: "docs/snepslog.md",
  english: "docs/english.md",
};

/** The mistakes in the files of one program, by file and place. It takes no step, runs no module and writes nothing. */
export function check(paths: readonly string[], given: Files): Finding[] {
  const files = inert(given);
  const all: Findings[] = [];
  const findingsFor = (source: Source): Findings =>
    all[all.push(new Findings(source, PAGES[languageOf(source.name) ?? "agentspeak"])) - 1]!;
  const own = paths.flatMap(
    (path) =>
      findingsFor(new Source(path, "")).attempt(() => {
        const source = files.read(path);
        if (source) return source;
        throw new ProgramError(`there is no file ${path}`, { fix: "Check its name." });
      }) ?? [],
  );
  const among = (sources: readonly Source[], language: Language): Source[] =>
    [...new Map(sources.map((each) => [each.name, each])).values()].filter(
      ({ name }) => languageOf(name) === language,
    );
  const agents = among(own, "agentspeak");
  const included = agents.length > 0 ? checkAgents(agents, files, findingsFor(agents[0]!)) : [];
  const [worlds, knowledge, english] = (["lisp", "snepslog", "english"] as const).map((language) =>
    among([...own, ...included], language),
  ) as [Source[], Source[], Source[]];
  const gridworld =
    worlds.length > 0
      ? checkWorld(worlds, files, agents.length > 0, findingsFor(worlds[0]!))
      : undefined;
  if (knowledge.length > 0)
    checkKnowledge(knowledge, files, agents.length > 0, findingsFor(knowledge[0]!));
  for (const source of english) {
    const findings = findingsFor(source);
    const society = gridworld?.society ?? new Society();
    const agent = gridworld?.simulation?.world.agent ?? newcomer(society);
    for (const each of mistakesIn(source, conversationWith(agent, society), notation))
      findings.adopt(each);
    findings.attempt(() => checkDirectives(source, files, agents.length > 0, findings));
  }
  // What is built in is not the user's to mend.
  return inOrder(all.flatMap((each) => each.all)).filter(
    ({ severity, span }) =>
      severity === "error" ||
      (languageOf(span.source.name) && !span.source.name.startsWith("$conatus")),
  );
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

/** A module is only looked for. */
function inert(files: Files): Files {
  return {
    read: (path, from) => files.read(path, from),
    import: (path, from) =>
      MODULE_EXTENSIONS.some((extension) => files.read(path + extension, from))
        ? { default: () => undefined }
        : undefined,
  };
}
