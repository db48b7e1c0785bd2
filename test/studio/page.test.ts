import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { conatus, folderWith, ROOT } from "../support/command.js";
import { serve, visit } from "../support/studio.js";

const PROJECT = {
  "p.mas2j": 'MAS p { environment: lab.Lamp agents: a; aslSourcePath: "agents"; }',
  "agents/a.asl": '{ include("shared.asl") }\n!g.\n+!g <-\n  press;\n  ?lit(N);\n  .print(N).\n',
  "agents/shared.asl": "shared(1).",
  "lab/Lamp.ts":
    'import { level } from "./level.js";\nexport default { act(_: unknown, world: any) { world.percepts().add("lit", level); } };',
  "lab/level.ts": "export const level: number = 41;",
};

test.for([
  ["household", "It recharges.", "Where are you?", /I am at the/, "+!g <- .print(."],
  ["guru", "STEP TAKEN: (EAT", "Where is the guru?", /guru is at the grove/, "(setq x"],
  ["blocks", "On(C,A)", "Is A a block?", /^Yes/, "Block(D."],
  [
    "blocks-in-english",
    "Now doing: Put A on the table.",
    "Is A a support?",
    /^Yes/,
    "Block the is.",
  ],
])(
  "%s: run, ask, step back, and see a syntax error marked",
  async ([id, output, question, answer, mistake], context) => {
    const { page, sees, step, isAt, until, say, append, runUntil } = await visit(
      context,
      `${await serve()}#example=${id}`,
    );
    await page.locator("[class^=token-]").first().waitFor();
    await page.getByRole("tab", { name: "World", exact: true }).waitFor();
    if (id === "guru") {
      await page.getByRole("button", { name: "Run" }).click();
      await sees(".position b", /^([2-9]|\d\d+)$/);
      await page.getByRole("button", { name: "Pause" }).click();
      await until("paused");
    } else await runUntil("ended");
    await sees(".conversation li", output);
    const before = await step();
    await say(question);
    await isAt(before + 1);
    await sees(".conversation li:last-child", answer);
    await page.getByLabel("Step back").click();
    await isAt(before);
    expect(await page.locator(".said").count()).toBe(0);
    await page.keyboard.press("F7");
    await isAt(before - 1);
    await append(`\n${mistake}`);
    await page.locator(".cm-lintRange-error, .cm-lintPoint-error").first().waitFor();
    await sees(".problems .error", /:\d+/);
  },
);

test("a click answers why, and the views can be reached by the keyboard", async (context) => {
  const { page, sees, tab, runUntil, isAt } = await visit(context, await serve());
  await runUntil("ended");
  await page.locator(".conversation .action button", { hasText: "go(pantry" }).first().click();
  await sees(".why .lead", /^I (went|did go).* because /);
  await page.getByLabel("Search beliefs").fill("passage hall pantry");
  await sees(".bar", "2 of");
  for (const key of ["Tab", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await sees(".supports .root", "passage(pantry,hall)");
  await page.getByRole("button", { name: "Go to where it last changed" }).click();
  await isAt(0);
  await page.getByLabel("Timeline").press("End");
  await tab("Intentions");
  for (const selector of [".tree .chosen", ".message", ".trends .plot"]) {
    await page.keyboard.press("ArrowRight");
    await page.locator(selector).first().waitFor();
  }
});

test("a project runs with its includes and TypeScript, halts at a breakpoint, and reloads", async (context) => {
  const cwd = folderWith(PROJECT);
  const { page, sees, runUntil, isAt } = await visit(context, await serve(["p.mas2j"], cwd));
  await sees(".beliefs", "shared(1)");
  await page.locator(".cm-lineNumbers .cm-gutterElement", { hasText: /^6$/ }).click();
  await runUntil("breakpoint");
  await sees(".current-line", ".print(N)");
  await sees(".bindings", "N = 41");
  writeFileSync(join(cwd, "lab/level.ts"), "export const level = 42;");
  await isAt(0);
  await runUntil("breakpoint");
  await sees(".bindings", "N = 42");
});

test("a recording replays with none of its files, and says where an edit parts from it", async (context) => {
  const tape = join(folderWith(), "run.jsonl");
  conatus(["run", "p.mas2j", "--record", tape], { cwd: folderWith(PROJECT) });
  const { page, sees, runUntil } = await visit(context, await serve([tape]));
  await runUntil("ended");
  await sees(".conversation li:last-child", "41");
  await page.locator(".cm-content").fill("!g. +!g <- press; .print(other).");
  await runUntil("ended");
  await sees(".conversation .error", "the replay parts from the recording");
});

test("the static site runs examples of each kind, from a folder of any plain server", async (context) => {
  const site = createServer(({ url }, response) => {
    const path = url
      .replace(/^\/folder\/$/, "/folder/index.html")
      .replace("/folder", "dist/studio");
    const type = {
      html: "text/html",
      js: "text/javascript",
      css: "text/css",
      svg: "image/svg+xml",
    }[path.split(".").at(-1)];
    response.writeHead(200, type && { "Content-Type": type }).end(readFileSync(join(ROOT, path)));
  }).listen(0, "127.0.0.1");
  context.onTestFinished(() => void site.close());
  await new Promise((resolve) => site.on("listening", resolve));
  const { page, isAt, until } = await visit(
    context,
    `http://127.0.0.1:${site.address().port}/folder/`,
  );
  // The debugger's own tests run them all. These have modules, or are in languages that no other page test has.
  const examples = JSON.parse(readFileSync(join(ROOT, "examples/index.json"), "utf8"));
  const ids = ["gatherers", "segregation", "market", "beer", "courier"];
  for (const { title } of ids.map((id) => examples.find((each) => each.id === id))) {
    await page.getByLabel("Program").selectOption({ label: title });
    await page.waitForFunction((title) => document.title.startsWith(`${title} ·`), title);
    await until("paused");
    for (let count = 0; count < 3; count++) await page.keyboard.press("F10");
    await isAt(3);
    expect(await page.locator(".error").count(), title).toBe(0);
  }
});

test("a picture plays, is read by the keyboard, and a click in it chooses an agent", async (context) => {
  const cwd = folderWith({
    "p.mas2j": "MAS p { environment: Mars agents: r1; r2; }",
    "r1.asl": "garbage(1, 1). !g. +!g <- next; next.",
    "r2.asl": "",
    "Mars.js": `export default {
      init(world) {
        const grid = world.createGrid({ width: 7, height: 7, layers: { garbage: { color: "#00ff00" } } });
        grid.put("garbage", { x: 6, y: 6 });
        grid.place("r1", { x: 0, y: 0 });
        grid.place("r2", { x: 3, y: 3 });
      },
      act: (_, { grid }) => grid.move("r1", { x: grid.cellOf("r1").x + 1, y: 0 }),
    };`,
  });
  const { page, sees, until } = await visit(context, await serve(["p.mas2j"], cwd));
  expect(await page.getByLabel("Speed").inputValue()).toBe("watch");
  await page.keyboard.press("F8");
  await until("ended");
  const truth = page.getByLabel(/^The truth: a grid of 7 by 7.*r1.* at 2, 0; garbage.* at 6, 6/);
  await page.getByLabel(/^What r1 believes: .*garbage \(not so\) at 1, 1/).waitFor();
  const greenPixels = await truth
    .locator("canvas")
    .first()
    .evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xff00ff00).length;
    });
  expect(greenPixels).toBeGreaterThan(100);
  await truth.click();
  await sees("figcaption", "What r2 believes");
  for (const key of ["ArrowLeft", "Shift+ArrowUp"]) await page.keyboard.press(key);
  await sees(".readout", "2, 0: r1");
  await page.keyboard.press("Enter");
  await sees("figcaption", "What r1 believes");
});

test("a module's error names its line, and a fork with an edited plan gives no warning", async (context) => {
  const cwd = folderWith({
    "p.mas2j": "MAS p { environment: Desk agents: a; }",
    "a.asl": "!g. +!g <- press. -!g <- .print(old).",
    "Desk.ts":
      "type Desk = { books: string[] };\nexport default {\n  act: () => ({} as Desk).books.length,\n};\nconsole.log('shelves', new Map([[1, {}]]));",
  });
  const { page, sees, runUntil, isAt, until } = await visit(context, await serve(["p.mas2j"], cwd));
  await runUntil("ended");
  await sees(".conversation .warning", "thrown at Desk.ts:3");
  await sees(".conversation li", "shelves [[1,{}]]");
  for (const key of ["Home", "ArrowRight"]) await page.getByLabel("Timeline").press(key);
  await isAt(1);
  await page.locator(".cm-content").fill("!g. +!g <- press. -!g <- .print(new).");
  for (const name of ["Fork or compare", "Fork"])
    await page.getByRole("button", { name, exact: true }).click();
  await sees(".run", "with a.asl edited");
  for (const name of ["Run", "Rerun"]) {
    await page.getByRole("button", { name, exact: true }).click();
    await until("ended");
    await sees(".run:last-child .parting", "new");
  }
});

test("a new line of AgentSpeak is indented as its plan is", async (context) => {
  const { page } = await visit(context, `${await serve()}#new=agent.asl`);
  const lines = [
    "@first",
    "+!a <-",
    "  b;",
    "  if (c) {",
    "    d;",
    "    e",
    "  };",
    "  f.",
    "+!b <- c;",
    "       d.",
    "c :-",
    "  d &",
    "  e.",
  ];
  await page.locator(".cm-content").pressSequentially(lines.map((line) => line.trim()).join("\n"));
  expect(await page.locator(".cm-line").allTextContents()).toEqual(lines);
});
