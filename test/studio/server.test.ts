import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { conatus, folderWith, ROOT } from "../support/command.js";
import { serve } from "../support/studio.js";

function statusOf(address, options) {
  return new Promise((resolve, reject) =>
    request(address, options, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(),
  );
}

test("it serves the app and the project's own files, and nothing else", async () => {
  const cwd = folderWith({
    "a.asl": '{ include("b.asl") } +!g <- .create_agent(c, "c.asl"); .print("secret.txt").',
    "b.asl": "b.",
    "c.asl": '{ include("d.asl") }',
    "d.asl": "d.",
    "other.asl": "other.",
    "secret.txt": "secret",
  });
  const address = await serve(["a.asl"], cwd);
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const { texts } = await (await fetch(`${address}project.json`)).json();
  expect(Object.keys(texts)).toEqual(["a.asl", "b.asl", "c.asl", "d.asl"]);
  for (const path of ["/secret.txt", "/a.asl", "/../index.js", "/%2e%2e/index.js", "//", "/%"])
    expect(await statusOf(address, { path }), path).toBe(404);
  expect(await statusOf(address, { method: "PUT" })).toBe(405);
});

test("it answers only to this machine's own names", async () => {
  const address = await serve();
  const statuses = ["localhost:1", "127.0.0.1", "elsewhere.test", "localhost.elsewhere.test"].map(
    (host) => statusOf(address, { headers: { host } }),
  );
  expect(await Promise.all(statuses)).toEqual([200, 200, 403, 403]);
});

test("a port that is in use gets a clear message", async () => {
  const { port } = new URL(await serve());
  const { status, stderr } = conatus(["studio", "--port", port, "--no-open"]);
  expect(stderr).toBe(
    `error: port ${port} is in use; choose another with --port, or any free one with --port 0\n`,
  );
  expect(status).toBe(2);
});

test("the site has every file of every example", () => {
  const site = join(ROOT, "dist/studio/examples");
  const shipped = JSON.parse(readFileSync(join(site, "index.json"), "utf8")).flatMap(({ id }) =>
    Object.keys(JSON.parse(readFileSync(join(site, `${id}.json`), "utf8")).texts),
  );
  // The village and the orders have hosts of their own, and are no programs for the studio.
  const all = readdirSync(join(ROOT, "examples"), { recursive: true }).filter(
    (name) => /\.(?!json)\w+$/.test(name) && !/^(village|orders|guard)/.test(name),
  );
  expect([...new Set(shipped)].sort()).toEqual(all.sort());
});
