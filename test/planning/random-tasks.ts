/* Small random PDDL tasks, and blind search over them, which shares no code with the planner. Formulas are nested arrays. */
import { picker } from "../support/terms.js";

const TYPES = { red: ["a", "b"], thing: ["a", "b", "c"] };
const BASIC = { p: 0, q: 0, r: 1, s: 1, link: 2 };
const CHANGING = ["p", "q", "r", "s"];

export function randomTask(below) {
  const pick = picker(below);
  const some = (least, most, make) =>
    Array.from({ length: least + below(most - least + 1) }, (_, at) => make(at));
  const term = (variables) =>
    variables.length > 0 && below(6) > 0 ? pick(variables) : pick(TYPES.thing);
  const atom = (names, variables) => {
    const name = pick(names);
    return [name, ...Array.from({ length: BASIC[name] ?? 1 }, () => term(variables))];
  };
  const quantified = (kind, variables, make) => {
    const own = `?v${variables.length}`;
    return [kind, [own, "-", pick(Object.keys(TYPES))], make([...variables, own])];
  };
  const condition = (names, variables, depth) => {
    const inner = (known = variables) => condition(names, known, depth - 1);
    const kind =
      depth === 0
        ? "atom"
        : pick(["atom", "atom", "not", "not", "and", "or", "imply", "exists", "forall", "="]);
    if (kind === "atom") return atom(names, variables);
    if (kind === "=") return ["=", term(variables), term(variables)];
    if (kind === "exists" || kind === "forall") return quantified(kind, variables, inner);
    return kind === "not" ? ["not", inner()] : [kind, inner(), inner()];
  };
  const readable = [...Object.keys(BASIC), "near", "odd"];
  const effect = (variables, depth) => {
    const kind = pick(["add", "add", "not", ...(depth > 0 ? ["when", "forall"] : [])]);
    if (kind === "when") return ["when", condition(readable, variables, 1), effect(variables, 0)];
    if (kind === "forall") return quantified(kind, variables, (known) => effect(known, depth - 1));
    return kind === "add" ? atom(CHANGING, variables) : ["not", atom(CHANGING, variables)];
  };
  const spread = [
    "exists",
    ["?v1", "-", "thing"],
    ["and", ["link", "?v0", "?v1"], ["near", "?v1"]],
  ];
  return {
    // Each stands on those before it, and the first on itself.
    derived: [
      ["near", ["or", condition(Object.keys(BASIC), ["?v0"], 1), spread]],
      ["odd", condition([...Object.keys(BASIC), "near"], ["?v0"], 2)],
    ],
    actions: some(2, 6, (at) => {
      const types = some(0, 2, () => pick(Object.keys(TYPES)));
      const variables = types.map((_, index) => `?v${index}`);
      return {
        name: `act${at}`,
        types,
        condition: ["and", ...some(0, 2, () => condition(readable, variables, 2))],
        effect: ["and", ...some(1, 3, () => effect(variables, 2))],
        cost: below(5),
      };
    }),
    facts: some(0, 6, () => atom(Object.keys(BASIC), [])),
    goal: [
      "and",
      ...some(1, 4, () => condition([...CHANGING, "r", "s", "near", "odd"], [], below(3))),
    ],
  };
}

const written = (form) => (Array.isArray(form) ? `(${form.map(written).join(" ")})` : form);

export function textsOf({ derived, actions, facts, goal }) {
  const schemas = actions.map(
    ({ name, types, condition, effect, cost }) => `(:action ${name}
      :parameters (${types.map((type, at) => `?v${at} - ${type}`).join(" ")})
      :precondition ${written(condition)}
      :effect ${written([...effect, ["increase", ["total-cost"], cost]])})`,
  );
  return [
    `(define (domain random) (:types red - thing) (:constants a b - red c - thing)
      (:predicates (p) (q) (r ?x) (s ?x) (link ?x ?y) (near ?x) (odd ?x)) (:functions (total-cost))
      ${derived.map(([name, body]) => `(:derived (${name} ?v0 - thing) ${written(body)})`).join("\n")}
      ${schemas.join("\n")})`,
    `(define (problem task) (:domain random) (:init ${facts.map(written).join(" ")})
      (:goal ${written(goal)}) (:metric minimize (total-cost)))`,
  ];
}

const filled = (atom, values) => written(atom.map((each) => values[each] ?? each));
const instances = ([name, , type], values) =>
  TYPES[type].map((each) => ({ ...values, [name]: each }));

function holds(formula, state, values) {
  const [kind, first, second] = formula;
  const test = (each) => holds(each, state, values);
  if (kind === "and") return formula.slice(1).every(test);
  if (kind === "or") return formula.slice(1).some(test);
  if (kind === "not") return !test(first);
  if (kind === "imply") return !test(first) || test(second);
  if (kind === "=") return (values[first] ?? first) === (values[second] ?? second);
  if (kind === "exists") return instances(first, values).some((each) => holds(second, state, each));
  if (kind === "forall")
    return instances(first, values).every((each) => holds(second, state, each));
  return state.has(filled(formula, values));
}

function closed({ derived }, facts) {
  const state = new Set(facts);
  for (const [name, body] of derived)
    for (let round = 0; round < TYPES.thing.length; round++)
      for (const each of TYPES.thing)
        if (holds(body, state, { "?v0": each })) state.add(`(${name} ${each})`);
  return state;
}

/** Each change is an atom, and whether it is added. */
function changes(effect, state, values) {
  const [kind, first, second] = effect;
  if (kind === "and") return effect.slice(1).flatMap((each) => changes(each, state, values));
  if (kind === "when") return holds(first, state, values) ? changes(second, state, values) : [];
  if (kind === "forall")
    return instances(first, values).flatMap((each) => changes(second, state, each));
  return [kind === "not" ? [filled(first, values), false] : [filled(effect, values), true]];
}

function successors(task, facts) {
  const state = closed(task, facts);
  return task.actions.flatMap(({ name, types, condition, effect, cost }) =>
    types
      .reduce(
        (all, type, at) => all.flatMap((each) => instances([`?v${at}`, "-", type], each)),
        [{}],
      )
      .filter((values) => holds(condition, state, values))
      .map((values) => {
        const [next, all] = [new Set(facts), changes(effect, state, values)];
        for (const [atom, isAdded] of all) if (!isAdded) next.delete(atom);
        for (const [atom, isAdded] of all) if (isAdded) next.add(atom);
        return { step: written([name, ...Object.values(values)]), cost, facts: [...next].sort() };
      }),
  );
}

const isGoal = (task, facts) => holds(task.goal, closed(task, facts), {});

/** Undefined if there is no plan. */
export function leastCost(task) {
  const [open, seen] = [[{ cost: 0, facts: task.facts.map(written) }], new Set()];
  while (open.length > 0) {
    const { cost, facts } = open.sort((one, other) => other.cost - one.cost).pop();
    if (seen.has(facts.join())) continue;
    seen.add(facts.join());
    if (isGoal(task, facts)) return cost;
    for (const each of successors(task, facts))
      if (!seen.has(each.facts.join())) open.push({ ...each, cost: cost + each.cost });
  }
  return undefined;
}

/** Undefined unless the steps can be taken, and reach the goal. */
export function costOf(task, steps) {
  let [facts, cost] = [task.facts.map(written), 0];
  for (const step of steps) {
    const next = successors(task, facts).find((each) => each.step === step);
    if (!next) return undefined;
    [facts, cost] = [next.facts, cost + next.cost];
  }
  return isGoal(task, facts) ? cost : undefined;
}
