import { keepHistory } from "../explain/history.js";
import { ProgramError, throwAll } from "../kernel/diagnostic.js";
import { moduleStem, Source, type Span, spanText, whole } from "../kernel/source.js";
import type { Conversation } from "../languages/english/conversation.js";
import type { Exchange, Hearer } from "../languages/english/exchange.js";
import { formulasOf } from "../languages/english/reader.js";
import { mistakesIn } from "../languages/english/script.js";
import {
  type Directive,
  entriesIn,
  environmentIn,
  type Written,
} from "../languages/english/tokens.js";
import { languageOf } from "../library/languages.js";
import { awaitReply, conversationWith, notation, put, UNFINISHED } from "../library/talk.js";
import type { Participant, Society } from "../society/society.js";
import { adoptEnvironment } from "../environments/user-environment.js";
import type { Ending, Output, Session, SessionOptions, Stop } from "./session.js";

type Manner = "typed" | "echoed";

/** How long the prompt waits for a request, in logical milliseconds. */
const PATIENCE = 60_000;
const HELP = `A is a block.  Is A clear?  Pick up A.  tells, asks or requests
Why?  Why did you ...?  Tell me more.  has it explain
:formula [SENTENCE]                    shows what the last sentence, or this one, becomes
:narrate  :quiet                       starts or stops the narration
:environment FILE                      gives the agent a TypeScript environment
:code                                  goes back to the program's own language
:quit`;

/** How far the conversation has got. A snapshot keeps it. */
interface Progress {
  isInEnglish: boolean;
  isNarrating: boolean | undefined;
  hasQuit: boolean;
  /** English files wait until the program has run. */
  readonly waiting: Source[];
  /** The rest of the file that is being read. */
  unread: Span | undefined;
  /** The exchanges whose replies have yet to come. */
  underWay: Exchange[];
  /** The exchange in which the run used up its steps. */
  cutShort: Exchange | undefined;
  /** How the program ended, and the sentences that a debugger has yet to take, the next one last. */
  staged: { ending: Ending; entries: (Written | Directive)[] } | undefined;
  /** The module that `:environment` last named. */
  environment: string | undefined;
}

/** Any session, with English as a mode of its prompt and as a language of its files. */
export class TalkingSession implements Session, Participant<Progress> {
  readonly society: Society;
  private progress: Progress;
  private lastCycle = Infinity;

  constructor(
    private readonly inner: Session,
    private readonly isNative: boolean,
    private readonly options: SessionOptions,
    private readonly output: Output,
  ) {
    this.society = inner.society;
    this.progress = {
      isInEnglish: isNative || options.language === "english",
      isNarrating: undefined,
      hasQuit: false,
      waiting: [],
      unread: undefined,
      underWay: [],
      cutShort: undefined,
      staged: undefined,
      environment: undefined,
    };
    this.society.participants.set("conversation in English", this);
    if (options.history !== false) keepHistory(this.society);
  }

  get hasExited(): boolean {
    return this.progress.hasQuit || (this.inner.hasExited && !this.progress.isInEnglish);
  }

  get exitCode(): number {
    return this.inner.exitCode;
  }

  async prepareToResume(sources: readonly Source[]): Promise<void> {
    await this.inner.prepareToResume?.(sources);
    const directive = sources
      .flatMap((each) => (languageOf(each.name) === "english" ? [...entriesIn(whole(each))] : []))
      .find((each): each is Directive => "name" in each && each.name === "environment");
    if (directive) await this.obey(directive);
  }

  save(): Progress {
    return this.progress;
  }

  check({ environment }: Progress): void {
    if (environment !== undefined && environment !== this.progress.environment)
      throw new ProgramError(
        `the snapshot cannot be restored, since it needs the environment ${environment}`,
        {
          fix: "Name only one environment in a conversation that is to be saved.",
        },
      );
  }

  restore(progress: Progress): void {
    const { society } = this;
    if (progress.environment === undefined && this.progress.environment !== undefined) {
      // The saved run had not yet come to the directive, and will obey it in its turn.
      society.environment = undefined;
      society.participants.delete("environment");
    }
    this.progress = progress;
    for (const each of progress.underWay) each.hearer = this.hearer(true);
  }

  upgrade(): void {
    this.inner.upgrade?.();
  }

  get greeting(): string {
    return this.progress.isInEnglish
      ? "Tell, ask or request in English. :help says more."
      : `${this.inner.greeting} :english turns to English.`;
  }

  get prompt(): string {
    return this.progress.isInEnglish ? "> " : this.inner.prompt;
  }

  get agent(): Session["agent"] {
    return this.inner.agent;
  }

  private get isSpent(): boolean {
    return this.society.cycles >= this.lastCycle;
  }

  private get conversation(): Conversation {
    return conversationWith(this.agent, this.society);
  }

  async load(source: Source): Promise<void> {
    if (languageOf(source.name) !== "english") return this.inner.load(source);
    this.progress.waiting.push(source);
  }

  async run(stop: Stop): Promise<Ending> {
    const ending = this.isNative ? undefined : await this.inner.run(stop);
    if (this.isNative) this.lastCycle = this.society.cycles + (stop.steps ?? Infinity);
    if (ending !== "paused" || !this.society.isStopped) await this.runFiles();
    return ending ?? (this.isSpent ? "paused" : this.inner.run(stop));
  }

  async begin(): Promise<void> {
    await this.inner.begin?.();
    await this.runFiles();
  }

  async stage(source: Source, mayStep: () => boolean): Promise<void> {
    if (languageOf(source.name) !== "english") return this.inner.stage(source, mayStep);
    if (this.isNative && this.progress.waiting.length === 0) this.checkSentences(source);
    this.progress.waiting.push(source);
  }

  async advance(count: number, pauses: () => boolean, stop: Stop): Promise<Ending | undefined> {
    let left = count;
    const counting = (): boolean => (left = pauses() ? 0 : left - 1) === 0;
    if (!this.progress.staged) {
      const ending = await this.inner.advance(count, counting, stop);
      if (!ending || this.progress.waiting.length === 0) return ending;
      this.progress.staged = {
        ending,
        entries: this.progress.waiting
          .splice(0)
          .flatMap((each) => [...entriesIn(whole(each))])
          .reverse(),
      };
    }
    const { ending, entries } = this.progress.staged;
    for (; left > 0; counting()) {
      const entry = entries.pop();
      if (!entry || this.progress.hasQuit) return ((this.progress.staged = undefined), ending);
      this.society.trace.onStep?.(entry.span);
      await this.take(entry, "echoed");
    }
    return undefined;
  }

  interrupt(): void {
    this.inner.interrupt?.();
  }

  turnTo(agent: Session["agent"]): void {
    this.inner.turnTo?.(agent);
  }

  conclude(ending: Ending, { isSaved } = { isSaved: false }): void {
    if (!isSaved && this.progress.cutShort?.isOver === false) this.line(UNFINISHED, "speech");
    this.inner.conclude(ending);
  }

  figures(): Record<string, number> {
    return this.inner.figures();
  }

  measure(expression: Source): number | undefined {
    return this.inner.measure(expression);
  }

  isUnfinished(source: Source): boolean {
    return (
      !this.progress.isInEnglish &&
      !/^\s*:english\b/.test(source.text) &&
      this.inner.isUnfinished(source)
    );
  }

  async enter(source: Source): Promise<void> {
    if (!this.progress.isInEnglish && !/^\s*:english\b/.test(source.text))
      return this.inner.enter(source);
    await this.say(whole(source));
  }

  async end(): Promise<void> {
    await this.inner.end?.();
  }

  /** Says something in English or in the program's language, whichever the prompt is in. */
  async address(source: Source, isEnglish: boolean): Promise<void> {
    await (isEnglish || this.isNative ? this.say(whole(source)) : this.inner.enter(source));
  }

  private async runFiles(): Promise<void> {
    const { progress } = this;
    if (progress.cutShort) await this.finish(progress.cutShort, "echoed");
    while (!this.isSpent && (progress.unread ?? progress.waiting.length > 0)) {
      if (!progress.unread) {
        const source = progress.waiting.shift()!;
        this.checkSentences(source);
        progress.unread = whole(source);
      }
      for (const entry of entriesIn(progress.unread)) {
        if (progress.hasQuit || this.isSpent) return;
        progress.unread = { ...progress.unread, start: entry.span.end };
        await this.take(entry, "echoed");
      }
      progress.unread = undefined;
    }
  }

  /** If any sentence cannot be read, none is heard. One that turns to another agent cannot be judged beforehand. */
  private checkSentences(source: Source): void {
    if (!/^\s*:agent\b/m.test(source.text))
      throwAll(mistakesIn(source, this.conversation, notation));
  }

  /** Takes what was typed. */
  private async say(text: Span): Promise<void> {
    for (const entry of entriesIn(text))
      if (!this.progress.hasQuit && !this.isSpent) await this.take(entry, "typed");
  }

  private async take(entry: Written | Directive, manner: Manner): Promise<void> {
    if (!("tokens" in entry)) return this.obey(entry);
    const { conversation, progress } = this;
    const understood = conversation.read(entry);
    if (manner === "echoed" && understood.meaning.kind !== "statement")
      this.line(`> ${spanText(entry.span).replace(/\s+/g, " ")}`, "step");
    const exchange = put(conversation, understood, entry, this.hearer());
    progress.underWay = [...progress.underWay, exchange].filter(({ isOver }) => !isOver);
    await this.finish(exchange, manner);
  }

  /** Runs the society for the reply, and for whatever else the sentence has set going. */
  private async finish(exchange: Exchange, manner: Manner): Promise<void> {
    const { society, progress } = this;
    const isTyped = manner === "typed";
    const pace = {
      fast: isTyped || this.options.fast,
      milliseconds: isTyped ? PATIENCE : undefined,
    };
    const isAnswered = await awaitReply(exchange, (until) =>
      society.run({ ...pace, until: () => until() || this.isSpent }),
    );
    if (!isAnswered && !this.isSpent) exchange.hearer.answer(UNFINISHED);
    await this.settle(exchange);
    progress.cutShort = this.isSpent ? exchange : undefined;
  }

  private async settle({ agent, meaning }: Exchange): Promise<void> {
    const { society } = this;
    if (society.isStopped || agent.isIdle) return;
    if (this.isNative) await society.run({ fast: true, until: () => agent.isIdle || this.isSpent });
    // Its plans react to what it is told, as they would to a belief typed as code.
    else if (meaning.kind === "statement" && !this.options.isStepping && !this.agent.situation)
      await this.inner.begin?.();
  }

  /** Unless told otherwise, only an agent that has neither plans nor a world narrates. */
  private hearer(
    isNarrating = this.progress.isNarrating ??
      (this.agent.executive.plans.plans.length === 0 && !this.agent.situation),
  ): Hearer {
    return {
      answer: (line) => this.line(line, "speech"),
      narrate: isNarrating ? (line) => this.line(line, "reason") : undefined,
    };
  }

  private line(text: string, role: "step" | "speech" | "reason"): void {
    if (this.options.json) this.society.trace.emit("reply", { text, agent: this.agent.name });
    else this.output.line(text, role);
  }

  private async obey(directive: Directive): Promise<void> {
    const { name, argument, span } = directive;
    const given = spanText(argument);
    if (name === "english" && given !== "") return this.say(argument);
    if (name === "english" || (name === "code" && !this.isNative))
      return void (this.progress.isInEnglish = name === "english");
    if (name === "narrate" || name === "quiet")
      return void (this.progress.isNarrating = name === "narrate");
    if (name === "help") return this.output.line(HELP);
    if (name === "quit") return void (this.progress.hasQuit = true);
    if (name === "environment") return this.useEnvironment(environmentIn(directive), argument);
    if (name === "formula") {
      const { conversation } = this;
      const formulas =
        given === ""
          ? conversation.formulas
          : [...entriesIn(argument)].flatMap((each) =>
              "tokens" in each ? formulasOf(conversation.read(each).meaning) : [],
            );
      return formulas.forEach((each) => this.line(notation(each), "speech"));
    }
    if (!this.inner.takesCommands)
      throw new ProgramError(`there is no command :${name}`, { span, fix: ":help lists them." });
    await this.inner.enter(
      new Source(span.source.name, spanText(span), span.source.position(span.start).line),
    );
  }

  private async useEnvironment(path: string, span: Span): Promise<void> {
    const exported = this.options.files?.import?.(moduleStem(path) ?? path, span.source);
    if (!exported) throw new ProgramError(`there is no module ${path}`, { span });
    await adoptEnvironment(this.society, exported.default, path, span);
    this.progress.environment = path;
  }
}
