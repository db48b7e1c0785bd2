/* How much of AgentSpeak a society has. An entry point chooses, so that a bundle carries no more than that. */
import type { InternalAction } from "./action.js";
import type { SearchFaculty } from "./compiler.js";
import type { receive } from "./messages.js";
import type { applyPattern } from "./patterns.js";
import type { PddlSupport } from "./pddl-support.js";
import type { Syntax } from "./syntax/syntax.js";
import type { TableSupport } from "./tables/support.js";

export interface Dialect extends TableSupport, PddlSupport {
  readonly syntax: Syntax;
  readonly actions: readonly InternalAction[];
  /** Those that only the built-in plans call. */
  readonly hiddenActions: readonly InternalAction[];
  /** Obeys a directive such as `{ begin bc(g) }`. A syntax that has no directives needs none. */
  readonly applyPattern?: typeof applyPattern;
  /** What deals with a message, and the text of the built-in plans for one. A dialect that cannot send needs neither. */
  readonly messages?: { readonly receive: typeof receive; readonly plans: string };
  readonly search?: SearchFaculty;
  /** The texts of the files that come with Conatus, by name. */
  readonly builtInFiles?: ReadonlyMap<string, string>;
  /** Where to find an action that it lacks, if a fuller dialect may have that. */
  readonly omission?: ((name: string) => string | undefined) | undefined;
}
