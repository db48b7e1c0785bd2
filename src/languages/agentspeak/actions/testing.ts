import { effect, type InternalAction } from "../action.js";
import { TRUE } from "../forms.js";
import { printAll } from "../printer.js";

declare module "../../../kernel/trace.js" {
  interface EventKinds {
    assertion: { readonly holds: boolean; readonly message: string };
  }
}

export const TESTING_ACTIONS: readonly InternalAction[] = [
  effect(
    ".assertion(Truth, Message...)",
    "Records an assertion, at the step that posted its goal.",
    ({ runtime, agent, executive }, truth, ...message) => {
      const span = executive.current?.top?.event.caller?.step?.span;
      const holds = truth === TRUE;
      runtime.society.trace.emit("assertion", {
        holds,
        message: holds ? "" : printAll(message),
        agent: agent.name,
        cause: agent.cause,
        span,
      });
    },
  ),
];
