/* `run --record` and `replay`. */
import { closeSync, existsSync, openSync, readFileSync, writeSync } from "node:fs";
import { ProgramError } from "../../kernel/diagnostic.js";
import { Player } from "../../replay/player.js";
import { Recorder } from "../../replay/recorder.js";
import { readRecording } from "../../replay/recording.js";
import { encode, FORMAT } from "../../replay/tape.js";
import { openSession } from "../../sessions/open.js";
import { nodeFiles, readText, refusing } from "../files.js";
import { version } from "../package.js";
import {
  EXIT,
  languageFor,
  type Options,
  outputTo,
  readSources,
  runToEnd,
  UsageError,
} from "./frontend.js";
import type { Terminal } from "./terminal.js";

export async function record(
  paths: readonly string[],
  given: Options,
  path: string,
  terminal: Terminal,
): Promise<number> {
  const {
    seed,
    search,
    budget,
    events,
    json,
    why = terminal.isInteractive,
    set: parameters,
    steps,
    until,
    fast,
  } = given;
  const options = { seed, search, budget, events, parameters, why, json };
  languageFor(readSources(paths).map(({ name }) => name));
  if (
    existsSync(path) &&
    !/^($|\{"kind":"recording")/.test(
      refusing(path, "read", () => readFileSync(path).toString("utf8", 0, 20)),
    )
  )
    throw new UsageError(`${path} is not a recording, and would be overwritten`);
  const file = refusing(path, "written", () => openSync(path, "w"));
  // Each entry is written at once, so that a kill loses none.
  const write = (entry: object): void =>
    void refusing(path, "written", () => writeSync(file, `${encode(entry)}\n`));
  write({ kind: "recording", format: FORMAT, version, paths, options, steps, until });
  const recorder = new Recorder(write);
  const files = recorder.files(nodeFiles);
  const session = await openSession(
    paths,
    { ...options, steps, fast, files },
    recorder.watching(outputTo(terminal)),
  );
  recorder.attach(session.society, true);
  try {
    await runToEnd(
      session,
      paths.map((each) => files.read(each)!),
      given,
      terminal,
    );
  } finally {
    recorder.finish();
    closeSync(file);
  }
  return session.exitCode;
}

export async function replayCommand(path: string, terminal: Terminal): Promise<number> {
  if (!existsSync(path)) throw new UsageError(`there is no file ${path}`);
  const { header, tape } = readRecording({ name: path, text: readText(path) });
  const player = new Player(tape);
  const files = player.files();
  const sources = header.paths.flatMap((each) => files.read(each) ?? []);
  if (sources.length < header.paths.length)
    throw new ProgramError(`${path} was cut off before its sources were written`);
  const session = await openSession(
    header.paths,
    { ...header.options, steps: header.steps, fast: true, files },
    player.watching({ ...outputTo(terminal), ask: undefined }),
  );
  player.attach(session.society, true);
  try {
    await runToEnd(session, sources, header, terminal);
  } catch (error) {
    // The cut may have come before a file that the program needs.
    player.catchUp();
    if (!player.interruption) throw error;
  }
  player.finish();
  const { interruption } = player;
  const hasParted = interruption?.severity === "error";
  const fix =
    hasParted && header.version !== version
      ? `It was made by Conatus ${header.version}, and this is ${version}.`
      : undefined;
  if (interruption) terminal.report({ ...interruption, fix });
  return hasParted ? EXIT.programError : session.exitCode;
}
