/*
 * Self-motivated lookahead, as in section 2.4 of the Gridworld manual. For an action a that leads
 * to a state of level L, where the best action there is worth F,
 *
 *     worth(a) = value(a) + L + F
 *
 * A level is earned again at every step. Where the search goes no further, F is only a hope.
 */
import type { Random } from "../kernel/random.js";
import { rounded } from "../logic/arithmetic.js";
import type { Decision, Motivation, Prospect, StateMeasure } from "./motivation.js";
import type { Action } from "./operator.js";
import { type SearchSetting, type State, StateSpace, tooWide } from "./state-space.js";

interface Weighed extends Prospect {
  /** What its own step earns. */
  readonly reward: number;
  haste: number;
}

/** How many levels of the tree are kept, to be shown. */
const KEPT_DEPTH = 3;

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
  /** By state, depth and level: the options there. */
  private readonly transpositions = new Map<State, Map<number, Weighed[]>[]>();
  /** After a side effect, the same state need not have the same future. */
  private readonly isPure: () => boolean;

  constructor(
    private readonly motivation: Motivation,
    private readonly setting: SearchSetting,
  ) {
    const { valuation } = motivation;
    const sideEffects = valuation.sideEffects();
    this.isPure = () => valuation.sideEffects() === sideEffects;
    this.space = new StateSpace(setting, this.isPure);
  }

  /** Weighs every action in a state, and looks beyond the most promising. */
  expand(state: State, depth: number, level: number): Weighed[] {
    const { beam } = this.motivation;
    const prospects = this.prospects(state, depth, level);
    if (depth + 1 === beam.length) return prospects;
    const width = Math.min(beam[depth]!.width, prospects.length);
    if (width < prospects.length) rank(prospects, width, this.setting.random);
    for (let i = 0; i < width; i++) {
      const prospect = prospects[i]!;
      const options = this.options(
        this.space.advance(state, prospect.action),
        depth + 1,
        prospect.level,
      );
      this.space.retreat();
      const [next] = options;
      if (!next) continue;
      prospect.next = next;
      prospect.options = depth + 1 < KEPT_DEPTH ? options : undefined;
      prospect.worth = rounded(prospect.reward + next.worth);
      prospect.haste += next.haste;
    }
    return prospects;
  }

  private prospects(state: State, depth: number, level: number): Weighed[] {
    const { beam, valuation, appraisal, hope, isImpatient } = this.motivation;
    const { limits, memory, failedActions } = this.setting;
    const prospects: Weighed[] = [];
    for (const operator of beam[depth]!.operators) {
      for (const action of this.space.actions(state, operator)) {
        if (failedActions.includes(action.term) && this.space.isLikeStart(state)) continue;
        if (++this.nodes > limits.searchNodes) throw tooWide(limits, operator);
        const reached = this.isPure()
          ? memory.levelAfter(action, level, valuation)
          : valuation.stateValue(action, level);
        const reward =
          action.value + reached + (appraisal ? this.read(appraisal, state, action) : 0);
        const worth = rounded(
          reward + (typeof hope === "number" ? hope : this.read(hope, state, action)),
        );
        const haste = isImpatient ? reward * (beam.length - depth) : 0;
        prospects.push({
          action,
          level: reached,
          reward,
          worth,
          haste,
          next: undefined,
          options: undefined,
        });
      }
    }
    return prospects;
  }

  private read(quantity: StateMeasure, state: State, action: Action): number {
    this.space.advance(state, action);
    const measured = quantity.measure(this.space.view());
    this.space.retreat();
    return measured;
  }

  /** What can be done in a state, with the best first. */
  private options(state: State, depth: number, level: number): Weighed[] {
    const table = this.isPure() ? this.table(state, depth) : undefined;
    let options = table?.get(level);
    if (options) return options;
    options = this.expand(state, depth, level);
    let best = 0;
    for (let at = 1; at < options.length; at++)
      if (order(options[at]!, options[best]!) < 0) best = at;
    if (best > 0) [options[0], options[best]] = [options[best]!, options[0]!];
    if (depth >= KEPT_DEPTH && options.length > 1) options.length = 1;
    table?.set(level, options);
    return options;
  }

  private table(state: State, depth: number): Map<number, Weighed[]> {
    let byDepth = this.transpositions.get(state);
    if (!byDepth) this.transpositions.set(state, (byDepth = []));
    return (byDepth[depth] ??= new Map());
  }
}

function order(left: Weighed, right: Weighed): number {
  return right.worth - left.worth || rounded(right.haste - left.haste);
}

/** Sorts best first, leaving to chance which of equals fall within the first `cut`. */
function rank(prospects: Weighed[], cut: number, random: Random): void {
  const first = prospects.sort(order)[cut];
  const isTied = (prospect: Weighed): boolean => order(prospect, first!) === 0;
  if (first && cut > 0 && isTied(prospects[cut - 1]!))
    random.shuffle(prospects, prospects.findIndex(isTied), prospects.findLastIndex(isTied) + 1);
}
