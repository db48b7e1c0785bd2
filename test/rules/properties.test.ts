import fc from "fast-check";
import { expect, test } from "vitest";
import { said } from "../support/agents.js";
import { answersIn, exchanges, open } from "../support/snepslog.js";
import { chance, COSTLY_SEARCH } from "../support/terms.js";
import {
  ARITIES,
  asDerive,
  asSNePSLOG,
  inSNePSLOG,
  matching,
  randomRule,
  randomSession,
  textOf,
} from "./model.js";

function forAllPrograms(isStratified, share, check) {
  const property = fc.asyncProperty(fc.noShrink(chance), (below) => {
    const rules = Array.from({ length: 2 + below(8) }, () => randomRule(below, isStratified));
    return check(rules, randomSession(below, rules));
  });
  return fc.assert(property, {
    ...COSTLY_SEARCH,
    numRuns: Math.ceil(COSTLY_SEARCH.numRuns * share),
  });
}

const listOf = (literals) => `[${literals}]`;
const sorted = (line) => listOf((line.match(/\w+(\([^)]*\))?/g) ?? []).sort());

function stepsOf(session) {
  const steps = session.map(({ kind, literal }) => {
    const text = textOf(literal);
    if (kind !== "ask") return `${kind === "add" ? "+" : "-"}${text}`;
    return `!show(${text})`;
  });
  return `!main. +!main <- ${steps.join("; ")}. +!show(Goal) <- .findall(Goal, Goal, All); .print(All).`;
}

async function checkDerive(rules, session, more = "") {
  const program = `{ begin derive }\n${rules.map(asDerive).join("\n")}\n{ end }\n${more}\n${stepsOf(session)}`;
  const wanted = session.flatMap(({ kind, literal, model }) =>
    kind === "ask" ? listOf(matching(literal, model)) : [],
  );
  expect((await said(program)).map(sorted), program).toEqual(wanted);
}

/** So many conclusions that the agent works out on demand whatever no plan listens to. */
const BALLAST = `{ begin derive } pair(X, Y) :- item(X) & item(Y). { end }
  ${Array.from({ length: 101 }, (_, at) => `item(${at}).`).join(" ")}`;

test("derive rules give the model of the present facts", () =>
  forAllPrograms(true, 0.5, checkDerive));

test("so do derive rules that are worked out on demand", () =>
  forAllPrograms(true, 0.2, (rules, session) => checkDerive(rules, session, BALLAST)));

test("so do derive rules whose constraints only a query can meet", () =>
  forAllPrograms(true, 0.2, async (rules, session) => {
    const counting = rules.map((each) =>
      asDerive(each).replace(/not (\w+(\([^)]*\))?)/g, ".count($1, 0)"),
    );
    const program = `{ begin derive }\n${counting.join("\n")}\n{ end }\n${stepsOf(session)}`;
    const wanted = session.flatMap(({ kind, literal, model }) =>
      kind === "ask" ? listOf(matching(literal, model)) : [],
    );
    expect((await said(program)).map(sorted), program).toEqual(wanted);
  }));

test("a plan hears of each net change in what it listens to, however many other conclusions there are", () =>
  forAllPrograms(true, 0.2, async (rules, session) => {
    const changes = session.filter(({ kind, literal }) => kind !== "ask" && literal.name !== "r");
    if (changes.length < session.filter(({ kind }) => kind !== "ask").length) return;
    const steps = changes.map(
      ({ kind, literal }) => `${kind === "add" ? "+" : "-"}${textOf(literal)}; .wait(1)`,
    );
    const program = `{ begin derive }\n${rules.map(asDerive).join("\n")}\n{ end }\n${BALLAST}
      !main. +!main <- ${steps.join("; ")}. +r(X, Y) <- .print("+", r(X, Y)). -r(X, Y) <- .print("-", r(X, Y)).`;
    const held = [new Set(), ...changes.map(({ model }) => model)].map((each) =>
      matching({ name: "r", args: ["X", "Y"] }, each),
    );
    const wanted = held
      .slice(1)
      .flatMap((now, at) => [
        ...held[at].filter((each) => !now.includes(each)).map((each) => `-${each}`),
        ...now.filter((each) => !held[at].includes(each)).map((each) => `+${each}`),
      ]);
    expect((await said(program)).sort(), program).toEqual(wanted.sort());
  }));

async function checkSNePSLOG(rules, session) {
  const commands = session.map(({ kind, literal }) => {
    const text = inSNePSLOG(literal);
    if (kind === "ask") return `ask ${text.replace(/\b[xy]\b/g, "?$&")}`;
    return kind === "add" ? `${text}.` : `remove-from-context default-defaultct ${text}`;
  });
  const program = ["set-mode-3", ...rules.map(asSNePSLOG), ...commands].join("\n");
  const got = exchanges(await open().load(program)).slice(1 + rules.length);
  for (const [at, { kind, literal, model }] of session.entries()) {
    if (kind !== "ask") continue;
    const isTwoVariables = ARITIES[literal.name] === 2 && literal.args.join() === "X,Y";
    const wanted = matching(literal, model).filter(
      (each) => !isTwoVariables || !/\((\w),\1\)/.test(each),
    );
    const answers = answersIn(got[at].replies).map((each) => each.replace("()", ""));
    expect(answers, `${program}\nat ${at}: ${commands[at]}`).toEqual(wanted);
  }
}

test("SNePSLOG gives the model of the present hypotheses", () =>
  forAllPrograms(true, 0.5, checkSNePSLOG));

test("defaults that are not stratified give what is true in the well-founded model", () =>
  forAllPrograms(false, 0.5, checkSNePSLOG));
