/* Gives each file of a program to the checker of its language. */
import type { Reading } from "../../agent/readings.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Files, isTable, Source } from "../../kernel/source.js";
import { inert } from "../../library/inert-files.js";
import { type Language, languageOf } from "../../library/languages.js";
import type { checkAgents } from "./agents/check-agents.js";
import type { checkEnglish } from "./english/check-english.js";
import { type Finding, Findings, inOrder } from "./finding.js";
import type { checkKnowledge } from "./knowledge/check-knowledge.js";
import type { checkPddl } from "./pddl/check-pddl.js";
import type { checkWorld } from "./worlds/check-world.js";

const PAGES: Readonly<Record<Language, string>> = {
  agentspeak: "docs/reference/agentspeak.md",
  lisp: "docs/reference/worlds.md",
  snepslog: "docs/reference/snepslog.md",
  english: "docs/reference/english.md",
  pddl: "docs/reference/pddl.md",
};

/** A language that has none here is passed over. */
export interface Checkers {
  readonly checkAgents?: typeof checkAgents;
  readonly checkWorld?: typeof checkWorld;
  readonly checkKnowledge?: typeof checkKnowledge;
  readonly checkEnglish?: typeof checkEnglish;
  readonly checkPddl?: typeof checkPddl;
}

export function checkBy(checkers: Checkers, paths: readonly string[], given: Files): Finding[] {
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
  const readings: Reading[] = [];
  const included =
    agents.length > 0
      ? (checkers.checkAgents?.(agents, files, findingsFor(agents[0]!), readings) ?? [])
      : [];
  const [worlds, knowledge, english] = (["lisp", "snepslog", "english"] as const).map((language) =>
    among([...own, ...included], language),
  ) as [Source[], Source[], Source[]];
  const gridworld =
    worlds.length > 0
      ? checkers.checkWorld?.(worlds, files, agents.length > 0, findingsFor(worlds[0]!))
      : undefined;
  if (knowledge.length > 0)
    checkers.checkKnowledge?.(
      knowledge,
      files,
      agents.length > 0,
      findingsFor(knowledge[0]!),
      readings,
    );
  for (const source of english)
    checkers.checkEnglish?.(
      source,
      files,
      agents.length > 0,
      gridworld,
      findingsFor(source),
      readings,
    );
  const pddl = among(own, "pddl");
  if (pddl.length > 0) checkers.checkPddl?.(pddl, files, findingsFor(pddl[0]!));
  // What is built in is not the user's to mend, and nor is the AgentSpeak that PDDL has become.
  return inOrder(all.flatMap((each) => each.all)).filter(
    ({ severity, code, span }) =>
      severity === "error" ||
      ((code === "doubtful" || languageOf(span.source.name) !== "pddl") &&
        (languageOf(span.source.name) ?? isTable(span.source.name)) &&
        !span.source.name.startsWith("$conatus")),
  );
}
