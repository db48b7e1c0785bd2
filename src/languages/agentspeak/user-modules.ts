/* Finds the modules that a program names in place of Java classes, and failing those the Java itself. */
import { locating, ProgramError } from "../../kernel/diagnostic.js";
import type { Files, Source, Span } from "../../kernel/source.js";
import { asGenerated, type Generated } from "./java/generated.js";
import { type JavaClass, outlineOf, simpleName } from "./java/outline.js";

/** Where a user's modules are looked for. */
export interface ModuleSearch {
  readonly files: Files | undefined;
  readonly loader: { readonly project: Source | undefined; readonly sourcePath: readonly string[] };
}

/** Where Jason's, Eclipse's, Gradle's and Maven's projects keep their classes. */
const FOLDERS = [
  "",
  "src/",
  "src/java/",
  "src/env/",
  "src/main/java/",
  "src/agt/",
  "src/asl/",
  "java/",
  "src/env/example/",
];
const BUILD_FILES = ["build.gradle", "build.gradle.kts", ".classpath"];
const SOURCE_FOLDERS = /\bsrcDirs?\b.*|<classpathentry\b[^>]*\bkind="src"[^>]*>/g;

const EXAMPLES = {
  "artifact class": "a class that extends Artifact",
  environment: "an object with actions, or with act(action, world)",
  action: "a function of { agent, args } that returns true, false or the arguments' values",
  function: "a function of the arguments",
  "agent class": "a class with methods such as selectOption and socAcc",
};

export type ClassKind = keyof typeof EXAMPLES;

const GUIDES: Partial<Record<ClassKind, string>> = {
  "artifact class": "artifacts",
  "agent class": "agent-classes",
};

/** What there is under the name of a class. */
export type Found =
  | { readonly as: "module"; readonly exported: unknown }
  | { readonly as: "java"; readonly java: JavaClass; readonly generated: Generated | undefined }
  | { readonly as: "nothing" };

/** The usual folders come first, so that a build file is read only for a class that is in none of them. */
export function findClass(search: ModuleSearch, name: string, span: Span | undefined): Found {
  const { files, loader } = search;
  if (!files || !/^[\p{L}\p{N}_$][\p{L}\p{N}_.$]*$/u.test(name)) return { as: "nothing" };
  const from = loader.project ?? span?.source;
  const among = (folders: readonly string[]): Found | undefined =>
    locating(span, () => findAmong(folders, name, files, from));
  const found = among(FOLDERS);
  if (found || name.startsWith("jason.stdlib.")) return found ?? { as: "nothing" };
  return among(declaredFolders(files, loader.sourcePath, from)) ?? { as: "nothing" };
}

/** A module `pkg/Name` or `pkg.Name` comes before the Java, and Java that has been edited before any that has not. */
function findAmong(
  folders: readonly string[],
  name: string,
  files: Files,
  from: Source | undefined,
): Found | undefined {
  const [path, simple] = [name.replaceAll(".", "/"), simpleName(name)];
  const placesOf = (...stems: string[]): string[] => [
    ...new Set(folders.flatMap((folder) => stems.map((stem) => folder + stem))),
  ];
  const moduleAt = (places: readonly string[]): Found | undefined => {
    for (const place of places) {
      const exports = files.import?.(place, from);
      if (exports) return { as: "module", exported: exports.default ?? exports[simple] };
    }
    return undefined;
  };
  const module = moduleAt(placesOf(path, name));
  if (module) return module;
  // Java's compiler does not mind which folder a file is in, so its package has to tell.
  const packageName = name.slice(0, -simple.length - 1);
  const copies = placesOf(path, simple).flatMap((place) => {
    const source = files.read(`${place}.java`, from);
    const java = source && outlineOf(source);
    const isPlaced = place.endsWith(path) && java?.packageName === "";
    if (!java || (java.packageName !== packageName && !isPlaced)) return [];
    return { as: "java" as const, java, generated: generatedAs(java, files), place };
  });
  const edited = copies.find(({ generated }) => !generated);
  return moduleAt(copies.map(({ place }) => place)) ?? edited ?? copies[0];
}

/** A class of the same package would take the place of the one that a template extends. */
function generatedAs(java: JavaClass, files: Files): Generated | undefined {
  const generated = asGenerated(java);
  const superclass = java.tokens[java.tokens.indexOf("extends") + 1];
  return generated && !files.read(`${superclass}.java`, java.source) ? generated : undefined;
}

function declaredFolders(
  files: Files,
  sourcePath: readonly string[],
  from: Source | undefined,
): string[] {
  const declared = BUILD_FILES.flatMap((name) =>
    (files.read(name, from)?.text.match(SOURCE_FOLDERS) ?? []).flatMap((line) =>
      Array.from(line.matchAll(/(?<!kind=)(["'])([\p{L}\p{N}_./ -]+)\1/gu), (each) => each[2]!),
    ),
  );
  return [...sourcePath, ...declared]
    .map((each) => each.replace(/\/?$/, "/"))
    .filter((each) => !FOLDERS.includes(each) && each !== "./");
}

/** The mistake of naming a class that has no module. */
export function lackOf(
  { loader }: ModuleSearch,
  name: string,
  kind: ClassKind,
  found: Found,
  span: Span | undefined,
): ProgramError {
  const path = name.replaceAll(".", "/");
  if (found.as !== "java")
    return new ProgramError(`there is no ${kind} ${name}`, {
      span,
      fix: `Write ${path}.ts or ${path}.js beside the project, whose default export is ${EXAMPLES[kind]}. See docs/guides/${GUIDES[kind] ?? "environments"}.md.`,
    });
  const program = (loader.project ?? span?.source)?.name ?? "PROJECT";
  const argument = /^[\p{L}\p{N}_./\\:-]+$/u.test(program) ? program : JSON.stringify(program);
  return new ProgramError(`the ${kind} ${name} exists only in Java, as ${found.java.source.name}`, {
    span,
    fix: `Run \`conatus port ${argument}\`, which writes a TypeScript skeleton beside it. See docs/guides/porting.md.`,
  });
}

/** The default export of the module of this name. */
export function defaultExport(
  search: ModuleSearch,
  name: string,
  kind: ClassKind,
  span: Span | undefined,
  found = findClass(search, name, span),
): unknown {
  if (found.as === "module") return found.exported;
  throw lackOf(search, name, kind, found, span);
}

/** The default export of a module that must export a function. */
export function exportedFunction<Kind>(
  search: ModuleSearch,
  name: string,
  kind: ClassKind,
  span: Span | undefined,
  found?: Found,
): Kind {
  const exported = defaultExport(search, name, kind, span, found);
  if (typeof exported === "function") return exported as Kind;
  throw new ProgramError(`the default export of ${name} is not ${EXAMPLES[kind]}`, { span });
}
