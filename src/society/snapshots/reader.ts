import type { RecordType } from "../../kernel/record-types.js";
import { ARRAY, type Cell, type Graph, OBJECT, type Shape } from "./graph.js";

/** A shape, with what its records are to become. Arrays and plain objects have no `type`. */
interface Reading {
  readonly shape: Shape;
  readonly type: RecordType | undefined;
  readonly transient: readonly [string, () => unknown][];
}

/** How far a record has got: not yet met, waiting for its parts, or whole. */
const Progress = {
  Unread: 0,
  Waiting: 1,
  Read: 2,
} as const;

/**
 * The root of the graph, and the function that calls each `resumed`. State may refer to itself in circles, so it is created empty and filled in last.
 * Before that, each thing that is made from parts is made, after those parts.
 */
export function readGraph<Root>(
  graph: Graph,
  types: readonly RecordType[],
): { root: Root; resume: () => void } {
  const reader = new Reader(graph, types);
  return { root: reader.read() as Root, resume: () => reader.call("resumed") };
}

class Reader {
  private readonly readings: Reading[];
  private readonly objects: (object | undefined)[];
  private readonly progress: Uint8Array;

  constructor(
    private readonly graph: Graph,
    types: readonly RecordType[],
  ) {
    const byName = new Map(types.map((type) => [type.name, type]));
    this.readings = graph.shapes.map((shape) => readingOf(shape, byName));
    this.objects = graph.records.map(([shape]) => emptyFor(this.readings[shape]!));
    this.progress = new Uint8Array(graph.records.length);
  }

  read(): unknown {
    const { objects, progress } = this;
    for (let at = 0; at < objects.length; at++)
      if (objects[at] === undefined) this.makeAfterParts(at);
    for (let at = 0; at < objects.length; at++)
      if (progress[at] !== Progress.Read) this.complete(at);
    this.call("restored");
    return objects[0];
  }

  call(hook: "restored" | "resumed"): void {
    const { objects } = this;
    const hooks = this.readings.map(({ type }) =>
      type?.kind === "state" ? type[hook] : undefined,
    );
    if (!hooks.some(Boolean)) return;
    for (let at = 0; at < objects.length; at++)
      hooks[this.graph.records[at]![0]]?.(objects[at] as never);
  }

  private readingAt(position: number): Reading {
    return this.readings[this.graph.records[position]![0]]!;
  }

  /** Depth first, on an explicit stack, since a list is as deep as it is long. */
  private makeAfterParts(start: number): void {
    const { progress } = this;
    const stack = [start];
    while (stack.length > 0) {
      const position = stack.at(-1)!;
      if (progress[position] !== Progress.Unread) {
        stack.pop();
        if (progress[position] === Progress.Waiting) this.complete(position);
        continue;
      }
      progress[position] = Progress.Waiting;
      const record = this.graph.records[position]!;
      for (let at = 1; at < record.length; at++) {
        const cell = record[at];
        if (typeof cell !== "number" || cell >= 0 || progress[~cell] !== Progress.Unread) continue;
        const { type } = this.readingAt(~cell);
        if (type === undefined || type.kind === "made") stack.push(~cell);
      }
    }
  }

  private complete(position: number): void {
    const record = this.graph.records[position]!;
    const { shape, type, transient } = this.readings[record[0]]!;
    const object = this.objects[position];
    this.progress[position] = Progress.Read;
    if (type?.kind === "constant") return;
    if (type?.kind === "made") this.objects[position] = type.make(this.items(record, []) as never);
    else if (type?.kind === "collection")
      type.fill(object as never, this.items(record, []) as never);
    else if (Array.isArray(object)) this.items(record, object);
    else {
      const fields = object as Record<string, unknown>;
      for (let at = 1; at < shape.length; at++) fields[shape[at]!] = this.value(record[at]!);
      for (const [key, initial] of transient) fields[key] = initial();
    }
  }

  private items(record: readonly Cell[], into: unknown[]): unknown[] {
    for (let at = 1; at < record.length; at++) into.push(this.value(record[at]!));
    return into;
  }

  private value(cell: Cell): unknown {
    if (typeof cell === "number")
      return cell >= 0 ? cell : (this.objects[~cell] ?? this.missing(~cell));
    if (cell === null) return undefined;
    return typeof cell !== "object" ? cell : cell.length === 0 ? null : Number(cell[0]);
  }

  private missing(position: number): never {
    throw new Error(`a ${this.readingAt(position).shape[0]} is among its own parts`);
  }
}

function readingOf(shape: Shape, byName: ReadonlyMap<string, RecordType>): Reading {
  const [name, ...fields] = shape;
  const type = byName.get(name);
  if (!type && name !== ARRAY && name !== OBJECT)
    throw new Error(`it has a ${name}, which is not known here`);
  if (name !== OBJECT && fields.includes("__proto__"))
    throw new Error(`a ${name} has a field that no record can have`);
  const transient = type?.kind === "state" ? Object.entries(type.transient ?? {}) : [];
  if (type?.kind === "state")
    prepareLayout(type.prototype, [...fields, ...transient.map(([key]) => key)]);
  return { shape, type, transient };
}

/** V8 turns an object into a slow dictionary if it gains many computed keys, unless another has been defined with them. */
function prepareLayout(prototype: object, keys: readonly string[]): void {
  const sample = Object.create(prototype) as object;
  for (const key of keys)
    Object.defineProperty(sample, key, {
      value: undefined,
      writable: true,
      enumerable: true,
      configurable: true,
    });
}

function emptyFor({ shape, type }: Reading): object | undefined {
  if (!type) return shape[0] === ARRAY ? [] : emptyObject(shape);
  if (type.kind === "constant") return type.value;
  if (type.kind === "state") return Object.create(type.prototype) as object;
  return type.kind === "collection" ? type.create() : undefined;
}

/** JSON may have the key `__proto__`. Unless it is defined first, assigning it would set the prototype. */
function emptyObject(shape: Shape): object {
  if (!shape.includes("__proto__")) return {};
  return Object.fromEntries(shape.slice(1).map((key) => [key, undefined]));
}
