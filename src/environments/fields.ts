/* The state of a user's object that has no `save` method: its own fields, but for those that hold code or parts of the run. */
import { Grid } from "./grid/grid.js";
import { World } from "./world.js";

export type Fields = Readonly<Record<string, unknown>>;

/** The fields that say how an environment behaves. An edit to one of them holds in a resumed run. */
const SETTINGS = ["actions", "actionDuration", "resultDelay"];

/** A snapshot takes arrays, plain objects, maps and sets as they are, and is refused if it meets anything else. */
export function fieldsOf(object: object): Fields {
  return Object.fromEntries(Object.entries(object).filter(([name]) => isState(object, name)));
}

export function restoreFields(object: object, fields: Fields): void {
  const own = object as Record<string, unknown>;
  for (const name of Object.keys(fieldsOf(object))) if (!(name in fields)) delete own[name];
  // Where the run had yet to make its grid or take its world, the handle that is here still serves.
  for (const [name, value] of Object.entries(fields))
    if (value !== undefined || isState(object, name)) own[name] = value;
}

function isState(object: object, name: string): boolean {
  const descriptor = Object.getOwnPropertyDescriptor(object, name);
  if (!descriptor) return true;
  const value: unknown = descriptor.value;
  const isCode = SETTINGS.includes(name) || typeof value === "function";
  return !!descriptor.writable && !isCode && !(value instanceof Grid || value instanceof World);
}
