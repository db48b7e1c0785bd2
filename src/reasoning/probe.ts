import { type BuiltIn, builtIn, conditionOf, type Goal, type Scope } from "../logic/goal.js";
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
      return condition === undefined
        ? [conjunct]
        : [builtIn(new Milestone(this, at, condition)), conjunct];
    });
  }
}

/** Tells its probe that the query has come as far as one condition. */
export class Milestone implements BuiltIn {
  constructor(
    private readonly probe: Probe,
    private readonly position: number,
    private readonly condition: Term,
  ) {}

  holds({ bindings, base }: Scope): boolean {
    const { probe, position, condition } = this;
    if (position <= probe.progress) return true;
    probe.progress = position;
    probe.unmet = renumbered(bindings.resolve(condition, base, true));
    return true;
  }
}
