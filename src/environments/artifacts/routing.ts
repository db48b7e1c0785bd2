/* Which artifact an action goes to. The order of preference is CArtAgO's. */
import type { Intention } from "../../intentions/configuration.js";
import { Failure } from "../../intentions/step-result.js";
import { annotation } from "../../logic/annotations.js";
import { charactersOf } from "../../logic/names.js";
import {
  DEFAULT_NAMESPACE,
  isVariable,
  spellingOf,
  type Structure,
  structure,
  type Term,
  text,
} from "../../logic/term.js";
import { failure } from "./observation.js";
import { unavailable } from "./outcomes.js";
import type { PlacedArtifact, Places, Session, Workspace } from "./places.js";

const WORKSPACE_ANNOTATIONS = ["wid", "wsp", "wsp_id"];
const ARTIFACT_ANNOTATIONS = ["artifact_id", "aid", "artifact_name", "art"];

/** Where an action is done. */
export interface Address {
  readonly workspace: Workspace;
  /** Whether an annotation has named the workspace, so that no other is searched. */
  readonly isExact: boolean;
  /** The id or the name that an annotation gives. */
  readonly artifact: string | undefined;
}

export function isAddressed(action: Structure): boolean {
  return given(action, [...WORKSPACE_ANNOTATIONS, ...ARTIFACT_ANNOTATIONS]) !== undefined;
}

/** A name as an agent may write it: an atom, a string, or any other term by its text. */
export function nameOf({ agent }: Session, term: Term): string {
  return spellingOf(term) ?? agent.executive.conduct.print(term);
}

export function addressOf(
  places: Places,
  session: Session,
  action: Structure,
  intention: Intention | undefined,
): Address | Failure {
  const [place, target] = [WORKSPACE_ANNOTATIONS, ARTIFACT_ANNOTATIONS].map((names) => {
    const term = given(action, names);
    return term === undefined ? term : nameOf(session, term);
  });
  const current = session.workspaceOf.get(intention!) ?? session.current;
  const workspace = place === undefined ? current : places.workspaceAt(place, current);
  if (!workspace) return failure(`there is no workspace ${place}`);
  return (
    barred(session, workspace) ?? { workspace, isExact: place !== undefined, artifact: target }
  );
}

export function barred(session: Session, workspace: Workspace): Failure | undefined {
  if (session.joined.has(workspace)) return undefined;
  return failure(`${session.agent.name} has not joined the workspace ${workspace.path}`);
}

/** The workspaces to search, in order: the current one, the main one, and the others that have been joined. */
function reach(places: Places, session: Session, { workspace, isExact }: Address): Workspace[] {
  return isExact ? [workspace] : [...new Set([workspace, places.main, ...session.joined])];
}

/** By an id, or by a name in any workspace that is within reach. */
export function artifactAt(
  places: Places,
  session: Session,
  address: Address,
  reference: string,
): PlacedArtifact | undefined {
  const named = (workspace: Workspace): PlacedArtifact[] =>
    [workspace.artifacts.get(reference) ?? []].flat();
  return places.artifactWith(reference) ?? reach(places, session, address).flatMap(named)[0];
}

/** Undefined if the action names no artifact and none within reach has its operation. */
export function artifactFor(
  places: Places,
  session: Session,
  address: Address,
  action: Structure,
): PlacedArtifact | Failure | undefined {
  const name = charactersOf(action.functor.name);
  if (address.artifact !== undefined) {
    const artifact = artifactAt(places, session, address, address.artifact);
    if (!artifact) return unavailable(address.artifact);
    if (isPublic(name) && artifact.operations.has(name))
      return barred(session, artifact.workspace) ?? artifact;
    const reason = structure("unknown_operation", text(artifact.id), text(name));
    return failure(`the artifact ${artifact.order.name} has no operation ${name}`, reason);
  }
  if (!isPublic(name)) return undefined;
  const { namespace } = action.functor;
  if (namespace !== DEFAULT_NAMESPACE && !address.isExact)
    for (const [artifact, focuses] of session.focuses)
      if (artifact.operations.has(name) && focuses.some((each) => each.namespace === namespace))
        return artifact;
  // Methods that take as many arguments as the action gives come first, since Java tells operations apart so.
  const inputCount = action.args.findLastIndex((each) => !isVariable(each)) + 1;
  const workspaces = reach(places, session, address);
  for (const key of [`${name}/${inputCount}`, `${name}/${action.args.length}`, name])
    for (const { offers } of workspaces)
      if (offers.has(key)) return preferred(session, offers.get(key)!);
  return undefined;
}

/** One that the agent has made, or else one that it focuses on, or else any; and of those the oldest. */
function preferred(session: Session, offered: ReadonlySet<PlacedArtifact>): PlacedArtifact {
  for (const own of offered.size > 1 ? [session.made, session.focuses] : []) {
    let oldest: PlacedArtifact | undefined;
    for (const each of own.keys())
      if (offered.has(each) && each.number < (oldest?.number ?? Infinity)) oldest = each;
    if (oldest) return oldest;
  }
  return offered.values().next().value!;
}

function isPublic(operation: string): boolean {
  return !operation.startsWith("_");
}

function given(action: Structure, names: readonly string[]): Term | undefined {
  if (!action.annotations) return undefined;
  return names.map((name) => annotation(action, name)).find((each) => each !== undefined);
}
