import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { replaceFiles } from "../../src/node/output-files.js";
import { BIN, conatus, folderWith, ROOT } from "../support/command.js";

const TEST = "@[test] +!t <- .print(hi).";
const RECORDING = readFileSync(join(ROOT, "test/fixtures/0.1.0/recording.jsonl"), "utf8");
const read = (cwd, name) => readFileSync(join(cwd, name), "utf8");
/** Runs the command after some other shell code. */
const inShell = (cwd, before, command) =>
  spawnSync("sh", ["-c", `${before} "$0" "$1" ${command}`, process.execPath, BIN], {
    cwd,
    encoding: "utf8",
  });

test.each(["t1.asl", "notes.txt", "new.asl"])(
  "--junit %s is refused before any test runs",
  (name) => {
    const cwd = folderWith({ "t1.asl": TEST, "t2.asl": TEST, "notes.txt": "mine" });
    expect(conatus(["test", "--junit", name, "t2.asl"], { cwd })).toMatchObject({
      status: 2,
      stdout: "",
    });
    expect([read(cwd, "t1.asl"), read(cwd, "notes.txt")]).toEqual([TEST, "mine"]);
    expect(readdirSync(cwd)).toHaveLength(3);
  },
);

test("a JUnit report replaces an earlier one, unless no test ran", () => {
  const cwd = folderWith({ "t.asl": TEST, "none.asl": "b.", "r.xml": "<testsuites/>" });
  conatus(["test", "--junit", "r.xml", "none.asl"], { cwd });
  expect(read(cwd, "r.xml")).toBe("<testsuites/>");
  conatus(["test", "--junit", "r.xml", "t.asl"], { cwd });
  expect(read(cwd, "r.xml")).toContain('tests="1"');
});

test.each([
  ["a.asl", "+!g <- (.", ["a.asl", "run"]],
  ["k.snepslog", 'A(b).\nA(?x)?\nload "missing"', ["k.snepslog", "run", "run.failed"]],
])("an error in %s leaves the earlier recording", (name, text, files) => {
  const cwd = folderWith({ [name]: text, run: RECORDING });
  const { status, stderr } = conatus(["run", name, "--record", "run"], { cwd });
  expect([status, stderr]).toEqual([1, expect.stringContaining("run still holds the earlier run")]);
  expect([read(cwd, "run"), readdirSync(cwd).sort()]).toEqual([RECORDING, files]);
});

test("a second recorder is refused, until the first is killed", async () => {
  const cwd = folderWith({ "a.asl": "!g. +!g <- .print(on); .wait(60000).", "b.asl": "b." });
  const first = spawn(process.execPath, [BIN, "run", "a.asl", "--record", "run"], { cwd });
  onTestFinished(() => void first.kill());
  await once(first.stdout, "data");
  symlinkSync("run", join(cwd, "link"));
  const second = () => conatus(["run", "b.asl", "--record", "link"], { cwd });
  expect(second()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`process ${first.pid}`),
  });
  expect(read(cwd, "run")).not.toContain("b.asl");
  first.kill("SIGKILL");
  await once(first, "close");
  expect(second().status).toBe(0);
  expect(read(cwd, "run")).toContain("b.asl");
  expect(readdirSync(cwd).sort()).toEqual(["a.asl", "b.asl", "link", "run"]);
});

test("a disk that fills ends the run with its cause, and the earlier recording stays", () => {
  const cwd = folderWith({ "a.asl": "!g. +!g <- .print(more); !g.", run: RECORDING });
  const { status, stderr } = inShell(cwd, "ulimit -f 8;", "run a.asl --record run");
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^error: run cannot be written: file too large/),
  ]);
  expect([read(cwd, "run"), readdirSync(cwd).length]).toEqual([RECORDING, 2]);
});

test.runIf(existsSync("/dev/full")).each([
  ["run t.asl --json > /dev/full", "standard output"],
  ["test t.asl --junit /dev/full", "/dev/full"],
])("%s says that there is no space", (command, name) => {
  const { status, stderr } = inShell(folderWith({ "t.asl": `${TEST} !t.` }), "", command);
  expect([status, stderr]).toEqual([
    1,
    `error: ${name} cannot be written: no space left on device (ENOSPC)\n`,
  ]);
});

test("files are replaced together or not at all, and through links", () => {
  const cwd = folderWith({ old: "old", "folder/x": "" });
  const [link, folder] = [join(cwd, "link"), join(cwd, "folder")];
  symlinkSync("old", link);
  expect(() => replaceFiles({ [link]: "new", [folder]: "" })).toThrow(/folder cannot be written/);
  expect([read(cwd, "old"), readdirSync(cwd).length]).toEqual(["old", 3]);
  replaceFiles({ [link]: "new" });
  expect([read(cwd, "old"), lstatSync(link).isSymbolicLink()]).toEqual(["new", true]);
});
