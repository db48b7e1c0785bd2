/*
 * Novelty (Lipovetzky and Geffner 2017). Among the states of one class, such as those with so many goals left, a state
 * has novelty 1 if it is the first to have some feature, 2 if it is the first to have some pair, and otherwise 3.
 */

export const LEAST_NOVEL = 3;

/** Pairs are left out for a state with more features than this, and once their tables have so many words in all. */
const MOST_PAIRED = 100;
const MOST_WORDS = 2 ** 24;

const UNPAIRED = new Int32Array(0);

export class NoveltyTables {
  /** By class and feature: a bit for each smaller feature that it has been seen with. */
  private readonly classes = new Map<number, (Int32Array | undefined)[]>();
  private words = 0;

  /** Notes a state's features, which are the first so many of some small numbers in rising order. */
  noveltyOf(features: ArrayLike<number>, count: number, ofClass: number): number {
    let rows = this.classes.get(ofClass);
    if (rows === undefined) this.classes.set(ofClass, (rows = []));
    let novelty = LEAST_NOVEL;
    for (let at = 0; at < count; at++) {
      const feature = features[at]!;
      while (rows.length <= feature) rows.push(undefined);
      let row = rows[feature];
      if (row === undefined) novelty = 1;
      if (row === undefined || (row === UNPAIRED && count <= MOST_PAIRED))
        row = rows[feature] = this.newRow(feature, count);
      for (let before = 0; before < at && row !== UNPAIRED && count <= MOST_PAIRED; before++) {
        const other = features[before]!;
        if ((row[other >> 5]! >>> other) & 1) continue;
        row[other >> 5]! |= 1 << other;
        novelty = Math.min(novelty, 2);
      }
    }
    return novelty;
  }

  private newRow(feature: number, count: number): Int32Array {
    if (count > MOST_PAIRED || this.words > MOST_WORDS) return UNPAIRED;
    // An array takes some 50 words besides its items.
    this.words += (feature >> 5) + 50;
    return new Int32Array((feature >> 5) + 1);
  }
}
