/*
 * The SNePSLOG front end. A `ScriptReader` reads commands, and those that infer or act become
 * intentions of one agent, so that they can stop to look, or for a contradiction to be dealt with.
 */
import type { Agent } from "../../agent/agent.js";
import type { Belief } from "../../beliefs/belief.js";
import { Script, scriptedGoal } from "../../intentions/acts.js";
import { CONTROL_ACTS } from "../../intentions/control-acts.js";
import { dropIntention } from "../../intentions/goal-control.js";
import { forwarding, MENTAL_ACTS, reacting } from "../../intentions/mental-acts.js";
import { plainConduct, type Repertoire } from "../../intentions/mind.js";
import { PlanLibrary } from "../../intentions/plan-library.js";
import type { Failure, Step } from "../../intentions/plan.js";
import { locating, ProgramError } from "../../kernel/diagnostic.js";
import { type Files, Source, type Span, spanText } from "../../kernel/source.js";
import { ALL, closure, isInternal, isSet } from "../../logic/formula.js";
import { atom, isStructure, type Structure, type Term } from "../../logic/term.js";
import { type Answer, Question } from "../../reasoning/question.js";
import type { Society } from "../../society/society.js";
import { written } from "../lisp/printer.js";
import type { Form } from "../lisp/reader.js";
import type { Value } from "../lisp/values.js";
import { KnowledgeBase, type Labelling, type Mode } from "./knowledge-base.js";
import { LispBridge } from "./lisp-bridge.js";
import { type Dialogue, Revision, type RevisionPolicy } from "./menus.js";
import { INFERENCE_KINDS, Narrator } from "./narration.js";
import type { CaseFrame } from "./paths.js";
import { performPrimitive, type PrimitiveAct } from "./primitives.js";
import { type Asked, lookUp } from "./questions.js";
import { type Entry, ScriptReader } from "./script.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    /** A command that was read from a file is about to run. */
    command: { readonly text: string; readonly prompt: string };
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
}

/** A source that is being run. */
interface Input {
  readonly reader: ScriptReader;
  readonly source: Source;
  readonly manner: "echoed" | "typed" | "silent";
}

const MOST_NESTED_FILES = 50;
const COMMAND = atom("command");

export class SNePSLOG implements Repertoire {
  base: KnowledgeBase;
  labelling: Labelling = "normal";
  readonly policy: RevisionPolicy = { isAutomatic: false, breaksTies: false };
  readonly frames = new Map<string, CaseFrame>();
  readonly primitives = new Map<string, PrimitiveAct>();
  readonly bridge: LispBridge;
  readonly print = (term: Term): string => this.base.print(term);
  readonly order = {
    isAtMost: (one: Belief, other: Belief) => this.bridge.isAtMost(one.literal, other.literal),
    seniority: ({ literal }: Belief) => this.base.vocabulary.numberOf(literal),
  };
  private readonly paths = new Map<string, Value>();
  private readonly narrator = new Narrator(
    this.print,
    () => this.agent.executive.current !== undefined,
  );
  private readonly stopTracing = new Map<string, () => void>();
  private readonly inputs: Input[] = [];
  private isInLisp = false;
  private span: Span | undefined = undefined;
  /** What the present command has asserted. */
  private asserted: Structure | undefined = undefined;
  /** Where results go while code is telling a command. */
  private told: Told[] | undefined = undefined;
  private menu: { dialogue: Dialogue<boolean>; accepted: readonly string[] } | undefined =
    undefined;
  private tolerated: Belief[] = [];

  constructor(
    readonly society: Society,
    private readonly options: SNePSLOGOptions = {},
  ) {
    this.base = this.newBase(1);
    this.bridge = new LispBridge(this);
    this.bridge.setOrder("null-order");
  }

  get prompt(): string {
    return this.menu ? "=><= " : this.isInLisp ? "--> " : this.isContradictory ? "*: " : ": ";
  }

  /** Whether a contradiction that was kept still stands. */
  get isContradictory(): boolean {
    this.tolerated = this.tolerated.filter(
      (each) => each.believed && this.agent.reasoner.opponentOf(each),
    );
    return this.tolerated.length > 0;
  }

  private get agent(): Agent {
    return this.base.agent;
  }

  isUnfinished(source: Source): boolean {
    return !this.menu && ScriptReader.isUnfinished(source, this.isInLisp);
  }

  /** Runs a file. If it has a syntax error, none of it runs. */
  load(source: Source): Promise<void> {
    return this.run(source, "echoed");
  }

  /** Runs what was typed. While a menu waits, anything but an answer to it takes the default. */
  async enter(source: Source): Promise<void> {
    const answer = source.text.replace(/;.*/, "").trim().toLowerCase();
    const isAnswer = this.menu?.accepted.includes(answer);
    if (this.menu && !isAnswer && /^(\d+|[a-z])$/.test(answer))
      return this.say(`Answer with one of ${this.menu.accepted.join(", ")}.`);
    if (this.menu && (isAnswer || answer !== "")) {
      this.proceed(isAnswer ? answer : undefined, isAnswer);
      await this.finishCommand(isAnswer);
    }
    if (!isAnswer && !this.menu) await this.run(source, "typed");
  }

  /** Runs one command for Lisp or TypeScript, and prints nothing. A question does not look. */
  tell(text: string, span: Span | undefined): Told[] {
    const { told: outer } = this;
    const told: Told[] = (this.told = []);
    const source = new Source("the told command", text);
    try {
      ScriptReader.check(source);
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
    this.frames.clear();
    this.paths.clear();
    this.policy.isAutomatic = this.policy.breaksTies = mode === 3;
    this.bridge.setOrder(mode === 3 ? "fluent" : "null-order");
    this.clear(mode);
  }

  clear(mode = this.base.mode): void {
    if (!this.agent.isIdle && this.told)
      throw new ProgramError("the knowledge base cannot be emptied while the agent is at work");
    this.society.removeAgent(this.agent);
    this.base = this.newBase(mode);
    this.tolerated = [];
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
    this.agent.reasoner.assume(closed, this.span);
    return (this.asserted = closed);
  }

  inferForward(formulas: readonly Structure[]): void {
    const { beliefs, reasoner } = this.agent;
    let change = reasoner.latestChange;
    const report = (): undefined => {
      const news = [...formulas];
      for (; change.next; change = change.next)
        if (change.next.kind === "added") news.push(change.next.belief.literal);
      this.show(news.filter((each) => beliefs.has(each) && !isInternal(each)));
    };
    if (!this.told)
      return this.intend((script) =>
        forwarding(script, formulas, reacting(script, script.choice(report))),
      );
    reasoner.forward(formulas.flatMap((each) => beliefs.find(each) ?? []));
    report();
  }

  ask(asked: Asked, wants: "instances" | "substitutions"): void {
    const report = (answers: readonly Answer[]): undefined => {
      if (answers.length === 0 && this.isTracing("inference"))
        this.say(`I don't know if ${this.print(asked.formula)}`);
      if (wants === "instances") return void this.show(asked.instances(answers));
      for (const pairs of asked.substitutions(answers)) {
        this.told?.push(pairs.map(([name, value]) => [name.slice(1).toLowerCase(), value]));
        this.say(`(${pairs.map(([name, value]) => `(${name} . ${this.print(value)})`).join("")})`);
      }
    };
    if (this.told) report(new Question(this.agent.reasoner, asked.patterns).answers());
    else this.intend((script) => script.question(asked.patterns, asked.isEnough, report));
  }

  lookUp(pattern: Term): void {
    this.agent.reasoner.defaults.review();
    if (isStructure(pattern)) this.show(lookUp(pattern, this.agent.beliefs));
  }

  perform(act: Term): void {
    this.intend((script) => script.perform([act], undefined), act);
  }

  evaluate(form: Form): void {
    const { lisp } = this.bridge;
    lisp.isAtLineStart = true;
    this.say(written(this.bridge.evaluate(form), lisp.spelling));
    if (this.agent.reasoner.reactions.length > 0)
      this.intend((script) => reacting(script, undefined));
  }

  /** A module's exported functions become primitive acts. */
  include(path: string, isShown: boolean): void {
    const { files } = this.options;
    const from = this.inputs.at(-1)?.source;
    const module = /^(.*)\.m?[jt]s$/.exec(path)?.[1];
    const found = module === undefined ? files?.read(path, from) : files?.import?.(module, from);
    if (!found) throw new ProgramError(`there is no file ${path}`);
    if (!(found instanceof Source)) {
      for (const [name, each] of Object.entries(found))
        if (typeof each === "function")
          this.primitives.set(name.toLowerCase(), each as PrimitiveAct);
    } else if (this.inputs.length > MOST_NESTED_FILES) {
      throw new ProgramError(`${from!.name} loads itself`);
    } else {
      this.open(found, isShown ? "echoed" : "silent");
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
  }

  show(terms: readonly Structure[]): void {
    if (this.told) for (const each of terms) this.told.push(each);
    else if (this.inputs.at(-1)?.manner !== "silent")
      for (const line of this.base.lines(terms, this.labelling)) this.say(line);
  }

  say(text: string): void {
    if (this.told || this.inputs.at(-1)?.manner === "silent") return;
    this.bridge.lisp.isAtLineStart = true;
    this.society.trace.emit("reply", { text, span: this.span });
  }

  warn(message: string, fix?: string): void {
    this.agent.reasoner.warn(message, { fix });
  }

  isTracing(what: "inference" | "acting"): boolean {
    return this.stopTracing.has(what);
  }

  setTracing(what: "inference" | "acting", isOn: boolean): void {
    const {
      narrator,
      society: { trace },
    } = this;
    const narrate = (lines: readonly string[]): void =>
      lines.forEach((text) => trace.emit("reply", { text }));
    this.stopTracing.get(what)?.();
    this.stopTracing.delete(what);
    if (!isOn) return;
    this.stopTracing.set(
      what,
      what === "acting"
        ? trace.subscribe((event) => narrate(narrator.acting(event)), ["act"])
        : trace.subscribe((event) => narrate(narrator.inference(event)), INFERENCE_KINDS),
    );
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

  revise(): void {
    const { reasoner } = this.agent;
    const conflict = reasoner.conflict!;
    if (this.menu) return;
    const dialogue = new Revision(this.base, this.policy, this.order, (line) =>
      this.say(line),
    ).resolve(conflict, reasoner.opponentOf(conflict)!, this.asserted);
    this.menu = { dialogue, accepted: [] };
    this.proceed(undefined, this.inputs.at(-1)?.manner === "typed" || this.inputs.length === 0);
  }

  /** Gives the menu an answer, and more from the file, until it is done or must wait for the prompt. */
  private proceed(answer: string | undefined, mayWait = false): void {
    const menu = this.menu!;
    const { reasoner } = this.agent;
    const conflict = reasoner.conflict!;
    let step = menu.dialogue.next(answer);
    for (; !step.done; step = menu.dialogue.next(answer)) {
      menu.accepted = step.value;
      if (mayWait) return;
      answer = this.inputs.at(-1)?.reader.answer(step.value);
      if (answer !== undefined) this.say(`=><= ${answer}`);
      else
        do answer = this.options.askUser?.()?.toLowerCase();
        while (answer !== undefined && !step.value.includes(answer));
    }
    this.menu = undefined;
    if (!step.value) return;
    this.tolerated.push(conflict);
    reasoner.tolerate();
  }

  private newBase(mode: Mode): KnowledgeBase {
    const conduct = { ...plainConduct(this.print), repertoire: this };
    const agent = this.society.createAgent("agent", { plans: new PlanLibrary(), conduct });
    const base = new KnowledgeBase(agent, mode);
    agent.beliefs.keepJustifications();
    agent.beliefs.watch(base);
    return base;
  }

  private open(source: Source, manner: Input["manner"]): void {
    const isInLisp = manner === "typed" && this.isInLisp;
    ScriptReader.check(source, isInLisp);
    this.inputs.push({ reader: new ScriptReader(source, isInLisp), source, manner });
  }

  private async run(source: Source, manner: Input["manner"]): Promise<void> {
    const { inputs, society } = this;
    this.open(source, manner);
    try {
      for (
        let input = inputs.at(-1);
        input && !society.isStopped && !this.menu;
        input = inputs.at(-1)
      ) {
        const entry = input.reader.next(this.base);
        if (input.manner === "typed") this.isInLisp = input.reader.isInLisp;
        if (entry) this.begin(entry, input);
        else inputs.pop();
        if (!this.agent.isIdle) await this.finishCommand();
      }
    } finally {
      inputs.length = 0;
    }
  }

  private begin({ command, span }: Entry, { manner }: Input): void {
    this.span = span;
    this.asserted = undefined;
    this.agent.reasoner.attendTo(span);
    this.narrator.forget();
    this.bridge.lisp.isAtLineStart = true;
    if (manner === "echoed") {
      const text = onOneLine(spanText(span));
      this.society.trace.emit("command", {
        text,
        prompt: this.isContradictory ? "*: " : ": ",
        span,
      });
    }
    locating(span, () => command(this));
  }

  /** Runs the agent until it is done, or a menu waits. After an error, it has nothing left over to do. */
  private async finishCommand(mayWait = true): Promise<void> {
    const { society, agent } = this;
    agent.wake();
    try {
      do {
        while (this.menu && !mayWait) this.proceed(undefined);
        while (!this.menu && !society.outside.needsTurn && society.step());
        if (!this.menu && (society.outside.isPending || society.outside.needsTurn))
          await society.run({ until: () => this.menu !== undefined });
      } while (this.menu && !mayWait);
    } catch (error) {
      for (const intention of agent.executive.intentions())
        dropIntention(agent.executive, intention);
      this.menu = undefined;
      agent.reasoner.guarded = [];
      throw error instanceof ProgramError ? error.locate(this.span) : error;
    }
  }

  private intend(body: (script: Script) => Step | undefined, act: Term = COMMAND): void {
    const { agent, span } = this;
    const goal = scriptedGoal(COMMAND, body(new Script(act, span)), agent.executive);
    const ended = (_: unknown, __: unknown, failure?: Failure): void => {
      if (failure && !failure.isDeliberate && failure.error !== "out_of_budget")
        agent.reasoner.warn(`${this.print(act)} was not done: ${failure.message}`, { span });
    };
    agent.executive.post(goal.note({ observer: { ended } }));
    agent.wake();
  }
}

function onOneLine(command: string): string {
  if (!command.includes("\n")) return command;
  return command.replace(
    /("(?:[^"\\]|\\[^])*")|(?:[^\S\n]*\\?[^\S\n]*(?:;.*)?\n\s*)+/g,
    (_, quoted?: string) => quoted ?? " ",
  );
}
