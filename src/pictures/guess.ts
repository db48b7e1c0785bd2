/* The picture of an environment that has none of its own, from percepts such as `pos(robot, 2, 3)`. */
import type { GridPicture } from "../kernel/picture.js";
import { spellingOf, type Structure, type Term } from "../logic/term.js";

const LARGEST_SIDE = 64;
const POSITION = /^(is_at|at|pos|position|location|cell|obstacle|wall)$/;

/** The grid is large enough for the positions among `believed` too. Undefined if no percept is a position. */
export function guessPicture(
  percepts: readonly Structure[],
  agents: ReadonlyMap<string, unknown>,
  believed: readonly Structure[] = [],
): GridPicture | undefined {
  const positions = percepts.filter(isPosition);
  if (positions.length === 0) return undefined;
  const known = [...positions, ...believed.filter(isPosition)];
  const side = (axis: number): number =>
    known.reduce((most, { args }) => Math.max(most, (args.at(axis) as number) + 1), 0);
  const [loner] = agents.size === 1 ? agents.keys() : [];
  const marks = positions.map(({ functor, args }): GridPicture["marks"][number] => {
    const [x, y] = args.slice(-2) as [number, number];
    if (/obstacle|wall/.test(functor.name)) return { x, y, name: functor.name, role: "wall" };
    const name = (args.length > 2 ? nameOf(args[0]!) : loner) ?? functor.name;
    return { x, y, name, role: agents.has(name) ? "agent" : "object" };
  });
  marks.sort((one, other) => Number(one.role === "agent") - Number(other.role === "agent"));
  return { kind: "grid", width: side(-2), height: side(-1), marks };
}

function nameOf(term: Term): string | undefined {
  return typeof term === "number" ? String(term) : spellingOf(term);
}

function isPosition({ functor, args }: Structure): boolean {
  const isCoordinate = (each: Term): boolean =>
    typeof each === "number" && Number.isInteger(each) && each >= 0 && each < LARGEST_SIDE;
  return (
    POSITION.test(functor.name) &&
    (args.length === 2 || args.length === 3) &&
    args.slice(-2).every(isCoordinate)
  );
}
