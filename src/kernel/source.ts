export interface Position {
  /** Counted from 1. */
  readonly line: number;
  /** Counted from 1. */
  readonly column: number;
}

/** A named text. Line ends become `\n` and a byte-order mark goes, so no reader meets either. */
export class Source {
  readonly text: string;
  /** Whether it has the mark of bytes that were not UTF-8. */
  readonly isUndecoded: boolean;
  private lazyLineStarts: number[] | undefined;

  constructor(
    readonly name: string,
    text: string,
    /** The number of its first line, where it is a piece of a longer input. */
    readonly firstLine = 1,
  ) {
    this.text = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    this.isUndecoded = text.includes("\uFFFD");
  }

  /** So that Node does not print the whole text with an error that refers to it. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Source(${this.name})`;
  }

  private get lineStarts(): number[] {
    return (this.lazyLineStarts ??= [
      0,
      ...Array.from(this.text.matchAll(/\n/g), (end) => end.index + 1),
    ]);
  }

  /** Without its end. Empty if there is no such line. */
  line(number: number): string {
    const [start, next] = [0, 1].map((offset) => this.lineStarts[number - this.firstLine + offset]);
    return start === undefined ? "" : this.text.slice(start, next && next - 1);
  }

  /** The nearest to a position that there is. */
  offset({ line, column }: Position): number {
    return (
      (this.lineStarts[line - this.firstLine] ?? this.text.length) +
      Math.min(column - 1, this.line(line).length)
    );
  }

  position(offset: number): Position {
    let low = 0;
    let high = this.lineStarts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.lineStarts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + this.firstLine, column: offset - this.lineStarts[low]! + 1 };
  }
}

/** The characters of a source from `start` up to, but not including, `end`. */
export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

export function whole(source: Source): Span {
  return { source, start: 0, end: source.text.length };
}

export function spanText({ source, start, end }: Span): string {
  return source.text.slice(start, end);
}

/** `file:line:column`, as editors and terminals link it. */
export function spanLocation({ source, start }: Span): string {
  const { line, column } = source.position(start);
  return `${source.name}:${line}:${column}`;
}

/** A span as plain data. */
export interface Place extends Position {
  readonly file: string;
  readonly endLine: number;
  /** Of the first character after it. */
  readonly endColumn: number;
}

export function placeOf({ source, start, end }: Span): Place {
  const last = source.position(end);
  return {
    file: source.name,
    ...source.position(start),
    endLine: last.line,
    endColumn: last.column,
  };
}

export const MODULE_EXTENSIONS = [".ts", ".js", ".mts", ".mjs"];

/** The path without its extension, if that is a module's. */
export function moduleStem(path: string): string | undefined {
  const extension = MODULE_EXTENSIONS.find((each) => path.endsWith(each));
  return extension && path.slice(0, -extension.length);
}

/** Whether a file's name is that of a table, whose rows are facts. */
export function isTable(path: string): boolean {
  return /\.[ct]sv$/i.test(path);
}

/** File access, which the host hands down: the runtime itself opens nothing. */
export interface Files {
  /** The file at `path`, taken relative to the file `from`; undefined if there is none. */
  read(path: string, from?: Source): Source | undefined;
  /** The paths of all the files under a folder. */
  list?(folder: string): string[];
  /** May refuse, with a `ProgramError`. */
  write?(path: string, text: string, writer?: "host" | "agent"): void;
  /** Where files last no longer than the process: the texts that agents have written, by path, for a snapshot. */
  save?(): ReadonlyMap<string, string>;
  /** Takes these in place of all that agents have written. */
  restore?(saved: ReadonlyMap<string, string>): void;
  /** The exports of the `.ts` or `.js` module at a path that lacks its extension; undefined if there is none. */
  import?(path: string, from?: Source): Readonly<Record<string, unknown>> | undefined;
}
