import { Bindings } from "../logic/bindings.js";
import type { Scope, View } from "../logic/goal.js";
import { isGround, isVariable, type Term, type Variable } from "../logic/term.js";
import { anonymous, mapVariables, variablesOf } from "../logic/variables.js";
import type { Query } from "../reasoning/query.js";
import type { Pause } from "./asking.js";
import type { Event } from "./event.js";
import type { Intention } from "./intention.js";
import { type Plan, type Step, type Task } from "./plan.js";

/** A loop under way. Each turn starts from the bindings that were there before the first. */
export interface Loop {
  readonly before: Bindings;
  /** The solutions still to come, for a loop that goes through them. */
  readonly solutions: Pause<Query> | undefined;
  readonly outer: Loop | undefined;
}

/** Branches of a plan that run side by side, each in a copy of its frame. */
export interface Fork {
  readonly needs: "all" | "any";
  running: number;
  /** The intentions that run its branches, those of forks within them included. */
  readonly members: Set<Intention>;
  readonly outer: Fork | undefined;
}

/** An instance of a plan. The plan's variables take the first slots, and the event's those after. */
export class Frame extends Bindings implements Scope {
  step: Step | undefined = undefined;
  /** The frame under it. Beneath a failure plan, the plans that failed are still there. */
  below: Frame | undefined = undefined;
  depth = 1;
  isAtomic = false;
  /** For a sub-plan, the instance of the plan that holds it. */
  enclosing: Frame | undefined = undefined;
  /** The bindings as they were when it was chosen, if a goal condition or sub-plans need them. */
  initial: Bindings | undefined = undefined;
  loop: Loop | undefined = undefined;
  fork: Fork | undefined = undefined;
  pause: Pause | undefined = undefined;
  /** The query of the present step, while it takes more than one cycle. */
  query: Query | undefined = undefined;
  task: Task | undefined = undefined;
  /** Whether the present step has stopped for a look, and is to be taken again after it. */
  isLooking = false;

  constructor(
    public plan: Plan,
    readonly event: Event,
    readonly view: View,
  ) {
    super(plan.variableCount + event.variableCount);
  }

  get bindings(): Bindings {
    return this;
  }

  get base(): number {
    return 0;
  }

  /** The innermost plan instance whose sub-plans serve this one. */
  get scope(): Frame | undefined {
    return this.plan.subPlans ? this : this.enclosing;
  }

  /** Whether nothing is left for it to do once the goal that it has posted is over. */
  get isAtLastCall(): boolean {
    return this.step!.next === undefined && this.task === undefined && !this.isLooking;
  }

  /** What the present step did or waited for is over. The frame goes on to the next, unless this one has more to do. */
  moveOn(): void {
    if (this.isLooking) this.isLooking = false;
    else if (this.task === undefined) this.step = this.step!.next;
  }

  clone(): Frame {
    const clone = Object.assign(new Frame(this.plan, this.event, this.view), this);
    clone.restore(this);
    return clone;
  }

  /** Unifies the trigger's arguments with the event's, in a frame that has no bindings yet. */
  takeArguments(wanted: readonly Term[], given: readonly Term[]): boolean {
    const { parameters, variableCount } = this.plan;
    for (let i = 0; i < wanted.length; i++) {
      const slot = parameters[i]!;
      const value = given[i]!;
      if (slot >= 0 && isGround(value)) this.values[slot] = value;
      else if (!this.unifyArgument(wanted[i]!, 0, value, variableCount)) return false;
    }
    return true;
  }

  /** Takes the ground values of an enclosing plan's variables. */
  inherit(enclosing: Frame): void {
    this.enclosing = enclosing;
    for (let slot = 0; slot < enclosing.plan.variableCount; slot++) {
      const value = enclosing.initial!.resolve(anonymous(slot));
      if (isGround(value)) this.values[slot] = value;
    }
  }

  /** The plan's named variables that have values, with those values. */
  boundVariables(): [Variable, Term][] {
    const { form } = this.plan;
    const named = new Map((form ? variablesOf(form) : []).map((each) => [each.slot, each]));
    return [...named.values()]
      .map((each): [Variable, Term] => [each, this.resolve(each)])
      .filter(([{ name }, value]) => name !== "_" && !isVariable(value));
  }

  /** The ground values of the event's variables, or undefined if none has one. */
  groundResults(): (Term | undefined)[] | undefined {
    let known: (Term | undefined)[] | undefined;
    for (let i = 0; i < this.event.variableCount; i++) {
      const value = this.valueAt(this.plan.variableCount + i);
      if (value !== undefined && isGround(value))
        (known ??= new Array<Term | undefined>(this.event.variableCount))[i] = value;
    }
    return known;
  }

  /** Gives the caller the values that the event's variables have come to have. */
  returnResults(caller: Frame, outputs: readonly number[]): void {
    let renamed: Map<number, Term> | undefined;
    for (let i = 0; i < outputs.length; i++) {
      const slot = outputs[i]!;
      if (slot < 0) continue;
      let value: Term | undefined = this.valueAt(this.plan.variableCount + i);
      if (value !== undefined && isGround(value) && caller.values[slot] === undefined) {
        caller.assign(slot, value);
        continue;
      }
      if (value === undefined || !isGround(value)) {
        const names = (renamed ??= new Map<number, Term>());
        value = mapVariables(this.resolve(anonymous(i), this.plan.variableCount), (each) => {
          if (!names.has(each.slot)) names.set(each.slot, anonymous(caller.allocate(1)));
          return names.get(each.slot)!;
        });
      }
      caller.unify(anonymous(slot), 0, value, 0);
    }
  }
}
