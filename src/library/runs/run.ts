/*
 * A run of some files, as the command line, the prompt, experiments and the debugger all make one. It loads the
 * files, takes steps until a stop, and then reads any English files. What differs by language is in a
 * `LanguageSupport`, and the society is run by the same `Driver` as the public API uses.
 */
import { eventData } from "../../explain/event-data.js";
import { nearest, ProgramError } from "../../kernel/diagnostic.js";
import { type Source, type Span, whole } from "../../kernel/source.js";
import { Defaults } from "../../society/defaults.js";
import type { Snapshot } from "../../society/snapshots/snapshot.js";
import { Society } from "../../society/society.js";
import { Driver } from "../driver.js";
import { type Language, languageOf, languageOfAll } from "../languages.js";
import type { EnglishMode } from "./english-mode.js";
import {
  type Commands,
  type Interval,
  type LanguageSupport,
  type Prompt,
  type Rounds,
  type SetUp,
  TURN,
} from "./language-support.js";
import type { Ending, Output, RunSettings, Stop } from "./settings.js";

/** Languages are imported on demand, so that a run pays only for its own. */
const SET_UPS: Readonly<Record<Language, () => Promise<{ setUp: SetUp }>>> = {
  agentspeak: () => import("./agentspeak.js"),
  english: () => import("./english.js"),
  lisp: () => import("./lisp.js"),
  pddl: () => import("./pddl.js"),
  snepslog: () => import("./snepslog.js"),
};

/** How many rounds a world may take if it has a stop condition and no count of steps. */
const MOST_ROUNDS = 10_000;

export class Run<Support extends LanguageSupport = LanguageSupport> {
  readonly society: Society;
  readonly driver: Driver;
  readonly language: Support;
  /** Asked when timers have rung and no agent has had a step, as while only an environment is busy. A yes pauses `advance`. */
  pausesWhileIdle: (() => boolean) | undefined = undefined;
  /** Asked before each command or sentence of a file. A yes pauses `advance`. */
  pausesBefore: ((command: Span) => boolean) | undefined = undefined;
  /** Whether a command, a sentence or an entry is under way, which `advance` cannot leave unfinished. */
  isInCommand = false;
  private english: EnglishMode | undefined = undefined;
  /** It is made for the first step, so a run has one `Stop`, which counts from there. */
  private reached: (() => Ending | undefined) | undefined = undefined;
  private rounds = 0;
  private isPausing = false;

  /** Makes a run in the language of the files. It loads none of them yet. */
  static async open(paths: readonly string[], settings: RunSettings, output: Output): Promise<Run> {
    const language = languageOfAll(paths) ?? settings.language ?? "lisp";
    const run = new Run((await SET_UPS[language]()).setUp, settings, output);
    if (settings.allowsEnglish || paths.some((path) => languageOf(path) === "english"))
      run.english = new (await import("./english-mode.js")).EnglishMode(run, settings, output);
    return run;
  }

  constructor(setUp: SetUp<Support>, settings: RunSettings, output: Output) {
    const { budget, limits } = settings;
    const { trace } = (this.society = new Society({
      ...settings,
      limits: budget === undefined ? limits : { ...limits, deepSearchNodes: budget },
    }));
    this.society.defaults = new Defaults(settings.parameters);
    this.driver = new Driver(this.society, settings.fast ?? false);
    const { print } = (this.language = setUp(this.society, settings, output));
    trace.subscribe(({ diagnostic }) => output.report(diagnostic), ["warning"]);
    if (settings.json) {
      trace.subscribe((event) => output.line(JSON.stringify(eventData(event, print))));
    } else {
      trace.subscribe(({ text }) => output.write(text), ["output"]);
      this.language.showOutput?.();
    }
  }

  /** A prompt that is in English outlasts the program, so that the user can still ask why. */
  get hasExited(): boolean {
    const { english, language, society } = this;
    if (english?.progress.hasQuit) return true;
    return !english?.progress.isInEnglish && (language.hasExited?.() ?? society.isStopped);
  }

  get exitCode(): number {
    return this.language.exitCode?.() ?? 0;
  }

  get prompt(): Omit<Prompt, "enter"> {
    return this.english ?? this.language.prompt!;
  }

  /** Loads files in order, until the program exits. A world that takes steps as it loads asks `mayStep` before each. */
  async load(sources: readonly Source[], mayStep?: () => boolean): Promise<void> {
    for (const source of sources) {
      if (this.hasExited) return;
      if (languageOf(source.name) === "english") this.english!.load(source);
      else await this.language.load?.(source, mayStep);
    }
  }

  /** Like `load`, for files that are yet to be read from the run's `files`. */
  async loadPaths(paths: readonly string[], mayStep?: () => boolean): Promise<void> {
    for (const path of paths) {
      const source = this.society.files?.read(path);
      if (!source) throw new ProgramError(`there is no file ${path}`);
      await this.load([source], mayStep);
    }
  }

  /** Takes steps until the run ends or comes to its stop. */
  async finish(stop: Stop): Promise<Ending> {
    return (await this.advance(stop))!;
  }

  /** Like `finish`, but returns undefined after any step for which `pauses` is true, or if it is interrupted. */
  async advance(stop: Stop, pauses?: () => boolean): Promise<Ending | undefined> {
    const { english, society } = this;
    this.isPausing = false;
    const stepped = pauses && ((): void => void (this.isPausing = pauses() || this.isPausing));
    const ending = english?.progress.programEnding ?? (await this.takeSteps(stop, stepped));
    if (!ending || !english?.followsProgram || (ending === "paused" && society.isStopped))
      return ending;
    english.progress.programEnding = ending;
    if (!(await this.takeCommands(english, undefined, stepped))) return undefined;
    english.progress.programEnding = undefined;
    return ending;
  }

  /** Makes `advance` return between two steps, even if the agents are waiting for the outside. */
  interrupt(): void {
    this.isPausing = true;
    // A command must be left to finish, but a debugger can hold it in the outside's turn.
    this.society.outside.askForTurn();
    if (this.language.steps.kind === "cycles" && !this.isInCommand) this.society.pause();
  }

  /** Returns a test, to be made between steps, of whether the run has come to its stop. */
  stopTest({ steps, until }: Stop): () => Ending | undefined {
    const { language, society } = this;
    const world = language.steps.kind === "rounds" ? language.steps : undefined;
    this.checkParameters();
    const taken = (): number => (world ? this.rounds : society.cycles);
    const usual = !world ? Infinity : until ? MOST_ROUNDS : world.usualCount();
    const last = taken() + (steps ?? usual);
    const isMet = until ? language.condition(until) : world?.isSolved;
    return () => {
      if (isMet?.()) return "met";
      if (world?.isFinished()) return "quiet";
      return taken() >= last ? "paused" : undefined;
    };
  }

  /** Prints what follows a run that has ended in this way, and stops the society. A saved run may yet go on. */
  conclude(ending: Ending, { isSaved = false } = {}): void {
    if (!isSaved) this.english?.reportUnfinished();
    this.language.conclude?.(ending);
    this.society.stop();
  }

  /** Before a snapshot of a run of these sources is restored, starts the environments that they name. */
  async prepareToResume(sources: readonly Source[], snapshot: Snapshot): Promise<void> {
    this.society.isPreparingToResume = true;
    await this.language.prepareToResume?.(sources, snapshot);
    await this.english?.prepareToResume(sources);
    this.society.isPreparingToResume = false;
  }

  /** Lets the loaded files get under way, before a prompt takes its first entry. */
  async begin(): Promise<void> {
    await this.giveTurn();
    while (await this.english?.takeCommand());
  }

  /** Takes what was typed at the prompt, in whichever language the prompt is in. */
  enter(source: Source): Promise<void> {
    return this.address(source, this.english?.isAddressed(source) ?? false);
  }

  /** Takes an entry in English or in the program's language, whatever the prompt's present one is. */
  async address(source: Source, isEnglish: boolean): Promise<void> {
    await this.asCommand(() =>
      isEnglish || !this.language.prompt
        ? this.english!.say(whole(source))
        : this.enterCode(source),
    );
  }

  async enterCode(source: Source): Promise<void> {
    const interval = await this.language.prompt!.enter(source);
    if (interval) await this.runFor(interval);
  }

  /** Lets agents that act of their own accord do so for a while. */
  async giveTurn(): Promise<void> {
    if (this.language.steps.kind === "cycles") await this.runFor(TURN);
  }

  private async runFor({ milliseconds, until }: Interval): Promise<void> {
    await this.driver.request({ milliseconds, until, fast: true }).end;
  }

  private async asCommand<Result>(work: () => Promise<Result>): Promise<Result> {
    this.isInCommand = true;
    try {
      return await work();
    } finally {
      this.isInCommand = false;
    }
  }

  private async takeSteps(stop: Stop, stepped?: () => void): Promise<Ending | undefined> {
    const { steps } = this.language;
    if (steps.kind === "cycles") return this.takeCycles(stop, stepped);
    if (steps.kind === "rounds") return this.takeRounds(steps, stop, stepped);
    if (steps.kind === "commands") return this.takeCommands(steps, stop, stepped);
    this.english!.limitCycles(stop.steps);
    return this.takeCommands(this.english!, stop, stepped);
  }

  private async takeCycles(stop: Stop, stepped?: () => void): Promise<Ending | undefined> {
    const { society } = this;
    const reached = (this.reached ??= this.stopTest(stop));
    let [counted, rung] = [society.cycles - Number(society.isMidCycle), society.clock.rung];
    const until = (): boolean => {
      if (society.isMidCycle) return this.isPausing;
      if (society.cycles !== counted) stepped?.();
      else if (society.clock.rung !== rung && this.pausesWhileIdle?.()) this.isPausing = true;
      counted = society.cycles;
      rung = society.clock.rung;
      return this.isPausing || reached() !== undefined;
    };
    // With no test between cycles, the society can run them in batches, which is faster.
    const isEndless = !stepped && stop.steps === undefined && !stop.until;
    const end = await this.driver.request(isEndless ? {} : { until }).end;
    until();
    if (society.isMidCycle && end === "paused") return undefined;
    return end === "paused" || reached() === "met" ? reached() : end;
  }

  private takeRounds(world: Rounds, stop: Stop, stepped?: () => void): Ending | undefined {
    const reached = (this.reached ??= this.stopTest(stop));
    for (;;) {
      if (this.language.hasExited?.() || this.society.isStopped) return "stopped";
      const ending = reached();
      if (ending || this.isPausing) return ending;
      this.rounds++;
      world.takeRound();
      stepped?.();
    }
  }

  /** English that follows a program in another language has no stop of its own. */
  private async takeCommands(
    commands: Omit<Commands, "kind">,
    stop: Stop | undefined,
    stepped?: () => void,
  ): Promise<Ending | undefined> {
    const pauses = (): boolean => {
      const next = this.pausesBefore && !this.isPausing && commands.nextCommand();
      return (this.isPausing ||= next ? this.pausesBefore!(next) : false);
    };
    while (!pauses() && (await this.asCommand(() => commands.takeCommand()))) stepped?.();
    if (this.isPausing) return undefined;
    if (commands.isCutShort()) return "paused";
    return (stop && this.stopTest({ until: stop.until })()) ?? "quiet";
  }

  /** A parameter that the program never uses is a mistake, since the run would look as if it had. */
  private checkParameters(): void {
    const { defaults } = this.society;
    for (const name of defaults?.unused ?? []) {
      const guess = nearest(name, defaults!.met);
      throw new ProgramError(`the program has no parameter ${name}`, {
        fix: guess
          ? `Did you mean ${guess}?`
          : `Give it a default, as in ${this.language.exampleOfDefault(name)}`,
      });
    }
  }
}
