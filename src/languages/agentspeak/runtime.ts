/*
 * AgentSpeak in one society. A program reaches an agent in three stages: the dialect's syntax reads text into
 * terms, the loader links those into plans and rules, and `createAgent` starts an agent from the result.
 *
 * This class only puts the parts together. None of them imports it: each declares what it needs as an
 * interface, such as `CompilerRuntime` or `ActionRuntime`, which this class satisfies.
 */
import type { Agent, AgentDefinition } from "../../agent/agent.js";
import type { Place } from "../../beliefs/relation.js";
import { createBareWorld } from "../../environments/environments.js";
import type { Failure } from "../../intentions/step-result.js";
import { type Details, ProgramError } from "../../kernel/diagnostic.js";
import { type Files, Source, type Span } from "../../kernel/source.js";
import { type Structure, atom, type Term } from "../../logic/term.js";
import type { Society } from "../../society/society.js";
import { ActionTable } from "./action-table.js";
import type { ActionRuntime } from "./action.js";
import type { AgentClassExport } from "./agent-classes/agent-class.js";
import { definitionOf, type Hooks, hooksFor } from "./agent-definition.js";
import type { AskedQuestion } from "./asked-questions.js";
import { changeCode } from "./code-changes.js";
import type { SearchFaculty } from "./compiler.js";
import type { Dialect } from "./dialect.js";
import { FunctionTable } from "./function-table.js";
import { initialise } from "./installing.js";
import { Loader } from "./loader.js";
import { warnOnce } from "./logging.js";
import { Numbering } from "./numbering.js";
import { AgentPlatform } from "./platform.js";
import { type Inclusion, LinkedProgram } from "./linked-program.js";
import { SavedAgentSpeak } from "./saved-state.js";

export class AgentSpeak implements ActionRuntime {
  readonly actions: ActionTable;
  readonly agentClasses = new Map<string, AgentClassExport>();
  readonly functions: FunctionTable = new FunctionTable(this);
  readonly loader: Loader = new Loader(this);
  readonly platform: AgentPlatform;
  readonly hooks: Hooks = hooksFor(this);
  questions = new Map<number, AskedQuestion>();
  /** The warnings that have been given, so that none is repeated. */
  warned = new Set<string>();
  numbering = new Numbering();
  /** Agents that start from one program without options share a definition. */
  private readonly definitions = new WeakMap<LinkedProgram, AgentDefinition>();

  constructor(
    readonly society: Society,
    readonly files: Files | undefined,
    readonly dialect: Dialect,
    /** Reads a source in another language, for an agent to include. It returns undefined for AgentSpeak. */
    readonly foreign?: (source: Source) => Inclusion | undefined,
  ) {
    this.actions = new ActionTable(this, dialect);
    this.platform = new AgentPlatform(society);
    society.participants.set("AgentSpeak", new SavedAgentSpeak(this));
    society.population = {
      create: (name, file) =>
        this.createAgent(
          this.platform.unusedName(name),
          file === undefined ? file : this.loader.load(file, undefined),
        ),
      remove: (agent) => this.platform.removeAgent(agent),
    };
    createBareWorld(society);
  }

  get agent(): Agent {
    return this.society.current!;
  }

  get search(): SearchFaculty | undefined {
    return this.dialect.search;
  }

  createAgent(
    name: string,
    program = new LinkedProgram(),
    definition = this.definitions.get(program),
  ): Agent {
    if (!definition)
      this.definitions.set(program, (definition = definitionOf(this.hooks, program)));
    const agent = this.society.createAgent(name, definition);
    try {
      initialise(this, agent, program);
    } catch (error) {
      this.platform.removeAgent(agent);
      throw error;
    }
    this.platform.transport?.announce({ kind: "created", agent: name });
    return agent;
  }

  changeCode(
    form: Structure,
    change: Place | "removed",
    span: Span | undefined,
  ): Failure | undefined {
    return changeCode(this, form, change, span);
  }

  warn(message: string, details: Details): void {
    warnOnce(this.society.trace, this.warned, message, details);
  }

  newLabel(): Structure {
    return atom(`p__${this.numbering.nextLabel()}`);
  }

  /** Throws if the source is not a term. The term's variables are numbered from 0. */
  readTerm(source: Source): Term {
    return this.dialect.syntax.readTerm(source, this);
  }

  parseTerm(text: string): Term | undefined {
    try {
      return this.readTerm(new Source("a string", text));
    } catch (error) {
      if (error instanceof ProgramError) return undefined;
      throw error;
    }
  }
}
