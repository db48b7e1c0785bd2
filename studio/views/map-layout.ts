import type { WorldView } from "conatus";
import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";

export interface Point {
  readonly x: number;
  readonly y: number;
}

const TICKS = 300;
const ROAD = 100;

/** Each point's place in the unit square, with longer roads drawn longer. It is the same every time. */
export function layOut({ points, roads }: WorldView): Map<string, Point> {
  const nodes = points.map(({ name }, at) => ({
    name,
    x: ROAD * Math.cos((2 * Math.PI * at) / points.length),
    y: ROAD * Math.sin((2 * Math.PI * at) / points.length),
  }));
  const longest = Math.max(1, ...roads.map(({ length }) => length));
  const links = roads.map(({ from, to, length }) => ({
    source: from,
    target: to,
    distance: ROAD * (0.7 + (0.3 * length) / longest),
  }));
  forceSimulation(nodes)
    .force(
      "roads",
      forceLink<(typeof nodes)[number], (typeof links)[number]>(links)
        .id(({ name }) => name)
        .distance(({ distance }) => distance)
        .iterations(3),
    )
    .force("room", forceManyBody().strength(-400))
    .force("x", forceX().strength(0.03))
    .force("y", forceY().strength(0.03))
    .stop()
    .tick(TICKS);
  const [across, down] = (["x", "y"] as const).map((axis) => {
    const values = nodes.map((node) => node[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return (value: number): number => (most - least < 1 ? 0.5 : (value - least) / (most - least));
  });
  return new Map(nodes.map(({ name, x, y }) => [name, { x: across!(x), y: down!(y) }]));
}
