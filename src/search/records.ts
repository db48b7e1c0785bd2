/*
 * A search that runs operators is saved as it stands, with what it remembers from earlier ones. It cannot be done again from its
 * inputs, since operators may draw random numbers or run Lisp. Nor can the memories be left out: they fix the
 * order in which a state's actions are met, and so how chance breaks ties.
 */
import { Cell, LiteralNumbers, Projection } from "../beliefs/projection.js";
import { constants, type RecordType, state } from "../kernel/record-types.js";
import { UNHEARD } from "../reasoning/engine/warnings.js";
import { Imagination } from "../reasoning/imagination.js";
import { ProjectedRules } from "../reasoning/projected-inference.js";
import { BeamSearch } from "./beam-search.js";
import { BucketQueue } from "./bucket-queue.js";
import { FailedActions } from "./failed-actions.js";
import { IntegerList, IntegerLists } from "./integer-lists.js";
import { NoveltyTables } from "./novelty.js";
import { BestFirstSearch } from "./planning/best-first-search.js";
import { BlackBoxPlanner } from "./planning/black-box-planner.js";
import { GroundPlanner } from "./planning/ground-planner.js";
import { GroundConstraint } from "./planning/normal-form.js";
import { PolicyIteration } from "./policy.js";
import { ProjectedStates } from "./projected-states.js";
import { ScratchMemory, SearchMemory } from "./search-memory.js";
import { StateCache } from "./state-cache.js";
import { Node, StateGraph } from "./state-graph.js";
import { StateRegistry } from "./state-registry.js";
import { StateSpace } from "./state-space.js";
import { State, StateTable } from "./state-table.js";

/** Searches, and the projected states that they move through. */
export const SEARCH_RECORDS: readonly RecordType[] = [
  ...constants({ "unheard trace": UNHEARD }),
  state("projection", Projection),
  state("projection with supports", Imagination),
  state("projected rules", ProjectedRules),
  state("projected literal", Cell),
  state("literal numbers", LiteralNumbers),
  state("integer list", IntegerList),
  state("integer lists", IntegerLists),
  state("state registry", StateRegistry),
  state("projected states", ProjectedStates),
  state("state table", StateTable),
  state("failed actions", FailedActions),
  state("black box planner", BlackBoxPlanner),
  state("best first search", BestFirstSearch),
  state("bucket queue", BucketQueue, { transient: { lazyKeys: () => undefined } }),
  state("novelty tables", NoveltyTables),
  state("ground planner", GroundPlanner, {
    transient: { lazyGrounding: () => undefined, lazyWork: () => undefined },
  }),
  state("ground constraint", GroundConstraint),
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
