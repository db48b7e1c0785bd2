import { AGENT_RECORDS } from "../agent/records.js";
import { BELIEF_RECORDS } from "../beliefs/records.js";
import { INTENTION_RECORDS } from "../intentions/records.js";
import { type RecordType, state } from "../kernel/record-types.js";
import { KERNEL_RECORDS } from "../kernel/records.js";
import { LOGIC_RECORDS } from "../logic/records.js";
import { Callback, ringSilently, Sleep } from "./alarms.js";
import { Defaults } from "./defaults.js";

/** Those of this room and the ones below it, which every society needs. */
export const SOCIETY_RECORDS: readonly RecordType[] = [
  ...KERNEL_RECORDS,
  ...LOGIC_RECORDS,
  ...BELIEF_RECORDS,
  ...INTENTION_RECORDS,
  ...AGENT_RECORDS,
  state("defaults", Defaults),
  state("callback", Callback, { transient: { ring: () => ringSilently } }),
  state("sleep", Sleep, { transient: { wakeUp: () => undefined } }),
];
