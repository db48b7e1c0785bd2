import { isatty } from "node:tty";
import { setFlagsFromString } from "node:v8";
import { eventData } from "../../explain/event-data.js";
import { Source } from "../../kernel/source.js";
import { SNePSLOG } from "../../languages/snepslog/snepslog.js";
import { Society } from "../../society/society.js";
import { nodeFiles } from "../files.js";
import type { Options, Session } from "./frontend.js";
import type { Terminal } from "./terminal.js";

/**
 * Inference spreads its time over many functions, and in a short run Node 20 spends as long optimising
 * them as running them. This has it wait until one is really hot. Later versions lack the flag.
 */
function deferOptimisation(): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=1500000");
}

export function openKnowledgeBase(options: Options, terminal: Terminal): Session {
  deferOptimisation();
  const society = new Society({ seed: options.seed });
  const isPerson = isatty(0) && terminal.isInteractive;
  const snepslog = new SNePSLOG(society, {
    files: nodeFiles,
    askUser: isPerson ? () => terminal.readLine("=><= ") : undefined,
  });
  const { interpreter } = snepslog;
  const { trace } = society;
  trace.subscribe(({ diagnostic }) => terminal.report(diagnostic), ["warning"]);
  if (options.json) {
    trace.subscribe((event) => terminal.line(JSON.stringify(eventData(event, snepslog.print))));
  } else {
    trace.subscribe(({ text }) => terminal.write(text), ["output"]);
    trace.subscribe(({ text }) => terminal.line(text), ["reply"]);
    trace.subscribe(
      ({ prompt, text }) => terminal.line(terminal.colors.bold(prompt + text)),
      ["command"],
    );
  }
  return {
    get hasExited() {
      return society.isStopped;
    },
    greeting: "End a formula with . to assert it or ? to ask. lisp leaves.",
    get prompt() {
      return interpreter.prompt;
    },
    load: (source) => interpreter.load(source),
    isUnfinished: (source) => interpreter.isUnfinished(source),
    enter: (source) => interpreter.enter(source),
    end: () => interpreter.enter(new Source("input", "clear-infer")),
    run() {
      terminal.endLine();
      return 0;
    },
  };
}
