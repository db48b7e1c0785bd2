/* A* (Hart, Nilsson and Raphael, 1968). Its cost is that of the cells that it visits, however large the grid. */
import TinyQueue from "tinyqueue";
import { type Cell, OUTSIDE } from "./geometry.js";
import type { GridState } from "./grid-state.js";

/** A cell, or a test for the cells that will do. */
export type Destination = Cell | ((cell: Cell) => boolean);

export interface PathOptions {
  /** What it costs to enter a cell: 1 or more, and `Infinity` for one to keep out of. By default it is 1. */
  readonly cost?: ((cell: Cell) => number) | undefined;
}

interface Node {
  readonly index: number;
  readonly parent: Node | undefined;
  readonly cost: number;
  /** The cost so far, and the least that is to come. */
  readonly estimate: number;
  /** The square of the straight distance that is left, which decides ties. */
  readonly remaining: number;
}

/** The cells after the start, or undefined if there is no way. Only the last may be solid. */
export function shortestPath(
  state: GridState,
  start: Cell,
  destination: Destination,
  { cost: costOf }: PathOptions,
): Cell[] | undefined {
  const { geometry } = state;
  const target = typeof destination === "function" ? undefined : destination;
  const goal = target && geometry.indexOf(target.x, target.y);
  const origin = geometry.indexOf(start.x, start.y);
  if (goal === OUTSIDE || origin === OUTSIDE) return undefined;
  const nodeAt = (index: number, parent: Node | undefined, cost: number): Node => {
    const [columns, rows] = target ? geometry.offset(geometry.cellAt(index), target) : [0, 0];
    const estimate = cost + geometry.length(columns, rows);
    return { index, parent, cost, estimate, remaining: columns * columns + rows * rows };
  };
  const open = new TinyQueue([nodeAt(origin, undefined, 0)], byPromise);
  const cheapest = new Map([[origin, 0]]);
  for (let node = open.pop(); node; node = open.pop()) {
    if (node.cost > cheapest.get(node.index)!) continue;
    const cell = geometry.cellAt(node.index);
    if (typeof destination === "function" ? destination(cell) : node.index === goal)
      return cellsTo(node, state);
    if (node.parent && state.isSolid(node.index)) continue;
    for (const index of geometry.around(cell, 1)) {
      const next = geometry.cellAt(index);
      if (isSqueeze(state, cell, next)) continue;
      const step = costOf?.(next) ?? 1;
      if (!(step >= 1)) throw new TypeError(`the cost of a cell must be 1 or more, not ${step}`);
      const cost = node.cost + step;
      if (cost >= (cheapest.get(index) ?? Infinity)) continue;
      cheapest.set(index, cost);
      open.push(nodeAt(index, node, cost));
    }
  }
  return undefined;
}

/** Whether a step goes diagonally between two solid cells, and so through a wall. */
export function isSqueeze(state: GridState, from: Cell, to: Cell): boolean {
  const { geometry } = state;
  return (
    from.x !== to.x &&
    from.y !== to.y &&
    state.isSolid(geometry.indexOf(from.x, to.y)) &&
    state.isSolid(geometry.indexOf(to.x, from.y))
  );
}

function byPromise(one: Node, other: Node): number {
  return one.estimate - other.estimate || one.remaining - other.remaining;
}

function cellsTo(end: Node, { geometry }: GridState): Cell[] {
  const cells: Cell[] = [];
  for (let node = end; node.parent; node = node.parent) cells.push(geometry.cellAt(node.index));
  return cells.reverse();
}
