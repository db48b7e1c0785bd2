import { describe, expect, test, vi } from "vitest";
import { Source } from "../../src/index.js";
import { digestOfForm } from "../../src/languages/gridworld/copies/digest.js";
import { PUBLISHED } from "../../src/languages/gridworld/copies/published.js";
import { readAll } from "../../src/languages/lisp/reader.js";
import { check } from "../../src/tools/check/check.js";
import { checkEach } from "../../src/tools/check/programs.js";
import { conatus, folderWith } from "../support/command.js";
import { mistakeIn, open, operator, world } from "../support/world.js";

const PLANNING = "gridworld-planning.lisp";
const DEFINITIONS = "gridworld-definitions.lisp";
const LOADS = `(load "gridworld-definitions") (load "gridworld-planning.fasl") (load "go.lisp")`;

const choices =
  operator("nap", { effects: "(has_napped AG)", value: 1 }) +
  operator("study", { effects: "(has_read AG)", value: 0 });
const STUDIOUS = `(defun state-value (additions deletions level)
  (if (member '(has_read AG) additions :test #'equal) (+ level 10) level))`;

const filesOf = (texts) => ({
  read: (path) => (path in texts ? new Source(path, texts[path]) : undefined),
});
const project = (texts, text = world("", choices)) =>
  open(`${LOADS} ${text}`, { files: filesOf(texts) });
const digest = (text, agent?) => digestOfForm(readAll(new Source("form", text))[0].value, agent);

/** The published text is not ours to keep, so some of our own stands in for it while `work` runs. */
function publishing(singleAgent, multiAgent, work) {
  const spies = Object.entries({ singleAgent, multiAgent }).map(([edition, forms]) => {
    const digests = new Set([...PUBLISHED[edition], ...forms.map((form) => digest(form))]);
    return vi.spyOn(PUBLISHED[edition], "has").mockImplementation((each) => digests.has(each));
  });
  try {
    work();
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

describe("in a copy of the framework", () => {
  test("an edited state-value counts, with the variables and functions that are added for it", () => {
    const opened = project({
      [DEFINITIONS]:
        "(defparameter *prizes* (make-hash-table)) (setf (gethash 'has_read *prizes*) 7)",
      [PLANNING]: `(defun state-value (additions deletions level) (apply #'+ level (mapcar #'prize additions)))`,
      "go.lisp": "(defun prize (fact) (gethash (car fact) *prizes* 0))",
    });
    expect(opened.steps(1)).toEqual(["(STUDY)"]);
    expect([opened.gridworld.totalValue, opened.warnings]).toEqual([7, []]);
  });

  test("edited settings count", () => {
    const rules =
      "(push '((a ?x) => (b ?x)) *general-knowledge*) (push '((b ?x) => (c ?x)) *general-knowledge*)";
    const cook = "(place-object 'cook 'robot 'home 0 nil '((is_busy cook) (likes cook AG)) nil)";
    const opened = project(
      {
        [DEFINITIONS]: "\uFEFF(DEFVAR *occluded-preds*\r\n '(is_busy))",
        [PLANNING]: "(eval-when (:execute) (defvar *inference-limit* 1))",
      },
      world("(a far)", rules + cook + choices),
    );
    const literals = ["(is_busy cook)", "(likes cook AG)", "(b far)", "(c far)"];
    expect(literals.map(opened.believes)).toEqual(["UNKNOWN", "T", "T", "UNKNOWN"]);
  });

  test("what is as it was published changes nothing", () => {
    const opened = project({
      [PLANNING]: "(defvar *plan* nil) (defvar  *Inference-Limit* 2) ; two",
    });
    expect([opened.value("*inference-limit*"), opened.warnings]).toEqual(["20", []]);
  });

  test("a setting that the other edition was published with is an edit", () => {
    const flat = "(defun state-value (a d level) 100)";
    const mark = "(defun chain-forward (who node beams) who)";
    publishing([], [flat, mark], () => {
      const total = (text) => project({ [PLANNING]: text }).value("(go!) *total-value*");
      expect([total(flat), total(mark + flat)]).toEqual(["101", "1"]);
    });
  });

  test("an agent renamed throughout is no edit", () => {
    const original = `(defun occluded-fact (f) (list 'AG 'not-AG *AG-clock* "AG is in a bag"))`;
    publishing([original], [], () => {
      const opened = project(
        { [PLANNING]: original.replaceAll("AG", "TED") },
        `${world("", choices).replaceAll("AG", "TED")} (place-object 'me 'robot 'away 0 nil nil nil)`,
      );
      opened.steps(1);
      expect(opened.gridworld.world.agent.name).toBe("TED");
      expect([opened.value("*TED-clock*"), opened.warnings]).toEqual(["2", []]);
    });
  });

  test("any other edit is ignored, and the run and the check name it in its place", () => {
    const texts = {
      "init.lisp": LOADS + world("", choices),
      [PLANNING]: "(defvar *plan* '(rest))\n\n(defun chain-forward (node beams) nil)",
    };
    const cwd = folderWith(texts);
    const run = conatus(["run", "init.lisp", "--steps", "1"], { cwd });
    const found = check(["init.lisp"], filesOf(texts));
    expect(run.lines[0]).toBe("STEP TAKEN: (NAP)");
    for (const [at, [line, name]] of [
      ["1:9", "variable *PLAN*"],
      ["3:8", "function CHAIN-FORWARD"],
    ].entries()) {
      const { message } = found.filter(({ code }) => code === "doubtful")[at];
      expect(message).toContain(`the ${name} differs from the published framework's`);
      expect(run.stderr).toContain(`${PLANNING}:${line}: warning: ${message}`);
    }
  });

  test("the framework's own helpers serve the code that calls them", () => {
    const helper = "(defun poslit (fact) (prog () (return (eq (car fact) 'has_read))))";
    publishing([helper], [], () => {
      const opened = project({
        [PLANNING]:
          "(defun state-value (additions deletions level) (* 9 (count-if 'poslit additions)))",
        "go.lisp": helper,
      });
      expect([opened.steps(1), opened.warnings]).toEqual([["(STUDY)"], []]);
    });
  });

  test("the edits, and the helpers that are yet to be called, outlast a snapshot", () => {
    const cwd = folderWith({
      "init.lisp": LOADS + world("", choices),
      [PLANNING]: `(defun poslit (fact) (eq (car fact) 'has_read))
        (defun state-value (additions deletions level) (* 9.5 (count-if 'poslit additions)))`,
    });
    conatus(["run", "init.lisp", "--steps", "0", "--save", "start.json"], { cwd });
    expect(conatus(["run", "--resume", "start.json", "--steps", "1"], { cwd }).lines).toEqual([
      "STEP TAKEN: (STUDY)",
      "TOTAL VALUE: 9.5",
    ]);
  });

  test("what ports it to another Lisp does not stop the run", () => {
    const opened = project({
      [DEFINITIONS]:
        "#+sbcl (sb-ext:unlock-package :cl) (defmacro while (test) test) (defstruct mood level)",
    });
    expect(opened.steps(1)).toEqual(["(NAP)"]);
    expect(opened.warnings).toEqual([
      "(DEFSTRUCT MOOD LEVEL) is left out: Conatus does not support DEFSTRUCT",
    ]);
  });

  test.each([
    ["(defvar *occluded-preds* (likes knows))", "the function LIKES is not defined"],
    ["(defun state-value (a d level) level", "unbalanced parentheses: this form is never closed"],
  ])("%s is an error", (text, message) => {
    expect(mistakeIn(() => project({ [PLANNING]: `\n${text}` }))).toMatchObject({
      message,
      line: 2,
    });
  });
});

describe("a copy is found", () => {
  test("beside a world that does not load it, by the run and the check alike", () => {
    const texts = {
      [DEFINITIONS]: "(defvar *age* 3)",
      [PLANNING]: STUDIOUS,
      "go.lisp": `(load "world") (go!)`,
      "world.lisp": `(setq older (1+ *age*)) ${world("", choices)}`,
    };
    expect(open(texts["world.lisp"], { files: filesOf(texts) }).steps(1)).toEqual(["(STUDY)"]);
    const findings = checkEach(Object.keys(texts), filesOf(texts)).flatMap((each) => each.findings);
    expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
  });

  test("under another name", () => {
    const copy = `${STUDIOUS} (defun go! () (implement-effects 'first))`;
    const opened = open(`(load "mine") ${world("", choices)}`, {
      files: filesOf({ "mine.lisp": copy }),
    });
    expect(opened.steps(1)).toEqual(["(STUDY)"]);
    expect(opened.warnings).toEqual([expect.stringContaining("the function GO! differs")]);
  });
});

test("a world that replaces a part of the framework's workings is warned that this has no effect", () => {
  const { warnings } = project({ [PLANNING]: "" }, "(defun occluded-fact (fact) nil)");
  expect(warnings).toEqual([expect.stringContaining("the function OCCLUDED-FACT differs")]);
});

test.each([
  [`(DEFUN f (x) "What it does."\r\n (declare (fixnum x)) ; note\n (while x (pop x)))`, true],
  ["(defun f (x) (loop while x do (pop x)))", true],
  ["(defun f (x) (handleExtOps) (while x (pop x)))", true],
  ["(defun f (x) (while x (pop x)) 1)", false],
  ["(defun f (x) (while x (pop . x)))", false],
])("the digest of %j is that of the plain form: %s", (text, isSame) => {
  expect(digest(text) === digest("(defun f (x) (while x (pop x)))")).toBe(isSame);
});
