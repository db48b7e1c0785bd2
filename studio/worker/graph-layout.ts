import type { GraphPicture } from "conatus";
import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { Point } from "../pictures/figure.js";

export interface Layout {
  /** By name, from 0 up to the width and height. */
  readonly places: ReadonlyMap<string, Point>;
  readonly width: number;
  readonly height: number;
  readonly isElastic: boolean;
}

const MOST_TICKS = 300;
/** A larger graph gets fewer ticks, so that its nodes times its ticks stay below this. */
const MOST_WORK = 30_000;
const EDGE = 100;

/** Places the nodes that have no place, with longer edges drawn longer. The same graph has the same layout every time. */
export function layOut({ nodes: given, edges }: GraphPicture): Layout {
  const fixed = given.filter(({ x }) => x !== undefined);
  const [across, down] = (["x", "y"] as const).map((axis) =>
    extent(fixed.map((each) => each[axis]!)),
  );
  const scale = (EDGE * Math.sqrt(given.length)) / (Math.max(across!.size, down!.size) || 1);
  const radius = EDGE * Math.max(1, Math.sqrt(given.length) / 3);
  const nodes = given.map(({ name, x, y }, at) => {
    const angle = (2 * Math.PI * at) / given.length;
    if (x === undefined) return { name, x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
    const [fx, fy] = [scale * (x - across!.middle), scale * (y! - down!.middle)];
    return { name, x: fx, y: fy, fx, fy };
  });
  const longest = edges.reduce((most, { length = 0 }) => Math.max(most, length), 0) || 1;
  const links = edges
    .filter(({ from, to }) => from !== to)
    .map(({ from, to, length = longest }) => ({
      source: from,
      target: to,
      distance: EDGE * (0.7 + (0.3 * length) / longest),
    }));
  if (fixed.length < given.length && links.length > 0)
    forceSimulation(nodes)
      .force(
        "edges",
        forceLink<(typeof nodes)[number], (typeof links)[number]>(links)
          .id(({ name }) => name)
          .distance(({ distance }) => distance)
          .iterations(3),
      )
      .force("room", forceManyBody().strength(-400))
      .force("x", forceX().strength(0.03))
      .force("y", forceY().strength(0.03))
      .stop()
      .tick(Math.min(MOST_TICKS, Math.ceil(MOST_WORK / nodes.length)));
  const [columns, rows] = (["x", "y"] as const).map((axis) =>
    extent(nodes.map((each) => each[axis])),
  );
  const [width, height] = [Math.max(1, columns!.size), Math.max(1, rows!.size)];
  const places = nodes.map(
    ({ name, x, y }) =>
      [name, { x: x - columns!.middle + width / 2, y: y - rows!.middle + height / 2 }] as const,
  );
  return { places: new Map(places), width, height, isElastic: fixed.length < 2 };
}

function extent(values: readonly number[]): { middle: number; size: number } {
  const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 0];
  return { middle: (least + most) / 2, size: most - least };
}
