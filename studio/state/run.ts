/* The page's side of a run. The run itself is in a worker, which can always be ended. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { type Focus, languageOf } from "conatus";
import { type Program, usesRealTime } from "../program.js";
import {
  type Answer,
  type Command,
  type Shown,
  type Speed,
  type Status,
  type Update,
} from "../protocol.js";
import { breakpoints, notice, options, original, program } from "./project.js";

/** In milliseconds, after the last key. */
const RESTART_DELAY = 600;
const USUAL_SPEEDS = { agentspeak: 10, lisp: 2, snepslog: 10, english: 10, pddl: 10 };

export const view = signal<Shown | undefined>(undefined);
export const status = signal<Status>("loading");
export const answer = signal<Answer | undefined>(undefined);
export const focus = signal<Focus>({});
export const speed = signal<Speed>(USUAL_SPEEDS.agentspeak);
/** The program as it was when the run began. */
export const started = signal<Program | undefined>(undefined);
export const isOutdated = computed(() => started.value !== program.value);
export const language = computed(() => languageOf(original.value?.paths[0] ?? "") ?? "agentspeak");

let worker: Worker | undefined;
/** Whether the speed is still the one that the program began with. */
let isUsualSpeed = true;

export function chooseSpeed(chosen: Speed): void {
  [speed.value, isUsualSpeed] = [chosen, false];
}

export function restart(): void {
  worker?.terminate();
  worker = new Worker(new URL("runner.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<Update>) => hear(data);
  worker.onerror = (event) =>
    hear({ kind: "failure", message: event.message || "The runtime could not be loaded." });
  batch(
    () => ([started.value, status.value, answer.value] = [program.value, "loading", undefined]),
  );
  send({ kind: "open", program: program.value! });
  send({ kind: "focus", focus: focus.value });
  send({ kind: "break", breakpoints: breakpoints.value });
}

export function stop(): void {
  worker?.terminate();
  worker = undefined;
  status.value = "stopped";
}

export function send(command: Command): void {
  worker?.postMessage(command);
}

/** Sends a command that takes the run on, starting afresh if the program has changed. */
export function proceed(command: Command): void {
  if (!worker || isOutdated.value) restart();
  send(command);
}

export function runOrPause(): void {
  if (status.value === "running") return send({ kind: "pause" });
  proceed({ kind: "run", speed: speed.value });
  status.value = "running";
}

function hear(update: Update): void {
  if (update.kind === "answer") return void (answer.value = update.answer);
  if (update.kind === "failure") return void ((notice.value = update.message), stop());
  const { actor, agent, world } = update.view;
  const hasJustHalted = update.status === "breakpoint" && update.view.step !== view.value?.step;
  batch(() => {
    [view.value, status.value] = [update.view, update.status];
    if (hasJustHalted && actor !== agent) focus.value = { ...focus.value, agent: actor };
    // A step is one agent's cycle, and a picture would hardly move at ten a second.
    if (
      isUsualSpeed &&
      language.value === "agentspeak" &&
      world?.figures.some(({ isSketch }) => !isSketch) &&
      speed.value !== Infinity
    )
      chooseSpeed("watch");
  });
  requestAnimationFrame(() => send({ kind: "painted" }));
}

export function keepRunInStep(): void {
  let id: string | undefined;
  effect(() => {
    const [given] = [original.value, options.value];
    untracked(() => {
      if (!given) return;
      if (given.id !== id)
        batch(
          () =>
            ([view.value, focus.value, speed.value] = [
              undefined,
              {},
              usesRealTime(given.texts) ? Infinity : USUAL_SPEEDS[language.value],
            ]),
        );
      isUsualSpeed ||= given.id !== id;
      id = given.id;
      restart();
    });
  });
  // A run that has not begun has nothing to lose by an edit.
  effect(() => {
    void program.value;
    const timer = setTimeout(
      () => isOutdated.value && view.value?.frontier === 0 && restart(),
      RESTART_DELAY,
    );
    return () => clearTimeout(timer);
  });
  effect(() => send({ kind: "focus", focus: focus.value }));
  effect(() => send({ kind: "break", breakpoints: breakpoints.value }));
  effect(() => {
    const chosen = speed.value;
    if (status.peek() === "running") send({ kind: "run", speed: chosen });
  });
}
