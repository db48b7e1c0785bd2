import { stripVTControlCharacters } from "node:util";
import type { Terminal } from "../terminal.js";
import { widthOf } from "./columns.js";

/**
 * Lines that stay beneath all other output, and are redrawn in place. The cursor rests below them, and no mode of the
 * terminal is changed, so there is nothing to restore however the process ends, and the output stays in the scrollback.
 */
export class Footer {
  private lines: readonly string[] = [];
  /** The widths of the lines that are on the screen now. */
  private shown: readonly number[] = [];
  /** The width of the line that other output has left unfinished. */
  private column = 0;
  private isDue = false;
  private readonly releases: (() => void)[] = [];

  constructor(private readonly terminal: Terminal) {
    terminal.beforeOutput = (text) => this.makeWayFor(text);
    this.releases.push(() => (terminal.beforeOutput = undefined));
    // A user's module prints through these.
    for (const stream of [process.stdout, process.stderr].filter(({ isTTY }) => isTTY)) {
      const write = stream.write.bind(stream) as (...args: unknown[]) => boolean;
      stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
        this.makeWayFor(typeof chunk === "string" ? chunk : Buffer.from(chunk).toString());
        return write(chunk, ...rest);
      };
      this.releases.push(() => (stream.write = write));
    }
  }

  show(lines: readonly string[]): void {
    if (lines.join("\n") !== this.lines.join("\n")) this.isDue = true;
    this.lines = lines;
    this.refresh();
  }

  /** Brings the lines back, if other output has pushed them off. */
  refresh(): void {
    if (!this.isDue) return;
    this.isDue = false;
    const start = this.shown.length > 0 ? this.toFirstLine() : this.column > 0 ? "\n" : "";
    // Each line is written over the old one, since clearing first would flicker.
    this.terminal.draw(`${start}${this.lines.map((line) => `${line}\x1b[K\n`).join("")}\x1b[J`);
    this.shown = this.lines.map((line) =>
      widthOf(stripVTControlCharacters(line).replaceAll("  \b\b", "")),
    );
  }

  /** Leaves the lines where they are, as ordinary output. */
  release(): void {
    this.refresh();
    for (const release of this.releases) release();
  }

  private makeWayFor(text: string): void {
    if (this.shown.length > 0) {
      const back = this.column > 0 ? `\x1b[A\x1b[${(this.column % this.columns) + 1}G` : "";
      this.terminal.draw(`${this.toFirstLine()}\x1b[J${back}`);
      this.shown = [];
    }
    this.isDue = this.lines.length > 0;
    const start = text.lastIndexOf("\n") + 1;
    this.column =
      (start > 0 ? 0 : this.column) + widthOf(stripVTControlCharacters(text.slice(start)));
  }

  /** Lines wrap if the window has been narrowed since they were drawn. */
  private toFirstLine(): string {
    const rows = this.shown.reduce(
      (sum, width) => sum + Math.max(1, Math.ceil(width / this.columns)),
      0,
    );
    return `\r\x1b[${rows}A`;
  }

  private get columns(): number {
    return process.stdout.columns || 80;
  }
}
