import { Graph, layout } from "@dagrejs/dagre";
import type { GraphPicture } from "conatus";
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { Point } from "../pictures/figure.js";

export interface Layout {
  /** By name, from 0 up to the width and height. */
  readonly places: ReadonlyMap<string, Point>;
  readonly width: number;
  readonly height: number;
  readonly isElastic: boolean;
}

type PlacedNode = Point & { readonly name: string };

/** Nodes and edges together. */
const MOST_IN_LAYERS = 200;
const MOST_ROWS = 4;
const MOST_TICKS = 300;
/** A larger graph gets fewer ticks, so that its nodes times its ticks stay below this. */
const MOST_WORK = 30_000;
const EDGE = 100;

/** Places the nodes that have no place, with longer edges drawn longer. The same graph has the same layout every time. */
export function layOut(picture: GraphPicture): Layout {
  const nodes = inLayers(picture) ?? bySprings(picture);
  const [columns, rows] = (["x", "y"] as const).map((axis) =>
    extent(nodes.map((each) => each[axis])),
  );
  const [width, height] = [Math.max(1, columns!.size), Math.max(1, rows!.size)];
  const places = nodes.map(
    ({ name, x, y }) =>
      [name, { x: x - columns!.middle + width / 2, y: y - rows!.middle + height / 2 }] as const,
  );
  const isElastic = picture.nodes.filter(({ x }) => x !== undefined).length < 2;
  return { places: new Map(places), width, height, isElastic };
}

/** A graph that is mostly directed is drawn from the top down, if each of its edges then joins one row to the next. */
function inLayers({ nodes, edges }: GraphPicture): PlacedNode[] | undefined {
  const directed = edges.filter(({ isDirected }) => isDirected).length;
  if (2 * directed <= edges.length || nodes.length + edges.length > MOST_IN_LAYERS)
    return undefined;
  if (nodes.some(({ x }) => x !== undefined)) return undefined;
  const graph = new Graph().setGraph({ ranksep: EDGE, nodesep: EDGE });
  const numbers = new Map(nodes.map(({ name }, at) => [name, at]));
  const placed = nodes.map(({ name }) => ({ name, x: 0, y: 0, width: 0, height: 0 }));
  const links = edges
    .filter(({ from, to }) => from !== to)
    .map(({ from, to }) => [numbers.get(from)!, numbers.get(to)!] as const);
  placed.forEach((node, at) => graph.setNode(String(at), node));
  for (const [from, to] of links) graph.setEdge(String(from), String(to), {});
  layout(graph as Parameters<typeof layout>[0]);
  const isNeat = links.every(([from, to]) => Math.abs(placed[to]!.y - placed[from]!.y - EDGE) < 1);
  const rows = new Set(placed.map(({ y }) => y));
  if (!isNeat || rows.size > MOST_ROWS) return undefined;
  // Each row is spread evenly, which leaves the most room for words.
  return [...rows].flatMap((y) =>
    placed
      .filter((node) => node.y === y)
      .sort((one, other) => one.x - other.x)
      .map(({ name }, at, { length }) => ({ name, x: (EDGE * (at + 0.5)) / length, y })),
  );
}

function bySprings({ nodes: given, edges }: GraphPicture): PlacedNode[] {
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
      .force("apart", forceCollide(0.3 * EDGE))
      .force("x", forceX().strength(0.03))
      .force("y", forceY().strength(0.03))
      .stop()
      .tick(Math.min(MOST_TICKS, Math.ceil(MOST_WORK / nodes.length)));
  return nodes;
}

function extent(values: readonly number[]): { middle: number; size: number } {
  const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 0];
  return { middle: (least + most) / 2, size: most - least };
}
