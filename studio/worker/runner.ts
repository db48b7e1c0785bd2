/* One run, and any that it is compared with, from its start until the page ends this worker. */
import {
  Debugger,
  type Focus,
  type Halt,
  ProgramError,
  readRecording,
  type RunHistory,
  type WorldView,
} from "conatus";
import { type Program, usesRealTime } from "../program.js";
import { type Command, type Shown, type Speed, type Status, type Update } from "../protocol.js";
import { figureOf } from "./figures.js";
import { HistoryRelay } from "./history-relay.js";
import { Lockstep } from "./lockstep.js";
import { filesFor } from "./modules.js";
import { sidesOf } from "./sides.js";
import { viewStore } from "./store-viewing.js";

/** In milliseconds: the least time from one view to the next. */
const FRAME = 60;
/** Making views takes no more than one part in so many of a run's time. */
const VIEW_SHARE = 5;
/** In milliseconds: how long a watched run may go unseen in the middle of a beat. */
const LONGEST_UNSEEN = 400;

const commands: Command[] = [];
const relay = new HistoryRelay();
/** The program that each run began as. A fork's edits are not in it. */
const programs = new WeakMap<Debugger, Program>();
let pair: Lockstep;
let focus: Focus = {};
let breakpoints: Debugger["breakpoints"] = [];
let isRunning = false;
/** With `step`, the run goes on only to the end of the long step that is under way. */
let speed: Speed | "step" = 1;
let [nextStep, nextView, lastView, obeyed] = [0, 0, 0, 0];
/** A page that is sent views faster than it paints them would fall ever further behind. */
let isPageBusy = false;
let isViewOwed = false;
let wake = (): void => undefined;

const post = (update: Update): void => postMessage(update);

onmessage = ({ data: command }: MessageEvent<Command>): void => {
  if (command.kind === "open" && command.program.store)
    return viewStore(command.program.store.copy);
  if (command.kind === "open")
    return void work(command).catch((error: unknown) =>
      post({ kind: "failure", message: String(error) }),
    );
  if (command.kind === "painted") return void ((isPageBusy = false), isViewOwed && wake());
  // Of a drag along the timeline, only its latest point matters.
  if (command.kind === commands.at(-1)?.kind && /seek|focus/.test(command.kind))
    obeyed += commands.splice(-1).length;
  commands.push(command);
  wake();
};

async function work({ program, history, steps }: Command & { kind: "open" }): Promise<never> {
  const start = performance.now();
  const run = await open(program, history);
  if (steps) await run.forward(steps);
  pair = new Lockstep(run);
  relay.workTime = performance.now() - start;
  await show();
  for (;;) {
    if (commands.length > 0) {
      for (; commands.length > 0; obeyed++) await obey(commands.shift()!);
      await catchUp();
      await show();
      continue;
    }
    if (isViewOwed && !isPageBusy && performance.now() >= nextView) await show();
    const isPreparing = (await pair.own.prepare()) || (await pair.other?.prepare());
    const isDue = isRunning && performance.now() >= nextStep;
    if (pair.straggler) await catchUp().then(offerView);
    // A picture must keep its pace, even if a step back is then slower.
    else if (isDue && speed === "watch") await play();
    else if (isPreparing) await rest(0);
    else if (isDue && speed === "step") await finishStep().then(offerView);
    else if (isDue) await proceed(speed as number);
    else {
      const viewDue = isViewOwed && !isPageBusy ? nextView : Infinity;
      await rest(Math.min(viewDue, isRunning ? nextStep : Infinity) - performance.now());
    }
  }
}

async function open(program: Program, history?: RunHistory): Promise<Debugger> {
  const { paths, texts, options, recording, title } = program;
  const run = await Debugger.open({
    paths,
    options,
    history,
    isRealTime: usesRealTime(texts),
    files: await filesFor(program),
    recording:
      recording === undefined ? undefined : readRecording({ name: title, text: recording }),
    now: () => performance.now(),
  });
  programs.set(run, program);
  return run;
}

async function obey(command: Command): Promise<void> {
  const { own, other } = pair;
  switch (command.kind) {
    case "run":
      [isRunning, speed, nextStep] = [true, command.speed, 0];
      return;
    case "pause":
    case "stop":
      isRunning = false;
      if (command.kind === "stop") for (const each of pair.runs) each.stop();
      return post({ kind: "heard" });
    case "focus":
      return void (focus = command.focus);
    case "break":
      return void (breakpoints = command.breakpoints);
    case "say": {
      const halt = await take(own, () => own.say(command.saying, FRAME));
      return halt === "counted" ? seeThrough(own) : undefined;
    }
    case "fork":
      return compare(async () => {
        // The fork's modules are loaded anew, so that it shares no environment with the run.
        const program = programs.get(own)!;
        const fork = await own.fork(command.alteration, await filesFor(program));
        programs.set(fork, program);
        return [fork, own];
      });
    case "compare":
      return compare(async () => {
        const run = await open(command.program);
        return command.takesOver ? [run, own] : [own, run];
      });
    case "keep":
      return keep(command.run === "own" ? own : (other ?? own), undefined);
    case "why-believe": {
      const { belief, agent } = command;
      const found = await own.whyBelieve(agent, belief);
      return post({
        kind: "answer",
        answer: { reasons: undefined, ...found, belief, agent, step: own.step },
      });
    }
    case "why-did":
      return post({
        kind: "answer",
        answer: { reasons: own.whyDid(command.deed), step: command.step },
      });
    default:
      return move(command);
  }
}

async function move(command: Command): Promise<void> {
  isRunning = false;
  if (command.kind === "seek") pair.goTo(command.step);
  if (command.kind === "last-change")
    pair.goTo(await pair.own.lastChange(command.agent, command.belief));
  if (command.kind === "step" && command.by < 0) pair.goTo(pair.step - 1);
  else if (command.kind === "step") await finishStep();
}

async function compare(start: () => Promise<[own: Debugger, other: Debugger]>): Promise<void> {
  try {
    keep(...(await start()));
    post({ kind: "compared", refusal: undefined });
  } catch (error) {
    if (!(error instanceof ProgramError)) throw error;
    const { message, fix = "" } = error.diagnostic;
    post({ kind: "compared", refusal: `${message[0]!.toUpperCase()}${message.slice(1)}. ${fix}` });
  }
}

/** A run that is no longer wanted is stopped, since its environment may have timers. */
function keep(own: Debugger, other: Debugger | undefined): void {
  for (const each of pair.runs) if (each !== own && each !== other) each.stop();
  pair.take(own, other);
  isRunning = false;
}

/** Takes one step, past any breakpoint before it, or goes on with one that is long. */
async function finishStep(): Promise<void> {
  const run = pair.own.isMidStep ? pair.own : pair.leader;
  const isUnderWay = run.isMidStep;
  if (speed === "step") isRunning = false;
  const halt = await take(run, () => run.forward(1, FRAME), isUnderWay);
  if (halt === "counted") seeThrough(run);
}

/** A step that has run out of time goes on by itself, and can be paused meanwhile. */
function seeThrough({ isMidStep }: Debugger): void {
  if (isMidStep && !isRunning) [isRunning, speed, nextStep] = [true, "step", 0];
}

async function proceed(stepsPerSecond: number): Promise<void> {
  const { leader } = pair;
  const interval = Math.max(FRAME, 1000 / stepsPerSecond);
  const count = Math.round((stepsPerSecond * interval) / 1000);
  const due = performance.now() + interval;
  await take(leader, () => leader.forward(count, FRAME));
  nextStep = leader.isMidStep ? 0 : due;
  await catchUp();
  await offerView();
}

async function play(): Promise<void> {
  const { leader } = pair;
  const start = performance.now();
  let lasts = 0;
  await take(leader, async () => {
    const beat = await leader.play(focus, FRAME);
    lasts = beat.lasts;
    return beat.halt;
  });
  await catchUp();
  // A beat that began late is made up for in the next, but only a little.
  nextStep = Math.max(nextStep, start - FRAME) + lasts;
  if (lasts > 0 || !isRunning || start > lastView + LONGEST_UNSEEN) await offerView();
  else await rest(0);
}

/** Moves one of the runs, which the other is then to follow. Only the page's own run halts at breakpoints. */
async function take(run: Debugger, work: () => Promise<Halt>, mayHalt = true): Promise<Halt> {
  run.breakpoints = mayHalt && run === pair.own ? breakpoints : [];
  const halt = await interruptibly(run, work);
  pair.follow(run);
  if (halt === "breakpoint" || pair.isOver) isRunning = false;
  return halt;
}

/** Brings a run that is behind the other a little nearer. */
async function catchUp(): Promise<void> {
  const { straggler: run, step } = pair;
  if (!run) return;
  run.breakpoints = [];
  await interruptibly(run, () => run.forward(step - run.step, FRAME));
  if (pair.isOver) isRunning = false;
}

async function interruptibly(run: Debugger, work: () => Promise<Halt>): Promise<Halt> {
  const watch = setInterval(() => (isRunning || commands.length > 0) && run.interrupt(), 2 * FRAME);
  const start = performance.now();
  const halt = await work();
  relay.workTime += performance.now() - start;
  clearInterval(watch);
  return halt;
}

/** Shows the run now, or as soon as the page and the budget allow. */
async function offerView(): Promise<void> {
  isViewOwed = true;
  if (!isRunning || (!isPageBusy && performance.now() >= nextView)) await show();
  await rest(0);
}

async function show(): Promise<void> {
  const start = performance.now();
  const { own, other, position } = pair;
  relay.update(own);
  const { world, ...view } = await own.look(focus);
  const figured = ({ pictures, ...rest }: WorldView): Shown["world"] => ({
    ...rest,
    figures: pictures.map(figureOf),
  });
  post({
    kind: "view",
    view: { ...view, world: world && figured(world) },
    sides: other && (await sidesOf(own, other, focus)),
    ...{ status: statusAt(view.isAhead === true), position, obeyed },
  });
  [isPageBusy, isViewOwed, lastView] = [true, false, performance.now()];
  nextView = start + VIEW_SHARE * (lastView - start);
}

function statusAt(isBreakpoint: boolean): Status {
  if (isRunning) return "running";
  if (!pair.isOver) return isBreakpoint ? "breakpoint" : "paused";
  return pair.runs.some(({ outcome }) => outcome!.kind === "stopped") ? "stopped" : "ended";
}

/** Until a command comes, at the latest. */
function rest(milliseconds: number): Promise<void> {
  return new Promise((resume) => {
    const timer =
      milliseconds < Infinity || commands.length > 0
        ? setTimeout(resume, commands.length > 0 ? 0 : milliseconds)
        : undefined;
    wake = () => resume(clearTimeout(timer));
  });
}
