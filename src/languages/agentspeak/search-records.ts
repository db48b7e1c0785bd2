import { constants, type RecordType, state } from "../../kernel/record-types.js";
import { Choosing, STATE_VALUES } from "./actions/search.js";
import { PlanOperator } from "./operators.js";
import { FormulaStep } from "./planning.js";

/** Plans that are operators, and the steps that search with them. */
export const AGENTSPEAK_SEARCH_RECORDS: readonly RecordType[] = [
  ...constants({ "state value beliefs": STATE_VALUES }),
  state("plan operator", PlanOperator, {
    transient: { lazyFields: () => undefined, lazySteps: () => undefined },
  }),
  state("formula objective", FormulaStep),
  state("choosing", Choosing),
];
