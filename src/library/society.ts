import type { Agent as Mind } from "../agent/agent.js";
import type { Artifact } from "../environments/artifacts/artifact.js";
import { stuckGoalsOf } from "../explain/stuck.js";
import { MILLISECOND } from "../kernel/clock.js";
import { describe, ProgramError } from "../kernel/diagnostic.js";
import { DEFAULT_LIMITS } from "../kernel/limits.js";
import type { Picture } from "../kernel/picture.js";
import { type Files, Source } from "../kernel/source.js";
import type { EventKind } from "../kernel/trace.js";
import type { AgentClassExport } from "../languages/agentspeak/agent-classes/agent-class.js";
import { giveClasses } from "../languages/agentspeak/agent-classes/class-selectors.js";
import {
  asAction,
  asOutsideAction,
  type UserAction,
} from "../languages/agentspeak/user-actions.js";
import { asFunction, type UserFunction } from "../languages/agentspeak/user-functions.js";
import { exhibitsOf, type Warn, warningOnce } from "../pictures/gallery.js";
import { SEARCHES } from "../search/motivation.js";
import { parseDate } from "../society/calendar.js";
import type { Snapshot } from "../society/snapshots/snapshot.js";
import type { RunEnd } from "../society/society.js";
import { addEnvironment, dropEnvironment } from "../environments/environments.js";
import { isEnvironment, type UserEnvironment } from "../environments/user-environment.js";
import type { World } from "../environments/world.js";
import { TOOL_ACTION } from "../society/tool.js";
import { Agent } from "./agent.js";
import { EVENT_KINDS } from "./event-kinds.js";
import { type Happening, happening } from "./events.js";
import { type Feature, type Features, given, withFeatures } from "./features/features.js";
import { Host, type HostOptions } from "./host.js";
import type { Program, ProgramOptions } from "./programs.js";
import { memoryFiles } from "./memory-files.js";
import { checkAmount, checkChoice, checkOptions, checkType } from "../kernel/options.js";
import { checkToolOptions, Toolbox, type ToolClient, type ToolOptions } from "./tools.js";

export interface SocietyOptions extends Omit<HostOptions, "files" | "date" | "journal"> {
  /** Pins the date at which the calendar starts: a `Date`, milliseconds since 1970, or ISO 8601. */
  readonly date?: Date | number | string | undefined;
  /** What programs can include: texts by their paths, or a reader. By default there is nothing. */
  readonly files?: Files | Readonly<Record<string, string>> | undefined;
  /** What to add to a small entry point, from `conatus/features`. */
  readonly features?: readonly Feature[] | undefined;
  /** Where printed lines and warnings go. By default, the global console. */
  readonly console?: { log(line: string): void; warn(line: string): void } | null | undefined;
}

export interface AgentOptions extends ProgramOptions {
  /** The name of a class that makes its choices, as given to `society.agentClass`. */
  readonly agentClass?: string | undefined;
}

export interface AdvanceOptions {
  /** The real time that it may take, in milliseconds. At least one cycle is always run. */
  readonly budgetMs?: number | undefined;
}

/** How far `advance` got. */
export interface Advance {
  /** The logical time that has passed. */
  readonly milliseconds: number;
  /** False if the budget ran out first. The next call goes on from there. */
  readonly isComplete: boolean;
}

export interface RestoreOptions {
  /** Edited AgentSpeak programs, each under the name of an agent or of the file that agents started from. */
  readonly programs?: Readonly<Record<string, Program>> | undefined;
}

export interface RunOptions {
  /** Returns after this much logical time. */
  readonly milliseconds?: number | undefined;
  /** Returns as soon as this holds. It is asked between cycles. */
  readonly until?: (() => boolean) | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Waits for the host, in place of returning, when nothing is left to do. */
  readonly keepAlive?: boolean | undefined;
}

/** Agents that share a clock, a source of chance and an environment, and nothing with any other society. */
export type CreateSociety = (options?: SocietyOptions) => Society;

export function createSocietyWith(features: Features): CreateSociety {
  return (options = {}) => {
    checkSocietyOptions(options, ["features"]);
    return new Society(options, withFeatures(features, options.features));
  };
}

/** `others` are further options that it may have. */
export function checkSocietyOptions(options: SocietyOptions, others: readonly string[]): void {
  const switches = ["fast", "history", "events"] as const;
  checkOptions("option", options, [
    "seed",
    "files",
    "console",
    "limits",
    "search",
    "date",
    ...switches,
    ...others,
  ]);
  const { seed = 1, search = "beam", limits = {} } = options;
  if (!Number.isInteger(seed))
    throw new TypeError(`seed must be a whole number, not ${JSON.stringify(seed)}`);
  for (const name of switches) checkType(name, options[name], "boolean");
  checkChoice("search", search, SEARCHES);
  checkOptions("limit", limits, Object.keys(DEFAULT_LIMITS));
  for (const [name, value] of Object.entries(limits))
    checkAmount(`the limit ${name}`, value ?? NaN);
}

export function filesOf(files: SocietyOptions["files"]): Files {
  if (typeof files?.read !== "function") return memoryFiles(files as Record<string, string>);
  const reader = files as Files;
  const others = (["list", "write", "save", "restore", "import"] as const).flatMap((name) =>
    reader[name] ? [[name, reader[name].bind(reader)] as const] : [],
  );
  return {
    ...Object.fromEntries(others),
    read(path, from) {
      const source = reader.read(path, from) ?? undefined;
      if (source === undefined || typeof source.text === "string") return source;
      throw new TypeError(
        "files.read must return a new Source(path, text) or undefined, and cannot be async",
      );
    },
  };
}

function millisecondsOf(date: Date | number | string): number {
  const time = typeof date === "string" ? parseDate(date) : new Date(date).getTime();
  if (time !== undefined && !Number.isNaN(time)) return time;
  throw new TypeError(`${String(date)} is not a date such as 2030-05-17 or 2030-05-17T09:30Z`);
}

export class Society {
  /** What its programs read, and where `.save_agent` writes. */
  readonly files: Files;
  /** @internal */
  readonly host: Host;
  private readonly handles = new WeakMap<Mind, Agent>();
  private lazyToolbox: Toolbox | undefined = undefined;
  private warnOfPicture: Warn | undefined = undefined;

  /** @internal */
  constructor(
    { files, date, console: output = console, ...options }: SocietyOptions,
    features: Features,
    journal?: HostOptions["journal"],
  ) {
    this.files = filesOf(files);
    this.host = new Host(
      {
        ...options,
        date: date === undefined ? date : millisecondsOf(date),
        files: this.files,
        journal,
      },
      features,
    );
    const { trace } = this.host.society;
    if (!output) return;
    trace.subscribe(({ agent, text }) => output.log(`[${agent}] ${text}`), ["log"]);
    trace.subscribe(({ text }) => output.log(text.replace(/\n$/, "")), ["output", "reply"]);
    trace.subscribe(({ diagnostic }) => output.warn(describe(diagnostic)), ["warning"]);
  }

  /** Logical time, in milliseconds. */
  get now(): number {
    this.host.society.keepUp();
    return this.host.society.clock.microseconds / MILLISECOND;
  }

  /** Those that plans have created too. */
  get agents(): Agent[] {
    return [...this.host.society.agents.values()].map((mind) => this.handleOf(mind));
  }

  /** The goals that cannot go on, each in a sentence. It has a meaning only when the society is quiet. */
  get stuck(): string[] {
    return [...this.host.society.agents.values()].flatMap(stuckGoalsOf).map(describe);
  }

  /** @internal */
  get toolbox(): Toolbox {
    const { society } = this.host;
    if (!this.lazyToolbox) {
      this.lazyToolbox = new Toolbox(society, (table) => (society.tools = new Map(table)));
      this.action(TOOL_ACTION, this.lazyToolbox.action);
    }
    return this.lazyToolbox;
  }

  /** Adds an agent. If its program has a mistake, nothing is added. */
  agent(name: string, program: Program = "", options: AgentOptions = {}): Agent {
    const { host } = this;
    checkType("an agent's name", name ?? null, "string");
    checkOptions("option", options, ["language", "file", "table", "agentClass"]);
    const { agentClass, ...programOptions } = options;
    checkType("agentClass", agentClass, "string");
    return host.reporting(() => {
      if (host.society.agents.has(name))
        throw new ProgramError(`there is already an agent ${name}`);
      const mind = host.runtime.createAgent(name, host.link(name, program, programOptions));
      if (agentClass !== undefined)
        giveClasses(host.runtime, mind, [{ text: agentClass, span: undefined }]);
      return this.handleOf(mind);
    });
  }

  find(name: string): Agent | undefined {
    const mind = this.host.society.agents.get(name);
    return mind && this.handleOf(mind);
  }

  /** Adds the agents of a `.mas2j` or `.jcm` project, whose sources are among the society's files. */
  project(
    text: string,
    file = /^\s*mas\s/m.test(text) ? "project.jcm" : "project.mas2j",
  ): Promise<void> {
    const { runtime, features } = this.host;
    const start = async (): Promise<void> =>
      given(features.startProject, "projects")(runtime, new Source(file, text));
    return this.host.reportingLater(start());
  }

  /** An action for plans and acts. */
  action(name: string, run: UserAction): this {
    const { runtime, society } = this.host;
    checkType("an action", run ?? null, "function");
    runtime.actions.register(asAction(name, run));
    society.actions.set(name, asOutsideAction(society, run));
    this.host.actions.set(name, run);
    return this;
  }

  /** Makes each tool of a connected MCP client an action, and follows changes to their list. */
  async tools(client: ToolClient, options: ToolOptions = {}): Promise<void> {
    checkToolOptions(client, options);
    await this.toolbox.follow(client, options);
  }

  /** A class that makes agents' choices. The option `agentClass`, a project or `.create_agent` can then name it. */
  agentClass(name: string, agentClass: AgentClassExport): this {
    checkType("a class's name", name ?? null, "string");
    if (typeof agentClass !== "function" && (typeof agentClass !== "object" || !agentClass))
      throw new TypeError("an agent class must be a class or an object");
    this.host.runtime.agentClasses.set(name, agentClass);
    return this;
  }

  /** A function for the expressions of programs that are added later. */
  function(name: string, compute: UserFunction): this {
    checkType("a function", compute ?? null, "function");
    this.host.runtime.functions.register(name, () => true, asFunction(name, compute));
    return this;
  }

  /** Adds an environment, beside any that it has. Returns its world. If `init` throws, nothing is added; if it rejects, so does the run. */
  environment(environment: UserEnvironment): World {
    const { society } = this.host;
    if (typeof environment === "function" && !isEnvironment(environment))
      throw new TypeError("give an instance of the environment, and not its class");
    if (!isEnvironment(environment))
      throw new TypeError("an environment must have a method act(action, world), or actions");
    const adapter = addEnvironment(society, environment);
    try {
      const starting = adapter.start([])?.catch((error: unknown) => {
        dropEnvironment(adapter);
        this.host.throwLater(error);
      });
      if (starting) society.holdUntil(starting);
    } catch (error) {
      dropEnvironment(adapter);
      throw error;
    }
    return adapter.world;
  }

  /** What its worlds and environments look like now, as checked copies. A flaw in one is a warning, once. */
  pictures(): Picture[] {
    const { society } = this.host;
    this.warnOfPicture ??= warningOnce((diagnostic) =>
      society.trace.emit("warning", { diagnostic }),
    );
    return exhibitsOf(society, this.warnOfPicture).map(({ picture }) => picture);
  }

  /** A class that `makeArtifact` and project files can name as `type`, in place of a module. */
  artifact(type: string, definition: new () => Artifact): this {
    const { host } = this;
    checkType("an artifact's type", type ?? null, "string");
    host.reporting(() =>
      given(host.features.addArtifactClass, "projects")(host.runtime, type, definition),
    );
    return this;
  }

  /** Listens to one kind of event, or several, or `"all"`. Returns the function that stops listening. */
  on<Kind extends EventKind = EventKind>(
    kinds: Kind | readonly Kind[] | "all",
    listener: (event: Happening<Kind>) => void,
  ): () => void {
    const { host } = this;
    if (kinds !== "all")
      for (const kind of [kinds].flat()) checkChoice("kind of event", kind, EVENT_KINDS);
    checkType("a listener", listener ?? null, "function");
    return host.society.trace.subscribe<Kind>(
      (event) => {
        host.listening++;
        try {
          listener(happening(event));
        } catch (error) {
          // To unwind a cycle would lose an intention or an event. A store goes on from its last commit instead.
          if (host.society.journal) throw error;
          host.throwLater(error);
        } finally {
          host.listening--;
        }
      },
      kinds === "all" ? undefined : typeof kinds === "string" ? [kinds] : kinds,
    );
  }

  /** Gives one agent one cycle; if all are idle, the clock first jumps to the next timer. Returns whether any could. */
  step(): boolean {
    return this.driving((society) => {
      society.outside.endFrame();
      return society.stepOrJump();
    });
  }

  /** Lets so much logical time pass at once, as for a frame of a game, or as much of it as the budget allows. */
  advance(milliseconds: number, options: AdvanceOptions = {}): Advance {
    checkAmount("the time to advance", milliseconds ?? NaN);
    checkOptions("option", options, ["budgetMs"]);
    checkAmount("budgetMs", options.budgetMs);
    return this.driving((society) => {
      const start = society.clock.microseconds;
      const end = start + milliseconds * MILLISECOND;
      // A host that subtracts what has passed gathers rounding errors, which must not reach the clock.
      const whole = Math.abs(end - Math.round(end)) < 1e-4 ? Math.round(end) : end;
      const frameEnd = society.outside.beginFrame(whole);
      const isComplete = society.advance(whole, options.budgetMs);
      // A host that never finishes its frames must not hold its actions back for ever.
      if (isComplete || society.clock.microseconds > frameEnd) society.outside.endFrame();
      return { milliseconds: (society.clock.microseconds - start) / MILLISECOND, isComplete };
    });
  }

  /** Runs until nothing more can happen, in slices between which the host has its turn. */
  async run(options: RunOptions = {}): Promise<RunEnd> {
    checkOptions("option", options, ["signal", "milliseconds", "until", "keepAlive"]);
    const { milliseconds, until, signal, keepAlive } = options;
    const { host } = this;
    checkAmount("milliseconds", milliseconds);
    host.rethrow();
    checkType("until", until, "function");
    if (Object.prototype.toString.call(until) === "[object AsyncFunction]")
      throw new TypeError("until cannot be async, since its promise would count as true");
    checkType("keepAlive", keepAlive, "boolean");
    host.society.keepUp();
    if (signal?.aborted) return "paused";
    const { end, cancel } = host.driver.request({ milliseconds, until });
    const release = keepAlive ? host.society.keepAlive() : undefined;
    signal?.addEventListener("abort", cancel);
    try {
      return await host.reportingLater(end);
    } finally {
      signal?.removeEventListener("abort", cancel);
      release?.();
    }
  }

  /** The whole state of the run as a JSON value. The run itself is not disturbed. */
  snapshot(): Snapshot {
    const { snapshots, records } = this.host.features;
    return this.driving(
      (society) => given(snapshots, "snapshots").takeSnapshot(society, records),
      "saved",
    );
  }

  /**
   * Goes on from a snapshot, in place of whatever it was doing. It must have the same actions, functions and
   * environment as the society that was saved. If it throws, the society is as it was.
   */
  restore(snapshot: unknown, options: RestoreOptions = {}): void {
    checkOptions("option", options, ["programs"]);
    this.driving(() => this.host.restore(snapshot, options.programs ?? {}), "restored");
    // The servers' tools are those of now.
    if (this.lazyToolbox) this.host.society.tools = new Map(this.lazyToolbox.table);
  }

  /** Ends the run for good. Every goal is dropped, so the signals of actions under way fire. */
  stop(): void {
    const { host } = this;
    host.society.stop();
    // From an action or a listener, the cycle or the change that is under way ends first.
    if (host.society.current || host.listening > 0) queueMicrotask(() => host.windUp());
    else host.reporting(() => host.windUp());
  }

  private driving<Result>(work: (society: Host["society"]) => Result, verb = "stepped"): Result {
    const { host } = this;
    if (host.society.current || host.listening > 0)
      throw new Error(`a society cannot be ${verb} from one of its own actions or listeners`);
    const result = host.reporting(() => work(host.society));
    host.windUp();
    return result;
  }

  private handleOf(mind: Mind): Agent {
    if (!this.handles.has(mind)) this.handles.set(mind, new Agent(this.host, mind));
    return this.handles.get(mind)!;
  }
}
