import type { TestKind } from "../../logic/goal.js";
import { isStructure, type Term } from "../../logic/term.js";
import { hasComputation } from "../../logic/variables.js";
import { isInternalAction, isLiteral, MINUS, OPERATORS, RELATIONS } from "./forms.js";
import { MATH_FUNCTIONS } from "./math-functions.js";

/** Whether a term has no annotations, and no function whose value could change or be noticed. */
export function isPure(term: Term): boolean {
  for (; isStructure(term); term = term.args.at(-1) ?? 0) {
    const { functor: head, annotations, args } = term;
    const isArithmetic =
      OPERATORS.get(head.name) === head || head === MINUS || isPureFunction(head.name);
    const isRelation = RELATIONS.get(head.name) === head;
    if (
      annotations ||
      (head.behaviour && !isArithmetic && !isRelation) ||
      !args.slice(0, -1).every(isPure)
    )
      return false;
  }
  return true;
}

function isPureFunction(name: string): boolean {
  return (
    name.startsWith("math.") && MATH_FUNCTIONS.some(({ usage }) => usage.split("(")[0] === name)
  );
}

/** The internal actions that only work on their arguments, and have few solutions. */
const PURE_ACTIONS = new Set(
  `.member .nth .length .empty .list .number .string .atom .min .max .sort .reverse .delete .difference
  .intersection .union .range`.split(/\s+/),
);

/** What a planner may take a conjunct for that is compiled to a test. */
export function testKindOf(form: Term): TestKind | undefined {
  if (!isStructure(form) || !isPure(form)) return undefined;
  const { name, arity } = form.functor;
  if (RELATIONS.get(name) === form.functor)
    return name === "\\==" && !form.args.some(hasComputation) ? "difference" : "pure";
  // With three arguments, `.min` and `.max` are of a query.
  const isQuery = /^\.m(in|ax)$/.test(name) && arity > 2;
  if (isInternalAction(form)) return PURE_ACTIONS.has(name) && !isQuery ? "pure" : undefined;
  return isLiteral(form) ? "literal" : undefined;
}
