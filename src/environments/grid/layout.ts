/* A new grid, from its size or from a map in text. */
import { nearest } from "../../kernel/diagnostic.js";
import { checkAmount, checkOptions } from "../../kernel/options.js";
import { Geometry, type Neighbourhood } from "./geometry.js";
import { GridState, type LayerOptions, WALL } from "./grid-state.js";

/** The type of each layer's values, by its name. */
export type Layers = object;

/** What a character of a map stands for: a layer, a layer and its value, or an agent. */
type LegendEntry<Values extends Layers> =
  | (keyof Values & string)
  | typeof WALL
  | { [Name in keyof Values]: readonly [layer: Name, value: Values[Name]] }[keyof Values]
  | { readonly agent: string };

export interface GridOptions<Values extends Layers = Record<string, unknown>> {
  /** A map has a size of its own. */
  readonly width?: number | undefined;
  readonly height?: number | undefined;
  /** A line for each row. `#` is a wall, a full stop or a space is empty, and the legend gives the rest. */
  readonly map?: string | undefined;
  readonly legend?: Readonly<Record<string, LegendEntry<Values>>> | undefined;
  /** Later ones are drawn over earlier ones. There is always one called `wall`. */
  readonly layers?: { readonly [Name in keyof Values]: LayerOptions } | undefined;
  /** By default 4. */
  readonly neighbourhood?: Neighbourhood | undefined;
  /** Whether opposite edges meet. */
  readonly wraps?: boolean | undefined;
  /** Whether several agents may be in one cell. */
  readonly isShared?: boolean | undefined;
  /** A promise that an agent's percepts change only by its own actions, and by changes to the grid within so many cells. */
  readonly sight?: number | undefined;
}

const OPTIONS = "width height map legend layers neighbourhood wraps isShared sight".split(" ");
const LAYER_OPTIONS = "isSolid isOpaque looks shape icon label color".split(" ");
/** A layer is a `Map`, which holds no more. */
const MOST_CELLS = 2 ** 24;

/** Throws a `TypeError` for a mistake in the options. */
export function layOut(options: GridOptions): GridState {
  const { map, legend = {}, layers = layersNamedIn(legend), neighbourhood = 4 } = options;
  const stray = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (stray !== undefined) throw unknown("a grid has no option", stray, OPTIONS);
  if (neighbourhood !== 4 && neighbourhood !== 8)
    throw new TypeError(`a neighbourhood is 4 or 8, not ${String(neighbourhood)}`);
  checkAmount("sight", options.sight);
  const rows = map === undefined ? [] : rowsOf(map);
  const { width = rows.reduce((most, row) => Math.max(most, row.length), 0) } = options;
  const { height = rows.length } = options;
  if (![width, height].every((side) => Number.isInteger(side) && side > 0))
    throw new TypeError(
      `a grid needs a map, or a whole width and height of 1 or more, not ${width} by ${height}`,
    );
  if (width * height > MOST_CELLS)
    throw new TypeError(
      `a grid of ${width} by ${height} is over the limit of 4,096 by 4,096 cells`,
    );
  const geometry = new Geometry(width, height, neighbourhood, options.wraps ?? false);
  const state = new GridState(geometry, options.isShared ?? false, options.sight, layers);
  const meanings = { "#": WALL, ...legend } as Record<string, LegendEntry<Record<string, unknown>>>;
  rows.forEach((row, y) =>
    row.forEach((character, x) => {
      const entry = Object.hasOwn(meanings, character) ? meanings[character] : undefined;
      if (entry === undefined && (character === "." || character === " ")) return;
      const place = `row ${y + 1}, column ${x + 1} of the map`;
      if (entry === undefined)
        throw new TypeError(
          `${place} has ${JSON.stringify(character)}, which is not in the legend`,
        );
      if (x >= width || y >= height)
        throw new TypeError(`${place} is outside a grid of ${width} by ${height}`);
      if (typeof entry === "object" && "agent" in entry) {
        if (state.places.has(entry.agent))
          throw new TypeError(`${place} has ${entry.agent} a second time`);
        return state.place(entry.agent, geometry.indexOf(x, y));
      }
      const [layer, value] = typeof entry === "string" ? [entry, true] : entry;
      checkLayer(state, layer);
      state.put(layer, geometry.indexOf(x, y), value);
    }),
  );
  return state;
}

/** It is no part of `layOut`, since an older recording or store may hold an option that was passed over. */
export function checkLayerOptions({ layers = {} }: GridOptions): void {
  for (const layer of Object.values(layers))
    checkOptions("option of a layer", layer, LAYER_OPTIONS);
}

function layersNamedIn(legend: object): Record<string, LayerOptions> {
  const names = Object.values(legend).map((entry: unknown) => [entry].flat()[0]);
  return Object.fromEntries(
    names.flatMap((name) => (typeof name === "string" ? [[name, {}]] : [])),
  );
}

export function checkLayer({ layers }: GridState, name: string): void {
  if (!layers.has(name)) throw unknown("the grid has no layer", name, [...layers.keys()]);
}

function unknown(complaint: string, name: string, known: readonly string[]): TypeError {
  const guess = nearest(String(name), known);
  const fix = guess ? `Did you mean "${guess}"?` : `There are ${known.join(", ")}.`;
  return new TypeError(`${complaint} ${JSON.stringify(name)}. ${fix}`);
}

/** Blank lines at the ends, and the indentation that all rows share, are not part of a map. */
function rowsOf(map: string): string[][] {
  const lines = map
    .replace(/^\uFEFF/, "")
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
  const rows = lines.slice(lines.findIndex(Boolean), lines.findLastIndex(Boolean) + 1);
  const margin = rows.reduce(
    (least, row) => (row ? Math.min(least, row.search(/\S/)) : least),
    Infinity,
  );
  const segmenter = new Intl.Segmenter("en");
  const characters = (row: string): string[] =>
    /^[ -~]*$/.test(row) ? [...row] : Array.from(segmenter.segment(row), ({ segment }) => segment);
  return rows.map((row) => characters(row.slice(margin)));
}
