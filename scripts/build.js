// Builds the library with tsc, the command as a bundle, on which Node starts far sooner, and the studio.
import { spawnSync } from "node:child_process";
import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { buildParserFile } from "@lezer/generator";
import { build } from "esbuild";
import { licences } from "./licences.js";
import { WORD_SOURCES, wordLists } from "./word-lists.js";

/** Packages that few commands need. They are loaded from node_modules, when they are. */
const ON_DEMAND = [
  "tinypool",
  "jstat",
  "valibot",
  "cli-table3",
  "cli-progress",
  "csv-stringify",
  "open",
  "libsql",
  "@nats-io/*",
  "@modelcontextprotocol/*",
  "vscode-languageserver",
  "vscode-languageserver-textdocument",
];
const WARM_UP = [
  ["run", "--fast", "examples/agents/contract-net/contract-net.mas2j"],
  ["run", "--fast", "examples/household/household.mas2j"],
  ["run", "--fast", "examples/knowledge/blocks.snepslog"],
  ["run", "--fast", "examples/worlds/guru.lisp"],
  ["run", "--fast", "examples/planning/towers.asl"],
  ["plan", "examples/planning/domain.pddl", "examples/planning/post.pddl"],
];

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  if (status === 0) return;
  console.error(stdout + stderr);
  process.exit(1);
}

rmSync("dist", { recursive: true, force: true });
const grammar = "src/languages/agentspeak/syntax/agentspeak.grammar";
const { parser } = buildParserFile(readFileSync(grammar, "utf8"), {
  fileName: grammar,
  typeScript: true,
});
writeFileSync("src/languages/agentspeak/syntax/parser.generated.ts", parser);
writeFileSync("src/explain/wording/words.generated.ts", wordLists());

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
// Types are checked with the lint, so a build, which every install from git makes, need not wait for that.
node(tsc, "--noCheck");
const { metafile } = await build({
  entryPoints: ["src/node/cli/main.ts"],
  outfile: "dist/bin/bundle.js",
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20",
  define: { "import.meta.url": "launcher" },
  banner: { js: '(function (require, launcher, importPackage) { "use strict";' },
  footer: { js: "})" },
  metafile: true,
  external: ON_DEMAND,
});
// A script that V8 compiles from a cache cannot import, so the launcher does that for it.
// ASCII loads sooner; esbuild leaves other characters only in patterns and comments, where an escape does as well.
const bundle = readFileSync("dist/bin/bundle.js", "utf8")
  .replaceAll('await import("', 'await importPackage("')
  .replace(/[\x80-\uffff]/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`);
writeFileSync("dist/bin/bundle.js", bundle);
copyFileSync("scripts/launcher.cjs", "dist/bin/conatus.cjs");
chmodSync("dist/bin/conatus.cjs", 0o755);

// Every thread of an experiment loads this, which as hundreds of modules takes longer than most runs.
await build({
  entryPoints: ["src/node/experiments/worker.ts"],
  outfile: "dist/node/experiments/worker.js",
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
});

// Each run adds to the cache the functions that it has used. V8 turns down a cache that was made under
// other flags than it starts with, so these runs set none.
for (const command of WARM_UP) {
  node(
    "-e",
    `process.argv = [process.execPath, "conatus", ...${JSON.stringify(command)}];
  process.execArgv = [];
  require("node:v8").setFlagsFromString = () => {};
  const { script, cache } = require("./dist/bin/conatus.cjs");
  process.on("exit", () => require("node:fs").writeFileSync(cache, script.createCachedData()));`,
  );
}

writeFileSync("dist/bin/LICENSES.txt", licences(metafile, WORD_SOURCES));
node("scripts/build-studio.js");
