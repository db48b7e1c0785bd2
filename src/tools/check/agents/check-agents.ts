import type { Reading } from "../../../agent/readings.js";
import { addIfNew } from "../../../kernel/sets.js";
import { MODULE_EXTENSIONS, type Files, type Source } from "../../../kernel/source.js";
import type { LinkedProgram } from "../../../languages/agentspeak/linked-program.js";
import { readProject } from "../../../languages/agentspeak/project-file.js";
import {
  agentClassesAmong,
  classesIn,
  type GivenClass,
} from "../../../languages/agentspeak/project-options.js";
import { prepareProject, programOf } from "../../../languages/agentspeak/project.js";
import { AgentSpeak } from "../../../languages/agentspeak/runtime.js";
import { FULL_DIALECT } from "../../../library/full-dialect.js";
import { agentNameOf, isProject, languageOf } from "../../../library/languages.js";
import { splitList } from "../../../logic/list.js";
import { mistakesOf } from "../../../program/parsing.js";
import { Society } from "../../../society/society.js";
import type { Findings } from "../finding.js";
import { checkArtifacts } from "./artifacts.js";
import { examine, type Member, type Setting } from "./examination.js";
import { callsOf, survey, textOf } from "../../../languages/agentspeak/survey.js";

/**
 * A project, or some agents that run together. Returns the sources in other languages that they include,
 * and adds their readings to `readings`.
 * The linker finds the errors, as it would for a run. The warnings come from the programs' items.
 */
export function checkAgents(
  sources: readonly Source[],
  files: Files,
  findings: Findings,
  readings: Reading[],
): Source[] {
  const included: Source[] = [];
  const runtimeWith = (modules: Files): AgentSpeak => {
    const runtime = new AgentSpeak(new Society(), modules, FULL_DIALECT, (source) =>
      (languageOf(source.name) ?? "agentspeak") === "agentspeak"
        ? undefined
        : (included.push(source), { source, include: () => undefined }),
    );
    runtime.society.trace.subscribe(({ diagnostic }) => findings.adopt(diagnostic), ["warning"]);
    return runtime;
  };
  const setting = { hasPercepts: false, hasArtifacts: false, isClosed: true };
  let runtime = runtimeWith({
    ...files,
    import(path, from) {
      // A module can start agents and give them beliefs, which no program shows.
      const texts = MODULE_EXTENSIONS.map((each) => files.read(path + each, from)?.text).join();
      setting.isClosed &&= !texts.includes("createAgent");
      setting.hasPercepts ||= /\b(beliefs|percepts)\(/.test(texts);
      return files.import?.(path, from);
    },
  });
  const loaded = sources.map((source) => findings.attempt(() => load(source, runtime)));
  // A module that is missing, or in Java, should not hide the other findings.
  if (loaded.includes(undefined))
    runtime = runtimeWith({ ...files, import: () => ({ default: () => undefined }) });
  const members = sources.flatMap(
    (source, at) =>
      findings.attempt(() => membersOf(source, loaded[at], runtime, setting, findings)) ??
      ((setting.isClosed = false), []),
  );
  addCreated(members, runtime, setting, findings);
  checkArtifacts(members, runtime, setting);
  examine(members, setting, findings);
  for (const each of members)
    if (each.includesOtherLanguages || members.length === 1) readings.push(...each.readings);
  return included;
}

function load(source: Source, runtime: AgentSpeak): LinkedProgram | "project" {
  if (!isProject(source.name)) return runtime.loader.compile(source);
  prepareProject(runtime, source);
  return "project";
}

function member(
  name: string,
  program: LinkedProgram,
  count = 1,
  hasClass = false,
  requeues = false,
): Member {
  // A file may be included twice.
  const items = [...new Set(program.items)];
  const includesOtherLanguages = program.inclusions.length > 0;
  return {
    name,
    count,
    items,
    readings: [...new Set(program.readings)],
    includesOtherLanguages,
    hasClass,
    waitsForPlans: hasClass || requeues,
    mentions: survey(items),
  };
}

function membersOf(
  source: Source,
  loaded: LinkedProgram | "project" | undefined,
  runtime: AgentSpeak,
  setting: Setting,
  findings: Findings,
): Member[] {
  if (!isProject(source.name)) {
    setting.isClosed = false;
    return [
      member(
        agentNameOf(source.name),
        typeof loaded === "object" ? loaded : runtime.loader.compile(source),
      ),
    ];
  }
  const { agents, environments, infrastructure, sourcePath, placements, hasArtifacts } =
    readProject(source, runtime.files);
  runtime.loader.project = source;
  runtime.loader.sourcePath.push(...sourcePath);
  setting.hasArtifacts ||= hasArtifacts;
  setting.hasPercepts ||=
    environments.length > 0 ||
    placements.some(({ artifact }) => artifact) ||
    agents.some(({ classes }) => classes.length > 0);
  setting.isClosed &&=
    infrastructure?.name.text !== "Jade" && agents.every(({ classes }) => classes.length === 0);
  return agents.flatMap((declaration) => {
    const { name, count, options, classes } = declaration;
    const program = findings.attempt(() => programOf(runtime, declaration));
    setting.hasPercepts ||= !program;
    setting.isClosed &&= program !== undefined;
    return program
      ? member(
          name.text,
          program,
          count,
          classes.length > 0,
          options.some(([option]) => option.text === "events"),
        )
      : [];
  });
}

/** A class that is missing is only a warning here, since the step that names it may never be taken. */
function lookFor(classes: readonly GivenClass[], runtime: AgentSpeak): void {
  try {
    agentClassesAmong(runtime, classes);
  } catch (error) {
    for (const each of mistakesOf(error)) runtime.warn(each.message, each);
  }
}

/** The agents that others start. */
function addCreated(
  members: Member[],
  runtime: AgentSpeak,
  setting: Setting,
  findings: Findings,
): void {
  const seen = new Set<string>();
  for (const { mentions } of members)
    for (const {
      args: [name, file, customisations],
      span,
    } of callsOf(mentions, /^\.(create_agent|clone)$/)) {
      const classes = classesIn(splitList(customisations ?? 0).items, span);
      lookFor(classes, runtime);
      const key = `${textOf(name)} ${textOf(file)}`;
      if (!addIfNew(seen, key)) continue;
      // It may be written, or found elsewhere, by the time that it is wanted.
      const program =
        typeof file === "string" && runtime.loader.has(file, span)
          ? findings.attempt(() => runtime.loader.load(file, span))
          : undefined;
      setting.isClosed &&= textOf(name) !== undefined && program !== undefined;
      setting.hasPercepts ||= file !== undefined && !program;
      if (program) members.push(member(textOf(name) ?? "", program, 1, classes.length > 0));
    }
}
