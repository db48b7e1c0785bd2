import { RATIONAL_ENGINE_RECORDS } from "../../agent/act-records.js";
import { keepHistory } from "../../explain/history.js";
import { EXPLANATION_RECORDS } from "../../explain/records.js";
import type { RecordType } from "../../kernel/record-types.js";
import { why } from "../explanations.js";
import type { FrontEnds } from "../front-ends/front-end.js";
import { FULL_DIALECT } from "../full-dialect.js";
import { AGENTSPEAK_FEATURES } from "./agentspeak.js";
import { type Features, withFeatures } from "./features.js";
import { planning } from "./planning.js";
import { projects } from "./projects.js";
import { snapshots } from "./snapshots.js";

/** AgentSpeak with every feature, explanations and some other languages, each of which needs the same wording in English. */
export function withLanguages(frontEnds: FrontEnds, records: readonly RecordType[]): Features {
  const standard = withFeatures(AGENTSPEAK_FEATURES, [snapshots, planning, projects]);
  return {
    ...standard,
    dialect: FULL_DIALECT,
    frontEnds,
    records: [
      ...new Set([
        ...standard.records,
        ...RATIONAL_ENGINE_RECORDS,
        ...EXPLANATION_RECORDS,
        ...records,
      ]),
    ],
    keepHistory,
    why,
  };
}
