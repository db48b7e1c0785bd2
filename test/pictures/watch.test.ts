import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { widthOf } from "../../src/node/cli/watch/columns.js";
import { Footer } from "../../src/node/cli/watch/footer.js";
import { Glyphs } from "../../src/node/cli/watch/glyphs.js";
import { textOf } from "../../src/node/cli/watch/text-picture.js";
import { conatus, folderWith } from "../support/command.js";

const PROJECT = {
  "p.mas2j": "MAS p { environment: Lane agents: a; }",
  "a.asl": "!g. +!g <- go; .print(math.random); go.",
  "Lane.js": `export default {
    init: (world) => void world.createGrid({ width: 3, height: 1 }).place("a", { x: 0, y: 0 }),
    act: (_, world) => world.grid.move("a", { x: world.grid.cellOf("a").x + 1, y: 0 }),
    picture: (world) => (world.random(), { ...world.grid.picture(), caption: "\\x1b[2J" }),
  };`,
};

const page = (given) => ({
  columns: 80,
  rows: 20,
  hasCodes: false,
  glyphs: new Glyphs(),
  ...given,
});

test("a pipe gets each new picture among the output, and the run is the same", () => {
  const cwd = folderWith(PROJECT);
  const run = (...more) => conatus(["run", "p.mas2j", "--date", "2030-01-01", ...more], { cwd });
  const [plain, watched] = [run("--save", "plain.json"), run("--save", "watched.json", "--watch")];
  expect(watched.lines.filter((line) => !line.startsWith("-- step"))).toEqual([
    ...["a . .", " [2J", ". a .", " [2J"],
    ...plain.lines,
    ...[". . a", " [2J"],
  ]);
  const saved = (name) => readFileSync(join(cwd, name), "utf8");
  expect(saved("watched.json")).toBe(saved("plain.json"));
});

test("wide, narrow and joined characters each take one cell", () => {
  const icons = ["🍎", "港", "é", "e\u0301", "👩‍🌾", "❤️", "long", "\u200b"];
  const marks = [...icons.map((icon, x) => ({ icon, x, y: 0 })), { icon: "|", x: 8, y: 0 }];
  const [line] = textOf({ kind: "grid", width: 9, height: 1, marks }, page());
  expect(line).toBe("🍎港é e\u0301 👩‍🌾❤️lo\u200b  |");
});

test("on a canvas, a bare icon is drawn once, words are written out, and no row is lost", () => {
  const stack = ["a", "b", "c"].map((icon, y) => ({ icon, x: 0.5, y: y + 0.5, width: 1 }));
  const marks = [
    ...stack,
    { icon: "🚚", shape: "none", x: 2.5, y: 1.5, width: 3 },
    { label: "depot", shape: "none", x: 2.5, y: 3.5 },
  ];
  const lines = textOf({ kind: "canvas", width: 4, height: 16, marks }, page());
  expect(lines.slice(0, 4)).toEqual(["a . . .", "b . 🚚.", "c . . .", ". depot"]);
});

test.each([false, true])(
  "a large grid is reduced to the room, and keeps its agents: %s",
  (hasCodes) => {
    const marks = [
      { name: "r1", role: "agent", color: "red", x: 999, y: 999 },
      { name: "gold", x: 998, y: 999 },
    ];
    const lines = textOf({ kind: "grid", width: 1000, height: 1000, marks }, page({ hasCodes }));
    expect(lines.length).toBeLessThanOrEqual(20);
    expect(Math.max(...lines.map(stripVTControlCharacters).map(widthOf))).toBeLessThanOrEqual(80);
    expect(lines.at(-3)).toContain(hasCodes ? "38;5;196m" : "r1");
    expect(lines.at(-2)).toMatch(/^1000 by 1000, with \d+ by \d+ cells to a dot$/);
  },
);

test("on a screen, output wipes the picture out, which then comes back beneath it", () => {
  let screen = "";
  const terminal = { draw: (text) => (screen += text) };
  const write = (text) => (terminal.beforeOutput(text), (screen += text));
  const footer = new Footer(terminal);
  onTestFinished(() => footer.release());
  footer.show(["a", "b"]);
  write("hel");
  footer.refresh();
  write("lo\n");
  footer.show(["c"]);
  expect(screen.replaceAll("\x1b", "^")).toBe(
    "a^[K\nb^[K\n^[J\r^[2A^[Jhel\na^[K\nb^[K\n^[J\r^[2A^[J^[A^[4Glo\nc^[K\n^[J",
  );
});
