/* What a table can mean, but seldom does. Each gives one warning, however many rows it holds of. */
import { type Diagnostic, plural } from "../../../kernel/diagnostic.js";
import type { Term } from "../../../logic/term.js";
import type { DecimalMark } from "./numbers.js";
import { type Row, spanOfCell } from "./rows.js";

/** Excel leaves out empty cells at the ends of some rows, but so does a file that was cut short. */
export function warningsOfShortRows(rows: readonly Row[], width: number): Diagnostic[] {
  const short = rows.filter(({ cells }) => cells.length < width);
  if (short.length === 0) return [];
  const others = short.length > 1 ? `, as in ${plural(short.length - 1, "later row")}` : "";
  const message = `this row has ${short[0]!.cells.length} of ${width} cells, so the rest are empty${others}`;
  return [{ severity: "warning", message, span: short[0]!.span }];
}

/** A text such as `n/a` or `(4)` is greater than every number, so a comparison would go wrong without a word. */
export function warningsOfTextAmongNumbers(
  rows: readonly Row[],
  column: number,
  valueIn: (row: number) => Term,
  mark: DecimalMark,
): Diagnostic[] {
  const numbers = rows.reduce((count, _, at) => count + Number(typeof valueIn(at) === "number"), 0);
  if (numbers === 0) return [];
  // Among numbers, digits that stay a text are a code such as 007.
  const texts = rows.filter(
    ({ cells }, at) => typeof valueIn(at) !== "number" && !/^\+?\d*$/.test(cells[column] ?? ""),
  );
  if (texts.length === 0 || texts.length > numbers) return [];
  const message = `${texts[0]!.cells[column]} is a text, in a column of numbers`;
  const fix = `If it is meant to be, give the option { decimal: "${mark}" }, or { text: [${column + 1}] } for the whole column.`;
  return [{ severity: "warning", message, fix, span: spanOfCell(texts[0]!, column) }];
}

export function warningsOfTotal(rows: readonly Row[]): Diagnostic[] {
  const isTotal = ({ cells }: Row): boolean => /^(grand )?totals?:?$/i.test(cells.find(Boolean)!);
  const last = rows.at(-1);
  if (!last || !isTotal(last) || rows.find(isTotal) !== last) return [];
  return [
    {
      severity: "warning",
      message: "this row of totals is a fact like the others",
      span: last.span,
    },
  ];
}
