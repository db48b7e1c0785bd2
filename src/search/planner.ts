/* Classical planning: breadth-first search, so the first plan that it finds is a shortest. */
import type { Projection } from "../beliefs/projection.js";
import { type Limits, OutOfBudget } from "../kernel/limits.js";
import { mindMemory } from "../kernel/memory.js";
import { addIfNew } from "../kernel/sets.js";
import { type Change, type Inference, project } from "../reasoning/projected-inference.js";
import { type Unfinished, UNPACED } from "./pacing.js";
import { TreeCursor } from "./tree-cursor.js";

export interface Problem<Move extends Change> {
  isGoal(state: Projection): boolean;
  /** What can be done in a state. */
  moves(state: Projection): readonly Move[];
}

interface Node<Move> {
  readonly parent: Node<Move> | undefined;
  readonly move: Move | undefined;
  readonly depth: number;
}

type PlanningStatus = Unfinished | "found" | "impossible";

export class Planner<Move extends Change> {
  /** How many moves it has tried. */
  nodes = 0;
  /** The plan, once it has been found. */
  plan: Move[] = [];
  private readonly seen = new Set<number>();
  /** Every node in the order in which it was met. Those from `expanded` on are the open list. */
  private readonly frontier: Node<Move>[] = [{ parent: undefined, move: undefined, depth: 0 }];
  private expanded = 0;
  private readonly cursor: TreeCursor;

  constructor(
    private readonly problem: Problem<Move>,
    private readonly state: Projection,
    private readonly inference: Inference,
    private readonly limits: Limits,
  ) {
    this.cursor = new TreeCursor(state, inference);
    this.seen.add(state.fingerprint);
  }

  /** Tries about so many more moves. The state that it starts in is taken not to be a goal. */
  advance(allowance: number, isOutOfTime = UNPACED): PlanningStatus {
    const { problem, state, frontier, seen, limits } = this;
    const [first, end] = [this.expanded, this.nodes + allowance];
    while (this.expanded < frontier.length) {
      if (this.nodes >= end) return "searching";
      if (this.expanded > first && isOutOfTime()) return "interrupted";
      const parent = frontier[this.expanded++]!;
      this.cursor.goTo(parent);
      for (const move of problem.moves(state)) {
        const mark = state.mark();
        const node = { parent, move, depth: parent.depth + 1 };
        this.nodes++;
        mindMemory();
        project(state, move, this.inference);
        const isNew = addIfNew(seen, state.fingerprint);
        if (isNew && problem.isGoal(state)) return this.finish(node);
        if (isNew) frontier.push(node);
        state.undo(mark);
      }
      if (seen.size > limits.planningStates || this.nodes > limits.searchNodes)
        throw this.outOfBudget();
    }
    return "impossible";
  }

  private finish(last: Node<Move>): PlanningStatus {
    for (let node = last; node.parent; node = node.parent) this.plan.push(node.move!);
    this.plan.reverse();
    return "found";
  }

  private outOfBudget(): OutOfBudget {
    const { planningStates, searchNodes } = this.limits;
    const fix = "Give the operators tighter conditions, or achieve the goal in parts.";
    return this.nodes > searchNodes
      ? new OutOfBudget("the number of actions tried for one plan", searchNodes, fix)
      : new OutOfBudget("the number of states searched for one plan", planningStates, fix);
  }
}
