/*
 * The rule engine. It works bottom-up on tables of interned tuples, and only on what is new. A rule either always
 * applies, or is guarded by goals, which are rows too (shape.ts). Some goals stand, and what follows for them is
 * kept up to date; a question's goals pass with it, and only its conclusions stay. maintenance.ts takes back what
 * has lost its support, negation.ts decides absences, and publication.ts makes beliefs of rows.
 */
import type { BeliefStore } from "../../beliefs/store.js";
import { inBulk } from "../../kernel/bulk.js";
import type { Limits } from "../../kernel/limits.js";
import { INTERNAL } from "../../logic/formula.js";
import { atomOf } from "../../logic/literal.js";
import { functor, type Structure } from "../../logic/term.js";
import { Agenda, type Working } from "./agenda.js";
import type { Delegate } from "./delegate.js";
import { type Asking, Demand } from "./demand.js";
import { type Concluding, Firing } from "./firing.js";
import { Growth } from "./growth.js";
import { Hypotheses } from "./hypotheses.js";
import { Maintenance } from "./maintenance.js";
import { Narrator } from "./narrator.js";
import { type Deciding, Negation } from "./negation.js";
import { type Fact, type Predicate, PROMPTED } from "./predicate.js";
import { QueryServer } from "./query-server.js";
import { Publication } from "./publication.js";
import { RuleBase } from "./rule-base.js";
import { isOpen, premise, type Rule, rule } from "./rule.js";
import { Evaluation, type Purpose, Shape } from "./shape.js";
import { Strata } from "./strata.js";
import { NO_ROW, type Table } from "./table.js";
import { Tables } from "./tables.js";
import type { Warnings } from "./warnings.js";

/** Every evaluation has this goal. A rule serves it if all its conclusions may be needed, whatever is asked. */
export const ANY_GOAL = functor("any goal", 0, INTERNAL).atom!;

/** Work that must wait until nothing more follows in the strata beneath a predicate. */
export interface Task {
  readonly predicate: Predicate;
  /** Returns whether it has done all that it had to. */
  run(): boolean;
}

/** How many steps of joins make one slice of work. */
const SLICE = 20_000;
/** The goals of past questions are dropped when there are more than this, and several times what one has had. */
const MOST_PAST_GOALS = 10_000;
/** Garbage is collected after so many goals and losses, and as many again as there were rows. */
const COLLECTION_INTERVAL = 1000;

export class Engine implements Working, Asking, Deciding, Concluding {
  readonly tables: Tables;
  readonly hypotheses: Hypotheses;
  readonly publication: Publication;
  readonly maintenance: Maintenance;
  readonly negation = new Negation(this);
  readonly growth: Growth;
  readonly narrator: Narrator;
  readonly firing: Firing;
  readonly deducer = new QueryServer(this);
  base: RuleBase;
  demand: Demand;
  standing: Evaluation;
  /** The question that is being worked on. */
  current: Evaluation | undefined = undefined;
  delegate: Delegate | undefined = undefined;
  isThorough = false;
  /** The predicates that are kept complete: all of them while conclusions are few, and then those that are heeded. */
  readonly kept = new Set<Predicate>();
  readonly tasks = new Set<Task>();
  /** What some predicates depend on other than through rules. */
  readonly readings = new Map<Predicate, readonly Predicate[]>();
  /** Grows whenever a hypothesis or a rule comes or goes. */
  changeCount = 0;
  /** Whether it has stopped at the end of a slice. */
  isPaused = false;
  /** Whether conclusions have been few enough for all the kept predicates to be complete. */
  keepsAll = true;
  private readonly agenda: Agenda;
  private lazyStrata: Strata | undefined = undefined;
  private reviewedCount = 0;
  private hasAnyGoal = false;
  /** How many delegates and tasks are at work, one within another. */
  private depth = 0;
  private isJoining = false;
  private epoch = 0;
  private askerCount = 0;
  private latest: Evaluation | undefined = undefined;
  private pastGoalCount = 0;
  private mostGoalCount = 0;
  /** How many goals and superseded rows there have been since the last collection, less the losses before it. */
  litter = 0;
  private litterLimit: number | undefined = undefined;

  constructor(
    readonly store: BeliefStore,
    readonly limits: Limits,
    readonly warnings: Warnings,
  ) {
    this.hypotheses = new Hypotheses(store, this);
    this.tables = new Tables(this.hypotheses);
    this.narrator = new Narrator(store, this.tables, warnings);
    this.base = new RuleBase(this.tables);
    this.demand = new Demand(this.base, this);
    this.agenda = new Agenda(this.tables, this);
    this.publication = new Publication(store, this.tables);
    this.maintenance = new Maintenance(this.base, this.publication);
    this.growth = new Growth(limits, warnings);
    this.firing = new Firing(this);
    this.standing = this.newEvaluation();
    store.conclusions = this.hypotheses;
  }

  get strata(): Strata {
    return (this.lazyStrata ??= new Strata(this.base, this.readings));
  }

  /** Whether all that follows for the standing goals has been drawn. */
  get isSettled(): boolean {
    return (
      this.reviewedCount === this.changeCount &&
      this.agenda.isEmpty &&
      !this.isPaused &&
      this.tasks.size === 0
    );
  }

  /** Whether it is in the middle of a join, and so can be read but not asked. */
  get isBusy(): boolean {
    return this.isJoining;
  }

  get isNested(): boolean {
    return this.depth > 0;
  }

  addRule(added: Rule): void {
    const mentions = this.base.add(added);
    this.lazyStrata = undefined;
    this.demand.adopt(added, mentions);
    for (const { term } of mentions.servers) {
      this.hasAnyGoal ||= term === ANY_GOAL;
      for (const each of isOpen(term) ? this.tables.all : [this.tables.for(term as Structure)])
        if (!isOpen(term) || !each.isHidden) this.markSought(each, added.use === "look");
    }
    if (!added.isTemporary && added.use !== "record" && added.use !== "seek") this.changeCount++;
  }

  /** Takes some rules away, with whatever followed only by them. */
  removeRules(isRemoved: (rule: Rule) => boolean): void {
    if (!this.base.rules.some(isRemoved)) return;
    this.prepareForChange();
    this.restart(isRemoved);
    this.changeCount++;
    this.maintenance.review(this.rowsWhere((predicate, row) => predicate.heightOf(row) > 0));
  }

  /** Has the goals of a predicate recorded from now on. */
  markSought(predicate: Predicate, isCostly = false): void {
    const isNews = !predicate.isSought || (isCostly && !predicate.isCostly);
    predicate.isSought = true;
    predicate.isCostly ||= isCostly;
    if (isNews) this.demand.replan(predicate, true);
  }

  /** Is told of each predicate as its table is made. */
  meet(predicate: Predicate): void {
    const { pattern, present, isHidden } = predicate;
    const { open } = this.base.servers;
    if (open.length > 0 && !isHidden)
      this.markSought(
        predicate,
        open.some(({ rule }) => rule.use === "look"),
      );
    if (present)
      this.addRule(rule({ head: pattern, conditions: [premise(present.pattern)], use: "seek" }));
    else this.delegate?.meet(predicate);
  }

  /** Keeps a predicate complete, for as long as conclusions are few or it is heeded. */
  keep(predicate: Predicate): void {
    this.kept.add(predicate);
    if (this.keepsAll || predicate.isHeeded) this.demand.seek(predicate.pattern, true, ["derive"]);
  }

  /** From now on, each conclusion of a kept predicate is stored as it is drawn. Those that hold already are no news. */
  heed(predicate: Predicate): void {
    if (predicate.isHeeded) return;
    if (this.isOnDemand(predicate)) this.demandForGood(predicate.pattern, false);
    this.hypotheses.revealRows(predicate, predicate.pattern);
    predicate.isHeeded = true;
  }

  /** Whether a predicate's conclusions must be demanded before they are read. In the middle of a join they cannot be. */
  isOnDemand(predicate: Predicate): boolean {
    return !this.keepsAll && !this.isJoining && !predicate.isHeeded && this.kept.has(predicate);
  }

  /** Draws the conclusions that match a goal, and keeps them up to date for a while. Returns false after a slice. */
  demandForGood(goal: Structure, isPaced: boolean): boolean {
    for (;;) {
      this.seek(goal, true, ["derive"]);
      if (this.isSettled) return true;
      const { epoch } = this;
      if (!this.settle(isPaced)) return false;
      if (this.epoch === epoch) return true;
    }
  }

  holds(literal: Structure): boolean {
    return (this.tables.find(literal)?.rowOf(literal) ?? NO_ROW) !== NO_ROW;
  }

  /** Draws all that follows for the standing goals. If it `isPaced`, it returns false after a slice of that. */
  settle(isPaced = false): boolean {
    if (this.current) this.run(false);
    if (!this.isPaused && this.depth === 0) {
      this.collectIfDue();
      this.growth.renew();
      this.publication.renew();
      if (this.hasTooMany) this.keepOnlyHeeded();
      this.review();
    }
    return this.run(isPaced);
  }

  /** Begins a question, on an engine that is settled. It is the current one until `run` returns true. */
  begin(): Evaluation {
    if (this.depth === 0) {
      if (this.pastGoalCount > Math.max(MOST_PAST_GOALS, 4 * this.mostGoalCount))
        this.dropPastGoals();
      if (this.kept.size === 0 && !this.negation.hasAny) this.growth.cutOff.clear();
    }
    this.narrator.attune();
    return (this.current = this.latest = this.newEvaluation());
  }

  /** Goes on with an earlier question, on an engine that is settled. Returns false if it must begin again. */
  resume(evaluation: Evaluation): boolean {
    const isIntact =
      evaluation.epoch === this.epoch && evaluation.lossCount === this.maintenance.lossCount;
    if (isIntact) this.enter(evaluation);
    return isIntact;
  }

  /** Asks for the instances of a goal, for the current question or for good. */
  seek(goal: Structure, isStanding: boolean, purposes?: readonly Purpose[]): void {
    const evaluation = isStanding ? this.standing : this.current!;
    const { goalCount } = evaluation;
    this.demand.seek(goal, isStanding, purposes);
    if (evaluation.goalCount > goalCount || !this.tables.for(goal).isSought) this.litter++;
  }

  /** Works until nothing more follows, which ends the current question, or until a slice is over. */
  run(isPaced: boolean): boolean {
    const { tables, agenda } = this;
    this.narrator.attune();
    tables.fuel = SLICE;
    let hasTakenLong = this.isPaused;
    this.isPaused = false;
    try {
      while (!inBulk(this.publication.isCrowded && hasTakenLong, () => this.work())) {
        hasTakenLong = true;
        if (this.hasTooMany && !this.current && this.depth === 0) this.keepOnlyHeeded();
        else if (isPaced && this.depth === 0) return !(this.isPaused = true);
        tables.fuel = SLICE;
      }
    } catch (error) {
      // What was left to do would only fail again.
      if (this.depth === 0) this.restart();
      else agenda.clear();
      this.current = undefined;
      throw error;
    }
    this.leave();
    return true;
  }

  complete(): void {
    const { fuel } = this.tables;
    do this.tables.fuel = SLICE;
    while (!this.work());
    this.tables.fuel = fuel;
  }

  /** To be called before a hypothesis changes. Work that has paused cannot go on from other premises than it had. */
  prepareForChange(): void {
    if (!this.isPaused) return;
    if (this.current) return void this.run(false);
    do this.tables.fuel = SLICE;
    while (!this.agenda.finishRow());
  }

  /** Forgets what holds, among some predicates, only because a goal mentioned a value. No query may be under way. */
  forgetPrompted(predicates: readonly Predicate[]): void {
    const isPrompted = (predicate: Predicate, row: number): boolean =>
      (predicate.flags[row]! & PROMPTED) !== 0;
    const rows = this.rowsWhere(
      isPrompted,
      predicates.filter(({ hasPrompted }) => hasPrompted),
    );
    for (const each of predicates) each.hasPrompted = false;
    if (rows.length === 0) return;
    this.maintenance.retract(rows, "forgotten");
    if (this.standing.goalCount > 0) this.restart();
  }

  /** Whether so many goals have been asked that it is time to tidy. */
  get isUntidy(): boolean {
    return !this.isPaused && this.depth === 0 && !this.isJoining && this.isLittered(1);
  }

  /** Forgets all that is there only for the sake of past goals. No query may be under way. */
  tidy(): void {
    this.settle();
    const isKept = ([absence]: Fact): boolean =>
      absence.isHidden && this.keepsAll && this.kept.size > 0;
    this.maintenance.retract(
      this.negation.all().filter((each) => !isKept(each)),
      "forgotten",
    );
    this.forgetPrompted(this.tables.all);
    this.collect(({ isTemporary }) => isTemporary === true);
    this.run(false);
  }

  mayBeIncomplete(predicate: Predicate): boolean {
    const { cutOff } = this.growth;
    return cutOff.size > 0 && this.strata.cone(predicate).some((each) => cutOff.has(each));
  }

  leaveUndefined(absence: Structure): void {
    const { name } = atomOf(absence.args[0] as Structure).functor;
    this.warnings.warn(`nonderivable(${name}) is left unknown, since it depends on itself`);
  }

  allowsGoal(goal: Structure, predicate: Predicate): boolean {
    const isAllowed = this.growth.allows(goal);
    if (!isAllowed) this.growth.cutOff.add(predicate);
    return isAllowed;
  }

  takeUp(shape: Shape, row: number, evaluation: Evaluation): void {
    const { predicate, purpose, isStanding } = shape;
    if (!shape.isPrepared) this.demand.prepare(shape);
    if (this.hasAnyGoal && !evaluation.hasAnyGoal) {
      evaluation.hasAnyGoal = true;
      this.demand.seek(ANY_GOAL, isStanding);
    }
    if (purpose === "forward") return;
    if (predicate.present !== undefined) {
      if (!shape.isGround) return;
      const rows = evaluation.doubts.get(shape);
      return void (rows ? rows.push(row) : evaluation.doubts.set(shape, [row]));
    }
    const isDelegated = purpose === "consult" || predicate.isDelegated;
    const isTold =
      !isStanding &&
      !predicate.isHidden &&
      (this.tables.isNarrating || evaluation.goals !== undefined);
    if (!isDelegated && !isTold) return;
    const goal = shape.goalWith(shape.keyOf(row));
    if (isDelegated) evaluation.delegated.push([goal, purpose]);
    if (isTold) evaluation.goals?.push(goal);
    if (isTold && purpose === "derive") this.narrator.wonder(goal);
    this.narrator.tell();
  }

  catchUp(): void {
    if (this.maintenance.hasRefuted) this.maintenance.withdrawRefuted();
    if (this.maintenance.unblocked.length > 0) this.negation.reconsider();
  }

  replan(table: Table): void {
    this.demand.replan(table);
    if (!(table instanceof Shape)) this.base.replan(table as Predicate);
  }

  /** Returns false if the fuel is spent. */
  private work(): boolean {
    do {
      this.isJoining = true;
      try {
        if (!this.agenda.drain()) return false;
      } finally {
        this.isJoining = false;
      }
    } while (this.attend());
    return true;
  }

  /** Does the next thing that had to wait for the joins. Returns false if there is none. */
  private attend(): boolean {
    this.narrator.tell();
    const evaluations = this.current ? [this.current, this.standing] : [this.standing];
    for (const evaluation of evaluations) if (this.repeatLate(evaluation)) return true;
    for (const evaluation of evaluations) if (this.applyGeneralities(evaluation)) return true;
    // A delegate may ask questions of its own, which are not to take up its fellows.
    for (const { delegated } of this.depth > 0 ? evaluations.slice(0, -1) : evaluations) {
      const goals = delegated.splice(0);
      for (const [goal, purpose] of goals)
        this.nested(() =>
          purpose === "consult" ? this.hypotheses.consult(goal) : this.delegate!.serve(goal),
        );
      if (goals.length > 0) return true;
    }
    return this.attendToLowest(evaluations);
  }

  /** It is done again whenever there are more goals, rows or generalities than there were. */
  private applyGeneralities(evaluation: Evaluation): boolean {
    const { generalities, goalCount } = evaluation;
    if (generalities.size === 0 || this.growth.isExhausted) return false;
    const extent = this.tables.all.reduce(
      (sum, { count }) => sum + count,
      goalCount + generalities.values().flat().length,
    );
    if (extent === evaluation.appliedAt) return false;
    evaluation.appliedAt = extent;
    this.delegate!.applyGeneralities(evaluation);
    return true;
  }

  private repeatLate(evaluation: Evaluation): boolean {
    const { late } = this.demand;
    if (evaluation.lateCount === late.length) return false;
    const versions = new Set(late.slice(evaluation.lateCount));
    evaluation.lateCount = late.length;
    for (const each of [...versions].reverse())
      if (each.shape ? evaluation.shapes.has(each.shape) : evaluation === this.standing)
        this.agenda.repeat(each, evaluation);
    return true;
  }

  /** Of the doubts and the tasks, deals with those in the lowest stratum. */
  private attendToLowest(evaluations: readonly Evaluation[]): boolean {
    let lowest: { level: number; work: () => void } | undefined;
    const weigh = (predicate: Predicate, work: () => void): void => {
      const level = this.strata.of(predicate);
      if (!lowest || level < lowest.level) lowest = { level, work };
    };
    for (const { doubts } of evaluations) {
      for (const [shape, rows] of doubts) {
        if (rows.length === 0) doubts.delete(shape);
        else weigh(shape.predicate, () => this.negation.decide(shape, rows));
      }
    }
    for (const task of this.publication.isWithholding ? [] : this.tasks)
      weigh(task.predicate, () => {
        this.tasks.delete(task);
        if (!this.nested(() => task.run())) this.tasks.add(task);
      });
    lowest?.work();
    return lowest !== undefined;
  }

  /** Sets the current question aside for some work that may ask others. */
  private nested<Result>(work: () => Result): Result {
    const { current, tables } = this;
    const { fuel } = tables;
    this.leave();
    this.depth++;
    try {
      return work();
    } finally {
      this.depth--;
      tables.fuel = fuel - SLICE / 20;
      if (current) this.enter(current);
    }
  }

  private enter(evaluation: Evaluation): void {
    if (this.latest !== evaluation)
      for (const each of evaluation.shapes) each.asker = evaluation.asker;
    this.agenda.rewind(evaluation.journalLength);
    this.pastGoalCount -= evaluation.goalCount;
    this.current = this.latest = evaluation;
  }

  private leave(): void {
    const { current } = this;
    if (!current) return;
    current.journalLength = this.agenda.mark();
    current.lossCount = this.maintenance.lossCount;
    this.pastGoalCount += current.goalCount;
    this.mostGoalCount = Math.max(this.mostGoalCount, current.goalCount);
    this.current = undefined;
  }

  private newEvaluation(): Evaluation {
    const evaluation = new Evaluation(this.tables.dictionary.idOf(this.askerCount++), this.epoch);
    evaluation.lateCount = this.demand.late.length;
    this.pastGoalCount++;
    return evaluation;
  }

  /** After a change, has whatever was worked out without rules worked out again. */
  private review(): void {
    if (this.reviewedCount === this.changeCount) return;
    this.reviewedCount = this.changeCount;
    this.hypotheses.dropConsulted();
    this.negation.review();
    for (const shape of this.standing.shapes) {
      if (shape.purpose !== "consult" && !shape.predicate.isDelegated) continue;
      for (let row = 0; row < shape.cursor; row++)
        if (shape.holds(row))
          this.standing.delegated.push([shape.goalWith(shape.keyOf(row)), shape.purpose]);
    }
  }

  /** Whether it is time to stop keeping every predicate complete. */
  get hasTooMany(): boolean {
    return this.keepsAll && this.publication.isCrowded && this.kept.size > 0;
  }

  private keepOnlyHeeded(): void {
    this.keepsAll = false;
    this.store.deducer = this.deducer;
    this.restart();
  }

  private dropPastGoals(): void {
    for (const each of this.demand.shapes) {
      if (each.isStanding) continue;
      each.compact("none");
      each.asker = NO_ROW;
    }
    this.agenda.clear();
    this.epoch++;
    this.askerCount = 1;
    this.pastGoalCount = this.mostGoalCount = 0;
  }

  /** Drops every goal and every join, and some rules. It then asks again for what is to be kept. */
  private restart(isRemoved?: (rule: Rule) => boolean, between?: () => void): void {
    const rules = this.base.rules.filter((each) => !isRemoved?.(each));
    const { changeCount } = this;
    this.agenda.clear();
    this.maintenance.unblocked.length = 0;
    between?.();
    this.base = this.maintenance.base = new RuleBase(this.tables);
    this.demand = new Demand(this.base, this);
    this.epoch++;
    this.askerCount = this.pastGoalCount = this.mostGoalCount = 0;
    this.standing = this.newEvaluation();
    this.current = this.latest = this.lazyStrata = undefined;
    this.isPaused = false;
    this.growth.cutOff.clear();
    for (const each of rules) this.addRule(each);
    this.changeCount = changeCount;
    for (const each of this.kept) this.keep(each);
    this.negation.unguard();
    if (this.reviewedCount !== changeCount || this.kept.size > 0) this.negation.review();
  }

  /** Whether goals and losses have piled up, so many times over, since the last collection. */
  private isLittered(times: number): boolean {
    const litter = this.litter + this.maintenance.lossCount;
    if (litter < COLLECTION_INTERVAL) return false;
    this.litterLimit ??=
      2 * COLLECTION_INTERVAL +
      this.tables.all.reduce((sum, { size }) => sum + size + 1, this.base.rules.length);
    return litter > times * this.litterLimit;
  }

  private collectIfDue(): void {
    if (this.isLittered(2)) this.collect();
  }

  private collect(isRemoved?: (rule: Rule) => boolean): void {
    const isNeeded = (each: Predicate): boolean =>
      each.isSought ||
      each.isHeeded ||
      each.isHidden ||
      this.base.readers.has(each) ||
      this.base.concluders.has(each);
    this.restart(isRemoved, () => this.tables.sweep(isNeeded));
    this.litter = -this.maintenance.lossCount;
    this.litterLimit = undefined;
  }

  private rowsWhere(
    test: (predicate: Predicate, row: number) => boolean,
    among: readonly Predicate[] = this.tables.all,
  ): Fact[] {
    const found: Fact[] = [];
    for (const predicate of among)
      for (let row = 0; row < predicate.count; row++)
        if (predicate.holds(row) && test(predicate, row)) found.push([predicate, row]);
    return found;
  }
}
