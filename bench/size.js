import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const ENTRY_POINTS = ["/core", "/agentspeak", "/snepslog", "/lisp", "/english", ""];

/** The size of each entry point, with all its names, as a page would load it. */
export function benchmarkSize() {
  const kilobytes = ({ length }) => `${Math.round(length / 1000)} kB`.padStart(7);
  for (const name of ENTRY_POINTS.map((path) => `conatus${path}`)) {
    const stdin = { contents: `export * from "${name}";`, resolveDir: "." };
    const options = { stdin, bundle: true, minify: true, format: "esm", write: false };
    const [{ contents }] = buildSync(options).outputFiles;
    console.log(
      `${name.padEnd(20)}${kilobytes(contents)} minified, ${kilobytes(gzipSync(contents))} gzipped`,
    );
  }
}
