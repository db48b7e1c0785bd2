import { describe, expect, test } from "vitest";
import { memoryFiles, placeBreakpoints } from "../../src/index.js";
import { nodeFiles } from "../../src/node/files.js";
import { believed, haltsOf, named, program, said, state } from "../support/debugging.js";

const on = (file, ...lines) => lines.map((line) => ({ file, line }));
const linesOf = (halts) => halts.map(({ place }) => place.line);

const COUNT = {
  "a.asl":
    "n(0). other.\n!count.\n+!count : n(N) & N < 5 <-\n  -+n(N + 1);\n  .print(N);\n  !count.\n+!count.",
};
const PRESS = {
  "p.mas2j": "MAS p { environment: E agents: a; b; }",
  "a.asl": "!g.\n+!g <- .print(ready);\n  press;\n  ?lit(X);\n  .print(X).",
  "b.asl": "+lit(X) <- .print(saw(X)).",
};

test("a run halts before the line, with its bindings, and does so in the past too", async () => {
  const run = await program(COUNT);
  run.breakpoints = on("a.asl", 5);
  const shown = ({ step, place, isAhead, agenda, lines }) => ({
    step,
    seen: [place.line, isAhead, agenda.intentions[0].frames[0].bindings, lines.length],
  });
  const halts = (await haltsOf(run)).map(shown);
  expect(halts.map(({ seen }) => seen)).toEqual(
    [0, 1, 2, 3, 4].map((n) => [5, true, [["N", `${n}`]], n]),
  );
  run.goTo(0);
  expect((await haltsOf(run)).map(shown)).toEqual(halts);
});

test("an outside action has not been done at its breakpoint, and is then done once", async () => {
  let presses = 0;
  const act = (_, world) => void world.percepts().add("lit", ++presses);
  const run = await program(PRESS, { E: { default: { act } } });
  run.breakpoints = on("a.asl", 3);
  expect([await run.forward(Infinity), presses]).toEqual(["breakpoint", 0]);
  run.goTo(0);
  expect([await run.forward(Infinity), presses]).toEqual(["breakpoint", 0]);
  expect(await haltsOf(run)).toEqual([]);
  run.goTo(0);
  expect([linesOf(await haltsOf(run)), presses]).toEqual([[3], 1]);
});

test("what the outside does during a halt is in the past just where it was", async () => {
  let world;
  const init = (given) => void (world = given);
  const texts = { ...PRESS, "a.asl": "!g.\n+!g <-\n  .count(late, N);\n  +seen(N)." };
  const run = await program(texts, { E: { default: { init, act() {} } } });
  run.breakpoints = on("a.asl", 3);
  await run.forward(Infinity);
  world.beliefs("a").add("late");
  await haltsOf(run);
  const end = await run.look();
  await run.say({ text: "?true" });
  run.goTo(end.step);
  expect(state(await run.look({ agent: "a" }))).toEqual(state(end));
});

test("what is said at a breakpoint is part of the run, and a question leaves the run halted", async () => {
  const run = await program(COUNT);
  run.breakpoints = on("a.asl", 4);
  await run.forward(Infinity);
  expect(await run.say({ text: "?n(X)" })).toBe("breakpoint");
  const asked = await run.look();
  expect([said(asked), asked.place.line]).toEqual([["?n(X)", "X = 0"], 4]);
  run.breakpoints = [];
  await run.say({ text: "+told" });
  await run.forward(Infinity);
  const end = await run.look();
  expect(believed(end)).toEqual(["n(5)", "other", "told"]);
  await run.say({ text: "?true" });
  run.goTo(asked.step);
  expect(believed(await run.look())).toEqual(["n(0)", "other"]);
  await run.forward(end.step - run.step);
  expect(state(await run.look({ agent: "a" }))).toEqual(state(end));
});

test("a goal that is said halts in its plan", async () => {
  const run = await program({ "a.asl": "+!g <-\n  .print(one);\n  .print(two)." });
  run.breakpoints = on("a.asl", 3);
  expect(await run.say({ text: "!g" })).toBe("breakpoint");
  expect(said(await run.look())).toEqual(["!g", "one"]);
  await run.forward(Infinity);
  expect(said(await run.look())).toEqual(["!g", "one", "two"]);
});

test.each([
  ["several steps", "+!g <-\n  .print(a); .print(b).", 1],
  ["a head and its steps", "\n+!g <- .print(a); .print(b).", 1],
  ["two plans", "\n+!g <- !h. +!h <- .print(a).", 2],
  ["a loop", "+!g <-\n  for (.range(I, 1, 2)) { .print(I) }.", 3],
  ["a long query", "+!g <-\n  .count(.range(I, 1, 30000) & I < 0, _).", 1],
  ["a branch that is not taken", "+!g <- if (false) {\n  .print(a) }.", 0],
  ["a plan that is added", "+!g <- .add_plan({\n  +!h <- .print(a) });\n  !h.", 1],
])("a line with %s halts as often as it is come to", async (_, plans, count) => {
  const run = await program({ "a.asl": `${plans}\n!g.` });
  run.breakpoints = on("a.asl", 2);
  expect(await haltsOf(run)).toHaveLength(count);
});

test("breakpoints on every line leave the household's run as it is, and halt at its labelled plans", async () => {
  const [plain, run] = [await named("household"), await named("household")];
  const file = "examples/household/robot.asl";
  run.breakpoints = on(file, ...Array.from({ length: 66 }, (_, at) => at + 1));
  const halts = new Set();
  while ((await run.forward(Infinity)) !== "ended") halts.add((await run.look()).place.line);
  await haltsOf(plain);
  expect(await run.look()).toEqual(await plain.look());
  const placed = placeBreakpoints(run.breakpoints, [], nodeFiles).flatMap((each) => each ?? []);
  const offered = new Set(placed.map(({ line }) => line));
  expect([...halts].filter((line) => !offered.has(line))).toEqual([]);
  expect([...halts]).toEqual(expect.arrayContaining([26, 28, 33, 36]));
});

test("a plan that lookahead has chosen halts at its first step", async () => {
  const run = await named("household");
  run.breakpoints = on("examples/household/robot.asl", 37);
  expect(await run.forward(Infinity)).toBe("breakpoint");
  expect(said(await run.look()).join()).not.toContain("take(");
});

test.each([
  ["a.snepslog", "P(a).\nP(\n  b).\nP(c)."],
  ["a.english", "A is a block.\nB is\na block.\nC is a block."],
])("%s halts before a command, and hears what is said there", async (file, text) => {
  const run = await program({ [file]: text });
  run.breakpoints = on(file, 1, 3);
  const halts = await haltsOf(run);
  expect(halts.map(({ step, place }) => [step, place.line])).toEqual([
    [0, 1],
    [1, 2],
  ]);
  expect(run.step).toBe(3);
});

test("a world halts before an action, at the form that made its operator", async () => {
  const run = await named("hanoi");
  const file = "examples/thesis/hanoi.lisp";
  const line = nodeFiles.read(file).text.split("(def-action 'move")[0].split("\n").length;
  run.breakpoints = on(file, line);
  const halts = await haltsOf(run);
  expect(halts.map(({ step, place, lines }) => [step, place.line, lines.length])).toEqual(
    [0, 1, 2, 3, 4, 5, 6].map((step) => [step, line, step]),
  );
});

test("PDDL halts before each use of an action", async () => {
  const run = await named("courier");
  const paths = ["examples/planning/domain.pddl", "examples/planning/post.pddl"];
  run.breakpoints = placeBreakpoints(on(paths[0], 1), paths, nodeFiles);
  const [, name] = /:action (\S+)/.exec(nodeFiles.read(paths[0]).line(run.breakpoints[0].line));
  const halts = await haltsOf(run);
  const uses = said(await run.look()).filter((text) => text.startsWith(`(${name} `));
  expect([halts.length, halts.length > 0]).toEqual([uses.length, true]);
});

describe("a breakpoint is placed where it can halt", () => {
  const place = (texts, file, count) =>
    placeBreakpoints(
      on(file, ...Array.from({ length: count }, (_, at) => at + 1)),
      [Object.keys(texts)[0]],
      memoryFiles(texts),
    ).map((each) => each?.line);

  test.each([
    [
      "a.asl",
      "b.\n@label\n+!g :\n  b <-\n  +c(1,\n    2);\n  // Then:\n  if (b) {\n    act\n  }.\nd.",
      [3, 3, 3, 3, 5, 5, 8, 8, 9, undefined, undefined],
    ],
    ["a.asl", "@label +!g <-\n  +b.", [1, 2]],
    ["a.snepslog", "; Facts\nP(\n  a).\n", [2, 2, 2, undefined]],
    ["a.english", "# Facts\nA is\na block.\n", [2, 2, 2, undefined]],
    [
      "d.pddl",
      "(define (domain d)\n (:predicates (p))\n (:action a\n  :effect (p))\n)",
      [3, 3, 3, 3, undefined],
    ],
    [
      "w.lisp",
      "(setq x 1)\n(setq a\n (make-op :name 'a\n  :pars '()))\n(setq y 2)",
      [3, 3, 3, 3, undefined],
    ],
    ["p.mas2j", "MAS p { agents: a; }", [undefined]],
  ])("in %s", (file, text, expected) => {
    expect(place({ [file]: text }, file, expected.length)).toEqual(expected);
  });

  test("and nowhere in a module, or in SNePSLOG that an agent reads as it starts", () => {
    const texts = { "a.asl": '{ include("k.snepslog") }', "k.snepslog": "P(a).", "E.ts": "let x;" };
    expect([place(texts, "k.snepslog", 1), place(texts, "E.ts", 1)]).toEqual([
      [undefined],
      [undefined],
    ]);
  });

  test("but stays as it is while its file has a mistake", () => {
    expect(place({ "a.asl": "b.\n+!g <- .print(." }, "a.asl", 2)).toEqual([1, 2]);
  });
});
