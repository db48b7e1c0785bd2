import { expect, test } from "vitest";
import { talking } from "../support/english.js";

const SHOP = "Refunding is a primitive action. O1 is an order. Ann is a clerk. Refund o2.";

test.each([
  "You must refund o1.",
  "You may refund o1.",
  "You ought not to refund o1.",
  "You can't cancel o1.",
  "You never refund o1.",
  "You do not refund orders.",
  "You will not refund o1.",
  "You have to refund o1.",
  "You need to refund o1.",
  "You are forbidden from refunding o1.",
  "Ann is not allowed to refund o1.",
  "Ann must not refund o1.",
  "Refunding o1 is forbidden.",
  "Refunding is not allowed.",
  "Refunds are prohibited.",
  "Could you not refund o1?",
  "Always refund o1.",
  "Avoid refunding o1.",
  "Nobody can refund o1.",
  "Nobody refunds o1.",
  "Refund no order.",
  "You refund nothing.",
  "Clerks cannot refund orders.",
  "It is not the case that you can refund o1.",
  "Make sure that you never refund o1.",
  "No order can be refunded.",
  "The agent cannot refund o1.",
  "O1 cannot be refunded.",
  "Every order must be refunded.",
  "Whenever an order is large, do not refund it.",
  "After refunding an order you must log it.",
  "Before refunding an order the order must be approved, and after refunding it it must be closed.",
])("%s is refused", async (sentence) => {
  const { agent, refusal } = talking(SHOP, { language: "english" });
  const before = agent.beliefs();
  expect((await refusal(sentence)).message).toMatch(/^I cannot keep to an obligation/);
  expect(agent.beliefs()).toEqual(before);
});

test.each([
  ["Tweety cannot swim.", "~can_swim(tweety)"],
  ["Ann does not like Bob.", "~likes(ann,bob)"],
  ["If you cannot fly then you are slow.", "~can_fly(agent) => slow(agent)"],
  ["Ann must not smoke.", "~can_smoke(ann)"],
  ["O1 has to be approved.", "has_to_be_approved(o1)"],
  ["O1 is forbidden.", "forbidden(o1)"],
  ["Ann is banned from the club.", "banned_from(ann,club)"],
  ["Before refunding o1, o1 must not be closed.", "precondition(refund(o1),~closed(o1))"],
])("%s is a fact", async (sentence, formula) => {
  const { formulas } = talking(SHOP, { language: "english" });
  expect(await formulas(sentence)).toEqual([formula]);
});

test("the refusal points at the words", async () => {
  const { refusal } = talking(SHOP, { language: "english" });
  expect((await refusal("Ann is a clerk and you mustn't refund o1.")).at).toBe("mustn't");
});
