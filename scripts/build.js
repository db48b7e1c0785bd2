// Builds the library with tsc, and the command as a bundle: Node starts far sooner on a few files.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { buildParserFile } from "@lezer/generator";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
const grammar = "src/languages/agentspeak/syntax/agentspeak.grammar";
const { parser } = buildParserFile(readFileSync(grammar, "utf8"), {
  fileName: grammar,
  typeScript: true,
});
writeFileSync("src/languages/agentspeak/syntax/parser.generated.ts", parser);

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc], { stdio: "inherit" });
await build({
  entryPoints: ["src/node/cli/main.ts"],
  outdir: "dist/bin",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
});
