/* The objects of artifacts' classes. They live outside the run, which reaches them only by requests. */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Picture } from "../../kernel/picture.js";
import { isThenable } from "../../kernel/thenable.js";
import type { Termlike } from "../../logic/plain.js";
import { codeFieldsOf, restoreFields, type SavedFields, saveFields } from "../fields.js";
import { changesBetween } from "../picture-changes.js";
import { refusingGenerator } from "../user-environment.js";
import type { World } from "../world.js";
import type { Change, Manual, Outcome, Reply, Request } from "./protocol.js";

type Method = (...args: unknown[]) => unknown;
type Members = Record<string, unknown>;

export type SavedObject = SavedFields | { readonly state: unknown };

/** The methods that the run calls by itself, and an agent cannot. */
const HOOKS = new Set(["constructor", "init", "dispose", "picture", "saveState", "restoreState"]);

/** What an operation returns in order to end later. */
export class Continuation {
  /** @internal */
  constructor(
    /** @internal */
    readonly outcome: Outcome,
  ) {}
}

/** What `fail` throws. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly reason: Termlike | undefined,
  ) {
    super(message);
  }
}

/** Ties an object to its place in a run. */
export class Binding {
  /** The request whose code is running. It is undefined after an `await`, when others may have come between. */
  request: Request | undefined = undefined;
  drawn: Picture | undefined = undefined;
  /** The fields that held functions when the object was new, and so will again in a restored one. */
  readonly methodFields: ReadonlySet<string>;

  constructor(
    readonly object: Members,
    readonly id: string,
    readonly name: string,
    public world: World,
  ) {
    this.methodFields = new Set(codeFieldsOf(object));
    bindings.set(object, this);
  }

  /** An object that has been disposed of, or that a snapshot has replaced, changes nothing. */
  change(...change: Change): number | string | undefined {
    const isLive = bindingsIn(this.world).get(this.id) === this;
    return isLive ? this.world.effects.changeArtifact(this.id, change) : undefined;
  }

  method(name: string): Method | undefined {
    const member = this.object[name];
    return typeof member === "function" ? (member as Method).bind(this.object) : undefined;
  }
}

const bindings = new WeakMap<object, Binding>();
const byRun = new WeakMap<object, Map<string, Binding>>();

/** All the worlds of a run, and a recorder's stand-ins for them, have one keeper of artifacts. */
function bindingsIn({ readings: { artifacts } }: World): Map<string, Binding> {
  return byRun.get(artifacts) ?? byRun.set(artifacts, new Map()).get(artifacts)!;
}

export function bindingOf(object: object): Binding {
  const binding = bindings.get(object);
  if (binding) return binding;
  throw new TypeError("an artifact is not in a workspace until its init is called");
}

/** The objects of one class. */
export class Objects {
  constructor(
    private readonly type: new () => object,
    /** The prototype whose methods, and those above it, are no operations. */
    private readonly base: object,
  ) {}

  serve(world: World, request: Request): Reply | PromiseLike<Reply> {
    const { id, operation, args, name } = request;
    const binding = name === undefined ? bindingsIn(world).get(id)! : this.create(world, id, name);
    const reply = (outcome: Outcome): Reply =>
      request.draws ? { ...outcome, ...redrawn(binding) } : outcome;
    const returned = (value: unknown): Reply =>
      reply(value instanceof Continuation ? value.outcome : { kind: "done", value });
    const threw = (error: unknown): Reply => {
      if (!(error instanceof Refusal)) throw error;
      return reply({ kind: "failed", message: error.message, reason: error.reason });
    };
    const outer = binding.request;
    binding.world = world;
    binding.request = request;
    try {
      if (name !== undefined) binding.change("describe", this.manualOf(binding));
      const method = binding.method(operation);
      if (!method && operation !== "init") throw new RangeError("there is no such method");
      const result = refusingGenerator("an operation", method?.(...args));
      return isThenable(result) ? result.then(returned, threw) : returned(result);
    } catch (error) {
      return threw(error);
    } finally {
      binding.request = outer;
    }
  }

  /** Lets go of the object of an artifact that has been disposed of. */
  forget(world: World, id: string): void {
    bindingsIn(world).delete(id);
  }

  draw(world: World, id: string): Picture | undefined {
    return bindingsIn(world).get(id)?.method("picture")?.() as Picture | undefined;
  }

  /** Undefined for an artifact whose `init` is yet to begin. */
  save(world: World, id: string): SavedObject | undefined {
    const binding = bindingsIn(world).get(id);
    if (!binding) return undefined;
    const refuse = (cause: string): never => {
      throw new ProgramError(
        `the run cannot be saved, since the artifact ${binding.name} ${cause}`,
        {
          fix: "Keep its state in plain fields, or give it both saveState() and restoreState(saved).",
        },
      );
    };
    const saveState = binding.method("saveState");
    if (!saveState)
      return saveFields(binding.object, { base: this.base, fixed: binding.methodFields }, refuse);
    if (!binding.method("restoreState")) refuse("has saveState but no restoreState");
    return { state: saveState() };
  }

  /** Makes the object again, without `init`, in place of any that the run has. */
  revive(world: World, id: string, name: string, saved: SavedObject): Manual {
    const binding = this.create(world, id, name);
    if ("state" in saved) binding.method("restoreState")?.(saved.state);
    else restoreFields(binding.object, this.base, saved, world);
    return this.manualOf(binding);
  }

  private create(world: World, id: string, name: string): Binding {
    const binding = new Binding(new this.type() as Members, id, name, world);
    bindingsIn(world).set(id, binding);
    return binding;
  }

  private manualOf(binding: Binding): Manual {
    const operations = new Map<string, number>();
    for (
      let at: object = binding.object;
      at !== this.base;
      at = Object.getPrototypeOf(at) as object
    )
      for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(at)))
        if (typeof value === "function" && !HOOKS.has(name) && !operations.has(name))
          operations.set(name, (value as Method).length);
    const has = (hook: string): boolean => binding.method(hook) !== undefined;
    return { operations: [...operations], hasPicture: has("picture"), hasDispose: has("dispose") };
  }
}

/** A picture that throws must not change the run, since without a recorder it would not have been drawn. */
function redrawn(binding: Binding): Pick<Reply, "picture"> {
  const { drawn } = binding;
  try {
    const draw = binding.method("picture");
    if (!draw) return {};
    binding.drawn = structuredClone(draw()) as Picture | undefined;
    return { picture: changesBetween(drawn, binding.drawn) };
  } catch {
    return {};
  }
}
