import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { openBrowser } from "../support/browser.js";
import { ROOT } from "../support/command.js";
import { read } from "../support/world.js";

test("the village game plays, and a new page goes on from a saved game", async (context) => {
  const { outputFiles } = buildSync({
    entryPoints: [`${ROOT}/examples/village/game.ts`],
    bundle: true,
    loader: { ".asl": "text" },
    write: false,
  });
  const page = await (await openBrowser(context)).newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  // Every request is answered here, so there is no server.
  await page.route("**/*", (route) =>
    route.request().url().endsWith("game.js")
      ? route.fulfill({ contentType: "text/javascript", body: outputFiles[0].text })
      : route.fulfill({ contentType: "text/html", body: read("examples/village/index.html") }),
  );
  const adaAfter = async (milliseconds) => {
    await page.clock.runFor(milliseconds);
    return page.getByText(/^Ada/).textContent();
  };
  const toggleRoad = (x, y) => page.locator("canvas").click({ position: { x, y } });

  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto("http://127.0.0.1/");
  expect(await adaAfter(500)).toMatch("to the field");
  await toggleRoad(100, 220);
  await toggleRoad(230, 80);
  expect(await adaAfter(2500)).toMatch("no way through");
  await page.getByRole("button", { name: "Save" }).click();

  await page.reload();
  expect(await adaAfter(100)).toMatch("to the field");
  await page.getByRole("button", { name: "Load" }).click();
  expect(await page.locator("output").textContent()).toMatch(/^Loaded at [23]\.\d s/);
  expect(await adaAfter(100)).toMatch("no way through");
  await toggleRoad(230, 80);
  expect(await adaAfter(2200)).toMatch("to the mill");
  expect(faults).toEqual([]);
});
