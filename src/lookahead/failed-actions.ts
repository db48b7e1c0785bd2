import type { BeliefStore } from "../beliefs/store.js";
import { TermSet } from "../logic/term-map.js";
import type { Structure } from "../logic/term.js";

/** The actions that have failed since beliefs last changed. There is no reason to retry them. */
export class FailedActions {
  private actions: TermSet | undefined = undefined;
  private version = -1;

  constructor(private readonly beliefs: BeliefStore) {}

  add(action: Structure): void {
    if (!this.actions || this.version !== this.beliefs.version) this.actions = new TermSet();
    this.version = this.beliefs.version;
    this.actions.add(action);
  }

  includes(action: Structure): boolean {
    return this.version === this.beliefs.version && this.actions!.has(action);
  }
}
