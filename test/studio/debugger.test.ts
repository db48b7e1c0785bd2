import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Debugger } from "../../src/index.js";
import { ROOT } from "../support/command.js";
import {
  believed,
  example,
  examples,
  named,
  now,
  program,
  said,
  state,
} from "../support/debugging.js";

test.each(examples)("going back in $id shows what was there", async (each) => {
  // By this clock all work is slow, so that checkpoints are ten steps apart.
  let readings = 0;
  const run = await example(each, () => 1000 * readings++);
  const stride = each.paths[0].endsWith("mas2j") ? 35 : 4;
  const seen = [await run.look()];
  for (let halt; seen.length < 5 && halt !== "ended"; seen.push(await run.look()))
    halt = await run.forward(stride);
  expect(run.frontier).toBeGreaterThan(2);
  await run.forward();
  for (const view of seen.toReversed()) {
    run.goTo(view.step - 1);
    while (await run.prepare());
    if (view.step > 0) await run.forward();
    // Views are kept by the name that they were asked for by, so this one is made anew.
    expect(state(await run.look({ agent: view.agent }))).toEqual(state(view));
  }
});

describe("an agent that counts", () => {
  const COUNT = {
    "a.asl":
      "n(0). other.\n!count.\n+!count : n(N) & N < 5 <-\n  -+n(N + 1);\n  .print(N);\n  !count.\n+!count.",
  };

  test("marks changes, searches, and finds where a belief last changed", async () => {
    const run = await program(COUNT);
    await run.forward(Infinity);
    const { beliefs, trends } = await run.look({ search: "N(" });
    expect(beliefs.rows.map(({ text, change }) => [text, change])).toEqual([
      ["n(5)", "added"],
      ["n(4)", "removed"],
    ]);
    expect(trends.map(({ name, values }) => [name, values])).toEqual([["n", [0, 1, 2, 3, 4, 5]]]);
    expect(await run.lastChange("a", "other")).toBe(0);
    run.goTo(await run.lastChange("a", "n(5)"));
    expect((await run.look()).place.line).toBe(4);
    run.goTo(run.step - 1);
    expect(believed(await run.look())).toEqual(["n(4)", "other"]);
  });

  test("keeps what is said at the frontier, and forgets what is said in the past", async () => {
    const run = await program(COUNT);
    await run.forward(Infinity);
    await run.say({ text: "+told(now)" });
    await run.say({ text: "+told(again)" });
    run.goTo(run.frontier - 1);
    expect(believed(await run.look())).toEqual(["n(5)", "other", "told(now)"]);
    run.goTo(1);
    await run.say({ text: "?n(X)" });
    await run.say({ text: "+told(then)" });
    const aside = await run.look();
    expect(said(aside)).toContain("X = 1");
    expect(believed(aside)).toContain("told(then)");
    expect(aside.milliseconds).toBeLessThan(1);
    await run.forward();
    expect(believed(await run.look())).toEqual(["n(1)", "other"]);
  });
});

test("going back and forward again repeats no outside action", async () => {
  let acts = 0;
  const environment = {
    async act(_, world) {
      await new Promise((done) => setTimeout(done, 2));
      world.percepts().set("pos", "a", ++acts, Math.floor(Math.random() * 50));
    },
  };
  const run = await program(
    {
      "p.mas2j": "MAS p { environment: E agents: a; }",
      "a.asl": "!g. +!g <- go; go; go; .print(done).",
    },
    { E: { default: environment } },
  );
  await run.forward(Infinity);
  const end = await run.look();
  await run.say({ text: "?true" });
  run.goTo(0);
  await run.forward(end.step);
  expect((await run.look({ agent: "a" })).world).toEqual(end.world);
  expect(end.world.pictures[0].truth.marks).toMatchObject([{ name: "a", role: "agent", x: 3 }]);
  expect(acts).toBe(3);
});

test("what is said keeps its place in the past, among what the outside does meanwhile", async () => {
  let world;
  const tick = (count) => world.after(100, () => count < 3 && tick(count + 1));
  const run = await program(
    { "p.mas2j": "MAS p { environment: E agents: a; }", "a.asl": "+rang <- +heard." },
    { E: { default: { init: (given) => ((world = given), tick(0)), act() {} } } },
  );
  await run.play();
  await run.say({ text: "+early" });
  await run.forward(Infinity);
  await run.say({ text: "?true" });
  world.percepts().add("rang");
  await run.forward(Infinity);
  const again = await Debugger.open({ history: run.history(), now });
  expect(believed(await run.look())).toEqual(["early", "heard", "rang"]);
  expect(await again.look()).toEqual(await run.look());
});

test("a run that waits for the outside can be interrupted", async () => {
  const run = await program(
    { "p.mas2j": "MAS p { environment: E agents: a; }", "a.asl": "!g. +!g <- go." },
    { E: { default: { act: () => new Promise(() => {}) } } },
  );
  setTimeout(() => run.interrupt(), 20);
  expect(await run.forward(Infinity)).toBe("counted");
  expect((await run.look()).agenda.intentions).toMatchObject([{ state: "waiting" }]);
});

test("a belief's graph has every support, down to the sources", async () => {
  const run = await program({
    "a.asl": "rain. hose.\n{ begin derive }\nwet :- rain.\nwet :- hose.\n{ end }",
  });
  const { graph, reasons } = await run.whyBelieve("a", "wet");
  const edges = graph.edges.map((edge) => edge.map((node) => graph.nodes[node].text).join(" > "));
  expect(edges.sort()).toEqual([
    "assumed > hose",
    "assumed > rain",
    "hose > wet :- hose.",
    "rain > wet :- rain.",
    "wet :- hose. > wet",
    "wet :- rain. > wet",
  ]);
  expect(reasons.text).toMatch(/because/);
});

test("a world shows the truth beside the beliefs, its lookahead, and the reasons for a step", async () => {
  const run = await named("guru");
  await run.forward(1);
  const { world, lookahead, lines, trends } = await run.look();
  expect(world.pictures[0].truth.marks).toContainEqual({
    name: "AG",
    role: "agent",
    icon: "🤖",
    at: "HOME",
  });
  expect(world.unknown).toContain("(IS_POTABLE JUICE)");
  const step = lines.find(({ role }) => role === "step");
  expect(step.text).toBe(
    `STEP TAKEN: ${lookahead.branches.find(({ isChosen }) => isChosen).action}`,
  );
  expect(run.whyDid(step.deed).text).toMatch(/because I foresaw/);
  expect(trends[0].name).toBe("reward");
});

test("the steps that a world takes as it loads can be gone through one by one", async () => {
  const run = await program({
    "w.lisp": `${readFileSync(join(ROOT, "examples/worlds/guru.lisp"), "utf8")} (dotimes (i 4) (go!))`,
  });
  const plain = await named("guru");
  expect([run.step, run.frontier]).toEqual([0, 4]);
  for (let step = 0; step < 6; step++, await run.forward(), await plain.forward()) {
    const [view, expected] = [await run.look(), await plain.look()];
    expect([view.world, view.beliefs, said(view)]).toEqual([
      expected.world,
      expected.beliefs,
      said(expected),
    ]);
  }
});

test("a mistake is a line with its place, and the run takes no step", async () => {
  const run = await program({ "a.asl": "b(1).\n+!g <- .print(." });
  expect(await run.forward()).toBe("ended");
  expect((await run.look()).lines).toMatchObject([
    { role: "error", place: { file: "a.asl", line: 2 } },
  ]);
  expect(run.frontier).toBe(0);
});

test.each([
  ["with no duration, a tenth of a second", undefined, 100],
  ["its duration", 300, 300],
  ["at most a second", 60_000, 1000],
])("played for watching, each move of a crowd lasts %s", async (_, actionDuration, expected) => {
  const run = await program(
    { "p.mas2j": "MAS p { environment: E agents: a #20; }", "a.asl": "!g. +!g <- go; !!g." },
    { E: { default: { act() {}, actionDuration } } },
  );
  const moves = async () => (await run.look()).lines.length / 20;
  while ((await moves()) < 3) await run.play();
  const start = await moves();
  let total = 0;
  while ((await moves()) < start + 10) total += (await run.play()).lasts;
  expect(total / ((await moves()) - start) / expected).toBeCloseTo(1, 1);
});

test("an environment that changes while every agent is idle is seen to", async () => {
  const environment = {
    init: (world) => (world.createGrid({ width: 9, height: 1 }), world.startRounds()),
    afterRound(round, world) {
      world.grid.put("wall", { x: round, y: 0 });
      if (round === 3) world.stop();
    },
  };
  const run = await program(
    { "p.mas2j": "MAS p { environment: E agents: a; }", "a.asl": "" },
    { E: { default: environment } },
  );
  const walls = new Set();
  for (let halt = "counted"; ; { halt } = await run.play()) {
    walls.add((await run.look()).world.pictures[0].truth.marks.length);
    if (halt === "ended") break;
  }
  expect([...walls]).toEqual([0, 1, 2, 3]);
});

test("a run that starts its environment in one of its steps goes back past its checkpoints", async () => {
  let readings = 0;
  const facts = Array.from({ length: 30 }, (_, at) => `B${at} is a block.`);
  const run = await program(
    { "a.english": ["A is a block.", ":environment Table.js", ...facts].join("\n") },
    { Table: { default: { act: () => true } } },
    () => 1000 * readings++,
  );
  await run.forward(Infinity);
  const seen = state(await run.look());
  for (let step = run.frontier; step > 0; step -= 4) {
    run.goTo(step);
    while (await run.prepare());
    expect((await run.look()).step).toBe(step);
  }
  await run.forward(Infinity);
  expect(state(await run.look())).toEqual(seen);
});
