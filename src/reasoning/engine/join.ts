/*
 * A join finds each way to meet some conditions, by nested loops that are kept on an explicit stack so that
 * it can pause. The values of variables are ids in numbered registers. These steps work on ids alone; those
 * in term-steps.ts work on terms.
 */
import { subsets } from "../../kernel/sets.js";
import { isSet } from "../../logic/formula.js";
import type { Fact, Predicate } from "./predicate.js";
import { extended, type Index, NO_ROW, type Table } from "./table.js";
import type { Tables } from "./tables.js";

export interface Step {
  /** Whether it can succeed only once, so that backtracking passes over it. */
  readonly isDeterminate: boolean;
  /** Finds its first way to succeed, or its next. */
  advance(isFirst: boolean): boolean;
}

/** A step whose success rests on some rows. */
export interface Reading {
  /** The greatest height among those rows. */
  readonly height: number;
  /** The sets of rows, any of which would do. The first has that height. */
  premises(): Fact[][];
}

export class Join {
  readonly steps: Step[] = [];
  readonly readings: Reading[] = [];
  /** The rows that it starts from, if it starts from any: from this one up to the next. */
  given = NO_ROW;
  givenEnd = NO_ROW;
  givenTable: Table | undefined = undefined;
  /** The step that finds the head's row, in a join that does so. */
  headStep: { readonly fact: Fact } | undefined = undefined;
  /** The registers that hold the head's arguments, in a join that builds a ground head. */
  head: number[] | undefined = undefined;
  /** The variables that have values in a solution. */
  bound: number[] = [];
  isPaused = false;
  /** For each level, and for the end, the latest level before it that may have another way to succeed. */
  private readonly retreats = [-1];
  private level = 0;
  private isFirst = true;

  constructor(
    readonly tables: Tables,
    readonly registers: number[],
    /**
     * A join that derives sees only the rows that the rules have been given, so that it finds each derivation
     * once, from its newest premise: semi-naive evaluation. Only such a join pauses.
     */
    readonly isDeriving: boolean,
  ) {}

  add(step: Step): void {
    this.retreats.push(step.isDeterminate ? this.retreats.at(-1)! : this.steps.length);
    this.steps.push(step);
  }

  start(table: Table | undefined, given: number, givenEnd = given + 1): this {
    this.givenEnd = givenEnd;
    this.givenTable = table;
    this.given = given;
    this.level = 0;
    this.isFirst = true;
    return this;
  }

  /** It finds no more solutions until it is started again. */
  stop(): void {
    this.level = -1;
  }

  /** Finds the next solution. After false, the join is either over or paused. */
  next(): boolean {
    const { steps, retreats, tables } = this;
    let { level, isFirst } = this;
    this.isPaused = false;
    while (level >= 0 && level < steps.length) {
      if (this.isDeriving && --tables.fuel < 0) {
        this.isPaused = true;
        break;
      }
      isFirst = steps[level]!.advance(isFirst);
      level = isFirst ? level + 1 : retreats[level]!;
    }
    const isSolved = level === steps.length;
    this.level = isSolved ? retreats[level]! : level;
    this.isFirst = isFirst && !isSolved;
    return isSolved;
  }

  /**
   * Finds solutions until the join is over or paused, or the buffer is full. Each is written as the head's ids and
   * the greatest height among its premises. Returns how many integers that has taken.
   */
  gather(buffer: Int32Array): number {
    const { registers } = this;
    const head = this.head!;
    const last = this.steps.at(-1);
    const innermost =
      last instanceof Scan && !last.isDeterminate && last === this.readings.at(-1)
        ? last
        : undefined;
    let length = 0;
    while (length + head.length < buffer.length && this.next()) {
      const outer = innermost ? this.heightBefore(this.readings.length - 1) : this.height;
      // Most solutions differ from the last only in the innermost scan, which needs no trip round the stack.
      do {
        for (let at = 0; at < head.length; at++) buffer[length++] = registers[head[at]!]!;
        buffer[length++] = innermost ? Math.max(outer, innermost.height) : outer;
        if (innermost === undefined || length + head.length >= buffer.length) break;
        if (!innermost.advance(false)) this.level = this.retreats[this.level]!;
      } while (this.level === this.steps.length - 1);
    }
    this.tables.fuel -= length >> 2;
    return length;
  }

  /** The greatest height among the premises of the present solution. */
  get height(): number {
    return this.heightBefore(this.readings.length);
  }

  premises(): Fact[] {
    return this.readings.flatMap((each) => each.premises()[0]!);
  }

  private heightBefore(end: number): number {
    const { readings } = this;
    let height = 0;
    for (let at = 0; at < end; at++) height = Math.max(height, readings[at]!.height);
    return height;
  }

  /** Copies some registers into a key. */
  fill(key: number[], registers: readonly number[]): number[] {
    for (let at = 0; at < registers.length; at++) key[at] = this.registers[registers[at]!]!;
    return key;
  }
}

/** Tells the trace what a scan seeks, and what it finds. */
export interface Narration {
  wonder(): void;
  recall(fact: Fact): void;
}

/** A table with up to so many rows needs no index. */
const SMALL = 64;

/** How a scan comes by its rows. */
export type Access = "given" | "key" | "index" | "all";

/** Goes through the rows of a table that agree with the registers, and puts their other columns in registers. */
export class Scan implements Step, Reading {
  isDeterminate = false;
  row = NO_ROW;
  height = 0;
  /** Rows of less height than this are passed over. */
  least = 0;
  access: Access = "all";
  /** Whether it seeks the same row every time. */
  isConstant = false;
  index: Index | undefined = undefined;
  /** The registers whose values are at the index's paths. */
  sought: number[] = [];
  /** In pairs: a column, and the register that takes its value. */
  readonly outputs: number[] = [];
  /** In pairs: a column, and the register whose value it must have. */
  readonly checks: number[] = [];
  /** In pairs: registers whose values must differ. */
  readonly apart: number[] = [];
  /** The registers that must not hold sets. */
  readonly singular: number[] = [];
  /** Whether it reads a small table as a query would, newest first. Otherwise the oldest is first. */
  readsNewestFirst = false;
  narration: Narration | undefined = undefined;
  private isDescending = false;
  private readonly key: number[] = [];
  private limit = 0;

  constructor(
    private readonly join: Join,
    readonly table: Table,
  ) {}

  get fact(): Fact {
    return [this.table as Predicate, this.row];
  }

  premises(): Fact[][] {
    return [[this.fact]];
  }

  advance(isFirst: boolean): boolean {
    const narration = this.join.tables.isNarrating ? this.narration : undefined;
    if (isFirst) narration?.wonder();
    let row = isFirst ? this.first() : this.after(this.row);
    for (; row !== NO_ROW && row < this.limit; row = this.after(row)) {
      if (!this.takes(row)) continue;
      this.row = row;
      narration?.recall(this.fact);
      return true;
    }
    return false;
  }

  private first(): number {
    const { join, table, sought } = this;
    // One key may now match several rows.
    if (this.access === "key" && table.dictionary.hasVariants)
      [this.access, this.index] = ["index", table.indexOn(sought.map((_, column) => [column]))];
    const { access } = this;
    if (access === "given") {
      this.limit = join.givenEnd;
      return join.given;
    }
    this.limit = join.isDeriving ? table.cursor : table.count;
    this.isDescending = this.readsNewestFirst && access !== "key" && this.limit <= SMALL;
    if (this.isDescending) return this.limit - 1;
    if (access === "all") return 0;
    if (access === "key")
      return this.isConstant && this.row < table.count && table.holds(this.row)
        ? this.row
        : table.find(join.fill(this.key, sought));
    const { classes, hashes } = table.dictionary;
    const index = this.index!;
    let code = 0;
    for (let at = 0; at < sought.length; at++) {
      const codes = index.paths[at]!.length === 1 ? classes : hashes;
      code = extended(code, codes[join.registers[sought[at]!]! >> 1]!);
    }
    return index.first(code, this.limit);
  }

  private after(row: number): number {
    if (this.isDescending) return row - 1;
    if (this.access === "index") return this.index!.after(row);
    return this.access === "key" ? NO_ROW : row + 1;
  }

  private takes(row: number): boolean {
    const { table, outputs, checks, apart, singular } = this;
    const { data, dictionary } = table;
    const { registers } = this.join;
    const start = row * table.width;
    const height = data[start + table.arity]!;
    if (height < this.least) return false;
    for (let at = 0; at < outputs.length; at += 2)
      registers[outputs[at + 1]!] = data[start + outputs[at]!]!;
    for (let at = this.access === "key" ? checks.length : 0; at < checks.length; at += 2)
      if (!dictionary.matches(registers[checks[at + 1]!]!, data[start + checks[at]!]!))
        return false;
    for (let at = 0; at < apart.length; at += 2)
      if (dictionary.areEqual(registers[apart[at]!]!, registers[apart[at + 1]!]!)) return false;
    for (let at = 0; at < singular.length; at++)
      if (isSet(dictionary.termOf(registers[singular[at]!]!))) return false;
    this.height = height;
    return true;
  }
}

/** Tests that two registers hold different terms. */
export class Difference implements Step {
  readonly isDeterminate = true;

  constructor(
    private readonly join: Join,
    private readonly one: number,
    private readonly other: number,
  ) {}

  advance(): boolean {
    const { registers, tables } = this.join;
    return !tables.dictionary.areEqual(registers[this.one]!, registers[this.other]!);
  }
}

/** A quorum that has more members than it needs is met in many ways. So many are listed. */
export const MOST_WAYS = 64;

/** Tests that a scan finds enough rows, leaving out those whose last column is in some registers. */
export class Count implements Step, Reading {
  readonly isDeterminate = true;
  height = 0;
  /** The rows that count, lowest first. */
  private rows: number[] = [];

  constructor(
    private readonly scan: Scan,
    private readonly needed: number,
  ) {}

  advance(): boolean {
    const { scan, needed } = this;
    const { table } = scan;
    if (table.size < needed) return false;
    const rows: number[] = (this.rows = []);
    for (let isFirst = true; scan.advance(isFirst); isFirst = false) rows.push(scan.row);
    if (rows.length < needed) return false;
    rows.sort((one, other) => table.heightOf(one) - table.heightOf(other));
    this.height = table.heightOf(rows[needed - 1]!);
    return true;
  }

  premises(): Fact[][] {
    const facts = this.rows.map((row): Fact => [this.scan.table as Predicate, row]);
    return subsets(facts, this.needed, MOST_WAYS);
  }
}
