/*
 * Negation as failure. That something is absent is a row like any other, called a default. It is assumed once
 * its goal has been asked and nothing more can be derived beneath it (Tekle and Liu 2019), and it is withdrawn,
 * with all that rests on it, if the thing turns up after all (Doyle 1979). Where rules reach their own
 * conclusions through absences, only the defaults of the well-founded model are assumed.
 */
import { complement } from "../../logic/literal.js";
import type { Structure } from "../../logic/term.js";
import type { Demand } from "./demand.js";
import type { Maintenance } from "./maintenance.js";
import { DEFAULT, type Fact, type Predicate, STORED } from "./predicate.js";
import type { Publication } from "./publication.js";
import type { RuleBase } from "./rule-base.js";
import type { Evaluation, Shape } from "./shape.js";
import { type Strata, UNSTRATIFIED } from "./strata.js";
import { DORMANT, NO_ROW } from "./table.js";
import { type Atom, GroundProgram } from "./well-founded.js";

/** What negation needs of its engine. */
export interface Deciding {
  readonly base: RuleBase;
  readonly demand: Demand;
  readonly maintenance: Maintenance;
  readonly publication: Publication;
  readonly standing: Evaluation;
  readonly strata: Strata;
  /** Whether a limit may have kept something of this predicate from being derived. */
  mayBeIncomplete(predicate: Predicate): boolean;
  /** Works, without pausing, until nothing more follows. */
  complete(): void;
  leaveUndefined(absence: Structure): void;
}

const FEW = 16;

export class Negation {
  /** For each absence that has had a default: how many of its rows are watched by standing goals. */
  private readonly guarded = new Map<Predicate, number>();
  /** While the well-founded model is being sought: the defaults that have been assumed on trial. */
  private trials: Fact[] | undefined = undefined;

  constructor(private readonly engine: Deciding) {}

  /** Decides some goals of one absence, which are rows of its shape. It stops when the fuel is spent. */
  decide(shape: Shape, rows: number[]): void {
    const { engine } = this;
    const { tables } = engine.base;
    const absence = shape.predicate;
    const present = absence.present!;
    const isOnTrial = engine.strata.of(absence) === UNSTRATIFIED;
    if (isOnTrial && !this.trials) return this.findWellFounded();
    if (engine.mayBeIncomplete(present)) rows.length = 0;
    if (!this.guarded.has(absence)) this.guarded.set(absence, 0);
    const denials = tables.find(complement(absence.pattern));
    // A question's few doubts are settled one at a time, each with its consequences, which is easier to follow.
    if (!shape.isStanding && rows.length > 1 && rows.length <= FEW) rows = rows.splice(-1);
    const key: number[] = [];
    let taken = 0;
    for (; taken < rows.length && (taken === 0 || --tables.fuel > 0); taken++) {
      const start = rows[taken]! * shape.width + 1;
      for (let at = 0; at < absence.arity; at++) key[at] = shape.data[start + at]!;
      if (this.isPresent(present, key, isOnTrial) || absence.holds(absence.find(key))) continue;
      if (denials?.size && this.isDenied(absence, key, denials)) continue;
      const row = engine.maintenance.conclude(absence, key, 0, DEFAULT, false);
      if (isOnTrial) this.trials!.push([absence, row]);
    }
    rows.splice(0, taken);
  }

  /** Asks again about the absences whose obstacles have gone. */
  reconsider(): void {
    const { maintenance, demand, standing, strata } = this.engine;
    const shapes = new Map<Predicate, Shape>();
    for (const [absence, key] of maintenance.unblocked.splice(0)) {
      if (!shapes.has(absence)) shapes.set(absence, demand.groundShape(absence, "derive", true));
      const [shape, goal, row] = [
        shapes.get(absence)!,
        [standing.asker, ...key],
        absence.find(key),
      ];
      const wasHeld =
        row !== NO_ROW && absence.heightOf(row) === DORMANT && strata.of(absence) !== UNSTRATIFIED;
      if (wasHeld || shape.find(goal) !== NO_ROW) demand.repeat(shape, goal);
    }
  }

  /**
   * After a change: has standing goals watch for whatever would refute the defaults that questions have left.
   * Defaults that are not stratified cannot be kept true that way, so they are dropped.
   */
  review(): void {
    const { demand, maintenance, standing, strata } = this.engine;
    for (const [absence, first] of this.guarded) {
      const isUnstratified = strata.of(absence) === UNSTRATIFIED;
      if (first === absence.count && !isUnstratified) continue;
      const shape = demand.groundShape(absence, "derive", true);
      const defaults = defaultsOf(absence, first);
      this.guarded.set(absence, absence.count);
      if (!isUnstratified) {
        for (const [, row] of defaults)
          demand.add(shape, [standing.asker, ...absence.keyOf(row)], false);
        continue;
      }
      maintenance.retract(defaults);
      for (let row = 0, { count } = shape; row < count; row++)
        if (shape.holds(row)) demand.repeat(shape, shape.keyOf(row));
    }
  }

  /** The standing goals have been dropped, or the rules have changed, so no default is known to be watched. */
  unguard(): void {
    for (const absence of this.guarded.keys()) this.guarded.set(absence, 0);
  }

  /** Every default that holds. */
  all(): Fact[] {
    return [...this.guarded.keys()].flatMap((absence) => defaultsOf(absence, 0));
  }

  get hasAny(): boolean {
    return this.guarded.size > 0;
  }

  /** A row that is there only on trial settles nothing. */
  private isPresent(present: Predicate, key: readonly number[], isOnTrial: boolean): boolean {
    const row = present.find(key);
    if (!present.holds(row)) return false;
    return !isOnTrial || present.heightOf(row) === 0 || (present.flags[row]! & STORED) !== 0;
  }

  /** Whether revision has concluded that the default is false. */
  private isDenied(absence: Predicate, key: readonly number[], denials: Predicate): boolean {
    const literal = absence.literalWith(key.map((id) => absence.dictionary.termOf(id)));
    return denials.rowOf(complement(literal)) !== NO_ROW;
  }

  /**
   * Assumes every doubtful default on trial, which derives all that could be true. The derivations among those
   * rows make a ground program, and the defaults that are not true in its model are taken back.
   */
  private findWellFounded(): void {
    const { engine } = this;
    engine.publication.withholding(() => {
      const trials: Fact[] = (this.trials = []);
      let rejected = trials;
      try {
        engine.complete();
        const values = this.solve(trials);
        const undecided = trials.find((_, at) => values[at] === undefined);
        if (undecided) engine.leaveUndefined(undecided[0].literalAt(undecided[1]));
        rejected = trials.filter((_, at) => values[at] !== true);
      } finally {
        engine.maintenance.retract(rejected, "forgotten");
        // Every absence that these rows stood in the way of has just been decided.
        engine.maintenance.unblocked.length = 0;
        this.trials = undefined;
      }
    });
  }

  private solve(trials: readonly Fact[]): (boolean | undefined)[] {
    const { base, strata } = this.engine;
    const program = new GroundProgram();
    const atoms = new Map<Predicate, Map<number, Atom>>();
    const unexplored: [Fact, Atom][] = [];
    const atomFor = (fact: Fact): Atom => {
      const [predicate, row] = fact;
      if (!atoms.has(predicate)) atoms.set(predicate, new Map());
      const byRow = atoms.get(predicate)!;
      if (!byRow.has(row)) unexplored.push([fact, byRow.set(row, program.atom()).get(row)!]);
      return byRow.get(row)!;
    };
    const defaults = trials.map(atomFor);
    for (const [[absence, row], atom] of unexplored.splice(0)) {
      const found = absence.present!.find(absence.keyOf(row));
      const isPossible = absence.present!.holds(found);
      program.addAbsence(atom, isPossible ? atomFor([absence.present!, found]) : program.atom());
    }
    for (const [fact, atom] of unexplored) {
      const [predicate, row] = fact;
      const isCertain =
        predicate.heightOf(row) === 0 ||
        predicate.flags[row]! & STORED ||
        strata.of(predicate) !== UNSTRATIFIED;
      if (isCertain) program.addClause(atom, []);
      else
        for (const { premises } of base.derivationsOf(fact))
          program.addClause(atom, premises.map(atomFor));
    }
    program.solve();
    return defaults.map(({ value }) => value);
  }
}

function defaultsOf(absence: Predicate, first: number): Fact[] {
  const found: Fact[] = [];
  for (let row = first; row < absence.count; row++)
    if (absence.holds(row) && absence.flags[row]! & DEFAULT) found.push([absence, row]);
  return found;
}
