/*
 * PDDL's conditions and effects, as goals. Negation is pushed inwards, and `forall` becomes the lack of a counterexample.
 * In each conjunction the atoms come first and then the types, so that all else finds its variables with values.
 */
import { nearest } from "../../kernel/diagnostic.js";
import {
  type BuiltIn,
  type Conjunct,
  FAIL,
  type Goal,
  match,
  type Scope,
  Test,
  type TestKind,
} from "../../logic/goal.js";
import {
  equal,
  Structure,
  structure,
  type Term,
  variable,
  type Variable,
} from "../../logic/term.js";
import type { Effect } from "../../search/planning/model.js";
import {
  type Expression,
  headOf,
  type List,
  list,
  mistake,
  operandsOf,
  type Typed,
  typedNames,
  unsupported,
  type Word,
  word,
} from "./expressions.js";
import { constantFor, OBJECT, type Vocabulary } from "./vocabulary.js";

const COMPARISONS = new Set(["<", "<=", ">", ">="]);
const NUMERIC_EFFECTS = new Set(["increase", "decrease", "assign", "scale-up", "scale-down"]);
const TOTAL_COST = "total-cost";

type Variables = ReadonlyMap<string, Variable>;

/** The parts of a conjunction, in any order. */
interface Parts {
  readonly variables: (readonly [Variable, types: readonly string[]])[];
  readonly conjuncts: Conjunct[];
}

export interface Effects {
  readonly effects: Effect[];
  /** What is added to the total cost, and the literals that give any variables among those their values. */
  readonly costs: Term[];
  readonly costLookups: Conjunct[];
}

/** Translates the formulas of one action, derived predicate or goal, which share their variables. */
export class FormulaReader {
  variableCount = 0;
  readonly parameters: readonly Variable[];
  private readonly own: Parts = { variables: [], conjuncts: [] };
  private readonly variables: Variables;

  /** A domain may name objects that only its problems declare. Given a list for those, it adds them to it. */
  constructor(
    private readonly vocabulary: Vocabulary,
    parameters: readonly Typed[] = [],
    private readonly undeclared?: Word[],
  ) {
    this.variables = this.declare(parameters, new Map(), this.own);
    this.parameters = this.own.variables.map(([each]) => each);
  }

  /** It gives the parameters their values too. */
  condition(expression: Expression | undefined): Goal {
    if (expression) this.addCondition(expression, true, this.variables, this.own);
    return this.ordered(this.own);
  }

  effects(expression: Expression | undefined): Effects {
    const found = { effects: [], costs: [], costLookups: [] };
    if (expression)
      this.addEffect(expression, this.variables, { variables: [], conjuncts: [] }, found);
    return found;
  }

  private addCondition(
    expression: Expression,
    isTrue: boolean,
    variables: Variables,
    parts: Parts,
  ): void {
    const form = list(expression, "a condition");
    const [head, ...operands] = form.items;
    const name = head ? word(head, "a predicate").name : "and";
    if (name === "not") return this.addCondition(operandsOf(form, 1)[0], !isTrue, variables, parts);
    if (name === "and" || name === "or" || name === "imply") {
      if (name === "imply") operandsOf(form, 2);
      const addPart = (part: Expression, at: number, to: Parts): Parts => {
        this.addCondition(part, isTrue !== (name === "imply" && at === 0), variables, to);
        return to;
      };
      if (isTrue === (name === "and"))
        return operands.forEach((each, at) => addPart(each, at, parts));
      const alternatives = operands.map((each, at) =>
        this.ordered(addPart(each, at, { variables: [], conjuncts: [] })),
      );
      parts.conjuncts.push(alternatives.length > 0 ? { kind: "any", alternatives } : FAIL);
    } else if (name === "exists" || name === "forall") {
      const [declared, body] = operandsOf(form, 2);
      const inner = isTrue === (name === "exists") ? parts : { variables: [], conjuncts: [] };
      this.addCondition(body, name === "exists", this.quantify(declared, variables, inner), inner);
      if (inner !== parts) parts.conjuncts.push({ kind: "not", goal: this.ordered(inner) });
    } else {
      parts.conjuncts.push(this.literal(form, isTrue, variables));
    }
  }

  private literal(form: List, isTrue: boolean, variables: Variables): Conjunct {
    const { name } = headOf(form, "a predicate");
    const isNumeric = (each: Expression): boolean => each.items !== undefined;
    if (COMPARISONS.has(name) || (name === "=" && form.items.some(isNumeric)))
      throw unsupported(form, `the numeric condition ${name}`);
    if (name === "preference" && form.items.some(isNumeric))
      throw unsupported(form, "a preference");
    if (name === "=") {
      const [one, other] = operandsOf(form, 2).map((each) => this.term(each, variables));
      return new Equality(structure(isTrue ? "==" : "\\==", one!, other!)).test();
    }
    const atom = match(this.atom(form, variables));
    return isTrue ? atom : { kind: "not", goal: [atom] };
  }

  private addEffect(
    expression: Expression,
    variables: Variables,
    outer: Parts,
    found: Effects,
  ): void {
    const form = list(expression, "an effect");
    const [head, ...operands] = form.items;
    const name = head ? word(head, "a predicate").name : "and";
    if (name === "and")
      return operands.forEach((each) => this.addEffect(each, variables, outer, found));
    if (name === "forall" || name === "when") {
      const [first, body] = operandsOf(form, 2);
      const inner = { variables: [...outer.variables], conjuncts: [...outer.conjuncts] };
      if (name === "when") this.addCondition(first, true, variables, inner);
      return this.addEffect(
        body,
        name === "when" ? variables : this.quantify(first, variables, inner),
        inner,
        found,
      );
    }
    const condition = this.ordered(outer);
    if (NUMERIC_EFFECTS.has(name) && operands[0]?.items) {
      if (name !== "increase" || operands[0].items[0]?.name !== TOTAL_COST)
        throw unsupported(
          form,
          `the numeric effect ${name}, other than to increase ${TOTAL_COST},`,
        );
      if (condition.length > 0) throw unsupported(form, "a cost within when or forall");
      return this.addCost(operandsOf(form, 2)[1], found);
    }
    if ((name === "oneof" || name === "probabilistic") && operands.some(({ items }) => items))
      throw unsupported(form, `the uncertain effect ${name}`);
    const atom = name === "not" ? list(operandsOf(form, 1)[0], "an atom") : form;
    found.effects.push({ literal: this.atom(atom, variables), isAdded: name !== "not", condition });
  }

  private addCost(amount: Expression, { costs, costLookups }: Effects): void {
    if (!amount.items) return void costs.push(costIn(amount));
    const { name } = headOf(amount, "a function");
    if (/^[-+*/]$/.test(name) || name === TOTAL_COST)
      throw unsupported(amount, `${name} in a cost`);
    const { functor } = this.vocabulary.signatureFor("function", amount);
    const cost = variable(`Cost${costs.length || ""}`, this.variableCount++);
    const args = amount.items.slice(1).map((each) => this.term(each, this.variables));
    costs.push(cost);
    costLookups.push(match(new Structure(functor, [...args, cost])));
  }

  private atom(form: List, variables: Variables): Structure {
    const { functor } = this.vocabulary.signatureFor("predicate", form);
    return (
      functor.atom ??
      new Structure(
        functor,
        form.items.slice(1).map((each) => this.term(each, variables)),
      )
    );
  }

  private term(expression: Expression, variables: Variables): Term {
    const { vocabulary, undeclared } = this;
    if (expression.items) throw unsupported(expression, "a function as an argument");
    const { name } = expression;
    if (variables.has(name)) return variables.get(name)!;
    if (name.startsWith("?")) {
      const guess = nearest(name, variables.keys());
      const fix = guess ? `Did you mean ${guess}?` : "Add it to the parameters, or quantify it.";
      throw mistake(expression, `the variable ${name} is not declared`, fix);
    }
    if (!undeclared || vocabulary.objects.has(name)) return vocabulary.objectNamed(expression);
    undeclared.push(expression);
    return constantFor(expression);
  }

  private quantify(declared: Expression, outer: Variables, parts: Parts): Variables {
    return this.declare(
      typedNames(list(declared, "the variables").items, "variable"),
      outer,
      parts,
    );
  }

  private declare(declared: readonly Typed[], outer: Variables, parts: Parts): Variables {
    const variables = new Map(outer);
    for (const [name, types] of declared) {
      if (variables.get(name.name) !== outer.get(name.name))
        throw mistake(name, `${name.name} is declared twice`);
      const own = variable(name.name, this.variableCount++);
      variables.set(name.name, own);
      parts.variables.push([own, this.vocabulary.typesNamed(types)]);
    }
    return variables;
  }

  private ordered({ variables, conjuncts }: Parts): Goal {
    const atoms = conjuncts.filter((each) => each.kind === "match");
    const hasValue = (wanted: Variable): boolean =>
      atoms.some(({ literal }) => literal.args.includes(wanted));
    const types = variables.flatMap(([each, names]): Conjunct[] => {
      if (names.includes(OBJECT) && hasValue(each)) return [];
      const alternatives = names.map((name) => [match(this.vocabulary.typeAtom(name, each))]);
      return alternatives.length === 1 ? alternatives[0]! : [{ kind: "any", alternatives }];
    });
    return [...atoms, ...types, ...conjuncts.filter((each) => each.kind !== "match")];
  }
}

export function costIn(amount: Word): number {
  if (/^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/.test(amount.name) && Number(amount.name) < Infinity)
    return Number(amount.name);
  throw mistake(amount, `a cost is a number from 0 up, and ${amount.name} is not`);
}

/** Tests `A == B` or `A \== B`. */
class Equality implements BuiltIn {
  constructor(private readonly form: Structure) {}

  test(): Test {
    return new Test((scope) => this.holds(scope), this.form, this);
  }

  holds({ bindings, base }: Scope): boolean {
    const { functor, args } = this.form;
    return (
      equal(bindings.resolve(args[0]!, base), bindings.resolve(args[1]!, base)) ===
      (functor.name === "==")
    );
  }

  kindOf(): TestKind {
    return this.form.functor.name === "==" ? "pure" : "difference";
  }
}
