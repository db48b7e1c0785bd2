import {
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Jiti } from "jiti";
import { ProgramError } from "../kernel/diagnostic.js";
import { type Files, MODULE_EXTENSIONS, Source } from "../kernel/source.js";

const LARGEST_FILE = 32 * 1024 * 1024;

const require = createRequire(import.meta.url);
let jiti: Jiti | undefined;

/** The file system. A path is tried beside the file that names it, then in the working directory. */
export const nodeFiles: Required<Files> = {
  read(path, from) {
    const name = find(path, from);
    if (name === undefined) return undefined;
    if (statSync(name).size > LARGEST_FILE)
      throw new ProgramError(`${name} is larger than the limit of 32 MiB`);
    return new Source(name, readText(name));
  },

  list(folder) {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
    const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) =>
      a.name < b.name ? -1 : 1,
    );
    return entries.flatMap((entry) => {
      const path = `${folder.replace(/\/$/, "")}/${entry.name}`;
      return entry.isDirectory() ? nodeFiles.list(path) : entry.isFile() ? path : [];
    });
  },

  /** A program is data, so all that it may write is more of the same, under the working directory. */
  write(path, text) {
    refusing(path, "written", () => {
      const target = existsSync(path)
        ? realpathSync(path)
        : join(realpathSync(dirname(path)), basename(path));
      const inside = relative(realpathSync("."), target);
      if (!target.endsWith(".asl") || inside.split(sep)[0] === ".." || isAbsolute(inside)) {
        throw new ProgramError(`${path} is not an .asl file under the working directory`);
      }
      writeFileSync(target, text);
    });
  },

  import(path, from) {
    const name = MODULE_EXTENSIONS.map((extension) => find(path + extension, from)).find(Boolean);
    if (name === undefined) return undefined;
    try {
      // A copy has only what the module exports. The loader's own object would make up a default.
      return { ...(moduleLoader()(resolve(name)) as Record<string, unknown>) };
    } catch (error) {
      throw new ProgramError(`${name} could not be loaded: ${String(error)}`);
    }
  },
};

/** Of any size. */
export function readText(path: string): string {
  return refusing(path, "read", () => readFileSync(path, "utf8"));
}

export function moduleLoader(): Jiti {
  // A module's own `import "conatus"` is this very copy, whether or not its folder has one.
  const options = { alias: { conatus: require.resolve("conatus") } };
  return (jiti ??= (require("jiti") as typeof import("jiti")).createJiti(import.meta.url, options));
}

export function placesFor(path: string, from: Source | undefined): string[] {
  const beside =
    from && !isAbsolute(path) && dirname(from.name) !== "." ? [join(dirname(from.name), path)] : [];
  return [...beside, path];
}

function find(path: string, from: Source | undefined): string | undefined {
  return placesFor(path, from).find((name) => existsSync(name) && statSync(name).isFile());
}

export function refusing<Result>(name: string, verb: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code ? new ProgramError(`${name} cannot be ${verb} (${code})`) : error;
  }
}
