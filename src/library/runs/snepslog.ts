import { ProgramError } from "../../kernel/diagnostic.js";
import { Source } from "../../kernel/source.js";
import { readAll } from "../../languages/lisp/reader.js";
import { unwrapped } from "../../languages/lisp/values.js";
import { SNePSLOG } from "../../languages/snepslog/snepslog.js";
import type { Told } from "../../languages/snepslog/top-level.js";
import type { Society } from "../../society/society.js";
import type { LanguageSupport } from "./language-support.js";
import type { Output, RunSettings } from "./settings.js";

export function setUp(
  society: Society,
  { steps = Infinity, isStepping }: RunSettings,
  output: Output,
): LanguageSupport {
  const configured = (snepslog: SNePSLOG): SNePSLOG => {
    const { ask } = output;
    snepslog.interpreter.askUser = ask && (() => ask("=><= "));
    snepslog.interpreter.mostCycles = society.cycles + steps;
    return snepslog;
  };
  let snepslog = configured(new SNePSLOG(society));
  /** Whether a snapshot has been restored in the middle of a command, which has yet to go on. */
  let isResuming = false;
  society.participants.set("knowledge base", {
    save() {
      if (!snepslog.interpreter.isAtMenu) return snepslog;
      throw new ProgramError("the run cannot be saved while a menu waits for its answer");
    },
    restore(saved: SNePSLOG) {
      snepslog = configured(saved);
      isResuming = saved.interpreter.isCutShort;
      // Only the limit on steps had stopped the society, and the new run has a limit of its own.
      if (isResuming) society.isStopped = saved.interpreter.isCutShort = false;
    },
  });
  return {
    steps: {
      kind: "commands",
      // Except under a debugger, the commands of a file have all run by the time that it is loaded.
      async takeCommand() {
        if (isStepping && (await snepslog.interpreter.runStaged())) return true;
        if (isResuming) await snepslog.interpreter.resume();
        return (isResuming = false);
      },
      nextCommand: () => snepslog.interpreter.nextStaged,
      isCutShort: () => snepslog.interpreter.isCutShort,
    },
    prompt: {
      greeting: "End a formula with . to assert it or ? to ask. lisp leaves.",
      text: () => snepslog.interpreter.prompt,
      isUnfinished: (source) => snepslog.interpreter.isUnfinished(source),
      enter: (source) => snepslog.interpreter.enter(source),
      end: () => snepslog.interpreter.enter(new Source("input", "clear-infer")),
    },
    print: (term) => snepslog.print(term),
    showOutput() {
      society.trace.subscribe(({ text }) => output.line(text), ["reply"]);
      society.trace.subscribe(
        ({ prompt, text }) => output.line(prompt + text, "step"),
        ["command"],
      );
    },
    load: (source) =>
      isStepping ? snepslog.interpreter.stage(source) : snepslog.interpreter.load(source),
    condition: (source) => () => answers(snepslog, "ask", source).length > 0,
    exampleOfDefault: (name) => `${name}(1).`,
    agent: () => snepslog.agent,
    // A run that has used up its steps still takes files, since a snapshot of it may go on with them.
    hasExited: () => society.isStopped && !snepslog.interpreter.isCutShort,
    figures: () => ({
      beliefs: snepslog.base.beliefs().length,
      acts: snepslog.agent.executive.actCount,
    }),
    measure: (expression) => measure(snepslog, expression),
  };
}

/**
 * Gives the value of a question's last variable if that is a number, and otherwise the number of its answers.
 * An expression that begins with `^` is a Lisp form, and gives its value.
 */
function measure(snepslog: SNePSLOG, expression: Source): number {
  const { name, text } = expression;
  if (text.trimStart().startsWith("^")) {
    const [form, extra] = readAll(new Source(name, text.replace("^", " ")));
    const value = form && !extra ? unwrapped(snepslog.bridge.evaluate(form) ?? null) : undefined;
    if (typeof value === "number") return value;
    throw new ProgramError(`${name} must be one Lisp form, whose value is a number`);
  }
  const values = answers(snepslog, "askwh", expression).map((each) =>
    Array.isArray(each) ? each[0]?.[1] : undefined,
  );
  const value = values.find((each) => typeof each === "number");
  if (value === undefined) return answers(snepslog, "ask", expression).length;
  if (values.length === 1) return value;
  const asking = `(askwh ${JSON.stringify(text.trim())})`;
  throw new ProgramError(`${name} has several solutions`, {
    fix: `Aggregate them: ^(length ${asking}) is their count, and ^(apply #'+ (mapcar #'cdar ${asking})) their sum.`,
  });
}

function answers(snepslog: SNePSLOG, command: "ask" | "askwh", { name, text }: Source): Told[] {
  try {
    return snepslog.tell(`${command} ${text}`, undefined);
  } catch (error) {
    throw error instanceof ProgramError
      ? new ProgramError(`in ${name}, ${error.message}`, error.diagnostic)
      : error;
  }
}
