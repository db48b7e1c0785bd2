/* The internal actions that users write in JavaScript. */
import type { Agent } from "../../agent/agent.js";
import { type Effect, Wait } from "../../intentions/configuration.js";
import { FailedCall } from "../../intentions/failed-call.js";
import { Failure } from "../../intentions/step-result.js";
import { type Actuator, startAction } from "../../intentions/steps.js";
import { isThenable } from "../../kernel/thenable.js";
import { uniqueKey } from "../../kernel/unique-key.js";
import { builtIn } from "../../logic/goal.js";
import { type Plain, toPlain } from "../../logic/plain.js";
import { structure, type Structure } from "../../logic/term.js";
import { worldOf } from "../../environments/environments.js";
import type { World } from "../../environments/world.js";
import {
  guarded,
  interruption,
  isIterator,
  isRepeatable,
  requestFor,
} from "../../environments/user-environment.js";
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
        if (!isThenable(result)) return bindFirst(call, args, result);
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
      wait.isAbandoned || bindFirst(call, action.args, result) || new Failure("ia_failed", "");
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
