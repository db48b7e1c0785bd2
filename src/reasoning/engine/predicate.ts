import type { Queue } from "../../kernel/queue.js";
import { isInternal, isIrregular, isPlural } from "../../logic/formula.js";
import { atomOf, withArguments } from "../../logic/literal.js";
import { hash, isGround, isStructure, Structure, type Term } from "../../logic/term.js";
import { anonymous } from "../../logic/variables.js";
import type { Dictionary } from "./dictionary.js";
import { isAbsence } from "./rule.js";
import { extended, NO_ROW, type Path, Table } from "./table.js";

/** The row has a `Belief` in the store. */
export const STORED = 1;
/** It is an absence that the engine has assumed. */
export const DEFAULT = 2;
/** It has been run forward since it last came to hold. */
export const FORWARDED = 4;
/** It is about some value only because a goal mentioned that value. */
export const PROMPTED = 8;
/** It rests on nothing, yet a rule has concluded it too. */
export const ALSO_DERIVED = 16;
/** It may have lost its support, and waits to be examined. */
export const SUSPECT = 32;
/** A clause gave it, and it lasts until any hypothesis changes. */
export const CONSULTED = 64;

/** The height that one visible rule application adds, so a proof two rules deep has height 8. */
export const LEVEL = 4;

/** Hears of the rows of one predicate as they come and go. */
export interface RowWatcher {
  changed(literal: Structure): void;
}

/** One row of one predicate. It is good only until the engine next works. */
export type Fact = readonly [predicate: Predicate, row: number];

/** The arguments that a literal's row holds. Those of an absence are those of what is absent. */
export function argumentsOf(literal: Structure): readonly Term[] {
  while (isAbsence(literal) && isStructure(literal.args[0])) literal = literal.args[0];
  return atomOf(literal).args;
}

/**
 * What holds of one predicate with one sign. A row's height is 0 if it rests on nothing, and otherwise is
 * greater than the heights of the premises of one of its derivations. That is all that is kept of its support
 * (Zhao, Subotić and Scholz 2020).
 */
export class Predicate extends Table {
  /** The predicates that say that this one's literals are absent. */
  readonly absences: Predicate[] = [];
  /** Whether it serves rules alone, so that its conclusions never become beliefs. */
  readonly isHidden: boolean;
  readonly isPlural: boolean;
  /** Whether anything serves its goals. */
  isSought = false;
  /** Whether something other than a rule does. */
  isDelegated = false;
  /** Whether the store has clauses for it, or facts with variables. */
  hasClauses = false;
  /** Whether its goals may lead to acts or to the user's code, and so should be as few and as narrow as possible. */
  isCostly = false;
  /** Whether each of its conclusions is to become a belief as it is drawn. */
  isHeeded = false;
  /** Whether any of its rows may lack a belief, and whether any may be prompted. */
  hasUnstored = false;
  hasPrompted = false;
  /** The predicate of the other sign, once a contradiction has had to be looked for. */
  opposite: Predicate | undefined = undefined;
  watcher: RowWatcher | undefined = undefined;
  private readonly sample: Structure;

  /** `present` is given for an absence. */
  constructor(
    sample: Structure,
    readonly present: Predicate | undefined,
    dictionary: Dictionary,
    agenda: Queue<Table>,
  ) {
    super(argumentsOf(sample).length, dictionary, agenda);
    this.sample = sample;
    this.sample = this.literalWith(argumentsOf(sample).map((_, slot) => anonymous(slot)));
    this.isHidden = isInternal(this.sample);
    this.isPlural = present?.isPlural ?? isPlural(atomOf(sample));
  }

  /** Its literal with a variable for each argument. */
  get pattern(): Structure {
    return this.sample;
  }

  /**
   * The height of a conclusion whose highest premise has this one. Each rule application that users can see
   * adds a whole `LEVEL`, and a hidden one only a part, so that it does not lengthen a proof.
   */
  heightAbove(premises: number): number {
    return this.isHidden ? premises + 1 : (premises | (LEVEL - 1)) + 1;
  }

  literalWith(args: readonly Term[]): Structure {
    const { sample, present } = this;
    if (present) return new Structure(sample.functor, [present.literalWith(args)]);
    return withArguments(sample, args);
  }

  literalAt(row: number): Structure {
    const args: Term[] = [];
    for (let column = 0; column < this.arity; column++) args.push(this.termAt(row, column));
    return this.literalWith(args);
  }

  keyFor(literal: Structure): number[] {
    const key: number[] = [];
    for (const each of argumentsOf(literal)) key.push(this.dictionary.idOf(each));
    return key;
  }

  /** The row of a ground literal, if that holds. */
  rowOf(literal: Structure): number {
    const row = this.size === 0 ? NO_ROW : this.find(this.keyFor(literal));
    return this.holds(row) ? row : NO_ROW;
  }

  /** The rows that hold and may match a pattern, oldest first. */
  rowsLike(pattern: Structure, least = 0): Int32Array {
    const parts = knownParts(argumentsOf(pattern), isGround);
    if (parts.length === 0) {
      const all = new Int32Array(least < 0 ? this.count : this.size);
      let found = 0;
      for (let row = 0; row < this.count; row++)
        if (this.heightOf(row) >= least) all[found++] = row;
      return all.subarray(0, found);
    }
    const rows: number[] = [];
    if (pattern.ground && !this.dictionary.hasVariants) {
      const row = this.count === 0 ? NO_ROW : this.find(this.keyFor(pattern));
      if (row !== NO_ROW && this.heightOf(row) >= least) rows.push(row);
    } else {
      const index = this.indexOn(parts.map(([path]) => path));
      const { dictionary } = this;
      const code = parts.reduce(
        (seed, [{ length }, part]) =>
          extended(
            seed,
            length === 1 ? dictionary.classes[dictionary.idOf(part) >> 1]! : hash(part),
          ),
        0,
      );
      for (let row = index.first(code, this.count); row !== NO_ROW; row = index.after(row))
        if (this.heightOf(row) >= least) rows.push(row);
    }
    return new Int32Array(rows);
  }
}

/** Deeper parts of a term are not indexed. */
const DEEPEST_PATH = 4;

/** The largest parts of some arguments that are known, each with its path. The members of a set have no path. */
export function knownParts(
  args: readonly Term[],
  isKnown: (term: Term) => boolean,
  above: Path = [],
): [Path, Term][] {
  return args.flatMap((each, at): [Path, Term][] => {
    const path = [...above, at];
    if (isKnown(each)) return [[path, each]];
    const isOrdered = isStructure(each) && !isIrregular(each) && path.length < DEEPEST_PATH;
    return isOrdered ? knownParts(each.args, isKnown, path) : [];
  });
}
