/* The acts that reach the world, and what becomes of an act that is not primitive and has no plan. */
import type { Span } from "../kernel/source.js";
import { Bindings } from "../logic/bindings.js";
import { isStructure, Structure } from "../logic/term.js";
import { anonymous } from "../logic/variables.js";
import { PRIMITIVE_ACTION } from "../reasoning/transformers.js";
import { reportAct } from "./act-events.js";
import { withSource } from "./belief-update.js";
import { type Executive, type Perform, Step } from "./configuration.js";
import type { Failure } from "./step-result.js";
import { act as actBy, type Actuator, ENVIRONMENT, goalEvent } from "./steps.js";
import { failureAbout, Subgoal, taskStep } from "./task-steps.js";

/** Runs the function that the agent's repertoire has for the act. */
export const PRIMITIVE: Actuator = {
  start: (wait) => wait.executive.conduct.repertoire!.primitiveFor(wait.reason as Structure)!(wait),
};

export const doPrimitive = doingBy(PRIMITIVE);
export const doInEnvironment = doingBy(ENVIRONMENT);
/** An act that is said to be primitive, but has no function, is done as soon as it has been reported. */
export const doDeclared = doingBy({ start: () => true });

function doingBy(actuator: Actuator): Perform {
  const perform = actBy((frame) => frame.step!.form as Structure, actuator);
  return (frame, executive) => {
    const intention = executive.current!;
    if (!intention.activity && !frame.departure) {
      executive.actCount++;
      intention.expansions = 0;
    }
    return perform(frame, executive);
  };
}

/** An act that is neither primitive nor has an `ActPlan` may be the goal of a written plan, or the environment's to do. */
export function withoutPlan(
  act: Structure,
  span: Span | undefined,
  next: Step,
  executive: Executive,
): Step | Failure {
  if (executive.plans.candidates("+!", act).length > 0)
    return taskStep(new Subgoal(goalEvent("+!", withSource(act))), { form: act, span }, next);
  const isForEnvironment = executive.conduct.repertoire!.isForEnvironment(act);
  if (!isForEnvironment && !isDeclaredPrimitive(act, executive)) {
    const say = (name: string): string =>
      `${name} is not a primitive act, and there is no ActPlan for it`;
    return failureAbout(act, executive, say, "no_relevant");
  }
  reportAct(executive, act, "doing");
  return new Step(isForEnvironment ? doInEnvironment : doDeclared, act, span, next);
}

/** `primitive_action(put)` covers `put`, and also `put_on` and the like. */
function isDeclaredPrimitive({ functor }: Structure, { mind }: Executive): boolean {
  return mind.beliefs
    .candidates(new Structure(PRIMITIVE_ACTION, [anonymous(0)]), new Bindings(1), 0)
    .some(
      ({ believed, literal: { args } }) =>
        believed &&
        isStructure(args[0]) &&
        `${functor.name}_`.startsWith(`${args[0].functor.name}_`),
    );
}
