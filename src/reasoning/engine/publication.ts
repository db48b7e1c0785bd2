/*
 * A conclusion is a row, and becomes a `Belief` in the store only if there is a use for one. While facts and
 * conclusions are few, each does at once. Past that, those that nothing listens to get their beliefs as they are read.
 */
import { type Belief, PRESUMED } from "../../beliefs/belief.js";
import type { BeliefStore } from "../../beliefs/store.js";
import { complement } from "../../logic/literal.js";
import { CONSULTED, DEFAULT, type Predicate, STORED } from "./predicate.js";
import type { Tables } from "./tables.js";

/** Conclusions get beliefs unasked until so many rows have them, and then so many for each change or question. */
const MOST_STORED = 10_000;
const MOST_STORED_AFTERWARDS = 100;

export class Publication {
  /** Whether any conclusion has been left without a belief. */
  hasUnstored = false;
  /** Whether a conclusion that denies another is always to be stored, so that the contradiction is noticed. */
  mindsContradictions = false;
  /** Whether a belief is being made only because its conclusion is being read. */
  isRevealing = false;
  /** While conclusions are tentative: for each predicate that has gained any, its first such row. */
  private withheld: Map<Predicate, number> | undefined = undefined;
  private allowance = MOST_STORED;

  constructor(
    private readonly store: BeliefStore,
    private readonly tables: Tables,
  ) {}

  get isWithholding(): boolean {
    return this.withheld !== undefined;
  }

  /** Whether there are too many rows for each to have a belief. */
  get isCrowded(): boolean {
    return this.hasUnstored || this.tables.storedCount > MOST_STORED;
  }

  /** Begins the allowance of a new change or question. */
  renew(): void {
    this.allowance = Math.max(MOST_STORED_AFTERWARDS, MOST_STORED - this.tables.storedCount);
  }

  /** A row that has no belief has come to hold. */
  offer(predicate: Predicate, row: number, isHeeded: boolean): void {
    if (this.withheld !== undefined) {
      if (!this.withheld.has(predicate)) this.withheld.set(predicate, row);
      return;
    }
    if (predicate.watcher !== undefined) predicate.watcher.changed(predicate.literalAt(row));
    if (predicate.isHidden) return;
    if (isHeeded || predicate.isHeeded || this.isDenied(predicate, row) || this.allowance-- > 0)
      this.publish(predicate, row);
    else predicate.hasUnstored = this.hasUnstored = true;
  }

  /** Whether a predicate's new rows would all be left without beliefs, and refute nothing. */
  ignores(predicate: Predicate): boolean {
    const { isHidden, hasUnstored, isHeeded, watcher, opposite, absences } = predicate;
    const isUnstored =
      isHidden || (hasUnstored && this.allowance <= 0 && !isHeeded && !opposite?.size);
    return isUnstored && !watcher && !this.withheld && absences.every(({ size }) => size === 0);
  }

  /** A row has ceased to hold. */
  withdraw(predicate: Predicate, row: number, isUndermined: boolean): void {
    predicate.watcher?.changed(predicate.literalAt(row));
    const belief = predicate.flags[row]! & STORED && this.store.stored(predicate.literalAt(row));
    if (!belief) return;
    this.tables.storedCount--;
    this.store.expel(belief, isUndermined);
  }

  /** The belief for a row that holds. One that a clause gave has none. */
  reveal(predicate: Predicate, row: number): Belief | undefined {
    if (predicate.flags[row]! & (STORED | CONSULTED) || this.withheld) return undefined;
    this.isRevealing = true;
    try {
      return this.publish(predicate, row);
    } finally {
      this.isRevealing = false;
    }
  }

  /** Does some work whose conclusions are tentative, and then offers those that have lasted. */
  withholding(work: () => void): void {
    const withheld = (this.withheld = new Map<Predicate, number>());
    try {
      work();
    } finally {
      this.withheld = undefined;
    }
    for (const [predicate, first] of withheld)
      for (let row = first; row < predicate.count; row++)
        if (predicate.holds(row) && !(predicate.flags[row]! & (STORED | CONSULTED)))
          this.offer(predicate, row, false);
  }

  private isDenied(predicate: Predicate, row: number): boolean {
    if (!this.mindsContradictions || predicate.present) return false;
    const opposite = (predicate.opposite ??= this.tables.for(complement(predicate.pattern)));
    return opposite.size > 0 && opposite.holds(opposite.find(predicate.keyOf(row)));
  }

  private publish(predicate: Predicate, row: number): Belief {
    const flags = (predicate.flags[row]! |= STORED);
    this.tables.storedCount++;
    return this.store.conclude(predicate.literalAt(row), flags & DEFAULT ? PRESUMED : undefined);
  }
}
