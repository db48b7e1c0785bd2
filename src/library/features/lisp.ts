import { GRIDWORLD_RECORDS } from "../../languages/gridworld/records.js";
import { LISP_RECORDS } from "../../languages/lisp/records.js";
import { lisp } from "../front-ends/lisp.js";
import { withLanguages } from "./explaining.js";

export const LISP_FEATURES = withLanguages({ lisp }, [...LISP_RECORDS, ...GRIDWORLD_RECORDS]);
