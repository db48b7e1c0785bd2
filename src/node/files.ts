import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Jiti } from "jiti";
import { Artifact } from "../environments/artifacts/artifact.js";
import { describeThrown, ProgramError } from "../kernel/diagnostic.js";
import { type Files, MODULE_EXTENSIONS, Source } from "../kernel/source.js";
import { LANGUAGES } from "../library/languages.js";
import { replaceFiles, targetOf } from "./output-files.js";
import { refusing } from "./system-errors.js";

const LARGEST_FILE = 32 * 1024 * 1024;

const ENTRY_POINTS = ["", ...["core", "features", ...LANGUAGES].map((name) => `/${name}`)].map(
  (path) => `conatus${path}`,
);

const require = createRequire(import.meta.url);
let jiti: Jiti | undefined;

/** A file that has not changed is the same source as before, so whatever was parsed from it serves again. */
const sources = new Map<string, Source>();

type Exports = Readonly<Record<string, unknown>>;

/** The two questions that a program can put to a file system. */
export interface Disk {
  /** The file at exactly this path, if there is one. */
  source(name: string): Source | undefined;
  /** The paths of all the files under a folder. */
  list(folder: string): string[];
}

export const nodeDisk: Disk = {
  source(name) {
    if (!isFile(name)) return undefined;
    if (statSync(name).size > LARGEST_FILE)
      throw new ProgramError(`${name} is larger than the limit of 32 MiB`);
    const source = new Source(name, readText(name));
    const known = sources.get(name);
    if (known?.text === source.text) return known;
    sources.set(name, source);
    return source;
  },

  list(folder) {
    if (!existsSync(folder) || !statSync(folder).isDirectory()) return [];
    const entries = refusing(folder, "read", () => readdirSync(folder, { withFileTypes: true }));
    return entries
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((entry) => {
        const path = `${folder.replace(/\/$/, "")}/${entry.name}`;
        return entry.isDirectory()
          ? nodeDisk.list(path)
          : entry.isFile() || isFile(path)
            ? path
            : [];
      });
  },
};

/** A path is tried beside the file that names it, then in the working directory. */
export function filesOn(
  disk: Disk,
  load: (name: string) => Exports,
): Omit<Required<Files>, "write" | "save" | "restore"> {
  const first = (names: readonly string[]): Source | undefined => {
    for (const name of names) {
      const source = disk.source(name);
      if (source) return source;
    }
    return undefined;
  };
  return {
    read: (path, from) => first(placesFor(path, from)),
    list: (folder) => disk.list(folder),
    import(path, from) {
      const source = first(MODULE_EXTENSIONS.flatMap((each) => placesFor(path + each, from)));
      return source && load(source.name);
    },
  };
}

/** The file system. */
export const nodeFiles: Omit<Required<Files>, "save" | "restore"> = {
  ...filesOn(nodeDisk, loadModule),

  /** A program is data, so all that it may write is more of the same, under the working directory. */
  write(path, text) {
    const target = refusing(path, "written", () => targetOf(path));
    const inside = relative(realpathSync("."), target);
    if (!target.endsWith(".asl") || inside.split(sep)[0] === ".." || isAbsolute(inside))
      throw new ProgramError(`${path} is not an .asl file under the working directory`);
    replaceFiles({ [path]: text });
  },
};

export function loadModule(name: string): Exports {
  try {
    // A copy has only what the module exports. The loader's own object would make up a default.
    return { ...(moduleLoader()(resolve(name)) as Exports) };
  } catch (error) {
    throw new ProgramError(`${name} could not be loaded: ${describeThrown(error)}`);
  }
}

/** Of any size. */
export function readText(path: string): string {
  return refusing(path, "read", () => readFileSync(path, "utf8"));
}

function moduleLoader(): Jiti {
  // A module's own `import "conatus"` is this very copy, whether or not its folder has one.
  const options = {
    alias: Object.fromEntries(ENTRY_POINTS.map((each) => [each, require.resolve(each)])),
    virtualModules: { conatus: libraryOnDemand() },
  };
  return (jiti ??= (require("jiti") as typeof import("jiti")).createJiti(import.meta.url, options));
}

/** Loading the whole library takes a second or more, and most modules that import it want only `Artifact`. */
function libraryOnDemand(): Exports {
  // Before Node 20.19 only jiti can require an ES module, and it must first transpile all of it.
  const load = process.features.require_module
    ? require
    : (path: string): unknown => moduleLoader()(path);
  const whole = (): Exports => load(require.resolve("conatus")) as Exports;
  // The loader asks every module for the first three.
  const light: Exports = { __esModule: true, default: undefined, then: undefined, Artifact };
  const holder = (name: string | symbol): Exports =>
    name in light || typeof name === "symbol" ? light : whole();
  const handler: ProxyHandler<Exports> = {
    get: (_, name: string) => holder(name)[name],
    has: (_, name) => name in holder(name),
    ownKeys: () => Object.keys(whole()),
    getOwnPropertyDescriptor: (_, name: string) =>
      name in holder(name)
        ? { value: holder(name)[name], enumerable: true, configurable: true }
        : undefined,
  };
  return new Proxy({}, handler);
}

export function placesFor(path: string, from: Source | undefined): string[] {
  const beside =
    from && !isAbsolute(path) && dirname(from.name) !== "." ? [join(dirname(from.name), path)] : [];
  return [...beside, path];
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
