/* The JavaScript engine belongs to the whole process, so whoever tunes it is global. */

/** Called with true as bulk work begins, and with false as it ends. */
export type BulkTuner = (isBulk: boolean) => void;

let tuner: BulkTuner | undefined;

export function tuneForBulk(given: BulkTuner): void {
  tuner = given;
}

/** Does work that may pass once over very many facts, as reading, asserting or joining them does. */
export function inBulk<Result>(isLarge: boolean, work: () => Result): Result {
  const tune = tuner;
  if (!isLarge || !tune) return work();
  // Bulk work within this is part of it.
  tuner = undefined;
  tune(true);
  try {
    return work();
  } finally {
    tune(false);
    tuner = tune;
  }
}
