/* One agent's instance of a user's class: how it is made, called and saved. */
import { worldOf } from "../../../environments/environments.js";
import { OwnState, type SavedOwnState, stateIn } from "../../../environments/own-state.js";
import { REVIVAL, type Revival, TAPING } from "../../../environments/user-environment.js";
import { describeThrown, nearest, ProgramError } from "../../../kernel/diagnostic.js";
import type { Span } from "../../../kernel/source.js";
import { isThenable } from "../../../kernel/thenable.js";
import type { Plain } from "../../../logic/plain.js";
import type { CompilerRuntime } from "../compiler.js";
import type { AgentPlatform } from "../platform.js";
import { defaultExport, type ModuleSearch } from "../user-modules.js";
import {
  AGENT_METHODS,
  type AgentClass,
  type AgentClassExport,
  type AgentMethod,
} from "./agent-class.js";

export interface ClassRuntime extends ModuleSearch, Pick<CompilerRuntime, "society" | "warn"> {
  readonly platform: AgentPlatform;
  /** Those that the host has registered, by name. They come before any module. */
  readonly agentClasses: ReadonlyMap<string, AgentClassExport>;
}

export interface ClassName {
  readonly text: string;
  readonly span: Span | undefined;
}

/** Throws if there is no such class. */
export function agentClassNamed(runtime: ClassRuntime, { text, span }: ClassName): unknown {
  return runtime.agentClasses.get(text) ?? defaultExport(runtime, text, "agent class", span);
}

export class ClassInstance {
  private readonly ownState: OwnState | undefined;

  private constructor(
    readonly runtime: ClassRuntime,
    readonly name: ClassName,
    readonly methods: readonly AgentMethod[],
    private readonly object: AgentClass,
    /** The parts of a snapshot are not all there when this is made, so its state waits here for the first call. In a replay it stays. */
    public unrestored?: SavedOwnState,
  ) {
    const { original } = this;
    this.ownState = original && new OwnState(original, `the agent class ${name.text}`);
  }

  static create(runtime: ClassRuntime, name: ClassName): ClassInstance {
    const object = instantiate(agentClassNamed(runtime, name), name);
    const methods = AGENT_METHODS.filter((each) => typeof object[each] === "function");
    for (const own of methodNames(object)) {
      const meant = own === "checkMail" ? "socAcc" : nearest(own, AGENT_METHODS);
      if (meant && meant !== "init" && !methods.includes(meant as AgentMethod) && !isKnown(own))
        runtime.warn(`${name.text} has the method ${own}, which an agent never calls`, {
          span: name.span,
          fix: `Did you mean ${meant}?`,
        });
    }
    return new ClassInstance(runtime, name, methods, object);
  }

  static revive(
    runtime: ClassRuntime,
    name: ClassName,
    methods: readonly AgentMethod[],
    saved: SavedOwnState,
  ): ClassInstance {
    const exported = agentClassNamed(runtime, name) as { [REVIVAL]?: Revival } | undefined;
    const object = exported?.[REVIVAL]?.(methods) ?? instantiate(exported, name);
    // The module may have been edited since.
    const present = AGENT_METHODS.filter(
      (each) => typeof (object as AgentClass)[each] === "function",
    );
    return new ClassInstance(runtime, name, present, object, saved);
  }

  /** Throws whatever the method does. */
  call(method: AgentMethod, ...args: unknown[]): unknown {
    if (this.unrestored && this.original) this.restore(this.unrestored);
    const result = (this.object[method] as (...given: unknown[]) => unknown)(...args);
    if (!isThenable(result)) return result;
    void result.then(undefined, () => undefined);
    throw new TypeError("an agent cannot wait for a promise here");
  }

  save(): SavedOwnState {
    return this.unrestored ?? this.ownState?.save() ?? {};
  }

  private restore(saved: SavedOwnState): void {
    this.unrestored = undefined;
    this.ownState?.restoreFields(saved, worldOf(this.runtime.society));
    if (!saved.fields) this.original?.restore?.(stateIn(saved) as Plain);
  }

  /** The user's own object. A replay has none. */
  private get original(): AgentClass | undefined {
    const taping = (this.object as { [TAPING]?: { readonly original?: AgentClass } })[TAPING];
    return taping ? taping.original : this.object;
  }
}

function instantiate(exported: unknown, { text, span }: ClassName): AgentClass {
  if (typeof exported === "object" && exported !== null) return exported;
  if (typeof exported !== "function" || exported.prototype === undefined)
    throw new ProgramError(`the default export of ${text} is not a class or an object`, { span });
  try {
    return new (exported as new () => AgentClass)();
  } catch (error) {
    throw new ProgramError(`the constructor of ${text} threw ${describeThrown(error)}`, { span });
  }
}

function isKnown(method: string): boolean {
  return (AGENT_METHODS as readonly string[]).includes(method);
}

function methodNames(object: object): string[] {
  const inherited = Object.getPrototypeOf(object) as object | null;
  const holders = inherited && inherited !== Object.prototype ? [object, inherited] : [object];
  return holders.flatMap((holder) =>
    Object.entries(Object.getOwnPropertyDescriptors(holder)).flatMap(([name, { value }]) =>
      typeof value === "function" ? name : [],
    ),
  );
}
