/* A CSV file as a program of facts, one for each row. A cell is a number or a text, and never code. */
import { nearest, plural, ProgramError } from "../../../kernel/diagnostic.js";
import type { Source } from "../../../kernel/source.js";
import { functor, Structure, type Term, text } from "../../../logic/term.js";
import { oncePerSource } from "../../../program/parsing.js";
import type { Call, Item, Program } from "../../../program/program.js";
import { decimalMarkOf, numberIn } from "./numbers.js";
import { checkedOptions, type Column, isPredicateName, type TableOptions } from "./options.js";
import { readRows, type Row, spanOfCell } from "./rows.js";
import { warningsOfShortRows, warningsOfTextAmongNumbers, warningsOfTotal } from "./warnings.js";

const NO_CALLS: readonly Call[] = [];

const readingsOf = /* @__PURE__ */ oncePerSource(() => new Map<string, Program>());

/** Throws for the first mistake. */
export function readTable(source: Source, namespace: string, given?: unknown): Program {
  const options = checkedOptions(given);
  const [readings, key] = [readingsOf(source), JSON.stringify([namespace, options])];
  if (!readings.has(key)) readings.set(key, programOf(source, namespace, options));
  return readings.get(key)!;
}

function programOf(source: Source, namespace: string, options: TableOptions): Program {
  const name = options.name ?? nameOf(source);
  const { rows: all, separator } = readRows(source, options);
  if (all.length === 0 && options.header === false) return { source, items: [], diagnostics: [] };
  if (all.length === 0) throw new ProgramError(`${source.name} is empty: it has not even a header`);
  const header = options.header === false ? undefined : all[0]!;
  const rows = header ? all.slice(1) : all;
  if (header && options.header === undefined) checkHeader(header, rows);
  const width = all[0]!.cells.length;
  refuseLongRows(rows, width);
  const find = (column: Column): number => positionOf(column, header, width);
  const columns = options.columns?.map(find) ?? usedColumns(all, header !== undefined);
  const texts = options.text?.map(find) ?? [];
  const numeric = columns.filter((each) => !texts.includes(each));
  const mark = options.decimal ?? decimalMarkOf(rows, numeric, separator);
  const asText = remembering((cell) => text(cell.normalize()));
  const asValue = remembering((cell) => numberIn(cell, mark) ?? asText(cell));
  const readers = columns.map((each) => (texts.includes(each) ? asText : asValue));
  const predicate = functor(name, columns.length, namespace);
  const items = rows.map(({ cells, span }): Item => {
    const args = columns.map((column, at) => readers[at]!(cells[column] ?? ""));
    return { kind: "fact", form: new Structure(predicate, args), span, calls: NO_CALLS };
  });
  const diagnostics = [
    ...warningsOfShortRows(rows, Math.max(...columns) + 1),
    ...(options.decimal ? [] : columns).flatMap((column, at) =>
      warningsOfTextAmongNumbers(rows, column, (row) => items[row]!.form.args[at]!, mark),
    ),
    ...warningsOfTotal(rows),
  ];
  return { source, items, diagnostics };
}

/** Equal cells share one term. */
function remembering(termFor: (cell: string) => Term): (cell: string) => Term {
  const terms = new Map<string, Term>();
  return (cell) => {
    let term = terms.get(cell);
    if (term === undefined) terms.set(cell, (term = termFor(cell)));
    return term;
  };
}

/** `Q3 Sales.csv` gives `q3_sales`. */
function nameOf({ name: path }: Source): string {
  const name = folded(path.replace(/^.*[\\/]|\.[^.\\/]*$/g, ""));
  if (isPredicateName(name)) return name;
  throw new ProgramError(`the facts of ${path} cannot be named after it`, {
    fix: "Give an option such as { name: row }.",
  });
}

function folded(name: string): string {
  return (
    name
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  ).join("_");
}

/** To take data or a title for the header would lose a fact without a word. */
function checkHeader(header: Row, rows: readonly Row[]): void {
  const { cells, span } = header;
  const filled = ({ cells }: Row): number => cells.filter(Boolean).length;
  if (rows.length > 0 && filled(header) === 1 && rows.slice(0, 5).some((row) => filled(row) > 1)) {
    const next = rows.find((row) => filled(row) > 1)!;
    const lines = span.source.position(next.span.start).line - span.source.firstLine;
    throw new ProgramError("this looks like a title, and not the headings of the columns", {
      span,
      fix: `Give the option { skip: ${lines} } to pass over it, or { header: true } if it is the header.`,
    });
  }
  const headings = new Set(cells.filter(Boolean));
  const isHeading = (cell: string): boolean => headings.has(cell);
  const repeat = rows.find((row) => row.cells.some(isHeading));
  const repeated = repeat?.cells.findIndex(isHeading);
  const column = repeat
    ? cells.indexOf(repeat.cells[repeated!]!)
    : cells.findIndex((cell) => /^[-−+]?[\d.,:/-]*\d$/.test(cell));
  if (column < 0) return;
  throw new ProgramError(
    `the first row should have headings, but ${cells[column]} looks like data`,
    {
      span: spanOfCell(header, column),
      fix: "Give the option { header: false } if the row is data, or { header: true } if it is not.",
      notes: repeat && [{ message: "it is also here", span: spanOfCell(repeat, repeated!) }],
    },
  );
}

function refuseLongRows(rows: readonly Row[], width: number): void {
  const isExtra = (cell: string, at: number): boolean => at >= width && cell !== "";
  const long = rows.find(({ cells }) => cells.length > width && cells.some(isExtra));
  if (!long) return;
  throw new ProgramError(
    `this row has ${plural(long.cells.length, "cell")}, but the first has ${width}`,
    {
      span: spanOfCell(long, long.cells.findIndex(isExtra)),
      fix: "Put a cell that holds the separator between double quotes.",
    },
  );
}

/** A sheet often has blank columns at its edges. Only a header tells one in between from a column that lacks values. */
function usedColumns(rows: readonly Row[], hasHeader: boolean): number[] {
  const all = [...rows[0]!.cells.keys()];
  const used = all.filter((column) => rows.some(({ cells }) => cells[column]));
  return hasHeader ? used : all.slice(used[0], used.at(-1)! + 1);
}

function positionOf(column: Column, header: Row | undefined, width: number): number {
  if (typeof column === "number") {
    if (column >= 1 && column <= width) return column - 1;
    throw new ProgramError(`there is no column ${column}: they are numbered from 1 to ${width}`);
  }
  if (!header)
    throw new ProgramError(`there is no column ${column}, since the table has no header`, {
      fix: "Give its number, from 1.",
    });
  const { cells, span } = header;
  const headings = cells.includes(column) ? cells : cells.map(folded);
  const wanted = cells.includes(column) ? column : folded(column);
  const at = wanted === "" ? -1 : headings.indexOf(wanted);
  if (at >= 0 && at === headings.lastIndexOf(wanted)) return at;
  const notes = [{ message: "these are the headings", span }];
  if (at >= 0)
    throw new ProgramError(`several columns are headed ${column}`, {
      fix: "Give its number, from 1.",
      notes,
    });
  const guess = nearest(wanted, headings);
  throw new ProgramError(`there is no column ${column}`, {
    fix: guess && `Did you mean ${guess}?`,
    notes,
  });
}
