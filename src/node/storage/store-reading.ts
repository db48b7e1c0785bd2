/* Reads a store from outside the process that has it. It takes no lock that the process could be held up or refused by. */
import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type StoreCopy, StoreViewer } from "../../tools/debugger/store-viewer.js";
import { isAlive } from "../output-files.js";
import { refusing } from "../system-errors.js";
import { SqliteFile } from "./sqlite-file.js";

/** It is `unclosed` if it was last opened on another machine, whose processes cannot be seen from here. */
export type StoreState = "running" | "closed" | "ended" | "crashed" | "unclosed";

export interface Reading<Extra> {
  readonly copy: StoreCopy;
  readonly viewer: StoreViewer;
  readonly state: StoreState;
  readonly extra: Extra;
}

const HEADER = "SQLite format 3\0";

export function isSqliteFile(path: string): boolean {
  if (!existsSync(path) || !statSync(path).isFile()) return false;
  const [file, bytes] = [refusing(path, "read", () => openSync(path, "r")), Buffer.alloc(16)];
  try {
    return bytes.toString("latin1", 0, readSync(file, bytes)) === HEADER;
  } finally {
    closeSync(file);
  }
}

/** `readExtra` sees the store at the same moment. */
export async function readStore<Extra>(
  name: string,
  readExtra: (file: SqliteFile) => Extra,
): Promise<Reading<Extra>> {
  const [copy, extra] = await copyOf(name, readExtra);
  const viewer = new StoreViewer(copy);
  const state = stateOf(viewer, copy);
  if (state !== "crashed") return { copy, viewer, state, extra };
  // The process may have closed the store and gone since it was read.
  const [later] = await copyOf(name, () => undefined);
  return later.checkpoint === copy.checkpoint
    ? { copy, viewer, state, extra }
    : readStore(name, readExtra);
}

/** The file is let go of before any replay, since a reader keeps the log from being cut back. */
async function copyOf<Extra>(
  name: string,
  readExtra: (file: SqliteFile) => Extra,
): Promise<[StoreCopy, Extra]> {
  const file = await SqliteFile.open(name);
  if (!file) throw new ProgramError(`${name} ${existsSync(name) ? "is empty" : "is not there"}`);
  try {
    const [contents, segments, extra] = file.atOnce(
      () => [file.contents(), file.segments(), readExtra(file)] as const,
    );
    const texts = Array.from(segments, ([number, textOf]) => [number, textOf()] as const);
    return [{ name, ...contents, segments: Object.fromEntries(texts) }, extra];
  } finally {
    file.close();
  }
}

function stateOf({ checkpoint, replica }: StoreViewer, { commits }: StoreCopy): StoreState {
  const { isFinal, writer } = checkpoint;
  if (replica.society.isStopped) return "ended";
  if (isFinal && commits.length === 0) return "closed";
  if (writer.host !== hostname()) return "unclosed";
  return writer.pid !== process.pid && isAlive(writer.pid) ? "running" : "crashed";
}
