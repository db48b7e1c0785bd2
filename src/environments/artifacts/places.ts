/*
 * The run state of artifacts: workspaces, the artifacts in them, each agent's session, and the operations that
 * have been asked for. These refer to each other, and are saved as they stand.
 */
import type { Agent } from "../../agent/agent.js";
import type { Belief } from "../../beliefs/belief.js";
import type { Intention, Wait } from "../../intentions/configuration.js";
import type { Failure } from "../../intentions/step-result.js";
import type { Alarm } from "../../kernel/clock.js";
import { mindMemory } from "../../kernel/memory.js";
import type { Picture } from "../../kernel/picture.js";
import type { Span } from "../../kernel/source.js";
import type { Structure, Term } from "../../logic/term.js";
import { PropertyTable } from "./property-table.js";
import type { Manual } from "./protocol.js";

export class Workspace {
  readonly artifacts = new Map<string, PlacedArtifact>();
  /** By `name`, and by `name/count` of parameters: the artifacts that have an operation, oldest first. */
  readonly offers = new Map<string, Set<PlacedArtifact>>();

  constructor(
    readonly id: string,
    /** Such as `/main/market`. */
    readonly path: string,
  ) {}

  get name(): string {
    return this.path.slice(this.path.lastIndexOf("/") + 1);
  }

  /** Takes a class's operations as the artifact's, in place of any that it had. */
  offer(artifact: PlacedArtifact, operations: Manual["operations"]): void {
    const { offers } = this;
    const keys = new Set(operations.flatMap(([name, count]) => [name, `${name}/${count}`]));
    for (const key of artifact.operations) {
      if (!keys.has(key)) offers.get(key)?.delete(artifact);
      if (offers.get(key)?.size === 0) offers.delete(key);
    }
    artifact.operations = keys;
    for (const key of keys)
      offers.set(key, (offers.get(key) ?? new Set<PlacedArtifact>()).add(artifact));
  }
}

/** What `makeArtifact`, or a project file, says of an artifact. */
export interface Order {
  readonly name: string;
  /** The name as beliefs give it. */
  readonly label: Term;
  readonly type: string;
  readonly span: Span | undefined;
  /** Whether it comes from the project file. */
  readonly isDeclared?: boolean;
}

export class PlacedArtifact {
  readonly properties = new PropertyTable();
  readonly observers = new Set<Focus>();
  readonly ports = new Map<string, PlacedArtifact[]>();
  /** The keys under which its workspace offers it. */
  operations = new Set<string>();
  /** The operations that are to be tried again, oldest first. */
  waiting: Invocation[] = [];
  /** Its `init` has ended. Until then, other operations wait. */
  isReady = false;
  isDisposed = false;
  hasPicture = false;
  hasDispose = false;
  /** What a replay has of its own picture, since it cannot ask the class. */
  drawn: Picture | undefined = undefined;

  constructor(
    /** Later artifacts have greater ones. */
    readonly number: number,
    readonly order: Order,
    readonly workspace: Workspace,
    public maker: Session | undefined,
  ) {}

  get id(): string {
    return idOf(this.number);
  }

  describe({ operations, hasPicture, hasDispose }: Manual): void {
    this.workspace.offer(this, operations);
    Object.assign(this, { hasPicture, hasDispose });
  }
}

/** For each property, or other cause: the belief that it gave an agent, and the literal that it came as. */
export type Holdings = Map<object, readonly [Belief, Structure]>;

/** An agent observes an artifact, in one of its namespaces. */
export interface Focus {
  readonly session: Session;
  readonly artifact: PlacedArtifact;
  readonly namespace: string;
  readonly holdings: Holdings;
}

/** What an agent is to take in when it next perceives. */
export type Notice =
  | {
      readonly kind: "belief";
      readonly holdings: Holdings;
      readonly cause: object;
      /** It replaces what the cause gave before. */
      readonly literal: Structure | undefined;
    }
  | { readonly kind: "signal"; readonly literal: Structure }
  | { readonly kind: "result"; readonly wait: Wait; readonly result: readonly Term[] | Failure };

/** A focus that is to begin once there is such an artifact. */
export interface Watch {
  readonly session: Session;
  /** By default, any. */
  readonly workspace: Workspace | undefined;
  readonly name: string;
  readonly namespace: string;
  readonly wait: Wait | undefined;
}

/** One agent's dealings with artifacts. */
export class Session {
  readonly joined = new Set<Workspace>();
  /** An intention that has joined a workspace stays in it, whatever the others join. */
  readonly workspaceOf = new Map<Intention, Workspace>();
  readonly focuses = new Map<PlacedArtifact, Focus[]>();
  readonly made = new Set<PlacedArtifact>();
  /** Its beliefs about what it has joined and focuses on. */
  readonly holdings: Holdings = new Map();
  inbox: Notice[] = [];

  constructor(
    readonly agent: Agent,
    /** The workspace that it joined last. */
    public current: Workspace,
  ) {}
}

/** An agent's action, which waits for its result. */
export interface Client {
  readonly session: Session;
  readonly wait: Wait;
}

/** An operation that has been asked for and has not ended. As an alarm, it begins. */
export class Invocation implements Alarm {
  isAsync = false;
  /** That of its timer, if it has been scheduled. */
  number = -1;

  constructor(
    private readonly runner: { run(invocation: Invocation): void },
    readonly artifact: PlacedArtifact,
    /** Undefined only tries the waiting operations again. */
    readonly operation: string | undefined,
    readonly args: readonly (Term | undefined)[],
    readonly caller?: string,
    public client?: Client,
  ) {}

  ring(): void {
    this.runner.run(this);
  }
}

export class Places {
  readonly main = new Workspace(idOf(0), "/main");
  /** By their paths. */
  readonly workspaces = new Map([[this.main.path, this.main]]);
  readonly byId = new Map<string, Workspace | PlacedArtifact>([[this.main.id, this.main]]);
  readonly sessions = new Map<Agent, Session>();
  watches: Watch[] = [];
  /** Whether agents also get what CArtAgO 2 gave: `current_wsp`, and annotations that begin with the artifact's id. */
  isOldStyle = false;
  private idCount = 1;

  addArtifact(order: Order, workspace: Workspace, maker: Session | undefined): PlacedArtifact {
    mindMemory();
    const artifact = new PlacedArtifact(this.idCount++, order, workspace, maker);
    this.byId.set(artifact.id, artifact);
    workspace.artifacts.set(order.name, artifact);
    maker?.made.add(artifact);
    return artifact;
  }

  removeArtifact(artifact: PlacedArtifact): void {
    artifact.isDisposed = true;
    this.byId.delete(artifact.id);
    artifact.workspace.artifacts.delete(artifact.order.name);
    artifact.workspace.offer(artifact, []);
    artifact.maker?.made.delete(artifact);
  }

  artifactWith(id: string | undefined): PlacedArtifact | undefined {
    const found = this.byId.get(id!);
    return found instanceof PlacedArtifact ? found : undefined;
  }

  artifacts(): PlacedArtifact[] {
    return [...this.byId.values()].filter((each) => each instanceof PlacedArtifact);
  }

  addWorkspace(path: string): Workspace {
    const workspace = new Workspace(idOf(this.idCount++), path);
    this.workspaces.set(path, workspace);
    this.byId.set(workspace.id, workspace);
    return workspace;
  }

  /** By an id or a path. Failing those, a bare name stands for the first workspace that has it. */
  workspaceAt(reference: string, from: Workspace): Workspace | undefined {
    const found = this.byId.get(reference) ?? this.workspaces.get(resolved(reference, from));
    if (found instanceof Workspace) return found;
    return [...this.workspaces.values()].find(({ name }) => name === reference);
  }
}

/** Programs take ids for opaque atoms, which JaCaMo spells in the same way. */
function idOf(number: number): string {
  return `cobj_${number}`;
}

/** The full path for one that may be relative, and may have `.` and `..` in it. */
export function resolved(path: string, from: Workspace): string {
  const parts: string[] = [];
  for (const part of (path.startsWith("/") ? path : `${from.path}/${path}`).split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return `/${parts.join("/")}`;
}
