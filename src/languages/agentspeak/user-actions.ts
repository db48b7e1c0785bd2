/* The internal actions that users write in JavaScript. */
import type { Agent } from "../../agent/agent.js";
import { type Effect, type Frame, Wait } from "../../intentions/configuration.js";
import { FailedCall } from "../../intentions/failed-call.js";
import { nameOfDeed, toolArguments } from "../../intentions/prohibitions/deed.js";
import { Failure } from "../../intentions/step-result.js";
import { type Actuator, startAction } from "../../intentions/steps.js";
import { plural } from "../../kernel/diagnostic.js";
import { isThenable } from "../../kernel/thenable.js";
import { uniqueKey } from "../../kernel/unique-key.js";
import { annotation } from "../../logic/annotations.js";
import { builtIn } from "../../logic/goal.js";
import { OBJECT } from "../../logic/object.js";
import { type Plain, toPlain } from "../../logic/plain.js";
import { hasFunctor, structure, type Structure } from "../../logic/term.js";
import { worldOf } from "../../environments/environments.js";
import type { World } from "../../environments/world.js";
import {
  guarded,
  interruption,
  checkedResult,
  isIterator,
  isRepeatable,
  requestFor,
} from "../../environments/user-environment.js";
import { anonymous } from "../../logic/variables.js";
import type { Environment } from "../../society/environment.js";
import type { Society } from "../../society/society.js";
import type { Tool } from "../../society/tool.js";
import type { Call, InternalAction, Result } from "./action.js";
import { bindFirst, failedCall, GeneratedAnswers, type Values } from "./user-answers.js";

export interface ActionCall {
  readonly agent: string;
  readonly args: readonly Plain[];
  /** That of the society's first environment, if it has one. */
  readonly world: World;
  /** Fires if the goal that waits for the action is dropped. */
  readonly signal: AbortSignal;
  /** Whether the action was under way at a snapshot or a crash, and so may have been done, or done in part. */
  readonly isRepeat: boolean;
  /** It is the same in a repeat of the action, and no other action has it. */
  readonly idempotencyKey: string;
}

/**
 * `false` fails. An array gives a value for each argument, and a generator one such array for each solution. Only
 * as a step of a plan may the result be a promise.
 */
export type ActionResult = boolean | void | Values | IterableIterator<Values>;
export interface UserAction {
  (call: ActionCall): ActionResult | Promise<ActionResult>;
  /** If this is false, the action fails with `error(interrupted)` in place of being repeated. */
  isRepeatable?: boolean;
}

export function asAction(name: string, run: UserAction): InternalAction {
  return {
    usage: `${name}(Term...)`,
    summary: "",
    code: run,
    run: (call, ...args): Result => {
      try {
        const { signal } = new AbortController();
        let key: string | undefined;
        const result = run({
          agent: call.agent.name,
          args: args.map(toPlain),
          world: worldOf(call.runtime.society),
          signal,
          isRepeat: false,
          get idempotencyKey() {
            return (key ??= uniqueKey());
          },
        });
        if (isIterator(result)) return [builtIn(new GeneratedAnswers(name, args, result))];
        if (!isThenable(result)) return bindFirst(call.bindings, args, checkedResult(result));
        void result.then(undefined, () => undefined);
      } catch (error) {
        throw failedCall(name, error);
      }
      throw new FailedCall(`the action ${name} returned a promise, which only a step can wait for`);
    },
    perform: (call, _, ...args) => {
      const { executive } = call;
      const wait = new Wait(executive, executive.current!, structure(name, ...args), true);
      const actuator = new UserActuator(call, call.agent);
      const effect = actuator.start(wait);
      if (effect === true) return "next";
      return effect instanceof Failure ? effect : startAction(executive, wait, actuator, effect);
    },
  };
}

/** One call of a user's action as a step, which gives its values to the step's variables. */
export class UserActuator implements Actuator {
  constructor(
    private readonly call: Call,
    private readonly agent: Agent,
  ) {}

  start(wait: Wait): Effect {
    const { call, agent } = this;
    const { society, actions } = call.runtime;
    const action = wait.reason as Structure;
    const run = actions.lookUp(action, call.compiler.span).code as UserAction;
    const interpret = (result: ActionResult): true | Failure =>
      wait.isAbandoned ||
      bindFirst(call.bindings, action.args, result) ||
      new Failure("ia_failed", "");
    const work = (): ReturnType<UserAction> =>
      run(requestFor(agent, action, wait, worldOf(society)));
    return society.release(
      agent,
      wait,
      () =>
        (!isRepeatable(run) && interruption(society, agent, wait)) ||
        guarded(society, agent, wait, work, interpret),
    );
  }
}

/** The same action for a step that was compiled before it was registered, or that calls a tool. */
export function asOutsideAction(society: Society, run: UserAction): Environment["act"] {
  return (agent, written, wait) => {
    const frame = wait.intention.top!;
    const tool = society.tools?.get(nameOfDeed(written));
    // One more may take the result. Any others would be dropped.
    const most = tool && (hasFunctor(written.args[0], OBJECT) ? 1 : tool.parameters.length);
    if (most !== undefined && written.args.length > most + 1)
      return new Failure(
        "wrong_arguments",
        `the tool ${nameOfDeed(written)} takes ${plural(most, "argument")}, and then its result`,
      );
    const action = tool ? toolCall(written, tool, frame) : written;
    const interpret = (result: ActionResult): true | Failure =>
      wait.isAbandoned ||
      bindFirst(frame, action.args, result) ||
      new Failure("action_failed", `the action ${agent.executive.conduct.print(written)} failed`);
    const work = (): ReturnType<UserAction> =>
      run(requestFor(agent, action, wait, worldOf(society)));
    return (
      (!(tool?.isRepeatable ?? isRepeatable(run)) && interruption(society, agent, wait)) ||
      guarded(society, agent, wait, work, interpret)
    );
  };
}

/** A call in the form that the host's action for tools takes: the input, what takes the result, and any token. */
function toolCall(written: Structure, { parameters }: Tool, frame: Frame): Structure {
  const { departure } = frame;
  const { input, result = departure?.result ?? anonymous(frame.allocate(1)) } = toolArguments(
    written,
    parameters,
  );
  if (departure) departure.result = result;
  const token = annotation(written, "request");
  return structure(written.functor.name, input, result, ...(token === undefined ? [] : [token]));
}
