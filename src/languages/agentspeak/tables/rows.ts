/* From the text of a table to its rows of cells. */
import Papa from "papaparse";
import { ProgramError, refuseUndecoded } from "../../../kernel/diagnostic.js";
import { mindMemory } from "../../../kernel/memory.js";
import { type Source, type Span, whole } from "../../../kernel/source.js";
import type { TableOptions } from "./options.js";

export interface Row {
  /** Without the space around them. */
  readonly cells: readonly string[];
  readonly span: Span;
}

/** Where two would do, the earlier is taken: a comma may also be within a number. */
const SEPARATORS = ["\t", ";", ","];
const ROWS_TO_GUESS_BY = 20;
/** The line by which a file tells Excel its separator. */
const DECLARATION = /sep=(.)\n/iy;

/** The rows that are not blank. */
export function readRows(
  source: Source,
  options: TableOptions,
): { rows: Row[]; separator: string } {
  refuseUndecoded(whole(source));
  DECLARATION.lastIndex = 0;
  const declared = DECLARATION.exec(source.text)?.[1];
  const skipped = Math.max(options.skip ?? 0, declared ? 1 : 0);
  const from = skipped > 0 ? source.offset({ line: source.firstLine + skipped, column: 1 }) : 0;
  const text = source.text.slice(from);
  const separator =
    options.separator?.replace("\\t", "\t") ??
    declared ??
    likeliestSeparator(text) ??
    (/\.tsv$/i.test(source.name) ? "\t" : ",");
  const rows: Row[] = [];
  let start = from;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: "\n",
    // Its fast mode miscounts the place of the last row.
    fastMode: false,
    step({ data: cells, errors: [error], meta: { cursor } }) {
      if (error) throw badQuote(source, from + error.index! - 1);
      mindMemory();
      const end = from + cursor - (text[cursor - 1] === "\n" ? 1 : 0);
      let isBlank = true;
      for (let at = 0; at < cells.length; at++)
        if ((cells[at] = cells[at]!.trim()) !== "") isBlank = false;
      if (!isBlank) rows.push({ cells, span: { source, start, end } });
      start = from + cursor;
    },
  });
  return { rows, separator };
}

/** The one that gives most of the first rows the same number of cells; undefined if none gives them several. */
function likeliestSeparator(text: string): string | undefined {
  const scores = SEPARATORS.map((delimiter) => {
    const config = {
      delimiter,
      newline: "\n",
      preview: ROWS_TO_GUESS_BY,
      skipEmptyLines: true,
    } as const;
    const widths = Papa.parse<string[]>(text, config).data.map(({ length }) => length);
    const several = widths.filter((width) => width > 1);
    if (widths[0] === 1 && several.length * 2 <= widths.length) return 0;
    const alike = several.map((width) => several.filter((other) => other === width).length);
    return Math.max(0, ...alike) + (widths[0]! > 1 ? 0.5 : 0);
  });
  const best = Math.max(...scores);
  return best > 0 ? SEPARATORS[scores.indexOf(best)] : undefined;
}

function badQuote(source: Source, start: number): ProgramError {
  return new ProgramError("this quoted cell does not end with a quote", {
    span: { source, start, end: start + 1 },
    fix: 'Close it just before the next separator, and write a quote within it as "".',
  });
}

/** Where a cell is written, or else its row. */
export function spanOfCell({ cells, span }: Row, column: number): Span {
  const line = span.source.text.slice(span.start, span.end);
  let at = -1;
  let next = 0;
  for (const cell of cells.slice(0, column + 1)) {
    if ((at = line.indexOf(cell, next)) < 0) return span;
    next = at + cell.length + 1;
  }
  return cells[column] ? { ...span, start: span.start + at, end: span.start + next - 1 } : span;
}
