import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openSociety } from "../../src/node/index.js";
import { folderWith } from "../support/command.js";
import { serve, visit } from "../support/studio.js";

const CLERK = `limit(500).
small(Id) :- amount(Id, Amount) & limit(Limit) & Amount <= Limit.
safe(Amount) :- risk(Amount) < 1.
+!order(Id, Amount) <- +amount(Id, Amount); !approve(Id); bank.pay(Id); +paid(Id).
+!approve(Id) : small(Id).
+!approve(Id) <- .wait(approved(Id), 604800000).`;

test("a live store is shown read-only, answers why, and is read again on a reload", async (context) => {
  const cwd = folderWith();
  const society = await openSociety({
    store: join(cwd, "orders.db"),
    actions: { "bank.pay": () => true },
    functions: { risk: (amount) => amount / 1000 },
  });
  onTestFinished(() => society.close());
  const clerk = society.agent("clerk", CLERK);
  clerk.post("order(2, 900)", { id: "large" });
  await clerk.achieve("order(1, 100)");
  const { page, sees } = await visit(context, await serve(["orders.db"], cwd), {
    state: "running",
  });
  await sees(".transport", /store orders\.db as of \d{4}-/);
  await sees(".agenda", /id large\. It waits until approved\(2\) holds, or until \d{4}-/);
  expect(await page.getByRole("button", { name: "Run" }).count()).toBe(0);
  await page.locator(".agenda .place").first().click();
  await page.keyboard.type("typed");
  await sees(".cm-content", ".wait(approved(Id)");
  expect(await page.locator(".cm-content").textContent()).not.toContain("typed");
  await page.locator(".beliefs button", { hasText: "paid(1)" }).click();
  await sees(".why .lead", "while doing order(1,100)");
  await page.locator(".conversation .action button", { hasText: "bank.pay(1)" }).click();
  await sees(".why .lead", "I did bank.pay(1) because");
  for (const [question, answer] of [
    ["safe(10)", "cannot be worked out"],
    ["small(1)", "100 is at most 500"],
  ]) {
    await page.getByLabel("Ask clerk why").fill(question);
    await page.keyboard.press("Enter");
    await sees(".why .lead", answer);
  }
  clerk.tell("approved(2)");
  await society.outcome("large");
  await page.reload();
  await sees(".beliefs", "paid(2)");
});
