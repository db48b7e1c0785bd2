/* What a client is told of arguments that do not fit a tool's schema. */
import { expect, test } from "vitest";
import { flawOfArguments } from "../../src/node/mcp/serving.js";

test("a value outside an enum is answered with the allowed ones", async () => {
  const inputSchema = {
    type: "object",
    properties: {
      cabin: { enum: ["economy", "business"] },
      bags: { type: "array", items: { $ref: "#/$defs/bag" } },
    },
    $defs: { bag: { type: "object", properties: { size: { enum: [1, 2] } } } },
  };
  const flawOf = (input) => flawOfArguments({ name: "book", inputSchema }, input);
  expect(await flawOf({ cabin: "first" })).toMatch(/cabin .*values \("economy", "business"\)$/);
  expect(await flawOf({ bags: [{ size: 3 }] })).toMatch(/bags\/0\/size .*values \(1, 2\)$/);
  expect(await flawOf({ cabin: "economy" })).toBeUndefined();
});
