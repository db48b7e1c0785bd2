// Each case's output is Jason 3.3.2's, unless its first line says that it differs.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../support/agents.js";
import { ROOT } from "../support/command.js";
import { read } from "../support/world.js";

const FOLDER = "test/cases/agentspeak";
const programs = readdirSync(join(ROOT, FOLDER)).filter((name) => name.endsWith(".asl"));

test.each(programs)("%s prints what is expected", async (name) => {
  const { lines } = await run({ [name]: read(`${FOLDER}/${name}`) });
  const expected = read(`${FOLDER}/${name.replace(/asl$/, "expected")}`);
  expect(lines.map((line) => line.trimEnd())).toEqual(expected.trimEnd().split("\n"));
});
