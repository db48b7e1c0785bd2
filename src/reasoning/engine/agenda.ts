/* Gives each new row to the versions of the rules that read it. This is the engine's inner loop. */
import type { Demand, Trigger } from "./demand.js";
import type { Firing } from "./firing.js";
import type { Join } from "./join.js";
import { type Evaluation, Shape } from "./shape.js";
import { NO_ROW, type Table } from "./table.js";
import type { Tables } from "./tables.js";
import type { Version } from "./version.js";

/** What the agenda needs of its engine. */
export interface Working {
  readonly demand: Demand;
  readonly standing: Evaluation;
  readonly current: Evaluation | undefined;
  readonly firing: Firing;
  /** Is given each new goal of an evaluation that is under way, before the rules are. */
  takeUp(shape: Shape, row: number, evaluation: Evaluation): void;
  /** Is called between rows, when no join is under way. */
  catchUp(): void;
  /** Is told of a table that has grown so much that the joins which read it should be ordered afresh. */
  replan(table: Table): void;
}

/** A table is worth planning for again when it has grown by this factor, and by more than a few rows. */
const GROWTH = 4;
const FEW = 32;

/** A few new rows are given out one at a time, each to all its triggers. Many go to one trigger after another. */
const FEWEST_IN_BATCH = 64;
const MOST_IN_BATCH = 2048;
const MOST_TRIGGERS_IN_BATCH = 16;

const NO_TRIGGERS: readonly Trigger[] = [];

export class Agenda {
  /** Where the cursors of tables stood, so that an evaluation which has stopped can be given the rows that it missed. */
  journal: (readonly [Table, number])[] = [];
  private readonly journalled = new Set<Table>();
  /** Triggers to run on rows that have been given out already, the next one last. */
  private readonly repeats: (readonly [Trigger, Table | undefined, number])[] = [];
  /** The table whose rows are being given out, as far as `end`. */
  private table: Table | undefined = undefined;
  private end = 0;
  /** The rows in hand, their triggers, and how many of those have been started. */
  private rowTable: Table | undefined = undefined;
  private row = NO_ROW;
  private rowEnd = NO_ROW;
  private triggers = NO_TRIGGERS;
  private started = 0;
  private version: Version | undefined = undefined;
  private join: Join | undefined = undefined;

  constructor(
    private readonly tables: Tables,
    private readonly engine: Working,
  ) {}

  get isEmpty(): boolean {
    return (
      this.table === undefined &&
      this.isBetweenRows &&
      this.repeats.length === 0 &&
      this.tables.agenda.length === 0
    );
  }

  get isBetweenRows(): boolean {
    return this.join === undefined && this.started >= this.triggers.length;
  }

  /** Works until no row is left, and returns true, or until the fuel is spent. */
  drain(): boolean {
    while (this.finishRow()) {
      if (--this.tables.fuel < 0) return false;
      if (!this.takeRow()) return true;
    }
    return false;
  }

  /** Runs the rest of the triggers of the row in hand. Returns false if the fuel is spent first. */
  finishRow(): boolean {
    const { engine } = this;
    for (;;) {
      const { join, version } = this;
      if (join !== undefined) {
        while (join.next()) engine.firing.fire(version!, join);
        if (join.isPaused) return false;
        this.join = undefined;
      }
      if (this.started >= this.triggers.length) return true;
      this.start(this.triggers[this.started++]!);
    }
  }

  /** Has a version run again for each of an evaluation's goals that it has missed. */
  repeat(version: Version, { asker }: Evaluation): void {
    const { shape } = version;
    const trigger = { version, position: -1 };
    if (!shape) return void this.repeats.push([trigger, undefined, NO_ROW]);
    for (let row = shape.cursor - 1; row >= 0; row--)
      if (shape.data[row * shape.width] === asker && shape.holds(row))
        this.repeats.push([trigger, shape, row]);
  }

  /** Returns the place in the journal from which an evaluation that stops now is to go on. */
  mark(): number {
    if (this.journalled.size > 0) this.journalled.clear();
    return this.journal.length;
  }

  rewind(mark: number): void {
    for (const [table, cursor] of this.journal.slice(mark)) {
      table.cursor = Math.min(table.cursor, cursor);
      table.enqueue();
    }
  }

  /** Drops all that was to be done. */
  clear(): void {
    for (let table = this.table; (table ??= this.tables.agenda.shift()); table = undefined) {
      table.isQueued = false;
      table.cursor = table.count;
    }
    this.table = this.join = this.version = this.rowTable = undefined;
    this.triggers = NO_TRIGGERS;
    this.repeats.length = 0;
    this.journal = [];
    this.journalled.clear();
  }

  private start({ version, position }: Trigger): void {
    const { shape } = version;
    const evaluation = version.isStanding ? this.engine.standing : this.engine.current;
    if (evaluation === undefined || (shape !== undefined && shape.asker !== evaluation.asker))
      return;
    this.version = version;
    this.join = version.joinFrom(position).start(this.rowTable, this.row, this.rowEnd);
    this.join.registers[version.asker] = evaluation.asker;
  }

  private takeRow(): boolean {
    const { engine } = this;
    engine.catchUp();
    this.started = 0;
    this.triggers = NO_TRIGGERS;
    if (this.repeats.length > 0) {
      const [trigger, table, row] = this.repeats.pop()!;
      [this.triggers, this.rowTable, this.row, this.rowEnd] = [[trigger], table, row, row + 1];
      return true;
    }
    if ((this.table === undefined || this.table.cursor >= this.end) && !this.takeTable())
      return false;
    const table = (this.rowTable = this.table!);
    const row = (this.row = table.cursor);
    const open = engine.demand.openTriggersOn(table);
    const isBatch =
      this.end - row >= FEWEST_IN_BATCH &&
      open.length === 0 &&
      (engine.demand.triggersOn(table)?.all.length ?? 0) <= MOST_TRIGGERS_IN_BATCH;
    table.cursor = this.rowEnd = isBatch ? Math.min(this.end, row + MOST_IN_BATCH) : row + 1;
    if (table instanceof Shape) this.takeUp(table);
    const dispatch = engine.demand.triggersOn(table);
    const own = (isBatch ? dispatch?.all : dispatch?.forRow(table, row)) ?? NO_TRIGGERS;
    this.triggers = open.length === 0 ? own : [...open, ...own];
    return true;
  }

  private takeUp(shape: Shape): void {
    const { engine } = this;
    const evaluation = shape.isStanding ? engine.standing : engine.current;
    for (let row = this.row; row < this.rowEnd; row++)
      if (shape.data[row * shape.width] === evaluation?.asker && shape.holds(row))
        engine.takeUp(shape, row, evaluation!);
  }

  /** Tables take turns, each with the rows that it had as its turn began. So short proofs tend to come first. */
  private takeTable(): boolean {
    const { demand } = this.engine;
    for (let table; (table = this.table = this.tables.agenda.shift());) {
      table.isQueued = false;
      this.end = table.count;
      if (table.size > GROWTH * table.plannedSize + FEW) {
        table.plannedSize = table.size;
        this.engine.replan(table);
      }
      if (table.cursor === table.count) continue;
      if (table instanceof Shape) return true;
      if (!this.journalled.has(table)) this.journal.push([table, table.cursor]);
      this.journalled.add(table);
      if (demand.triggersOn(table) ?? demand.openTriggersOn(table).length > 0) return true;
      table.cursor = table.count;
    }
    return false;
  }
}
