/* Stores that an earlier version wrote. They are never made again: a change of format needs a migration. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { folderWith, ROOT } from "../support/command.js";
import { opened } from "../support/stores.js";

const FIXTURES = join(ROOT, "test/fixtures/0.4.0");
/** That of the payment which was under way. */
const KEY = "bc29566033fc25c2751011ee62c43067";

test.each([
  ["closed", ["closed.db"]],
  ["crashed", ["crashed.db", "crashed.db-wal"]],
])("a store of 0.4.0 that was %s goes on whole", async (_, files) => {
  const folder = folderWith();
  for (const name of files)
    writeFileSync(join(folder, name), gunzipSync(readFileSync(join(FIXTURES, `${name}.gz`))));
  const keys = {};
  const pay = async ({ args: [id], idempotencyKey }) => ((keys[id] = idempotencyKey), [id, "new"]);
  const society = await opened(join(folder, files[0]), { actions: { pay } });
  const clerk = society.agent("clerk", readFileSync(join(FIXTURES, "clerk.asl"), "utf8"), {
    file: "clerk.asl",
  });
  clerk.tell("approved(big)");
  const receipts = [];
  for (const id of ["small", "slow", "big"]) receipts.push((await society.outcome(id)).bindings);
  await society.run();

  expect(receipts).toEqual([{ Receipt: "R-small" }, { Receipt: "new" }, { Receipt: "new" }]);
  expect(keys).toEqual({ slow: KEY, big: expect.any(String) });
  expect(clerk.query("settled(Id)").bindings).toHaveLength(3);
  expect(society.find("ledger").query("paid(Id)").bindings).toHaveLength(3);
  expect(clerk.why("did(pay(small, _))").text).toContain("order(small,5,");
});
