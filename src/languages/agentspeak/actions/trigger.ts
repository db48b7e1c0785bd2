import type { Term } from "../../../logic/term.js";
import { wrong } from "../action-arguments.js";
import type { Call } from "../action.js";
import { triggerOf } from "../forms.js";

/** A trigger in braces, or in a string. */
export function trigger({ runtime }: Call, term: Term): NonNullable<ReturnType<typeof triggerOf>> {
  const found = triggerOf(
    typeof term === "string" ? (runtime.parseTerm(`{${term}}`) ?? term) : term,
  );
  if (found) return found;
  throw wrong(term, "a trigger, such as {+!goal}");
}
