/* A project's own TypeScript, which the site has turned into functions. */
import * as conatus from "conatus";
import type { Program } from "../program.js";

type Exports = Record<string, unknown>;

interface Definition {
  /** The file that each relative import leads to. */
  readonly imports: Readonly<Record<string, string>>;
  define(
    exports: Exports,
    require: (path: string) => unknown,
    module: { exports: Exports },
    later: (path: string) => Promise<unknown>,
  ): void;
}

const EXTENSIONS = [".ts", ".js", ".mts", ".mjs"];

export async function filesFor({ texts, modules: address }: Program): Promise<conatus.Files> {
  const files = conatus.memoryFiles(texts);
  const given = address
    ? ((await import(address)) as { default: Record<string, Definition> }).default
    : {};
  const definitions = new Map(
    Object.entries(given).map(([name, each]) => [files.read(name)?.name, each]),
  );
  const loaded = new Map<string, { exports: Exports }>();
  const load = ({ name, text }: conatus.Source): unknown => {
    const definition = definitions.get(name);
    if (name.endsWith(".json")) return JSON.parse(text);
    if (!definition)
      throw new Error("only a project that `conatus studio` has opened can run its modules");
    const require = (path: string): unknown => {
      const source =
        Object.hasOwn(definition.imports, path) && files.read(definition.imports[path]!);
      if (source || path === "conatus") return source ? load(source) : conatus;
      throw new Error(
        `a browser has no ${path}. Make a recording with conatus run --record, and open that`,
      );
    };
    if (!loaded.has(name)) {
      const module = { exports: {} };
      loaded.set(name, module);
      definition.define(module.exports, require, module, (path) =>
        Promise.resolve(path).then(require),
      );
    }
    return loaded.get(name)!.exports;
  };
  return {
    ...files,
    write() {
      throw new conatus.ProgramError("the studio writes no files");
    },
    import(path, from) {
      const source = EXTENSIONS.map((extension) => files.read(path + extension, from)).find(
        Boolean,
      );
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
