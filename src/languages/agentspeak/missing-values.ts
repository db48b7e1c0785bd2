/*
 * Arithmetic or a function that has no value stays as it is written, and so equals and matches nothing. While a
 * prohibition is checked that must not pass for a "no", so whatever is given such a term throws.
 */
import { FailedCall } from "../../intentions/failed-call.js";
import { OBJECT } from "../../logic/object.js";
import { isGround, isStructure, Structure, type Term } from "../../logic/term.js";
import type { CompilerRuntime } from "./compiler.js";
import { AND, FALSE, isInternalAction, NOT, RELATIONS } from "./forms.js";
import { print } from "./printer.js";

/** Returns a term that has been worked out. In a check, it throws if that has left a part of it without a value. */
export function valued<Kind extends Term>(term: Kind, runtime: CompilerRuntime): Kind {
  if (typeof term === "number" ? !Number.isNaN(term) : isGround(term)) return term;
  if (!runtime.society.current?.executive.isChecking) return term;
  if (typeof term === "number") throw new FailedCall("a calculation has given NaN");
  const missing = computationIn(term);
  if (missing !== undefined) throw new FailedCall(`${print(missing)} has no value`);
  return term;
}

/** A formula that holds once and binds nothing, but in a check throws if the term has no value. */
export function probeOf(term: Term): Term {
  const comparison = new Structure(RELATIONS.get("==")!, [term, 0]);
  return new Structure(NOT, [new Structure(AND, [comparison, FALSE])]);
}

/** Formulas and other code are passed over, since their variables get values only as they are run. */
function computationIn(whole: Term): Term | undefined {
  for (const open = [whole]; open.length > 0;) {
    const term = open.pop()!;
    if (!isStructure(term) || term.ground) continue;
    const { functor, args } = term;
    if (functor.isComputed && !functor.behaviour!.split) return term;
    if ((!functor.behaviour || functor === OBJECT) && !isInternalAction(term)) open.push(...args);
  }
  return undefined;
}
