/* Plans that are operators too: the context is the precondition, and the label says what is expected. */
import { isSameChange } from "../../agent/achieving.js";
import type { Agent } from "../../agent/agent.js";
import type { Skill } from "../../agent/skills.js";
import { afterLooking } from "../../intentions/asking.js";
import { withSource } from "../../intentions/belief-update.js";
import { Event } from "../../intentions/event.js";
import { Frame } from "../../intentions/frame.js";
import type { PlanLibrary } from "../../intentions/plan-library.js";
import type { Plan, TriggerKind } from "../../intentions/plan.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { annotation, bare, inNamespace } from "../../logic/annotations.js";
import type { Expression, Scope } from "../../logic/goal.js";
import { EMPTY_LIST, isList, splitList } from "../../logic/list.js";
import { atomOf } from "../../logic/literal.js";
import { DEFAULT_NAMESPACE, isStructure, type Structure, type Term } from "../../logic/term.js";
import { variablesOf } from "../../logic/variables.js";
import { type Action, instantiate, type Operator } from "../../search/operator.js";
import { Query } from "../../reasoning/query.js";
import { compileExpression } from "./expressions.js";
import { isLiteral } from "./forms.js";
import { print } from "./printer.js";
import type { AgentSpeak } from "./runtime.js";

const FIELDS = ["adds", "deletes", "value", "duration"];

function isOperator(label: Structure): boolean {
  return FIELDS.some((name) => annotation(label, name) !== undefined);
}

/** A label that Jason's programs use for something else, such as `value(high)`, is left alone. */
export function checkOperator(
  label: Structure,
  { kind }: { kind: TriggerKind },
  span: Span | undefined,
): void {
  for (const name of kind === "+!" ? ["adds", "deletes"] : []) {
    const given = annotation(label, name);
    const wrong = isList(given)
      ? splitList(given!).items.find((each) => typeof each !== "object")
      : undefined;
    if (wrong !== undefined)
      throw new ProgramError(`${print(wrong)} in ${name} is not a literal`, { span });
  }
}

export class Skills {
  private readonly byLibrary = new WeakMap<PlanLibrary, Operator[]>();
  private readonly plans = new WeakMap<Operator, Plan>();

  constructor(private readonly runtime: AgentSpeak) {}

  of(agent: Agent): Skill[] {
    const library = agent.executive.plans;
    let operators = this.byLibrary.get(library);
    if (!operators) {
      const plans = library.plans.filter(
        ({ kind, trigger, label }) => kind === "+!" && isLiteral(trigger) && isOperator(label),
      );
      this.byLibrary.set(library, (operators = plans.map((plan) => this.compile(plan))));
    }
    return operators.map((operator) => ({
      operator,
      goalFor: (action) => this.goalFor(agent, action),
    }));
  }

  private compile(plan: Plan): Operator {
    const { label, span } = plan;
    const trigger = bare(plan.trigger as Structure);
    const { namespace } = atomOf(trigger).functor;
    const refuse = (why: string): undefined =>
      void this.runtime.warn(`lookahead passes over ${print(trigger)}, since ${why}`, { span });
    const literals = (name: string): Expression<Term[]> => {
      const compute = compileExpression(annotation(label, name) ?? EMPTY_LIST);
      const own = (each: Term): Term =>
        isLiteral(each)
          ? bare(
              atomOf(each).functor.namespace === DEFAULT_NAMESPACE
                ? inNamespace(each, namespace)
                : each,
            )
          : each;
      return (scope) => {
        const value = compute(scope);
        return (isList(value) ? splitList(value).items : [value]).map(own);
      };
    };
    const number = (name: string, otherwise: number): Expression<number | undefined> => {
      const compute = compileExpression(annotation(label, name) ?? otherwise);
      return (scope) => {
        const value = compute(scope);
        return typeof value === "number" && !Number.isNaN(value)
          ? value
          : refuse(`its ${name}, ${print(value)}, is not a number`);
      };
    };
    const [head, adding, deleting, duration] = [
      compileExpression(trigger),
      literals("adds"),
      literals("deletes"),
      number("duration", 1),
    ];
    const operator: Operator = {
      form: trigger,
      head: head as Expression<Structure>,
      variableCount: plan.variableCount,
      condition: plan.context,
      effects: (scope) => {
        const [adds, deletes] = [adding(scope), deleting(scope)];
        const [loose] = [head(scope), ...adds].flatMap((each) =>
          isStructure(each) && each.ground ? [] : variablesOf(each),
        );
        if (loose) return refuse(`its context gives ${loose.name} no value`);
        if (adds.every((each) => isLiteral(each) && each.ground) && deletes.every(isLiteral))
          return { adds: adds as Structure[], deletes };
        return refuse("it adds or deletes something that is not a literal");
      },
      value: number("value", 0),
      duration: (scope) => duration(scope) ?? 1,
      readsState: true,
      span,
    };
    this.plans.set(operator, plan);
    return operator;
  }

  /** The goal is given this very plan, and the solution of its context that was foreseen. */
  private goalFor({ beliefs, executive }: Agent, action: Action): Event {
    const plan = this.plans.get(action.operator)!;
    const event = new Event("+!", withSource(action.term), 0);
    const frame = new Frame(executive.isCurious ? afterLooking(plan) : plan, event, beliefs);
    const isForeseen = (scope: Scope): boolean => {
      const found = instantiate(action.operator, scope);
      return found !== undefined && found.value === action.value && isSameChange(found, action);
    };
    if (!frame.unify(plan.trigger, 0, event.literal, plan.variableCount)) return event;
    for (
      const query = new Query(plan.context, beliefs, frame, 0, this.runtime.society);
      query.next() === "solved";
    )
      if (isForeseen(query)) return event.note({ option: frame.clone() });
    return event;
  }
}
