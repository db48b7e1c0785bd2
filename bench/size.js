import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** The size of the library as a page would load it. */
export function benchmarkSize() {
  const options = { entryPoints: ["dist/index.js"], bundle: true, minify: true, format: "esm" };
  const [{ contents }] = buildSync({ ...options, write: false }).outputFiles;
  const kilobytes = ({ length }) => `${Math.round(length / 1000)} kB`;
  console.log(
    `the library: ${kilobytes(contents)} minified, ${kilobytes(gzipSync(contents))} gzipped`,
  );
}
