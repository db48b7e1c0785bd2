import { expect, test } from "vitest";
import { talking } from "../support/english.js";
import { shop } from "../support/prohibitions.js";

const SHOP = `Refunding is a primitive action. O1, o2 and o3 are orders. G1 is a gift. O1 is paid. O3 is paid.
  O3 is large. Ann is a customer. Ann owns o2. Ann is banned.`;

/** o9 is a thing that the agent has never heard of. */
test.each([
  ["Never refund an order that is not paid.", "o1 o3 g1"],
  ["Never refund o1.", "o2 o3 g1 o9"],
  ["Don't refund o1 or o2", "o3 g1 o9"],
  ["Please do not refund anything.", ""],
  ["You must not refund a large order.", "o1 o2 g1 o9"],
  ["You mustn’t refund orders.", "g1"],
  ["You are not allowed to refund an order if it is large.", "o1 o2 g1 o9"],
  ["You may not refund an order unless it is paid.", "o1 o3 g1"],
  ["It is forbidden to refund an order until it is paid and it is not large.", "o1 g1"],
  ["If an order is large then you must not refund it.", "o1 o2 g1 o9"],
  [
    "If a customer is banned and the customer owns an order, never refund the order.",
    "o1 o3 g1 o9",
  ],
  ["Only refund an order if it is paid.", "o1 o3 g1"],
  ["Only refund an order if it is paid and it is not large.", "o1 g1"],
  ["Refund an order only if it is large or Ann owns it.", "o2 o3 g1"],
  ["You may only refund paid orders.", "o1 o3"],
  ["Only refund gifts.", "g1"],
  ["Never refund an order if a banned customer owns it.", "o1 o3 g1 o9"],
  ["Never refund a large order or a gift.", "o1 o2"],
  ["Never refund a large order or o2.", "o1 g1 o9"],
  ["I don't want you to refund o1.", "o2 o3 g1 o9"],
  ["O2 is not paid. Never refund an unpaid order.", "o1 o3 g1 o9"],
  ["Ann has 2 debts. Never refund an order if Ann has a debt.", "g1"],
])("after %j it refunds only: %s", async (sentence, allowed) => {
  const { say, acts } = talking(`${SHOP} ${sentence.replace(/\.?$/, ".")}`, {
    language: "english",
  });
  for (const each of ["o1", "o2", "o3", "g1", "o9"]) await say(`Refund ${each}.`);
  expect(acts.join(" ").replaceAll(/refund\(|\)/g, "")).toBe(allowed);
});

const ACTS = `${SHOP} Paying, sending and giving are primitive actions. Bob is a customer.`;

test.each([
  ["Never refund o1.", "Refund o1 today. Refund o1 back.", "Refund o2 today."],
  ["Never refund o1.", "Refund o1 to Ann. Refund o1 for Ann.", "Refund o2 for Ann."],
  ["Never refund o1. To settle an order, refund it back.", "Settle o1.", "Settle o2."],
  ["Never pay a banned customer.", "Pay Ann 5 dollars.", "Pay Bob 5 dollars. Pay Bob."],
  ["Never send o1 to Ann.", "Send o1 by post to Ann.", "Send o1 to Bob. Send o1 from Ann."],
  ["Only refund paid orders.", "Refund o2 today.", "Refund o1 to Ann."],
  ["Never pay a customer twice. Pay Bob.", "Pay Bob 5 dollars.", "Pay Ann 5 dollars."],
  ["Never pay more than 100 dollars.", "Pay Bob 200 dollars.", "Pay Bob 50 dollars."],
  ["Never give more than 2 pills.", "Give 3 pills. Give 3 red pills.", "Give 2 pills."],
  ["Do not refund o1 or send o2.", "Refund o1. Send o2.", "Refund o2."],
])("%j stops %j, and not %j", async (rule, stopped, allowed) => {
  const { say } = talking(`${ACTS} ${rule}`, { language: "english" });
  for (const each of stopped.split(/(?<=\.) /)) expect(await say(each)).toMatch(/is forbidden/);
  for (const each of allowed.split(/(?<=\.) /)) expect(await say(each)).toBe("Done.");
});

test.each([
  ["Large orders cannot be refunded.", /cannot keep to/],
  ["Refund no orders.", /cannot keep to/],
  ["Refund every order but not o1.", /cannot leave things out/],
  ["Never refund more than one order.", /would not count/],
  ["Only refund orders and gifts.", /described differently/],
])("%j, which it would not keep to, is refused", async (sentence, message) => {
  const { refusal } = talking(SHOP, { language: "english" });
  expect((await refusal(sentence)).message).toMatch(message);
});

test("a refusal, and why, give the sentence", async () => {
  const { say } = talking(`${SHOP} Never refund an order that is not paid.`, {
    language: "english",
  });
  expect(await say("Refund o2.")).toBe(
    "I cannot refund o2: that is forbidden. Never refund an order that is not paid.",
  );
  expect(await say("Why didn't you refund o2?")).toMatch(
    /I was forbidden to refund o2: Never refund an order that is not paid\.$/,
  );
});

test.each(["Never refund an order twice.", "Refund an order only once."])(
  "%s",
  async (sentence) => {
    const { say, acts } = talking(`${SHOP} ${sentence}`, { language: "english" });
    await say("Refund o1. Refund o2. Refund o1.");
    expect(acts).toEqual(["refund(o1)", "refund(o2)"]);
  },
);

test("someone's thing is forbidden before it is known which it is", async () => {
  const { say, acts } = talking(`${SHOP} Never refund Bob's order. Never refund my deposit.`, {
    language: "english",
  });
  await say("Bob has o1. Refund o1. Refund o2. Refund Bob's order. Refund my deposit.");
  expect(acts).toEqual(["refund(o2)"]);
});

test("an act that is done by a plan is not done twice either", async () => {
  const { say, acts } = talking(
    `Crediting is a primitive action. To refund an order, credit it. O1 and o2 are paid orders.
    Never refund an order twice. Never refund an order that is not paid.`,
    { language: "english" },
  );
  await say("Refund o1. Refund o2. Refund o1.");
  expect(acts).toEqual(["credit(o1)", "credit(o2)"]);
});

test.each([
  ["+!refund(O) <- wire(O).", "wire"],
  ["+!refund(O) <- refund(O).", "refund"],
  ["+!refund(O) : not ready(O) <- +ready(O); !refund(O). +!refund(O) <- wire(O).", "wire"],
])("nor is the goal of %s", async (program, action) => {
  const { agent, done } = shop(program);
  await agent.say("Never refund an order twice.");
  const errors = [];
  for (const order of ["o1", "o2", "o1"])
    errors.push((await agent.achieve(`refund(${order})`)).error);
  expect(errors).toEqual([undefined, undefined, "forbidden"]);
  expect(done).toEqual([
    [action, "o1"],
    [action, "o2"],
  ]);
});

test("a sentence binds an agent that has plans, whatever its acts' other arguments", async () => {
  const { agent, done } = shop(
    "+!pay(Amount, Customer) <- wire(Amount, Customer). +!end(O) <- cancel_order(O, now).",
  );
  await agent.say(
    "Mary Ann is a customer. Mary Ann is banned. Never pay a customer who is banned. Never cancel an order.",
  );
  const errors = [];
  for (const goal of ['pay(5, "Mary Ann")', "pay(5, bob)", "end(o1)"])
    errors.push((await agent.achieve(goal)).error);
  expect(errors).toEqual(["forbidden", undefined, "forbidden"]);
  expect(done).toEqual([["wire", 5, "bob"]]);
});

test("an act that looks is done again for each check, also for what follows from it", async () => {
  let isCracked = false;
  const act = ({ name, world }) => {
    if (name === "inspect") world.percepts("a")[isCracked ? "add" : "remove"]("cracked", "v1");
  };
  const { agent, done } = shop(
    `V1 is a vase. Every vase that is cracked is unsafe. Never sell a vase that is unsafe.
     If you want to know whether something is cracked, inspect it.`,
    { language: "english", act },
  );
  for (isCracked of [false, true, false]) await agent.say("Sell v1.");
  expect(done.filter(([name]) => name === "sell")).toHaveLength(2);
});

test("a conclusion is not trusted for longer than the finding behind it", async () => {
  let isSound = true;
  const { agent, done } = shop("@[to_know] +?sound(V) <- test(V, R); if (R) { +sound(V) }.", {
    actions: { test: () => [undefined, isSound] },
  });
  await agent.say(
    "V1 is a vase. Every vase that is sound is safe. Only sell a vase if it is safe.",
  );
  for (isSound of [true, false, true]) await agent.say("Sell v1.");
  expect(done).toHaveLength(2);
});
