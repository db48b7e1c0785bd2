/*
 * The page's side of a run. The run itself is in a worker, which can always be ended. The page keeps the run's
 * history, from which a new worker can then play it again.
 */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { type Alteration, type Focus, languageOf, memoryFiles, type RunHistory } from "conatus";
import { type Program, usesRealTime } from "../program.js";
import type {
  Answer,
  Command,
  Position,
  Shown,
  Sides,
  Speed,
  Status,
  Update,
} from "../protocol.js";
import { breakpoints, hasEdits, notice, options, original, program } from "./project.js";

/** In milliseconds, after the last key. */
const RESTART_DELAY = 600;
/** In milliseconds: the least time that a worker has to answer Pause or Stop, before it is ended. */
const PATIENCE = 1500;
const USUAL_SPEEDS = { agentspeak: 10, lisp: 2, snepslog: 10, english: 10, pddl: 10 };
const START: Position = { step: 0, frontier: 0, outcome: undefined };

/** The program that a run began as, and the one that it has become by taking on edits. */
interface Lineage {
  readonly first: Program;
  readonly present: Program;
}

interface GrowingHistory extends RunHistory {
  readonly tape: RunHistory["tape"][number][];
  readonly logged: NonNullable<RunHistory["logged"]>[number][];
}

/** What the page knows of two runs that are compared. */
export interface Pairing {
  readonly ownTitle: string;
  readonly otherTitle: string;
  /** That of the other run, if it was the page's own before. */
  readonly former?: Lineage | undefined;
}

export const view = signal<Shown | undefined>(undefined);
export const status = signal<Status>("loading");
export const position = signal(START);
export const answer = signal<Answer | undefined>(undefined);
export const focus = signal<Focus>({});
export const speed = signal<Speed>(USUAL_SPEEDS.agentspeak);
export const comparison = signal<(Sides & Pairing) | undefined>(undefined);
/** Whether the comparison, or the form that starts one, is among the views. */
export const isComparing = signal(false);
/** Why the last comparison could not be started. */
export const refusal = signal<string | undefined>(undefined);
const lineage = signal<Lineage | undefined>(undefined);
/** The program that is being run. */
export const started = computed(() => lineage.value?.present);
/** The files whose texts are not those that are being run. */
export const editedFiles = computed(() => {
  const [run, written] = [started.value?.texts ?? {}, program.value?.texts ?? {}];
  return Object.keys({ ...run, ...written }).filter((name) => run[name] !== written[name]);
});
export const isOutdated = computed(() => {
  const setting = ({ id, paths, options, isTrusted }: Partial<Program> = {}): string =>
    JSON.stringify([id, paths, options, isTrusted]);
  return editedFiles.value.length > 0 || setting(started.value) !== setting(program.value);
});
/** Whether the worker is at work, or has yet to say that it is not. */
export const isUnderWay = computed(() =>
  ["loading", "running", "pausing", "stopping"].includes(status.value),
);
export const language = computed(() => languageOf(program.value?.paths[0] ?? "") ?? "agentspeak");

let worker: Worker | undefined;
let history: GrowingHistory | undefined;
/** How many commands the worker has been sent, and how many up to the last that set the status. */
let [sent, decisive] = [0, 0];
/** In milliseconds: how long the steps of the history took. */
let workTime = 0;
let ultimatum: ReturnType<typeof setTimeout> | undefined;
let overdue: ReturnType<typeof setTimeout> | undefined;
let pairing: Pairing | undefined;
/** The comparisons that have been asked for, each with what the page's own run will then be. */
let requests: { readonly pairing: Pairing; readonly own: Lineage }[] = [];
/** Whether the speed is still the one that the program began with. */
let isUsualSpeed = true;

export function chooseSpeed(chosen: Speed): void {
  [speed.value, isUsualSpeed] = [chosen, false];
}

export function restart(): void {
  begin(0);
}

function begin(steps: number): void {
  const present = program.value!;
  batch(() => {
    [lineage.value, status.value] = [{ first: present, present }, "loading"];
    [position.value, answer.value, history] = [START, undefined, undefined];
  });
  open(steps);
}

/** Has a new worker start the run or, if it has a history, play that again. */
function open(steps = 0): void {
  endWorker();
  worker = new Worker(new URL("runner.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<Update>) => hear(data);
  worker.onerror = (event) =>
    hear({ kind: "failure", message: event.message || "The runtime could not be loaded." });
  worker.postMessage({ kind: "open", program: lineage.value!.first, history, steps });
  send({ kind: "focus", focus: focus.value });
  send({ kind: "break", breakpoints: breakpoints.value });
}

function endWorker(): void {
  worker?.terminate();
  for (const timer of [ultimatum, overdue]) clearTimeout(timer);
  [worker, ultimatum, pairing, requests, sent, decisive] = [
    undefined,
    undefined,
    undefined,
    [],
    0,
    0,
  ];
  batch(() => ([comparison.value, refusal.value] = [undefined, undefined]));
}

/** Ends the run and keeps its history. A worker that does not answer is replaced by one that plays that again. */
export function stop(): void {
  if (!worker) return;
  decide({ kind: "stop" }, "stopping");
  const insist = (): void => (history ? (open(), decide({ kind: "stop" }, "stopping")) : giveUp());
  clearTimeout(ultimatum);
  ultimatum = setTimeout(insist, PATIENCE);
}

/**
 * Some work never yields, such as a loop in Lisp. The worker is then replaced too, and the step is given up. That
 * would lose a run's modules or the run beside it, and is not worth doing sooner than the run could be played again.
 */
function pause(): void {
  decide({ kind: "pause" }, "pausing");
  const hasModules = history?.tape.some(({ kind }) => kind === "module") ?? true;
  if (pairing || (hasModules && started.value!.recording === undefined)) return;
  ultimatum = setTimeout(() => history && open(), Math.max(PATIENCE, workTime));
}

function giveUp(): void {
  endWorker();
  batch(() => ([view.value, position.value, status.value] = [undefined, START, "stopped"]));
}

export function send(command: Command): void {
  if (!worker) return;
  worker.postMessage(command);
  sent++;
}

/** Sends a command whose effect on the status shows at once. Views that were made before it do not undo that. */
function decide(command: Command, next: Status): void {
  send(command);
  [decisive, status.value] = [sent, next];
}

/** Sends a command that takes the run on. A step starts afresh if the program has changed, and a saying never loses a run. */
export function proceed(command: Command): void {
  const mayRestart = command.kind !== "say" || position.value.frontier === 0;
  notice.value = undefined;
  if (!worker || (isOutdated.value && mayRestart)) restart();
  send(command);
  // A step that takes long shows as a run, so that it can be paused.
  clearTimeout(overdue);
  overdue = setTimeout(() => isUnderWay.value || (status.value = "running"), PATIENCE);
}

/** A run that is at its end starts again. */
export function runOrPause(): void {
  const state = status.value;
  notice.value = undefined;
  if (state === "running") return pause();
  if (state === "pausing" || state === "stopping") return;
  // Two runs that are compared are played again together.
  if (pairing && state === "ended" && !isOutdated.value) send({ kind: "seek", step: 0 });
  else if (!worker || isOutdated.value || state === "ended" || state === "stopped") restart();
  decide({ kind: "run", speed: speed.value }, "running");
}

/** Goes on from the present step with the alteration, and with the edits, beside the run as it was. */
export function fork(alteration: Omit<Alteration, "texts">, ownTitle: string): void {
  const [former, present] = [lineage.value!, program.value!];
  const texts = Object.fromEntries(editedFiles.value.map((name) => [name, present.texts[name]!]));
  requests.push({
    pairing: { ownTitle, otherTitle: "As it was", former },
    own: { first: former.first, present: { ...former.present, texts: present.texts } },
  });
  send({ kind: "fork", alteration: { ...alteration, texts } });
}

/** Runs the edited program from its start, beside the run as it was. */
export function compareWithEdits(): void {
  const [former, present] = [lineage.value!, program.value!];
  requests.push({
    pairing: { ownTitle: "Edited", otherTitle: "As it was", former },
    own: { first: present, present },
  });
  send({ kind: "compare", program: present, takesOver: true });
}

/** Runs the same program with other options, beside the run. */
export function compareWith(changed: Program["options"], titles: Pairing): void {
  const own = lineage.value!;
  requests.push({ pairing: titles, own });
  const other = { ...own.present, options: { ...own.present.options, ...changed } };
  send({ kind: "compare", program: other, takesOver: false });
}

/** Ends the comparison, or closes the form. */
export function keep(run: "own" | "other"): void {
  if (pairing) send({ kind: "keep", run });
  batch(() => {
    if (run === "other") [lineage.value, answer.value] = [pairing!.former, undefined];
    [comparison.value, refusal.value, isComparing.value] = [undefined, undefined, false];
  });
  pairing = undefined;
}

function hear(update: Update): void {
  switch (update.kind) {
    case "answer":
      return void (answer.value = update.answer);
    case "failure":
      notice.value = update.message;
      return giveUp();
    case "history": {
      workTime = update.workTime;
      const { tape = [], logged = [] } = update.isWhole ? {} : history!;
      for (const entry of update.history.tape) tape.push(entry);
      for (const line of update.history.logged ?? []) logged.push(line);
      return void (history = { ...update.history, tape, logged });
    }
    case "heard":
      return clearTimeout(ultimatum);
    case "compared": {
      const request = requests.shift()!;
      if ((refusal.value = update.refusal) !== undefined) return;
      pairing = request.pairing;
      return batch(() => void ([lineage.value, answer.value] = [request.own, undefined]));
    }
    case "view":
      return show(update);
  }
}

function show(update: Update & { kind: "view" }): void {
  const { view: next, sides, obeyed = sent } = update;
  const { actor, agent, world } = next;
  const hasJustHalted =
    update.status === "breakpoint" &&
    (status.value !== "breakpoint" || next.step !== view.value?.step);
  batch(() => {
    [view.value, position.value] = [next, update.position ?? START];
    comparison.value = sides && pairing && { ...sides, ...pairing };
    if (obeyed >= decisive) status.value = update.status;
    if (obeyed >= sent) clearTimeout(overdue);
    if (hasJustHalted && actor && actor !== agent) focus.value = { ...focus.value, agent: actor };
    // A step is one agent's cycle, and a picture would hardly move at ten a second.
    if (
      isUsualSpeed &&
      language.value === "agentspeak" &&
      world?.figures.some(({ isSketch }) => !isSketch) &&
      speed.value !== Infinity
    )
      chooseSpeed("watch");
  });
  requestAnimationFrame(() => worker?.postMessage({ kind: "painted" }));
}

export function keepRunInStep(): void {
  let id: string | undefined;
  effect(() => {
    const [given] = [original.value, options.value];
    untracked(() => {
      if (!given) return;
      if (given.id !== id)
        batch(() => {
          [view.value, focus.value, isComparing.value] = [undefined, {}, false];
          speed.value = usesRealTime(program.value!.texts)
            ? Infinity
            : USUAL_SPEEDS[language.value];
        });
      isUsualSpeed ||= given.id !== id;
      const isAsGiven = given.id !== id && !hasEdits.value && breakpoints.value.length === 0;
      id = given.id;
      begin((isAsGiven && given.opensAt) || 0);
    });
  });
  // A run that has not begun has nothing to lose by an edit.
  const isAtStart = computed(() => view.value !== undefined && position.value.frontier === 0);
  effect(() => {
    if (!program.value || !isAtStart.value) return;
    const timer = setTimeout(
      () => isOutdated.value && !pairing && status.value !== "running" && restart(),
      RESTART_DELAY,
    );
    return () => clearTimeout(timer);
  });
  effect(() => send({ kind: "focus", focus: focus.value }));
  keepBreakpointsInStep();
  effect(() => {
    const chosen = speed.value;
    if (status.peek() === "running") send({ kind: "run", speed: chosen });
  });
}

/** The lines of a file that has been edited are not the run's, so the run keeps the breakpoints that it had there. */
function keepBreakpointsInStep(): void {
  let given = breakpoints.peek();
  effect(() => {
    const edited = memoryFiles(Object.fromEntries(editedFiles.value.map((name) => [name, ""])));
    const next = [
      ...given.filter(({ file }) => edited.read(file)),
      ...breakpoints.value.filter(({ file }) => !edited.read(file)),
    ];
    if (JSON.stringify(next) !== JSON.stringify(given)) send({ kind: "break", breakpoints: next });
    given = next;
  });
}
