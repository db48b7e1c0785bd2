import { stuckGoals } from "../../explain/stuck.js";
import { witnessOf } from "../../explain/witness.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { languageOf } from "../../library/languages.js";
import { equal, type Structure } from "../../logic/term.js";
import { Pace, WORLD_STEP } from "../../pictures/pace.js";
import { printerFor, supportGraph } from "./belief-view.js";
import { type Breakpoint, hasBreakpoint, placeOfHalt } from "./breakpoints.js";
import { Chronicle } from "./chronicle.js";
import {
  checkDebuggerOptions,
  type DebuggedFiles,
  type DebuggerOptions,
  load,
  loadBranch,
  type LoadedRun,
  type Origin,
  type Setting,
} from "./loading.js";
import { beliefReasons, reasonsOf, whyDeed } from "./reasons.js";
import { Replica, type Watch } from "./replica.js";
import { beginsAlike, hasModules, isRunAgain, type RunHistory } from "./run-history.js";
import {
  type Alteration,
  isOfRecording,
  newScript,
  recordedScript,
  type Saying,
  scriptUpTo,
} from "./script.js";
import { type StepView, stepViewOf } from "./step-view.js";
import { Timeline } from "./timeline.js";
import type { Focus, MessageView, Reasons, RunOutcome, SupportGraph, View } from "./views.js";

/** Why `forward` returned. */
export type Halt = "counted" | "breakpoint" | "ended";

const MOST_LINES = 300;
const MOST_MESSAGES = 60;
/** In a larger society, only one agent's messages are shown. */
const SMALL_SOCIETY = 12;

/** Something said in the past, and the copy of the run that heard it. */
interface Aside {
  readonly replica: Replica;
  readonly chronicle: Chronicle;
}

/**
 * A run that can be taken forwards and backwards. A step is an agent's cycle, a world's step, a command, a
 * sentence, or something said. No outside action is done twice. Await each call before the next.
 */
export class Debugger {
  step = 0;
  /** A run halts before each of these lines. `placeBreakpoints` tells whether it could. */
  breakpoints: readonly Breakpoint[] = [];
  /** Is called after each step that the run takes for the first time. */
  onStep: (() => void) | undefined = undefined;
  private aside: Aside | undefined = undefined;
  /** The replica that has stopped within the step after this one, in the past. */
  private midStep: Replica | undefined = undefined;
  /** The command or the operator before which the run has halted, between two steps. */
  private upcoming: Span | undefined = undefined;
  private isStopped = false;
  private concludedAt = -1;

  private readonly timeline: Timeline;
  private readonly origin: Origin;
  private readonly chronicle: Chronicle;
  private readonly opening: LoadedRun["opening"];
  private readonly player: LoadedRun["player"];

  private constructor(run: LoadedRun) {
    this.timeline = run.timeline;
    this.origin = run.origin;
    this.chronicle = run.chronicle;
    this.opening = run.opening;
    this.player = run.player;
  }

  /** A mistake in the program is among the lines of its view. */
  static async open(given: DebuggerOptions): Promise<Debugger> {
    checkDebuggerOptions(given);
    const { paths = [], options, recording, history, isRealTime, files, now } = given;
    if (history) return Debugger.reopen(history, { files, now });
    const script = recording
      ? recordedScript(recording.header)
      : newScript(paths, { ...options, fast: !isRealTime });
    const tape = [...(recording?.tape ?? [])];
    return new Debugger(await load({ script, tape, files, now }, recording ? "played" : "run"));
  }

  private static async reopen(history: RunHistory, setting: Setting): Promise<Debugger> {
    const { script, tape, steps } = history;
    const isRecording = isOfRecording(script);
    const run = new Debugger(
      isRecording
        ? await load({ ...setting, script, tape: [...tape] }, "played")
        : await loadBranch(history, setting, isRunAgain(history, false)),
    );
    await run.catchUp(steps);
    run.isStopped = !isRecording && hasModules(history);
    return run;
  }

  get frontier(): number {
    return this.timeline.live.step;
  }

  /** Undefined while the run may take more steps. */
  get outcome(): RunOutcome | undefined {
    const { ending, solvedAt, step } = this.timeline.live;
    if (solvedAt !== undefined) return { kind: "solved", step: solvedAt };
    if (ending) return { kind: ending === "error" ? "failed" : "ended", step };
    return this.isStopped ? { kind: "stopped", step } : undefined;
  }

  /** Whether a command or a saying has run out of time, or come to a breakpoint. `forward` goes on with it. */
  get isMidStep(): boolean {
    return (this.aside?.replica ?? this.halted)?.isHeld ?? false;
  }

  goTo(step: number): void {
    this.step = Math.max(0, Math.min(Math.floor(step), this.frontier));
    this.aside = this.midStep = this.upcoming = undefined;
  }

  /** Takes up to so many steps, for up to so many milliseconds. */
  forward(count = 1, milliseconds = Infinity): Promise<Halt> {
    return this.proceed(count, milliseconds);
  }

  /**
   * Takes steps until the picture is worth showing again and the agent in focus has had its look, for up to so many
   * milliseconds. `lasts` is the real time, in milliseconds, that those steps should seem to take.
   */
  async play(
    { agent }: Focus = {},
    milliseconds = Infinity,
  ): Promise<{ halt: Halt; lasts: number }> {
    const { timeline } = this;
    if (this.step < timeline.loadedAt) return { halt: await this.proceed(1), lasts: WORLD_STEP };
    const replica = await this.present();
    const pace = (replica.pace ??= new Pace(
      replica.society,
      replica.run.language.steps.kind === "rounds",
    ));
    pace.resume();
    let isBeat = false;
    // An agent that acts in every cycle has never seen what it last did, so it is waited for only once.
    let patience = replica.society.agents.size;
    const pauses = (): boolean =>
      (isBeat = pace.stepped() && (!replica.agentNamed(agent)?.hasNewPercepts || patience-- <= 0));
    // Only the frontier can rest between two steps.
    if (replica === timeline.live) replica.run.pausesWhileIdle = () => (isBeat = pace.stepped());
    const halt = await this.proceed(Infinity, milliseconds, pauses);
    replica.run.pausesWhileIdle = undefined;
    return { halt, lasts: isBeat ? pace.endBeat() : 0 };
  }

  private async proceed(
    count: number,
    milliseconds = Infinity,
    pauses?: () => boolean,
  ): Promise<Halt> {
    const { live, loadedAt } = this.timeline;
    const isLate = this.deadlineIn(milliseconds);
    if (this.aside?.replica.isHeld) {
      await this.aside.replica.overhear(undefined, { isLate });
      return "counted";
    }
    if (this.step < loadedAt) return this.proceedInOpening(count);
    const replica = await this.present();
    const isLive = replica === live;
    if (isLive && this.isStopped) return "ended";
    const from = replica.step;
    const { upcoming: passed } = this;
    let [command, operator]: (Span | undefined)[] = [];
    // The run does not halt again at the place that it is going on from.
    await replica.advance(Math.min(from + count, isLive ? Infinity : this.frontier), {
      ...this.watch(isLate),
      breaksBeforeCommand: (span) =>
        !(passed && replica.step === from) && this.breaksAt(span) && Boolean((command = span)),
      pauses: () => {
        if (isLive) this.onStep?.();
        if (!(passed && replica.step === from + 1)) operator = this.operatorAmong(replica.places);
        return pauses?.() || operator !== undefined || isLate();
      },
    });
    if (isLive && (replica.ending || this.player?.interruption)) this.conclude();
    // A world chooses its action and does it in one step. That does nothing outside, so it can be gone back on.
    this.goTo(replica.step - (operator ? 1 : 0));
    this.upcoming = operator ?? command ?? (replica.step === from ? passed : undefined);
    if (!isLive && replica.isMidStep) this.midStep = replica;
    const inPlan = this.halted?.upcoming;
    if (operator ?? command ?? (inPlan && this.breaksAt(inPlan))) return "breakpoint";
    return this.step === this.frontier && this.outcome ? "ended" : "counted";
  }

  /** Goes through the steps that a world has taken as it loaded. */
  private proceedInOpening(count: number): Halt {
    const last = Math.min(this.step + count, this.timeline.loadedAt);
    if (this.upcoming) this.goTo(this.step + 1);
    for (; this.step < last; this.goTo(this.step + 1))
      if ((this.upcoming = this.operatorAmong(this.opening[this.step + 1]!))) return "breakpoint";
    return this.step === this.frontier && !this.player ? "ended" : "counted";
  }

  /** Makes `forward` or `say` return, even while it waits for the outside. */
  interrupt(): void {
    for (const each of [this.timeline.live, this.aside?.replica]) each?.interrupt();
  }

  /** Ends the run, and stops its environment. Its steps can still be gone through, asked about and forked. */
  stop(): void {
    this.isStopped = true;
    this.aside = undefined;
    this.timeline.live.society.stop();
  }

  /** The run up to its frontier. A caller that has the start of the tape or of the log already can leave that out. */
  history(tapeFrom = 0, loggedFrom = 0): RunHistory {
    const { script, tape } = this.origin;
    const steps = this.frontier;
    const logged = this.chronicle.logged.slice(loggedFrom);
    return { script: scriptUpTo(script, steps), tape: tape.slice(tapeFrom), logged, steps };
  }

  /**
   * A new run that is this one up to its present step, and is altered there. This one stays as it is. Throws a
   * `ProgramError` if the alteration cannot be made.
   *
   * The fork never calls this run's modules, so its outside actions fail. It has an outside of its own if it is given
   * `files` whose modules are new instances. Those are then taken through the same steps, unless one is unsafe to repeat.
   */
  async fork(alteration: Alteration = {}, files?: DebuggedFiles): Promise<Debugger> {
    const { origin, step, timeline } = this;
    if (step < timeline.loadedAt)
      throw new ProgramError(`the world's own Lisp takes its first ${timeline.loadedAt} steps`, {
        fix: "Fork after those.",
      });
    const script = scriptUpTo(origin.script, step);
    const alterations = [...script.alterations, { ...alteration, step }];
    const logged = this.chronicle.logged.filter((each) => each.step <= step);
    const past = { script: { ...script, alterations }, tape: origin.tape, logged, steps: step };
    const isRun = isRunAgain(past, files !== undefined);
    const fork = new Debugger(
      await loadBranch(past, { ...origin, files: files ?? origin.files }, isRun),
    );
    await fork.catchUp(step);
    if (fork.step < step)
      throw new ProgramError(`the fork has ended at step ${fork.step}, before it could be altered`);
    const warn = (message: string): void => fork.chronicle.report({ severity: "warning", message });
    if (isRun && !beginsAlike(fork.origin.tape, past.tape))
      warn("the fork's modules have not done just what the run's did, so its past may differ too");
    if (!isRun && hasModules(past))
      warn("the fork has no modules, so its outside actions will fail");
    return fork;
  }

  /** To be called when idle, so that a step back is quick. Returns whether there is more to do. */
  prepare(): Promise<boolean> {
    return this.timeline.prepare(this.step);
  }

  /**
   * At the frontier this is the run's next step. In the past, in a recording, in a stopped run or in the middle of a
   * command, a copy hears it, and it is forgotten on moving. It may halt at a breakpoint, or run out of time.
   */
  async say(saying: Saying, milliseconds = Infinity): Promise<Halt> {
    const { live } = this.timeline;
    const isLate = this.deadlineIn(milliseconds);
    if (this.step < live.step || this.player || this.isStopped || live.isHeld) {
      if (!this.aside || this.aside.replica.isHeld) this.aside = await this.openAside();
      await this.aside.replica.overhear(saying, { isLate });
      return "counted";
    }
    const { upcoming } = this;
    live.expect(saying);
    await live.advance(live.step + 1, this.watch(isLate));
    this.goTo(live.step);
    this.upcoming = upcoming;
    return live.upcoming || (upcoming && !live.isHeld) ? "breakpoint" : "counted";
  }

  async look(focus: Focus = {}): Promise<View> {
    const { agent: name, search = "", beliefLimit = 200, lineLimit = MOST_LINES } = focus;
    const { step, frontier, chronicle } = this;
    const { beliefs, print, ...view } = await this.stepView(name);
    const agent = view.agent ?? "";
    const upcoming = this.halted?.upcoming ?? this.upcoming;
    // What the run said as it ended belongs to no step.
    const lines = chronicle.linesUpTo(
      step === frontier ? Infinity : step,
      lineLimit,
      focus.firstLine,
    );
    return {
      ...view,
      ...(upcoming && { place: placeOfHalt(upcoming), isAhead: true }),
      step,
      frontier,
      beliefs: beliefs.view(chronicle.lastChanges(agent, step), search, beliefLimit),
      messages: this.messages(view.agentCount > SMALL_SOCIETY ? agent : undefined, print),
      trends: chronicle.trendsOf(agent).upTo(frontier, print),
      lines: [
        ...lines,
        ...(this.aside?.chronicle
          .linesUpTo(step, MOST_LINES)
          .filter((line) => line.step === step) ?? []),
      ],
    };
  }

  /** `belief` is the text of a row. */
  async whyBelieve(
    name: string | undefined,
    belief: string,
  ): Promise<{ reasons: Reasons; graph: SupportGraph } | undefined> {
    const literal = await this.literalOf(name, belief);
    const replica = this.aside?.replica ?? (await this.present());
    const agent = replica.agentNamed(name);
    if (!agent || !literal) return undefined;
    return {
      reasons: beliefReasons(
        witnessOf(agent, replica.society),
        literal,
        this.aside?.chronicle ?? this.chronicle,
        this.step,
      ),
      graph: supportGraph(
        literal.ground ? agent.beliefs.find(literal) : undefined,
        agent.beliefs.supports(),
        printerFor(agent),
      ),
    };
  }

  /** `id` is the `deed` of a line or a message. Undefined if it has been forgotten. */
  whyDid(id: number): Reasons | undefined {
    const { society } = this.timeline.live;
    const deed = this.chronicle.deed(id);
    const agent = deed && this.chronicle.doers.get(deed.agent);
    return agent && reasonsOf(whyDeed(witnessOf(agent, society), deed), this.chronicle);
  }

  /** The last step, up to this one, in which a belief came or went; 0 if it has been so from the start. */
  async lastChange(name: string | undefined, belief: string): Promise<number> {
    const [literal, { agent }] = [await this.literalOf(name, belief), await this.stepView(name)];
    const isIt = (change: { agent?: string | undefined; literal: Structure }): boolean =>
      change.agent === agent && literal !== undefined && equal(change.literal, literal);
    const { changes } = this.chronicle;
    let found = changes.latest(this.step, 1, isIt)[0]?.step;
    if (found !== undefined || changes.isWhole) return found ?? 0;
    const [replica] = await this.timeline.fresh(this.timeline.loadedAt);
    replica.society.trace.subscribe(
      (event) => void (isIt(event) && (found = replica.step + 1)),
      ["belief-added", "belief-removed"],
    );
    await replica.catchUp(this.step);
    return found ?? 0;
  }

  /** The replica that has stopped within the step after this one, if any. */
  private get halted(): Replica | undefined {
    const { live } = this.timeline;
    return this.step === live.step && (live.isMidStep || live.upcoming) ? live : this.midStep;
  }

  private async present(): Promise<Replica> {
    return this.midStep ?? this.timeline.reach(this.step);
  }

  private async catchUp(step: number): Promise<void> {
    await this.timeline.live.catchUp(step);
    this.chronicle.recall();
    this.goTo(step);
  }

  private async stepView(name: string | undefined): Promise<StepView> {
    const replica = this.aside?.replica ?? this.halted;
    return replica ? stepViewOf(replica, name) : this.timeline.stepView(this.step, name);
  }

  private async literalOf(
    name: string | undefined,
    belief: string,
  ): Promise<Structure | undefined> {
    const { beliefs, agent = "" } = await this.stepView(name);
    return beliefs.find(this.chronicle.lastChanges(agent, this.step), belief);
  }

  private messages(agent: string | undefined, print: StepView["print"]): MessageView[] {
    const shown = this.chronicle.messages.latest(
      this.step,
      MOST_MESSAGES,
      ({ deed }) => agent === undefined || deed.agent === agent || deed.receiver === agent,
    );
    return shown.map(({ step, deed }) => ({
      step,
      deed: deed.id,
      sender: deed.agent!,
      receiver: deed.receiver,
      performative: print(deed.performative),
      content: print(deed.content),
    }));
  }

  private deadlineIn(milliseconds: number): () => boolean {
    const { now } = this.origin;
    const deadline = now() + milliseconds;
    return () => now() >= deadline;
  }

  private watch(isLate: () => boolean): Watch {
    if (this.breakpoints.length === 0) return { isLate };
    return { isLate, breaksInPlan: (span) => this.breaksAt(span) };
  }

  private breaksAt(span: Span): boolean {
    return hasBreakpoint(this.breakpoints, span);
  }

  /** The first of a step's places that is a world's operator or event, and has a breakpoint. */
  private operatorAmong(places: Replica["places"]): Span | undefined {
    return places.find(
      (span) => span && this.breaksAt(span) && languageOf(span.source.name) === "lisp",
    );
  }

  private async openAside(): Promise<Aside> {
    let step = -1;
    const chronicle = new Chronicle(() => step);
    const [replica, player] = await this.timeline.fresh(this.step, {
      output: chronicle,
      history: true,
    });
    player.leaveTape();
    step = this.step;
    return { replica, chronicle };
  }

  private conclude(): void {
    const { player, chronicle } = this;
    const { ending = "stopped", run, society } = this.timeline.live;
    if (this.concludedAt === this.step) return;
    this.concludedAt = this.step;
    if (!player) {
      if (ending === "quiet")
        for (const each of stuckGoals(society.agents.values())) chronicle.report(each);
      return;
    }
    if (ending !== "error" && !player.interruption) run.conclude(ending);
    player.finish();
    if (player.interruption) chronicle.report(player.interruption);
  }
}
