/* One run, from its start until the page ends this worker. */
import { Debugger, type Focus, type Halt, readRecording, type WorldView } from "conatus";
import { type Program, usesRealTime } from "../program.js";
import { type Command, type Shown, type Speed, type Status, type Update } from "../protocol.js";
import { figureOf } from "./figures.js";
import { filesFor } from "./modules.js";
import { viewStore } from "./store-viewing.js";

/** In milliseconds: the least time from one view to the next. */
const FRAME = 60;
/** Making views takes no more than one part in so many of a run's time. */
const VIEW_SHARE = 5;
/** In milliseconds: how long a watched run may go unseen in the middle of a beat. */
const LONGEST_UNSEEN = 400;

const commands: Command[] = [];
let run: Debugger;
let focus: Focus = {};
let status: Status = "paused";
let speed: Speed = 1;
let [nextStep, nextView, lastView] = [0, 0, 0];
/** A page that is sent views faster than it paints them would fall ever further behind. */
let isPageBusy = false;
let isViewOwed = false;
let wake = (): void => undefined;

const post = (update: Update): void => postMessage(update);

onmessage = ({ data: command }: MessageEvent<Command>): void => {
  if (command.kind === "open" && command.program.store)
    return viewStore(command.program.store.copy);
  if (command.kind === "open")
    return void work(command.program).catch((error: unknown) =>
      post({ kind: "failure", message: String(error) }),
    );
  if (command.kind === "painted") return void ((isPageBusy = false), isViewOwed && wake());
  // Of a drag along the timeline, only its latest point matters.
  if (command.kind === commands.at(-1)?.kind && /seek|focus/.test(command.kind)) commands.pop();
  commands.push(command);
  wake();
};

async function work(program: Program): Promise<never> {
  const { paths, texts, options, recording, title } = program;
  run = await Debugger.open({
    paths,
    options,
    isRealTime: usesRealTime(texts),
    files: await filesFor(program),
    recording:
      recording === undefined ? undefined : readRecording({ name: title, text: recording }),
    now: () => performance.now(),
  });
  await show();
  for (;;) {
    if (commands.length > 0) {
      while (commands.length > 0) await obey(commands.shift()!);
      await show();
      continue;
    }
    if (isViewOwed && !isPageBusy && performance.now() >= nextView) await show();
    const isPreparing = await run.prepare();
    const isDue = status === "running" && performance.now() >= nextStep;
    // A picture must keep its pace, even if a step back is then slower.
    if (isDue && speed === "watch") await play();
    else if (isPreparing) await rest(0);
    else if (isDue) await proceed(speed as number);
    else {
      const viewDue = isViewOwed && !isPageBusy ? nextView : Infinity;
      await rest(Math.min(viewDue, status === "running" ? nextStep : Infinity) - performance.now());
    }
  }
}

async function obey(command: Command): Promise<void> {
  switch (command.kind) {
    case "run":
      [status, speed, nextStep] = ["running", command.speed, 0];
      return;
    case "focus":
      return void (focus = command.focus);
    case "break":
      return void (run.breakpoints = command.breakpoints);
    case "say":
      if (status === "ended") status = "paused";
      return run.say(command.saying);
    case "why-believe": {
      const { belief, agent } = command;
      const found = await run.whyBelieve(agent, belief);
      return post({
        kind: "answer",
        answer: { reasons: undefined, ...found, belief, agent, step: run.step },
      });
    }
    case "why-did":
      return post({
        kind: "answer",
        answer: { reasons: run.whyDid(command.deed), step: command.step },
      });
    default:
      return move(command);
  }
}

async function move(command: Command): Promise<void> {
  status = "paused";
  if (command.kind === "seek") run.goTo(command.step);
  if (command.kind === "last-change") run.goTo(await run.lastChange(command.agent, command.belief));
  if (command.kind === "step" && command.by < 0) run.goTo(run.step - 1);
  else if (command.kind === "step")
    await interruptibly(async () => ({ halt: await run.forward(1, FRAME) }));
}

async function proceed(stepsPerSecond: number): Promise<void> {
  const interval = Math.max(FRAME, 1000 / stepsPerSecond);
  const count = Math.round((stepsPerSecond * interval) / 1000);
  nextStep = performance.now() + interval;
  await interruptibly(async () => ({ halt: await run.forward(count, FRAME) }));
  await offerView();
}

async function play(): Promise<void> {
  const start = performance.now();
  const { lasts } = await interruptibly(() => run.play(focus, FRAME));
  // A beat that began late is made up for in the next, but only a little.
  nextStep = Math.max(nextStep, start - FRAME) + lasts;
  if (lasts > 0 || status !== "running" || start > lastView + LONGEST_UNSEEN) await offerView();
  else await rest(0);
}

async function interruptibly<Result extends { halt: Halt }>(
  work: () => Promise<Result>,
): Promise<Result> {
  const watch = setInterval(
    () => (status === "running" || commands.length > 0) && run.interrupt(),
    2 * FRAME,
  );
  const result = await work();
  clearInterval(watch);
  if (result.halt !== "counted") status = result.halt;
  return result;
}

/** Shows the run now, or as soon as the page and the budget allow. */
async function offerView(): Promise<void> {
  isViewOwed = true;
  if (status !== "running" || (!isPageBusy && performance.now() >= nextView)) await show();
  await rest(0);
}

async function show(): Promise<void> {
  const start = performance.now();
  const { world, ...view } = await run.look(focus);
  const figured = ({ pictures, ...rest }: WorldView): Shown["world"] => ({
    ...rest,
    figures: pictures.map(figureOf),
  });
  post({ kind: "view", view: { ...view, world: world && figured(world) }, status });
  [isPageBusy, isViewOwed, lastView] = [true, false, performance.now()];
  nextView = start + VIEW_SHARE * (lastView - start);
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
