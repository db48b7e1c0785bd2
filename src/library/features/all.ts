import { ALL_FRONT_ENDS } from "../front-ends/all.js";
import { ENGLISH_FEATURES } from "./english.js";
import type { Features } from "./features.js";
import { LISP_FEATURES } from "./lisp.js";
import { SNEPSLOG_FEATURES } from "./snepslog.js";

const PARTS = [LISP_FEATURES, SNEPSLOG_FEATURES, ENGLISH_FEATURES];

export const ALL_FEATURES: Features = {
  ...ENGLISH_FEATURES,
  frontEnds: ALL_FRONT_ENDS,
  records: [...new Set(PARTS.flatMap(({ records }) => records))],
};
