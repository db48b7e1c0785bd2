import axe from "axe-core";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { openBrowser } from "./browser.js";
import { BIN, ROOT } from "./command.js";

export const LAPTOP = { width: 1366, height: 680 };
export const PHONE = { width: 390, height: 844 };

/** Starts `conatus studio` for as long as the test lasts. Returns its address. */
export async function serve(args = [], cwd = ROOT) {
  const server = spawn(process.execPath, [BIN, "studio", ...args, "--port", "0", "--no-open"], {
    cwd,
  });
  onTestFinished(() => void server.kill());
  return /http\S+/.exec(await once(server.stdout, "data"))[0];
}

/** A page, and what a user does with it. The test fails on a console error, or a request to another site. */
export async function visit(
  context,
  address,
  { state = "paused", viewport = LAPTOP, profile } = {},
) {
  const page = await (profile ?? (await openBrowser(context, { viewport }))).newPage();
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "request",
    (request) =>
      /^http:\/\/127\.0\.0\.1|^(data|blob):/.test(request.url()) || faults.push(request.url()),
  );
  onTestFinished(() => expect(faults).toEqual([]));
  const until = (state) => page.locator(`.transport .chip.${state}`).waitFor();
  const sees = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
  await page.goto(address);
  await until(state);
  return {
    page,
    until,
    sees,
    step: async () => Number(await page.locator(".position b").textContent()),
    isAt: (step) => sees(".position b", new RegExp(`^${step}$`)),
    tab: (name) => page.getByRole("tab", { name, exact: true }).click(),
    async runUntil(state) {
      await page.getByLabel("Speed").selectOption("Fastest");
      await page.keyboard.press("F8");
      await until(state);
    },
    /** Fails on whatever axe-core finds in the page as it is now, in either theme. */
    async expectAccessible() {
      if (!(await page.evaluate("window.axe !== undefined"))) await page.evaluate(axe.source);
      for (const colorScheme of ["dark", "light"]) {
        await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
        const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
        const found = violations.flatMap(({ id, nodes }) =>
          nodes.map(({ html }) => `${id}: ${html}`),
        );
        expect(found, colorScheme).toEqual([]);
      }
    },
    async say(text) {
      await page.getByLabel(/^Say to/).fill(text);
      await page.keyboard.press("Enter");
    },
    async append(text) {
      await page.locator(".cm-content").focus();
      await page.keyboard.press("Control+End");
      await page.keyboard.insertText(text);
    },
  };
}
