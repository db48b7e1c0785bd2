/* Which cells are numbers. Spreadsheets write them in the manner of their user's country. */
import { ProgramError } from "../../../kernel/diagnostic.js";
import { type Row, spanOfCell } from "./rows.js";

export type DecimalMark = "." | ",";

/** No leading zero or plus sign, which codes and telephone numbers have. An exponent needs a fraction or a sign: 12E3 is a code. */
function numeral(mark: DecimalMark, grouping: string): RegExp {
  const whole = String.raw`(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[${grouping}\u00a0\u202f]\d{3})+)`;
  return new RegExp(
    String.raw`^[-−]?(?:${whole}(?:[eE][+-]\d+)?|${whole}?[${mark}]\d+(?:[eE][+-]?\d+)?)$`,
  );
}

const NUMERALS = { ".": numeral(".", ","), ",": numeral(",", ".") };
const HAS_MARK = /^[-−]?[\d\u00a0\u202f]*[.,]\d/;
/** Too like a network address to tell how the other cells write numbers. */
const ADDRESS = /^\d+(?:\.\d+){3}$/;

/** Undefined for text, and for a whole number with more digits than can be kept, such as an account's. */
export function numberIn(cell: string, mark: DecimalMark): number | undefined {
  if (!NUMERALS[mark].test(cell)) return undefined;
  const plain = cell.replace(/[^\deE+-]/g, (each) =>
    each === mark ? "." : each === "−" ? "-" : "",
  );
  const value = Number(plain);
  return (/[.e]/i.test(plain) ? Number.isFinite(value) : Number.isSafeInteger(value))
    ? value + 0
    : undefined;
}

/** The mark that the numbers in these columns show. Throws if they could be read in two ways. */
export function decimalMarkOf(
  rows: readonly Row[],
  columns: readonly number[],
  separator: string,
): DecimalMark {
  const first: Partial<Record<DecimalMark | "either", readonly [Row, number]>> = {};
  for (const row of rows)
    for (const column of columns) {
      const cell = row.cells[column] ?? "";
      if (!HAS_MARK.test(cell) || ADDRESS.test(cell)) continue;
      const [hasPoint, hasComma] = [NUMERALS["."].test(cell), NUMERALS[","].test(cell)];
      // Where commas separate cells, a point is decimal; where semicolons do, it may group thousands.
      const isInDoubt = hasPoint && hasComma && (separator !== "," || cell.includes(","));
      if (hasPoint || hasComma)
        first[isInDoubt ? "either" : hasPoint ? "." : ","] ??= [row, column];
    }
  const [point, comma, either] = [first["."], first[","], first.either];
  // Between commas, "1,5" may as well be a list.
  const doubtful = comma ? (point ?? separator === ",") && comma : !point && either;
  if (!doubtful) return comma ? "," : ".";
  const [row, column] = doubtful;
  throw new ProgramError(`it is not clear which number ${row.cells[column]} is`, {
    span: spanOfCell(row, column),
    fix: `Give the option { decimal: "." } or { decimal: "," }, or { text: [${column + 1}] } if this column has no numbers.`,
    notes: point && [{ message: "this has a decimal point", span: spanOfCell(...point) }],
  });
}
