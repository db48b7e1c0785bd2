import { choosingAnnotation } from "../beliefs/annotation-choice.js";
import { subsets } from "../kernel/sets.js";
import { areMany } from "../logic/annotations.js";
import type { Bindings } from "../logic/bindings.js";
import type { Clause } from "../logic/goal.js";
import { sortedSet } from "../logic/order.js";
import { Annotations, type Term } from "../logic/term.js";

/** A clause seen with only some of its annotations. */
export class Subset implements Clause {
  readonly literal: Clause["literal"];
  readonly variableCount: number;
  readonly body: Clause["body"];

  constructor(
    private readonly whole: Clause,
    readonly annotations: Annotations,
  ) {
    this.literal = whole.literal;
    this.variableCount = whole.variableCount;
    this.body = whole.body;
  }

  get believed(): boolean {
    return this.whole.believed;
  }
}

/**
 * A belief with two sources answers `b[source(S)]` twice. So a clause that has more annotations
 * than a pattern wants is offered once for each subset of them that could be what is wanted.
 */
export function bySubset(
  wanted: Annotations,
  clauses: readonly Clause[],
  bindings: Bindings,
  base: number,
): readonly Clause[] {
  if (wanted.ground || wanted.tail) return clauses;
  const count = wanted.items.length;
  const hasMore = ({ annotations }: Clause): boolean =>
    areMany(annotations) || (annotations !== undefined && annotations.items.length > count);
  if (!clauses.some(hasMore)) return clauses;
  return clauses.flatMap((clause) => {
    if (!hasMore(clause)) return clause;
    const given = clause.annotations!;
    if (areMany(given) && count === 1 && !clause.body) return choosingAnnotation(clause, given);
    const relevant = areMany(given)
      ? sortedSet(
          wanted.items.flatMap((each) => given.candidates(bindings.resolve(each, base)).toArray()),
        )
      : given.items.filter((item) => wanted.items.some((each) => couldMatch(each, item)));
    return subsets(relevant, count, Infinity)
      .map((items) => new Subset(clause, new Annotations(items)))
      .reverse();
  });
}

function couldMatch(left: Term, right: Term): boolean {
  if (typeof left !== "object" || typeof right !== "object") return true;
  return left.kind === "variable" || right.kind === "variable" || left.functor === right.functor;
}
