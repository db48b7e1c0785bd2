/* Belief update: bringing an agent's beliefs into line with its percepts, at the cost of what has changed. */
import type { Agent } from "../agent/agent.js";
import { type Belief, PERCEIVED } from "../beliefs/belief.js";
import type { BeliefWatcher } from "../beliefs/store.js";
import { gainPercept, losePercept } from "../intentions/belief-update.js";
import { TermMap, TermSet } from "../logic/term-map.js";
import { equal, isStructure, type Structure } from "../logic/term.js";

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
      // An artifact keeps its own properties up to date.
      if (
        annotations.items.some((each) => isStructure(each) && each.functor.name === "percept_type")
      )
        continue;
      this.perceived.set(literal, this.perceived.size);
      this.changed.add(literal);
    }
  }

  note(changed: readonly Structure[]): void {
    for (const percept of changed) this.changed.add(percept);
  }

  /** `news` are further percepts that have changed, each given once. Losses raise their events before gains do. */
  update(rankOf: Ranking, news: readonly Structure[]): void {
    const { perceived, changed } = this;
    const { executive, beliefs } = this.agent;
    // Most news comes alone. A set that is filled in each round would give the collector much to do in a crowd.
    if (changed.size > 0) this.note(news);
    const lost = new Ranked();
    const present = new Ranked();
    for (const percept of changed.size > 0 ? (changed.keys() as Structure[]) : news) {
      const rank = rankOf(percept);
      if (rank !== undefined) {
        present.add(rank, percept);
        perceived.set(percept, rank);
        continue;
      }
      const earlier = perceived.get(percept);
      if (earlier === undefined) continue;
      lost.add(earlier, percept);
      perceived.delete(percept);
    }
    const events = lost.inOrder().map((each) => losePercept(executive, each));
    for (const each of present.inOrder()) events.push(gainPercept(beliefs, each));
    changed.clear();
    for (const event of events) if (event) executive.post(event);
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

class Ranked {
  private readonly ranks: number[] = [];
  private readonly percepts: Structure[] = [];

  add(rank: number, percept: Structure): void {
    this.ranks.push(rank);
    this.percepts.push(percept);
  }

  /** They nearly always come in order. */
  inOrder(): Structure[] {
    const { ranks, percepts } = this;
    if (ranks.every((rank, at) => at === 0 || ranks[at - 1]! <= rank)) return percepts;
    return [...ranks.keys()].sort((a, b) => ranks[a]! - ranks[b]!).map((at) => percepts[at]!);
  }
}

/** Undefined until the agent first perceives, when it takes in all that there is. */
export function perceptionOf(agent: Agent): Perception | undefined {
  return agent.attachment("perception") as Perception | undefined;
}
