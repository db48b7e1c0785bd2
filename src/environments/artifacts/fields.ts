/* What a snapshot keeps of an artifact's object. The snapshot's own walk refuses any value that is not plain data. */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { World } from "../world.js";

type Members = Record<string, unknown>;

interface Keeping {
  saveState?(): unknown;
  restoreState?(saved: unknown): void;
}

export type SavedFields =
  | { readonly state: unknown }
  | {
      readonly fields: Members;
      /** The static fields of its class, then of each that it extends. */
      readonly statics: readonly Members[];
      /** The fields that hold a part of the run, which is saved without them. */
      readonly handles: Readonly<Record<string, "world" | "grid">>;
    };

interface Circumstances {
  readonly name: string;
  readonly world: World;
  readonly methodFields: ReadonlySet<string>;
}

const USE_OF_PRIVATE_FIELD = /\.#\p{ID_Start}\p{ID_Continue}*(?![\p{ID_Continue}(])/u;

export function saveFields(
  object: Members & Keeping,
  base: object,
  { name, world, methodFields }: Circumstances,
): SavedFields {
  const refuse = (cause: string): never => {
    throw new ProgramError(`the run cannot be saved, since the artifact ${name} ${cause}`, {
      fix: "Keep its state in plain fields, or give it both saveState() and restoreState(saved).",
    });
  };
  if (object.saveState && !object.restoreState) refuse("has saveState but no restoreState");
  if (object.saveState) return { state: object.saveState() };
  const classes = classesOf(object, base);
  if (classes.some((each) => USE_OF_PRIVATE_FIELD.test(Function.prototype.toString.call(each))))
    refuse("has a #private field, which cannot be read");
  const own = Object.entries(object).filter(([key]) => !methodFields.has(key));
  const isHandle = ([, value]: [string, unknown]): boolean =>
    value === world || value === world.grid;
  return {
    fields: Object.fromEntries(own.filter((each) => !isHandle(each))),
    statics: classes.map((each) =>
      Object.fromEntries(Object.entries(each).filter(([, value]) => typeof value !== "function")),
    ),
    handles: Object.fromEntries(
      own.filter(isHandle).map(([key, value]) => [key, value === world ? "world" : "grid"]),
    ),
  };
}

export function restoreFields(
  object: Members & Keeping,
  base: object,
  saved: SavedFields,
  world: World,
): void {
  if ("state" in saved) return object.restoreState?.(saved.state);
  Object.assign(object, saved.fields);
  classesOf(object, base).forEach((each, at) => Object.assign(each, saved.statics[at]));
  for (const [key, part] of Object.entries(saved.handles))
    object[key] = part === "world" ? world : world.grid;
}

function classesOf(object: object, base: object): object[] {
  const prototype = Object.getPrototypeOf(object) as object;
  return prototype === base ? [] : [prototype.constructor, ...classesOf(prototype, base)];
}
