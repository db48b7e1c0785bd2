/* The goals and questions that a host gives an agent, and what comes of them as plain values. */
import type { Agent as Mind } from "../agent/agent.js";
import type { Event, GoalEnd, GoalObserver } from "../intentions/configuration.js";
import { dropEvent, dropIntention } from "../intentions/goal-control.js";
import { isOwnGoal } from "../intentions/own-goals.js";
import type { Failure } from "../intentions/step-result.js";
import { ProgramError } from "../kernel/diagnostic.js";
import { print } from "../languages/agentspeak/printer.js";
import type { OutsideQuestion } from "../languages/agentspeak/questions.js";
import { bare } from "../logic/annotations.js";
import { Bindings } from "../logic/bindings.js";
import { type Plain, toPlain } from "../logic/plain.js";
import type { Structure, Term } from "../logic/term.js";
import { slotCount, variablesOf } from "../logic/variables.js";
import type { Truth } from "../reasoning/introspection.js";

export type Values = Record<string, Plain>;

export interface Answer<Variables = Values> {
  readonly truth: Truth;
  /** The values of the variables, for each solution. */
  readonly bindings: readonly Variables[];
}

export interface Outcome<Variables = Values> {
  /** After `stuck`, nothing could happen in the society, and the goal has been dropped. */
  readonly status: GoalEnd | "stuck";
  /** The values that the goal's variables came to have. */
  readonly bindings: Partial<Variables>;
  /** For a failure: what a plan sees in `error(E)`, and the reason in words. */
  readonly error?: string;
  readonly message?: string;
}

/** A goal that has been read, and that the agent is yet to be given. */
export interface HostGoal {
  readonly goal: Term;
  readonly start: (observer: GoalObserver) => Event;
}

export function outcomeOf<Variables>(
  goal: Term,
  ...[status, instance, failure]: [GoalEnd, Structure | undefined, (Failure | undefined)?]
): Outcome<Variables> {
  const reason = failure && {
    error: failure.error,
    message:
      failure.message || `${isOwnGoal(instance!) ? "a step" : print(bare(instance!))} failed`,
  };
  const bindings = valuesIn<Variables>(goal, status === "achieved" ? instance : undefined);
  return { status, bindings, ...reason };
}

/** Throws unless the goal of finding out the answer to a question was achieved. */
export function checkAnswered({ status, message }: Outcome<unknown>): void {
  if (status !== "achieved")
    throw new ProgramError(message ?? `the question was not answered: its look was ${status}`);
}

/** A goal is found by its observer, which passes from event to event, or stays on a frame that a tail call has replaced. */
export function drop(mind: Mind, observer: GoalObserver): void {
  const { executive } = mind;
  const isGoal = (event: Event): boolean => event.details?.observer === observer;
  mind.wake();
  mind.cause = undefined;
  for (const event of executive.pendingEvents().filter(isGoal)) dropEvent(executive, event);
  for (const intention of executive.intentions()) {
    let frame = intention.top;
    while (frame && !isGoal(frame.event)) frame = frame.below;
    if (frame) dropIntention(executive, intention);
  }
}

export function answerTo<Variables>({ truth, solutions }: OutsideQuestion): Answer<Variables> {
  const bindings = solutions.map((each) =>
    Object.fromEntries(each.map(([{ name }, value]) => [name, toPlain(value)])),
  );
  return {
    truth,
    bindings:
      truth === "true" && bindings.length === 0 ? [{} as Variables] : (bindings as Variables[]),
  };
}

function valuesIn<Variables>(goal: Term, instance: Structure | undefined): Partial<Variables> {
  const bindings = new Bindings(slotCount(goal));
  if (
    !instance ||
    typeof goal !== "object" ||
    !bindings.unify(bare(goal as Structure), 0, bindings.adopt(instance), 0)
  )
    return {};
  const named = variablesOf(goal).filter(({ name }) => !name.startsWith("_"));
  return Object.fromEntries(
    named.map((each) => [each.name, toPlain(bindings.resolve(each))]),
  ) as Partial<Variables>;
}
