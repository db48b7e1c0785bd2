import { writeSync } from "node:fs";
import { isatty } from "node:tty";
import { type PddlProgress, type PddlResult, PddlSearch } from "../../library/pddl-plans.js";
import { rounded } from "../../logic/arithmetic.js";
import { EXIT, readSources } from "./frontend.js";
import type { Terminal } from "./terminal.js";
import { tuneForPlanning } from "./tuning.js";

export interface PlanOptions {
  readonly optimal?: boolean;
  readonly budget?: number;
}

const STDERR = 2;
/** In milliseconds. */
const PROGRESS_INTERVAL = 200;
const CLEAR_LINE = "\r\u001b[K";

/** Prints a plan as the International Planning Competition wants it, and returns the exit code. */
export function planCommand(
  paths: readonly string[],
  { optimal = false, budget }: PlanOptions,
  terminal: Terminal,
): number {
  tuneForPlanning();
  const [domain, problem] = readSources(paths);
  const search = new PddlSearch(domain!, problem!, optimal, budget);
  const result = finish(search, optimal);
  if (result.status !== "found") {
    terminal.note(`${result.message[0]!.toUpperCase()}${result.message.slice(1)}.`);
    return EXIT.programError;
  }
  for (const step of result.steps) terminal.line(step);
  terminal.line(`; cost = ${rounded(result.cost)} (${search.hasCosts ? "general" : "unit"} cost)`);
  return EXIT.ran;
}

function finish(search: PddlSearch, isOptimal: boolean): PddlResult {
  let due = isatty(STDERR) ? performance.now() + PROGRESS_INTERVAL : Infinity;
  for (;;) {
    const result = search.advance();
    if (due < Infinity && (result || performance.now() > due)) {
      writeSync(STDERR, CLEAR_LINE + (result ? "" : describe(search.progress, isOptimal)));
      due = performance.now() + PROGRESS_INTERVAL;
    }
    if (result) return result;
  }
}

function describe({ stage, states, estimate }: PddlProgress, isOptimal: boolean): string {
  if (stage === "grounding" || estimate === Infinity) return "Grounding";
  const distance = isOptimal
    ? `a plan costs at least ${rounded(estimate)}`
    : `estimate ${estimate}`;
  return `Searching: ${states.toLocaleString("en")} states, ${distance}`;
}
