/* The difference between two pictures, so that a tape grows by what has moved and not by the whole picture. */
import type { Picture } from "../kernel/picture.js";

type Fields = Readonly<Record<string, unknown>>;

/** By field: its new value or, for a list, its length and the items that differ. A field that has gone has neither. */
export type PictureChanges = Record<
  string,
  { value?: unknown; length?: number; items?: [at: number, item: unknown][] }
>;

export function changesBetween(
  old: Picture | undefined,
  next: Picture | undefined,
): PictureChanges {
  const [before, after] = [old ?? {}, next ?? {}] as [Fields, Fields];
  const differ = (one: unknown, other: unknown): boolean =>
    JSON.stringify(one) !== JSON.stringify(other);
  const changes: PictureChanges = {};
  for (const field of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [was, is] = [before[field], after[field]];
    if (Array.isArray(was) && Array.isArray(is)) {
      const items = [...(is as unknown[]).entries()].filter(([at, item]) => differ(item, was[at]));
      if (items.length > 0 || is.length !== was.length)
        changes[field] = { length: is.length, items };
    } else if (differ(was, is)) changes[field] = { value: is };
  }
  return changes;
}

export function withChanges(
  old: Picture | undefined,
  changes: PictureChanges,
): Picture | undefined {
  const fields = new Map<string, unknown>(Object.entries(old ?? {}));
  for (const [field, { value, length, items }] of Object.entries(changes)) {
    const list = items && (fields.get(field) as unknown[]).slice(0, length);
    for (const [at, item] of items ?? []) list![at] = item;
    if ((list ?? value) === undefined) fields.delete(field);
    else fields.set(field, list ?? value);
  }
  return fields.size > 0 ? (Object.fromEntries(fields) as unknown as Picture) : undefined;
}
