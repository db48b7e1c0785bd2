import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { compressToEncodedURIComponent } from "lz-string";
import { expect, test } from "vitest";
import { conatus, folderWith, ROOT } from "../support/command.js";
import { LAPTOP, PHONE, serve, visit } from "../support/studio.js";

const LAMP = {
  "p.mas2j": "MAS p { environment: Lamp agents: a; }",
  "a.asl": '\uFEFF{ include("lib/common.asl") }\r\n!g.\r\n+!g <- press; ?lit(N); .print(N).\r\n',
  "lib/common.asl": "common(1).\r\n",
  "Lamp.ts":
    'import { level } from "./lib/level.js";\nexport default { act(_: unknown, world: any) { world.percepts().add("lit", level); } };',
  "lib/level.ts": "export const level: number = 41;",
};

/** A visit, with what a user does to a project. */
async function studio(...given) {
  const user = await visit(...given);
  const { page } = user;
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  return {
    ...user,
    press,
    async answer(action, text) {
      if (text) await page.getByRole("dialog").getByLabel("Name").fill(text);
      await page.getByRole("dialog").getByRole("button", { name: action }).click();
    },
    async open(paths) {
      const [before, isFolder] = [page.url(), typeof paths === "string"];
      await page.locator("input[type=file]").nth(Number(isFolder)).setInputFiles(paths);
      await page.waitForURL((url) => url.href !== before);
    },
    async downloaded(button) {
      const [download] = await Promise.all([page.waitForEvent("download"), press(button)]);
      return readFileSync(await download.path());
    },
    async link() {
      await press("Share");
      const link = await page.getByLabel("Link", { exact: true }).inputValue();
      await press("Done");
      return link;
    },
    async reload(address) {
      address ??= await page.evaluate("location.href");
      await page.goto("about:blank");
      await page.goto(address);
      await page.locator("[role=tab]").first().waitFor();
    },
  };
}

test.for([LAPTOP, PHONE])(
  "a project is written, kept and downloaded, at a width of $width",
  async (viewport, context) => {
    const user = await studio(context, await serve(), { viewport });
    const { page, press, answer, append, sees, tab } = user;
    expect(await page.evaluate("[scrollY, document.documentElement.scrollWidth]")).toEqual([
      0,
      viewport.width,
    ]);
    await page.getByLabel("Program").selectOption("new=project.mas2j");
    await tab("bob.asl");
    await append('{ include("lib/common.asl") }');
    await press("New file");
    await answer("Add", "Bob.asl");
    await sees("dialog .fault", "has bob.asl already");
    await answer("Add", ".lib/common.asl");
    await sees("dialog .fault", "is left out");
    await user.until("failed");
    await user.expectAccessible();
    await answer("Add", "lib/comon.asl");
    await page.keyboard.type("common(1).");
    await press("Files");
    await press("Rename lib/comon.asl");
    await answer("Rename", "lib/common.asl");
    await press("Rename the project");
    await answer("Rename", "Greeters");
    await tab("bob.asl");
    await page.locator(".cm-lineNumbers .cm-gutterElement", { hasText: /^2$/ }).click();
    await page.locator(".cm-content").press("Control+f");
    await user.expectAccessible();
    await press("Light or dark");

    await user.reload();
    expect(await page.title()).toMatch(/^Greeters/);
    expect(await page.evaluate("document.documentElement.style.colorScheme")).toBe("dark");
    await user.runUntil("breakpoint");
    await sees(".beliefs", "common(1)");
    await press("Restart");
    await user.until("paused");
    await sees("[role=tab][aria-selected=true]", "bob.asl");
    await press("Files");
    await press("Delete ann.asl");
    await answer("Delete");
    const files = unzipSync(await user.downloaded("Download the project"));
    expect(Object.keys(files).sort()).toEqual(["bob.asl", "lib/common.asl", "project.mas2j"]);
    await press("Delete the project");
    await answer("Delete");
    await page.waitForFunction(() => document.title.startsWith("Household"));
    expect(await page.getByRole("option", { name: "Greeters" }).count()).toBe(0);
  },
);

test("an opened folder runs its modules once allowed, and is downloaded as it came", async (context) => {
  const user = await studio(context, await serve());
  const { page, press, sees, tab, append } = user;
  await user.open(folderWith({ ...LAMP, "photo.png": "", "node_modules/x/y.js": "" }));
  await sees(".banner", "Left out: ");
  await sees(".conversation .error", "have not been allowed to run");
  await sees(".transport .chip", "Not allowed yet");
  await press("Allow it to run");
  await tab("lib/level.ts");
  await page.locator(".cm-content").fill("export const level = (42;");
  await sees(".problems .error", "level.ts:1");
  await page.locator(".cm-content").fill("export const level = 42;");
  await tab("a.asl");
  await append("more.\n");
  await user.reload();
  await user.runUntil("ended");
  await sees(".conversation li", "42");
  expect(await page.locator(".banner").count()).toBe(0);
  expect(String(await user.downloaded("Download this file"))).toBe(`${LAMP["a.asl"]}more.\r\n`);

  await press("Files");
  const zip = await user.downloaded("Download the project");
  expect(strFromU8(unzipSync(zip)["lib/common.asl"])).toBe(LAMP["lib/common.asl"]);
  await user.open([{ name: "lamp.zip", mimeType: "application/zip", buffer: zip }]);
  await sees(".cm-content", "more.");
});

test("files that are opened one by one find their folders, and are no earlier files of the same names", async (context) => {
  const { page, open, sees, append, press, answer } = await studio(context, await serve());
  const [one, other] = ["one.", "other."].map((fact) =>
    folderWith({ "main.asl": `{ include("lib/common.asl") } ${fact}`, "common.asl": "common." }),
  );
  await open([join(one, "main.asl"), join(one, "common.asl")]);
  await append(" edited.");
  await sees(".beliefs", /common.*edited/);
  await open([join(other, "main.asl"), join(other, "common.asl")]);
  await sees(".beliefs", "other");
  expect(await page.locator(".cm-content").textContent()).not.toContain("edited");
  await press("Files");
  await press("Delete the project");
  await page.goBack();
  await sees(".cm-content", "edited");
  expect(await page.getByRole("dialog").count()).toBe(0);
  await press("Undo all edits to this file");
  await answer("Cancel");
  await sees(".cm-content", "edited");
});

test("a change on disk is followed after Share, and overwrites no edit", async (context) => {
  const cwd = folderWith({ "a.asl": "first.\r\n" });
  const { sees, append, press, link, reload, downloaded } = await studio(
    context,
    await serve(["a.asl"], cwd),
  );
  await link();
  await append("mine.");
  await reload();
  await sees(".beliefs", "mine");
  expect(String(await downloaded("Download this file"))).toBe("first.\r\nmine.");
  writeFileSync(join(cwd, "a.asl"), "theirs.");
  await sees(".banner", "has changed");
  await sees(".cm-content", "mine.");
  await press("Take the new one");
  await sees(".beliefs", "theirs");
  await append(" more.");
  rmSync(join(cwd, "a.asl"));
  await sees(".banner", "only in the browser");
  await sees(".cm-content", "theirs. more.");
});

test("a link's text stays text, and its modules wait to be allowed", async (context) => {
  const address = await serve();
  const markup = "<img src=x onerror=alert(1)>";
  const { page, sees, append, link, reload, runUntil } = await studio(context, address);
  await append(`\nnote("${markup}").`);
  const shared = await link();
  await page.evaluate(() => localStorage.clear());
  await reload(shared);
  await sees(".beliefs", markup);
  await runUntil("ended");
  await sees(".conversation li", "It recharges.");

  const texts = {
    "p.mas2j": "MAS p { environment: House agents: a; }",
    "a.asl": "",
    "House.js": '}; console.error("it ran"); {',
  };
  const forged = { example: "household", paths: ["p.mas2j"], texts, options: {}, isTrusted: true };
  const code = encodeURIComponent(compressToEncodedURIComponent(JSON.stringify(forged)));
  await page.goto(`${address}#program=${code}`);
  await sees(".conversation .error", "have not been allowed to run");
  await page.goto(shared.slice(0, -40));
  await sees(".banner", "damaged or cut short");
});

test("an opened recording survives a reload, and its link runs with no module", async (context) => {
  const tape = join(folderWith(), "run.jsonl");
  conatus(["run", "p.mas2j", "--record", tape], { cwd: folderWith(LAMP) });
  const { sees, open, link, reload, runUntil, until } = await studio(context, await serve());
  await open([tape]);
  await reload();
  await sees(".toolbar .chip", "Recording");
  await reload(await link());
  await until("paused");
  await runUntil("ended");
  await sees(".conversation li:last-child", "41");
});

test("full storage is reported until there is room", async (context) => {
  const { page, sees, append, reload } = await studio(context, await serve());
  await page.evaluate(() => {
    for (let size = 2 ** 23, count = 0; size >= 1;)
      try {
        localStorage.setItem(`other ${count++}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
  });
  await append("\none.");
  await sees(".banner", "not keeping your edits");
  await page.evaluate(() => localStorage.clear());
  await append(" two.");
  await page.locator(".banner").waitFor({ state: "detached" });
  await reload();
  await sees(".beliefs", "two");
});

test("links and saved edits by version 0.1.0 open", async (context) => {
  const fixture = readFileSync(join(ROOT, "test/fixtures/0.1.0/studio.json"), "utf8");
  const { link, storage } = JSON.parse(fixture);
  const address = await serve();
  const { page, sees, reload, runUntil } = await studio(context, address + link);
  await sees(".beliefs", "since 0.1.0");
  await runUntil("ended");
  await sees(".conversation li", "It recharges.");

  const edit = (name, text) => JSON.stringify([[name, { base: "", text }]]);
  await page.evaluate((items) => Object.assign(localStorage, items), {
    ...storage,
    "conatus:new:agent.asl": edit("agent.asl", "begun."),
    [`conatus:link:${new URLSearchParams(link.slice(1)).get("program")}`]: edit(
      "household/robot.asl",
      "linked.",
    ),
  });
  await reload(`${address}#example=household`);
  await sees(".beliefs", "since 0.1.0");
  for (const [label, belief] of [
    ["agent.asl", "begun"],
    ["Household robot, from a link", "linked"],
  ]) {
    await page.getByLabel("Program").selectOption({ label });
    await sees(".beliefs", belief);
  }
});

const LENGTH = process.env.PROPERTY_RUNS ? 24 : 8;
const ACTIONS = fc.record({
  tab: fc.nat(1),
  file: fc.constantFrom("a.asl", "b.asl"),
  kind: fc.constantFrom(..."type type type type reload share follow open join".split(" ")),
});

test.for(
  fc
    .sample(fc.array(ACTIONS, { minLength: LENGTH, maxLength: LENGTH }), {
      seed: 2,
      numRuns: Number(process.env.PROPERTY_RUNS ?? 1),
    })
    .map((each) => [each]),
)(
  "random edits, reloads, opens and shares in two tabs lose nothing: run %#",
  async ([actions], context) => {
    const given = { "a.asl": "a.", "b.asl": "b." };
    const cwd = folderWith(given);
    const address = await serve(Object.keys(given), cwd);
    const first = await studio(context, address);
    const tabs = [first, await studio(context, address, { profile: first.page.context() })];
    const projects = [{ address, texts: { ...given } }];
    const shown = [projects[0], projects[0]];
    const expectFile = async (user, { texts }, name) => {
      await user.tab(name);
      await expect
        .poll(() => user.page.locator(".cm-content").textContent(), { timeout: 20_000 })
        .toBe(texts[name]);
    };
    const begin = (at, texts) =>
      projects.push((shown[at] = { address: tabs[at].page.url(), texts: { ...texts } }));
    for (const [count, { tab: at, file, kind }] of actions.entries()) {
      const [user, project] = [tabs[at], shown[at]];
      await expectFile(user, project, file);
      if (kind === "type") {
        await user.append(` n${count}.`);
        project.texts[file] += ` n${count}.`;
        project.address = await user.page.evaluate("location.href");
      } else if (kind === "reload") await user.reload();
      else if (kind === "share") await user.link();
      else if (kind === "follow") {
        await user.reload(await user.link());
        begin(at, project.texts);
      } else if (kind === "open") {
        await user.open(Object.keys(given).map((name) => join(cwd, name)));
        begin(at, given);
      } else {
        const other = shown[1 - at];
        await user.reload(other.address);
        // Until it is edited, a link opens a project of its own each time.
        if (other.address.includes("#program=")) begin(at, other.texts);
        else shown[at] = other;
      }
    }
    await tabs[1].page.close();
    for (const project of projects) {
      await first.reload(project.address);
      for (const name of Object.keys(given)) await expectFile(first, project, name);
    }
  },
);

test("keys stay in their file while another tab renames it, deletes it, or deletes the project", async (context) => {
  const typist = await studio(context, `${await serve()}#new=project.mas2j`);
  const { page, sees } = typist;
  await typist.tab("bob.asl");
  await typist.append("one.");
  const other = await studio(context, await page.evaluate("location.href"), {
    profile: page.context(),
  });
  await other.press("Files");
  await other.press("Rename bob.asl");
  await other.answer("Rename", "cy.asl");
  await sees("[role=tab][aria-selected=true]", "cy.asl");
  await page.keyboard.press("Control+z");
  await page.keyboard.type("two.");
  await other.sees(".cm-line:last-child", /^two\.$/);
  await other.press("Delete cy.asl");
  await other.answer("Delete");
  await sees(".banner", "deleted this file");
  await page.keyboard.type(" three.");
  await other.tab("cy.asl");
  await other.press("Delete the project");
  await other.answer("Delete");
  await sees(".banner", "deleted this project");
  await page.keyboard.type(" four.");
  await typist.reload();
  await sees(".cm-line:last-child", "two. three. four.");
});

test("a tab that has missed another's edit keeps it beside its own", async (context) => {
  const { page, append, tab, sees } = await studio(context, `${await serve()}#new=agent.asl`);
  await page.locator(".cm-content").pressSequentially("first.");
  await sees(".cm-content", /^first\.$/);
  // A page hears of no change that it makes itself.
  await page.evaluate(() => {
    const key = Object.keys(localStorage).find((each) => each.endsWith("/agent.asl"));
    localStorage.setItem(key, JSON.stringify({ text: "first. theirs." }));
  });
  await append(" mine.");
  await tab("agent (2).asl");
  await sees(".cm-content", "first. theirs.");
});

test("files whose opened form the browser has refused are kept, even when their edits are undone", async (context) => {
  const user = await studio(context, await serve());
  const { page, append, sees, tab, press, answer } = user;
  await page.evaluate("IDBFactory.prototype.open = () => { throw new Error('denied'); }; 0");
  await user.open(folderWith({ "a.asl": "a.", "b.asl": "b.\r\n" }));
  await sees(".banner", "will not keep what you opened");
  await append("!");
  await page.keyboard.press("Backspace");
  await tab("b.asl");
  await append("more.");
  await press("Undo all edits to this file");
  await answer("Undo");
  await user.reload();
  await press("Files");
  const files = Object.entries(unzipSync(await user.downloaded("Download the project")));
  expect(files.map(([name, bytes]) => [name, strFromU8(bytes)])).toEqual([
    ["a.asl", "a."],
    ["b.asl", "b.\r\n"],
  ]);
});
