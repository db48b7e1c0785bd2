/* What a snapshot keeps of AgentSpeak in a society, besides its agents. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { constants, type RecordType } from "../../kernel/record-types.js";
import type { Files, Source } from "../../kernel/source.js";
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
  readonly files: Files | undefined;
}

interface Saved {
  readonly runtime: RuntimeState;
  readonly platform: Pick<AgentPlatform, "directory" | "exitCode" | "numbersTaken">;
  readonly project: Source | undefined;
  readonly sourcePath: readonly string[];
  /** The names of the host's actions. */
  readonly actions: readonly string[];
  readonly functions: ReadonlyMap<string, Structure>;
  /** The texts that agents have written to files in memory. */
  readonly files: ReadonlyMap<string, string>;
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
      files: this.runtime.files?.save?.() ?? new Map(),
    };
  }

  /** A step whose action is missing would go to the environment, and fail long after the cause. */
  check({ actions, files }: Saved): void {
    const missing = actions.filter((name) => !this.runtime.society.actions.has(name));
    if (missing.length > 0)
      throw new ProgramError(
        `the snapshot's society had the action ${missing.join(", ")}, which this one lacks`,
        {
          fix: "Register the same actions before restoring.",
        },
      );
    const [path] = files.keys();
    if (path !== undefined && !this.runtime.files?.restore)
      throw new ProgramError(
        `the snapshot holds the file ${path}, which this society's reader cannot take`,
        {
          fix: "Give the files as texts by their paths, as the first society had them.",
        },
      );
  }

  restore({ runtime: state, platform, functions, project, sourcePath, files }: Saved): void {
    const { runtime } = this;
    Object.assign(runtime, state);
    Object.assign(runtime.platform, platform);
    runtime.files?.restore?.(files);
    runtime.loader.restart(project, sourcePath);
    for (const [name, directive] of functions)
      if (!runtime.functions.declarations.has(name))
        runtime.functions.declare(directive, spanOf(directive));
  }
}
