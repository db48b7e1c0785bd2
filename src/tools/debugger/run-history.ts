/* A run so far as plain data, and what a fork of it can do about the outside. */
import { REAL_TIME } from "../replay/boundary.js";
import { encode, type Entry } from "../replay/tape.js";
import type { Script } from "./script.js";

/** A line that a module has logged. `number` counts the run's lines before it. */
export interface Logged {
  readonly step: number;
  readonly number: number;
  readonly text: string;
}

/** All that it takes to play a run again without its modules. It survives `structuredClone`. */
export interface RunHistory {
  readonly script: Script;
  readonly tape: readonly Entry[];
  readonly logged?: readonly Logged[] | undefined;
  readonly steps: number;
}

export function hasModules({ tape }: RunHistory): boolean {
  return tape.some(({ kind }) => kind === "module");
}

/**
 * Whether a fork is to be run from the start, and not played from the tape. Only then has it an outside to go on
 * with. A run that has called anything is run again only in new modules, none of whose actions is unsafe to repeat.
 */
export function isRunAgain(history: RunHistory, hasNewModules: boolean): boolean {
  const { script, tape, steps } = history;
  if (script.isChecked || (script.leavesTapeAt ?? Infinity) <= steps) return false;
  if (!hasModules(history)) return !tape.some(({ kind }) => kind === "call");
  return hasNewModules && !tape.some(isUnsafe);
}

/** Whether the outside has done on one tape just what it did at the start of another. */
export function beginsAlike(tape: readonly Entry[], longer: readonly Entry[]): boolean {
  const [own, others] = [tape, longer].map(dealingsIn) as [Entry[], Entry[]];
  return own.every((entry, at) => encode(entry) === encode(others[at] ?? null));
}

/** The entries about modules' calls, without the moments and the readings of the real clock. */
function dealingsIn(tape: readonly Entry[]): unknown[] {
  const isReading = (entry: Entry | undefined): boolean =>
    entry?.kind === "call" && entry.name === REAL_TIME;
  return tape
    .filter(
      (entry, at) =>
        !/^(wait|file)$/.test(entry.kind) && !isReading(entry) && !isReading(tape[at - 1]),
    )
    .map((entry) => ({ ...entry, at: undefined }));
}

/** A module says so in the outline of an export, or of an object that one has made. */
function isUnsafe(entry: Entry): boolean {
  if (entry.kind === "module")
    return (entry.exports ?? []).some(
      ([, , outline]) => outline?.isRepeatable === false || outline?.unrepeatable !== undefined,
    );
  const value = entry.kind === "return" && "value" in entry.outcome && entry.outcome.value;
  return typeof value === "object" && value !== null && "unrepeatable" in value;
}
