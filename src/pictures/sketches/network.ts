/* A semantic network: things, with what is believed of each, and the relations between them. */
import type { GraphPicture } from "../../kernel/picture.js";
import type { Fact } from "./facts.js";

const MOST_THINGS = 12;
const MOST_RELATIONS = 24;
/** These tell of acts and rules, and not of the things that those are about. */
const OF_ACTS = /^(primitive_action|precondition|effect|actplan|goalplan|ifdo|whendo|wheneverdo)$/;

/** Undefined if there is nothing in it, or too much to be read. */
export function networkOf(all: readonly Fact[]): GraphPicture | undefined {
  const facts = all.filter(({ predicate, args }) => args.length <= 2 && !OF_ACTS.test(predicate));
  const things = [...new Set(facts.flatMap(({ args }) => args))].sort();
  const edges = facts.flatMap(({ predicate: label, args: [from, to] }) =>
    to === undefined ? [] : { from: from!, to, label, isDirected: true },
  );
  if (things.length === 0 || things.length > MOST_THINGS || edges.length > MOST_RELATIONS)
    return undefined;
  return {
    kind: "graph",
    nodes: things.map((name) => ({ name })),
    edges,
    marks: facts.flatMap(({ predicate: label, args: [at, other] }) =>
      at === undefined || other !== undefined || label === at ? [] : { at, label, shape: "none" },
    ),
  };
}
