import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const all = (path) => `export * from "conatus${path}";`;
const GAME_FEATURES = 'export { planning, snapshots } from "conatus/features";';

const BUNDLES = [
  ...["/core", "/agentspeak"].flatMap((path) => [
    [`conatus${path}`, all(path)],
    ["  + planning, snapshots", all(path) + GAME_FEATURES],
  ]),
  ...["/pddl", "/snepslog", "/lisp", "/english", ""].map((path) => [`conatus${path}`, all(path)]),
];

/** The size of each entry point, with all its names, as a page would load it. */
export function benchmarkSize() {
  const kilobytes = ({ length }) => `${Math.round(length / 1000)} kB`.padStart(7);
  for (const [name, text] of BUNDLES) {
    const stdin = { contents: text, resolveDir: "." };
    const options = { stdin, bundle: true, minify: true, format: "esm", write: false };
    const [{ contents }] = buildSync(options).outputFiles;
    console.log(
      `${name.padEnd(24)}${kilobytes(contents)} minified, ${kilobytes(gzipSync(contents))} gzipped`,
    );
  }
}
