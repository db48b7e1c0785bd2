/*
 * Keeps a society in a store. Inputs gather in memory and are committed in groups, under two rules: no agent has a
 * cycle while news from the outside is uncommitted, and nothing reaches the outside before the run that led to it is.
 * Now and then a checkpoint, which is a snapshot, takes the place of all the commits.
 */
import { hostname } from "node:os";
import { MILLISECOND } from "../../kernel/clock.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import { restore } from "../../library/restoring.js";
import { Callback, ringSilently } from "../../society/alarms.js";
import type { Journal as SocietyJournal } from "../../society/journal.js";
import { type Snapshot, takeSnapshot } from "../../society/snapshots/snapshot.js";
import type { Society } from "../../society/society.js";
import { outlineOf } from "../../tools/replay/stand-ins.js";
import { actionSignature, type Start } from "../../tools/journal/boundary.js";
import { type Extension, extend, type Extensions } from "../../tools/journal/extensions.js";
import { type Checkpoint, type Commit, FORMAT, type HostCode } from "../../tools/journal/format.js";
import { adaptersOf, artifactsIn, changedStates } from "../../tools/journal/own-states.js";
import { STORE_RECORDS } from "../../tools/journal/records.js";
import { Recorder } from "./recorder.js";
import { type Recovered, recover } from "../../tools/journal/recovery.js";
import type { Store } from "../../tools/journal/store.js";

export interface JournalOptions {
  readonly fast?: boolean | undefined;
  readonly events?: boolean | undefined;
  /** Gives the live society, and each replay, further state and further kinds of input. */
  readonly extension?: Extension | undefined;
  /** With this, a run whose state cannot be saved goes on without being kept. It is told why. */
  readonly onUnsavable?: ((cause: ProgramError) => void) | undefined;
}

/** How a society is set up. With a stored one, `prepare` comes before it is restored and `resume` after; else `start` is called. */
export interface SetUp {
  start(): unknown;
  prepare(saved: Snapshot): unknown;
  resume(): unknown;
}

/** In real milliseconds. */
const TIMES = {
  /** The longest that an action waits for others to share its commit, while agents are busy. */
  grouping: 2,
  /** The least time between commits that only say how far the run has got. */
  progress: 10,
  /** The same while agents are busy, and a commit takes time from them. */
  busyProgress: 100,
  /** The least effort of replaying that a checkpoint is taken to save. */
  replay: 25,
  /** Between looks at whether pending calls have ended. */
  poll: 5,
};
/** A checkpoint is taken once a replay would cost this many times as much, so that checkpoints take a bounded share of the time. */
const CHECKPOINT_RATIO = 5;
/** In characters: commits may grow to this, or to twice the checkpoint. */
const LEAST_JOURNAL = 256 * 1024;
const MOST_UNCOMMITTED = 10_000;
/** The real milliseconds that calls under way are given to end, when a store is closed. */
export const USUAL_GRACE = 5000;

export class Journal extends Recorder implements SocietyJournal<Society> {
  readonly isRejoining = false;
  /** The host's actions, functions and classes. */
  hostCode: HostCode = {};
  extensions!: Extensions;
  /** Fulfilled with the error after which nothing can be stored, or with the one that calls get once the store is closed. */
  readonly ended: Promise<Error>;
  private end!: (error: Error) => void;
  private failure: Error | undefined = undefined;
  private phase: "starting" | "kept" | "unkept" = "starting";
  private afterwards: (() => void)[] = [];
  private writing: Promise<void> | undefined = undefined;
  private closing: Promise<void> | undefined = undefined;
  private progressTimer: NodeJS.Timeout | undefined = undefined;
  /** How many callers are gathering inputs for one commit. */
  private gathering = 0;
  /** How many pieces of work are changing the society in ways that are not on record, and whether any has since the checkpoint. */
  private unrecorded = 0;
  private isStale = false;
  private readonly states = new Map<string, string>();
  private lastRelease = 0;
  private lastProgress = 0;
  /** When `progressTimer` is to ring. */
  private nextProgress = Infinity;
  private journalLength = 0;
  /** The journal's length and effort at which the next checkpoint is due. */
  private due = { length: 0, effort: 0 };

  constructor(
    readonly store: Store,
    private readonly options: JournalOptions = {},
  ) {
    super(options.fast ?? false);
    this.ended = new Promise((resolve) => (this.end = resolve));
  }

  /** The society must have been made with this journal and its `files`. If this throws, the store is as it was, and closed. */
  async open(runtime: AgentSpeak, setUp: SetUp): Promise<void> {
    const { store, options, society } = this;
    try {
      this.extensions = extend(runtime, this, store.archive, options.extension);
      const recovered = recover(store, await store.read(), options.extension);
      if (recovered) await this.resume(runtime, setUp, recovered);
      else await setUp.start();
      this.startClock();
      // A calendar that has never been read would begin elsewhere in a replay.
      void society.calendar.date;
      // An artifact's `init` may be asynchronous.
      while (artifactsIn(society)?.operations.unsettled.size) await this.awaitCalls();
      if (!options.onUnsavable)
        adaptersOf(society)
          .find(({ omitsFields }) => omitsFields)
          ?.warn(
            "the store does not keep the fields of an environment that has act and no save",
            "Give it save and restore, or actions in place of act.",
          );
      this.phase = "kept";
      this.isStale = true;
      await this.commit();
    } catch (error) {
      this.fail(error);
      society.stop();
      await store.close();
      throw error;
    }
  }

  get hasWork(): boolean {
    const isBusy = this.deferred.length + this.held.length + this.afterwards.length > 0;
    return isBusy || this.hasNews || this.failure !== undefined;
  }

  checkOpen(): void {
    if (this.failure) throw this.failure;
  }

  /** Does some work once all that has happened so far is durable. That is soon, while the society is run. */
  afterCommit(work: () => void): void {
    this.afterwards.push(work);
    if (this.place === "outside") this.society.outside.interrupt();
  }

  /** The same, but at once if no such work is waiting, and so all that was to be told is on disk. */
  onceDurable(work: () => void): void {
    if (this.afterwards.length > 0 || this.writing) this.afterCommit(work);
    else work();
  }

  /** Brings the clock up to real time, unless the society is running. */
  catchUp(): void {
    if (this.place === "outside") this.mark();
  }

  get isClosing(): boolean {
    return this.closing !== undefined;
  }

  acknowledge(): void {
    if (this.phase === "starting" || this.place !== "outside" || this.gathering > 0) return;
    if (this.hasNews || this.inputs.length > MOST_UNCOMMITTED)
      this.commit()?.catch(() => undefined);
  }

  /** Whatever the work has accepted is committed as one, when it returns or throws. */
  together<Result>(work: () => Result): Result {
    this.gathering++;
    try {
      return work();
    } finally {
      this.gathering--;
      if (!this.failure) this.acknowledge();
    }
  }

  /** For work that changes the society in ways that no input describes. While it lasts, each commit is a checkpoint. */
  async withCheckpoints<Result>(work: () => Promise<Result>): Promise<Result> {
    this.checkOpen();
    this.unrecorded++;
    try {
      return await work();
    } finally {
      this.unrecorded--;
      this.isStale = true;
      await this.commit();
    }
  }

  async advance(batch: () => void, isResting: () => boolean): Promise<void> {
    // Closing stops the society, which ends the run.
    if (this.closing) return this.closing.then(() => void this.society.stop());
    try {
      this.checkOpen();
      this.mark(false);
      this.doDeferred();
      if (this.hasNews) await this.commit();
      if (this.isClosing) return;
      this.mark(false);
      // A batch ends as soon as the host needs a turn, so one that is wanted already comes after it.
      const { outside } = this.society;
      const { needsTurn } = outside;
      outside.needsTurn = false;
      this.runSociety(batch);
      outside.needsTurn ||= needsTurn;
      const isRest = isResting();
      if (isRest || performance.now() - this.lastRelease > TIMES.grouping)
        await this.release(isRest);
      else this.commitBusyProgress();
    } catch (error) {
      // The run may be in the middle of a cycle, which no commit could describe.
      throw this.fail(error);
    }
  }

  /** Makes all that has happened so far durable. If the store can write at once, so does this. Not to be called from a cycle. */
  commit(isFinal = false): Promise<void> | undefined {
    if (this.writing) return this.writing.then(() => this.commit(isFinal));
    this.checkOpen();
    try {
      this.mark();
      const { afterwards } = this;
      const done = (): void => afterwards.forEach((work) => work());
      const written = this.write(isFinal);
      [this.inputs, this.calls, this.afterwards] = [[], [], []];
      this.hasNews = this.hasRunCode = false;
      if (!written) return void done();
      return (this.writing = written.then(
        () => ((this.writing = undefined), done()),
        (error: unknown) => Promise.reject(this.fail(error)),
      ));
    } catch (error) {
      throw this.fail(error);
    }
  }

  /** Starts nothing more, gives the calls that are under way so many real milliseconds to end, and leaves a checkpoint. */
  close(grace = 0): Promise<void> {
    return (this.closing ??= this.wrapUp(grace));
  }

  private async wrapUp(grace: number): Promise<void> {
    const { society, store } = this;
    const deadline = performance.now() + grace;
    // The caller may be an action or a listener.
    await Promise.resolve();
    try {
      if (this.failure) return;
      const isBusy = (): boolean => this.promises.size > society.outside.sleeping;
      while (isBusy() && performance.now() < deadline) await this.awaitCalls();
      this.doDeferred();
      await this.commit(true);
    } finally {
      this.fail(new ProgramError(`${store.name} has been closed`));
      this.aside(() => {
        society.stop();
        for (const agent of society.agents.values()) agent.dropGoals();
      });
      await store.close();
    }
  }

  private async resume(runtime: AgentSpeak, setUp: SetUp, recovered: Recovered): Promise<void> {
    const { snapshot, date, wasClosed } = recovered;
    const { society } = this;
    const timersToSet = (this.timersToSet = [] as (() => void)[]);
    society.isPreparingToResume = true;
    await setUp.prepare(snapshot);
    society.isPreparingToResume = false;
    const edits = { names: [], compile: (): never => undefined as never };
    this.within([], () => restore(runtime, STORE_RECORDS, snapshot, edits));
    this.startClock();
    // An action that waited for its time or its round had its key on record, and may have been done just before the crash.
    if (!wasClosed)
      for (const { executive } of society.agents.values())
        for (const { wait } of executive.intentions()) if (wait?.key) wait.isRepeat = true;
    const lost = this.environmentTimers().filter(
      ({ alarm }) => (alarm as Callback).ring === ringSilently,
    );
    for (const timer of lost) timer.alarm = undefined;
    society.clock.advance(Math.max(0, Date.now() - date) * MILLISECOND);
    this.timersToSet = undefined;
    await setUp.resume();
    const setAgain = this.environmentTimers().length + timersToSet.length;
    for (const set of timersToSet) set();
    if (lost.length > setAgain && !society.isStopped)
      adaptersOf(society)[0]?.warn(
        "an environment had more timers set than it has set again",
        "A callback cannot be stored. Give the environment save and restore methods, and set its timers again in restore.",
      );
  }

  private environmentTimers(): { alarm: unknown }[] {
    const { timers } = this.society.clock.state;
    return timers.filter(
      ({ alarm }) => alarm instanceof Callback && alarm.caller === "environment",
    );
  }

  private async awaitCalls(): Promise<void> {
    await new Promise((resume) => setTimeout(resume, TIMES.poll));
    this.checkOpen();
    this.mark();
    this.doDeferred();
    this.acknowledge();
  }

  private doDeferred(): void {
    this.gathering++;
    try {
      // What this brings on waits for the next batch, or an environment with a short timer could starve the agents.
      for (const work of this.deferred.splice(0)) work();
    } finally {
      this.gathering--;
    }
  }

  /** Commits, if anything waits for that, and then starts the actions that have been asked for. */
  private async release(isResting: boolean): Promise<void> {
    this.doDeferred();
    const actions = this.held.splice(0).filter(({ wait }) => !wait.isAbandoned);
    if (this.society.isStopped || this.isClosing) actions.length = 0;
    if (actions.length > 0) this.mark();
    for (const action of actions) {
      const key = action.wait.idempotencyKey;
      this.admitted.set(key, action);
      this.inputs.push(["admit", [key, actionSignature(action)]]);
    }
    const isAwaited = actions.length + this.afterwards.length > 0;
    if (isAwaited || this.hasNews || this.inputs.length + this.calls.length > MOST_UNCOMMITTED)
      await this.commit();
    else if (isResting) await this.commitProgress();
    else this.commitBusyProgress();
    for (const { wait } of actions)
      if (this.note("start", [wait.key!, wait.isRepeat] satisfies Start)) this.hasNews = true;
    this.lastRelease = performance.now();
  }

  /** A wait that has begun must be on record, or after a crash it would begin again. */
  private commitProgress(): Promise<void> | undefined {
    const delay = this.lastProgress + TIMES.progress - performance.now();
    if (delay > 0) return void this.commitProgressSoon(delay);
    clearTimeout(this.progressTimer);
    this.nextProgress = Infinity;
    if (this.isOnRecord) return undefined;
    this.lastProgress = performance.now();
    return this.commit();
  }

  /** Work that is not on record ends with a checkpoint, and would need a whole one each time. */
  private commitBusyProgress(): void {
    if (this.unrecorded === 0) this.commitProgressSoon(TIMES.busyProgress);
  }

  /** A timer does this, since the run may be paused, or never come to rest. */
  private commitProgressSoon(delay: number): void {
    const time = performance.now() + delay;
    if (this.isOnRecord || this.failure || time >= this.nextProgress) return;
    clearTimeout(this.progressTimer);
    this.nextProgress = time;
    this.progressTimer = setTimeout(() => {
      this.nextProgress = Infinity;
      if (this.isOnRecord) return;
      this.lastProgress = performance.now();
      // A failure is passed to whoever runs the society next.
      void (async () => this.commit())().catch(() => undefined);
    }, delay);
  }

  private get isOnRecord(): boolean {
    return !this.hasProgressed && this.inputs.length === 0;
  }

  private write(isFinal: boolean): Promise<void> | void {
    const { store, society, options } = this;
    if (this.phase === "unkept") return store.append("{}");
    try {
      const isNeeded = this.isStale || this.unrecorded > 0;
      const isDue = this.journalLength > this.due.length || this.effort > this.due.effort;
      const checkpoint =
        isNeeded || isDue || isFinal ? this.checkpoint(isNeeded, isFinal) : undefined;
      if (checkpoint !== undefined) return store.replace(checkpoint);
      const states = changedStates(society, this.states, this.hasRunCode ? "all" : "environments");
      const { inputs, calls } = this;
      const commit = JSON.stringify({ date: Date.now(), inputs, calls, states } satisfies Commit);
      this.journalLength += commit.length;
      return store.append(commit);
    } catch (error) {
      if (!options.onUnsavable || !(error instanceof ProgramError) || !isUnsavable(error))
        throw error;
      options.onUnsavable(error);
      this.phase = "unkept";
      return store.replace(JSON.stringify({ format: FORMAT }));
    }
  }

  /** Unless it is needed, returns undefined while the run holds what a snapshot cannot, such as a generator. */
  private checkpoint(isNeeded: boolean, isFinal: boolean): string | undefined {
    const { society, extensions, due } = this;
    const history = extensions.history.takeSegment();
    const start = performance.now();
    let snapshot: Snapshot;
    try {
      snapshot = takeSnapshot(society, STORE_RECORDS);
    } catch (error) {
      history?.putBack();
      if (isNeeded || !(error instanceof ProgramError)) throw error;
      this.due = { length: due.length + LEAST_JOURNAL, effort: due.effort + TIMES.replay };
      return undefined;
    }
    history?.archive();
    const { project, sourcePath } = extensions.runtime.loader;
    const text = JSON.stringify({
      format: FORMAT,
      date: Date.now(),
      snapshot,
      isFinal,
      writer: { host: hostname(), pid: process.pid },
      hostCode: this.hostCode,
      environments: adaptersOf(society).map(({ original }) => outlineOf(original!)),
      hasArtifacts: artifactsIn(society) !== undefined,
      events: this.options.events,
      project: project && { name: project.name, sourcePath },
      files: [...this.answers],
      keepsFiles: society.files?.restore !== undefined,
      pending: Array.from(this.promises.values(), ([call]) => call),
    } satisfies Checkpoint);
    this.due = {
      length: Math.max(LEAST_JOURNAL, 2 * text.length),
      effort: Math.max(TIMES.replay, CHECKPOINT_RATIO * (performance.now() - start)),
    };
    this.journalLength = this.effort = 0;
    this.isStale = false;
    // A replay begins with nothing in its caches, and must go the same way.
    this.states.clear();
    extensions.compiled.clear();
    return text;
  }

  private fail(error: unknown): Error {
    this.failure ??= error as Error;
    this.end(this.failure);
    clearTimeout(this.progressTimer);
    this.society.outside.interrupt();
    return error as Error;
  }
}

function isUnsavable({ message }: ProgramError): boolean {
  return message.startsWith("the run cannot be saved");
}
