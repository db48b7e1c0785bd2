/* The names that every entry point has, besides its own `createSociety` and `compile`. */
export type {
  Advance,
  AdvanceOptions,
  RestoreOptions,
  RunOptions,
  Society,
  SocietyOptions,
} from "../library/society.js";
export type {
  Agent,
  Answer,
  GoalOptions,
  Outcome,
  PostedGoal,
  QuestionOptions,
  Values,
} from "../library/agent.js";
export type { CompiledProgram, Program, ProgramOptions } from "../library/programs.js";
export type { Reply } from "../library/conversation.js";
export type { Explanation } from "../library/explanations.js";
export type { Ground } from "../explain/explanation.js";
export type { Feature } from "../library/features/features.js";
export type { Language } from "../library/languages.js";
export type { Code, Formula, Value } from "../library/formula.js";
export {
  and,
  not,
  or,
  plan,
  type PlanParts,
  predicate,
  rule,
  step,
  type Trigger,
  variable,
} from "../library/builders.js";
export type { Future, Happening, Literal } from "../library/events.js";
export type { EventKind } from "../library/event-kinds.js";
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

export type { ActionCall, ActionResult, UserAction } from "../languages/agentspeak/user-actions.js";
export type { TableOptions } from "../languages/agentspeak/tables/options.js";
export type { UserFunction } from "../languages/agentspeak/user-functions.js";
export type { ActArgument, PrimitiveAct, PrimitiveCall } from "../languages/snepslog/primitives.js";
export type { Percepts } from "../environments/percepts.js";
export type {
  ActionRequest,
  UserEnvironment as Environment,
  World,
} from "../environments/user-environment.js";

export { type Diagnostic, type Note, ProgramError } from "../kernel/diagnostic.js";
export { DEFAULT_LIMITS, type Limits, OutOfBudget } from "../kernel/limits.js";
export {
  type Files,
  isTable,
  type Place,
  placeOf,
  Source,
  type Span,
  spanLocation,
} from "../kernel/source.js";
export { memoryFiles } from "../library/memory-files.js";
export { languageOf } from "../library/languages.js";
