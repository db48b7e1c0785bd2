import { readSync, writeSync } from "node:fs";
import { isatty } from "node:tty";
import type { Diagnostic, ProgramError } from "../../kernel/diagnostic.js";
import { causeOf } from "../system-errors.js";
import { colorsFor } from "./colors.js";
import { formatDiagnostic } from "./diagnostics.js";

const STDOUT = 1;
const STDERR = 2;
const BUFFER_SIZE = 1 << 14;
/** In milliseconds. A run that never pauses, and is interrupted, loses no older output. */
const LONGEST_DELAY = 20;

/** Whoever was reading our output, such as `head`, has gone. */
export class OutputClosed extends Error {}

/** Standard output and error. Writes are synchronous, so a long run never piles up its output. */
export class Terminal {
  readonly isInteractive = isatty(STDOUT);
  readonly colors = colorsFor(STDOUT);
  /** Set by a command whose exit code and files still matter when nobody reads its output. */
  outlivesReader = false;
  /** Hears each text that is about to reach the screen, except those of `draw`. */
  beforeOutput: ((text: string) => void) | undefined = undefined;
  private pending = "";
  private due = 0;
  private isAtLineStart = true;

  write(text: string): void {
    if (text === "") return;
    const now = performance.now();
    if (this.pending === "" && !this.isInteractive) setImmediate(() => this.flushOrExit());
    this.pending += text;
    this.isAtLineStart = text.endsWith("\n");
    if (this.isInteractive || this.pending.length >= BUFFER_SIZE || now > this.due) {
      this.flush();
      this.due = now + LONGEST_DELAY;
    }
  }

  endLine(): void {
    if (!this.isAtLineStart) this.write("\n");
  }

  /** Writes a line of its own, whatever the program left unfinished. */
  line(text: string): void {
    this.endLine();
    this.write(`${text}\n`);
  }

  /** Waits for a line from a terminal, in the middle of a run. Undefined if the input has ended. */
  readLine(prompt: string): string | undefined {
    this.endLine();
    this.send(STDOUT, prompt);
    const bytes = Buffer.alloc(1024);
    const count = retrying(() => readSync(0, bytes));
    // The terminal has echoed the end of the line.
    this.beforeOutput?.("\n");
    return count === 0 ? undefined : bytes.toString("utf8", 0, count).trim();
  }

  report(diagnostic: Diagnostic): void {
    if (this.isInteractive) this.endLine();
    this.flush();
    this.send(STDERR, formatDiagnostic(diagnostic, colorsFor(STDERR)));
  }

  /** Says something that is no part of the program's output. */
  note(text: string): void {
    this.flush();
    this.send(STDERR, `${text}\n`);
  }

  reportAll({ diagnostics }: ProgramError): void {
    for (const each of diagnostics) this.report(each);
  }

  flush(): void {
    const text = this.pending;
    this.pending = "";
    this.send(STDOUT, text);
  }

  /** Writes what is no part of any line of output, such as a picture that will be wiped out. */
  draw(text: string): void {
    this.deliver(STDOUT, text);
  }

  private send(descriptor: number, text: string): void {
    if (this.beforeOutput && text !== "" && isatty(descriptor)) this.beforeOutput(text);
    this.deliver(descriptor, text);
  }

  /** Output that cannot be written ends the process. An exception would not do, since a user's module could catch it. */
  private deliver(descriptor: number, text: string): void {
    try {
      writeAll(descriptor, text);
    } catch (error) {
      if (error instanceof OutputClosed && this.outlivesReader) return;
      if (error instanceof OutputClosed) throw error;
      const message = `standard output cannot be written: ${causeOf(error)}`;
      if (descriptor === STDOUT) this.report({ severity: "error", message });
      process.exit(1);
    }
  }

  /** For where nothing would catch `OutputClosed`. */
  flushOrExit(): void {
    try {
      this.flush();
    } catch (error) {
      if (error instanceof OutputClosed) process.exit();
      throw error;
    }
  }
}

function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;)
    written += retrying(() => writeSync(descriptor, bytes, written));
}

function retrying(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EPIPE") throw new OutputClosed();
      if (code !== "EAGAIN") throw error;
      // The other end is not ready, and the descriptor does not block: give it a millisecond.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
