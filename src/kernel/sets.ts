/** Adds the item, and returns whether it was not there before. */
export function addIfNew<Item>(set: Set<Item>, item: Item): boolean {
  return set.size < set.add(item).size;
}

/** The first so many subsets of one size. */
export function subsets<Item>(items: readonly Item[], size: number, most: number): Item[][] {
  const found: Item[][] = [];
  const chosen = Array.from({ length: size }, (_, at) => at);
  while (size <= items.length && found.push(chosen.map((at) => items[at]!)) < most) {
    const last = chosen.findLastIndex((at, place) => at < items.length - size + place);
    if (last < 0) break;
    const start = chosen[last]! + 1;
    for (let place = last; place < size; place++) chosen[place] = start + place - last;
  }
  return found;
}
