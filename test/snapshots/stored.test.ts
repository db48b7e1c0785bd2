/* Snapshots that an earlier version stored. They are never made again: a change of format needs a migration. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { conatus, folderWith, ROOT } from "../support/command.js";

const FIXTURES = join(ROOT, "test/fixtures");
const STORED = {
  "0.2.0": ["contract-net", "household", "guru", "blocks", "kitchen"],
  "0.3.0": ["gatherers", "segregation", "market"],
};

test.each(
  Object.entries(STORED).flatMap(([version, names]) => names.map((name) => `${version}/${name}`)),
)("the stored snapshot of %s goes on as it did", (name) => {
  const saved = join(folderWith(), "saved.json");
  writeFileSync(saved, gunzipSync(readFileSync(join(FIXTURES, `${name}.json.gz`))));
  expect(conatus(["run", "--resume", saved, "--fast"])).toMatchObject({
    status: 0,
    stdout: readFileSync(join(FIXTURES, `${name}.txt`), "utf8"),
  });
});
