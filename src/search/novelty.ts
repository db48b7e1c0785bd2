/*
 * Novelty (Lipovetzky and Geffner 2017). Among the states of one class, such as those with so many goals left, a state
 * has novelty 1 if it is the first to have some feature, 2 if it is the first to have some pair, and otherwise 3.
 */

export const LEAST_NOVEL = 3;

/** Pairs are left out for a state with more features than this. */
const MOST_PAIRED = 100;
/** A feature with a greater number is paired with none, since its row would be too long. */
const GREATEST_PAIRED = 30_000;
/** When the tables have so many words, they start again. */
const MOST_WORDS = 2 ** 24;
/** What an array takes besides its items. */
const OVERHEAD = 50;

/** A bit for each feature that a class has had, and for each feature a bit for each smaller one that it has been with. */
interface Table {
  features: Int32Array;
  readonly pairs: Map<number, Int32Array>;
}

export class NoveltyTables {
  private readonly tables = new Map<number, Table>();
  private words = 0;

  /** With a width of 1, it tells no pairs. */
  constructor(private readonly width: 1 | 2) {}

  /** Notes a state's features, which are the first so many of some small numbers in rising order. */
  noveltyOf(features: ArrayLike<number>, count: number, ofClass: number): number {
    const table = this.tableFor(ofClass, features[count - 1] ?? 0);
    const hasNewFeature = addBits(table.features, features, count);
    let hasNewPair = false;
    for (let at = 1; at < count && this.width === 2 && count <= MOST_PAIRED; at++) {
      if (features[at]! > GREATEST_PAIRED) break;
      let row = table.pairs.get(features[at]!);
      if (row === undefined) table.pairs.set(features[at]!, (row = this.newBits(features[at]!)));
      if (addBits(row, features, at)) hasNewPair = true;
    }
    return hasNewFeature ? 1 : hasNewPair ? 2 : LEAST_NOVEL;
  }

  private tableFor(ofClass: number, greatest: number): Table {
    const { tables } = this;
    if (this.words > MOST_WORDS) {
      tables.clear();
      this.words = 0;
    }
    let table = tables.get(ofClass);
    if (table === undefined)
      tables.set(ofClass, (table = { features: this.newBits(greatest), pairs: new Map() }));
    if (greatest >> 5 >= table.features.length) {
      const old = table.features;
      (table.features = this.newBits(2 * greatest)).set(old);
    }
    return table;
  }

  private newBits(greatest: number): Int32Array {
    this.words += (greatest >> 5) + OVERHEAD;
    return new Int32Array((greatest >> 5) + 1);
  }
}

/** Sets the bits at the first so many places, and returns whether any was not set. */
function addBits(bits: Int32Array, places: ArrayLike<number>, count: number): boolean {
  let added = 0;
  for (let at = 0; at < count; at++) {
    const place = places[at]!;
    added |= ~bits[place >> 5]! & (1 << place);
    bits[place >> 5]! |= 1 << place;
  }
  return added !== 0;
}
