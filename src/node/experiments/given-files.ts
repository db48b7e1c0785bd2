/* The files of a trial that came from elsewhere. It can read nothing of this machine's. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Files, MODULE_EXTENSIONS } from "../../kernel/source.js";
import { memoryFiles } from "../../library/memory-files.js";
import { nodeFiles } from "../files.js";

export interface Given {
  readonly texts: Readonly<Record<string, string>>;
  readonly allowsModules: boolean;
}

/** Room for the names that climb out of their project's folder. None can climb out of this. */
const DEEP_FOLDER = "/_".repeat(12);

export async function withFiles<Result>(
  { texts, allowsModules }: Given,
  work: (files: Files) => Promise<Result>,
): Promise<Result> {
  const files = memoryFiles(texts);
  let folder: string | undefined;
  const onDisk = (name: string): string =>
    join(folder!, posix.join(DEEP_FOLDER, name.replaceAll("\\", "/")));
  const load: Files["import"] = (path, from) => {
    const source = MODULE_EXTENSIONS.map((extension) => files.read(path + extension, from)).find(
      Boolean,
    );
    if (!source) return undefined;
    if (!allowsModules)
      throw new ProgramError(
        `${source.name} is a module, and the worker runs none from the queue`,
        {
          fix: "Start the workers with --allow-modules, if you trust all who can reach the server.",
        },
      );
    if (folder === undefined) {
      folder = mkdtempSync(join(tmpdir(), "conatus-"));
      for (const [name, text] of Object.entries(texts)) {
        mkdirSync(dirname(onDisk(name)), { recursive: true });
        writeFileSync(onDisk(name), text);
      }
    }
    return nodeFiles.import(onDisk(source.name).replace(/\.\w+$/, ""));
  };
  try {
    return await work({ ...files, import: load });
  } finally {
    if (folder !== undefined) rmSync(folder, { recursive: true, force: true });
  }
}
