/* All that an agent needs declared in order to reason on demand and to perform acts, in any language. */
import { ACT_RECORDS } from "../intentions/act-records.js";
import { constants, type RecordType, state } from "../kernel/record-types.js";
import { REASONER_RECORDS } from "../reasoning/records.js";
import { Loading } from "./loading.js";
import { PlainRepertoire, planByActs } from "./repertoire.js";

export const RATIONAL_ENGINE_RECORDS: readonly RecordType[] = [
  ...REASONER_RECORDS,
  ...ACT_RECORDS,
  ...constants({ "plan by acts": planByActs }),
  state("plain repertoire", PlainRepertoire),
  state("loading", Loading),
];
