/* Conditions that are waited for, filed so that a change of belief retests only those it bears on. */
import type { Belief } from "../beliefs/belief.js";
import type { BeliefStore, BeliefWatcher } from "../beliefs/store.js";
import type { Bindings } from "../logic/bindings.js";
import type { Goal } from "../logic/goal.js";
import { predicateOf } from "../logic/literal.js";
import type { Structure } from "../logic/term.js";
import { Listeners } from "./listeners.js";

/** The literals whose coming and going decide a goal; undefined if anything else has a say. */
export function dependencies(goal: Goal, bindings: Bindings): Structure[] | undefined {
  const literals: Structure[] = [];
  const gather = (part: Goal): boolean =>
    part.every((conjunct) => {
      if (conjunct.kind === "any") return conjunct.alternatives.every(gather);
      if (conjunct.kind === "not") return gather(conjunct.goal);
      if (conjunct.kind !== "match" || conjunct.literal.annotations) return false;
      literals.push(bindings.resolve(conjunct.literal, 0, true) as Structure);
      return true;
    });
  return gather(goal) ? literals : undefined;
}

interface Entry<Item> {
  readonly item: Item;
  readonly serial: number;
  readonly interests: Interest<Item>[];
}

interface Interest<Item> {
  readonly entry: Entry<Item>;
  readonly literal: Structure;
}

export class Watchlist<Item> implements BeliefWatcher {
  private readonly entries = new Map<Item, Entry<Item>>();
  private readonly interests = new Listeners<Interest<Item>>();
  /** Those that any change of belief may bear on, and those that any step may. */
  private readonly general = new Set<Entry<Item>>();
  private readonly volatile = new Set<Entry<Item>>();
  private readonly touched = new Set<Entry<Item>>();
  private serial = 0;

  constructor(private readonly beliefs: BeliefStore) {
    beliefs.watch(this);
  }

  get size(): number {
    return this.entries.size;
  }

  items(): Item[] {
    return [...this.entries.keys()];
  }

  /** With no `literals`, the item is due after every change of belief or, if volatile, always. */
  add(item: Item, literals: readonly Structure[] | undefined, isVolatile: boolean): void {
    const entry: Entry<Item> = { item, serial: this.serial++, interests: [] };
    this.entries.set(item, entry);
    if (!literals) (isVolatile ? this.volatile : this.general).add(entry);
    for (const literal of literals ?? []) {
      const interest = { entry, literal };
      entry.interests.push(interest);
      this.interests.add(interest, literal);
      if (this.beliefs.hasRulesFor(literal)) this.general.add(entry);
    }
  }

  /** Makes an item due. */
  touch(item: Item): void {
    this.touched.add(this.entries.get(item)!);
  }

  delete(item: Item): void {
    const entry = this.entries.get(item);
    if (!entry) return;
    this.entries.delete(item);
    for (const set of [this.general, this.volatile, this.touched]) set.delete(entry);
    for (const interest of entry.interests) this.interests.delete(interest);
  }

  /** The items to test now, oldest first. `isChanged` if beliefs have changed since the last call. */
  takeDue(isChanged: boolean): Item[] {
    const { touched } = this;
    // Rules that give beliefs on demand can make anything hold.
    const isAllDue = isChanged && this.beliefs.deducer !== undefined;
    if (isChanged) for (const entry of this.general) touched.add(entry);
    for (const entry of this.volatile) touched.add(entry);
    if (!isAllDue && touched.size === 0) return [];
    const due = [...(isAllDue ? this.entries.values() : touched)];
    touched.clear();
    return due.sort((a, b) => a.serial - b.serial).map(({ item }) => item);
  }

  added(belief: Belief): void {
    if (this.interests.size === 0) return;
    const predicate = predicateOf(belief.literal);
    for (const { entry, literal } of this.interests.candidates(belief.literal))
      if (predicateOf(literal) === predicate)
        (belief.body ? this.general : this.touched).add(entry);
  }

  removed(belief: Belief): void {
    this.added(belief);
  }
}
