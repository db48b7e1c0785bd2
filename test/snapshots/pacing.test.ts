import { afterEach, expect, test, vi } from "vitest";
import { createSociety } from "../../src/index.js";
import { expectToResume } from "../support/snapshots.js";

afterEach(() => vi.restoreAllMocks());

const RULES = `far(N) :- .range(X, 1, N) & X == N. +!pick(0) : far(12000) & false. +!pick(1) : far(12000).`;
const LONG_QUERIES = [
  ["a context", "!pick(X)", 1],
  ["a test", "?far(30000); X = 1", 1],
  ["a branch", "if (not far(30000)) { X = 0 } else { X = 1 }", 1],
  ["a loop's condition", "while (not done & far(12000)) { +done }; X = 1", 1],
  [
    "a loop's solutions",
    "for (.range(I, 1, 30000) & I mod 14000 == 0) { +n(I) }; .count(n(_), X)",
    2,
  ],
  ["an aggregate", ".findall(I, .range(I, 1, 30000) & I < 3, X)", [1, 2]],
  ["an aggregate in a condition", "?(.count(.range(_, 1, 30000), X) & X > 1)", 30000],
];
const KINDS = [
  ["", ""],
  [" of an agent that can look", "@[to_know] +?nothing."],
];
const CASES = KINDS.flatMap(([kind, more]) =>
  LONG_QUERIES.map(([name, ...rest]) => [name + kind, `${RULES} ${more}`, ...rest]),
);

test.each(CASES)("%s is divided among cycles", async (_, program, steps, value) => {
  const society = createSociety({ console: null, fast: true });
  const { bindings } = await society.agent("a", program).do(steps);
  expect(bindings.X).toEqual(value);
  // Each slice takes half a millisecond of logical time, and an undivided query a microsecond.
  expect(society.now).toBeGreaterThan(1);
});

test.each(CASES)("a snapshot can be taken inside %s", (_, program, steps) =>
  expectToResume((society) => society.agent("a", `${program} !g. +!g <- ${steps}; .print(X).`)),
);

test("mail that comes during a long query waits until it is over, and cancelling does not", async () => {
  const society = createSociety({ console: null, fast: true });
  const agent = society.agent(
    "a",
    `${RULES} +!g(X) : far(30000) & not told <- X = calm. +!endless : far(90000000).`,
  );
  society.agent("b", "!g. +!g <- .wait(1); .send(a, tell, told).");
  expect((await agent.achieve("g(X)")).bindings).toEqual({ X: "calm" });
  for (const goal of ["endless", "?far(90000000)"]) {
    const controller = new AbortController();
    const outcome = agent.do(goal.replace(/^e/, "!e"), controller);
    society.advance(5);
    controller.abort();
    expect([(await outcome).status, await society.run()]).toEqual(["dropped", "quiet"]);
  }
});

test("advance returns when its budget is spent, and says how far it got", () => {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now++);
  const society = createSociety();
  society.agent("a", `${RULES} !g. +!g : far(90000000).`);
  expect(society.advance(16, { budgetMs: 4 })).toEqual({ milliseconds: 2.004, isComplete: false });
  society.find("a").remove();
  expect(society.advance(16, { budgetMs: 4 })).toEqual({ milliseconds: 16, isComplete: true });
});

test("a frame that is finished piece by piece ends at its exact time", () => {
  const society = createSociety({ console: null });
  society.agent("a", "!g. +!g <- for (.range(I, 1, 40)) { .wait(0.3) }.");
  for (let left = 16, isComplete = false; !isComplete;) {
    const piece = society.advance(left, { budgetMs: 0 });
    left -= piece.milliseconds;
    ({ isComplete } = piece);
  }
  expect(society.now).toBe(16);
});

/** What two agents with asynchronous actions print, and when. The host's promises have a turn after each call. */
async function framesOfActions(advanceFrame) {
  const society = createSociety({ console: null });
  const said = [];
  society.on("log", ({ text }) => said.push(`${text} at ${society.now}`));
  society.environment({
    async act({ name, agent }, world) {
      if (name === "trip") throw new Error("a stone");
      if (name !== "walk") return;
      await world.sleep(3);
      world.percepts(agent).set("arrived", world.now());
    },
  });
  const busy = "!idle. +!idle <- .wait(1); !idle.";
  society.agent("a", `${busy} !g. +!g <- walk; ?arrived(T); .print(T); wave; .print(waved).`);
  society.agent("b", "!g. +!g <- wave; .print(waved); trip. -!g <- .print(tripped).");
  const advance = (milliseconds, options) => {
    const piece = society.advance(milliseconds, options);
    return new Promise((resolve) => setImmediate(resolve, piece));
  };
  for (let frame = 0; frame < 4; frame++) await advanceFrame(advance);
  return said;
}

test("a budget does not change when asynchronous actions end", async () => {
  const whole = await framesOfActions((advance) => advance(16));
  const divided = await framesOfActions(async (advance) => {
    for (let left = 16, isComplete = false; !isComplete;) {
      const piece = await advance(left, { budgetMs: 0 });
      left -= piece.milliseconds;
      ({ isComplete } = piece);
    }
  });
  expect(whole).toHaveLength(4);
  expect(divided).toEqual(whole);
});

test("asynchronous actions end even if no frame is ever finished", async () => {
  const said = await framesOfActions(async (advance) => {
    for (let call = 0; call < 50; call++) await advance(16, { budgetMs: 0 });
  });
  expect(said).toHaveLength(4);
});

test("run takes over an action that an unfinished frame was holding", async () => {
  const society = createSociety({ console: null, fast: true });
  society.environment({ act: async () => true });
  const { outcome } = society.agent("a", "+!g <- wave.").post("g");
  for (let call = 0; call < 2; call++) society.advance(16, { budgetMs: 0 });
  expect([await society.run(), (await outcome).status]).toEqual(["quiet", "achieved"]);
});
