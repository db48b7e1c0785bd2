import { constants, type RecordType, state } from "../kernel/record-types.js";
import { Achieving, PropositionObjective } from "./achieving.js";
import { DeepSearch } from "./deep-search.js";
import { Deliberation, FailureNoter, LEFT_TO_THE_WORLD, NO_LEVELS } from "./deliberating.js";
import { Expectation } from "./expectation.js";
import { Exploration } from "./exploration.js";
import { ActMove, MoveGenerator, OperatorMove, SkillSet } from "./moves.js";
import { Planner } from "./planner.js";
import { AgentRestriction, EQUATIONS } from "./restriction.js";
import { Setbacks } from "./setbacks.js";
import { WorldAction, WorldSkill } from "./world-actions.js";

/** What an agent keeps while it plans or looks ahead, and while it carries out what it found. */
export const AGENT_SEARCH_RECORDS: readonly RecordType[] = [
  ...constants({
    "no levels": NO_LEVELS,
    "left to the world": LEFT_TO_THE_WORLD,
    equations: EQUATIONS,
  }),
  state("restriction", AgentRestriction),
  state("achieving", Achieving),
  state("proposition objective", PropositionObjective),
  state("planner", Planner),
  state("expectation", Expectation),
  state("setbacks", Setbacks),
  state("skill set", SkillSet),
  state("move generator", MoveGenerator),
  state("operator move", OperatorMove),
  state("act move", ActMove),
  state("deliberation", Deliberation),
  state("failure noter", FailureNoter),
  state("deep search", DeepSearch),
  state("exploration", Exploration),
  state("world skill", WorldSkill),
  state("world action", WorldAction),
];
