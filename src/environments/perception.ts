/* Belief update: bringing an agent's beliefs into line with its percepts, at the cost of what has changed. */
import type { Agent } from "../agent/agent.js";
import { type Belief, PERCEIVED } from "../beliefs/belief.js";
import type { BeliefWatcher } from "../beliefs/store.js";
import { addBelief, losePercept } from "../intentions/belief-update.js";
import { withAnnotations } from "../logic/annotations.js";
import { TermMap, TermSet } from "../logic/term-map.js";
import { equal, type Structure } from "../logic/term.js";

/** Where a percept comes in the order of events; undefined if it is not there to be perceived. */
export type Ranking = (percept: Structure) => number | undefined;

/** What one agent has perceived, and what it has yet to look at again. */
export class Perception implements BeliefWatcher {
  /** Each with the rank that it had then. */
  private readonly perceived = new TermMap<number>();
  private readonly changed: TermSet;

  constructor(
    private readonly agent: Agent,
    present: readonly Structure[],
  ) {
    this.changed = new TermSet(present);
    agent.beliefs.watch(this);
    // A gridworld keeps its own agent's percepts up to date.
    if (!agent.situation) this.takeOverPercepts();
  }

  /** As in Jason, a percept that the agent starts with, from a source or a clone, lasts only if it is perceived. */
  private takeOverPercepts(): void {
    for (const { literal, annotations } of this.agent.beliefs.allStored()) {
      if (!annotations?.items.some((each) => equal(each, PERCEIVED.items[0]!))) continue;
      this.perceived.set(literal, this.perceived.size);
      this.changed.add(literal);
    }
  }

  note(changed: readonly Structure[]): void {
    for (const percept of changed) this.changed.add(percept);
  }

  /** Losses raise their events before gains do. */
  update(rankOf: Ranking): void {
    const { perceived } = this;
    const { executive, beliefs } = this.agent;
    const lost: [number, Structure][] = [];
    const present: [number, Structure][] = [];
    for (const percept of this.changed.keys() as Structure[]) {
      const [rank, earlier] = [rankOf(percept), perceived.get(percept)];
      if (rank !== undefined) present.push([rank, percept]);
      else if (earlier !== undefined) lost.push([earlier, percept]);
      if (rank === undefined) perceived.delete(percept);
      else perceived.set(percept, rank);
    }
    const losses = inOrder(lost).map((each) => losePercept(executive, each));
    const gains = inOrder(present).map((each) =>
      addBelief(beliefs, withAnnotations(each, PERCEIVED)),
    );
    this.changed.clear();
    for (const event of [...losses, ...gains]) if (event) executive.post(event);
  }

  added(): void {}

  /** As in Jason, a percept that the agent has given up comes back when it next perceives. */
  removed({ literal }: Belief): void {
    if (this.perceived.has(literal)) this.changed.add(literal);
  }

  reannotated(belief: Belief): void {
    this.removed(belief);
  }
}

function inOrder(ranked: [number, Structure][]): Structure[] {
  return ranked.sort(([one], [other]) => one - other).map(([, percept]) => percept);
}

/** Undefined until the agent first perceives, when it takes in all that there is. */
export function perceptionOf(agent: Agent): Perception | undefined {
  return agent.attachment("perception") as Perception | undefined;
}
