/* Control structures are compiled to steps. These entries name them, and refuse any other use. */
import { ActionError } from "../action-arguments.js";
import type { InternalAction } from "../action.js";

function structureOnly(usage: string, summary: string): InternalAction {
  return {
    usage,
    summary,
    perform: () => {
      throw new ActionError(
        "it is used only as its control structure is written",
        "wrong_arguments",
      );
    },
  };
}

export const CONTROL_ACTIONS: readonly InternalAction[] = [
  structureOnly(
    ".if_then_else(Condition, Then, Else?)",
    "What `if` is written as. The condition's bindings stay.",
  ),
  structureOnly(
    ".foreach(Formula, Body)",
    "What `for` is written as: the body runs once for each solution.",
  ),
  structureOnly(
    ".loop(Condition, Body)",
    "What `while` is written as. No binding outlasts a turn.",
  ),
  structureOnly(
    ".fork(Kind, Branch...)",
    "Runs branches side by side, until all (`and`) or the first (`or`) have ended.",
  ),
  structureOnly(".join", "The step at which a fork's branches meet."),
];
