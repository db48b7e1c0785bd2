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
import type { IsOutOfTime } from "./pacing.js";
import { type SearchSetting, StateSpace, tooWide } from "./state-space.js";
import { State } from "./state-table.js";

interface Weighed extends Prospect {
  haste: number;
}

/** A state on the path of the depth-first search, and how far the search has looked beyond it. */
interface Expansion {
  readonly state: State;
  readonly depth: number;
  readonly level: number;
  /** Where its options are to be remembered, unless there has been a side effect. */
  readonly table: Map<number, Weighed[]> | undefined;
  readonly prospects: Weighed[];
  /** How many of the prospects, from the first, are within the beam, and how many of those are done. */
  readonly width: number;
  done: number;
}

/** How many levels of the tree are kept, to be shown. */
const KEPT_DEPTH = 3;

/** Chooses the next action. Ties, at the beam's cut and for best, are broken by chance. */
export class BeamSearch {
  private nodes = 0;
  private readonly space: StateSpace;
  private readonly path: Expansion[] = [];
  /** The options that have been worked out, by state, depth and level. */
  private readonly transpositions = new Map<State, Map<number, Weighed[]>[]>();

  constructor(
    private readonly motivation: Motivation,
    private readonly level: number,
    readonly setting: SearchSetting,
  ) {
    this.space = new StateSpace(setting, motivation.valuation);
  }

  advance(isOutOfTime: IsOutOfTime): Decision | "interrupted" {
    const { path, space } = this;
    if (this.motivation.beam.length === 0) return this.decision([]);
    if (path.length === 0) path.push(this.expand(space.start(), 0, this.level, undefined));
    for (;;) {
      const last = path[path.length - 1]!;
      if (last.done < last.width) {
        if (this.lookBeyond(last) && isOutOfTime()) return "interrupted";
      } else if (path.length > 1) {
        path.pop();
        this.backUp(path[path.length - 1]!, optionsOf(last));
      } else {
        return this.decision(last.prospects);
      }
    }
  }

  private decision(prospects: Weighed[]): Decision {
    rank(prospects, 1, this.setting.random);
    return { best: prospects[0], alternatives: prospects.slice(1), nodes: this.nodes };
  }

  /** Weighs every action in a state, and picks the most promising to look beyond. */
  private expand(state: State, depth: number, level: number, table: Expansion["table"]): Expansion {
    const { beam } = this.motivation;
    const prospects = this.prospects(state, depth, level);
    const isLast = depth + 1 === beam.length;
    const width = isLast ? 0 : Math.min(beam[depth]!.width, prospects.length);
    if (!isLast && width < prospects.length) rank(prospects, width, this.setting.random);
    return { state, depth, level, table, prospects, width, done: 0 };
  }

  /** Goes to the state after the next prospect. Returns whether that had to be expanded. */
  private lookBeyond(parent: Expansion): boolean {
    const { action, level } = parent.prospects[parent.done]!;
    const state = this.space.advance(parent.state, action);
    const table = this.space.isPure() ? this.table(state, parent.depth + 1) : undefined;
    const known = table?.get(level);
    if (known) this.backUp(parent, known);
    else this.path.push(this.expand(state, parent.depth + 1, level, table));
    return !known;
  }

  /** Comes back from the state after a prospect, with what can be done there. */
  private backUp(parent: Expansion, options: Weighed[]): void {
    const prospect = parent.prospects[parent.done++]!;
    const next = options[0];
    this.space.retreat();
    if (!next) return;
    prospect.next = next;
    prospect.options = parent.depth + 1 < KEPT_DEPTH ? options : undefined;
    prospect.worth = rounded(prospect.reward + next.worth);
    prospect.haste += next.haste;
  }

  private prospects(state: State, depth: number, level: number): Weighed[] {
    const { beam, valuation, appraisal, hope, isImpatient } = this.motivation;
    const { limits, memory, failedActions } = this.setting;
    const prospects: Weighed[] = [];
    for (const operator of beam[depth]!.operators) {
      for (const action of this.space.actions(state, operator)) {
        if (failedActions.includes(action.term) && this.space.isLikeStart(state)) continue;
        if (++this.nodes > limits.searchNodes) throw tooWide(limits, operator);
        const reached = this.space.isPure()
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

  private table(state: State, depth: number): Map<number, Weighed[]> {
    let byDepth = this.transpositions.get(state);
    if (!byDepth) this.transpositions.set(state, (byDepth = []));
    return (byDepth[depth] ??= new Map());
  }
}

/** What can be done in a state that has been searched, with the best first. It is noted in the state's table. */
function optionsOf({ prospects: options, depth, level, table }: Expansion): Weighed[] {
  let best = 0;
  for (let at = 1; at < options.length; at++)
    if (order(options[at]!, options[best]!) < 0) best = at;
  if (best > 0) [options[0], options[best]] = [options[best]!, options[0]!];
  if (depth >= KEPT_DEPTH && options.length > 1) options.length = 1;
  table?.set(level, options);
  return options;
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
