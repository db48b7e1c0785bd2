/* From a view's pictures to the figures that the page paints. */
import type { GraphPicture, Picture, PictureView, PlacedMark } from "conatus";
import {
  type Edge,
  type Figure,
  isInvisible,
  type Marks,
  type Point,
  STANDINGS,
  type Style,
} from "../pictures/figure.js";
import { type Layout, layOut } from "./graph-layout.js";
import { type Styled, Stylist } from "./stylist.js";

const MOST_IN_LEGEND = 12;
const [AGREED, UNKNOWN, FALSE, OPEN, BACKDROP] = STANDINGS.keys();
const BY_VERDICT = { true: AGREED!, false: FALSE!, open: OPEN! };

const stylist = new Stylist();
/** By a picture's number: its last layout, and whether any agent has had beliefs about it, after which the page keeps both sides. */
const layouts = new Map<number, { readonly key: string; readonly layout: Layout }>();
const compared = new Set<number>();

export function figureOf(view: PictureView, number: number): Figure {
  const { truth: picture, believed, known, isSketch = false } = view;
  const marks: readonly PlacedMark[] = picture.marks ?? [];
  const layout = picture.kind === "graph" ? layoutOf(picture, number) : undefined;
  const packer = new Packer(picture.kind, layout);
  const legend = picture.legend?.map((each) => stylist.styleOf(each, picture.kind));
  if (believed.length > 0) compared.add(number);
  const isCompared = compared.has(number) && !isSketch;
  const isKnown = new Set(known);
  const truth = packer.pack(marks, ({ name, role }, at) =>
    !isCompared || (name === undefined && role !== "wall") || isKnown.has(at) ? AGREED! : UNKNOWN!,
  );
  const kinds = legend ?? packer.styles.filter(({ name }) => name !== undefined);
  const backdrop = isCompared
    ? marks.filter((mark, at) => isBackdrop(mark) && !isKnown.has(at))
    : [];
  const beliefs = packer.pack([...backdrop, ...believed], (_, at) =>
    at < backdrop.length ? BACKDROP! : BY_VERDICT[believed[at - backdrop.length]!.verdict],
  );
  const { width, height, isElastic = false } = { ...(picture as Partial<Layout>), ...layout };
  return {
    kind: picture.kind,
    width: width!,
    height: height!,
    isElastic,
    isSketch,
    caption: picture.caption,
    styles: packer.styles,
    nodes:
      picture.kind === "graph"
        ? picture.nodes.map((node) => ({
            ...layout!.places.get(node.name)!,
            style: stylist.styleOf(node, "node"),
          }))
        : [],
    edges: picture.kind === "graph" ? edgesOf(picture, layout!) : [],
    lines: (picture.kind === "canvas" && picture.lines) || [],
    truth,
    believed: isCompared ? beliefs : undefined,
    legend: picture.kind === "graph" ? [] : legendOf(kinds),
  };
}

/** Beliefs are drawn over a trace of the walls, and of whatever else has no name to be believed by. */
function isBackdrop({ role, name }: PlacedMark): boolean {
  return role === "wall" || (name === undefined && role !== "agent");
}

function legendOf(styles: readonly Style[]): Style[] {
  const things = styles.filter((each) => each.role !== "agent" && !isInvisible(each));
  const kinds = [...new Map(things.toReversed().map((each) => [each.name, each])).values()];
  return kinds.length > MOST_IN_LEGEND ? [] : kinds.reverse();
}

function layoutOf(picture: GraphPicture, number: number): Layout {
  const { nodes, edges } = picture;
  const names = nodes.map(({ name, x, y }) => [name, x, y]);
  const joined = edges.map(({ from, to, length }) => [from, to, length]);
  const key = JSON.stringify([names, joined]);
  if (layouts.get(number)?.key !== key) layouts.set(number, { key, layout: layOut(picture) });
  return layouts.get(number)!.layout;
}

function edgesOf({ edges }: GraphPicture, { places }: Layout): Edge[] {
  const counts = new Map<string, number>();
  const ranked = edges.map((edge) => {
    const pair = [edge.from, edge.to].sort().join("\n");
    const rank = counts.get(pair) ?? 0;
    counts.set(pair, rank + 1);
    return { edge, pair, rank };
  });
  return ranked.map(({ edge: { from, to, label, color, isDirected = false }, pair, rank }) => ({
    from: places.get(from)!,
    to: places.get(to)!,
    label,
    color,
    isDirected,
    rank,
    fellows: counts.get(pair)!,
  }));
}

/** Packs lists of marks, which share their styles. */
class Packer {
  readonly styles: Style[] = [];
  /** By name, the marks that stand for the styles so far. */
  private readonly samples = new Map<string | undefined, { mark: Styled; style: number }[]>();

  constructor(
    private readonly kind: Picture["kind"],
    private readonly layout: Layout | undefined,
  ) {}

  pack(marks: readonly PlacedMark[], standingOf: (mark: PlacedMark, at: number) => number): Marks {
    const { length } = marks;
    const [x, y] = [new Float32Array(length), new Float32Array(length)];
    const [style, standing] = [new Uint32Array(length), new Uint8Array(length)];
    marks.forEach((mark, at) => {
      const place = "at" in mark ? this.placeInGraph(mark) : mark;
      x[at] = place.x;
      y[at] = place.y;
      style[at] = at > 0 && isAlike(mark, marks[at - 1]!) ? style[at - 1]! : this.styleOf(mark);
      standing[at] = standingOf(mark, at);
    });
    return { x, y, style, standing };
  }

  private styleOf(mark: Styled): number {
    const key =
      mark.label === undefined && mark.color === undefined && mark.at === undefined
        ? mark.name
        : `${mark.name}\n${mark.label}\n${mark.color}\n${mark.at}`;
    const samples = this.samples.get(key) ?? [];
    const known = samples.find((each) => isAlike(each.mark, mark));
    if (known) return known.style;
    const style = this.styles.push(stylist.styleOf(mark, this.kind)) - 1;
    // Marks that differ only in their sizes may be thousands, and are not worth searching.
    if (samples.length < 16) this.samples.set(key, [...samples, { mark, style }]);
    return style;
  }

  private placeInGraph(mark: NonNullable<GraphPicture["marks"]>[number]): Point {
    const { at, towards = at, along = 0.5 } = mark;
    const { places } = this.layout!;
    // A world's own picture of an agent's beliefs may have nodes that the truth lacks.
    const { x, y } = places.get(at) ?? { x: NaN, y: NaN };
    const to = places.get(towards) ?? { x, y };
    return { x: x + (to.x - x) * along, y: y + (to.y - y) * along };
  }
}

function isAlike(one: Styled, other: Styled): boolean {
  return (
    one.name === other.name &&
    one.role === other.role &&
    one.shape === other.shape &&
    one.icon === other.icon &&
    one.label === other.label &&
    one.color === other.color &&
    one.width === other.width &&
    one.height === other.height &&
    one.at === other.at &&
    one.towards === other.towards
  );
}
