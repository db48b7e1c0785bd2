/* Gathers a program for the browser: its own files and no others. */
import { basename } from "node:path";
import { compileFunction } from "node:vm";
import type { Files, Source } from "../../kernel/source.js";
import { languageOf } from "../../library/languages.js";
import { dateText } from "../../tools/debugger/activity.js";
import type { StoreCopy } from "../../tools/debugger/store-viewer.js";
import { readRecording } from "../../tools/replay/recording.js";
import { moduleLoader, nodeFiles, readText } from "../files.js";
import { importsOf, isModule, sourcesOf } from "../program-files.js";
import { readStore, type StoreState } from "../storage/store-reading.js";

/** What the studio fetches as JSON. */
interface Program {
  readonly title: string;
  readonly paths: readonly string[];
  readonly texts: Readonly<Record<string, string>>;
  readonly recording?: string;
  readonly store?: {
    readonly copy: StoreCopy;
    readonly written: string;
    readonly state: StoreState;
  };
}

export interface Gathered {
  readonly program: Program;
  /** An ES module, whose default export has a definition of each of the program's modules. */
  readonly modules: string;
}

/** `files` finds what the program names. */
export function gather(paths: readonly string[], files: Files = nodeFiles): Gathered {
  const title = paths.map((path) => basename(path)).join(", ");
  if (!languageOf(paths[0]!)) {
    const recording = readText(paths[0]!);
    readRecording({ name: paths[0]!, text: recording });
    return { program: { title, paths: [], texts: {}, recording }, modules: "export default {};\n" };
  }
  const sources = sourcesOf(paths, files);
  const texts = Object.fromEntries(sources.map(({ name, text }) => [name, text]));
  const entries = sources
    .filter(({ name }) => isModule(name))
    .map((each) => `${JSON.stringify(each.name)}: ${definition(each, files)},\n`);
  return { program: { title, paths, texts }, modules: `export default {\n${entries.join("")}};\n` };
}

/** A store as it is now, with the sources that are in it. */
export async function gatherStore(path: string): Promise<Program> {
  const { copy, viewer, state } = await readStore(path, () => undefined);
  const written = dateText(new Date(viewer.replica.date).toISOString());
  const texts = Object.fromEntries(viewer.sources);
  return { title: basename(path), paths: [], texts, store: { copy, written, state } };
}

/** The module as a function of `exports` and `require`, with the names of the files that it imports. */
function definition(source: Source, files: Files): string {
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
  return `{ imports: ${JSON.stringify(importsOf(source, files))}, define(exports, require, module, jitiImport) {\n${code}\n} }`;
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
