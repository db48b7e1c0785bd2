/* Plans that are operators too: the context is the precondition, and the label says what is expected. */
import type { Agent } from "../../agent/agent.js";
import type { Skill } from "../../agent/skills.js";
import { afterLooking } from "../../intentions/asking.js";
import { withSource } from "../../intentions/belief-update.js";
import { Event, Frame, type Plan, type PlanLibrary } from "../../intentions/configuration.js";
import type { TriggerKind } from "../../intentions/plan-library.js";
import { type Details, ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { annotation, bare, inNamespace } from "../../logic/annotations.js";
import type { Expression, Goal, Scope } from "../../logic/goal.js";
import { EMPTY_LIST, isList, splitList } from "../../logic/list.js";
import { atomOf } from "../../logic/literal.js";
import { DEFAULT_NAMESPACE, isStructure, type Structure, type Term } from "../../logic/term.js";
import { variablesOf } from "../../logic/variables.js";
import type { Change } from "../../reasoning/projected-inference.js";
import { type Action, instantiate, isSameChange, type Operator } from "../../search/operator.js";
import { Query } from "../../reasoning/query.js";
import { compileExpression } from "./expressions.js";
import { isLiteral } from "./forms.js";
import { print } from "./printer.js";

const FIELDS = ["adds", "deletes", "value", "duration"];

export function isOperator(label: Structure): boolean {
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

/** What an operator needs of the runtime. */
interface Warner {
  warn(message: string, details: Details): void;
}

/** The skills that were made from one library of plans. */
interface KeptSkills {
  readonly library: PlanLibrary;
  readonly skills: readonly PlanOperator[];
}

/** Those of the agent's plans that are operators too. They stay the same objects for as long as its plans do. */
export function skillsOf(agent: Agent, runtime: Warner): readonly PlanOperator[] {
  const library = agent.executive.plans;
  const kept = agent.attachment("skills") as KeptSkills | undefined;
  if (kept?.library === library) return kept.skills;
  const skills = library.plans
    .filter(({ kind, trigger, label }) => kind === "+!" && isLiteral(trigger) && isOperator(label))
    .map((plan) => new PlanOperator(plan, agent, runtime));
  agent.attachments.set("skills", { library, skills } satisfies KeptSkills);
  return skills;
}

/** After a program has been edited: an operator whose plan has not changed stays the object that searches know. */
export function keepOperators(agent: Agent, runtime: Warner): void {
  const kept = agent.attachment("skills") as KeptSkills | undefined;
  if (!kept) return;
  const former = new Map(kept.skills.map((each) => [each.plan.form, each]));
  const skills = skillsOf(agent, runtime).map((each) => {
    const { plan, condition, span } = each;
    return former.has(plan.form)
      ? Object.assign(former.get(plan.form)!, { plan, condition, span })
      : each;
  });
  agent.attachments.set("skills", { library: agent.executive.plans, skills } satisfies KeptSkills);
}

/** The trigger and the label's fields, as code. */
type LinkedFields = Record<"head" | "adds" | "deletes" | "value" | "duration", Expression>;

export class PlanOperator implements Operator, Skill {
  readonly form: Structure;
  readonly variableCount: number;
  readonly condition: Goal;
  readonly span: Span | undefined;
  readonly readsState = true;
  private lazyFields: LinkedFields | undefined = undefined;

  constructor(
    readonly plan: Plan,
    private readonly agent: Agent,
    private readonly runtime: Warner,
  ) {
    this.form = bare(plan.trigger as Structure);
    this.variableCount = plan.variableCount;
    this.condition = plan.context;
    this.span = plan.span;
  }

  get operator(): Operator {
    return this;
  }

  head(scope: Scope): Structure {
    return this.fields.head(scope) as Structure;
  }

  effects(scope: Scope): Change | undefined {
    const [adds, deletes] = [this.literals("adds", scope), this.literals("deletes", scope)];
    const [loose] = [this.head(scope), ...adds].flatMap((each) =>
      isStructure(each) && each.ground ? [] : variablesOf(each),
    );
    if (loose) return this.refuse(`its context gives ${loose.name} no value`);
    if (adds.every((each) => isLiteral(each) && each.ground) && deletes.every(isLiteral))
      return { adds: adds as Structure[], deletes };
    return this.refuse("it adds or deletes something that is not a literal");
  }

  value(scope: Scope): number | undefined {
    return this.number("value", scope);
  }

  duration(scope: Scope): number {
    return this.number("duration", scope) ?? 1;
  }

  /** The goal is given this very plan, and the solution of its context that was foreseen. */
  goalFor(action: Action): Event {
    const { plan } = this;
    const { beliefs, executive, surroundings } = this.agent;
    const event = new Event("+!", withSource(action.term), 0);
    const frame = new Frame(executive.isCurious ? afterLooking(plan) : plan, event, beliefs);
    const isForeseen = (scope: Scope): boolean => {
      const found = instantiate(this, scope);
      return found !== undefined && found.value === action.value && isSameChange(found, action);
    };
    if (!frame.unify(plan.trigger, 0, event.literal, plan.variableCount)) return event;
    for (
      const query = new Query(plan.context, beliefs, frame, 0, surroundings);
      query.next() === "solved";
    )
      if (isForeseen(query)) return event.note({ option: frame.clone() });
    return event;
  }

  private get fields(): LinkedFields {
    const linked = (name: string, otherwise: Term): Expression =>
      compileExpression(annotation(this.plan.label, name) ?? otherwise);
    return (this.lazyFields ??= {
      head: compileExpression(this.form),
      adds: linked("adds", EMPTY_LIST),
      deletes: linked("deletes", EMPTY_LIST),
      value: linked("value", 0),
      duration: linked("duration", 1),
    });
  }

  /** A literal that names no namespace is in the trigger's. */
  private literals(name: "adds" | "deletes", scope: Scope): Term[] {
    const { namespace } = atomOf(this.form).functor;
    const value = this.fields[name](scope);
    return (isList(value) ? splitList(value).items : [value]).map((each) => {
      if (!isLiteral(each)) return each;
      const isUnqualified = atomOf(each).functor.namespace === DEFAULT_NAMESPACE;
      return bare(isUnqualified ? inNamespace(each, namespace) : each);
    });
  }

  private number(name: "value" | "duration", scope: Scope): number | undefined {
    const value = this.fields[name](scope);
    return typeof value === "number" && !Number.isNaN(value)
      ? value
      : this.refuse(`its ${name}, ${print(value)}, is not a number`);
  }

  private refuse(why: string): undefined {
    const { form, span } = this;
    this.runtime.warn(`lookahead passes over ${print(form)}, since ${why}`, { span });
    return undefined;
  }
}
