// One request to an order service. Each is a process of its own, so all that lasts between them is in orders.db.
//   service.ts PROGRAM order ID AMOUNT | approve ID | why QUESTION
import { readFileSync } from "node:fs";
import { type ActionCall, formula } from "conatus";
import { openSociety } from "conatus/node";
import pay from "./bank/pay.js";

const [program = "", request, subject = "", amount] = process.argv.slice(2);

function mail({ args: [id, text] }: ActionCall): void {
  console.log(`mail about ${String(id)}: ${String(text)}`);
}
mail.isRepeatable = false;

const society = await openSociety({ store: "orders.db", actions: { "bank.pay": pay, mail } });
const clerk = society.agent("clerk", readFileSync(program, "utf8"), { file: "clerk.asl" });

if (request === "order")
  clerk.post(formula`order(${subject}, ${Number(amount)}, Receipt)`, { id: subject });
if (request === "approve") clerk.tell(formula`approved(${subject})[source(manager)]`);

// A service would run with `keepAlive` until it is told to stop. This one runs for a moment.
await society.run({ milliseconds: 250 });

if (request === "why") console.log(clerk.why(subject).details().join("\n"));
else if (society.goals.some(({ id }) => id === subject)) console.log(`${subject} is under way`);
else console.log(await society.outcome(subject));
await society.close();
