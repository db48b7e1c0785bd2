import type { Agent } from "../../agent/agent.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Files, Source, type Span } from "../../kernel/source.js";
import type { TraceEvent } from "../../kernel/trace.js";
import { restoreRun, saveRun } from "../../library/runs/saving.js";
import type { Pace } from "../../pictures/pace.js";
import type { Snapshot } from "../../society/snapshots/snapshot.js";
import type { Boundary } from "../replay/boundary.js";
import { Run } from "../../library/runs/run.js";
import type { Ending, Output, RunSettings, Stop } from "../../library/runs/settings.js";
import type { Society } from "../../society/society.js";
import type { Player, TapePosition } from "../replay/player.js";

export interface Saying {
  readonly text: string;
  /** The agent that hears it, which by default is the first. */
  readonly agent?: string | undefined;
  /** Whether the text is in English rather than in the program's language. */
  readonly isEnglish?: boolean | undefined;
}

/** All that decides a run, besides the outside. */
export interface Script {
  readonly paths: readonly string[];
  readonly options: RunSettings;
  readonly stop: Stop;
  /** Whether it comes from a recording, so that the run is checked against the outputs and digests on the tape. */
  readonly isChecked: boolean;
  /** What the user has said, by the step that it followed. If the run had ended by then, its clock may have run on. */
  readonly sayings: Map<number, Saying & { readonly hadEnded: boolean }>;
}

export type Foresight = TraceEvent<"decision" | "planned"> & { readonly step: number };

/** A replica as it was after one of its steps. */
export interface Checkpoint {
  readonly step: number;
  readonly snapshot: Snapshot;
  readonly position: TapePosition;
  readonly places: Replica["places"];
  readonly foresight: Replica["foresight"];
}

/** One copy of a run. It only goes forwards, and every copy of one script passes through the same states. */
export class Replica {
  /** How many steps it has taken. */
  step = 0;
  /** The places that the last step ran, the most telling one first. */
  places: (Span | undefined)[] = [];
  ending: Ending | "error" | undefined = undefined;
  /** Each agent's latest search. */
  readonly foresight = new Map<string | undefined, Foresight>();
  readonly society: Society;
  /** Whether what happens now belongs to the next step. */
  hasBegun = false;
  /** It is made when the replica is first played for someone to watch. */
  pace: Pace | undefined = undefined;
  private isLoaded = false;
  private running: (Span | undefined)[] = [];

  private constructor(
    readonly run: Run,
    private readonly script: Script,
    private readonly output: Output,
  ) {
    const { trace } = (this.society = run.society);
    // The steps within a command or a sentence are the runtime's, and the first place is the user's.
    trace.onStep = (step, plan) => void (this.running[0] || (this.running = [step, plan]));
    trace.subscribe(
      (event) => {
        if (event.kind !== "action-started")
          this.foresight.set(event.agent, { ...event, step: this.step + 1 });
        if (event.kind !== "planned") this.running.push(event.span);
      },
      ["decision", "planned", "action-started"],
    );
  }

  /** Makes a replica that has loaded nothing yet. */
  static async open(
    script: Script,
    boundary: Boundary,
    files: Files,
    given: Output,
    history: boolean,
  ): Promise<Replica> {
    const output = script.isChecked ? boundary.watching(given) : given;
    const options = { ...script.options, files, history, allowsEnglish: true, isStepping: true };
    const run = await Run.open(script.paths, options, output);
    boundary.attach(run.society, script.isChecked);
    return new Replica(run, script, given);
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
  }

  /** Returns undefined where the run cannot be saved, as while its environment has a timer set. */
  checkpoint({ position }: Player): Checkpoint | undefined {
    const { step, places, ending } = this;
    if (!position || ending || !this.isLoaded) return undefined;
    try {
      const snapshot = saveRun(this.run, []);
      return { step, snapshot, position, places, foresight: new Map(this.foresight) };
    } catch (error) {
      if (error instanceof ProgramError) return undefined;
      throw error;
    }
  }

  /** The replica must have loaded its program, since that starts its environment. */
  restore({ step, snapshot, position, places, foresight }: Checkpoint, player: Player): void {
    restoreRun(this.run, snapshot);
    player.seek(position);
    this.step = step;
    this.places = places;
    for (const [agent, search] of foresight) this.foresight.set(agent, search);
  }

  /** Takes steps until `target`, until `pauses` says so after one, or until the run ends or is interrupted. */
  async advance(target: number, pauses: () => boolean = () => false): Promise<void> {
    const { run, script } = this;
    let isPaused = false;
    const stepped = (): boolean => (
      this.count(),
      (isPaused = pauses()) || script.sayings.has(this.step) || this.step >= target
    );
    while (this.isLoaded && this.step < target && !isPaused) {
      const [from, saying] = [this.step, script.sayings.get(this.step)];
      const isSound = await this.attempt(async () => {
        if (!saying) this.ending = await run.advance(script.stop, stepped);
        else if (saying.hadEnded) await run.advance(script.stop, () => true);
      });
      if (saying) await this.say(saying);
      if (saying || !isSound) stepped();
      if (this.step === from) return;
      if (this.ending || !(saying || script.sayings.has(this.step))) return;
    }
  }

  /** Goes to a step that the run has reached before, through any errors and endings on the way. */
  async catchUp(target: number): Promise<void> {
    for (let from = -1; from < this.step && this.step < target; await this.advance(target))
      from = this.step;
  }

  async say({ text, agent, isEnglish = false }: Saying): Promise<void> {
    if (!this.isLoaded) return;
    const source = new Source("said", `${text}\n`);
    const hearer = this.agentNamed(agent);
    if (hearer) this.run.language.turnTo?.(hearer);
    await this.attempt(() => this.run.address(source, isEnglish));
    this.ending = undefined;
    this.running = [];
  }

  private count(): void {
    this.step++;
    this.places = this.running;
    this.running = [];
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
