import { describe, expect, test } from "vitest";
import { conatus, folderWith } from "../support/command.js";
import { read } from "../support/world.js";

const CAT = "examples/worlds/cat.lisp";
const cat = read(CAT);

describe("conatus run", () => {
  test("prints steps and the total, and in a pipe no colour and no reasons", () => {
    expect(conatus(["run", CAT, "--steps", "2"])).toMatchObject({
      status: 0,
      stdout: "STEP TAKEN: (GO SOFA HALL)\nSTEP TAKEN: (GO HALL KITCHEN)\nTOTAL VALUE: -2\n",
      stderr: "",
    });
  });

  test("gives the same run for a file with a byte-order mark and CRLF", () => {
    const cwd = folderWith({ "cat.lisp": `\uFEFF${cat.replaceAll("\n", "\r\n")}` });
    expect(conatus(["run", "cat.lisp"], { cwd })).toEqual(conatus(["run", CAT]));
  });

  test("loads several files as one world, and does without the framework's files", () => {
    const cwd = folderWith({
      "first.lisp": "(defparameter *place* 'sofa)",
      "lib/init.lisp":
        '(load "gridworld-definitions.lisp") (load "go") (load "cat") (initialize-state-node)',
      "lib/cat.lisp": cat.replace("'cat 'sofa", "'cat *place*"),
      "gridworld-planning.lisp": "(defvar *plan* nil)",
    });
    const run = conatus(["run", "first.lisp", "gridworld-planning.lisp", "lib/init.lisp"], { cwd });
    expect(run).toEqual(conatus(["run", CAT]));
  });

  test("adds no steps to a file that takes its own", () => {
    const cwd = folderWith({ "script.lisp": `${cat} (go!)` });
    expect(conatus(["run", "script.lisp"], { cwd }).lines).toHaveLength(2);
  });

  test("with --json prints events, each pointing at its cause and its source", () => {
    const events = conatus(["run", CAT, "--steps", "1", "--json"]).lines.map((line) =>
      JSON.parse(line),
    );
    const causeOf = (event) => events.find(({ id }) => id === event.cause);
    const arrival = events.find(({ literal }) => literal === "(IS_AT AG HALL)");
    expect(causeOf(arrival)).toMatchObject({
      kind: "action-started",
      at: expect.stringMatching(/cat.lisp:\d+:\d+$/),
    });
    expect(causeOf(causeOf(arrival))).toMatchObject({ kind: "decision", best: { worth: 12 } });
    expect(events.at(-1)).toEqual({ kind: "total", total: -1 });
  });

  test("shows a mistake with its file, line, frame and fix, and runs none of the file", () => {
    const cwd = folderWith({ "bad.lisp": "(print 1)\n(setq a ‘b)\n" });
    expect(conatus(["run", "bad.lisp"], { cwd })).toMatchObject({
      status: 1,
      stdout: "",
      stderr: `bad.lisp:2:9: error: ‘ is a curly quote, which Lisp does not read
  1 | (print 1)
> 2 | (setq a ‘b)
    |         ^
fix: Replace it with '. Word processors and PDF files put these in.\n`,
    });
  });

  test("names a cycle of files that load each other", () => {
    const cwd = folderWith({ "a.lisp": '(load "b")', "b.lisp": '(load "a.lisp")' });
    expect(conatus(["run", "a.lisp"], { cwd }).stderr).toMatch(
      /^b.lisp:1:1: .*a.lisp loads b.lisp loads a.lisp/,
    );
  });

  test.each([
    [["run"], /name a file to run/],
    [["run", "absent.lisp"], /there is no file absent.lisp/],
    [["run", "LICENSE"], /language of LICENSE is not known/],
    [["run", CAT, "--steps", "-1"], /whole number/],
    [["walk"], /unknown command/],
  ])("exits with 2 for %j", (args, message) => {
    expect(conatus(args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});

describe("conatus repl", () => {
  test("takes the manual's workflow from a pipe, over several lines and without prompts", () => {
    const input = `(load "gridworld-definitions.lisp")\n(load "${CAT}")\n(initialize-state-node)\n(go!)\n(+ 1\n 2)\n(exit)\n(go!)\n`;
    expect(conatus(["repl"], { input })).toMatchObject({
      status: 0,
      lines: ["T", "T", "STEP TAKEN: (GO SOFA HALL)", "3"],
    });
  });

  test("loses nothing to a mistake, and names its line", () => {
    const { lines, stderr, status } = conatus(["repl", CAT], {
      input: "(go!)\n(og!)\n)\n(loop)\n(go!)\n",
    });
    expect(lines).toEqual(["STEP TAKEN: (GO SOFA HALL)", "STEP TAKEN: (GO HALL KITCHEN)"]);
    expect(stderr.match(/^input:\d/gm)).toEqual(["input:2", "input:3", "input:4"]);
    expect(status).toBe(0);
  });

  test("reports input that ends inside a form", () => {
    expect(conatus(["repl"], { input: "(+ 1\n" })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/never closed/),
    });
  });
});

test("a stop condition that is UNKNOWN is not met", () => {
  const { stdout } = conatus([
    "run",
    "examples/worlds/guru.lisp",
    "--steps",
    "1",
    "--until",
    "'unknown",
  ]);
  expect(stdout).toMatch(/STEP TAKEN/);
});
