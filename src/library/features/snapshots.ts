import { AGENTSPEAK_RECORDS } from "../../languages/agentspeak/records.js";
import { checkUpgrade, originOf, upgrade } from "../../languages/agentspeak/upgrading.js";
import { SOCIETY_RECORDS } from "../../society/records.js";
import { checkSnapshot, readSnapshot, takeSnapshot } from "../../society/snapshots/snapshot.js";
import { Feature } from "./features.js";

/** `society.snapshot` and `society.restore`. */
export const snapshots = /* @__PURE__ */ new Feature(({ records }) => ({
  snapshots: { takeSnapshot, checkSnapshot, readSnapshot, originOf, checkUpgrade, upgrade },
  records: [...SOCIETY_RECORDS, ...AGENTSPEAK_RECORDS, ...records],
}));
