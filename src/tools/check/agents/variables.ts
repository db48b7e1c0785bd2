/* Variables that are used before anything can have given them a value, or only once. */
import type { Span } from "../../../kernel/source.js";
import {
  AND,
  isBody,
  isInternalAction,
  isLiteral,
  MINUS,
  NOT,
  OPERATORS,
  OR,
  PLAN,
  planParts,
  prefixOf,
  RELATIONS,
  RULE,
} from "../../../languages/agentspeak/forms.js";
import { splitList } from "../../../logic/list.js";
import {
  hasFunctor,
  isStructure,
  isVariable,
  type Structure,
  type Term,
  type Variable,
} from "../../../logic/term.js";
import { variablesOf } from "../../../logic/variables.js";
import { type Findings, narrowed } from "../finding.js";
import { isSlip } from "../near-miss.js";
import { BLOCKS, stepsOf, textOf } from "../../../languages/agentspeak/survey.js";

const COMPARISONS = ["<", "<=", ">", ">="].map((name) => RELATIONS.get(name));

/** `form` is a plan or a rule. */
export function checkVariables(
  form: Structure,
  span: Span,
  findings: Findings,
  { actionsGiveResults = false } = {},
): void {
  const counts = new Map<number, number>();
  const all = variablesOf(form).filter(({ name }) => !name.startsWith("_"));
  for (const { slot } of all) counts.set(slot, (counts.get(slot) ?? 0) + 1);
  const flow = new Flow((each) => counts.get(each.slot) === 1, findings, actionsGiveResults);
  if (hasFunctor(form, RULE)) flow.rule(form, span);
  else flow.plan(form, span);
  for (const each of all.filter(({ slot }) => counts.get(slot) === 1 && !flow.reported.has(slot))) {
    const isTwin = ({ name, slot }: Variable): boolean =>
      slot < each.slot &&
      counts.get(slot) === 1 &&
      isSlip(each.name, name) &&
      !each.name.startsWith(name.slice(0, -1));
    const twin = all.find(isTwin);
    findings.warn(
      "used-once",
      narrowed(span, each.name),
      `${each.name} is used only once`,
      twin ? `Did you mean ${twin.name}?` : `If any value will do, write _ or _${each.name}.`,
      { severity: twin ? "warning" : "hint" },
    );
  }
}

/** Goes through a clause in the order in which it runs. */
class Flow {
  readonly reported = new Set<number>();
  /** Those that may have values by now. */
  private bound = new Map<number, string>();

  constructor(
    private readonly isSingle: (variable: Variable) => boolean,
    private readonly findings: Findings,
    /** An artifact's operation has a place for its result, whether or not that is wanted. */
    private readonly actionsGiveResults: boolean,
  ) {}

  rule({ args: [head, body] }: Structure, span: Span): void {
    this.bind(head!);
    this.condition(body!, span);
  }

  plan(form: Structure, span: Span): void {
    const { label, trigger, context, body, subPlans } = planParts(form);
    for (const each of [label, trigger]) this.bind(each);
    this.condition(context, span);
    this.body(body, span);
    for (const each of splitList(subPlans).items) if (hasFunctor(each, PLAN)) this.plan(each, span);
  }

  private condition(term: Term, span: Span): void {
    if (!isStructure(term)) return this.bind(term);
    const before = term.functor === NOT ? new Map(this.bound) : undefined;
    if (before || term.functor === AND || term.functor === OR)
      for (const part of term.args) this.condition(part, span);
    else if (COMPARISONS.includes(term.functor)) this.need(term, span);
    else this.use(term, span);
    this.bound = before ?? this.bound;
  }

  private body(steps: Term, outer: Span): void {
    for (const [step, span = outer] of stepsOf(steps)) {
      const operand = isStructure(step) ? step.args[0] : undefined;
      if (isBody(step)) this.body(step, span);
      else if (isStructure(step) && BLOCKS.test(step.functor.name))
        for (const part of step.args)
          if (isBody(part)) this.body(part, span);
          else this.condition(part, span);
      else if (/^(\+|\+\+|\+>|-\+)$/.test(prefixOf(step) ?? "")) this.need(operand!, span);
      // An action of the environment's may give a value back, but not to a variable that nothing reads.
      else if (isLiteral(step) && !isInternalAction(step) && !this.actionsGiveResults)
        this.need(step, span, this.isSingle);
      else this.condition(step, span);
    }
  }

  private use(term: Structure, span: Span): void {
    const { name } = term.functor;
    const [first, second, third] = term.args;
    if (/^\.(print|println|printf|log|puts)$/.test(name))
      for (const part of term.args) if (isVariable(part)) this.need(part, span);
    if (name === ".send") this.need(first!, span);
    if (name === ".send" && textOf(second) === "tell" && third !== undefined)
      this.need(third, span, this.isSingle);
    // A query within an action gives values in an order of its own.
    if (!isInternalAction(term) || /^\.(print|println|send|wait)$/.test(name))
      for (const part of term.args) this.arithmetic(part, span);
    this.bind(term);
  }

  private arithmetic(term: Term, span: Span): void {
    if (
      !isStructure(term) ||
      term.ground ||
      term.functor.behaviour?.quotes ||
      term.functor.name.includes(".") ||
      term.functor === AND
    )
      return;
    if (term.functor === MINUS || OPERATORS.get(term.functor.name) === term.functor)
      this.need(term, span);
    else if (isLiteral(term) || prefixOf(term))
      for (const part of term.args) this.arithmetic(part, span);
  }

  private need(
    term: Term,
    span: Span,
    applies: (variable: Variable) => boolean = () => true,
  ): void {
    const loose = plainVariables(term).filter(
      (each) => !this.bound.has(each.slot) && !each.name.startsWith("_") && applies(each),
    );
    for (const { name, slot } of loose) {
      const guess = [...this.bound.values()].find((each) => isSlip(name, each));
      this.reported.add(slot);
      this.findings.warn(
        "unbound-variable",
        narrowed(span, name),
        `nothing has given ${name} a value here`,
        guess
          ? `Did you mean ${guess}?`
          : "Let the trigger, or an earlier condition or step, give it one.",
      );
    }
    this.bind(term);
  }

  private bind(term: Term): void {
    for (const { slot, name } of variablesOf(term)) this.bound.set(slot, name);
  }
}

/** Leaves out those in code, and in functions, which may have queries for arguments. */
function plainVariables(whole: Term): Variable[] {
  const found: Variable[] = [];
  for (const open = [whole]; open.length > 0;) {
    const term = open.pop()!;
    if (isVariable(term)) found.push(term);
    else if (
      isStructure(term) &&
      !term.ground &&
      !term.functor.behaviour?.quotes &&
      !/^\.\w/.test(term.functor.name)
    )
      open.push(...term.args);
  }
  return found;
}
