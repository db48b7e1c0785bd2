import { withSource } from "../../intentions/belief-update.js";
import { type Diagnostic, ProgramError, throwAll } from "../../kernel/diagnostic.js";
import type { Source } from "../../kernel/source.js";
import { splitList } from "../../logic/list.js";
import { renumbered } from "../../logic/variables.js";
import { mistakesOf } from "../../program/parsing.js";
import type { Item, ItemKind } from "../../program/program.js";
import { adoptEnvironment } from "../../environments/environments.js";
import type { ClassName } from "./agent-classes/class-instance.js";
import { giveClasses } from "./agent-classes/class-selectors.js";
import { definitionOf } from "./agent-definition.js";
import { stateOf } from "./agent-state.js";
import { isLiteral } from "./forms.js";
import { type InitialLiteral, LinkedProgram } from "./linked-program.js";
import {
  checkArtifactType,
  checkPlacements,
  placing,
  provideArtifacts,
  startWorkspaces,
} from "./project-artifacts.js";
import { parseProject, readProject } from "./project-file.js";
import {
  agentClassesAmong,
  type AgentOptions,
  agentOptions,
  checkClass,
  checkOptionNames,
  environmentNamed,
  writtenOptions,
} from "./project-options.js";
import type { AgentDeclaration, ClassReference, Project } from "./project-parts.js";
import type { AgentSpeak } from "./runtime.js";

export interface Member {
  readonly declaration: AgentDeclaration;
  readonly program: LinkedProgram;
  readonly options: AgentOptions;
  readonly classes: readonly ClassName[];
}

export interface PreparedProject {
  readonly name: string;
  readonly members: readonly Member[];
  readonly environments: readonly ClassReference[];
  readonly written: Project;
}

/** Compiles all that a project names, and throws all its mistakes together. */
export function prepareProject(runtime: AgentSpeak, source: Source): PreparedProject {
  const project = readProject(source, runtime.files);
  const { name, infrastructure, environments, executionControl, agents, sourcePath } = project;
  for (const { message, span } of project.diagnostics) runtime.warn(message, { span });
  runtime.loader.project = source;
  runtime.loader.sourcePath.push(...sourcePath);
  if (infrastructure && !/^(Local|Centralised|Jade)$/.test(infrastructure.name.text)) {
    throw new ProgramError(`there is no infrastructure ${infrastructure.name.text}`, {
      span: infrastructure.name.span,
      fix: "Write Local, or leave it out.",
    });
  }
  const errors = new Map<string, Diagnostic>();
  const attempt = <Result>(work: () => Result): Result | undefined => {
    try {
      return work();
    } catch (error) {
      for (const each of mistakesOf(error))
        errors.set(`${each.span?.source.name} ${each.span?.start} ${each.message}`, each);
      return undefined;
    }
  };
  for (const each of environments) attempt(() => environmentNamed(runtime, each.name));
  if (executionControl) attempt(() => checkClass("executionControl", executionControl.name));
  for (const { type } of project.artifacts)
    attempt(() => checkArtifactType(runtime, type.name.text, type.name.span));
  const members = agents.flatMap((declaration) => {
    checkOptionNames(declaration, runtime);
    const program = attempt(() => programOf(runtime, declaration));
    const options = attempt(() => agentOptions(declaration));
    const classes = attempt(() => agentClassesAmong(runtime, declaration.classes));
    return program && options && classes ? { declaration, program, options, classes } : [];
  });
  throwAll([...errors.values()]);
  const prepared = { name, members, environments, written: project };
  if (project.placements.length > 0)
    checkPlacements(
      runtime,
      project,
      rosterOf(prepared).map((each) => each.name),
    );
  return prepared;
}

/** Starts a project's environment alone, for a run whose agents come from a snapshot. */
export async function startEnvironmentOf(runtime: AgentSpeak, source: Source): Promise<void> {
  runtime.loader.project = source;
  runtime.loader.sourcePath.push(...parseProject(source).sourcePath);
  for (const each of parseProject(source).environments) await startEnvironment(runtime, each);
}

/** Each agent of a project, in order. A name that is taken gets a number after it. */
export function rosterOf({ members }: PreparedProject): { name: string; member: Member }[] {
  const taken = new Set<string>();
  return members.flatMap((member) => {
    const {
      name: { text },
      count,
    } = member.declaration;
    return Array.from({ length: count }, (_, at) => {
      const wanted = count > 1 ? `${text}${at + 1}` : text;
      let name = wanted;
      for (let number = 1; taken.has(name); number++) name = `${wanted}_${number}`;
      taken.add(name);
      return { name, member };
    });
  });
}

/** Starts a project's environment, and all its agents or those that are named. */
export async function startProject(
  runtime: AgentSpeak,
  project: PreparedProject,
  only?: ReadonlySet<string>,
): Promise<void> {
  for (const each of project.environments) await startEnvironment(runtime, each);
  const { written, members } = project;
  if (written.hasArtifacts) {
    provideArtifacts(runtime, [...new Set(members.flatMap(({ program }) => program.items))]);
    startWorkspaces(runtime, written);
  }
  startAgents(runtime, project, only);
}

/** Starts all of a project's agents or those that are named, in a society that has its environments. */
export function startAgents(
  runtime: AgentSpeak,
  project: PreparedProject,
  only?: ReadonlySet<string>,
): void {
  const { written, members } = project;
  const place = written.hasArtifacts ? placing(runtime, written) : undefined;
  const definitions = new Map(
    members.map((each) => [each, definitionOf(runtime.hooks, each.program, each.options)]),
  );
  for (const { name, member } of rosterOf(project)) {
    if (only && !only.has(name)) continue;
    const { program, options } = member;
    const agent = runtime.createAgent(
      runtime.platform.unusedName(name),
      program,
      definitions.get(member),
    );
    if (options.verbosity !== undefined) stateOf(agent).verbosity = options.verbosity;
    if (member.classes.length > 0)
      giveClasses(runtime, agent, member.classes, writtenOptions(member.declaration));
    place?.(agent, member.declaration.name.text);
  }
}

/** The agent's file, with the beliefs and goals that the project gives it. */
export function programOf(runtime: AgentSpeak, { file, options }: AgentDeclaration): LinkedProgram {
  const written = runtime.loader.load(file.text, file.span);
  const given = (option: string): InitialLiteral[] =>
    options.flatMap(([name, { text, span }]) => {
      const list = name.text === option ? runtime.parseTerm(`[${text}]`) : undefined;
      const literals = list === undefined ? [] : splitList(list).items;
      if (name.text === option && (list === undefined || !literals.every(isLiteral))) {
        throw new ProgramError(`these ${option} are not literals with commas between them`, {
          span,
        });
      }
      return literals
        .filter(isLiteral)
        .map((literal) => ({ literal: withSource(renumbered(literal)), span }));
    });
  const [beliefs, goals] = [given("beliefs"), given("goals")];
  if (beliefs.length + goals.length === 0) return written;
  const program = new LinkedProgram();
  program.file = written.file;
  program.goals.push(...goals);
  program.include(written);
  program.beliefs.push(...beliefs.reverse());
  program.items.push(...goals.map(asItem("goal")), ...beliefs.map(asItem("fact")));
  return program;
}

function asItem(kind: ItemKind): (given: InitialLiteral) => Item {
  return ({ literal, span }) => ({ kind, form: literal, span: span!, calls: [] });
}

async function startEnvironment(
  runtime: AgentSpeak,
  { name, args }: ClassReference,
): Promise<void> {
  await adoptEnvironment(
    runtime.society,
    environmentNamed(runtime, name),
    name.text,
    name.span,
    args,
  );
}
