import { readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, normalize } from "node:path";
import { ProgramError } from "../kernel/diagnostic.js";
import { type Files, Source } from "../kernel/source.js";

const LARGEST_FILE = 32 * 1024 * 1024;

/** The file system. A path is tried beside the file that names it, then in the working directory. */
export const nodeFiles: Files = {
  read(path, from) {
    const beside = from && !isAbsolute(path) ? [join(dirname(from.name), path)] : [];
    for (const name of [...beside, normalize(path)]) {
      const source = readSource(name);
      if (source) return source;
    }
    return undefined;
  },
};

function readSource(name: string): Source | undefined {
  try {
    const stats = statSync(name);
    if (!stats.isFile()) return undefined;
    if (stats.size > LARGEST_FILE)
      throw new ProgramError(`${name} is larger than the limit of 32 MiB`);
    return new Source(name, readFileSync(name, "utf8"));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw code ? new ProgramError(`${name} cannot be read (${code})`) : error;
  }
}
