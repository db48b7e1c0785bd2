import { Bindings } from "../../logic/bindings.js";
import type { Goal, Scope } from "../../logic/goal.js";
import { equal, type Structure, structure, type Variable } from "../../logic/term.js";
import { Query } from "../../reasoning/query.js";
import { symbolName } from "../lisp/values.js";
import { type Actual, compileActual } from "./actuals.js";
import { type Condition, conjoin, passes, rank } from "./conditions.js";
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

interface Turn {
  readonly scope: Scope;
  readonly stops: boolean;
}

/** Something that happens of itself, such as rain: an actual operator that has no model. */
export class ExogenousEvent {
  private readonly actual: Actual;
  private readonly head: Structure;
  private readonly start: Goal;
  /** The start conditions that give variables their values. */
  private readonly binders: Goal;
  private readonly bound: readonly Variable[];
  /** The tests and negations among the start conditions that say which values will do. */
  private readonly filters: readonly Condition[];
  private readonly isDisabled: boolean;
  /** While it is active: its variables' values. */
  private scope: Scope | undefined = undefined;
  private elapsed = 0;
  private lastTurn = -1;

  constructor(
    definition: ActualDefinition,
    /** The world as it is for the agent whose turn it is. */
    private world: World,
    private readonly evaluation: Evaluation,
  ) {
    this.actual = compileActual(definition, evaluation);
    const { parameters, startConditions, addedVariables } = this.actual;
    this.head = structure(definition.name.functor.name.replace(/\.actual$/, ""), ...parameters);
    const { goal, bound } = conjoin(startConditions, [], world.inFact);
    this.start = goal;
    const binding = startConditions.filter(
      ({ pattern, isNegated, variables }) => pattern && !isNegated && variables.length > 0,
    );
    this.binders = conjoin(binding, [], world.inFact).goal;
    this.bound = bound;
    this.filters = startConditions
      .filter((each) => !binding.includes(each) && each.variables.some((v) => bound.includes(v)))
      .sort((left, right) => rank(left) - rank(right));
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

  /**
   * Its term, if the agent believes that it is going on. Every agent learns of what an event adds, so it is mistaken
   * only if it has since lost one of those beliefs, or still holds them all after they have ceased to be so.
   */
  asBelievedIn({ facts, agent: { beliefs } }: World): Structure | undefined {
    const signs = this.actual.eachTick.plainAdds
      .map((each) => this.scope?.bindings.instance(each) ?? each)
      .filter(({ ground }) => ground);
    if (this.scope)
      return signs.every((each) => beliefs.has(each) || !facts.has(each)) ? this.term : undefined;
    const isImagined = signs.every((each) => beliefs.has(each) && !facts.has(each));
    return signs.length > 0 && isImagined ? frozen(this.head) : undefined;
  }

  /** Starts, goes on or ends, as its conditions have it: once a tick, however often it is asked. */
  advance(world: World): void {
    const { actual } = this;
    if (this.isDisabled || this.lastTurn >= world.ticks) return;
    this.world = world;
    const wasActive = this.scope !== undefined;
    const elapsed = (world.elapsed = wasActive ? this.elapsed + 1 : 1);
    const turn = this.scope ? this.goOn(this.scope) : this.begin();
    if (!turn) {
      this.lastTurn = world.ticks;
      return;
    }
    const { scope, stops } = turn;
    const change = stops ? actual.onStopping.in(scope) : actual.eachTick.in(scope);
    const event = frozen(scope.bindings.instance(this.head));
    // Only now, so that a mistake in the world's Lisp above leaves the turn still to be taken.
    this.lastTurn = world.ticks;
    this.elapsed = elapsed;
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
    world.applyToAll(change);
  }

  private begin(): Turn | undefined {
    const scope = this.pick(this.solve(this.start));
    return scope && { scope, stops: false };
  }

  private goOn(former: Scope): Turn {
    const solutions = this.solve(this.binders);
    const admitted = solutions.filter((each) => this.isAdmitted(each));
    const scope = this.pick(this.closest(admitted, former));
    if (scope) return { scope, stops: this.stops(scope) };
    // A quantity that has outgrown (< ?n 3) must still be seen by the stop condition (>= ?n 3).
    const last = [former, ...this.closest(solutions, former)].find((each) => this.stops(each));
    return { scope: last ?? former, stops: last !== undefined };
  }

  /** A condition that draws a random number decides only whether the event starts. */
  private isAdmitted(scope: Scope): boolean {
    const { lisp } = this.evaluation;
    return this.filters.every((filter) => {
      const { draws } = lisp;
      return passes(filter, scope, this.world.inFact) || lisp.draws !== draws;
    });
  }

  private stops(scope: Scope): boolean {
    const { starredStopConditions, stopConditions } = this.actual;
    return [...starredStopConditions, ...stopConditions].some((each) =>
      passes(each, scope, this.world.inFact),
    );
  }

  /** The solutions that keep the most variables at their former values. */
  private closest(solutions: readonly Scope[], former: Scope): Scope[] {
    const kept = ({ bindings }: Scope): number =>
      this.bound.filter((each) => equal(bindings.resolve(each), former.bindings.resolve(each)))
        .length;
    const most = solutions.reduce((best, each) => Math.max(best, kept(each)), 0);
    return solutions.filter((each) => kept(each) === most);
  }

  private solve(goal: Goal): Scope[] {
    const view = this.world.facts;
    const query = new Query(goal, view, new Bindings(this.actual.variableCount));
    const solutions: Scope[] = [];
    while (query.next() === "solved")
      solutions.push({ bindings: query.bindings.copy(), base: 0, view });
    return solutions;
  }

  private pick(solutions: readonly Scope[]): Scope | undefined {
    return solutions.length > 0 ? this.world.society.random.pick(solutions) : undefined;
  }
}
