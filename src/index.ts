/* The public API. Nothing that it reaches imports from Node, so it runs in a browser. */
export { type Diagnostic, type Note, ProgramError } from "./kernel/diagnostic.js";
export { DEFAULT_LIMITS, type Limits, OutOfBudget } from "./kernel/limits.js";
export { type Files, Source, type Span, spanLocation } from "./kernel/source.js";
export type { EventKind, Trace, TraceEvent } from "./kernel/trace.js";
export { Gridworld, type GridworldOptions } from "./languages/gridworld/gridworld.js";
export { type Line, worldEventData, WorldReporter } from "./languages/gridworld/report.js";
export type { Structure, Term, Variable } from "./logic/term.js";
