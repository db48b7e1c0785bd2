/* The class that users' artifacts extend, after CArtAgO (Ricci, Piunti and Viroli 2011). */
import type { Picture } from "../../kernel/picture.js";
import type { Plain, Termlike } from "../../logic/plain.js";
import type { World } from "../world.js";
import { type Binding, bindingOf, Continuation, Objects, Refusal } from "./objects.js";
import type { Beginning } from "./protocol.js";

/** An artifact's observable properties. Those who focus on it hear of changes when the operation ends, waits or signals. */
export class Properties {
  /** @internal */
  constructor(private readonly binding: Binding) {}

  /** The first value of the first property of this name. */
  get<Value extends Plain = Plain>(name: string): Value {
    const [values] = this.all(name);
    if (!values) throw new RangeError(`${this.binding.name} has no property ${name}`);
    return values[0] as Value;
  }

  /** The values of each property of this name that begins so. */
  all<Values extends Plain[] = Plain[]>(name: string, ...beginning: Beginning): Values[] {
    const { world, id } = this.binding;
    return world.readings.artifacts.read(id, name, beginning) as Values[];
  }

  has(name: string, ...beginning: Beginning): boolean {
    return this.all(name, ...beginning).length > 0;
  }

  /** Makes this the only property of its name. Observers get events even if its values stay the same. */
  set(name: string, ...values: Termlike[]): this {
    this.binding.change("set", name, values);
    return this;
  }

  /** Adds one, beside any of the same name. */
  add(name: string, ...values: Termlike[]): this {
    this.binding.change("add", name, values);
    return this;
  }

  /** Gives new values to the first property of this name that begins so, or else adds one. */
  update(name: string, beginning: Beginning, ...values: Termlike[]): this {
    this.binding.change("update", name, beginning, values);
    return this;
  }

  /** Removes each property of this name that begins so. */
  remove(name: string, ...beginning: Beginning): this {
    this.binding.change("remove", name, beginning);
    return this;
  }

  /** Annotates the property that was last set, added or updated. */
  annotate(...annotations: Termlike[]): this {
    this.binding.change("annotate", annotations);
    return this;
  }
}

/**
 * A tool that agents share. Its methods are its operations, and what one returns goes to the action's unbound
 * variables: the value itself to one, and the items of an array to several. A method whose name begins with `_`
 * is internal.
 */
export class Artifact {
  /** @internal */
  static get objects(): Objects {
    return new Objects(this, Artifact.prototype);
  }

  /** Called once, with the arguments of the project file or of `makeArtifact`. */
  init?(...args: never[]): unknown;
  /** Called by `disposeArtifact`, and when the run ends. */
  dispose?(): void;
  picture?(): Picture;
  /** With `restoreState`, it takes the place of the saving of fields. */
  saveState?(): unknown;
  restoreState?(saved: never): void;

  get properties(): Properties {
    return new Properties(bindingOf(this));
  }

  get world(): World {
    return bindingOf(this).world;
  }

  get artifactName(): string {
    return bindingOf(this).name;
  }

  get artifactId(): string {
    return bindingOf(this).id;
  }

  /** The agent for whom the operation is done. An `async` operation must read it before its first `await`. */
  get caller(): string {
    const { request } = bindingOf(this);
    if (request?.caller !== undefined) return request.caller;
    throw new TypeError(
      request
        ? "there is no caller, since the project made this artifact"
        : "this.caller is known only in an operation, before its first await",
    );
  }

  /** Raises `+name(...values)`, which is no belief, in each agent that focuses on the artifact. */
  signal(name: string, ...values: Termlike[]): void {
    bindingOf(this).change("signal", undefined, name, values);
  }

  signalTo(agent: string, name: string, ...values: Termlike[]): void {
    bindingOf(this).change("signal", agent, name, values);
  }

  /** Fails the operation, and undoes the changes to properties that nobody has heard of. */
  fail(message: string, reason?: string, ...values: Termlike[]): never {
    throw new Refusal(message, reason === undefined ? reason : { name: reason, args: values });
  }

  /** An operation that returns this is called again each time that another has run. */
  retry(): Continuation {
    return new Continuation({ kind: "retry" });
  }

  /** Runs one of its operations after some logical time. If the result is returned, the caller waits for that one. */
  after(milliseconds: number, operation: string, ...args: (Termlike | undefined)[]): Continuation {
    return schedule(this, undefined, milliseconds, operation, args);
  }

  /** The same, at once, for another artifact: by its id, its name, or a port of `linkArtifacts`. */
  invoke(target: string, operation: string, ...args: (Termlike | undefined)[]): Continuation {
    return schedule(this, target, 0, operation, args);
  }

  /** Makes an artifact in the same workspace, and returns its id. Its `init` runs when this operation has returned. */
  makeArtifact(name: string, type: string, ...args: Termlike[]): string {
    return bindingOf(this).change("make", name, type, args) as string;
  }

  /** By its id or its name, when this operation has returned. By default it is this one. */
  disposeArtifact(target: string = bindingOf(this).id): void {
    bindingOf(this).change("dispose", target);
  }

  /** Prints a line under the artifact's name. */
  log(text: string): void {
    const { world, name } = bindingOf(this);
    world.print(`[${name}] ${text}`);
  }
}

function schedule(
  artifact: Artifact,
  ...what: [string | undefined, number, string, (Termlike | undefined)[]]
): Continuation {
  const number = bindingOf(artifact).change("schedule", ...what) as number | undefined;
  return new Continuation(number === undefined ? { kind: "done" } : { kind: "continued", number });
}
