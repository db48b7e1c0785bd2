import { hasMoves } from "../../agent/moves.js";
import type { SearchFaculty } from "./compiler.js";
import { keepOperators, skillsOf } from "./operators.js";
import { achieveFormula, planFor } from "./planning.js";

export const SEARCH_FACULTY: SearchFaculty = {
  hasMoves,
  achieveFormula,
  planFor,
  skillsOf,
  keepOperators,
};
