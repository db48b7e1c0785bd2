import { OutOfBudget } from "../kernel/limits.js";
import type { Span } from "../kernel/source.js";
import { termDepth } from "../logic/formula.js";
import { atomOf } from "../logic/literal.js";
import type { Structure } from "../logic/term.js";
import type { Reasoner } from "./reasoner.js";

/** A rule that joins terms makes too many long before they are too deep. */
const MOST_GROWN = 20_000;

/** Keeps rules that build ever larger terms from running for ever. */
export class Growth {
  private deepestWritten = 0;
  private count = 0;
  private grownCount = 0;
  private hasWarned = false;

  constructor(private readonly reasoner: Reasoner) {}

  /** Notes a formula that the program itself has given. It begins a new budget. */
  meet(formula: Structure): void {
    this.deepestWritten = Math.max(this.deepestWritten, termDepth(formula));
    this.count = this.grownCount = 0;
    this.hasWarned = false;
  }

  /** Whether there may be such a new goal or conclusion. */
  allows(formula: Structure, span?: Span): boolean {
    const { limits } = this.reasoner;
    const fix = "Look for a rule whose conclusion is a larger or smaller form of its own premise.";
    if (++this.count > limits.inferences)
      throw new OutOfBudget(
        "the number of inferences for one question",
        limits.inferences,
        fix,
      ).locate(span);
    const depth = termDepth(atomOf(formula)) - 1;
    if (depth < this.deepestWritten) return true;
    const deepest = Math.max(limits.termDepth, 2 * this.deepestWritten - 2);
    if (depth <= deepest && ++this.grownCount <= MOST_GROWN) return true;
    const limit =
      depth > deepest
        ? `at a term depth of ${deepest}`
        : `after ${MOST_GROWN.toLocaleString("en")} new terms`;
    if (!this.hasWarned)
      this.reasoner.warn(
        `inference was cut off ${limit}, since rules make the terms in ${atomOf(formula).functor.name} grow, so there may be more answers`,
        { span, fix },
      );
    this.hasWarned = true;
    return false;
  }
}
