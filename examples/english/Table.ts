import type { Environment } from "conatus";

const COLORS: Record<string, string> = { a: "red", b: "red", c: "blue" };

/** An arm that never fails, and an eye that reports a block's color. */
export default {
  act({ name, args: [block] }, world) {
    if (name === "look")
      world.percepts().add("color", String(block), COLORS[String(block)] ?? "plain");
  },
} satisfies Environment;
