import { clipped } from "../parts/controls.js";
import {
  type Box,
  type Drawing,
  extentOf,
  MOST_MOVERS,
  type Setting,
  type Spot,
  wordsFor,
} from "./drawing.js";
import { isInvisible, type Point, STANDINGS, type Style } from "./figure.js";
import { stamp } from "./stamps.js";
import { channelsOf, colorOf, FONT } from "./theme.js";
import { type Brush, paintStanding, stroke, type Token } from "./tokens.js";

/** Sizes of a cell, in pixels: the largest unmagnified, and the least for shapes, for sharing a cell, for its name and for labels. */
const LARGEST = 76;
const FOR_SHAPES = 7;
const FOR_SHARING = 18;
const FOR_NAMES = 22;
const FOR_LABELS = 26;
const LEAST_AGENT = 5;
const MOST_NAMED = 12;

export class GridDrawing implements Drawing {
  readonly extent: Box;
  readonly movers: Token[];
  private readonly cell: number;
  /** The indices of the marks that are in view and stay still. */
  private readonly still: number[] = [];
  /** Those in view that only give names to their cells. */
  private readonly named: number[] = [];
  /** By cell, the marks that share it, where there is room to show that. */
  private readonly sharers = new Map<number, number[]>();
  private readonly hasRulers: boolean;

  constructor(private readonly setting: Setting) {
    const { figure, marks, size } = setting;
    // Numbers from 0 would mislead where cells have names of their own.
    this.hasRulers = !figure.styles.some(isInvisible);
    const left = this.hasRulers ? 8 + 6 * String(figure.height - 1).length : 8;
    const margins = { left, right: 10, top: this.hasRulers ? 18 : 8, bottom: 8 };
    const sharp = (cell: number): number =>
      cell < 12 ? cell : Math.floor(Math.min(LARGEST, cell) * devicePixelRatio) / devicePixelRatio;
    const extent = extentOf(setting, margins, sharp);
    this.extent = { ...extent, x: Math.round(extent.x), y: Math.round(extent.y) };
    const cell = (this.cell = extent.width / figure.width);
    const isShown = figure.styles.map((style) => !isInvisible(style));
    let moving: number[] = [];
    for (let at = 0; at < marks.x.length; at++) {
      const [x, y] = [extent.x + cell * marks.x[at]!, extent.y + cell * marks.y[at]!];
      if (x < -cell || y < -cell || x > size.width || y > size.height) continue;
      if (!isShown[marks.style[at]!]) {
        this.named.push(at);
        continue;
      }
      const style = this.styleAt(at);
      (moving.length > 0 || style.role === "agent" ? moving : this.still).push(at);
      if (cell < FOR_SHARING || isTerrain(style)) continue;
      if (!this.sharers.get(this.cellOf(at))?.push(at)) this.sharers.set(this.cellOf(at), [at]);
    }
    if (moving.length > MOST_MOVERS) {
      for (const at of moving) this.still.push(at);
      moving = moving.filter((at) => this.styleAt(at).name === setting.chosen).slice(0, 1);
    }
    this.movers = moving.map((at) => this.tokenOf(at));
  }

  paint(brush: Brush): void {
    const { extent, cell } = this;
    const { marks, theme } = this.setting;
    brush.fillStyle = theme.raised;
    brush.fillRect(extent.x, extent.y, extent.width, extent.height);
    if (cell < FOR_SHAPES) this.paintPixels(brush);
    this.paintLines(brush);
    if (cell >= FOR_NAMES && !this.hasRulers) this.paintNames(brush);
    if (cell >= FOR_SHAPES) {
      const tokens = this.still.map((at) => this.tokenOf(at));
      for (const token of tokens)
        if (token.style.role === "wall" && isTerrain(token.style) && token.standing !== "false")
          this.paintWall(brush, token);
        else stamp(brush, token, theme);
    } else {
      const isMistaken = (at: number): boolean => STANDINGS[marks.standing[at]!] === "false";
      for (const at of this.still.filter(isMistaken).slice(0, MOST_MOVERS))
        stamp(brush, { ...this.tokenOf(at), width: FOR_SHAPES, height: FOR_SHAPES }, theme);
    }
    if (this.hasRulers) this.paintRulers(brush);
  }

  spot(number: number): Spot | undefined {
    const { figure, marks } = this.setting;
    const { extent, cell } = this;
    if (number >= figure.width * figure.height) return undefined;
    const [x, y] = [number % figure.width, Math.floor(number / figure.width)];
    const here: number[] = [];
    for (let at = marks.x.length - 1; at >= 0; at--) if (this.cellOf(at) === number) here.push(at);
    const place = here.map((at) => this.styleAt(at)).find(isInvisible)?.name ?? `${x}, ${y}`;
    const things = here.filter((at) => !isInvisible(this.styleAt(at)));
    const words = things
      .slice(0, MOST_NAMED)
      .map((at) => wordsFor(this.styleAt(at), STANDINGS[marks.standing[at]!]!));
    return {
      box: { x: extent.x + cell * x, y: extent.y + cell * y, width: cell, height: cell },
      text: `${place}: ${words.join(", ") || "nothing"}${things.length > MOST_NAMED ? "…" : ""}`,
      agents: things
        .map((at) => this.styleAt(at))
        .flatMap(({ role, name }) => (role === "agent" && name) || []),
    };
  }

  spotAt(point: Point): number | undefined {
    const { width, height } = this.setting.figure;
    // In a fine grid an agent is drawn larger than its cell.
    const isNear = ({ x, y }: Token): boolean => Math.hypot(x - point.x, y - point.y) < LEAST_AGENT;
    const { x: across, y: down } =
      (this.cell < FOR_SHAPES && this.movers.findLast(isNear)) || point;
    const [x, y] = [across - this.extent.x, down - this.extent.y].map((each) =>
      Math.floor(each / this.cell),
    );
    return x! >= 0 && y! >= 0 && x! < width && y! < height ? y! * width + x! : undefined;
  }

  spotBeside(from: number | undefined, step: Point): number {
    const { figure, marks, chosen } = this.setting;
    if (from === undefined) {
      const at = marks.style.findLastIndex((style) => figure.styles[style]!.name === chosen);
      return at < 0 ? 0 : this.cellOf(at);
    }
    const within = (value: number, count: number): number =>
      Math.max(0, Math.min(count - 1, value));
    const x = within((from % figure.width) + step.x, figure.width);
    return within(Math.floor(from / figure.width) + step.y, figure.height) * figure.width + x;
  }

  private styleAt(at: number): Style {
    const { figure, marks } = this.setting;
    return figure.styles[marks.style[at]!]!;
  }

  private cellOf(at: number): number {
    const { figure, marks } = this.setting;
    return Math.round(marks.y[at]!) * figure.width + Math.round(marks.x[at]!);
  }

  private tokenOf(at: number): Token {
    const { extent, cell } = this;
    const { marks, chosen } = this.setting;
    const given = this.styleAt(at);
    const isAgent = given.role === "agent";
    const sharers = (!isTerrain(given) && this.sharers.get(this.cellOf(at))) || [at];
    const shift =
      sharers.length > 1 ? 0.36 * (sharers.indexOf(at) / (sharers.length - 1) - 0.5) : 0;
    const share =
      sharers.length > 1 ? 0.6 : given.role === "wall" ? 1 : isTerrain(given) ? 0.9 : 0.8;
    const side = Math.max(
      cell * (cell < 14 && share < 1 ? 0.94 : share),
      isAgent ? LEAST_AGENT : 1,
    );
    // A short label, such as an amount, is better on a bare shape than beneath it.
    const isInside = given.icon === "" && (given.label?.length ?? Infinity) <= 3;
    const hasRoomForName = cell > 1.5 * FOR_LABELS && sharers.length === 1 && this.hasRulers;
    const text =
      given.label ?? (isAgent && given.isEmoji && hasRoomForName ? given.name : undefined);
    const label =
      text && !isInside && cell >= FOR_LABELS ? clipped(text, Math.floor(cell / 4)) : undefined;
    const lift = label && sharers.length === 1 && !isTerrain(given) ? 5 : 0;
    // A thing makes room for the name of its cell.
    const drop = !this.hasRulers && cell >= FOR_NAMES && !isTerrain(given) ? 0.1 : 0;
    return {
      x: extent.x + cell * (marks.x[at]! + 0.5 + shift),
      y: extent.y + cell * (marks.y[at]! + 0.5 + shift + drop) - lift,
      width: side * (1 - 2 * drop) - lift,
      height: side * (1 - 2 * drop) - lift,
      style: isInside ? { ...given, icon: given.label! } : given,
      standing: STANDINGS[marks.standing[at]!]!,
      label,
      isChosen: isAgent && given.name === chosen,
    };
  }

  /** Walls meet with no seam. */
  private paintWall(brush: Brush, token: Token): void {
    const { x, y, style, standing } = token;
    const edge = (place: number): number =>
      Math.round(place * devicePixelRatio + 0.01) / devicePixelRatio;
    const half = this.cell / 2;
    const [left, top] = [edge(x - half), edge(y - half)];
    brush.globalAlpha = standing === "backdrop" ? 0.2 : standing === "open" ? 0.5 : 1;
    brush.fillStyle = colorOf(style, this.setting.theme);
    brush.fillRect(left, top, edge(x + half) - left, edge(y + half) - top);
    brush.globalAlpha = 1;
    if (standing !== "open") paintStanding(brush, token, this.setting.theme);
  }

  /** Each goes in the corner of its cell, unless something fills that. */
  private paintNames(brush: Brush): void {
    const { extent, cell } = this;
    const { marks, theme } = this.setting;
    const size = Math.max(7.5, Math.min(10, cell / 5));
    [brush.font, brush.fillStyle] = [`${size}px ${FONT}`, theme.muted];
    [brush.textAlign, brush.textBaseline] = ["left", "top"];
    const covered = new Set(
      this.still.filter((at) => isTerrain(this.styleAt(at))).map((at) => this.cellOf(at)),
    );
    for (const at of this.named.filter((each) => !covered.has(this.cellOf(each)))) {
      const [x, y] = [extent.x + cell * marks.x[at]!, extent.y + cell * marks.y[at]!];
      brush.fillText(
        clipped(this.styleAt(at).name ?? "", Math.floor(cell / 4)),
        x + 2.5,
        y + 3,
        cell - 4,
      );
    }
  }

  /** Where cells are too small for shapes, each mark is a block of colour, written straight into an image. */
  private paintPixels(brush: Brush): void {
    const { figure, marks, theme } = this.setting;
    const { width, height } = brush.canvas;
    const image = brush.getImageData(0, 0, width, height);
    const pixels = new Uint32Array(image.data.buffer);
    const ground = channelsOf(theme.raised);
    const pixelOf = (color: string, opacity: number): number => {
      const blended = channelsOf(color).map(
        (each, at) => each * opacity + ground[at]! * (1 - opacity),
      );
      return new Uint32Array(Uint8Array.of(...blended, 255).buffer)[0]!;
    };
    const inks = new Uint32Array(figure.styles.length * STANDINGS.length);
    const ratio = devicePixelRatio;
    const [left, top, cell] = [this.extent.x * ratio, this.extent.y * ratio, this.cell * ratio];
    for (const at of this.still) {
      const ink = marks.style[at]! * STANDINGS.length + marks.standing[at]!;
      if (inks[ink] === 0) {
        const standing = STANDINGS[marks.standing[at]!];
        const color = standing === "false" ? theme.bad : colorOf(this.styleAt(at), theme);
        inks[ink] = pixelOf(color, standing === "backdrop" ? 0.2 : standing === "open" ? 0.45 : 1);
      }
      const [x, y] = [left + cell * marks.x[at]!, top + cell * marks.y[at]!];
      const [first, row] = [Math.round(x), Math.round(y)];
      const last = Math.min(width, Math.max(first + 1, Math.round(x + cell)));
      const lastRow = Math.min(height, Math.max(row + 1, Math.round(y + cell)));
      for (let down = Math.max(0, row); down < lastRow; down++)
        for (let across = Math.max(0, first); across < last; across++)
          pixels[down * width + across] = inks[ink]!;
    }
    brush.putImageData(image, 0, 0);
  }

  private paintLines(brush: Brush): void {
    const { extent, cell } = this;
    const { figure, size, theme } = this.setting;
    const line = (place: number): number =>
      (Math.round(place * devicePixelRatio) + 0.5) / devicePixelRatio;
    const [left, right] = [
      line(Math.max(-1, extent.x)),
      line(Math.min(size.width + 1, extent.x + extent.width)),
    ];
    const [top, bottom] = [
      line(Math.max(-1, extent.y)),
      line(Math.min(size.height + 1, extent.y + extent.height)),
    ];
    brush.beginPath();
    brush.rect(left, top, right - left, bottom - top);
    if (cell >= FOR_SHAPES) {
      for (const column of this.inView(extent.x, size.width, figure.width, 1)) {
        brush.moveTo(line(extent.x + cell * column), top);
        brush.lineTo(line(extent.x + cell * column), bottom);
      }
      for (const row of this.inView(extent.y, size.height, figure.height, 1)) {
        brush.moveTo(left, line(extent.y + cell * row));
        brush.lineTo(right, line(extent.y + cell * row));
      }
    }
    stroke(brush, theme.line, 1 / devicePixelRatio);
  }

  private paintRulers(brush: Brush): void {
    const { extent, cell } = this;
    const { figure, size, theme } = this.setting;
    const digits = String(Math.max(figure.width, figure.height) - 1).length;
    const every =
      [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000].find(
        (each) => each * cell >= 8 + 9 * digits,
      ) ?? 5000;
    const [left, top] = [
      Math.max(extent.x, 8 + 6 * String(figure.height - 1).length),
      Math.max(extent.y, 18),
    ];
    brush.fillStyle = theme.surface;
    brush.fillRect(0, 0, size.width, top);
    brush.fillRect(0, 0, left, size.height);
    [brush.font, brush.fillStyle, brush.textBaseline] = [`9px ${FONT}`, theme.muted, "middle"];
    brush.textAlign = "center";
    for (const column of this.inView(extent.x - left + cell / 2, size.width, figure.width, every))
      brush.fillText(String(column), extent.x + cell * (column + 0.5), top - 7);
    brush.textAlign = "right";
    for (const row of this.inView(extent.y - top + cell / 2, size.height, figure.height, every))
      brush.fillText(String(row), left - 4, extent.y + cell * (row + 0.5));
  }

  /** Every so many columns or rows, of those that can be seen. */
  private *inView(start: number, space: number, count: number, every: number): Generator<number> {
    const first = every * Math.max(0, Math.ceil(-start / this.cell / every));
    for (let at = first; at < count && start + this.cell * at < space; at += every) yield at;
  }
}

/** What fills its cell, so that other things lie on it. */
function isTerrain({ shape, icon, role }: Style): boolean {
  return shape === "square" && icon === "" && role !== "agent";
}
