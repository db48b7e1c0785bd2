/*
 * Keeps a store closed under a set of implications, by giving them to its engine. Constraints that only a query
 * can meet, such as a count or a call to the user's code, are asked once for each way of meeting the antecedents.
 * The answers are kept as hidden facts, and are asked for again when something that they may have read changes.
 */
import type { Belief } from "../beliefs/belief.js";
import type { BeliefWatcher } from "../beliefs/store.js";
import { Bindings } from "../logic/bindings.js";
import { INTERNAL } from "../logic/formula.js";
import { listOf } from "../logic/list.js";
import { PatternIndex } from "../logic/pattern-index.js";
import { TermMap, TermSet } from "../logic/term-map.js";
import { equal, functor, isGround, isStructure, Structure, type Term } from "../logic/term.js";
import { anonymous, renumbered } from "../logic/variables.js";
import type { Engine, Task } from "./engine/engine.js";
import { unstorable } from "./engine/hypotheses.js";
import { argumentsOf, type Fact, type Predicate, type RowWatcher } from "./engine/predicate.js";
import { premise, type Rule, rule, slotsOf } from "./engine/rule.js";
import { Constraint, type Implication, RuleSet } from "./implication.js";

/** How many cases are asked before other work has a turn. */
const BATCH = 200;

export class Implications implements BeliefWatcher {
  rules = new RuleSet([]);
  /** How many rule applications a conclusion may be from the hypotheses, if that is limited. */
  depthLimit: number | undefined = undefined;
  private solvers: ConstraintSolver[] = [];
  private own = new Set<Rule>();
  private lazyWatchers: PatternIndex<readonly [ConstraintSolver, Term]> | undefined = undefined;
  /** The engine's count of changes when the conclusions that may rest on themselves were last drawn afresh. */
  private redrawnAt = -1;

  /**
   * Rules that apply `always` draw every conclusion at once, and are cut off if their terms keep growing. Those that
   * apply `backward` do so only while their conclusions are few or heeded, and must finish.
   */
  constructor(
    readonly engine: Engine,
    readonly use: "always" | "backward",
  ) {
    engine.store.watch(this);
  }

  /** The predicates that the rules conclude. */
  get heads(): Predicate[] {
    const { tables } = this.engine;
    return [
      ...new Set(
        this.rules.rules.flatMap(({ consequent }) =>
          isStructure(consequent) ? tables.for(consequent) : [],
        ),
      ),
    ];
  }

  /** Replaces the rules, and with them all that they concluded. */
  adopt(rules: RuleSet, depthLimit?: number): void {
    const { engine, use, own } = this;
    for (const each of this.solvers) each.close();
    if (use === "backward") engine.kept.clear();
    engine.removeRules((each) => own.has(each));
    Object.assign(this, {
      rules,
      depthLimit,
      solvers: [],
      own: new Set(),
      lazyWatchers: undefined,
    });
    for (const implication of rules.rules) {
      const solver = implication.rules
        ? undefined
        : new ConstraintSolver(implication, `${use} ${this.solvers.length}`, this);
      if (solver) this.solvers.push(solver);
      for (const each of solver?.rules ?? implication.rules!) {
        const limits =
          use === "backward"
            ? { mustFinish: true }
            : depthLimit === undefined
              ? {}
              : { depthLimit };
        const isAlways = solver?.rules[0] === each;
        const added: Rule = { ...each, ...limits, use: isAlways ? "always" : use };
        this.own.add(added);
        engine.addRule(added);
      }
    }
    if (use === "backward") for (const each of this.heads) engine.keep(each);
  }

  /** Draws all that follows from the changes so far. */
  draw(): void {
    if (!this.engine.isSettled) this.engine.settle();
  }

  /** Whether a limit may have kept a literal from being concluded. */
  mayHaveMissed(literal: Structure): boolean {
    return this.engine.deducer.isCutOff(literal);
  }

  /** Where supports may hide a circle, all that could be in it is dropped once after each change, and drawn afresh. */
  breakCircles(): void {
    if (this.redrawnAt === this.engine.changeCount) return;
    this.redrawnAt = this.engine.changeCount;
    for (const each of this.solvers) if (each.implication.mayCircle) each.forget();
  }

  added(belief: Belief): void {
    if (this.solvers.length > 0) this.alert(belief);
  }

  reannotated(belief: Belief): void {
    this.removed(belief);
  }

  removed(belief: Belief): void {
    this.added(belief);
    if (!this.rules.isTriggeredBy(belief.literal)) return;
    for (const each of this.solvers) if (each.implication.mayCircle) this.engine.tasks.add(each);
  }

  private alert({ literal, variableCount }: Belief): void {
    if (!this.lazyWatchers) {
      this.lazyWatchers = new PatternIndex();
      for (const each of this.solvers)
        for (const pattern of each.implication.watched ?? [])
          this.lazyWatchers.add(pattern, [each, pattern]);
    }
    for (const [solver, pattern] of this.lazyWatchers.unifiable(literal)) {
      const base = solver.implication.variableCount;
      const bindings = new Bindings(base + variableCount);
      if (bindings.unify(pattern, 0, literal, base))
        solver.changed(renumbered(bindings.instance(solver.asked)));
    }
  }
}

/** Asks the constraints of one implication, for each case in which its antecedents are met. */
export class ConstraintSolver implements Task, RowWatcher {
  /** The hidden literal that holds for each case. */
  readonly asked: Structure;
  /** The hidden predicate that holds for each answer. */
  readonly predicate: Predicate;
  /** The rule for the cases, and the rule that draws the conclusions. */
  readonly rules: readonly [Rule, Rule];
  private readonly constraint: Constraint;
  private readonly answers = new TermMap<Structure[]>();
  /** Patterns for the cases that are to be asked again. */
  private readonly doubts = new TermSet();
  private queue: Structure[] = [];

  constructor(
    readonly implication: Implication,
    name: string,
    private readonly owner: Implications,
  ) {
    const { antecedents, constraints, consequent, variableCount, watched = [], span } = implication;
    const { tables, readings } = owner.engine;
    const hidden = (stem: string, args: readonly Term[]): Structure =>
      new Structure(functor(`${stem} ${name}`, args.length, INTERNAL), args);
    const given = slotsOf(listOf(antecedents));
    const variables = given.map(anonymous);
    const results = isStructure(consequent) ? argumentsOf(consequent) : [consequent];
    // The results may have arithmetic in them, which the answers have worked out.
    const places = results.map((_, at) => anonymous(variableCount + at));
    const answer = hidden("answer", [...variables, ...places]);
    const head = isStructure(consequent) ? tables.for(consequent).literalWith(places) : places[0]!;
    this.asked = hidden("case", variables);
    this.predicate = tables.for(answer);
    this.constraint = new Constraint(
      constraints,
      variableCount,
      given,
      hidden("answer", [...variables, ...results]),
    );
    this.rules = [
      rule({ head: this.asked, conditions: antecedents.map(premise), use: "always", span }),
      rule({ head, conditions: [premise(this.asked), premise(answer)], use: "always", span }),
    ];
    tables.for(this.asked).watcher = this;
    const read = watched.filter(isStructure).map((each) => tables.for(each));
    // A pattern that leaves the predicate open may be met by any conclusion.
    for (const each of watched.every(isStructure) ? read : [...read, ...owner.heads])
      each.isHeeded = true;
    readings.set(this.predicate, [tables.for(this.asked), ...read]);
  }

  changed(pattern: Structure): void {
    this.doubts.add(pattern);
    this.owner.engine.tasks.add(this);
  }

  run(): boolean {
    const { engine } = this.owner;
    if (this.implication.mayCircle) this.owner.breakCircles();
    if (this.queue.length === 0) this.queue = this.takeDoubts();
    for (const each of this.queue.splice(-BATCH).reverse()) this.ask(each, engine.holds(each));
    return this.queue.length + this.doubts.size === 0;
  }

  /** Takes back every answer, and has every case asked again. */
  forget(): void {
    for (const each of this.answers.keys()) this.ask(each as Structure, false);
    this.changed(this.owner.engine.tables.for(this.asked).pattern);
  }

  close(): void {
    const { engine } = this.owner;
    engine.prepareForChange();
    this.forget();
    engine.tables.for(this.asked).watcher = undefined;
    engine.readings.delete(this.predicate);
    engine.tasks.delete(this);
  }

  /** The cases that are in doubt, the first last. */
  private takeDoubts(): Structure[] {
    const cases = this.owner.engine.tables.for(this.asked);
    const found = new TermSet();
    for (const each of this.doubts.keys() as Structure[])
      if (each.ground) found.add(each);
      else for (const row of cases.rowsLike(each)) found.add(cases.literalAt(row));
    this.doubts.clear();
    return (found.keys() as Structure[]).reverse();
  }

  private ask(asked: Structure, holds: boolean): void {
    const { predicate, answers } = this;
    const { maintenance, store } = this.owner.engine;
    const old = answers.get(asked) ?? [];
    const values = holds ? this.constraint.values(asked.args, store) : [];
    const found = values.filter(isGround) as Structure[];
    if (found.length < values.length && this.owner.use === "backward")
      throw unstorable(this.implication.consequent as Structure, this.implication.span);
    const current = old.length > 1 ? new TermSet(found) : undefined;
    const lost = old.filter(
      (each) => !(current?.has(each) ?? found.some((other) => equal(each, other))),
    );
    if (found.length > 0) answers.set(asked, found);
    else answers.delete(asked);
    if (lost.length > 0)
      maintenance.retract(
        lost.map((each): Fact => [predicate, predicate.rowOf(each)]),
        "forgotten",
      );
    for (const each of found) maintenance.assume(predicate, predicate.keyFor(each), 0);
  }
}
