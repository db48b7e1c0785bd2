import { expect, test } from "vitest";
import { Debugger, memoryFiles } from "../../src/index.js";

const worldWith = (points, roads, more = "") => `
  (def-roadmap '(${points}) '(${roads}))
  (def-object 'robot '(is_animate))
  (def-object 'fruit '(is_edible))
  (place-object 'AG 'robot (first '(${points})) 0 nil nil nil)
  (place-object 'fig 'fruit (second '(${points})) 0 nil '((is_ripe fig) (weighs fig 7)) nil)
  (setq *operators* nil *search-beam* nil)
  ${more}`;
const orchard = (more) => worldWith("home tree", "(lane home 2 tree)", more);

async function look(text) {
  const files = memoryFiles({ "w.lisp": text });
  return (await (await Debugger.open({ paths: ["w.lisp"], files, now: () => 0 })).look()).world;
}

test("a roadmap is a graph, with what the agent has not seen", async () => {
  const [{ truth, believed }] = (await look(orchard())).pictures;
  const agent = { name: "AG", role: "agent", at: "HOME" };
  expect(truth).toEqual({
    kind: "graph",
    nodes: [{ name: "HOME" }, { name: "TREE" }],
    edges: [{ from: "HOME", to: "TREE", length: 2, label: "2" }],
    marks: [{ name: "FIG", role: "object", at: "TREE" }, agent],
  });
  expect(believed).toEqual([{ ...agent, verdict: "true" }]);
});

test("points named by row and column are a grid, with walls where there is none", async () => {
  const [{ truth }] = (await look(worldWith("p1-1 p1-2 p2-2", "(r p1-1 1 p1-2 1 p2-2)"))).pictures;
  expect(truth).toMatchObject({ kind: "grid", width: 2, height: 2 });
  expect(truth.marks.filter(({ shape }) => shape !== "none")).toEqual([
    { role: "wall", x: 0, y: 1 },
    { name: "FIG", role: "object", x: 1, y: 0 },
    { name: "AG", role: "agent", x: 0, y: 0 },
  ]);
});

test("looks go by name, type or state, and the later prevails", async () => {
  const looks = `(defparameter *looks*
    '((fruit :shape circle :color "green") (is_ripe :color purple) (home :icon "H" :x 0 :y 0.5)))`;
  const { pictures, warnings } = await look(orchard(looks));
  expect(pictures[0].truth.marks[0]).toMatchObject({ shape: "circle", color: "purple" });
  expect([pictures[0].truth.nodes[0], warnings]).toEqual([
    { name: "HOME", icon: "H", x: 0, y: 0.5 },
    [],
  ]);
});

test("a world's own picture is drawn from its facts, and again from the agent's beliefs", async () => {
  const picture = `(defparameter *picture* '(:kind grid :width 9 :height 2 :caption "Scales"
    :marks ((:name AG :x 0 :y 0) (:when ((weighs ?x ?w) (is_ripe ?x)) :name ?x :x (- ?w 1) :y 1))))`;
  const [{ truth, believed }] = (await look(orchard(picture))).pictures;
  expect(truth).toMatchObject({
    caption: "Scales",
    marks: [{ role: "agent" }, { name: "FIG", x: 6 }],
  });
  expect(believed).toMatchObject([{ name: "AG", verdict: "true" }]);
});

test.each([
  ["(setq *looks* '((fig color red)))", /w.lisp:8:\d+: in \*LOOKS\*, COLOR is where a keyword/],
  ["(setq *picture* '(:kind grid :marks ((:x ?y))))", /in \*PICTURE\*, \?Y is in no pattern/],
  ["(setq *picture* '(:kind grid :width (go!)))", /\(GO!\) cannot be worked out/],
  ["(setq *picture* 7)", /in \*PICTURE\*, /],
])("%s is a warning, and the roadmap is drawn", async (form, warning) => {
  const { pictures, warnings } = await look(orchard(form));
  expect([pictures[0].truth.kind, warnings]).toEqual(["graph", [expect.stringMatching(warning)]]);
});

test("a picture with no kind adds its marks to the roadmap, and warns of one that is off it", async () => {
  const picture = `(defparameter *picture* '(:caption "Nets"
    :marks ((:when ((is_ripe ?x) (is_at ?x ?place)) :at ?place :label "net") (:at moon))))`;
  const { pictures, warnings } = await look(worldWith("p1-1 p1-2", "(r p1-1 1 p1-2)", picture));
  const [{ truth, believed }] = pictures;
  expect(truth).toMatchObject({ kind: "grid", caption: "Nets" });
  expect(truth.marks.slice(2)).toMatchObject([
    { label: "net", x: 1 },
    { name: "FIG" },
    { name: "AG" },
  ]);
  expect(believed.map(({ name }) => name)).toEqual(["P1-1", "P1-2", "AG"]);
  expect(warnings).toEqual([expect.stringMatching(/a mark is at MOON, and not at a point/)]);
});

test("marks that are alike are all known", async () => {
  const picture = `(defparameter *picture* '(:kind grid :width 1 :height 1
    :marks ((:when ((point ?any)) :name AG :x 0 :y 0))))`;
  expect((await look(orchard(picture))).pictures[0].known).toEqual([0, 1]);
});

const RAINY = orchard(`(setq rain.actual (make-op.actual :name 'rain.actual :adds '((there_is_rain))
    :startconds '((not (is_over))) :starredStopConds '((> (elapsed_time?) 2))
    :starredDeletes '((there_is_rain)) :starredAdds '((is_over))))
    (setq *search-beam* '((1)))`);

test("an event is believed in for as long as what it brings about is", async () => {
  const files = memoryFiles({ "w.lisp": RAINY });
  const run = await Debugger.open({ paths: ["w.lisp"], files, now: () => 0 });
  const seen = [];
  for (; run.step < 4; await run.forward()) {
    const { events, believedEvents } = (await run.look()).world;
    expect(believedEvents).toEqual(events);
    seen.push(believedEvents.join());
  }
  expect(seen).toEqual(["", "(RAIN)", "(RAIN)", ""]);
});

test.each([
  ["!wait; -there_is_rain[source(_)]", ["rain"], []],
  ["!wait; !wait; !wait; !wait; +there_is_rain", [], ["rain"]],
])("an agent that does %s is wrong about the weather", async (body, events, believedEvents) => {
  const plans = `{ include("w.lisp") } !g. +!g <- ${body}. +!wait <- .deliberate(_). -!wait.`;
  const files = memoryFiles({ "a.asl": plans, "w.lisp": RAINY });
  const run = await Debugger.open({ paths: ["a.asl"], files, now: () => 0 });
  await run.forward(Infinity);
  expect((await run.look()).world).toMatchObject({ events, believedEvents });
});
