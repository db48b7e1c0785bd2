/* What a debugger's run is made from, and how it is loaded. */
import { checkOptions, checkType } from "../../kernel/options.js";
import type { Files } from "../../kernel/source.js";
import { Player } from "../replay/player.js";
import { Recorder } from "../replay/recorder.js";
import type { Recording } from "../replay/recording.js";
import type { Entry, Header } from "../replay/tape.js";
import { Chronicle } from "./chronicle.js";
import { Replica } from "./replica.js";
import type { Logged, RunHistory } from "./run-history.js";
import { isOfRecording, type Script } from "./script.js";
import { Timeline } from "./timeline.js";

export interface DebuggedFiles extends Files {
  /** Before any module is imported, this is given a function that adds a line to the run's own, for what modules log. */
  logTo?(log: (text: string) => void): void;
}

export interface DebuggerOptions {
  /** The files to run, in order. A recording names its own. */
  readonly paths?: readonly string[] | undefined;
  /** With a recording, these take the place of the recorded texts. */
  readonly files?: DebuggedFiles | undefined;
  readonly options?: Omit<Header["options"], "json"> | undefined;
  readonly recording?: Recording | undefined;
  /** That of another debugger, whose run is played again with no module called. If it had modules, it is then stopped. */
  readonly history?: RunHistory | undefined;
  /** Whether waiting takes real time, as an environment with timers of its own needs. */
  readonly isRealTime?: boolean | undefined;
  /** Real time, in milliseconds. It decides how work is sliced, and nothing in the run. */
  readonly now: () => number;
}

export function checkDebuggerOptions(given: DebuggerOptions): void {
  checkOptions("option", given, [
    "paths",
    "files",
    "options",
    "recording",
    "history",
    "isRealTime",
    "now",
  ]);
  const { options = {}, files, recording, history, now } = given;
  checkOptions("option", options, [
    "seed",
    "search",
    "budget",
    "events",
    "parameters",
    "why",
    "date",
  ]);
  checkType("now", now ?? null, "function");
  if (!recording && !history && typeof files?.read !== "function")
    throw new TypeError("files.read must be a function, as in memoryFiles(texts)");
}

export type Setting = Pick<DebuggerOptions, "files" | "now">;

/** The tape grows as the run goes on. */
export interface Origin extends Setting {
  readonly script: Script;
  readonly tape: Entry[];
}

export interface LoadedRun {
  readonly timeline: Timeline;
  readonly origin: Origin;
  readonly chronicle: Chronicle;
  /** By step: what a world ran as it loaded. */
  readonly opening: readonly Replica["places"][];
  /** That of a recording. */
  readonly player: Player | undefined;
}

/** A run that is played takes its outside from the tape. One that is run calls its modules, and writes the tape. */
export async function load(
  origin: Origin,
  manner: "played" | "run",
  logged?: readonly Logged[],
): Promise<LoadedRun> {
  const { script, tape, files, now } = origin;
  const player = manner === "played" ? new Player(tape) : undefined;
  const boundary = player ?? new Recorder((entry) => void tape.push(entry));
  let live: Replica | undefined = undefined;
  const chronicle = new Chronicle(() => live?.present ?? 0, logged);
  if (!player) files?.logTo?.((text) => chronicle.log(text));
  live = await Replica.open(script, boundary, boundary.files(files!), chronicle, true);
  const opening: Replica["places"][] = [];
  chronicle.follow(live.society);
  await live.load(({ places }) => opening.push(places) > 0);
  opening.push(live.places);
  const timeline = new Timeline(live, script, tape, files, now);
  return {
    timeline,
    origin,
    chronicle,
    opening,
    player: isOfRecording(script) ? player : undefined,
  };
}

/** Loads a run that is to come to the end of a history, and go on from there by itself. */
export function loadBranch(past: RunHistory, setting: Setting, isRun: boolean): Promise<LoadedRun> {
  const { script, tape, logged, steps } = past;
  if (isRun)
    return load({ ...setting, script: { ...script, leavesTapeAt: undefined }, tape: [] }, "run");
  const leavesTapeAt = Math.min(steps, script.leavesTapeAt ?? steps);
  return load(
    { ...setting, script: { ...script, leavesTapeAt }, tape: [...tape] },
    "played",
    logged,
  );
}
