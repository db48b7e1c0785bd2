import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Random } from "../../src/kernel/random.js";
import { conatus, folderWith, ROOT } from "../support/command.js";
import { SEARCH } from "../support/terms.js";

const examples = JSON.parse(readFileSync(join(ROOT, "examples/index.json"), "utf8"));
const projects = examples.filter(({ paths }) => /\.(asl|mas2j|jcm)$/.test(paths[0]));
const CYCLES = 240;

test.each(projects)(
  "the example $id goes on in a new process, with the same trace",
  ({ paths }) => {
    const run = (...args) => {
      const { stdout, stderr, status } = conatus(["run", ...args.map(String), "--fast", "--json"]);
      expect(status, stderr).toBe(0);
      return stdout;
    };
    const files = paths.map((path) => `examples/${path}`);
    const [saved, random] = [join(folderWith(), "saved.json"), new Random(SEARCH.seed)];
    const whole = run(...files, "--steps", CYCLES);
    for (let count = Math.ceil(SEARCH.numRuns / 300); count > 0; count--) {
      const stop = random.below(CYCLES);
      const first = run(...files, "--steps", stop, "--save", saved);
      expect(first + run("--resume", saved, "--steps", CYCLES - stop), `at cycle ${stop}`).toBe(
        whole,
      );
    }
  },
);

test("naming the files swaps in the edited ones, and a failed run leaves the snapshot", () => {
  const program = (word) => `!g. +!g <- .print(${word}); !h. +!h <- .print(${word}).`;
  const cwd = folderWith({ "p.mas2j": "MAS p { agents: a; }", "a.asl": program("old") });
  conatus(["run", "p.mas2j", "--steps", "1", "--save", "s.json"], { cwd });
  const saved = readFileSync(join(cwd, "s.json"), "utf8");
  writeFileSync(join(cwd, "a.asl"), "+!g <- !.print.");
  expect(
    conatus(["run", "p.mas2j", "--resume", "s.json", "--save", "s.json"], { cwd }).status,
  ).toBe(1);
  expect(readFileSync(join(cwd, "s.json"), "utf8")).toBe(saved);
  writeFileSync(join(cwd, "a.asl"), program("new"));
  expect(conatus(["run", "p.mas2j", "--resume", "s.json"], { cwd }).stdout).toBe("[a] new\n");
  expect(conatus(["run", "--resume", "s.json"], { cwd }).stdout).toBe("[a] old\n");
});

test("an English run that is saved in the middle of a reply says only what the whole run does", () => {
  const run = (...args) => conatus(["run", ...args]).stdout;
  const [file, saved] = ["examples/english/kitchen.english", join(folderWith(), "saved.json")];
  expect(run(file, "--steps", "15", "--save", saved) + run("--resume", saved)).toBe(run(file));
});

test.each([
  [["a.asl", "--save", "a.asl"], 2, /a.asl is not a snapshot, and would be overwritten/],
  [["--resume", "cut.json"], 1, /cut.json is not a snapshot, or has been cut short/],
  [["--resume", "cut.json", "--seed", "2"], 2, /cannot be used with/],
  [[], 2, /name a file to run, or give --resume/],
])("run %j is refused", (args, status, cause) => {
  const cwd = folderWith({
    "a.asl": "b.",
    "cut.json": '{"kind":"conatus snapshot","format":1,"rec',
  });
  expect(conatus(["run", ...args], { cwd })).toMatchObject({
    status,
    stderr: expect.stringMatching(cause),
  });
});
