import type { Activity, Status } from "../../intentions/configuration.js";
import type { Scope } from "../../logic/goal.js";
import { complement } from "../../logic/literal.js";
import { TermSet } from "../../logic/term-map.js";
import { equal, type Structure } from "../../logic/term.js";
import type { Change } from "../../reasoning/projected-inference.js";
import { instances } from "../../reasoning/solve.js";
import { symbolName } from "../lisp/values.js";
import type { Actual } from "./actuals.js";
import { callsFunction, type Condition, passes } from "./conditions.js";
import type { Evaluation } from "./evaluation.js";
import type { StartConditions } from "./start-conditions.js";
import type { World } from "./world.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    "action-ended": { readonly action: Structure; readonly ticks: number };
  }
}

/** What it takes to carry out the actions of one operator. */
export interface Procedure {
  readonly actual: Actual;
  readonly start: StartConditions;
  readonly world: World;
  readonly evaluation: Evaluation;
  /** It lets exogenous events take their turn. */
  readonly events: { advanceEvents(): void };
}

/**
 * One action being carried out. Its first tick always takes effect, and the tick that finds it
 * finished also takes time, so n effective ticks cost n + 1.
 *
 * After a mistake in the world's Lisp, `advance` may be called again, and repeats nothing.
 */
export class Execution implements Activity {
  private ticks = 0;
  private scope: Scope | undefined = undefined;
  private isAnnounced = false;
  private isSpent = false;
  /** The result of a tick whose change has been made, while its consequences are still to be drawn. */
  private status: Status | undefined = undefined;
  private unsettled: { readonly adds: Change["adds"]; readonly isChanged: boolean } | undefined =
    undefined;
  private cause: number | undefined = undefined;
  private readonly added = new TermSet();
  private readonly deleted = new TermSet();
  private lastChange: Change = { adds: [], deletes: [] };

  constructor(
    private readonly action: Structure,
    private readonly duration: number,
    private readonly procedure: Procedure,
  ) {}

  /** What the action itself has changed, from first to last. */
  get change(): Change {
    return { adds: this.added.keys() as Structure[], deletes: this.deleted.keys() as Structure[] };
  }

  advance(): Status {
    const { world } = this.procedure;
    const status = (this.status ??= this.scope ? this.goOn(this.scope) : this.begin());
    if (this.unsettled?.isChanged) world.settle();
    if (this.unsettled) world.teach(this.unsettled.adds);
    this.status = this.unsettled = undefined;
    world.tick();
    return status;
  }

  private begin(): Status {
    const { action } = this;
    const { world, start, actual } = this.procedure;
    const { agent } = world;
    world.elapsed = 1;
    const origin = { agent: agent.name, cause: agent.cause, span: actual.definition.span };
    if (!this.isAnnounced)
      this.cause = world.society.trace.emit("action-started", {
        action,
        clock: world.clock,
        ...origin,
      });
    this.isAnnounced = true;
    agent.cause = this.cause;
    const bindings = start.satisfy(action);
    if (!bindings) return this.fail();
    const scope = { bindings, base: 0, view: agent.beliefs };
    this.isSpent = !this.takeEffect(scope);
    this.scope = scope;
    this.countTick();
    world.agentHistory.add({ term: action, tick: 1, duration: this.duration, clock: world.clock });
    return "running";
  }

  private goOn(scope: Scope): Status {
    const { world, actual } = this.procedure;
    this.procedure.events.advanceEvents();
    world.agent.cause = this.cause;
    world.elapsed = this.ticks + 1;
    const isOver =
      this.isSpent ||
      actual.stopConditions.some((each) => this.stops(each, scope)) ||
      this.isOverdue() ||
      !this.takeEffect(scope);
    if (isOver) return this.finish();
    this.countTick();
    return "running";
  }

  /** Returns whether there is any point in a further tick. */
  private takeEffect(scope: Scope): boolean {
    const { world, actual } = this.procedure;
    const effects = actual.eachTick.in(scope);
    const { learnt, isChanged } = world.change(effects);
    this.unsettled = { adds: effects.adds, isChanged };
    this.lastChange = learnt;
    for (const literal of learnt.deletes) transfer(literal, this.added, this.deleted);
    for (const literal of learnt.adds) transfer(literal, this.deleted, this.added);
    return isChanged || actual.stopConditions.some(callsFunction);
  }

  private countTick(): void {
    const { world } = this.procedure;
    world.realHistory.add({
      term: this.action,
      tick: ++this.ticks,
      duration: this.duration,
      clock: world.clock,
    });
  }

  /** Only a condition that the agent judges true stops it; an unknown does not. */
  private stops(condition: Condition, scope: Scope): boolean {
    const { inBeliefs } = this.procedure.world;
    return passes(condition, scope, {
      holds: (literal, view) =>
        condition.isNegated
          ? !inBeliefs.holds(complement(literal), view)
          : inBeliefs.holds(literal, view) || hasSteppedPast(literal, this.lastChange),
    });
  }

  private isOverdue(): boolean {
    const { definition } = this.procedure.actual;
    if (this.ticks < Math.min(Math.max(100, 10 * this.duration), LONGEST_ACTION)) return false;
    this.procedure.evaluation.warn(
      `${symbolName(definition.name)} was cut off, since none of its stop conditions came true`,
      {
        span: definition.field("stopconds").span,
        fix: "An action may take ten times its :time-required, or 100 ticks if that is more.",
        trouble: "over-limit",
      },
    );
    return true;
  }

  private finish(): Status {
    const { action, ticks, duration, cause } = this;
    const { world } = this.procedure;
    if (ticks > 1)
      world.agentHistory.add({ term: action, tick: ticks, duration, clock: world.clock - 1 });
    world.society.trace.emit("action-ended", { action, ticks, agent: world.agent.name, cause });
    return "succeeded";
  }

  private fail(): Status {
    const { action, cause } = this;
    const { world, start } = this.procedure;
    const { agent } = world;
    const unmet = start.unmet(action);
    agent.cause = world.society.trace.emit("action-failed", {
      action,
      unmet,
      agent: agent.name,
      cause,
    });
    for (const mistaken of unmet.flatMap((pattern) => instances(pattern, agent.beliefs)))
      agent.beliefs.retract(mistaken);
    agent.failedActions.add(action);
    return "failed";
  }
}

const LONGEST_ACTION = 1_000_000;

/** Records a change, unless it only undoes an earlier one. */
function transfer(literal: Structure, undone: TermSet, done: TermSet): void {
  if (undone.has(literal)) undone.delete(literal);
  else done.add(literal);
}

/** Whether a tick took a quantity from one side of the number that `target` names to the other. */
function hasSteppedPast(target: Structure, { adds, deletes }: Change): boolean {
  return target.args.some((goal, position) => {
    if (typeof goal !== "number") return false;
    const sides = (literals: readonly Structure[]): number[] =>
      literals.flatMap(({ functor, args }) => {
        const value = args[position];
        const isSameQuantity =
          functor === target.functor &&
          args.every((other, at) => at === position || equal(other, target.args[at]!));
        return isSameQuantity && typeof value === "number" ? Math.sign(value - goal) : [];
      });
    return sides(deletes).some((before) => before !== 0 && sides(adds).includes(-before));
  });
}
