import { constants, type RecordType, state } from "../kernel/record-types.js";
import { AnnotationChoice, StillBelieved } from "./annotation-choice.js";
import { ASSUMED, Belief, PERCEIVED, PRESUMED, Rule } from "./belief.js";
import { Bucket } from "./bucket.js";
import { Relation } from "./relation.js";
import { BeliefStore } from "./store.js";

const none = (): undefined => undefined;

export const BELIEF_RECORDS: readonly RecordType[] = [
  ...constants({ assumed: ASSUMED, perceived: PERCEIVED, presumed: PRESUMED }),
  state("annotation choice", AnnotationChoice),
  state("still believed", StillBelieved),
  state("belief", Belief),
  state("rule", Rule),
  state("bucket", Bucket, { transient: { indexes: none } }),
  state("relation", Relation, { transient: { root: none, byLiteral: none, ranks: none } }),
  state("belief store", BeliefStore, { transient: { latest: none } }),
];
