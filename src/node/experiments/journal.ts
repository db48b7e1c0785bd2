/* The finished runs of a batch, a line each, written as they come so that a kill loses none. */
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import type { Trial } from "../../experiments/design.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { nodeFiles } from "../files.js";
import { version } from "../package.js";
import type { Outcome } from "./worker.js";

const FORMAT = 1;

interface Entry extends Outcome {
  readonly format: number;
  readonly key: string;
}

export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, 22);
}

export class Journal {
  private readonly entries = new Map<string, Entry>();
  private readonly digests = new Map<string, string>();

  constructor(private readonly path: string) {
    const text = existsSync(path) ? readFileSync(path, "utf8") : "";
    for (const entry of text.split("\n").flatMap(parsed)) {
      if (entry.format > FORMAT)
        throw new ProgramError(`${path} was written by a later version of Conatus`);
      if (this.isCurrent(entry)) this.entries.set(entry.key, entry);
    }
    appendFileSync(path, text === "" || text.endsWith("\n") ? "" : "\n");
  }

  /** Undefined unless the very same trial has been run on the very same files. */
  find(trial: Trial): Outcome | undefined {
    return this.entries.get(keyOf(trial));
  }

  add(trial: Trial, outcome: Outcome): void {
    appendFileSync(
      this.path,
      `${JSON.stringify({ format: FORMAT, key: keyOf(trial), seed: trial.seed, ...outcome })}\n`,
    );
  }

  private isCurrent({ inputs }: Entry): boolean {
    return Object.entries(inputs).every(([path, digest]) => {
      if (!this.digests.has(path))
        this.digests.set(path, digestOf(nodeFiles.read(path)?.text ?? ""));
      return this.digests.get(path) === digest;
    });
  }
}

function keyOf(trial: Trial): string {
  return digestOf(JSON.stringify([version, trial]));
}

/** A kill may have cut the last line short. */
function parsed(line: string): Entry[] {
  try {
    const entry = JSON.parse(line) as Partial<Entry> | null;
    return entry?.inputs || (entry?.format ?? 0) > FORMAT ? [entry as Entry] : [];
  } catch {
    return [];
  }
}
