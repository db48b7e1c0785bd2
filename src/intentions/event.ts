import type { Span } from "../kernel/source.js";
import type { Structure, Term } from "../logic/term.js";
import { mapVariables } from "../logic/variables.js";
import type { Pursuit } from "./commitment.js";
import type { Mishap } from "./failure.js";
import type { Frame } from "./frame.js";
import type { Intention } from "./intention.js";
import type { Failure, TriggerKind } from "./plan.js";

export type GoalEnd = "achieved" | "failed" | "dropped";

/** Hears, once, how a goal ended. */
export interface GoalObserver {
  /** Whether it leaves a failure to be reported as if nobody had been listening. */
  readonly isSilent?: boolean;
  ended(end: GoalEnd, goal: Structure, failure: Failure | undefined): void;
}

/** What few events have. */
export interface Particulars {
  pursuit?: Pursuit | undefined;
  observer?: GoalObserver | undefined;
  /** For a failure event: what went wrong. */
  mishap?: Mishap | undefined;
  /** For a failure event: how many before it, for the same attempt, had plans that failed too. */
  repeats?: number | undefined;
  /** Where a goal that has no caller was written. */
  span?: Span | undefined;
  /** A plan instance that has been chosen already. */
  option?: Frame | undefined;
  /** Its frame has been replaced by a tail call, and stays only to pass results back. */
  isReplaced?: boolean | undefined;
  /** If it fails, its caller goes on all the same. */
  isOptional?: boolean | undefined;
  /** For a look: the act, or the instance that it is to find. */
  looksFor?: Structure | undefined;
  isOver?: boolean | undefined;
}

/** A change of belief or a goal, first waiting for a plan and then as what that plan serves. */
export class Event {
  nextInQueue: Event | undefined = undefined;
  /** The intention that waits for it. With none, it starts a new one. */
  intention: Intention | undefined = undefined;
  /** The frame that goes on when it has been dealt with. */
  caller: Frame | undefined = undefined;
  /** For each of its variables, the caller's slot that receives the value; -1 for none. */
  outputs: readonly number[] | undefined = undefined;
  /** The trace event that led to it, and then its own. */
  cause: number | undefined = undefined;
  /** The values that choosing a plan gave to its variables. */
  known: readonly (Term | undefined)[] | undefined = undefined;
  particulars: Particulars | undefined = undefined;

  readonly isGoal: boolean;

  /** The literal's variables are numbered from 0. */
  constructor(
    readonly kind: TriggerKind,
    readonly literal: Structure,
    readonly variableCount: number,
  ) {
    this.isGoal = kind === "+!" || kind === "+?";
  }

  get isFailure(): boolean {
    return this.kind === "-!" || this.kind === "-?";
  }

  /** The literal as it stood when its plan was chosen. */
  get instance(): Structure {
    const { known } = this;
    return known ? mapVariables(this.literal, (each) => known[each.slot] ?? each) : this.literal;
  }

  note(particulars: Particulars): this {
    this.particulars = Object.assign(this.particulars ?? {}, particulars);
    return this;
  }

  /** An event that takes this one's place: the same caller goes on after it. */
  successor(
    kind: TriggerKind,
    literal: Structure,
    variableCount: number = this.variableCount,
  ): Event {
    const next = new Event(kind, literal, variableCount);
    next.caller = this.caller;
    next.outputs = this.outputs;
    next.cause = this.cause;
    const { observer, pursuit, isOptional } = this.particulars ?? {};
    this.note({ observer: undefined, isOver: true });
    return next.note({ observer, pursuit, isOptional });
  }
}

/** Calls the host back as a goal ends. The callback is not saved, so in a restored society nobody hears. */
export class GoalListener implements GoalObserver {
  constructor(
    readonly ended: GoalObserver["ended"],
    readonly isSilent = false,
  ) {}
}
