/* The best action in every state of a graph, by policy iteration (Howard 1960). */
import type { IsOutOfTime } from "./pacing.js";
import type { Edge, Node, StateGraph } from "./state-graph.js";

/** What a reward keeps of its worth for each step that it lies ahead. */
export const DISCOUNT = 0.99;

/** Each round is an improvement, so stopping early still leaves a sound policy. */
const MOST_ROUNDS = 100;
const TOLERANCE = 1e-11;

export function worthOf({ reward, to }: Edge): number {
  return reward + DISCOUNT * to.worth;
}

export function worthOfStaying(graph: StateGraph, node: Node): number {
  return graph.advantage(node.level, node) / (1 - DISCOUNT) + (node.hope - graph.start.hope);
}

/** What is lost by taking an edge in place of the best. */
export function regretOf(node: Node, edge: Edge): number {
  return excess(node.worth, worthOf(edge));
}

/** Gives each node its worth and choice. Where the graph ends, the agent is taken to stay as it is. */
export class PolicyIteration {
  private readonly deciding: readonly Node[];
  private rounds = 0;

  constructor(graph: StateGraph) {
    this.deciding = graph.nodes.filter(({ edges }) => edges.length > 0);
    for (const node of graph.nodes) {
      node.choice = node.edges[0];
      node.worth = worthOfStaying(graph, node);
    }
  }

  /** Returns false if it is interrupted before the policy is settled. */
  advance(isOutOfTime: IsOutOfTime): boolean {
    while (this.improvesPolicy() && ++this.rounds < MOST_ROUNDS) if (isOutOfTime()) return false;
    return true;
  }

  private improvesPolicy(): boolean {
    const { deciding } = this;
    evaluate(deciding);
    let isChanged = false;
    // Farthest first, so that one sweep carries a reward all the way back.
    for (let at = deciding.length - 1; at >= 0; at--)
      isChanged = improve(deciding[at]!) || isChanged;
    if (isChanged) for (const node of deciding) improve(node);
    return isChanged;
  }
}

function excess(larger: number, smaller: number): number {
  const difference = larger - smaller;
  return difference > TOLERANCE * Math.max(Math.abs(larger), Math.abs(smaller)) ? difference : 0;
}

function improve(node: Node): boolean {
  const former = node.choice!;
  node.worth = worthOf(former);
  for (const edge of node.edges) {
    const worth = worthOf(edge);
    if (excess(worth, node.worth) === 0) continue;
    node.worth = worth;
    node.choice = edge;
  }
  return node.choice !== former;
}

const [UNSEEN, ON_PATH, DONE] = [0, 1, 2];

/** Every path of choices ends at a leaf or in a cycle, whose worth is a geometric series. */
function evaluate(deciding: readonly Node[]): void {
  const path: Node[] = [];
  for (const node of deciding) node.mark = UNSEEN;
  for (let node of deciding) {
    for (; node.choice && node.mark === UNSEEN; node = node.choice.to) {
      node.mark = ON_PATH;
      path.push(node);
    }
    if (node.mark === ON_PATH) {
      const cycle = path.slice(path.lastIndexOf(node));
      const once = cycle.reduceRight((sum, { choice }) => choice!.reward + DISCOUNT * sum, 0);
      node.worth = once / (1 - DISCOUNT ** cycle.length);
    }
    for (let last = path.pop(); last; last = path.pop()) {
      last.worth = worthOf(last.choice!);
      last.mark = DONE;
    }
  }
}
