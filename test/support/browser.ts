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

export async function openBrowser(context) {
  const browser = await chromium.launch({ executablePath: needed("chromium", context) });
  context.onTestFinished(() => browser.close());
  return browser;
}
