// Programs with more conclusions than are stored as beliefs, and programs whose conclusions have no end.
import { expect, test } from "vitest";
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
  expect(warnings.join("\n")).toMatch(/cut off.*\n.*that a negation needs/);
});
