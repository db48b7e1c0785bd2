import type { Bindings } from "../../logic/bindings.js";
import { isSet } from "../../logic/formula.js";
import type { Options } from "../../logic/goal.js";
import { isGround, isVariable, type Structure, type Term } from "../../logic/term.js";
import { argumentsOf, type Predicate } from "./predicate.js";

/** Literals of one predicate as they stood when they were read. They are made into terms only as they are wanted. */
export class Rows implements Options {
  readonly length: number;
  /** Whether each of them matches the pattern. Otherwise some may not. */
  readonly isExact: boolean;
  private readonly terms: readonly (Term | undefined)[];
  /** The table's own array. The ids in a row of it never change. */
  private readonly data: Int32Array;
  private readonly rows: Int32Array;

  /**
   * For a query, the newest comes first. For a question the oldest does, and different variables must have
   * different values, none of them a set.
   */
  constructor(
    private readonly predicate: Predicate,
    pattern: Structure,
    reader: "query" | "question",
  ) {
    const { arity, width, data, dictionary } = predicate;
    const args = argumentsOf(pattern);
    const slots = args.flatMap((each) => (isVariable(each) ? each.slot : []));
    const columns = [...args.keys()];
    const known = columns.filter((column) => isGround(args[column]!));
    const given = known.map((column) => dictionary.idOf(args[column]!));
    const open = columns.filter((column) => reader === "question" && !known.includes(column));
    const isFussy = open.length > (predicate.isPlural ? 0 : 1);
    const rows = predicate.rowsLike(pattern);
    let length = known.length > 0 || isFussy ? 0 : rows.length;
    for (let at = length; at < rows.length; at++) {
      const start = rows[at]! * width;
      let place = 0;
      while (
        place < known.length &&
        dictionary.matches(given[place]!, data[start + known[place]!]!)
      )
        place++;
      if (place === known.length && (!isFussy || this.areDistinct(start, open)))
        rows[length++] = rows[at]!;
    }
    this.rows = rows.subarray(0, length);
    if (reader === "query") this.rows.reverse();
    this.isExact = new Set(slots).size + known.length === arity;
    [this.terms, this.data, this.length] = [dictionary.terms, data, length];
  }

  /** The pattern must be of their predicate. */
  unify(pattern: Term, base: number, index: number, bindings: Bindings): boolean {
    const args = argumentsOf(pattern as Structure);
    for (let column = 0; column < args.length; column++) {
      const value = this.termAt(index, column);
      if (!bindings.unifyArgument(args[column]!, base, value, 0)) return false;
    }
    return true;
  }

  at(index: number): Structure {
    const { predicate } = this;
    const args = new Array<Term>(predicate.arity);
    for (let column = 0; column < args.length; column++) args[column] = this.termAt(index, column);
    return predicate.literalWith(args);
  }

  private termAt(index: number, column: number): Term {
    return this.terms[this.data[this.rows[index]! * this.predicate.width + column]! >> 1]!;
  }

  private areDistinct(start: number, columns: readonly number[]): boolean {
    const { data, dictionary, isPlural } = this.predicate;
    for (let at = 0; at < columns.length; at++) {
      const id = data[start + columns[at]!]!;
      if (isPlural && isSet(dictionary.termOf(id))) return false;
      for (let other = 0; other < at; other++)
        if (dictionary.areEqual(id, data[start + columns[other]!]!)) return false;
    }
    return true;
  }
}
