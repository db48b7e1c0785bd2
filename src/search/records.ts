/*
 * A search is saved as it stands, with what it remembers from earlier ones. It cannot be done again from its
 * inputs, since operators may draw random numbers or run Lisp. Nor can the memories be left out: they fix the
 * order in which a state's actions are met, and so how chance breaks ties.
 */
import { Codes } from "../beliefs/fingerprint.js";
import { Cell, Projection } from "../beliefs/projection.js";
import { constants, type RecordType, state } from "../kernel/record-types.js";
import { UNHEARD } from "../reasoning/engine/warnings.js";
import { Imagination } from "../reasoning/imagination.js";
import { ProjectedRules } from "../reasoning/projected-inference.js";
import { BeamSearch } from "./beam-search.js";
import { FailedActions } from "./failed-actions.js";
import { Planner } from "./planner.js";
import { PolicyIteration } from "./policy.js";
import { ScratchMemory, SearchMemory } from "./search-memory.js";
import { StateCache } from "./state-cache.js";
import { Node, StateGraph } from "./state-graph.js";
import { State, StateSpace } from "./state-space.js";
import { TreeCursor } from "./tree-cursor.js";

/** Searches, and the projected states that they move through. */
export const SEARCH_RECORDS: readonly RecordType[] = [
  ...constants({ "unheard trace": UNHEARD }),
  state("projection", Projection),
  state("projection with supports", Imagination),
  state("projected rules", ProjectedRules),
  state("projected literal", Cell),
  state("literal codes", Codes),
  state("failed actions", FailedActions),
  state("breadth first search", Planner),
  state("tree cursor", TreeCursor),
  state("state graph", StateGraph),
  state("state graph node", Node),
  state("search memory", SearchMemory),
  state("scratch memory", ScratchMemory),
  state("policy iteration", PolicyIteration),
  state("beam search", BeamSearch),
  state("state space", StateSpace),
  state("state cache", StateCache),
  state("cached state", State),
];
