import type { Scope } from "../logic/goal.js";
import type { Term } from "../logic/term.js";
import type { Valuation } from "./motivation.js";
import { type Action, instantiate, type Operator } from "./operator.js";

/** Actions by the values of their operator's variables, one level for each variable. */
interface Trie {
  branches: Map<Term | undefined, Trie> | undefined;
  action: Action | undefined;
}

/**
 * What searches have worked out that holds in any state: operators' actions, and the levels that
 * these lead to. Its owner may keep it for as long as operators and values behave the same.
 */
export class SearchMemory {
  /** Roughly how many things it holds. */
  size = 0;
  private readonly actions = new Map<Operator, Trie>();
  private readonly levels = new Map<Action, Map<number, number>>();

  action(operator: Operator, scope: Scope): Action | undefined {
    if (operator.readsState) return instantiate(operator, scope);
    let node = this.actions.get(operator);
    if (!node) this.actions.set(operator, (node = this.leaf()));
    for (let slot = 0; slot < operator.variableCount; slot++) {
      const value = scope.bindings.valueAt(slot);
      // A value with variables inside stands for different things at different times.
      if (typeof value === "object" && !value.ground) return instantiate(operator, scope);
      const branches: Map<Term | undefined, Trie> = (node.branches ??= new Map<
        Term | undefined,
        Trie
      >());
      node = branches.get(value);
      if (!node) branches.set(value, (node = this.leaf()));
    }
    const action = node.action ?? instantiate(operator, scope);
    if (!action?.hasWildcards) node.action = action;
    return action;
  }

  levelAfter(action: Action, level: number, valuation: Valuation): number {
    let levels = this.levels.get(action);
    if (!levels) this.levels.set(action, (levels = new Map<number, number>()));
    let reached = levels.get(level);
    if (reached === undefined) {
      levels.set(level, (reached = valuation.stateValue(action, level)));
      this.size++;
    }
    return reached;
  }

  private leaf(): Trie {
    this.size++;
    return { branches: undefined, action: undefined };
  }
}

/** Keeps a memory from one search to the next, for as long as what is in it holds. */
export interface MemoryKeeper {
  lendMemory(): MemoryLoan;
}

/** A memory for one step of a search. It is kept while the step is interrupted, so it must be a declared record. */
export interface MemoryLoan {
  readonly memory: SearchMemory;
  /** All work with the memory is done inside this, so that its keeper sees what the results depend on. */
  during<Result>(work: () => Result): Result;
  /** A memory that is not given back, as after an error, is forgotten. */
  giveBack(): void;
}

/** For an agent that has no keeper: a memory that starts empty, and is forgotten afterwards. */
export class ScratchMemory implements MemoryLoan {
  readonly memory = new SearchMemory();

  during<Result>(work: () => Result): Result {
    return work();
  }

  giveBack(): void {}
}
