/* One action or goal as a host gives it, to be checked against prohibitions or to be done. */
import type { Agent as Mind } from "../agent/agent.js";
import { withSource } from "../intentions/belief-update.js";
import { type Event, type GoalObserver, Step } from "../intentions/configuration.js";
import { ownGoal } from "../intentions/own-goals.js";
import { Failure } from "../intentions/step-result.js";
import { actAsWritten } from "../intentions/steps.js";
import { goalWithBody, Refusal, taskStep } from "../intentions/task-steps.js";
import { ProgramError } from "../kernel/diagnostic.js";
import { checkType } from "../kernel/options.js";
import { EMPTY_BODY, isLiteral, prefixOf, SEQUENCE } from "../languages/agentspeak/forms.js";
import { print } from "../languages/agentspeak/printer.js";
import { Bindings } from "../logic/bindings.js";
import { fromPlain, fromPlainLiteral, json, named, type Termlike } from "../logic/plain.js";
import { hasFunctor, type Structure, type Term } from "../logic/term.js";
import { slotCount } from "../logic/variables.js";
import { type Code, Formula, sourceOf } from "./formula.js";
import type { HostGoal } from "./goals.js";
import type { Host } from "./host.js";

/** With an input, `action` is a name. Plain values are taken without a parser, which would cost more than the check. */
export function readDeed(
  host: Host,
  mind: Mind,
  action: Code,
  input: Termlike | undefined,
): [term: Structure, isGoal: boolean] {
  if (input !== undefined) {
    checkType("the action's name", action ?? null, "string");
    return [named(action as string, [fromPlain(json(input))]), false];
  }
  const written =
    typeof action === "string" || action instanceof Formula
      ? readStep(host, action)
      : fromPlainLiteral(action);
  const isGoal = prefixOf(written) === "!";
  const term = isGoal ? (written as Structure).args[0]! : written;
  if (!isLiteral(term)) throw new ProgramError(`${print(term)} is not an action or a goal`);
  const instance = term.ground
    ? term
    : host.society.as(mind, () => new Bindings(slotCount(term)).instance(term));
  return [isGoal ? withSource(instance) : instance, isGoal];
}

/** The goal of doing one action. With `refusal`, it fails with that instead. */
export function goalOfAction(mind: Mind, action: Structure, refusal: string | undefined): HostGoal {
  const step =
    refusal === undefined
      ? new Step(actAsWritten, action, undefined, undefined)
      : taskStep(new Refusal(new Failure("invalid_input", refusal)), {
          form: action,
          span: undefined,
        });
  const start = (observer: GoalObserver): Event => {
    const event = goalWithBody(ownGoal("call"), step, mind.executive).note({ observer });
    mind.wake();
    mind.executive.post(event);
    return event;
  };
  return { start, goal: 0 };
}

/** A body of more than one step is given back whole. */
function readStep(host: Host, code: string | Formula): Term {
  const { runtime } = host;
  const source = sourceOf("the action", code);
  const { body } = host.reporting(() => runtime.dialect.syntax.readSteps(source, runtime));
  return hasFunctor(body, SEQUENCE) && body.args[1] === EMPTY_BODY ? body.args[0]! : body;
}
