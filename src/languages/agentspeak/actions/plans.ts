import { SELF } from "../../../beliefs/belief.js";
import type { Plan } from "../../../intentions/configuration.js";
import { ProgramError } from "../../../kernel/diagnostic.js";
import { Overflow } from "../../../kernel/limits.js";
import { OBJECT } from "../../../logic/object.js";
import { annotated, bare, hasSource, SOURCE } from "../../../logic/annotations.js";
import { isList, listOf } from "../../../logic/list.js";
import { atom, equal, hasFunctor, isVariable, Structure, type Term } from "../../../logic/term.js";
import { anonymous } from "../../../logic/variables.js";
import { asString, ActionError, isNamed, items, name, string, wrong } from "../action-arguments.js";
import { action, type Call, effect, type InternalAction } from "../action.js";
import { isLiteral, PLAN, planParts } from "../forms.js";
import { install } from "../installing.js";
import { log } from "../logging.js";
import { addPlan, removePlan } from "../plan-changes.js";
import { printClause } from "../printer.js";
import { trigger } from "./trigger.js";

/** The plans whose triggers unify with this one, from any source. */
function relevant(call: Call, term: Term): Plan[] {
  const { bindings } = call;
  const { kind, literal } = trigger(call, term);
  const { size } = bindings;
  const mark = bindings.mark();
  const isWritten = asString(term) !== undefined;
  const own = isWritten ? bindings.adopt(literal) : literal;
  return call.executive.plans.plans.filter((plan) => {
    const anySource = new Structure(SOURCE, [bindings.adopt(anonymous(0))]);
    const event = isLiteral(own) && !hasSource(own.annotations) ? annotated(own, [anySource]) : own;
    const isRelevant =
      plan.kind === kind &&
      plan.form &&
      bindings.unify(plan.trigger, bindings.allocate(plan.variableCount), event, 0);
    bindings.undo(mark, isWritten ? bindings.size : size);
    return isRelevant;
  });
}

/** What is wrong with code that a program hands over fails the action, and not the run. */
export function failingOnMistakes<Result>({ runtime }: Call, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ProgramError) || error instanceof Overflow) throw error;
    // A failure plan may hide the message, and cannot show its place.
    for (const each of error.diagnostics) if (each.span) runtime.warn(each.message, each);
    throw new ActionError(error.message);
  }
}

export function addPlans(call: Call, plans: Term, source: Term = SELF, position?: Term): void {
  const { runtime, agent, compiler } = call;
  for (const each of isList(plans) ? items(plans) : [plans]) {
    const written = asString(each)?.replace(/\.\s*$/, "");
    const form = written === undefined ? each : runtime.parseTerm(`{${written}}`);
    if (!hasFunctor(form, PLAN)) throw wrong(each, "a plan");
    failingOnMistakes(call, () =>
      addPlan(
        runtime,
        agent,
        form,
        source,
        isNamed(position, "begin") ? "first" : "last",
        compiler.span,
      ),
    );
  }
}

export function removePlans({ agent }: Call, labels: Term, source: Term = SELF): void {
  for (const each of isList(labels) ? items(labels) : [labels]) {
    const label = hasFunctor(each, PLAN) ? planParts(each).label : each;
    const written = asString(label);
    const isMarked = typeof label === "string" || written?.startsWith("@");
    removePlan(agent, isMarked ? atom(written!.replace(/^@/, "")) : label, source);
  }
}

export const PLAN_ACTIONS: readonly InternalAction[] = [
  effect(
    ".add_plan(Plans, Source?, Position?)",
    "Adds a plan or a list of them: last or, with `begin`, first.",
    addPlans,
  ),
  effect(
    ".remove_plan(Labels, Source?)",
    "Takes a source from the plans with these labels. A plan goes with its last.",
    removePlans,
  ),
  action(".plan_label(Plan, Label)", "A plan and its label.", (call, wanted, label) => {
    if (hasFunctor(wanted, PLAN) && isVariable(label))
      return call.unify(label, planParts(wanted).label);
    const sought = typeof label === "string" ? atom(label) : label;
    const plans = call.executive.plans.plans.filter(
      (plan) => plan.form && (!isLiteral(sought) || equal(bare(plan.label), bare(sought))),
    );
    return call.rows(
      [wanted, sought],
      plans.map((plan) => [call.bindings.adopt(plan.form!), plan.label]),
    );
  }),
  action(".relevant_plan(Trigger, Plan)", "A plan whose trigger matches.", (call, term, wanted) => {
    if (isVariable(term) && hasFunctor(wanted, PLAN))
      return call.unify(term, planParts(wanted).trigger);
    return call.rows(
      [wanted],
      relevant(call, term).map(({ form }) => [call.bindings.adopt(form!)]),
    );
  }),
  action(
    ".relevant_plans(Trigger, Plans, Labels?)",
    "All the plans whose triggers match.",
    (call, term, plans, labels?: Term) => {
      const found = relevant(call, term);
      return (
        call.unify(plans, listOf(found.map(({ form }) => call.bindings.adopt(form!)))) &&
        call.unify(labels, listOf(found.map(({ label }) => label)))
      );
    },
  ),
  effect(
    ".list_plans(Trigger?)",
    "Prints the plans, or those whose triggers match.",
    (call, term?: Term) => {
      const plans = term === undefined ? call.executive.plans.plans : relevant(call, term);
      for (const { form } of plans) if (form) log(call.agent, "info", printClause(form));
    },
  ),
  action(
    ".include(File, Namespace?, Options?)",
    "Adds a file's beliefs, goals and plans. An unbound namespace becomes a new one. Options are for a table.",
    (call, file, second?: Term, third?: Term) => {
      const [namespace, options] = hasFunctor(second, OBJECT)
        ? [undefined, second]
        : [second, third];
      const { runtime, agent, compiler } = call;
      const space = isVariable(namespace)
        ? runtime.loader.newNamespace()
        : namespace === undefined
          ? undefined
          : name(namespace);
      failingOnMistakes(call, () =>
        install(runtime, agent, runtime.loader.load(string(file), compiler.span, space, options)),
      );
      return space === undefined || call.unify(namespace, atom(space));
    },
  ),
];
