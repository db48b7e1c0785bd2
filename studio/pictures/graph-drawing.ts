/* A graph: things at a node are listed beneath it, but the chosen agent and whatever travels are drawn where they are. */
import { clipped } from "../parts/controls.js";
import {
  type Drawing,
  extentOf,
  listedSpots,
  type Setting,
  type Spot,
  spotOf,
  wordsFor,
} from "./drawing.js";
import { type Edge, type Point, STANDINGS } from "./figure.js";
import { stamp } from "./stamps.js";
import { FONT, type Theme } from "./theme.js";
import { type Brush, stroke, type Token, write } from "./tokens.js";

/** In pixels. */
const LINE = 15;
const TRAVELLER = 22;
const GLYPH = 12;
const BOW = 26;
/** With less than this between neighbouring nodes, there is no room for words. */
const FOR_WORDS = 42;

interface Row {
  readonly token: Token;
  readonly text: string;
  /** How many things it stands for, if the list is cut short here. */
  readonly rest?: readonly Token[];
}

const ruler = new OffscreenCanvas(1, 1).getContext("2d")!;

export function graphDrawing(setting: Setting): Drawing {
  const { figure, marks, size, theme, camera, chosen } = setting;
  const spacing = camera.zoom * Math.sqrt((size.width * size.height) / (figure.nodes.length + 1));
  const hasWords = spacing >= FOR_WORDS;
  const room = Math.max(
    2,
    Math.min(
      8,
      Math.floor((camera.zoom * size.height) / LINE / (2 + Math.sqrt(figure.nodes.length))),
    ),
  );
  const isFew = figure.isElastic && figure.nodes.length < 3;
  const side = hasWords ? Math.min(isFew ? Infinity : 70, size.width / (isFew ? 3.5 : 6)) : 14;
  const counts = new Map<string | undefined, number>();
  for (const number of figure.truth.style) {
    const { at, role, name } = figure.styles[number]!;
    if (role !== "agent" || name !== chosen) counts.set(at, (counts.get(at) ?? 0) + 1);
  }
  // It changes in large steps, so that the nodes do not shift whenever something moves.
  const longest = Math.max(0, ...counts.values());
  const bottom = hasWords
    ? 22 + LINE * Math.min(room, longest > 2 ? room : 2 * Math.sign(figure.truth.x.length))
    : 14;
  const extent = extentOf(setting, { left: side, right: side, top: hasWords ? 40 : 14, bottom });
  const project = ({ x, y }: Point): Point => ({
    x: extent.x + (extent.width * x) / figure.width,
    y: extent.y + (extent.height * y) / figure.height,
  });
  const nodes = figure.nodes.map(({ style, ...place }): Token => {
    const hasLook = style.icon !== "" || style.color !== undefined || style.role !== "object";
    const width = Math.max(3, Math.min(hasLook ? 28 : 13, spacing / (hasLook ? 2.5 : 4)));
    const isChosen = style.role === "agent" && style.name === chosen;
    return { ...project(place), width, height: width, style, standing: "agreed", isChosen };
  });
  const byName = new Map(nodes.map((node) => [node.style.name, node]));
  const movers: Token[] = [];
  const walls: Token[] = [];
  const lists = new Map<Token, Token[]>();
  marks.style.forEach((number, at) => {
    const style = figure.styles[number]!;
    const [node, standing] = [byName.get(style.at), STANDINGS[marks.standing[at]!]!];
    if (!node) return;
    const isChosen = style.role === "agent" && style.name === chosen;
    const width = Math.max(6, Math.min(TRAVELLER, spacing / 2.5));
    const token = {
      ...project({ x: marks.x[at]!, y: marks.y[at]! }),
      width,
      height: width,
      style,
      standing,
      isChosen,
    };
    // What is at a node that has a look of its own stands aside, so that both can be seen.
    const aside = style.towards === undefined && node.width > 14 ? node.width * 0.8 : 0;
    if (style.role === "wall") walls.push({ ...token, width: node.width, height: node.width });
    else if (isChosen || style.towards !== undefined || !hasWords)
      movers.push({ ...token, x: token.x + aside });
    else if (!lists.get(node)?.push(token)) lists.set(node, [token]);
  });
  const rows = [...lists].flatMap(([node, things]) =>
    rowsUnder(node, things, room, widthFor(node, [...lists.keys()])),
  );
  const radiusAt = new Map(figure.nodes.map(({ x, y }, at) => [`${x} ${y}`, nodes[at]!.width / 2]));

  return {
    extent,
    movers,
    paint(brush) {
      const curves = figure.edges.map((edge) => ({ edge, curve: curveOf(edge, project) }));
      for (const { edge, curve } of curves)
        paintEdge(brush, edge, curve, radiusAt.get(`${edge.to.x} ${edge.to.y}`)!, hasWords, theme);
      for (const { edge, curve } of hasWords ? curves : [])
        if (edge.label)
          write(brush, clipped(edge.label, 24), pointOn(curve, 0.5), theme.muted, theme);
      for (const node of nodes) paintNode(brush, node, theme);
      for (const wall of walls) stamp(brush, wall, theme);
      for (const title of hasWords ? titlesOf(nodes) : [])
        write(brush, title.text, title, theme.ink, theme, { weight: 700 });
      for (const { token, text, rest } of rows) {
        if (!rest) stamp(brush, token, theme);
        const color =
          token.standing === "false"
            ? theme.bad
            : token.style.role === "agent" && !rest
              ? theme.ink
              : theme.muted;
        write(
          brush,
          text,
          { x: token.x + (rest || !hasGlyph(token) ? 2 : GLYPH / 2 + 4), y: token.y },
          color,
          theme,
          { align: "left" },
        );
      }
    },
    ...listedSpots(
      (): Spot[] => [
        ...figure.nodes.map((node, at) => spotOf(nodes[at]!, linksOf(node, setting))),
        ...rows.map(({ token, text, rest }): Spot => {
          const spot = spotOf(token, placeOf(token));
          const box = { ...spot.box, width: spot.box.width + widthOf(text) + 4 };
          const all = rest?.map(({ style, standing }) => wordsFor(style, standing)).join(", ");
          return all ? { box, text: all + placeOf(token), agents: [] } : { ...spot, box };
        }),
        ...movers.map((token) => spotOf(token, placeOf(token))),
      ],
      chosen,
    ),
  };
}

/** Each node's name goes above it, and a line higher if it would run into the one to its left. */
function titlesOf(nodes: readonly Token[]): (Point & { text: string; right: number })[] {
  const titles: ReturnType<typeof titlesOf> = [];
  for (const { x, y, height, style } of nodes.toSorted((one, other) => one.x - other.x)) {
    const text = clipped(style.label ?? style.name!, 28);
    const [half, level] = [0.54 * widthOf(text), y - Math.max(height, TRAVELLER) / 2 - 10];
    const isCrowded = titles.some((each) => each.right > x - half && Math.abs(each.y - level) < 8);
    titles.push({ text, x, y: isCrowded ? level - 11 : level, right: x + half });
  }
  return titles;
}

/** How wide a node's list may be, so that it does not run into that of a node beside it. */
function widthFor(node: Token, others: readonly Token[]): number {
  const beside = others.filter((each) => each !== node && Math.abs(each.y - node.y) < LINE);
  return beside.reduce((least, each) => Math.min(least, Math.abs(each.x - node.x) - 4), Infinity);
}

function fitted(text: string, width: number): string {
  let length = 18;
  while (length > 5 && widthOf(clipped(text, length)) > width) length--;
  return clipped(text, length);
}

function rowsUnder(node: Token, things: readonly Token[], room: number, width: number): Row[] {
  const ordered = things.toSorted(
    (a, b) => Number(b.style.role === "agent") - Number(a.style.role === "agent"),
  );
  const rows = ordered.slice(0, room).map((token, rank) => {
    const rest = rank === room - 1 && ordered.length > room ? ordered.slice(rank) : undefined;
    const text = rest
      ? `+${rest.length} more`
      : fitted(token.style.label ?? token.style.name ?? "", width - (hasGlyph(token) ? GLYPH : 0));
    const standing = rest?.find((each) => each.standing === "false")?.standing ?? token.standing;
    return { token: { ...token, standing }, text, ...(rest && { rest }) };
  });
  const left = node.x - Math.max(...rows.map(({ text }) => widthOf(text))) / 2 - 2;
  const top = node.y + Math.max(node.height, TRAVELLER) / 2 + 12;
  return rows.map((row, rank) => {
    const { style } = row.token;
    // The name is beside it, so it needs no initials.
    const glyph = style.isEmoji || style.shape === "none" ? style : { ...style, icon: "" };
    const side = style.isEmoji ? GLYPH + 2 : GLYPH - 2;
    return {
      ...row,
      token: {
        ...row.token,
        style: glyph,
        x: left,
        y: top + LINE * rank,
        width: side,
        height: side,
      },
    };
  });
}

function hasGlyph({ style }: Token): boolean {
  return style.shape !== "none" || style.icon !== "";
}

function widthOf(text: string): number {
  ruler.font = `500 10.5px ${FONT}`;
  return ruler.measureText(text).width;
}

function placeOf({ style: { at, towards } }: Token): string {
  return towards === undefined ? ` at ${at}` : ` between ${at} and ${towards}`;
}

function linksOf(node: Point, { figure: { nodes, edges } }: Setting): string {
  if (nodes.length > 200) return "";
  const isAt = (one: Point, other: Point): boolean => one.x === other.x && one.y === other.y;
  const ends = edges.flatMap(({ from, to, label, isDirected }) => {
    const end = isAt(from, node) ? to : !isDirected && isAt(to, node) ? from : undefined;
    const name = end && nodes.find((each) => isAt(each, end))!.style.name;
    return name === undefined ? [] : label ? `${name} (${label})` : name;
  });
  return ends.length > 0 ? `, leading to ${ends.join(", ")}` : "";
}

function paintNode(brush: Brush, node: Token, theme: Theme): void {
  const { style, x, y, width } = node;
  if (
    style.icon !== "" ||
    style.color !== undefined ||
    style.role !== "object" ||
    style.shape !== "circle"
  ) {
    // An edge would show through an emoji.
    brush.beginPath();
    brush.arc(x, y, width / 2, 0, 2 * Math.PI);
    brush.fillStyle = theme.surface;
    if (style.shape === "none") brush.fill();
    return stamp(brush, node, theme);
  }
  brush.beginPath();
  brush.arc(x, y, width / 2, 0, 2 * Math.PI);
  brush.fillStyle = theme.surface;
  brush.fill();
  stroke(brush, theme.muted, width > 8 ? 2 : 1);
}

/** The ends and the two control points of a Bézier curve. Edges between the same nodes bow apart. */
type Curve = readonly [Point, Point, Point, Point];

function curveOf(edge: Edge, project: (point: Point) => Point): Curve {
  const [from, to] = [project(edge.from), project(edge.to)];
  const [across, down] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(across, down);
  const reach = 44 + 12 * edge.rank;
  if (length === 0)
    return [from, { x: from.x + reach, y: from.y - 26 }, { x: from.x + reach, y: from.y + 26 }, to];
  const bow = (BOW * (edge.rank - (edge.fellows - 1) / 2) * Math.sign(across || down)) / length;
  const control = (along: number): Point => ({
    x: from.x + across * along - down * bow,
    y: from.y + down * along + across * bow,
  });
  return [from, control(1 / 3), control(2 / 3), to];
}

function pointOn(curve: Curve, along: number): Point {
  const rest = 1 - along;
  const weights = [rest ** 3, 3 * rest ** 2 * along, 3 * rest * along ** 2, along ** 3];
  const sum = (axis: "x" | "y"): number =>
    curve.reduce((total, point, at) => total + point[axis] * weights[at]!, 0);
  return { x: sum("x"), y: sum("y") };
}

function paintEdge(
  brush: Brush,
  edge: Edge,
  curve: Curve,
  radius: number,
  isBold: boolean,
  theme: Theme,
): void {
  const [from, first, second, to] = curve;
  const color = edge.color ?? theme.wall;
  brush.globalAlpha = edge.color || edge.isDirected ? 0.9 : 0.45;
  brush.beginPath();
  brush.moveTo(from.x, from.y);
  brush.bezierCurveTo(first.x, first.y, second.x, second.y, to.x, to.y);
  stroke(brush, color, !isBold ? 1 : edge.isDirected ? 1.6 : 3.5);
  brush.globalAlpha = 1;
  if (!edge.isDirected) return;
  const length = 3 * Math.hypot(to.x - second.x, to.y - second.y);
  const [tip, base] = [2, isBold ? 11 : 7].map((back) =>
    pointOn(curve, Math.max(0, 1 - (radius + back) / length)),
  );
  const [across, down] = [(tip!.y - base!.y) * 0.45, (base!.x - tip!.x) * 0.45];
  brush.beginPath();
  brush.moveTo(tip!.x, tip!.y);
  brush.lineTo(base!.x + across, base!.y + down);
  brush.lineTo(base!.x - across, base!.y - down);
  brush.fillStyle = color;
  brush.fill();
}
