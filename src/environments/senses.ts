/* What one environment offers to be perceived: what its code has set, and what its `perceive` gave when last asked. */
import type { Agent } from "../agent/agent.js";
import { predicateOf } from "../logic/literal.js";
import { fromPlain, literal, type Termlike } from "../logic/plain.js";
import { TermMap } from "../logic/term-map.js";
import type { Structure } from "../logic/term.js";
import type { Society } from "../society/society.js";
import { perceptionOf } from "./perception.js";
import { PerceptSet } from "./percepts.js";

export interface SavedSenses {
  readonly shared: PerceptSet;
  /** What each agent perceives besides, by its name. */
  readonly own: Map<string, PerceptSet>;
  /** By agent: what `perceive` gave. */
  readonly sensed?: Map<string, Structure[]>;
  /** The agents for which `perceive` has been called since the environment last changed. */
  readonly upToDate?: Set<Agent>;
}

/** Shared percepts raise their events first, then an agent's own, and then those from `perceive`. */
const RANKS = 2 ** 40;
export const RANKS_OF_AN_ENVIRONMENT = 3 * RANKS;

export class Senses {
  readonly shared: PerceptSet;
  readonly own: Map<string, PerceptSet>;
  readonly sensed: Map<string, Structure[]>;
  readonly upToDate: Set<Agent>;
  /** The positions in one of those lists. Only the latest is indexed, since a crowd's indexes would outweigh it. */
  private positions = new TermMap<number>();
  private indexed: Structure[] | undefined = undefined;

  constructor(
    private readonly society: Society,
    saved?: SavedSenses,
  ) {
    this.shared = saved?.shared ?? new PerceptSet();
    this.own = saved?.own ?? new Map<string, PerceptSet>();
    this.sensed = saved?.sensed ?? new Map<string, Structure[]>();
    this.upToDate = saved?.upToDate ?? new Set();
  }

  /** Whether it has ever been given a percept. */
  get isInUse(): boolean {
    return this.own.size > 0 || this.shared.hasBeenUsed;
  }

  add(agent: string | undefined, name: string, args: readonly Termlike[]): void {
    const percept = literal(name, ...args);
    if (this.setFor(agent).add(percept)) this.announce(agent, [percept]);
  }

  remove(agent: string | undefined, name: string, first: readonly Termlike[]): void {
    const key = predicateOf(literal(name)).name;
    const removed = this.setFor(agent).remove(key, first.map(fromPlain));
    if (removed.length > 0) this.announce(agent, removed);
  }

  clear(agent: string | undefined): void {
    this.announce(agent, this.setFor(agent).clear());
  }

  /** Takes what `perceive` has given for an agent. Returns those that have come or gone since the last time. */
  sense(agent: Agent, percepts: Iterable<readonly Termlike[]>): Structure[] {
    const now: Structure[] = [];
    const positions = new TermMap<number>();
    for (const each of percepts) {
      if (!Array.isArray(each) || typeof each[0] !== "string" || each[0].endsWith(")"))
        throw new TypeError(
          `perceive must give arrays such as ["at", 1, 2], not ${JSON.stringify(each)}`,
        );
      const percept = literal(...(each as [string]));
      if (!positions.has(percept)) positions.insert(percept, now.push(percept) - 1);
    }
    const gained: (Structure | undefined)[] = now.slice();
    const changed: Structure[] = [];
    for (const old of this.sensed.get(agent.name) ?? []) {
      const at = positions.get(old);
      if (at === undefined) changed.push(old);
      else [now[at], gained[at]] = [old, undefined];
    }
    for (const each of gained) if (each) changed.push(each);
    if (changed.length === 0) return changed;
    // A copy has no room to spare, which counts when there is one for each of a crowd.
    [this.indexed, this.positions] = [now.slice(), positions];
    this.sensed.set(agent.name, this.indexed);
    return changed;
  }

  /** Has every agent look again. It costs only as much as the looking since the last time did. */
  expire(): void {
    if (this.upToDate.size === 0) return;
    for (const agent of this.upToDate) alert(agent);
    this.upToDate.clear();
  }

  expireFor(agent: Agent): void {
    if (this.upToDate.size > 0 && this.upToDate.delete(agent)) alert(agent);
  }

  rankOf(agent: string, percept: Structure): number | undefined {
    const shared = this.shared.serialOf(percept);
    if (shared !== undefined) return shared;
    const own = this.own.get(agent)?.serialOf(percept);
    if (own !== undefined) return RANKS + own;
    const sensed = this.sensed.get(agent);
    if (sensed !== this.indexed) {
      [this.indexed, this.positions] = [sensed, new TermMap()];
      sensed?.forEach((each, at) => this.positions.insert(each, at));
    }
    const position = this.positions.get(percept);
    return position === undefined ? position : 2 * RANKS + position;
  }

  /** What one agent is offered or, without a name, what any is. */
  literals(agent?: string): Structure[] {
    const of = <Kept>(kept: Map<string, Kept>): Kept[] =>
      agent === undefined ? [...kept.values()] : kept.has(agent) ? [kept.get(agent)!] : [];
    return [
      ...[this.shared, ...of(this.own)].flatMap((each) => each.literals()),
      ...of(this.sensed).flat(),
    ];
  }

  /** The next agent of this name is someone else. */
  forget(agent: Agent): void {
    this.own.delete(agent.name);
    this.sensed.delete(agent.name);
    this.upToDate.delete(agent);
  }

  private setFor(agent: string | undefined): PerceptSet {
    if (agent === undefined) return this.shared;
    return this.own.get(agent) ?? this.own.set(agent, new PerceptSet()).get(agent)!;
  }

  private announce(name: string | undefined, changed: readonly Structure[]): void {
    const { agents } = this.society;
    for (const agent of name === undefined ? agents.values() : [agents.get(name)]) {
      if (!agent) continue;
      perceptionOf(agent)?.note(changed);
      alert(agent);
    }
  }
}

export function alert(agent: Agent): void {
  agent.hasNewPercepts = true;
  agent.wake();
}
