/* The files of a trial that came from elsewhere. It can read nothing of this machine's. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Files, Source } from "../../kernel/source.js";
import { filesOn, loadModule } from "../files.js";

/** What is known of the experiment's own disk. */
export interface Snapshot {
  readonly texts: Readonly<Record<string, string>>;
  /** Paths at which it has no file. Version 0.1.0 sends none, and means every path that has no text. */
  readonly absent?: readonly string[] | undefined;
  /** The files under each of some folders. */
  readonly listings?: Readonly<Record<string, readonly string[]>> | undefined;
}

export interface Given extends Snapshot {
  /** An empty folder for the modules to be loaded from. Without one, they are refused. */
  readonly moduleFolder: string | undefined;
}

/** Room for the names that climb out of their project's folder. None can climb out of this. */
const DEEP_FOLDER = "/_".repeat(12);

/** `lack` hears of each path that the snapshot says nothing about. The run's result is then worthless. */
export function givenFiles(
  { texts, absent, listings = {}, moduleFolder }: Given,
  lack: (path: string) => void,
): Files {
  const lacking = (path: string): never => {
    lack(path);
    throw new ProgramError(`${path} was not sent to the worker`);
  };
  const onDisk = (name: string): string =>
    join(moduleFolder!, posix.join(DEEP_FOLDER, name.replaceAll("\\", "/")));
  let isWritten = false;
  return filesOn(
    {
      source(name) {
        if (Object.hasOwn(texts, name)) return new Source(name, texts[name]!);
        return !absent || absent.includes(name) ? undefined : lacking(name);
      },
      list: (folder) =>
        Object.hasOwn(listings, folder) ? [...listings[folder]!] : lacking(folder),
    },
    (name) => {
      if (moduleFolder === undefined)
        throw new ProgramError(`${name} is a module, and the worker runs none from the queue`, {
          fix: "Start the workers with --allow-modules, if you trust all who can reach the server.",
        });
      for (const [each, text] of isWritten ? [] : Object.entries(texts)) {
        mkdirSync(dirname(onDisk(each)), { recursive: true });
        writeFileSync(onDisk(each), text);
      }
      isWritten = true;
      return loadModule(onDisk(name));
    },
  );
}
