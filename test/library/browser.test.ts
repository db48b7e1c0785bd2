import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { openBrowser } from "../support/browser.js";
import { ROOT } from "../support/command.js";
import { read } from "../support/world.js";

test("the library runs all three languages in Chromium, and leaves the page its turns", async (context) => {
  const page = await (await openBrowser(context)).newPage();
  const { outputFiles } = buildSync({
    entryPoints: [`${ROOT}/dist/index.js`],
    bundle: true,
    globalName: "conatus",
    platform: "browser",
    write: false,
  });
  await page.addScriptTag({ content: outputFiles[0].text });
  const result = await page.evaluate(async (world) => {
    const files = { "w.lisp": world, "k.snepslog": "all(x)(Is_at(x, plaza) => Out(x))." };
    const society = globalThis.conatus.createSociety({ files, events: false });
    society.agent("busy", "!g. +!g <- !g.");
    society.action("pause", () => new Promise((resume) => setTimeout(resume, 10)));
    const agent = society.agent(
      "a",
      '{ include("w.lisp") } { include("k.snepslog") } +!g <- pause; .achieve(out(ag)).',
    );
    return [(await agent.achieve("g")).status, (await agent.ask("is_at(ag, Place)")).bindings];
  }, read("examples/worlds/guru.lisp"));
  expect(result).toEqual(["achieved", [{ Place: "plaza" }]]);
});
