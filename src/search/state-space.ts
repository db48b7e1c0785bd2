import type { Projection } from "../beliefs/projection.js";
import { type Limits, OutOfBudget } from "../kernel/limits.js";
import { mindMemory } from "../kernel/memory.js";
import type { Random } from "../kernel/random.js";
import { Bindings } from "../logic/bindings.js";
import { TermSet } from "../logic/term-map.js";
import { type Inference, project } from "../reasoning/projected-inference.js";
import { Query } from "../reasoning/query.js";
import type { FailedActions } from "./failed-actions.js";
import type { Valuation } from "./motivation.js";
import { type Action, type Bounds, instantiate, type Operator } from "./operator.js";
import type { SearchMemory } from "./search-memory.js";
import { State, StateTable } from "./state-table.js";

export interface SearchSetting extends Bounds {
  readonly projection: Projection;
  readonly inference: Inference;
  readonly memory: SearchMemory;
  readonly random: Random;
  /** The states that earlier searches met, where the projection numbers literals as they did. */
  readonly known?: StateTable | undefined;
  /** These are not weighed in the present state, at whatever depth it is met. */
  readonly failedActions: FailedActions;
}

/**
 * The states that actions can reach, explored depth first. A state is worked out once however it is
 * reached, and the projection is moved only when something new must be read from it.
 */
export class StateSpace {
  private readonly coarse: StateTable;
  private fine: StateTable | undefined = undefined;
  private readonly likeStart = new Map<State, boolean>();
  private readonly projection: Projection;
  private readonly path: Action[] = [];
  /** For each action of the path that has been applied, the projection's mark before it. */
  private readonly marks: number[] = [];
  /** The count of side effects when the search began. */
  private readonly sideEffects: number;
  private atStart: TermSet | undefined = undefined;

  constructor(
    private readonly setting: SearchSetting,
    private readonly valuation: Valuation,
  ) {
    this.sideEffects = valuation.sideEffects();
    this.projection = setting.projection;
    this.coarse = setting.known ?? new StateTable(false);
  }

  /** Whether nothing has had a side effect. After one, the same state need not have the same future. */
  isPure(): boolean {
    return this.valuation.sideEffects() === this.sideEffects;
  }

  start(): State {
    return this.identify();
  }

  /** The projection, moved to the end of the path. */
  view(): Projection {
    const { projection, marks, path } = this;
    while (marks.length < path.length) {
      const action = path[marks.length]!;
      marks.push(projection.mark());
      project(projection, action, this.setting.inference);
    }
    return projection;
  }

  /** Whether `state`, which must be at the end of the path, holds just what the start does. */
  isLikeStart(state: State): boolean {
    if (this.path.length === 0) return true;
    if (this.likeStart.has(state)) return this.likeStart.get(state)!;
    // States are also told apart by why they hold things, so being the same State would not do.
    const start = (this.atStart ??= this.readStart());
    const held = this.view().literals();
    const isLike = held.length === start.size && held.every((each) => start.has(each));
    this.likeStart.set(state, isLike);
    return isLike;
  }

  /** The operator's actions in `state`, which must be at the end of the path. */
  actions(state: State, operator: Operator): readonly Action[] {
    let actions = this.isPure() ? state.actions.get(operator) : undefined;
    if (!actions) state.actions.set(operator, (actions = this.findActions(operator)));
    return actions;
  }

  /** Lengthens the path by one of the actions of `state`, and returns the state reached. */
  advance(state: State, action: Action): State {
    mindMemory();
    this.path.push(action);
    if (!this.isPure()) return new State(this.projection.hasInferred);
    const known = state.after.get(action);
    const { hasInferred } = this.projection;
    if (known && state.isFine === hasInferred && known.isFine === hasInferred) return known;
    const reached = this.identify();
    if (reached.isFine === state.isFine) state.after.set(action, reached);
    return reached;
  }

  retreat(): void {
    this.path.pop();
    if (this.marks.length > this.path.length) this.projection.undo(this.marks.pop()!);
  }

  private readStart(): TermSet {
    const [first] = this.marks.splice(0);
    if (first !== undefined) this.projection.undo(first);
    return new TermSet(this.projection.literals());
  }

  private findActions(operator: Operator): Action[] {
    const { limits, memory, restriction } = this.setting;
    const actions: Action[] = [];
    const bindings = new Bindings(operator.variableCount);
    const query = new Query(operator.condition, this.view(), bindings, 0, { limits });
    while (query.next() === "solved") {
      const action = this.isPure() ? memory.action(operator, query) : instantiate(operator, query);
      if (!action || restriction?.permits(action, query) === false) continue;
      if (actions.push(action) > limits.searchNodes) throw tooWide(limits, operator);
    }
    return actions;
  }

  private identify(): State {
    const view = this.view();
    const table = view.hasInferred ? (this.fine ??= new StateTable(true)) : this.coarse;
    return table.stateAt(view.differences());
  }
}

export function tooWide({ searchNodes }: Limits, { span }: Operator): OutOfBudget {
  const fix = "Use a narrower or shallower search, or tighter preconditions.";
  return new OutOfBudget("the number of actions weighed for one step", searchNodes, fix).locate(
    span,
  );
}
