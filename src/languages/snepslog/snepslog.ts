/*
 * The SNePSLOG front end. An `Interpreter` runs commands, and this is what they do. Those that infer
 * or act become intentions of one agent, so that they can stop to look, or for a contradiction.
 */
import type { Agent } from "../../agent/agent.js";
import { RationalEngine } from "../../agent/repertoire.js";
import { listed } from "../../explain/wording/utterance.js";
import { sentence, Wording } from "../../explain/wording/wording.js";
import { reacting, scheduleActs } from "../../intentions/acts.js";
import { withoutAnnotations } from "../../intentions/conduct.js";
import { type Conduct, PlanLibrary, type Repertoire } from "../../intentions/configuration.js";
import { taskStep } from "../../intentions/task-steps.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { moduleStem, Source, type Span } from "../../kernel/source.js";
import { ALL, closure, isSet } from "../../logic/formula.js";
import { TermSet } from "../../logic/term-map.js";
import { isStructure, type Structure, type Term } from "../../logic/term.js";
import { Rows } from "../../reasoning/engine/rows.js";
import { type Answer, Question } from "../../reasoning/question.js";
import type { Entrenchment } from "../../reasoning/revision.js";
import type { Society } from "../../society/society.js";
import { written } from "../lisp/printer.js";
import type { Form } from "../lisp/reader.js";
import type { Value } from "../lisp/values.js";
import { Asking, ForwardInference, NewsReport } from "./command-tasks.js";
import { type Interpreted, Interpreter } from "./interpreter.js";
import { KnowledgeBase, type Labelling, type Mode } from "./knowledge-base.js";
import { LispBridge } from "./lisp-bridge.js";
import type { RevisionPolicy } from "./menus.js";
import type { CaseFrame } from "./paths.js";
import { performPrimitive, Primitives } from "./primitives.js";
import { type Asked, lookUp, type Wanted } from "./questions.js";
import { ScriptReader } from "./script.js";
import type { Told } from "./top-level.js";
import { Tracing } from "./tracing.js";

export class SNePSLOG extends RationalEngine implements Interpreted, Repertoire {
  base: KnowledgeBase;
  labelling: Labelling = "normal";
  readonly policy: RevisionPolicy = { isAutomatic: false, breaksTies: false };
  readonly frames = new Map<string, CaseFrame>();
  readonly bridge: LispBridge;
  readonly interpreter: Interpreter;
  readonly tracing: Tracing;
  readonly isHosted: boolean;
  private readonly primitives: Primitives;
  private readonly paths = new Map<string, Value>();
  /** The source that last set the mode. */
  private modeSource: Source | undefined = undefined;
  /** Where results go while code is telling a command. */
  private told: (Told | Rows)[] | undefined = undefined;

  /** A host is an agent with plans of its own, whose beliefs these are to be. Nothing empties them. */
  constructor(
    readonly society: Society,
    host?: Agent,
  ) {
    super();
    this.isHosted = host !== undefined;
    this.interpreter = new Interpreter(this);
    this.tracing = new Tracing(society, this);
    this.primitives = new Primitives(society);
    this.base = host ? this.baseIn(host) : this.newBase(1);
    this.bridge = new LispBridge(this);
    this.setOrder("null-order");
  }

  /** The one that an agent in another language has, which is made when it is first asked for. */
  static of(host: Agent, society: Society): SNePSLOG {
    const { repertoire } = host.executive.conduct;
    return repertoire instanceof SNePSLOG ? repertoire : new SNePSLOG(society, host);
  }

  get agent(): Agent {
    return this.base.agent;
  }

  get isTold(): boolean {
    return this.told !== undefined;
  }

  get isContradictory(): boolean {
    return this.interpreter.isContradictory;
  }

  get print(): (term: Term) => string {
    return (term) => this.base.print(term);
  }

  get order(): Entrenchment {
    return {
      isAtMost: (one, other) => this.bridge.isAtMost(one.literal, other.literal),
      seniority: ({ literal }) => this.base.vocabulary.numberOf(literal),
    };
  }

  /** Chooses the order of entrenchment, by the name of a Lisp function. */
  setOrder(name: string): void {
    this.bridge.setOrder(name);
  }

  /** Begins a command that was written in this place. Its warnings and its narration start afresh. */
  attendTo(span: Span): void {
    this.agent.reasoner.attendTo(span);
    this.tracing.startAfresh();
    this.bridge.lisp.isAtLineStart = true;
  }

  /** Runs one command for Lisp or TypeScript, and prints nothing. A question does not look. */
  tell(text: string, span: Span | undefined): Told[] {
    return this.tellLazily(text, span).flatMap((each): Told[] =>
      each instanceof Rows ? Array.from({ length: each.length }, (_, at) => each.at(at)) : [each],
    );
  }

  /** The same, but a question's answers may be left as rows. */
  tellLazily(text: string, span: Span | undefined): (Told | Rows)[] {
    const { told: outer } = this;
    const told: (Told | Rows)[] = (this.told = []);
    const source = new Source("the told command", text);
    try {
      ScriptReader.check(source);
      if (!outer) this.base.tidy(this.frames.keys());
      const reader = new ScriptReader(source);
      for (let entry; (entry = reader.next(this.base));) entry.command(this);
      return told;
    } catch (error) {
      throw error instanceof ProgramError && !outer ? error.note("told here", span) : error;
    } finally {
      this.told = outer;
    }
  }

  /** Sets the mode, and empties a knowledge base that is not a host's. */
  reset(mode: Mode): void {
    if (!this.isHosted) {
      this.reportLoss(mode);
      this.frames.clear();
      this.paths.clear();
    }
    // In a host, a later file's mode does not undo the revision that an earlier file has asked for.
    if (!this.isHosted || mode === 3) {
      this.policy.isAutomatic = this.policy.breaksTies = mode === 3;
      this.bridge.setOrder(mode === 3 ? "fluent" : "null-order");
    }
    this.clear(mode);
  }

  clear(mode = this.base.mode): void {
    this.base.mode = mode;
    if (this.isHosted) return this.definePath();
    if (
      this.told &&
      (!this.agent.isIdle || this.agent.executive.current || this.society.outside.isPending)
    )
      throw new ProgramError("the knowledge base cannot be emptied while the agent is at work");
    this.society.removeAgent(this.agent);
    this.base = this.newBase(mode);
    this.interpreter.tolerated = [];
    this.definePath();
  }

  /** With no path, a relation's is taken away; with no relation, the frames have changed. */
  definePath(relation?: string, path?: Value): void {
    const paths = new Map(this.paths);
    if (relation !== undefined && path !== undefined) paths.set(relation, path);
    else if (relation !== undefined) paths.delete(relation);
    this.base.definePaths([...this.frames.values()], paths);
    this.paths.clear();
    for (const [name, each] of paths) this.paths.set(name, each);
  }

  /** Takes a formula as a hypothesis, and returns it with its free variables universally quantified. */
  assert(formula: Term): Structure {
    const closed = closure(ALL, formula);
    if (!isStructure(closed) || isSet(closed))
      throw new ProgramError(`${this.print(formula)} is not a proposition`);
    const given = (!this.told && this.society.defaults?.apply(closed)) || closed;
    this.agent.reasoner.assume(given, this.interpreter.span);
    return (this.interpreter.asserted = given);
  }

  inferForward(formulas: readonly Structure[]): void {
    const news = new NewsReport(this, formulas);
    if (this.told) {
      this.agent.reasoner.forward(formulas);
      return news.show();
    }
    const origin = this.interpreter.origin;
    this.interpreter.intend(
      taskStep(new ForwardInference(formulas), origin, reacting(origin, taskStep(news, origin))),
    );
  }

  ask(asked: Asked, wants: Wanted): void {
    const { interpreter } = this;
    const question = new Question(this.agent.reasoner, asked.patterns);
    if (!this.isHosted && this.agent.isIdle && !this.agent.executive.current)
      question.disregardEarlier();
    if (!this.told)
      return interpreter.intend(taskStep(new Asking(this, asked, wants), interpreter.origin));
    const rows = wants === "instances" && asked.wantsAll ? question.rows() : undefined;
    if (rows) this.told.push(rows);
    else this.showAnswers(asked, wants, question.answers());
  }

  showAnswers(asked: Asked, wants: Wanted, answers: readonly Answer[]): void {
    if (answers.length === 0 && this.tracing.has("inference"))
      this.say(
        sentence(`I don't know if ${Wording.of(this.agent).clause(asked.formula, "anything")}`),
      );
    if (wants === "instances") return this.show(asked.instances(answers));
    for (const pairs of asked.substitutions(answers)) {
      this.told?.push(pairs.map(([name, value]) => [name.slice(1).toLowerCase(), value]));
      this.say(`(${pairs.map(([name, value]) => `(${name} . ${this.print(value)})`).join("")})`);
    }
  }

  lookUp(pattern: Term): void {
    this.agent.engine.settle();
    if (isStructure(pattern)) this.show(lookUp(pattern, this.agent.beliefs));
  }

  perform(act: Term): void {
    this.interpreter.intend(scheduleActs([act], this.interpreter.span, undefined)!, act);
  }

  evaluate(form: Form): void {
    const { lisp } = this.bridge;
    lisp.isAtLineStart = true;
    this.say(written(this.bridge.evaluate(form), lisp.spelling));
    if (this.agent.reasoner.reactions.length > 0)
      this.interpreter.intend(reacting(this.interpreter.origin));
  }

  /** Runs a file before the rest of the present one. The functions that a module exports become primitive acts. */
  include(path: string, isShown: boolean): void {
    const { interpreter, primitives, society } = this;
    const module = moduleStem(path);
    if (module !== undefined && primitives.load(module, interpreter.source)) return;
    const source = module === undefined && society.files?.read(path, interpreter.source);
    if (!source) throw new ProgramError(`there is no file ${path}`);
    interpreter.open(source, isShown ? "echoed" : "silent");
  }

  /** Does something in another context, and comes back. */
  within(context: string | undefined, work: () => void): void {
    const { base } = this;
    const { context: present } = base;
    if (context === undefined || context === present) return work();
    base.enter(context);
    work();
    base.enter(present);
    // A contradiction that has just come back was dealt with before.
    while (this.agent.reasoner.conflict) this.agent.reasoner.tolerate();
  }

  show(terms: readonly Structure[]): void {
    if (this.told) for (const each of terms) this.told.push(each);
    else if (!this.interpreter.isSilent)
      for (const line of this.base.lines(terms, this.labelling)) this.say(line);
  }

  say(text: string): void {
    if (this.told || this.interpreter.isSilent) return;
    this.bridge.lisp.isAtLineStart = true;
    this.society.trace.emit("reply", { text, span: this.interpreter.span });
  }

  warn(message: string, fix?: string): void {
    this.agent.reasoner.warn(message, { fix });
  }

  primitiveFor(act: Structure): ReturnType<Repertoire["primitiveFor"]> {
    const primitive = this.primitives.get(act.functor.name);
    return primitive
      ? (wait) => performPrimitive(this, primitive, act, wait)
      : this.bridge.primitiveFor(act);
  }

  revise(): void {
    this.interpreter.revise();
  }

  private reportLoss(mode: Mode): void {
    const { base, modeSource } = this;
    this.modeSource = this.interpreter.source;
    // A file that sets a mode for a second time means to start afresh.
    if (modeSource && modeSource === this.modeSource) return;
    const hypotheses = new TermSet(base.contextNames.flatMap((each) => base.hypotheses(each)));
    const counts = [
      [hypotheses.size, "hypothesis", "hypotheses"],
      [this.frames.size, "frame", "frames"],
      [this.paths.size, "path", "paths"],
    ] as const;
    const lost = counts.flatMap(([count, one, many]) =>
      count > 0 ? `${count} ${count === 1 ? one : many}` : [],
    );
    if (lost.length > 0)
      this.warn(
        `set-mode-${mode} has emptied the knowledge base, which held ${listed(lost)}`,
        "Set the mode once, at the start of the first file.",
      );
  }

  private baseIn(host: Agent): KnowledgeBase {
    host.executive.conduct = { ...host.executive.conduct, repertoire: this };
    return new KnowledgeBase(host, 1);
  }

  private newBase(mode: Mode): KnowledgeBase {
    const conduct = new KnowledgeConduct(this);
    const agent = this.society.createAgent("agent", { plans: new PlanLibrary(), conduct });
    const base = new KnowledgeBase(agent, mode);
    agent.engine.maintenance.keepsDormant = true;
    agent.beliefs.watch(base);
    return base;
  }
}

/** The conduct of an agent that is written in SNePSLOG alone. */
export class KnowledgeConduct implements Conduct {
  readonly describe = withoutAnnotations;
  readonly sameFocus = true;
  readonly tailCalls = true;
  readonly requeues = false;

  constructor(readonly repertoire: SNePSLOG) {}

  get print(): Conduct["print"] {
    return this.repertoire.print;
  }
}
