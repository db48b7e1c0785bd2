/* Annotations and namespaces, and the patterns that leave them, or the literal itself, open. */
import { isList } from "./list.js";
import { atomOf, isNegative, NEGATION } from "./literal.js";
import { compare, sortedSet } from "./order.js";
import {
  Annotations,
  atom,
  DEFAULT_NAMESPACE,
  equal,
  functor,
  Functor,
  hasFunctor,
  isStructure,
  isVariable,
  Structure,
  type Term,
  type Variable,
} from "./term.js";

export const SOURCE = functor("source", 1);

export function annotationsOf(items: readonly Term[], tail?: Variable): Annotations | undefined {
  if (items.length === 0 && !tail) return undefined;
  return new Annotations(items.length > 1 ? sortedSet(items) : items, tail);
}

export function sourced(by: Term): Annotations {
  return new Annotations([new Structure(SOURCE, [by])]);
}

export function isSource(annotation: Term): annotation is Structure & { readonly source: true } {
  return hasFunctor(annotation, SOURCE);
}

export function hasSource(annotations: Annotations | undefined): boolean {
  return annotations !== undefined && annotations.items.some(isSource);
}

/** Among more annotations than this, one is sought by halving. A belief may have thousands of sources. */
const FEW = 8;

export function areMany(annotations: Annotations | undefined): boolean {
  return annotations !== undefined && annotations.items.length > FEW && annotations.ground;
}

function isOneAmongMany(one: Annotations, many: Annotations): boolean {
  return areMany(many) && one.items.length === 1 && one.ground;
}

/** The position of an item among ground annotations; if it is not there, `~` of where it would go. */
export function positionOf(item: Term, { items }: Annotations): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const order = compare(items[middle]!, item);
    if (order === 0) return middle;
    if (order < 0) low = middle + 1;
    else high = middle;
  }
  return ~low;
}

export function union(
  left: Annotations | undefined,
  right: Annotations | undefined,
): Annotations | undefined {
  if (!left || !right || left === right) return left ?? right;
  if (isOneAmongMany(right, left)) {
    const at = positionOf(right.items[0]!, left);
    if (at >= 0) return left;
    return new Annotations(left.items.toSpliced(~at, 0, right.items[0]!), undefined, true);
  }
  return annotationsOf([...left.items, ...right.items], left.tail ?? right.tail);
}

export function difference(
  left: Annotations | undefined,
  right: Annotations | undefined,
): Annotations | undefined {
  if (!left || !right) return left;
  if (left === right) return undefined;
  if (isOneAmongMany(left, right)) return positionOf(left.items[0]!, right) < 0 ? left : undefined;
  if (isOneAmongMany(right, left)) {
    const at = positionOf(right.items[0]!, left);
    return at < 0 ? left : new Annotations(left.items.toSpliced(at, 1), undefined, true);
  }
  return filtered(left, (item) => !right.items.some((other) => equal(item, other)));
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
