/* A fact with many annotations answers `b[source(S)]` once for each, and a query may want only the first answer. */
import { among, type BuiltIn, builtIn, type Clause, type Goal, type Scope } from "../logic/goal.js";
import type { ManyAnnotations } from "../logic/many-annotations.js";
import { Annotations, type Variable } from "../logic/term.js";
import { anonymous } from "../logic/variables.js";

/** The fact as the rule `fact[A] :- A is one of its annotations`, which reads only those that a query gets to. */
export function choosingAnnotation(fact: Clause, annotations: ManyAnnotations): Clause {
  const chosen = anonymous(fact.variableCount);
  return {
    literal: fact.literal,
    annotations: new Annotations([chosen]),
    variableCount: fact.variableCount + 1,
    body: [builtIn(new AnnotationChoice(chosen, annotations)), builtIn(new StillBelieved(fact))],
    believed: fact.believed,
  };
}

export class AnnotationChoice implements BuiltIn {
  constructor(
    private readonly chosen: Variable,
    private readonly annotations: ManyAnnotations,
  ) {}

  holds({ bindings, base }: Scope): Goal {
    const pattern = bindings.resolve(this.chosen, base);
    return among(pattern, this.annotations.candidates(pattern));
  }
}

/** A fact that is removed while a query is under way gives it no further answers. */
export class StillBelieved implements BuiltIn {
  constructor(private readonly fact: Clause) {}

  holds(): boolean {
    return this.fact.believed;
  }
}
