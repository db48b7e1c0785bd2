/* Plans that are operators too: the context is the precondition, and the label says what is expected. */
import type { Agent } from "../../agent/agent.js";
import type { OperatorStep } from "../../agent/restriction.js";
import type { Skill } from "../../agent/skills.js";
import { afterLooking } from "../../intentions/asking.js";
import { withSource } from "../../intentions/belief-update.js";
import { Event, Frame, type Plan, type PlanLibrary } from "../../intentions/configuration.js";
import type { Span } from "../../kernel/source.js";
import { annotation, bare, inNamespace } from "../../logic/annotations.js";
import { partsOf } from "../../logic/formula.js";
import { FAIL, type Expression, type Goal, type Scope } from "../../logic/goal.js";
import { isList, splitList } from "../../logic/list.js";
import { atomOf } from "../../logic/literal.js";
import {
  DEFAULT_NAMESPACE,
  hasFunctor,
  isStructure,
  type Structure,
  type Term,
} from "../../logic/term.js";
import { variablesOf } from "../../logic/variables.js";
import { slotsOf } from "../../reasoning/engine/rule.js";
import type { Change } from "../../reasoning/projected-inference.js";
import { Query } from "../../reasoning/query.js";
import { instantiate, isSameChange, type Action, type Operator } from "../../search/operator.js";
import { Ungroundable, type Schema } from "../../search/planning/model.js";
import { Compiler, type CompilerRuntime } from "./compiler.js";
import { Dependencies } from "./dependencies.js";
import { compileExpression } from "./expressions.js";
import { isLiteral, planParts, prefixOf, RULE, TRUE } from "./forms.js";
import { compileFormula } from "./formulas.js";
import { isFromPddl, isOperator, writtenEffects } from "./operator-labels.js";
import { print } from "./printer.js";
import { isPure } from "./purity.js";
import { stepsOf } from "./survey.js";

/** The skills that were made from one library of plans. */
interface KeptSkills {
  readonly library: PlanLibrary;
  readonly skills: readonly PlanOperator[];
}

/** Those of the agent's plans that are operators too. They stay the same objects for as long as its plans do. */
export function skillsOf(agent: Agent, runtime: CompilerRuntime): readonly PlanOperator[] {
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
export function keepOperators(agent: Agent, runtime: CompilerRuntime): void {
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
type LinkedFields = Record<"head" | "value" | "duration" | "cost", Expression> &
  Record<"adds" | "deletes", readonly LinkedEffect[]>;

/** It gives a literal or a list of them, for each solution of its condition. */
interface LinkedEffect {
  readonly written: Term;
  readonly literals: Expression;
  readonly condition: Goal;
}

export class PlanOperator implements Operator, Skill {
  readonly form: Structure;
  readonly variableCount: number;
  readonly condition: Goal;
  readonly span: Span | undefined;
  readonly readsState = true;
  private lazyFields: LinkedFields | undefined = undefined;
  private lazySteps: { prohibitions: object | undefined; steps: OperatorStep[] } | undefined =
    undefined;

  constructor(
    readonly plan: Plan,
    private readonly agent: Agent,
    private readonly runtime: CompilerRuntime,
  ) {
    this.form = bare(plan.trigger as Structure);
    this.variableCount = plan.variableCount;
    this.condition = plan.context;
    this.span = plan.span;
  }

  get operator(): Operator {
    return this;
  }

  get leastCost(): number {
    const cost = annotation(this.plan.label, "cost") ?? 1;
    return typeof cost === "number" && cost > 0 ? cost : 0;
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

  cost(scope: Scope): number {
    const cost = this.fields.cost(scope);
    if (typeof cost === "number" && cost >= 0 && cost < Infinity) return cost;
    const { form, span } = this;
    this.runtime.warn(
      `the cost of ${print(form)}, ${print(cost)}, is not a number from 0 up, and counts as 1`,
      { span },
    );
    return 1;
  }

  schema(): Schema {
    const { form: head, variableCount, condition, fields, plan } = this;
    const effects = (["adds", "deletes"] as const).flatMap((name) =>
      fields[name].map(({ written, condition }) => {
        if (!isLiteral(written)) throw new Ungroundable("an effect is not a literal");
        return { literal: this.qualified(written), isAdded: name === "adds", condition };
      }),
    );
    const costs = [annotation(plan.label, "cost") ?? 1];
    if (![head, ...costs, ...effects.map(({ literal }) => literal)].every(isPure))
      throw new Ungroundable("a function may read or change anything");
    return { head, variableCount, condition, effects, costs };
  }

  /**
   * The steps of its body that are sure to be reached, and that its prohibitions can be checked on beforehand. That is
   * the first, and any whose prohibitions read nothing that the operator changes.
   */
  foreseenSteps(): readonly OperatorStep[] {
    const { agent, plan } = this;
    const { prohibitions } = agent.executive;
    if (this.lazySteps && this.lazySteps.prohibitions === prohibitions) return this.lazySteps.steps;
    const body = Array.from(stepsOf(planParts(plan.form!).body), ([step]) => step);
    const changed = [plan.label, ...body.filter((each) => /^[-+]/.test(prefixOf(each) ?? ""))]
      .flatMap(partsOf)
      .filter(isLiteral);
    const bound = new Set([this.form, planParts(plan.form!).context].flatMap(slotsOf));
    const steps = body.flatMap((step, at): OperatorStep[] => {
      const isGoal = prefixOf(step) === "!";
      const term = isGoal ? (step as Structure).args[0]! : step;
      const about = isLiteral(term) ? (prohibitions?.about(term) ?? []) : [];
      if (about.length === 0 || !slotsOf(term).every((slot) => bound.has(slot))) return [];
      const dependencies = new Dependencies(agent, about);
      if (at > 0 && changed.some((each) => dependencies.include(each))) return [];
      return [{ term: term as Structure, kind: isGoal ? "goal" : "action" }];
    });
    return (this.lazySteps = { prohibitions, steps }).steps;
  }

  /**
   * The goal is given this very plan, and the solution of its context that was foreseen. But if it
   * is from PDDL and the agent has a plan of its own for the goal, the choice is left to the reasoning cycle.
   */
  goalFor(action: Action): Event {
    const { plan } = this;
    const { beliefs, executive, surroundings } = this.agent;
    const event = new Event("+!", withSource(action.term), 0);
    const isOwn = (each: Plan): boolean => isLiteral(each.trigger) && !isOperator(each.label);
    if (isFromPddl(plan) && executive.plans.candidates("+!", action.term).some(isOwn)) return event;
    const frame = new Frame(executive.isCurious ? afterLooking(plan) : plan, event, beliefs);
    const isForeseen = (scope: Scope): boolean => {
      const found = instantiate(this, scope);
      return (
        found?.value === action.value && found.cost === action.cost && isSameChange(found, action)
      );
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
      adds: this.linkEffects("adds"),
      deletes: this.linkEffects("deletes"),
      value: linked("value", 0),
      duration: linked("duration", 1),
      cost: linked("cost", 1),
    });
  }

  private linkEffects(name: "adds" | "deletes"): LinkedEffect[] {
    const { label, form, span } = this.plan;
    const compiler = new Compiler(this.runtime, form!, span);
    return (writtenEffects(label, name) ?? [annotation(label, name)!]).map((item) => {
      const [written, formula] = hasFunctor(item, RULE)
        ? (item.args as [Term, Term])
        : [item, TRUE];
      const condition = compiler.atRunTime(() => compileFormula(formula, compiler), [FAIL]);
      return { written, literals: compileExpression(written), condition };
    });
  }

  private literals(name: "adds" | "deletes", scope: Scope): Term[] {
    const found: Term[] = [];
    const add = (value: Term): void => {
      for (const each of isList(value) ? splitList(value).items : [value])
        found.push(isLiteral(each) ? this.qualified(each) : each);
    };
    for (const { literals, condition } of this.fields[name]) {
      if (condition.length === 0) {
        add(literals(scope));
        continue;
      }
      const { limits } = this.agent.surroundings;
      const query = new Query(condition, scope.view, scope.bindings, scope.base, { limits });
      while (query.next() === "solved") add(literals(scope));
      query.abandon();
    }
    return found;
  }

  /** A literal that names no namespace is in the trigger's. */
  private qualified(literal: Structure): Structure {
    const isUnqualified = atomOf(literal).functor.namespace === DEFAULT_NAMESPACE;
    return bare(
      isUnqualified ? inNamespace(literal, atomOf(this.form).functor.namespace) : literal,
    );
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
