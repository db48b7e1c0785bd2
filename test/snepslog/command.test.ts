import { expect, test } from "vitest";
import { conatus, folderWith } from "../support/command.js";

const run = (files, ...options) =>
  conatus(["run", Object.keys(files)[0], ...options], { cwd: folderWith(files) });

test("load runs a file silently, and demo aloud", () => {
  const { lines } = run({
    "a.snlog": 'load b.snlog\ndemo "c.snlog"\nlisp\nP(a)?',
    "b.snlog": "P(a).",
    "c.snlog": "\uFEFFP(?x)?\r\n",
  });
  expect(lines).toEqual([
    ": load b.snlog",
    ': demo "c.snlog"',
    ": P(?x)?",
    "wff1!:  P(a)",
    ": lisp",
  ]);
});

test("a piped prompt survives a mistake, reads continued lines and answers menus", () => {
  const input = "P(a\n).\nP(b.\n~P(a).\nd\nP(?x)?\n";
  const { lines, stderr, status } = conatus(["repl", "--language", "snepslog"], { input });
  expect(stderr).toMatch(/^input:3:2: error: this \( is never closed/);
  expect([lines.at(-1), status]).toEqual(["wff1!:  P(a)", 0]);
});

test("--json gives the commands, the inference and the replies as events", () => {
  const { lines } = run({ "a.snepslog": "P(a) => Q(a).\nP(a).\nQ(a)?" }, "--json");
  expect(lines.map((line) => JSON.parse(line))).toEqual(
    expect.arrayContaining(
      [
        { kind: "command", text: "Q(a)?", at: "a.snepslog:3:1" },
        { kind: "wonder", goal: "P(a)" },
        { kind: "belief-added", literal: "Q(a)", premises: ["P(a) => Q(a)", "P(a)"] },
        { kind: "reply", text: "wff2!:  Q(a)" },
      ].map((each) => expect.objectContaining(each)),
    ),
  );
});

test("a primitive whose promise can never be settled is an error", () => {
  const { stderr, status } = run({
    "a.snepslog": "load robot.mjs\nperform stall()",
    "robot.mjs": "export const stall = () => new Promise(() => {});",
  });
  expect([stderr, status]).toEqual([
    "error: an action returned a promise that can never be settled\n",
    1,
  ]);
});

test("a file with a syntax error does not run at all", () => {
  const cwd = folderWith({ "a.snepslog": "P(a).\nP(b)\n" });
  const { status, stdout, stderr } = conatus(["run", "a.snepslog"], { cwd });
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toContain("a.snepslog:2:5: error:");
});

test("--steps ends an act that would go on for ever, and the same way in a replay", () => {
  const cwd = folderWith({
    "k.snepslog": `set-mode-3\nBusy(me).\nperform sniterate(if(Busy(me), believe(Tired(me))))\nAfter(loop).\n`,
  });
  const run = conatus(["run", "k.snepslog", "--steps", "500", "--record", "r.jsonl"], { cwd });
  expect([run.status, run.lines.at(-1)]).toEqual([0, expect.stringMatching(/^: perform/)]);
  expect(conatus(["replay", "r.jsonl"], { cwd })).toEqual(run);
  expect(conatus(["experiment", "k.snepslog", "--steps", "500"], { cwd }).stdout).toMatch(
    / 0 of 10 /,
  );
});
