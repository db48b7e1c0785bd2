/* A picture is a user's data. Whatever draws one is given a copy made here, and may trust all that is in that. */
import { describeThrown } from "../kernel/diagnostic.js";
import {
  type CanvasPicture,
  FailedPicture,
  type GraphPicture,
  type GridPicture,
  type Mark,
  type Picture,
} from "../kernel/picture.js";
import { type Fields, type Flaw, Inspector, isFields, printable } from "./inspector.js";

const LONGEST_SIDE = 10_000;
const FARTHEST = 1e9;
const MOST_ON_GRID = 2_000_000;
const MOST_NODES = 2000;
const MOST_OTHERS = 20_000;
/** In UTF-16 code units, of which one emoji may have fifteen. */
const LONGEST = { icon: 16, label: 80, name: 200, caption: 300 };

const KINDS = ["grid", "graph", "canvas"] as const;
const SHAPES = ["square", "circle", "triangle", "diamond", "none"] as const;
const ROLES = ["agent", "object", "wall"] as const;
const PARTS = "kind width height marks nodes edges lines caption legend".split(" ");
const FIELDS =
  "name role shape icon label color width height towards along from length isDirected points".split(
    " ",
  );
const OTHERS = { most: MOST_OTHERS, fields: FIELDS };

/** Each mark is made in one piece, since a grid may have a million. */
type Draft = { -readonly [Field in keyof Mark]: Mark[Field] };

/** What can be drawn of a picture, and what is wrong with the rest. A bad look is dropped, as is a thing with a bad place. */
export function checkPicture(given: unknown): { picture: Picture | undefined; flaws: Flaw[] } {
  const inspector = new Inspector();
  if (given instanceof FailedPicture) {
    const message = `making it threw ${printable(describeThrown(given.thrown))}`;
    return { picture: undefined, flaws: [{ kind: "thrown", message }] };
  }
  const picture =
    isFields(given) && !(given instanceof Promise)
      ? pictureOf(given, inspector)
      : inspector.refuse("it", given, "a picture");
  return { picture, flaws: inspector.flaws };
}

function pictureOf(given: Fields, inspector: Inspector): Picture | undefined {
  const kind = KINDS.find((each) => each === given.kind);
  if (!kind) return inspector.refuse("kind", given.kind, "grid, graph or canvas");
  inspector.proofread(given, PARTS);
  const picture = { grid: gridOf, graph: graphOf, canvas: canvasOf }[kind](given, inspector);
  const caption = inspector.text("caption", given.caption, LONGEST.caption);
  const legend = inspector.items(given, "legend", OTHERS, (each) => dressed({}, each, inspector));
  return picture && { ...picture, ...(caption && { caption }), ...(legend[0] && { legend }) };
}

function gridOf(given: Fields, inspector: Inspector): GridPicture | undefined {
  const [width, height] = ["width", "height"].map((field) => {
    const side = inspector.number(field, given[field], 1, LONGEST_SIDE);
    return side && side % 1 !== 0 ? inspector.refuse(field, side, "a whole number") : side;
  });
  if (!width || !height) return undefined;
  const marks = inspector.items(given, "marks", { most: MOST_ON_GRID, fields: FIELDS }, (mark) => {
    const x = inspector.number("x", mark.x, 0, width - 1);
    const y = inspector.number("y", mark.y, 0, height - 1);
    return x === undefined || y === undefined ? undefined : dressed({ x, y }, mark, inspector);
  });
  return { kind: "grid", width, height, marks };
}

function graphOf(given: Fields, inspector: Inspector): GraphPicture {
  const names = new Set<string>();
  const nodes = inspector.items(given, "nodes", { most: MOST_NODES, fields: FIELDS }, (node) => {
    const { name, ...look } = dressed({}, node, inspector);
    if (name === undefined) return inspector.refuse("name", node.name, "a text");
    if (names.has(name)) return inspector.note("twin", () => "an earlier node has the same name");
    names.add(name);
    const place = (node.x ?? node.y) === undefined ? undefined : pointOf(node, inspector);
    return { name, ...look, ...place };
  });
  const nodeIn = (item: Fields, field: string): string | undefined => {
    const name = inspector.text(field, item[field], LONGEST.name);
    return names.has(name!) ? name : inspector.refuse(field, item[field], "the name of a node");
  };
  const edges = inspector.items(given, "edges", OTHERS, (edge) => {
    const [from, to] = [nodeIn(edge, "from"), nodeIn(edge, "to")];
    if (from === undefined || to === undefined) return undefined;
    return defined({
      from,
      to,
      label: inspector.text("label", edge.label, LONGEST.label),
      color: inspector.color(edge.color),
      length: amountOf(edge, "length", FARTHEST, inspector),
      isDirected: inspector.choice("isDirected", edge.isDirected, [true, false]),
    });
  });
  const marks = inspector.items(given, "marks", OTHERS, (mark) => {
    const at = nodeIn(mark, "at");
    if (at === undefined) return undefined;
    const towards = (mark.towards ?? undefined) === undefined ? undefined : nodeIn(mark, "towards");
    const along = towards === undefined ? undefined : amountOf(mark, "along", 1, inspector);
    return dressed(defined({ at, towards, along }), mark, inspector);
  });
  return { kind: "graph", nodes, edges, marks };
}

function canvasOf(given: Fields, inspector: Inspector): CanvasPicture | undefined {
  const [width, height] = ["width", "height"].map((field) =>
    given[field] === 0
      ? inspector.refuse(field, 0, "a size above 0")
      : inspector.number(field, given[field], 0, FARTHEST),
  );
  if (!width || !height) return undefined;
  const marks = inspector.items(given, "marks", OTHERS, (mark) => {
    const place = pointOf(mark, inspector);
    const size = defined({
      width: amountOf(mark, "width", FARTHEST, inspector),
      height: amountOf(mark, "height", FARTHEST, inspector),
    });
    return place && dressed({ ...place, ...size }, mark, inspector);
  });
  const lines = inspector.items(given, "lines", OTHERS, ({ points: pairs, color }) => {
    if (!Array.isArray(pairs)) return inspector.refuse("points", pairs, "a list");
    const points = pairs.flatMap((pair: unknown): [number, number][] => {
      const point = Array.isArray(pair)
        ? pointOf({ x: pair[0] as unknown, y: pair[1] as unknown }, inspector)
        : inspector.refuse("a point", pair, "a pair of numbers");
      return point ? [[point.x, point.y]] : [];
    });
    return defined({ points, color: inspector.color(color) });
  });
  return { kind: "canvas", width, height, marks, lines };
}

function pointOf(given: Fields, inspector: Inspector): { x: number; y: number } | undefined {
  const x = inspector.number("x", given.x, -FARTHEST, FARTHEST);
  const y = inspector.number("y", given.y, -FARTHEST, FARTHEST);
  return x === undefined || y === undefined ? undefined : { x, y };
}

function amountOf(
  given: Fields,
  field: string,
  most: number,
  inspector: Inspector,
): number | undefined {
  const value = given[field] ?? undefined;
  return value === undefined ? undefined : inspector.number(field, value, 0, most);
}

/** Gives a place the name, role and look of a mark. */
function dressed<Place extends object>(
  place: Place,
  given: Fields,
  inspector: Inspector,
): Place & Mark {
  const mark: Place & Draft = place;
  const name = inspector.text("name", given.name, LONGEST.name);
  if (name !== undefined) mark.name = name;
  const role = inspector.choice("role", given.role, ROLES);
  if (role) mark.role = role;
  const shape = inspector.choice("shape", given.shape, SHAPES);
  if (shape) mark.shape = shape;
  const icon = inspector.text("icon", given.icon, LONGEST.icon);
  if (icon) mark.icon = icon;
  const label = inspector.text("label", given.label, LONGEST.label);
  if (label !== undefined) mark.label = label;
  const color = inspector.color(given.color);
  if (color) mark.color = color;
  return mark;
}

function defined<Item extends object>(item: Item): Item {
  return Object.fromEntries(Object.entries(item).filter(([, each]) => each !== undefined)) as Item;
}
