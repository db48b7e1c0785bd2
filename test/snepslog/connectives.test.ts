import { expect, test } from "vitest";
import { answersIn, check, open } from "../support/snepslog.js";

test("what is not known is neither true nor false", () =>
  check(`
    ~Flies(tux).
    ~(~Flies(robin)).
    Flies(?x)?
    ;> Flies(robin)
    ;> ~Flies(tux)
    Flies(rex)?
  `));

test("a conjunction is split, proved, and refuted by one false member", () =>
  check(`
    A() and B().
    C().
    ~D().
    A()?
    ;> A()
    (A() and C())?
    ;> C() and A()
    (A() and D())?
    ;> nand{D(),A()}
    (A() and E())?
  `));

test("a disjunction gives its last member, and is never introduced", () =>
  check(`
    or{A(), B(), C()}.
    ~A().
    C()?
    ~B().
    C()?
    ;> C()
    (C() or D())?
  `));

test("nor denies each member, and is proved from their denials", () =>
  check(`
    nor{A(), B()}.
    ~C().
    A()?
    ;> ~A()
    nor{B(), C()}?
    ;> nor{C(),B()}
  `));

test("xor and nand rule members out", () =>
  check(`
    xor{Red(l), Amber(l), Green(l)}.
    nand{Red(l), Go(car)}.
    Red(l).
    Green(l)?
    ;> ~Green(l)
    Go(car)?
    ;> ~Go(car)
  `));

test("andor acts at both of its bounds", () =>
  check(`
    all(t)(Team(t) => andor(2,2){In(ann,t), In(bob,t), In(cy,t)}).
    Team({red, blue}).
    In({ann, bob}, red).
    ~In(ann, blue).
    In(cy, ?t)?
    ;> In(cy,blue)
    ;> ~In(cy,red)
  `));

test("thresh fixes the rest once one side is impossible and the other has no slack", () =>
  check(`
    thresh(1,2){A(), B(), C(), D()}.
    A().
    C()?
    ~B().
    C()?
    ;> C()
  `));

test("an equivalence spreads truth and falsity", () =>
  check(`
    all(x)(Odd(x) <=> Strange(x)).
    Strange(a).
    ~Odd(b).
    Odd(a)?
    ;> Odd(a)
    Strange(b)?
    ;> ~Strange(b)
  `));

test("or-, and- and numerical entailment each need their number of antecedents", () =>
  check(`
    {A(), B(), C()} v=> {One(), Uno()}.
    {A(), B(), C()} 2=> Two().
    {A(), B(), C()} &=> Three().
    Uno()?
    B().
    Uno()?
    ;> Uno()
    Two()?
    C().
    Two()?
    ;> Two()
    Three()?
    A().
    Three()?
    ;> Three()
  `));

test("there is no modus tollens", () =>
  check(`
    Rain() => Wet().
    ~Wet().
    Rain()?
  `));

test("nexists denies the rest at its maximum, and affirms the rest at its minimum", () =>
  check(`
    Cat({a, b, c}).
    nexists(_,1,_)(x)({Cat(x)}:{Black(x)}).
    nexists(2,_,3)(x)({Cat(x)}:{Fed(x)}).
    Black(a).
    ~Fed(a).
    Black(?x)?
    ;> Black(a)
    ;> ~Black(b)
    ;> ~Black(c)
    ask Fed(?x)
    ;> Fed(b)
    ;> Fed(c)
  `));

test("a set gives its members and subsets, and no variable takes the set", () =>
  check(`
    Owns({ann, bob, cy}, van).
    Owns({ann, cy}, van)?
    ;> Owns({ann,cy},van)
    Owns({ann, dee}, van)?
    askwh Owns(?x, van)
    ;> ((?x . ann))
    ;> ((?x . bob))
    ;> ((?x . cy))
  `));

test("different variables take different terms", () =>
  check(`
    Likes(a, a).
    Likes(a, b).
    Likes(?x, ?y)?
    ;> Likes(a,b)
    Likes(?x, ?x)?
    ;> Likes(a,a)
  `));

test("! infers forward, and seeks a rule's other antecedents; ?? infers nothing", () =>
  check(`
    all(x)({Dry(x), Lit(x)} &=> Burns(x)).
    all(x)(Hay(x) => Dry(x)).
    Hay({rick, bale}).
    Lit(bale).
    Lit(rick)!
    Burns(?x)??
    ;> Burns(rick)
  `));

test("the asking commands each take one sign", () =>
  check(`
    P(a).
    ~P(b).
    ask P(?x)
    ;> P(a)
    askifnot P(?x)
    ;> ~P(b)
    askwhnot P(?x)
    ;> ((?x . b))
  `));

test("an open question finds all 210 pairs of a chain of 20 links, or as many as it asks for", async () => {
  const base = open();
  const links = Array.from({ length: 20 }, (_, at) => `Anc(n${at}, n${at + 1}).`);
  await base.load(["all(x,y,z)({Anc(x,y), Anc(y,z)} &=> Anc(x,z)).", ...links].join("\n"));
  expect(answersIn(await base.type("Anc(?x, ?y)?(3)"))).toHaveLength(3);
  expect(new Set(answersIn(await base.type("Anc(?x, ?y)?"))).size).toBe(210);
});
