import type { Span } from "../kernel/source.js";
import { Bindings } from "../logic/bindings.js";
import type { Goal, View } from "../logic/goal.js";
import { listOf } from "../logic/list.js";
import { predicateOf } from "../logic/literal.js";
import { type Functor, isStructure, type Structure, type Term } from "../logic/term.js";
import { anonymous } from "../logic/variables.js";
import {
  type Computation,
  premise,
  type Procedure,
  type Rule,
  rule,
  slotsOf,
} from "./engine/rule.js";
import { Query } from "./query.js";

/** A rule whose conclusions are kept up to date, as a program wrote it. */
export interface Implication {
  readonly antecedents: readonly Structure[];
  /** Conditions that an application must also meet, in this order, once it has met the antecedents. */
  readonly constraints: Goal;
  /** A variable here concludes whatever proposition it is bound to. */
  readonly consequent: Term;
  /** The same as rules for the engine, unless the constraints are such that only a query can meet them. */
  readonly rules?: readonly Rule[] | undefined;
  /** If the constraints read beliefs, as `not` does, these are patterns for the beliefs whose coming or going may matter. */
  readonly watched?: readonly Term[] | undefined;
  /** Whether what the constraints read may rest on the consequent, in a circle that supports do not show. */
  readonly mayCircle?: boolean | undefined;
  readonly variableCount: number;
  readonly span: Span | undefined;
}

/** Implications, with the predicates that trigger them and those they conclude. */
export class RuleSet {
  private readonly triggers = new Set<Functor>();
  private readonly concluded = new Set<Functor>();

  constructor(readonly rules: readonly Implication[]) {
    for (const { antecedents, consequent } of rules) {
      for (const each of antecedents) this.triggers.add(predicateOf(each));
      if (isStructure(consequent)) this.concluded.add(predicateOf(consequent));
    }
  }

  /** Whether a literal of this predicate can be a premise. */
  isTriggeredBy(literal: Structure): boolean {
    return this.triggers.has(predicateOf(literal));
  }

  concludes(literal: Structure): boolean {
    return this.concluded.has(predicateOf(literal));
  }
}

/** Gives its one input, whose arithmetic has been worked out. */
export const VALUE: Procedure = { values: (inputs) => inputs };

/** Solves a goal with some of its variables given, for the values of a term. */
export class Constraint implements Procedure {
  constructor(
    private readonly goal: Goal,
    private readonly variableCount: number,
    private readonly given: readonly number[],
    private readonly result: Term,
  ) {}

  values(inputs: readonly Term[], view: View, most = Infinity): Term[] {
    const { goal, given, result } = this;
    const bindings = new Bindings(this.variableCount);
    for (let at = 0; at < given.length; at++)
      bindings.unify(anonymous(given[at]!), 0, inputs[at]!, 0);
    const values: Term[] = [];
    for (
      const query = new Query(goal, view, bindings);
      values.length < most && query.next() === "solved";
    )
      values.push(bindings.resolve(result));
    return values;
  }
}

/** A goal that binds nothing, as a condition on all the variables of a term. */
export function testing(goal: Goal, term: Term, variableCount: number): Computation {
  const given = slotsOf(term);
  const procedure = new Constraint(goal, variableCount, given, 0);
  return { kind: "computation", procedure, inputs: given.map(anonymous), result: 0 };
}

/** An implication whose constraints bind nothing, as one rule that tests them whenever it is run. */
export function ruleOf({
  antecedents,
  constraints,
  consequent,
  variableCount,
  span,
}: Implication): Rule {
  const tests =
    constraints.length > 0 ? [testing(constraints, listOf(antecedents), variableCount)] : [];
  return rule({
    head: consequent,
    conditions: [...antecedents.map(premise), ...tests],
    use: "always",
    span,
  });
}
