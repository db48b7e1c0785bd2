/* The public API. Nothing that it reaches imports from Node, so it runs in a browser. */
export { type Diagnostic, type Note, ProgramError } from "./kernel/diagnostic.js";
export { DEFAULT_LIMITS, type Limits, OutOfBudget } from "./kernel/limits.js";
export { type Files, Source, type Span, spanLocation } from "./kernel/source.js";
export type { EventKind, Trace, TraceEvent } from "./kernel/trace.js";
export { Gridworld, type GridworldOptions } from "./languages/gridworld/gridworld.js";
export { type Line, WorldReporter } from "./languages/gridworld/report.js";
export type { Structure, Term, Variable } from "./logic/term.js";
export type {
  ActionCall,
  ActionResult,
  UserAction,
  UserFunction,
} from "./languages/agentspeak/user-code.js";
export type { Plain, PlainStructure, Termlike } from "./logic/plain.js";
export type { Percepts } from "./society/percepts.js";
export type {
  ActionRequest,
  UserEnvironment as Environment,
  World,
} from "./society/user-environment.js";
