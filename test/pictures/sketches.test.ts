import { expect, test } from "vitest";
import { Debugger, memoryFiles } from "../../src/index.js";
import { conatus, folderWith } from "../support/command.js";

async function sketch(text, name = "a.asl") {
  const files = memoryFiles({ [name]: text });
  const run = await Debugger.open({ paths: [name], files, now: () => 0 });
  await run.forward(Infinity);
  const [picture] = (await run.look()).world?.pictures ?? [];
  if (picture) expect(picture.isSketch).toBe(true);
  return picture?.truth;
}

test("blocks stand on one another, with their colours, and what is held hangs above", async () => {
  const { marks, caption } = await sketch("on(b, a). ontable(a). holding(c). color(a, red).");
  const { a, b, c, table } = Object.fromEntries(marks.map((mark) => [mark.name, mark]));
  expect([b.x, b.y, a.color, caption]).toEqual([a.x, expect.closeTo(a.y - 1), "red", "Held: c"]);
  expect(table.y).toBeGreaterThan(a.y);
  expect(c.y).toBeLessThan(b.y);
});

test("ways between places are a map, with what is at each", async () => {
  const beliefs = `door(x, y). door(y, x). door(y, z). distance(y, z, 4). room(x). room(y). room(z).
    locked(z). at(x). holding(key). lies(letter, z). lies(ring, nowhere).`;
  expect(await sketch(beliefs)).toEqual({
    kind: "graph",
    nodes: [{ name: "x" }, { name: "y" }, { name: "z" }],
    edges: [
      { from: "x", to: "y", isDirected: false },
      { from: "y", to: "z", isDirected: true, label: "4" },
    ],
    marks: [
      { at: "z", label: "locked", shape: "none" },
      { at: "z", name: "letter" },
      { at: "x", name: "key", label: "key, held" },
      { at: "x", name: "a", role: "agent" },
    ],
  });
});

test("a small base of knowledge is a network", async () => {
  expect(await sketch("Man(Plato).\nTeaches(Socrates, Plato).\n", "k.snepslog")).toMatchObject({
    nodes: [{ name: "Plato" }, { name: "Socrates" }],
    edges: [{ from: "Socrates", to: "Plato", label: "teaches" }],
    marks: [{ at: "Plato", label: "man" }],
  });
});

test.each([
  ["one thing on another", "on(lamp, desk)."],
  ["a circle", "on(a, b). on(b, a). on(c, table)."],
  ["a thing on two others", "on(a, b). on(a, c). on(d, b)."],
  ["two things on one block", "on(a, c). on(b, c). on(c, table)."],
  ["ways with nothing at them", "edge(a, b). edge(b, c)."],
  ["the notes of an agent with plans", "likes(ann, bob). count(3)."],
])("there is no sketch of %s", async (_, beliefs) => {
  expect(await sketch(beliefs)).toBeUndefined();
});

test("--watch draws a sketch where there is no picture", () => {
  const cwd = folderWith({ "a.asl": "road(x, y). at(x). !go. +!go <- -+at(y)." });
  const { lines, stderr } = conatus(["run", "a.asl", "--watch"], { cwd });
  expect([lines.filter((line) => !line.startsWith("--")), stderr]).toEqual([
    ["x  a  -> y", "y", "x     -> y", "y  a"],
    "",
  ]);
});
