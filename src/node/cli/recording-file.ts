import { existsSync, openSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { ProgramError } from "../../kernel/diagnostic.js";
import { beginsRecording } from "../../tools/replay/recording.js";
import { encode } from "../../tools/replay/tape.js";
import { claim, isStream, targetOf } from "../output-files.js";
import { causeOf, refusing } from "../system-errors.js";
import { checkOutput } from "./frontend.js";

/**
 * The file that a run is recorded in. Each entry is written at once, so that a kill loses none. A
 * recording that was there waits under another name until the run has ended without an error.
 */
export class RecordingFile {
  /** Why an entry could not be written. None is written after it, since a tape with a gap would not replay. */
  failure: ProgramError | undefined = undefined;
  private readonly descriptor: number;
  private readonly target: string;
  private earlier: string | undefined;

  constructor(private readonly path: string) {
    checkRecording(path);
    claim(path);
    const target = (this.target = isStream(path) ? path : targetOf(path));
    const stats = statSync(target, { throwIfNoEntry: false });
    const earlier = (this.earlier =
      stats?.isFile() && stats.size > 0 ? `${target}.earlier` : undefined);
    if (earlier) [earlier, `${target}.failed`].forEach(checkRecording);
    this.descriptor = refusing(path, "written", () => {
      if (earlier) renameSync(target, earlier);
      return openSync(target, "w", stats?.mode);
    });
  }

  /** Returns whether it was written. It does not throw, since a user's module could catch that. */
  write(entry: object): boolean {
    if (this.failure) return false;
    const line = `${encode(entry)}\n`;
    try {
      writeFileSync(this.descriptor, line);
    } catch (error) {
      this.failure = new ProgramError(`${this.path} cannot be written: ${causeOf(error)}`);
    }
    return !this.failure;
  }

  /** The run has ended well, and its recording takes the place of the earlier one. */
  keep(): void {
    if (this.earlier) rmSync(this.earlier, { force: true });
    this.earlier = undefined;
  }

  /** The run has failed, so an earlier recording comes back. Returns what the user should be told of that. */
  withdraw(hasBegun: boolean): string | undefined {
    const { path, target, earlier } = this;
    if (!earlier || !existsSync(earlier)) return undefined;
    const failed = hasBegun && !this.failure ? `${target}.failed` : undefined;
    if (failed) renameSync(target, failed);
    renameSync(earlier, target);
    return `${path} still holds the earlier run.${failed ? ` This one is in ${failed}.` : ""}`;
  }
}

function checkRecording(path: string): void {
  checkOutput(path, "a recording", beginsRecording);
}
