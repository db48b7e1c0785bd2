import { eventData } from "../../explain/event-data.js";
import { Gridworld } from "../../languages/gridworld/gridworld.js";
import { type Line, WorldReporter } from "../../languages/gridworld/report.js";
import { printLiteral } from "../../languages/gridworld/vocabulary.js";
import { isUnfinished } from "../../languages/lisp/reader.js";
import { nodeFiles } from "../files.js";
import type { Options, Session } from "./frontend.js";
import type { Terminal } from "./terminal.js";

const DEFAULT_STEPS = 10;

export function openWorld(options: Options, terminal: Terminal): Session {
  const gridworld = new Gridworld({ seed: options.seed, events: options.events, files: nodeFiles });
  const { trace } = gridworld.society;
  trace.subscribe(({ diagnostic }) => terminal.report(diagnostic), ["warning"]);
  if (options.json) {
    trace.subscribe((event) => terminal.line(JSON.stringify(eventData(event, printLiteral))));
  } else {
    const reporter = new WorldReporter(options.why ?? terminal.isInteractive);
    trace.subscribe(({ text }) => terminal.write(text), ["output"]);
    trace.subscribe(
      (event) => reporter.lines(event).forEach((line) => terminal.line(styled(line, terminal))),
      reporter.kinds,
    );
  }
  return {
    get hasExited() {
      return gridworld.hasExited;
    },
    greeting: "(go!) takes a step, (listen!) takes questions, and (exit) leaves.",
    get prompt() {
      return gridworld.isListening ? "?? " : ">> ";
    },
    load: (source) => gridworld.load(source),
    isUnfinished,
    enter: (source) => gridworld.enter(source, (printed) => terminal.line(printed)),
    run() {
      // Files that take their own steps are a script, and get no more unless asked.
      const steps = options.steps ?? (gridworld.steps > 0 ? 0 : DEFAULT_STEPS);
      for (let step = 0; step < steps && !gridworld.hasExited; step++) gridworld.go();
      const total = gridworld.totalValue;
      terminal.line(
        options.json
          ? JSON.stringify({ kind: "total", total })
          : terminal.colors.bold(`TOTAL VALUE: ${total}`),
      );
      return 0;
    },
  };
}

function styled({ role, text }: Line, { colors }: Terminal): string {
  return { step: colors.bold, speech: colors.cyan, aside: String, reason: colors.dim }[role](text);
}
