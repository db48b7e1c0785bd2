import { expect, test } from "vitest";
import { Source } from "../../src/index.js";
import { spanOf } from "../../src/languages/agentspeak/forms.js";
import { parse } from "../../src/languages/agentspeak/syntax/parse.js";
import { readProgram } from "../../src/languages/agentspeak/syntax/program-reader.js";
import { isText } from "../../src/logic/term.js";
import { callsOf } from "../../src/program/program.js";
import { doing, said } from "../support/agents.js";
import { chance, forAll, picker } from "../support/terms.js";

const NAMES = [
  "p",
  "a_1",
  "nX",
  "été",
  "名前",
  "begin",
  "true",
  "'Tea'",
  "'it''s'",
  "'a. b'",
  "'not'",
  "'[]'",
  "'e\u0301'",
];
const CONSTANTS = ["0", "007", "-2.5", ".5", "-0", "1e-3", '""', '"a. \\" // b\\n"', "`a b`", "[]"];
const WORDS = [
  "a",
  "p",
  "nX_1",
  "true",
  "0",
  "007",
  "-0",
  "-2.5",
  "1e3",
  ...Array.from({ length: 60 }, (_, at) => `n${at}`),
];
const SPACES = ["", "", "", "", "", " ", "\t", "\r\n", "\u00a0", "/* . ' */", '// a. b". \n'];
/** What a fact may hold that is not plain, or not right. */
const ODDITIES = [
  ...[
    "X",
    "_",
    "Été",
    "e\u0301",
    "a×b",
    "this_ns",
    "not",
    "if",
    "ns::a",
    "a.b",
    ".print",
    "math.pi",
    "'math. x'",
  ],
  ...[
    "1+2",
    "- 1",
    "1.",
    "1a",
    "a-b",
    "--1",
    "[a|b]",
    "{ a: 1 }",
    "f()",
    "`t`(1)",
    "`t`[a]",
    '"',
    "'",
    "/*",
    "*/",
    ",",
    ")",
    "\uFFFD",
  ],
];
const CLAUSES = [
  ...[
    "r(X) :- p(X).",
    "!g.",
    "+!g <- a; b(1).",
    "+!g <- X =.. L; b.",
    "+!h. { +!i. }",
    "a.b.",
    "p(1).q(2).",
  ],
  ...[
    "{ begin namespace(ns) }",
    "{ namespace(ns, local) } { begin namespace(ns) }",
    "{ begin derive }",
    "{ end }",
    "{ +!j. }",
  ],
];
const PREFIXES = ["", "+", "-", "-+", "!", "!!", "?"];
const OTHER_STEPS = [
  "X = 1",
  ".print(a)",
  "a b",
  "!a +b",
  "+<b",
  "--b",
  "a |&| b",
  "if (a) { b }",
  "X",
  "!ns::g",
];
const BODIES = [
  "+!g <- @ .",
  "+!g <- if (a) { @ } z.",
  "+!g <- (@); z.",
  "b({ @ }).",
  "+!g <- .p({ +!h <- @ }).",
  "+!g <- a; @ . { +!h. }",
];
const BROKEN = ["+!g <-", "r :-", "/*", "{", "p(", "// a. b. c. d. e. f. g. h. i. j."];

function randomProgram(below) {
  const pick = picker(below);
  const spaced = (...parts) => parts.map((each) => each + pick(SPACES)).join("");
  const terms = (depth) =>
    Array.from({ length: 1 + below(3) }, () => term(depth)).join(spaced(","));
  const literal = (depth) =>
    spaced(
      below(8) ? "" : "~",
      pick(NAMES),
      depth < 3 && below(depth + 1) === 0 && below(9) ? spaced("(", terms(depth + 1), ")") : "",
      depth > 2 || below(9) ? "" : spaced("[", below(4) ? terms(depth + 2) : "", "]"),
    );
  const term = (depth) => {
    if (below(900) === 0) return pick(ODDITIES);
    return below(2)
      ? literal(depth)
      : depth > 2 || below(6)
        ? pick(CONSTANTS)
        : `[${terms(depth + 1)}]`;
  };
  const word = () => pick(below(150) ? WORDS : ODDITIES);
  const flat = () =>
    `${below(150) ? pick(["p", "q", "true"]) : word()}(${Array.from({ length: 1 + below(3) }, word).join(pick([",", ", "]))})`;
  const step = () =>
    below(40) ? spaced(pick(PREFIXES), below(2) ? flat() : literal(0)) : pick(OTHER_STEPS);
  const plan = () =>
    pick(BODIES).replace(
      "@",
      () => Array.from({ length: 16 }, step).join(spaced(";")) + pick(["", ";"]),
    );
  const clause = () =>
    below(25) ? `${below(2) ? flat() : literal(0)}.` : pick(below(12) ? CLAUSES : BROKEN);
  return Array.from(
    { length: 30 },
    () => (below(40) ? clause() : plan()) + pick(["\n", " ", "\r\n\n", "// c\n"]),
  ).join("");
}

const place = (span) => span && [span.start, span.end];

function described(term) {
  if (term.kind !== "structure") return Object.is(term, -0) ? "-0" : term;
  const { functor, args, annotations, ground } = term;
  const parts = [args, annotations?.items].map((each) => each?.map(described));
  return [
    functor.namespace,
    functor.name,
    ground,
    isText(term),
    term === functor.atom,
    place(spanOf(term)),
    parts,
  ];
}

function outline({ items, diagnostics }) {
  return JSON.stringify([
    items.map(({ kind, form, span }, at) => [
      kind,
      described(form),
      place(span),
      callsOf(items[at]).map(({ term, expectedAt }) => [described(term), place(expectedAt)]),
    ]),
    diagnostics.map(({ message, span }) => [message, place(span)]),
  ]);
}

test("facts and steps that are read directly are just what the full parser gives", () => {
  const read = [];
  forAll(chance.map(randomProgram), (text) => {
    const source = new Source("a.asl", text);
    const program = readProgram(source);
    read.push(program.stretches);
    expect(outline(program)).toBe(outline(readProgram(source, () => [parse(source, "Program")])));
  });
  for (const kind of ["facts", "steps"])
    expect(read.flat().filter((each) => kind in each).length).toBeGreaterThan(read.length / 8);
});

test("a run of facts answers in order, in its namespace, with its events and its functions", async () => {
  const facts = Array.from({ length: 12 }, (_, at) => `n(${at}).\n`).join("");
  const program = {
    "a.asl": doing(
      "?ns::n(A); .count(n(_), B); ?value(C); .print(A, B, C); -n(5); .count(n(_)[source(self)], D); .print(D)",
      `{ include("b.asl", ns) } { register_function("seven", 0, "is_seven") } is_seven(7). ${facts} value(seven).\n+n(11) <- .print(heard).`,
    ),
    "b.asl": facts,
  };
  expect(await said(program)).toEqual(["heard", "0127", "11"]);
});
