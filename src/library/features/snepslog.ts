import { LISP_RECORDS } from "../../languages/lisp/records.js";
import { SNEPSLOG_RECORDS } from "../../languages/snepslog/records.js";
import { snepslog } from "../front-ends/snepslog.js";
import { withLanguages } from "./explaining.js";

/** A SNePSLOG file can define acts in Lisp. */
export const SNEPSLOG_FEATURES = withLanguages({ snepslog }, [
  ...LISP_RECORDS,
  ...SNEPSLOG_RECORDS,
]);
