/* How a mark is shown in a terminal's cell of two columns. */
import type { Mark } from "../../../kernel/picture.js";
import { channelsOf } from "../../../pictures/colors.js";
import { fitted, widthOf } from "./columns.js";

const SHAPES = { square: "[]", circle: "()", triangle: "/\\", diamond: "<>", none: "" };
/** Numbers among a terminal's 256 colours. */
const AGENT = 39;
const WALL = 244;
const PALETTE = [71, 170, 137, 168, 106, 37, 104, 173];
const LEVELS = [0, 95, 135, 175, 215, 255];

export interface Glyph {
  /** It takes exactly two columns. */
  readonly text: string;
  readonly color: number;
  /** Whether, in colour, it is a block with no text. */
  readonly isSolid: boolean;
}

/** Chooses the looks that a picture leaves out. A name keeps its colour for the whole run. */
export class Glyphs {
  private readonly palette = new Map<string | undefined, number>();
  private readonly known = new Map<string, Glyph | undefined>();

  /** Undefined for a mark that is not seen. */
  of(mark: Mark): Glyph | undefined {
    const { name, role, shape, icon, label, color } = mark;
    const key = `${name}\n${role}\n${shape}\n${icon}\n${label}\n${color}`;
    if (this.known.size > 50_000) this.known.clear();
    if (!this.known.has(key)) this.known.set(key, this.choose(mark));
    return this.known.get(key);
  }

  private choose({ name, role = "object", shape, icon, label, color }: Mark): Glyph | undefined {
    const amount = label !== undefined && widthOf(label) <= 2 ? label : undefined;
    const own = icon ?? (role === "agent" ? initials(name ?? "@") : amount);
    if (shape === "none" && !icon && !label) return undefined;
    const usual =
      role === "wall" ? "##" : (shape && SHAPES[shape]) || letterOf(name ?? label ?? "*");
    const { text, width } = fitted(own ?? usual, 2);
    if (role === "object" && !color && !this.palette.has(name))
      this.palette.set(name, PALETTE[this.palette.size % PALETTE.length]!);
    return {
      text: text + " ".repeat(2 - width),
      color: color
        ? numberOf(color)
        : { agent: AGENT, wall: WALL, object: this.palette.get(name)! }[role],
      isSolid:
        own === undefined && (role === "wall" || (shape ?? (color && "square")) === "square"),
    };
  }
}

function letterOf(name: string): string {
  return fitted(name, 1).text.toUpperCase() || name;
}

function initials(name: string): string {
  const number = /\d{1,2}$/.exec(name)?.[0] ?? "";
  return number.length === 2 ? number : fitted(name, 2 - number.length).text + number || name;
}

/** The nearest in the colour cube. Black and white are kept off its corners, since either may be the terminal's ground. */
function numberOf(color: string): number {
  const [red, green, blue] = channelsOf(color)!.map((channel) =>
    LEVELS.reduce(
      (best, each, at) =>
        Math.abs(each - channel) < Math.abs(LEVELS[best]! - channel) ? at : best,
      0,
    ),
  ) as [number, number, number];
  const number = 16 + 36 * red + 6 * green + blue;
  return number === 16 ? 239 : number === 231 ? 252 : number;
}
