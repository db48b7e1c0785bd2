import type { RecordType } from "../../kernel/record-types.js";
import { ARRAY, type Cell, type Graph, OBJECT, type SavedRecord, type Shape } from "./graph.js";

type Declared = Exclude<RecordType, { kind: "constant" }>;

/** One list of own keys that instances of a class have been seen to have. */
interface Layout {
  readonly keys: readonly string[];
  /** The positions among them of those that are saved. */
  readonly saved: readonly number[];
  readonly shape: number;
}

/** The walk has met something that is not data. Its message gives the way there from the root. */
export class Unsavable extends Error {}

/** Everything that can be reached from `root`, each object once. It goes breadth first, so depth is no danger. */
export function writeGraph(root: object, types: readonly RecordType[]): Graph {
  return new Writer(types).write(root);
}

class Writer {
  private readonly declarations = new Map<object, Declared[]>();
  private readonly layouts = new Map<Declared | undefined, Layout[]>();
  private readonly bareShapes = new Map<string, number>();
  private readonly shapes: Shape[] = [];
  private readonly records: SavedRecord[] = [];
  /** What each record is to be made from: an object, or the name of a constant. */
  private readonly objects: (object | string)[] = [];
  /** A constant that has not yet been met has its name here, so that one lookup serves every object. */
  private readonly positions = new Map<object, number | string>();

  constructor(types: readonly RecordType[]) {
    for (const type of types) {
      if (type.kind === "constant") this.positions.set(type.value, type.name);
      else
        this.declarations.set(type.prototype, [
          type,
          ...(this.declarations.get(type.prototype) ?? []),
        ]);
    }
  }

  write(root: object): Graph {
    const { objects, records, shapes } = this;
    this.cell(root);
    while (records.length < objects.length) records.push(this.record(objects[records.length]!));
    return { shapes, records };
  }

  private cell(value: unknown): Cell {
    if (value === undefined) return null;
    if (typeof value === "number")
      return (value > 0 && value < Infinity) || Object.is(value, 0)
        ? value
        : [Object.is(value, -0) ? "-0" : String(value)];
    if (typeof value === "string" || typeof value === "boolean") return value;
    if (value === null) return [];
    let position = this.positions.get(value);
    if (typeof position !== "number")
      this.positions.set(value, (position = this.objects.push(position ?? value) - 1));
    return ~position;
  }

  private record(object: object | string): SavedRecord {
    if (typeof object === "string") return this.listing(object, []);
    if (Array.isArray(object)) return this.listing(ARRAY, object);
    const prototype = Object.getPrototypeOf(object) as object;
    if (prototype === Object.prototype) return this.fields(object, undefined);
    for (const type of this.declarations.get(prototype) ?? []) {
      if (type.kind === "state") return this.fields(object, type);
      if (type.kind === "collection") return this.listing(type.name, type.items(object as never));
      if (type.when?.(object as never) ?? true)
        return this.listing(type.name, type.parts(object as never));
    }
    throw this.refusal(object);
  }

  private listing(name: string, items: readonly unknown[]): SavedRecord {
    let shape = this.bareShapes.get(name);
    if (shape === undefined) this.bareShapes.set(name, (shape = this.shapes.push([name]) - 1));
    const record = new Array<Cell>(items.length + 1);
    record[0] = shape;
    for (let at = 0; at < items.length; at++) record[at + 1] = this.cell(items[at]);
    return record as unknown as SavedRecord;
  }

  private fields(object: object, type: (Declared & { kind: "state" }) | undefined): SavedRecord {
    const { saved, shape } = this.layoutOf(Object.keys(object), type);
    const values = Object.values(object);
    const record = new Array<Cell>(saved.length + 1);
    record[0] = shape;
    for (let at = 0; at < saved.length; at++) record[at + 1] = this.cell(values[saved[at]!]);
    return record as unknown as SavedRecord;
  }

  private layoutOf(keys: string[], type: (Declared & { kind: "state" }) | undefined): Layout {
    let known = this.layouts.get(type);
    if (!known) this.layouts.set(type, (known = []));
    for (const layout of known) if (isSameList(layout.keys, keys)) return layout;
    const isSaved = (key: string): boolean => !Object.hasOwn(type?.transient ?? {}, key);
    const saved = keys.flatMap((key, at) => (isSaved(key) ? at : []));
    const shape = this.shapes.push([type?.name ?? OBJECT, ...keys.filter(isSaved)]) - 1;
    known.push({ keys, saved, shape });
    return known.at(-1)!;
  }

  private refusal(object: object): Unsavable {
    const path: string[] = [];
    for (let position = this.records.length; position > 0 && path.length < 12;) {
      const holder = this.records.findIndex((record) => record.includes(~position, 1));
      const record = this.records[holder]!;
      const shape = this.shapes[record[0]]!;
      const at = record.indexOf(~position, 1);
      path.unshift(`${shape[0]}.${shape[at] ?? at - 1}`);
      position = holder;
    }
    const what =
      typeof object === "function"
        ? `the function ${String(object).slice(0, 60)}`
        : `a ${object.constructor?.name}`;
    return new Unsavable(`${what}, at ${path.join(" > ")}`);
  }
}

function isSameList(left: readonly string[], right: readonly string[]): boolean {
  if (left.length !== right.length) return false;
  for (let at = 0; at < left.length; at++) if (left[at] !== right[at]) return false;
  return true;
}
