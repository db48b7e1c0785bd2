/* One side of a figure, at one size and magnification. Each kind of picture has its own way of making one. */
import type { Size } from "../parts/hooks.js";
import type { Figure, Marks, Point, Standing, Style } from "./figure.js";
import type { Theme } from "./theme.js";
import type { Brush, Token } from "./tokens.js";

/** What is in view: how many times it is magnified, and the point at the centre, as parts of its width and height. */
export interface Camera extends Point {
  readonly zoom: number;
}

export const WHOLE: Camera = { zoom: 1, x: 0.5, y: 0.5 };

export interface Setting {
  readonly figure: Figure;
  readonly marks: Marks;
  readonly size: Size;
  readonly camera: Camera;
  readonly theme: Theme;
  /** The name of the chosen agent. */
  readonly chosen: string | undefined;
}

export interface Box extends Point, Size {}

/** A cell, a node or a thing, which the pointer or the arrow keys can rest on. */
export interface Spot {
  readonly box: Box;
  readonly text: string;
  readonly agents: readonly string[];
}

export interface Drawing {
  /** Where the whole figure lies, which may be far beyond the edges of the canvas. */
  readonly extent: Box;
  /** Paints all but the movers. */
  paint(brush: Brush): void;
  /** Agents, which glide from one view to the next, and whatever lies over them. */
  readonly movers: readonly Token[];
  /** Spots are known by their numbers. */
  spot(number: number): Spot | undefined;
  spotAt(point: Point): number | undefined;
  /** The spot that an arrow key leads to. From nowhere, it is the chosen agent's or the first. */
  spotBeside(from: number | undefined, step: Point): number | undefined;
}

export interface Margins {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** With more movers than this, nothing glides. */
export const MOST_MOVERS = 1200;

const REMARKS: Readonly<Record<Standing, string>> = {
  agreed: "",
  unknown: " (not known)",
  false: " (not so)",
  open: " (cannot be told)",
  backdrop: " (not known)",
};

/** `fit` may lower the scale at which the whole figure just fits. */
export function extentOf(
  { figure, size, camera }: Setting,
  { left, right, top, bottom }: Margins,
  fit = (scale: number): number => scale,
): Box {
  const room = {
    x: Math.max(1, size.width - left - right),
    y: Math.max(1, size.height - top - bottom),
  };
  const scale = fit(Math.min(room.x / figure.width, room.y / figure.height));
  const width = camera.zoom * (figure.isElastic ? room.x : scale * figure.width);
  const height = camera.zoom * (figure.isElastic ? room.y : scale * figure.height);
  // A figure that is larger than its room always fills it, and a smaller one is in the middle.
  const start = (length: number, space: number, centre: number): number =>
    length <= space
      ? (space - length) / 2
      : Math.min(0, Math.max(space - length, space / 2 - centre * length));
  return {
    x: left + start(width, room.x, camera.x),
    y: top + start(height, room.y, camera.y),
    width,
    height,
  };
}

export function wordsFor({ name, label, role, icon, shape }: Style, standing: Standing): string {
  const noun = name ?? (role === "object" ? icon || shape : role);
  return `${noun}${label && label !== name ? ` “${label}”` : ""}${REMARKS[standing]}`;
}

/** The spots of a graph or a canvas, which are few enough to list. Later ones lie over earlier ones. */
export function listedSpots(
  list: () => readonly Spot[],
  chosen: string | undefined,
): Pick<Drawing, "spot" | "spotAt" | "spotBeside"> {
  let listed: readonly Spot[] | undefined;
  const spots = (): readonly Spot[] => (listed ??= list());
  const found = (index: number): number | undefined => (index < 0 ? undefined : index);
  return {
    spot: (number) => spots()[number],
    spotAt: ({ x, y }) =>
      found(
        spots().findLastIndex(
          ({ box }) =>
            x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height,
        ),
      ),
    spotBeside(from, { x, y }) {
      const { length } = spots();
      if (length === 0) return undefined;
      if (from !== undefined) return (from + Math.sign(x + y) + length) % length;
      return found(spots().findIndex(({ agents }) => agents.includes(chosen!))) ?? 0;
    },
  };
}

export function spotOf(token: Token, place: string): Spot {
  const { x, y, style, standing } = token;
  const [width, height] = [Math.max(10, token.width) + 4, Math.max(10, token.height) + 4];
  return {
    box: { x: x - width / 2, y: y - height / 2, width, height },
    text: `${wordsFor(style, standing)}${place}`,
    agents: style.role === "agent" && style.name ? [style.name] : [],
  };
}
