// Bundles the client, the server and the reference pages, so that the extension needs nothing else installed.
// Conatus itself must be built first.
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licences } from "../../scripts/licences.js";

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["extension.js", "server.js"],
  outdir: "dist",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  define: { "import.meta.url": "__filename" },
  metafile: true,
});
for (const page of ["internal-actions", "worlds", "lisp", "snepslog"])
  copyFileSync(`../../docs/reference/${page}.md`, `dist/${page}.md`);
copyFileSync("../../LICENSE", "LICENSE");
writeFileSync("dist/LICENSES.txt", licences(metafile));
