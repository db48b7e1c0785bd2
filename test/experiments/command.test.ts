import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { summarise } from "../../src/tools/experiments/summary.js";
import { BIN, conatus, folderWith, ROOT } from "../support/command.js";

const DICE = `sides(6). !roll.
  +!roll : sides(N) <- .random(R); +score(math.floor(R * N) + 1).`;

function experiment(files, ...args) {
  const cwd = typeof files === "string" ? files : folderWith(files);
  const run = conatus(["experiment", ...args, "--out", "out"], { cwd });
  const read = (name) => readFileSync(join(cwd, "out", name), "utf8");
  return { ...run, cwd, read, runs: () => JSON.parse(read("results.json")).runs };
}

test("a sweep has a row for each seed and setting, the same for any number of workers", () => {
  const sweep = (workers) =>
    experiment(
      { "dice.asl": DICE },
      "dice.asl",
      "--seeds",
      "12",
      "--set",
      "sides=1,100",
      "--measure",
      "score=score(X)",
      "--workers",
      workers,
    );
  const [one, three] = [sweep("1"), sweep("3")];
  expect(one.status).toBe(0);
  const scores = (sides) =>
    one
      .runs()
      .filter(({ setting }) => setting.sides === sides)
      .map(({ values }) => values.score);
  expect(scores(1)).toEqual(Array(12).fill(1));
  expect(new Set(scores(100)).size).toBeGreaterThan(8);
  for (const name of ["runs.csv", "summary.csv", "results.json", "report.html"])
    expect(three.read(name)).toBe(one.read(name));
  expect(three.stdout).toBe(one.stdout);
});

test("the interval is Student's", async () => {
  const rows = [1, 2, 3, 4, 5].map((x) => ({
    experiment: "e",
    setting: {},
    seed: x,
    status: "finished",
    values: { x },
    warnings: [],
  }));
  const [{ groups }] = await summarise(rows);
  const { margin, ...others } = groups[0].measures.get("x");
  expect(others).toEqual({ count: 5, mean: 3, minimum: 1, maximum: 5 });
  expect(margin).toBeCloseTo(1.9632, 3);
});

test("SNePSLOG has parameters and measures too", () => {
  const files = { "k.snepslog": "size(2).\nall(x)(size(x) => big(x)).\n" };
  const { runs } = experiment(
    files,
    "k.snepslog",
    "--seeds",
    "1",
    "--set",
    "size=5,7",
    "--measure",
    "big=big(?x)",
  );
  expect(runs().map(({ values }) => values.big)).toEqual([5, 7]);
});

test("a run that fails, passes its steps or passes its time is a row", () => {
  const program = `kind(0). !go.
    +!go : kind(0) <- +done.
    +!go : kind(1) <- .stopMAS(0, 3).
    +!go : kind(2) <- !go.
    +!go : kind(3) <- m.spin.`;
  const files = { "a.asl": program, "m/spin.js": "export default () => { for (;;); };" };
  const { runs, status, stderr } = experiment(
    files,
    "a.asl",
    "--seeds",
    "1",
    "--set",
    "kind=0..3",
    "--until",
    "done",
    "--steps",
    "500",
    "--timeout",
    "6",
    "--workers",
    "1",
  );
  expect(runs().map((row) => row.status)).toEqual([
    "finished",
    "failed",
    "unfinished",
    "unfinished",
  ]);
  expect(stderr).toContain("it passed its limit of 6 s");
  expect(status).toBe(1);
});

test("a module keeps nothing from one run to the next", () => {
  const files = {
    "a.asl": "!go. +!go <- m.count(N); +n(N).",
    "m/count.js": "let n = 0; export default () => [++n];",
  };
  const { runs } = experiment(
    files,
    "a.asl",
    "--seeds",
    "3",
    "--measure",
    "n=n(X)",
    "--workers",
    "1",
  );
  expect(runs().map(({ values }) => values.n)).toEqual([1, 1, 1]);
});

let uninterrupted;

test.each(["SIGINT", "SIGKILL"])(
  "after %s the batch goes on from its finished runs",
  async (signal) => {
    const slow = `${DICE} !spin(20000). +!spin(0). +!spin(N) <- !spin(N - 1).`;
    const args = ["dice.asl", "--seeds", "150", "--measure", "score=score(X)", "--workers", "1"];
    const cwd = folderWith({ "dice.asl": slow });
    const journal = join(cwd, "out/journal.jsonl");
    const child = spawn(process.execPath, [BIN, "experiment", ...args, "--out", "out"], {
      cwd,
      stdio: "ignore",
    });
    await vi.waitUntil(
      () => existsSync(journal) && readFileSync(journal, "utf8").split("\n").length > 3,
      { timeout: 30_000, interval: 5 },
    );
    child.kill(signal);
    await once(child, "exit");
    appendFileSync(journal, '{"format":1,"key":"cut sh');
    const resumed = experiment(cwd, ...args);
    expect(Number(/^(\d+) of 150 runs were done already/.exec(resumed.stderr)[1])).toBeLessThan(
      150,
    );
    uninterrupted ??= experiment({ "dice.asl": slow }, ...args).read("runs.csv");
    expect(resumed.read("runs.csv")).toBe(uninterrupted);
  },
);

test.each([
  ["a file that it read has changed", '{ include("n.asl") }', "n.asl", "n(2)."],
  ["a file now hides the one that it read", '{ include("n.asl") }', "p/n.asl", "n(2)."],
  [
    "a folder that it listed has grown",
    '!g. +!g <- .list_files("d", L); +n(.length(L)).',
    "d/b",
    "",
  ],
])("a run is reused, until %s", (_, program, name, text) => {
  const args = ["p/a.asl", "--seeds", "1", "--measure", "n=n(X)"];
  const { cwd } = experiment({ "p/a.asl": program, "n.asl": "n(1).", "d/a": "" }, ...args);
  expect(experiment(cwd, ...args).stderr).toContain("1 of 1 run were done already");
  writeFileSync(join(cwd, name), text);
  expect(experiment(cwd, ...args).runs()[0].values.n).toBe(2);
});

test("a run that loaded a module is reused only on trust, and never after the module has changed", () => {
  const files = {
    "a.asl": "!g. +!g <- m.read(N); +n(N).",
    "m/read.js": `import fs from "node:fs"; import { times } from "./times.js";
      export default () => [times * fs.readFileSync("data")];`,
    "m/times.js": "export const times = 1;",
    data: "1",
  };
  const cwd = folderWith(files);
  const value = (...args) =>
    experiment(cwd, "a.asl", "--seeds", "1", "--measure", "n=n(X)", ...args).runs()[0].values.n;
  expect(value()).toBe(1);
  writeFileSync(join(cwd, "data"), "2");
  expect([value("--trust-journal"), value()]).toEqual([1, 2]);
  writeFileSync(join(cwd, "m/times.js"), "export const times = 10;");
  expect(value("--trust-journal")).toBe(20);
});

test("a journal by version 0.1.0 opens whole, and its runs are reused only on trust", () => {
  const fixture = (name) => readFileSync(join(ROOT, "test/fixtures/0.1.0", name), "utf8");
  const journal = fixture("journal.jsonl");
  const cwd = folderWith({ "dice.asl": fixture("dice.asl"), "out/journal.jsonl": journal });
  const args = ["dice.asl", "--seeds", "3", "--set", "sides=6,20", "--measure", "score=score(X)"];
  const trusted = experiment(cwd, ...args, "--trust-journal");
  expect(trusted.stderr).toContain("6 of 6 runs were done already");
  const rows = trusted.runs();
  expect(rows.map(({ values }) => values.score)).toEqual([4, 4, 3, 12, 11, 9]);
  const again = experiment(cwd, ...args);
  expect(again.stderr).toContain("6 of 6 runs are in the journal but are run again");
  expect(again.runs()).toEqual(rows);
  expect(again.read("journal.jsonl").startsWith(journal)).toBe(true);
});

test("a troubled run is in every report and in no mean, also when it comes from the journal", () => {
  const program = `seed(0). !g. +!g : seed(S) <- +n(-S); if (S == 2) { ?no("<b>") }.`;
  const args = ["a.asl", "--seeds", "1", "--set", "seed=1,2", "--measure", "n=n(X)"];
  const first = experiment({ "a.asl": program }, ...args);
  const { status, stdout, stderr, read, runs } = experiment(first.cwd, ...args);
  expect([first.status, status, stdout]).toEqual([1, 1, first.stdout]);
  expect(stdout).toMatch(/0 of 1 │ 1 unhandled-failure │ +n │ +│/);
  expect(stderr).toMatch(/done already[^]*1 run of a had an unhandled failure: a.asl:1/);
  expect(runs()[1].warnings).toEqual([expect.stringContaining('no("<b>")')]);
  expect(read("runs.csv")).toMatch(
    /experiment,seed \(parameter\),seed,status,n,message,warnings\na,1,1,finished,-1,,\na,2,1,unhandled-failure,-2,.*gave up.*gave up/,
  );
  expect(read("summary.csv").split("\n").slice(1, 3)).toEqual([
    "a,1,1,1,n,-1,,,-1,-1,1,0,0,0,0,0,0,0",
    "a,2,1,0,,,,,,,,0,0,0,0,1,0,0",
  ]);
  expect(read("report.html")).toMatch(/<td>unhandled-failure<\/td><td>.*&#60;b&#62;/);
});

test("users' text stays text in the CSV and the page", () => {
  const hostile = ["=SUM(1,2)", '<script>alert("x")</script>', "two\nlines"];
  const described = {
    experiments: [{ name: "@<b>", files: ["dice.asl"], seeds: 1, grid: { label: hostile } }],
  };
  const { read } = experiment(
    { "dice.asl": `label(x). ${DICE}`, "e.json": JSON.stringify(described) },
    "e.json",
  );
  expect(read("runs.csv")).toContain(`'@<b>,"'=SUM(1,2)",1,finished`);
  expect(read("runs.csv")).toContain('"two\nlines"');
  expect(read("report.html")).not.toMatch(/<script|<b>/);
  expect(read("report.html")).toContain("&#60;script&#62;");
});

test.each([
  [["dice.asl", "--set", "sidse=1"], 1, "no parameter sidse. Did you mean sides?"],
  [["dice.asl", "--measure", "cycels"], 1, "Did you mean cycles?"],
  [["dice.asl", "--search", "wide"], 2, "must be beam or deep"],
  [["dice.asl", "--seeds", "2000", "--set", "sides=1..2000"], 2, "at most 1,000,000 runs"],
  [["e.json"], 1, "at experiments.0.seed"],
  [["broken.json"], 1, "broken.json:2:1"],
])("%j is refused", (args, status, message) => {
  const files = {
    "dice.asl": DICE,
    "e.json": '{"experiments":[{"name":"e","files":["dice.asl"],"seed":1}]}',
    "broken.json": '{"a":1,\n}',
  };
  const run = experiment(files, ...args);
  expect(run.stderr).toContain(message);
  expect(run.status).toBe(status);
});

test.each([
  ["report.html", "mine", /is not from an experiment/],
  ["journal.jsonl", '{"day":1}\n', /is not an experiment's journal/],
  [".journal.jsonl.lock", `${process.pid}\n`, /is being written by another Conatus/],
])("it leaves a folder alone whose %s is not its own", (name, text, message) => {
  const { stderr, read, cwd } = experiment({ "dice.asl": DICE, [`out/${name}`]: text }, "dice.asl");
  expect(stderr).toMatch(message);
  expect(existsSync(join(cwd, "out/runs.csv"))).toBe(false);
  if (!name.endsWith(".lock")) expect(read(name)).toBe(text);
});

test.each([
  ["--budget", "5..1", /must go upwards/],
  ["--search", "beam,", /is missing/],
  ["--set", "rate=0.1..0.5", /two whole numbers/],
])("%s %s is refused with its reason", (option, value, reason) => {
  const cwd = folderWith({ "a.asl": "b." });
  const { stderr, status } = conatus(["experiment", "a.asl", option, value], { cwd });
  expect([stderr, status]).toEqual([expect.stringMatching(reason), 2]);
});

test("runs that lack a measure's value are never passed over in silence", () => {
  const cwd = folderWith({ "a.asl": "!g. +!g <- .print(a); .print(b); .print(c); +done(1)." });
  const table = (...args) =>
    conatus(["experiment", "a.asl", "--seeds", "2", ...args], { cwd }).stdout;
  expect(table("--measure", "d=done(N)", "--steps", "2")).toMatch(/ 0 of 2 /);
  expect(table("--measure", "d=dome(N)")).toMatch(/ 2 of 2, 0 with a value /);
});
