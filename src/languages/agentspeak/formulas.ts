/* Contexts, rule bodies and other formulas, compiled for the query engine. */
import { ProgramError } from "../../kernel/diagnostic.js";
import {
  ANNOTATED,
  annotationsOf,
  inNamespace,
  QUALIFIED,
  withAnnotations,
} from "../../logic/annotations.js";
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
  type TestLinker,
} from "../../logic/goal.js";
import { EMPTY_LIST, isList, listOf, splitList } from "../../logic/list.js";
import { atomOf, isNegative, NEGATION } from "../../logic/literal.js";
import { isBareName } from "../../logic/names.js";
import { compare } from "../../logic/order.js";
import {
  atom,
  DEFAULT_NAMESPACE,
  equal,
  functor,
  hasFunctor,
  isStructure,
  isText,
  isVariable,
  spellingOf,
  Structure,
  type Term,
  text,
} from "../../logic/term.js";
import { areEqualSets } from "./collections.js";
import type { Compiler } from "./compiler.js";
import { compileExpression, hasComputation, Operand } from "./expressions.js";
import {
  ABSENT,
  AND,
  EMPTY_BODY,
  FALSE,
  isBody,
  isInternalAction,
  isLiteral,
  isOpenNegation,
  NOT,
  OR,
  PLAN,
  planForm,
  RELATIONS,
  SEQUENCE,
  settledNegation,
  TRUE,
} from "./forms.js";
import { print } from "./printer.js";

export function compileFormula(formula: Term, compiler: Compiler): Goal {
  const conjuncts: Conjunct[] = [];
  for (; hasFunctor(formula, AND); formula = formula.args[1]!)
    conjuncts.push(...compileFormula(formula.args[0]!, compiler));
  if (formula === TRUE) return conjuncts;
  const last = compileConjunct(formula, compiler);
  return [
    ...conjuncts,
    last.kind === "test" ? test(linkTest(formula, last, compiler), formula, compiler) : last,
  ];
}

function compileConjunct(formula: Term, compiler: Compiler): Conjunct {
  if (formula === FALSE) return FAIL;
  if (typeof formula !== "object" || isList(formula))
    throw new ProgramError(`${print(formula)} is not a condition`);
  if (
    isVariable(formula) ||
    formula.functor.behaviour?.split ||
    (formula.functor === NEGATION && !isNegative(formula))
  ) {
    return compileOpen(formula, compiler);
  }
  const { functor: head, args } = formula;
  // A formula in braces is read as a body of one step.
  if (head === SEQUENCE && args[1] === EMPTY_BODY)
    return { kind: "any", alternatives: [compileFormula(args[0]!, compiler)] };
  if (head === NOT) return { kind: "not", goal: compileFormula(args[0]!, compiler) };
  if (head === OR)
    return { kind: "any", alternatives: args.map((each) => compileFormula(each, compiler)) };
  if (RELATIONS.get(head.name) === head) return compileRelation(head.name, args[0]!, args[1]!);
  if (isInternalAction(formula)) return compiler.actions.asCondition(formula, compiler);
  if (!isLiteral(formula)) throw new ProgramError(`${print(formula)} is not a condition`);
  if (!formula.args.some(hasComputation)) return match(formula);
  // Arithmetic is worked out once, and before the beliefs are looked up by it.
  const build = compileExpression(formula);
  return test((scope) => [match(build(scope) as Structure)]);
}

/**
 * A function cannot pause. So where a query can, it first solves this goal, which goes through all that
 * `.count` is to count in these terms, and so does the looks.
 */
export function looksForCounts(terms: readonly Term[], compiler: Compiler): Goal {
  return terms.flatMap(counted).flatMap((each): Conjunct[] => {
    const goal = compiler.atRunTime(() => compileFormula(each, compiler), undefined);
    return goal ? [{ kind: "not", goal: [...goal, FAIL] }] : [];
  });
}

/** The test that a formula compiles to, with the looks for what it counts before it. */
function linkTest(formula: Term, own: Test, compiler: Compiler): Holds {
  const isOpen =
    !isStructure(formula) || formula.functor.behaviour?.split || isOpenNegation(formula);
  const looks = isOpen ? [] : looksForCounts(formula.args, compiler);
  if (looks.length === 0) return own.holds;
  return (scope) => {
    const { base } = scope;
    if (!scope.mayPause) return own.holds(scope);
    const rest = test(own.holds, formula, new AfterLooks(compiler));
    return [{ kind: "not", base, goal: [...looks, FAIL] }, builtIn(new AtBase(rest, base))];
  };
}

/** Links a test without the looks that come before it. */
export class AfterLooks implements TestLinker {
  constructor(readonly compiler: Compiler) {}

  linkTest(form: Term): Holds {
    return (compileConjunct(form, this.compiler) as Test).holds;
  }
}

/** A test in a goal of base 0, whose own terms have another base. */
export class AtBase implements BuiltIn {
  constructor(
    private readonly inner: Test,
    private readonly base: number,
  ) {}

  holds({ bindings, view }: Scope): boolean | Goal {
    return this.inner.holds({ bindings, view, base: this.base, mayPause: true });
  }
}

function counted(term: Term): Term[] {
  if (!isStructure(term) || term.ground) return [];
  if (isList(term)) return splitList(term).items.flatMap(counted);
  if (!term.functor.isComputed && (!isLiteral(term) || isInternalAction(term))) return [];
  return term.functor.name === ".count" ? [term.args[0]!] : term.args.flatMap(counted);
}

/** A formula whose predicate or namespace is a variable. Left unbound, it ranges over the beliefs. */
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

/** A text is ordered by its characters against a string, as it is against an atom. */
function order(left: Term, right: Term): number {
  if (typeof left === "number" && typeof right === "number")
    return left === right ? 0 : left - right;
  const isByCharacters = isText(left) || isText(right);
  const [one, other] = isByCharacters ? [spellingOf(left), spellingOf(right)] : [];
  return one !== undefined && other !== undefined ? compare(one, other) : compare(left, right);
}

/** `plan(Label, Trigger, Context, Body)`, by which `=` takes a plan apart. */
const PLAN_PARTS = functor("plan", 4);

function asParts(term: Term): Term {
  return hasFunctor(term, PLAN) ? new Structure(PLAN_PARTS, term.args.slice(0, 4)) : term;
}

function areEqual(left: Term, right: Term): boolean {
  return equal(left, right) || areEqualSets(left, right);
}

function unifies(left: Term, right: Term, { bindings }: Scope): boolean {
  return bindings.unify(left, 0, right, 0) || areEqualSets(left, right);
}

function compileRelation(name: string, leftTerm: Term, rightTerm: Term): Conjunct {
  const left = new Operand(leftTerm);
  const right = new Operand(rightTerm);
  switch (name) {
    case "=":
      if (hasFunctor(leftTerm, PLAN_PARTS) || hasFunctor(rightTerm, PLAN_PARTS))
        return test((scope) =>
          scope.bindings.unify(asParts(left.in(scope)), 0, asParts(right.in(scope)), 0),
        );
      return test((scope) => unifies(left.in(scope), right.in(scope), scope));
    case "=..":
      return test((scope) => deconstruct(left.in(scope), right.in(scope), scope));
    case "==":
      return test((scope) => areEqual(left.in(scope), right.in(scope)));
    case "\\==":
      return test((scope) => !areEqual(left.in(scope), right.in(scope)));
    case "<":
      return test((scope) => order(left.in(scope), right.in(scope)) < 0);
    case "<=":
      return test((scope) => order(left.in(scope), right.in(scope)) <= 0);
    case ">":
      return test((scope) => order(left.in(scope), right.in(scope)) > 0);
    default:
      return test((scope) => order(left.in(scope), right.in(scope)) >= 0);
  }
}

/** `Literal =.. [Namespace, Name, Arguments, Annotations]`, the first of which may be left out. */
function deconstruct(whole: Term, parts: Term, { bindings }: Scope): boolean {
  const given = splitList(parts);
  if (hasFunctor(whole, PLAN)) return bindings.unify(listOf(whole.args.slice(0, 4)), 0, parts, 0);
  if (!isLiteral(whole)) {
    const built = given.tail === EMPTY_LIST ? construct(given.items) : undefined;
    return built !== undefined && bindings.unify(whole, 0, built, 0);
  }
  const { functor: head, args } = atomOf(whole);
  const name = isNegative(whole) ? new Structure(NEGATION, [atom(head.name)]) : atom(head.name);
  const all = [atom(head.namespace), name, listOf(args), listOf(whole.annotations?.items ?? [])];
  return bindings.unify(
    listOf(given.items.length === 3 && given.tail === EMPTY_LIST ? all.slice(1) : all),
    0,
    parts,
    0,
  );
}

function construct(parts: readonly Term[]): Term | undefined {
  if (parts.length === 4 && isBody(parts[3]!)) {
    const [label, trigger, context, body] = parts as [Term, Term, Term, Term];
    return planForm({ label, trigger, context, body, goalCondition: ABSENT, subPlans: EMPTY_LIST });
  }
  const [namespace, name, args = EMPTY_LIST, annotations = EMPTY_LIST] =
    parts.length === 4 ? parts : [atom(DEFAULT_NAMESPACE), ...parts];
  const head = typeof name === "string" ? (isBareName(name) ? atom(name) : text(name)) : name;
  if (!isLiteral(head) || !isStructure(namespace) || !isList(args)) return undefined;
  const { items } = splitList(args);
  const positive =
    items.length > 0
      ? new Structure(functor(atomOf(head).functor.name, items.length), items)
      : atomOf(head);
  const signed = isNegative(head) ? new Structure(NEGATION, [positive]) : positive;
  return inNamespace(
    withAnnotations(signed, annotationsOf(splitList(annotations).items)),
    namespace.functor.name,
  );
}
