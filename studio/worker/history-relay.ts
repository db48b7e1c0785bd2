/* Gives the page a run's history as it grows, so that the history outlasts a worker that has to be ended. */
import type { Debugger } from "conatus";
import type { Update } from "../protocol.js";

/** So many steps are passed on one by one between two views. After those, only some are. */
const FREE_STEPS = 50;
/** In milliseconds: the time from one of those to the next. */
const INTERVAL = 5;

export class HistoryRelay {
  /** In milliseconds. The runner adds to it. */
  workTime = 0;
  private run: Debugger | undefined = undefined;
  private tapeLength = 0;
  private loggedLength = 0;
  private stepsPassed = 0;
  private due = 0;

  /** Passes on what is new. A run other than the last one is followed from now on. */
  update(run: Debugger): void {
    if (run !== this.run) {
      if (this.run) this.run.onStep = undefined;
      [this.run, this.tapeLength, this.loggedLength] = [run, 0, 0];
      run.onStep = () => {
        if (this.stepsPassed++ < FREE_STEPS || performance.now() >= this.due) this.pass(run);
      };
    }
    this.stepsPassed = 0;
    this.pass(run);
  }

  private pass(run: Debugger): void {
    const { tapeLength, loggedLength, workTime } = this;
    const history = run.history(tapeLength, loggedLength);
    const isWhole = tapeLength + loggedLength === 0;
    postMessage({ kind: "history", history, isWhole, workTime } satisfies Update);
    this.loggedLength += history.logged?.length ?? 0;
    this.tapeLength += history.tape.length;
    this.due = performance.now() + INTERVAL;
  }
}
