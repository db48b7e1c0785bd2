/* `run --record` and `replay`. */
import { existsSync } from "node:fs";
import { ProgramError } from "../../kernel/diagnostic.js";
import { Player } from "../../tools/replay/player.js";
import { Recorder } from "../../tools/replay/recorder.js";
import { readRecording } from "../../tools/replay/recording.js";
import { FORMAT } from "../../tools/replay/tape.js";
import { Run } from "../../library/runs/run.js";
import { nodeFiles, readText } from "../files.js";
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
import { RecordingFile } from "./recording-file.js";
import type { Terminal } from "./terminal.js";

export async function record(
  paths: readonly string[],
  given: Options,
  path: string,
  terminal: Terminal,
): Promise<number> {
  const {
    seed,
    date,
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
  const options = { seed, date, search, budget, events, parameters, why, json };
  languageFor(readSources(paths).map(({ name }) => name));
  const file = new RecordingFile(path);
  const recorder = new Recorder((entry) => void (file.write(entry) || run.society.stop()));
  const files = recorder.files(nodeFiles);
  let hasBegun = (): boolean => false;
  // A failure may end the process from anywhere, even from a module's own timer.
  process.prependOnceListener("exit", (code) => {
    const news = code === EXIT.ran ? void file.keep() : file.withdraw(hasBegun());
    if (news !== undefined) terminal.note(news);
  });
  if (!file.write({ kind: "recording", format: FORMAT, version, paths, options, steps, until }))
    throw file.failure!;
  const run = await Run.open(
    paths,
    { ...options, steps, fast, files },
    recorder.watching(outputTo(terminal)),
  );
  hasBegun = () => run.society.cycles > 0;
  recorder.attach(run.society, true);
  const sources = paths.map((each) => files.read(each)!);
  await runToEnd(run, sources, given, terminal).finally(() => recorder.finish());
  if (file.failure) throw file.failure;
  file.keep();
  return run.exitCode;
}

export async function replayCommand(
  path: string,
  { watch }: Pick<Options, "watch">,
  terminal: Terminal,
): Promise<number> {
  if (!existsSync(path)) throw new UsageError(`there is no file ${path}`);
  const { header, tape } = readRecording({ name: path, text: readText(path) });
  const player = new Player(tape);
  const files = player.files();
  const sources = header.paths.flatMap((each) => files.read(each) ?? []);
  if (sources.length < header.paths.length)
    throw new ProgramError(`${path} was cut off before its sources were written`);
  const run = await Run.open(
    header.paths,
    { ...header.options, steps: header.steps, fast: true, files },
    player.watching({ ...outputTo(terminal), ask: undefined }),
  );
  player.attach(run.society, true);
  try {
    await runToEnd(run, sources, { ...header, watch }, terminal);
  } catch (error) {
    // The cut may have come before a file that the program needs.
    player.catchUp();
    if (!player.interruption) throw error;
  }
  player.finish();
  const { interruption } = player;
  const hasParted = interruption?.severity === "error";
  if (!hasParted || header.version === version) {
    if (interruption) terminal.report(interruption);
    return hasParted ? EXIT.programError : run.exitCode;
  }
  // Another version may rightly take another course, and what was recorded is still there to be read.
  const fix = `It was made by Conatus ${header.version}, and this is ${version}. The rest is shown as it was recorded.`;
  terminal.report({ ...interruption, severity: "warning", fix });
  const output = outputTo(terminal);
  for (const text of player.unplayedOutput) output.write(text.endsWith("\n") ? text : `${text}\n`);
  return EXIT.ran;
}
