/* A picture as lines of text. */
import type {
  CanvasPicture,
  GraphPicture,
  GridPicture,
  Mark,
  Picture,
} from "../../../kernel/picture.js";
import { ASCII, clipped, fitted, widthOf } from "./columns.js";
import type { Glyph, Glyphs } from "./glyphs.js";

export interface Page {
  readonly columns: number;
  readonly rows: number;
  /** Whether colour and cursor codes may be used. */
  readonly hasCodes: boolean;
  readonly glyphs: Glyphs;
}

/** What is seen in each cell, by rows. */
interface Raster {
  readonly width: number;
  readonly height: number;
  readonly cells: (Mark | undefined)[];
}

const RESET = "\x1b[0m";
const RANKS = { wall: 0, object: 1, agent: 2 };
/** The part of its width that a shape has, from -1 at its top to 1 at its bottom. */
const BREADTHS: Readonly<Record<NonNullable<Mark["shape"]>, (along: number) => number>> = {
  square: () => 1,
  circle: (along) => Math.sqrt(1 - along ** 2),
  triangle: (along) => (along + 1) / 2,
  diamond: (along) => 1 - Math.abs(along),
  none: () => 0,
};
const MOST_IN_LEGEND = 12;
const WIDEST_COLUMN = 45;
const LARGEST_CANVAS = { columns: 32, rows: 12 };

/** No more lines than the page has rows, and none wider than it. */
export function textOf(picture: Picture, page: Page): string[] {
  const caption = picture.caption === undefined ? [] : [clipped(picture.caption, page.columns)];
  const rest = { ...page, rows: page.rows - caption.length };
  const lines = picture.kind === "graph" ? graphLines(picture, rest) : planeLines(picture, rest);
  return [...lines, ...caption].slice(0, page.rows);
}

function planeLines(picture: GridPicture | CanvasPicture, page: Page): string[] {
  const legend = legendLines(picture, page);
  const [columns, rows] = [Math.max(1, page.columns >> 1), Math.max(1, page.rows - legend.length)];
  if (picture.kind === "canvas") {
    const { width, height } = picture;
    const usual = Math.min(
      Math.min(columns, LARGEST_CANVAS.columns) / width,
      Math.min(rows, LARGEST_CANVAS.rows) / height,
    );
    // Things that are a unit apart would be lost if a canvas that nearly fits were shrunk.
    const scale = usual > 0.5 && width <= columns && height <= rows ? Math.max(1, usual) : usual;
    return [...glyphLines(canvasRaster(picture, scale), page), ...legend];
  }
  const { width, height } = picture;
  if (width <= columns && height <= rows)
    return [...glyphLines(gridRaster(picture, 1, page), page), ...legend];
  // In colour, a character is two dots, one above the other.
  const density = page.hasCodes ? 2 : 1;
  const room = Math.max(1, rows - 1);
  const block = Math.ceil(Math.max(width / columns, height / room) / density);
  const raster = gridRaster(picture, block, page);
  const note = `${width} by ${height}${block > 1 ? `, with ${block} by ${block} cells to a dot` : ""}`;
  const lines = page.hasCodes ? dotLines(raster, page) : glyphLines(raster, page);
  return [
    ...lines,
    clipped(note, page.columns),
    ...(page.hasCodes ? legendLines(picture, page, true) : legend),
  ];
}

/** Where a dot stands for a block of cells, an agent shows before an object, and a wall only if it could cross the block. */
function gridRaster(
  { width, height, marks }: GridPicture,
  block: number,
  { glyphs }: Page,
): Raster {
  const raster = blank(Math.ceil(width / block), Math.ceil(height / block));
  const walls = new Uint32Array(raster.cells.length);
  for (const mark of marks) {
    if (mark.shape === "none" && !glyphs.of(mark)) continue;
    const at =
      Math.floor(Math.round(mark.y) / block) * raster.width +
      Math.floor(Math.round(mark.x) / block);
    const { role = "object" } = mark;
    if (block > 1 && role === "wall" && ++walls[at]! < block) continue;
    if (
      block === 1 ||
      RANKS[role] >= RANKS[raster.cells[at]?.role ?? (raster.cells[at] ? "object" : "wall")]
    )
      raster.cells[at] = mark;
  }
  return raster;
}

function canvasRaster({ width, height, marks, lines = [] }: CanvasPicture, scale: number): Raster {
  const raster = blank(
    Math.max(1, Math.round(width * scale)),
    Math.max(1, Math.round(height * scale)),
  );
  const cellOf = (value: number, count: number): number =>
    Math.max(0, Math.min(count - 1, Math.floor(value * scale)));
  const fill = (mark: Mark, x: number, y: number, across = 0, down = 0): void => {
    if (x + across < 0 || y + down < 0 || x - across > width || y - down > height) return;
    // A shape takes the cells whose centres it covers, and at least one.
    const [reach, drop] = [across, down].map((half) => Math.max(0, half - 0.499 / scale));
    const [first, last] = [cellOf(y - drop!, raster.height), cellOf(y + drop!, raster.height)];
    const shown = solid(mark);
    for (let row = first; row <= last; row++) {
      const along = first === last ? 0 : ((row + 0.5) / scale - y) / down;
      const half = reach! * BREADTHS[mark.shape ?? "square"](Math.max(-1, Math.min(1, along)));
      const [left, right] = [x - half, x + half].map((each) => cellOf(each, raster.width));
      raster.cells.fill(shown, row * raster.width + left!, row * raster.width + right! + 1);
    }
  };
  for (const { points, color } of lines)
    points.slice(1).forEach(([x, y], at) => {
      const [fromX, fromY] = points[at]!;
      const count = Math.min(200, Math.ceil(2 * scale * Math.hypot(x - fromX, y - fromY))) || 1;
      for (let step = 0; step <= count; step++)
        fill(
          { role: "wall", icon: "+", color },
          fromX + ((x - fromX) * step) / count,
          fromY + ((y - fromY) * step) / count,
        );
    });
  for (const mark of marks) {
    const { x, y, shape, icon, label, color } = mark;
    const [across = 0, down = 0] = [mark.width ?? mark.height, mark.height ?? mark.width];
    if (shape !== "none") fill({ ...mark, icon: undefined }, x, y, across / 2, down / 2);
    if (icon) fill(mark, x, y);
    else if (shape === "none" && label) {
      const pieces = inCells(label);
      const first = Math.round(x * scale - pieces.length / 2);
      for (const [at, piece] of pieces.entries())
        fill({ role: "wall", icon: piece, color }, (first + at + 0.5) / scale, y);
    }
  }
  return raster;
}

/** A text, cut into pieces of two columns. */
function inCells(text: string): string[] {
  const piece = fitted(text, 2).text;
  return piece === "" ? [] : [piece, ...inCells(text.slice(piece.length))];
}

/** A shape that has a size of its own is made of blocks. */
function solid(
  mark: Mark & Partial<Pick<CanvasPicture["marks"][number], "width" | "height">>,
): Mark {
  const isSized = (mark.width ?? mark.height) !== undefined;
  return isSized && !mark.icon && mark.shape !== "none" ? { ...mark, shape: "square" } : mark;
}

function blank(width: number, height: number): Raster {
  return { width, height, cells: new Array<Mark | undefined>(width * height).fill(undefined) };
}

function glyphLines({ width, height, cells }: Raster, page: Page): string[] {
  return Array.from({ length: height }, (_, row) => {
    const texts = cells.slice(row * width, (row + 1) * width).map((mark, column) => {
      const glyph = mark && page.glyphs.of(mark);
      if (!glyph) return page.hasCodes ? `\x1b[2m. ${RESET}` : ". ";
      // Terminals disagree on the widths of some characters, so the cursor is put where the next cell begins.
      const jump = page.hasCodes && !ASCII.test(glyph.text) ? `\x1b[${2 * column + 3}G` : "";
      return (jump && `  \b\b`) + painted(glyph, page) + jump;
    });
    return texts.join("").replaceAll(`${RESET}\x1b[2m`, "\x1b[0;2m").trimEnd();
  });
}

function dotLines({ width, height, cells }: Raster, { glyphs }: Page): string[] {
  const colorAt = (row: number, column: number): number | undefined => {
    const mark = row < height ? cells[row * width + column] : undefined;
    return mark && glyphs.of(mark)?.color;
  };
  return Array.from({ length: Math.ceil(height / 2) }, (_, line) => {
    let [text, last] = ["", ""];
    for (let column = 0; column < width; column++) {
      const [upper, lower] = [colorAt(2 * line, column), colorAt(2 * line + 1, column)];
      const ink = upper ?? lower;
      const ground = upper !== undefined && lower !== undefined ? `;48;5;${lower}` : "";
      const code = ink === undefined ? RESET : `\x1b[0;38;5;${ink}${ground}m`;
      text +=
        (code === last ? "" : code) + (ink === undefined ? " " : upper === undefined ? "▄" : "▀");
      last = code;
    }
    return text + RESET;
  });
}

function painted({ text, color, isSolid }: Glyph, { hasCodes }: Page): string {
  if (!hasCodes) return text;
  return isSolid ? `\x1b[48;5;${color}m  ${RESET}` : `\x1b[1;38;5;${color}m${text}${RESET}`;
}

/** At most one line, of the kinds of thing and, if they are few, the agents. */
function legendLines(picture: GridPicture | CanvasPicture, page: Page, isInDots = false): string[] {
  const kinds = new Map<string, Mark>();
  for (const mark of [...(picture.legend ?? []), ...picture.marks]) {
    if (kinds.size > 2 * MOST_IN_LEGEND) break;
    if (mark.name !== undefined && !kinds.has(mark.name) && page.glyphs.of(mark))
      kinds.set(mark.name, solid(mark));
  }
  let [line, width] = ["", 0];
  for (const [own, mark] of kinds) {
    // A canvas has no room for labels among its cells.
    const name = (picture.kind === "canvas" && mark.label) || own;
    const glyph = page.glyphs.of({ ...mark, label: undefined }) ?? page.glyphs.of(mark)!;
    if (mark.role === "agent" && (isInDots || kinds.size > MOST_IN_LEGEND)) continue;
    if (!isInDots && glyph.text.trim() === name) continue;
    if ((width += widthOf(name) + 5) > page.columns) break;
    line += `${painted(isInDots ? { ...glyph, isSolid: true } : glyph, page)} ${name}  `;
  }
  return line === "" ? [] : [line.trimEnd()];
}

/** A line for each node: what is there, and where it leads. Nodes with something at them are the last to be left out. */
function graphLines({ nodes, edges, marks = [] }: GraphPicture, page: Page): string[] {
  const wordsFor = ({ icon, name, label, role }: Mark): string =>
    [
      icon,
      name ?? (role === "wall" ? "blocked" : undefined),
      label !== name && label && (name ? `(${label})` : label),
    ]
      .filter(Boolean)
      .join(" ");
  const entries = new Map(
    nodes.map((node) => [
      node.name,
      { title: wordsFor(node), things: [] as string[], ways: [] as string[] },
    ]),
  );
  for (const mark of marks.toReversed())
    entries
      .get(mark.at)!
      .things.push(
        wordsFor(mark) + (mark.towards === undefined ? "" : ` on the way to ${mark.towards}`),
      );
  for (const { from, to, label, isDirected } of edges) {
    const note = label ? ` (${label})` : "";
    entries.get(from)!.ways.push(to + note);
    if (!isDirected && from !== to) entries.get(to)!.ways.push(from + note);
  }
  const all = [...entries.values()];
  const isCut = all.length > page.rows;
  const shown = isCut
    ? all
        .toSorted((a, b) => Number(b.things.length > 0) - Number(a.things.length > 0))
        .slice(0, page.rows - 1)
    : all;
  // One long entry is left to stick out, rather than push all the others aside.
  const padded = (texts: readonly string[]): string[] => {
    const width = Math.max(0, ...texts.map(widthOf).filter((each) => each <= WIDEST_COLUMN));
    return texts.map((each) => each + " ".repeat(Math.max(0, width - widthOf(each))));
  };
  const titles = padded(shown.map(({ title }) => title));
  const things = padded(shown.map((each) => each.things.join(", ")));
  const lines = shown.map(({ ways }, at) => {
    const parts = [titles[at], things[at], ways.length > 0 && `-> ${ways.join(", ")}`];
    return clipped(parts.filter(Boolean).join("  ").trimEnd(), page.columns);
  });
  return isCut
    ? [...lines, clipped(`and ${all.length - shown.length} more nodes`, page.columns)]
    : lines;
}
