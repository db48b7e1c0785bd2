/* `openSociety`: a society that is kept in a file, and goes on from there in the next process. */
import { types } from "node:util";
import type { Agent } from "../../agent/agent.js";
import type { Artifact } from "../../environments/artifacts/artifact.js";
import { addEnvironment } from "../../environments/environments.js";
import { isEnvironment, type UserEnvironment } from "../../environments/user-environment.js";
import { MILLISECOND } from "../../kernel/clock.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { checkAmount, checkOptions, checkType } from "../../kernel/options.js";
import type { Picture } from "../../kernel/picture.js";
import type { EventKind } from "../../kernel/trace.js";
import type { AgentClassExport } from "../../languages/agentspeak/agent-classes/agent-class.js";
import { ClassSelectors } from "../../languages/agentspeak/agent-classes/class-selectors.js";
import type { UserAction } from "../../languages/agentspeak/user-actions.js";
import type { UserFunction } from "../../languages/agentspeak/user-functions.js";
import { placed } from "../../library/errors.js";
import type { Happening } from "../../library/events.js";
import { ALL_FEATURES } from "../../library/features/all.js";
import type { Outcome, Values } from "../../library/goals.js";
import { isProject } from "../../library/languages.js";
import { parsed, type Program } from "../../library/programs.js";
import {
  type AgentOptions,
  checkSocietyOptions,
  filesOf,
  type RunOptions,
  Society,
  type SocietyOptions,
} from "../../library/society.js";
import {
  checkToolOptions,
  Toolbox,
  type ToolClient,
  type ToolOptions,
  type ToolTable,
} from "../../library/tools.js";
import type { RunEnd } from "../../society/society.js";
import { TOOL_ACTION } from "../../society/tool.js";
import type { GoalRecord } from "../../tools/journal/goals.js";
import { giveHostCode } from "../../tools/journal/host-code.js";
import { storedProgram } from "../../tools/journal/stored-code.js";
import { exportsOf, outlineOf, standIn } from "../../tools/replay/stand-ins.js";
import { nodeFiles } from "../files.js";
import type { StoredGoal } from "./awaited-goals.js";
import { deploying } from "./deploying.js";
import { HostInputs } from "./host-inputs.js";
import { Journal, USUAL_GRACE } from "./journal.js";
import { SqliteStore } from "./sqlite-store.js";
import { StoredAgent } from "./stored-agent.js";

export interface StoreOptions extends Omit<SocietyOptions, "features"> {
  /** The path of its SQLite file, which is made if it is not there. */
  readonly store: string;
  /** The path of a `.mas2j` or `.jcm` project. With this, `files` is the file system by default. */
  readonly project?: string | undefined;
  /** The host's code, by name. It is given here because the stored agents need it before they can be restored. */
  readonly actions?: Readonly<Record<string, UserAction>> | undefined;
  readonly functions?: Readonly<Record<string, UserFunction>> | undefined;
  readonly agentClasses?: Readonly<Record<string, AgentClassExport>> | undefined;
  readonly artifacts?: Readonly<Record<string, new () => Artifact>> | undefined;
  readonly environments?: readonly UserEnvironment[] | undefined;
  /** How many of the latest goals' outcomes are sure to be kept. The default is 100,000. */
  readonly keptOutcomes?: number | undefined;
}

export interface CloseOptions {
  /** The real time that actions under way are given to end, in milliseconds. The default is 5,000. */
  readonly graceMs?: number | undefined;
}

const OWN_OPTIONS = [
  "store",
  "project",
  "actions",
  "functions",
  "agentClasses",
  "artifacts",
  "environments",
  "keptOutcomes",
];

/** Opens a store, and goes on from whatever it holds. If it throws, the store is as it was. */
export async function openSociety(options: StoreOptions): Promise<StoredSociety> {
  const {
    store,
    project,
    actions,
    functions,
    agentClasses,
    artifacts,
    environments = [],
    keptOutcomes,
    ...rest
  } = checked(options);
  const files = filesOf(rest.files ?? (project === undefined ? undefined : nodeFiles));
  const source = project === undefined ? undefined : files.read(project);
  if (project !== undefined && !(source && isProject(project)))
    throw new ProgramError(`there is no .mas2j or .jcm file ${project}`);
  const settings = { ...rest, history: rest.history ?? true };
  const journal = new Journal(await SqliteStore.open(store, keptOutcomes).catch(rethrown), rest);
  try {
    const library = new Society(
      { ...settings, files: journal.files(files) },
      ALL_FEATURES,
      journal,
    );
    const { society, runtime } = library.host;
    const toolbox = new Toolbox(society, (table) => stored.takeTools(table));
    const code = {
      actions: { ...actions, [TOOL_ACTION]: toolbox.action },
      functions,
      agentClasses,
      artifacts,
    };
    const addCode = async (): Promise<void> => {
      const outlines = Object.entries(code).map(([kind, each = {}]) => [kind, exportsOf(each)]);
      journal.hostCode = Object.fromEntries(outlines) as Journal["hostCode"];
      giveHostCode(library, journal.hostCode, code, journal.call);
      for (const each of environments)
        await addEnvironment(society, standIn(each, outlineOf(each), journal.call)).start([]);
    };
    const setUp = deploying(journal, source ? [source] : []);
    await journal.open(runtime, {
      start: () => addCode().then(() => setUp.start()),
      prepare: (saved) => addCode().then(() => setUp.prepare(saved)),
      resume: () => (Object.assign(society.limits, rest.limits), setUp.resume()),
    });
    const stored: StoredSociety = new StoredSociety(
      new HostInputs(journal, library, code.actions),
      toolbox,
    );
    return stored;
  } catch (error) {
    await journal.store.close();
    return rethrown(error);
  }
}

function rethrown(error: unknown): never {
  throw placed(error);
}

function checked(options: StoreOptions): StoreOptions {
  const { store, actions = {}, functions = {}, artifacts = {}, environments = [] } = options ?? {};
  checkType("store", store ?? null, "string");
  if (store === "" || store === ":memory:") throw new TypeError("store must be the path of a file");
  checkSocietyOptions(options, OWN_OPTIONS);
  checkType("project", options.project, "string");
  checkAmount("keptOutcomes", options.keptOutcomes, 1);
  for (const [name, each] of [actions, functions, artifacts].flatMap(Object.entries<unknown>))
    checkType(name, each ?? null, "function");
  if (!Array.isArray(environments) || !environments.every(isEnvironment))
    throw new TypeError(
      "environments must be an array of objects that have act(action, world), or actions",
    );
  return options;
}

/** A stored agent keeps its class, which has state of its own. Naming another must not seem to have worked. */
function checkClass(agent: Agent | undefined, agentClass: string | null): void {
  if (!agent || agentClass === null) return;
  const { selectors } = agent.executive.conduct;
  const instances = selectors instanceof ClassSelectors ? selectors.instances : [];
  if (instances.some(({ name }) => name.text === agentClass)) return;
  throw new ProgramError(`${agent.name} was not started with the class ${agentClass}`, {
    fix: "A stored agent's class cannot be changed. Remove the agent first, or add one with another name.",
  });
}

export class StoredSociety {
  /** By agent: the text of the program that this process has given it. */
  private readonly given = new WeakMap<object, string>();

  /** @internal */
  keepsToolCalls = false;

  /** @internal */
  constructor(
    private readonly inputs: HostInputs,
    /** @internal */
    readonly toolbox: Toolbox,
  ) {}

  /** @internal */
  get library(): Society {
    return this.inputs.library;
  }

  /** Logical time, in milliseconds. It keeps up with real time, whether or not any process has the store open. */
  get now(): number {
    return this.inputs.journal.microseconds / MILLISECOND;
  }

  get agents(): StoredAgent[] {
    return this.inputs.library.agents.map(({ name }) => new StoredAgent(this.inputs, name));
  }

  /** The goals that the host has given, and that are not over. */
  get goals(): Omit<GoalRecord, "outcome">[] {
    this.inputs.journal.checkOpen();
    const pending = [...this.inputs.journal.extensions.goals.pending.values()];
    return pending.flatMap(({ id, agent, text }) =>
      text === undefined ? [] : { id, agent: agent.name, goal: text },
    );
  }

  get stuck(): string[] {
    return this.inputs.library.stuck;
  }

  /** Adds an agent. If the store has one of that name, it takes on this program in place of its own. */
  agent(name: string, program: Program, options: AgentOptions = {}): StoredAgent {
    const { inputs, given } = this;
    const { host } = inputs.library;
    checkType("an agent's name", name ?? null, "string");
    checkOptions("option", options, ["language", "file", "table", "agentClass"]);
    const { agentClass = null, ...programOptions } = options;
    checkType("agentClass", agentClass ?? undefined, "string");
    // An empty program would take a stored agent's plans away.
    if (program === undefined) throw new TypeError("give the agent's program, or use find");
    const stored = storedProgram(
      host.reporting(() => parsed(host.features, name, program, programOptions)),
    );
    const text = JSON.stringify(stored);
    inputs.soon(() => {
      checkClass(host.society.agents.get(name), agentClass);
      if (given.get(host.society.agents.get(name) ?? {}) === text) return;
      inputs.change("agent", [name, stored, agentClass]);
      given.set(host.society.agents.get(name) ?? {}, text);
    });
    return new StoredAgent(inputs, name);
  }

  /** As in any society. It is to be called in each process, before the society is run. */
  async tools(client: ToolClient, options: ToolOptions = {}): Promise<void> {
    checkToolOptions(client, options);
    await this.toolbox.follow(client, options);
  }

  /** @internal */
  takeTools(table: ToolTable): void {
    this.inputs.change("tools", [table, this.keepsToolCalls]);
  }

  find(name: string): StoredAgent | undefined {
    return this.inputs.library.find(name) && new StoredAgent(this.inputs, name);
  }

  /** The goal with this id, whichever process gave it. Undefined if there has been none, or its outcome is no longer kept. */
  goal<Variables = Values>(id: string): StoredGoal<Variables> | undefined {
    const { goals } = this.inputs;
    checkType("a goal's id", id ?? null, "string");
    const record = goals.record(id);
    return record && goals.handle(id, record.outcome);
  }

  /** Runs the society until the goal with this id is over. After `stuck`, the goal stays. */
  async outcome<Variables = Values>(id: string): Promise<Outcome<Variables>> {
    const goal = this.goal<Variables>(id);
    if (!goal) throw new ProgramError(`no goal is known by the id ${id}`);
    return this.inputs.goals.follow(goal);
  }

  /** All that the work tells, posts or adds goes to disk as one, when it returns or throws. It must not be asynchronous. */
  batch<Result>(work: () => Result): Result {
    checkType("the work", work ?? null, "function");
    if (types.isAsyncFunction(work))
      throw new TypeError("a batch cannot be async, since it would end at its first await");
    return this.inputs.journal.together(work);
  }

  on<Kind extends EventKind = EventKind>(
    kinds: Kind | readonly Kind[] | "all",
    listener: (event: Happening<Kind>) => void,
  ): () => void {
    const { library, journal } = this.inputs;
    checkType("a listener", listener ?? null, "function");
    return library.on(kinds, (event) => journal.aside(() => listener(event)));
  }

  pictures(): Picture[] {
    const { library, journal } = this.inputs;
    return journal.aside(() => library.pictures());
  }

  /** It also returns `stopped` when the society is closed. It is rejected if the store cannot be written. */
  async run(options?: RunOptions): Promise<RunEnd> {
    const { library, journal } = this.inputs;
    journal.checkOpen();
    journal.catchUp();
    const end = await library.run(options);
    if (end === "stopped" && !journal.isClosing) await journal.commit();
    return end;
  }

  /** Lets go of the store. Agents, goals and waits stay in it, for the next process. */
  async close(options: CloseOptions = {}): Promise<void> {
    checkOptions("option", options, ["graceMs"]);
    checkAmount("graceMs", options.graceMs);
    return this.inputs.journal.close(options.graceMs ?? USUAL_GRACE);
  }
}
