/* Which files are copies of the original framework's. */
import type { Files, Source } from "../../../kernel/source.js";
import { readLisp } from "../../lisp/program.js";
import type { Form } from "../../lisp/reader.js";
import { Cons, isNamed, type Value } from "../../lisp/values.js";
import { changesIn, definitionIn } from "./changes.js";
import { itemsOf } from "./digest.js";

/** The files that students edit, in the order in which they are loaded. */
const PARTS = [
  "gridworld-definitions",
  "gridworld-planning",
  "go",
  "implement-effects",
  "simulation-and-function-evaluation",
  "run-agents",
];
/** A script for the compiler, and a profiler. Neither bears on what an agent does. */
const TOOLS = ["compile-all", "monitoring-package"];

/** Functions by which a copy is known under any name, each with a part of the original's workings that it uses. */
const WORKINGS = new Map([
  ["def-roadmap", "*roadmap-knowledge*"],
  ["chain-forward", "state-node-children"],
  ["go!", "implement-effects"],
  ["implement-effects", "*protected-facts*"],
  ["instantiate-op.actual", "make-op.actual"],
]);

const SETS_OUT_A_WORLD = ["def-roadmap", "def-object", "place-object"];

export function hasFrameworkName(path: string): boolean {
  return PARTS.includes(stemOf(path)) || isTool(path);
}

/** Whether to load this file is to load the framework. A `go.lisp` may only be a script that takes steps. */
export function standsForFramework(path: string): boolean {
  return hasFrameworkName(path) && !isTool(path) && stemOf(path) !== "go";
}

export function isTool(path: string): boolean {
  return TOOLS.includes(stemOf(path));
}

export function isCopy(source: Source): boolean {
  return (
    hasFrameworkName(source.name) ||
    readLisp(source).items.some(({ value }) => {
      const definition = definitionIn(value);
      const used = definition?.kind === "function" && WORKINGS.get(definition.name.functor.name);
      return used && uses(value, used);
    })
  );
}

/** The forms of any file that a run evaluates. */
export function formsThatCount(source: Source): readonly Form[] {
  if (!isCopy(source)) return readLisp(source).items;
  if (isTool(source.name)) return [];
  return changesIn(source).changes.flatMap(({ form, overruled }) => (overruled ? [] : form));
}

/** The copies in the folder of a file that sets out a world, unless it loads the framework itself. */
export function copiesBeside(world: Source, files: Files): Source[] {
  const forms = readLisp(world).items.map(({ value }) => itemsOf(value).slice(0, 2));
  const setsOut = forms.some(([head]) => SETS_OUT_A_WORLD.some((name) => isNamed(head, name)));
  const loads = forms.some(
    ([head, path]) => isNamed(head, "load") && typeof path === "string" && standsForFramework(path),
  );
  if (!setsOut || loads) return [];
  const folder = world.name.replace(/[^\\/]*$/, "");
  return PARTS.flatMap((stem) => {
    const source = files.read(`${folder}${stem}.lisp`);
    // The shorter names may be those of a student's own scripts, which load files or take steps.
    return source && (stem.startsWith("gridworld") || !isScript(source)) ? source : [];
  });
}

function isScript(source: Source): boolean {
  return formsThatCount(source).some(
    ({ value }) => !definitionIn(value) && ["go!", "load"].some((name) => uses(value, name)),
  );
}

function uses(form: Value, name: string): boolean {
  return form instanceof Cons
    ? itemsOf(form).some((item) => uses(item, name))
    : isNamed(form, name);
}

function stemOf(path: string): string {
  return path.replace(/^.*[\\/]|\.\w+$/g, "").toLowerCase();
}
