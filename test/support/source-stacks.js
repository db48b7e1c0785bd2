// Vitest takes over the printing of stacks, and has no source maps for the files that Node has loaded.
import { findSourceMap } from "node:module";
import { fileURLToPath } from "node:url";

function original(place, url, line, column) {
  const entry = findSourceMap(url)?.findEntry(line - 1, column - 1);
  if (!entry?.originalSource) return place;
  return `${fileURLToPath(url)}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
}

// A worker runs this file again before each file of tests.
const print = Error.prepareStackTrace;
if (print.name !== "mappedStack")
  Error.prepareStackTrace = function mappedStack(error, frames) {
    return print(error, frames).replace(/(file:\S+\.ts):(\d+):(\d+)/g, original);
  };
