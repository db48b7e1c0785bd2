/* PDDL is reached only through a dialect, so that a bundle can do without its parser. */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Files, Source } from "../../kernel/source.js";
import type { Program } from "../../program/program.js";

/** Reads the PDDL files of one society as AgentSpeak's clauses. A problem may be for any domain that it has read. */
export interface PddlReader {
  /** Throws for any mistake. */
  read(source: Source, namespace: string): Program;
  /** Throws if there is none. */
  domainFor(problem: Source): Source;
}

export interface PddlSupport {
  readonly pddl?: {
    /** Throws for the mistakes that a file shows by itself. */
    check(source: Source): void;
    newReader(files: Files | undefined): PddlReader;
  };
}

export function isPddl(name: string): boolean {
  return /\.pddl$/i.test(name);
}

export function pddlOf({ pddl }: PddlSupport): NonNullable<PddlSupport["pddl"]> {
  if (pddl) return pddl;
  throw new ProgramError("this society leaves out PDDL", {
    fix: 'Import planning and pddl from "conatus/features", and give them to createSociety among its features.',
  });
}
