import {
  Annotations,
  isGround,
  isStructure,
  isVariable,
  Structure,
  type Term,
  variable,
  type Variable,
} from "./term.js";

/** The variables in a term, repeats included. */
export function variablesOf(term: Term): Variable[] {
  const found: Variable[] = [];
  mapVariables(term, (each) => {
    found.push(each);
    return each;
  });
  return found;
}

/** How many slots it takes to bind a term's variables. */
export function slotCount(term: Term): number {
  let count = 0;
  for (; isStructure(term) && !term.ground; term = term.args[term.args.length - 1] ?? 0) {
    for (let i = 0; i < term.args.length - 1; i++)
      count = Math.max(count, slotCount(term.args[i]!));
    if (!term.annotations) continue;
    const { items, tail } = term.annotations;
    for (const part of tail ? [...items, tail] : items) count = Math.max(count, slotCount(part));
  }
  return isVariable(term) ? Math.max(count, term.slot + 1) : count;
}

/** The term with each variable replaced, from left to right. Nothing is computed. */
export function mapVariables(term: Structure, replace: (variable: Variable) => Term): Structure;
export function mapVariables(term: Term, replace: (variable: Variable) => Term): Term;
export function mapVariables(term: Term, replace: (variable: Variable) => Term): Term {
  // Structures that wait for their last argument: a long list stays off the call stack.
  const spine: { original: Structure; args: Term[] }[] = [];
  for (; isStructure(term) && !term.ground; term = term.args[term.args.length - 1] ?? 0) {
    spine.push({
      original: term,
      args: term.args.slice(0, -1).map((each) => mapVariables(each, replace)),
    });
  }
  if (isVariable(term)) term = replace(term);
  for (let link = spine.pop(); link; link = spine.pop()) {
    const { functor, annotations } = link.original;
    if (functor.arity > 0) link.args.push(term);
    term = new Structure(functor, link.args, annotations && mapAnnotations(annotations, replace));
  }
  return term;
}

function mapAnnotations(
  annotations: Annotations,
  replace: (variable: Variable) => Term,
): Annotations {
  if (annotations.ground) return annotations;
  const items = annotations.items.map((item) => mapVariables(item, replace));
  const tail = annotations.tail && replace(annotations.tail);
  return new Annotations(items, isVariable(tail) ? tail : undefined);
}

const ANONYMOUS = Array.from({ length: 16 }, (_, slot) => variable("_", slot));

export function anonymous(slot: number): Variable {
  return ANONYMOUS[slot] ?? variable("_", slot);
}

/**
 * Numbers a term's variables from 0, so that it can leave the bindings that it was made in.
 * `slots` gathers the old slot of each; those already there keep their numbers.
 */
export function renumbered<Kind extends Term>(term: Kind, slots?: number[]): Kind {
  return isGround(term) ? term : renumberedOpen(term, slots ?? []);
}

function renumberedOpen<Kind extends Term>(term: Kind, slots: number[]): Kind {
  // Searching the slots is quicker than a map, until there are many.
  let numbers: Map<number, number> | undefined;
  return mapVariables(term, ({ name, slot }) => {
    if (slots.length > 16) numbers ??= new Map(slots.map((each, number) => [each, number]));
    let number = numbers ? (numbers.get(slot) ?? -1) : slots.indexOf(slot);
    if (number < 0) number = slots.push(slot) - 1;
    numbers?.set(slot, number);
    return variable(name, number);
  }) as Kind;
}

/** The term with `base` added to each variable's slot. */
export function shifted<Kind extends Term>(term: Kind, base: number): Kind {
  return mapVariables(term, ({ name, slot }) => variable(name, slot + base)) as Kind;
}

/** Whether there is arithmetic or a function in the term. Patterns such as `X[a]` are neither. */
export function hasComputation(term: Term): boolean {
  for (; isStructure(term) && !term.ground; term = term.args[term.args.length - 1] ?? 0) {
    if (term.functor.behaviour?.quotes) return false;
    if (term.functor.isComputed && !term.functor.behaviour!.split) return true;
    if (term.args.slice(0, -1).some(hasComputation)) return true;
  }
  return false;
}
