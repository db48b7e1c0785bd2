/* Environments written in TypeScript or JavaScript. They deal in plain values, and need import nothing. */
import type { Agent } from "../agent/agent.js";
import { PERCEIVED } from "../beliefs/belief.js";
import { addBelief, losePercept } from "../intentions/belief-update.js";
import { type Effect, isThenable } from "../intentions/mind.js";
import { Failure } from "../intentions/plan.js";
import type { Wait } from "../intentions/waiting.js";
import { MILLISECOND } from "../kernel/clock.js";
import { ProgramError } from "../kernel/diagnostic.js";
import type { Span } from "../kernel/source.js";
import { withAnnotations } from "../logic/annotations.js";
import { charactersOf } from "../logic/names.js";
import { fromThrown, type Plain, toPlain } from "../logic/plain.js";
import { TermSet } from "../logic/term-map.js";
import { type Structure, structure } from "../logic/term.js";
import type { Environment } from "../society/environment.js";
import { Percepts } from "./percepts.js";
import type { Society } from "../society/society.js";

export interface ActionRequest {
  readonly agent: string;
  readonly name: string;
  readonly args: readonly Plain[];
  /** Fires if the goal that waits for the action is dropped. */
  readonly signal: AbortSignal;
  /** Whether the action was pending when a snapshot was taken, and so may have been done in part. */
  readonly isRepeat: boolean;
}

export interface UserEnvironment {
  /** Called before any agent runs, with the arguments in the project file. */
  init?(world: World, ...args: (string | number)[]): void | Promise<void>;
  /** Returning `false`, or throwing, fails the action. Until a promise settles, only its intention waits. */
  act(action: ActionRequest, world: World): boolean | void | Promise<boolean | void>;
  stop?(): void;
}

/** What an environment can do in its society. */
export interface World {
  /** What one agent perceives or, without a name, what all do. */
  percepts(agent?: string): Percepts;
  /** Calls back after some logical time. */
  after(milliseconds: number, callback: () => void): void;
  /** Resolves after some logical time, so that an action can take time and a run still be repeated. */
  sleep(milliseconds: number): Promise<void>;
  /** From 0 up to 1, drawn from the run's seed. */
  random(): number;
  /** Logical time, in milliseconds. */
  now(): number;
  agents(): string[];
  print(text: string): void;
}

export class EnvironmentAdapter implements Environment, World {
  private readonly shared = new TermSet();
  private readonly sharedPercepts = new Percepts(
    () => this.shared,
    () => this.alertAll(),
  );
  /** What each agent perceives besides, by its name. */
  private readonly own = new Map<string, TermSet>();
  private readonly seen = new WeakMap<Agent, Structure[]>();
  /** Whether every agent has been told of a change that none has yet seen. */
  private areAllAlerted = false;

  constructor(
    private readonly society: Society,
    private readonly environment: UserEnvironment,
  ) {}

  act(agent: Agent, action: Structure, wait: Wait): Effect {
    return asEffect(this.society, (request) => this.environment.act(request, this))(
      agent,
      action,
      wait,
    );
  }

  perceive(agent: Agent): void {
    const { executive, beliefs } = agent;
    const current = [
      ...this.shared.keys(),
      ...(this.own.get(agent.name)?.keys() ?? []),
    ] as Structure[];
    const isCurrent = new TermSet(current);
    const lost = (this.seen.get(agent) ?? []).filter((percept) => !isCurrent.has(percept));
    this.seen.set(agent, current);
    this.areAllAlerted = false;
    const losses = lost.map((percept) => losePercept(executive, percept));
    const gains = current.map((percept) => addBelief(beliefs, withAnnotations(percept, PERCEIVED)));
    for (const event of [...losses, ...gains]) if (event) executive.post(event);
  }

  stop(): void {
    this.safely(() => this.environment.stop?.());
  }

  /** The next agent of this name is someone else. */
  forget({ name }: Agent): void {
    this.own.delete(name);
  }

  percepts(name?: string): Percepts {
    if (name === undefined) return this.sharedPercepts;
    const { own, society } = this;
    return new Percepts(
      () => own.get(name) ?? own.set(name, new TermSet()).get(name)!,
      () => alert(society.agents.get(name)),
    );
  }

  offered(): Structure[] {
    const all = [this.shared, ...this.own.values()].flatMap((literals) => literals.keys());
    return new TermSet(all).keys() as Structure[];
  }

  after(milliseconds: number, callback: () => void): void {
    this.society.after(milliseconds, () => this.safely(callback));
  }

  sleep(milliseconds: number): Promise<void> {
    return this.society.sleep(milliseconds);
  }

  random(): number {
    return this.society.random.fraction();
  }

  now(): number {
    return this.society.clock.microseconds / MILLISECOND;
  }

  agents(): string[] {
    return [...this.society.agents.keys()];
  }

  print(text: string): void {
    this.society.trace.emit("output", { text: `${text}\n` });
  }

  private alertAll(): void {
    if (!this.areAllAlerted) for (const agent of this.society.agents.values()) alert(agent);
    this.areAllAlerted = true;
  }

  private safely(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.society.trace.emit("warning", {
        diagnostic: {
          severity: "warning",
          message: `the environment threw ${String(error)}`,
          trouble: "unhandled-failure",
        },
      });
    }
  }
}

/** Starts a module's default export, an environment or a class of them, as the society's. */
export async function adoptEnvironment(
  society: Society,
  exported: unknown,
  name: string,
  span: Span,
  args: readonly (string | number)[] = [],
): Promise<void> {
  try {
    const isClass = typeof exported === "function" && exported.prototype !== undefined;
    const environment = (isClass ? new (exported as new () => unknown)() : exported) as
      UserEnvironment | undefined;
    if (typeof environment?.act !== "function")
      throw new ProgramError(
        `the default export of ${name} is not an object with act(action, world)`,
        { span },
      );
    const adapter = (society.environment = new EnvironmentAdapter(society, environment));
    await environment.init?.(adapter, ...args);
  } catch (error) {
    throw error instanceof ProgramError
      ? error
      : new ProgramError(`the environment threw ${String(error)} as it started`, { span });
  }
}

function alert(agent: Agent | undefined): void {
  if (!agent) return;
  agent.hasNewPercepts = true;
  agent.wake();
}

/** A user's code as an action that gives no values back. It fails if the code returns false. */
export function asEffect(
  society: Society,
  run: (request: ActionRequest) => unknown,
): Environment["act"] {
  return (agent, action, wait) =>
    guarded(
      society,
      agent,
      wait,
      () => run(requestFor(agent, action, wait)),
      (result) =>
        result !== false ||
        new Failure("action_failed", `the action ${agent.executive.conduct.print(action)} failed`),
    );
}

export function requestFor(agent: Agent, action: Structure, wait: Wait): ActionRequest {
  return {
    agent: agent.name,
    name: charactersOf(action.functor.name),
    args: action.args.map(toPlain),
    isRepeat: wait.isRepeat,
    get signal() {
      return wait.signal;
    },
  };
}

/** By which a failure plan reads the fields of what an action threw. */
export function thrownAnnotation(error: unknown): Structure {
  return structure("thrown", fromThrown(error));
}

/** Runs a user's code for an action. An exception fails the action, with a warning, and not the run. */
export function guarded<Result>(
  { trace }: Society,
  agent: Agent,
  wait: Wait,
  work: () => Result | Promise<Result>,
  interpret: (result: Result) => true | Failure,
): Effect {
  const span = wait.intention.top?.step?.span;
  const threw = (error: unknown): Failure => {
    const message = `the action ${agent.executive.conduct.print(wait.reason)} threw ${String(error)}`;
    // An action that gives up because it was cancelled has done nothing wrong.
    if (!wait.isAbandoned)
      trace.emit("warning", {
        diagnostic: { severity: "warning", message, span },
        agent: agent.name,
        span,
      });
    return new Failure("action_failed", message, [thrownAnnotation(error)], true);
  };
  try {
    const result = work();
    return isThenable(result)
      ? (result as PromiseLike<Result>).then(interpret).then(undefined, threw)
      : interpret(result);
  } catch (error) {
    return threw(error);
  }
}
