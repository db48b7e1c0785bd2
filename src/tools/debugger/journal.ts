/** The latest that are sure to be kept. */
const KEPT = 250_000;

/** Entries in the order of their steps. The oldest are forgotten. */
export class Journal<Entry extends { readonly step: number }> {
  private forgotten = 0;
  private entries: Entry[] = [];

  get isWhole(): boolean {
    return this.forgotten === 0;
  }

  /** With those that have been forgotten. */
  get count(): number {
    return this.forgotten + this.entries.length;
  }

  add(entry: Entry): void {
    if (this.entries.push(entry) < 2 * KEPT) return;
    this.entries = this.entries.slice(KEPT);
    this.forgotten += KEPT;
  }

  /** From a step backwards. */
  *before(step: number): Generator<Entry> {
    const { entries } = this;
    for (let at = countUpTo(entries.length, (each) => entries[each]!.step, step) - 1; at >= 0; at--)
      yield entries[at]!;
  }

  /** The last entry whose key is no more than `most`. The keys must ascend. */
  lastWith(keyOf: (entry: Entry) => number, most: number): Entry | undefined {
    const { entries } = this;
    return entries[countUpTo(entries.length, (at) => keyOf(entries[at]!), most) - 1];
  }

  /** Some entries up to a step, each with the count of all that came before it. */
  page(step: number, count: number, first?: number): [entry: Entry, number: number][] {
    const { entries, forgotten } = this;
    const end = countUpTo(entries.length, (at) => entries[at]!.step, step);
    const [from, to] = pageOf(end, count, first === undefined ? first : first - forgotten);
    return entries.slice(from, to).map((entry, at) => [entry, forgotten + from + at]);
  }

  /** The last few up to a step that pass a test, oldest first. */
  latest(step: number, count: number, test: (entry: Entry) => boolean = () => true): Entry[] {
    const found: Entry[] = [];
    for (const entry of this.before(step)) if (test(entry) && found.push(entry) >= count) break;
    return found.reverse();
  }
}

/** The bounds of `count` items from `first`, or of the last `count` if there is no such item. */
export function pageOf(length: number, count: number, first = length): [from: number, to: number] {
  const from = Math.max(0, first < length ? first : length - count);
  return [from, Math.min(length, from + count)];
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
