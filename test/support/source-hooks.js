// Module hooks with which Node loads src/ by itself. Vitest would turn each use of an import into
// a call of a getter, which makes the interpreters' loops far slower than they are when built.
import { readFileSync } from "node:fs";
import { fileURLToPath, URL } from "node:url";
import { transform } from "esbuild";

const SOURCE = new URL("../../src/", import.meta.url).href;
const tsconfigRaw = readFileSync(new URL("../../tsconfig.json", import.meta.url), "utf8");

export function resolve(specifier, context, next) {
  const isSource = specifier.startsWith(".") && context.parentURL?.startsWith(SOURCE);
  if (!isSource) return next(specifier, context);
  const url = new URL(specifier.replace(/\.js$/, ".ts"), context.parentURL).href;
  return { url, shortCircuit: true };
}

export async function load(url, context, next) {
  if (!url.startsWith(SOURCE)) return next(url, context);
  const sourcefile = fileURLToPath(url);
  const { code } = await transform(readFileSync(sourcefile), {
    loader: "ts",
    target: "node20",
    sourcefile,
    sourcemap: "inline",
    sourcesContent: false,
    tsconfigRaw,
  });
  return { format: "module", source: code, shortCircuit: true };
}
