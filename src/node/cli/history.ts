/* The prompt's history, which is kept between runs. Failing to keep it stops nothing. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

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

export function saveHistory(lines: readonly string[]): void {
  try {
    if (path !== "") writeFileSync(path, `${lines.toReversed().join("\n")}\n`, { mode: 0o600 });
  } catch {
    // A read-only home directory is no reason to interrupt the user.
  }
}
