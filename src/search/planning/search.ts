import { IntegerList } from "../integer-lists.js";
import { StateRegistry } from "../state-registry.js";

export type Status = "searching" | "found" | "impossible";

export const NO_STATE = -1;

/** A search of a ground task. It goes one state at a time, and keeps the best way that it knows to each. */
export abstract class Search {
  readonly registry = new StateRegistry();
  /** How many states it has evaluated. */
  evaluations = 0;
  /** The least estimate so far of what is left to do or, in an optimal search, the least that a plan can cost. */
  estimate = Infinity;
  /** The operators of the plan, once one has been found. */
  plan: number[] = [];
  /** By state: the one before it, the operator between them, and the cost from the start. */
  private readonly parents = new IntegerList();
  private readonly operators = new IntegerList();
  protected readonly costs: number[] = [];

  abstract step(): Status;

  /** How many steps lead to the state that it has met last. */
  get depth(): number {
    return this.stepsTo(this.parents.length - 1).length;
  }

  /** Notes the way to a state that is new, or a better way to another. */
  protected reach(state: number, parent: number, operator: number, cost: number): void {
    const { parents, operators } = this;
    if (state === parents.length) {
      parents.push(parent);
      operators.push(operator);
    } else {
      parents.items[state] = parent;
      operators.items[state] = operator;
    }
    this.costs[state] = cost;
  }

  protected finish(goal: number): Status {
    this.plan = this.stepsTo(goal);
    return "found";
  }

  private stepsTo(last: number): number[] {
    const steps: number[] = [];
    for (let state = last; state > 0; state = this.parents.items[state]!)
      steps.push(this.operators.items[state]!);
    return steps.reverse();
  }
}
