/* English as a mode of any prompt, and as the language of files that are read once the program has run. */
import type { Agent } from "../../agent/agent.js";
import { keepHistory } from "../../explain/history.js";
import { ProgramError, throwAll } from "../../kernel/diagnostic.js";
import { moduleStem, Source, type Span, spanText, whole } from "../../kernel/source.js";
import type { Conversation } from "../../languages/english/conversation.js";
import type { Exchange, Hearer } from "../../languages/english/exchange.js";
import { formulasOf } from "../../languages/english/reader.js";
import { mistakesIn } from "../../languages/english/script.js";
import {
  type Directive,
  entriesIn,
  environmentIn,
  type Written,
} from "../../languages/english/tokens.js";
import { languageOf } from "../languages.js";
import { awaitReply, conversationWith, notation, put, UNFINISHED } from "../talk.js";
import type { Participant, RunEnd, RunOptions, Society } from "../../society/society.js";
import { adoptEnvironment, dropEnvironments } from "../../environments/environments.js";
import type { Driver } from "../driver.js";
import type { LanguageSupport } from "./language-support.js";
import type { Ending, Output, RunSettings } from "./settings.js";

/** A sentence from a file is echoed before its reply, and one that was typed is not. */
type Manner = "typed" | "echoed";

/** How long the prompt waits for a request, in logical milliseconds. */
const PATIENCE = 60_000;
const TURNING_TO_ENGLISH = /^\s*:english\b/;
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
  /** It is undefined until the user has chosen. */
  isNarrating: boolean | undefined;
  hasQuit: boolean;
  /** The English files that have yet to be opened. */
  readonly waiting: Source[];
  /** The rest of the file that is being read. */
  unread: Span | undefined;
  /** The exchanges whose replies have yet to come. */
  underWay: Exchange[];
  /** The exchange in which the run used up its steps. */
  cutShort: Exchange | undefined;
  /** How the program ended, while the English files that follow it are being read. */
  programEnding: Ending | undefined;
  /** The module that `:environment` last named. */
  environment: string | undefined;
}

/** What English needs of the run that it belongs to. */
interface Owner {
  readonly society: Society;
  readonly driver: Driver;
  readonly language: LanguageSupport;
  enterCode(source: Source): Promise<void>;
  giveTurn(): Promise<void>;
}

export class EnglishMode implements Participant<Progress> {
  progress: Progress;
  private readonly society: Society;
  /** Whether the agent has no program in another language. */
  private readonly isOnlyLanguage: boolean;
  private lastCycle: number | undefined = undefined;

  constructor(
    private readonly run: Owner,
    private readonly settings: RunSettings,
    private readonly output: Output,
  ) {
    this.society = run.society;
    this.isOnlyLanguage = run.language.steps.kind === "sentences";
    this.progress = {
      isInEnglish: this.isOnlyLanguage || settings.language === "english",
      isNarrating: undefined,
      hasQuit: false,
      waiting: [],
      unread: undefined,
      underWay: [],
      cutShort: undefined,
      programEnding: undefined,
      environment: undefined,
    };
    this.society.participants.set("conversation in English", this);
    if (settings.history !== false) keepHistory(this.society);
  }

  /** Whether there is English to be read once a program in another language has run. */
  get followsProgram(): boolean {
    const { waiting, programEnding } = this.progress;
    return !this.isOnlyLanguage && (waiting.length > 0 || programEnding !== undefined);
  }

  async prepareToResume(sources: readonly Source[]): Promise<void> {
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
      dropEnvironments(society);
    }
    this.progress = progress;
    for (const each of progress.underWay) each.hearer = this.hearer(true);
  }

  get greeting(): string {
    return this.progress.isInEnglish
      ? "Tell, ask or request in English. :help says more."
      : `${this.run.language.prompt!.greeting} :english turns to English.`;
  }

  text(): string {
    return this.progress.isInEnglish ? "> " : this.run.language.prompt!.text();
  }

  /** Whether an entry at the prompt is in English. */
  isAddressed({ text }: Source): boolean {
    return this.progress.isInEnglish || TURNING_TO_ENGLISH.test(text);
  }

  isUnfinished(source: Source): boolean {
    return !this.isAddressed(source) && this.run.language.prompt!.isUnfinished(source);
  }

  async end(): Promise<void> {
    await this.run.language.prompt?.end?.();
  }

  /** Keeps a file for `takeCommand` to read. */
  load(source: Source): void {
    const { waiting } = this.progress;
    // A debugger shows these mistakes before its first step. Later files depend on what is read before them.
    if (this.settings.isStepping && this.isOnlyLanguage && waiting.length === 0)
      this.checkSentences(source);
    waiting.push(source);
  }

  /** Allows so many cycles from now on. Only the first call counts. */
  limitCycles(count = Infinity): void {
    this.lastCycle ??= this.society.cycles + count;
  }

  isCutShort(): boolean {
    return this.society.cycles >= (this.lastCycle ?? Infinity);
  }

  /** Takes the next sentence or directive of the files. Returns false if none can be taken. */
  async takeCommand(): Promise<boolean> {
    const { progress } = this;
    if (progress.cutShort && !this.isCutShort()) await this.finish(progress.cutShort, "echoed");
    const entry = progress.hasQuit || this.isCutShort() ? undefined : this.nextEntry();
    if (!entry) return false;
    this.society.trace.onStep?.(entry.span);
    await this.hear(entry, "echoed");
    return true;
  }

  nextCommand(): Span | undefined {
    const { unread, waiting, hasQuit } = this.progress;
    if (hasQuit) return undefined;
    for (const text of [unread ?? [], waiting.map(whole)].flat())
      for (const { span } of entriesIn(text)) return span;
    return undefined;
  }

  /** Takes all the sentences and directives that were typed. */
  async say(text: Span): Promise<void> {
    for (const entry of entriesIn(text))
      if (!this.progress.hasQuit && !this.isCutShort()) await this.hear(entry, "typed");
  }

  /** Says so if the run used up its cycles before a reply came. */
  reportUnfinished(): void {
    if (this.progress.cutShort?.isOver === false) this.line(UNFINISHED, "speech");
  }

  private get agent(): Agent {
    return this.run.language.agent();
  }

  private get conversation(): Conversation {
    return conversationWith(this.agent, this.society);
  }

  private nextEntry(): Written | Directive | undefined {
    const { progress } = this;
    for (;;) {
      const { unread } = progress;
      // A file whose next entry cannot be read is given up.
      progress.unread = undefined;
      const [entry] = unread ? entriesIn(unread) : [];
      if (entry) {
        progress.unread = { ...unread!, start: entry.span.end };
        return entry;
      }
      const source = progress.waiting.shift();
      if (!source) return undefined;
      this.checkSentences(source);
      progress.unread = whole(source);
    }
  }

  /** If any sentence cannot be read, none is heard. A file that turns to another agent cannot be judged beforehand. */
  private checkSentences(source: Source): void {
    if (!/^\s*:agent\b/m.test(source.text))
      throwAll(mistakesIn(source, this.conversation, notation));
  }

  private async hear(entry: Written | Directive, manner: Manner): Promise<void> {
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
    const pace = manner === "typed" ? { fast: true, milliseconds: PATIENCE } : {};
    const isAnswered = await awaitReply(exchange, (until) => this.runUntil(until, pace));
    if (!isAnswered && !this.isCutShort()) exchange.hearer.answer(UNFINISHED);
    await this.settle(exchange);
    this.progress.cutShort = this.isCutShort() ? exchange : undefined;
  }

  private async settle({ agent, meaning }: Exchange): Promise<void> {
    if (this.society.isStopped || agent.isIdle) return;
    if (this.isOnlyLanguage) await this.runUntil(() => agent.isIdle, { fast: true });
    // An agent's plans react to what it is told, as they would to a belief that was typed as code.
    else if (meaning.kind === "statement" && !this.settings.isStepping && !this.agent.situation)
      await this.run.giveTurn();
  }

  private runUntil(condition: () => boolean, pace: RunOptions): Promise<RunEnd> {
    return this.run.driver.request({ ...pace, until: () => condition() || this.isCutShort() }).end;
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
    if (this.settings.json) this.society.trace.emit("reply", { text, agent: this.agent.name });
    else this.output.line(text, role);
  }

  private async obey(directive: Directive): Promise<void> {
    const { name, argument, span } = directive;
    const given = spanText(argument);
    if (name === "english" && given !== "") return this.say(argument);
    if (name === "english" || (name === "code" && !this.isOnlyLanguage))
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
    if (!this.run.language.prompt?.takesCommands)
      throw new ProgramError(`there is no command :${name}`, { span, fix: ":help lists them." });
    await this.run.enterCode(
      new Source(span.source.name, spanText(span), span.source.position(span.start).line),
    );
  }

  private async useEnvironment(path: string, span: Span): Promise<void> {
    const exported = this.settings.files?.import?.(moduleStem(path) ?? path, span.source);
    if (!exported) throw new ProgramError(`there is no module ${path}`, { span });
    dropEnvironments(this.society);
    await adoptEnvironment(this.society, exported.default, path, span);
    this.progress.environment = path;
  }
}
