/* The solutions of internal actions that may have very many. Each is made when a query comes to it. */
import type { Options } from "../../logic/goal.js";
import { listOf } from "../../logic/list.js";
import { type Term, text } from "../../logic/term.js";

export interface Rows {
  readonly length: number;
  at(index: number): readonly Term[] | undefined;
}

/** Each row as a list of its values in some columns. */
export class RowOptions implements Options {
  readonly length: number;

  constructor(
    readonly rows: Rows,
    readonly columns: readonly boolean[],
  ) {
    this.length = rows.length;
  }

  at(index: number): Term {
    return listOf(this.rows.at(index)!.filter((_, column) => this.columns[column]));
  }
}

export class Range implements Options {
  constructor(
    private readonly start: number,
    private readonly step: number,
    readonly length: number,
  ) {}

  at(index: number): number {
    return this.start + index * this.step;
  }
}

export interface Chance {
  fraction(): number;
  below(bound: number): number;
}

/** Random choices or, if none are given, random fractions. */
export class Draws implements Options {
  constructor(
    private readonly chance: Chance,
    private readonly choices: readonly Term[] | undefined,
    readonly length: number,
  ) {}

  at(): Term {
    const { chance, choices } = this;
    return choices ? choices[chance.below(choices.length)]! : chance.fraction();
  }
}

/** A string's characters, or a list's items. */
export type Sequence = string | readonly Term[];

export function sliceOf(sequence: Sequence, start: number, end?: number): Term {
  return typeof sequence === "string"
    ? sequence.slice(start, end)
    : listOf(sequence.slice(start, end));
}

/** The slices of a text are texts. */
function inKind(slice: Term, isOfText: boolean): Term {
  return isOfText ? text(slice as string) : slice;
}

/** Slices of which the first is from `start` up to `end`. Each later one has its ends moved by the two steps. */
export class Slices implements Options {
  constructor(
    private readonly sequence: Sequence,
    private readonly first: { readonly start: number; readonly end: number },
    private readonly steps: { readonly start: number; readonly end: number },
    readonly length: number,
    private readonly isOfText: boolean,
  ) {}

  at(index: number): Term {
    const { sequence, first, steps } = this;
    return inKind(
      sliceOf(sequence, first.start + index * steps.start, first.end + index * steps.end),
      this.isOfText,
    );
  }
}

/** Every slice: by its start, then longest first, and at last the empty one. */
export class AllSlices implements Options {
  readonly length: number;

  constructor(
    private readonly sequence: Sequence,
    private readonly isOfText: boolean,
  ) {
    this.length = (sequence.length * (sequence.length + 1)) / 2 + 1;
  }

  at(index: number): Term {
    // Counted from the end, those that start `room` items from the end come after a triangular number of others.
    const fromEnd = this.length - 1 - index;
    const room = Math.ceil((Math.sqrt(8 * fromEnd + 1) - 1) / 2);
    const start = this.sequence.length - room;
    return inKind(
      sliceOf(this.sequence, start, start + fromEnd - (room * (room - 1)) / 2),
      this.isOfText,
    );
  }
}
