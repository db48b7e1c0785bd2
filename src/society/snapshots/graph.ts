/* A graph of objects as JSON. docs/reference/snapshots.md describes the format. */

/**
 * A field or an item. A string, a boolean or a number that is not negative is itself, and `null` is
 * `undefined`. The negative number `~n` refers to record `n`. Any other number is `["-1.5"]`, and `[]` is `null`.
 */
export type Cell = string | boolean | number | null | readonly string[];

/** The name of a record type and, if it is saved field by field, the names of the fields. */
export type Shape = readonly [type: string, ...fields: string[]];

/** The position of its shape, and then its cells. */
export type SavedRecord = readonly [shape: number, ...cells: Cell[]];

export interface Graph {
  readonly shapes: readonly Shape[];
  /** The first is the root. */
  readonly records: readonly SavedRecord[];
}

/** The types that need no declaration. */
export const ARRAY = "array";
export const OBJECT = "object";

const PRIME = 0x01000193;

/** A 32-bit FNV-1a hash of arrays of JSON's scalars, taken a character or a whole number at a time. */
export function checksumOf(items: readonly unknown[], seed = 0x811c9dc5 | 0): number {
  let sum = Math.imul(seed ^ items.length, PRIME);
  for (let at = 0; at < items.length; at++) {
    const item = items[at];
    if (typeof item === "number" && (item | 0) === item) sum = Math.imul(sum ^ item, PRIME);
    else if (item === null) sum = Math.imul(sum ^ 0x55555555, PRIME);
    else if (typeof item === "boolean")
      sum = Math.imul(sum ^ (item ? 0x66666666 : 0x77777777), PRIME);
    else if (Array.isArray(item)) sum = checksumOf(item, sum);
    else sum = checksumOfText(typeof item === "string" ? item : (JSON.stringify(item) ?? ""), sum);
  }
  return sum;
}

function checksumOfText(text: string, seed: number): number {
  let sum = Math.imul(seed ^ ~text.length, PRIME);
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), PRIME);
  return sum;
}
