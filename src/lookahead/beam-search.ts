/*
 * Self-motivated lookahead, as in section 2.4 of the Gridworld manual. For an action a that leads
 * to a state of level L, where the best action there is worth F,
 *
 *     worth(a) = value(a) + L + F
 *
 * A level is earned again at every step. Where the search goes no further, F is only a hope.
 */
import type { Projection } from "../beliefs/projection.js";
import { type Limits, OutOfBudget } from "../kernel/limits.js";
import type { Random } from "../kernel/random.js";
import { rounded } from "../logic/arithmetic.js";
import { type Change, type Inference, project } from "../reasoning/projected-inference.js";
import { type Action, applicableActions, type Operator } from "./operator.js";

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
  /** Grows whenever operators or values draw a random number or change something. */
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

export interface SearchSetting {
  readonly state: Projection;
  readonly inference: Inference;
  readonly random: Random;
  readonly limits: Limits;
  /** Actions not to be weighed as the first step. */
  readonly excluded?: ((action: Action) => boolean) | undefined;
}

/** Chooses the next action. Ties, at the beam's cut and for best, are broken by chance. */
export function beamSearch(
  motivation: Motivation,
  level: number,
  setting: SearchSetting,
): Decision {
  const search = new BeamSearch(motivation, setting);
  const prospects = motivation.beam.length > 0 ? search.expand(0, level) : [];
  rank(prospects, 1, setting.random);
  return { best: prospects[0], alternatives: prospects.slice(1), nodes: search.nodes };
}

class BeamSearch {
  nodes = 0;
  /** The best prospect found from each state, depth and level; null for a dead end. */
  private readonly transpositions = new Map<string, Prospect | null>();
  private readonly sideEffects: number;

  constructor(
    private readonly motivation: Motivation,
    private readonly setting: SearchSetting,
  ) {
    this.sideEffects = motivation.sideEffects();
  }

  /** Weighs every action in the current state, and looks beyond the most promising. */
  expand(depth: number, level: number): Prospect[] {
    const { state, inference, random } = this.setting;
    const { beam } = this.motivation;
    const prospects = this.prospects(depth, level);
    if (depth + 1 === beam.length) return prospects;
    const width = Math.min(beam[depth]!.width, prospects.length);
    if (width < prospects.length) rank(prospects, width, random);
    for (let i = 0; i < width; i++) {
      const prospect = prospects[i]!;
      const mark = state.mark();
      project(state, prospect.action, inference);
      const next = this.best(depth + 1, prospect.level);
      state.undo(mark);
      if (!next) continue;
      prospect.next = next;
      prospect.worth = rounded(prospect.action.value + prospect.level + next.worth);
    }
    return prospects;
  }

  private prospects(depth: number, level: number): Prospect[] {
    const { motivation } = this;
    const { state, limits, excluded } = this.setting;
    const prospects: Prospect[] = [];
    for (const operator of motivation.beam[depth]!.operators) {
      for (const action of applicableActions(operator, state, { stepLimit: limits.querySteps })) {
        if (depth === 0 && excluded?.(action)) continue;
        const reached = motivation.stateValue(action, level);
        const worth = rounded(action.value + reached + this.hope(action));
        prospects.push({ action, level: reached, worth, next: undefined });
      }
      if (this.nodes + prospects.length > limits.searchNodes) throw tooWide(limits, operator);
    }
    this.nodes += prospects.length;
    return prospects;
  }

  private hope(action: Action): number {
    const { hope } = this.motivation;
    if (typeof hope === "number") return hope;
    const { state, inference } = this.setting;
    const mark = state.mark();
    project(state, action, inference);
    const estimate = hope(state);
    state.undo(mark);
    return estimate;
  }

  private best(depth: number, level: number): Prospect | null {
    const key = `${depth} ${level} ${this.setting.state.key()}`;
    const known = this.isPure() ? this.transpositions.get(key) : undefined;
    if (known !== undefined) return known;
    let best: Prospect | null = null;
    for (const prospect of this.expand(depth, level)) {
      if (!best || prospect.worth > best.worth) best = prospect;
    }
    if (this.isPure()) this.transpositions.set(key, best);
    return best;
  }

  /** After a side effect, the same state need not have the same future. */
  private isPure(): boolean {
    return this.motivation.sideEffects() === this.sideEffects;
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

function tooWide({ searchNodes }: Limits, { span }: Operator): OutOfBudget {
  const fix = "Use a narrower or shallower beam, or tighter preconditions.";
  return new OutOfBudget("the number of actions weighed for one step", searchNodes, fix).locate(
    span,
  );
}
