/*
 * A picture made ready to paint. The worker chooses whatever looks were left out, lays graphs out, and packs the marks
 * into typed arrays, so that a million of them reach the page without holding it up.
 */
import type { CanvasPicture, Mark, Picture } from "conatus";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Style extends Pick<Mark, "name" | "label"> {
  readonly role: NonNullable<Mark["role"]>;
  readonly shape: NonNullable<Mark["shape"]>;
  /** The user's, or else its initials, or nothing. */
  readonly icon: string;
  readonly isEmoji: boolean;
  /** With none, it takes one from the theme or from its emoji. */
  readonly color: string | undefined;
  /** On a canvas. */
  readonly width?: number | undefined;
  readonly height?: number | undefined;
  /** In a graph: the node that it is at or has left, and the one that it is on its way to. */
  readonly at?: string | undefined;
  readonly towards?: string | undefined;
}

/** How a mark of the truth or of the beliefs compares with the other side. On the side of the beliefs, walls that are not believed in are `backdrop`. */
export const STANDINGS = ["agreed", "unknown", "false", "open", "backdrop"] as const;
export type Standing = (typeof STANDINGS)[number];

/** Each mark's place, and its indices into the figure's styles and into `STANDINGS`. */
export interface Marks {
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly style: Uint32Array;
  readonly standing: Uint8Array;
}

export interface Edge {
  readonly from: Point;
  readonly to: Point;
  readonly label: string | undefined;
  readonly color: string | undefined;
  readonly isDirected: boolean;
  /** How many earlier edges join the same two nodes, and how many do in all. */
  readonly rank: number;
  readonly fellows: number;
}

export interface Figure {
  readonly kind: Picture["kind"];
  readonly width: number;
  readonly height: number;
  /** Whether it may be stretched to fill its box, as a graph may that has no places of its own. */
  readonly isElastic: boolean;
  readonly caption: string | undefined;
  /** Whether it is drawn from an agent's beliefs alone, and so has no other side. */
  readonly isSketch: boolean;
  readonly styles: readonly Style[];
  readonly nodes: readonly (Point & { readonly style: Style })[];
  readonly edges: readonly Edge[];
  readonly lines: NonNullable<CanvasPicture["lines"]>;
  readonly truth: Marks;
  /** Undefined while there is no sign that agents hold beliefs about this picture. */
  readonly believed: Marks | undefined;
  /** The kinds of thing to list beneath it. */
  readonly legend: readonly Style[];
}

export function coordinatesOf({ x, y }: Marks, at: number): string {
  return [x[at]!, y[at]!].map((each) => Number(each.toFixed(2))).join(", ");
}

/** Such a mark only gives a name to its place. */
export function isInvisible({ shape, icon, label }: Style): boolean {
  return shape === "none" && icon === "" && !label;
}
