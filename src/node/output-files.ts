/* Writing files so that a failure, a kill or a second process spoils nothing that was there. */
import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  readlinkSync,
  lstatSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ProgramError } from "../kernel/diagnostic.js";
import { refusing } from "./system-errors.js";

/** In bytes: enough for the first line of any file that Conatus writes, bar the longest commands. */
const BEGINNING = 1 << 20;

/** Where a path leads after its symbolic links, whether or not a file is there yet. */
export function targetOf(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  const folder = realpathSync(dirname(path));
  return lstatSync(path, { throwIfNoEntry: false })
    ? targetOf(resolve(folder, readlinkSync(path)))
    : join(folder, basename(path));
}

/** A device or a pipe, such as /dev/stdout, has no content to lose, and cannot be replaced. */
export function isStream(path: string): boolean {
  if (!existsSync(path)) return false;
  const stats = statSync(path);
  return !stats.isFile() && !stats.isDirectory();
}

/** Makes a folder and those above it. Node's `recursive` option never returns for a path under /proc. */
export function makeFolder(path: string): void {
  if (existsSync(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    // Another process may have just made it.
    if (!existsSync(path)) throw error;
  }
}

/** The start of the text that writing to a path would destroy; empty if there is none. */
export function beginningOf(path: string): string {
  if (!existsSync(path) || isStream(path)) return "";
  return refusing(path, "written", () => {
    const [file, bytes] = [openSync(path, "r+"), Buffer.alloc(BEGINNING)];
    try {
      return bytes.toString("utf8", 0, readSync(file, bytes));
    } finally {
      closeSync(file);
    }
  });
}

/**
 * Gives each path its text. No file is replaced until all the texts are on the disk. A file keeps its
 * permissions, and a new one gets `mode`.
 */
export function replaceFiles(texts: Readonly<Record<string, string>>, mode = 0o666): void {
  const drafts: { path: string; draft: string; target: string }[] = [];
  try {
    for (const [path, text] of Object.entries(texts))
      refusing(path, "written", () => {
        if (isStream(path)) return writeFileSync(path, text);
        const target = targetOf(path);
        const earlier = statSync(target, { throwIfNoEntry: false });
        // Renaming would pass over the refusal of a folder, or of a file that is read-only.
        if (earlier) closeSync(openSync(target, "r+"));
        const draft = `${target}.${process.pid}.partial`;
        drafts.push({ path, draft, target });
        writeFileSync(draft, text, { mode: earlier?.mode ?? mode });
      });
    for (const { path, draft, target } of drafts)
      refusing(path, "written", () => renameSync(draft, target));
  } finally {
    for (const { draft } of drafts) if (existsSync(draft)) rmSync(draft);
  }
}

/**
 * Makes this process the only Conatus that writes a path, until it exits.
 *
 * Each claimant appends its process id to a file beside the path, and the first of them that is alive
 * has the path. Appending is atomic, so two cannot both win, and the claim of a killed process lapses at
 * once. The usual lock libraries renew a claim on a timer, which a long search would starve.
 */
export function claim(path: string): void {
  if (isStream(path)) return;
  refusing(path, "written", () => {
    const target = targetOf(path);
    const lock = join(dirname(target), `.${basename(target)}.lock`);
    let owner: number | undefined;
    // The file goes when its owner exits, and may take this process's line with it.
    while (owner === undefined) {
      appendFileSync(lock, `\n${process.pid}\n`);
      const claims = readFileSync(lock, { encoding: "utf8", flag: "a+" });
      owner = claims
        .match(/[1-9]\d*/g)
        ?.map(Number)
        .find(isAlive);
    }
    if (owner !== process.pid)
      throw new ProgramError(`${path} is being written by another Conatus, process ${owner}`, {
        fix: `Wait for it, or write somewhere else. If that process is not Conatus, delete ${lock}.`,
      });
    process.once("exit", () => rmSync(lock, { force: true }));
  });
}

export function isAlive(id: number): boolean {
  try {
    return process.kill(id, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
