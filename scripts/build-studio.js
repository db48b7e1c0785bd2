// Builds the studio, with every example, as a static site in dist/studio. The library must be built first.
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { gather } from "../dist/node/studio/project.js";
import { licences } from "./licences.js";
import { WORD_SOURCES } from "./word-lists.js";

const site = resolve("dist/studio");
rmSync(site, { recursive: true, force: true });
mkdirSync(`${site}/examples`, { recursive: true });
const { metafile } = await build({
  entryPoints: {
    main: "studio/main.tsx",
    style: "studio/style.css",
    runner: "studio/worker/runner.ts",
    checker: "studio/worker/checker.ts",
  },
  outdir: site,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  loader: { ".svg": "dataurl", ".woff2": "file" },
  metafile: true,
});
for (const name of ["index.html", "icon.svg"]) copyFileSync(`studio/${name}`, `${site}/${name}`);
writeFileSync(`${site}/LICENSES.txt`, licences(metafile, WORD_SOURCES));
// `conatus studio FILE` serves a project in its place.
writeFileSync(`${site}/project.json`, "null\n");

process.chdir("examples");
copyFileSync("index.json", `${site}/examples/index.json`);
for (const example of JSON.parse(readFileSync("index.json", "utf8"))) {
  const program = gather(example.paths);
  writeFileSync(`${site}/examples/${example.id}.json`, JSON.stringify({ ...program, ...example }));
}
