import type { BeliefStore } from "../beliefs/store.js";
import { Bindings } from "../logic/bindings.js";
import { denial, isInternal } from "../logic/formula.js";
import { forEachMatch } from "../logic/matching.js";
import { TermSet } from "../logic/term-map.js";
import { listOf } from "../logic/list.js";
import { equal, isGround, isStructure, type Structure, type Term } from "../logic/term.js";
import { anonymous, shifted, slotCount } from "../logic/variables.js";
import type { Predicate } from "./engine/predicate.js";
import { Rows } from "./engine/rows.js";
import { isOpen, type Pair } from "./engine/rule.js";
import type { Evaluation } from "./engine/shape.js";
import { matches } from "./query.js";
import type { Reasoner } from "./reasoner.js";

export interface Answer {
  /** Which of the question's patterns it answers. */
  readonly pattern: number;
  /** The instance, or a universal formula that covers it. */
  readonly literal: Structure;
  /** The value of each of the pattern's variables, by its slot. */
  readonly values: readonly Term[];
}

/** Seeks the instances of some patterns. It can be asked again after an act, and goes on from where it was. */
export class Question {
  /** The evaluation that gave the latest answers. */
  evaluation: Evaluation | undefined = undefined;
  private found: Answer[] = [];
  /** For each pattern, how many rows of each predicate have been read. */
  private read: Map<Predicate, number>[] = [];
  private readonly given = new TermSet();
  private readonly doubted: Structure[] = [];

  /**
   * Each pattern's variables are numbered from 0, and take different values. If it `listsGoals`, its evaluations
   * do.
   */
  constructor(
    private readonly reasoner: Reasoner,
    readonly patterns: readonly Term[],
    private readonly listsGoals = false,
  ) {}

  /** Infers all that it can. If it `isPaced`, it returns false after a slice of that, and is then to be called again. */
  infer(isPaced: boolean): boolean {
    const { engine } = this.reasoner;
    if (engine.isBusy) return true;
    if (!this.evaluation || engine.current !== this.evaluation) {
      if (!engine.settle(isPaced)) return false;
      if (!this.evaluation || !engine.resume(this.evaluation)) this.begin();
    }
    for (const each of this.doubted.splice(0)) engine.seek(each, false);
    return engine.run(isPaced);
  }

  /** Returns every answer that inference gives. It does not look for more. */
  answers(): readonly Answer[] {
    this.infer(false);
    for (const [at, pattern] of this.patterns.entries()) {
      this.readRows(at, pattern);
      for (const { pattern: general, apart, closed } of this.evaluation?.generalities
        .values()
        .flat() ?? [])
        if (!isInternal(closed) && this.reasoner.engine.holds(closed))
          this.take(at, general, closed, apart);
    }
    return this.found;
  }

  /** The same for a question with one flat pattern, where the answers may be too many to be made into terms. */
  rows(): Rows | undefined {
    const [pattern, other] = this.patterns;
    if (!isStructure(pattern) || isOpen(pattern) || other !== undefined) return undefined;
    this.infer(false);
    if (this.evaluation?.generalities.size !== 0) return undefined;
    const rows = new Rows(this.reasoner.engine.tables.for(pattern), pattern, "question");
    return rows.isExact ? rows : undefined;
  }

  /** Seeks what would refute the defaults that its answers rest on, so that the looks for that are found. */
  challengeDefaults(): void {
    this.doubted.push(...this.reasoner.defaultsBehind(this.found.map(({ literal }) => literal)));
    if (this.doubted.length > 0) this.answers();
  }

  /** Forgets what earlier questions have had concluded of particular values, which this one would not conclude. */
  disregardEarlier(): void {
    const { engine } = this.reasoner;
    const goals = this.patterns
      .filter((each) => !isGround(each))
      .flatMap((each) => engine.tables.closed(each));
    if (
      goals.length === 0 ||
      engine.isBusy ||
      engine.isNested ||
      !engine.tables.all.some((each) => each.hasPrompted)
    )
      return;
    engine.settle();
    engine.forgetPrompted(goals.flatMap((each) => engine.strata.cone(engine.tables.for(each))));
  }

  private begin(): void {
    const { engine } = this.reasoner;
    const evaluation = (this.evaluation = engine.begin());
    if (this.listsGoals) evaluation.goals = [];
    this.forgetAnswers();
    for (const [at, pattern] of this.patterns.entries()) {
      if (!isStructure(pattern)) continue;
      engine.growth.meet(pattern);
      if (engine.warnings.trace.wants.recall) {
        const { length } = this.found;
        this.readRows(at, pattern);
        for (const { literal } of this.found.slice(length)) engine.narrator.recall(literal);
      }
      for (const goal of engine.tables.closed(pattern)) engine.seek(goal, false);
    }
    this.forgetAnswers();
  }

  private forgetAnswers(): void {
    this.found = [];
    this.read = [];
    this.given.clear();
  }

  private readRows(at: number, pattern: Term): void {
    const { tables } = this.reasoner.engine;
    const read = (this.read[at] ??= new Map());
    for (const goal of tables.closed(pattern)) {
      const predicate = tables.for(goal);
      const first = read.get(predicate) ?? 0;
      if (first === predicate.count) continue;
      read.set(predicate, predicate.count);
      for (const row of predicate.rowsLike(goal)) {
        const literal = row < first ? undefined : predicate.literalAt(row);
        if (literal && !isInternal(literal)) this.take(at, literal, literal, []);
      }
    }
  }

  /** Notes each way in which a pattern matches a formula, for which `literal` is what is believed. */
  private take(at: number, formula: Structure, literal: Structure, apart: readonly Pair[]): void {
    const pattern = this.patterns[at]!;
    const count = slotCount(pattern);
    const bindings = new Bindings(count + slotCount(formula));
    const isSame = (pair: Pair): boolean =>
      equal(bindings.resolve(pair[0], count), bindings.resolve(pair[1], count));
    forEachMatch(pattern, shifted(formula, count), bindings, () => {
      const values = Array.from({ length: count }, (_, slot) => bindings.resolve(anonymous(slot)));
      if (values.some((value, i) => values.findIndex((other) => equal(value, other)) < i)) return;
      // A ground instance of a universal has a row of its own.
      if (apart.some(isSame) || (!formula.ground && values.every(isGround))) return;
      if (this.given.add(listOf([at, literal, ...values])))
        this.found.push({ pattern: at, literal, values });
    });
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
