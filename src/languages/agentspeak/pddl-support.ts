/* PDDL is reached only through a dialect, so that a bundle can do without its parser. */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { PddlReader } from "./pddl.js";

export interface PddlSupport {
  readonly PddlReader?: typeof PddlReader;
}

export function isPddl(name: string): boolean {
  return /\.pddl$/i.test(name);
}

export function pddlReaderOf(dialect: PddlSupport): typeof PddlReader {
  if (dialect.PddlReader) return dialect.PddlReader;
  throw new ProgramError("this society leaves out PDDL", {
    fix: 'Import planning and pddl from "conatus/features", and give them to createSociety among its features.',
  });
}
