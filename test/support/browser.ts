import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The path of a program that tests need. Outside CI, a test that lacks it is skipped with this advice. */
export function needed(program, { skip }) {
  const path = [...process.env.PATH.split(delimiter), "/usr/sbin"]
    .map((folder) => join(folder, program))
    .find(existsSync);
  const advice = `${program} is not on the PATH; on Debian, run: apt-get install ${program}`;
  if (!path && process.env.CI) throw new Error(advice);
  return path ?? skip(advice);
}

let browser;

/** A browser profile of the test's own. Each worker starts one Chromium, which ends when the worker does. */
export async function openBrowser(context, options = {}) {
  const executablePath = needed("chromium-headless-shell", context);
  const profile = await (
    await (browser ??= chromium.launch({ executablePath }))
  ).newContext(options);
  context.onTestFinished(() => profile.close());
  return profile;
}
