import { expect } from "vitest";
import { ProgramError, Source, spanLocation } from "../../src/index.js";
import { SNePSLOG } from "../../src/languages/snepslog/snepslog.js";
import { Society } from "../../src/society/society.js";

const ANSWER = /^wff\d+!?: +/;

/** A knowledge base in memory. `files` holds texts, and modules under their paths with no extension. */
export function open({ files = {}, ...options } = {}) {
  const society = new Society({
    ...options,
    files: {
      read: (path) => (path in files ? new Source(path, files[path]) : undefined),
      import: (path) => files[path],
    },
  });
  const snepslog = new SNePSLOG(society);
  const warnings = [];
  let output = "";
  society.trace.subscribe(
    ({ kind, text, prompt = "", diagnostic }) => {
      if (kind === "warning") warnings.push(diagnostic.message);
      else output += kind === "output" ? text : `\n${prompt}${text}\n`;
    },
    ["command", "reply", "output", "warning"],
  );
  const printedBy = async (work) => {
    output = "";
    await work;
    return output.split("\n").filter(Boolean);
  };
  return {
    warnings,
    /** Runs a text as a file, and gives the lines that it prints. */
    load: (text) =>
      printedBy(
        Promise.resolve().then(() => snepslog.interpreter.load(new Source("a.snepslog", text))),
      ),
    type: (text) =>
      printedBy(
        Promise.resolve().then(() => snepslog.interpreter.enter(new Source("input", text))),
      ),
  };
}

/** Each command with the lines under it. */
export function exchanges(lines) {
  const found = [];
  for (const line of lines) {
    if (/^\*?: /.test(line)) found.push({ command: line.replace(/^\*?: /, ""), replies: [] });
    else found.at(-1).replies.push(line);
  }
  return found;
}

const isAnswer = (line) => ANSWER.test(line);

/** The answers among some lines, sorted and without their numbers. */
export const answersIn = (lines) =>
  lines
    .filter(isAnswer)
    .map((line) => line.replace(ANSWER, ""))
    .sort();

/**
 * Runs a program in which the comments `;>` under a command give all that it should print. A question
 * or an act with none should print nothing. Answers are given sorted, after any other lines, and
 * without their numbers. The comments `;!` give the warnings.
 */
export async function check(program, options?) {
  const base = open(options);
  const lines = program.split("\n").map((line) => line.trim());
  const marked = (mark, among) =>
    among.filter((line) => line.startsWith(mark)).map((line) => line.slice(3));
  let at = 0;
  let checked = 0;
  for (const { command, replies } of exchanges(await base.load(lines.join("\n")))) {
    at = lines.findIndex((line, place) => place >= at && line && command.startsWith(line)) + 1;
    const rest = lines.slice(at);
    const end = rest.findIndex((line) => !/^(;|\w$)/.test(line));
    const wanted = marked(";>", end < 0 ? rest : rest.slice(0, end));
    if (wanted.length === 0 && !/^(ask|perform)|\?(\(.*\))?$/.test(command)) continue;
    const others = replies.filter((line) => !isAnswer(line));
    expect([...others, ...answersIn(replies)], command).toEqual(wanted);
    checked += wanted.length;
  }
  expect(checked, "the expected lines that were reached").toBe(marked(";>", lines).length);
  expect(base.warnings).toEqual(marked(";!", lines));
}

/** The mistakes that stop a program, as `line:column message`. */
export async function mistakes(program, options?) {
  const error = await open(options)
    .load(program)
    .then(
      () => new Error("there was no mistake"),
      (thrown) => thrown,
    );
  if (!(error instanceof ProgramError)) throw error;
  return [error.diagnostic, ...error.others].map(
    ({ message, span }) => `${spanLocation(span).replace(/^.*?:/, "")} ${message}`,
  );
}

/** The texts for the numbers from 0 up to `count`, joined. */
export const series = (count, text, separator = ",") =>
  Array.from({ length: count }, (_, at) => text(at)).join(separator);
