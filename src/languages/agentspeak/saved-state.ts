/* What a snapshot keeps of AgentSpeak in a society, besides its agents. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { constants, type RecordType } from "../../kernel/record-types.js";
import type { Source } from "../../kernel/source.js";
import type { Structure } from "../../logic/term.js";
import type { Participant, Society } from "../../society/society.js";
import type { Hooks } from "./agent-definition.js";
import type { AskedQuestion } from "./asked-questions.js";
import { spanOf } from "./forms.js";
import type { FunctionTable } from "./function-table.js";
import type { Loader } from "./loader.js";
import type { Numbering } from "./numbering.js";
import type { AgentPlatform } from "./platform.js";

/** The runtime's own state, which restoring replaces. */
interface RuntimeState {
  questions: Map<number, AskedQuestion>;
  warned: Set<string>;
  numbering: Numbering;
}

interface SavedRuntime extends RuntimeState {
  readonly society: Society;
  readonly platform: AgentPlatform;
  readonly loader: Loader;
  readonly functions: FunctionTable;
  readonly hooks: Hooks;
}

interface Saved {
  readonly runtime: RuntimeState;
  readonly platform: Pick<AgentPlatform, "directory" | "exitCode" | "numbersTaken">;
  readonly project: Source | undefined;
  readonly sourcePath: readonly string[];
  /** The names of the host's actions. */
  readonly actions: readonly string[];
  readonly functions: ReadonlyMap<string, Structure>;
}

export class SavedAgentSpeak implements Participant<Saved> {
  constructor(private readonly runtime: SavedRuntime) {}

  get records(): RecordType[] {
    const { runtime } = this;
    const { defaults, skillsOf, receive } = runtime.hooks;
    return constants({
      AgentSpeak: runtime,
      "agent platform": runtime.platform,
      "plans for messages": defaults,
      "operators of plans": skillsOf,
      "receive message": receive,
    });
  }

  save(): Saved {
    const { questions, warned, platform, numbering, society, functions, loader } = this.runtime;
    const { directory, exitCode, numbersTaken } = platform;
    return {
      runtime: { questions, warned, numbering },
      platform: { directory, exitCode, numbersTaken },
      project: loader.project,
      sourcePath: loader.sourcePath,
      actions: [...society.actions.keys()],
      functions: functions.declarations,
    };
  }

  /** A step whose action is missing would go to the environment, and fail long after the cause. */
  check({ actions }: Saved): void {
    const missing = actions.filter((name) => !this.runtime.society.actions.has(name));
    if (missing.length > 0)
      throw new ProgramError(
        `the snapshot's society had the action ${missing.join(", ")}, which this one lacks`,
        {
          fix: "Register the same actions before restoring.",
        },
      );
  }

  restore({ runtime: state, platform, functions, project, sourcePath }: Saved): void {
    const { runtime } = this;
    Object.assign(runtime, state);
    Object.assign(runtime.platform, platform);
    runtime.loader.restart(project, sourcePath);
    for (const [name, directive] of functions)
      if (!runtime.functions.declarations.has(name))
        runtime.functions.declare(directive, spanOf(directive));
  }
}
