import type { BeliefStore } from "../beliefs/store.js";
import { TermMap } from "../logic/term-map.js";
import type { Structure } from "../logic/term.js";
import type { Change } from "../reasoning/projected-inference.js";
import { isSameAdds, type Operator } from "./operator.js";

/**
 * An action that is not to be tried. Several operators may give one action, and one such as `east` is to do something
 * else in each state. Where no operator or change is named, any is meant.
 */
export interface BarredAction {
  readonly term: Structure;
  readonly operator: Operator | undefined;
  readonly change: Change | undefined;
}

/** The actions that have failed since beliefs last changed. There is no reason to retry them. */
export class FailedActions {
  private actions: TermMap<BarredAction[]> | undefined = undefined;
  private version = -1;

  constructor(private readonly beliefs: BeliefStore) {}

  add(term: Structure, operator?: Operator, change?: Change): void {
    if (!this.actions || this.version !== this.beliefs.version) this.actions = new TermMap();
    this.version = this.beliefs.version;
    this.actions.set(term, [...(this.actions.get(term) ?? []), { term, operator, change }]);
  }

  all(): BarredAction[] {
    const { actions } = this;
    return this.version === this.beliefs.version
      ? actions!.keys().flatMap((each) => actions!.get(each)!)
      : [];
  }

  includes(term: Structure, operator?: Operator, change?: Change): boolean {
    const failed = this.version === this.beliefs.version ? this.actions!.get(term) : undefined;
    const isMeant = (each: BarredAction): boolean =>
      (!each.operator || !operator || each.operator === operator) &&
      (!each.change || !change || isSameAdds(each.change.adds, change.adds));
    return failed?.some(isMeant) ?? false;
  }
}
