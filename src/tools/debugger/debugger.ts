import { stuckGoals } from "../../explain/stuck.js";
import { witnessOf } from "../../explain/witness.js";
import type { Files, Span } from "../../kernel/source.js";
import { languageOf } from "../../library/languages.js";
import { equal, type Structure } from "../../logic/term.js";
import { Pace, WORLD_STEP } from "../../pictures/pace.js";
import { Player } from "../replay/player.js";
import { Recorder } from "../replay/recorder.js";
import type { Recording } from "../replay/recording.js";
import type { Entry, Header } from "../replay/tape.js";
import { stopOf } from "../../library/runs/settings.js";
import { printerFor, supportGraph } from "./belief-view.js";
import { Chronicle } from "./chronicle.js";
import { beliefReasons, reasonsOf, whyDeed } from "./reasons.js";
import { Replica, type Saying, type Script } from "./replica.js";
import { type StepView, stepViewOf } from "./step-view.js";
import { Timeline } from "./timeline.js";
import type { MessageView, Reasons, SupportGraph, View } from "./views.js";

export interface DebuggerOptions {
  /** The files to run, in order. A recording names its own. */
  readonly paths?: readonly string[] | undefined;
  /** With a recording, these take the place of the recorded texts. */
  readonly files?: Files | undefined;
  readonly options?: Omit<Header["options"], "json"> | undefined;
  readonly recording?: Recording | undefined;
  /** Whether waiting takes real time, as an environment with timers of its own needs. */
  readonly isRealTime?: boolean | undefined;
  /** Real time, in milliseconds. It decides how work is sliced, and nothing in the run. */
  readonly now: () => number;
}

/** What to look at. */
export interface Focus {
  /** By default, the first. */
  readonly agent?: string | undefined;
  readonly search?: string | undefined;
  readonly beliefLimit?: number | undefined;
  /** How many of the latest lines to give. */
  readonly lineLimit?: number | undefined;
  /** The number of the line to give them from, in place of the latest. */
  readonly firstLine?: number | undefined;
}

export interface Breakpoint {
  readonly file: string;
  readonly line: number;
}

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
  /** A run halts after a step on one of these lines. */
  breakpoints: readonly Breakpoint[] = [];
  private aside: Aside | undefined = undefined;
  private concludedAt = -1;

  private constructor(
    private readonly timeline: Timeline,
    private readonly script: Script,
    private readonly chronicle: Chronicle,
    /** By step: what a world ran as it loaded. */
    private readonly opening: readonly Replica["places"][],
    /** That of a recording. */
    private readonly player: Player | undefined,
    private readonly now: () => number,
  ) {}

  /** A mistake in the program is among the lines of its view. */
  static async open(given: DebuggerOptions): Promise<Debugger> {
    const { recording, files, now } = given;
    const script = scriptOf(given);
    const tape: Entry[] = [...(recording?.tape ?? [])];
    const boundary = recording ? new Player(tape) : new Recorder((entry) => void tape.push(entry));
    const chronicle: Chronicle = new Chronicle(() => (live.hasBegun ? live.step + 1 : 0));
    const live: Replica = await Replica.open(
      script,
      boundary,
      boundary.files(files!),
      chronicle,
      true,
    );
    const opening: Replica["places"][] = [];
    chronicle.follow(live.society);
    await live.load(({ places }) => opening.push(places) > 0);
    opening.push(live.places);
    const timeline = new Timeline(live, script, tape, files, now);
    return new Debugger(
      timeline,
      script,
      chronicle,
      opening,
      boundary instanceof Player ? boundary : undefined,
      now,
    );
  }

  get frontier(): number {
    return this.timeline.live.step;
  }

  goTo(step: number): void {
    this.step = Math.max(0, Math.min(Math.floor(step), this.frontier));
    this.aside = undefined;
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
    const replica = await timeline.reach(this.step);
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
    const { timeline } = this;
    if (this.step < timeline.loadedAt) {
      const last = Math.min(this.step + count, timeline.loadedAt);
      do this.goTo(this.step + 1);
      while (this.step < last && !this.breaksAt(this.opening[this.step]!));
      return this.breaksAt(this.opening[this.step]!)
        ? "breakpoint"
        : this.step === this.frontier && !this.player
          ? "ended"
          : "counted";
    }
    const replica = await timeline.reach(this.step);
    const isLive = replica === timeline.live;
    const deadline = this.now() + milliseconds;
    const breaks = (): boolean => this.breaksAt(replica.places);
    const from = replica.step;
    await replica.advance(
      Math.min(from + count, isLive ? Infinity : this.frontier),
      () => pauses?.() || breaks() || this.now() >= deadline,
    );
    this.goTo(replica.step);
    if (isLive && (replica.ending || this.player?.interruption)) this.conclude();
    return replica.step > from && breaks()
      ? "breakpoint"
      : isLive && replica.ending
        ? "ended"
        : "counted";
  }

  /** Makes `forward` return, even while it waits for the outside. */
  interrupt(): void {
    this.timeline.live.run.interrupt();
  }

  /** To be called when idle, so that a step back is quick. Returns whether there is more to do. */
  prepare(): Promise<boolean> {
    return this.timeline.prepare(this.step);
  }

  /** At the frontier this is the run's next step. In the past, or in a recording, it is forgotten on moving. */
  async say(saying: Saying): Promise<void> {
    const { live } = this.timeline;
    if (this.step === live.step && !this.player) {
      this.chronicle.line(saying.text, "said");
      this.script.sayings.set(live.step, { ...saying, hadEnded: live.ending === "quiet" });
      await live.advance(live.step + 1);
      return this.goTo(live.step);
    }
    const { replica, chronicle } = (this.aside ??= await this.openAside());
    chronicle.line(saying.text, "said");
    await replica.say(saying);
  }

  async look(focus: Focus = {}): Promise<View> {
    const { agent: name, search = "", beliefLimit = 200, lineLimit = MOST_LINES } = focus;
    const { step, frontier, chronicle } = this;
    const { beliefs, print, ...view } = await this.stepView(name);
    const agent = view.agent ?? "";
    // What the run said as it ended belongs to no step.
    const lines = chronicle.linesUpTo(
      step === frontier ? Infinity : step,
      lineLimit,
      focus.firstLine,
    );
    return {
      ...view,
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
    const replica = this.aside?.replica ?? (await this.timeline.reach(this.step));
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

  private async stepView(name: string | undefined): Promise<StepView> {
    return this.aside
      ? stepViewOf(this.aside.replica, name)
      : this.timeline.stepView(this.step, name);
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

  private breaksAt(places: Replica["places"]): boolean {
    return this.breakpoints.length > 0 && places.some((span) => span && this.hasBreakpoint(span));
  }

  /** A step in AgentSpeak may hold others, so only its first line counts. */
  private hasBreakpoint({ source, start, end }: Span): boolean {
    const first = source.position(start).line;
    const last = languageOf(source.name) === "agentspeak" ? first : source.position(end - 1).line;
    return this.breakpoints.some(
      ({ file, line }) => file === source.name && line >= first && line <= last,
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

function scriptOf({ recording, paths = [], options, isRealTime }: DebuggerOptions): Script {
  const sayings: Script["sayings"] = new Map();
  if (recording) {
    const { paths, options, steps } = recording.header;
    return {
      paths,
      options: { ...options, steps, fast: true },
      sayings,
      isChecked: true,
      stop: stopOf(recording.header),
    };
  }
  // A world has no end of its own, but English that follows it must have its turn.
  const hasEnglish = paths.some((path) => languageOf(path) === "english");
  return {
    paths,
    options: { ...options, fast: !isRealTime },
    sayings,
    isChecked: false,
    stop: hasEnglish ? {} : { steps: Infinity },
  };
}
