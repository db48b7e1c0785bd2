import { type RecordType, state } from "../kernel/record-types.js";
import { DeferredAction } from "./deferred-action.js";
import { Geometry } from "./grid/geometry.js";
import { GridState } from "./grid/grid-state.js";
import { Perception } from "./perception.js";
import { PerceptSet } from "./percepts.js";
import { Rounds } from "./rounds.js";

export const ENVIRONMENT_RECORDS: readonly RecordType[] = [
  state("perception", Perception),
  state("percept set", PerceptSet),
  state("deferred action", DeferredAction),
  state("rounds", Rounds),
  state("grid", GridState, { transient: { occupancy: () => undefined } }),
  state("grid geometry", Geometry),
];
