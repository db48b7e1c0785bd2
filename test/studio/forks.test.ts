import { describe, expect, test } from "vitest";
import { Debugger } from "../../src/index.js";
import { nodeFiles } from "../../src/node/files.js";
import {
  believed,
  example,
  filesOf,
  haltsOf,
  named,
  now,
  program,
  said,
  state,
} from "../support/debugging.js";

const COUNT = {
  "a.asl": `n(0). limit(3). !count.
    +!count : n(N) & limit(L) & N < L <- -+n(N + 1); !show(N); !count.
    +!count.
    +!show(N) <- .print(N).`,
};
const PRESS = {
  "p.mas2j": "MAS p { environment: E agents: a; }",
  "a.asl":
    "!g. +!g : not tired <- press; ?lit(X); .print(X); if (X < 3) { !g }. +!g <- press; ?lit(X); .print(last(X)).",
};

function lamp(more = {}) {
  const environment = {
    presses: 0,
    act: (_, world) => void world.percepts().set("lit", ++environment.presses),
    ...more,
  };
  return { environment, modules: { E: { default: environment } } };
}

/** Runs to the end, and goes back to where a line was printed. */
async function at(run, text) {
  await haltsOf(run);
  run.goTo((await run.look()).lines.find((line) => line.text === text).step);
  return run;
}

const outputOf = async (run) => (await haltsOf(run), said(await run.look()));

test("a fork goes on from its step with other beliefs, and its run stays as it was", async () => {
  const run = await at(await program(COUNT), "1");
  const fork = await run.fork({ forget: ["limit(3)"], believe: ["limit(5)"] });
  expect([fork.step, fork.frontier]).toEqual([run.step, run.step]);
  expect(believed(await fork.look())).toEqual(["limit(5)", "n(2)"]);
  expect(await outputOf(fork)).toEqual(["0", "1", "2", "3", "4"]);
  expect(await outputOf(run)).toEqual(["0", "1", "2"]);
});

test("a fork takes on an edited plan, can be forked in turn, and has both in its past", async () => {
  // By this clock all work is slow, so that checkpoints are close together.
  let readings = 0;
  const run = await at(await program(COUNT, {}, () => 1000 * readings++), "0");
  const texts = { "a.asl": COUNT["a.asl"].replace(".print(N)", ".print(is(N))") };
  const first = await at(await run.fork({ texts }), "is(1)");
  const second = await first.fork({ believe: ["limit(9)"] });
  const seen = [await second.look()];
  for (let halt; halt !== "ended"; seen.push(await second.look())) halt = await second.forward();
  expect(said(seen.at(-1))).toEqual(["0", ...[1, 2, 3, 4, 5, 6, 7, 8].map((n) => `is(${n})`)]);
  for (const view of seen.toReversed()) {
    while (await second.prepare());
    second.goTo(view.step - 1);
    await second.forward();
    expect(state(await second.look({ agent: "a" }))).toEqual(state(view));
  }
  second.goTo(1);
  expect(believed(await second.look())).toContain("limit(3)");
});

test("a fork keeps what was said before its step, and nothing after", async () => {
  const run = await program({ "a.asl": "b." });
  for (const text of ["+one", "+two"]) await run.say({ text });
  run.goTo(1);
  const fork = await run.fork();
  expect([await outputOf(fork), believed(await fork.look())]).toEqual([["+one"], ["b", "one"]]);
});

test.each([
  ["a.snepslog", "P(a).\nall(x)(P(x) => Q(x)).\nQ(?x)?", "P(a)", "P(b)", /Q\(b\)/, /Q\(a\)/],
  [
    "a.english",
    "A is a block.\nC is a ball.\nWhat is a block?",
    /block/i,
    "B is a block",
    /^B\b/,
    /\bA\b/,
  ],
])("the beliefs of %s can be changed", async (file, text, row, belief, gained, lost) => {
  const run = await program({ [file]: text });
  await run.forward(2);
  const forget = believed(await run.look()).filter((each) => each === row || row.test?.(each));
  const answer = (await outputOf(await run.fork({ forget, believe: [belief] }))).at(-1);
  expect(answer).toMatch(gained);
  expect(answer).not.toMatch(lost);
});

test("a world's agent can be given a belief that changes its course", async () => {
  const run = await named("guru");
  const fork = await run.fork({ believe: ["(is_edible pizza)", "(is_potable juice)"] });
  expect(believed(await fork.look())).toContain("(IS_POTABLE JUICE)");
  for (const each of [run, fork]) await each.forward(3);
  expect(said(await fork.look())).not.toEqual(said(await run.look()));
});

test.each([
  [{ forget: ["n(7)"] }, "a does not believe n(7)"],
  [{ forget: ["wet"] }, "a has derived wet"],
  [{ believe: ["n(("] }, /./],
  [{ texts: { "a.asl": "+!g <- .print(." } }, /./],
  [{ texts: { "p.mas2j": "" } }, "the edits to p.mas2j cannot be taken on"],
])("the alteration %j is refused", async (alteration, message) => {
  const run = await program({ "a.asl": "rain.\n{ begin derive }\nwet :- rain.\n{ end }" });
  const error = await run.fork(alteration).catch((thrown) => thrown);
  expect(error.diagnostic.message).toMatch(message);
});

describe("a fork of a run with an environment", () => {
  const TIRED = { believe: ["tired"] };

  test("goes on in a new one, which it has taken to the same step", async () => {
    const [own, other] = [lamp(), lamp()];
    const run = await at(await program(PRESS, own.modules), "2");
    const fork = await run.fork(TIRED, filesOf(PRESS, other.modules));
    expect(await outputOf(fork)).toEqual(["press", "1", "press", "2", "press", "last(3)"]);
    expect(own.environment.presses).toBe(3);
  });

  test("says so if the new one does otherwise", async () => {
    const run = await at(await program(PRESS, lamp().modules), "2");
    const fork = await run.fork(TIRED, filesOf(PRESS, lamp({ presses: -5 }).modules));
    expect(said(await fork.look()).at(-1)).toMatch(/its past may differ/);
  });

  test.each([
    ["it is given no new one", {}, () => undefined],
    ["an action is unsafe to repeat", { unrepeatable: ["press"] }, filesOf],
  ])("does nothing outside if %s", async (_, more, filesFor) => {
    const { environment, modules } = lamp(more);
    const run = await at(await program(PRESS, modules), "2");
    const output = await outputOf(await run.fork(TIRED, filesFor(PRESS, modules)));
    expect(output.slice(0, 5)).toEqual([
      "press",
      "1",
      "press",
      "2",
      expect.stringMatching(/will fail/),
    ]);
    expect(output.at(-1)).toMatch(/does nothing outside/);
    expect(environment.presses).toBe(3);
  });
});

test("the household's fork has the past of its run", async () => {
  const run = await named("household");
  await run.forward(60);
  const fork = await run.fork({}, nodeFiles);
  expect(await fork.look()).toEqual(await run.look());
});

describe("a run that is stopped", () => {
  test("takes no more steps, keeps its past, and answers questions", async () => {
    let stops = 0;
    const run = await program(PRESS, lamp({ stop: () => void stops++ }).modules);
    await run.forward(5);
    const last = await run.look();
    run.stop();
    expect([await run.forward(), run.outcome, stops]).toEqual([
      "ended",
      { kind: "stopped", step: 5 },
      1,
    ]);
    await run.say({ text: "?lit(X)" });
    expect(said(await run.look()).at(-1)).toBe("X = 1");
    run.goTo(0);
    expect(await run.forward(Infinity)).toBe("ended");
    expect(await run.look()).toEqual(last);
  });

  test("is opened again from its history, with no module", async () => {
    const run = await program(PRESS, lamp().modules);
    await run.forward(3);
    await run.say({ text: "+note" });
    const { tape } = run.history();
    await run.forward(5);
    const rest = run.history(tape.length);
    const history = structuredClone({ ...rest, tape: [...tape, ...rest.tape] });
    const again = await Debugger.open({ history, now });
    expect(await again.look()).toEqual(await run.look());
    expect(again.outcome.kind).toBe("stopped");
  });
});

test("a run with no modules goes on from its history", async () => {
  const run = await program(COUNT);
  await run.forward(4);
  const again = await Debugger.open({ history: run.history(), files: filesOf(COUNT), now });
  expect([again.step, await outputOf(again)]).toEqual([4, ["0", "1", "2"]]);
});

describe("a long step can be left and gone on with", () => {
  const FACTS = Array.from({ length: 20 }, (_, at) => `Next(n${at}, n${at + 1}).`).join("\n");
  const CHAIN = `${FACTS}\nall(x,y)(Next(x,y) => Far(x,y)).\nall(x,y,z)({Next(x,y), Far(y,z)} &=> Far(x,z)).`;

  test.each([
    [
      "a question in AgentSpeak",
      { "a.asl": "b." },
      "?.count(.range(I, 1, 400000) & I < 0, N)",
      "N = 0",
    ],
    ["a question in SNePSLOG", { "a.snepslog": CHAIN }, "Far(n0, n20)?", /Far\(n0,n20\)/],
  ])("%s", async (_, texts, text, answer) => {
    const run = await program(texts);
    await haltsOf(run);
    const { step } = run;
    const saying = run.say({ text });
    run.interrupt();
    await saying;
    expect([run.isMidStep, (await run.look()).step]).toEqual([true, step]);
    await run.forward();
    const { step: after, lines } = await run.look();
    expect(after).toBe(step + 1);
    expect(lines.at(-1).text).toMatch(answer);
  });

  test("a request that waits for the outside", async () => {
    let finish;
    const act = () => new Promise((resolve) => (finish = resolve));
    const run = await program(
      { "a.english": ":environment E\nWave." },
      { E: { default: { act } } },
    );
    const going = run.forward(Infinity);
    await expect.poll(() => finish).toBeDefined();
    run.interrupt();
    expect([await going, run.isMidStep, run.step]).toEqual(["counted", true, 1]);
    finish();
    await haltsOf(run);
    expect([run.isMidStep, run.step]).toEqual([false, 2]);
  });
});

test.each([
  ["hanoi", { search: "beam" }, 7],
  ["colorballs", { search: "deep" }, expect.any(Number)],
])("%s ends as soon as it is solved", async (id, options, step) => {
  const run = await example({ paths: [`thesis/${id}.lisp`], options });
  while ((await run.forward()) !== "ended") expect(run.outcome).toBeUndefined();
  expect([run.outcome, run.step]).toEqual([{ kind: "solved", step: run.step }, step]);
  await run.say({ text: "(solved?)" });
  expect(said(await run.look()).at(-1)).toBe("T");
});
