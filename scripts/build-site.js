// Builds the manual as a static site, in site/ or the folder that is named. The library must be built first.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { build } from "esbuild";
import { licences } from "./licences.js";
import { frame } from "./site/frame.js";
import { addressOf, contentsOf, HOME, readPage } from "./site/pages.js";

// Only our own folder is emptied: one that is named may hold other things.
if (!process.argv[2]) rmSync("site", { recursive: true, force: true });
const site = process.argv[2] ?? "site";

function write(address, text) {
  mkdirSync(dirname(join(site, address)), { recursive: true });
  writeFileSync(join(site, address), text);
}

const contents = contentsOf(HOME);
const sections = [];
// The site is whatever can be reached from its first page, so the set grows as it is walked.
const paths = new Set([HOME]);
for (const path of paths) {
  if (/\.(png|svg)$/.test(path)) {
    write(addressOf(path), readFileSync(path));
    continue;
  }
  const page = readPage(path);
  for (const linked of page.linked) paths.add(linked);
  // The past would crowd the present out of a search.
  if (path.startsWith("docs/")) sections.push(...page.sections);
  write(page.address, frame(page, contents));
}
write("search.json", JSON.stringify(sections));

const { metafile } = await build({
  entryPoints: ["scripts/site/search.js", "scripts/site/style.css"],
  outdir: site,
  bundle: true,
  minify: true,
  format: "esm",
  loader: { ".woff2": "file" },
  metafile: true,
});
write("LICENSES.txt", licences(metafile));
cpSync("dist/studio", join(site, "studio"), { recursive: true });
const studioPage = readFileSync("dist/studio/index.html", "utf8");
write("studio/index.html", studioPage.replace("<body>", '<body data-manual="../index.html">'));
console.log(`The manual is in ${site}/. Any web server can serve that folder.`);
