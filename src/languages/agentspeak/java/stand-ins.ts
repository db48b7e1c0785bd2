/* What Jason's generated classes do, for the projects that have left them as they were. */
import type { UserEnvironment } from "../../../environments/user-environment.js";
import { FailedCall } from "../../../intentions/failed-call.js";
import { Failure } from "../../../intentions/step-result.js";
import { ProgramError } from "../../../kernel/diagnostic.js";
import type { Span } from "../../../kernel/source.js";
import { isGround } from "../../../logic/term.js";
import type { ActionRuntime, InternalAction } from "../action.js";
import { isLiteral } from "../forms.js";
import { log } from "../logging.js";
import { print } from "../printer.js";
import type { Generated } from "./generated.js";
import { simpleName } from "./outline.js";

export function generatedEnvironment(
  runtime: Pick<ActionRuntime, "society" | "parseTerm" | "warn">,
  { template }: Generated,
  name: string,
  span: Span | undefined,
): UserEnvironment {
  const { society } = runtime;
  return {
    init(world, first) {
      const subject = template === "environment" ? "demo" : first;
      if (subject === undefined)
        throw new ProgramError(`${name} needs an argument, which it gives agents as a percept`, {
          span,
          fix: `Write ${name}(10), as Jason does in a new project.`,
        });
      const percept = runtime.parseTerm(`percept(${subject})`);
      if (isLiteral(percept) && isGround(percept)) world.percepts().add("percept", ...percept.args);
      else runtime.warn(`percept(${subject}) is not a ground literal, so it is left out`, { span });
    },
    act() {
      // The request has only plain values, in which a string looks like an atom.
      const action = print(society.acting!.reason);
      const text = `executing: ${action}, but not implemented!`;
      const { cause } = society.current ?? {};
      society.trace.emit("log", { level: "info", text, agent: simpleName(name), cause });
    },
  };
}

export function generatedAction({ filledIn }: Generated, name: string): InternalAction {
  return {
    usage: `${name}(Term...)`,
    summary: "",
    run({ agent }) {
      log(agent, "info", filledIn);
      throw new FailedCall(`the action ${name} is not implemented`);
    },
    perform({ agent }) {
      log(agent, "info", filledIn);
      return new Failure("ia_failed", "not implemented!");
    },
  };
}
