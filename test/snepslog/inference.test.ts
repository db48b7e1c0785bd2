import { describe, expect, test } from "vitest";
import { answersIn, check, open, series } from "../support/snepslog.js";

describe("formulas", () => {
  test("a formula that is an argument is not asserted, and a predicate may be a variable", () =>
    check(`Says(bob, Flat(earth)).
      Flat(earth)?
      ?r(BOB, ?p)?
      ;> Says(bob,Flat(earth))
      askwh Says(?who, ?what)
      ;> ((?what . Flat(earth))(?who . bob))`));

  test("an open entailment has the same answers whatever has been proved before", () =>
    check(`all(x)(Penguin(x) => Odd(x)).
      Penguin(pip) => Odd(pip)?
      ;> Penguin(pip) => Odd(pip)
      Penguin(?x) => Odd(?x)?
      ;> all(x)(Penguin(x) => Odd(x))`));

  test("an attached function can give a value to a variable", () =>
    check(`set-mode-3 t
      define-frame Twice(attachedfunction half whole)
      ^(define-attachedfunction twice ((half) (whole)) (if (isvar.n whole) (list (list 'pos (list (cons whole (* 2 half))))) (list (list (if (= whole (* 2 half)) 'pos 'neg) nil))))
      ^(attach-function Twice twice)
      Twice(4, ?x)?
      ;> Twice(4,8)
      Twice(4, 9)?
      ;> ~Twice(4,9)`));

  test("denials have one normal form", () =>
    check(`~(~Wet(lawn)).
      ;> Wet(lawn)
      ~(Hot(tea) and Cold(tea)).
      ;> nand{Cold(tea),Hot(tea)}
      Hot(tea).
      askifnot Cold(?x)
      ;> ~Cold(tea)
      askwhnot Cold(?x)
      ;> ((?x . tea))`));

  test("a command goes on inside brackets and after a backslash", async () => {
    const lines = await open().load("{P(a), ; one\n Q(a)} \\\n &=> R(a).\nP(a) and Q(a).\nR(a)?");
    expect(lines.slice(0, 1)).toEqual([": {P(a), Q(a)} &=> R(a)."]);
    expect(answersIn(lines.slice(-1))).toEqual(["R(a)"]);
  });

  test("earlier terms go by their numbers, and parts are numbered first", () =>
    check(`Says(bob, Flat(earth)).
      wff2 => ~wff1.
      wff1?
      ;> ~Flat(earth)`));

  test("a question can stop at so many answers", async () => {
    const base = open();
    await base.load("P({a,b,c}).\n~P(d).\n~P(e).");
    expect(answersIn(await base.load("P(?x)?(2)"))).toHaveLength(2);
    expect(answersIn(await base.load("P(?x)?(0 2)"))).toEqual(["~P(d)", "~P(e)"]);
  });

  test("a proposition entails itself without its last arguments, except in mode 3", () =>
    check(`Gave(ann, bob).
      Gave(ann)?
      ;> Gave(ann)
      set-mode-3
      ;! set-mode-3 has emptied the knowledge base, which held 1 hypothesis
      Gave(ann, bob).
      Gave(ann)?`));

  test("a rule may conclude a rule about a predicate, or whatever it is given", () =>
    check(`all(r)(Transitive(r) => all(x,y,z)({r(x,y), r(y,z)} &=> r(x,z))).
      all(p)(Says(oracle, p) => p).
      Says(oracle, Transitive(Above)).
      Above(a, b) and Above(b, c).
      Above(a, c)?
      ;> Above(a,c)`));

  test("an open proposition never matches what the runtime believes for itself", async () => {
    const lines = await open().load("P(a).\nP(a, b).\nall(p)(p => Known(p)).\nKnown(?p)?");
    expect(answersIn(lines)).toContain("Known(P(a))");
    expect(lines.join()).not.toContain("shortening");
  });
});

describe("distinct variables", () => {
  test("a universal with two variables says nothing of one thing twice, whatever is asked with it", () =>
    check(`all(x,y)(Other(x,y)).
      all(x,y)(Other(x,y) => Any()).
      {Any(), Other(a,a)} &=> Odd().
      all(x)(Other(x,x) => Odd()).
      Odd()?
      Other(a,b)?
      ;> Other(a,b)`));

  test("a member of a count that holds of anything counts with each of the others", () =>
    check(`all(x)(Mortal(x)).
      all(x)({Mortal(x), Wise(x), Rich(x)} 2=> Envied(x)).
      Wise(ann).
      Envied(?x)?
      ;> Envied(ann)`));
});

describe("exists", () => {
  test("an existential names a new individual for each instance of its universals", () =>
    check(`all(x)(Person(x) => exists(y)(Mother(y,x))).
      Person({ann,bob}).
      Mother(?m, ?x)?
      ;> Mother(some-y-1(ann),ann)
      ;> Mother(some-y-1(bob),bob)`));

  test("as a question or an antecedent it asks for any instance", () =>
    check(`Mother(eve, cain).
      all(x)(exists(y)(Mother(y,x)) => Born(x)).
      Born(?x)?
      ;> Born(cain)
      exists(y)(Mother(y,cain))?
      ;> exists(y)(Mother(y,cain))
      exists(y)(Mother(y,eve))?`));

  test("a denied existential denies every instance", () =>
    check(`~exists(y)(Unicorn(y)).
      Unicorn(dobbin)?
      ;> ~Unicorn(dobbin)`));
});

describe("proof by assumption", () => {
  const rules = "all(x)(Cat(x) => Pet(x)).\nall(x)(Pet(x) => Fed(x)).\n";

  test("it proves an entailment, and leaves nothing of the assumption", () =>
    check(`${rules}whendo(Pet(tom), believe(Seen(tom))).
      Cat(tom) => Fed(tom)?
      ;> Cat(tom) => Fed(tom)
      Fed(tom)?
      Seen(tom)?`));

  test("every antecedent must be used", () => check(`${rules}{Cat(tom), Old(tom)} &=> Fed(tom)?`));

  test("the entailment goes with the rules that gave it", () =>
    check(`${rules}Cat(tom) => Fed(tom)?
      ;> Cat(tom) => Fed(tom)
      remove-from-context default-defaultct wff1
      Cat(tom) => Fed(tom)??`));

  test("an assumption may contradict a belief without a menu", () =>
    check(`${rules}~Fed(tom).
      Cat(tom) => Fed(tom)?
      ;> Cat(tom) => Fed(tom)`));
});

describe("nonderivable", () => {
  test("a default goes when its exception becomes derivable, and returns when that goes", () =>
    check(`all(x)({Bird(x), nonderivable(Odd(x))} &=> Flies(x)).
      all(x)(Penguin(x) => Odd(x)).
      Bird(tux).
      Flies(tux)?
      ;> Flies(tux)
      Penguin(tux).
      Flies(tux)??
      remove-from-context default-defaultct Penguin(tux)
      Flies(tux)?
      ;> Flies(tux)`));

  test("a default that refutes itself is left unknown", () =>
    check(`nonderivable(P(a)) => P(a).
      P(a)?
      ;! nonderivable(p) is left unknown, since it depends on itself`));
});

describe("paths", () => {
  const UP = "(compose sub- ! super)";
  const ABOVE = `(compose class (kstar ${UP}))`;
  const BARRED = `(compose class (kstar ${UP}) unsub- ! unsuper)`;
  const taxonomy = (path) => `define-frame Isa(nil member class)
    define-frame Ako(nil sub super)
    define-frame Never(nil unsub unsuper)
    define-path class ${path}
    Isa(tux, penguin).
    Ako(penguin, bird).
    Ako(bird, flier).
    Says(ann, Ako(penguin, fish)).
    Never(penguin, flier).
    `;

  test.each([
    [ABOVE, "bird flier penguin"],
    ["(compose class (kstar (compose sub- super)))", "bird fish flier penguin"],
    ["(or class (compose class (kplus (compose (converse sub) ! super))))", "bird flier penguin"],
    [`(and ${ABOVE} (compose class unsub- ! unsuper))`, "flier penguin"],
    [`(relative-complement ${ABOVE} ${BARRED})`, "bird penguin"],
    [`(and (not ${BARRED}) ${ABOVE})`, "bird penguin"],
    [`(exception ${ABOVE} ${BARRED})`, "bird penguin"],
    [`(compose class (irreflexive-restrict (kstar ${UP})))`, "bird flier penguin"],
    [`(domain-restrict (member tux) ${ABOVE})`, "bird flier penguin"],
    [`(domain-restrict (member rex) ${ABOVE})`, "penguin"],
    [`(range-restrict ${ABOVE} (${UP} flier))`, "bird penguin"],
  ])("%s leads to %s, however often it is asked", async (path, classes) => {
    const base = open();
    await base.load(taxonomy(path));
    const wanted = classes.split(" ").map((each) => `Isa(tux,${each})`);
    expect(answersIn(await base.load("Isa(tux, ?c)?"))).toEqual(wanted);
    expect(answersIn(await base.load("Isa(?x, ?c)?"))).toEqual(wanted);
  });

  test("a shorter path overrides an exception", () =>
    check(`${taxonomy(`(exception ${ABOVE} ${BARRED})`)}Isa(pip, jet-penguin).
      Ako(jet-penguin, penguin).
      Isa(pip, flier)?
      Ako(jet-penguin, flier).
      Isa(pip, flier)?
      ;> Isa(pip,flier)`));

  test("a conclusion goes with any link of its path, and with the definition", () =>
    check(`${taxonomy(ABOVE)}Isa(tux, flier)?
      ;> Isa(tux,flier)
      remove-from-context default-defaultct Ako(bird, flier)
      Isa(tux, flier)??
      Isa(tux, bird)?
      ;> Isa(tux,bird)
      undefine-path class
      Isa(tux, bird)?`));
});

describe("size", () => {
  const last = async (program) => answersIn((await open().load(program)).slice(-1));

  test("a belief with 2^30 origin sets is derived and retracted", async () => {
    const base = open();
    const diamond = (at) =>
      `N(${at}) => L(${at}).\nN(${at}) => R(${at}).\nL(${at}) => N(${at + 1}).\nR(${at}) => N(${at + 1}).`;
    await base.load(`N(0).\n${series(30, diamond, "\n")}\nexpert`);
    expect((await base.load("N(30)?"))[1]).toMatch(/N\(30\) +\{<der,.*,\.\.\.\}$/);
    await base.load("normal\nremove-from-context default-defaultct {N(7) => L(7)}");
    expect(answersIn(await base.load("N(30)??"))).toEqual(["N(30)"]);
    await base.load("remove-from-context default-defaultct N(0)");
    expect(answersIn(await base.load("N(30)?"))).toEqual([]);
    expect(answersIn(await base.load("N(0).\nN(30)??"))).toEqual(["N(0)", "N(30)"]);
  });

  test("a contradiction at the end of a long chain is revised", async () => {
    const chain = series(6000, (at) => `N(${at}) => N(${at + 1}).`, "\n");
    expect(await last(`set-mode-3\nN(0).\n${chain}\nN(6000)?\n~N(6000).\nN(0)?`)).toEqual([
      "~N(0)",
    ]);
  });

  test("a large set entails a large subset", async () => {
    const [whole, part] = [9000, 8999].map((count) => series(count, (at) => `a${at}`));
    expect(await last(`P({${whole}}).\nP({${part}}) => Q(b).\nQ(b)?`)).toEqual(["Q(b)"]);
  });

  test("a predicate may have thousands of arguments", async () => {
    const args = series(8000, (at) => `a${at}`);
    expect(await last(`all(x)(P(${args},x) => Q(x)).\nP(${args},b)!\nQ(?x)??`)).toEqual(["Q(b)"]);
  });

  test("a rule may have more open antecedents than are joined on the call stack", async () => {
    const links = series(150, (at) => `Next(x${at},x${at + 1})`);
    const rule = `all(${series(151, (at) => `x${at}`)})({First(x0),${links}} &=> Last(x150)).`;
    const facts = series(150, (at) => `Next(${at},${at + 1}).`, "\n");
    expect(await last(`${rule}\n${facts}\nFirst(0).\nLast(?x)?`)).toEqual(["Last(150)"]);
  });
});
