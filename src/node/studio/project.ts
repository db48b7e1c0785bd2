/* Gathers a program for the browser: its own files and no others. */
import { compileFunction } from "node:vm";
import { readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { check } from "../../check/check.js";
import { type Files, MODULE_EXTENSIONS, type Source } from "../../kernel/source.js";
import { languageOf } from "../../library/languages.js";
import { readRecording } from "../../replay/recording.js";
import { moduleLoader, nodeFiles, readText } from "../files.js";

/** What the studio fetches as JSON. */
export interface Program {
  readonly title: string;
  readonly paths: readonly string[];
  readonly texts: Readonly<Record<string, string>>;
  readonly recording?: string;
}

export interface Gathered {
  readonly program: Program;
  /** An ES module, whose default export has a definition of each of the program's modules. */
  readonly modules: string;
}

/** A file's name in a string or a command, and the first argument of `load`. */
const NAMED_FILE =
  /"([^"\n]{1,300})"|(?<![^\s(])([^\s"()]{1,300}\.(?:asl|snepslog|snlog|m?[jt]s))\b|^\s*(?:load|demo) +([^\s"]+)/gim;
/** A program that works out a file's name may mean any agent in its folder. */
const COMPUTED_FILE = /\.(?:create_agent\s*\([^,)]+,|include\s*\()\s*[A-Z]/;
const SOURCE_FOLDERS = ["", "src/agt/", "src/asl/"];

/** `files` finds what the program names. */
export function gather(paths: readonly string[], files: Files = nodeFiles): Gathered {
  const title = paths.map((path) => basename(path)).join(", ");
  if (!languageOf(paths[0]!)) {
    const recording = readText(paths[0]!);
    readRecording({ name: paths[0]!, text: recording });
    return { program: { title, paths: [], texts: {}, recording }, modules: "export default {};\n" };
  }
  const sources = new Map<string, Source>();
  const read: Files["read"] = (path, from) => {
    const source = files.read(path, from);
    if (source && !sources.has(source.name)) sources.set(source.name, source);
    return source;
  };
  check(paths, { read });
  const followed = new Set(sources.keys());
  const follow = (source: Source | undefined): void => {
    if (
      source &&
      languageOf(source.name) === "agentspeak" &&
      followed.size < followed.add(source.name).size
    )
      check([source.name], { read });
  };
  const imports = new Map<Source, string>();
  // A check finds what is needed at the start. This finds what a run may come to need.
  for (const source of sources.values()) {
    if (isModule(source.name)) imports.set(source, definition(source, read));
    else
      for (const name of namedFiles(source))
        for (const from of [source, sources.get(paths[0]!)]) follow(read(name, from));
  }
  const texts = Object.fromEntries([...sources].map(([name, { text }]) => [name, text]));
  const entries = [...imports].map(([{ name }, code]) => `${JSON.stringify(name)}: ${code},\n`);
  return { program: { title, paths, texts }, modules: `export default {\n${entries.join("")}};\n` };
}

function isModule(name: string): boolean {
  return MODULE_EXTENSIONS.some((extension) => name.endsWith(extension));
}

function namedFiles({ name, text }: Source): string[] {
  const names = Array.from(
    text.matchAll(NAMED_FILE),
    ([, quoted, bare, loaded]) => (quoted ?? bare ?? loaded)!,
  );
  if (/english|snepslog/.test(languageOf(name) ?? ""))
    return names.filter((each) => isModule(each) || languageOf(each));
  const neighbours = COMPUTED_FILE.test(text)
    ? readdirSync(dirname(name)).filter((each) => /\.asl$/i.test(each))
    : [];
  const own = [...names, ...neighbours].filter((each) => languageOf(each));
  return languageOf(name) === "agentspeak"
    ? own.flatMap((each) => SOURCE_FOLDERS.map((folder) => folder + each))
    : own;
}

/** The module as a function of `exports` and `require`, with the names of the files that it imports. */
function definition(source: Source, read: Files["read"]): string {
  const { name, text } = source;
  const code = moduleLoader().transform({
    source: text,
    filename: name,
    ts: /ts$/.test(name),
    async: false,
  });
  const problem = problemIn(code, name);
  if (problem)
    return `{ imports: {}, define() { throw new SyntaxError(${JSON.stringify(problem)}); } }`;
  const imports = Array.from(
    code.matchAll(/\b(?:require|jitiImport)\((["'])(\.[^"'\n]*)\1\)/g),
    ([, , path]) => {
      const stem = path!.replace(/\.m?[jt]s$/, "");
      const candidates = [stem, `${stem}/index`].flatMap((each) =>
        MODULE_EXTENSIONS.map((extension) => each + extension),
      );
      return [
        path!,
        firstOf(path!.endsWith(".json") ? [path!] : candidates, source, read),
      ] as const;
    },
  );
  return `{ imports: ${JSON.stringify(Object.fromEntries(imports))}, define(exports, require, module, jitiImport) {\n${code}\n} }`;
}

/** One module that cannot be compiled must not spoil the rest. */
function problemIn(code: string, name: string): string | undefined {
  const reported = /__JITI_ERROR__ = (\{.*\})/.exec(code)?.[1];
  const { message, line } = JSON.parse(reported ?? "{}") as { message?: string; line?: number };
  try {
    compileFunction(code);
    return message && `${name}:${line}: ${message.trim()}`;
  } catch (error) {
    return `${name}: ${(error as Error).message}`;
  }
}

function firstOf(paths: readonly string[], from: Source, read: Files["read"]): string | undefined {
  for (const path of paths) {
    const source = read(path, from);
    if (source) return source.name;
  }
  return undefined;
}
