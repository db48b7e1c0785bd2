import type { Belief } from "../beliefs/belief.js";
import type { Details } from "../kernel/diagnostic.js";
import { type Limits, OutOfBudget } from "../kernel/limits.js";
import type { Span } from "../kernel/source.js";
import { termDepth } from "../logic/formula.js";
import { atomOf } from "../logic/literal.js";
import { isStructure, type Structure, type Term } from "../logic/term.js";

/** A rule that joins terms makes too many long before they are too deep. */
const MOST_GROWN = 10_000;
/** Large programs may wrap each of their facts a few times. */
const GROWN_PER_FORMULA = 4;
/** Whatever the program has given, so that work on a term fits the call stack. */
const DEEPEST_TERM = 400;
/** A rule that repeats a variable makes terms too large long before they are too deep. */
const LARGEST_TERM = 10_000;
/** Assumptions within assumptions are tried in every order, so both their depth and their number are bounded. */
const DEEPEST_SUPPOSITION = 50;
const MOST_INNER_SUPPOSITIONS = 1000;
const FIX = "Look for a rule whose conclusion is a larger or smaller form of its own premise.";

/** The reasoner whose inferences are counted. */
interface Owner {
  readonly limits: Limits;
  warn(message: string, details: Details): void;
}

/** Keeps rules that build ever larger terms from running for ever. */
export class Growth {
  /** Whether so many terms have been built that inference is to stop where it is. */
  isExhausted = false;
  private deepestWritten = 0;
  private largestWritten = 0;
  private writtenCount = 0;
  private count = 0;
  private grownCount = 0;
  private suppositionCount = 0;

  constructor(private readonly reasoner: Owner) {}

  /** Notes a formula that the program itself has given. */
  meet(formula: Structure): void {
    this.deepestWritten = Math.max(this.deepestWritten, termDepth(formula));
    this.largestWritten = Math.max(this.largestWritten, sizeOf(formula));
    this.writtenCount++;
  }

  /** Begins the budget of a new question. */
  renew(): void {
    this.count = this.grownCount = this.suppositionCount = 0;
    this.isExhausted = false;
  }

  /** Whether there may be a proof by assumption inside so many others. */
  allowsSupposition(depth: number): boolean {
    if (depth === 0) return true;
    if (depth < DEEPEST_SUPPOSITION && ++this.suppositionCount <= MOST_INNER_SUPPOSITIONS)
      return true;
    this.reasoner.warn(
      "inference was cut off, since proofs by assumption keep needing others; there may be more answers",
      {
        fix: "Look for rules that have an entailment as an antecedent.",
        trouble: "cut-off",
      },
    );
    return false;
  }

  /** Whether there may be such a new conclusion or, with no premises, such a goal. */
  allows(formula: Structure, premises?: readonly Belief[], span?: Span): boolean {
    const { limits } = this.reasoner;
    if (++this.count > limits.inferences)
      throw new OutOfBudget(
        "the number of inferences for one question",
        limits.inferences,
        FIX,
      ).locate(span);
    const depth = termDepth(formula);
    if (
      depth < 2 ||
      (premises
        ? premises.some(({ literal }) => termDepth(literal) >= depth)
        : depth <= this.deepestWritten)
    )
      return true;
    const deepest = Math.min(Math.max(limits.termDepth, 2 * this.deepestWritten), DEEPEST_TERM);
    const most = MOST_GROWN + GROWN_PER_FORMULA * this.writtenCount;
    this.isExhausted = ++this.grownCount > most;
    const largest = Math.max(LARGEST_TERM, 2 * this.largestWritten);
    const isTooLarge = sizeOf(formula) > largest;
    if (depth <= deepest + 1 && !isTooLarge && !this.isExhausted) return true;
    const limit = this.isExhausted
      ? `after ${most.toLocaleString("en")} new terms`
      : isTooLarge
        ? `at a term of ${largest.toLocaleString("en")} parts`
        : `at a term depth of ${deepest}`;
    const message = `inference was cut off ${limit}, since rules make the terms of ${atomOf(formula).functor.name} grow; there may be more answers`;
    this.reasoner.warn(message, { span, fix: FIX, trouble: "cut-off" });
    return false;
  }
}

function sizeOf(term: Term): number {
  let size = 1;
  if (isStructure(term)) for (const each of term.args) size += sizeOf(each);
  return size;
}
