import type { BeliefStore } from "../beliefs/store.js";
import { TermMap } from "../logic/term-map.js";
import type { Structure } from "../logic/term.js";
import type { Operator } from "./operator.js";

/**
 * The actions that have failed since beliefs last changed. There is no reason to retry them. Several
 * operators may give one action; where none is named, any is meant.
 */
export class FailedActions {
  private actions: TermMap<(Operator | undefined)[]> | undefined = undefined;
  private version = -1;

  constructor(private readonly beliefs: BeliefStore) {}

  add(action: Structure, operator?: Operator): void {
    if (!this.actions || this.version !== this.beliefs.version) this.actions = new TermMap();
    this.version = this.beliefs.version;
    this.actions.set(action, [...(this.actions.get(action) ?? []), operator]);
  }

  terms(): Structure[] {
    return this.version === this.beliefs.version ? (this.actions!.keys() as Structure[]) : [];
  }

  includes(action: Structure, operator?: Operator): boolean {
    const failed = this.version === this.beliefs.version ? this.actions!.get(action) : undefined;
    return failed?.some((each) => !each || !operator || each === operator) ?? false;
  }
}
