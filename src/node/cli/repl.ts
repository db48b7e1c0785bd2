import { createInterface, type Interface } from "node:readline";
import { isatty } from "node:tty";
import { ProgramError } from "../../kernel/diagnostic.js";
import { Source } from "../../kernel/source.js";
import type { Run } from "../../library/runs/run.js";
import { HISTORY_SIZE, readHistory, saveHistory } from "./history.js";
import type { Terminal } from "./terminal.js";

const CONTINUATION = ".. ";

/**
 * Reads entries until the input ends. A mistake in one is reported, and the next is read as usual.
 * Returns false only if piped input met a file that failed to load, or broke off inside an entry.
 */
export async function repl(
  run: Run,
  sources: readonly Source[],
  terminal: Terminal,
): Promise<boolean> {
  const prompt = new Prompt(run, terminal);
  let isWhole = true;
  for (const source of sources)
    if (!(await prompt.attempt(() => run.load([source])))) isWhole = false;
  if (!run.hasExited) await prompt.attempt(() => run.begin());
  if (!run.hasExited && !(await prompt.converse())) isWhole = false;
  if (!run.hasExited) await prompt.attempt(() => run.prompt.end?.());
  terminal.endLine();
  return isWhole || prompt.isPerson;
}

class Prompt {
  readonly isPerson: boolean;
  private entry = "";
  private lineNumber = 1;
  private isClosed = false;

  constructor(
    private readonly run: Run,
    private readonly terminal: Terminal,
  ) {
    this.isPerson = isatty(0) && terminal.isInteractive;
  }

  async attempt(work: () => void | Promise<void>): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      this.terminal.reportAll(error);
      return false;
    }
  }

  /** Returns whether the input ended between entries. */
  async converse(): Promise<boolean> {
    const { run, terminal, isPerson } = this;
    const lines = this.openLines();
    if (isPerson) terminal.line(terminal.colors.dim(run.prompt.greeting));
    this.show(lines);
    for await (const line of lines) {
      this.entry += `${line}\n`;
      if (!run.prompt.isUnfinished(this.source())) await this.enter();
      if (run.hasExited) break;
      this.show(lines);
    }
    lines.close();
    if (isPerson && !run.hasExited) terminal.write("\n");
    return this.entry === "" || this.enter();
  }

  private openLines(): Interface {
    const lines = createInterface({
      input: process.stdin,
      ...(this.isPerson && {
        output: process.stdout,
        history: readHistory(),
        historySize: HISTORY_SIZE,
      }),
      terminal: this.isPerson,
      crlfDelay: Infinity,
    });
    lines.on("history", saveHistory);
    lines.on("close", () => (this.isClosed = true));
    lines.on("SIGINT", () => {
      const isEmpty = this.entry === "" && lines.line === "";
      this.entry = "";
      lines.write(null, { ctrl: true, name: "e" });
      lines.write(null, { ctrl: true, name: "u" });
      this.terminal.write(isEmpty ? "Ctrl-D leaves.\n" : "\n");
      this.show(lines);
    });
    return lines;
  }

  private source(): Source {
    return new Source("input", this.entry, this.isPerson ? 1 : this.lineNumber);
  }

  private async enter(): Promise<boolean> {
    const source = this.source();
    this.lineNumber += this.entry.split("\n").length - 1;
    this.entry = "";
    // Out of raw mode, Ctrl-C can stop an entry that runs for long.
    if (this.isPerson) process.stdin.setRawMode(false);
    return this.attempt(() => this.run.enter(source));
  }

  private show(lines: Interface): void {
    if (this.isPerson) this.terminal.endLine();
    this.terminal.flush();
    if (!this.isPerson || this.isClosed) return;
    process.stdin.setRawMode(true);
    lines.setPrompt(this.entry === "" ? this.run.prompt.text() : CONTINUATION);
    lines.prompt(true);
  }
}
