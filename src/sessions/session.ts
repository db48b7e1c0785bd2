/* A program under way, in any language, as the command line, experiments and the studio all drive it. */
import type { Agent } from "../agent/agent.js";
import { eventData } from "../explain/event-data.js";
import { type Diagnostic, nearest, ProgramError } from "../kernel/diagnostic.js";
import type { Limits } from "../kernel/limits.js";
import { type Files, Source } from "../kernel/source.js";
import type { Language } from "../library/languages.js";
import type { Structure } from "../logic/term.js";
import type { Search } from "../search/motivation.js";
import { type RunEnd, Society } from "../society/society.js";

/** Values that take the place of a program's own defaults. Text is a name, and is never parsed. */
export type Parameters = Readonly<Record<string, number | string>>;

export interface SessionOptions {
  readonly files?: Files | undefined;
  /** That of a prompt. */
  readonly language?: Language | undefined;
  /** Whether English can be typed, for which a history is kept unless `history` is false. */
  readonly isTalking?: boolean | undefined;
  readonly history?: boolean | undefined;
  /** Whether an entry at the prompt takes only its own steps, and leaves the rest of the run to a debugger. */
  readonly isStepping?: boolean | undefined;
  /** That of the `Stop` to come, for a language whose files run as they load. */
  readonly steps?: number | undefined;
  readonly seed?: number | undefined;
  /** Pins the date at which the calendar starts, in milliseconds since 1970. */
  readonly date?: number | undefined;
  readonly search?: Search | undefined;
  /** How many actions a deep search weighs. */
  readonly budget?: number | undefined;
  readonly limits?: Partial<Limits> | undefined;
  readonly events?: boolean | undefined;
  readonly fast?: boolean | undefined;
  readonly parameters?: Parameters | undefined;
  /** Whether to show the reasons for a world's steps. */
  readonly why?: boolean | undefined;
  /** Whether to show the trace in place of the usual output. */
  readonly json?: boolean | undefined;
}

/** `step` and `speech` are what the program says; `aside` and `reason` comment on it. */
export type Role = "step" | "speech" | "aside" | "reason";

export interface Output {
  /** Text with its own line ends. */
  write(text: string): void;
  line(text: string, role?: Role, speaker?: string): void;
  report(diagnostic: Diagnostic): void;
  /** Gets an answer from a person, in the middle of a run. */
  readonly ask?: ((prompt: string) => string | undefined) | undefined;
}

export const SILENCE: Output = { write() {}, line() {}, report() {} };

export interface Stop {
  /** A world's steps, or the cycles of all agents together. */
  readonly steps?: number | undefined;
  /** A condition in the program's language. */
  readonly until?: Source | undefined;
}

/** As a command line or a recording has it. */
export interface StopOptions {
  readonly steps?: number | undefined;
  readonly until?: string | undefined;
}

export function stopOf({ steps, until }: StopOptions): Stop {
  return { steps, until: until === undefined ? undefined : new Source("--until", until) };
}

/** `met` is for the stop condition, and `paused` for the count of steps. */
export type Ending = RunEnd | "met";

export interface Session {
  readonly society: Society;
  /** The one that a prompt speaks to. */
  readonly agent: Agent;
  /** Whether its prompt has commands that begin with a colon. */
  readonly takesCommands?: boolean;
  readonly hasExited: boolean;
  readonly exitCode: number;
  /** What a prompt says first, and what it shows before each entry. */
  readonly greeting: string;
  readonly prompt: string;
  load(source: Source): void | Promise<void>;
  run(stop: Stop): Ending | Promise<Ending>;
  /**
   * As `load`, but what takes steps is left to `advance`. Lisp cannot be paused, so before each step
   * that a world takes as it loads, `mayStep` is asked; after a no, the session has exited.
   */
  stage(source: Source, mayStep: () => boolean): void | Promise<void>;
  /**
   * Takes up to so many of a debugger's steps: cycles, a world's steps, commands or sentences.
   * After each it asks `pauses`. The result is undefined unless the run has ended.
   */
  advance(
    count: number,
    pauses: () => boolean,
    stop: Stop,
  ): Ending | undefined | Promise<Ending | undefined>;
  /** Before a snapshot of a run of these sources is restored: starts what that does not hold, such as an environment. */
  prepareToResume?(sources: readonly Source[]): Promise<void>;
  /** After a snapshot has been restored: gives the agents their programs as the files now have them. */
  upgrade?(): void;
  /** Makes `advance` return between steps, if it is waiting for the outside there. */
  interrupt?(): void;
  /** Makes this the agent that a prompt speaks to. */
  turnTo?(agent: Agent): void;
  /** Says what is left to say of a run that has ended so, and stops it. One that was saved may yet go on. */
  conclude(ending: Ending, options?: { readonly isSaved: boolean }): void;
  /** The figures that any run in its language has. */
  figures(): Record<string, number>;
  /** The value of an expression in its language; undefined if it has none. */
  measure(expression: Source): number | undefined;
  /** At a prompt: lets the loaded program get under way. */
  begin?(): Promise<void>;
  /** Whether what was typed is only the start of an entry. */
  isUnfinished(source: Source): boolean;
  enter(source: Source): void | Promise<void>;
  /** At a prompt: the input has ended. */
  end?(): void | Promise<void>;
}

export function societyFor({ seed, date, search, budget, limits, files }: SessionOptions): Society {
  return new Society({
    seed,
    date,
    search,
    files,
    limits: budget === undefined ? limits : { ...limits, deepSearchNodes: budget },
  });
}

/** Shows warnings and what the program writes, or the whole trace. Returns whether more is for the session to show. */
export function show(
  { trace }: Society,
  { json }: SessionOptions,
  output: Output,
  print: (term: Structure) => string,
): boolean {
  trace.subscribe(({ diagnostic }) => output.report(diagnostic), ["warning"]);
  if (json) trace.subscribe((event) => output.line(JSON.stringify(eventData(event, print))));
  else trace.subscribe(({ text }) => output.write(text), ["output"]);
  return !json;
}

/** A parameter that the program never uses is a mistake, since the run would look as if it had. */
export function checkParameters(
  unused: Iterable<string>,
  known: Iterable<string>,
  example: (name: string) => string,
): void {
  for (const name of unused) {
    const guess = nearest(name, known);
    throw new ProgramError(`the program has no parameter ${name}`, {
      fix: guess ? `Did you mean ${guess}?` : `Give it a default, as in ${example(name)}`,
    });
  }
}
