import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Debugger, memoryFiles } from "../../src/index.js";
import { nodeFiles } from "../../src/node/files.js";
import { ROOT } from "./command.js";

export const now = () => performance.now();
export const examples = JSON.parse(readFileSync(join(ROOT, "examples/index.json"), "utf8"));

export const example = ({ paths, options }, clock = now) =>
  Debugger.open({
    paths: paths.map((path) => `examples/${path}`),
    files: nodeFiles,
    options,
    now: clock,
  });
export const named = (id) => example(examples.find((each) => each.id === id));

export const filesOf = (texts, modules = {}) => ({
  ...memoryFiles(texts),
  import: (path) => modules[path],
});
/** A debugger of the first of these texts. */
export const program = (texts, modules = {}, clock = now) =>
  Debugger.open({ paths: [Object.keys(texts)[0]], files: filesOf(texts, modules), now: clock });

export const said = (view) => view.lines.map(({ text }) => text);
export const believed = (view) =>
  view.beliefs.rows
    .filter(({ change }) => change !== "removed")
    .map(({ text }) => text)
    .sort();
/** What a replica works out for itself. */
export const state = ({ milliseconds, place, agents, agenda, world, lookahead, beliefs }) => ({
  milliseconds,
  place,
  agents,
  agenda,
  world,
  lookahead,
  beliefs,
});

/** Runs to the end, and returns the view at each breakpoint on the way. */
export async function haltsOf(run) {
  const halts = [];
  for (let halt; (halt = await run.forward(Infinity)) !== "ended";)
    if (halt === "breakpoint") halts.push(await run.look());
  return halts;
}
