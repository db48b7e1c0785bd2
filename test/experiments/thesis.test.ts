import { expect, test } from "vitest";
import { runTrial } from "../../src/tools/experiments/trial.js";
import { nodeFiles } from "../../src/node/files.js";

async function results(name, search, parameters, seeds = 1, rest = {}) {
  const trial = {
    files: [`examples/thesis/${name}.lisp`],
    search,
    parameters,
    until: "(solved?)",
    steps: 400,
    measures: { actions: "" },
    ...rest,
  };
  const found = [];
  for (let seed = 1; seed <= seeds; seed++)
    found.push(await runTrial({ ...trial, seed }, nodeFiles));
  expect(found.filter(({ status }) => status === "failed")).toEqual([]);
  return found.filter(({ status }) => status === "finished").map(({ values }) => values);
}

const mean = (rows, name = "actions") =>
  rows.reduce((sum, row) => sum + row[name], 0) / rows.length;

test.each([
  ["beam", "slides", 3, 7],
  ["beam", "slides", 4, 15],
  ["deep", "finish", 8, 255],
])(
  "Hanoi by %s search with the %s rewards: %i disks take %i moves",
  async (search, rewards, disks, moves) => {
    expect(await results("hanoi", search, { disks, rewards })).toEqual([{ actions: moves }]);
  },
);

test.each([
  ["beam", "slides"],
  ["deep", "finish"],
])("logistics by %s search takes the fewest steps", async (search, rewards) => {
  const found = await Promise.all(
    [0, 1, 2, 3, 4].map((problem) => results("logistics", search, { problem, rewards })),
  );
  expect(found.map((rows) => mean(rows))).toEqual([3, 6, 9, 10, 13]);
});

test("curiosity finds the balls with no reward for exploring", async () => {
  const rows = await results("colorballs", "deep", { side: 9, balls: 2 }, 20);
  expect(rows).toHaveLength(20);
  expect(mean(rows)).toBeLessThan(88);
});

test("agents on a crowded grid reach their goals", async () => {
  const rows = await results("multiagent", "deep", {}, 20, { steps: 60 });
  expect(rows.length).toBeGreaterThanOrEqual(17);
  expect(mean(rows)).toBeLessThan(35);
});

test("the cooking agents come in the slides' order, and the goal-directed one eats its pasta", async () => {
  const rest = {
    until: undefined,
    steps: undefined,
    measures: { score: "*score*", pastas: "*pastas-eaten*" },
  };
  const [unaware, directed, opportunist] = await Promise.all(
    ["non-self-aware", "goal-directed", "opportunistic"].map((agent) =>
      results("cooking", "beam", { agent }, 2, rest),
    ),
  );
  expect(mean(unaware, "score")).toBeLessThan(mean(directed, "score"));
  expect(mean(directed, "score")).toBeLessThan(mean(opportunist, "score"));
  expect(mean(directed, "pastas")).toBe(1);
});
