/* A grid as its environment's code sees it. It reads the run's state, and changes that only through `GridChanges`. */
import { checkOptions } from "../../kernel/options.js";
import type { GridPicture, Look } from "../../kernel/picture.js";
import { fieldOfView } from "./field-of-view.js";
import {
  type Cell,
  type Direction,
  directionOf,
  type Neighbourhood,
  OUTSIDE,
  shifted,
} from "./geometry.js";
import type { GridState, WALL } from "./grid-state.js";
import { checkLayer, type Layers } from "./layout.js";
import { type Destination, isSqueeze, type PathOptions, shortestPath } from "./shortest-path.js";

/** All that a grid's user can do to the run. Cells are given by their indexes. */
export interface GridChanges {
  put(layer: string, index: number, value: unknown): void;
  place(agent: string, index: number): void;
  setLook(agent: string, look: Look): void;
  setCaption(caption: string): void;
  random(): number;
}

/** A cell, or an agent's name for the cell that it is in. */
export type Where = Cell | string;

type Name<Values> = (keyof Values & string) | typeof WALL;
type Value<Values, Layer> = Layer extends keyof Values ? Values[Layer] : true;

/** So many cells are drawn before all are tested. */
const DRAWS = 32;

export class Grid<Values extends Layers = Record<string, unknown>> {
  /** It is looked up at each use, since restoring a snapshot replaces it. */
  readonly #lookUp: () => GridState;
  readonly #changes: GridChanges;

  /** @internal */
  constructor(lookUp: () => GridState, changes: GridChanges) {
    this.#lookUp = lookUp;
    this.#changes = changes;
  }

  get width(): number {
    return this.#lookUp().geometry.width;
  }

  get height(): number {
    return this.#lookUp().geometry.height;
  }

  contains(cell: Cell): boolean {
    return this.#indexOf(cell) !== OUTSIDE;
  }

  /** Every cell, row by row. */
  *cells(): IterableIterator<Cell> {
    const { width, height } = this;
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) yield { x, y };
  }

  get<Layer extends Name<Values>>(layer: Layer, where: Where): Value<Values, Layer> | undefined {
    return this.#values(layer).get(this.#indexOf(where)) as Value<Values, Layer> | undefined;
  }

  has(layer: Name<Values>, where: Where): boolean {
    return this.#values(layer).has(this.#indexOf(where));
  }

  /** The value is plain data, and by default `true`. It replaces any that the cell had in this layer. */
  put<Layer extends Name<Values>>(layer: Layer, where: Where, value?: Value<Values, Layer>): void {
    checkLayer(this.#lookUp(), layer);
    this.#changes.put(layer, this.#inside(where), value ?? true);
  }

  /** Returns whether there was anything to take. */
  take(layer: Name<Values>, where: Where): boolean {
    if (!this.has(layer, where)) return false;
    this.#changes.put(layer, this.#indexOf(where), undefined);
    return true;
  }

  /** In the order in which they were filled. */
  cellsWith(layer: Name<Values>): Cell[] {
    return this.#cellsAt([...this.#values(layer).keys()]);
  }

  count(layer: Name<Values>): number {
    return this.#values(layer).size;
  }

  /** The agents that have a place. */
  agents(): string[] {
    return [...this.#lookUp().places.keys()];
  }

  isPlaced(agent: string): boolean {
    return this.#lookUp().places.has(agent);
  }

  /** Throws if the agent has no place. */
  cellOf(agent: string): Cell {
    return this.#lookUp().geometry.cellAt(this.#indexOf(agent));
  }

  agentsAt(where: Where): readonly string[] {
    return this.#lookUp().agentsAt(this.#indexOf(where)).slice();
  }

  /** Whether an agent could come here: it is on the grid, not solid and, unless cells are shared, not taken. */
  isFree(where: Where): boolean {
    const [state, index] = [this.#lookUp(), this.#indexOf(where)];
    return !state.isSolid(index) && (state.isShared || state.agentsAt(index).length === 0);
  }

  /** Puts an agent anywhere that is free, by default at random. Returns whether it is now there. */
  place(agent: string, where: Where | undefined = this.randomCell()): boolean {
    if (where === undefined) return false;
    const index = this.#indexOf(where);
    if (this.#lookUp().places.get(agent) === index) return true;
    if (!this.isFree(where)) return false;
    this.#changes.place(agent, index);
    return true;
  }

  /** Takes an agent off the grid. One that leaves the society is taken off unasked. */
  remove(agent: string): void {
    if (this.isPlaced(agent)) this.#changes.place(agent, OUTSIDE);
  }

  /** One step, in a direction or to a neighbouring cell. Returns whether it was made. */
  move(agent: string, step: Direction | Cell): boolean {
    const from = this.cellOf(agent);
    const to = typeof step === "string" ? shifted(from, step) : step;
    if (!this.contains(to) || this.distance(from, to) !== 1) return false;
    return !isSqueeze(this.#lookUp(), from, to) && this.place(agent, to);
  }

  /** One step along a shortest path, round any agents that are next to it. Returns whether it was made. */
  moveTowards(agent: string, destination: Destination | string): boolean {
    const [step] = this.path(agent, destination) ?? [];
    if (!step || this.move(agent, step)) return step !== undefined;
    const cost = (cell: Cell): number =>
      this.distance(agent, cell) === 1 && !this.isFree(cell) ? Infinity : 1;
    // Going round is of no use, and would search the whole grid, when the destination itself is taken.
    const isTaken = typeof destination !== "function" && this.distance(step, destination) === 0;
    const [detour] = (isTaken ? undefined : this.path(agent, destination, { cost })) ?? [];
    return detour !== undefined && this.move(agent, detour);
  }

  /** In steps, if nothing were in the way. */
  distance(from: Where, to: Where): number {
    const { geometry } = this.#lookUp();
    return geometry.length(...geometry.offset(this.#cell(from), this.#cell(to)));
  }

  /** The way to step, if nothing were in the way. Undefined if the two are one cell. */
  directionTo(from: Where, to: Where): Direction | undefined {
    const { geometry } = this.#lookUp();
    return directionOf(geometry.offset(this.#cell(from), this.#cell(to)), geometry.neighbourhood);
  }

  /** The other cells within so many steps, row by row, whatever is in the way. */
  neighbours(where: Where, radius = 1, neighbourhood?: Neighbourhood): Cell[] {
    return this.#cellsAt(this.#lookUp().geometry.around(this.#cell(where), radius, neighbourhood));
  }

  /** The cells within so many steps that nothing opaque hides, row by row. This one is among them. */
  view(where: Where, radius = Infinity, neighbourhood?: Neighbourhood): Cell[] {
    const state = this.#lookUp();
    const shape = neighbourhood ?? state.geometry.neighbourhood;
    return this.#cellsAt(fieldOfView(state, this.#cell(where), radius, shape));
  }

  /**
   * The cells of a cheapest way round whatever is solid, without the first; undefined if there is none. It
   * passes through agents, since they move.
   */
  path(from: Where, to: Destination | string, options: PathOptions = {}): Cell[] | undefined {
    checkOptions("option of a path", options, ["cost"]);
    const destination = typeof to === "string" ? this.cellOf(to) : to;
    return shortestPath(this.#lookUp(), this.#cell(from), destination, options);
  }

  /** Drawn from the run's seed, among the cells that pass a test, by default the free ones. Undefined if none does. */
  randomCell(isWanted = (cell: Cell): boolean => this.isFree(cell)): Cell | undefined {
    const { geometry } = this.#lookUp();
    const below = (bound: number): number => Math.floor(this.#changes.random() * bound);
    for (let draw = 0; draw < DRAWS; draw++) {
      const cell = geometry.cellAt(below(geometry.width * geometry.height));
      if (isWanted(cell)) return cell;
    }
    const wanted: Cell[] = [];
    for (const cell of this.cells()) if (isWanted(cell)) wanted.push(cell);
    return wanted[below(wanted.length)];
  }

  setLook(agent: string, look: Look): void {
    this.#changes.setLook(agent, { ...look });
  }

  setCaption(caption: string): void {
    this.#changes.setCaption(String(caption));
  }

  picture(): GridPicture {
    return this.#lookUp().picture();
  }

  #values(layer: string): Map<number, unknown> {
    const state = this.#lookUp();
    checkLayer(state, layer);
    return state.layers.get(layer)!.values;
  }

  #cell(where: Where): Cell {
    if (typeof where === "string") return this.cellOf(where);
    // This throws for what is not a cell.
    this.#indexOf(where);
    return where;
  }

  #cellsAt(indexes: readonly number[]): Cell[] {
    const { geometry } = this.#lookUp();
    return indexes.map((index) => geometry.cellAt(index));
  }

  #indexOf(where: Where): number {
    const { geometry, places } = this.#lookUp();
    if (typeof where === "object" && where?.x !== undefined)
      return geometry.indexOf(where.x, where.y);
    if (typeof where !== "string")
      throw new TypeError(
        `a cell such as { x: 1, y: 2 } or an agent's name is wanted, not ${JSON.stringify(where)}`,
      );
    const index = places.get(where);
    if (index === undefined) throw new RangeError(`${where} has no place on the grid`);
    return index;
  }

  #inside(where: Where): number {
    const index = this.#indexOf(where);
    if (index !== OUTSIDE) return index;
    const { x, y } = where as Cell;
    throw new RangeError(`${x},${y} is outside a grid of ${this.width} by ${this.height}`);
  }
}
