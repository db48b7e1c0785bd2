/*
 * Plans for one goal by grounding, as often as it is asked to. A grounding is used again for as long as it covers the
 * facts. A snapshot has only what a search was given and how far it has got, and the work is done again from those.
 */
import { type Limits, OutOfBudget } from "../../kernel/limits.js";
import { Bindings } from "../../logic/bindings.js";
import { TermSet } from "../../logic/term-map.js";
import { equal, type Structure } from "../../logic/term.js";
import { slotCount } from "../../logic/variables.js";
import { groundLacks } from "./ground-lacks.js";
import { Grounding } from "./grounding.js";
import type { Work } from "./model.js";
import { type NormalTask, originalOf } from "./normal-form.js";
import { missingFor, type Obstacle } from "./obstacles.js";
import { simplified } from "./simplification.js";
import { type Ambition, type Progress, solve } from "./solving.js";
import { atomOf, type GroundOperator, isNegative, positive } from "./task.js";

export interface Request {
  /** As `initialFacts` gives them. */
  readonly facts: readonly Structure[];
  /** With `explain`, it is known already that there is no plan. */
  readonly ambition: Ambition | "explain";
  /** The actions that are not to be used. With `adds`, only the instances that may add just those literals are meant. */
  readonly barred: readonly {
    readonly schema: number;
    readonly action: Structure;
    readonly adds: readonly Structure[] | undefined;
  }[];
}

export interface GroundStep {
  readonly schema: number;
  readonly action: Structure;
  /** Some terms in the schema's variables, and their values, which tell apart the instances of one action. */
  readonly pattern: Structure;
  readonly instance: Structure;
}

export type Finding =
  | {
      readonly status: "found";
      readonly steps: readonly GroundStep[];
      readonly cost: number;
      readonly isOptimal: boolean;
    }
  | { readonly status: "impossible"; readonly obstacle: Obstacle | undefined };

/** The parts of a goal are tried alone, to find one that cannot be reached, until so many states have been searched. */
const MOST_STATES_TO_EXPLAIN = 20_000;
const MOST_PARTS = 50;

export class GroundPlanner {
  readonly progress: Progress = { states: 0, estimate: Infinity };
  /** Whether the grounding of the latest request is finished. */
  isGrounded = false;
  private request: Request | undefined = undefined;
  /** How often the work on that has paused. */
  private pauses = 0;
  /** The facts that the grounding started from, and whether the latest request makes a new one. */
  private basis: readonly Structure[] | undefined = undefined;
  private isRegrounding = false;
  private lazyGrounding: Grounding | undefined = undefined;
  private lazyWork: Work<Finding> | undefined = undefined;

  constructor(
    readonly task: NormalTask,
    private readonly limits: Limits,
  ) {}

  begin(request: Request): void {
    this.isRegrounding = !this.isGrounded || !this.grounding().covers(request.facts);
    if (this.isRegrounding) [this.basis, this.isGrounded] = [request.facts, false];
    [this.request, this.pauses, this.lazyWork] = [request, 0, undefined];
  }

  /** Does a little more, and returns how much in search nodes, or what it has found. It may throw `Ungroundable`. */
  advance(): number | Finding {
    if (this.lazyWork === undefined) {
      this.progress.states = 0;
      this.lazyWork = this.plan(this.request!);
      for (let pause = 0; pause < this.pauses; pause++) this.lazyWork.next();
    }
    this.pauses++;
    return this.lazyWork.next().value;
  }

  private grounding(): Grounding {
    if (this.lazyGrounding) return this.lazyGrounding;
    for (const work = this.ground("toPlan"); !work.next().done;);
    return this.lazyGrounding!;
  }

  private *ground(purpose: "toPlan" | "toExplain"): Work<void> {
    const grounding = new Grounding(this.task, this.limits, purpose);
    yield* grounding.ground(this.basis!);
    [this.lazyGrounding, this.isGrounded] = [grounding, true];
  }

  private *plan({ facts, ambition, barred }: Request): Work<Finding> {
    if (this.isRegrounding) yield* this.ground(ambition === "explain" ? "toExplain" : "toPlan");
    const grounding = this.grounding();
    const isAllowed = (operator: GroundOperator): boolean =>
      !barred.some(
        ({ schema, action, adds }) =>
          schema === operator.schema &&
          equal(action, this.stepFor(operator).action) &&
          (!adds || this.addsOnly(operator, adds)),
      );
    const operators =
      barred.length > 0 ? grounding.operators.filter(isAllowed) : grounding.operators;
    const initial = facts.flatMap((each) => grounding.numberOf(each) ?? []);
    const goal = grounding.numberOf(this.task.goal);
    const task =
      goal === undefined || ambition === "explain"
        ? undefined
        : yield* simplified(grounding, operators, initial, [positive(goal)]);
    const plan =
      task && (yield* solve(task, ambition as Ambition, this.limits.planningStates, this.progress));
    if (plan)
      return {
        status: "found",
        steps: plan.operators.map((each) => this.stepFor(each)),
        cost: plan.cost,
        isOptimal: plan.isOptimal,
      };
    const lacks = goal === undefined ? [] : groundLacks(grounding, operators, initial, goal);
    const named = lacks?.map(({ operator, literal }) => ({
      action: operator && this.stepFor(operator).action,
      literal: grounding.atomAt(atomOf(literal)),
      isNegated: isNegative(literal),
    }));
    const obstacle = named
      ? missingFor(grounding, named)
      : yield* this.unreachablePart(goal!, operators, initial);
    return { status: "impossible", obstacle };
  }

  /** For a goal that is one conjunction of several parts. An obstacle with no part means that each part can be reached. */
  private *unreachablePart(
    goal: number,
    operators: readonly GroundOperator[],
    initial: readonly number[],
  ): Work<Obstacle | undefined> {
    const grounding = this.grounding();
    const [only, other] = grounding.axioms.filter(({ literal }) => literal === positive(goal));
    const count = only?.condition.length ?? 0;
    if (!only || other || count < 2 || count > MOST_PARTS) return undefined;
    const progress = { states: 0, estimate: Infinity };
    try {
      for (const literal of only.condition) {
        const task = yield* simplified(grounding, operators, initial, [literal]);
        if (task && (yield* solve(task, "any", MOST_STATES_TO_EXPLAIN - progress.states, progress)))
          continue;
        const part = originalOf(grounding.atomAt(atomOf(literal)), this.task);
        return (
          part && {
            part: { literal: part, isNegated: isNegative(literal) },
            needs: [],
            isUnachievable: false,
          }
        );
      }
    } catch (error) {
      if (error instanceof OutOfBudget) return undefined;
      throw error;
    }
    return { part: undefined, needs: [], isUnachievable: false };
  }

  /** Whether all that an operator adds, under no further condition, is among these literals of the model. */
  private addsOnly({ effects }: GroundOperator, literals: readonly Structure[]): boolean {
    const given = new TermSet(literals);
    return effects.every(
      (each) =>
        isNegative(each) ||
        given.has(originalOf(this.grounding().atomAt(atomOf(each)), this.task)!),
    );
  }

  private stepFor(operator: GroundOperator): GroundStep {
    const { schema } = operator;
    const [pattern, instance] = this.grounding().instanceOf(operator);
    const bindings = new Bindings(slotCount(pattern));
    bindings.unify(pattern, 0, instance, 0);
    return {
      schema,
      action: bindings.instance(this.task.actions[schema]!.head),
      pattern,
      instance,
    };
  }
}
