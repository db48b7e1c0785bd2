/* How a table is to be read. A program gives these as an object term, and a host as a JavaScript object. */
import { nearest, ProgramError } from "../../../kernel/diagnostic.js";
import { isBareName } from "../../../logic/names.js";

/** A column's heading, in any case, or its number from 1. */
export type Column = string | number;

export interface TableOptions {
  /** The predicate of the facts. By default, the name of the file. */
  readonly name?: string | undefined;
  /** The columns that are the arguments, in order. By default, all. */
  readonly columns?: readonly Column[] | undefined;
  /** Whether the first row has headings. By default it must, and is refused if it looks like data. */
  readonly header?: boolean | undefined;
  /** How many lines at the top are no part of the table. */
  readonly skip?: number | undefined;
  /** By default, a comma, a semicolon or a tab: whichever makes the rows alike. */
  readonly separator?: string | undefined;
  /** The mark before a fraction. By default, the one that the numbers show. */
  readonly decimal?: "." | "," | undefined;
  /** The columns whose cells are never numbers. */
  readonly text?: readonly Column[] | undefined;
}

const isCount = (value: unknown): value is number => Number.isInteger(value) && Number(value) >= 0;
const areColumns = (value: unknown): boolean =>
  Array.isArray(value) && value.every((each) => typeof each === "string" || isCount(each));
const COLUMNS = "a list of headings or column numbers";

const CHECKS: Readonly<
  Record<keyof TableOptions, readonly [wanted: string, (value: unknown) => boolean]>
> = {
  name: ["a name such as edge", (value) => typeof value === "string" && isPredicateName(value)],
  columns: [COLUMNS, (value) => areColumns(value) && (value as Column[]).length > 0],
  header: ["true or false", (value) => typeof value === "boolean"],
  skip: ["a number of lines", isCount],
  separator: [
    'one character such as ";"',
    (value) => typeof value === "string" && /^([^"\n\r]|\\t)$/.test(value),
  ],
  decimal: ['"." or ","', (value) => value === "." || value === ","],
  text: [COLUMNS, areColumns],
};

export function isPredicateName(name: string): boolean {
  return isBareName(name) && !name.includes(".");
}

export function checkedOptions(given: unknown = {}): TableOptions {
  if (typeof given !== "object" || given === null || Array.isArray(given))
    throw new ProgramError("the options of a table must be an object, such as { header: false }");
  const names = Object.keys(CHECKS);
  for (const [name, value] of Object.entries(given)) {
    if (!names.includes(name)) {
      const guess = nearest(name, names);
      throw new ProgramError(`a table has no option ${name}`, {
        fix: guess ? `Did you mean ${guess}?` : `There are ${names.join(", ")}.`,
      });
    }
    const [wanted, isValid] = CHECKS[name as keyof TableOptions];
    if (value !== undefined && !isValid(value))
      throw new ProgramError(`the option ${name} must be ${wanted}, not ${JSON.stringify(value)}`);
  }
  return given;
}
