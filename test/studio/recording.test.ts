import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Debugger, readRecording } from "../../src/index.js";
import { BIN, conatus, folderWith, ROOT } from "../support/command.js";
import { examples, now, said, state } from "../support/debugging.js";
import { read } from "../support/world.js";

// Its answers come from real chance and real time, and it leaves a mark on the disk for each.
const WILD = {
  "wild.mas2j": "MAS wild { environment: Wild agents: a; }",
  "a.asl": `!go(3).
    +!go(0) <- .stopMAS.
    +!go(N) <- roll; ?rolled(X); dice.throw(Y); .print(X, " ", Y, " ", system.time); !go(N - 1).
    +tick(T) <- .print(tick(T)).`,
  "Wild.ts": `import { appendFileSync } from "node:fs";
    let timer;
    export default {
      init(world) { timer = setInterval(() => world.percepts().set("tick", Math.random()), 7); },
      async act(_, world) {
        appendFileSync("marks", "x");
        await new Promise((done) => setTimeout(done, 5 + Math.random() * 20));
        world.percepts("a").set("rolled", Math.random());
      },
      stop() { clearInterval(timer); },
    };`,
  "dice/throw.ts": "export default () => [Math.random()];",
};

test.each(examples)(
  "a recording of $id replays to the same output, and plays to its end in the debugger",
  async ({ paths }) => {
    const tape = join(folderWith(), "run.jsonl");
    const steps = paths[0].endsWith(".lisp") ? ["--steps", "4"] : [];
    const files = paths.map((path) => `examples/${path}`);
    const args = ["run", ...files, ...steps, "--fast", "--no-check", "--seed", "3"];
    const recorded = conatus([...args, "--record", tape]);
    expect(recorded).toEqual(conatus(args));
    expect(conatus(["replay", tape], { cwd: folderWith() })).toEqual(recorded);

    const recording = readRecording({ name: tape, text: readFileSync(tape, "utf8") });
    const run = await Debugger.open({ recording, now });
    while ((await run.forward(Infinity)) !== "ended");
    const end = await run.look();
    expect(said(end).at(-1)).toBe(recorded.lines.at(-1).replace(/^\[\w+\] /, ""));
    run.goTo(run.frontier - 1);
    await run.forward();
    expect(state(await run.look())).toEqual(state(end));
  },
);

test("a world ends once it is solved, unless the run has a stop condition of its own", () => {
  const tape = join(folderWith(), "run.jsonl");
  const recorded = conatus(["run", "examples/thesis/hanoi.lisp", "--record", tape]);
  expect(recorded.stdout.match(/STEP TAKEN/g)).toHaveLength(7);
  expect(conatus(["replay", tape])).toEqual(recorded);
  const longer = conatus(["run", "examples/thesis/hanoi.lisp", "--until", "nil", "--steps", "8"]);
  expect(longer.stdout.match(/STEP TAKEN/g)).toHaveLength(8);
});

test("a replay has the outside's answers, without its files and without acting again", () => {
  const cwd = folderWith(WILD);
  const recorded = conatus(["run", "wild.mas2j", "--record", "run.jsonl"], { cwd });
  expect(recorded.stderr).toBe("");
  expect(recorded.stdout).toMatch(/tick/);
  for (const name of Object.keys(WILD)) rmSync(join(cwd, name));
  expect(conatus(["replay", "run.jsonl"], { cwd })).toEqual(recorded);
  expect(readFileSync(join(cwd, "marks"), "utf8")).toBe("xxx");
});

test("a recording that a kill cut off replays up to the cut", async () => {
  const cwd = folderWith({ "a.asl": "!g(0). +!g(N) <- .print(N); .wait(5); !g(N + 1)." });
  const child = spawn(process.execPath, [BIN, "run", "a.asl", "--record", "run.jsonl"], { cwd });
  let printed = "";
  child.stdout.on(
    "data",
    (bytes) => (printed += bytes).includes("[a] 9\n") && child.kill("SIGKILL"),
  );
  await once(child, "close");
  const replay = conatus(["replay", "run.jsonl"], { cwd });
  expect(replay.stdout.startsWith(printed)).toBe(true);
  expect(replay.stderr).toMatch(/^warning: the recording was cut off at cycle \d+/);
  expect(replay.status).toBe(0);
});

test("wherever a recording is cut, it replays to a beginning of the run", () => {
  const cwd = folderWith(WILD);
  const { stdout } = conatus(["run", "wild.mas2j", "--record", "run.jsonl"], { cwd });
  const whole = readFileSync(join(cwd, "run.jsonl"), "utf8");
  for (const part of [0.01, 0.08, 0.15, 0.25, 0.4, 0.6, 0.8, 0.99]) {
    writeFileSync(join(cwd, "cut.jsonl"), whole.slice(0, whole.length * part));
    const replay = conatus(["replay", "cut.jsonl"], { cwd });
    expect(stdout.startsWith(replay.stdout)).toBe(true);
    expect(replay.stderr).toMatch(/^(warning|error): .*(cut off|not a recording)/);
  }
});

test.each([
  [
    "an output",
    ".print(two)",
    ".print(too)",
    /the recording prints "\[a\] two", but the replay prints "\[a\] too"/,
  ],
  [
    "a belief",
    "+b(1)",
    "+b(2)",
    /between cycle \d+ and cycle \d+.*beliefs, messages or actions differ/,
  ],
])("a replay in which %s differs says where it parts", (_, was, is, message) => {
  const cwd = folderWith({ "a.asl": "!g. +!g <- .print(one); +b(1); .print(two)." });
  conatus(["run", "a.asl", "--record", "run.jsonl"], { cwd });
  writeFileSync(
    join(cwd, "run.jsonl"),
    readFileSync(join(cwd, "run.jsonl"), "utf8").replace(was, is),
  );
  const { status, stderr, lines } = conatus(["replay", "run.jsonl"], { cwd });
  expect(stderr).toMatch(message);
  expect([status, lines[0]]).toEqual([1, "[a] one"]);
});

test("a run that ends in an error replays to the same error", () => {
  const cwd = folderWith({ "w.lisp": '(format t "before~%") (oops)' });
  const recorded = conatus(["run", "w.lisp", "--record", "run.jsonl"], { cwd });
  expect(recorded.status).toBe(1);
  expect(conatus(["replay", "run.jsonl"], { cwd })).toEqual(recorded);
});

test("a recording by version 0.1.0 replays, whatever the order of its keys", () => {
  const original = readFileSync(join(ROOT, "test/fixtures/0.1.0/recording.jsonl"), "utf8");
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const reordered = original.replace(/.+/g, (line) => JSON.stringify(JSON.parse(line), reversed));
  const cwd = folderWith({ original, reordered: reordered.replaceAll("\n", "\r\n\r\n") });
  for (const name of ["original", "reordered"])
    expect(conatus(["replay", name], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^\[wild\] I rolled face\(\d\)\.\n$/),
      stderr: "",
    });
});

test.each(["names", "kitchen", "guru"])(
  "the recording %s by version 0.1.0 replays to its end",
  (name) => {
    const path = `test/fixtures/0.1.0/${name}.jsonl`;
    const { status, stdout, stderr } = conatus(["replay", path]);
    expect(stderr).not.toMatch(/parts from|cut off/);
    expect(status).toBe(0);
    const printed = readRecording({ name, text: read(path) }).tape.filter(
      ({ kind }) => kind === "output",
    );
    expect(stdout + stderr).toContain(printed.at(-1).text.trim());
  },
);

test("the household's recording by version 0.1.0, whose conclusions came in another order, is given whole", () => {
  const path = "test/fixtures/0.1.0/household.jsonl";
  const { status, stdout, stderr } = conatus(["replay", path]);
  expect([status, stderr]).toEqual([0, expect.stringContaining("made by Conatus 0.1.0")]);
  const { tape } = readRecording({ name: path, text: read(path) });
  for (const { kind, text } of tape)
    if (kind === "output") expect(stdout + stderr).toContain(text.trim());
});

test("where this version takes another course, a replay says so and gives the rest as it was recorded", () => {
  const text = read("test/fixtures/0.1.0/blocks-in-english.jsonl").replace(
    "I know A is a block.",
    "I knew it.",
  );
  const { status, stdout, stderr } = conatus(["replay", "old"], { cwd: folderWith({ old: text }) });
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/^warning: the replay parts .*\n.*made by Conatus 0.1.0/),
  ]);
  const printed = readRecording({ name: "old", text }).tape.filter(({ kind }) => kind === "output");
  expect(stdout).toBe(printed.map((entry) => `${entry.text.replace(/\n$/, "")}\n`).join(""));
});

test("a result that was refused is refused in the replay", () => {
  const cwd = folderWith({
    "a.asl": `!all. +!all <- for (.range(I, 0, 4)) { !one(I) }.
      +!one(I) <- my.call(V, I); .print(V). -!one(_) <- .print(refused).`,
    "my/call.js": `const loop = {}; loop.self = loop;
      export default async ({ args }) => [[{ id: 10n }, new Map(), { f() {} }, loop, new Error("no")][args[1]]];`,
  });
  const recorded = conatus(["run", "a.asl", "--record", "run.jsonl"], { cwd });
  expect(recorded.stdout).toBe(`${"[a] refused\n".repeat(4)}[a] {message: no, name: Error}\n`);
  expect(conatus(["replay", "run.jsonl"], { cwd })).toEqual(recorded);
});

test("a replay has the date, the stopwatch and the thrown fields of its run", () => {
  const cwd = folderWith({
    "a.asl": `!go. +!go <- .date(Y, _, _); .time(_, _, S, M); .print([Y > 2025, S, M, system.real_time]); my.call.
      -!go[thrown(E)] <- .print(E).`,
    "my/call.js": `export default async () => { throw Object.assign(new Error("no"), { $: 1, body: { text: "x" } }); };`,
  });
  const recorded = conatus(["run", "a.asl", "--record", "run.jsonl"], { cwd });
  expect(recorded.stdout).toContain('{"$": 1, body: {text: x}, message: no, name: Error}');
  expect(conatus(["replay", "run.jsonl"], { cwd })).toEqual(recorded);
  const pinned = conatus(["run", "a.asl", "--date", "1999-12-31T23:59:58"], { cwd });
  expect(pinned.stdout).toContain("[(1999 > 2025),58,0,");
});

test("recording never overwrites a file of another kind", () => {
  const cwd = folderWith({ "a.asl": "b." });
  expect(conatus(["run", "a.asl", "--record", "a.asl"], { cwd }).status).toBe(2);
  expect(readFileSync(join(cwd, "a.asl"), "utf8")).toBe("b.");
});

test.each([
  ['{"kind":"recording","format":2}', /is in format 2, and this version of Conatus reads format 1/],
  [
    '{"kind":"recording","format":1,"paths":["a.asl"],"options":{}}\n{"kind":"file"}\n{"kind":"end"}',
    /line 2 of r is damaged/,
  ],
  ["b(1).", /r is not a recording/],
])("a file that cannot be replayed is refused: %s", (text, message) => {
  const { status, stderr } = conatus(["replay", "r"], { cwd: folderWith({ r: text }) });
  expect(stderr).toMatch(message);
  expect(status).toBe(1);
});
