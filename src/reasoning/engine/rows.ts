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
  private readonly ids: Int32Array;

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
    const given = args.map((each) => (isGround(each) ? dictionary.idOf(each) : -1));
    const open = [...args.keys()].filter((column) => reader === "question" && given[column]! < 0);
    const rows = predicate.rowsLike(pattern);
    if (reader === "query") rows.reverse();
    const ids = new Int32Array(rows.length * arity);
    let length = 0;
    for (let at = 0; at < rows.length; at++) {
      const start = rows[at]! * width;
      let isKept = true;
      for (let column = 0; column < arity; column++) {
        const id = (ids[length * arity + column] = data[start + column]!);
        if (given[column]! >= 0 && !dictionary.matches(given[column]!, id)) isKept = false;
      }
      if (isKept && (open.length === 0 || this.areDistinct(start, open))) length++;
    }
    this.isExact = new Set(slots).size + given.filter((id) => id >= 0).length === arity;
    [this.terms, this.ids, this.length] = [dictionary.terms, ids, length];
  }

  /** The pattern must be of their predicate. */
  unify(pattern: Term, base: number, index: number, bindings: Bindings): boolean {
    const { terms, ids } = this;
    const args = argumentsOf(pattern as Structure);
    for (let column = 0; column < args.length; column++) {
      const value = terms[ids[index * args.length + column]! >> 1]!;
      if (!bindings.unifyArgument(args[column]!, base, value, 0)) return false;
    }
    return true;
  }

  at(index: number): Structure {
    const { predicate, terms, ids } = this;
    const args = new Array<Term>(predicate.arity);
    for (let column = 0; column < args.length; column++)
      args[column] = terms[ids[index * args.length + column]! >> 1]!;
    return predicate.literalWith(args);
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
