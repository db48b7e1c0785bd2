/* What SNePSLOG keeps for an agent. A menu that waits for an answer is a generator, and cannot be saved. */
import { type RecordType, state } from "../../kernel/record-types.js";
import { AttachedFunction } from "./attached-function.js";
import { Asking, CommandObserver, ForwardInference, NewsReport } from "./command-tasks.js";
import { Interpreter } from "./interpreter.js";
import { KnowledgeBase } from "./knowledge-base.js";
import { LispBridge, Node } from "./lisp-bridge.js";
import { PathProcedure } from "./path-procedure.js";
import { PathCompiler } from "./paths.js";
import { Primitives } from "./primitives.js";
import { Asked } from "./questions.js";
import { Scanner } from "./scanner.js";
import { ScriptReader } from "./script.js";
import { KnowledgeConduct, SNePSLOG } from "./snepslog.js";
import { Tracing } from "./tracing.js";
import { Vocabulary } from "./vocabulary.js";

const none = (): undefined => undefined;

export const SNEPSLOG_RECORDS: readonly RecordType[] = [
  state("SNePSLOG", SNePSLOG),
  state("knowledge conduct", KnowledgeConduct),
  state("knowledge base", KnowledgeBase, { transient: { printer: none } }),
  state("vocabulary", Vocabulary, { transient: { newest: () => undefined } }),
  state("path compiler", PathCompiler),
  state("path procedure", PathProcedure),
  state("attached function", AttachedFunction),
  state("command interpreter", Interpreter, {
    transient: { askUser: none, mostCycles: () => Infinity },
  }),
  state("script reader", ScriptReader),
  state("scanner", Scanner, { transient: { ahead: none, taken: () => [] } }),
  state("lisp bridge", LispBridge, { restored: (bridge) => bridge.connect() }),
  state("lisp node", Node),
  state("primitive acts", Primitives, {
    transient: { byName: () => new Map() },
    restored: (primitives) => primitives.reload(),
  }),
  state("tracing", Tracing, {
    transient: { unsubscribe: none },
    resumed: (tracing) => tracing.listen(),
  }),
  state("asked", Asked),
  state("asking", Asking),
  state("forward inference", ForwardInference),
  state("news report", NewsReport),
  state("command observer", CommandObserver),
];
