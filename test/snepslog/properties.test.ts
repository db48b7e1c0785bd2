// PROPERTY_SEED and PROPERTY_RUNS in the environment widen the search.
import fc from "fast-check";
import { expect, test } from "vitest";
import { answersIn, exchanges, open } from "../support/snepslog.js";
import { arityOf, choose, consequences, fact, hypotheses, literals } from "./model.js";
import { NAMED, opposite, PREDICATES } from "./model.js";

const SETTINGS = {
  seed: Number(process.env.PROPERTY_SEED ?? 1),
  numRuns: Number(process.env.PROPERTY_RUNS ?? 60),
};
const PLAIN = ["facts", "facts", "facts", "rules", "rules", "transitivity"];
const RICH = [...PLAIN, "connectives", "nested", "sets", "nexists"];

const EVERYTHING = PREDICATES.map((name) => `${name}(${["?x", "?y"].slice(0, arityOf(name))})`)
  .concat("R(?x,?x)", "T(?x,?x)")
  .flatMap((each) => [each, opposite(each)]);

function instances(pattern, known) {
  const groups = new Set();
  const source = pattern
    .replace(/[()]/g, "\\$&")
    .replace(/\?(\w)/g, (_, name) =>
      groups.has(name) ? `\\k<${name}>` : groups.add(name) && `(?<${name}>\\w)`,
    );
  const expression = new RegExp(`^${source}$`);
  return [...known]
    .filter((each) => {
      const match = expression.exec(each);
      return match && new Set(match.slice(1)).size === groups.size;
    })
    .sort();
}

const move = (patterns) =>
  fc.record({
    kind: fc.constantFrom(..."....!!!---?aal@=="),
    which: fc.nat(20),
    pattern: patterns,
    supposed: literals(NAMED),
    sought: literals(NAMED),
  });

/** A program, and for each question in it what the model says. */
function session(pool, moves, closing) {
  const contexts = [new Set(), new Set(pool.slice(0, pool.length >> 1).map(({ text }) => text))];
  const names = ["default-defaultct", "other"];
  const steps = [{ command: `set-context other {${[...contexts[1]].map((each) => `(${each})`)}}` }];
  let present = 0;
  const opening = pool.slice(2).map((_, which) => ({ kind: ".", which }));
  const questions = closing.map((pattern) => ({ kind: "a", which: 0, pattern }));
  for (const { kind, which, pattern, supposed, sought } of [...opening, ...moves, ...questions]) {
    const { text } = pool[which % pool.length];
    const held = contexts[present];
    if (kind === "@") {
      steps.push({ command: `set-default-context ${names[(present = 1 - present)]}` });
    } else if (kind === "-") {
      held.delete(text);
      steps.push({ command: `remove-from-context ${names[present]} {(${text})}` });
    } else if (".!".includes(kind)) {
      held.add(text);
      steps.push({ command: text + kind });
    } else if (kind === "=") {
      const given = pool.filter((each) => held.has(each.text));
      const command = `${supposed} => ${sought}`;
      const follows = consequences([...given, fact(supposed)]).has(sought);
      // What follows anyway may or may not follow with the assumption's help.
      const isMoot = consequences(given).has(sought);
      steps.push({
        command: `ask ${command}`,
        wanted: isMoot ? undefined : follows ? [command] : [],
      });
    } else {
      const known = consequences(pool.filter((each) => held.has(each.text)));
      const isConsistent = ![...known].some((each) => known.has(opposite(each)));
      const patterns = kind === "?" && isConsistent ? [pattern, opposite(pattern)] : [pattern];
      steps.push({
        command:
          kind === "l" ? `${pattern}??` : patterns.length > 1 ? `${pattern}?` : `ask ${pattern}`,
        wanted: patterns.flatMap((each) => instances(each, known)).sort(),
      });
    }
  }
  return steps;
}

/** Formulas that differ only in the order of their parts are one hypothesis, so one of them is kept. */
function withoutTwins(pool) {
  const keyOf = ({ text }) => (text.match(/~?[A-Z]\([^()]*\)/g) ?? []).sort().join();
  return pool.filter((each, at) => pool.findIndex((other) => keyOf(other) === keyOf(each)) === at);
}

const programOf = (steps) => steps.map(({ command }) => command).join("\n");

async function agree(kinds, patterns, closing) {
  const sessions = fc
    .tuple(
      fc.array(hypotheses(kinds), { minLength: 2, maxLength: 14, size: "max" }),
      fc.array(move(patterns), { maxLength: 24, size: "max" }),
    )
    .map(([pool, moves]) => {
      const steps = session(withoutTwins(pool), moves, closing);
      return { steps, [fc.toStringMethod]: () => `\n${programOf(steps)}\n` };
    });
  const property = fc.asyncProperty(sessions, async ({ steps }) => {
    const got = exchanges(await open().load(programOf(steps)));
    for (const [at, { command, wanted }] of steps.entries()) {
      const answers = answersIn(got[at].replies);
      if (command.endsWith("??"))
        expect(wanted, command).toEqual(
          expect.arrayContaining(answers.filter((each) => !each.includes("{"))),
        );
      else if (wanted) expect(answers, `${at + 1}: ${command}`).toEqual(wanted);
    }
  });
  await fc.assert(property, SETTINGS);
}

const anyQuestion = literals(["?x", "?x", "?y", "a", "b"], PREDICATES);

test("recursive rules give what follows from the present hypotheses, whatever came before", () =>
  agree(PLAIN, anyQuestion, EVERYTHING));

test("so do connectives, nested rules, sets and numerical quantifiers", () =>
  agree(RICH, anyQuestion, EVERYTHING));

test("so do rules with stratified nonderivable", () =>
  agree([...RICH, "defaults", "defaults", "defaults", "defaults"], anyQuestion, EVERYTHING));

test("so do universals that hold of everything, asked about individuals", () =>
  agree(
    [...PLAIN, "universals", "universals", "nested"],
    literals(NAMED),
    ["P(a)", "Q(b)", "S(c)", "R(a,a)", "R(b,a)", "T(a,c)", "T(b,b)"].flatMap((each) => [
      each,
      opposite(each),
    ]),
  ));

test("origin sets are the least sets of hypotheses from which a belief follows", async () => {
  const pools = fc
    .array(hypotheses(RICH), { minLength: 3, maxLength: 8, size: "max" })
    .map((pool) => ({
      pool,
      [fc.toStringMethod]: () => pool.map(({ text }) => `\n${text}.`).join(""),
    }));
  const property = fc.asyncProperty(pools, async ({ pool }) => {
    const base = open();
    const byName = new Map();
    for (const each of pool)
      byName.set(/^wff\d+/.exec((await base.load(`${each.text}.`))[1])[0], each);
    const wanted = new Map();
    for (let size = 1; size <= byName.size; size++) {
      for (const names of choose([...byName.keys()].sort(), size)) {
        for (const literal of consequences(names.map((name) => byName.get(name)))) {
          const sets = wanted.get(literal) ?? [];
          if (!sets.some((set) => set.every((name) => names.includes(name))))
            wanted.set(literal, [...sets, names]);
        }
      }
    }
    await base.load(`${EVERYTHING.map((each) => `ask ${each}`).join("\n")}\nexpert`);
    for (const [literal, sets] of wanted) {
      const lines = await base.load(`ask ${literal}`);
      const shown = [...lines.at(-1).matchAll(/<\w+,\{(.*?)\}>/g)];
      expect(shown.map(([, names]) => names.split(",").sort().join()).sort(), literal).toEqual(
        sets.map(String).sort(),
      );
    }
  });
  await fc.assert(property, SETTINGS);
});
