/* What a live society's journal and its replay must do alike: apply inputs, and hold actions back until they are on record. */
import type { Agent } from "../../agent/agent.js";
import { adapterOf } from "../../environments/environments.js";
import type { Effect, Wait } from "../../intentions/configuration.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { isThenable } from "../../kernel/thenable.js";
import { charactersOf } from "../../logic/names.js";
import type { Structure } from "../../logic/term.js";
import { checksumOf } from "../../society/snapshots/graph.js";
import type { Society } from "../../society/society.js";
import { signatureOf } from "../replay/boundary.js";
import { digestOf } from "../replay/digest.js";
import { Eventual } from "../replay/eventual.js";
import { errorOf } from "../replay/outcomes.js";
import type { Method } from "../replay/stand-ins.js";
import { decode, type Outcome } from "../replay/tape.js";
import type { PendingCall } from "./format.js";

/** By the kind of input. A handler must depend on nothing but its data and the state of its society. */
export type Handlers = Readonly<Record<string, (data: never) => unknown>>;

/** An action that an agent has asked for, and that is yet to start. */
export interface HeldAction {
  readonly agent: Agent;
  readonly wait: Wait;
  readonly start: () => Effect;
  readonly result: Eventual;
}

/** The data of inputs of these kinds. `outcome` and `args` are in the encoding of tapes. */
export type Start = readonly [key: string, isRepeat: boolean];
export type Settlement = readonly [call: PendingCall, outcome: string];
export type EffectUse = readonly [world: number, name: string, args: string];
export type MeansUse = readonly [key: string, name: string, args: string];

export abstract class Boundary {
  society!: Society;
  /** The actions that are not on record, in the order in which they were asked for. */
  protected held: HeldAction[] = [];
  /** By key: those that are on record. */
  protected readonly admitted = new Map<string, HeldAction>();
  /** By the numbers of their calls. */
  protected readonly promises = new Map<number, readonly [PendingCall, Eventual]>();
  /** By key: the arguments of the primitive acts that are under way, by which they can tell and print. */
  protected readonly means = new Map<string, object>();
  private readonly handlers: Record<string, Handlers[string]> = {
    start: (start: Start) => this.start(start),
    settle: (settlement: Settlement) => this.settle(settlement),
    changed: (world: number) => adapterOf(this.society, world)!.changed(),
    effect: ([world, name, args]: EffectUse) =>
      use(adapterOf(this.society, world)!.effects, name, args),
    means: ([key, name, args]: MeansUse) => use(this.means.get(key)!, name, args),
  };

  /** Adds kinds of input. The live society and its replay must each be given the same. */
  define(handlers: Handlers): void {
    Object.assign(this.handlers, handlers);
  }

  admit(agent: Agent, wait: Wait, start: () => Effect): Effect {
    // An action is given its key as it is put on record, so one that has none has never started.
    if (wait.key === undefined) wait.isRepeat = false;
    const result = new Eventual();
    this.held.push({ agent, wait, start, result });
    return result as Effect;
  }

  protected knows(kind: string): boolean {
    return Object.hasOwn(this.handlers, kind);
  }

  protected handle(kind: string, data: unknown): unknown {
    if (!this.knows(kind)) throw new ProgramError(`there is no input of the kind ${kind}`);
    return this.handlers[kind]!(data as never);
  }

  /** Returns whether the action has its result already. */
  private start([key, isRepeat]: Start): boolean {
    const { wait, start, result } = this.admitted.get(key)!;
    this.admitted.delete(key);
    if (wait.isAbandoned) return false;
    wait.isRepeat = isRepeat;
    const effect = start();
    if (!isThenable(effect)) return (result.settle(true, effect), true);
    effect.then(result.settle.bind(result, true), result.settle.bind(result, false));
    return false;
  }

  private settle([{ number, key, world, agent }, text]: Settlement): void {
    const [, promise] = this.promises.get(number) ?? [];
    const outcome = decode(text) as Outcome;
    this.promises.delete(number);
    if (key !== undefined) this.means.delete(key);
    if (promise)
      return "error" in outcome
        ? promise.settle(false, errorOf(outcome))
        : promise.settle(true, (outcome as { value?: unknown }).value);
    // A snapshot does not hold an action whose goal has been dropped, but its end may still change what agents perceive.
    const adapter = world === undefined ? undefined : adapterOf(this.society, world);
    const actor = this.society.agents.get(agent ?? "");
    if (actor) adapter?.senses.expireFor(actor);
    adapter?.changed();
  }
}

function use(means: object, name: string, args: string): unknown {
  return (means as Record<string, Method>)[name]!(...(decode(args) as unknown[]));
}

/** By which a replay knows the same call. */
export function callSignature(name: string, args: readonly unknown[]): string {
  return `${name} ${checksumOf([signatureOf(args)])}`;
}

/** By which a replay knows the same action. */
export function actionSignature({ agent, wait }: HeldAction): string {
  const action = wait.reason as Structure;
  return `${agent.name} ${charactersOf(action.functor.name)} ${digestOf(action)}`;
}
