/** Adds the item, and returns whether it was not there before. */
export function addIfNew<Item>(set: Set<Item>, item: Item): boolean {
  return set.size < set.add(item).size;
}
