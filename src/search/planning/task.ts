/* A ground task. Its atoms are numbers, and a literal is twice its atom, plus one if it is negative. */

export function atomOf(literal: number): number {
  return literal >> 1;
}

export function positive(atom: number): number {
  return atom << 1;
}

export function negative(atom: number): number {
  return (atom << 1) | 1;
}

export function isNegative(literal: number): boolean {
  return (literal & 1) === 1;
}

export function complement(literal: number): number {
  return literal ^ 1;
}

/** A conditional effect, or an axiom. */
export interface GroundRule {
  readonly condition: readonly number[];
  readonly literal: number;
}

/** Where an atom is both added and deleted, it is added. */
export interface GroundOperator {
  /** The number of its schema, and of its row among that schema's instances. */
  readonly schema: number;
  readonly row: number;
  readonly cost: number;
  readonly precondition: readonly number[];
  readonly effects: readonly number[];
  readonly conditionalEffects: readonly GroundRule[];
}

export interface Task {
  readonly atomCount: number;
  /** The atoms from this one on are derived. It is a multiple of 32, so some below it may stand for nothing. */
  readonly basicCount: number;
  readonly operators: readonly GroundOperator[];
  /** Each gives a derived atom. */
  readonly axioms: readonly GroundRule[];
  /** For each atom. An atom's stratum is above those of the derived atoms that it needs to be false. */
  readonly strata: Int32Array;
  /** For each atom: a number that it shares with the derived atoms that it depends on in a cycle. */
  readonly components: Int32Array;
  /** For each atom: a number that it shares with the others of its predicate. */
  readonly predicates: Int32Array;
  /** The basic atoms that hold at the start. */
  readonly initial: readonly number[];
  readonly goal: readonly number[];
}
