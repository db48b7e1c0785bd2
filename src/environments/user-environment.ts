/* Environments and actions in TypeScript or JavaScript. They deal in plain values, and need import nothing. */
import { distance } from "fastest-levenshtein";
import type { Agent } from "../agent/agent.js";
import type { Effect, Wait } from "../intentions/configuration.js";
import { Failure } from "../intentions/step-result.js";
import { describeThrown, nearest, ProgramError } from "../kernel/diagnostic.js";
import type { Picture } from "../kernel/picture.js";
import type { Span } from "../kernel/source.js";
import { isThenable } from "../kernel/thenable.js";
import { charactersOf } from "../logic/names.js";
import { fromThrown, type Plain, type Termlike, toPlain } from "../logic/plain.js";
import { type Structure, structure } from "../logic/term.js";
import type { Society } from "../society/society.js";
import type { PictureChanges } from "./picture-changes.js";
import type { World } from "./world.js";

export interface ActionRequest {
  readonly agent: string;
  readonly name: string;
  readonly args: readonly Plain[];
  readonly world: World;
  /** Fires if the goal that waits for the action is dropped. */
  readonly signal: AbortSignal;
  /** Whether the action was under way at a snapshot or a crash, and so may have been done, or done in part. */
  readonly isRepeat: boolean;
  /** It is the same in a repeat of the action, and no other action has it. */
  readonly idempotencyKey: string;
}

/** Returning `false`, or throwing, fails the action. Until a promise settles, only its intention waits. */
type Done = boolean | void | Promise<boolean | void>;

/** A name, with `~` in front for a negative literal, and then the arguments. */
export type Percept = readonly Termlike[];

type ActionTable = Readonly<Record<string, (request: ActionRequest, ...args: never[]) => Done>>;

/** Every member is optional. */
export interface UserEnvironment {
  /** Called before any agent runs, with the arguments in the project file. */
  init?(world: World, ...args: (string | number)[]): void | Promise<void>;
  /** By name. Each is given the request, and then the action's arguments. With `act`, this is not read. */
  readonly actions?: ActionTable;
  /** In place of `actions`: it is offered every action that no other environment has by name. */
  act?(action: ActionRequest, world: World): Done;
  /** The names of the actions that are unsafe to repeat. In place of a repeat, one fails with `error(interrupted)`. */
  readonly unrepeatable?: readonly string[];
  /** How long an action waits before it is done: in milliseconds or, once rounds have started, in rounds. */
  readonly actionDuration?: number | ((request: ActionRequest) => number);
  /** For how many milliseconds an action's intention goes on waiting once it is done, while the agent meets its percepts. */
  readonly resultDelay?: number;
  /** All that an agent perceives now, besides `world.percepts`. It must change nothing. */
  perceive?(agent: string, world: World): Iterable<Percept>;
  /** Called for each agent, once `init` is over, before the agent runs. */
  agentJoined?(agent: string, world: World): void;
  /** Called when an agent has been removed. It still has its place on the grid. */
  agentLeft?(agent: string, world: World): void;
  /** Called once all of a round's actions are done. */
  afterRound?(round: number, world: World): void;
  /** What it looks like now. It must change nothing. Without this method, a grid pictures itself. */
  picture?(world: World): Picture;
  stop?(): void;
  /** Its own state as plain data, for a snapshot, in place of its fields. Percepts and the grid are saved without it. */
  save?(): Termlike | undefined;
  /** Replaces its state with what `save` gave, and sets its timers again. It is first called on a copy of the society, as a trial. */
  restore?(saved: Plain, world: World): void;
}

/** The key under which an environment that stands in for a module's, on a tape, has its `Taping`. */
export const TAPING = Symbol("taping");

/** The key under which a class that stands in for a module's, on a tape, has its `Revival`. */
export const REVIVAL = Symbol("revival");

/** Makes an object with these methods for a restored run. That is no call on the tape, which has it already. */
export type Revival = (methods: readonly string[]) => object;

export interface Taping {
  /** Undefined in a replay. */
  readonly original: UserEnvironment | undefined;
  /** Takes on the members that `init` has given the original. */
  reread?(): void;
  /** How the picture has changed since this was last called. */
  redraw?(world: World): PictureChanges | undefined;
}

export function isEnvironment(value: unknown): value is UserEnvironment {
  const members = (value ?? {}) as Record<string, unknown>;
  return HOOKS.some((name) => typeof members[name] === "function") || isTable(members.actions);
}

/** An environment with `act` may have a field called `actions` for ends of its own. */
export function actionsOf(environment: UserEnvironment): ActionTable {
  return (environment.act === undefined && environment.actions) || NO_ACTIONS;
}

const NO_ACTIONS: ActionTable = {};

/** Any one of these gives an environment something to do. */
const HOOKS = ["init", "act", "perceive", "picture", "agentJoined", "agentLeft", "stop"];

const MEMBERS = [
  "perceive",
  "afterRound",
  "agentJoined",
  "agentLeft",
  "actionDuration",
  "resultDelay",
  "unrepeatable",
];

/** Each name that is one slip from that of a member which the environment lacks, with that member's. */
export function misspeltMembers(environment: UserEnvironment): [string, string][] {
  const lacking = MEMBERS.filter((name) => !(name in environment));
  const prototype = (Object.getPrototypeOf(environment) ?? {}) as object;
  const names = [environment, prototype].flatMap((each) => Object.getOwnPropertyNames(each));
  return names.flatMap((name) => {
    const meant = nearest(name, lacking);
    const isSlip = meant !== undefined && name.length <= meant.length && distance(name, meant) <= 2;
    return isSlip ? [[name, meant] as [string, string]] : [];
  });
}

/** `FILE:LINE` of the innermost call of a user's code on an error's stack. */
export function lineOfThrow(error: unknown): string | undefined {
  const stack = String((error as Partial<Error> | null)?.stack);
  const frames = [...stack.matchAll(/^ +at .*?([^\s(]+:\d+):\d+\)?$/gm)].map(([, line]) => line!);
  const isOurs = /^node:|node_modules|[\\/]dist[\\/]|bundle\.js/;
  return frames.find((each) => !isOurs.test(each))?.replace(/^.*[\\/]/, "");
}

/** The same, for the end of a sentence. */
export function placeOfThrow(error: unknown): string {
  const line = lineOfThrow(error);
  return line ? `, at ${line}` : "";
}

export function isIterator(value: unknown): value is Iterator<unknown> {
  return (
    typeof (value as Partial<Iterator<unknown>> | null)?.next === "function" &&
    Symbol.iterator in (value as object)
  );
}

/** Gives back what an action returned. Nothing would run the body of an async generator, which would pass for a success. */
export function checkedResult<Result>(result: Result): Result {
  if (tagOf(result) === "[object AsyncGenerator]")
    throw new TypeError("an action cannot be an async generator");
  return result;
}

/** The same for code that is run only for its effects, where nothing would run a plain generator either. */
export function refusingGenerator<Result>(name: string, result: Result): Result {
  if (tagOf(result).endsWith("Generator]")) throw new TypeError(`${name} cannot be a generator`);
  return result;
}

/** Gives back what `perceive` returned. */
export function checkedPercepts(percepts: unknown): Iterable<Percept> {
  if (Symbol.iterator in Object(percepts ?? [])) return (percepts ?? []) as Iterable<Percept>;
  throw new TypeError("perceive must return a list or be a generator, and cannot be async");
}

/** Most actions return no object, and this is asked of every one. */
function tagOf(value: unknown): string {
  return typeof value === "object" ? Object.prototype.toString.call(value) : "";
}

function isTable(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const ENVIRONMENT_ACTION = "an environment's action";

/** Runs a user's code as an action that gives no values back. It fails if the code returns false. */
export function asEffect(society: Society, agent: Agent, wait: Wait, work: () => unknown): Effect {
  const interpret = (result: unknown): true | Failure =>
    refusingGenerator(ENVIRONMENT_ACTION, result) !== false ||
    new Failure("action_failed", `the action ${agent.executive.conduct.print(wait.reason)} failed`);
  return guarded(society, agent, wait, work, interpret);
}

export function requestFor(
  agent: Agent,
  action: Structure,
  wait: Wait,
  world: World,
): ActionRequest {
  return {
    agent: agent.name,
    name: charactersOf(action.functor.name),
    args: action.args.map(toPlain),
    world,
    isRepeat: wait.isRepeat,
    get signal() {
      return wait.signal;
    },
    get idempotencyKey() {
      return wait.idempotencyKey;
    },
  };
}

/** A user's function says that it is unsafe to repeat by having `isRepeatable = false`. */
export function isRepeatable(action: unknown): boolean {
  return (action as { readonly isRepeatable?: unknown } | undefined)?.isRepeatable !== false;
}

/** The names of an environment's actions that are unsafe to repeat, in whichever way it says so. */
export function unrepeatableIn(environment: UserEnvironment): string[] {
  const table = Object.entries(actionsOf(environment));
  const marked = table.flatMap(([name, action]) => (isRepeatable(action) ? [] : name));
  return [environment.unrepeatable ?? [], marked].flat();
}

/** A misspelt name would leave the action that was meant to be repeated. */
export function checkUnrepeatable(environment: UserEnvironment): void {
  const { unrepeatable = [] } = environment;
  if (!Array.isArray(unrepeatable))
    throw new ProgramError("the environment's unrepeatable must be an array of names");
  const names = Object.keys(actionsOf(environment));
  const stray = (unrepeatable as readonly string[]).find((name) => !names.includes(name));
  if (stray === undefined || environment.act !== undefined) return;
  const guess = nearest(stray, names);
  throw new ProgramError(`the environment has no action ${stray}, which it lists as unrepeatable`, {
    fix: guess && `Did you mean ${guess}?`,
  });
}

/** For an action that is unsafe to repeat: the failure that takes the place of a repeat, if this is one. */
export function interruption(society: Society, agent: Agent, wait: Wait): Failure | undefined {
  if (!wait.isRepeat || society.journal?.isRejoining) return undefined;
  const action = agent.executive.conduct.print(wait.reason);
  const message = `the action ${action} was interrupted, and may or may not have been done`;
  return new Failure("interrupted", message, [], true);
}

/** Thrown by an action of the library's own, to fail with this error and message and no warning. */
export class ActionFailure extends Error {
  override readonly name = ACTION_FAILURE;

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const ACTION_FAILURE = "Conatus action failure";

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
  let span: Span | undefined;
  // Percepts that the action gave an agent that had been removed are not for the next of that name.
  const forgetIfRemoved = (): void => {
    if (!agent.isAlive && !society.agents.has(agent.name)) society.environment?.forget?.(agent);
  };
  const settled = (result: Result): true | Failure => {
    forgetIfRemoved();
    return interpret(checkedResult(result));
  };
  const threw = (error: unknown): Failure => {
    forgetIfRemoved();
    // One that has been on a tape has only its fields.
    const { name, code, message: own } = Object(error) as ActionFailure;
    if (name === ACTION_FAILURE) return new Failure(code, own, [thrownAnnotation(error)]);
    const message = `the action ${agent.executive.conduct.print(wait.reason)} threw ${describeThrown(error)}`;
    const line = lineOfThrow(error);
    const fix = line && `It was thrown at ${line}.`;
    // An action that gives up because it was cancelled has done nothing wrong.
    if (!wait.isAbandoned)
      society.trace.emit("warning", {
        diagnostic: { severity: "warning", message, span, fix },
        agent: agent.name,
        span,
      });
    return new Failure("action_failed", message, [thrownAnnotation(error)], true);
  };
  society.acting = wait;
  try {
    const result = checkedResult(work());
    if (!isThenable(result)) return interpret(result);
    span = wait.intention.top?.step?.span;
    return society.outside
      .afterFrame(result as PromiseLike<Result>)
      .then(settled)
      .then(undefined, threw);
  } catch (error) {
    span = wait.intention.top?.step?.span;
    return threw(error);
  } finally {
    society.acting = undefined;
  }
}
