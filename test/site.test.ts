// The manual as `npm run docs` builds it, served from a folder of a plain server.
import axe from "axe-core";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { promisify } from "node:util";
import lz from "lz-string";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openBrowser } from "./support/browser.js";
import { ROOT } from "./support/command.js";
import { LAPTOP, PHONE, visit } from "./support/studio.js";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const root = mkdtempSync(join(tmpdir(), "conatus-"));
const server = createServer(async ({ url }, response) => {
  const path = new URL(url, site).pathname;
  const body = await readFile(join(root, path)).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" });
  response.end(body);
});
let site;
/** The HTML of each page, by its address in the site. */
const pages = new Map();

beforeAll(async () => {
  const folder = join(root, "some/folder");
  await promisify(execFile)(process.execPath, ["scripts/build-site.js", folder], { cwd: ROOT });
  for (const name of readdirSync(folder, { recursive: true }))
    if (name.endsWith(".html")) pages.set(name, readFileSync(join(folder, name), "utf8"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  site = `http://127.0.0.1:${server.address().port}/some/folder/`;
}, 90_000);

afterAll(() => {
  server.close();
  rmSync(root, { recursive: true });
});

const programsOn = (page) =>
  Array.from(pages.get(page).matchAll(/#program=([^"]+)/g), ([, code]) =>
    JSON.parse(lz.decompressFromEncodedURIComponent(decodeURIComponent(code))),
  );

test("every page of the manual is in the contents", () => {
  const contents = /<nav id="contents".*/.exec(pages.get("index.html"))[0];
  const missing = readdirSync(join(ROOT, "docs"), { recursive: true })
    .filter((name) => name.endsWith(".md") && name !== "README.md")
    .filter((name) => !contents.includes(`"${name.replace(/md$/, "html")}"`));
  expect(missing).toEqual([]);
});

test("no link or anchor is broken, and nothing comes from another host", () => {
  const files = new Set(readdirSync(root, { recursive: true }).map((name) => `/${name}`));
  const broken = [...pages].flatMap(([name, html]) =>
    [...html.matchAll(/<(\w+)[^>]* (?:href|src)="([^"]*)"/g)].flatMap(([, tag, target]) => {
      if (tag === "a" && target.startsWith("https:")) return [];
      const { href, pathname, hash } = new URL(target, site + name);
      const page = href.slice(site.length).split("#")[0];
      const hasAnchor =
        !hash ||
        page === "studio/index.html" ||
        pages.get(page)?.includes(` id="${hash.slice(1)}"`);
      return href.startsWith(site) && files.has(pathname) && hasAnchor ? [] : `${name}: ${target}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("every export of every entry point has its signature, without what is private", async () => {
  const html = pages.get("reference/api.html");
  const { exports } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const entry of Object.values(exports).filter(({ types }) => types))
    for (const name of Object.keys(await import(join(ROOT, entry.default))))
      expect(html.includes(`<code>${name}</code></h3>`), name).toBe(true);
  const text = html.replace(/<[^>]*>/g, "");
  expect(text).toContain("find(name: string): Agent | undefined;");
  expect(text).not.toMatch(/^ *private |import\(/m);
});

test("a link has its program as the page has it so far, with its modules, unless it needs Node", () => {
  const [first] = programsOn("start/agents.html");
  expect(first.texts["barista.asl"]).toMatch(/^stock\(tea, 1\)(?![^]*serve)/);
  const [tower] = programsOn("guides/environments.html");
  expect(tower.paths).toEqual(["tower.mas2j"]);
  expect(Object.keys(tower.texts).sort()).toEqual(["Lift.ts", "tower.mas2j", "visitor.asl"]);
  expect(pages.get("guides/simulations.html")).toContain("#example=gatherers");
  expect(programsOn("guides/porting.html").flatMap(({ paths }) => paths)).not.toContain(
    "mars/mars.mas2j",
  );
  for (const page of ["guides/guard.html", "guides/stores.html"])
    expect(programsOn(page)).toEqual([]);
});

test("a reader searches, and opens a program in the studio", async (context) => {
  const profile = await openBrowser(context, { viewport: LAPTOP });
  const page = await profile.newPage();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const expectAccessible = async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  };

  await page.goto(`${site}start/first-steps.html`);
  await page.getByRole("searchbox").fill("react to a conclusion");
  const result = page.locator("#results a", { hasText: "React to a conclusion" });
  await result.waitFor();
  await expectAccessible("light");
  await result.click();
  await page.waitForURL(/one-agent\.html#react-to-a-conclusion/);
  await page.setViewportSize(PHONE);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.width);
  await expectAccessible("dark");
  expect(requests.filter((url) => !url.startsWith(site))).toEqual([]);

  const link = page.locator("figcaption", { hasText: "alarm.asl" }).getByRole("link");
  const studio = await visit(context, await link.evaluate(({ href }) => href), { profile });
  await studio.runUntil("ended");
  await studio.sees("body", "It is only toast.");
});
