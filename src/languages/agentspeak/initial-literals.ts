import { ProgramError } from "../../kernel/diagnostic.js";
import type { Structure, Term } from "../../logic/term.js";
import { isInternalAction, isLiteral } from "./forms.js";
import { print } from "./printer.js";

/** The term, if a program can have it as a fact or a goal. */
export function initialLiteral(term: Term, role: "a belief" | "an initial goal"): Structure {
  if (isLiteral(term) && !isInternalAction(term)) return term;
  const fix = isInternalAction(term)
    ? "If it belongs to the plan before, end that plan's step with ; rather than a full stop."
    : undefined;
  throw new ProgramError(`${print(term)} cannot be ${role}`, { fix });
}
