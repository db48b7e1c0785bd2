import { conditionOf, type Goal, test } from "../logic/goal.js";
import type { Term } from "../logic/term.js";
import { renumbered } from "../logic/variables.js";

/** A goal that notes how far its solving has got, so that a failure can be put down to one condition. */
export class Probe {
  readonly goal: Goal;
  /** How many conjuncts were met together, at best. */
  progress = -1;
  /** The condition after those, as it then stood. */
  unmet: Term | undefined = undefined;

  constructor(goal: Goal) {
    this.goal = goal.flatMap((conjunct, at) => {
      const condition = conditionOf(conjunct);
      const noting = test(({ bindings, base }) => {
        if (at > this.progress)
          [this.progress, this.unmet] = [at, renumbered(bindings.resolve(condition!, base, true))];
        return true;
      });
      return condition === undefined ? [conjunct] : [noting, conjunct];
    });
  }
}
