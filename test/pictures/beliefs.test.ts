import { expect, test } from "vitest";
import { Debugger, memoryFiles } from "../../src/index.js";

const MINE = {
  kind: "grid",
  width: 35,
  height: 35,
  legend: [{ name: "berries" }],
  marks: [
    { role: "wall", x: 9, y: 8 },
    { name: "gold", icon: "G", x: 3, y: 4 },
    { name: "gold", icon: "G", x: 20, y: 6 },
    { name: "depot", x: 5, y: 27 },
    { name: "bob", role: "agent", x: 6, y: 27 },
    { name: "ann", role: "agent", x: 2, y: 5 },
  ],
};
const HOUSE = {
  kind: "graph",
  nodes: [{ name: "hall" }, { name: "den" }],
  edges: [{ from: "hall", to: "den" }],
  marks: [
    { name: "key", at: "den" },
    { name: "bob", role: "agent", at: "hall", towards: "den", along: 0.9 },
    { name: "ann", role: "agent", at: "hall" },
  ],
};
const POND = {
  kind: "canvas",
  width: 100,
  height: 60,
  marks: [{ name: "ann", role: "agent", x: 10.2, y: 20.7 }],
};

/** The world as ann sees it, after her first look. */
async function worldOf(pictures, beliefs, percepts = []) {
  const names = pictures.map((_, at) => `E${at}`);
  const environment = (name) => ({
    perceive: () => (name === "E0" ? percepts : []),
    ...(pictures[name[1]] && { picture: () => pictures[name[1]] }),
  });
  const files = {
    ...memoryFiles({
      "p.mas2j": `MAS p { environment: ${names.join(", ")} agents: ann; }`,
      "ann.asl": beliefs,
    }),
    import: (name) => ({ default: environment(name) }),
  };
  const run = await Debugger.open({ paths: ["p.mas2j"], files, now: () => 0 });
  await run.forward(Infinity);
  return (await run.look()).world;
}

const placesIn = ({ believed }) =>
  believed
    .map(({ name, x, y, at, verdict }) => `${name ?? "wall"} ${at ?? [x, y]} ${verdict}`)
    .sort();

test.each([
  ["gold(3,4). gold(7,7).", ["gold 3,4 true", "gold 7,7 false"]],
  ["cell(3,4,gold). cell(1,1,gold).", ["gold 1,1 false", "gold 3,4 true"]],
  ["pos(bob,6,27). pos(ann,0,1).", ["ann 0,1 false", "bob 6,27 true"]],
  [
    "myPos(2,5). gold_at(p(3,4)). at(bob,[6,27]).",
    ["ann 2,5 true", "bob 6,27 true", "gold 3,4 true"],
  ],
  ["pos(2,5,17). depot(1,5,27).", ["ann 2,5 true", "depot 5,27 true"]],
  ["gold(3,4,see,9). gold(8,8,see,9).", ["gold 3,4 true", "gold 8,8 false"]],
  ["obstacle(9,8). cell(1,2,obstacle).", ["wall 1,2 false", "wall 9,8 true"]],
  ["berry(1,2).", ["berries 1,2 false"]],
  ["at(bob,depot). at(ann,depot).", ["ann 5,27 open", "bob 6,27 true"]],
  // These are not places at all.
  ["gsize(1,35,35). size(7,7). score(bob,1,2). gold(3). gold(X,Y) :- pos(X,Y).", []],
  // The picture cannot tell.
  ["pos(last,1,2). target(8,9).", ["last 1,2 open", "target 8,9 open"]],
  ["cell(1,2,enemy).", ["enemy 1,2 open"]],
  ["gold(3,4,5). gold(8,8,0).", ["gold 3,4 true", "gold 8,8 open"]],
  ["at(1,1). at(1,2).", ["ann 1,1 open", "ann 1,2 open"]],
  ["gold(7,7). gold(99,3).", ["gold 7,7 open"]],
])("on a grid, %s", async (beliefs, places) => {
  const { pictures, mistaken } = await worldOf([MINE], beliefs);
  expect(placesIn(pictures[0])).toEqual(places);
  expect(mistaken).toHaveLength(places.filter((each) => each.endsWith("false")).length);
});

test.each([
  ["from 1", ["pos", 3, 6], ["gold", 4, 5]],
  ["the row first", ["pos", 5, 2], ["gold", 4, 3]],
  ["from 1 at the bottom", ["pos", 3, 30], ["gold", 4, 31]],
  ["from the agent", ["pos", 2, 5], ["gold", 1, -1]],
])("percepts may count %s", async (_, ...percepts) => {
  const { pictures } = await worldOf([MINE], "", percepts);
  expect(placesIn(pictures[0])).toEqual(["ann 2,5 true", "gold 3,4 true"]);
});

test("the differences are listed, with denials, and a mistaken thing has the look of its kind", async () => {
  const { pictures, mistaken, unknown } = await worldOf(
    [MINE],
    "pos(2,5). gold(3,4). gold(7,7). ~gold(20,6). ~gold(0,0).",
  );
  expect(mistaken).toEqual(["gold(7,7)", "~gold(20,6)"]);
  expect(unknown).toEqual(["bob at 6, 27", "depot at 5, 27", "gold at 20, 6"]);
  expect(pictures[0].believed).toContainEqual({
    name: "gold",
    icon: "G",
    x: 7,
    y: 7,
    verdict: "false",
  });
});

test("in a graph places are nodes, and nothing that travels is refuted", async () => {
  const { pictures } = await worldOf([HOUSE], "at(hall). key(hall). at(bob,den). likes(bob,den).");
  expect(placesIn(pictures[0])).toEqual(["ann hall true", "bob den open", "key hall false"]);
});

test("a place on a canvas may be rounded, and another picture does not refute it", async () => {
  const { pictures, mistaken } = await worldOf([POND, MINE], "pos(10,21).");
  expect([pictures.map(placesIn), mistaken]).toEqual([[["ann 10.2,20.7 true"], []], []]);
});

test("a picture guessed from percepts does not refute what is out of sight", async () => {
  const { pictures, mistaken } = await worldOf([undefined], "obstacle(5,0).", [
    ["pos", 1, 1],
    ["obstacle", 2, 1],
  ]);
  expect(pictures[0].truth).toMatchObject({ width: 6, height: 2 });
  expect(placesIn(pictures[0])).toEqual(["ann 1,1 true", "obstacle 2,1 true", "obstacle 5,0 open"]);
  expect(mistaken).toEqual([]);
});

test("a belief may have the plural of a name in the picture", async () => {
  const marks = [
    { name: "box", x: 1, y: 2 },
    { name: "berry", x: 3, y: 4 },
  ];
  const { pictures } = await worldOf([{ ...MINE, legend: [], marks }], "boxes(1,2). berries(3,4).");
  expect(placesIn(pictures[0])).toEqual(["berry 3,4 true", "box 1,2 true"]);
});
