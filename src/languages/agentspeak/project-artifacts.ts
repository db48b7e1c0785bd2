/* Gives a run its artifacts: those that a project declares, and the means for agents to make others. */
import type { Agent } from "../../agent/agent.js";
import { Artifacts } from "../../environments/artifacts/artifacts.js";
import { focus, join } from "../../environments/artifacts/observation.js";
import { nearest, ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import {
  atom,
  DEFAULT_NAMESPACE,
  isStructure,
  spellingOf,
  type Structure,
  type Term,
  text,
} from "../../logic/term.js";
import type { Item } from "../../program/program.js";
import type { InternalAction } from "./action.js";
import { printSafely } from "./printer.js";
import type { ArtifactDeclaration, Placement, Project } from "./project-parts.js";
import type { AgentSpeak } from "./runtime.js";
import { findClass, lackOf } from "./user-modules.js";

/** What only programs for CArtAgO 2 mention. */
const OLD_STYLE = new Set(["artifact_name/2", "artifact_type/2", "workspace/3", "current_wsp/3"]);

/** How a program for CArtAgO 2 goes back to a workspace. */
export const SET_CURRENT_WORKSPACE: InternalAction = {
  usage: "cartago.set_current_wsp(Workspace)",
  summary: "",
  run({ agent, executive, runtime }, id) {
    const artifacts = runtime.society.participants.get("artifacts") as Artifacts | undefined;
    const session = artifacts?.sessionOf(agent);
    const workspace =
      session && artifacts!.places.workspaceAt(spellingOf(id) ?? "", session.current);
    if (!workspace || !session.joined.has(workspace)) return false;
    join(artifacts!.places, session, workspace, executive.current);
    return true;
  },
};

/** They are made when they are first asked for, so that a run without them pays nothing. */
export function artifactsOf(runtime: AgentSpeak): Artifacts {
  const findModule = (type: string, span: Span | undefined): unknown => {
    const found = findClass(runtime, type, span);
    if (found.as === "module") return found.exported;
    const lack = lackOf(runtime, type, "artifact class", found, span);
    if (found.as === "java") throw lack;
    return lack;
  };
  const present = runtime.society.participants.get("artifacts") as Artifacts | undefined;
  return present ?? new Artifacts(runtime.society, findModule, printSafely);
}

/** Gives a run artifacts for the agents of these programs. */
export function provideArtifacts(runtime: AgentSpeak, items: readonly Item[]): void {
  const { places } = artifactsOf(runtime);
  for (const { functor } of partsOf(items))
    places.isOldStyle ||= OLD_STYLE.has(`${functor.name}/${functor.arity}`);
}

/** Throws unless there is a module, or a class of the host's or of CArtAgO's, for this type. */
export function checkArtifactType(runtime: AgentSpeak, type: string, span: Span | undefined): void {
  const found = artifactsOf(runtime).operations.classes.exportOf(type, span);
  if (found instanceof ProgramError) throw found;
}

/** Each structure in a program's plans and rules. */
function* partsOf(items: readonly Item[]): Generator<Structure> {
  const open: Term[] = items.flatMap(({ kind, form }) => (kind === "fact" ? [] : form));
  for (let term = open.pop(); term !== undefined; term = open.pop()) {
    if (!isStructure(term)) continue;
    yield term;
    for (const part of [...term.args, ...(term.annotations?.items ?? [])]) open.push(part);
  }
}

/** As in JaCaMo, a name that the project does not declare is no error. */
export function checkPlacements(
  runtime: AgentSpeak,
  project: Project,
  agents: readonly string[],
): void {
  const known = [...new Set([...agents, ...project.agents.map(({ name }) => name.text)])];
  const isKnown = new Set([...known, "*"]);
  const warn = (kind: string, { text: name, span }: Placement["agent"], among: string[]): void => {
    const guess = nearest(name, among);
    const fix = guess && `Did you mean ${guess}?`;
    runtime.warn(`the project declares no ${kind} ${name}`, { span, fix });
  };
  for (const { agent, workspace, artifact } of project.placements) {
    const names = project.artifacts.map(({ name }) => name.text);
    if (!isKnown.has(agent.text)) warn("agent", agent, known);
    if (workspace && ![...project.workspaces, "main"].includes(workspace.text))
      warn("workspace", workspace, project.workspaces);
    // Agents may yet make it, so only a near miss is worth a word.
    else if (
      artifact &&
      !names.includes(artifact.text) &&
      (!workspace || nearest(artifact.text, names))
    )
      warn("artifact", artifact, names);
  }
}

export function startWorkspaces(runtime: AgentSpeak, { workspaces, artifacts }: Project): void {
  const { places, operations } = artifactsOf(runtime);
  for (const name of workspaces)
    if (!places.workspaces.has(pathOf(name))) places.addWorkspace(pathOf(name));
  // A later declaration takes the place of an earlier, such as one in a project that is used.
  const latest = new Map(artifacts.map((each) => [`${each.workspace} ${each.name.text}`, each]));
  for (const { name, workspace: place, type } of latest.values()) {
    const workspace = places.workspaces.get(pathOf(place))!;
    if (workspace.artifacts.has(name.text))
      throw new ProgramError(`there is already an artifact ${name.text}`, { span: name.span });
    const order = {
      name: name.text,
      label: text(name.text),
      type: type.name.text,
      span: type.name.span,
      isDeclared: true,
    };
    operations.make(order, workspace, type.args.map(argumentOf));
  }
}

/** Returns the function that has an agent join and focus as the project says. It is given the name of the agent's declaration too. */
export function placing(
  runtime: AgentSpeak,
  project: Project,
): (agent: Agent, declared: string) => void {
  const artifacts = artifactsOf(runtime);
  const { places } = artifacts;
  const byAgent = new Map<string, Placement[]>();
  for (const each of project.placements)
    byAgent.set(each.agent.text, [...(byAgent.get(each.agent.text) ?? []), each]);
  const placeOf = ({ workspace, artifact }: Placement): string | undefined =>
    workspace?.text ??
    project.artifacts.find(({ name }) => name.text === artifact!.text)?.workspace;
  return (agent, declared) => {
    const session = artifacts.sessionOf(agent);
    const own = [...new Set([declared, agent.name, "*"])].flatMap(
      (each) => byAgent.get(each) ?? [],
    );
    // The last workspace to be joined is the current one, so the order is JaCaMo's.
    const joins = own.filter((each) => !each.artifact);
    joins.sort((one, other) => (placeOf(one)! < placeOf(other)! ? -1 : 1));
    for (const each of [...joins, ...own.filter(({ artifact }) => artifact)]) {
      const place = placeOf(each);
      const workspace = place === undefined ? place : places.workspaces.get(pathOf(place));
      if (workspace) join(places, session, workspace);
      if (!each.artifact) continue;
      const [name, namespace] = [each.artifact.text, each.namespace ?? DEFAULT_NAMESPACE];
      const artifact = workspace?.artifacts.get(name);
      if (artifact?.isReady) focus(places, session, artifact, namespace);
      else places.watches.push({ session, workspace, name, namespace, wait: undefined });
    }
  };
}

function pathOf(workspace: string): string {
  return workspace === "main" ? "/main" : `/main/${workspace}`;
}

/** As in JaCaMo, a number or a truth value is one even in quotes. */
function argumentOf(written: ArtifactDeclaration["type"]["args"][number]): Term {
  if (typeof written === "number" || /^-?\d+(\.\d+)?$/.test(written)) return Number(written);
  return written === "true" || written === "false" ? atom(written) : written;
}
