import { ProgramError } from "../../kernel/diagnostic.js";
import { rounded } from "../../logic/arithmetic.js";
import { listOf, splitList } from "../../logic/list.js";
import { atom, type Structure, type Term } from "../../logic/term.js";
import type { BeamLevel, Motivation } from "../../lookahead/beam-search.js";
import type { Change } from "../../reasoning/projected-inference.js";
import { Closure } from "../lisp/instructions.js";
import { literalToValue, toTerm } from "../lisp/terms.js";
import { spanOf, symbolName, toList, type Value } from "../lisp/values.js";
import type { Evaluation } from "./evaluation.js";
import { factTable } from "./fact-table.js";
import { defaultStateValue } from "./state-value.js";
import { printTerm } from "./vocabulary.js";

export const DEFAULT_HOPE = 2;

const STATE_VALUE = atom("state-value");
const EXPECTED_REWARDS = atom("expected-rewards");

/** What a world's agent cares for: the framework's values, or those that the world has defined. */
export function worldMotivation(
  beam: readonly BeamLevel[],
  self: Term,
  { lisp, attachments }: Evaluation,
): Motivation {
  const valuer = lisp.binding(STATE_VALUE).definition;
  const estimator = lisp.binding(EXPECTED_REWARDS).definition;
  const ownValue = (definition: Closure) => (change: Change, level: number) =>
    numberFrom(definition, () =>
      attachments.call(
        STATE_VALUE,
        [listOf(change.adds), listOf(change.deletes), level],
        toArgument,
      ),
    );
  return {
    beam,
    stateValue:
      valuer instanceof Closure
        ? ownValue(valuer)
        : (change, level) => rounded(defaultStateValue(change, level, self)),
    hope:
      estimator instanceof Closure
        ? (state) => numberFrom(estimator, () => toTerm(lisp.call(estimator, [factTable(state)])))
        : DEFAULT_HOPE,
    sideEffects: () => lisp.sideEffects,
  };
}

function toArgument(term: Term): Value {
  return typeof term === "number"
    ? term
    : toList((splitList(term).items as Structure[]).map(literalToValue));
}

function numberFrom({ signature: { name, site } }: Closure, call: () => Term): number {
  try {
    const result = call();
    if (typeof result === "number") return result;
    throw new ProgramError(
      `${symbolName(name)} returned ${printTerm(result)}, which is not a number`,
    );
  } catch (error) {
    throw error instanceof ProgramError ? error.locate(spanOf(site)) : error;
  }
}
