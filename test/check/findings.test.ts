import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check, memoryFiles } from "../../src/index.js";
import { conatus, folderWith } from "../support/command.js";

/** Each finding in the first file's program, as its code and the text that it marks. */
function found(texts) {
  const findings = check([Object.keys(texts)[0]], memoryFiles(texts));
  for (const { fix } of findings) expect(fix).toMatch(/\w/);
  return findings.map(
    ({ severity, code, span: { source, start, end } }) =>
      `${severity === "hint" ? "hint " : ""}${code} ${source.text.slice(start, end)}`,
  );
}

describe("in a world", () => {
  const WORLD = `(def-roadmap '(home park) '((lane home 1 park)))
(def-object 'robot '(is_animate))
(def-object 'meal '(is_edible))
(place-object 'AG 'robot 'home 0 nil '((is_hungry_to_degree AG 4)) nil)
(place-object 'pie 'meal 'park 0 nil nil nil)
(setq go (make-op :name 'go :pars '(?from ?to) :preconds '((is_at AG ?from) (point ?to))
  :effects '((not (is_at AG ?from)) (is_at AG ?to))))
(setq go.actual (make-op.actual :name 'go.actual :pars '(?from ?to)
  :stopconds '((is_at AG ?to)) :deletes '((is_at AG ?from)) :adds '((is_at AG ?to))))
(setq eat (make-op :name 'eat :pars '(?food ?h)
  :preconds '((is_edible ?food) (is_hungry_to_degree AG ?h) (> ?h 1))
  :effects '((not (is_hungry_to_degree AG ?h)) (is_hungry_to_degree AG (- ?h 1))) :value '(* 2 ?h)))
(setq eat.actual (make-op.actual :name 'eat.actual :pars '(?food ?h)
  :stopconds '(T) :deletes '((is_hungry_to_degree AG ?any)) :adds '((is_hungry_to_degree AG 0))))
(setq *operators* '(go eat))
(setq *search-beam* (list (cons 2 *operators*)))
`;
  const changed = (was, is) => (
    expect(WORLD).toContain(was),
    found({ "w.lisp": WORLD.replace(was, is) })
  );

  test("that is sound, nothing is found", () => expect(found({ "w.lisp": WORLD })).toEqual([]));

  test.each([
    [
      ":stopconds '(T)",
      ":stopconds '((there_is_a_flood))",
      ["impossible-condition (there_is_a_flood)"],
    ],
    [
      "(is_edible ?food)",
      "(is_edibel ?food)",
      ["never-fires eat", "impossible-condition (is_edibel ?food)"],
    ],
    ["(is_edible ?food)", "(is_edible ?food) (not (is_edible ?food))", ["never-fires eat"]],
    ["(is_edible ?food)", "(meal ?food) (robot ?food)", ["never-fires eat"]],
    ["(place-object 'pie 'meal 'park 0 nil nil nil)", "", ["never-fires eat"]],
    ["(point ?to)", "(point to)", ["never-fires go", "missing-question-mark to"]],
    ["(> ?h 1)", "(> h 1)", ["missing-question-mark h"]],
    ["(not (is_at AG ?from)) ", "", ["old-value-kept (is_at AG ?to)"]],
    [
      ":deletes '((is_hungry_to_degree AG ?any))",
      "",
      ["old-value-kept (is_hungry_to_degree AG 0)"],
    ],
    ["'meal 'park", "'meal 'prak", ["off-the-map prak"]],
    [
      "(is_edible ?food)",
      "(is edible ?food)",
      ["never-fires eat", "space-in-name (is edible ?food)"],
    ],
    [
      "'eat.actual :pars '(?food ?h)",
      "'eat.actual :pars '(?h ?food)",
      ["parameters-differ (?h ?food)"],
    ],
    [
      "(is_at AG ?from) (point ?to))",
      "(is_at AG ?from (point ?to)))",
      ["never-fires go", "swallowed-literal (point ?to)"],
    ],
    [
      "(not (is_at AG ?from)) (is_at AG ?to))",
      "(not (is_at AG ?from) (is_at AG ?to)))",
      ["swallowed-literal (is_at AG ?to)"],
    ],
    ["'AG 'robot", "'AG 'robbot", ["undefined-type robbot"]],
    ["(* 2 ?h)", "(* 2 ?hunger)", ["unbound-variable ?hunger"]],
    ["(> ?h 1)", "(> ?g 1)", ["never-fires eat", "unbound-variable ?g"]],
    ["'(go eat)", "'(go)", ["unlisted-operator eat"]],
    [":stopconds '(T)", ":stopconds '()", ["empty-stopconds :stopconds"]],
    ["(> ?h 1)", "(starving? ?h)", ["undefined-function starving?"]],
    [
      "(setq go.actual (make-op.actual :name 'go.actual",
      "(list (make-op.actual :name 'go.actual",
      ["missing-actual go"],
    ],
    [
      "(is_edible ?food)",
      "(is_edible ?food) (is_at AG prak)",
      ["never-fires eat", "impossible-condition (is_at AG prak)"],
    ],
    ["(is_edible ?food)", "(is_edible ?food) (is_at AG park) (is_at AG home)", ["never-fires eat"]],
    ["(is_edible ?food)", "(is_edible ?food) (is_animate ?food)", ["never-fires eat"]],
    ["(> ?h 1)", "(> ?h 1) (<= ?h 1)", ["never-fires eat"]],
    ["(> ?h 1)", "(>= ?h 1) (<= ?h 1)", []],
    ["(is_edible ?food)", "(is_edible ?food) (not (is_animat ?food))", ["near-miss is_animat"]],
    ["home 1 park", "home 1 park 2 prak", ["off-the-map prak"]],
    [
      "'(is_edible))",
      "'(is edible))",
      ["space-in-name edible", "never-fires eat", "impossible-condition (is_edible ?food)"],
    ],
    ["AG 4))", "AG 4 (owns AG pie)))", ["swallowed-literal (owns AG pie)", "never-fires eat"]],
    ["(setq *search-beam*", "(setq *search-bean*", ["near-miss *search-bean*"]],
    ["'(go eat)", "'(go eat nap)", ["doubtful nap"]],
    [":value", ":valeu", ["invalid :valeu"]],
  ])("%s as %s", (was, is, expected) => expect(changed(was, is)).toEqual(expected));

  test("a fact that its Lisp adds may be true, and a comment silences a finding", () => {
    const flood = WORLD.replace(":stopconds '(T)", ":stopconds '((there_is_a_flood))");
    expect(
      found({
        "w.lisp": `${flood} (go!) (add_tuple_to_hashtable '(there_is_a_flood) *world-facts*)`,
      }),
    ).toEqual([]);
    expect(
      changed(
        "'meal 'park 0 nil nil nil)",
        "'meal 'sky 0 nil nil nil) ; conatus-ignore off-the-map",
      ),
    ).toEqual([]);
  });

  test("T is no slip for a variable ?t", () =>
    expect(found({ "w.lisp": WORLD.replaceAll("?food", "?t") })).toEqual([]));

  test("a comment that shares its line silences no other", () =>
    expect(found({ "a.asl": "/* conatus-ignore no-plan */ !g.\n!h." })).toEqual(["no-plan h"]));

  test("no step is taken", () =>
    expect(found({ "w.lisp": `${WORLD} (loop (go!)) (print (+ 1 (car *plan*)))` })).toEqual([]));
});

describe("in AgentSpeak", () => {
  test.each([
    ["!tidy.", ["no-plan tidy"]],
    ["+!a <- !go(home). +!go(work).", ["no-plan go"]],
    ["+!a <- if (true) { !!go(1, 2) }. +!go(_).", ["no-plan go"]],
    ["+!go(_). +!go(home) : tired <- a.", ["shadowed-plan +!go(home) : tired"]],
    ["+!g(X) : b(X) <- a. +!g(Y) : b(Y) <- c.", ["shadowed-plan +!g(Y) : b(Y)"]],
    ["charge(1). +!g : chrage(_).", ["near-miss chrage"]],
    ["+!g : hot <- a. +!g : hot & dry <- b.", ["shadowed-plan +!g : hot & dry"]],
    ["stock(1). +!g <- .findall(X, stokc(X), L); .print(L).", ["near-miss stokc"]],
    ["count(0). +!g : count(N) <- -+cuont(N + 1).", ["near-miss cuont"]],
    ["at(a, b). +!g <- ?at(_).", ["near-miss at"]],
    ["+!g(Name) <- .print(Nmae).", ["hint used-once Name", "unbound-variable Nmae"]],
    ["+!g(Place) <- !h(Plcae). +!h(_).", ["hint used-once Place", "used-once Plcae"]],
    ["+!g : N > 1 & n(N).", ["unbound-variable N"]],
    ["+!g : not b(X) <- .print(X).", ["unbound-variable X"]],
    ["r(X) :- X = Y + 1 & s(Y).", ["unbound-variable Y"]],
    ["+!g <- a b.", ["doubtful a"]],
    ["+!g <- .prnt(1).", ["doubtful .prnt(1)"]],
    ["!g. +!g <- .prnt(1).", ["invalid .prnt(1)"]],
  ])("%s", (text, expected) => expect(found({ "a.asl": text })).toEqual(expected));

  test.each([
    '!g. +!h <- .add_plan("+!g.").',
    "!g. +!G <- .print(G).",
    "!g. -!g <- .print(none).",
    "!g. { begin bc(g) } { end }",
    "!g(1 + 1). +!g(2).",
    "{ begin ebdg(g) } +!g <- a. +!g <- b. { end }",
    "+!g(X, X). +!g(_, _).",
    "+!g : hot & dry <- a. +!g : hot <- b.",
    "tasks(1). +!g <- L =.. [default, task, [1], []]; +L. +!h : task(_).",
    "/* conatus-ignore no-plan */\n!g.",
    "+b[source(self)] <- a. +b <- c.",
    "+!g : .random(X) & X < 0.5 <- a. +!g : .random(X) & X < 0.5 <- b.",
    "locked. +!g : unlocked. room1. +!h : room2.",
    "+!g <- .findall(X + 1, n(X), L); .print(L); make(Id); use(Id).",
  ])("nothing is found in %s", (text) => expect(found({ "a.asl": text })).toEqual([]));

  const project = (a, b = "", rest = "") =>
    found({
      "p.mas2j": `MAS p { ${rest} agents: a; bob b.asl #2; }`,
      "a.asl": a,
      "b.asl": b,
      "E.ts": "",
    });

  test("a message needs an agent, and a plan for what it asks", () => {
    expect(project("+!g <- .send([bob1, bob3], tell, x); .send(self, tell, x).")).toEqual([
      "unknown-agent bob3",
    ]);
    expect(project("+!g <- .send(bob2, achieve, hlep).", "+!help.")).toEqual(["no-plan hlep"]);
    expect(project("+!g <- .broadcast(achieve, hlep).", "+!help.")).toEqual(["no-plan hlep"]);
    expect(project('+!g <- .create_agent(cal, "b.asl"); .send(cal, tell, x).')).toEqual([]);
  });

  test("plans and percepts may arrive as it runs", () => {
    expect(project("!g.", "+!teach <- .send(a, tellHow, { +!g <- .print(hi) }).")).toEqual([]);
    expect(project("door(1). +!g : doors(_).", "", "environment: E")).toEqual([]);
    expect(project("door(1). +!g : doors(_).", "+!h <- .broadcast(tell, doors(2)).")).toEqual([]);
  });
});

describe("in SNePSLOG", () => {
  test.each([
    ["all(x)(Parent(x, y) => Child(y, x)).", ["free-variable y"]],
    ["Man(socrates).\nMan(x)?", ["free-variable x"]],
    ["all(person)(Man(p) => Mortal(p)).", ["free-variable p"]],
    ["all(dog)(Dog(dog) => Likes(dgo, bone)).", ["free-variable dgo"]],
    ["Man(x) => Mortal(x).", ["free-variable x"]],
    ["all(x)(Man(x) => Mortal(?x)).", ["free-variable ?x"]],
    ["Brid(tweety).\nall(x)(Bird(x) => Flies(x)).\nBird(?x)?", ["near-miss Brid"]],
    ["all(x)(Man(x) => Mortal(x)).\nMortl(?x)?", ["near-miss Mortl"]],
    ["Likes(a, b).\nLikes(a, b, c)?", ["near-miss Likes"]],
    ["Likes(a, b).\nLikes(a)?", ["hint near-miss Likes"]],
    ["perform wave(a)", ["no-way-to-act wave"]],
    [
      "all(x)(ActPlan(greet(x), snsequence(believe(Seen(x)), wave(x)))).\nperform greet(a)",
      ["no-way-to-act wave"],
    ],
    ["P(a.", ["invalid ("]],
    ["On(x, y).\nall(z)(On(x, z) => Above(x, z)).", []],
    [
      "^(define-primaction w ((object1)) t)\n^(attach-primaction wave w)\nwhendo(Here(a), wave(a)).",
      [],
    ],
  ])("%s", (text, expected) => expect(found({ "k.snepslog": `${text}\n` })).toEqual(expected));
});

describe("the command", () => {
  test("finds nothing in the examples", () => {
    const { stdout, status } = conatus(["check", "--strict", "examples", "bench"]);
    expect(stdout).toMatch(/^\d\d files checked: nothing found\.\n$/);
    expect(status).toBe(0);
  });

  test("fails on an error, and on a warning only if strict", () => {
    const cwd = folderWith({ "warned.asl": "!g.", "broken.asl": "!g" });
    const statuses = [
      ["warned.asl"],
      ["--strict", "warned.asl"],
      ["broken.asl"],
      ["."],
      ["missing.asl"],
    ].map((args) => conatus(["check", ...args], { cwd }).status);
    expect(statuses).toEqual([0, 1, 1, 1, 2]);
    expect(JSON.parse(conatus(["check", "--json", "warned.asl"], { cwd }).stdout)).toMatchObject([
      {
        file: "warned.asl",
        line: 1,
        column: 2,
        code: "no-plan",
        severity: "warning",
        frame: "> 1 | !g.\n    |  ^",
      },
    ]);
  });

  test("checks a file as a part of its program, and runs no module", () => {
    const cwd = folderWith({
      "p.mas2j": "MAS p { environment: E agents: a; }",
      "E.js": 'require("fs").writeFileSync("ran", "");',
      "src/agt/a.asl": '{ include("part.asl") } +!given.',
      "src/agt/part.asl": "!given.",
    });
    for (const path of [".", "src/agt/part.asl"])
      expect(conatus(["check", path], { cwd }).stdout).toMatch(/nothing found/);
    expect(existsSync(join(cwd, "ran"))).toBe(false);
  });

  test("takes the files of a world, or of some knowledge, together", () => {
    const cwd = folderWith({
      "a-demo.lisp": "(go!)",
      "beam.lisp": "(setq *search-beam* '((1 nap)))",
      "place.lisp": "(def-roadmap '(den) nil) (place-object 'AG 'cat 'den 0 nil nil nil)",
      "nap.lisp": `(setq nap (make-op :name 'nap :preconds '((is_furry AG))))
        (setq nap.actual (make-op.actual :name 'nap.actual))`,
      "types.lisp": "(def-object 'cat '(is_furry))",
      "k/facts.snepslog": "ActPlan(greet(), believe(Met())).\n",
      "k/ask.snepslog": "perform greet()\n",
    });
    for (const paths of [["place.lisp"], ["nap.lisp"], ["k/facts.snepslog", "k/ask.snepslog"]])
      expect(conatus(["check", ...paths], { cwd }).stdout).toMatch(/nothing found/);
    expect(conatus(["check", "."], { cwd }).stdout).toMatch(/^k.ask[^]*7 files checked: 1 warning/);
  });

  test("is brief before a run", () => {
    const cwd = folderWith({ "a.asl": `!g. +!g <- .print(ran). +!h <- ${"!x; ".repeat(7)}!x.` });
    const { stderr, stdout, status } = conatus(["run", "a.asl"], { cwd });
    expect(stderr).toMatch(
      /^(a\.asl:1:\d+: warning: there is no plan for !x \[no-plan\]\n){5}There are 3 more\..*\n$/,
    );
    expect([stdout, status]).toEqual(["[a] ran\n", 0]);
    expect(conatus(["run", "a.asl", "--no-check"], { cwd }).stderr).toBe("");
  });
});

test.each(['load"inc.snepslog"', 'demo "inc.snepslog" av', "load inc.snepslog."])(
  "%s names the same file to a check as to a run",
  (command) => {
    const texts = { "k.snepslog": `${command}\n`, "inc.snepslog": "Man(socrates).\n" };
    expect(found(texts)).toEqual([]);
  },
);

test("a directive that a run would refuse is an error", () => {
  const texts = {
    "t.english": ":quiet\n:bogus\n:environment nope.ts\n:environment e.ts\n",
    "e.ts": "",
  };
  expect(check(["t.english"], memoryFiles(texts)).map(({ message }) => message)).toEqual([
    "there is no command :bogus",
    "there is no module nope.ts",
  ]);
});

test("a slip in a performative or in a label's annotation is found", () => {
  const program = `!g. @[toknow, add([b]), weight(2)] +!g <- .send(self, acheive, g); .broadcast(propose, g).`;
  expect(found({ "a.asl": program })).toEqual([
    "near-miss toknow",
    "near-miss add",
    "near-miss acheive",
  ]);
});
