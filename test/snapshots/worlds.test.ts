import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Random } from "../../src/kernel/random.js";
import { Source } from "../../src/kernel/source.js";
import { restoreRun, saveRun } from "../../src/library/runs/saving.js";
import { SILENCE } from "../../src/library/runs/settings.js";
import { setUp } from "../../src/library/runs/lisp.js";
import { Run } from "../../src/library/runs/run.js";
import { checkSnapshot } from "../../src/society/snapshots/snapshot.js";
import { conatus, folderWith, ROOT } from "../support/command.js";
import { expectSame } from "../support/snapshots.js";
import { SEARCH } from "../support/terms.js";
import { operator, read, world } from "../support/world.js";

const STOPS = Math.ceil(SEARCH.numRuns / 75);
const files = {
  read: (path) =>
    existsSync(join(ROOT, "examples/thesis", path))
      ? new Source(path, read(`examples/thesis/${path}`))
      : undefined,
};

/** A world at a prompt, whose lines are its whole trace and the values of what is entered. */
function prompt(options = {}) {
  const lines = [];
  const output = { ...SILENCE, line: (text) => lines.push(text) };
  const run = new Run(setUp, { json: true, date: 0, files, ...options }, output);
  return {
    lines,
    load: (text) => run.language.load(new Source("world.lisp", text)),
    enter(text) {
      try {
        run.language.prompt.enter(new Source("input", text));
      } catch (error) {
        if (!error.diagnostic) throw error;
        lines.push(`error: ${error.message}`);
      }
    },
    save: () => JSON.stringify(saveRun(run, [])),
    restore: (text) => restoreRun(run, checkSnapshot(JSON.parse(text))),
  };
}

/** A new run that is given a snapshot from before an entry must say all that the first went on to say. */
function expectToResumeBefore(stops, text, entries, options = {}) {
  const first = prompt(options);
  first.load(text);
  const saves = entries.flatMap((entry, at) => {
    const save = stops.includes(at) ? [[at, first.lines.length, first.save()]] : [];
    first.enter(entry);
    return save;
  });
  for (const [at, said, snapshot] of saves) {
    const resumed = prompt({ seed: 99 });
    resumed.restore(snapshot);
    entries.slice(at).forEach(resumed.enter);
    expectSame(resumed.lines, first.lines.slice(said), `before entry ${at}`);
  }
  return first.lines;
}

const SUMMARY =
  "(list *total-value* *real-history* *ag-history* *plan* *event-queue* *visited-objects*)";

test.each([
  ["examples/worlds/guru.lisp", 40, {}],
  ["examples/worlds/guru.lisp", 8, { search: "deep", budget: 300 }],
  ["examples/worlds/cat.lisp", 20, {}],
  ["test/cases/worlds/hanoi3.lisp", 7, {}],
  ["test/cases/worlds/orchard.lisp", 10, {}],
  ["test/cases/worlds/tower.lisp", 6, {}],
  ["examples/thesis/colorballs.lisp", 25, {}],
  ["examples/thesis/colorballs.lisp", 15, { search: "deep", budget: 300 }],
  ["examples/thesis/cooking.lisp", 10, {}],
  ["examples/thesis/logistics.lisp", 6, { search: "deep", budget: 500 }],
  ["examples/thesis/multiagent.lisp", 8, {}],
  ["examples/thesis/multiagent.lisp", 8, { search: "deep", budget: 300 }],
])("%s goes on from any of %i steps, with %j", (path, steps, options) => {
  const random = new Random(SEARCH.seed + steps);
  const stops = Array.from({ length: STOPS }, () => random.below(steps));
  const entries = [...Array(steps).fill("(go!)"), SUMMARY];
  const lines = expectToResumeBefore(stops, read(path), entries, options);
  expect(lines.join()).toContain("action-ended");
});

/** The last line that is said, which must be the same when the run is restored before the last entry. */
function lastAfterRestoring(text, ...entries) {
  return expectToResumeBefore([entries.length - 1], text, entries).at(-1);
}

test.each([
  [
    "closures that share a variable",
    "(let ((n 0)) (defun up () (incf n)) (defun peek () n)) (up)",
    "(progn (up) (peek))",
    "2",
  ],
  [
    "data that is shared or circular",
    "(setq a (list 1 2) b (cons 0 a)) (setf (cddr a) a)",
    "(list (eq (cdr b) a) (nth 5 a))",
    "(T 2)",
  ],
  [
    "hash tables, by identity and by content",
    `(setq key (list 1) same (make-hash-table) alike (make-hash-table :test #'equal))
     (setf (gethash key same) 'a (gethash nil same) 'b (gethash '(1 "x") alike) 'c)`,
    `(list (gethash key same) (gethash (list 1) same) (gethash nil same) (gethash (list 1 "x") alike))`,
    "(A NIL B C)",
  ],
  [
    "arrays, characters, numbers and properties",
    `(setq grid (make-array '(2 2) :initial-element #\\a)) (setf (aref grid 1 0) -0.5 (get 'cat 'legs) 4)`,
    "(list (aref grid 0 1) (aref grid 1 0) (get 'cat 'legs))",
    "(#\\a -0.5 4)",
  ],
  [
    "built-ins that are values, or have been redefined",
    "(setq head #'car old #'flatten) (defun flatten (x) 'mine)",
    "(list (eq head #'car) (funcall old '((a) b)) (flatten 1))",
    "(T (A B) MINE)",
  ],
  [
    "a function from before its variable was special",
    "(defun inner () depth) (defun outer () (let ((depth 1)) (inner))) (defvar depth 0)",
    "(list (outer) (let ((depth 2)) (inner)))",
    "(0 2)",
  ],
  [
    "a way out of a block that has ended",
    "(defun leak () (lambda () (return-from leak 1))) (setq late (leak))",
    "(funcall late)",
    "error: RETURN-FROM names a block that has already ended",
  ],
  [
    "a mistake that has not been reached",
    "(defun later () (let ((t 1)) t))",
    "(later)",
    "error: T cannot be a variable",
  ],
  [
    "a table of facts",
    "(setq table (make-htable '((red a)))) (add_tuple_to_hashtable '(red b) table)",
    "(car (gethash '(red) table))",
    "2",
  ],
  ["the files that it can load", "", `(progn (load "common") (fboundp 'def-grid))`, "T"],
])("a Lisp keeps %s", (_, text, entry, value) => {
  expect(lastAfterRestoring(text, entry)).toBe(value);
});

test("an action that a mistake interrupted goes on", () => {
  const text = world("", operator("rest", { effects: "(rested AG)", stop: "(done?)" }));
  const entries = ["(go!)", "(defun done? () t) (go!)", SUMMARY];
  expect(expectToResumeBefore([1], text, entries).join()).toContain("AG goes on with (REST)");
});

test("a question that was heard is answered", () => {
  const entries = ["(listen!)", "((ask-wh (?x is_at home)))", "(go!)", "(go!)"];
  const lines = expectToResumeBefore([1, 2], read("examples/worlds/guru.lisp"), entries);
  expect(lines.join()).toContain('"kind":"answer"');
});

test("a world is not saved from inside its own Lisp", () => {
  const run = new Run(setUp, {}, SILENCE);
  const script = new Source(
    "world.lisp",
    `${read("examples/worlds/cat.lisp")} (dotimes (i 2) (go!))`,
  );
  const save = () => Boolean(saveRun(run, []));
  expect(() => run.language.load(script, save)).toThrow("while its own Lisp is taking steps");
});

test("a world goes on in a new process, for ten steps unless it is told otherwise", () => {
  const saved = join(folderWith(), "saved.json");
  const run = (...args) =>
    conatus(["run", ...args, "--json"]).stdout.replace(/^.*"kind":"total".*\n/m, "");
  const file = "examples/worlds/guru.lisp";
  const resumed = run(file, "--steps", "3", "--save", saved) + run("--resume", saved);
  expect(resumed).toContain("action-ended");
  expect(resumed).toBe(run(file, "--steps", "13"));
});
