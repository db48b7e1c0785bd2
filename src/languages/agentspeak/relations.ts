/* The relations `=`, `==`, `\==`, `<`, `<=`, `>`, `>=` and `=..`, compiled to tests. */
import { FailedCall } from "../../intentions/failed-call.js";
import { annotationsOf, inNamespace, withAnnotations } from "../../logic/annotations.js";
import { type Conjunct, type Scope, test } from "../../logic/goal.js";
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
  spellingOf,
  Structure,
  type Term,
  text,
} from "../../logic/term.js";
import { areEqualSets } from "./collections.js";
import type { Compiler } from "./compiler.js";
import { Operand } from "./expressions.js";
import { ABSENT, isBody, isLiteral, PLAN, planForm } from "./forms.js";
import { valued } from "./missing-values.js";
import { print } from "./printer.js";

/** A text is ordered by its characters against a string, as it is against an atom. */
function order(left: Term, right: Term, { runtime }: Compiler): number {
  if (typeof left === "number" && typeof right === "number") {
    const difference = left === right ? 0 : left - right;
    if (!Number.isNaN(difference) || !runtime.society.current?.executive.isChecking)
      return difference;
  }
  const isByCharacters = isText(left) || isText(right);
  const [one, other] = isByCharacters ? [spellingOf(left), spellingOf(right)] : [];
  if (one !== undefined && other !== undefined) return compare(one, other);
  // The standard order would let "500", or a missing amount, pass for less than 100.
  if (runtime.society.current?.executive.isChecking && !areAlike(left, right))
    throw new FailedCall(`${print(left)} cannot be compared with ${print(right)}`);
  return compare(left, right);
}

function areAlike(left: Term, right: Term): boolean {
  if (!isStructure(left)) return typeof left === "string" && typeof right === "string";
  return (
    isStructure(right) &&
    left.ground &&
    right.ground &&
    left.args.length === right.args.length &&
    ![left, right].includes(atom("null"))
  );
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

export function compileRelation(
  name: string,
  leftTerm: Term,
  rightTerm: Term,
  compiler: Compiler,
): Conjunct {
  const left = new Operand(leftTerm);
  const right = new Operand(rightTerm);
  const { runtime } = compiler;
  switch (name) {
    case "=":
      if (hasFunctor(leftTerm, PLAN_PARTS) || hasFunctor(rightTerm, PLAN_PARTS))
        return test((scope) =>
          scope.bindings.unify(asParts(left.in(scope)), 0, asParts(right.in(scope)), 0),
        );
      return test((scope) =>
        unifies(valued(left.in(scope), runtime), valued(right.in(scope), runtime), scope),
      );
    case "=..":
      return test((scope) =>
        deconstruct(valued(left.in(scope), runtime), valued(right.in(scope), runtime), scope),
      );
    case "==":
      return test((scope) =>
        areEqual(valued(left.in(scope), runtime), valued(right.in(scope), runtime)),
      );
    case "\\==":
      return test(
        (scope) => !areEqual(valued(left.in(scope), runtime), valued(right.in(scope), runtime)),
      );
    case "<":
      return test((scope) => order(left.in(scope), right.in(scope), compiler) < 0);
    case "<=":
      return test((scope) => order(left.in(scope), right.in(scope), compiler) <= 0);
    case ">":
      return test((scope) => order(left.in(scope), right.in(scope), compiler) > 0);
    default:
      return test((scope) => order(left.in(scope), right.in(scope), compiler) >= 0);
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
  const positive = isText(atomOf(whole)) ? atomOf(whole) : atom(head.name);
  const name = isNegative(whole) ? new Structure(NEGATION, [positive]) : positive;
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
