/*
 * What the compiling functions of clauses.ts, bodies.ts and formulas.ts share: the clause that they are
 * working on, where its mistakes go, and what its code may ask of the society that it will run in.
 */
import type { Agent } from "../../agent/agent.js";
import type { Proposal } from "../../agent/proposal.js";
import type { Skill } from "../../agent/skills.js";
import type { Place } from "../../beliefs/relation.js";
import type { Frame, Perform, Pursuit } from "../../intentions/configuration.js";
import { FailedCall } from "../../intentions/failed-call.js";
import type { Failure, StepResult } from "../../intentions/step-result.js";
import { type Details, type Diagnostic, ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import type { Conjunct } from "../../logic/goal.js";
import type { Structure, Term } from "../../logic/term.js";
import type { Society } from "../../society/society.js";

/** Compiles the calls to internal actions. */
export interface ActionCompiler {
  has(name: string): boolean;
  asCondition(call: Structure, compiler: Compiler): Conjunct;
  asStep(call: Structure, compiler: Compiler, span: Span | undefined): Perform;
}

/** What agents need in order to plan and look ahead with their plans as operators. A bundle may leave it out. */
export interface SearchFaculty {
  hasMoves(agent: Agent): boolean;
  achieveFormula(formula: Term, frame: Frame, compiler: Compiler, pursuit?: Pursuit): StepResult;
  /** A search for a plan, which the running agent does not follow. */
  planFor(formula: Term, compiler: Compiler, isOptimal: boolean): Proposal;
  skillsOf(agent: Agent, runtime: CompilerRuntime): readonly Skill[];
  keepOperators(agent: Agent, runtime: CompilerRuntime): void;
}

/** The error for something that needs the search faculty, in a society that has none. */
export function lacksSearch(what: string, span: Span | undefined): ProgramError {
  return new ProgramError(`${what} needs planning, which this society leaves out`, {
    span,
    fix: 'Import planning from "conatus/features", and give it to createSociety among its features.',
  });
}

/** What compiling, and the code that it makes, need of the runtime. */
export interface CompilerRuntime {
  readonly society: Society;
  /** The agent whose code is running. */
  readonly agent: Agent;
  readonly actions: ActionCompiler;
  readonly search: SearchFaculty | undefined;
  /** Makes a label for a plan that was written without one. */
  newLabel(): Structure;
  /** Adds or removes a plan or a rule of the running agent. Returns what is wrong with it, if anything. */
  changeCode(
    form: Structure,
    change: Place | "removed",
    span: Span | undefined,
  ): Failure | undefined;
  /** Reports a warning, unless the same one has been given at the same place before. */
  warn(message: string, details: Details): void;
}

/** The context in which one clause is compiled. */
export class Compiler {
  constructor(
    readonly runtime: CompilerRuntime,
    readonly clause: Term,
    readonly span: Span | undefined,
    /** If this list is given, mistakes are added to it instead of thrown, so that all can be reported at once. */
    private errors?: Diagnostic[],
  ) {}

  /** Compiles a part of the clause. Returns undefined if it has a mistake that was added to the list. */
  checking<Result>(compile: () => Result): Result | undefined {
    try {
      return compile();
    } catch (error) {
      if (!this.errors || !(error instanceof ProgramError)) throw error;
      this.errors.push(error.diagnostic);
      return undefined;
    }
  }

  /**
   * Compiles code that became known only as the program ran, such as the value of a variable. A mistake in
   * it must not stop the run, so it gets a warning and `otherwise` is returned.
   */
  atRunTime<Result, Otherwise>(compile: () => Result, otherwise: Otherwise): Result | Otherwise {
    this.errors = undefined;
    try {
      return compile();
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      if (this.runtime.society.current?.executive.isChecking) throw new FailedCall(error.message);
      this.runtime.warn(error.message, error.locate(this.span).diagnostic);
      return otherwise;
    }
  }
}
