import type { Agent } from "../../agent/agent.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Files, Source, type Span } from "../../kernel/source.js";
import type { TraceEvent } from "../../kernel/trace.js";
import { languageOf } from "../../library/languages.js";
import { Run } from "../../library/runs/run.js";
import { restoreRun, saveRun } from "../../library/runs/saving.js";
import { type Ending, type Output, type Role, stopOf } from "../../library/runs/settings.js";
import type { Pace } from "../../pictures/pace.js";
import type { Snapshot } from "../../society/snapshots/snapshot.js";
import type { Society } from "../../society/society.js";
import type { Boundary } from "../replay/boundary.js";
import { Player, type TapePosition } from "../replay/player.js";
import { alter, EditedFiles } from "./alterations.js";
import { HeldWork } from "./held-work.js";
import type { Said, Saying, Script } from "./script.js";

export type Foresight = TraceEvent<"decision" | "planned"> & { readonly step: number };

/** An output that is also given what the user says. */
export interface Transcript extends Output {
  line(text: string, role?: Role | "said", speaker?: string): void;
}

/** What may make a replica stop short of its target. */
export interface Watch {
  /** Is asked after each step. */
  readonly pauses?: () => boolean;
  /** Is asked now and then within a command or a saying, which may be long. */
  readonly isLate?: () => boolean;
  /** Is asked before each plan's head and each of its steps. */
  readonly breaksInPlan?: (span: Span) => boolean;
  readonly breaksBeforeCommand?: (span: Span) => boolean;
}

/** A replica as it was after one of its steps. */
export interface Checkpoint {
  readonly step: number;
  readonly snapshot: Snapshot;
  readonly position: TapePosition;
  readonly places: Replica["places"];
  readonly foresight: Replica["foresight"];
  readonly planSteps: number;
}

/**
 * One copy of a run. It only goes forwards, and every copy of one script passes through the same states. It may stop
 * in the middle of a step, and where it does so never changes what the run does.
 */
export class Replica {
  /** How many steps it has taken. */
  step = 0;
  /** Whether it has begun the next step, and has stopped at a breakpoint or for lack of time. */
  isMidStep = false;
  /** The place in a plan before which it has halted. */
  upcoming: Span | undefined = undefined;
  /** The places that the last step ran, the most telling one first. */
  places: (Span | undefined)[] = [];
  ending: Ending | "error" | undefined = undefined;
  /** The first step after which the world had met its stop condition, or all its agents had arrived. */
  solvedAt: number | undefined = undefined;
  /** Each agent's latest search. */
  readonly foresight = new Map<string | undefined, Foresight>();
  readonly society: Society;
  /** It is made when the replica is first played for someone to watch. */
  pace: Pace | undefined = undefined;
  /** Whether what happens now belongs to the next step. */
  private hasBegun = false;
  private isLoaded = false;
  private running: (Span | undefined)[] = [];
  /** The places of the events that have started in this step. */
  private happening: (Span | undefined)[] = [];
  /** How many steps of plans have been begun. A script names its halts by this count. */
  private planSteps = 0;
  private alterationsMade = 0;
  private target = 0;
  private watch: Watch = {};
  private isInterrupted = false;
  private readonly work = new HeldWork();

  private constructor(
    readonly run: Run,
    private readonly script: Script,
    private readonly boundary: Boundary,
    private readonly edits: EditedFiles,
    private readonly output: Transcript,
  ) {
    const { trace, outside } = (this.society = run.society);
    // The steps within a command or a sentence are the runtime's, and the first place is the user's.
    trace.onStep = (step, plan) => void (this.running[0] || (this.running = [step, plan]));
    trace.breaksAt = (step, plan) => this.breaksAt(step, plan);
    run.pausesBefore = (command) => this.watch.breaksBeforeCommand?.(command) ?? false;
    outside.hold = () => this.hold();
    trace.subscribe(
      (event) => {
        if (event.kind !== "action-started")
          this.foresight.set(event.agent, { ...event, step: this.step + 1 });
        if (event.kind !== "planned") this.running.push(event.span);
      },
      ["decision", "planned", "action-started"],
    );
    trace.subscribe(({ span }) => this.happening.push(span), ["event-started"]);
  }

  /** Makes a replica that has loaded nothing yet. */
  static async open(
    script: Script,
    boundary: Boundary,
    given: Files,
    transcript: Transcript,
    history: boolean,
  ): Promise<Replica> {
    const output = script.isChecked ? boundary.watching(transcript) : transcript;
    const edits = new EditedFiles(given);
    const { files } = edits;
    const options = { ...script.options, files, history, allowsEnglish: true, isStepping: true };
    const run = await Run.open(script.paths, options, output);
    boundary.attach(run.society, script.isChecked);
    return new Replica(run, script, boundary, edits, transcript);
  }

  /** The step that whatever happens now belongs to. */
  get present(): number {
    return this.step + Number(this.hasBegun);
  }

  get stepsBegun(): number {
    return this.step + Number(this.isMidStep);
  }

  /** Whether it has stopped within a command or a saying, which must end before anything else is said. */
  get isHeld(): boolean {
    return this.work.isHeld;
  }

  /** The agent of this name, or else the first. It is undefined if the program has no agents. */
  agentNamed(name: string | undefined): Agent | undefined {
    const { agents } = this.society;
    return agents.get(name!) ?? agents.values().next().value;
  }

  /** A world may take steps as it loads. `goesOn` is asked before each, and after a no the replica stays where it is. */
  async load(goesOn: (replica: Replica) => boolean = () => true): Promise<void> {
    const { run, script } = this;
    const mayStep = (): boolean => {
      if (this.hasBegun) this.count();
      return (this.hasBegun = goesOn(this));
    };
    this.isLoaded = await this.attempt(async () => {
      await run.loadPaths(script.paths, mayStep);
      // A world begins when its agent is first asked for.
      if (run.language.steps.kind === "rounds" && !run.hasExited) run.language.agent();
    });
    if (this.hasBegun) this.count();
    [this.hasBegun, this.running] = [true, []];
    if (this.isLoaded) await this.arrive();
  }

  /** Returns undefined where the run cannot be saved, as while its environment has a timer set. */
  checkpoint({ position }: Player): Checkpoint | undefined {
    const { step, places, ending, planSteps } = this;
    if (!position || ending || !this.isLoaded || this.society.isMidCycle) return undefined;
    try {
      const snapshot = saveRun(this.run, []);
      return { step, snapshot, position, places, foresight: new Map(this.foresight), planSteps };
    } catch (error) {
      if (error instanceof ProgramError) return undefined;
      throw error;
    }
  }

  /** The replica must have loaded its program, since that starts its environment. */
  restore({ snapshot, position, foresight, ...counts }: Checkpoint, player: Player): void {
    const made = this.script.alterations.filter(({ step }) => step <= counts.step);
    this.edits.follow(made);
    restoreRun(this.run, snapshot);
    player.seek(position);
    Object.assign(this, counts, { alterationsMade: made.length });
    for (const [agent, search] of foresight) this.foresight.set(agent, search);
    this.leaveTapeIfDue();
  }

  /** Takes steps until `target`, until the watch says otherwise, or until the run ends or is interrupted. */
  advance(target: number, watch: Watch = {}): Promise<void> {
    return this.proceed(target, watch, () => this.takeSteps());
  }

  /** Goes to a step that the run has reached before, through any errors and endings on the way. */
  async catchUp(target: number): Promise<void> {
    for (let from = -1; from < this.step && this.step < target; await this.advance(target))
      from = this.step;
  }

  /** Puts a saying in the script, as the next step. */
  expect(saying: Saying): void {
    const halt = this.society.isMidCycle ? this.planSteps : undefined;
    const [hadEnded, { rung }] = [this.ending === "quiet", this.society.clock];
    this.script.sayings.set(this.step, { ...saying, hadEnded, rung, halt });
  }

  /** Hears something that is no part of the script, and counts no step. If the replica is held, that saying goes on instead. */
  overhear(saying: Saying | undefined, watch: Watch): Promise<void> {
    return this.proceed(this.step, watch, async () => saying && this.say(saying));
  }

  /** Makes `advance` return, even while it waits for the outside. */
  interrupt(): void {
    this.isInterrupted = true;
    this.run.interrupt();
  }

  private proceed(target: number, watch: Watch, work: () => Promise<void>): Promise<void> {
    [this.target, this.watch, this.isInterrupted] = [target, watch, false];
    if (this.isHeld) [this.upcoming, this.isMidStep] = [undefined, false];
    return this.work.goOnOr(work);
  }

  private async takeSteps(): Promise<void> {
    const { script } = this;
    let isPaused = false;
    const isDue = (): boolean =>
      script.sayings.has(this.step) ||
      script.leavesTapeAt === this.step ||
      script.alterations[this.alterationsMade]?.step === this.step;
    const stepped = (): boolean => (
      this.count(),
      (isPaused = this.watch.pauses?.() ?? false) || isDue() || this.step >= this.target
    );
    while (this.isLoaded && this.step < this.target && !isPaused) {
      const [from, said] = [this.step, script.sayings.get(this.step)];
      const isSound = await this.attempt(async () => {
        if (!said) this.ending = await this.runOn(stepped);
        else if (this.isAheadOf(said)) await this.runUpTo(said);
      });
      // A breakpoint may come earlier in the cycle than the halt at which this was said.
      if (said && this.isMidStep && this.isAheadOf(said)) return;
      if (said) await this.say(said);
      if (said || !isSound) stepped();
      const goesOn = this.step > from && !this.ending && (said !== undefined || isDue());
      if (this.step > from) await this.arrive();
      if (!goesOn) return;
    }
  }

  private async runOn(stepped: () => boolean): Promise<Ending | undefined> {
    const { run } = this;
    [this.upcoming, this.isMidStep] = [undefined, false];
    const ending = await run.advance(stopOf(this.script.stop), stepped);
    const isWorld = run.language.steps.kind === "rounds";
    if (ending === "met" || (ending === "quiet" && isWorld)) this.solvedAt ??= this.step;
    return ending;
  }

  /** Whether the run had gone on from the end of its last step when this was said. */
  private isAheadOf({ hadEnded, rung, halt = 0 }: Said): boolean {
    return hadEnded || rung > this.society.clock.rung || halt > this.planSteps;
  }

  private async runUpTo({ hadEnded, rung, halt }: Said): Promise<void> {
    const { run, society } = this;
    const { pausesWhileIdle } = run;
    run.pausesWhileIdle = () => !hadEnded && halt === undefined && society.clock.rung >= rung;
    await this.runOn(() => true).finally(() => (run.pausesWhileIdle = pausesWhileIdle));
  }

  private async say({ text, agent, isEnglish = false }: Saying): Promise<void> {
    this.output.line(text, "said");
    if (!this.isLoaded) return;
    this.boundary.hear(text);
    const source = new Source("said", `${text}\n`);
    const hearer = this.agentNamed(agent);
    if (hearer) this.run.language.turnTo?.(hearer);
    const { upcoming } = this;
    [this.upcoming, this.isMidStep, this.ending] = [undefined, false, undefined];
    await this.attempt(() => this.run.address(source, isEnglish));
    if (this.society.isMidCycle) this.upcoming = upcoming;
    this.ending = undefined;
    this.running = [];
  }

  /** Does what the script has for the end of the present step. A mistake in an alteration is thrown. */
  private async arrive(): Promise<void> {
    const { alterations } = this.script;
    const { watch } = this;
    this.leaveTapeIfDue();
    [this.hasBegun, this.watch] = [false, {}];
    for (const next of alterations.slice(this.alterationsMade)) {
      if (next.step > this.step) break;
      this.edits.follow(alterations.slice(0, ++this.alterationsMade));
      await alter(this.run, this.agentNamed(next.agent), next);
      [this.ending, this.solvedAt, this.running] = [undefined, undefined, []];
    }
    [this.hasBegun, this.watch] = [true, watch];
  }

  private leaveTapeIfDue(): void {
    const { boundary, script } = this;
    if (!(boundary instanceof Player) || this.step < (script.leavesTapeAt ?? Infinity)) return;
    boundary.leaveTape();
    boundary.failPending();
  }

  /** Whether to interrupt the cycle before a step of a plan. Unless the replica then stops too, the cycle goes on at once. */
  private breaksAt(step: Span | undefined, plan: Span | undefined): boolean {
    const { script, run } = this;
    const { breaksInPlan } = this.watch;
    const count = ++this.planSteps;
    const place = breaksInPlan && [plan, step].find((each) => isPlan(each) && breaksInPlan(each));
    if (!place && script.sayings.get(this.step)?.halt !== count) return script.halts.has(count);
    script.halts.add(count);
    [this.upcoming, this.isMidStep] = [place, true];
    if (run.isInCommand) this.society.outside.needsTurn = true;
    else run.interrupt();
    return true;
  }

  private hold(): Promise<void> | undefined {
    if (!this.run.isInCommand || !this.hasBegun) return undefined;
    if (!this.upcoming && !this.isInterrupted && !this.watch.isLate?.()) return undefined;
    this.isMidStep = true;
    return this.work.hold();
  }

  private count(): void {
    this.step++;
    this.isMidStep = false;
    this.places = [...this.running, ...this.happening];
    [this.running, this.happening] = [[], []];
  }

  /** Reports a mistake in the program. Returns whether there was none. */
  private async attempt(work: () => Promise<void>): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      for (const each of error.diagnostics) this.output.report(each);
      this.ending = "error";
      return false;
    }
  }
}

/** The steps that a command, a sentence or a world's action comes to have its place too, and are no plans of the user's. */
function isPlan(span: Span | undefined): span is Span {
  const language = span && languageOf(span.source.name);
  return language === "agentspeak" || language === "pddl";
}
