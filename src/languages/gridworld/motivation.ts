import { locating, ProgramError } from "../../kernel/diagnostic.js";
import { rounded } from "../../logic/arithmetic.js";
import { atom, type Structure, type Term } from "../../logic/term.js";
import type { BeamLevel, Motivation } from "../../lookahead/beam-search.js";
import { Closure } from "../lisp/instructions.js";
import type { Machine } from "../lisp/machine.js";
import { brief } from "../lisp/printer.js";
import { literalToValue } from "../lisp/terms.js";
import { spanOf, symbolName, toList, type Value } from "../lisp/values.js";
import { factTable } from "./fact-table.js";
import { defaultStateValue } from "./state-value.js";

export const DEFAULT_HOPE = 2;

const STATE_VALUE = atom("state-value");
const EXPECTED_REWARDS = atom("expected-rewards");

/** What a world's agent cares for: the framework's values, or those that the world has defined. */
export function worldMotivation(beam: readonly BeamLevel[], self: Term, lisp: Machine): Motivation {
  const valuer = lisp.binding(STATE_VALUE).definition;
  const estimator = lisp.binding(EXPECTED_REWARDS).definition;
  const facts = (literals: readonly Structure[]): Value => toList(literals.map(literalToValue));
  return {
    beam,
    stateValue:
      valuer instanceof Closure
        ? ({ adds, deletes }, level) =>
            numberFrom(valuer, [facts(adds), facts(deletes), level], lisp)
        : (change, level) => rounded(defaultStateValue(change, level, self)),
    hope:
      estimator instanceof Closure
        ? (state) => numberFrom(estimator, [factTable(state)], lisp)
        : DEFAULT_HOPE,
    sideEffects: () => lisp.sideEffects,
  };
}

function numberFrom(definition: Closure, args: readonly Value[], lisp: Machine): number {
  const { name, site } = definition.signature;
  return locating(spanOf(site), () => {
    const result = lisp.call(definition, args);
    if (typeof result === "number") return rounded(result);
    throw new ProgramError(`${symbolName(name)} returned ${brief(result)}, which is not a number`);
  });
}
