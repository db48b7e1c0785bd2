/* Annotations and namespaces, and the patterns that leave them, or the literal itself, open. */
import { isList } from "./list.js";
import { atomOf, isNegative, NEGATION } from "./literal.js";
import { ManyAnnotations } from "./many-annotations.js";
import { sortedSet } from "./order.js";
import {
  Annotations,
  atom,
  DEFAULT_NAMESPACE,
  equal,
  functor,
  Functor,
  hasFunctor,
  isGround,
  isStructure,
  isVariable,
  Structure,
  type Term,
  type Variable,
  variable,
} from "./term.js";

export const SOURCE = functor("source", 1);

/** More annotations than this, if they are ground, are kept in a tree. */
const FEW = 16;
const ANY_SOURCE = new Structure(SOURCE, [variable("_", 0)]);

export function annotationsOf(items: readonly Term[], tail?: Variable): Annotations | undefined {
  if (items.length === 0 && !tail) return undefined;
  return sortedAnnotations(items.length > 1 ? sortedSet(items) : items, tail);
}

/** The items must be in order, each once. */
export function sortedAnnotations(items: readonly Term[], tail?: Variable): Annotations {
  return items.length > FEW && !tail && items.every(isGround)
    ? ManyAnnotations.of(items)
    : new Annotations(items, tail);
}

export function sourced(by: Term): Annotations {
  return new Annotations([new Structure(SOURCE, [by])]);
}

export function isSource(annotation: Term): annotation is Structure & { readonly source: true } {
  return hasFunctor(annotation, SOURCE);
}

export function hasSource(annotations: Annotations | undefined): boolean {
  if (areMany(annotations)) return annotations.candidates(ANY_SOURCE).length > 0;
  return annotations !== undefined && annotations.items.some(isSource);
}

/** Reading the `items` of such annotations takes time in their number. */
export function areMany(annotations: Annotations | undefined): annotations is ManyAnnotations {
  return annotations instanceof ManyAnnotations;
}

export function includes(annotations: Annotations | undefined, item: Term): boolean {
  if (areMany(annotations)) return annotations.has(item);
  return annotations !== undefined && annotations.items.some((each) => equal(each, item));
}

export function union(
  left: Annotations | undefined,
  right: Annotations | undefined,
): Annotations | undefined {
  if (!left || !right || left === right) return left ?? right;
  if (areMany(left) && right.ground && !(areMany(right) && right.size > left.size))
    return right.items.reduce((all: ManyAnnotations, item) => all.with(item), left);
  if (areMany(right) && left.ground) return union(right, left);
  return annotationsOf([...left.items, ...right.items], left.tail ?? right.tail);
}

export function difference(
  left: Annotations | undefined,
  right: Annotations | undefined,
): Annotations | undefined {
  if (!left || !right) return left;
  if (left === right) return undefined;
  if (!areMany(left) || (areMany(right) && right.size > left.size))
    return filtered(left, (item) => !includes(right, item));
  const rest = right.items.reduce((all: ManyAnnotations, item) => all.without(item), left);
  return rest.size > FEW ? rest : annotationsOf(rest.items);
}

export function filtered(
  annotations: Annotations | undefined,
  keeps: (item: Term) => boolean,
): Annotations | undefined {
  if (!annotations || annotations.items.every(keeps)) return annotations;
  return annotationsOf(annotations.items.filter(keeps), annotations.tail);
}

/** The literal with these annotations in place of its own. */
export function withAnnotations(
  literal: Structure,
  annotations: Annotations | undefined,
): Structure {
  if (literal.annotations === annotations) return literal;
  return (
    (!annotations && literal.functor.atom) ||
    new Structure(literal.functor, literal.args, annotations)
  );
}

export function bare(literal: Structure): Structure {
  return withAnnotations(literal, undefined);
}

export function annotated(literal: Structure, items: readonly Term[]): Structure {
  return withAnnotations(literal, union(literal.annotations, annotationsOf(items)));
}

/** The annotation with this name and one argument. */
export function annotation(literal: Structure, name: string): Term | undefined {
  const found = literal.annotations?.items.find((item) => hasFunctor(item, functor(name, 1)));
  return (found as Structure | undefined)?.args[0];
}

export function inNamespace(literal: Structure, namespace: string): Structure {
  const { name, arity, namespace: own, behaviour } = atomOf(literal).functor;
  if (own === namespace || behaviour || isList(literal)) return literal;
  if (isNegative(literal))
    return new Structure(NEGATION, [inNamespace(atomOf(literal), namespace)], literal.annotations);
  const moved = functor(name, arity, namespace);
  return (
    (!literal.annotations && moved.atom) || new Structure(moved, literal.args, literal.annotations)
  );
}

/** `Literal[annotations]`, while the literal is a variable. */
export const ANNOTATED: Functor = new Functor("[]", 1, DEFAULT_NAMESPACE, {
  reduce: ({ args: [literal], annotations }) => {
    if (isVariable(literal)) return undefined;
    return isStructure(literal)
      ? withAnnotations(literal, union(literal.annotations, annotations))
      : literal;
  },
  split: (literal) => [bare(literal)],
});

/** `Namespace::Literal`, while either is a variable. */
export const QUALIFIED: Functor = new Functor("::", 2, DEFAULT_NAMESPACE, {
  reduce: ({ args: [namespace, literal], annotations }) => {
    if (!isStructure(literal)) return isVariable(literal) ? undefined : literal;
    const isOpen =
      literal.functor.isComputed || (literal.functor === NEGATION && !isNegative(literal));
    if (isOpen || !isStructure(namespace)) return undefined;
    return inNamespace(
      withAnnotations(literal, union(literal.annotations, annotations)),
      namespace.functor.name,
    );
  },
  split: (literal) => [
    atom(atomOf(literal).functor.namespace),
    inNamespace(literal, DEFAULT_NAMESPACE),
  ],
});
