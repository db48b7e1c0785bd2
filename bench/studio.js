// The studio with 1,000 agents, 10,000 beliefs and a million steps, in the `chromium` on the path.
/* global document, MutationObserver, KeyboardEvent, dispatchEvent, performance, requestAnimationFrame, window */
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "playwright-core";
import { conatus } from "./measure.js";

const STEPS = 1_000_000;
const STEPS_BACK = 200;

export async function benchmarkStudio() {
  const [node, ...args] = conatus("studio", "bench/studio/crowd.mas2j", "--port", "0", "--no-open");
  const server = spawn(node, args);
  const [address] = /http\S+/.exec(await once(server.stdout, "data"));
  const browser = await chromium.launch({
    executablePath: String(execSync("command -v chromium")).trim(),
  });
  try {
    await measureIn(await browser.newPage(), address);
  } finally {
    await browser.close();
    server.kill();
  }
}

async function measureIn(page, address) {
  page.setDefaultTimeout(120_000);
  await page.goto(address);
  await page.locator(".transport .paused").waitFor();
  await page.getByLabel("Speed").selectOption("Fastest");
  await page.evaluate(() => {
    window.step = () =>
      Number(document.querySelector(".position b").textContent.replace(/\D/g, ""));
    const frame = (last) => (now) => {
      window.longestFrame = Math.max(window.longestFrame ?? 0, now - last);
      requestAnimationFrame(frame(now));
    };
    requestAnimationFrame(frame(performance.now()));
  });
  const start = performance.now();
  await page.keyboard.press("F8");
  await page.waitForFunction((steps) => window.step() >= steps, STEPS, { polling: 50 });
  await page.keyboard.press("F8");
  await page.locator(".transport .paused").waitFor();
  const [steps, longestFrame] = await page.evaluate(() => [window.step(), window.longestFrame]);
  console.log(
    `${steps} steps in ${((performance.now() - start) / 1000).toFixed(1)} s; the longest frame took ${longestFrame.toFixed(0)} ms`,
  );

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

  const jumped = performance.now();
  await page.getByLabel("Timeline").fill(String(0.6 * STEPS));
  await page.waitForFunction((step) => window.step() === step, 0.6 * STEPS, { polling: 10 });
  const baseline = (performance.now() - jumped) / 0.6;
  console.log(
    `the baseline, a million steps played from the start: ${baseline.toFixed(0)} ms, ${(baseline / first).toFixed(0)} times the first step back`,
  );
}
