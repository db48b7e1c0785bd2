import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createSociety } from "../../src/index.js";
import { expectSame } from "../support/snapshots.js";
import { read } from "../support/world.js";

// Each look at the real time takes a millisecond, so a budget counts the states that a search may expand.
beforeEach(() => {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now++);
});
afterEach(() => vi.restoreAllMocks());

const SWITCHES = `${Array.from({ length: 7 }, (_, at) => `switch(${at}).`).join(" ")}
  @[adds(on(S)), value(math.floor(math.random(3)))] +!press(S) : switch(S) & not on(S) <- +on(S).`;
const TICKING = "!tick(0). +!tick(N) : N < 9 <- .print(N); !tick(N + 1). +!tick(_).";
const SEARCHES = [".achieve(.count(on(_)) == 7)", ".deliberate(A, 4)", ".deliberate(A, deep)"];
const END = 20;

function traced(files = {}) {
  const society = createSociety({
    console: null,
    date: 0,
    files,
    limits: { deepSearchNodes: 2500 },
  });
  const trace = [];
  society.on("all", (event) => trace.push(JSON.stringify(event)));
  return { society, trace };
}

/** Advances in small budgets, and calls `between` each time that one runs out. Returns how often that was. */
function paced(society, between = () => undefined) {
  let count = 0;
  while (!society.advance(Math.max(0, END - society.now), { budgetMs: 9 }).isComplete)
    between(count++);
  return count;
}

test.each([
  ...SEARCHES.flatMap((search) => [
    [search, "", `${SWITCHES} !main. +!main <- ${search}; .print(done). ${TICKING}`],
    [search, "[cycles_act=3]", `${SWITCHES} !main. +!main <- ${search}; .print(done). ${TICKING}`],
  ]),
  [
    "lookahead in a world",
    "",
    `{ include("guru.lisp") } !main. +!main <- .deliberate(_); .deliberate(_); .deliberate(_, deep).`,
  ],
])("%s %s is the same when it is interrupted, and saved there", async (_, options, program) => {
  const files = {
    "a.asl": program,
    "b.asl": TICKING,
    "guru.lisp": read("examples/worlds/guru.lisp"),
  };
  const [whole, interrupted, resumed] = [traced(files), traced(files), traced(files)];
  for (const { society } of [whole, interrupted])
    await society.project(`MAS m { agents: a ${options}; b; }`, "m.mas2j");
  whole.society.advance(END);
  let said;
  const count = paced(interrupted.society, (at) => {
    if (at !== 2) return;
    said = interrupted.trace.length;
    resumed.society.restore(JSON.parse(JSON.stringify(interrupted.society.snapshot())));
  });
  resumed.society.advance(END - resumed.society.now);
  expect(count).toBeGreaterThan(3);
  expect(whole.trace.join()).toMatch(/"kind":"(planned|decision)"/);
  expectSame(interrupted.trace, whole.trace, "the paced run");
  expectSame(resumed.trace, whole.trace.slice(said), "the restored run");
});

const isDone = (trace) => trace.join().includes('"text":"done"');

function searching(search) {
  const { society, trace } = traced();
  const agent = society.agent("a", `${SWITCHES} !main. +!main <- ${search}; +done.`);
  return { society, trace, agent };
}

test.each(SEARCHES)("%s ends though the host changes beliefs in every frame", (search) => {
  const { society, agent, trace } = searching(search);
  expect(paced(society, (at) => at < 500 && agent.tell(`frame(${at})`))).toBeLessThan(500);
  expect(isDone(trace)).toBe(true);
});

test.each(SEARCHES)("%s that was interrupted is finished by run", async (search) => {
  const { society, trace } = searching(search);
  expect(society.advance(END, { budgetMs: 9 })).toEqual({ milliseconds: 0.001, isComplete: false });
  expect([await society.run(), isDone(trace)]).toEqual(["quiet", true]);
});

test.each(SEARCHES)("an agent can be removed in the middle of %s", async (search) => {
  const { society, agent, trace } = searching(search);
  society.advance(END, { budgetMs: 9 });
  agent.remove();
  expect(await society.run()).toBe("quiet");
  expect(trace.join()).not.toMatch(/"kind":"(planned|decision)"/);
});
