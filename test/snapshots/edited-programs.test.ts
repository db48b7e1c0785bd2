import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compile, createSociety } from "../../src/index.js";
import { Random } from "../../src/kernel/random.js";
import { ROOT } from "../support/command.js";
import { SEARCH } from "../support/terms.js";

const UNRELATED = "{ namespace(unrelated, local) } unrelated(X) :- X > 1. +!unrelated.\n";
const throughJson = (society) => JSON.parse(JSON.stringify(society.snapshot()));

function listening(files) {
  const said = [];
  const society = createSociety({ console: null, fast: true, date: 0, files });
  society.on("log", ({ text }) => said.push(text));
  society.on("warning", ({ message }) => said.push(message));
  return { society, said };
}

/** What is said after the first 5 ms, when each later version is swapped in, 1 ms after the one before. */
function afterSwaps([first, ...later], files = [], names = ["a"]) {
  let { society, said } = listening(files[0]);
  for (const name of names) society.agent(name, first, { file: "a.asl" });
  society.advance(4);
  for (const [at, program] of later.entries()) {
    society.advance(1);
    const saved = throughJson(society);
    ({ society, said } = listening(files[at + 1] ?? files.at(-1)));
    society.restore(saved, { programs: { "a.asl": program } });
  }
  society.advance(100);
  return said;
}

describe.each([
  ["the same text", (text) => [text]],
  ["a text that has changed elsewhere", (text) => [UNRELATED + text]],
  ["two texts, one of them compiled", (text) => [compile(UNRELATED + text), text]],
])("swapping in %s keeps", (_, edited) => {
  test.each([
    [
      "a local namespace",
      `{ namespace(p, local) } p::gold(0). !g. +!g <- -+p::gold(50); .wait(10); !show; !p::k.
      +!show <- ?p::gold(X); .print(X). +!p::k <- .print(k).`,
      ["50", "k"],
    ],
    [
      "the places of added plans",
      `!g. +!g <- .add_plan({ +!h(1) <- .print(first) }, self, begin); .add_plan({ +!h(_) <- .print(last) });
      .wait(10); !h(1); !h(2). +!h(_) <- .print(written).`,
      ["first", "written"],
    ],
    [
      "a plan removed",
      "!g. +!g <- .remove_plan(x); .wait(10); !h. @x +!h <- .print(removed). +!h <- .print(other).",
      ["other"],
    ],
    [
      "a plan removed that had no label",
      `!g. +!g <- .relevant_plans({ +!h }, _, [L, M, _]); .remove_plan(L); .wait(10); !h; .remove_plan(M); !h.
      +!h <- .print(1). +!h <- .print(2). +!h <- .print(3).`,
      ["2", "3"],
    ],
    [
      "a plan replaced under its label",
      "!g. +!g <- .remove_plan(x); .add_plan({ @x +!h <- .print(mine) }); .wait(10); !h. @x +!h <- .print(written).",
      ["mine"],
    ],
    [
      "the sources that a plan has gained",
      "!g. +!g <- .add_plan({ +!h <- .print(kept) }, bob); .wait(10); .remove_plan(x); !h. @x +!h <- .print(kept).",
      ["kept"],
    ],
    [
      "which plans a goal has tried",
      "!t. { begin ebdg(t) } +!t <- .print(one); .wait(10). +!t <- .print(two); +t. { end }",
      ["two"],
    ],
    [
      "the places of rules, and a rule removed",
      `r(1) :- true. r(2) :- true. r(3). !g. +!g <- -{ r(2) :- true }; .wait(10); .findall(X, r(X), L); .print(L).`,
      ["[1,3]"],
    ],
  ])("%s", (_, text, wanted) => {
    expect(afterSwaps([text, ...edited(text)])).toEqual(wanted);
  });

  test("the namespaces of an edited module, for each agent", () => {
    const text = `{ include("m.asl", _) } { include("m.asl", m) } { namespace(p, local) }
      !g. +!g <- +p::n(1); !m::earn; .wait(10); !show. +!show : p::n(1) <- !m::show.`;
    const module = `{ namespace(q, local) } q::gold(0). !start. +!start <- +mine; .wait(20); !check.
      +!check : mine <- .print(mine). +!earn <- -+q::gold(5). +!show : q::gold(X) <- .print(X).`;
    const files = [{ "m.asl": module }, { "m.asl": UNRELATED + module }];
    const said = afterSwaps([text, ...edited(text)], files, ["a", "b"]);
    expect(said).toEqual(["5", "5", "mine", "mine", "mine", "mine"]);
  });
});

test("a removed plan stays out when it is edited, and an edited rule stays before its facts", () => {
  const version = (word) => `r(${word}) :- true. r(otherwise). @x +!h <- .print(${word}).
    !g. +!g <- .remove_plan(x); .wait(10); !h. +!h : r(X) <- .print(rule, X).`;
  expect(afterSwaps([version("old"), version("new")])).toEqual(["rulenew"]);
});

test("an operator that has failed is not tried again for an edit to another plan", () => {
  const text = `!g. +!g <- .achieve(done). @[adds([done])] +!bad <- .print(bad); .fail.
    @[adds([half])] +!one <- .wait(10); .fail. @[adds([done])] +!two : half. -!g <- .print(none).`;
  expect(afterSwaps([text, `+!unrelated. ${text}`])).toEqual(["none"]);
});

describe("an .achieve under way", () => {
  const version = (word, stride) => `at(0). !g. +!g <- .achieve(at(4)); .print(done).
    @[deletes([at(A)]), adds([at(A + ${stride})])]
    +!go(A) : at(A) & A < 4 <- .print(${word}, A); .wait(3); -+at(A + ${stride}).`;

  test.each([
    [1, ["new2", "new3", "done"]],
    [2, ["new2", "done"]],
  ])("goes on with the new operators: %d", (stride, wanted) => {
    expect(afterSwaps([version("old", 1), version("new", stride)])).toEqual(wanted);
  });
});

test.each([".achieve(at(2500))", ".deliberate(_, deep)"])(
  "%s, swapped in the middle of its search, acts by the new operators",
  (step) => {
    const version = (word) => `at(0). state_value(9) :- at(2500). !g. +!g <- .print(begun); ${step}.
      @[deletes([at(A)]), adds([at(A + 1)]), value(0)] +!go(A) : at(A) & A < 2500 <- .print(${word}); .wait(never).`;
    const first = listening();
    first.society.agent("a", version("old"));
    while (first.said.length === 0) first.society.step();
    first.society.step();
    const { society, said } = listening();
    society.restore(throughJson(first.society), { programs: { a: version("new") } });
    society.advance(100);
    expect(said).toEqual(["new"]);
  },
);

const CASES = join(ROOT, "test/cases/agentspeak");
const names = readdirSync(CASES, { recursive: true }).filter((name) => name.includes("."));
const files = Object.fromEntries(
  names.map((name) => [name, readFileSync(join(CASES, name), "utf8")]),
);
const programs = names.filter(
  (name) => name.endsWith(".asl") && name.replace(/asl$/, "expected") in files,
);

test.each(programs)("the case %s says the same if its text is swapped in at any step", (file) => {
  const started = () => {
    const run = listening(files);
    run.society.agent("a", files[file], { file });
    return run;
  };
  const stepped = (society, most) => {
    let count = 0;
    while (count < most && society.step()) count++;
    return count;
  };
  // A plan that is added after a swap has a later automatic label.
  const unnumbered = (said) => said.map((line) => line.replace(/p__\d+/g, "p__"));
  const whole = started();
  const length = stepped(whole.society, 2000);
  const random = new Random(SEARCH.seed);
  for (let count = Math.ceil(SEARCH.numRuns / 150); count > 0; count--) {
    const [first, second, stop] = [started(), listening(files), random.below(length + 1)];
    stepped(first.society, stop);
    if (!first.society.find("a")) continue;
    const programs = { a: `${files[file]}\n// edited` };
    second.society.restore(throughJson(first.society), { programs });
    stepped(second.society, 2000 - stop);
    expect(unnumbered([...first.said, ...second.said]), `at step ${stop}`).toEqual(
      unnumbered(whole.said),
    );
  }
});
