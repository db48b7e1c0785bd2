/* Places and the ways between them, from beliefs such as `door(hall, yard)`, `at(hall)` and `lies(key, yard)`. */
import type { GraphPicture } from "../../kernel/picture.js";
import { argumentsOf, colorsOf, type Fact, heldThings } from "./facts.js";

const WAY = /^(door|road|path|passage|link|edge|connected|adjacent|next[-_]to)$/;
const LENGTH = /(distance|length|cost)$/;
const AT = /(^|[-_])(at|in|lies|located|location|pos|position)$/;
const MOST_PLACES = 40;

/** Undefined unless something is at one of the places. */
export function mapOf(facts: readonly Fact[], self: string): GraphPicture | undefined {
  const ways = argumentsOf(facts, WAY, 2);
  const places = new Set(ways.flat());
  if (places.size > MOST_PLACES) return undefined;
  const own = argumentsOf(facts, AT, 1).filter(([at]) => places.has(at));
  const colors = colorsOf(facts);
  const things = [
    ...argumentsOf(facts, AT, 2).map(([name, at]) => ({ name, at })),
    ...own.flatMap(([at]) =>
      heldThings(facts).map((name) => ({ name, at, label: `${name}, held` })),
    ),
    ...own.map(([at]) => ({ name: self, at })),
  ].filter(({ at }) => places.has(at));
  if (things.length === 0) return undefined;
  return {
    kind: "graph",
    nodes: [...places].sort().map((name) => ({ name })),
    edges: edgesOf(ways, facts),
    marks: [
      ...statesOf(places, facts),
      ...things.map((thing) => ({
        ...thing,
        role: thing.name === self ? ("agent" as const) : undefined,
        color: colors.get(thing.name),
      })),
    ],
  };
}

/** A way that is believed in both directions is one edge, with no arrow. */
function edgesOf(ways: readonly [string, string][], facts: readonly Fact[]): GraphPicture["edges"] {
  const known = new Set(ways.map((way) => way.join("\n")));
  const lengths = new Map(
    facts
      .filter(({ predicate, args }) => args.length === 3 && LENGTH.test(predicate))
      .map(({ args: [from, to, length] }) => [`${from}\n${to}`, length]),
  );
  return [...known].flatMap((way) => {
    const [from, to] = way.split("\n") as [string, string];
    const isDirected = !known.has(`${to}\n${from}`);
    return isDirected || from < to ? { from, to, isDirected, label: lengths.get(way) } : [];
  });
}

/** Words such as `locked`. One that is true of every place, as `room` may be, tells nothing. */
function statesOf(
  places: ReadonlySet<string>,
  facts: readonly Fact[],
): NonNullable<GraphPicture["marks"]> {
  const states = facts.filter(
    ({ predicate, args }) => args.length === 1 && places.has(args[0]!) && !AT.test(predicate),
  );
  return states
    .filter((one) => states.filter((each) => each.predicate === one.predicate).length < places.size)
    .map(({ predicate, args: [at] }) => ({ at: at!, label: predicate, shape: "none" }));
}
