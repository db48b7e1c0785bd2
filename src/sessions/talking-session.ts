import { keepHistory } from "../explain/history.js";
import { ProgramError, throwAll } from "../kernel/diagnostic.js";
import { moduleStem, Source, type Span, spanText, whole } from "../kernel/source.js";
import type { Conversation } from "../languages/english/conversation.js";
import { type Hearer } from "../languages/english/exchange.js";
import { formulasOf } from "../languages/english/reader.js";
import { mistakesIn } from "../languages/english/script.js";
import {
  type Directive,
  entriesIn,
  environmentIn,
  type Written,
} from "../languages/english/tokens.js";
import { languageOf } from "../library/languages.js";
import { conversationWith, notation, put } from "../library/talk.js";
import type { Society } from "../society/society.js";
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

/** Any session, with English as a mode of its prompt and as a language of its files. */
export class TalkingSession implements Session {
  readonly society: Society;
  isInEnglish: boolean;
  /** How the program ended, and the sentences that a debugger has yet to take, the next one last. */
  private staged: { ending: Ending; entries: (Written | Directive)[] } | undefined = undefined;
  private hasQuit = false;
  private lastCycle = Infinity;
  private isNarrating: boolean | undefined = undefined;
  /** English files wait until the program has run. */
  private readonly waiting: Source[] = [];

  constructor(
    private readonly inner: Session,
    private readonly isNative: boolean,
    private readonly options: SessionOptions,
    private readonly output: Output,
  ) {
    this.society = inner.society;
    this.isInEnglish = isNative || options.language === "english";
    if (options.history !== false) keepHistory(this.society);
  }

  get hasExited(): boolean {
    return this.hasQuit || (this.inner.hasExited && !this.isInEnglish);
  }

  get exitCode(): number {
    return this.inner.exitCode;
  }

  async prepareToResume(sources: readonly Source[]): Promise<void> {
    await this.inner.prepareToResume?.(sources);
  }

  upgrade(): void {
    this.inner.upgrade?.();
  }

  get greeting(): string {
    return this.isInEnglish
      ? "Tell, ask or request in English. :help says more."
      : `${this.inner.greeting} :english turns to English.`;
  }

  get prompt(): string {
    return this.isInEnglish ? "> " : this.inner.prompt;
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
    this.waiting.push(source);
  }

  async run(stop: Stop): Promise<Ending> {
    const ending = this.isNative ? undefined : await this.inner.run(stop);
    if (this.isNative) this.lastCycle = stop.steps ?? Infinity;
    for (const source of this.waiting.splice(0)) await this.runFile(source);
    return ending ?? (this.isSpent ? "paused" : this.inner.run(stop));
  }

  async begin(): Promise<void> {
    await this.inner.begin?.();
    for (const source of this.waiting.splice(0)) await this.runFile(source);
  }

  async stage(source: Source, mayStep: () => boolean): Promise<void> {
    if (languageOf(source.name) !== "english") return this.inner.stage(source, mayStep);
    if (this.isNative && this.waiting.length === 0) this.check(source);
    this.waiting.push(source);
  }

  async advance(count: number, pauses: () => boolean, stop: Stop): Promise<Ending | undefined> {
    let left = count;
    const counting = (): boolean => (left = pauses() ? 0 : left - 1) === 0;
    if (!this.staged) {
      const ending = await this.inner.advance(count, counting, stop);
      if (!ending || this.waiting.length === 0) return ending;
      this.staged = {
        ending,
        entries: this.waiting
          .splice(0)
          .flatMap((each) => [...entriesIn(whole(each))])
          .reverse(),
      };
    }
    const { ending, entries } = this.staged;
    for (; left > 0; counting()) {
      const entry = entries.pop();
      if (!entry || this.hasQuit) return ((this.staged = undefined), ending);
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

  conclude(ending: Ending): void {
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
      !this.isInEnglish && !/^\s*:english\b/.test(source.text) && this.inner.isUnfinished(source)
    );
  }

  async enter(source: Source): Promise<void> {
    if (!this.isInEnglish && !/^\s*:english\b/.test(source.text)) return this.inner.enter(source);
    await this.say(whole(source), "typed");
  }

  async end(): Promise<void> {
    await this.inner.end?.();
  }

  /** Says something in English or in the program's language, whichever the prompt is in. */
  async address(source: Source, isEnglish: boolean): Promise<void> {
    await (isEnglish || this.isNative
      ? this.say(whole(source), "typed")
      : this.inner.enter(source));
  }

  private async runFile(source: Source): Promise<void> {
    this.check(source);
    await this.say(whole(source), "echoed");
  }

  /** If any sentence cannot be read, none is heard. One that turns to another agent cannot be judged beforehand. */
  private check(source: Source): void {
    if (!/^\s*:agent\b/m.test(source.text))
      throwAll(mistakesIn(source, this.conversation, notation));
  }

  private async say(text: Span, manner: Manner): Promise<void> {
    for (const entry of entriesIn(text))
      if (!this.hasQuit && !this.isSpent) await this.take(entry, manner);
  }

  private async take(entry: Written | Directive, manner: Manner): Promise<void> {
    if (!("tokens" in entry)) return this.obey(entry);
    const { society, conversation } = this;
    const understood = conversation.read(entry);
    const isTyped = manner === "typed";
    if (!isTyped && understood.meaning.kind !== "statement")
      this.line(`> ${spanText(entry.span).replace(/\s+/g, " ")}`, "step");
    const pace = {
      fast: isTyped || this.options.fast,
      milliseconds: isTyped ? PATIENCE : undefined,
    };
    await put(conversation, understood, entry, this.hearer(), (until) =>
      society.run({ ...pace, until: () => until() || this.isSpent }),
    );
    if (society.isStopped || conversation.agent.isIdle) return;
    if (this.isNative)
      await society.run({ fast: true, until: () => conversation.agent.isIdle || this.isSpent });
    // Its plans react to what it is told, as they would to a belief typed as code.
    else if (
      understood.meaning.kind === "statement" &&
      !this.options.isStepping &&
      !this.agent.situation
    )
      await this.inner.begin?.();
  }

  private hearer(): Hearer {
    const { executive, situation } = this.agent;
    const isNarrating = this.isNarrating ?? (executive.plans.plans.length === 0 && !situation);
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
    if (name === "english" && given !== "") return this.say(argument, "typed");
    if (name === "english" || (name === "code" && !this.isNative))
      return void (this.isInEnglish = name === "english");
    if (name === "narrate" || name === "quiet") return void (this.isNarrating = name === "narrate");
    if (name === "help") return this.output.line(HELP);
    if (name === "quit") return void (this.hasQuit = true);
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
  }
}
