/* The cells of a grid, and which are near which. */

/** `x` counts columns from the left and `y` rows from the top, both from 0. */
export interface Cell {
  readonly x: number;
  readonly y: number;
}

/** Von Neumann's four neighbours, or Moore's eight. */
export type Neighbourhood = 4 | 8;

const DIRECTIONS = {
  up: [0, -1],
  down: [0, 1],
  left: [-1, 0],
  right: [1, 0],
  north: [0, -1],
  south: [0, 1],
  west: [-1, 0],
  east: [1, 0],
  northwest: [-1, -1],
  northeast: [1, -1],
  southwest: [-1, 1],
  southeast: [1, 1],
} as const;

export type Direction = keyof typeof DIRECTIONS;

/** The index of what is not a cell of the grid. */
export const OUTSIDE = -1;

export class Geometry {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly neighbourhood: Neighbourhood,
    /** Whether opposite edges meet, as on a torus. */
    readonly wraps: boolean,
  ) {}

  /** Cells are numbered row by row. */
  indexOf(x: number, y: number): number {
    const { width, height } = this;
    if (!Number.isInteger(x) || !Number.isInteger(y))
      throw new TypeError(`a cell is { x, y } with whole numbers, not { x: ${x}, y: ${y} }`);
    if (x >= 0 && x < width && y >= 0 && y < height) return y * width + x;
    return this.wraps ? modulo(y, height) * width + modulo(x, width) : OUTSIDE;
  }

  cellAt(index: number): Cell {
    return { x: index % this.width, y: Math.floor(index / this.width) };
  }

  /** The shortest way from one cell to another, as columns and rows. */
  offset(from: Cell, to: Cell): [number, number] {
    const along = (difference: number, size: number): number =>
      this.wraps ? modulo(difference + (size >> 1), size) - (size >> 1) : difference;
    return [along(to.x - from.x, this.width), along(to.y - from.y, this.height)];
  }

  /** How many steps an offset takes if nothing is in the way. */
  length(columns: number, rows: number, neighbourhood = this.neighbourhood): number {
    const [across, down] = [Math.abs(columns), Math.abs(rows)];
    return neighbourhood === 4 ? across + down : Math.max(across, down);
  }

  /** The other cells within so many steps, row by row, each once. */
  around({ x, y }: Cell, radius: number, neighbourhood = this.neighbourhood): number[] {
    const [left, right] = this.reach(x, this.width, radius);
    const [top, bottom] = this.reach(y, this.height, radius);
    const found: number[] = [];
    for (let rows = top; rows <= bottom; rows++)
      for (let columns = left; columns <= right; columns++) {
        const steps = this.length(columns, rows, neighbourhood);
        if (steps > 0 && steps <= radius) found.push(this.indexOf(x + columns, y + rows));
      }
    return found;
  }

  /** The least and greatest offsets along one axis that stay on the grid and meet no cell twice. */
  private reach(at: number, size: number, radius: number): [number, number] {
    const [back, forward] = this.wraps ? [size >> 1, (size - 1) >> 1] : [at, size - 1 - at];
    const whole = Math.floor(radius);
    return [-Math.min(whole, back), Math.min(whole, forward)];
  }
}

export function shifted({ x, y }: Cell, direction: Direction): Cell {
  if (!Object.hasOwn(DIRECTIONS, direction))
    throw new TypeError(
      `there is no direction ${JSON.stringify(direction)}. There are ${Object.keys(DIRECTIONS).join(", ")}.`,
    );
  const [columns, rows] = DIRECTIONS[direction];
  return { x: x + columns, y: y + rows };
}

/** The direction of one step that shortens an offset. With four neighbours, it is along the longer side. */
export function directionOf(
  [columns, rows]: readonly [number, number],
  neighbourhood: Neighbourhood,
): Direction | undefined {
  const isAcross = Math.abs(columns) >= Math.abs(rows);
  const x = neighbourhood === 8 || isAcross ? Math.sign(columns) : 0;
  const y = neighbourhood === 8 || !isAcross ? Math.sign(rows) : 0;
  const names = Object.keys(DIRECTIONS) as Direction[];
  return names.find((name) => DIRECTIONS[name][0] === x && DIRECTIONS[name][1] === y);
}

function modulo(value: number, size: number): number {
  return ((value % size) + size) % size;
}
