import fc from "fast-check";
import { expect, test } from "vitest";
import { createSociety } from "../../src/index.js";
import { SEARCH } from "../support/terms.js";

const worldOf = (seed = 1) => createSociety({ seed }).environment({ init() {} });
const gridOf = (options) => worldOf().createGrid(options);
const names = (cells) => cells.map(({ x, y }) => `${x},${y}`);

const grids = fc
  .record({
    width: fc.integer({ min: 1, max: 8 }),
    height: fc.integer({ min: 1, max: 8 }),
    neighbourhood: fc.constantFrom(4, 8),
    wraps: fc.boolean(),
    walls: fc.array(fc.nat(63), { maxLength: 24 }),
  })
  .map(({ walls, ...options }) => {
    const grid = gridOf(options);
    const cells = [...grid.cells()];
    for (const at of walls) grid.put("wall", cells[at % cells.length]);
    return { grid, cells, ...options };
  });

test("a path is as cheap as repeated relaxation finds, and can be walked", () => {
  const property = fc.property(grids, fc.nat(), fc.nat(), ({ grid, cells }, first, second) => {
    const [from, to] = [cells[first % cells.length], cells[second % cells.length]];
    grid.take("wall", from);
    grid.take("wall", to);
    const cost = ({ x, y }) => 1 + ((x * 7 + y * 3 + first) % 3);
    const canStep = (one, other) => grid.place("a", one) && grid.move("a", other);
    const steps = cells.flatMap((one) =>
      cells.filter((other) => canStep(one, other)).map((other) => [one, other]),
    );
    const best = new Map([[from, 0]]);
    for (let pass = 0; pass < cells.length; pass++)
      for (const [one, other] of steps)
        if (best.get(one) + cost(other) < (best.get(other) ?? Infinity))
          best.set(other, best.get(one) + cost(other));
    for (const destination of [to, ({ x, y }) => x === to.x && y === to.y]) {
      const path = grid.path(from, destination, { cost });
      expect(path?.reduce((sum, cell) => sum + cost(cell), 0)).toBe(best.get(to));
      grid.place("a", from);
      expect(path?.every((cell) => grid.move("a", cell)) ?? true).toBe(true);
    }
  });
  fc.assert(property, SEARCH);
});

test("neighbours are the cells within the radius, each once", () => {
  const property = fc.property(grids, fc.nat(), fc.nat(9), ({ grid, cells }, at, radius) => {
    const centre = cells[at % cells.length];
    const near = cells.filter((each) => each !== centre && grid.distance(centre, each) <= radius);
    expect(names(grid.neighbours(centre, radius)).sort()).toEqual(names(near).sort());
  });
  fc.assert(property, SEARCH);
});

test("of two clear cells, each sees the other or neither does, and with no walls all in range are seen", () => {
  const property = fc.property(grids, fc.nat(5), ({ grid, cells }, radius) => {
    const clear = cells.filter((each) => !grid.has("wall", each));
    const views = new Map(clear.map((each) => [each, new Set(names(grid.view(each, radius)))]));
    const sees = (one, other) => views.get(one).has(names([other])[0]);
    for (const one of clear)
      expect(clear.filter((other) => sees(one, other) !== sees(other, one))).toEqual([]);
    for (const each of cells) grid.take("wall", each);
    expect(names(grid.view(cells[0], radius)).sort()).toEqual(
      names([cells[0], ...grid.neighbours(cells[0], radius)]).sort(),
    );
  });
  fc.assert(property, SEARCH);
});

test("a wall hides what is behind it, and is itself seen", () => {
  const grid = gridOf({ map: "..#..\n..#..\n..#..", neighbourhood: 8 });
  expect(names(grid.view({ x: 0, y: 1 })).join(" ")).toBe("0,0 1,0 2,0 0,1 1,1 2,1 0,2 1,2 2,2");
});

test("a map gives layers, values and agents, however its text was saved", () => {
  const options = {
    legend: { "🌳": "tree", 5: ["food", 5], "@": { agent: "ann" } },
    layers: { tree: { icon: "T", isSolid: true }, food: { looks: { 9: { color: "red" } } } },
  };
  const [clean, ...others] = ["#🌳.\n@ 5", "\uFEFF\r\n\t\t#🌳.  \r\n\t\t@ 5\r\n\t"].map((map) =>
    gridOf({ map, ...options }).picture(),
  );
  expect(others).toEqual([clean]);
  expect(clean).toMatchObject({
    kind: "grid",
    width: 3,
    height: 2,
    marks: [
      { name: "wall", role: "wall", x: 0, y: 0 },
      { name: "tree", role: "object", icon: "T", x: 1, y: 0 },
      { name: "food", role: "object", label: "5", x: 2, y: 1 },
      { name: "ann", role: "agent", x: 0, y: 1 },
    ],
  });
});

test("an agent goes round another, and neither through walls nor off the edge", () => {
  const grid = gridOf({ map: "ab.\n...\n#..", legend: { a: { agent: "a" }, b: { agent: "b" } } });
  expect(["up", "right"].map((each) => grid.move("a", each))).toEqual([false, false]);
  const trail = [];
  while (grid.moveTowards("a", { x: 2, y: 0 })) trail.push(grid.cellOf("a"));
  expect(names(trail)).toEqual(["0,1", "1,1", "2,1", "2,0"]);
  expect([grid.directionTo("a", "b"), grid.place("a", { x: 0, y: 2 })]).toEqual(["left", false]);
});

test("random cells come from the seed, and the last free one is found", () => {
  const filled = (seed) => {
    const grid = worldOf(seed).createGrid({ width: 20, height: 20 });
    const placed = Array.from({ length: 401 }, (_, at) => grid.place(`a${at}`));
    expect(placed.indexOf(false)).toBe(400);
    return grid.picture();
  };
  expect(filled(1)).toEqual(filled(1));
  expect(filled(1)).not.toEqual(filled(2));
});

test.each([
  [
    () => gridOf({ map: "..\n.x" }),
    'row 2, column 2 of the map has "x", which is not in the legend',
  ],
  [() => gridOf({ map: "g", legend: { g: "gld" }, layers: { gold: {} } }), 'Did you mean "gold"?'],
  [() => gridOf({ width: 1e6, height: 1e6 }), "over the limit"],
  [() => gridOf({ width: "7", height: 7 }), "a whole width and height"],
  [() => gridOf({ width: 2, height: 2, wrap: true }), 'Did you mean "wraps"?'],
  [() => gridOf({ map: "." }).put("wall", { x: 1, y: 0 }), "1,0 is outside a grid of 1 by 1"],
  [() => gridOf({ map: "." }).has("wall", { x: 0.5, y: 0 }), "whole numbers"],
  [() => gridOf({ map: "." }).move("ann", "up"), "ann has no place on the grid"],
  [() => worldOf().grid.width, "call world.createGrid first"],
])("mistake %# is named", (mistake, message) => expect(mistake).toThrow(message));

test("a list of agents is the caller's own, and a slip in an option or a cell is refused", () => {
  const grid = gridOf({ map: "a..", legend: { a: { agent: "a" } } });
  grid.agentsAt({ x: 1, y: 0 }).push("b");
  grid.agentsAt("a").pop();
  expect([grid.isFree({ x: 2, y: 0 }), grid.agentsAt("a")]).toEqual([true, ["a"]]);
  expect(() => gridOf({ map: ".", layers: { rock: { solid: true } } })).toThrow('layer "solid"');
  expect(() => grid.path("a", { x: 2, y: 0 }, { costs: () => 2 })).toThrow('Did you mean "cost"?');
  expect(() => grid.distance("a", { x: 1 })).toThrow("a cell is { x, y }");
});
