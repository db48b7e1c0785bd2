/* The rules between `{ begin forbid }` and `{ end }`. */
import type { Prohibition } from "../../intentions/prohibitions/prohibition.js";
import { locating, ProgramError } from "../../kernel/diagnostic.js";
import { filtered, withAnnotations } from "../../logic/annotations.js";
import { partsOf } from "../../logic/formula.js";
import { isNegative } from "../../logic/literal.js";
import {
  equal,
  hasFunctor,
  isStructure,
  isVariable,
  type Structure,
  type Term,
} from "../../logic/term.js";
import { hasComputation, slotCount } from "../../logic/variables.js";
import type { Compiler } from "./compiler.js";
import { AND, isLiteral, prefixOf, TRUE } from "./forms.js";
import { compileFormula } from "./formulas.js";
import { print } from "./printer.js";

/** The head of a prohibition's form, which is a rule, without any `!`. */
export function headOf({ args: [written] }: Structure): Term {
  return prefixOf(written!) === "!" ? (written as Structure).args[0]! : written!;
}

export function compileProhibition(compiler: Compiler, form: Structure): Prohibition {
  const { span } = compiler;
  const [written, formula] = form.args as [Term, Term];
  const head = headOf(form);
  if (!isLiteral(head) || isNegative(head))
    throw new ProgramError(`${print(head)} is not an action or a goal`, { span });
  if (head.args.some(hasComputation))
    throw new ProgramError("the head of a prohibition cannot compute", {
      span,
      fix: "Put a variable there, and compare it in the condition.",
    });
  const isReason = (each: Term): each is Structure =>
    isStructure(each) && each.functor.name === "reason";
  const others = filtered(head.annotations, (each) => !isReason(each));
  const stray = others?.items.find((each) => !isStructure(each) || each.functor.name !== "source");
  // Any other annotation would quietly narrow the prohibition to the goals that have it.
  if (stray !== undefined)
    throw new ProgramError(`a prohibition cannot have the annotation ${print(stray)}`, {
      span,
      fix: 'It may have reason("...") and, for a goal, source(Agent).',
    });
  const [first] = head.args;
  const readsFields = (part: Term): boolean => isField(part) && equal(part.args[0] ?? 0, first!);
  return {
    head: withAnnotations(head, others),
    isOfGoals: written !== head,
    isWhole: isVariable(first) && partsOf(formula).some(readsFields),
    coversLonger: false,
    condition: locating(span, () => compileFormula(formula, compiler)),
    variableCount: slotCount(form),
    grounds: conjunctsOf(formula).filter((each) => !isField(each)),
    reason: head.annotations?.items.find(isReason)?.args,
    form,
    span,
  };
}

function conjunctsOf(formula: Term): Term[] {
  if (hasFunctor(formula, AND)) return formula.args.flatMap(conjunctsOf);
  return formula === TRUE ? [] : [formula];
}

function isField(term: Term): term is Structure & { readonly isField: true } {
  return isStructure(term) && term.functor.name === ".field";
}
