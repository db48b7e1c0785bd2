import { distance } from "fastest-levenshtein";
import { type Span, spanLocation } from "./source.js";

/** A second place that bears on a diagnostic. */
export interface Note {
  readonly message: string;
  readonly span: Span;
}

/** Why a run that went on after a warning may not have done all that its program says. */
export type Trouble = "over-limit" | "cut-off" | "unhandled-failure" | "stuck";

export interface Details {
  /** For a warning: whether the code that it is about cannot work at all. */
  readonly isFatalIfReached?: boolean | undefined;
  readonly span?: Span | undefined;
  /** What to change, where that is plain. */
  readonly fix?: string | undefined;
  readonly notes?: readonly Note[] | undefined;
  /** An experiment keeps a run with such a warning out of its statistics. */
  readonly trouble?: Trouble | undefined;
}

export interface Diagnostic extends Details {
  readonly severity: "error" | "warning";
  readonly message: string;
}

/** A mistake in the user's program. Any other exception is a bug in Conatus. */
export class ProgramError extends Error {
  diagnostic: Diagnostic;
  /** Other mistakes that were found at the same time. */
  others: readonly Diagnostic[] = [];

  constructor(message: string, details: Details = {}) {
    super(message);
    this.name = "ProgramError";
    this.diagnostic = { severity: "error", message, ...details };
  }

  get diagnostics(): Diagnostic[] {
    return [this.diagnostic, ...this.others];
  }

  /** Gives the error a place, if it has none yet. The innermost caller knows best. */
  locate(span: Span | undefined): this {
    if (!this.diagnostic.span) this.diagnostic = { ...this.diagnostic, span };
    return this;
  }

  note(message: string, span: Span | undefined): this {
    if (!span) return this;
    const notes = [...(this.diagnostic.notes ?? []), { message, span }];
    this.diagnostic = { ...this.diagnostic, notes };
    return this;
  }
}

/** On one line: place, cause and fix. */
export function describe({ message, span, fix }: Diagnostic): string {
  return `${span ? `${spanLocation(span)}: ` : ""}${message}${fix ? `. ${fix}` : ""}`;
}

/** Throws the mistakes together, if there are any. */
export function throwAll([first, ...others]: readonly Diagnostic[]): void {
  if (first) throw Object.assign(new ProgramError(first.message, first), { others });
}

/** Runs `work`, placing at `span` any mistake that has no place of its own. */
export function locating<Result>(span: Span | undefined, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof ProgramError ? error.locate(span) : error;
  }
}

/** For a name or a string. A decoder leaves U+FFFD where bytes were not UTF-8, which matters nowhere else. */
export function refuseUndecoded({ source, start, end }: Span): void {
  const at = source.isUndecoded ? source.text.slice(start, end).indexOf("\uFFFD") : -1;
  if (at >= 0)
    throw new ProgramError("the bytes here are not UTF-8", {
      span: { source, start: start + at, end: start + at + 1 },
      fix: "Save the file with the encoding UTF-8.",
    });
}

/** The known name that `name` is most likely a misspelling of. */
export function nearest(name: string, known: Iterable<string>): string | undefined {
  let best: string | undefined;
  let least = Math.min(3, Math.floor(name.length / 3)) + 1;
  for (const candidate of known) {
    let edits = distance(name, candidate);
    if (edits > 1 && edits <= least && hasSwap(name, candidate, edits)) edits--;
    if (edits < least && edits > 0) [best, least] = [candidate, edits];
  }
  return best;
}

/** Whether two of the edits between the names are one slip: neighbouring letters in the wrong order. */
function hasSwap(name: string, candidate: string, edits: number): boolean {
  for (let at = 1; at < name.length; at++) {
    const swapped = name.slice(0, at - 1) + name[at]! + name[at - 1]! + name.slice(at + 1);
    if (distance(swapped, candidate) === edits - 2) return true;
  }
  return false;
}

/** `1 argument`, `2 arguments`. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** What was thrown, for a message. A user's code may throw an object that cannot be made a string. */
export function describeThrown(thrown: unknown): string {
  try {
    return String(thrown);
  } catch {
    return "an object";
  }
}
