/* What a reasoner keeps between steps. A question that has stopped for a look goes on from where it was. */
import { constants, type RecordType, state } from "../kernel/record-types.js";
import { Comparing, Slots } from "./conditions.js";
import { MEMBERSHIP } from "./elimination.js";
import { Reduction } from "./introduction.js";
import { Question } from "./question.js";
import { Reasoner } from "./reasoner.js";
import { Suppositions } from "./suppositions.js";

export const REASONER_RECORDS: readonly RecordType[] = [
  ...constants({ membership: MEMBERSHIP }),
  state("reasoner", Reasoner),
  state("suppositions", Suppositions),
  state("question", Question),
  state("variables", Slots),
  state("comparing", Comparing),
  state("reduction", Reduction),
];
