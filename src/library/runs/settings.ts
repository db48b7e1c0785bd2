/* What a caller gives to a run of files: its settings, a place for its output, and when to stop. */
import type { Diagnostic } from "../../kernel/diagnostic.js";
import { Source } from "../../kernel/source.js";
import type { RunEnd, SocietyOptions } from "../../society/society.js";
import type { Language } from "../languages.js";

/** Values that take the place of a program's own defaults. A string is a name, and is never parsed. */
export type Parameters = Readonly<Record<string, number | string>>;

export interface RunSettings extends SocietyOptions {
  /** The language of a prompt that has no files. With files, `english` starts the prompt in English. */
  readonly language?: Language | undefined;
  /** Whether English can be typed, even though none of the files is in English. */
  readonly allowsEnglish?: boolean | undefined;
  /** A run with English keeps a history, so that agents can say why, unless this is false. */
  readonly history?: boolean | undefined;
  /** Whether a debugger steps the run. Loading a file or typing an entry then runs as little as it can. */
  readonly isStepping?: boolean | undefined;
  /** The `steps` of the run's `Stop`. SNePSLOG needs them in advance, since its files run as they load. */
  readonly steps?: number | undefined;
  /** How many actions a deep search weighs. */
  readonly budget?: number | undefined;
  /** Whether a world's exogenous events happen. They do by default. */
  readonly events?: boolean | undefined;
  /** Skips the real time that waiting would take. */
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
  /** Writes text that has its own line ends. */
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

/** A `Stop` in the form that a command line or a recording gives it. */
export interface StopOptions {
  readonly steps?: number | undefined;
  readonly until?: string | undefined;
}

export function stopOf({ steps, until }: StopOptions): Stop {
  return { steps, until: until === undefined ? undefined : new Source("--until", until) };
}

/** A run is `met` when its stop condition holds, and `paused` when it has used up its steps. */
export type Ending = RunEnd | "met";
