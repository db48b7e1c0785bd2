/* How much of AgentSpeak a society has. An entry point chooses, so that a bundle carries no more than that. */
import type { InternalAction } from "./action.js";
import type { SearchFaculty } from "./compiler.js";
import type { Syntax } from "./syntax/syntax.js";

export interface Dialect {
  readonly syntax: Syntax;
  readonly actions: readonly InternalAction[];
  /** Those that only the built-in plans call. */
  readonly hiddenActions: readonly InternalAction[];
  readonly search?: SearchFaculty;
  /** The texts of the files that come with Conatus, by name. */
  readonly builtInFiles?: ReadonlyMap<string, string>;
  /** Where to find the actions that it lacks. */
  readonly omissions?: string;
}
