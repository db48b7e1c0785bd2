import type { Checkpoint } from "./replica.js";

/** When they hold more than this many records in all, or are more than this many, every other one is dropped. */
const MOST_RECORDS = 4_000_000;
const MOST_CHECKPOINTS = 256;

/** The saved states of a run, by their steps. The longer the run, the further apart they are. */
export class Checkpoints {
  private all: Checkpoint[] = [];
  private isGivenUp = false;

  /** The latest one that is no later than a step. */
  before(step: number): Checkpoint | undefined {
    return this.all.findLast((each) => each.step <= step);
  }

  /** From now on it has none. */
  giveUp(): void {
    [this.all, this.isGivenUp] = [[], true];
  }

  add(checkpoint: Checkpoint): void {
    if (this.isGivenUp) return;
    this.all.splice(
      this.all.findLastIndex(({ step }) => step < checkpoint.step) + 1,
      0,
      checkpoint,
    );
    const records = this.all.reduce((sum, { snapshot }) => sum + snapshot.records.length, 0);
    if (records > MOST_RECORDS || this.all.length > MOST_CHECKPOINTS)
      this.all = this.all.filter((each, at) => at % 2 === 1 || each === checkpoint);
  }
}
