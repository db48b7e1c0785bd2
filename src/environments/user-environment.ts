/* Environments written in TypeScript or JavaScript. They deal in plain values, and need import nothing. */
import type { Agent } from "../agent/agent.js";
import type { Effect, Wait } from "../intentions/configuration.js";
import { Failure } from "../intentions/step-result.js";
import { MILLISECOND } from "../kernel/clock.js";
import { describeThrown, ProgramError } from "../kernel/diagnostic.js";
import { state } from "../kernel/record-types.js";
import type { Span } from "../kernel/source.js";
import { isThenable } from "../kernel/thenable.js";
import { charactersOf } from "../logic/names.js";
import { fromPlain, fromThrown, json, type Plain, type Termlike, toPlain } from "../logic/plain.js";
import { TermSet } from "../logic/term-map.js";
import { type Structure, structure, type Term } from "../logic/term.js";
import type { Environment } from "../society/environment.js";
import { Perception } from "./perception.js";
import { Percepts, PerceptSet } from "./percepts.js";
import type { Participant, Society } from "../society/society.js";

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
  /** Its own state as a JSON value, for a snapshot. Percepts are saved without it. */
  save?(): Termlike | undefined;
  /** Replaces its state with what `save` gave, and sets its timers again. It is first called on a copy of the society, as a trial. */
  restore?(saved: Plain, world: World): void;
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

export interface SavedEnvironment {
  readonly shared: PerceptSet;
  readonly own: Map<string, PerceptSet>;
  readonly value: Term | undefined;
}

/** An agent's own percepts come after all those that it shares. */
const OWN_RANK = 2 ** 40;

export class EnvironmentAdapter implements Environment, World, Participant<SavedEnvironment> {
  readonly records = [state("perception", Perception), state("percept set", PerceptSet)];
  private shared = new PerceptSet();
  /** What each agent perceives besides, by its name. */
  private own = new Map<string, PerceptSet>();

  constructor(
    private society: Society,
    readonly environment: UserEnvironment,
  ) {
    society.participants.set("environment", this);
  }

  act(agent: Agent, action: Structure, wait: Wait): Effect {
    const act = (request: ActionRequest): unknown => this.environment.act(request, this);
    return asEffect(this.society, act)(agent, action, wait);
  }

  perceive(agent: Agent): void {
    const { shared } = this;
    const own = this.own.get(agent.name);
    if (!perceptionOf(agent))
      agent.attachments.set(
        "perception",
        new Perception(agent, [...shared.literals(), ...(own?.literals() ?? [])]),
      );
    perceptionOf(agent)!.update((percept) => {
      const serial = own?.serialOf(percept);
      return shared.serialOf(percept) ?? (serial === undefined ? serial : OWN_RANK + serial);
    });
  }

  save(): SavedEnvironment {
    const { society, environment, shared, own } = this;
    if (!environment.restore && society.hasEnvironmentTimers)
      throw new ProgramError("the run cannot be saved while its environment has a timer set", {
        fix: "Give the environment save and restore methods, and set its timers again in restore.",
      });
    const value = environment.save?.();
    return { shared, own, value: value === undefined ? value : fromPlain(json(value)) };
  }

  check({ value }: SavedEnvironment): void {
    if (value !== undefined && !this.environment.restore)
      throw new ProgramError(
        "the snapshot has what an environment saved, but this environment has no restore method",
      );
  }

  restore({ shared, own, value }: SavedEnvironment): void {
    this.shared = shared;
    this.own = own;
    this.environment.restore?.(value === undefined ? value : toPlain(value), this);
  }

  /** Calls the environment's `restore` while its world is a copy of the saved society, to learn whether it throws. */
  tryRestoring(copy: Society, saved: SavedEnvironment): void {
    const { society, shared, own } = this;
    this.society = copy;
    try {
      this.restore(saved);
    } finally {
      this.society = society;
      this.shared = shared;
      this.own = own;
    }
  }

  stop(): void {
    this.safely(() => this.environment.stop?.());
  }

  /** The next agent of this name is someone else. */
  forget({ name }: Agent): void {
    this.own.delete(name);
  }

  percepts(name?: string): Percepts {
    if (name === undefined)
      return new Percepts(
        () => this.shared,
        (changed) => this.society.agents.forEach((each) => alert(each, changed)),
      );
    return new Percepts(
      () => this.own.get(name) ?? this.own.set(name, new PerceptSet()).get(name)!,
      (changed) => alert(this.society.agents.get(name), changed),
    );
  }

  offered(): Structure[] {
    const all = [this.shared, ...this.own.values()].flatMap((percepts) => percepts.literals());
    return new TermSet(all).keys() as Structure[];
  }

  after(milliseconds: number, callback: () => void): void {
    this.society.after(milliseconds, () => this.safely(callback), "environment");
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

  private safely(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.society.trace.emit("warning", {
        diagnostic: {
          severity: "warning",
          message: `the environment threw ${describeThrown(error)}`,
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
      : new ProgramError(`the environment threw ${describeThrown(error)} as it started`, { span });
  }
}

/** Undefined until the agent first perceives, when it takes in all that there is. */
function perceptionOf(agent: Agent): Perception | undefined {
  return agent.attachment("perception") as Perception | undefined;
}

function alert(agent: Agent | undefined, changed: readonly Structure[]): void {
  if (!agent) return;
  perceptionOf(agent)?.note(changed);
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
  society: Society,
  agent: Agent,
  wait: Wait,
  work: () => Result | Promise<Result>,
  interpret: (result: Result) => true | Failure,
): Effect {
  const span = wait.intention.top?.step?.span;
  // Percepts that the action gave an agent that had been removed are not for the next of that name.
  const forgetIfRemoved = (): void => {
    if (!agent.isAlive && !society.agents.has(agent.name)) society.environment?.forget?.(agent);
  };
  const settled = (result: Result): true | Failure => {
    forgetIfRemoved();
    return interpret(result);
  };
  const threw = (error: unknown): Failure => {
    forgetIfRemoved();
    const message = `the action ${agent.executive.conduct.print(wait.reason)} threw ${describeThrown(error)}`;
    // An action that gives up because it was cancelled has done nothing wrong.
    if (!wait.isAbandoned)
      society.trace.emit("warning", {
        diagnostic: { severity: "warning", message, span },
        agent: agent.name,
        span,
      });
    return new Failure("action_failed", message, [thrownAnnotation(error)], true);
  };
  society.acting = wait;
  try {
    const result = work();
    return isThenable(result)
      ? society.outside
          .afterFrame(result as PromiseLike<Result>)
          .then(settled)
          .then(undefined, threw)
      : interpret(result);
  } catch (error) {
    return threw(error);
  } finally {
    society.acting = undefined;
  }
}
