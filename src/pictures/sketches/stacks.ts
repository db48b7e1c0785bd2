/* A blocks world, from beliefs such as `on(a, b)`, `on(b, table)` and `held(c)`. */
import type { CanvasPicture } from "../../kernel/picture.js";
import { argumentsOf, colorsOf, type Fact, heldThings } from "./facts.js";

type CanvasMark = CanvasPicture["marks"][number];

const ON = /^(is_|rests_)?on(_top_of)?$/;
const ON_TABLE = /^on[-_]?table$/;
const MOST_BLOCKS = 60;
/** In heights of a block. */
const COLUMN = 1.6;
const BASE = 0.8;
const PLAIN = "#a8845a";

/** Undefined unless there are several blocks, each on one thing, and none with two others on it. */
export function stacksOf(facts: readonly Fact[]): CanvasPicture | undefined {
  const pairs = [
    ...argumentsOf(facts, ON, 2),
    ...argumentsOf(facts, ON_TABLE, 1).map(([block]) => [block, "table"] as const),
  ];
  const beneath = new Map(pairs);
  const held = heldThings(facts).filter((block) => !beneath.has(block));
  const blocks = [...beneath.keys(), ...held].sort();
  const bases = [...new Set(beneath.values())].filter((each) => !blocks.includes(each)).sort();
  if (pairs.length > beneath.size || bases.length === 0) return undefined;
  if (blocks.length < 2 || blocks.length > MOST_BLOCKS) return undefined;
  const above = new Map(pairs.map(([block, support]) => [support, block]));
  const towerFrom = (block: string | undefined): string[] =>
    block === undefined ? [] : [block, ...towerFrom(above.get(block))];
  const feet = bases.flatMap((base) => blocks.filter((block) => beneath.get(block) === base));
  if ([...feet, ...held].flatMap(towerFrom).length < blocks.length) return undefined;

  // On one base, each block has a column of its own to stand in, so that no tower shifts when another goes.
  const columns = bases.length === 1 ? blocks : [...feet, ...held];
  const xOf = (foot: string): number => COLUMN * (columns.indexOf(foot) + 0.5);
  const floor = blocks.length + 0.8;
  const colors = colorsOf(facts);
  const tower = (foot: string, level: number): CanvasMark[] =>
    towerFrom(foot).map((name, at) => ({
      name,
      ...(name.length <= 2 ? { icon: name } : { label: name }),
      color: colors.get(name) ?? PLAIN,
      x: xOf(foot),
      y: level - at - 0.5,
      width: 0.85 * COLUMN,
      height: 0.94,
    }));
  const slabs = bases.map((name): CanvasMark => {
    const own = bases.length === 1 ? blocks : feet.filter((foot) => beneath.get(foot) === name);
    const [left, right] = [xOf(own[0]!), xOf(own.at(-1)!)];
    const size = { width: right - left + 0.95 * COLUMN, height: BASE };
    return { name, role: "wall", x: (left + right) / 2, y: floor + BASE / 2, ...size };
  });
  // What is held hangs from the top.
  const hanging = held.flatMap((foot) => tower(foot, towerFrom(foot).length + 0.5));
  return {
    kind: "canvas",
    width: COLUMN * columns.length,
    height: floor + BASE,
    marks: [...slabs, ...feet.flatMap((foot) => tower(foot, floor)), ...hanging],
    lines: held.map((foot) => ({ points: [0, 0.6].map((y) => [xOf(foot), y] as const) })),
    legend: bases.map((name) => ({ name, role: "wall" })),
    caption: held.length > 0 ? `Held: ${held.join(", ")}` : undefined,
  };
}
