import { boundsOf, ENTAILS, isBound, isUnordered, membersOf } from "../../logic/formula.js";
import { isList, listOf, splitList } from "../../logic/list.js";
import { isStructure, Structure, structure, type Term, variable } from "../../logic/term.js";

/** The namespaces of the runtime's own terms. Those of a program's local modules have a number after the `#`. */
const INNER = /^#\D/;

/**
 * A term as a message should show it in a language that has no notation for connectives, quantifiers
 * and sets: `or(p, q)`, `all([X], implies(p(X), q(X)))`, and a list for a set.
 */
export function withoutInnerNames(term: Term): Term {
  if (!isStructure(term)) return term;
  if (isBound(term))
    return variable(
      term.functor.name.replace(/^\??(.)/u, (_, first: string) => first.toUpperCase()),
      0,
    );
  if (isList(term) && term.args.length > 0) {
    const { items, tail } = splitList(term);
    return listOf(items.map(withoutInnerNames), tail);
  }
  const { functor } = term;
  const bounds = boundsOf(term);
  if (bounds) return connective(bounds[0], bounds[1], bounds[2].map(withoutInnerNames));
  if (functor === ENTAILS) {
    const [antecedents, consequents] = term.args.slice(1).map(membersOf) as [Term[], Term[]];
    return structure(
      "implies",
      connective(term.args[0] as number, antecedents.length, antecedents.map(withoutInnerNames)),
      connective(consequents.length, consequents.length, consequents.map(withoutInnerNames)),
    );
  }
  const args = term.args.map(withoutInnerNames);
  if (isUnordered(functor)) return listOf(args);
  if (INNER.test(functor.namespace)) return structure(functor.name, ...args);
  return args.every((each, at) => each === term.args[at])
    ? term
    : new Structure(functor, args, term.annotations);
}

function connective(least: number, most: number, operands: readonly Term[]): Term {
  const count = operands.length;
  if (count === 1 && least === 1) return operands[0]!;
  if (least === count) return structure("and", ...operands);
  if (least === 1 && most === count) return structure("or", ...operands);
  return structure("between", least, most, listOf(operands));
}
