import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
export const BIN = join(ROOT, "dist/bin/conatus.cjs");

/** Runs the built command. */
export function conatus(args, { input = "", cwd = ROOT } = {}) {
  const options = { input, cwd, encoding: "utf8", maxBuffer: 1 << 28 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], options);
  return { status, stdout, stderr, lines: stdout.split("\n").filter(Boolean) };
}

/** A folder with these files in it, which lasts as long as the test. Tests that run side by side must give their context. */
export function folderWith(files = {}, context = { onTestFinished }) {
  const folder = mkdtempSync(join(tmpdir(), "conatus-"));
  context.onTestFinished(() => rmSync(folder, { recursive: true, force: true }), 60_000);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}
