/* What a snapshot keeps of AgentSpeak in a society, besides its agents. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { constants, type RecordType } from "../../kernel/record-types.js";
import { type Source } from "../../kernel/source.js";
import type { Structure } from "../../logic/term.js";
import type { Participant } from "../../society/society.js";
import { spanOf } from "./forms.js";
import type { AgentSpeak } from "./runtime.js";

type Fields = Pick<
  AgentSpeak,
  "questions" | "directory" | "exitCode" | "warned" | "numbersTaken" | "numbering"
>;

interface Saved {
  readonly fields: Fields;
  readonly project: Source | undefined;
  readonly sourcePath: readonly string[];
  /** The names of the host's actions. */
  readonly actions: readonly string[];
  readonly functions: ReadonlyMap<string, Structure>;
}

export class SavedAgentSpeak implements Participant<Saved> {
  constructor(private readonly runtime: AgentSpeak) {}

  get records(): RecordType[] {
    const { runtime } = this;
    const { defaults, skillsOf, receive } = runtime.hooks;
    return constants({
      AgentSpeak: runtime,
      "plans for messages": defaults,
      "operators of plans": skillsOf,
      "receive message": receive,
    });
  }

  save(): Saved {
    const {
      questions,
      directory,
      exitCode,
      warned,
      numbersTaken,
      numbering,
      society,
      functions,
      loader,
    } = this.runtime;
    return {
      fields: { questions, directory, exitCode, warned, numbersTaken, numbering },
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

  restore({ fields, functions, project, sourcePath }: Saved): void {
    const { runtime } = this;
    Object.assign(runtime, fields);
    runtime.loader.restart(project, sourcePath);
    for (const [name, directive] of functions)
      if (!runtime.functions.declarations.has(name))
        runtime.functions.declare(directive, spanOf(directive));
  }
}
