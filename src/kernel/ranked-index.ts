/** An item with its position in a list that grows at both ends. */
export interface Ranked<Item> {
  readonly item: Item;
  readonly rank: number;
}

export type KeyOf<Item, Key> = (item: Item) => Key;

/** The items by one kind of key, for the first `filed` that were added. */
interface Table<Item> {
  readonly byKey: Map<unknown, Ranked<Item>[]>;
  filed: number;
}

/** A list that only grows, at either end, and whose items can be found by any key. A table is made when a key is first used. */
export class RankedIndex<Item> {
  /** In the order in which they were added. */
  private readonly entries: Ranked<Item>[];
  private readonly tables = new Map<KeyOf<Item, unknown>, Table<Item>>();

  constructor(items: readonly Item[]) {
    this.entries = items.map((item, rank) => ({ item, rank }));
  }

  get size(): number {
    return this.entries.length;
  }

  add(item: Item, place: "first" | "last"): void {
    this.entries.push({ item, rank: place === "first" ? -this.size : this.size });
  }

  /** The list as it was when it had so many items. */
  earliest(count: number): Item[] {
    return inOrder([this.entries.slice(0, count)]);
  }

  /** The result may grow when items are added. */
  under<Key>(keyOf: KeyOf<Item, Key>, key: Key): readonly Ranked<Item>[] {
    let table = this.tables.get(keyOf);
    if (!table) this.tables.set(keyOf, (table = { byKey: new Map(), filed: 0 }));
    for (; table.filed < this.size; table.filed++) {
      const entry = this.entries[table.filed]!;
      const own = keyOf(entry.item);
      if (!table.byKey.get(own)?.push(entry)) table.byKey.set(own, [entry]);
    }
    return table.byKey.get(key) ?? [];
  }
}

/** The items of some parts of one list, in that list's order. */
export function inOrder<Item>(parts: readonly (readonly Ranked<Item>[])[]): Item[] {
  return ([] as Ranked<Item>[])
    .concat(...parts)
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
