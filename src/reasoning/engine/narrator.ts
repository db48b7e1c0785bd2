import type { BeliefStore } from "../../beliefs/store.js";
import { isPlural, isSet } from "../../logic/formula.js";
import type { Structure } from "../../logic/term.js";
import { renumbered } from "../../logic/variables.js";
import type { Tables } from "./tables.js";
import type { Warnings } from "./warnings.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    /** The agent seeks the instances of a goal. */
    wonder: { readonly goal: Structure };
    /** The agent uses something that it believed already. */
    recall: { readonly literal: Structure };
  }
}

/** Tells the trace what the agent seeks, and what it finds that it knew. */
export class Narrator {
  private readonly wonderings: Structure[] = [];

  constructor(
    private readonly store: BeliefStore,
    private readonly tables: Tables,
    private readonly warnings: Warnings,
  ) {}

  /** Has scans narrate for as long as anything listens. */
  attune(): void {
    const { wants } = this.warnings.trace;
    this.tables.isNarrating = wants.wonder === true || wants.recall === true;
  }

  /** The goal waits for `tell`, so that it comes after what was found for those before. */
  wonder(goal: Structure): void {
    // A goal for whatever is said of any sets is the engine's own business.
    if (this.tables.isNarrating && (!isPlural(goal) || goal.args.some(isSet)))
      this.wonderings.push(renumbered(goal));
  }

  tell(): void {
    if (this.wonderings.length === 0) return;
    const { trace, agent } = this.warnings;
    for (const goal of this.wonderings.splice(0)) trace.emit("wonder", { goal, agent });
  }

  recall(literal: Structure): void {
    const { trace, agent } = this.warnings;
    if (trace.wants.recall)
      trace.emit("recall", { literal, agent, span: this.store.stored(literal)?.span });
  }
}
