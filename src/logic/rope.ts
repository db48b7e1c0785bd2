/* A sequence that never changes, of which an edited copy takes logarithmic time. It is a B-tree by position. */

/** The most items in a leaf, and the most parts in a branch. */
const WIDEST = 32;

export type Rope<Item> = readonly Item[] | Branch<Item>;

class Branch<Item> {
  readonly length: number;

  constructor(readonly parts: readonly Rope<Item>[]) {
    this.length = parts.reduce((sum, { length }) => sum + length, 0);
  }
}

export function ropeOf<Item>(items: readonly Item[]): Rope<Item> {
  return joined(groups(items));
}

export function itemAt<Item>(rope: Rope<Item>, at: number): Item {
  while (rope instanceof Branch) {
    let part = 0;
    while (at >= rope.parts[part]!.length) at -= rope.parts[part++]!.length;
    rope = rope.parts[part]!;
  }
  return rope[at]!;
}

export function itemsOf<Item>(rope: Rope<Item>): readonly Item[] {
  return rope instanceof Branch ? rope.parts.flatMap(itemsOf) : rope;
}

/** How many items come before the first that fails a test. All later ones must fail it too. */
export function countWhile<Item>(rope: Rope<Item>, holds: (item: Item) => boolean): number {
  let [low, high] = [0, rope.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(itemAt(rope, middle))) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function inserted<Item>(rope: Rope<Item>, at: number, item: Item): Rope<Item> {
  return joined(edited(rope, at, (leaf, place) => leaf.toSpliced(place, 0, item)));
}

export function removed<Item>(rope: Rope<Item>, at: number): Rope<Item> {
  return joined(edited(rope, at, (leaf, place) => leaf.toSpliced(place, 1)));
}

/** What takes the place of a rope in which one leaf is edited: none, one or two ropes of the same height. */
function edited<Item>(
  rope: Rope<Item>,
  at: number,
  edit: (leaf: readonly Item[], at: number) => Item[],
): Rope<Item>[] {
  if (!(rope instanceof Branch)) return groups(edit(rope, at));
  const { parts } = rope;
  let part = 0;
  while (part < parts.length - 1 && at >= parts[part]!.length) at -= parts[part++]!.length;
  return branches(parts.toSpliced(part, 1, ...edited(parts[part]!, at, edit)));
}

function joined<Item>(ropes: Rope<Item>[]): Rope<Item> {
  return ropes.length > 1 ? joined(branches(ropes)) : (ropes[0] ?? []);
}

function branches<Item>(parts: readonly Rope<Item>[]): Rope<Item>[] {
  return groups(parts).map((group) => new Branch(group));
}

/** As few as will hold them, and of nearly equal size. */
function groups<Member>(members: readonly Member[]): (readonly Member[])[] {
  const count = Math.ceil(members.length / WIDEST);
  if (count === 1) return [members];
  const start = (group: number): number => Math.floor((group * members.length) / count);
  return Array.from({ length: count }, (_, group) => members.slice(start(group), start(group + 1)));
}
