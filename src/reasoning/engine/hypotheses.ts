/* Where a belief store and its engine meet: hypotheses become rows, and rows are read as beliefs. */
import type { Belief, Supports } from "../../beliefs/belief.js";
import type { BeliefStore, Conclusions } from "../../beliefs/store.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Limits } from "../../kernel/limits.js";
import type { Span } from "../../kernel/source.js";
import { bare } from "../../logic/annotations.js";
import { Bindings } from "../../logic/bindings.js";
import { atomOf } from "../../logic/literal.js";
import { TermSet } from "../../logic/term-map.js";
import { type Structure } from "../../logic/term.js";
import { renumbered, slotCount } from "../../logic/variables.js";
import { matches, Query } from "../query.js";
import type { Demand } from "./demand.js";
import type { Maintenance } from "./maintenance.js";
import { CONSULTED, type Fact, type Predicate, STORED } from "./predicate.js";
import type { Publication } from "./publication.js";
import type { RuleBase } from "./rule-base.js";
import { isOpen } from "./rule.js";
import type { Evaluation } from "./shape.js";
import { SupportFinder } from "./supports.js";
import { NO_ROW } from "./table.js";
import type { Source, Tables } from "./tables.js";

/** What this needs of its engine. */
interface Owner {
  readonly tables: Tables;
  readonly base: RuleBase;
  readonly demand: Demand;
  readonly maintenance: Maintenance;
  readonly publication: Publication;
  readonly limits: Limits;
  readonly kept: ReadonlySet<Predicate>;
  readonly keepsAll: boolean;
  readonly current: Evaluation | undefined;
  changeCount: number;
  meet(predicate: Predicate): void;
  prepareForChange(): void;
  isOnDemand(predicate: Predicate): boolean;
  demandForGood(goal: Structure, isPaced: boolean): boolean;
}

/** The error for a literal that would have a rule store a conclusion about anything at all. */
export function unstorable(literal: Structure, span: Span | undefined): ProgramError {
  const { name } = atomOf(literal).functor;
  return new ProgramError(
    `${name} holds whatever one of its arguments is, and a conclusion with a variable cannot be stored`,
    {
      span,
      fix: "Add a literal to the rule's body that gives that argument its values.",
    },
  );
}

export class Hypotheses implements Source, Conclusions {
  /** The literals that clauses have given since the last change. */
  private consulted: Structure[] = [];
  private readonly underWay = new TermSet();

  constructor(
    readonly view: BeliefStore,
    private readonly engine: Owner,
  ) {}

  get isPartial(): boolean {
    return this.engine.publication.hasUnstored || !this.engine.keepsAll;
  }

  factsLike(pattern: Structure): Structure[] {
    const facts: Structure[] = [];
    for (const each of this.view.storedLike(pattern))
      if (each.believed && each.isFact) facts.push(each.literal);
    return facts;
  }

  samples(): Structure[] {
    return this.view.samples();
  }

  meet(predicate: Predicate): void {
    predicate.hasClauses = !predicate.present && this.view.hasClausesFor(predicate.pattern);
    this.engine.meet(predicate);
  }

  prepareForChange(): void {
    this.engine.prepareForChange();
  }

  assumed({ literal, isFact }: Belief): void {
    const { engine } = this;
    const { tables } = engine;
    engine.changeCount++;
    const predicate =
      tables.hasAll && !isOpen(literal) ? tables.for(literal) : tables.find(literal);
    if (predicate === undefined) return;
    if (isFact) return engine.maintenance.assume(predicate, predicate.keyFor(literal), STORED);
    if (predicate.hasClauses || predicate.present) return;
    predicate.hasClauses = true;
    engine.demand.replan(predicate, true);
  }

  retracted({ literal, isFact }: Belief): boolean {
    const { engine } = this;
    engine.changeCount++;
    const predicate = isFact ? engine.tables.find(literal) : undefined;
    const row = predicate?.rowOf(literal) ?? NO_ROW;
    if (row !== NO_ROW) engine.maintenance.retract([[predicate!, row]]);
    return row !== NO_ROW;
  }

  reveal(literal: Structure): Belief | undefined {
    const predicate = this.engine.tables.find(literal);
    const row = predicate?.hasUnstored ? predicate.rowOf(bare(literal)) : NO_ROW;
    return row === NO_ROW ? undefined : this.engine.publication.reveal(predicate!, row);
  }

  revealLike(pattern: Structure, bindings: Bindings, base: number): void {
    const { engine } = this;
    const predicate = engine.tables.find(pattern);
    if (predicate === undefined) return;
    const isOnDemand = engine.isOnDemand(predicate);
    if (!isOnDemand && !predicate.hasUnstored) return;
    const goal = renumbered(bindings.instance(pattern, base));
    if (isOnDemand) engine.demandForGood(goal, false);
    if (predicate.hasUnstored) this.revealRows(predicate, goal);
  }

  patterns(): Structure[] {
    const { kept, tables } = this.engine;
    const unstored = tables.all.filter(({ hasUnstored }) => hasUnstored);
    return [...new Set([...kept, ...unstored])].map(({ pattern }) => pattern);
  }

  revealRows(predicate: Predicate, pattern: Structure): void {
    const rows = predicate.rowsLike(pattern);
    for (const row of rows) this.engine.publication.reveal(predicate, row);
    if (rows.length === predicate.size) predicate.hasUnstored = false;
  }

  supports(): Supports {
    return new SupportFinder(this.view, this.engine.base);
  }

  /** Has the store's clauses answer a goal, as they would a query. */
  consult(goal: Structure): void {
    const { view, engine } = this;
    const predicate = engine.tables.for(goal);
    // A clause may ask for what rules conclude from this very goal.
    if (!this.underWay.add(goal)) return;
    try {
      for (const clause of view.storedLike(goal).filter((each) => each.believed && !each.isFact))
        this.takeAnswers(goal, clause, predicate);
    } finally {
      this.underWay.delete(goal);
    }
  }

  private takeAnswers(goal: Structure, clause: Belief, predicate: Predicate): void {
    const { view, engine } = this;
    const bindings = new Bindings(slotCount(goal));
    const base = bindings.allocate(clause.variableCount);
    if (!matches(goal, 0, clause, base, bindings)) return;
    const answers: Structure[] = [];
    const query = new Query(clause.body ?? [], view, bindings, base, engine);
    while (query.next() === "solved") answers.push(bindings.instance(goal));
    for (const each of answers) {
      if (!each.ground) {
        if (engine.kept.size > 0 && engine.current === undefined)
          throw unstorable(goal, clause.span);
        engine.demand.flounder();
      } else if (predicate.rowOf(each) === NO_ROW) {
        engine.maintenance.assume(predicate, predicate.keyFor(each), CONSULTED);
        this.consulted.push(each);
      }
    }
  }

  /** What a clause's answer depended on is not known, so any change may have made it false. */
  dropConsulted(): void {
    if (this.consulted.length === 0) return;
    const { tables, maintenance } = this.engine;
    const facts = this.consulted.splice(0).flatMap((each): Fact[] => {
      const predicate = tables.for(each);
      const row = predicate.rowOf(each);
      return row !== NO_ROW && predicate.flags[row]! & CONSULTED ? [[predicate, row]] : [];
    });
    maintenance.retract(facts);
  }
}
