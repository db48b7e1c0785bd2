/*
 * The SNePSLOG front end. An `Interpreter` runs commands, and this is what they do. Those that infer
 * or act become intentions of one agent, so that they can stop to look, or for a contradiction.
 */
import type { Agent } from "../../agent/agent.js";
import { planByActs } from "../../agent/repertoire.js";
import type { Belief } from "../../beliefs/belief.js";
import { ACTING_KINDS, INFERENCE_KINDS, Narrator } from "../../explain/narration.js";
import { listed } from "../../explain/wording/utterance.js";
import { sentence, Wording } from "../../explain/wording/wording.js";
import { reacting, scheduleActs } from "../../intentions/acts.js";
import { CONTROL_ACTS } from "../../intentions/control-acts.js";
import { MENTAL_ACTS } from "../../intentions/mental-acts.js";
import { plainConduct, type Repertoire } from "../../intentions/mind.js";
import { PlanLibrary } from "../../intentions/plan-library.js";
import { Step } from "../../intentions/plan.js";
import { taskStep } from "../../intentions/task-steps.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Files, moduleStem, Source, type Span } from "../../kernel/source.js";
import { ALL, closure, isSet } from "../../logic/formula.js";
import { TermSet } from "../../logic/term-map.js";
import { isStructure, type Structure, type Term } from "../../logic/term.js";
import { type Answer, Question } from "../../reasoning/question.js";
import type { Society } from "../../society/society.js";
import { written } from "../lisp/printer.js";
import type { Form } from "../lisp/reader.js";
import type { Value } from "../lisp/values.js";
import { Asking, ForwardInference, NewsReport } from "./command-tasks.js";
import { Interpreter } from "./interpreter.js";
import { KnowledgeBase, type Labelling, type Mode } from "./knowledge-base.js";
import { LispBridge } from "./lisp-bridge.js";
import type { RevisionPolicy } from "./menus.js";
import type { CaseFrame } from "./paths.js";
import { performPrimitive, type PrimitiveAct } from "./primitives.js";
import { type Asked, lookUp, type Wanted } from "./questions.js";
import { ScriptReader } from "./script.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    /** A line of what a command has to say. */
    reply: { readonly text: string };
  }
}

/** What a command gives back to the code that told it: a term, or the values of a question's variables. */
export type Told = Term | [name: string, value: Term][];

export interface SNePSLOGOptions {
  readonly files?: Files | undefined;
  /** Gets the answer to a menu that a file does not answer. */
  readonly askUser?: (() => string | undefined) | undefined;
  /** An agent with plans of its own, whose beliefs these are to be. Nothing empties them. */
  readonly host?: Agent | undefined;
}

export class SNePSLOG implements Repertoire {
  base: KnowledgeBase;
  labelling: Labelling = "normal";
  readonly policy: RevisionPolicy = { isAutomatic: false, breaksTies: false };
  readonly frames = new Map<string, CaseFrame>();
  readonly primitives = new Map<string, PrimitiveAct>();
  readonly bridge: LispBridge;
  readonly interpreter: Interpreter;
  readonly print = (term: Term): string => this.base.print(term);
  readonly order = {
    isAtMost: (one: Belief, other: Belief) => this.bridge.isAtMost(one.literal, other.literal),
    seniority: ({ literal }: Belief) => this.base.vocabulary.numberOf(literal),
  };
  private readonly paths = new Map<string, Value>();
  /** The source that last set the mode. */
  private modeSource: Source | undefined = undefined;
  private narrator: Narrator | undefined = undefined;
  private readonly stopTracing = new Map<string, () => void>();
  /** Where results go while code is telling a command. */
  private told: Told[] | undefined = undefined;

  constructor(
    readonly society: Society,
    private readonly options: SNePSLOGOptions = {},
  ) {
    this.interpreter = new Interpreter(this, options.askUser);
    this.base = options.host ? this.baseIn(options.host) : this.newBase(1);
    this.bridge = new LispBridge(this);
    this.bridge.setOrder("null-order");
  }

  get isHosted(): boolean {
    return this.options.host !== undefined;
  }

  get isTold(): boolean {
    return this.told !== undefined;
  }

  private get agent(): Agent {
    return this.base.agent;
  }

  /** A new command begins. */
  attendTo(span: Span): void {
    this.agent.reasoner.attendTo(span);
    this.narrator = undefined;
    this.bridge.lisp.isAtLineStart = true;
  }

  /** Runs one command for Lisp or TypeScript, and prints nothing. A question does not look. */
  tell(text: string, span: Span | undefined): Told[] {
    const { told: outer } = this;
    const told: Told[] = (this.told = []);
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

  /** A variable in an assertion stands for anything. */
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
      this.agent.reasoner.forwardFrom(formulas);
      return news.show();
    }
    const origin = this.interpreter.origin;
    this.interpreter.intend(
      taskStep(new ForwardInference(formulas), origin, reacting(origin, taskStep(news, origin))),
    );
  }

  ask(asked: Asked, wants: Wanted): void {
    const { interpreter } = this;
    if (this.told)
      this.showAnswers(asked, wants, new Question(this.agent.reasoner, asked.patterns).answers());
    else interpreter.intend(taskStep(new Asking(this, asked, wants), interpreter.origin));
  }

  showAnswers(asked: Asked, wants: Wanted, answers: readonly Answer[]): void {
    if (answers.length === 0 && this.isTracing("inference"))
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
    this.agent.reasoner.defaults.review();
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

  /** A module's exported functions become primitive acts. */
  include(path: string, isShown: boolean): void {
    const { files } = this.options;
    const from = this.interpreter.source;
    const module = moduleStem(path);
    const found = module === undefined ? files?.read(path, from) : files?.import?.(module, from);
    if (!found) throw new ProgramError(`there is no file ${path}`);
    if (!(found instanceof Source)) {
      for (const [name, each] of Object.entries(found))
        if (typeof each === "function")
          this.primitives.set(name.toLowerCase(), each as PrimitiveAct);
    } else {
      this.interpreter.open(found, isShown ? "echoed" : "silent");
    }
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

  isTracing(what: "inference" | "acting"): boolean {
    return this.stopTracing.has(what);
  }

  setTracing(what: "inference" | "acting", isOn: boolean): void {
    const { trace } = this.society;
    this.stopTracing.get(what)?.();
    this.stopTracing.delete(what);
    if (!isOn) return;
    const stop = trace.subscribe(
      (event) => {
        for (const text of (this.narrator ??= new Narrator(this.agent)).tell(event))
          trace.emit("reply", { text });
      },
      what === "acting" ? ACTING_KINDS : [...INFERENCE_KINDS],
    );
    this.stopTracing.set(what, stop);
  }

  isForEnvironment(act: Structure): boolean {
    return this.society.hasEnvironmentFor(this.agent, act);
  }

  isBuiltInAct(name: string): boolean {
    return CONTROL_ACTS.has(name) || MENTAL_ACTS.has(name);
  }

  primitiveFor(act: Structure): ReturnType<Repertoire["primitiveFor"]> {
    const primitive = this.primitives.get(act.functor.name);
    return primitive
      ? (wait) => performPrimitive(this, primitive, act, wait)
      : this.bridge.primitiveFor(act);
  }

  planning(goal: Term, span: Span | undefined, next: Step | undefined): Step {
    return new Step(planByActs, goal, span, next);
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
    const conduct = { ...plainConduct(this.print), repertoire: this };
    const agent = this.society.createAgent("agent", { plans: new PlanLibrary(), conduct });
    const base = new KnowledgeBase(agent, mode);
    agent.beliefs.keepJustifications();
    agent.beliefs.watch(base);
    return base;
  }
}
