/* oxlint-disable no-restricted-globals, no-restricted-properties -- This is the one place in the core that meets real time. */

/** The longest that a run keeps the host's event loop to itself, in milliseconds. */
const LONGEST_SLICE = 12;
/** `setTimeout` takes no longer delay. */
export const LONGEST_SLEEP = 2 ** 31 - 1;

/** All are in milliseconds. */
export interface RealTime {
  /** The dates of the society's making and of this moment, since 1970. */
  readonly start: number;
  readonly date: number;
  /** The time between the two, by a finer clock that never goes back. */
  readonly elapsed: number;
}

/** The host's side of a run: promises that agents wait for, and real time. */
export class Outside {
  /** Whether the host's code has something to do before the next cycle. */
  needsTurn = false;
  /** Grows whenever code outside the agents may have run, and so have changed a file. */
  turns = 0;
  private readonly start = Date.now();
  private readonly startMark = performance.now();
  /** How many promises the run waits for. */
  pending = 0;
  /** How many of them sleep on the logical clock. */
  sleeping = 0;
  /** For a debugger: is called at the end of each turn, and the run stands still until its promise settles. */
  hold: (() => Promise<void> | undefined) | undefined = undefined;
  private sliceStart: number | undefined = undefined;
  private interruptWait: (() => void) | undefined = undefined;
  /** The frame that `advance` has begun and not finished: its end on the clock, and the work that waits for that. */
  private frame: { readonly end: number; readonly held: (() => void)[] } | undefined = undefined;

  /** Whether any work is waiting for something other than the logical clock. */
  get isPending(): boolean {
    return this.pending > this.sleeping;
  }

  /** Counts work as pending until it settles, or until the returned function is called. */
  track(work: PromiseLike<unknown>): () => void {
    let isCounted = true;
    const release = (): void => {
      if (isCounted) this.pending--;
      isCounted = false;
      this.interrupt();
    };
    this.pending++;
    // Work that needs no real time then ends at the same point of every run.
    this.needsTurn = true;
    work.then(release, release);
    return release;
  }

  /** Notes that some work sleeps on the logical clock. Returns the function to call when its time has come. */
  sleep(resume: () => void): () => void {
    this.sleeping++;
    return () => {
      this.sleeping--;
      this.needsTurn = true;
      this.atFrameEnd(resume);
    };
  }

  /** Begins a frame, unless one is unfinished. Returns the time at which the present frame ends. */
  beginFrame(end: number): number {
    return (this.frame ??= { end, held: [] }).end;
  }

  endFrame(): void {
    const { frame } = this;
    this.frame = undefined;
    for (const work of frame?.held ?? []) work();
  }

  /**
   * A promise that settles as this one does, but not before the present frame has ended. A host's promises have
   * their turn between any two calls of `advance`, so without this a budget would decide when actions end.
   */
  afterFrame<Value>(work: PromiseLike<Value>): PromiseLike<Value> {
    if (!this.frame) return work;
    // A rejection is not unhandled while it is held.
    work.then(undefined, () => undefined);
    return new Promise((resolve) => this.atFrameEnd(() => resolve(work)));
  }

  private atFrameEnd(work: () => void): void {
    if (this.frame) this.frame.held.push(work);
    else work();
  }

  /** The clock's timers have been replaced, so no sleep that was under way will end. */
  forgetSleeps(): void {
    this.sleeping = 0;
    this.endFrame();
    this.interrupt();
  }

  realTime(): RealTime {
    return { start: this.start, date: Date.now(), elapsed: this.elapsed };
  }

  /** The real milliseconds since the society was made. */
  get elapsed(): number {
    return performance.now() - this.startMark;
  }

  hasBeenBusyLong(): boolean {
    const now = performance.now();
    return now - (this.sliceStart ??= now) > LONGEST_SLICE;
  }

  /** Lets the host's promises, timers and input have their turn. */
  async takeTurn(): Promise<void> {
    this.needsTurn = false;
    this.endFrame();
    await new Promise<void>((resume) => {
      if (typeof setImmediate === "function") return void setImmediate(resume);
      // A browser holds back a timer by several milliseconds, but not a message.
      const { port1, port2 } = new MessageChannel();
      port1.addEventListener("message", () => resume(port1.close()));
      port1.start();
      port2.postMessage(undefined);
    });
    if (this.hold) await this.hold();
    this.sliceStart = undefined;
    this.turns++;
  }

  /** Brings the next turn forward, as if the run had been busy for long. A wait in real time ends. */
  askForTurn(): void {
    this.interrupt();
    this.sliceStart = -Infinity;
  }

  /** Waits in real time, unless interrupted. Returns how many milliseconds count as having passed. */
  wait(milliseconds: number): Promise<number> {
    const start = performance.now();
    this.endFrame();
    return new Promise((resume) => {
      const end = (passed: number): void => {
        clearTimeout(timeout);
        this.interruptWait = this.sliceStart = undefined;
        this.turns++;
        resume(passed);
      };
      const delay = Math.min(milliseconds, LONGEST_SLEEP);
      const timeout = milliseconds === Infinity ? undefined : setTimeout(() => end(delay), delay);
      this.interruptWait = () => end(Math.min(milliseconds, performance.now() - start));
    });
  }

  interrupt(): void {
    this.interruptWait?.();
  }
}
