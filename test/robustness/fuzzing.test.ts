import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { check, memoryFiles, ProgramError, readRecording, Source } from "../../src/index.js";
import { printExactly } from "../../src/languages/agentspeak/printer.js";
import { FULL_DIALECT } from "../../src/library/full-dialect.js";
import { AgentSpeak } from "../../src/languages/agentspeak/runtime.js";
import { written } from "../../src/languages/lisp/printer.js";
import { readAll } from "../../src/languages/lisp/reader.js";
import { Parser } from "../../src/languages/snepslog/parser.js";
import { Printer } from "../../src/languages/snepslog/printer.js";
import { Scanner } from "../../src/languages/snepslog/scanner.js";
import { Vocabulary } from "../../src/languages/snepslog/vocabulary.js";
import { toTerm } from "../../src/languages/lisp/terms.js";
import { equal } from "../../src/logic/term.js";
import { renumbered } from "../../src/logic/variables.js";
import { symbolsOf } from "../../src/node/lsp/symbols.js";
import { Run } from "../../src/library/runs/run.js";
import { Society } from "../../src/society/society.js";
import { ROOT } from "../support/command.js";
import { forAll, SEARCH } from "../support/terms.js";

const EXTENSIONS = ["asl", "mas2j", "jcm", "lisp", "snepslog", "english"];
const SMALL = {
  lispSteps: 20_000,
  querySteps: 20_000,
  queryDepth: 2000,
  inferences: 2000,
  musings: 200,
  searchNodes: 5000,
  planningStates: 500,
  agents: 50,
};

const samples = ["examples", "test/cases"].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => /\.\w+$/.test(name))
    .sort()
    .map((name) => [name, readFileSync(join(ROOT, folder, name), "utf8")]),
);

/** A real program with a few pieces dropped, repeated, swapped or brought in. */
function damaged(extension) {
  const texts = samples
    .filter(([name]) => name.endsWith(`.${extension}`))
    .map(([, text]) => text.match(/\w+|\s+|[^]/g));
  const piece = fc.oneof(
    fc.constantFrom(
      ...new Set(texts.flat()),
      "__proto__",
      "constructor",
      "\0",
      "\uFFFD",
      "1e999",
      "-0",
    ),
    fc.constantFrom(..."()[]{}\"'`,.;:|&~?!#\\@^"),
  );
  const edit = fc.tuple(fc.nat(), fc.nat(), fc.nat(3), fc.option(piece));
  return fc
    .tuple(fc.constantFrom(...texts), fc.array(edit, { minLength: 1, maxLength: 3 }))
    .map(([pieces, edits]) => {
      const copy = [...pieces];
      for (const [at, from, count, added] of edits)
        copy.splice(at % pieces.length, count, added ?? pieces[from % pieces.length]);
      return copy.join("");
    });
}

/** All that a short run prints and reports. Any exception but a mistake in the program is thrown on. */
async function outputOf(name, text, seed) {
  const lines = [];
  const output = {
    write: (each) => lines.push(each),
    line: (each) => lines.push(each),
    report: ({ message }) => lines.push(message),
  };
  const run = await Run.open(
    [name],
    { seed, steps: 3000, fast: true, limits: SMALL, files: memoryFiles({ [name]: text }) },
    output,
  );
  try {
    await run.load([new Source(name, text)]);
    run.conclude(await run.finish({ steps: name.endsWith("lisp") ? 2 : 300 }));
  } catch (error) {
    if (!(error instanceof ProgramError)) throw error;
    lines.push(error.message);
  }
  return lines;
}

test.each(EXTENSIONS)(
  "any bytes in a .%s file give a program, or findings that lie within it",
  (extension) => {
    const bytes = fc.uint8Array({ maxLength: 200 }).map((each) => Buffer.from(each).toString());
    forAll(
      fc.oneof(bytes, fc.string({ unit: "binary" }), damaged(extension), damaged(extension)),
      (text) => {
        const name = `file.${extension}`;
        const found = [
          ...check([name], memoryFiles({ [name]: text })),
          ...symbolsOf(new Source(name, text)),
        ];
        const isWithin = ({ start, end, source }) =>
          start <= end && start >= 0 && start <= source.text.length;
        expect(found.filter(({ span }) => !isWithin(span))).toEqual([]);
        if (!text.includes("undefined"))
          expect(found.map(({ message }) => message).join("\n")).not.toMatch(/\[object |undefined/);
      },
    );
  },
);

test.each(EXTENSIONS.filter((each) => !/^(mas2j|jcm)$/.test(each)))(
  "a damaged .%s program never crashes, and one seed gives one run",
  async (extension) => {
    const property = fc.asyncProperty(damaged(extension), fc.nat(), async (text, seed) => {
      expect(await outputOf(`file.${extension}`, text, seed)).toEqual(
        await outputOf(`file.${extension}`, text, seed),
      );
    });
    await fc.assert(property, { ...SEARCH, numRuns: SEARCH.numRuns / 3 });
  },
);

test("any text is a recording, or is refused", () => {
  const header = '{"kind":"recording","format":1,"paths":["a.asl"],"options":{}}';
  forAll(fc.array(fc.oneof(fc.json(), fc.string(), fc.constant(header))), (lines) => {
    try {
      expect(readRecording({ name: "r", text: lines.join("\n") }).header.format).toBe(1);
    } catch (error) {
      expect(error).toBeInstanceOf(ProgramError);
    }
  });
});

/** Texts from a grammar: a leaf, or a form with each `#` filled by another. */
function grammar(leaves, forms) {
  const { text } = fc.letrec((tie) => ({
    text: fc.oneof(
      { maxDepth: 4, depthSize: "medium" },
      fc.constantFrom(...leaves),
      ...forms.map((form) =>
        fc.tuple(...form.match(/#/g).map(() => tie("text"))).map((parts) =>
          form
            .split("#")
            .map((piece, at) => piece + (parts[at] ?? ""))
            .join(""),
        ),
      ),
    ),
  }));
  return text;
}

const runtime = new AgentSpeak(new Society(), undefined, FULL_DIALECT);
const vocabulary = new Vocabulary();
const lexicon = {
  name: (...args) => vocabulary.name(...args),
  mention() {},
  allowsPredicateVariables: true,
};

test.each([
  [
    "AgentSpeak",
    grammar(
      [
        "a",
        "__proto__",
        "été",
        "X",
        "Y",
        "_",
        "[]",
        "0",
        "-7",
        "1.5",
        "1e21",
        "1e-7",
        '"a b"',
        '"say \\"x\\"\\n"',
        "'Odd name'",
        "ns::p",
        "true",
      ],
      [
        "f(#)",
        "g(#,#)",
        "~p(#)",
        "p(#)[k(#)]",
        "[#,#]",
        "[#|X]",
        "(# + #)",
        "(# - #)",
        "(# * #)",
        "(# ** #)",
        "(-(#))",
        "(# & #)",
        "(# | #)",
        "(not #)",
        "(# < #)",
        "(# = #)",
        "{ !g(#); +b(#) }",
        "{ +!g(#) : c(#) <- .print(#) }",
        "{ r(#) :- s(#) }",
      ],
    ),
    (text) => renumbered(runtime.readTerm(new Source("term", text))),
    printExactly,
    (one, other) => printExactly(one) === printExactly(other) && (!one.ground || equal(one, other)),
  ],
  [
    "Lisp",
    grammar(
      [
        "a",
        "constructor",
        "nil",
        "t",
        "|Odd name|",
        "|12|",
        ":key",
        "?x",
        "-7",
        "1.5",
        "1/4",
        "1e21",
        '"a \\"b\\" \\\\"',
      ],
      ["(#)", "(# #)", "(f # #)", "(# . #)", "'#", "(not #)"],
    ),
    (text) => readAll(new Source("form", text))[0].value,
    (value) => written(value),
    (one, other) => equal(toTerm(one), toTerm(other)),
  ],
  [
    "SNePSLOG",
    grammar(
      ["P(a)", "Rain()", "Q(x, b)", "toString(a)", "Owns({a, b}, 1.5)"],
      [
        "R(#)",
        "~(#)",
        "(# and #)",
        "(# or #)",
        "(# => #)",
        "({#, #} &=> {#})",
        "(# <=> #)",
        "xor{#, #}",
        "nand{#, #}",
        "andor(1,2){#, #, #}",
        "thresh(1){#, #, #}",
        "all(x)(#)",
        "exists(x)(#)",
        "nexists(1,_,3)(x)({#}:{#})",
      ],
    ),
    (text) => new Parser(new Scanner(new Source("formula", text)), lexicon).formula(),
    new Printer(vocabulary).term,
    equal,
  ],
])("in %s, what is printed reads back as the same term", (_, texts, read, print, isSame) => {
  forAll(texts, (text) => {
    const term = read(text);
    expect(isSame(term, read(print(term))), `${text} prints as ${print(term)}`).toBe(true);
  });
});
