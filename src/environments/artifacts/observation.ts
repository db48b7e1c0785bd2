/*
 * How agents observe artifacts. Unlike an environment's percepts, nothing is merged or skipped: each change, signal
 * and result waits in the agent's inbox, and is taken in order when the agent next perceives. So an action returns
 * only once the agent believes what it has changed.
 */
import type { Agent } from "../../agent/agent.js";
import { Belief, PERCEIVED } from "../../beliefs/belief.js";
import { eventFor } from "../../intentions/belief-update.js";
import type { Intention, Wait } from "../../intentions/configuration.js";
import { Failure } from "../../intentions/step-result.js";
import { annotated, annotation, bare, includes, inNamespace } from "../../logic/annotations.js";
import { atom, isVariable, type Structure, structure, type Term, text } from "../../logic/term.js";
import type {
  Client,
  Focus,
  Notice,
  PlacedArtifact,
  Places,
  Session,
  Workspace,
} from "./places.js";
import type { Revision } from "./property-table.js";

const [SOURCE] = PERCEIVED.items as [Term];

function notify(session: Session, notice: Notice): void {
  const { agent } = session;
  if (!agent.isAlive) return;
  session.inbox.push(notice);
  agent.hasNewPercepts = true;
  agent.wake();
}

/** Ends an action, with a value for each of its first unbound variables. */
export function answer(client: Client | undefined, result: readonly Term[] | Failure): void {
  if (client) notify(client.session, { kind: "result", wait: client.wait, result });
}

/** A failure as JaCaMo reports it. */
export function failure(message: string, reason?: Term): Failure {
  const annotations = reason === undefined ? [] : [structure("env_failure_reason", reason)];
  return new Failure("action_failed", message, annotations);
}

/** Makes a workspace the agent's current one and, if an intention is given, that intention's too. */
export function join(
  places: Places,
  session: Session,
  workspace: Workspace,
  intention?: Intention,
): void {
  const { joined, workspaceOf } = session;
  session.current = workspace;
  if (!joined.has(workspace)) enter(session, workspace);
  for (const each of workspaceOf.keys()) if (!each.top) workspaceOf.delete(each);
  if (intention) workspaceOf.set(intention, workspace);
  if (!places.isOldStyle) return;
  const belief = structure("current_wsp", atom(workspace.id), text(workspace.name), text("local"));
  inform(session, session, belief);
}

function enter(session: Session, workspace: Workspace): void {
  session.joined.add(workspace);
  const { id, name, path } = workspace;
  inform(session, workspace, structure("joinedWsp", atom(id), text(name), path));
}

export function quit(places: Places, session: Session, workspace: Workspace): void {
  for (const [artifact, focuses] of session.focuses)
    if (artifact.workspace === workspace) focuses.forEach(stopFocus);
  session.joined.delete(workspace);
  inform(session, workspace, undefined);
  if (session.current === workspace) join(places, session, [...session.joined].at(-1)!);
  for (const [intention, each] of session.workspaceOf)
    if (each === workspace) session.workspaceOf.delete(intention);
}

export function focus(
  places: Places,
  session: Session,
  artifact: PlacedArtifact,
  namespace: string,
): void {
  const others = session.focuses.get(artifact) ?? [];
  if (others.some((each) => each.namespace === namespace)) return;
  if (!session.joined.has(artifact.workspace)) enter(session, artifact.workspace);
  const added: Focus = { session, artifact, namespace, holdings: new Map() };
  session.focuses.set(artifact, [...others, added]);
  artifact.observers.add(added);
  const present = artifact.properties.all().map((each): Revision => [each, each.literal]);
  reveal(places, artifact, present, [added]);
  if (others.length > 0) return;
  const { id, order, workspace } = artifact;
  const where = [atom(workspace.id), text(workspace.name), workspace.path];
  inform(session, artifact, structure("focusing", atom(id), order.label, order.type, ...where));
}

export function stopFocus(ended: Focus): void {
  const { session, artifact, holdings } = ended;
  artifact.observers.delete(ended);
  for (const cause of artifact.properties.all())
    notify(session, { kind: "belief", holdings, cause, literal: undefined });
  const others = session.focuses.get(artifact)!.filter((each) => each !== ended);
  if (others.length > 0) return void session.focuses.set(artifact, others);
  session.focuses.delete(artifact);
  inform(session, artifact, undefined);
}

/** Tells the observers what has changed since they last heard. */
export function commit(places: Places, artifact: PlacedArtifact): void {
  reveal(places, artifact, artifact.properties.commit(), artifact.observers);
}

/** As in JaCaMo, the signal's event comes before those of the changes that were made ahead of it. */
export function signal(
  places: Places,
  artifact: PlacedArtifact,
  agent: string | undefined,
  content: Structure,
): void {
  const percept = annotated(content, annotationsFor(places, artifact, "obs_ev"));
  for (const { session, namespace } of artifact.observers)
    if (agent === undefined || agent === session.agent.name)
      notify(session, { kind: "signal", literal: inNamespace(percept, namespace) });
  commit(places, artifact);
}

export function takeNotices(session: Session): void {
  const { agent, inbox } = session;
  session.inbox = [];
  for (const notice of inbox) {
    if (notice.kind === "signal") agent.executive.post(eventFor("+", notice.literal));
    else if (notice.kind === "result") conclude(notice.wait, notice.result);
    else revise(agent, notice);
  }
}

function inform(session: Session, cause: object, fact: Structure | undefined): void {
  const literal = fact && annotated(fact, [SOURCE, structure("percept_type", atom("obs_prop"))]);
  notify(session, { kind: "belief", holdings: session.holdings, cause, literal });
}

function reveal(
  places: Places,
  artifact: PlacedArtifact,
  revisions: readonly Revision[],
  observers: Iterable<Focus>,
): void {
  if (revisions.length === 0 || artifact.observers.size === 0) return;
  const annotations = annotationsFor(places, artifact, "obs_prop");
  for (const [cause, content] of revisions) {
    const percept = content && annotated(content, annotations);
    for (const { session, namespace, holdings } of observers) {
      const literal = percept && inNamespace(percept, namespace);
      notify(session, { kind: "belief", holdings, cause, literal });
    }
  }
}

function annotationsFor(places: Places, artifact: PlacedArtifact, kind: string): Term[] {
  const { order, workspace } = artifact;
  const id = atom(artifact.id);
  const annotations = [
    SOURCE,
    structure("percept_type", atom(kind)),
    structure("artifact_id", id),
    structure("artifact_name", order.label),
    structure("workspace", workspace.path, atom(workspace.id)),
  ];
  if (!places.isOldStyle) return annotations;
  return [
    ...annotations,
    structure("artifact_name", id, order.label),
    structure("artifact_type", id, order.type),
    structure("workspace", id, text(workspace.name), atom(workspace.id)),
  ];
}

function revise(
  { beliefs, executive }: Agent,
  { holdings, cause, literal }: Notice & { kind: "belief" },
): void {
  const [held, former] = holdings.get(cause) ?? [];
  holdings.delete(cause);
  if (held?.believed && includes(held.annotations, SOURCE)) {
    beliefs.strip(held, former!.annotations);
    executive.post(eventFor("-", former!));
  }
  if (!literal) return;
  const fact = bare(literal);
  const namesake = beliefs.stored(fact);
  let belief: Belief;
  if (namesake && annotation(namesake.annotated, "percept_type") !== undefined) {
    // Equal properties are separate beliefs, each with its own artifact's annotations. The store merges
    // equal facts, but never an entry with a variable, so this one is given a variable that it does not use.
    beliefs.insert((belief = new Belief(fact, 1)), literal.annotations!);
  } else {
    beliefs.add(fact, literal.annotations!);
    belief = beliefs.stored(fact)!;
  }
  holdings.set(cause, [belief, literal]);
  executive.post(eventFor("+", literal));
}

function conclude(wait: Wait, result: readonly Term[] | Failure): void {
  if (wait.intention.wait !== wait) return;
  if (result instanceof Failure) return wait.end(result);
  const frame = wait.intention.top!;
  const variables = (wait.reason as Structure).args.filter(isVariable);
  const clash = result.findIndex((value, at) => !frame.unify(variables[at]!, 0, value, 0));
  if (clash < 0) return wait.end();
  const { name } = variables[clash]!;
  wait.end(failure(`the operation gave ${name} two values`, structure("bind_param_error", name)));
}
