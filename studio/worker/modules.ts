/* A project's own TypeScript, compiled here so that it can be edited like any other file. */
import * as conatus from "conatus";
import type { Program, Texts } from "../program.js";
import { compile, modulesIn } from "./compiling.js";
import { consoleFor } from "./console.js";

type Exports = Record<string, unknown>;
type Definition = (
  exports: Exports,
  require: (path: string) => unknown,
  module: { exports: Exports },
  console: Console,
) => void;

const EXTENSIONS = [".ts", ".js", ".mts", ".mjs"];

export async function filesFor({ texts, isTrusted }: Program): Promise<conatus.DebuggedFiles> {
  const files = conatus.memoryFiles(texts);
  const definitions = isTrusted ? await compiled(texts, files) : undefined;
  const find = (stem: string, from: conatus.Source | undefined): conatus.Source | undefined =>
    EXTENSIONS.map((extension) => files.read(stem + extension, from)).find(Boolean);
  let log: ((text: string) => void) | undefined;
  const ownConsole = consoleFor((text) => log?.(text));
  const loaded = new Map<string, { exports: Exports }>();
  const load = (source: conatus.Source): unknown => {
    const { name, text } = source;
    if (name.endsWith(".json")) return JSON.parse(text);
    if (!definitions) throw new Error("this project's modules have not been allowed to run");
    const require = (path: string): unknown => {
      if (path === "conatus") return conatus;
      if (!path.startsWith("."))
        throw new Error(
          `a browser has no ${path}. Make a recording with conatus run --record, and open that`,
        );
      const stem = `${name}/../${path.replace(/\.m?[jt]s$/, "")}`;
      const found = path.endsWith(".json")
        ? files.read(stem)
        : (find(stem, undefined) ?? find(`${stem}/index`, undefined));
      if (!found) throw new Error(`the project has no ${path}`);
      return load(found);
    };
    if (!loaded.has(name)) {
      const module = { exports: {} };
      loaded.set(name, module);
      definitions.get(name)!(module.exports, require, module, ownConsole);
    }
    return loaded.get(name)!.exports;
  };
  return {
    ...files,
    logTo: (given) => void (log = given),
    write() {
      throw new conatus.ProgramError("the studio writes no files");
    },
    import(path, from) {
      const source = find(path, from);
      try {
        return source && (load(source) as Exports);
      } catch (error) {
        throw new conatus.ProgramError(
          `${source!.name} could not be loaded: ${error instanceof Error ? error.message : String(error)}`,
        );
      }
    },
  };
}

/** A run asks for its modules without waiting, so each is made a function first. One that has a mistake throws when it is called. */
async function compiled(texts: Texts, files: conatus.Files): Promise<Map<string, Definition>> {
  const define = async (source: conatus.Source): Promise<[string, Definition]> => {
    const { name } = source;
    try {
      // With a name of its own, an error's stack leads to the user's file.
      const script = `export default function (exports, require, module, console) {{${await compile(source)}\n}}\n//# sourceURL=${encodeURI(name)}`;
      const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
      return [name, ((await import(address)) as { default: Definition }).default];
    } catch (error) {
      const fail = (): never => {
        throw error;
      };
      return [name, fail];
    }
  };
  return new Map(await Promise.all(modulesIn(texts, files).map(define)));
}
