/* What a public society and its agents share: the programs that it has linked, and the rules for calls from the host's code. */
import type { Files } from "../kernel/source.js";
import { LinkedProgram } from "../languages/agentspeak/linked-program.js";
import { AgentSpeak } from "../languages/agentspeak/runtime.js";
import { Society, type SocietyOptions } from "../society/society.js";
import { Driver } from "./driver.js";
import { placed } from "./errors.js";
import { type Features, given, required } from "./features/features.js";
import { Inclusions } from "./inclusions.js";
import { CompiledProgram, parsed, type Program, type ProgramOptions } from "./programs.js";

export interface HostOptions extends SocietyOptions {
  /** Skips the real time that waiting would take. The run is otherwise the same. */
  readonly fast?: boolean | undefined;
  /** Whether a world's exogenous events happen. They do by default. */
  readonly events?: boolean | undefined;
  /** Whether to remember what agents do, so that they can say why. A program that uses `.why` always does. */
  readonly history?: boolean | undefined;
  readonly files?: Files | undefined;
}

export class Host {
  readonly society: Society;
  readonly runtime: AgentSpeak;
  readonly driver: Driver;
  /** How many of the host's listeners are running. */
  listening = 0;
  /** The ways to cancel the goals that listeners have posted, which are yet to begin. */
  readonly unbegun = new Set<() => void>();
  /** The host's own actions, by name. */
  readonly actions = new Map<string, unknown>();
  private readonly inclusions: Inclusions;
  /** The first exception that the host has yet to be given. */
  private thrown: { readonly error: unknown } | undefined = undefined;
  private linked = new WeakMap<CompiledProgram, LinkedProgram>();

  constructor(
    options: HostOptions,
    readonly features: Features,
  ) {
    this.society = new Society(options);
    if (options.history)
      this.reporting(() => required(features.keepHistory, "the history", "english")(this.society));
    this.inclusions = new Inclusions(this.society, features.frontEnds, options.events);
    this.runtime = new AgentSpeak(
      this.society,
      options.files,
      features.dialect,
      this.inclusions.of,
    );
    this.driver = new Driver(this.society, options.fast ?? false, (isAwaited) => {
      this.windUp();
      if (isAwaited) this.rethrow();
    });
  }

  /** A compiled program is linked only the first time, so its includes and functions are those of that time. */
  link(agent: string, program: Program, options?: ProgramOptions): LinkedProgram {
    const compiled = parsed(this.features, agent, program, options);
    let linked = this.linked.get(compiled);
    if (linked) return linked;
    const { language, data } = compiled;
    if (language === "agentspeak") linked = this.runtime.loader.link(data);
    else if (language === "pddl") linked = this.runtime.loader.compilePddl(data.source);
    else (linked = new LinkedProgram()).inclusions.push(this.inclusions.of(data.source, language)!);
    if (compiled === program) this.linked.set(compiled, linked);
    return linked;
  }

  restore(snapshot: unknown, programs: Readonly<Record<string, Program>>): void {
    const { features } = this;
    given(features.snapshots, "snapshots").restore(this.runtime, features.records, snapshot, {
      names: Object.keys(programs),
      compile: (name, file) => {
        const program = programs[name]!;
        const options = program instanceof CompiledProgram ? undefined : { file };
        const compiled = parsed(features, name, program, options);
        return [compiled.data, this.link(name, compiled)];
      },
    });
    // Automatic labels now go on from the snapshot's, so whatever was linked before must be linked again.
    this.linked = new WeakMap();
  }

  /** A listener is called in the middle of a change, so what it asks for waits for the next cycle. */
  soon(work: () => unknown): void {
    if (this.listening > 0) this.society.after(0, work);
    else work();
  }

  betweenCycles(work: () => unknown): void {
    if (this.society.current) this.society.after(0, work);
    else this.soon(work);
  }

  /** Pauses the run, and keeps an exception of the host's own code for its next call, or for the one that is waiting. */
  throwLater(error: unknown): void {
    this.thrown ??= { error };
    this.society.pause();
  }

  /** Throws what has been kept, unless a cycle or a listener is under way. */
  rethrow(): void {
    const { thrown } = this;
    if (!thrown || this.society.current || this.listening > 0) return;
    this.thrown = undefined;
    throw thrown.error;
  }

  /** Once the society has stopped, and no cycle or listener is running, drops every goal. */
  windUp(): void {
    const { society } = this;
    if (!society.isStopped || society.current || this.listening > 0) return;
    for (const mind of society.agents.values()) mind.dropGoals();
    for (const cancel of this.unbegun) cancel();
  }

  /** Every call from the host goes through here, so this is also where its time and its changes to files are noticed. */
  reporting<Result>(work: () => Result): Result {
    this.society.keepUp();
    this.society.outside.turns++;
    try {
      const result = work();
      this.rethrow();
      return result;
    } catch (error) {
      throw placed(error);
    }
  }

  reportingLater<Result>(work: Promise<Result>): Promise<Result> {
    return work.catch((error: unknown) => Promise.reject(placed(error) as Error));
  }
}
