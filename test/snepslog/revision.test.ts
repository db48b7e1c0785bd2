import { describe, expect, test } from "vitest";
import { answersIn, check, open } from "../support/snepslog.js";

const CLASH = "Wet(lawn).\nWet(lawn) => Slippery(lawn).\nSlippery(lawn)?\n~Slippery(lawn).\n";
const [FACT, RULE, DENIAL] = ["Wet(lawn)", "Wet(lawn) => Slippery(lawn)", "~Slippery(lawn)"];

const hypothesesOf = async (base) => answersIn(await base.type("describe-context"));

describe("contexts", () => {
  test("a conclusion returns with its hypotheses, without inference", () =>
    check(`Wet(lawn).
      Wet(lawn) => Slippery(lawn)!
      set-context dry {wff3}
      set-default-context dry
      Slippery(lawn)?
      add-to-context dry wff1
      Slippery(lawn)??
      ;> Slippery(lawn)
      list-contexts
      ;> default-defaultct
      ;> dry`));

  test("another context can be listed without leaving this one", () =>
    check(`P(a).
      set-context other {Q(a)}
      list-asserted-wffs other
      ;> Q(a)
      list-asserted-wffs
      ;> P(a)`));

  test("a derived belief cannot be removed", () =>
    check(`P(a) and Q(a)!
      remove-from-context default-defaultct P(a)
      ;! P(a) is derived, not a hypothesis, so it stays`));

  test("beliefs that only support each other go together", () =>
    check(`P(a) <=> Q(a).
      P(a)!
      P(a)?
      ;> P(a)
      remove-from-context default-defaultct P(a)
      ?p(a)?`));

  test("expert shows hypotheses, derivations and what revision concluded", () =>
    check(`set-mode-3
      ${CLASH.replace("Slippery(lawn)?", "Slippery(lawn)?\n;> Slippery(lawn)")}expert
      list-asserted-wffs
      ;> Wet(lawn) => Slippery(lawn)  {<hyp,{wff3}>}
      ;> ~Slippery(lawn)  {<hyp,{wff4}>}
      ;> ~Wet(lawn)  {<ext,{wff3,wff4}>}`));
});

describe("listing", () => {
  test("terms, beliefs and descriptions can be listed", () =>
    check(`define-frame Says(nil who what) "[who] says that [what]"
      Says(bob, Flat(earth)).
      Round(moon).
      list-terms Flat(?x)
      ;> Flat(earth)
      list-wffs
      ;> Round(moon)
      ;> Says(bob,Flat(earth))
      beliefs-about earth
      ;> Says(bob,Flat(earth))
      describe-terms wff2
      ;> Bob says that Flat(earth).
      unlabeled
      show wff1
      ;> Flat(earth)
      clearkb
      Round(?x)?`));

  test("activate infers forward from what is believed already", () =>
    check(`P(a).
      all(x)(P(x) => Q(x)).
      Q(?x)??
      activate P(a)
      activate! P(b)
      Q(?x) ??
      ;> Q(a)
      ;> Q(b)`));
});

describe.each([
  ["no answer keeps the contradiction", "", [FACT, RULE, DENIAL]],
  ["c keeps it", "c", [FACT, RULE, DENIAL]],
  ["d discards the new assertion", "d", [FACT, RULE]],
  ["a asks which of a tie is to go", "a 2", [FACT, DENIAL]],
  ["a tie with no answer goes to the oldest", "a", [RULE, DENIAL]],
  ["r discards by number", "r d 3 q n", [RULE, DENIAL]],
  ["r can examine a hypothesis first", "r 2 d q n", [FACT, DENIAL]],
  ["r can restore what was discarded", "r d 1 r d 2 q n", [FACT, DENIAL]],
  ["r insists that something goes", "r q d 1 q n", [FACT, RULE]],
])("at the menu, %s", (_, answers, left) => {
  test("in a file", async () => {
    const base = open();
    await base.load(CLASH + answers.replaceAll(" ", "\n"));
    expect(await hypothesesOf(base)).toEqual(left);
    expect(base.warnings).toEqual([]);
  });

  test("at the prompt", async () => {
    const base = open();
    for (const line of [...CLASH.split("\n"), ...answers.split(" ")]) await base.type(line);
    expect(await hypothesesOf(base)).toEqual(left);
  });
});

describe("menus", () => {
  test("a mistyped answer at the prompt is asked for again", async () => {
    const base = open();
    for (const line of ["P(a).", "~P(a)."]) await base.type(line);
    expect(await base.type("x")).toEqual(["Answer with one of a, c, r, d, 1, 2, 3, 4."]);
    await base.type("d");
    expect(await hypothesesOf(base)).toEqual(["P(a)"]);
  });

  test("none appears for what an act believes, which displaces its opposite", async () => {
    const base = open();
    await base.load("P(a).\nperform believe(~P(a))");
    expect(await hypothesesOf(base)).toEqual(["~P(a)"]);
  });

  test("a kept contradiction marks the prompt, and nothing unrelated follows", async () => {
    const lines = await open().load("P(a).\n~P(a).\nQ(a)?\nP(a)?");
    expect(lines.slice(-3)).toEqual(["*: Q(a)?", "*: P(a)?", "wff1!:  P(a)"]);
  });

  test("listing another context does not raise a kept contradiction again", async () => {
    const lines = await open().load(
      "P(a).\n~P(a).\nset-context other\nlist-asserted-wffs other\nP(a)?",
    );
    expect(lines.slice(-3)).toEqual(["*: list-asserted-wffs other", "*: P(a)?", "wff1!:  P(a)"]);
  });

  test("an answer that no menu wants is a warning", () =>
    check("c\n;! no menu is waiting for the answer c"));
});

describe("orders", () => {
  test.each([
    ["fluent", "^(setf *fluents* '(Open))\n"],
    [
      "source",
      "HasSource(Shut(door), ann).\nHasSource(Open(door), bob).\nIsBetterSource(ann, bob).\n",
    ],
    ["explicit", "IsLessEntrenched(Open(door), {Shut(door), nand{Shut(door), Open(door)}}).\n"],
    ["mine", '^(defun mine (a b) (string/= "Open(door)" (princ-to-string b)))\n'],
  ])("%s picks the hypothesis that is to go", async (order, setting) => {
    const base = open();
    const lines = await base.load(`set-mode-3\n${setting}set-order ${order}
      nand{Shut(door), Open(door)}.
      Shut(door).
      Open(door)!`);
    expect(lines.filter((line) => line.startsWith("Giving"))).toEqual(["Giving up Open(door)"]);
  });

  test("believe protects the new belief", () =>
    check(`set-mode-3
      ^(setf *fluents* '(At))
      xor{At(home), At(work)}.
      perform believe(At(home))
      perform believe(At(work))
      ;> Giving up At(home)
      At(?x)?
      ;> At(work)
      ;> ~At(home)`));
});

test("expert shows every origin set, and a second support is passed on", () =>
  check(`
    expert
    A() => C().
    B() => C().
    C() => D().
    A().
    D()?
    ;> D()  {<der,{wff1,wff3,wff7}>}
    B()!
    D()??
    ;> D()  {<der,{wff1,wff3,wff7}>,<der,{wff4,wff5,wff7}>}
    remove-from-context default-defaultct A()
    D()??
    ;> D()  {<der,{wff4,wff5,wff7}>}
  `));

test.each([
  ["fluent", (weak) => `^(setf *fluents* '(${weak}))`],
  ["explicit", (weak, strong) => `IsLessEntrenched(${weak}(x), ${strong}(x)).`],
  [
    "source",
    (weak, strong) =>
      `HasSource(${weak}(x), rumour).\nHasSource(${strong}(x), eye).\nIsBetterSource(eye, rumour).`,
  ],
])("the %s order gives up the less entrenched, whichever is older", async (order, ranking) => {
  for (const [weak, strong] of [
    ["Hot", "Cold"],
    ["Cold", "Hot"],
  ]) {
    await check(`
      set-mode-3
      set-order ${order}
      ${ranking(weak, strong)}
      Hot(x).
      Cold(x).
      perform believe(nand{Hot(x), Cold(x)})
      ;> Giving up ${weak}(x)
      ${weak}(x)?
      ;> ~${weak}(x)
      ${strong}(x)?
      ;> ${strong}(x)
    `);
  }
});
