/* Plan bodies, compiled to the executive's steps. */
import { inquire } from "../../intentions/asking.js";
import { withSource } from "../../intentions/belief-update.js";
import { type Perform, Step, type StepLinker } from "../../intentions/configuration.js";
import { branch, loop, type LoopCode } from "../../intentions/control-steps.js";
import { fork, join } from "../../intentions/forks.js";
import { Failure } from "../../intentions/step-result.js";
import {
  achieve,
  act,
  add,
  goalEvent,
  goalEventFrom,
  type GoalExpression,
  type LiteralExpression,
  remove,
  replace,
  test,
} from "../../intentions/steps.js";
import { locating, ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import {
  atom,
  hasFunctor,
  isStructure,
  isVariable,
  type Structure,
  type Term,
} from "../../logic/term.js";
import type { Compiler } from "./compiler.js";
import { compileArguments, compileExpression } from "./expressions.js";
import {
  ABSENT,
  EMPTY_BODY,
  isBody,
  isInternalAction,
  isLiteral,
  isOpenNegation,
  PLAN,
  prefixOf,
  RELATIONS,
  RULE,
  SEQUENCE,
  settledNegation,
  spanOf,
  TRUE,
} from "./forms.js";
import { compileFormula, looksForFunctions } from "./formulas.js";
import { print } from "./printer.js";

/** Compiles a body to a chain of steps that ends in `next`, and returns the first of them. */
export function compileBody(
  body: Term,
  next: Step | undefined,
  compiler: Compiler,
  span = compiler.span,
): Step | undefined {
  const steps: [Term, Span | undefined][] = [];
  for (; hasFunctor(body, SEQUENCE); body = body.args[1]!)
    steps.push([body.args[0]!, spanOf(body) ?? span]);
  if (body !== EMPTY_BODY) steps.push([body, span]);
  return steps.reduceRight((after, [form, place]) => {
    if (isBody(form)) return compileBody(form, after, compiler, place);
    const linker = new BodyLinker(compiler, "whole");
    const perform = compiler.checking(() =>
      locating(place, () => linker.linkStep(form, place, after)),
    );
    return new Step(perform ?? (() => "next"), form, place, after, linker);
  }, next);
}

/**
 * Compiles one step, both at first and when a snapshot is restored. An intention may have been saved in the
 * middle of a step, so `part` can ask for only the rest: what follows its looks, or the later turns of its loop.
 */
export class BodyLinker implements StepLinker {
  constructor(
    readonly compiler: Compiler,
    readonly part: "whole" | "after looks" | "turn",
  ) {}

  linkStep(form: Term, span: Span | undefined, next: Step | undefined): Perform {
    const { compiler, part } = this;
    if (part === "turn") return compileLoop(form as Structure, { form, span, next }, compiler).turn;
    const perform = compileStep({ form, span, next }, compiler);
    return part === "whole" ? afterLooking(form, perform, compiler) : perform;
  }
}

type Written = Pick<Step, "form" | "span" | "next">;

/** Wraps a step so that it first runs the looks for the functions in it. Conditions run their own looks. */
function afterLooking(form: Term, perform: Perform, compiler: Compiler): Perform {
  const isCondition = prefixOf(form) === "?" || !(prefixOf(form) || isLiteral(form));
  if (isCondition || /^\.(if_then_else|foreach|loop)$/.test((form as Structure).functor.name))
    return perform;
  const looks = looksForFunctions((form as Structure).args, compiler);
  if (looks.length === 0) return perform;
  return (frame, executive) => {
    if (!executive.isCurious) return perform(frame, executive);
    if (inquire(looks, frame, executive) === "left") return "left";
    frame.step = new Step(
      perform,
      form,
      frame.step!.span,
      frame.step!.next,
      new BodyLinker(compiler, "after looks"),
    );
    return "jumped";
  };
}

function compileStep(written: Written, compiler: Compiler): Perform {
  const { form, span } = written;
  const prefix = prefixOf(form);
  if (prefix) return compilePrefixed(prefix, (form as Structure).args[0]!, compiler);
  if (isVariable(form) || (isStructure(form) && form.functor.behaviour?.split))
    return compileVariableStep(written, compiler);
  if (form === TRUE) return () => "next";
  if (isInternalAction(form))
    return (
      compileControl(form, written, compiler) ??
      compiler.runtime.actions.asStep(form, compiler, span)
    );
  if (isLiteral(form) && compiler.runtime.actions.has(form.functor.name))
    return compiler.runtime.actions.asStep(form, compiler, span);
  if (isLiteral(form)) return act(compileLiteral(form, false));
  return compileConstraint(form, compiler);
}

function compileConstraint(form: Term, compiler: Compiler): Perform {
  const constraint = compileFormula(form, compiler);
  const failure = (): Failure => new Failure("constraint_failed", `${print(form)} does not hold`);
  const check: Perform = (frame, executive) => {
    const holds = inquire(constraint, frame, executive);
    return holds === true ? "next" : holds || failure();
  };
  const [target, source] = hasFunctor(form, RELATIONS.get("=")!) ? form.args : [];
  if (!isVariable(target)) return check;
  // Giving an unbound variable its value needs no query, and leaves nothing to take back.
  const value = compileExpression(source!);
  return (frame, executive) => {
    if (!frame.isFresh(target.slot) || executive.isCurious || frame.query)
      return check(frame, executive);
    return frame.unify(target, 0, value(frame), 0) ? "next" : failure();
  };
}

function compilePrefixed(prefix: string, operand: Term, compiler: Compiler): Perform {
  if (prefix === "?") {
    const isGoal =
      isVariable(operand) ||
      (isStructure(operand) &&
        (isLiteral(operand) || operand.functor.behaviour?.split) &&
        !isInternalAction(operand));
    return test(
      compileFormula(operand, compiler),
      isGoal ? compileLiteral(operand, true) : undefined,
      operand,
    );
  }
  if (isInternalAction(operand))
    throw new ProgramError(
      `${prefix} cannot stand before the internal action ${operand.functor.name}`,
    );
  const isCode = hasFunctor(operand, PLAN) || hasFunctor(operand, RULE);
  if (
    !isCode &&
    !isLiteral(operand) &&
    !isVariable(operand) &&
    !(isStructure(operand) && operand.functor.behaviour?.split)
  ) {
    throw new ProgramError(`${prefix} must be followed by a literal, not ${print(operand)}`);
  }
  const literal = compileLiteral(operand, true);
  const focus = prefix.length === 2 && prefix[0] === prefix[1] ? "new" : "same";
  if (prefix === "!" || prefix === "!!") return achieve(compileGoal(operand, literal), focus);
  if (prefix === "-+") return replace(literal);
  if (/[!?^]/.test(prefix)) throw new ProgramError(`${prefix} begins a trigger, not a step`);
  const isAdding = prefix.startsWith("+");
  const place = prefix === "+>" ? "last" : "first";
  const changeBelief = isAdding ? add(literal, place, focus) : remove(literal, focus);
  if (isLiteral(operand)) return changeBelief;
  return (frame, executive) => {
    const value = frame.resolve(operand);
    if (!hasFunctor(value, PLAN) && !hasFunctor(value, RULE)) return changeBelief(frame, executive);
    return (
      compiler.runtime.changeCode(
        value,
        isAdding ? place : "removed",
        spanOf(operand) ?? frame.step!.span,
      ) ?? "next"
    );
  };
}

function compileGoal(term: Term, literal: LiteralExpression): GoalExpression {
  const { functor, args, annotations } = isLiteral(term) ? withSource(term) : ABSENT;
  if (annotations?.ground && args.length > 0 && !isOpenNegation(term)) {
    const values = compileArguments(args);
    return (frame) => goalEventFrom(functor, values(frame), annotations);
  }
  return (frame) => {
    const value = literal(frame);
    return value instanceof Failure ? value : goalEvent("+!", value);
  };
}

function compileLiteral(term: Term, needsSource: boolean): LiteralExpression {
  if (
    isLiteral(term) &&
    !isOpenNegation(term) &&
    (!needsSource || !term.annotations || term.annotations.ground)
  ) {
    return compileExpression(needsSource ? withSource(term) : term) as LiteralExpression;
  }
  return (frame) => {
    const value = settledNegation(frame.resolve(term));
    if (isLiteral(value)) return needsSource ? withSource(value) : value;
    return isVariable(value) || (isStructure(value) && value.functor.isComputed)
      ? new Failure("body_var_without_value", `${print(value)} has no value`)
      : new Failure("body_var_not_literal", `${print(value)} is not a literal`);
  };
}

/** When a step is a variable, its value is compiled each time the step is reached, and begun at once. */
function compileVariableStep({ form, span, next }: Written, compiler: Compiler): Perform {
  return (frame, executive) => {
    const value = frame.resolve(form);
    if (!isStructure(value) || value.functor.isComputed)
      return compileLiteral(form, false)(frame) as Failure;
    const first = compiler.atRunTime(() => compileBody(value, next, compiler, span), null);
    if (first === null) return new Failure("body_var_not_literal", `${print(value)} is not a step`);
    if (first === next) return "next";
    frame.step = first;
    return first!.perform(frame, executive);
  };
}

/** `if`, `for`, `while` and forks, which are written as internal actions when a body is taken apart. */
function compileControl(
  form: Structure,
  written: Written,
  compiler: Compiler,
): Perform | undefined {
  const {
    functor: { name },
    args,
  } = form;
  const { next, span } = written;
  const [first, second, third = EMPTY_BODY] = args;
  const body = (term: Term, after: Step | undefined): Step | undefined =>
    compileBody(term, after, compiler, span);
  if (first === undefined || second === undefined) return undefined;
  if (name === ".if_then_else")
    return branch(compileFormula(first, compiler), body(second, next), body(third, next));
  if (name === ".foreach" || name === ".loop") return compileLoop(form, written, compiler).begin;
  if (name !== ".fork") return undefined;
  const meeting = new Step(join, atom(".join"), span, next);
  return fork(
    first === atom("or") ? "any" : "all",
    args.slice(1).map((each) => body(each, meeting)!),
  );
}

function compileLoop(
  { functor, args }: Structure,
  { form, span, next }: Written,
  compiler: Compiler,
): LoopCode {
  return loop(
    functor.name === ".loop" ? "while" : "each",
    compileFormula(args[0]!, compiler),
    (turn) => new Step(turn, form, span, next, new BodyLinker(compiler, "turn")),
    (again) => compileBody(args[1]!, again, compiler, span)!,
  );
}
