/* Puts on record all that a live society takes from the outside: inputs, calls of users' code, files and time. */
import { adapterOf } from "../../environments/environments.js";
import type { ActionRequest } from "../../environments/user-environment.js";
import { World } from "../../environments/world.js";
import { MILLISECOND } from "../../kernel/clock.js";
import { describeThrown } from "../../kernel/diagnostic.js";
import type { Files } from "../../kernel/source.js";
import { isThenable } from "../../kernel/thenable.js";
import type { RealTime } from "../../society/outside.js";
import type { Society } from "../../society/society.js";
import { isPrimitiveCall, REAL_TIME } from "../../tools/replay/boundary.js";
import { Eventual } from "../../tools/replay/eventual.js";
import { copyOf, failedOutcome, thrownOutcome } from "../../tools/replay/outcomes.js";
import type { Method } from "../../tools/replay/stand-ins.js";
import { encode, type Outcome } from "../../tools/replay/tape.js";
import {
  Boundary,
  callSignature,
  type EffectUse,
  type MeansUse,
} from "../../tools/journal/boundary.js";
import { recordedFiles } from "../../tools/journal/file-answers.js";
import type { Call, Input, PendingCall } from "../../tools/journal/format.js";

/**
 * Whose code is running: the society's own; a user's that it has called, whose inputs go in this list; a host's
 * that a replay will not call, such as a listener; or a host's between cycles.
 */
type Place = "society" | Input[] | "aside" | "outside";

/** An environment's methods whose promises no intention waits for. */
const HOOKS = new Set(["agentJoined", "agentLeft", "afterRound", "stop"]);
/** The effects that tell the outside's news to an agent, and so are on disk when they return. */
const NEWS = new Set(["post", "believe", "disbelieve", "createAgent", "removeAgent"]);

export abstract class Recorder extends Boundary {
  /** The file system's latest answers, by question. */
  protected readonly answers = new Map<string, unknown>();
  protected inputs: Input[] = [];
  protected calls: Call[] = [];
  /** Work that waits for the end of a batch of cycles. */
  protected deferred: (() => unknown)[] = [];
  /** Whether an input that is not yet committed must be before the next cycle. */
  protected hasNews = false;
  /** Whether users' code has run since the last commit, and so may have changed its own state. */
  protected hasRunCode = false;
  /** While a stored society is being set up again: its environments' timers, which restoring would discard. */
  protected timersToSet: (() => void)[] | undefined = undefined;
  /** The real milliseconds that a replay would take to get here from the checkpoint, roughly. */
  protected effort = 0;
  protected place: Place = "outside";
  private callCount = 0;
  /** The cycles and the time that the inputs so far bring a replay to, and the time at which the society last ran. */
  private recordedCycles = 0;
  private recordedTime = 0;
  private restingTime = 0;
  /** How far the clock is ahead of the real time since the society was made, in microseconds. */
  private lead = 0;

  constructor(private readonly isFast: boolean) {
    super();
  }

  /** Commits now, unless more is to come with it. */
  abstract acknowledge(): void;
  /** Throws if nothing more can be put on record. */
  abstract checkOpen(): void;

  attach(society: Society): void {
    this.society = society;
    const { realTime } = society.calendar;
    society.calendar.realTime = () => this.call(REAL_TIME, [], realTime) as RealTime;
  }

  files(real: Files): Files {
    const note = (change: unknown): void => void this.inputs.push(["file", change]);
    return recordedFiles(real, this.answers, note, this.call);
  }

  /** The logical time that it would be if the clock were brought up to date. */
  get microseconds(): number {
    const { clock, outside, isKeptAlive } = this.society;
    const real = Math.floor(this.lead + outside.elapsed * MILLISECOND);
    return this.isFast && !isKeptAlive ? clock.microseconds : Math.max(real, clock.microseconds);
  }

  get isAside(): boolean {
    return this.place === "aside";
  }

  /**
   * Applies an input and returns what its handler does. It is in the next commit, which comes before the next cycle.
   * One that the handler refuses is on record too, since it may have left a mark. From a listener, use `defer`.
   */
  accept(kind: string, data: unknown, apply = (): unknown => this.handle(kind, data)): unknown {
    this.hasNews = true;
    return this.note(kind, data, apply);
  }

  /** The same, for an input that tells agents nothing, and so can wait for any later commit. */
  note(kind: string, data: unknown, apply = (): unknown => this.handle(kind, data)): unknown {
    const { place } = this;
    this.checkOpen();
    if (Array.isArray(place)) place.push([kind, data]);
    if (place !== "outside") return this.within("society", apply);
    this.mark();
    try {
      return this.runSociety(apply);
    } finally {
      // The files that it has read come first.
      this.inputs.push([kind, data]);
      this.markAsRecorded();
    }
  }

  /** Does some work between cycles, while the society is run. What it accepts is in one commit. */
  defer(work: () => unknown): void {
    this.deferred.push(work);
    this.society.outside.needsTurn = true;
    this.society.outside.interrupt();
  }

  aside<Result>(work: () => Result): Result {
    return this.within("aside", () => this.society.random.aside(work));
  }

  watch<Effects extends object>(effects: Effects, world: number): Effects {
    const watched = Object.entries(effects as Record<string, Method>).map(([name, raw]) => [
      name,
      (...args: unknown[]) =>
        this.place === "society" ? raw(...args) : this.useEffect(world, name, args, raw),
    ]);
    return Object.fromEntries(watched) as Effects;
  }

  /** Calls a user's code. The society is given a copy of the result, just as a replay is. */
  readonly call = (name: string, args: readonly unknown[], real: Method): unknown => {
    // Pictures are drawn when someone looks, and are no part of the run.
    if (name === "picture") return undefined;
    if (this.place === "aside" || (name === "init" && args[0] instanceof World))
      return real(...args);
    const { acting } = this.society;
    const record: Call = [callSignature(name, args), "", []];
    this.calls.push(record);
    this.hasRunCode = true;
    let result: unknown;
    try {
      const given = args.map((each) => (isPrimitiveCall(each) ? this.watchMeans(each) : each));
      result = this.within(record[2], () => real(...given));
    } catch (error) {
      record[1] = encode(failedOutcome(error));
      throw error;
    } finally {
      if (acting?.key !== undefined && !isThenable(result)) this.means.delete(acting.key);
    }
    if (isThenable(result) && HOOKS.has(name)) result = this.detach(result, args.at(-1));
    if (!isThenable(result)) {
      const value = copyOf(result);
      record[1] = encode({ value });
      return value;
    }
    const request = name === "act" ? (args[0] as ActionRequest) : undefined;
    const pending: PendingCall = {
      number: this.callCount++,
      key: acting?.key,
      isRepeat: acting?.isRepeat,
      world: request?.world.readings.number,
      agent: request?.agent,
    };
    record[1] = JSON.stringify({ pending });
    return this.awaitResult(pending, result);
  };

  /** Brings the clock up to real time and, with `isExact` or if it has moved, tells a replay how far the run has got. */
  protected mark(isExact = true): void {
    const { clock, outside, cycles } = this.society;
    const now = this.microseconds;
    if (now - clock.microseconds >= MILLISECOND) clock.advanceTo(now);
    this.lead = now - outside.elapsed * MILLISECOND;
    const hasRun = cycles !== this.recordedCycles || clock.microseconds !== this.recordedTime;
    if (clock.microseconds === this.restingTime && !(isExact && hasRun)) return;
    this.inputs.push(["at", [cycles, clock.microseconds]]);
    this.markAsRecorded();
    this.runSociety(() => undefined);
  }

  protected markAsRecorded(): void {
    this.recordedCycles = this.society.cycles;
    this.recordedTime = this.restingTime = this.society.clock.microseconds;
  }

  /** From now on the clock keeps up with real time, counting from where it stands. */
  protected startClock(): void {
    const { clock, outside } = this.society;
    this.lead = clock.microseconds - outside.elapsed * MILLISECOND;
  }

  /** Whether a replay of the commits so far would stop short of where the run is. */
  protected get hasProgressed(): boolean {
    return this.society.cycles !== this.recordedCycles || this.calls.length > 0;
  }

  /** No timer is left due, so that the order of a timer and the next input is never in doubt. */
  protected runSociety<Result>(work: () => Result): Result {
    const { clock } = this.society;
    const start = performance.now();
    return this.within("society", () => {
      try {
        return work();
      } finally {
        clock.ringDueTimers();
        this.restingTime = clock.microseconds;
        this.effort += performance.now() - start;
      }
    });
  }

  protected within<Result>(place: Place, work: () => Result): Result {
    const outer = this.place;
    this.place = place;
    try {
      return work();
    } finally {
      this.place = outer;
    }
  }

  private awaitResult(pending: PendingCall, promise: PromiseLike<unknown>): Eventual {
    const eventual = new Eventual();
    const settle = (outcome: Outcome): void =>
      this.defer(() => {
        this.hasRunCode = true;
        this.accept("settle", [pending, encode(outcome)]);
      });
    this.promises.set(pending.number, [pending, eventual]);
    promise.then(
      (value) => settle({ value: copyOf(value) }),
      (error) => settle(thrownOutcome(error)),
    );
    return eventual;
  }

  /** A snapshot cannot hold a promise that no intention waits for, so its end is an input of its own. */
  private detach(promise: PromiseLike<unknown>, world: unknown): undefined {
    const number = world instanceof World ? world.readings.number : undefined;
    const adapter = adapterOf(this.society, number ?? 0)!;
    promise.then(
      () => number !== undefined && this.defer(() => this.noteChange(number)),
      (error) =>
        this.defer(() =>
          adapter.warn(
            `the environment threw ${describeThrown(error)}`,
            undefined,
            "unhandled-failure",
          ),
        ),
    );
    return undefined;
  }

  private noteChange(world: number): void {
    this.hasRunCode = true;
    this.accept("changed", world);
  }

  private useEffect(world: number, name: string, args: unknown[], raw: Method): unknown {
    const adapter = adapterOf(this.society, world)!;
    const again = (): unknown => this.useEffect(world, name, args, raw);
    const { timersToSet } = this;
    if (this.place === "aside") {
      if (name === "recall" || name === "random") return raw(...args);
      return void this.defer(again);
    }
    // An environment that has a `restore` sets its timers again there.
    if (timersToSet && !adapter.original?.restore) {
      if (name === "after") return void timersToSet.push(again);
      if (name === "sleep")
        return new Promise((resolve) => timersToSet.push(() => resolve(again())));
    }
    const given = copyOf(name === "after" ? args.slice(0, 1) : args);
    const use: EffectUse = [world, name, encode(given)];
    this.hasRunCode = true;
    if (name === "recall") return this.note("effect", use);
    if (name === "after")
      return this.note("effect", use, () => {
        const ring = (): void => this.defer(() => this.callBack(world, args[1] as Method));
        adapter.society.after(args[0] as number, ring, "environment");
      });
    const result = this.accept("effect", use);
    if (NEWS.has(name)) this.acknowledge();
    return result;
  }

  /** A replay from a snapshot has no callbacks, so one runs between cycles, where each of its effects is an input. */
  private callBack(world: number, callback: Method): void {
    const adapter = adapterOf(this.society, world)!;
    adapter.safely("a callback", () => {
      const result = callback();
      if (isThenable(result)) this.detach(result, adapter.world);
    });
    this.noteChange(world);
  }

  private watchMeans(call: { readonly idempotencyKey: string }): object {
    const key = call.idempotencyKey;
    const using =
      (name: string): Method =>
      (...args) =>
        this.accept("means", [key, name, encode(args)] satisfies MeansUse);
    this.means.set(key, call);
    return { ...call, tell: using("tell"), print: using("print") };
  }
}
