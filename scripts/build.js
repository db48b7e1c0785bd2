// Builds the library with tsc, and the command as a bundle: Node starts far sooner on a few files.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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
if (spawnSync(process.execPath, [tsc], { stdio: "inherit" }).status !== 0) process.exit(1);
const { metafile } = await build({
  entryPoints: ["src/node/cli/main.ts"],
  outdir: "dist/bin",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // Commander is CommonJS, and requires Node's own modules.
  banner: { js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);' },
  metafile: true,
});

const bundled = Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
const notices = [...new Set(bundled)].map((folder) => {
  const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${licence}`, "utf8")}`;
});
writeFileSync("dist/bin/LICENSES.txt", `The command includes these packages.\n\n${notices.join("\n\n")}`);
