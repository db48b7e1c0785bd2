/*
 * The AgentSpeak front end. A `Reader` turns text into terms, a `Compiler` turns those into the
 * executive's plans and the query engine's goals, and this starts agents from the result.
 */
import type { Agent, AgentDefinition } from "../../agent/agent.js";
import type { Message } from "../../agent/message.js";
import type { Skill } from "../../agent/skills.js";
import { Rule, SELF } from "../../beliefs/belief.js";
import type { Place } from "../../beliefs/relation.js";
import { addBelief, eventFor } from "../../intentions/belief-update.js";
import { plainConduct } from "../../intentions/conduct.js";
import type { PlanLibrary } from "../../intentions/configuration.js";
import { KQML_RECEIVED } from "../../intentions/plan-library.js";
import { Failure } from "../../intentions/step-result.js";
import type { Alarm, Timer } from "../../kernel/clock.js";
import { type Details, ProgramError } from "../../kernel/diagnostic.js";
import { Overflow } from "../../kernel/limits.js";
import { type Files, Source, type Span, spanLocation } from "../../kernel/source.js";
import { bare } from "../../logic/annotations.js";
import { Bindings } from "../../logic/bindings.js";
import type { View } from "../../logic/goal.js";
import {
  equal,
  type Functor,
  hasFunctor,
  type Structure,
  structure,
  atom,
  type Term,
} from "../../logic/term.js";
import { renumbered, slotCount } from "../../logic/variables.js";
import type { Society } from "../../society/society.js";
import { ActionTable } from "./action-table.js";
import type { AskedQuestion } from "./asked-questions.js";
import { Compiler } from "./compiler.js";
import { describeFailure, SELECT_OPTION, selectByRule } from "./conduct.js";
import { implicationsFor } from "./derivations.js";
import type { Dialect } from "./dialect.js";
import { Directory } from "./directory.js";
import { PLAN, planParts, RULE } from "./forms.js";
import { FunctionTable } from "./functions.js";
import { Loader } from "./loader.js";
import { KQML_EACH, KQML_PLANS, receive } from "./messages.js";
import { Numbering } from "./numbering.js";
import { skillsOf } from "./operators.js";
import type { Chance } from "./options.js";
import { addPlan, removePlan } from "./plan-changes.js";
import type { Transport } from "./transport.js";
import { printSafely } from "./printer.js";
import { type Inclusion, type InitialLiteral, LinkedProgram } from "./linked-program.js";
import type { AgentOptions } from "./project-options.js";
import { SavedAgentSpeak } from "./saved-state.js";
import { userAction } from "./user-code.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    log: { readonly level: string; readonly text: string };
  }
}

/** The least verbosity at which each level of `.log` shows. */
const VERBOSITIES = new Map([
  ["severe", -Infinity],
  ["warning", 0],
  ["fine", 2],
  ["finer", Infinity],
  ["finest", Infinity],
]);

/** A warning may quote data, so there can be no end to different ones. */
const MOST_WARNINGS_KEPT = 10_000;

/** What only some agents need kept for them. */
export class AgentState {
  /** The rules of its `derive` blocks. */
  derivations: readonly InitialLiteral[] = [];
  patterns: readonly Structure[] = [];
  /** Whether it includes a source in another language. */
  hasInclusions = false;
  verbosity = 1;
  random: Chance | undefined = undefined;
  /** Those that `.at` has set. */
  readonly timers = new Set<Timer>();
  readonly namespaceProperties = new Map<string, Map<string, Term>>();
}

const STATE = "AgentSpeak";

function stateIfAny(agent: Agent): AgentState | undefined {
  return agent.attachment(STATE) as AgentState | undefined;
}

/** Ends an agent or, with none, the run. */
export class Shutdown implements Alarm {
  constructor(
    private readonly runtime: AgentSpeak,
    private readonly agent?: Agent,
  ) {}

  ring(): void {
    if (this.agent) this.runtime.removeAgent(this.agent);
    else this.runtime.society.stop();
  }
}

/** AgentSpeak in one society. */
export class AgentSpeak {
  readonly actions: ActionTable;
  readonly functions = new FunctionTable(this);
  readonly loader = new Loader(this);
  /** The questions whose senders are waiting, by their ids. */
  questions = new Map<number, AskedQuestion>();
  directory: Directory;
  /** What `.stopMAS` asked the process to exit with. */
  exitCode = 0;
  /** The way to agents in other processes, if there are any. */
  transport: Transport | undefined = undefined;
  private readonly definitions = new WeakMap<LinkedProgram, AgentDefinition>();
  warned = new Set<string>();
  /** For a name that agents share, a number below which all are in use. */
  numbersTaken = new Map<string, number>();
  numbering = new Numbering();
  /** The functions that this society's agents have in their definitions. */
  readonly hooks = {
    defaults: ({ functor }: Structure): PlanLibrary | undefined =>
      functor === KQML_RECEIVED || functor === KQML_EACH
        ? this.loader.builtIn("the plans for messages", KQML_PLANS).library
        : undefined,
    skillsOf: (agent: Agent): readonly Skill[] => skillsOf(agent, this),
    receive: (agent: Agent, message: Message): void => receive(this, agent, message),
  };

  constructor(
    readonly society: Society,
    readonly files: Files | undefined,
    readonly dialect: Dialect,
    /** What a source in another language does to an agent that includes it; undefined for AgentSpeak. */
    readonly foreign?: (source: Source) => Inclusion | undefined,
  ) {
    this.actions = new ActionTable(dialect, (name, span) => userAction(this, name, span));
    this.directory = new Directory(society);
    society.participants.set("AgentSpeak", new SavedAgentSpeak(this));
  }

  /** The agent whose code is running. */
  get agent(): Agent {
    return this.society.current!;
  }

  /** What its functions read. */
  get view(): View {
    return this.agent.imagined ?? this.agent.beliefs;
  }

  definitionFor(program: LinkedProgram, options: AgentOptions = {}): AgentDefinition {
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
        defaults: this.hooks.defaults,
      },
      pace,
      cyclesPerPerception,
      skillsOf: this.hooks.skillsOf,
      receive: this.hooks.receive,
    };
  }

  createAgent(
    name: string,
    program = new LinkedProgram(),
    definition = this.definitions.get(program),
  ): Agent {
    if (!definition) this.definitions.set(program, (definition = this.definitionFor(program)));
    const agent = this.society.createAgent(name, definition);
    try {
      this.begin(agent, program);
    } catch (error) {
      this.removeAgent(agent);
      throw error;
    }
    this.transport?.announce({ kind: "created", agent: name });
    return agent;
  }

  removeAgent(agent: Agent): void {
    for (const timer of stateIfAny(agent)?.timers ?? []) timer.alarm = undefined;
    this.numbersTaken.delete(agent.name.replace(/_\d+$/, ""));
    this.directory.forget(agent);
    this.society.removeAgent(agent);
    this.transport?.announce({ kind: "ended", agent: agent.name });
  }

  /** Adds a program to an agent that is running. */
  install(agent: Agent, program: LinkedProgram): void {
    const { executive } = agent;
    const merged = new LinkedProgram();
    for (const plan of executive.plans.plans) merged.addPlan(plan);
    merged.commitments.push(...executive.plans.commitments);
    merged.maintained.push(...executive.plans.maintained);
    merged.include(program);
    executive.plans = merged.library;
    this.begin(agent, program);
  }

  /** Adds a belief, which has a source, or a rule. */
  believe(
    agent: Agent,
    term: Structure,
    span: Span | undefined,
    place: Place,
  ): Failure | undefined {
    if (term.functor === RULE)
      return this.society.as(agent, () => this.changeCode(term, place, span));
    const event = addBelief(agent.beliefs, term, span, place);
    if (event) agent.executive.post(event);
    return undefined;
  }

  /** Adds or removes a plan or a rule of the running agent's. Returns what is wrong with it, if anything. */
  changeCode(
    form: Structure,
    change: Place | "removed",
    span: Span | undefined,
  ): Failure | undefined {
    const { agent } = this;
    const own = renumbered(form);
    try {
      if (hasFunctor(form, PLAN)) {
        if (change === "removed") removePlan(agent, planParts(form).label, SELF);
        else addPlan(this, agent, form, SELF, change, span);
      } else if (change !== "removed") {
        this.addRule(agent, new Compiler(this, own, span).rule(own)(), span, change);
        this.derive(agent);
      } else {
        const rule = agent.beliefs
          .all()
          .find((each) => each instanceof Rule && equal(renumbered(each.form), bare(own)));
        if (rule) agent.beliefs.strip(rule, rule.annotations);
      }
      return undefined;
    } catch (error) {
      if (!(error instanceof ProgramError) || error instanceof Overflow) throw error;
      return new Failure("wrong_arguments", error.message);
    }
  }

  /** Adds `derive` rules. How each is compiled depends on the agent's other rules, so all are compiled afresh. */
  derive(agent: Agent, more: readonly InitialLiteral[] = []): void {
    const all = [...(stateIfAny(agent)?.derivations ?? []), ...more];
    if (all.length === 0) return;
    this.society.as(agent, () => agent.maintenance.derive(implicationsFor(all, agent, this)));
    this.stateOf(agent).derivations = all;
  }

  /** Ends an agent of this process. */
  kill(name: string, delay: number): void {
    const agent = this.society.agents.get(name)!;
    this.shutDown([agent], delay, new Shutdown(this, agent));
  }

  /** Ends the run in this process. */
  stop(delay: number, exitCode: number): void {
    this.exitCode = exitCode;
    this.shutDown([...this.society.agents.values()], delay, new Shutdown(this));
  }

  /** Of the agents of all processes. */
  names(): string[] {
    return this.transport?.names() ?? [...this.society.agents.keys()];
  }

  /** Warns the agents if there is a delay, and ends them after it. */
  private shutDown(agents: readonly Agent[], delay: number, shutdown: Shutdown): void {
    if (delay <= 0) return shutdown.ring();
    for (const agent of agents) {
      agent.wake();
      agent.executive.post(eventFor("+", structure("jag_shutting_down", delay)));
    }
    this.society.clock.after(delay, shutdown);
  }

  unusedName(wanted: string): string {
    const isTaken = (name: string): boolean =>
      this.society.agents.has(name) || this.transport?.find(name) !== undefined;
    if (!isTaken(wanted)) return wanted;
    let number = this.numbersTaken.get(wanted) ?? 1;
    while (isTaken(`${wanted}_${number}`)) number++;
    this.numbersTaken.set(wanted, number);
    return `${wanted}_${number}`;
  }

  stateOf(agent: Agent): AgentState {
    if (!stateIfAny(agent)) agent.attachments.set(STATE, new AgentState());
    return stateIfAny(agent)!;
  }

  randomOf(agent: Agent): Chance {
    return stateIfAny(agent)?.random ?? this.society.random;
  }

  log(level: string, text: string): void {
    const { agent } = this;
    const verbosity = stateIfAny(agent)?.verbosity ?? 1;
    if (verbosity < (VERBOSITIES.get(level) ?? 1)) return;
    const span = agent.executive.current?.top?.step?.span;
    this.society.trace.emit("log", { level, text, agent: agent.name, cause: agent.cause, span });
  }

  /** An agent that logs only warnings prints its bare text, and ends a line only where it says so. */
  say(text: string, ending: "" | "\n"): void {
    const { agent } = this;
    if (stateIfAny(agent)?.verbosity !== 0) return this.log("info", text);
    this.society.trace.emit("output", {
      text: text + ending,
      agent: agent.name,
      cause: agent.cause,
    });
  }

  /** Each warning is given once. */
  warn(message: string, details: Details): void {
    const key = `${details.span && spanLocation(details.span)} ${message}`;
    if (this.warned.has(key)) return;
    if (this.warned.size >= MOST_WARNINGS_KEPT) this.warned.clear();
    this.warned.add(key);
    this.society.trace.emit("warning", {
      diagnostic: { ...details, severity: "warning", message },
      span: details.span,
    });
  }

  functionFor(name: string, arity: number): Functor | undefined {
    return this.functions.functorFor(name, arity);
  }

  newLabel(): Structure {
    return atom(`p__${this.numbering.next("label")}`);
  }

  /** Its variables are numbered from 0. */
  readTerm(source: Source): Term {
    return this.dialect.syntax.readTerm(source, this);
  }

  /** Undefined if the text is not a term. */
  parseTerm(text: string): Term | undefined {
    try {
      return this.readTerm(new Source("a string", text));
    } catch (error) {
      if (error instanceof ProgramError) return undefined;
      throw error;
    }
  }

  /** Gives an agent a program's beliefs, to answer in written order, and then its goals. */
  private begin(
    agent: Agent,
    { beliefs, goals, derivations, patterns, inclusions }: LinkedProgram,
  ): void {
    const { executive } = agent;
    if (patterns.length > 0)
      this.stateOf(agent).patterns = [...this.stateOf(agent).patterns, ...patterns];
    if (inclusions.length > 0) this.stateOf(agent).hasInclusions = true;
    for (const include of inclusions) this.society.as(agent, () => include(agent));
    if (inclusions.length > 0) this.society.as(agent, () => agent.embodiment?.begin());
    const computed = (literal: Structure): Structure =>
      literal.ground
        ? literal
        : this.society.as(agent, () => new Bindings(slotCount(literal)).instance(literal));
    for (let at = beliefs.length - 1; at >= 0; at--) {
      const belief = beliefs[at]!;
      if ("make" in belief) {
        this.addRule(agent, belief.make(), belief.span, "first");
        continue;
      }
      const fact = computed(belief.literal);
      const event = addBelief(
        agent.beliefs,
        this.society.defaults?.apply(fact) ?? fact,
        belief.span,
      );
      if (
        event?.literal.ground &&
        (executive.hasScopes || executive.plans.candidates("+", event.literal).length > 0)
      )
        executive.post(event);
    }
    this.derive(agent, derivations);
    this.society.as(agent, () => agent.settle());
    for (const { literal, span } of goals)
      executive.post(eventFor("+!", computed(literal)).note({ span }));
    if (!agent.isIdle || executive.plans.mindsIdleness) this.society.wake(agent);
  }

  addRule({ beliefs, executive }: Agent, rule: Rule, span: Span | undefined, place: Place): void {
    beliefs.insert(rule, rule.annotations!, span, place);
    if (rule.literal.functor === SELECT_OPTION)
      executive.conduct = { ...executive.conduct, selectOption: selectByRule };
  }
}
