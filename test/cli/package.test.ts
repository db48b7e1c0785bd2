import { execFileSync } from "node:child_process";
import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folderWith, ROOT } from "../support/command.js";
import { read } from "../support/world.js";

const MINUTES = 60_000;
const NPM_FLAGS = ["--no-audit", "--no-fund", "--prefer-offline"];

const env = { ...process.env, NODE_EXTRA_CA_CERTS: process.env.REGISTRY_CA_CERTS };
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

/** The working tree's files as a new repository, with nothing installed or built. */
function freshClone() {
  const clone = folderWith();
  for (const name of run(ROOT, "git", "ls-files", "-co", "--exclude-standard", "-z").split("\0")) {
    if (name && existsSync(join(ROOT, name))) cpSync(join(ROOT, name), join(clone, name));
  }
  run(clone, "git", "init", "-q");
  run(clone, "git", "add", ".");
  run(
    clone,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "-qm",
    "test",
  );
  return clone;
}

function expectInstallable(specifier) {
  const project = folderWith({ "package.json": "{}" });
  run(project, "npm", "install", specifier, ...NPM_FLAGS);
  const world = "node_modules/conatus/examples/worlds/guru.lisp";
  expect(run(project, "npx", "--no", "conatus", "run", world, "--no-events")).toMatch(
    /TOTAL VALUE: 60.5\n$/,
  );
  return project;
}

function expectReadmeExampleToRun(project) {
  const [, code, output] = /```ts file=\S+\n([^]*?)```\s+```console\n\$ .*\n([^]*?)```/.exec(
    read("README.md"),
  );
  writeFileSync(join(project, "example.mts"), code);
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  run(
    project,
    process.execPath,
    tsc,
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    "example.mts",
  );
  expect(run(project, process.execPath, "example.mjs")).toBe(output);
}

test("the packed form installs, and runs the README's example", { timeout: 4 * MINUTES }, () => {
  // A copy is packed without its scripts, since packing would build again what other tests are using.
  const manifest = { ...JSON.parse(read("package.json")), scripts: {} };
  const folder = folderWith({ "package.json": JSON.stringify(manifest) });
  for (const name of manifest.files)
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  const packed = run(folder, "npm", "pack", "--silent");
  expectReadmeExampleToRun(expectInstallable(join(folder, packed.trim().split("\n").at(-1))));
});

// It installs and builds everything again, which takes over a minute. `npm run test:install` runs it.
if (process.env.INSTALL_FROM_GIT)
  test("the package installs from a git URL", { timeout: 4 * MINUTES }, () => {
    expectInstallable(`git+${pathToFileURL(freshClone())}`);
  });
