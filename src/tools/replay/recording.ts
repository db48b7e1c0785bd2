/* A recording is JSON Lines: a header, then the tape. */
import { EFFECT_NAMES } from "../../environments/world.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Source } from "../../kernel/source.js";
import { decode, type Entry, FORMAT, type Header } from "./tape.js";

export interface Recording {
  readonly header: Header;
  readonly tape: readonly Entry[];
}

const isMoment = (at: unknown): boolean =>
  Array.isArray(at) && at.length === 3 && at.every((each) => typeof each === "number");
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
const areOf = (type: string, ...values: unknown[]): boolean =>
  values.every((each) => typeof each === type);

const IS_SOUND = new Map<unknown, (entry: Record<string, unknown>) => boolean>([
  ["file", ({ key, name, text = "" }) => areOf("string", key, name, text)],
  [
    "module",
    ({ key, error = "", exports = [] }) =>
      areOf("string", key, error) && Array.isArray(exports) && exports.every(Array.isArray),
  ],
  [
    "call",
    ({ name, args }) => areOf("string", name, args) && Array.isArray(parsed(args as string)),
  ],
  [
    "effect",
    ({ at, name, args }) =>
      (at === undefined || isMoment(at)) &&
      [...EFFECT_NAMES, "tell"].includes(String(name)) &&
      Array.isArray(args),
  ],
  ["return", ({ outcome }) => isObject(outcome)],
  ["settle", ({ at, outcome }) => isMoment(at) && isObject(outcome)],
  ["wait", ({ at, microseconds }) => isMoment(at) && areOf("number", microseconds)],
  ["output", ({ text }) => areOf("string", text)],
  ["digest", ({ cycles, digest }) => areOf("number", cycles, digest)],
  ["end", () => true],
]);

/** Blank lines are left out, and so is a last line that a kill has cut short. */
export function readRecording({ name, text }: Pick<Source, "name" | "text">): Recording {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, at) => ({ line: line.trim(), number: at + 1 }))
    .filter(({ line }) => line !== "");
  const [header, ...entries] = lines.map(({ line }) => parsed(line));
  if (!isObject(header) || header.kind !== "recording")
    throw new ProgramError(`${name} is not a recording`, {
      fix: "Make one with conatus run --record FILE.",
    });
  if (header.format !== FORMAT)
    throw new ProgramError(
      `${name} is in format ${JSON.stringify(header.format)}, and this version of Conatus reads format ${FORMAT}`,
    );
  if (entries.at(-1) === undefined) entries.pop();
  const { paths, options, until = "", steps = 0 } = header;
  const {
    seed = 0,
    date = 0,
    budget = 0,
    parameters = {},
  } = isObject(options) ? options : { seed: "" };
  const hasHeader =
    Array.isArray(paths) &&
    paths.length > 0 &&
    areOf("string", until, ...(paths as unknown[])) &&
    areOf("number", steps, seed, date, budget) &&
    isObject(parameters);
  const wrong = hasHeader
    ? entries.findIndex((each) => !isObject(each) || !IS_SOUND.get(each.kind)?.(each)) + 1
    : 0;
  if (!hasHeader || wrong > 0)
    throw new ProgramError(`line ${lines[wrong]!.number} of ${name} is damaged`);
  return { header: header as unknown as Header, tape: entries as Entry[] };
}

/** Whether a text begins as a recording of any format does. A kill may have cut its first line short. */
export function beginsRecording(text: string): boolean {
  const header = parsed(text.trimStart().split(/[\r\n]/, 1)[0]!);
  return isObject(header) ? header.kind === "recording" : text.startsWith('{"kind":"recording"');
}

function parsed(line: string): unknown {
  try {
    return decode(line);
  } catch {
    return undefined;
  }
}

/** The sources that a recording holds, by their names, as they were first read. */
export function textsIn({ tape }: Recording): Record<string, string> {
  return Object.fromEntries(
    tape
      .toReversed()
      .flatMap((entry) =>
        entry.kind === "file" && entry.text !== undefined
          ? [[entry.name, entry.text] as const]
          : [],
      )
      .reverse(),
  );
}
