import type { Term } from "../../../logic/term.js";
import { asString, wrong } from "../action-arguments.js";
import type { Call } from "../action.js";
import { triggerOf } from "../forms.js";

/** A trigger in braces, or in a string or a text. */
export function trigger({ runtime }: Call, term: Term): NonNullable<ReturnType<typeof triggerOf>> {
  const written = asString(term);
  const found = triggerOf(
    written === undefined ? term : (runtime.parseTerm(`{${written}}`) ?? term),
  );
  if (found) return found;
  throw wrong(term, "a trigger, such as {+!goal}");
}
