/* The prompt's history, which is kept between runs. Failing to keep it stops nothing. */
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { replaceFiles } from "../output-files.js";

export const HISTORY_SIZE = 1000;

/** An empty CONATUS_HISTORY keeps none. */
const path = process.env.CONATUS_HISTORY ?? join(homedir(), ".conatus_history");

/** Newest first. */
export function readHistory(): string[] {
  try {
    return existsSync(path) ? readFileSync(path, "utf8").split("\n").filter(Boolean).reverse() : [];
  } catch {
    return [];
  }
}

/** Adds the newest line to what the file has now, so that prompts that are open together all keep theirs. */
export function saveHistory([newest]: readonly string[]): void {
  const earlier = readHistory();
  if (path === "" || newest === undefined || newest === earlier[0]) return;
  const lines = [newest, ...earlier].slice(0, HISTORY_SIZE).reverse();
  try {
    replaceFiles({ [path]: `${lines.join("\n")}\n` }, 0o600);
  } catch {
    // A read-only home directory is no reason to interrupt the user.
  }
}
