import { Bindings } from "../../logic/bindings.js";
import type { Goal, Scope } from "../../logic/goal.js";
import { type Structure, structure } from "../../logic/term.js";
import { Query } from "../../reasoning/query.js";
import { symbolName } from "../lisp/values.js";
import { type Actual, compileActual } from "./actuals.js";
import { conjoin, passes } from "./conditions.js";
import type { ActualDefinition } from "./definitions.js";
import type { Evaluation } from "./evaluation.js";
import { frozen } from "./vocabulary.js";
import type { World } from "./world.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    "event-started": { readonly event: Structure; readonly clock: number };
    "event-ended": { readonly event: Structure; readonly clock: number };
  }
}

/** Something that happens of itself, such as rain: an actual operator that has no model. */
export class ExogenousEvent {
  private readonly actual: Actual;
  private readonly head: Structure;
  private readonly start: Goal;
  /** The start conditions that give variables their values. */
  private readonly binders: Goal;
  private readonly isDisabled: boolean;
  /** While it is active: its variables' values. */
  private scope: Scope | undefined = undefined;
  private elapsed = 0;

  constructor(
    definition: ActualDefinition,
    private readonly world: World,
    evaluation: Evaluation,
  ) {
    this.actual = compileActual(definition, evaluation);
    const { parameters, startConditions, addedVariables } = this.actual;
    this.head = structure(definition.name.functor.name.replace(/\.actual$/, ""), ...parameters);
    const { goal, bound } = conjoin(startConditions, [], world.isTrue);
    this.start = goal;
    const binding = startConditions.filter(
      ({ pattern, isNegated, variables }) => pattern && !isNegated && variables.length > 0,
    );
    this.binders = conjoin(binding, [], world.isTrue).goal;
    const loose = addedVariables.find((each) => !bound.includes(each));
    this.isDisabled = loose !== undefined;
    if (!loose) return;
    evaluation.warn(
      `the event ${symbolName(definition.name)} is disabled: nothing gives ${loose.name} a value`,
      {
        span: definition.span,
        fix: `Mention ${loose.name} in its :startconds. An actual operator with no model is an event.`,
      },
    );
  }

  get term(): Structure | undefined {
    return this.scope && frozen(this.scope.bindings.instance(this.head));
  }

  /** Starts, goes on or ends, as its conditions have it. */
  advance(): void {
    const { actual, world } = this;
    if (this.isDisabled) return;
    const wasActive = this.scope !== undefined;
    world.elapsed = this.elapsed = wasActive ? this.elapsed + 1 : 1;
    const scope = wasActive ? (this.solve(this.binders) ?? this.scope) : this.solve(this.start);
    if (!scope) return;
    const stops =
      wasActive &&
      [...actual.starredStopConditions, ...actual.stopConditions].some((each) =>
        passes(each, scope, world.isTrue),
      );
    const change = stops ? actual.onStopping(scope) : actual.eachTick(scope);
    const event = frozen(scope.bindings.instance(this.head));
    this.scope = stops ? undefined : scope;
    if (stops || !wasActive) {
      const details = { event, clock: world.clock, span: actual.definition.span };
      world.agent.cause = world.society.trace.emit(
        stops ? "event-ended" : "event-started",
        details,
      );
    }
    if (!stops)
      world.realHistory.add({
        term: event,
        tick: this.elapsed,
        duration: undefined,
        clock: world.clock,
      });
    world.apply(change);
  }

  /** One of the goal's solutions, chosen by the seed. */
  private solve(goal: Goal): Scope | undefined {
    const view = this.world.facts;
    const query = new Query(goal, view, new Bindings(this.actual.variableCount));
    const solutions: Bindings[] = [];
    while (query.next() === "solved") solutions.push(query.bindings.copy());
    return solutions.length > 0
      ? { bindings: this.world.society.random.pick(solutions), base: 0, view }
      : undefined;
  }
}
