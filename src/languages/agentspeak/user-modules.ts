/* Finds the modules that a program names in place of Java classes: environments, actions and functions. */
import { locating, ProgramError } from "../../kernel/diagnostic.js";
import type { Files, Source, Span } from "../../kernel/source.js";

/** Where a user's modules are looked for. */
export interface ModuleSearch {
  readonly files: Files | undefined;
  readonly loader: { readonly project: Source | undefined };
}

const FOLDERS = ["", "src/", "src/java/", "src/env/"];

const EXAMPLES = {
  environment: "an object with act(action, world)",
  action: "a function of { agent, args } that returns true, false or the arguments' values",
  function: "a function of the arguments",
};

/** The default export of the module `pkg/Name`, or `pkg.Name`, beside the project. */
export function defaultExport(
  { files, loader }: ModuleSearch,
  name: string,
  kind: keyof typeof EXAMPLES,
  span: Span | undefined,
): unknown {
  const path = name.replaceAll(".", "/");
  const places =
    /^[\p{L}\p{N}_.$]+$/u.test(name) && !name.startsWith(".")
      ? FOLDERS.flatMap((folder) => [folder + path, folder + name])
      : [];
  const from = loader.project ?? span?.source;
  for (const place of places) {
    const exported = locating(span, () => files?.import?.(place, from));
    if (exported) return exported.default ?? exported[name.split(".").at(-1)!];
  }
  const java = places.map((place) => files?.read(`${place}.java`, from)).find(Boolean);
  const message = java
    ? `the ${kind} ${name} exists only in Java, as ${java.name}`
    : `there is no ${kind} ${name}`;
  throw new ProgramError(message, {
    span,
    fix: `Write ${path}.ts or ${path}.js beside the project, whose default export is ${EXAMPLES[kind]}. See docs/environments.md.`,
  });
}

/** The default export of a module that must export a function. */
export function exportedFunction<Kind>(
  search: ModuleSearch,
  name: string,
  kind: keyof typeof EXAMPLES,
  span: Span | undefined,
): Kind {
  const exported = defaultExport(search, name, kind, span);
  if (typeof exported === "function") return exported as Kind;
  throw new ProgramError(`the default export of ${name} is not ${EXAMPLES[kind]}`, { span });
}
