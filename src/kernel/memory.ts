/* The heap belongs to the whole process, so its gauge is global. */
import { Overflow } from "./limits.js";

/** Returns the heap's size in bytes if it is nearly full. */
export type MemoryGauge = () => number | undefined;

const WORK_BETWEEN_LOOKS = 4096;

let gauge: MemoryGauge | undefined;
let work = 0;

/** A host that can see its heap has a run end with an error, where the process would have crashed. */
export function watchMemory(given: MemoryGauge): void {
  gauge = given;
}

/** To be called before making so many small things that may last. */
export function mindMemory(count = 1): void {
  if ((work += count) < WORK_BETWEEN_LOOKS) return;
  work = 0;
  const size = gauge?.();
  if (size === undefined) return;
  throw new Overflow(
    `the run has nearly filled its memory limit of ${Math.round(size / 2 ** 20)} MiB`,
    {
      fix: "Look for a recursion that never ends, or for beliefs, messages or terms that pile up. If it does need more, set NODE_OPTIONS=--max-old-space-size=8192.",
    },
  );
}
