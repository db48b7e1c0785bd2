/* The names that every entry point has, besides its own `createSociety` and `compile`. */
export type { PlanResult } from "../agent/proposal.js";
export type { Ground } from "../explain/explanation.js";
export type {
  Agent,
  GoalOptions,
  PlanOptions,
  PostedGoal,
  QuestionOptions,
} from "../library/agent.js";
export type { Answer, Outcome, Values } from "../library/goals.js";
export {
  and,
  forbid,
  not,
  or,
  plan,
  predicate,
  rule,
  step,
  variable,
  type PlanParts,
  type Trigger,
} from "../library/builders.js";
export type { Reply } from "../library/conversation.js";
export type { EventKind } from "../library/event-kinds.js";
export type { Future, Happening, Literal } from "../library/events.js";
export type { Explanation } from "../library/explanations.js";
export type { Feature } from "../library/features/features.js";
export type { Code, Formula, Value } from "../library/formula.js";
export { type StandardSchema, withInput } from "../library/inputs.js";
export type { ToolClient, ToolOptions } from "../library/tools.js";
export type { Verdict } from "../library/verdicts.js";
export type { Language } from "../library/languages.js";
export type { CompiledProgram, Program, ProgramOptions } from "../library/programs.js";
export type {
  Advance,
  AdvanceOptions,
  AgentOptions,
  RestoreOptions,
  RunOptions,
  Society,
  SocietyOptions,
} from "../library/society.js";
export {
  json,
  type Plain,
  type PlainObject,
  type PlainStructure,
  type Termlike,
} from "../logic/plain.js";
export type { Truth } from "../reasoning/introspection.js";
export type { Snapshot } from "../society/snapshots/snapshot.js";
export type { RunEnd } from "../society/society.js";

export type { Cell, Direction, Neighbourhood } from "../environments/grid/geometry.js";
export type { LayerOptions } from "../environments/grid/grid-state.js";
export type { Grid } from "../environments/grid/grid.js";
export type { GridOptions } from "../environments/grid/layout.js";
export type { PathOptions } from "../environments/grid/shortest-path.js";
export type { RoundOptions } from "../environments/rounds.js";
export type {
  ActionRequest,
  Percept,
  UserEnvironment as Environment,
} from "../environments/user-environment.js";
export type { Beliefs, Percepts, World } from "../environments/world.js";
export type {
  AgentClass,
  PendingEvent,
  PlanInstance,
  PlanOption,
  ReadyIntention,
  TriggeringEvent,
  UnreadMessage,
} from "../languages/agentspeak/agent-classes/agent-class.js";
export { Artifact, type Properties } from "../environments/artifacts/artifact.js";
export type { Continuation } from "../environments/artifacts/objects.js";
export type { TableOptions } from "../languages/agentspeak/tables/options.js";
export type { ActionCall, ActionResult, UserAction } from "../languages/agentspeak/user-actions.js";
export type { UserFunction } from "../languages/agentspeak/user-functions.js";
export type { ActArgument, PrimitiveAct, PrimitiveCall } from "../languages/snepslog/primitives.js";

export { ProgramError, type Diagnostic, type Note } from "../kernel/diagnostic.js";
export type {
  CanvasPicture,
  GraphPicture,
  GridPicture,
  Look,
  Mark,
  Picture,
  PlacedMark,
} from "../kernel/picture.js";
export { DEFAULT_LIMITS, OutOfBudget, type Limits } from "../kernel/limits.js";
export {
  Source,
  isTable,
  placeOf,
  spanLocation,
  type Files,
  type Place,
  type Span,
} from "../kernel/source.js";
export { languageOf } from "../library/languages.js";
export { memoryFiles } from "../library/memory-files.js";
