import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { plural } from "../../kernel/diagnostic.js";
import { isProject, languageOf } from "../../library/languages.js";
import { port } from "../../tools/port/port.js";
import { nodeFiles } from "../files.js";
import { refusing } from "../system-errors.js";
import { readSources, UsageError } from "./frontend.js";
import type { Terminal } from "./terminal.js";

/** Writes a skeleton for each class that lacks a module, and says what it has done about every class. */
export function portCommand(given: string, terminal: Terminal): void {
  const [source] = readSources([projectAt(given)]);
  if (languageOf(source!.name) !== "agentspeak")
    throw new UsageError(`${given} is not a .mas2j, .jcm or .asl file`);
  const portings = port(source!, nodeFiles);
  let count = 0;
  for (const each of portings) {
    if ("skipped" in each) terminal.line(`Skipped ${each.subject}: ${each.skipped}.`);
    else if (!create(each.path, each.text))
      terminal.line(`Skipped ${each.subject}: ${each.path} is there already.`);
    else {
      count++;
      terminal.line(`Wrote ${each.path} for ${each.subject}: ${each.summary}.`);
    }
  }
  terminal.line(
    portings.length > 0 ? `${plural(count, "file")} written.` : `${given} needs no Java class.`,
  );
}

/** A folder stands for the one project in it. */
function projectAt(path: string): string {
  if (!existsSync(path) || !statSync(path).isDirectory()) return path;
  const names = refusing(path, "read", () => readdirSync(path)).filter(isProject);
  if (names.length === 1) return join(path, names[0]!);
  throw new UsageError(
    names.length === 0
      ? `there is no .mas2j or .jcm file in ${path}`
      : `${path} has several projects, so name one: ${names.sort().join(", ")}`,
  );
}

/** Returns false if anything has that name, even a link that leads nowhere. */
function create(path: string, text: string): boolean {
  return refusing(path, "written", () => {
    try {
      writeFileSync(path, text, { flag: "wx" });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
      throw error;
    }
  });
}
