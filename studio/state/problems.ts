import { effect, signal } from "@preact/signals";
import type { Problem } from "../protocol.js";
import { program } from "./project.js";

/** In milliseconds, after the last key. */
const DELAY = 250;

export const problems = signal<readonly Problem[]>([]);

/** Checks the program whenever it changes. A check that an edit overtakes is ended. */
export function keepChecking(): void {
  let idle: Worker | undefined;
  effect(() => {
    const current = program.value;
    let busy: Worker | undefined;
    const check = (): void => {
      busy = idle ?? new Worker(new URL("checker.js", import.meta.url), { type: "module" });
      idle = undefined;
      busy.onmessage = ({ data }: MessageEvent<Problem[]>) => {
        [idle, busy] = [busy, undefined];
        problems.value = data;
      };
      busy.postMessage({ ...current, recording: undefined });
    };
    // A recording or a store has its sources under the names that they were found by, and no modules.
    const isOfRun = (current?.recording ?? current?.store) !== undefined;
    if (isOfRun) problems.value = [];
    const timer = current && !isOfRun ? setTimeout(check, DELAY) : undefined;
    return () => (clearTimeout(timer), busy?.terminate());
  });
}
