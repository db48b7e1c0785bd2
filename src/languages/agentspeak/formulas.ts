/* Contexts, rule bodies and other formulas, compiled for the query engine. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { ANNOTATED, inNamespace, QUALIFIED } from "../../logic/annotations.js";
import {
  among,
  type BuiltIn,
  builtIn,
  type Conjunct,
  FAIL,
  type Goal,
  type Holds,
  match,
  type Scope,
  test,
  type Test,
  type TestKind,
  type TestLinker,
} from "../../logic/goal.js";
import { isList, splitList } from "../../logic/list.js";
import { atomOf, isNegative, NEGATION } from "../../logic/literal.js";
import {
  atom,
  DEFAULT_NAMESPACE,
  hasFunctor,
  isGround,
  isStructure,
  isVariable,
  structure,
  type Structure,
  type Term,
} from "../../logic/term.js";
import { anonymous, hasComputation } from "../../logic/variables.js";
import type { Compiler } from "./compiler.js";
import { compileExpression } from "./expressions.js";
import {
  AND,
  EMPTY_BODY,
  FALSE,
  isInternalAction,
  isLiteral,
  NOT,
  OR,
  RELATIONS,
  SEQUENCE,
  settledNegation,
  TRUE,
} from "./forms.js";
import { valued } from "./missing-values.js";
import { print } from "./printer.js";
import { testKindOf } from "./purity.js";
import { compileRelation } from "./relations.js";

export function compileFormula(formula: Term, compiler: Compiler): Goal {
  const conjuncts: Conjunct[] = [];
  for (; hasFunctor(formula, AND); formula = formula.args[1]!)
    conjuncts.push(...compileFormula(formula.args[0]!, compiler));
  if (formula === TRUE) return conjuncts;
  const last = compileConjunct(formula, compiler);
  return [
    ...conjuncts,
    last.kind === "test"
      ? test(withLooks(formula, last, compiler), formula, new FormulaLinker(compiler, "whole"))
      : last,
  ];
}

/** Compiles a test again when a snapshot is restored: all of it, or only what follows its looks. */
export class FormulaLinker implements TestLinker {
  constructor(
    readonly compiler: Compiler,
    readonly part: "whole" | "after looks",
  ) {}

  kindOf(form: Term): TestKind | undefined {
    return isOpenFormula(form) ? undefined : testKindOf(form);
  }

  linkTest(form: Term): Holds {
    const { compiler, part } = this;
    const own = compileConjunct(form, compiler) as Test;
    return part === "whole" ? withLooks(form, own, compiler) : own.holds;
  }
}

function compileConjunct(formula: Term, compiler: Compiler): Conjunct {
  if (formula === FALSE) return FAIL;
  if (typeof formula !== "object" || isList(formula))
    throw new ProgramError(`${print(formula)} is not a condition`);
  if (isVariable(formula) || isOpenFormula(formula)) return compileOpen(formula, compiler);
  const { functor: head, args } = formula;
  // A formula in braces is read as a body of one step.
  if (head === SEQUENCE && args[1] === EMPTY_BODY)
    return { kind: "any", alternatives: [compileFormula(args[0]!, compiler)] };
  if (head === NOT) return { kind: "not", goal: compileFormula(args[0]!, compiler) };
  if (head === OR)
    return { kind: "any", alternatives: args.map((each) => compileFormula(each, compiler)) };
  if (RELATIONS.get(head.name) === head)
    return compileRelation(head.name, args[0]!, args[1]!, compiler);
  if (isInternalAction(formula)) return compiler.runtime.actions.asCondition(formula, compiler);
  if (!isLiteral(formula)) throw new ProgramError(`${print(formula)} is not a condition`);
  if (!formula.args.some(hasComputation)) return match(formula);
  // Arithmetic is worked out once, and before the beliefs are looked up by it.
  const build = compileExpression(formula);
  return test((scope) => [match(valued(build(scope) as Structure, compiler.runtime))]);
}

/**
 * A look is a run of a `to_know` plan, for which a query pauses. A function cannot pause, so this goal is
 * solved before those in these terms: it asks what each will ask of the beliefs, and so runs the looks.
 */
export function looksForFunctions(terms: readonly Term[], compiler: Compiler): Goal {
  return terms.flatMap(querying).flatMap((call): Conjunct[] => {
    const goal: Goal | undefined = call.functor.behaviour?.rule
      ? [{ kind: "not", goal: [builtIn(new RuleCall(call))] }]
      : compiler.atRunTime(() => compileFormula(call.args[0]!, compiler), undefined);
    return goal ? [{ kind: "not", goal: [...goal, FAIL] }] : [];
  });
}

/** Asks the rule that defines a function for the value of a call. */
export class RuleCall implements BuiltIn {
  constructor(private readonly call: Structure) {}

  holds({ bindings, base }: Scope): boolean | Goal {
    const { functor, args } = this.call;
    const values = args.map((each) => bindings.resolve(each, base));
    const result = anonymous(bindings.allocate(1));
    return (
      values.every(isGround) && [match(structure(functor.behaviour!.rule!, ...values, result))]
    );
  }
}

/** Wraps a formula's own test so that the looks for the functions in it are run first. */
function withLooks(formula: Term, own: Test, compiler: Compiler): Holds {
  const isOpen = !isStructure(formula) || isOpenFormula(formula);
  const looks = isOpen ? [] : looksForFunctions(formula.args, compiler);
  if (looks.length === 0) return own.holds;
  return (scope) => {
    const { base } = scope;
    if (!scope.mayPause) return own.holds(scope);
    const rest = test(own.holds, formula, new FormulaLinker(compiler, "after looks"));
    return [{ kind: "not", base, goal: [...looks, FAIL] }, builtIn(new AtBase(rest, base))];
  };
}

/** Runs a test whose variables start at `base` in the bindings, as part of a goal whose variables start at 0. */
export class AtBase implements BuiltIn {
  constructor(
    private readonly inner: Test,
    private readonly base: number,
  ) {}

  holds({ bindings, view }: Scope): boolean | Goal {
    return this.inner.holds({ bindings, view, base: this.base, mayPause: true });
  }
}

/** The calls in a term to functions that query the beliefs, which are `.count` and those that rules define. */
function querying(term: Term): Structure[] {
  if (!isStructure(term) || term.ground) return [];
  if (isList(term)) return splitList(term).items.flatMap(querying);
  if (!term.functor.isComputed && (!isLiteral(term) || isInternalAction(term))) return [];
  if (term.functor.name === ".count") return [term];
  const inner = term.args.flatMap(querying);
  return term.functor.behaviour?.rule ? [...inner, term] : inner;
}

/** Whether a formula's predicate or namespace is a variable. */
export function isOpenFormula(formula: Term): boolean {
  if (!isStructure(formula)) return isVariable(formula);
  const { functor: head } = formula;
  return Boolean(head.behaviour?.split) || (head === NEGATION && !isNegative(formula));
}

/** While its predicate or namespace is unbound, an open formula ranges over the beliefs. */
function compileOpen(formula: Term, compiler: Compiler): Conjunct {
  return test(({ bindings, base }) => {
    const value = settledNegation(bindings.resolve(formula, base));
    const { beliefs } = compiler.runtime.agent;
    if (hasFunctor(value, QUALIFIED) && isLiteral(value.args[1])) {
      const [space, literal] = value.args as [Term, Structure];
      const alternatives = namespacesOf(beliefs.predicates()).map((name) => [
        ...among(space, [atom(name)]),
        match(inNamespace(literal, name)),
      ]);
      return [{ kind: "any", alternatives }];
    }
    if (
      isVariable(value) ||
      hasFunctor(value, QUALIFIED) ||
      hasFunctor(value, ANNOTATED) ||
      (hasFunctor(value, NEGATION) && !isNegative(value))
    ) {
      const isVisible = (namespace: string): boolean =>
        namespace === DEFAULT_NAMESPACE ||
        (hasFunctor(value, QUALIFIED) && !namespace.startsWith("#"));
      const facts = beliefs
        .all()
        .filter(({ body, literal }) => !body && isVisible(atomOf(literal).functor.namespace));
      return among(
        value,
        facts.reverse().map((fact) => bindings.adopt(fact.annotated)),
      );
    }
    return compiler.atRunTime(() => compileFormula(value, compiler), [FAIL]);
  });
}

/** The namespaces that any module can see. */
export function namespacesOf(predicates: readonly { namespace: string }[]): string[] {
  return [...new Set([DEFAULT_NAMESPACE, ...predicates.map(({ namespace }) => namespace)])].filter(
    (name) => !name.startsWith("#"),
  );
}
