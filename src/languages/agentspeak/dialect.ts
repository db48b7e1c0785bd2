/* How much of AgentSpeak a society has. An entry point chooses, so that a bundle carries no more than that. */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { InternalAction } from "./action.js";
import type { SearchFaculty } from "./compiler.js";
import type { receive } from "./messages.js";
import type { applyPattern } from "./patterns.js";
import type { Syntax } from "./syntax/syntax.js";
import type { readTable } from "./tables/table.js";

export interface Dialect {
  readonly syntax: Syntax;
  readonly actions: readonly InternalAction[];
  /** Those that only the built-in plans call. */
  readonly hiddenActions: readonly InternalAction[];
  /** Obeys a directive such as `{ begin bc(g) }`. A syntax that has no directives needs none. */
  readonly applyPattern?: typeof applyPattern;
  /** What deals with a message, and the text of the built-in plans for one. A dialect that cannot send needs neither. */
  readonly messages?: { readonly receive: typeof receive; readonly plans: string };
  readonly search?: SearchFaculty;
  readonly readTable?: typeof readTable;
  /** The texts of the files that come with Conatus, by name. */
  readonly builtInFiles?: ReadonlyMap<string, string>;
  /** Where to find the actions that it lacks. */
  readonly omissions?: string | undefined;
}

export function tableReaderOf(dialect: Pick<Dialect, "readTable">): typeof readTable {
  if (dialect.readTable) return dialect.readTable;
  throw new ProgramError("this society leaves out tables", {
    fix: 'Import tables from "conatus/features", and give it to createSociety among its features.',
  });
}
