import { type Limits, OutOfBudget } from "../../kernel/limits.js";
import { termDepth } from "../../logic/formula.js";
import { atomOf } from "../../logic/literal.js";
import { isStructure, type Structure, type Term } from "../../logic/term.js";
import type { Predicate } from "./predicate.js";
import type { Rule } from "./rule.js";
import type { Warnings } from "./warnings.js";

/** A rule that joins terms makes too many long before they are too deep. */
const MOST_GROWN = 10_000;
/** Large programs may wrap each of their facts a few times. */
const GROWN_PER_FORMULA = 4;
/** Whatever the program has given, so that work on a term fits the call stack. */
const DEEPEST_TERM = 400;
/** A rule that repeats a variable makes terms too large long before they are too deep. */
const LARGEST_TERM = 10_000;
/** How many parts a new value is allowed on average, where rules must finish. */
const PARTS_PER_VALUE = 50;
const FIX = "Look for a rule whose conclusion is a larger or smaller form of its own premise.";

/** Keeps rules from running for ever. Only those that make new terms can, so a closure that is merely large is let be. */
export class Growth {
  /** Whether so many terms have been built that no more will be. */
  isExhausted = false;
  /** The predicates of which a limit has kept conclusions from being drawn. */
  readonly cutOff = new Set<Predicate>();
  private deepestWritten = 0;
  private largestWritten = 0;
  private writtenCount = 0;
  private conclusionCount = 0;
  private valueCount = 0;
  private grownCount = 0;

  constructor(
    private readonly limits: Limits,
    private readonly warnings: Warnings,
  ) {}

  /** Notes a formula that the program itself has given. */
  meet(formula: Structure): void {
    const depth = termDepth(formula);
    this.deepestWritten = Math.max(this.deepestWritten, depth);
    this.largestWritten = Math.max(
      this.largestWritten,
      depth > 1 ? sizeOf(formula) : formula.args.length,
    );
    this.writtenCount++;
  }

  /** Begins the budget of a new change or question. */
  renew(): void {
    this.conclusionCount = this.valueCount = this.grownCount = 0;
    this.isExhausted = false;
  }

  countConclusions(rule: Rule, count: number): void {
    if ((this.conclusionCount += count) <= this.limits.inferences) return;
    throw new OutOfBudget(
      "the number of conclusions from one change or question",
      this.limits.inferences,
      "Ask about particular values, or raise the limit inferences.",
    ).locate(rule.span);
  }

  /** Counts a conclusion that has a value in it which no fact had. */
  countValue(rule: Rule, conclusion: Structure): void {
    const { newValues } = this.limits;
    const weight = sizeOf(conclusion, PARTS_PER_VALUE * newValues) / PARTS_PER_VALUE;
    if ((this.valueCount += Math.max(1, weight)) <= newValues) return;
    throw new OutOfBudget(
      "the number of new values that rules have made",
      newValues,
      "Look for a rule that counts without end, or whose conclusion is a larger form of its own premise.",
    ).locate(rule.span);
  }

  /** Whether there may be such a new conclusion or, with no premises, such a goal. If not, it warns. */
  allows(formula: Structure, premises?: () => readonly Structure[], rule?: Rule): boolean {
    const depth = termDepth(formula);
    const isUsual = premises
      ? depth <= 2 || premises().some((each) => termDepth(each) >= depth)
      : depth <= Math.max(1, this.deepestWritten);
    if (isUsual) return true;
    const deepest = Math.min(
      Math.max(this.limits.termDepth, 2 * this.deepestWritten),
      DEEPEST_TERM,
    );
    const most = MOST_GROWN + GROWN_PER_FORMULA * this.writtenCount;
    this.isExhausted = ++this.grownCount > most;
    const largest = Math.max(LARGEST_TERM, 2 * this.largestWritten);
    const isTooLarge = sizeOf(formula, largest) > largest;
    if (depth <= deepest + 1 && !isTooLarge && !this.isExhausted) return true;
    const limit = this.isExhausted
      ? `after ${most.toLocaleString("en")} new terms`
      : isTooLarge
        ? `at a term of ${largest.toLocaleString("en")} parts`
        : `at a term depth of ${deepest}`;
    const message = `inference was cut off ${limit}, since rules make the terms of ${atomOf(formula).functor.name} grow; there may be more answers`;
    this.warnings.warn(message, { span: rule?.span, fix: FIX, trouble: "cut-off" });
    return false;
  }
}

/** It stops counting once it is past `most`. */
function sizeOf(term: Term, most = Infinity): number {
  let size = 0;
  for (const unvisited = [term]; unvisited.length > 0 && size <= most; size++) {
    const next = unvisited.pop();
    if (isStructure(next)) for (const each of next.args) unvisited.push(each);
  }
  return size;
}
