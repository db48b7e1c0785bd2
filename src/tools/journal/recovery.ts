/*
 * Works out the state that a store describes. A replica of the society, which has none of the users' code and reads no
 * file, takes on the checkpoint and is given the commits since. So edits to programs and code cannot change the past.
 */
import type { Agent } from "../../agent/agent.js";
import { addEnvironment } from "../../environments/environments.js";
import type { ActionRequest } from "../../environments/user-environment.js";
import type { Effect, Wait } from "../../intentions/configuration.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { Source } from "../../kernel/source.js";
import { artifactsOf } from "../../languages/agentspeak/project-artifacts.js";
import { ALL_FEATURES } from "../../library/features/all.js";
import { Society as PublicSociety } from "../../library/society.js";
import type { Journal } from "../../society/journal.js";
import type { RealTime } from "../../society/outside.js";
import { checkSnapshot, type Snapshot, takeSnapshot } from "../../society/snapshots/snapshot.js";
import type { Society } from "../../society/society.js";
import { isPrimitiveCall, REAL_TIME } from "../replay/boundary.js";
import { Eventual } from "../replay/eventual.js";
import { errorOf } from "../replay/outcomes.js";
import { standIn } from "../replay/stand-ins.js";
import { decode, type Outcome } from "../replay/tape.js";
import { actionSignature, Boundary, callSignature, type EffectUse } from "./boundary.js";
import { type Extension, extend, type Extensions } from "./extensions.js";
import { replayedFiles } from "./file-answers.js";
import {
  type Call,
  checkFormat,
  type Checkpoint,
  type Commit,
  type FileAnswer,
  type Input,
  parse,
  type PendingCall,
} from "./format.js";
import { giveHostCode } from "./host-code.js";
import { hostOperations } from "./host-operations.js";
import { artifactsIn, carryStates } from "./own-states.js";
import { RECOVERY_RECORDS, STORE_RECORDS } from "./records.js";
import type { Contents, Store } from "./store.js";

export interface Recovered {
  readonly snapshot: Snapshot;
  /** The real time of the last commit, in milliseconds since 1970. */
  readonly date: number;
  readonly wasClosed: boolean;
}

type Reader = Pick<Store, "name" | "archive">;

/** Undefined if the store holds no society. */
export function recover(
  store: Reader,
  contents: Contents,
  extension?: Extension,
): Recovered | undefined {
  const checkpoint = checkpointIn(store, contents);
  if (!checkpoint) return undefined;
  const { snapshot, date, isFinal } = checkpoint;
  if (contents.commits.length === 0) return { snapshot: snapshot!, date, wasClosed: isFinal };
  const replica = new Replica(store, checkpoint, extension);
  replica.replay(contents.commits);
  return { snapshot: replica.snapshot(), date: replica.date, wasClosed: false };
}

export function checkpointIn({ name }: Reader, contents: Contents): Checkpoint | undefined {
  if (contents.checkpoint === undefined) return undefined;
  const checkpoint = parse<Checkpoint>(name, contents.checkpoint);
  checkFormat(name, checkpoint.format);
  if (!checkpoint.snapshot) return undefined;
  checkSnapshot(checkpoint.snapshot, name);
  return checkpoint;
}

export class Replica extends Boundary implements Journal<Society> {
  readonly hasWork = false;
  isRejoining = false;
  readonly library: PublicSociety;
  readonly extensions: Extensions;
  /** That of the last commit that has been replayed. */
  date: number;
  /** The names of users' code that has been called outside a replay, where it has no result. What followed is not to be trusted. */
  readonly missedCalls = new Set<string>();
  /** By key: the actions that were under way at the checkpoint. */
  private readonly underWay: ReadonlyMap<string | undefined, PendingCall>;
  private readonly answers: Map<string, unknown>;
  private readonly states = new Map<string, string>();
  /** By signature: the calls that are yet to be made, with the next one last. Undefined while nothing is being replayed. */
  private calls: Map<string, Call[]> | undefined = undefined;
  private disagreement: string | undefined = undefined;

  constructor(
    private readonly store: Reader,
    checkpoint: Checkpoint,
    extension?: Extension,
  ) {
    super();
    const { snapshot, events, pending, project } = checkpoint;
    this.date = checkpoint.date;
    this.answers = new Map(checkpoint.files as Iterable<[string, unknown]>);
    this.underWay = new Map(pending.flatMap((each) => (each.key ? [[each.key, each]] : [])));
    const files = replayedFiles(this.answers, checkpoint.keepsFiles, this.call);
    this.library = new PublicSociety(
      { files, events, console: null },
      { ...ALL_FEATURES, records: STORE_RECORDS },
      this,
    );
    const { runtime, society } = this.library.host;
    this.extensions = extend(runtime, this, store.archive, extension);
    this.define(hostOperations(this.library, this.extensions));
    giveHostCode(this.library, checkpoint.hostCode, {}, this.call);
    for (const outline of checkpoint.environments)
      void addEnvironment(society, standIn(undefined, outline, this.call)).start([]);
    if (checkpoint.hasArtifacts) artifactsOf(runtime);
    this.isRejoining = true;
    if (project) runtime.loader.restart(new Source(project.name, ""), project.sourcePath);
    this.library.restore(snapshot);
    this.isRejoining = false;
    for (const { executive } of society.agents.values())
      for (const { wait } of executive.intentions())
        if (this.underWay.has(wait?.key)) wait!.isRepeat = this.underWay.get(wait!.key)!.isRepeat!;
  }

  attach(society: Society): void {
    this.society = society;
    const { realTime } = society.calendar;
    society.calendar.realTime = () =>
      this.calls ? (this.call(REAL_TIME, []) as RealTime) : realTime();
  }

  override admit(agent: Agent, wait: Wait, start: () => Effect): Effect {
    return this.isRejoining && this.underWay.has(wait.key)
      ? start()
      : super.admit(agent, wait, start);
  }

  advance(): never {
    throw new ProgramError("a store that has been opened for reading cannot be run");
  }

  aside<Result>(work: () => Result): Result {
    return work();
  }

  watch<Effects>(effects: Effects): Effects {
    return effects;
  }

  /** Throws unless the society does just what the commits say that it did. */
  replay(commits: readonly string[]): void {
    const { name } = this.store;
    const calls = (this.calls = new Map<string, Call[]>());
    for (const [at, text] of commits.entries()) {
      const commit = parse<Commit>(name, text);
      calls.clear();
      for (const call of commit.calls.toReversed())
        if (calls.has(call[0])) calls.get(call[0])!.push(call);
        else calls.set(call[0], [call]);
      for (const input of commit.inputs) {
        this.apply(input);
        this.society.clock.ringDueTimers();
        if (this.disagreement !== undefined)
          throw new ProgramError(
            `${name} cannot be replayed: at commit ${at + 1}, ${this.disagreement}`,
            {
              fix: "It has not been changed. Open and close it with the version of Conatus that wrote it.",
            },
          );
      }
      for (const [key, state] of commit.states) this.states.set(key, state);
      this.date = commit.date;
    }
    this.calls = undefined;
  }

  /** An artifact's asynchronous operation cannot be asked for again, so one that is under way fails. */
  snapshot(): Snapshot {
    const { society } = this;
    artifactsIn(society)?.operations.interrupt();
    carryStates(society, this.states);
    return takeSnapshot(society, RECOVERY_RECORDS);
  }

  private apply([kind, data]: Input): void {
    if (kind === "at") return this.runTo(...(data as [number, number]));
    if (kind === "admit") return this.findAction(...(data as [string, string]));
    if (kind === "file") {
      const [key, answer] = data as FileAnswer;
      return void this.answers.set(key, answer);
    }
    if (kind === "start") this.findAction((data as [string])[0]);
    if (!this.knows(kind)) this.disagreement ??= `it has an input of the unknown kind ${kind}`;
    try {
      if (kind === "effect" && (data as EffectUse)[1] === "after")
        this.setSilentTimer(data as EffectUse);
      else this.handle(kind, data);
    } catch {
      // Whoever gave the input met this error too, and what they made of it is on record.
    }
  }

  private runTo(cycles: number, microseconds: number): void {
    const { society } = this;
    while (society.cycles < cycles && society.step());
    society.cycles = cycles;
    society.clock.ringDueTimers();
    society.clock.advanceTo(microseconds);
  }

  /** Admits the action that has this key already, or else the first that has none and has this signature. */
  private findAction(key: string, signature?: string): void {
    const { held, society } = this;
    if (this.admitted.has(key)) return;
    const find = (): number =>
      held.findIndex((each) =>
        each.wait.key === undefined
          ? !each.wait.isAbandoned && actionSignature(each) === signature
          : each.wait.key === key,
      );
    let at = find();
    // Another version of the runtime may take a few more cycles to come to the same action.
    for (let spare = SPARE_CYCLES; at < 0 && spare > 0 && society.step(); spare--) at = find();
    if (at < 0)
      return void (this.disagreement ??= `an action (${signature ?? key}) is not asked for`);
    const [action] = held.splice(at, 1);
    action!.wait.key = key;
    this.admitted.set(key, action!);
    while (held[0]?.wait.isAbandoned) held.shift();
  }

  /** The callback's effects are inputs of their own. The timer is still set, since timers are numbered. */
  private setSilentTimer([, , args]: EffectUse): void {
    this.society.after((decode(args) as [number])[0], () => undefined, "environment");
  }

  private readonly call = (name: string, args: readonly unknown[]): unknown => {
    const means = args.find(isPrimitiveCall);
    if (means) this.means.set(means.idempotencyKey, means);
    if (this.isRejoining) return this.rejoin(name, args);
    // These are never on record. Nor is any call before or after the commits.
    if (name === "picture") return undefined;
    if (!this.calls) return void this.missedCalls.add(name);
    const call = this.calls.get(callSignature(name, args))?.pop();
    if (!call) return void (this.disagreement ??= `a call of ${name} is not on record`);
    const [, text, inputs] = call;
    for (const input of inputs) this.apply(input);
    const outcome = decode(text) as Outcome | { readonly pending: PendingCall };
    if ("pending" in outcome) return this.promiseFor(outcome.pending);
    if ("error" in outcome) throw errorOf(outcome);
    return (outcome as { value?: unknown }).value;
  };

  /** Any environment before the one that has the action refused it. */
  private rejoin(name: string, [request]: readonly unknown[]): unknown {
    const pending = this.underWay.get(this.society.acting?.key);
    if (name === "actionDuration") return 0;
    const world = name === "act" ? (request as ActionRequest).world.readings.number : undefined;
    return pending !== undefined && pending.world === world && this.promiseFor(pending);
  }

  private promiseFor(pending: PendingCall): Eventual {
    const promise = new Eventual();
    this.promises.set(pending.number, [pending, promise]);
    return promise;
  }
}

const SPARE_CYCLES = 10_000;
