import { expect, test } from "vitest";
import { runsOf } from "../../src/tools/experiments/design.js";
import { runTrial } from "../../src/tools/experiments/trial.js";
import { memoryFiles } from "../../src/library/memory-files.js";

const run = (name, text, rest = {}) =>
  runTrial(
    { files: [name], seed: 1, parameters: {}, measures: {}, ...rest },
    memoryFiles({ [name]: text }),
  );
const measured = (name, text, expression) => run(name, text, { measures: { m: expression } });

/** A world in which the agent can nap while it is tired. */
const world = (facts, stops = "((is_rested AG))") => `
  (defun never? () nil)
  (def-roadmap '(home) '())
  (def-object 'robot '(is_animate))
  (place-object 'AG 'robot 'home 0 nil '${facts} nil)
  (setq nap (make-op :name 'nap :pars nil :preconds '((is_tired AG))
    :effects '((not (is_tired AG))) :time-required 1 :value 1))
  (setq nap.actual (make-op.actual :name 'nap.actual :pars nil :startconds '((is_tired AG))
    :stopconds '${stops} :deletes '((is_tired AG)) :adds '((is_rested AG))))
  (setq *operators* '(nap))
  (setq *search-beam* (list (cons 1 *operators*)))`;

test.each([
  [
    "over-limit",
    "a.asl",
    '!g("ab"). +!g(S) <- .concat(S, S, T); !g(T). -!g(_).',
    /passed its limit/,
  ],
  ["unhandled-failure", "a.asl", "!g. +!g <- ?missing.", /a\.asl:1:\d+: a gave up the goal g/],
  ["unhandled-failure", "a.asl", "!g.", /gave up/],
  ["stuck", "a.asl", "!g. +!g <- .wait({ +never }).", /a is stuck/],
  ["cut-off", "k.snepslog", "all(x)(N(x) => N(s(x))).\nN(z).\nN(?x)?", /cut off/],
  [
    "unhandled-failure",
    "k.snepslog",
    "set-mode-3\ndefine-frame fly(action object1)\nperform fly(home)",
    /was not done/,
  ],
  ["over-limit", "w.lisp", world("((is_tired AG))", "((never?))"), /NAP.ACTUAL was cut off/],
  ["stuck", "w.lisp", world("()"), /no action was possible for AG/],
])("a run is %s, and keeps its warning: %s %#", async (status, name, text, message) => {
  expect(await run(name, text)).toMatchObject({
    status,
    message: expect.stringMatching(message),
    warnings: expect.arrayContaining([expect.stringMatching(message)]),
  });
});

test("a failure that a plan handles leaves the run finished", async () => {
  const result = await run("a.asl", "!g. +!g <- ?missing. -!g.");
  expect(result).toMatchObject({ status: "finished", warnings: [] });
});

test("a world with nothing left to do is stuck only if its condition is unmet", async () => {
  const text = world("((is_tired AG))");
  expect(await run("w.lisp", text)).toMatchObject({
    status: "finished",
    warnings: [expect.stringContaining("no action was possible")],
  });
  expect((await run("w.lisp", text, { until: "nil", steps: 3 })).status).toBe("stuck");
});

test("meeting the condition does not excuse a failure, and many warnings hide no trouble", async () => {
  const text = `!g. !h. +!g <- .fail. +!h <- .wait(5); +done.`;
  expect((await run("a.asl", text, { until: "done" })).status).toBe("unhandled-failure");
  const many = "!g. +!g <- for (.range(N, 1, 30)) { .send(a, tell, N) }; .wait(5); .wait({ +x }).";
  const { status, warnings } = await run("a.asl", many);
  expect([status, warnings.length, warnings.at(-1)]).toEqual(["stuck", 21, "and 11 more"]);
});

test.each([
  ["a.asl", ["score(ann, 3).", "score(bob, 4)."], "score(Who, N)", /as in (.*) or (.*)\. There/],
  [
    "k.snepslog",
    ["score(ann, 3).", "score(bob, 4)."],
    "score(?who, ?n)",
    /: (\^.*) is their count, and (.*) their sum/,
  ],
])(
  "a measure with several solutions is refused, and the ways offered work: %s",
  async (name, facts, formula, ways) => {
    for (const text of [facts.join("\n"), facts.toReversed().join("\n")]) {
      const { status, message } = await measured(name, text, formula);
      expect([status, message]).toEqual(["failed", expect.stringContaining("several solutions")]);
      const [, count, sum] = ways.exec(message);
      const { values } = await run(name, text, { measures: { count, sum } });
      expect(values).toEqual({ count: 2, sum: 7 });
    }
  },
);

test.each([
  ["a.asl", "n(3). m(X) :- n(X). m(3).", "m(X)", 3],
  ["k.snepslog", "Bird(a).\nBird(b).", "Bird(?x)", 2],
])(
  "one solution found twice, or a count of answers, is a value: %s",
  async (name, text, formula, m) => {
    expect((await measured(name, text, formula)).values).toEqual({ m });
  },
);

test.each(["size(0).", "size(1).\nsize(2)."])(
  "a SNePSLOG condition is met by any answer: %j",
  async (text) => {
    expect((await run("k.snepslog", text, { until: "size(?n)" })).status).toBe("finished");
  },
);

test("a setting that comes up twice is run once", () => {
  const cases = [
    { a: 1, b: 1 },
    { b: 1, a: 2 },
  ];
  const runs = runsOf({
    name: "e",
    files: [],
    seeds: [1],
    cases,
    grid: { a: [5, 5] },
    measures: {},
  });
  expect(runs.map(({ setting }) => setting)).toEqual([{ a: 5, b: 1 }]);
});
