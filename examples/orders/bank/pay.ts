import type { ActionCall } from "conatus";

/** A real bank would be sent the key, and would answer a second request that has it with the first receipt. */
export default async function pay({ args: [id, amount], idempotencyKey }: ActionCall) {
  const receipt = await Promise.resolve({ key: idempotencyKey, number: `R-${String(id)}` });
  console.log(`the bank pays ${String(amount)} for ${String(id)}`);
  return [undefined, undefined, receipt.number];
}
