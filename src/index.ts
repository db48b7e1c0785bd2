/* `conatus`: every language, and the tools. Nothing that it reaches imports from Node, so it runs in a browser. */
import { ALL_FEATURES } from "./library/features/all.js";
import { compileWith } from "./library/programs.js";
import { createSocietyWith } from "./library/society.js";

export * from "./entries/common.js";
export { formula } from "./library/formula.js";

export const createSociety = /* @__PURE__ */ createSocietyWith(ALL_FEATURES);
export const compile = /* @__PURE__ */ compileWith(ALL_FEATURES);

export { check } from "./tools/check/check.js";
export type { Finding } from "./tools/check/finding.js";

export { type Breakpoint, placeBreakpoints } from "./tools/debugger/breakpoints.js";
export { Debugger, type Halt } from "./tools/debugger/debugger.js";
export type { DebuggedFiles, DebuggerOptions } from "./tools/debugger/loading.js";
export type { RunHistory } from "./tools/debugger/run-history.js";
export type { Alteration, Saying } from "./tools/debugger/script.js";
export { type StoreCopy, StoreViewer } from "./tools/debugger/store-viewer.js";
export type {
  Agenda,
  BeliefRow,
  BeliefsView,
  Branch,
  Focus,
  FrameView,
  IntentionView,
  Line,
  Lookahead,
  MessageView,
  PictureView,
  Reasons,
  RunOutcome,
  SupportGraph,
  SupportNode,
  Trend,
  Accuracy,
  View,
  WorldView,
} from "./tools/debugger/views.js";
export { readRecording, type Recording, textsIn } from "./tools/replay/recording.js";
