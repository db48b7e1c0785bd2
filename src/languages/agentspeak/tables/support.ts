/* Tables are reached only through a dialect, so that a bundle can do without their parser. */
import { ProgramError } from "../../../kernel/diagnostic.js";
import type { readTable } from "./table.js";

export interface TableSupport {
  readonly readTable?: typeof readTable;
}

export function tableReaderOf(dialect: TableSupport): typeof readTable {
  if (dialect.readTable) return dialect.readTable;
  throw new ProgramError("this society leaves out tables", {
    fix: 'Import tables from "conatus/features", and give it to createSociety among its features.',
  });
}
