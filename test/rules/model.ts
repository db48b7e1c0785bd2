/* Random rule programs, written in both languages, and a naive evaluator of their well-founded models. */
import { picker } from "../support/terms.js";

const NAMES = ["a", "b", "c", "d"];
const VARIABLES = ["X", "Y", "Z"];
/** In the order of their strata. Any may have facts, and all but the first two may have rules. */
export const ARITIES = { e: 2, n: 1, p: 2, q: 1, r: 2, s: 1, t: 0 };
const PREDICATES = Object.keys(ARITIES);

const isVariable = (argument) => VARIABLES.includes(argument);
const variablesOf = (literals) => [
  ...new Set(literals.flatMap(({ args }) => args.filter(isVariable))),
];
export const textOf = ({ name, args }) => (args.length > 0 ? `${name}(${args})` : name);

function randomLiteral(below, values, predicates = PREDICATES) {
  const name = picker(below)(predicates);
  return { name, args: Array.from({ length: ARITIES[name] }, () => picker(below)(values)) };
}

/** A rule's variables all have different values, as SNePSLOG's do. Under negation, `_` stands for anything. */
export function randomRule(below, isStratified) {
  const level = 2 + below(PREDICATES.length - 2);
  const upTo = (last) => (isStratified ? PREDICATES.slice(0, last + 1) : PREDICATES);
  const positive = Array.from({ length: 1 + below(3) }, () =>
    randomLiteral(below, [...VARIABLES, ...VARIABLES, "a"], below(2) ? upTo(level) : ["e", "n"]),
  );
  const known = [...variablesOf(positive), ...variablesOf(positive), "b"];
  const negative = Array.from({ length: below(isStratified ? 2 : 3) }, () =>
    randomLiteral(below, known, upTo(level - 1)),
  );
  const [last] = negative;
  if (last?.args.length > 1 && below(4) === 0) last.args[below(2)] = "_";
  return { head: randomLiteral(below, known, [PREDICATES[level]]), positive, negative };
}

export function asDerive({ head, positive, negative }) {
  const variables = variablesOf(positive);
  const apart = variables.flatMap((one, at) =>
    variables.slice(0, at).map((other) => `${one} \\== ${other}`),
  );
  const body = [
    ...positive.map(textOf),
    ...negative.map((each) => `not ${textOf(each)}`),
    ...apart,
  ];
  return `${textOf(head)} :- ${body.join(" & ")}.`;
}

export const inSNePSLOG = ({ name, args }) =>
  `${name}(${args.join().toLowerCase().replace("_", "w")})`;

export function asSNePSLOG({ head, positive, negative }) {
  const body = [
    ...positive.map(inSNePSLOG),
    ...negative.map((each) => `nonderivable(${inSNePSLOG(each)})`),
  ];
  let formula = `{${[...new Set(body)]}} &=> ${inSNePSLOG(head)}`;
  if (negative.some(({ args }) => args.includes("_"))) formula = `all(w)(${formula})`;
  const variables = variablesOf(positive).join().toLowerCase();
  return variables ? `all(${variables})(${formula}).` : `${formula}.`;
}

function instancesOf({ head, positive, negative }) {
  const bindings = variablesOf(positive).reduce(
    (all, variable) =>
      all.flatMap((each) =>
        NAMES.filter((name) => !Object.values(each).includes(name)).map((name) => ({
          ...each,
          [variable]: name,
        })),
      ),
    [{}],
  );
  return bindings.map((values) => {
    const ground = ({ name, args }, any?) =>
      textOf({ name, args: args.map((each) => (each === "_" ? any : (values[each] ?? each))) });
    const absent = negative.flatMap((each) => NAMES.map((any) => ground(each, any)));
    return { head: ground(head), present: positive.map((each) => ground(each)), absent };
  });
}

/** What is true in the well-founded model, by the alternating fixpoint. */
function modelOf(rules, facts) {
  const instances = rules.flatMap(instancesOf);
  const closure = (assumed) => {
    const known = new Set(facts);
    for (let size = -1; size < known.size;) {
      size = known.size;
      for (const { head, present, absent } of instances)
        if (present.every((each) => known.has(each)) && !absent.some((each) => assumed.has(each)))
          known.add(head);
    }
    return known;
  };
  for (let certain = new Set(); ;) {
    const next = closure(closure(certain));
    if (next.size === certain.size) return next;
    certain = next;
  }
}

/** The literals among some that match a pattern in which each variable comes once. */
export function matching({ name, args }, literals) {
  const source = textOf({ name, args: args.map((each) => (isVariable(each) ? "\\w" : each)) });
  const expression = new RegExp(`^${source.replace(/[()]/g, "\\$&")}$`);
  return [...literals].filter((each) => expression.test(each)).sort();
}

/** Changes of facts and questions, each with what is true once it is over. */
export function randomSession(below, rules) {
  const facts = new Set();
  return Array.from({ length: 10 + below(40) }, () => {
    const choice = below(10);
    if (choice < 3) {
      const literal = randomLiteral(below, NAMES, PREDICATES.slice(2));
      literal.args = literal.args.map((each, at) => (below(2) ? VARIABLES[at] : each));
      return { kind: "ask", literal, model: modelOf(rules, facts) };
    }
    const held = choice < 5 && facts.size > 0 && picker(below)([...facts]).match(/\w+/g);
    const literal = held
      ? { name: held[0], args: held.slice(1) }
      : randomLiteral(below, NAMES, below(5) ? ["e", "e", "n"] : PREDICATES);
    facts[held ? "delete" : "add"](textOf(literal));
    return { kind: held ? "remove" : "add", literal, model: modelOf(rules, facts) };
  });
}
