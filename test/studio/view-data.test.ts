import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Debugger, memoryFiles } from "../../src/index.js";
import { nodeFiles } from "../../src/node/files.js";
import { ROOT } from "../support/command.js";

const examples = JSON.parse(readFileSync(join(ROOT, "examples/index.json"), "utf8"));
const now = () => 0;
function example(id) {
  const { paths, options } = examples.find((each) => each.id === id);
  const files = nodeFiles;
  return Debugger.open({ paths: paths.map((path) => `examples/${path}`), files, options, now });
}
const everyBranch = ({ branches }) => branches.flatMap((each) => [each, ...everyBranch(each)]);
const everyReason = (reasons) => [reasons, ...reasons.because.flatMap(everyReason)];

test.each([
  ["household", ["robot", "owner", "fridge", "jammed"]],
  ["beer", ["robot", "owner", "fridge"]],
  ["hanoi", ["DISK1", "DISK3", "PEG3, goal"]],
  ["logistics", ["PLANE", "BOSTON_TRUCK", "PARCEL1", "goal of PARCEL1"]],
  ["colorballs", ["bin", "BALL1", "P4-4"]],
  ["multiagent", ["AG4", "goal of AG4"]],
  ["courier", ["agent", "letter", "locked"]],
  ["towers", ["a", "l", "table"]],
  ["blocks", ["A", "B", "C", "table"]],
  ["blocks-in-english", ["a", "b", "c", "table"]],
  ["kitchen", ["empty"]],
])("%s shows its world as it opens", async (id, things) => {
  const run = await example(id);
  const { opensAt } = examples.find((each) => each.id === id);
  if (opensAt) await run.forward(opensAt);
  const { pictures, warnings } = (await run.look()).world;
  const shown = pictures[0].truth.marks.map(({ name, label }) => name ?? label);
  expect([shown, warnings]).toEqual([expect.arrayContaining(things), []]);
});

test.each([
  ["guru", 1],
  ["logistics", 1],
  ["household", 3],
  ["colorballs", 14],
  ["colorballs", 15],
])("the parts of each worth in %s at step %i add up", async (id, step) => {
  const run = await example(id);
  await run.forward(step);
  const { lookahead } = await run.look();
  const branches = everyBranch(lookahead);
  expect(branches.length).toBeGreaterThan(2);
  for (const {
    value,
    state,
    later,
    worth,
    isHope,
    branches: [next],
  } of branches) {
    expect(value + state + later).toBeCloseTo(worth, 7);
    if (next)
      expect([later, isHope]).toEqual([expect.closeTo(lookahead.discount * next.worth, 7), false]);
  }
});

test("a told belief leads to its message in the past as it does at the latest step", async () => {
  const run = await example("contract-net");
  await run.forward(Infinity);
  const belief = "done(paint(fence))";
  const { messages } = await run.look();
  const message = messages.find(({ content }) => content === belief);
  const heard = await run.lastChange("manager", belief);
  for (const step of [run.frontier, heard]) {
    run.goTo(step);
    const { reasons } = await run.whyBelieve("manager", belief);
    expect(everyReason(reasons)).toMatchObject([
      { step: heard, message: undefined },
      { step: message.step, message: message.deed, place: { line: 9 } },
    ]);
  }
});

test("lines can be had from any number, and a search counts what has gone apart", async () => {
  const text = "n(0). !up. +!up : n(N) & N < 400 <- .print(N); -+n(N + 1); !up. +!up.";
  const run = await Debugger.open({ paths: ["a.asl"], files: memoryFiles({ "a.asl": text }), now });
  await run.forward(Infinity);
  const page = async (focus) =>
    (await run.look({ lineLimit: 2, ...focus })).lines.map(
      ({ number, text }) => `${number} ${text}`,
    );
  expect(await page({})).toEqual(["398 398", "399 399"]);
  expect(await page({ firstLine: 0 })).toEqual(["0 0", "1 1"]);
  expect(await page({ firstLine: 399 })).toEqual(["399 399"]);
  expect(await page({ firstLine: 400 })).toEqual(await page({}));
  const { beliefs } = await run.look({ search: "(" });
  expect(beliefs).toMatchObject({ count: 1, matching: 2, gone: 1 });
});
