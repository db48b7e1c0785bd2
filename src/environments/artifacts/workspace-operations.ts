/* The operations that every workspace has, under CArtAgO's names. */
import { Failure } from "../../intentions/step-result.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { isList, listOf, splitList } from "../../logic/list.js";
import { atom, isVariable, spellingOf, type Structure, type Term, text } from "../../logic/term.js";
import { BLACKBOARD } from "./classes.js";
import { failure, focus, join, quit, stopFocus } from "./observation.js";
import type { Operations } from "./operations.js";
import { makingFailure, unavailable } from "./outcomes.js";
import {
  type Client,
  Invocation,
  PlacedArtifact,
  type Places,
  resolved,
  type Workspace,
} from "./places.js";
import { type Address, artifactAt, barred, nameOf } from "./routing.js";

interface WorkspaceCall extends Client {
  readonly operations: Operations;
  readonly places: Places;
  readonly address: Address;
}

interface WorkspaceOperation {
  /** A parameter that ends in `?` may be left out, and one that begins with `-` is a result. */
  readonly usage: string;
  /** Whether an artifact's operation of the same name comes first. */
  readonly yields?: boolean;
  /** Gives the results. After `"later"`, something else ends the action. */
  run(call: WorkspaceCall, ...args: Term[]): Term[] | Failure | "later";
}

const printing = (name: string, isNamed: boolean, end: string): WorkspaceOperation => ({
  usage: `${name}(Term...)`,
  yields: true,
  run({ operations, session }, ...args) {
    const words = args.map((each) => nameOf(session, each)).join("");
    const speaker = isNamed ? `[${session.agent.name}] ` : "";
    operations.society.trace.emit("output", { text: speaker + words + end });
    return [];
  },
});

const ALL: readonly WorkspaceOperation[] = [
  { usage: "makeArtifact(Name, Type, Arguments?, -Id?)", run: makeArtifact },
  {
    usage: "lookupArtifact(Name, -Id)",
    run(call, name) {
      const [workspace, own] = located(call, name);
      if (workspace && own === "blackboard") blackboardOf(call.operations, workspace);
      const artifact = workspace?.artifacts.get(own);
      return artifact?.isReady ? [atom(artifact.id)] : unavailable(nameOf(call.session, name));
    },
  },
  {
    usage: "lookupArtifactByType(Type, -Id)",
    run({ address, session }, type) {
      const wanted = nameOf(session, type);
      const found = [...address.workspace.artifacts.values()].find(
        ({ order, isReady }) => isReady && order.type === wanted,
      );
      return found ? [atom(found.id)] : failure(`there is no artifact of the type ${wanted}`);
    },
  },
  {
    usage: "getCurrentArtifacts(-Names)",
    run: ({ address }) => [listOf([...address.workspace.artifacts.keys()].map(text))],
  },
  {
    usage: "disposeArtifact(Id)",
    run: using(({ operations }, each) =>
      operations.run(new Invocation(operations, each, "dispose", [])),
    ),
  },
  {
    usage: "focus(Id)",
    run: using((call, artifact) => focus(call.places, call.session, artifact, namespaceOf(call))),
  },
  {
    usage: "stopFocus(Id)",
    run: using((call, artifact) => {
      const focuses = call.session.focuses.get(artifact) ?? [];
      const own = focuses.filter(({ namespace }) => namespace === namespaceOf(call));
      own.forEach(stopFocus);
    }),
  },
  {
    usage: "focusWhenAvailable(Name)",
    run(call, reference) {
      const { places, session, wait } = call;
      const [workspace, name] = located(call, reference);
      if (!workspace) return unavailable(nameOf(session, reference));
      const [artifact, namespace] = [workspace.artifacts.get(name), namespaceOf(call)];
      if (artifact?.isReady) return (focus(places, session, artifact, namespace), []);
      places.watches.push({ session, workspace, name, namespace, wait });
      return "later";
    },
  },
  {
    usage: "linkArtifacts(FromId, Port, ToId)",
    run(call, from, port, to) {
      const [source, target] = [artifactOf(call, from), artifactOf(call, to)];
      if (source instanceof Failure) return source;
      if (target instanceof Failure) return target;
      const name = nameOf(call.session, port);
      source.ports.set(name, [...new Set([...(source.ports.get(name) ?? []), target])]);
      return [];
    },
  },
  {
    usage: "createWorkspace(Name)",
    run({ places, session, address }, name) {
      const path = resolved(nameOf(session, name), address.workspace);
      const parent = path.slice(0, path.lastIndexOf("/"));
      if (places.workspaces.has(path)) return failure(`there is already a workspace ${path}`);
      if (!places.workspaces.has(parent)) return failure(`there is no workspace to hold ${path}`);
      places.addWorkspace(path);
      return [];
    },
  },
  {
    usage: "joinWorkspace(Name, -Id?)",
    run({ places, session, address, wait }, name, id) {
      const workspace = places.workspaceAt(nameOf(session, name), address.workspace);
      if (!workspace) return failure(`there is no workspace ${nameOf(session, name)}`);
      join(places, session, workspace, wait.intention);
      return id === undefined ? [] : [atom(workspace.id)];
    },
  },
  {
    usage: "quitWorkspace(Id?)",
    run({ places, session, address }, id) {
      const reference = id === undefined ? address.workspace.id : nameOf(session, id);
      const workspace = places.workspaceAt(reference, address.workspace);
      if (!workspace) return failure(`there is no workspace ${reference}`);
      if (workspace === places.main) return failure("an agent cannot quit the main workspace");
      return barred(session, workspace) ?? (quit(places, session, workspace), []);
    },
  },
  printing("print", false, ""),
  printing("println", false, "\n"),
  printing("printWithAgName", true, ""),
  printing("printlnWithAgName", true, "\n"),
];

export const WORKSPACE_OPERATIONS = new Map(ALL.map((each) => [each.usage.split("(")[0]!, each]));

/** The failure of an action whose arguments do not suit its usage. */
export function misuse({ usage }: WorkspaceOperation, { args }: Structure): Failure | undefined {
  if (usage.includes("...")) return undefined;
  const parameters = /\((.*)\)/.exec(usage)![1]!.split(", ");
  const suits = (parameter: string, at: number): boolean =>
    at < args.length ? isVariable(args[at]) === parameter.startsWith("-") : parameter.endsWith("?");
  if (args.length <= parameters.length && parameters.every(suits)) return undefined;
  const results = usage.includes("-") ? ", where - marks an unbound variable" : "";
  return failure(`its arguments do not suit ${usage}${results}`, atom("wrong_op_arguments"));
}

/** Every workspace has one, which is made when it is first wanted. */
export function blackboardOf(operations: Operations, workspace: Workspace): PlacedArtifact {
  const order = {
    name: "blackboard",
    label: text("blackboard"),
    type: BLACKBOARD,
    span: undefined,
  };
  return workspace.artifacts.get(order.name) ?? operations.make(order, workspace, []);
}

function makeArtifact(
  call: WorkspaceCall,
  reference: Term,
  kind: Term,
  args: Term = listOf([]),
): Failure | "later" {
  const { operations, session, wait } = call;
  const [workspace, name] = located(call, reference);
  const [type, span] = [nameOf(session, kind), wait.intention.top?.step?.span];
  if (!workspace) return failure(`there is no workspace to hold ${nameOf(session, reference)}`);
  if (!isList(args)) return failure("the arguments of an artifact must be a list");
  if (workspace.artifacts.has(name))
    return makingFailure(
      `there is already an artifact ${name}`,
      "artifact_already_present",
      text(name),
    );
  const found = operations.classes.find(type, span);
  if (found instanceof ProgramError)
    return makingFailure(found.diagnostic.message, "unknown_artifact_template", text(type));
  const label = spellingOf(reference) === undefined ? reference : text(name);
  operations.make({ name, label, type, span }, workspace, splitList(args).items, { session, wait });
  return "later";
}

/** A name may have a workspace's path before it. */
function located(call: WorkspaceCall, reference: Term): [Workspace | undefined, string] {
  const { places, address, session } = call;
  const path = nameOf(session, reference);
  const slash = spellingOf(reference) === undefined ? -1 : path.lastIndexOf("/");
  if (slash < 0) return [address.workspace, path];
  return [places.workspaceAt(path.slice(0, slash), address.workspace), path.slice(slash + 1)];
}

function artifactOf(call: WorkspaceCall, id: Term): PlacedArtifact | Failure {
  const { places, session, address } = call;
  const artifact = artifactAt(places, session, address, nameOf(session, id));
  if (!artifact) return unavailable(nameOf(session, id));
  return barred(session, artifact.workspace) ?? artifact;
}

function using(
  work: (call: WorkspaceCall, artifact: PlacedArtifact) => void,
): WorkspaceOperation["run"] {
  return (call, id) => {
    const artifact = artifactOf(call, id);
    return artifact instanceof PlacedArtifact ? (work(call, artifact), []) : artifact;
  };
}

function namespaceOf({ wait }: WorkspaceCall): string {
  return (wait.reason as Structure).functor.namespace;
}
