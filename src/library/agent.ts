import type { Agent as Mind } from "../agent/agent.js";
import type { PlanResult } from "../agent/proposal.js";
import { addReadings, readingOf } from "../agent/readings.js";
import { Rule } from "../beliefs/belief.js";
import { withoutInnerNames } from "../explain/wording/inner-names.js";
import { addBelief, eventFor, removeBelief, withSource } from "../intentions/belief-update.js";
import type { Event, GoalEnd, GoalObserver } from "../intentions/configuration.js";
import { GoalListener } from "../intentions/goal-listener.js";
import { nameOfDeed } from "../intentions/prohibitions/deed.js";
import type { Failure } from "../intentions/step-result.js";
import { locating, ProgramError } from "../kernel/diagnostic.js";
import { type Span, whole } from "../kernel/source.js";
import { Compiler, lacksSearch } from "../languages/agentspeak/compiler.js";
import { intendSteps } from "../languages/agentspeak/console.js";
import { isInternalAction, isLiteral } from "../languages/agentspeak/forms.js";
import { install } from "../languages/agentspeak/installing.js";
import { print } from "../languages/agentspeak/printer.js";
import { OutsideQuestion } from "../languages/agentspeak/questions.js";
import { withAnnotations } from "../logic/annotations.js";
import { Bindings } from "../logic/bindings.js";
import { isConnective, isInternal } from "../logic/formula.js";
import { atomOf } from "../logic/literal.js";
import type { Termlike } from "../logic/plain.js";
import type { Structure, Term } from "../logic/term.js";
import { slotCount } from "../logic/variables.js";
import type { Reply } from "./conversation.js";
import { goalOfAction, readDeed } from "./deeds.js";
import { type Literal, literalOf } from "./events.js";
import type { Explanation } from "./explanations.js";
import { required } from "./features/features.js";
import { type Code, sourceOf } from "./formula.js";
import {
  type Answer,
  answerTo,
  checkAnswered,
  drop,
  type HostGoal,
  type Outcome,
  outcomeOf,
  type Values,
} from "./goals.js";
import type { Host } from "./host.js";
import { finishLoading } from "./inclusions.js";
import { checkAmount, checkOptions } from "../kernel/options.js";
import { flawOfInput } from "./inputs.js";
import type { Program, ProgramOptions } from "./programs.js";
import { inTurns } from "./turns.js";
import { Inquiry, invalidInput, type Verdict } from "./verdicts.js";

export interface PostedGoal<Variables = Values> {
  readonly outcome: Promise<Outcome<Variables>>;
  /** Drops the goal. No failure plan runs. */
  readonly cancel: () => void;
}

export interface GoalOptions {
  /** Drops the goal when it fires. */
  readonly signal?: AbortSignal | undefined;
}

export interface QuestionOptions extends GoalOptions {
  /** Stops at so many solutions, and so looks no further. */
  readonly most?: number | undefined;
}

export interface PlanOptions {
  /** Searches on until it has a cheapest plan. */
  readonly optimal?: boolean | undefined;
  /** Ends the search when it fires, and the promise is then rejected with its reason. */
  readonly signal?: AbortSignal | undefined;
}

/** An agent, as its host sees it. Formulas are in AgentSpeak's notation, whatever its own language. */
export class Agent {
  /** @internal */
  constructor(
    private readonly host: Host,
    /** @internal */
    readonly mind: Mind,
  ) {}

  get name(): string {
    return this.mind.name;
  }

  /** Adds to its program. */
  load(program: Program, options?: ProgramOptions): void {
    const { host, mind } = this;
    this.checkAlive();
    host.reporting(() => {
      const linked = host.link(mind.name, program, options);
      host.soon(() => install(host.runtime, mind, linked));
    });
  }

  /** Adds a belief of its own, or of the source that the literal's annotation names. */
  tell(belief: Code): void {
    const [literal, span] = this.readLiteral(belief, "a belief");
    this.change(() => this.raise(addBelief(this.mind.beliefs, literal, span)));
  }

  /** Takes back each of its own beliefs that matches. */
  forget(pattern: Code): void {
    const { beliefs } = this.mind;
    const [literal] = this.readLiteral(pattern, "a belief");
    const removeOne = (): Event | undefined =>
      removeBelief(beliefs, literal, new Bindings(slotCount(literal)));
    this.change(() => {
      for (let event = removeOne(); event; event = removeOne()) this.raise(event);
    });
  }

  /** The facts that it holds now. */
  beliefs(): Literal[] {
    this.checkLoaded();
    const facts = this.mind.beliefs
      .all()
      .filter((each) => !(each instanceof Rule))
      .filter(({ literal }) => !isInternal(literal) && !isConnective(atomOf(literal)));
    return facts.map(({ annotated }) =>
      literalOf(withAnnotations(withoutInnerNames(annotated) as Structure, annotated.annotations)),
    );
  }

  /** Answers at once, by inference alone. */
  query<Variables = Values>(question: Code, options: QuestionOptions = {}): Answer<Variables> {
    checkQuestionOptions(options);
    this.checkLoaded();
    return this.host.reporting(() => answerTo(this.question(question, options.most).recall()));
  }

  /** Answers, and runs the society for as long as it takes the agent to find out. */
  async ask<Variables = Values>(
    question: Code,
    options: QuestionOptions = {},
  ): Promise<Answer<Variables>> {
    const { host } = this;
    checkQuestionOptions(options);
    options.signal?.throwIfAborted();
    if (this.answersAtOnce()) return this.query(question, options);
    const asked = host.reporting(() => this.question(question, options.most));
    const start = (observer: GoalObserver): Event => asked.findOut(observer);
    const outcome = await this.follow(this.pursue({ start, goal: 0 }, options));
    options.signal?.throwIfAborted();
    checkAnswered(outcome);
    return host.reporting(() => answerTo(asked));
  }

  /**
   * Whether its prohibitions would let it start an action now, or with `!` in front a goal. It starts neither, but does
   * any looks that they need. The action may also be given as a name and one input, which is any JSON value.
   */
  async permits(action: Code, input?: Termlike): Promise<Verdict> {
    const { host, mind } = this;
    const [term, isGoal] = this.readDeed(action, input);
    const flaw = isGoal ? undefined : flawOfInput(host.actions.get(nameOfDeed(term)), term);
    const invalid = flaw && (await flaw);
    if (invalid) return invalidInput(invalid);
    const inquiry = new Inquiry(mind, term, isGoal);
    const verdict = this.verdictAtOnce(inquiry);
    if (verdict) return verdict;
    const start = (observer: GoalObserver): Event => inquiry.findOut(observer);
    checkAnswered(await this.follow(this.pursue({ start, goal: 0 }, {})));
    return inquiry.verdict!;
  }

  /** @internal Undefined if it takes a look, or the agent's program is still loading. */
  verdictAtOnce(inquiry: Inquiry): Verdict | undefined {
    const { host, mind } = this;
    if (!this.finishLoading()) return undefined;
    return host.reporting(() => host.society.as(mind, () => inquiry.atOnce()));
  }

  /** @internal */
  readDeed(action: Code, input?: Termlike): [term: Structure, isGoal: boolean] {
    this.checkAlive();
    return readDeed(this.host, this.mind, action, input);
  }

  /** Gives it a goal, which it pursues whenever the society runs. */
  post<Variables = Values>(goal: Code, options: GoalOptions = {}): PostedGoal<Variables> {
    checkOptions("option", options, ["signal"]);
    return this.pursue(this.readGoal(goal), options);
  }

  /** @internal */
  readGoal(goal: Code): HostGoal {
    const { mind } = this;
    const [literal, span] = this.readLiteral(goal, "a goal");
    const start = (observer: GoalObserver): Event => {
      const event = eventFor("+!", literal).note({ observer, span });
      mind.wake();
      mind.executive.post(event);
      return event;
    };
    return { start, goal: literal };
  }

  /** Gives it a goal, and runs the society until that is over. */
  async achieve<Variables = Values>(
    goal: Code,
    options?: GoalOptions,
  ): Promise<Outcome<Variables>> {
    return this.follow(this.post<Variables>(goal, options));
  }

  /** The same for steps of a plan, such as `.achieve(has(beer))` or `.deliberate(Act)`. */
  async do<Variables = Values>(
    steps: Code,
    options: GoalOptions = {},
  ): Promise<Outcome<Variables>> {
    checkOptions("option", options, ["signal"]);
    return this.follow(this.pursue<Variables>(this.readSteps(steps), options));
  }

  /** @internal */
  readSteps(steps: Code): HostGoal {
    const { host, mind } = this;
    this.checkAlive();
    return host.reporting(() => intendSteps(host.runtime, mind, sourceOf("the steps", steps)));
  }

  /** @internal Does one action whenever the society runs. With `refusal`, it fails with that in place of being done. */
  perform(action: Structure, signal: AbortSignal, refusal?: string): Promise<Outcome> {
    return this.pursue<Values>(goalOfAction(this.mind, action, refusal), { signal }).outcome;
  }

  /** @internal Whether it has no way to find anything out, so that `ask` is `query`. */
  answersAtOnce(): boolean {
    return this.finishLoading() && !this.mind.executive.isCurious;
  }

  /** Finds steps that would make a formula hold. It takes none of them, and does not run the society. */
  async plan(goal: Code, options: PlanOptions = {}): Promise<PlanResult<Literal>> {
    const { host, mind } = this;
    const { society, runtime } = host;
    checkOptions("option", options, ["optimal", "signal"]);
    this.checkLoaded();
    const asAgent = <Result>(work: () => Result): Result =>
      host.reporting(() => society.as(mind, work));
    const proposal = asAgent(() => {
      const [formula, span] = this.read(goal, "the goal");
      if (!runtime.search) throw lacksSearch("plan", undefined);
      const compiler = new Compiler(runtime, formula, span);
      return locating(span, () =>
        runtime.search!.planFor(formula, compiler, options.optimal ?? false),
      );
    });
    const result = await inTurns((isOutOfTime) => {
      this.checkAlive();
      return asAgent(() => proposal.advance(isOutOfTime));
    }, options.signal);
    return result.status === "found" ? { ...result, steps: result.steps.map(literalOf) } : result;
  }

  /** Tells, asks or requests in English, and runs the society for as long as that takes. */
  async say(text: string, options: GoalOptions = {}): Promise<Reply> {
    checkOptions("option", options, ["signal"]);
    this.checkAlive();
    const { host, mind } = this;
    const converse = host.reporting(() => required(host.features.converse, "say", "english"));
    const reply = await host.reportingLater(converse(host, mind, text, options.signal));
    host.rethrow();
    return reply;
  }

  /** Says how a predicate or an act reads in English: `reads("holds(Place, Thing)", "Thing is in Place")`. */
  reads(head: Code, pattern: string): void {
    const reading = this.host.reporting(() => {
      const [term, span] = this.read(head, "the reading");
      return readingOf(term, pattern, span);
    });
    this.change(() => addReadings(this.mind, [reading]));
  }

  /** Explains a belief, `did(Act)`, either with `not`, `doing`, `wanting` or `waiting`. */
  why(question: Code): Explanation {
    const { host, mind } = this;
    this.checkLoaded();
    const [term] = this.read(question, "the question");
    return host.reporting(() =>
      required(host.features.why, "why", "english")(mind, host.society, term),
    );
  }

  /** Takes it out of the society, and drops its goals. */
  remove(): void {
    this.host.soon(() => this.host.runtime.platform.removeAgent(this.mind));
  }

  private change(work: () => unknown): void {
    const { host, mind } = this;
    host.soon(() => {
      this.finishLoading();
      mind.wake();
      host.reporting(() => host.society.as(mind, () => (work(), mind.settle())));
    });
  }

  /** An event that nothing heeds is not queued, or they would pile up in an agent that is never run. */
  private raise(event: Event | undefined): void {
    const { executive } = this.mind;
    if (event && executive.mayHeed(event.kind as "+" | "-", event.literal)) executive.post(event);
  }

  private finishLoading(): boolean {
    const { host, mind } = this;
    return host.listening > 0 || host.reporting(() => finishLoading(mind, host.society));
  }

  private checkLoaded(): void {
    if (!this.finishLoading())
      throw new ProgramError(`${this.name} is still loading: its program waits for an act to end`, {
        fix: "Use ask, or await society.run() first.",
      });
  }

  private checkAlive(): void {
    if (!this.mind.isAlive) throw new ProgramError(`the agent ${this.name} has been removed`);
  }

  private read(code: Code, name: string): [Term, Span] {
    this.checkAlive();
    const source = sourceOf(name, code);
    const [, prefix] = /^\s*(!!?|\?)/.exec(source.text) ?? [];
    if (prefix)
      throw new ProgramError(`no ${prefix} is wanted here`, {
        span: whole(source),
        fix: "Give the formula alone.",
      });
    return [this.host.runtime.readTerm(source), whole(source)];
  }

  private readLiteral(code: Code, kind: string): [Structure, Span] {
    const { host, mind } = this;
    return host.reporting(() => {
      const [term, span] = this.read(code, kind.replace("a ", "the "));
      if (!isLiteral(term) || isInternalAction(term))
        throw new ProgramError(`${print(term)} cannot be ${kind}`, {
          span,
          fix: "Give one literal, such as at(hall).",
        });
      return [
        withSource(host.society.as(mind, () => new Bindings(slotCount(term)).instance(term))),
        span,
      ];
    });
  }

  /** @internal */
  question(code: Code, most: number | undefined): OutsideQuestion {
    const [term, span] = this.read(code, "the question");
    return new OutsideQuestion(this.mind, term, new Compiler(this.host.runtime, term, span), most);
  }

  private pursue<Variables>(
    { start, goal }: HostGoal,
    { signal }: GoalOptions,
  ): PostedGoal<Variables> {
    const { host, mind } = this;
    let resolve: (outcome: Outcome<Variables>) => void;
    const outcome = new Promise<Outcome<Variables>>((given) => (resolve = given));
    let isOver = false;
    const ended = (status: GoalEnd, instance: Structure | undefined, failure?: Failure): void => {
      isOver = true;
      signal?.removeEventListener("abort", cancel);
      resolve(outcomeOf(goal, status, instance, failure));
      host.society.outside.needsTurn = true;
    };
    const observer = new GoalListener(ended);
    const cancel = (): void => {
      if (host.unbegun.delete(cancel)) ended("dropped", undefined);
      else if (!isOver) host.betweenCycles(() => drop(mind, observer));
    };
    const begin = (): void => {
      if (signal?.aborted || host.society.isStopped || !mind.isAlive) cancel();
      else if (host.unbegun.delete(cancel)) start(observer);
    };
    host.unbegun.add(cancel);
    signal?.addEventListener("abort", cancel);
    if (signal?.aborted || host.society.isStopped) cancel();
    else host.soon(begin);
    return { outcome, cancel };
  }

  private async follow<Variables>({
    outcome,
    cancel,
  }: PostedGoal<Variables>): Promise<Outcome<Variables>> {
    const run = this.host.driver.request();
    void outcome.then(run.cancel);
    const first = await Promise.race([outcome, this.host.reportingLater(run.end)]);
    this.host.rethrow();
    if (typeof first !== "string") return first;
    cancel();
    return { status: first === "quiet" ? "stuck" : "dropped", bindings: {} };
  }
}

export function checkQuestionOptions(options: QuestionOptions): void {
  checkOptions("option", options, ["signal", "most"]);
  checkAmount("most", options.most, 1);
}
