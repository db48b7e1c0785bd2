// Installs and builds, each only if it is out of date, so that a fresh clone needs no earlier step.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const modified = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);
const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, "inherit"] });

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  run("npm ci --include=dev --no-audit --no-fund");
}
const sources = ["src", "studio", "examples", "scripts"].flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
);
const built = modified("dist/bin/conatus.cjs");
if ([...sources, "package.json"].some((path) => modified(path) > built)) run("npm run build");
