import { functor, type Functor, isStructure, Structure, type Term } from "./term.js";

/** Strong negation: a belief that something is false, not the lack of a belief that it is true. */
export const NEGATION = functor("~", 1);

export function isNegative(literal: Structure): boolean {
  return literal.functor === NEGATION && isStructure(literal.args[0]);
}

/** The literal without its sign. */
export function atomOf(literal: Structure): Structure {
  return isNegative(literal) ? (literal.args[0] as Structure) : literal;
}

/** The literal with the other sign. */
export function complement(literal: Structure): Structure {
  return isNegative(literal) ? atomOf(literal) : new Structure(NEGATION, [literal]);
}

/** What a literal is filed under: its name, arity and sign. */
export function predicateOf(literal: Structure): Functor {
  return isNegative(literal) ? atomOf(literal).functor.negated : literal.functor;
}

/** What a literal is about: its first argument. */
export function subjectOf(literal: Structure): Term | undefined {
  return atomOf(literal).args[0];
}

/** A literal of the same predicate and sign. */
export function withArguments(literal: Structure, args: readonly Term[]): Structure {
  const { functor: head } = atomOf(literal);
  const positive = head.atom ?? new Structure(head, args);
  return isNegative(literal) ? new Structure(NEGATION, [positive]) : positive;
}
