/* What the checker finds out about the program without running it: its problems, and where it can halt. */
import { effect, signal } from "@preact/signals";
import { type Breakpoint, languageOf, memoryFiles } from "conatus";
import type { Inquiry, Problem } from "../protocol.js";
import { breakpoints, notice, program } from "./project.js";

/** In milliseconds, after the last key. */
const DELAY = 250;
const HALTING_PLACES = {
  agentspeak: "a plan's head or one of its steps",
  lisp: "an operator or an event",
  snepslog: "a command of a SNePSLOG program",
  english: "a sentence of a file that is run",
  pddl: "an action or a goal",
};

export const problems = signal<readonly Problem[]>([]);

let idle: Worker | undefined;

/** Checks the program, and moves its breakpoints to where they can halt, whenever either changes. */
export function keepChecking(): void {
  effect(() => {
    const current = program.value;
    // A recording or a store has its sources under the names that they were found by, and no modules.
    if (!current || (current.recording ?? current.store) !== undefined)
      return void (problems.value = []);
    const { paths, texts } = current;
    return inquire<Problem[]>({ paths, texts }, DELAY, (found) => (problems.value = found));
  });
  let texts: unknown;
  effect(() => {
    const [current, wanted] = [program.value, breakpoints.value];
    const delay = texts === (texts = current?.texts) ? 0 : DELAY;
    if (!current || wanted.length === 0) return undefined;
    const inquiry = { paths: current.paths, texts: current.texts, breakpoints: wanted };
    return inquire<(Breakpoint | undefined)[]>(inquiry, delay, (placed) => {
      // A file on disk may be away for only a moment, as during a checkout.
      const files = memoryFiles(current.texts);
      move(
        wanted,
        wanted.map((each, at) => (files.read(each.file) ? placed[at] : each)),
      );
    });
  });
}

/** Returns the function that calls the inquiry off. A worker that is busy with it is then ended. */
function inquire<Result>(
  inquiry: Inquiry,
  delay: number,
  hear: (result: Result) => void,
): () => void {
  let busy: Worker | undefined;
  const timer = setTimeout(() => {
    busy = idle ?? new Worker(new URL("checker.js", import.meta.url), { type: "module" });
    idle = undefined;
    busy.onmessage = ({ data }: MessageEvent<Result>) => {
      idle?.terminate();
      [idle, busy] = [busy, undefined];
      hear(data);
    };
    busy.postMessage(inquiry);
  }, delay);
  return () => (clearTimeout(timer), busy?.terminate());
}

function move(wanted: readonly Breakpoint[], placed: readonly (Breakpoint | undefined)[]): void {
  const distances = wanted.map(({ line }, at) => Math.abs((placed[at]?.line ?? Infinity) - line));
  if (distances.every((each) => each === 0)) return;
  const kept = placed.flatMap((each) =>
    each ? [[`${each.line} ${each.file}`, each] as const] : [],
  );
  breakpoints.value = [...new Map(kept).values()];
  // A move to the next line is plain to see.
  const far = distances.findIndex((each) => each > 1);
  if (far >= 0) notice.value = accountOf(wanted[far]!, placed[far]);
}

function accountOf({ file, line }: Breakpoint, placed: Breakpoint | undefined): string {
  const language = languageOf(file);
  if (!language) return `A run cannot halt in ${file}, so it has no breakpoints.`;
  const fate = placed ? `has moved to line ${placed.line}` : "has been removed";
  return `A run halts only before ${HALTING_PLACES[language]}, so the breakpoint on line ${line} of ${file} ${fate}.`;
}
