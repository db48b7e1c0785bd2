import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { MemoryGauge } from "../kernel/memory.js";

/** V8 counts this much for new objects in its limit, beside what lasting ones may have. */
const YOUNG_GENERATION = 48 * 2 ** 20;
/** Parts of the heap: past the first, garbage is collected; what is then left must be under the second. */
const [SUSPECT, FULL] = [0.8, 0.7];

export const heapGauge: MemoryGauge = () => {
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  const size = limit - YOUNG_GENERATION;
  if (used < SUSPECT * size) return undefined;
  setFlagsFromString("--expose-gc");
  (runInNewContext("gc") as () => void)();
  return getHeapStatistics().used_heap_size > FULL * size ? size : undefined;
};
