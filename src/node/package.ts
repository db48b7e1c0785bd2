import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** This module, compiled or in the command's bundle, is always two folders down. */
export const PACKAGE_ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const { version } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")) as {
  version: string;
};
