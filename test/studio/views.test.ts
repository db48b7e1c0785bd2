import { expect, test } from "vitest";
import { folderWith } from "../support/command.js";
import { LAPTOP, PHONE, serve, visit } from "../support/studio.js";

/** axe-core is slow, so it sees each view at only one of these. */
const SIZES = [LAPTOP, PHONE];

const boxesOf = (page, selector) =>
  page.$$eval(selector, (all) => all.map((each) => each.getBoundingClientRect().toJSON()));

test.for(SIZES)("Cooking's world, lookahead and charts at $width px", async (viewport, context) => {
  const address = `${await serve()}#example=cooking`;
  const { page, sees, tab, isAt, expectAccessible } = await visit(context, address, { viewport });
  const plots = page.locator(".plot");
  /** The middle of a step in the first chart, whose run has 40. */
  const atStep = async (step) => {
    const { width, height } = await plots.first().boundingBox();
    return { position: { x: (width * step) / 40, y: height / 2 } };
  };

  await tab("Trends");
  const [pane] = await boxesOf(page, ".trends");
  const charts = await boxesOf(page, ".trends figure");
  expect(charts).toHaveLength(7);
  for (const { right } of charts) expect(right).toBeLessThanOrEqual(pane.right);
  // A phone may have to scroll to the last.
  if (viewport === LAPTOP) expect(charts.at(-1).bottom).toBeLessThanOrEqual(pane.bottom);
  for (const { height } of await boxesOf(page, ".plot")) expect(height).toBeGreaterThan(40);
  await plots.first().hover(await atStep(30));
  await sees(".reading", /^Step 30: 248\.000000001$/);
  await plots.first().click(await atStep(30));
  await isAt(30);
  // A belief's number has the same digits in its chart as in the list.
  await sees(".reading", "Step 30: 5.500000001");
  await sees(".beliefs .added", "(IS_HUNGRY_TO_DEGREE AG 5.500000001)");
  await plots.first().click(await atStep(13));
  await isAt(13);
  await plots.first().press("ArrowLeft");
  await isAt(12);
  await plots.first().hover(await atStep(30));
  await sees(".reading", /^Step 30: 248\.000000001$/);
  if (viewport === LAPTOP) await expectAccessible();

  await tab("Lookahead");
  await sees(".tree .chosen", "(WALK HOME COMPANY PATH3)");
  const rows = await page.$$eval(".tree button .parts", (all) =>
    all.map(({ children }) => [...children].map((each) => Number(each.textContent))),
  );
  expect(rows[0]).toEqual([0, 0.75, 15.75, 16.5]);
  for (const [value, state, later, worth] of rows) expect(value + state + later).toBe(worth);
  for (const { right } of await boxesOf(page, ".tree .worth"))
    expect(right).toBeLessThanOrEqual(pane.right);
  await page.getByLabel("Search beliefs").fill("(");
  await sees(".mind .bar", /^(\d+) of \1 beliefs and \d+ gone/);
  if (viewport === PHONE) await expectAccessible();

  await tab("World");
  await sees("figcaption", /^What AG believesRAIN$/);
  if (viewport === PHONE) await expectAccessible();
});

test("a grid shows its goals, its cells' names and the walls that are not known", async (context) => {
  const { page, sees } = await visit(context, `${await serve()}#example=multiagent`);
  await sees(".legend li", "wall not known");
  const truth = page.getByLabel(/^The truth: a grid of 6 by 6.*goal of AG1/);
  for (const key of ["ArrowUp", "Shift+ArrowUp"]) await truth.press(key);
  await sees(".readout", "P1-1: wall (not known)");
});

test.for(SIZES)(
  "reasons lead to their message, step and line at $width px",
  async (viewport, context) => {
    const address = `${await serve()}#example=contract-net`;
    const { page, sees, isAt, runUntil, expectAccessible } = await visit(context, address, {
      viewport,
    });
    await page.keyboard.press("F10");
    await sees(".agenda h2", "Intention");
    if (viewport === LAPTOP) await expectAccessible();
    await runUntil("ended");
    await page.getByRole("button", { name: "ada has finished mend(roof)" }).click();
    const told = page.locator(".reasons li", { hasText: "Ada told me" }).locator(".links").first();
    await told.waitFor();
    expect((await page.getByRole("tab", { name: "Why" }).boundingBox()).y).toBeGreaterThan(0);
    await told.getByRole("button", { name: "contractor.asl:9" }).click();
    await sees(".cm-content", ".send(Manager, tell, done(Job))");
    await page.getByRole("button", { name: "step 35", exact: true }).click();
    await isAt(35);
    await told.getByRole("button", { name: "message" }).click();
    await isAt(34);
    await sees(".message[aria-current=true]:focus", "ada to manager: tell done(mend(roof))");
    if (viewport === PHONE) await expectAccessible();

    await page.keyboard.press("F10");
    await page.locator(".beliefs button", { hasText: "done(mend(roof))" }).click();
    await sees(".why .lead", "Ada told me");
    // The belief came in this very step, so the button stays here, and a step back is to the one before.
    await page.getByRole("button", { name: "Go to where it last changed" }).click();
    await page.keyboard.press("F7");
    await isAt(34);
    if (viewport === LAPTOP) await expectAccessible();
  },
);

test.for(SIZES)(
  "the conversation stays put while it is read, and pages, at $width px",
  async (viewport, context) => {
    const cwd = folderWith({
      "a.asl": "!count(0). +!count(N) <- .print(line, N); !!count(N + 1).",
    });
    const { page, sees, isAt, until } = await visit(context, await serve(["a.asl"], cwd), {
      viewport,
    });
    const log = page.getByLabel("Output");
    const topLine = () =>
      log.evaluate((list) => {
        const lines = [...list.querySelectorAll("[data-number]")];
        return lines.find((line) => line.offsetTop >= list.scrollTop).textContent;
      });
    const position = async () =>
      Number((await page.locator(".position b").textContent()).replaceAll(",", ""));
    const button = (name) => page.getByRole("button", { name, exact: true });
    const numbers = () =>
      page.$$eval("[data-number]", (all) => all.map(({ dataset }) => +dataset.number));
    const passes = (step) => expect.poll(position, { timeout: 20_000 }).toBeGreaterThan(step);

    // Each line takes two steps.
    await page.getByLabel("Speed").selectOption("1000");
    await page.keyboard.press("F8");
    await passes(1300);
    await log.evaluate((list) => (list.scrollTop -= 40));
    await button("Go to the latest").waitFor();
    const read = await topLine();
    await passes((await position()) + 700);
    await page.keyboard.press("F8");
    await until("paused");
    expect(await topLine()).toBe(read);

    const [first] = await numbers();
    await button("Earlier lines").click();
    await sees(".conversation li", new RegExp(`line${first - 300}$`));
    expect(await topLine()).toBe(`a line${first}`);
    await button("Later lines").click();
    await sees(".conversation li", new RegExp(`line${first + 599}$`));
    expect(await numbers()).toEqual(Array.from({ length: 600 }, (_, at) => first + at));

    await button("Go to the latest").click();
    await button("Later lines").waitFor({ state: "detached" });
    await expect.poll(async () => (await numbers()).length).toBe(300);
    const when = page.locator(".when").last();
    const goal = await when.getAttribute("data-step");
    await when.click();
    await isAt(goal);
  },
);
