/* What checkpoints and commits hold. All the names here are part of the format of stores. */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Snapshot } from "../../society/snapshots/snapshot.js";
import type { Export, Outline } from "../replay/stand-ins.js";

export const FORMAT = 1;

/** Something that the outside has done to the society. Its kind names the handler that is given its data. */
export type Input = readonly [kind: string, data: unknown];

/** A call of a user's code: what tells it from others, what came of it, and the inputs that it made meanwhile. */
export type Call = [signature: string, outcome: string, inputs: Input[]];

/** What a program has learnt of the file system, under a key for the question. Undefined stands for nothing. */
export type FileAnswer = readonly [key: string, answer?: unknown];

/** The key and the text of the state that one of a user's objects keeps for itself. */
export type OwnStateText = readonly [key: string, text: string];

export interface Commit {
  /** The real time, in milliseconds since 1970. */
  readonly date: number;
  /** In order. Those of the kind `at` say how many cycles ran, and how far the clock moved, between the others. */
  readonly inputs: readonly Input[];
  /** In order. A replay comes to each by itself. */
  readonly calls: readonly Call[];
  /** Only those that have changed. */
  readonly states: readonly OwnStateText[];
}

/** The host's code, as far as a replay must know it. */
export type HostCode = Readonly<
  Partial<Record<"actions" | "functions" | "agentClasses" | "artifacts", readonly Export[]>>
>;

/** A call whose promise has not settled. */
export interface PendingCall {
  readonly number: number;
  /** For an action: its key, and whether it is a repeat. */
  readonly key: string | undefined;
  readonly isRepeat: boolean | undefined;
  /** For an environment's action: the environment's number, and the agent. */
  readonly world: number | undefined;
  readonly agent: string | undefined;
}

export interface Checkpoint {
  readonly format: number;
  readonly date: number;
  /** Undefined once a run has gone on without being kept. */
  readonly snapshot: Snapshot | undefined;
  /** Whether the process closed the store with this checkpoint, and so did nothing after it. */
  readonly isFinal: boolean;
  /** The process that wrote it and the commits after it. By this a reader can tell a crash from a run, and take no lock. */
  readonly writer: { readonly host: string; readonly pid: number };
  readonly hostCode: HostCode;
  readonly environments: readonly Outline[];
  readonly hasArtifacts: boolean;
  /** Whether a world's exogenous events happen. */
  readonly events: boolean | undefined;
  /** Where modules are looked for. */
  readonly project: { readonly name: string; readonly sourcePath: readonly string[] } | undefined;
  readonly files: readonly FileAnswer[];
  /** Whether the files that agents write are part of the run's state. */
  readonly keepsFiles: boolean;
  readonly pending: readonly PendingCall[];
}

export function damage(store: string, cause: string): ProgramError {
  return new ProgramError(`${store} is damaged: ${cause}`, {
    fix: "It has not been changed. Put a backup in its place.",
  });
}

export function checkFormat(store: string, format: number): void {
  if (format > FORMAT)
    throw new ProgramError(
      `${store} is in format ${format}, and this version of Conatus reads format ${FORMAT}`,
      { fix: "Open it with a newer version." },
    );
  if (format !== FORMAT) throw damage(store, "it has no format");
}

export function parse<Value extends Commit | Checkpoint>(store: string, text: string): Value {
  try {
    return JSON.parse(text) as Value;
  } catch {
    throw damage(store, "it has a record that is not JSON");
  }
}
