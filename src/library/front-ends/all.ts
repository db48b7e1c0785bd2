import { english } from "./english.js";
import type { FrontEnds } from "./front-end.js";
import { lisp } from "./lisp.js";
import { snepslog } from "./snepslog.js";

export const ALL_FRONT_ENDS: FrontEnds = { english, lisp, snepslog };
