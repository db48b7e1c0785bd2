/* The runs of a batch that have ended, a line each, written as they come so that a kill loses none. */
import { appendFileSync, existsSync } from "node:fs";
import * as schema from "valibot";
import { type Result, STATUSES, type Trial } from "../../tools/experiments/design.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { readText } from "../files.js";
import { version } from "../package.js";
import { refusing } from "../system-errors.js";
import { digestOf, type Inputs, WatchedDisk } from "./inputs.js";

const FORMAT = 2;
/** The only version that wrote format 1. */
const FIRST_VERSION = "0.1.0";

const { array, literal, nullable, number, object, optional, picklist, record, string } = schema;
const DIGESTS = record(string(), nullable(string()));
const RESULT = {
  key: string(),
  status: picklist(STATUSES),
  values: record(string(), nullable(number())),
  message: optional(string()),
  warnings: optional(array(string()), []),
};
const ENTRY = schema.variant("format", [
  object({ ...RESULT, format: literal(1), inputs: DIGESTS }),
  object({
    ...RESULT,
    format: literal(FORMAT),
    inputs: object({ files: DIGESTS, folders: record(string(), string()), modules: DIGESTS }),
  }),
]);

/** A run whose files, as far as the journal has them, are unchanged. */
export interface Earlier {
  readonly result: Result;
  /** Why the same trial might still go otherwise now. */
  readonly doubt: string | undefined;
}

export class Journal {
  private readonly entries = new Map<string, Earlier>();
  private readonly firstEntries = new Map<string, Earlier>();

  constructor(private readonly path: string) {
    const text = existsSync(path) ? readText(path) : "";
    const lines = text.split("\n").map((line) => line.trim());
    const values = lines.map(parsed);
    if (values.some((each) => Number(each?.format) > FORMAT))
      throw new ProgramError(`${path} was written by a later version of Conatus`);
    const entries = values.flatMap((each) => {
      const { success, output } = schema.safeParse(ENTRY, each);
      return success ? [output] : [];
    });
    // A kill may have cut a line short, and it may be the only one.
    const isCutShort = (line: string): boolean =>
      /^\{"format":\d,"key/.test(line) || '{"format":2,"key'.startsWith(line);
    if (entries.length === 0 && !lines.every(isCutShort))
      throw new ProgramError(`${path} is not an experiment's journal`, {
        fix: "Name another folder with --out.",
      });
    const disk = new WatchedDisk();
    for (const entry of entries) this.admit(entry, disk);
    this.append(text === "" || text.endsWith("\n") ? "" : "\n");
  }

  find(trial: Trial): Earlier | undefined {
    return (
      this.entries.get(keyOf(trial, version)) ?? this.firstEntries.get(keyOf(trial, FIRST_VERSION))
    );
  }

  add(trial: Trial, result: Result, inputs: Inputs): void {
    const entry = {
      format: FORMAT,
      key: keyOf(trial, version),
      seed: trial.seed,
      ...result,
      inputs,
    };
    this.append(`${JSON.stringify(entry)}\n`);
  }

  private admit(
    { key, format, inputs, ...result }: schema.InferOutput<typeof ENTRY>,
    disk: WatchedDisk,
  ): void {
    if (format === 1) {
      const doubt = `Conatus ${FIRST_VERSION} noted neither their warnings nor all that they read`;
      if (disk.agreesWith({ files: inputs, folders: {}, modules: {} }))
        this.firstEntries.set(key, { result, doubt });
    } else if (disk.agreesWith(inputs)) {
      const hasModules = Object.keys(inputs.modules).length > 0;
      const doubt = hasModules ? "they load a module, which may read anything" : undefined;
      this.entries.set(key, { result, doubt });
    }
  }

  private append(text: string): void {
    refusing(this.path, "written", () => appendFileSync(this.path, text));
  }
}

function keyOf(trial: Trial, conatus: string): string {
  return digestOf(JSON.stringify([conatus, trial]));
}

function parsed(line: string): { format?: unknown } | undefined {
  try {
    return JSON.parse(line) as { format?: unknown };
  } catch {
    return undefined;
  }
}
