import type { Belief } from "../beliefs/belief.js";
import type { BeliefStore } from "../beliefs/store.js";
import { Bindings } from "../logic/bindings.js";
import { denial, normalised } from "../logic/formula.js";
import { equal, isGround, isStructure, type Structure, type Term } from "../logic/term.js";
import { anonymous, slotCount } from "../logic/variables.js";
import { type Premises, type Receiver } from "./attempt.js";
import type { TabledEvaluation } from "./tabled-evaluation.js";
import { matches } from "./query.js";
import type { Reasoner } from "./reasoner.js";

export interface Answer {
  /** Which of the question's patterns it answers. */
  readonly pattern: number;
  /** The belief in the instance, or in a universal formula that covers it. */
  readonly belief: Belief;
  /** The value of each of the pattern's variables, by its slot. */
  readonly values: readonly Term[];
}

/** Seeks the instances of some patterns. It can be asked again after an act, and goes on from where it was. */
export class Question {
  /** The evaluation that gave the latest answers. */
  evaluation: TabledEvaluation | undefined = undefined;
  private found: Answer[] = [];

  /** Each pattern's variables are numbered from 0, and take different values. */
  constructor(
    private readonly reasoner: Reasoner,
    readonly patterns: readonly Term[],
  ) {}

  /** Returns every answer that inference gives. It does not look for more. */
  answers(): readonly Answer[] {
    if (this.evaluation) this.reasoner.defaults.review();
    this.evaluation?.run();
    if (!this.evaluation || this.evaluation.isStale)
      this.evaluation = this.reasoner.evaluate((evaluation) => this.begin(evaluation));
    return this.found;
  }

  /** Seeks what would refute the defaults that its answers rest on, so that the looks for that are found. */
  challengeDefaults(): void {
    const evaluation = this.evaluation!;
    const defaults = this.reasoner.defaults.behind(this.found.map(({ belief }) => belief));
    for (const { literal } of defaults) evaluation.demand(literal);
    if (defaults.length > 0) this.answers();
  }

  private begin(evaluation: TabledEvaluation): void {
    const found: Answer[] = (this.found = []);
    for (const [at, pattern] of this.patterns.entries()) {
      if (isStructure(pattern)) this.reasoner.growth.meet(pattern);
      evaluation.watch(pattern, new AnswerCollector(this.reasoner, pattern, at, found));
    }
  }
}

/** Adds the answers to one of a question's patterns to a list. */
export class AnswerCollector implements Receiver {
  private readonly slots: readonly Term[];

  constructor(
    private readonly reasoner: Reasoner,
    private readonly pattern: Term,
    private readonly position: number,
    private readonly answers: Answer[],
  ) {
    this.slots = Array.from({ length: slotCount(pattern) }, (_, slot) => anonymous(slot));
  }

  receive(bindings: Bindings, premises: Premises): void {
    const { pattern } = this;
    const support = premises!.belief;
    const values = this.slots.map((each) => bindings.resolve(each));
    if (values.some((value, i) => values.findIndex((other) => equal(value, other)) < i)) return;
    const instance =
      support.literal.functor === (pattern as Structure).functor
        ? support.literal
        : normalised(bindings.resolve(pattern));
    const belief =
      isStructure(instance) && isGround(instance) && !equal(instance, support.literal)
        ? this.reasoner.derive(instance, support, [support])
        : support;
    // An instance that has just been derived will arrive by itself.
    if (belief === support) this.answers.push({ pattern: this.position, belief, values });
  }
}

/** Whether an instance of a pattern, or of its denial, is believed. */
export function isKnown(pattern: Structure, beliefs: BeliefStore): boolean {
  return [pattern, denial(pattern)].filter(isStructure).some((each) => {
    const count = slotCount(each);
    return beliefs
      .candidates(each, new Bindings(count), 0)
      .some(
        (clause) =>
          clause.believed &&
          !clause.body &&
          matches(each, 0, clause, count, new Bindings(count + clause.variableCount)),
      );
  });
}
