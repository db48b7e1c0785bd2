// A workload in each language. Every program prints "count N".
import { range } from "./workloads.js";

const literals = (rule) => rule.match(/(not )?\w+\([^)]*\)|\w+ != \w+/g);
const predications = (rule) => literals(rule).filter((each) => !each.includes("!="));
const variables = (rule) => [...new Set(rule.match(/\b[A-Z]\b/g))];
const signature = (literal) => [literal.match(/(\w+)\(/)[1], literal.split(",").length];

const factLines = (facts) =>
  Object.entries(facts).flatMap(([name, rows]) =>
    rows.map((row) => `${name}(${row.map((node) => `n${node}`)}).`),
  );

function prolog({ facts, rules, goal, bound, changes, subsumptive }) {
  const heads = new Set(rules.map((rule) => signature(literals(rule)[0]).join("/")));
  const mode = (head) =>
    changes
      ? " as incremental"
      : subsumptive?.startsWith(head.split("/")[0])
        ? " as subsumptive"
        : "";
  const answer = changes
    ? [
        ...changes.map(
          ({ isAddition, fact, node }) =>
            `change(${isAddition ? "assertz" : "retract"}(${fact}), reach(${node})).`,
        ),
        // One table, for reach(_), rather than one more for each question.
        "answer(N) :- aggregate_all(count, (change(C, reach(K)), once(C), once((reach(X), X == K))), N).",
      ]
    : [
        `answer(N) :- ${subsumptive ? `ignore(${subsumptive}), ` : ""}aggregate_all(count, (${bound ? `member(X, [${bound}]), ` : ""}${goal}), N).`,
      ];
  return [
    ...[...heads].map((head) => `:- table ${head}${mode(head)}.`),
    changes ? ":- dynamic([edge/2], [incremental(true)])." : "",
    ...rules.map((rule) => `${rule.replaceAll("!=", "\\==").replaceAll("not ", "\\+ ")}.`),
    ...factLines(facts),
    ...answer,
    'main :- answer(N), format("count ~d~n", [N]).',
    ":- initialization(main, main).",
  ];
}

function agentSpeak({ facts, rules, goal, bound, changes }) {
  const clauses = rules.map((rule) => {
    const [head, ...body] = literals(rule);
    return `${head} :- ${body.join(" & ").replaceAll("!=", "\\==")}.`;
  });
  const report = '.print("count ", N); .stopMAS.';
  const main = changes
    ? [
        "yes(0).",
        "!main.",
        "+!main <-",
        ...changes.map(
          ({ isAddition, fact, node }) => `  ${isAddition ? "+" : "-"}${fact}; !tally(${node});`,
        ),
        `  ?yes(N); ${report}`,
        "+!tally(K) : reach(K) & yes(N) <- -+yes(N + 1).",
        "+!tally(_).",
      ]
    : [
        "!main.",
        `+!main <- .count(${bound ? `.member(X, [${bound}]) & ` : ""}${goal}, N); ${report}`,
      ];
  return ["{ begin derive }", ...clauses, "{ end }", ...factLines(facts), ...main];
}

const withVariables = (text, prefix) =>
  text.replace(/\b[A-Z]\b/g, (letter) => prefix + letter.toLowerCase());

function knowledge({ facts, rules }) {
  const frames = new Map(rules.flatMap(predications).map(signature));
  return [
    ...[...frames].map(
      ([name, arity]) =>
        `define-frame ${name}(nil ${range(arity, (at) => `${name}-${at}`).join(" ")})`,
    ),
    ...rules.map((rule) => {
      const [head, ...body] = predications(rule).map((each) =>
        each.replace(/^not (.*)/, "nonderivable($1)"),
      );
      return withVariables(`all(${variables(rule)})({${body.join(", ")}} &=> ${head}).`, "");
    }),
    ...factLines(facts),
  ];
}

function questions({ goal, bound, changes }, knowledgeFile) {
  const tally = (question) => `^(incf *n* (length (ask "${withVariables(question, "?")}")))`;
  const commands = changes
    ? changes.flatMap(({ isAddition, fact, node }) => [
        isAddition ? `${fact}.` : `remove-from-context default-defaultct ${fact}`,
        tally(`reach(${node})`),
      ])
    : (bound?.map((node) => goal.replace("X", node)) ?? [goal]).map(tally);
  return [
    "set-mode-3",
    `load ${knowledgeFile}`,
    "^(defvar *n* 0)",
    ...commands,
    '^(format t "~%count ~a~%" *n*)',
  ];
}

/** Texts by the endings of their files' names. SNePSLOG's knowledge is in a second file, since `load` is silent and `run` echoes. */
export function programsFor(workload, stem) {
  const lines = {
    pl: prolog(workload),
    asl: agentSpeak(workload),
    snepslog: questions(workload, `${stem}.kb.snepslog`),
    "kb.snepslog": knowledge(workload),
  };
  return Object.entries(lines).map(([ending, each]) => [ending, `${each.join("\n")}\n`]);
}
