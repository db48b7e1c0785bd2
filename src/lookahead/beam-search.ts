/*
 * Self-motivated lookahead, as in section 2.4 of the Gridworld manual. For an action a that leads
 * to a state of level L, where the best action there is worth F,
 *
 *     worth(a) = value(a) + L + F
 *
 * A level is earned again at every step. Where the search goes no further, F is only a hope.
 */
import type { Projection } from "../beliefs/projection.js";
import type { Random } from "../kernel/random.js";
import { rounded } from "../logic/arithmetic.js";
import type { Change } from "../reasoning/projected-inference.js";
import type { Action, Operator } from "./operator.js";
import { type SearchSetting, type State, StateSpace, tooWide } from "./state-space.js";

/** One level of lookahead: what to consider, and how many of the best to look beyond. */
export interface BeamLevel {
  readonly width: number;
  readonly operators: readonly Operator[];
}

/** What an agent can do and what it cares for. */
export interface Motivation {
  readonly beam: readonly BeamLevel[];
  /** The level of the state that a change leads to, from a state of the given level. */
  stateValue(change: Change, level: number): number;
  /** The worth of whatever lies beyond the search: a constant, or an estimate from the state. */
  readonly hope: number | ((state: Projection) => number);
  /** Grows whenever operators or values draw a random number, change something or read the state. */
  sideEffects(): number;
}

/** An action, and the best future foreseen after it. */
export interface Prospect {
  readonly action: Action;
  readonly level: number;
  worth: number;
  next: Prospect | undefined;
}

export interface Decision {
  /** Undefined where no action applies. */
  readonly best: Prospect | undefined;
  /** The others, best first. */
  readonly alternatives: readonly Prospect[];
  /** How many actions were weighed. */
  readonly nodes: number;
}

/** Chooses the next action. Ties, at the beam's cut and for best, are broken by chance. */
export function beamSearch(
  motivation: Motivation,
  level: number,
  setting: SearchSetting,
): Decision {
  const search = new BeamSearch(motivation, setting);
  const prospects = motivation.beam.length > 0 ? search.expand(search.space.start(), 0, level) : [];
  rank(prospects, 1, setting.random);
  return { best: prospects[0], alternatives: prospects.slice(1), nodes: search.nodes };
}

class BeamSearch {
  nodes = 0;
  readonly space: StateSpace;
  /** By state, depth and level: the best prospect from there, or null for a dead end. */
  private readonly transpositions = new Map<State, Map<number, Prospect | null>[]>();
  /** After a side effect, the same state need not have the same future. */
  private readonly isPure: () => boolean;

  constructor(
    private readonly motivation: Motivation,
    private readonly setting: SearchSetting,
  ) {
    const sideEffects = motivation.sideEffects();
    this.isPure = () => motivation.sideEffects() === sideEffects;
    this.space = new StateSpace(setting, this.isPure);
  }

  /** Weighs every action in a state, and looks beyond the most promising. */
  expand(state: State, depth: number, level: number): Prospect[] {
    const { beam } = this.motivation;
    const prospects = this.prospects(state, depth, level);
    if (depth + 1 === beam.length) return prospects;
    const width = Math.min(beam[depth]!.width, prospects.length);
    if (width < prospects.length) rank(prospects, width, this.setting.random);
    for (let i = 0; i < width; i++) {
      const prospect = prospects[i]!;
      const next = this.best(this.space.advance(state, prospect.action), depth + 1, prospect.level);
      this.space.retreat();
      if (!next) continue;
      prospect.next = next;
      prospect.worth = rounded(prospect.action.value + prospect.level + next.worth);
    }
    return prospects;
  }

  private prospects(state: State, depth: number, level: number): Prospect[] {
    const { motivation } = this;
    const { limits, memory, excluded } = this.setting;
    const prospects: Prospect[] = [];
    for (const operator of this.motivation.beam[depth]!.operators) {
      for (const action of this.space.actions(state, operator)) {
        if (excluded?.(action) && this.space.isLikeStart(state)) continue;
        if (++this.nodes > limits.searchNodes) throw tooWide(limits, operator);
        const reached = this.isPure()
          ? memory.levelAfter(action, level, motivation)
          : motivation.stateValue(action, level);
        const worth = rounded(action.value + reached + this.hope(state, action));
        prospects.push({ action, level: reached, worth, next: undefined });
      }
    }
    return prospects;
  }

  private hope(state: State, action: Action): number {
    const { hope } = this.motivation;
    if (typeof hope === "number") return hope;
    this.space.advance(state, action);
    const estimate = hope(this.space.view());
    this.space.retreat();
    return estimate;
  }

  private best(state: State, depth: number, level: number): Prospect | null {
    const table = this.isPure() ? this.table(state, depth) : undefined;
    let best = table?.get(level);
    if (best !== undefined) return best;
    best = null;
    for (const prospect of this.expand(state, depth, level)) {
      if (!best || prospect.worth > best.worth) best = prospect;
    }
    table?.set(level, best);
    return best;
  }

  private table(state: State, depth: number): Map<number, Prospect | null> {
    let byDepth = this.transpositions.get(state);
    if (!byDepth) this.transpositions.set(state, (byDepth = []));
    return (byDepth[depth] ??= new Map());
  }
}

/** Sorts best first, leaving to chance which of equals fall within the first `cut`. */
function rank(prospects: Prospect[], cut: number, random: Random): void {
  prospects.sort((left, right) => right.worth - left.worth);
  const worth = prospects[cut]?.worth;
  if (worth === undefined || prospects[cut - 1]?.worth !== worth) return;
  const isTied = (prospect: Prospect): boolean => prospect.worth === worth;
  random.shuffle(prospects, prospects.findIndex(isTied), prospects.findLastIndex(isTied) + 1);
}
