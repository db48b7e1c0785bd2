/* A run of files as a snapshot, and a new run that goes on from one. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { Source } from "../../kernel/source.js";
import { readSnapshot, type Snapshot, takeSnapshot } from "../../society/snapshots/snapshot.js";
import { ALL_FEATURES } from "../features/all.js";
import { Run } from "./run.js";
import type { Output, RunSettings } from "./settings.js";

/** `sources` are the files that the command was given. */
export function saveRun({ society }: Run, sources: readonly Source[]): Snapshot {
  const files = sources.map(({ name, text }) => [name, text] as const);
  return takeSnapshot(society, ALL_FEATURES.records, files);
}

/** The run must not have begun to `advance`. */
export function restoreRun({ society }: Run, snapshot: Snapshot): void {
  readSnapshot(society, ALL_FEATURES.records, snapshot).commit();
}

export function sourcesIn({ files }: Snapshot): Source[] {
  if (files) return files.map(([name, text]) => new Source(name, text));
  throw new ProgramError("this snapshot was taken by a program that uses the library", {
    fix: "Give it to society.restore, where the same actions are registered.",
  });
}

/** With `edited`, which are the same files as they are now, the agents take on the programs that are on the disk. */
export async function resumeRun(
  snapshot: Snapshot,
  settings: RunSettings,
  output: Output,
  edited: readonly Source[] = [],
): Promise<Run> {
  const sources = sourcesIn(snapshot);
  const names = sources.map(({ name }) => name);
  if (edited.length > 0) checkEdited(sources, edited);
  const run = await Run.open(names, settings, output);
  await run.prepareToResume(sources, snapshot);
  restoreRun(run, snapshot);
  if (edited.length > 0) run.language.upgrade?.();
  return run;
}

function checkEdited(saved: readonly Source[], edited: readonly Source[]): void {
  const listed = (sources: readonly Source[]): string => sources.map(({ name }) => name).join(" ");
  if (listed(saved) !== listed(edited))
    throw new ProgramError(
      `the snapshot is of a run of ${listed(saved)}, and not of ${listed(edited)}`,
      {
        fix: "Name the same files, or none.",
      },
    );
  const changed = edited.find(
    ({ name, text }, at) => text !== saved[at]!.text && !name.toLowerCase().endsWith(".asl"),
  );
  if (changed)
    throw new ProgramError(
      `${changed.name} has changed, and only an agent's .asl file can be swapped in`,
      {
        fix: "Name no file, to go on with the saved one.",
      },
    );
}
