import { ENVIRONMENT_RECORDS } from "../../environments/records.js";
import { state } from "../../kernel/record-types.js";
import { AGENTSPEAK_RECORDS } from "../../languages/agentspeak/records.js";
import { SOCIETY_RECORDS } from "../../society/records.js";
import { takeSnapshot } from "../../society/snapshots/snapshot.js";
import { restore } from "../restoring.js";
import { Inquiry } from "../verdicts.js";
import { Feature } from "./features.js";

/** `society.snapshot` and `society.restore`. */
export const snapshots = /* @__PURE__ */ new Feature(({ records }) => ({
  snapshots: { takeSnapshot, restore },
  records: [
    ...SOCIETY_RECORDS,
    ...ENVIRONMENT_RECORDS,
    ...AGENTSPEAK_RECORDS,
    state("inquiry", Inquiry),
    ...records,
  ],
}));
