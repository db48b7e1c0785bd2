// The studio in the `chromium` on the path: a million steps of 1,000 agents, and 200 agents at play on a grid.
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "playwright-core";
import { conatus } from "./measure.js";

const STEPS = 1_000_000;
const STEPS_BACK = 200;
const SECONDS_OF_PLAY = 20;

export async function benchmarkStudio() {
  await withStudio("crowd", measureCrowd);
}

export async function benchmarkPictures() {
  for (const name of ["rounds", "timed", "staggered"]) {
    console.log(`${name}:`);
    await withStudio(name, measurePlay);
  }
}

async function withStudio(name, measure) {
  const [node, ...args] = conatus(
    "studio",
    `bench/studio/${name}.mas2j`,
    "--port",
    "0",
    "--no-open",
  );
  const server = spawn(node, args);
  const [address] = /http\S+/.exec(await once(server.stdout, "data"));
  const browser = await chromium.launch({
    executablePath: String(execSync("command -v chromium")).trim(),
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.goto(address);
    await page.locator(".transport .paused").waitFor();
    await page.evaluate(watchPage);
    await measure(page);
  } finally {
    await browser.close();
    server.kill();
  }
}

/** It runs in the page. */
function watchPage() {
  const counter = document.querySelector(".position b");
  window.step = () => Number(counter.textContent.replace(/\D/g, ""));
  window.seen = { views: 0, frames: 0, longestFrame: 0 };
  new MutationObserver(() => window.seen.views++).observe(counter, {
    characterData: true,
    subtree: true,
  });
  const frame = (last) => (now) => {
    window.seen.frames++;
    window.seen.longestFrame = Math.max(window.seen.longestFrame, now - last);
    requestAnimationFrame(frame(now));
  };
  requestAnimationFrame(frame(performance.now()));
}

async function pause(page) {
  await page.keyboard.press("F8");
  await page.locator(".transport .paused").waitFor();
}

async function measurePlay(page) {
  await page.keyboard.press("F8");
  await page.waitForTimeout(1000 * SECONDS_OF_PLAY);
  const { views, frames, longestFrame } = await page.evaluate(() => window.seen);
  const clock = Number(
    (await page.locator(".position .muted").textContent()).replace(/[^\d.]/g, ""),
  );
  await pause(page);
  const rate = (count) => (count / SECONDS_OF_PLAY).toFixed(1);
  console.log(
    `${rate(views)} views and ${rate(frames)} frames a second, at ${rate(clock / 10)}% of real time; the longest frame took ${longestFrame.toFixed(0)} ms`,
  );
  await stepBack(page);
}

/** Returns the milliseconds that the first step took. */
async function stepBack(page) {
  /** Milliseconds from a key until the page shows another step. */
  const press = (key) =>
    page.evaluate(async (key) => {
      const start = performance.now();
      const shown = new Promise((resolve) =>
        new MutationObserver(resolve).observe(document.querySelector(".position b"), {
          characterData: true,
          subtree: true,
        }),
      );
      dispatchEvent(new KeyboardEvent("keydown", { key }));
      await shown;
      return performance.now() - start;
    }, key);
  const times = [];
  for (let count = 0; count < STEPS_BACK; count++) times.push(await press("F7"));
  const [first, sorted] = [times[0], times.toSorted((a, b) => a - b)];
  console.log(
    `${STEPS_BACK} steps back with no pause: the first ${first.toFixed(0)} ms, the median ${sorted[STEPS_BACK / 2].toFixed(0)} ms, the slowest ${sorted.at(-1).toFixed(0)} ms`,
  );
  return first;
}

async function measureCrowd(page) {
  await page.getByLabel("Speed").selectOption("Fastest");
  const start = performance.now();
  await page.keyboard.press("F8");
  await page.waitForFunction((steps) => window.step() >= steps, STEPS, { polling: 50 });
  await pause(page);
  const [steps, longestFrame] = await page.evaluate(() => [
    window.step(),
    window.seen.longestFrame,
  ]);
  console.log(
    `${steps} steps in ${((performance.now() - start) / 1000).toFixed(1)} s; the longest frame took ${longestFrame.toFixed(0)} ms`,
  );
  const first = await stepBack(page);
  const jumped = performance.now();
  await page.getByLabel("Timeline").fill(String(0.6 * STEPS));
  await page.waitForFunction((step) => window.step() === step, 0.6 * STEPS, { polling: 10 });
  const baseline = (performance.now() - jumped) / 0.6;
  console.log(
    `the baseline, a million steps played from the start: ${baseline.toFixed(0)} ms, ${(baseline / first).toFixed(0)} times the first step back`,
  );
}
