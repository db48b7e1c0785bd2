import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { openBrowser } from "../support/browser.js";
import { ROOT } from "../support/command.js";
import { read } from "../support/world.js";

/** A page that has an entry point's names in `conatus`. */
async function pageWith(entry, context) {
  const page = await (await openBrowser(context)).newPage();
  const { outputFiles } = buildSync({
    entryPoints: [`${ROOT}/dist/${entry}.js`],
    bundle: true,
    globalName: "conatus",
    platform: "browser",
    write: false,
  });
  await page.addScriptTag({ content: outputFiles[0].text });
  return page;
}

test("conatus/pddl plans in Chromium", async (context) => {
  const page = await pageWith("entries/pddl", context);
  const texts = ["domain", "post"].map((name) => read(`examples/planning/${name}.pddl`));
  const result = await page.evaluate((given) => globalThis.conatus.plan(...given), texts);
  expect(result).toMatchObject({ status: "found", cost: 10 });
});

test("the library runs all three languages in Chromium, and leaves the page its turns", async (context) => {
  const page = await pageWith("index", context);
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
