/* In a short run, Node 20 can spend as long optimising functions as running them. Later versions need none of this. */
import { setFlagsFromString } from "node:v8";
import type { BulkTuner } from "../../kernel/bulk.js";

/** Node 20's own: the bytecode that a function runs before it is optimised, and that may be inlined in it. */
const [USUAL_BUDGET, USUAL_INLINING] = [67_584, 920];
const BULK_INLINING = 150;

let budget = USUAL_BUDGET;

function tune(interruptBudget: number, inlining: number, ...others: string[]): void {
  if (!process.versions.node.startsWith("20.")) return;
  setFlagsFromString(`--interrupt-budget=${interruptBudget}`);
  setFlagsFromString(`--max-inlined-bytecode-size-cumulative=${inlining}`);
  for (const each of others) setFlagsFromString(each);
}

/** Inference spreads its time over many functions. This has V8 wait until one is really hot. */
export function deferOptimisation(): void {
  tune((budget = 1_500_000), USUAL_INLINING);
}

/** Planning goes through many phases, each of which is hot only briefly, and keeps most of what it allocates. */
export function tuneForPlanning(): void {
  tune((budget = 300_000), BULK_INLINING, "--semi-space-growth-factor=16");
}

/**
 * Each of many facts passes through the same small functions. They are best optimised at once, and each by itself.
 * Most of what is allocated then survives, so from then on the young generation grows at once.
 */
export const bulkTuner: BulkTuner = (isBulk) => {
  if (!isBulk) return tune(budget, USUAL_INLINING);
  tune(USUAL_BUDGET, BULK_INLINING, "--semi-space-growth-factor=16");
};
