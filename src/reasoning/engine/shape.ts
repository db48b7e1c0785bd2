/*
 * Goals, as rows. Goals that differ only in their ground parts have one shape, and one table, whose first column
 * is the evaluation that has asked and whose others are those parts: the magic sets of Bancilhon, Maier, Sagiv
 * and Ullman (1986).
 */
import { INTERNAL, isIrregular, isSet, normalised } from "../../logic/formula.js";
import { listOf } from "../../logic/list.js";
import { TermMap } from "../../logic/term-map.js";
import {
  functor,
  isGround,
  isStructure,
  isVariable,
  Structure,
  type Term,
  variable,
} from "../../logic/term.js";
import { anonymous, renumbered, slotCount } from "../../logic/variables.js";
import type { Pair } from "./rule.js";
import type { Predicate } from "./predicate.js";
import { NO_ROW, Table } from "./table.js";
import type { Tables } from "./tables.js";

/** Stands, in a shape, for a part that each goal gives. */
const INPUT = functor("input", 0, INTERNAL).atom!;

/** What is deeper than this in an argument is left open, so that there is an end to shapes. Connectives go deeper. */
const DEEPEST = 4;
const DEEPEST_CONNECTIVE = 24;

/** What a goal asks for: that rules conclude it, that clauses answer it, or that it be run forward. */
export type Purpose = "derive" | "consult" | "forward";

/** A look that would serve a goal. */
export interface Opening {
  readonly act: Structure;
  /** Its variables are numbered from 0. The look is needless once an instance or its denial is believed. */
  readonly known: Structure;
  /** What must still be believed for it to be of use. */
  readonly premises: readonly Structure[];
}

/** A conclusion that holds for any values that keep some pairs apart. */
export interface Generality {
  /** Its variables are numbered from 0. */
  readonly pattern: Structure;
  readonly apart: readonly Pair[];
  /** The universal formula that says so, and is believed in its place. */
  readonly closed: Structure;
}

/** The goals of one question, or those that stand for as long as the engine runs. */
export class Evaluation {
  readonly shapes = new Set<Shape>();
  /** The goals that wait for something other than a rule. */
  readonly delegated: (readonly [Structure, Purpose])[] = [];
  /** For each shape of an absence, the rows that wait until nothing more can be derived. */
  readonly doubts = new Map<Shape, number[]>();
  /** Every goal that something serves, with its variables numbered from 0, if they are to be listed. */
  goals: Structure[] | undefined = undefined;
  readonly openings: Opening[] = [];
  /** The conclusions with variables that it has met. */
  readonly generalities = new TermMap<Generality[]>();
  /** How much it had when its generalities were last applied. */
  appliedAt = -1;
  goalCount = 0;
  hasAnyGoal = false;
  /** How far it has got in the list of rules that came, or were reordered, after their goals. */
  lateCount = 0;
  /** How things stood when it last stopped: the length of the journal, and the count of lost rows. */
  journalLength = 0;
  lossCount = 0;

  constructor(
    /** The id that marks its goals. */
    readonly asker: number,
    /** It can go on only while the engine is in this epoch. */
    readonly epoch: number,
  ) {}
}

/** A pattern's arguments with a mark for each part that is known, and those parts. */
export function abstracted(
  args: readonly Term[],
  isKnown: (term: Term) => boolean,
): { form: Term[]; inputs: Term[] } {
  const inputs: Term[] = [];
  let spare = slotCount(listOf(args));
  const abstract = (term: Term, depth: number, isUnordered: boolean): Term => {
    // A variable never stands for a set, and members are told apart sooner by what they are.
    const isKept = depth > 0 && (isSet(term) || (isUnordered && isGround(term)));
    if (!isKept && isKnown(term)) {
      inputs.push(term);
      return INPUT;
    }
    if (!isStructure(term) || term.ground) return term;
    const isWithin = isUnordered || isIrregular(term);
    if (depth >= (isWithin ? DEEPEST_CONNECTIVE : DEEPEST)) return anonymous(spare++);
    const parts = term.args.map((each) => abstract(each, depth + 1, isWithin));
    return new Structure(term.functor, parts);
  };
  const form = args.map((each) => abstract(each, 0, false));
  const slots: number[] = [];
  return { form: form.map((each) => renumbered(each, slots)), inputs };
}

export class Shape extends Table {
  /** The evaluation that last had a goal of this shape. */
  asker = NO_ROW;
  /** Whether its rules have been fitted to it. */
  isPrepared = false;
  /** Whether each goal is ground, and whether each argument is either an input or a variable of its own. */
  readonly isGround: boolean;
  readonly isFlat: boolean;
  /** The shapes whose goals can cover this one's, each with the columns here that make up its key. */
  readonly generalisations: (readonly [Shape, number[]])[] = [];
  /** For each argument that is an input, its column. */
  private readonly columns: (number | undefined)[] = [];
  private readonly coveringKey: number[] = [];

  constructor(
    readonly predicate: Predicate,
    private readonly form: readonly Term[],
    readonly purpose: Purpose,
    readonly isStanding: boolean,
    tables: Tables,
  ) {
    super(
      1 + form.reduce((sum: number, each) => sum + inputCount(each), 0),
      tables.dictionary,
      tables.agenda,
    );
    this.isGround = form.every(isGround);
    const variables = form.filter(isVariable);
    this.isFlat =
      form.every((each) => each === INPUT || isVariable(each)) &&
      variables.every(({ slot }, at) => slot === at);
    let column = 1;
    for (const each of form) {
      this.columns.push(each === INPUT ? column : undefined);
      column += inputCount(each);
    }
  }

  /** Notes that the other shape's goals cover this one's, if they do. */
  compareWith(other: Shape): void {
    const isAlike = other.purpose === this.purpose && other.isStanding === this.isStanding;
    if (!isAlike || !other.isFlat || this.purpose !== "derive") return;
    const columns = other.form.flatMap((each, at) => (each === INPUT ? [this.columns[at]] : []));
    if (columns.every((each) => each !== undefined))
      this.generalisations.push([other, [0, ...columns]]);
  }

  /** Whether a more general goal of the same evaluation gives all that this one would. */
  isCovered(key: readonly number[]): boolean {
    for (let at = 0; at < this.generalisations.length; at++) {
      const [general, columns] = this.generalisations[at]!;
      if (general.asker !== key[0]) continue;
      if (columns.length === 1) return true;
      for (let place = 0; place < columns.length; place++)
        general.coveringKey[place] = key[columns[place]!]!;
      if (general.find(general.coveringKey) !== NO_ROW) return true;
    }
    return false;
  }

  get variableCount(): number {
    return slotCount(listOf(this.form));
  }

  /** The arguments of the goal that has these inputs, with its variables numbered from `base`. */
  argumentsWith(inputs: readonly Term[], base = 0): Term[] {
    let next = 0;
    const fill = (term: Term): Term => {
      if (term === INPUT) return inputs[next++]!;
      if (isVariable(term)) return variable(term.name, term.slot + base);
      if (!isStructure(term) || (term.ground && inputCount(term) === 0)) return term;
      return new Structure(term.functor, term.args.map(fill));
    };
    return this.form.map(fill);
  }

  goalWith(key: readonly number[]): Structure {
    const inputs = key.slice(1).map((id) => this.dictionary.termOf(id));
    const args = this.argumentsWith(inputs);
    return this.predicate.literalWith(this.isFlat ? args : args.map(normalised));
  }
}

function inputCount(term: Term): number {
  if (term === INPUT) return 1;
  return isStructure(term) ? term.args.reduce((sum: number, each) => sum + inputCount(each), 0) : 0;
}
