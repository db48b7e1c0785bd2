import { constants, type RecordType, state } from "../kernel/record-types.js";
import { ASSUMED, Belief, PERCEIVED, Rule } from "./belief.js";
import { Bucket, NO_INDEXES, Relation } from "./relation.js";
import { BeliefStore } from "./store.js";

const none = (): undefined => undefined;

export const BELIEF_RECORDS: readonly RecordType[] = [
  ...constants({ assumed: ASSUMED, perceived: PERCEIVED }),
  state("belief", Belief),
  state("rule", Rule),
  state("bucket", Bucket),
  state("relation", Relation, { transient: { indexes: () => NO_INDEXES, byLiteral: none } }),
  state("belief store", BeliefStore, { transient: { latest: none } }),
];
