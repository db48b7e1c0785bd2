/* What an internal action is, and what it is given when it is called. */
import type { Agent } from "../../agent/agent.js";
import type { Executive, Frame } from "../../intentions/configuration.js";
import type { StepResult } from "../../intentions/step-result.js";
import { LONGEST_TEXT, tooLong } from "../../kernel/limits.js";
import { mindMemory } from "../../kernel/memory.js";
import type { Files, Span } from "../../kernel/source.js";
import type { Bindings } from "../../logic/bindings.js";
import { among, type Goal, type Scope } from "../../logic/goal.js";
import { listOf } from "../../logic/list.js";
import type { Structure, Term } from "../../logic/term.js";
import type { AgentClassExport } from "./agent-classes/agent-class.js";
import type { AskedQuestion } from "./asked-questions.js";
import type { ActionCompiler, Compiler, CompilerRuntime } from "./compiler.js";
import type { FunctionTable } from "./function-table.js";
import type { LinkedProgram } from "./linked-program.js";
import type { Loader } from "./loader.js";
import { RowOptions, type Rows } from "./options.js";
import type { AgentPlatform } from "./platform.js";

/** What internal actions may use of the runtime. */
export interface ActionRuntime extends CompilerRuntime {
  readonly actions: ActionCompiler & {
    lookUp(call: Structure, span: Span | undefined): InternalAction;
  };
  readonly agentClasses: ReadonlyMap<string, AgentClassExport>;
  readonly functions: FunctionTable;
  readonly files: Files | undefined;
  readonly loader: Loader;
  readonly platform: AgentPlatform;
  /** The questions whose senders are waiting for an answer, by the ids of their messages. */
  readonly questions: Map<number, AskedQuestion>;
  createAgent(name: string, program?: LinkedProgram): Agent;
  /** Returns undefined if the text is not a term. */
  parseTerm(text: string): Term | undefined;
}

/** The place in a program where an action is called. */
export interface CallSite {
  readonly runtime: ActionRuntime;
  /** The compiler of the clause that contains the call. */
  readonly compiler: Compiler;
}

/** One execution of an action. The variables in its arguments refer directly to the scope's bindings, with base 0. */
export class Call {
  constructor(
    readonly scope: Scope,
    private readonly site: CallSite,
  ) {}

  get runtime(): ActionRuntime {
    return this.site.runtime;
  }

  get compiler(): Compiler {
    return this.site.compiler;
  }

  get agent(): Agent {
    return this.site.runtime.agent;
  }

  get executive(): Executive {
    return this.agent.executive;
  }

  get bindings(): Bindings {
    return this.scope.bindings;
  }

  /** Unifies an argument with a result. A missing result fails, and an argument that was left out accepts any other. */
  unify(wanted: Term | undefined, value: Term | undefined): boolean {
    if (typeof value === "string" && value.length > LONGEST_TEXT) throw tooLong("text");
    if (typeof value === "string") mindMemory(value.length >> 5);
    return (
      value !== undefined &&
      (wanted === undefined || this.scope.bindings.unify(wanted, 0, value, 0))
    );
  }

  /**
   * A goal with one solution for each row, which unifies the row's values with the arguments that were given.
   * A row is not read until its solution is asked for.
   */
  rows(wanted: readonly (Term | undefined)[], rows: Rows): Goal {
    const given = wanted.filter((each) => each !== undefined);
    const columns = wanted.map((each) => each !== undefined);
    return among(listOf(given), new RowOptions(rows, columns));
  }
}

/** True, false, or a goal whose solutions are the action's. */
export type Result = boolean | Goal;

export interface InternalAction {
  /** How it is called. `?` marks an argument that may be left out, and `...` any number. */
  readonly usage: string;
  readonly summary: string;
  /** For an action that a user wrote: the function that does it. */
  readonly code?: unknown;
  readonly run?: (call: Call, ...args: Term[]) => Result;
  /** In place of `run`, for an action that takes formulas: it is given its arguments as written. */
  readonly prepare?: (site: CallSite, ...args: Term[]) => (scope: Scope) => Result;
  /** In place of `run`, for an action that may make its intention wait, and so can only be a step. */
  readonly perform?: (call: Call, frame: Frame, ...args: Term[]) => StepResult;
}

export function action(
  usage: string,
  summary: string,
  run: NonNullable<InternalAction["run"]>,
): InternalAction {
  return { usage, summary, run };
}

/** An action that is done for its effect, and always succeeds. */
export function effect(
  usage: string,
  summary: string,
  run: (call: Call, ...args: Term[]) => unknown,
): InternalAction {
  return action(usage, summary, (call, ...args) => {
    run(call, ...args);
    return true;
  });
}
