// A service for the test of crashes: 50 clerks carry out the orders that the parent process sends, against its bank.
import { formula } from "../../dist/index.js";
import { openSociety } from "../../dist/node/index.js";

const [store, bank, release] = process.argv.slice(2);

async function request(path, { args: [order], idempotencyKey }) {
  const body = JSON.stringify({ order, idempotencyKey });
  return (await fetch(`${bank}/${path}`, { method: "POST", body })).json();
}

const pay = async (call) => [undefined, await request("pay", call)];
const mail = async (call) => void (await request("mail", call));
mail.isRepeatable = false;

const society = await openSociety({ store, actions: { "bank.pay": pay, mail } });
society.batch(() => {
  society.agent("auditor", "+?limit(Order, Limit) <- .wait(5 * math.random); Limit = Order * 2.");
  for (let number = 0; number < 50; number++)
    society.agent(
      `clerk${number}`,
      `+!order(Order, Receipt) <- .send(auditor, askOne, limit(Order, _), limit(_, Limit)); Limit == Order * 2;
          .wait(20 * math.random); bank.pay(Order, Receipt); +paid(Order); !announce(Order); -+release(${release}).
       +!announce(Order) <- mail(Order).
       -!announce(Order)[error(interrupted)] <- +unsure(Order).`,
      { file: "clerk.asl" },
    );
});

const clerkFor = (order) => society.find(`clerk${order % 50}`);
const everyone = (question) =>
  society.agents.flatMap((each) => each.query(question).bindings.map(({ X }) => X));

process.on("message", async ({ order, report }) => {
  if (order !== undefined) {
    clerkFor(order).tell(formula`received(${order})`);
    clerkFor(order).post(formula`order(${order}, Receipt)`, { id: `order ${order}` });
    return process.send({ accepted: order });
  }
  const outcomes = await Promise.all(report.map((each) => society.goal(`order ${each}`)?.outcome));
  const [received, paid, unsure] = ["received(X)", "paid(X)", "unsure(X)"].map(everyone);
  await society.close();
  process.send({ outcomes, received, paid, unsure }, () => process.exit());
});
process.send({ isOpen: true });
await society.run({ keepAlive: true });
