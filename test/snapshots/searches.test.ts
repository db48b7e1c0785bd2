import { test } from "vitest";
import { expectToResume } from "../support/snapshots.js";
import { read } from "../support/world.js";

const files = Object.fromEntries(
  [
    ...["achieve", "deliberate", "derive", "embodied"].map(
      (name) => `test/cases/one-agent/${name}.asl`,
    ),
    "test/cases/worlds/orchard.lisp",
    "examples/worlds/guru.lisp",
    "examples/thesis/common.lisp",
    "examples/thesis/multiagent.lisp",
  ].map((path) => [path, read(path)]),
);

test.each(Object.keys(files).filter((path) => path.endsWith(".asl")))(
  "the case %s goes on from any step",
  (file) => expectToResume((society) => society.agent("a", files[file], { file }), { files }),
);

/** Nine switches make searches that take several steps. Their costs are left to chance, so a search cannot be redone. */
const SWITCHES = `${Array.from({ length: 9 }, (_, at) => `switch(${at}).`).join(" ")}
  @[adds(on(S)), value(math.floor(math.random(3)))] +!press(S) : switch(S) & not on(S) <- +on(S).`;
const DERIVED = "{ begin derive } unlit :- switch(S) & not on(S). { end }";
const NOISE = `!noise. +!noise <- for (.range(I, 1, 4)) { .send(a, tell, noise(I)) }.`;

test.each(
  [
    ["a long search for a plan", "!main. +!main <- .achieve(.count(on(_)) == 9); .print(done)."],
    [
      "a search with derived beliefs",
      `${DERIVED} !main. +!main <- .achieve(not unlit); .print(done).`,
    ],
    ["a deep search", "!main. +!main <- .deliberate(A, deep); .deliberate(B, deep); .print(A, B)."],
  ].flatMap(([name, program]) => [
    [name, program, ""],
    [`${name} that messages disturb`, program, NOISE],
  ]),
)("an agent goes on from the middle of %s", (_, program, other) =>
  expectToResume((society) => [society.agent("a", SWITCHES + program), society.agent("b", other)], {
    steps: 14,
  }),
);

test("an agent remembers the moves that have let it down", () =>
  expectToResume((society) =>
    society.agent(
      "a",
      `@[adds(open)] +!push <- .fail. @[adds(open)] +!pull <- -+pulls(math.random).
       @[adds(oiled)] +!oil <- +oiled. @[adds(open)] +!turn : oiled <- +open.
       !main. +!main <- .achieve(open); .print(done).`,
    ),
  ));

test.each([
  ["worlds/guru", "for (.range(_, 1, 6)) { .deliberate(A); .print(A) }"],
  ["worlds/guru", ".achieve(is_at(ag, plaza)); .deliberate(A, deep); .print(A)"],
  ["thesis/multiagent", "for (.range(_, 1, 4)) { .deliberate(A, 2); .print(A) }"],
])("an agent that lives in %s goes on from the middle of %s", (name, steps) =>
  expectToResume(
    (society) =>
      society.agent("a", `{ include("examples/${name}.lisp") } !main. +!main <- ${steps}.`),
    { files, limits: { deepSearchNodes: 2500 } },
  ),
);
