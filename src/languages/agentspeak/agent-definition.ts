/* How an AgentSpeak program, with the options of a project file, defines an agent. */
import type { Agent, AgentDefinition } from "../../agent/agent.js";
import type { Message } from "../../agent/message.js";
import type { Skill } from "../../agent/skills.js";
import { plainConduct } from "../../intentions/conduct.js";
import type { PlanLibrary } from "../../intentions/configuration.js";
import { KQML_RECEIVED } from "../../intentions/plan-library.js";
import type { Structure } from "../../logic/term.js";
import { describeFailure } from "./conduct.js";
import type { Dialect } from "./dialect.js";
import type { Loader } from "./loader.js";
import { KQML_EACH, type MessageRuntime } from "./messages.js";
import { printSafely } from "./printer.js";
import type { LinkedProgram } from "./linked-program.js";
import type { AgentOptions } from "./project-options.js";

/** The functions by which the agents of one society call back into AgentSpeak. Snapshots refer to them by name. */
export interface Hooks {
  /** The built-in plans for an event, which are tried after the agent's own. */
  readonly defaults: (literal: Structure) => PlanLibrary | undefined;
  readonly skillsOf: (agent: Agent) => readonly Skill[];
  readonly receive: (agent: Agent, message: Message) => void;
}

export function hooksFor(
  runtime: MessageRuntime & { readonly loader: Loader; readonly dialect: Dialect },
): Hooks {
  return {
    defaults: ({ functor }) =>
      (functor === KQML_RECEIVED || functor === KQML_EACH) && runtime.dialect.messages
        ? runtime.loader.builtIn("the plans for messages", runtime.dialect.messages.plans).library
        : undefined,
    skillsOf: (agent) => runtime.search?.skillsOf(agent, runtime) ?? [],
    receive: (agent, message) => runtime.dialect.messages?.receive(runtime, agent, message),
  };
}

export function definitionOf(
  hooks: Hooks,
  program: LinkedProgram,
  options: AgentOptions = {},
): AgentDefinition {
  const {
    pace,
    cyclesPerPerception,
    sameFocus = true,
    tailCalls = true,
    requeues = false,
  } = options;
  return {
    plans: program.library,
    origin: program.origin,
    conduct: {
      ...plainConduct(printSafely),
      sameFocus,
      tailCalls,
      requeues,
      describe: describeFailure,
      defaults: hooks.defaults,
    },
    pace,
    cyclesPerPerception,
    skillsOf: hooks.skillsOf,
    receive: hooks.receive,
  };
}
