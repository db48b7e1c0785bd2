/* Starts a stored society from its files, or brings one up to date with them. */
import type { Agent } from "../../agent/agent.js";
import { PLACES_RECORD } from "../../environments/artifacts/records.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Source } from "../../kernel/source.js";
import { asksForArtifacts } from "../../languages/agentspeak/jacamo-library.js";
import { artifactsOf, provideArtifacts } from "../../languages/agentspeak/project-artifacts.js";
import {
  prepareProject,
  rosterOf,
  startAgents,
  startEnvironmentOf,
  startProject,
} from "../../languages/agentspeak/project.js";
import type { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import { originOf, upgrade } from "../../languages/agentspeak/upgrading.js";
import { agentNameOf, isProject } from "../../library/languages.js";
import { refuseErrors } from "../../program/parsing.js";
import type { Program } from "../../program/program.js";
import type { Extensions } from "../../tools/journal/extensions.js";
import type { Journal, SetUp } from "./journal.js";

/** `sources` are one project, or the `.asl` files of agents, or none. With `only`, a project's other agents run elsewhere. */
export function deploying(
  journal: Journal,
  sources: readonly Source[],
  only?: ReadonlySet<string>,
): SetUp {
  const project = sources.find(({ name }) => isProject(name));
  const deploy = async (isNew: boolean): Promise<void> => {
    const { extensions, store } = journal;
    const declared = project
      ? await deployProject(extensions, store.name, project, isNew, only)
      : deployAgents(extensions, store.name, sources);
    if (!isNew) upgradeAll(extensions, declared);
  };
  return {
    start: () => deploy(true),
    async prepare({ shapes }) {
      const { runtime } = journal.extensions;
      if (shapes.some(([type]) => type === PLACES_RECORD)) artifactsOf(runtime);
      if (project) await startEnvironmentOf(runtime, project);
    },
    resume: () => deploy(false),
  };
}

/** By agent: reads the program that it is to have now. */
type Declared = Map<string, () => Program>;

async function deployProject(
  { runtime, deployment }: Extensions,
  store: string,
  source: Source,
  isNew: boolean,
  only: ReadonlySet<string> | undefined,
): Promise<Declared> {
  // The files may be in another folder than when the society was stored.
  runtime.loader.restart(source, []);
  const project = prepareProject(runtime, source);
  if (!isNew && deployment.project !== project.name)
    throw otherSociety(store, deployment.project, `the project ${project.name}`);
  const roster = rosterOf(project).filter(({ name }) => only?.has(name) ?? true);
  const isAdded = (name: string): boolean => !deployment.started.has(name);
  const added = new Set(roster.map(({ name }) => name).filter(isAdded));
  if (isNew) await startProject(runtime, project, added);
  else if (!runtime.society.isStopped) startAgents(runtime, project, added);
  deployment.project = project.name;
  for (const name of added) deployment.started.add(name);
  const readers = new Map(
    project.members.map((member) => [
      member,
      () => runtime.loader.read(member.declaration.file.text),
    ]),
  );
  return new Map(roster.map(({ name, member }) => [name, readers.get(member)!]));
}

function deployAgents(
  { runtime, deployment }: Extensions,
  store: string,
  sources: readonly Source[],
): Declared {
  const declared: Declared = new Map();
  const names = sources.map(({ name }) => agentNameOf(name));
  const { project, started } = deployment;
  const isForeign =
    started.size > 0 && names.length > 0 && !names.some((name) => started.has(name));
  if (project !== undefined || isForeign)
    throw otherSociety(
      store,
      project,
      names.length > 0 ? names.join(", ") : "a society with no project",
    );
  for (const [at, source] of sources.entries()) {
    const name = names[at]!;
    if (declared.has(name)) throw new ProgramError(`two files would both be the agent ${name}`);
    declared.set(name, () => refuseErrors(runtime.dialect.syntax.readFile(source)));
    if (started.has(name) || runtime.society.isStopped) continue;
    const program = runtime.loader.compile(source);
    if (asksForArtifacts(program)) provideArtifacts(runtime, program.items);
    runtime.createAgent(runtime.platform.unusedName(name), program);
    started.add(name);
  }
  return declared;
}

/** An agent that a plan has created takes on the file that it started from, if that can still be found. */
function upgradeAll({ runtime, deployment }: Extensions, declared: Declared): void {
  const readers = new Map<string, (() => Program) | undefined>();
  const takers = new Map<() => Program, Agent[]>();
  for (const agent of runtime.society.agents.values()) {
    const file = originOf(agent)?.file;
    if (file === undefined || deployment.digests.has(agent.name)) continue;
    if (!readers.has(file)) readers.set(file, readerOf(runtime, file));
    const read = declared.get(agent.name) ?? readers.get(file);
    if (read && takers.has(read)) takers.get(read)!.push(agent);
    else if (read) takers.set(read, [agent]);
  }
  for (const [read, agents] of takers) upgrade(runtime, agents, read());
}

function readerOf({ loader }: AgentSpeak, file: string): (() => Program) | undefined {
  const path = [file, file.replace(/^.*[\\/]/, "")].find((each) => loader.has(each, undefined));
  return path?.toLowerCase().endsWith(".asl") ? () => loader.read(path) : undefined;
}

function otherSociety(store: string, project: string | undefined, given: string): ProgramError {
  const held = project === undefined ? "other agents" : `the project ${project}`;
  return new ProgramError(`${store} holds ${held}, and not ${given}`, {
    fix: "Name the files that it was started with, or another store.",
  });
}
