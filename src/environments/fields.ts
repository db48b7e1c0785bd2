/* What a snapshot keeps of a user's object that does not save itself: its fields, and those of its classes. */
import { Grid } from "./grid/grid.js";
import { World } from "./world.js";

type Members = Record<string, unknown>;

export interface SavedFields {
  readonly fields: Members;
  /** The static fields of its class, then of each that it extends. */
  readonly statics: readonly Members[];
  /** The fields that hold a part of the run, which is saved without them. */
  readonly handles: Readonly<Record<string, "world" | "grid">>;
}

export interface FieldRules {
  /** The prototype at which the user's own classes end. */
  readonly base: object;
  /** The fields that the object has again once it has been made, and that are no part of its state. */
  readonly fixed: ReadonlySet<string>;
}

const USE_OF_PRIVATE_FIELD = /\.#\p{ID_Start}\p{ID_Continue}*(?![\p{ID_Continue}(])/u;
const CONTAINERS: readonly unknown[] = [Object, Array, Map, Set].map(
  (each) => each.prototype as unknown,
);

/** `refuse` is given the end of a sentence that says why the object cannot be saved. */
export function saveFields(
  object: object,
  { base, fixed }: FieldRules,
  refuse: (cause: string) => never,
): SavedFields {
  const classes = classesOf(object, base);
  if (classes.some((each) => USE_OF_PRIVATE_FIELD.test(Function.prototype.toString.call(each))))
    refuse("has a #private field, which cannot be read");
  const own = dataOf(object).filter(([name]) => !fixed.has(name));
  const isHandle = ([, value]: [string, unknown]): boolean =>
    value instanceof World || value instanceof Grid;
  const fields = own.filter((each) => !isHandle(each));
  const statics = classes.map((each) => dataOf(each).filter(([, value]) => !isCode(value)));
  for (const [name, value] of [fields, ...statics].flat()) {
    const stranger = strangerIn(value);
    if (stranger) refuse(`holds ${stranger} in its field ${name}`);
  }
  return {
    fields: Object.fromEntries(fields),
    statics: statics.map((each) => Object.fromEntries(each)),
    handles: Object.fromEntries(
      own
        .filter(isHandle)
        .map(([name, value]) => [name, value instanceof World ? "world" : "grid"]),
    ),
  };
}

export function restoreFields(
  object: object,
  base: object,
  saved: SavedFields,
  world: World,
): void {
  Object.assign(object, saved.fields);
  classesOf(object, base).forEach((each, at) => Object.assign(each, saved.statics[at]));
  for (const [name, part] of Object.entries(saved.handles))
    (object as Members)[name] = part === "world" ? world : world.grid;
}

/** The names of the fields that hold a function, or a table of them. */
export function codeFieldsOf(object: object): string[] {
  return dataOf(object).flatMap(([name, value]) => (isCode(value) ? name : []));
}

/** A copy of a value in which dates and instances have become plain data, as in JSON. Keys keep their order. */
export function asData(value: unknown, copies = new Map<object, unknown>()): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  const { toJSON } = value as { toJSON?: unknown };
  if (typeof toJSON === "function") return asData(toJSON.call(value), copies);
  if (!Array.isArray(value) && Object.prototype.toString.call(value) !== "[object Object]")
    return value;
  // Spreading defines the keys, so that assigning to `__proto__` does not set the prototype.
  const copy = (Array.isArray(value) ? [] : { ...value }) as Members;
  copies.set(value, copy);
  for (const [name, each] of Object.entries(value)) copy[name] = asData(each, copies);
  return copy;
}

/** The first thing within a value that is not plain data, in words. */
export function strangerIn(value: unknown): string | undefined {
  const met = new Set<unknown>([value]);
  for (const each of met) {
    if (typeof each === "function") return "a function";
    if (typeof each === "bigint" || typeof each === "symbol") return `a ${typeof each}`;
    if (typeof each !== "object" || each === null) continue;
    if (!CONTAINERS.includes(Object.getPrototypeOf(each)))
      return `a ${each.constructor?.name ?? "bare object"}`;
    const parts =
      each instanceof Map ? [...each].flat() : each instanceof Set ? each : Object.values(each);
    for (const part of parts as Iterable<unknown>) if (typeof part !== "number") met.add(part);
  }
  return undefined;
}

function isCode(value: unknown): boolean {
  if (typeof value === "function") return true;
  if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
  const members = Object.values(value);
  return members.length > 0 && members.every((each) => typeof each === "function");
}

/** Without accessors, and whatever cannot be assigned. */
function dataOf(object: object): [string, unknown][] {
  return Object.entries(Object.getOwnPropertyDescriptors(object))
    .filter(([, { enumerable, writable }]) => enumerable && writable)
    .map(([name, { value }]) => [name, value]);
}

function classesOf(object: object, base: object): object[] {
  const prototype = Object.getPrototypeOf(object) as object | null;
  if (prototype === base || prototype === null) return [];
  const own = Object.hasOwn(prototype, "constructor") ? [prototype.constructor] : [];
  return [...own, ...classesOf(prototype, base)];
}
