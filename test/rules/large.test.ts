// Programs with more conclusions than are stored as beliefs, and programs whose conclusions have no end.
import { describe, expect, test } from "vitest";
import { createSociety } from "../../src/index.js";
import { doing, run, said } from "../support/agents.js";
import { expectToResume } from "../support/snapshots.js";
import { series } from "../support/snepslog.js";

const SIZE = 200;
/** A ring, with a short cut across it. */
const RING = `${series(SIZE, (at) => `edge(${at % SIZE}, ${(at + 1) % SIZE}).`, " ")} edge(1, 100).
  { begin derive }
  path(X, Y) :- edge(X, Y).
  path(X, Z) :- path(X, Y) & edge(Y, Z).
  { end }`;
const COUNT = ".count(path(_, _), N); .print(N)";

const societyWith = (options = {}) => createSociety({ console: null, fast: true, ...options });

test("a large closure follows its facts as they come and go", async () => {
  const steps = `!count; -edge(1, 100); -edge(199, 0); !count; +edge(199, 0); !count`;
  expect(await said(doing(steps, `${RING} +!count <- ${COUNT}.`))).toEqual([
    `${SIZE ** 2}`,
    `${(SIZE * (SIZE - 1)) / 2}`,
    `${SIZE ** 2}`,
  ]);
});

test("a listing has the conclusions that nothing has asked for", () => {
  const agent = societyWith().agent("a", RING);
  expect(agent.beliefs().filter(({ name }) => name === "path")).toHaveLength(SIZE ** 2);
});

test("why gives a shortest proof of one of many conclusions", async () => {
  const agent = societyWith({ history: true }).agent("a", RING);
  await agent.do(COUNT);
  const leaves = ({ subject, because }) =>
    subject?.name === "edge" ? [subject.text] : because.flatMap(leaves);
  expect(leaves(agent.why("path(0, 102)")).sort()).toEqual([
    "edge(0,1)",
    "edge(1,100)",
    "edge(100,101)",
    "edge(101,102)",
  ]);
});

test("inference is divided among cycles, and can be saved or paced in the middle", async () => {
  const society = societyWith();
  await society.agent("a", RING).do(COUNT);
  expect(society.now).toBeGreaterThan(1);
  await expectToResume((each) =>
    each.agent("a", doing(`${COUNT}; -edge(5, 6); ?path(6, 5)`, RING)),
  );
});

test("the limit on inferences counts conclusions, however often each is derived", async () => {
  const clique = `${series(30, (at) => `node(${at}).`, " ")}
    { begin derive }
    path(X, Y) :- node(X) & node(Y).
    path(X, Z) :- path(X, Y) & path(Y, Z).
    { end }`;
  const within = (inferences) => societyWith({ limits: { inferences } }).agent("a", clique);
  expect(within(1000).query("path(X, Y)").bindings).toHaveLength(900);
  expect(() => within(800).query("path(X, Y)")).toThrow(/number of conclusions .* limit of 800/);
});

test.each(["n(X + 1)", "n(s(X))"])(
  "a rule for %s is stopped at the limit on new values",
  (head) => {
    const program = `n(0). { begin derive } ${head} :- n(X). { end }`;
    const society = societyWith({ limits: { newValues: 500 } });
    expect(() => society.agent("a", program).query("n(X)")).toThrow(/new values .* limit of 500/);
  },
);

test("a plan cannot take what was cut off for false", async () => {
  const { said, warnings } = await run({
    "a.asl": `{ include("k.snepslog") } !main.
      +!main <- if (not n(s(z))) { .print(no) } else { .print(yes) }; if (not (n(X) & X == far)) { .print(none) }.
      -!main <- .print(unknown).`,
    "k.snepslog": "all(x)(n(x) => n(s(x))).\nn(z).",
  });
  expect(said).toEqual(["yes", "unknown"]);
  expect(warnings.join("\n")).toMatch(/cut off.*\n.*that a condition needs/);
});

test.each([
  ["if (far) { .print(yes) } else { .print(no) }", "out_of_budget"],
  ["?far", "out_of_budget"],
  ["!choose", "out_of_budget"],
  ["!guarded", "forbidden"],
  ["for (n(X) & X == z) { .print(X) }", "z"],
])(
  "nor can it say that there is no answer, where one may have been cut off: %s",
  async (step, word) => {
    const { said } = await run({
      "a.asl": `{ include("k.snepslog") } far :- n(X) & X == ${"s(".repeat(12)}z${")".repeat(12)}.
      { begin forbid } !guarded :- far. { end } +!guarded <- .print(done).
      +!choose : far <- .print(yes). +!choose <- .print(no).
      !main. +!main <- ${step}. -!main[error(Error)] <- .print(Error).`,
      "k.snepslog": "all(x)(n(x) => n(s(x))).\nn(z).",
    });
    expect(said).toEqual([word]);
  },
);

describe.each([10, 12_000])("among %i facts", (count) => {
  const crowd = (rules) =>
    `${series(count, (at) => `item(${at}).`, " ")} mark(1). mark(2).
    { begin derive } marked(X) :- item(X) & mark(X). ${rules} { end }`;

  test.each([
    [".findall(X, .belief(marked(X)), All)", "[1,2]"],
    [".findall(Y, X & X = marked(Y), All)", "[1,2]"],
    [".findall(N, N::inner(2), All)", "[space]"],
    [".findall(N, .namespace(N), All)", "[default,space]"],
    ["+mark(3); .wait(.belief(marked(3))); All = [3]", "[3]"],
  ])("%s reads the conclusions", async (steps, wanted) => {
    const program = doing(
      `${steps}; .sort(All, Sorted); .print(Sorted)`,
      crowd("space::inner(X) :- marked(X)."),
    );
    expect(await said(program)).toEqual([wanted]);
  });

  test("a listing has the conclusions", () => {
    const agent = societyWith().agent("a", crowd(""));
    expect(agent.beliefs().filter(({ name }) => name === "marked")).toHaveLength(2);
  });

  test.each([
    ["G", ""],
    ["holds(G)", "holds(G) :- G."],
    [".count(G, 1)", ""],
    [
      "my.marks(G) > 2",
      '{ register_function("my.marks", 1, "marks") } marks(_, N) :- .count(marked(_), N).',
    ],
  ])("a rule that asks %s follows whatever that reads", async (condition, more) => {
    const show = ".count(met(_), N); .print(N)";
    const program = `${more} wanted(marked(3)). +!show <- ${show}. ${crowd(`met(G) :- wanted(G) & ${condition}.`)}`;
    expect(await said(doing("!show; +mark(3); !show; -mark(3); !show", program))).toEqual([
      "0",
      "1",
      "0",
    ]);
  });

  test("a fact with a variable holds of every value that the body gives", async () => {
    const rules = crowd("both(X) :- any(X) & mark(X).");
    expect(await said(doing(".count(both(_), N); .print(N)", `any(_). ${rules}`))).toEqual(["2"]);
    expect(await said(doing("+any(_); .count(both(_), N); .print(N)", rules))).toEqual(["2"]);
  });

  test("a conclusion about anything at all is refused", () => {
    const ask = () =>
      societyWith()
        .agent("a", `any(_). ${crowd("all(X) :- any(X).")}`)
        .query("all(X)");
    expect(ask).toThrow(/all holds whatever one of its arguments is/);
  });
});

test("only the conclusions that a trigger could match become events", async () => {
  const lines = [];
  const society = societyWith({
    limits: { queueLength: 1000 },
    console: { log: (line) => lines.push(line) },
  });
  society.agent("a", `${RING} +path(0, 5) <- .print(one). +path(7, Y) : Y == 1 <- .print(other).`);
  await society.run();
  expect(lines.sort()).toEqual(["[a] one", "[a] other"]);
});
