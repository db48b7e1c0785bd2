/*
 * A world's picture: the one that it gives in `*picture*`, or else its roadmap with whatever `is_at` a place.
 * A `*picture*` that has no `:kind` adds to the roadmap.
 */
import type { Scene } from "../../agent/skills.js";
import type { GraphPicture, GridPicture, Mark } from "../../kernel/picture.js";
import { type Structure, structure, type Term } from "../../logic/term.js";
import type { Machine } from "../lisp/machine.js";
import { Depiction } from "./depiction.js";
import type { Roadmap } from "./roadmap.js";
import { IS_AT, printTerm } from "./vocabulary.js";
import type { World } from "./world.js";

/** Points make a grid only if it has no more cells than this, or than four for each point. */
const SMALL_GRID = 64 * 64;

type GraphMark = NonNullable<GraphPicture["marks"]>[number];
type Position = Pick<GraphMark, "at" | "towards" | "along">;

export function picturing(world: World, roadmap: Roadmap, lisp: Machine): Scene["picture"] {
  return (literals, warn) => {
    const depiction = new Depiction(lisp, world.facts, warn);
    const markOf = (thing: Term): Mark => {
      const name = printTerm(thing);
      const agent = world.all.find(({ self }) => self === thing)?.agent;
      const isAgent =
        agent ?? ["agent", "is_animate"].some((kind) => world.facts.has(structure(kind, thing)));
      return {
        // An agent with plans has a name of its own, by which it is chosen.
        ...(agent && agent.name !== name ? { name: agent.name, label: name } : { name }),
        role: isAgent ? "agent" : "object",
        ...depiction.lookOf(thing),
      };
    };
    const own = depiction.picture(literals, markOf);
    if (own && "kind" in own) return own;
    const { marks = [], ...rest }: Pick<GraphPicture, "marks"> = own ?? {};
    const graph = graphOf(roadmap, literals, markOf, depiction, marks);
    return { ...rest, ...(gridOf(graph) ?? graph) };
  };
}

function graphOf(
  roadmap: Roadmap,
  literals: readonly Structure[],
  markOf: (thing: Term) => Mark,
  depiction: Depiction,
  additions: readonly GraphMark[],
): GraphPicture {
  const argumentsOf = (facts: readonly Structure[], name: string): Term[] =>
    facts.flatMap(({ functor, args }) => (functor.name === name && args.length === 1 ? args : []));
  const points = new Set(argumentsOf([...roadmap.facts, ...depiction.facts.literals()], "point"));
  const nodes = [...points].map((point) => ({
    name: printTerm(point),
    ...depiction.lookOf(point),
  }));
  const positions = new Map<string, Position>(nodes.map(({ name }) => [name, { at: name }]));
  const edges = roadmap.layout().flatMap((road) => {
    const stops = road.filter(({ isPoint }) => isPoint);
    const between = road.filter(({ isPoint }) => !isPoint);
    return stops.slice(1).map((end, at) => {
      const start = stops[at]!;
      const [from, to] = [printTerm(start.place), printTerm(end.place)];
      const length = end.offset - start.offset;
      for (const { place, offset } of between)
        if (offset > start.offset && offset < end.offset)
          positions.set(printTerm(place), {
            at: from,
            towards: to,
            along: (offset - start.offset) / length,
          });
      return { from, to, length, label: String(Number(length.toFixed(2))) };
    });
  });
  const things = literals
    .flatMap(({ functor, args: [thing, place] }): GraphMark[] => {
      const position = functor === IS_AT && positions.get(printTerm(place!));
      return position ? [{ ...markOf(thing!), ...position }] : [];
    })
    .sort(
      (one, other) =>
        Number(one.role === "agent") - Number(other.role === "agent") ||
        one.name!.localeCompare(other.name!, "en"),
    );
  const taken = new Set(things.flatMap(({ role, at }) => (role === "agent" ? at : [])));
  const walls = argumentsOf(literals, "is_occupied")
    .map(printTerm)
    .filter((point) => positions.has(point) && !taken.has(point))
    .map((point): GraphMark => ({ role: "wall", ...positions.get(point)! }));
  const added = additions.flatMap((mark) => {
    const position = positions.get(mark.at);
    if (position) return [{ ...mark, towards: undefined, ...position }];
    depiction.warn({
      severity: "warning",
      message: `in *PICTURE*, a mark is at ${mark.at ?? "nothing"}, and not at a point of the roadmap`,
      fix: "Give it :at and a point, or give the picture a :kind.",
    });
    return [];
  });
  return { kind: "graph", nodes, edges, marks: [...walls, ...added, ...things] };
}

/** Points make a grid if each name has a row and a column in it, and none has been given a place. */
function gridOf({ nodes, marks = [] }: GraphPicture): GridPicture | undefined {
  const found = nodes.map(({ name, x }) =>
    x === undefined ? /^\D*(\d+)\D+(\d+)\D*$/.exec(name)?.slice(1).map(Number) : undefined,
  );
  if (nodes.length === 0 || !found.every((cell) => cell !== undefined)) return undefined;
  const [rows, columns] = [0, 1].map((axis) => {
    const first = found.reduce((least, cell) => Math.min(least, cell[axis]!), Infinity);
    return {
      first,
      count: found.reduce((most, cell) => Math.max(most, cell[axis]! - first + 1), 0),
    };
  });
  const [width, height] = [columns!.count, rows!.count];
  const cells = new Map(
    found.map(([row, column], at) => [
      nodes[at]!.name,
      { x: column! - columns!.first, y: row! - rows!.first },
    ]),
  );
  const filled = new Set([...cells.values()].map(({ x, y }) => y * width + x));
  if (filled.size < nodes.length || width * height > Math.max(SMALL_GRID, 4 * nodes.length))
    return undefined;
  const gaps = Array.from({ length: width * height }, (_, at) => at)
    .filter((at) => !filled.has(at))
    .map((at) => ({ role: "wall" as const, x: at % width, y: Math.floor(at / width) }));
  // A point that has no look is not seen, but it gives its name to its cell.
  const points = nodes.map((node) => ({
    shape: node.color === undefined ? ("none" as const) : ("square" as const),
    ...node,
    ...cells.get(node.name)!,
  }));
  const placed = marks.map(({ at, towards = at, along = 0, ...mark }) => {
    const [from, to] = [cells.get(at)!, cells.get(towards)!];
    return { ...mark, x: from.x + (to.x - from.x) * along, y: from.y + (to.y - from.y) * along };
  });
  return { kind: "grid", width, height, marks: [...gaps, ...points, ...placed] };
}
