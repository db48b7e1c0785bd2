/** The latest that are sure to be kept. */
const KEPT = 250_000;

/** Entries in the order of their steps. The oldest are forgotten. */
export class Journal<Entry extends { readonly step: number }> {
  isWhole = true;
  private entries: Entry[] = [];

  add(entry: Entry): void {
    if (this.entries.push(entry) < 2 * KEPT) return;
    this.entries = this.entries.slice(KEPT);
    this.isWhole = false;
  }

  /** From a step backwards. */
  *before(step: number): Generator<Entry> {
    const { entries } = this;
    for (let at = countUpTo(entries.length, (each) => entries[each]!.step, step) - 1; at >= 0; at--)
      yield entries[at]!;
  }

  /** The last few up to a step that pass a test, oldest first. */
  latest(step: number, count: number, test: (entry: Entry) => boolean = () => true): Entry[] {
    const found: Entry[] = [];
    for (const entry of this.before(step)) if (test(entry) && found.push(entry) >= count) break;
    return found.reverse();
  }
}

/** How many of some ascending steps are no later than this one. */
export function countUpTo(length: number, stepAt: (index: number) => number, step: number): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (stepAt(middle) <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}
