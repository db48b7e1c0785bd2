/* One run, from its start until the page ends this worker. */
import { Debugger, type Focus, readRecording } from "conatus";
import { type Command, type Program, type Status, type Update, usesRealTime } from "../protocol.js";
import { filesFor } from "./modules.js";

/** In milliseconds: the least time from one view to the next. */
const FRAME = 60;
/** Making views takes no more than one part in so many of a run's time. */
const VIEW_SHARE = 5;

const commands: Command[] = [];
let run: Debugger;
let focus: Focus = {};
let status: Status = "paused";
let speed = 1;
let [nextStep, nextView] = [0, 0];
let wake = (): void => undefined;

const post = (update: Update): void => postMessage(update);

onmessage = ({ data: command }: MessageEvent<Command>): void => {
  if (command.kind === "open")
    return void work(command.program).catch((error: unknown) =>
      post({ kind: "failure", message: String(error) }),
    );
  // Of a drag along the timeline, only its latest point matters.
  if (command.kind === commands.at(-1)?.kind && /seek|focus/.test(command.kind)) commands.pop();
  commands.push(command);
  wake();
};

async function work({ paths, texts, modules, options, recording, title }: Program): Promise<never> {
  run = await Debugger.open({
    paths,
    options,
    isRealTime: usesRealTime(texts),
    files: await filesFor(texts, modules),
    recording:
      recording === undefined ? undefined : readRecording({ name: title, text: recording }),
    now: () => performance.now(),
  });
  await show();
  for (;;) {
    if (commands.length > 0) {
      while (commands.length > 0) await obey(commands.shift()!);
      await show();
    } else if (await run.prepare()) await rest(0);
    else if (status === "running" && performance.now() >= nextStep) await proceed();
    else await rest(status === "running" ? nextStep - performance.now() : Infinity);
  }
}

async function obey(command: Command): Promise<void> {
  switch (command.kind) {
    case "run":
      [status, speed, nextStep] = ["running", command.stepsPerSecond, 0];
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
  else if (command.kind === "step") await forward(1);
}

async function proceed(): Promise<void> {
  const interval = Math.max(FRAME, 1000 / speed);
  nextStep = performance.now() + interval;
  await forward(Math.round((speed * interval) / 1000));
  if (status !== "running" || performance.now() >= nextView) await show();
  await rest(0);
}

async function forward(count: number): Promise<void> {
  const watch = setInterval(
    () => (status === "running" || commands.length > 0) && run.interrupt(),
    2 * FRAME,
  );
  const halt = await run.forward(count, FRAME);
  clearInterval(watch);
  if (halt !== "counted") status = halt;
}

async function show(): Promise<void> {
  const start = performance.now();
  post({ kind: "view", view: await run.look(focus), status });
  nextView = start + VIEW_SHARE * (performance.now() - start);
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
