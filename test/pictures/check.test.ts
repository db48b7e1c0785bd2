import fc from "fast-check";
import { expect, test } from "vitest";
import { createSociety } from "../../src/index.js";
import { checkPicture } from "../../src/pictures/check.js";

const grid = (...marks) => ({ kind: "grid", width: 3, height: 2, marks });
const graph = (parts) => ({ kind: "graph", nodes: [{ name: "a" }], edges: [], ...parts });

function societyWith(environment) {
  const warnings = [];
  const society = createSociety({ console: { log() {}, warn: (line) => warnings.push(line) } });
  return { society, warnings, world: society.environment({ act() {}, ...environment }) };
}

test.each([
  [undefined, "it is missing, not a picture"],
  [Promise.resolve(), "it is a promise, not a picture"],
  [{ kind: "map" }, 'kind is "map", not grid, graph or canvas'],
  [{ ...grid(), width: 1e9 }, "width is 1000000000, not from 1 to 10000"],
  [{ ...grid(), height: 2.5 }, "height is 2.5, not a whole number"],
  [{ kind: "canvas", width: 0, height: 1 }, "width is 0, not a size above 0"],
])("%o cannot be drawn", (given, message) => {
  expect(checkPicture(given)).toMatchObject({ picture: undefined, flaws: [{ message }] });
});

test.each([
  [grid({ name: "gold", x: NaN, y: 0 }), 'in marks[0], named "gold", x is NaN, not a number'],
  [
    grid({ x: 0, y: 2 }, { x: 0, y: 9 }),
    "in marks[0], y is 2, not from 0 to 1 (and 1 more like it)",
  ],
  [grid(null), "in marks[0], it is null, not an object"],
  [
    grid({ x: 0, y: 0, colour: "red" }),
    'in marks[0], there is no field "colour"; did you mean color?',
  ],
  [
    grid({ x: 0, y: 0, color: "gren" }),
    'in marks[0], color is "gren", not a CSS name or #rrggbb; did you mean green?',
  ],
  [graph({ edges: [{ from: "a", to: "b" }] }), 'in edges[0], to is "b", not the name of a node'],
  [
    graph({ nodes: [{ name: "a" }, { name: "a" }] }),
    'in nodes[1], named "a", an earlier node has the same name',
  ],
  [graph({ marks: "a" }), 'marks is "a", not a list'],
])("the rest of a picture is drawn, and its flaw is named: %#", (given, message) => {
  const { picture, flaws } = checkPicture(given);
  expect(picture.kind).toBe(given.kind);
  expect(flaws.map((each) => each.message)).toEqual([message]);
});

test("texts lose what a terminal would obey, and a colour is only ever a colour", () => {
  const mark = { x: 1, y: 1, label: "<b>\x1b[2J\x9b\n\u202e", icon: 7, color: "url(#a)" };
  expect(checkPicture(grid(mark)).picture.marks).toEqual([
    { x: 1, y: 1, label: "<b> [2J   ", icon: "7" },
  ]);
});

test("whatever is given, what comes out has no flaw", () => {
  const value = fc.oneof(fc.anything({ maxDepth: 1 }), fc.nat(2), fc.constantFrom("a", "red"));
  const fields = "name x y at towards along from to width color label shape points".split(" ");
  const items = fc.array(fc.dictionary(fc.constantFrom(...fields), value), { maxLength: 4 });
  const pictures = fc.record({
    kind: fc.constantFrom("grid", "graph", "canvas"),
    ...{ width: fc.nat(3), height: fc.nat(3), caption: value },
    ...{ marks: items, nodes: items, edges: items, lines: items, legend: items },
  });
  fc.assert(
    fc.property(pictures, (given) => {
      const { picture } = checkPicture(given);
      if (picture) expect(checkPicture(picture)).toEqual({ picture, flaws: [] });
    }),
    { seed: 1 },
  );
});

test("a society gives copies of its pictures, warns once, and keeps its chance", () => {
  const marks = [{ x: 0, y: 0 }];
  const picture = (world) => grid(...marks, { x: 5 + world.random(), y: 0 });
  const [watched, unwatched] = [societyWith({ picture }), societyWith({ picture })];
  const [first] = watched.society.pictures();
  marks[0].x = 2;
  expect([first, ...watched.society.pictures()]).toEqual([
    grid({ x: 0, y: 0 }),
    grid({ x: 2, y: 0 }),
  ]);
  expect(watched.warnings).toEqual([expect.stringMatching(/has a flaw: in marks\[1\], x is 5\./)]);
  expect(watched.world.random()).toBe(unwatched.world.random());
});

test("a picture that throws is a warning, and hides no other", () => {
  const { society, warnings } = societyWith({ picture: () => null.marks });
  society.environment({ act() {}, picture: () => grid() });
  expect(society.pictures()).toEqual([grid()]);
  expect(warnings).toEqual([expect.stringMatching(/^picture 1 cannot be drawn: .*TypeError/)]);
});

test("an environment with no picture gets one from its percepts", () => {
  const { society, world } = societyWith({});
  expect(society.pictures()).toEqual([]);
  world.percepts().add("pos", "box", 2, 0).add("obstacle", 0, 1).add("score", 9, 9);
  expect(society.pictures()).toEqual([
    grid(
      { x: 2, y: 0, name: "box", role: "object" },
      { x: 0, y: 1, name: "obstacle", role: "wall" },
    ),
  ]);
});
