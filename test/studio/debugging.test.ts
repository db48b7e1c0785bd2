import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/command.js";
import { LAPTOP, PHONE, serve, visit } from "../support/studio.js";

const COUNT = `n(0). limit(3).
!count.
// It counts.
@counting
+!count : n(N) & limit(L) & N < L <-
  .print(N);
  -+n(N + 1);
  !count.
+!count.
done.`;
const NUMBERS = Array.from({ length: 200 }, (_, at) => `d(${at}).`).join(" ");
const LONG = "d(A) & d(B) & d(C) & d(D) & A + B + C + D < 0";

/** The studio on these files, of which the first is run, with what a user does to debug. */
async function debug(context, files, viewport = LAPTOP) {
  const cwd = folderWith(files);
  const address = await serve([Object.keys(files)[0]], cwd);
  const studio = await visit(context, address, { viewport });
  const { page } = studio;
  const numbers = page.locator(".cm-lineNumbers .cm-gutterElement:visible");
  const dots = page.locator(".breakpoints .cm-gutterElement:visible");
  const marked = () =>
    dots.evaluateAll((all) =>
      all.flatMap((each, at) => (each.matches(".breakpoint") ? at + 1 : [])),
    );
  return {
    ...studio,
    cwd,
    click: (name) => page.getByRole("button", { name, exact: true }).click(),
    toggle: (line) => numbers.nth(line - 1).click(),
    hasBreakpoints: (lines) => expect.poll(marked, { timeout: 20_000 }).toEqual(lines),
    output: () => page.locator(".conversation li:not(.empty)").allTextContents(),
  };
}

test("a breakpoint goes where it can halt, follows its text, and halts before its line", async (context) => {
  const { page, sees, toggle, hasBreakpoints, runUntil, until, click, output, say } = await debug(
    context,
    { "a.asl": COUNT },
  );
  await toggle(10);
  await sees(".banner", "line 10 of a.asl has been removed");
  await toggle(3);
  await hasBreakpoints([5]);
  await toggle(7);
  await page.locator(".cm-content").focus();
  for (const key of ["Control+Home", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"])
    await page.keyboard.press(key);
  await hasBreakpoints([6, 8]);
  await page.reload();
  await hasBreakpoints([6, 8]);

  await runUntil("breakpoint");
  await sees(".current-line", "+!count : n(N)");
  await sees(".bindings", "L = 3");
  expect(await output()).toEqual([]);
  await click("Run");
  await sees(".current-line", "-+n(N + 1)");
  await page.getByRole("tab", { name: "AgentSpeak" }).click();
  await say("?n(X)");
  await sees(".conversation li", "X = 0");
  await until("breakpoint");

  await page.locator(".cm-line", { hasText: "-+n" }).click();
  await page.keyboard.press("Control+Shift+K");
  await hasBreakpoints([6]);
  await page.keyboard.press("Control+z");
  await hasBreakpoints([6, 8]);
});

test("a breakpoint follows its text through changes on disk, and outlasts its file's absence", async (context) => {
  const main = '{ include("b.asl") }';
  const { page, cwd, tab, sees, toggle, hasBreakpoints } = await debug(context, {
    "a.asl": main,
    "b.asl": COUNT,
  });
  await tab("b.asl");
  await toggle(7);
  writeFileSync(join(cwd, "b.asl"), `first.\n${COUNT}\nlast.`);
  await hasBreakpoints([8]);
  await tab("a.asl");
  await page.reload();
  await sees(".beliefs", "first");
  const longer = `+!new <- a;\n  b;\n  c.\nsecond.\n${COUNT}`;
  writeFileSync(join(cwd, "b.asl"), longer);
  await sees(".beliefs", "second");
  await tab("b.asl");
  await hasBreakpoints([11]);
  rmSync(join(cwd, "b.asl"));
  await sees(".problems .error", "b.asl");
  writeFileSync(join(cwd, "b.asl"), longer);
  await tab("b.asl");
  await hasBreakpoints([11]);
});

test("a long query pauses, and a stopped run keeps its past, answers, and runs again", async (context) => {
  const files = { "a.asl": `${NUMBERS}\n!g. +!g <- .print(begun); +ready.` };
  const { page, sees, until, runUntil, click, say, step, isAt, append, expectAccessible } =
    await debug(context, files, PHONE);
  await runUntil("ended");
  const last = await step();
  await page.getByRole("tab", { name: "AgentSpeak" }).click();
  await say(`?${LONG}`);
  await click("Pause");
  await until("paused");
  await click("Stop");
  await until("stopped");
  await append("\nedited.");
  await say("?ready");
  await sees(".conversation li:last-child", "yes");
  await click("Step back");
  await isAt(last - 1);
  await page.getByLabel("Timeline").press("End");
  await until("stopped");
  await page.locator(".cm-content").press("Control+z");
  await click("Rerun");
  await until("ended");
  expect(await page.locator(".said").count()).toBe(0);
  await expectAccessible();
});

test("a query that never yields is paused before its step", async (context) => {
  const files = { "a.asl": `${NUMBERS}\n!g. +!g <- .print(begun); .print(.count(${LONG})).` };
  const { until, runUntil, click, output, isAt } = await debug(context, files);
  await click("Step");
  await isAt(1);
  await runUntil("running");
  await click("Pause");
  await until("paused");
  await isAt(1);
  expect(await output()).toEqual(["a begun"]);
});

test("a module that never yields is stopped, and the steps before it are kept", async (context) => {
  const { page, sees, until, runUntil, click, isAt, output } = await debug(context, {
    "p.mas2j": "MAS p { environment: E agents: a; }",
    "a.asl": "!g. +!g <- look; ?seen(X); .print(X); spin.",
    "E.js": `export default { act({ name }, world) {
      if (name === "spin") for (console.log("spinning"); ; );
      console.log("looking");
      world.percepts().add("seen", 41);
    } };`,
  });
  await Promise.all([
    page.waitForEvent("console", (message) => message.text() === "spinning"),
    runUntil("running"),
  ]);
  await click("Stop");
  await until("stopped");
  expect(await output()).toEqual(["look", "looking", "a 41"]);
  await sees(".beliefs", "seen(41)");
  await page.getByLabel("Timeline").press("Home");
  await isAt(0);
  await sees(".beliefs", "It believes nothing yet");
});

test("a run goes on from an earlier step with another belief and an edited plan, beside the first", async (context) => {
  const { page, sees, until, runUntil, click, isAt, output, expectAccessible } = await debug(
    context,
    { "a.asl": COUNT },
  );
  await runUntil("ended");
  for (const key of ["Home", "ArrowRight"]) await page.getByLabel("Timeline").press(key);
  await isAt(1);
  await page.locator(".cm-content").fill(COUNT.replace(".print(N)", ".print(is(N))"));
  await click("Fork or compare");
  await page.getByLabel("Drop a belief").fill("limit(2)");
  await page.getByLabel("Add a belief").fill("limit(4)");
  await click("Fork");
  await sees(".refusal", "does not believe limit(2)");
  await expectAccessible();
  await page.getByLabel("Drop a belief").fill("limit(3)");
  await click("Fork");
  await sees(".run:last-child .only", "limit(4)");
  await click("Run");
  await until("ended");
  const [first, fork] = await page.locator(".run .output").allTextContents();
  expect(first).toMatch(/a 0.*part here.*a 1.*a 2$/);
  expect(fork).toMatch(/a 0.*part here.*a is\(1\).*a is\(3\)$/);
  expect(await page.locator(".run .chip").allTextContents()).toEqual([
    "Ended at step 10",
    "Ended at step 13",
  ]);
  await click("Keep the left");
  await sees(".transport .chip", "Edited");
  await expect.poll(output).toEqual(["a 0", "a 1", "a 2"]);
  for (const name of ["Files", "Delete a.asl", "Delete", "Fork or compare"]) await click(name);
  await sees(".forking", "Only edits within an .asl file");
});

test("two searches of Hanoi are compared, and each says when it is solved", async (context) => {
  const address = `${await serve()}#example=hanoi`;
  const { page, sees, runUntil, isAt, expectAccessible } = await visit(context, address, {
    viewport: PHONE,
  });
  await runUntil("ended");
  await sees(".transport .chip", "Solved at step 7");
  await page.getByLabel("Fork or compare").click();
  await sees("main > .column", "Go on differently from step 7");
  await page.getByLabel("Other search").selectOption("deep");
  await page.getByRole("button", { name: "Compare", exact: true }).click();
  await sees("[aria-label='Seed 1, deep search'] .chip", "Solved at step 7");
  await page.keyboard.press("F7");
  await isAt(6);
  expect(await page.locator(".run .board[aria-label$='at step 6']").count()).toBe(2);
  expect((await page.locator(".run .board").first().boundingBox()).height).toBeGreaterThan(100);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.width);
  await expectAccessible();
});
