/* What is where on a grid. It is run state, and holds only the cells that have something in them. */
import type { GridPicture, Look, Mark } from "../../kernel/picture.js";
import { type Geometry, OUTSIDE } from "./geometry.js";

/** How a layer's objects look and behave. */
export interface LayerOptions extends Look {
  /** Whether agents cannot enter its cells. */
  readonly isSolid?: boolean | undefined;
  /** Whether it hides what is behind it. */
  readonly isOpaque?: boolean | undefined;
  /** The looks of particular values. Any other number or string is drawn as a label. */
  readonly looks?: Readonly<Record<string, Look>> | undefined;
}

export interface Layer {
  readonly options: LayerOptions;
  /** By the index of a cell. */
  readonly values: Map<number, unknown>;
}

export const WALL = "wall";

const NOBODY: readonly string[] = [];

export class GridState {
  readonly layers = new Map<string, Layer>();
  /** The index of each agent's cell. */
  readonly places = new Map<string, number>();
  readonly looks = new Map<string, Look>();
  caption: string | undefined = undefined;
  private readonly occupants = new Map<number, readonly string[]>();
  /** A bit for each cell that has an agent. Most cells that agents look at have none, and this fits in a cache. */
  private occupancy: Uint8Array | undefined = undefined;
  private readonly solid: Layer[] = [];
  private readonly opaque: Layer[] = [];

  constructor(
    readonly geometry: Geometry,
    /** Whether several agents may be in one cell. */
    readonly isShared: boolean,
    /** How far away a change can matter to an agent's percepts, if that is known. */
    readonly sight: number | undefined,
    layers: Readonly<Record<string, LayerOptions>>,
  ) {
    const wall = { isSolid: true, isOpaque: true, ...layers[WALL] };
    for (const [name, options] of Object.entries({ [WALL]: wall, ...layers })) {
      const layer = { options: name === WALL ? wall : options, values: new Map() };
      this.layers.set(name, layer);
      if (layer.options.isSolid) this.solid.push(layer);
      if (layer.options.isOpaque) this.opaque.push(layer);
    }
  }

  isSolid(index: number): boolean {
    return index === OUTSIDE || this.solid.some(({ values }) => values.has(index));
  }

  isOpaque(index: number): boolean {
    return index === OUTSIDE || this.opaque.some(({ values }) => values.has(index));
  }

  agentsAt(index: number): readonly string[] {
    const isOccupied = (this.occupancy ?? this.findOccupancy())[index >> 3]! & (1 << (index & 7));
    return isOccupied ? this.occupants.get(index)! : NOBODY;
  }

  /** The agents that are within sight of a cell. */
  witnessesOf(index: number): readonly string[] {
    const { geometry, places } = this;
    const [cell, sight] = [geometry.cellAt(index), this.sight!];
    if ((2 * sight + 1) ** 2 < places.size)
      return [index, ...geometry.around(cell, sight, 8)].flatMap((each) => this.agentsAt(each));
    const isNear = (other: number): boolean =>
      geometry.length(...geometry.offset(cell, geometry.cellAt(other)), 8) <= sight;
    return [...places.keys()].filter((agent) => isNear(places.get(agent)!));
  }

  /** `undefined` empties the cell. */
  put(layer: string, index: number, value: unknown): void {
    const { values } = this.layers.get(layer)!;
    if (value === undefined) values.delete(index);
    else values.set(index, value);
  }

  /** `OUTSIDE` takes the agent off the grid. */
  place(agent: string, index: number): void {
    const { places, occupants } = this;
    const from = places.get(agent);
    if (from !== undefined) {
      const there = this.agentsAt(from);
      if (there.length > 1) occupants.set(from, there.toSpliced(there.indexOf(agent), 1));
      else {
        occupants.delete(from);
        this.occupancy![from >> 3]! &= ~(1 << (from & 7));
      }
    }
    if (index === OUTSIDE) return void places.delete(agent);
    places.set(agent, index);
    occupants.set(index, this.agentsAt(index).concat(agent));
    this.occupancy![index >> 3]! |= 1 << (index & 7);
  }

  private findOccupancy(): Uint8Array {
    const { width, height } = this.geometry;
    const bits = new Uint8Array(Math.ceil((width * height) / 8));
    for (const index of this.occupants.keys()) bits[index >> 3]! |= 1 << (index & 7);
    return (this.occupancy = bits);
  }

  /** The next agent of this name is someone else. */
  forget(agent: string): void {
    this.place(agent, OUTSIDE);
    this.looks.delete(agent);
  }

  picture(): GridPicture {
    const { geometry, caption } = this;
    const marks: GridPicture["marks"][number][] = [];
    const legend: Mark[] = [];
    for (const [name, { options, values }] of this.layers) {
      const { looks = {}, shape, icon, label, color } = options;
      const role = name === WALL ? "wall" : "object";
      const usual = { name, role, ...defined({ shape, icon, label, color }) } as const;
      if (name !== WALL || values.size > 0) legend.push(usual);
      for (const [index, value] of values)
        marks.push(Object.assign(geometry.cellAt(index), usual, lookOf(value, looks)));
    }
    for (const [name, index] of this.places)
      marks.push({ ...this.looks.get(name), name, role: "agent", ...geometry.cellAt(index) });
    const { width, height } = geometry;
    return { kind: "grid", width, height, marks, legend, ...defined({ caption }) };
  }
}

function lookOf(value: unknown, looks: Readonly<Record<string, Look>>): Look | undefined {
  if (typeof value !== "number" && typeof value !== "string") return undefined;
  return Object.hasOwn(looks, value) ? looks[value] : { label: String(value) };
}

function defined<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as Partial<Fields>;
}
