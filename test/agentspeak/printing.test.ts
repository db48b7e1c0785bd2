import fc from "fast-check";
import { expect, test } from "vitest";
import { Source } from "../../src/index.js";
import * as forms from "../../src/languages/agentspeak/forms.js";
import { print, printExactly } from "../../src/languages/agentspeak/printer.js";
import { FULL_DIALECT } from "../../src/library/full-dialect.js";
import { AgentSpeak } from "../../src/languages/agentspeak/runtime.js";
import { annotationsOf, inNamespace, withAnnotations } from "../../src/logic/annotations.js";
import { EMPTY_LIST, listOf } from "../../src/logic/list.js";
import { complement } from "../../src/logic/literal.js";
import { dataName, quotedName } from "../../src/logic/names.js";
import { objectOf } from "../../src/logic/object.js";
import { atom, equal, hash, Structure, structure, text, variable } from "../../src/logic/term.js";
import { renumbered, slotCount } from "../../src/logic/variables.js";
import { decodeTerm, encodeTerm } from "../../src/node/nats/wire-terms.js";
import { Society } from "../../src/society/society.js";
import { doing, mistakes, said } from "../support/agents.js";
import { forAll } from "../support/terms.js";
import { anyText } from "../support/values.js";

const runtime = new AgentSpeak(new Society(), undefined, FULL_DIALECT);
const read = (written) => runtime.readTerm(new Source("printed", written));

const name = fc.oneof(anyText.map(dataName), anyText.map(quotedName));
const constant = fc.oneof(fc.double(), fc.integer(), anyText, anyText.map(text), name.map(atom));
const unbound = fc
  .tuple(fc.constantFrom("X", "_", "_1", "?x", "Été"), fc.nat(3))
  .map(([written, slot]) => variable(written, slot));
const few = (item) => fc.array(item, { maxLength: 3 });
const BINARY = [forms.AND, forms.OR, ...forms.RELATIONS.values(), ...forms.OPERATORS.values()];

/** The variables of a sub-plan are its own, so it cannot share one with what is written after it. */
const isClosed = (parts) => Object.values(parts).every((each) => slotCount(each) === 0);

const { term: anyTerm } = fc.letrec((tie) => ({
  literal: fc
    .tuple(
      name,
      few(tie("term")),
      fc.boolean(),
      few(constant),
      fc.option(anyText.filter((each) => each !== "this_ns").map(dataName)),
    )
    .map(([functor, args, isNegative, notes, namespace]) => {
      const positive = inNamespace(structure(functor, ...args), namespace ?? "default");
      return withAnnotations(isNegative ? complement(positive) : positive, annotationsOf(notes));
    }),
  body: few(
    fc.oneof(
      tie("literal"),
      fc
        .tuple(fc.constantFrom("!", "!!", "?", "+", "-", "-+", "++", "--", "+>"), tie("literal"))
        .map((parts) => forms.prefixed(...parts)),
    ),
  ).map((steps) => forms.bodyOf(steps.filter((each) => !equal(each, forms.TRUE)))),
  plan: fc.tuple(tie("literal"), tie("literal"), tie("body")).map(([goal, context, body]) => ({
    label: forms.ABSENT,
    trigger: forms.prefixed("+!", goal),
    context,
    body,
    goalCondition: forms.ABSENT,
  })),
  term: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(constant, unbound),
    tie("literal"),
    tie("body"),
    fc
      .tuple(few(tie("term")), fc.option(tie("term")))
      .map(([items, tail]) => listOf(items, tail ?? EMPTY_LIST)),
    few(fc.tuple(anyText, tie("term"))).map((fields) => objectOf(new Map(fields))),
    tie("term").map((each) => new Structure(forms.NOT, [each])),
    fc
      .tuple(
        fc.constantFrom(...BINARY),
        fc.oneof(unbound, tie("literal"), fc.constant(-2)),
        tie("term"),
      )
      .map(([operator, ...args]) => new Structure(operator, args)),
    fc.tuple(tie("literal"), tie("literal")).map((args) => new Structure(forms.RULE, args)),
    fc
      .tuple(tie("plan"), fc.array(tie("plan").filter(isClosed), { maxLength: 1 }))
      .map(([parts, inner]) =>
        forms.planForm({
          ...parts,
          subPlans: listOf(inner.map((each) => forms.planForm({ ...each, subPlans: EMPTY_LIST }))),
        }),
      ),
  ),
}));

test("any term prints as text that reads back as that term, in a file and on NATS", () => {
  const throughFile = (written) => Buffer.from(written).toString();
  forAll(anyTerm, (term) => {
    const wire = JSON.parse(throughFile(JSON.stringify(encodeTerm(term, "process"))));
    for (const back of [
      read(throughFile(print(term))),
      read(throughFile(printExactly(term))),
      decodeTerm(wire, "process", runtime),
    ])
      expect(
        equal(renumbered(back), renumbered(term)),
        `${printExactly(term)} became ${printExactly(back)}`,
      ).toBe(true);
  });
});

test("terms that are equal have the same hash", () => {
  forAll(anyText, (characters) => {
    for (const wrap of [(each) => each, (each) => structure("f", each, each)])
      for (const other of [characters, atom(quotedName(characters))]) {
        const [left, right] = [wrap(text(characters)), wrap(other)];
        expect([equal(left, right), equal(right, left), hash(left)]).toEqual([
          true,
          true,
          hash(right),
        ]);
      }
  });
});

test(".term2string reads back what it wrote, and keeps two variables of one name apart", async () => {
  const steps = String.raw`T = f('O''Brien', "C:\u{5c}new", "a\"b", 'not', '#1');
    .term2string(T, S); .term2string(U, S); U == T; .print(S);
    ?open(A); ?open(B); .term2string(p(A, B), Pair); .term2string(p(g(1), g(2)), Wanted);
    .term2string(P, Pair); .term2string(P2, Wanted); P = P2`;
  expect(await said(doing(steps, "open(g(X))."))).toEqual([
    String.raw`f('O''Brien',"C:\u{5c}new","a\"b",'not','#1')`,
  ]);
});

test(".print shows a name that a run made without quotes, and one that the source quoted with them", async () => {
  const steps = `.create_agent("Player1"); .all_names([_, N]); .print(N, " ", f(N), " ", 'Player1'); N == 'Player1'`;
  expect(await said(doing(steps))).toEqual(["Player1 f(Player1) 'Player1'"]);
});

test("a goal may be written with its ! in an action, and in parentheses in a trigger", async () => {
  const program = `!(go(1, 3)). !other. !judge.
    +!(go(A, B)) <- !slow(A); .print(A, B).
    +!other <- !slow(2). -!other <- .print(failed).
    +!slow(_) <- .wait(1000); .print(late).
    +!judge <- .wait(10); .succeed_goal(!slow(1)); .wait(10); .fail_goal(!slow(2)).`;
  expect(await said(program)).toEqual(["13", "failed"]);
  expect(await mistakes(doing(".print(!g)"))).toMatchObject([
    { text: "!g", fix: expect.stringMatching(/Leave out the !/) },
  ]);
});
