import { expect, test } from "vitest";
import { check, createSociety, memoryFiles, Source } from "../../src/index.js";
import { mentionAll, readLarge, readScript } from "../../src/languages/snepslog/script.js";
import { conatus, folderWith } from "../support/command.js";
import { chance, forAll, picker } from "../support/terms.js";

const NAMES = [
  "P",
  "p",
  "On-top",
  "n_1",
  "3d",
  "a.b",
  "Été",
  "名前",
  "*",
  "and",
  "v",
  "|A b\\||",
  "||",
  "load",
  "nonderivable",
];
const CONSTANTS = ["0", "007", "-2.5", "+1", "1e+3", "1e3", '""', '"a\\" ;b\nc"'];
const SPACES = ["", "", "", "", " ", "\t", "\r\n", "\u00a0", "; a).\n"];
const ODDITIES = [
  ...[
    "?x",
    "wff1",
    "all",
    "andor",
    "withsome",
    "PlanAct",
    "WhenDo",
    "<",
    "a=>b",
    "a and b",
    "{a, b}",
    "[a]",
    "~a",
    "f()",
  ],
  ...["a.", "a∧b", "“a”", "a\\\n", "\x07", "\uFFFD", '"', "|", ")", "1.5", '"P"'],
];
const COMMANDS = [
  "all(x)(P(x) => Q(x)).",
  "P(?x)?",
  "P(a)!",
  "^^",
  "^(list 1)",
  "y",
  "set-mode-2",
  "P(a). P(b).",
  "P(a)\n=> Q(a).",
  "P(a,",
];

function randomScript(below) {
  const pick = picker(below);
  const name = () => pick(below(60) ? NAMES : ODDITIES);
  const argument = (depth) =>
    below(3) === 0 ? pick(CONSTANTS) : depth > 2 || below(4) ? name() : predication(depth + 1);
  const predication = (depth) =>
    `${name()}${below(12) ? "" : " "}(${Array.from({ length: 1 + below(3) }, () => pick(SPACES) + argument(depth) + pick(SPACES))})`;
  const flat = () =>
    `${name()}(${Array.from({ length: 1 + below(3) }, () => argument(3)).join(pick([",", ", "]))})`;
  const command = () =>
    below(12)
      ? `${below(8) ? "" : "~"}${below(2) ? flat() : predication(0)}${below(8) ? "" : " "}.`
      : pick(COMMANDS);
  return Array.from(
    { length: 12 },
    () => command() + pick(["\n", "\n", " \r\n\n  ", " ; c\n"]),
  ).join("");
}

const described = (term) =>
  term.kind === "structure"
    ? [
        term.functor.namespace,
        term.functor.name,
        term.ground,
        term === term.functor.atom,
        term.args.map(described),
      ]
    : term;

/** What a lexicon is told, but for the names that it has been told of already. */
function told(known, tell) {
  const calls = [];
  const name = (spelling, arity) => {
    if (!known.has(`${arity} ${spelling}`)) calls.push([spelling, arity]);
    known.add(`${arity} ${spelling}`);
  };
  tell({ name, mention: (term) => calls.push(described(term)) });
  return calls;
}

test("facts that are read directly are just what the full parser gives", () => {
  const counts = [];
  forAll(chance.map(randomScript), (text) => {
    const source = new Source("a.snepslog", text);
    const [{ facts, diagnostics }, script] = [readLarge(source), readScript(source)];
    expect(diagnostics).toEqual(script.diagnostics);
    counts.push(facts.terms.length);
    let known;
    for (const [at, fact] of facts.terms.entries()) {
      const span = facts.spanOf(at);
      if (at === 0 || facts.after(facts.spanOf(at - 1).end) !== at) known = [new Set(), new Set()];
      const entry = script.byStart.get(span.start);
      expect([entry.verb, entry.span.end, entry.isContextual, entry.isInLisp]).toEqual([
        ".",
        span.end,
        false,
        false,
      ]);
      expect(
        JSON.stringify([
          described(fact),
          told(known[0], (lexicon) => facts.mentionAll(at, lexicon)),
        ]),
      ).toBe(
        JSON.stringify([
          described(entry.terms[0]),
          told(known[1], (lexicon) => mentionAll(entry, lexicon)),
        ]),
      );
    }
  });
  expect(counts.reduce((sum, each) => sum + each)).toBeGreaterThan(3 * counts.length);
});

/** A comment that makes a source large. */
const PADDING = `;${"-".repeat(100_000)}\n`;
const FACTS = Array.from({ length: 120 }, (_, at) => `Likes(N${at}, Tea).\n`).join("");

test("a large source runs and is checked as a small one is", () => {
  const text = `${FACTS}Likes(x, Tea).\nOld(x)?\nLikes(?who, tea)??\nLiks(y, tea)?\n^^\n(list 1)\n^^\n~Likes(Al, f(1)).\nlist-terms\n`;
  const [small, large] = [text, text + PADDING].map((each) => {
    const society = createSociety({ console: null });
    const beliefs = society.agent("a", each, { language: "snepslog" }).beliefs();
    const findings = check(["a.snepslog"], memoryFiles({ "a.snepslog": each }));
    return [
      beliefs.map(({ text }) => text),
      findings.map(({ message, span }) => [message, span.start]),
    ];
  });
  expect(small.map(({ length }) => length)).toEqual([122, 2]);
  expect(large).toEqual(small);
});

test("a contradiction among the facts of a large loaded file is revised where it comes", () => {
  const text = `${FACTS}~Likes(N3, Tea).\nLikes(N3, Tea).\n~Likes(N4, Tea).\n${FACTS.replaceAll("Tea", "Jam")}`;
  const [small, large] = [text, text + PADDING].map((each) => {
    const cwd = folderWith({
      "k.snepslog": each,
      "m.snepslog": "set-mode-3\nload k.snepslog\nlist-wffs\n",
    });
    return conatus(["run", "m.snepslog"], { cwd }).stdout;
  });
  expect(small).toMatch(/!: +~Likes\(N4, ?Tea\)/);
  expect(large).toBe(small);
});
