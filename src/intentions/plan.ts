/*
 * The executive's types, after the operational semantics of AgentSpeak (Bordini, Hübner and
 * Wooldridge 2007, chapter 10). An `Event` selects a `Plan`, whose instance is a `Frame`. An
 * `Intention` is a stack of frames, and runs one `Step` at a time.
 */
import type { Span } from "../kernel/source.js";
import type { Goal } from "../logic/goal.js";
import { isStructure, isVariable, type Structure, type Term } from "../logic/term.js";
import { variablesOf } from "../logic/variables.js";
import type { Executive } from "./executive.js";
import type { Frame } from "./frame.js";
import type { PlanLibrary } from "./plan-library.js";

/** A belief or goal (`!` to achieve, `?` to test) came or went; or, with `^`, a goal changed state. */
export type TriggerKind = "+" | "-" | "+!" | "-!" | "+?" | "-?" | "^!" | "^?";

export interface Plan {
  readonly kind: TriggerKind;
  /** A literal, or a pattern that leaves it open. */
  readonly trigger: Term;
  /** For each argument of the trigger: its slot, if it is a variable that has not come before; else -1. */
  readonly parameters: readonly number[];
  readonly context: Goal;
  readonly body: Step | undefined;
  readonly variableCount: number;
  readonly label: Structure;
  readonly span: Span | undefined;
  /** Whether no other intention runs until it has finished. */
  readonly isAtomic: boolean;
  /** Whether it runs when a query needs what its trigger asks, in place of waiting for an event. */
  readonly isLook: boolean;
  /** The goal is over when this holds, and not before. */
  readonly goalCondition: Goal | undefined;
  /** Plans that serve this one alone, and share the variables of its trigger and context. */
  readonly subPlans: PlanLibrary | undefined;
  /** The plan as its language writes it. */
  readonly form: Structure | undefined;
}

/** A plan with only what is given. */
export function plan(parts: Pick<Plan, "trigger" | "label"> & Partial<Plan>): Plan {
  return {
    kind: parts.kind ?? "+!",
    trigger: parts.trigger,
    parameters: parametersOf(parts.trigger),
    context: parts.context ?? [],
    body: parts.body,
    variableCount: parts.variableCount ?? 0,
    label: parts.label,
    span: parts.span,
    isAtomic: parts.isAtomic ?? false,
    isLook: parts.isLook ?? false,
    goalCondition: parts.goalCondition,
    subPlans: parts.subPlans,
    form: parts.form,
  };
}

function parametersOf(trigger: Term): number[] {
  const parameters: number[] = [];
  const seen = new Set<number>();
  for (const argument of isStructure(trigger) ? trigger.args : []) {
    parameters.push(isVariable(argument) && !seen.has(argument.slot) ? argument.slot : -1);
    for (const { slot } of variablesOf(argument)) seen.add(slot);
  }
  return parameters;
}

/** Why a step or a goal failed. */
export class Failure {
  /** The act or goal that could not be done or reached, where that is not the step's own. */
  about: Term | undefined = undefined;

  constructor(
    /** An atom, by which failure plans tell causes apart. */
    readonly error: string,
    readonly message: string,
    readonly annotations: readonly Term[] = [],
    /** Whether the program meant it, so that it is no cause for a warning. */
    readonly isDeliberate = false,
  ) {}
}

export type Outcome =
  /** Go on with the step after. */
  | "next"
  /** The step has itself set where the frame goes on. */
  | "jumped"
  /** The intention is no longer ready: it waits, has posted an event, or has ended. */
  | "left"
  | Failure;

export type Perform = (frame: Frame, executive: Executive) => Outcome;

/** What a step was linked by, and can be again when a snapshot is restored. */
export interface StepLinker {
  linkStep(form: Term, span: Span | undefined, next: Step | undefined): Perform;
}

/** A position in a plan's body. Without a linker, it can be saved only if `perform` is a declared constant. */
export class Step {
  constructor(
    readonly perform: Perform,
    /** The step as written. */
    readonly form: Term,
    readonly span: Span | undefined,
    readonly next: Step | undefined,
    readonly linker: StepLinker | undefined = undefined,
  ) {}
}

/**
 * The state of a step that takes more than one cycle, such as a search. While a frame has a task, the task is
 * advanced in place of the step, and again after each goal that it posts and each wait that it begins. It is
 * over when it returns `next` or a failure.
 */
export interface Task {
  advance(frame: Frame, executive: Executive): Outcome;
}

/** The step of a frame that is given its task as it is made. */
export const byTask: Perform = (frame, executive) => frame.task!.advance(frame, executive);
