/* From a solved graph to the actions to take: towards a reward, else towards the unknown, else anywhere. */
import TinyQueue from "tinyqueue";
import type { Random } from "../kernel/random.js";
import { addIfNew } from "../kernel/sets.js";
import { equal, type Structure } from "../logic/term.js";
import type { Motive, Novelty } from "./motivation.js";
import { DISCOUNT, regretOf, worthOfStaying } from "./policy.js";
import type { Edge, Node, StateGraph } from "./state-graph.js";

export interface Route {
  readonly motive: Motive;
  readonly edges: readonly Edge[];
  /** How many of the edges can be followed without searching again. */
  readonly reach: number;
  /** If the route ends in a cycle, the position of the edge that comes after its last. */
  readonly loopsTo: number | undefined;
}

interface Trail {
  readonly edge: Edge | undefined;
  readonly node: Node;
  readonly before: Trail | undefined;
  readonly regret: number;
  readonly length: number;
  readonly chance: number;
}

export function hasRewardInSight({ start }: StateGraph): boolean {
  return start.worth > 0;
}

/** `former` is what was left of the last plan. */
export function routeThrough(
  graph: StateGraph,
  novelty: Novelty | undefined,
  former: readonly Structure[],
  random: Random,
): Route {
  const isRewarding = hasRewardInSight(graph);
  const revealing =
    novelty &&
    nearestUnknown(graph.start, (edge) => novelty.wouldLearn(edge.action), isRewarding, random);
  if (revealing && !isRewarding)
    return { motive: "curiosity", edges: revealing, reach: revealing.length, loopsTo: undefined };
  const [onward, loopsTo] = bestPath(revealing?.at(-1)!.to ?? graph.start, random);
  if (revealing)
    return {
      motive: "reward",
      edges: [...revealing, ...onward],
      reach: revealing.length,
      loopsTo: undefined,
    };
  if (!isRewarding && !onward.some(({ reward }) => reward > 0))
    return { motive: "wandering", edges: onward.slice(0, 1), reach: 1, loopsTo: undefined };
  if (graph.isWhole) return { motive: "reward", edges: onward, reach: onward.length, loopsTo };
  // With a moving horizon, a reward that grows would be put off for ever. So a new plan must beat the old by its end.
  const kept = follow(graph.start, former);
  if (kept && worthWithin(graph, kept) >= worthWithin(graph, onward.slice(0, kept.length)))
    return { motive: "plan", edges: kept, reach: kept.length, loopsTo: undefined };
  const isGain = ({ reward }: Edge, at: number): boolean =>
    reward > (at === 0 ? 0 : graph.advantage(onward[at - 1]!.level, onward[at - 1]!.to));
  const reach = onward.findLastIndex(isGain) + 1 || Math.ceil(onward.length / 2);
  return { motive: "reward", edges: onward, reach, loopsTo: undefined };
}

/** The edges of a sequence of actions. There are none if it is empty, or if one of them cannot be taken. */
function follow(start: Node, actions: readonly Structure[]): Edge[] | undefined {
  const edges: Edge[] = [];
  for (const term of actions) {
    const edge = (edges.at(-1)?.to ?? start).edges.find(({ action }) => equal(action.term, term));
    if (!edge) return undefined;
    edges.push(edge);
  }
  return edges.length > 0 ? edges : undefined;
}

function worthWithin(graph: StateGraph, edges: readonly Edge[]): number {
  return edges.reduceRight(
    (later, { reward }) => reward + DISCOUNT * later,
    worthOfStaying(graph, edges.at(-1)!.to),
  );
}

/** Ties are broken by chance. */
function bestPath(from: Node, random: Random): [edges: Edge[], loopsTo: number | undefined] {
  const edges: Edge[] = [];
  const places = new Map<Node, number>();
  let node = from;
  for (; node.choice && !places.has(node); node = edges.at(-1)!.to) {
    const best = node.edges.filter((edge) => regretOf(node, edge) === 0);
    places.set(node, edges.length);
    edges.push(best.length > 0 ? random.pick(best) : node.choice);
  }
  return [edges, places.get(node)];
}

/**
 * The way to the unknown that gives up least, and of those the shortest. Of ends as near, it takes the
 * one with least unknown beyond it, which would else be left behind (Warnsdorff's rule).
 */
function nearestUnknown(
  start: Node,
  reveals: (edge: Edge) => boolean,
  isFree: boolean,
  random: Random,
): Edge[] | undefined {
  const order = (one: Trail, other: Trail): number =>
    one.regret - other.regret || one.length - other.length;
  const queue = new TinyQueue<Trail>(
    [{ edge: undefined, node: start, before: undefined, regret: 0, length: 0, chance: 0 }],
    (one, other) => order(one, other) || one.chance - other.chance,
  );
  const seen = new Set<Node>();
  const found: Trail[] = [];
  for (
    let trail = queue.pop();
    trail && (!found[0] || order(trail, found[0]) <= 0);
    trail = queue.pop()
  ) {
    const { node, edge: last, length } = trail;
    if (last && reveals(last)) found.push(trail);
    else if (addIfNew(seen, node)) {
      for (const edge of node.edges) {
        const regret = trail.regret + regretOf(node, edge);
        if (!isFree || regret === 0)
          queue.push({
            edge,
            node: edge.to,
            before: trail,
            regret,
            length: length + 1,
            chance: random.fraction(),
          });
      }
    }
  }
  const beyond = ({ node }: Trail): number => node.edges.filter(reveals).length;
  const edges: Edge[] = [];
  for (
    let [trail] = found.sort((one, other) => beyond(one) - beyond(other));
    trail?.edge;
    trail = trail.before
  )
    edges.push(trail.edge);
  return found.length > 0 ? edges.reverse() : undefined;
}
