/* Finding a program's own files, so that it can run elsewhere. */
import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { check } from "../tools/check/check.js";
import { addIfNew } from "../kernel/sets.js";
import {
  type Files,
  isTable,
  MODULE_EXTENSIONS,
  moduleStem,
  type Source,
} from "../kernel/source.js";
import { languageOf } from "../library/languages.js";
import { nodeFiles } from "./files.js";

/** A file's name in a string or a command. */
const NAMED_FILE =
  /"([^"\n]{1,300})"|(?<![^\s(])([^\s"()]{1,300}\.(?:asl|snepslog|snlog|m?[jt]s))\b/gi;
/** A program that works out a file's name may mean any agent in its folder. */
const COMPUTED_FILE = /\.(?:create_agent\s*\([^,)]+,|include\s*\()\s*[A-Z]/;
const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*(["'])(\.[^"'\n]*)\1/g;
const SOURCE_FOLDERS = ["", "src/agt/", "src/asl/"];

/**
 * A check finds what is needed at the start, and a search of the texts what a run may come to need.
 * `further` are files that a run is known to read.
 */
export function sourcesOf(
  paths: readonly string[],
  files: Files = nodeFiles,
  further: readonly string[] = [],
): Source[] {
  const sources = new Map<string, Source>();
  const read: Files["read"] = (path, from) => {
    const source = files.read(path, from);
    if (source && !sources.has(source.name)) sources.set(source.name, source);
    return source;
  };
  check(paths, { read });
  for (const name of further) read(name);
  const checked = new Set(sources.keys());
  for (const source of sources.values()) {
    if (isModule(source.name)) readImports(source, read);
    for (const named of namedFiles(source).flatMap((name) =>
      [source, sources.get(paths[0]!)].flatMap((from) => read(name, from) ?? []),
    ))
      if (languageOf(named.name) === "agentspeak" && addIfNew(checked, named.name))
        check([named.name], { read });
  }
  return [...sources.values()];
}

export function isModule(name: string): boolean {
  return moduleStem(name) !== undefined;
}

/** Reads the file that each of a module's relative imports leads to. */
function readImports(source: Source, read: Files["read"]): void {
  for (const [, , path] of source.text.matchAll(RELATIVE_IMPORT)) {
    const stem = moduleStem(path!) ?? path!;
    const candidates = path!.endsWith(".json")
      ? [path!]
      : [stem, `${stem}/index`].flatMap((each) =>
          MODULE_EXTENSIONS.map((extension) => each + extension),
        );
    candidates.some((each) => read(each, source));
  }
}

function namedFiles({ name, text }: Source): string[] {
  const names = Array.from(text.matchAll(NAMED_FILE), ([, quoted, bare]) => (quoted ?? bare)!);
  const language = languageOf(name);
  // A module may start agents, and JavaScript has three kinds of quotation mark.
  if (isModule(name))
    return Array.from(text.matchAll(/["'`]([^"'`\n]{1,300}\.asl)["'`]/gi), ([, file]) =>
      SOURCE_FOLDERS.map((folder) => folder + file),
    ).flat();
  if (language !== "agentspeak")
    return names.filter(
      (each) => languageOf(each) ?? (language !== "lisp" && language && isModule(each)),
    );
  const neighbours = COMPUTED_FILE.test(text)
    ? readdirSync(dirname(name)).filter((each) => /\.asl$/i.test(each))
    : [];
  return [...names, ...neighbours]
    .filter((each) => languageOf(each) ?? isTable(each))
    .flatMap((each) => SOURCE_FOLDERS.map((folder) => folder + each));
}
