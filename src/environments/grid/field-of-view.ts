/*
 * Symmetric shadowcasting, as Albert Ford describes it. Each quarter of the view is scanned a row at a time, between two
 * slopes that opaque cells narrow. Of two clear cells, each sees the other or neither does.
 */
import { type Cell, type Neighbourhood, OUTSIDE } from "./geometry.js";
import type { GridState } from "./grid-state.js";

/** For each quarter: how one more row, and then one more column, moves `x` and `y`. */
const QUARTERS = [
  [0, -1, 1, 0],
  [0, 1, 1, 0],
  [-1, 0, 0, 1],
  [1, 0, 0, 1],
] as const;

/** Columns over rows, as a fraction, so that comparisons are exact. */
type Slope = readonly [columns: number, rows: number];

/** The indexes, in order, of the cells that can be seen within so many steps. Opaque cells can be seen too. */
export function fieldOfView(
  state: GridState,
  { x, y }: Cell,
  radius: number,
  neighbourhood: Neighbourhood,
): number[] {
  const { geometry } = state;
  const deepest = Math.min(radius, Math.max(geometry.width, geometry.height));
  const seen = new Set([geometry.indexOf(x, y)]);
  for (const [rowX, rowY, columnX, columnY] of QUARTERS) {
    const scans: [row: number, start: Slope, end: Slope][] = [[1, [-1, 1], [1, 1]]];
    for (let scan = scans.pop(); scan; scan = scans.pop()) {
      const [row, , end] = scan;
      let [, start] = scan;
      if (row > deepest) continue;
      const first = Math.floor((row * start[0]) / start[1] + 0.5);
      const last = Math.ceil((row * end[0]) / end[1] - 0.5);
      let wasOpaque: boolean | undefined;
      for (let column = first; column <= last; column++) {
        const index = geometry.indexOf(
          x + row * rowX + column * columnX,
          y + row * rowY + column * columnY,
        );
        const isOpaque = state.isOpaque(index);
        const isCentreLit = column * start[1] >= row * start[0] && column * end[1] <= row * end[0];
        if ((isOpaque || isCentreLit) && geometry.length(column, row, neighbourhood) <= radius)
          seen.add(index);
        const edge: Slope = [2 * column - 1, 2 * row];
        if (wasOpaque === true && !isOpaque) start = edge;
        if (wasOpaque === false && isOpaque) scans.push([row + 1, start, edge]);
        wasOpaque = isOpaque;
      }
      if (wasOpaque === false) scans.push([row + 1, start, end]);
    }
  }
  seen.delete(OUTSIDE);
  return [...seen].sort((one, other) => one - other);
}
