/* A problem file, read by its domain's vocabulary, and the two together as a model for the planner. */
import { type Diagnostic, throwAll } from "../../kernel/diagnostic.js";
import type { Source, Span } from "../../kernel/source.js";
import type { Goal } from "../../logic/goal.js";
import { dataName } from "../../logic/names.js";
import { TermMap, TermSet } from "../../logic/term-map.js";
import { atom, type Functor, Structure } from "../../logic/term.js";
import type { Model } from "../../search/planning/model.js";
import { type Domain, noting, readSections, subtypeRules } from "./domain.js";
import {
  type Expression,
  headOf,
  type List,
  list,
  mistake,
  operandsOf,
  readDefinition,
  spanOf,
  typedNames,
  unsupported,
  type Word,
  word,
} from "./expressions.js";
import { costIn, FormulaReader } from "./formulas.js";
import { checkRequirements, Vocabulary } from "./vocabulary.js";

export interface Problem {
  readonly name: Word;
  readonly vocabulary: Vocabulary;
  /** The initial state, with the values of functions. */
  readonly facts: Structure[];
  goal:
    | { readonly condition: Goal; readonly variableCount: number; readonly span: Span }
    | undefined;
  /** Without a metric, every action costs 1. */
  hasMetric: boolean;
  /** If there are any errors, the rest is only what could be made out. */
  readonly diagnostics: Diagnostic[];
}

const MOST_MISTAKES = 100;

/** It throws only if the file has not the shape of a problem. */
function readProblem(source: Source, domain: Domain): Problem {
  const { kind, name, sections } = readDefinition(source);
  if (kind !== "problem") throw mistake(name, "this is a domain, where a problem is wanted");
  const vocabulary = new Vocabulary(domain.vocabulary);
  const problem: Problem = {
    name,
    vocabulary,
    facts: [],
    goal: undefined,
    hasMetric: false,
    diagnostics: [],
  };
  const { diagnostics } = problem;
  const values = new TermMap<number>();
  readSections(sections, diagnostics, {
    ":domain": (section) => {
      const wanted = word(operandsOf(section, 1)[0], "the domain's name");
      if (wanted.name !== domain.name.name)
        throw mistake(
          wanted,
          `this problem is for the domain ${wanted.name}, not ${domain.name.name}`,
        );
    },
    ":requirements": checkRequirements,
    ":objects": ({ items }) => vocabulary.declareObjects(typedNames(items.slice(1), "name")),
    ":init": ({ items }) => {
      for (let at = 1; at < items.length && diagnostics.length < MOST_MISTAKES; at++)
        noting(diagnostics, () => readInitial(list(items[at]!, "a fact"), problem, domain, values));
    },
    ":goal": (section) => {
      if (problem.goal) throw mistake(section, "a problem has one goal");
      const reader = new FormulaReader(vocabulary);
      const condition = reader.condition(operandsOf(section, 1)[0]);
      problem.goal = { condition, variableCount: reader.variableCount, span: spanOf(section) };
    },
    ":metric": (section) => {
      const [direction, quantity] = operandsOf(section, 2);
      if (direction.name !== "minimize" || quantity.items?.[0]?.name !== "total-cost")
        throw unsupported(section, "a metric other than minimize (total-cost)");
      problem.hasMetric = true;
    },
  });
  for (const each of domain.undeclared)
    if (!vocabulary.objects.has(each.name)) noting(diagnostics, () => vocabulary.objectNamed(each));
  if (!problem.goal && diagnostics.length === 0)
    diagnostics.push(mistake(name, "this problem has no :goal").diagnostic);
  return problem;
}

/** Throws all of its mistakes. */
export function checkedProblem(source: Source, domain: Domain): Problem {
  const problem = readProblem(source, domain);
  throwAll(problem.diagnostics);
  return problem;
}

function readInitial(
  form: List,
  { vocabulary, facts }: Problem,
  { axioms }: Domain,
  values: TermMap<number>,
): void {
  const { name } = headOf(form, "a predicate");
  const objectsIn = ({ items }: List): Structure[] =>
    items.slice(1).map((each: Expression) => vocabulary.objectNamed(word(each, "an object")));
  // What is not said to hold is false already.
  if (name === "not") return;
  if (name === "at" && form.items[2]?.items) throw unsupported(form, "a timed initial literal");
  if (/^(oneof|unknown|or)$/.test(name) && form.items[1]?.items)
    throw unsupported(form, `${name} in the initial state`);
  if (name === "=") {
    const [written, value] = operandsOf(form, 2);
    const call = list(written, "a function");
    if (call.items[0]?.name === "total-cost") return;
    const { functor } = vocabulary.signatureFor("function", call);
    const [args, cost] = [objectsIn(call), costIn(word(value, "a number"))];
    const key = new Structure(functor, [...args, 0]);
    if ((values.get(key) ?? cost) !== cost)
      throw mistake(form, "this has been given another value already");
    values.set(key, cost);
    return void facts.push(new Structure(functor, [...args, cost]));
  }
  const { functor } = vocabulary.signatureFor("predicate", form);
  if (axioms.some(({ head }) => head.functor === functor))
    throw mistake(form, `${name} is derived, so the initial state cannot give it`);
  facts.push(functor.atom ?? new Structure(functor, objectsIn(form)));
}

/** That each object is of the types that it is declared with. */
export function typeFacts(vocabulary: Vocabulary): Structure[] {
  return [...vocabulary.objects].flatMap(([name, types]) =>
    types.map((type) => vocabulary.typeAtom(type, atom(dataName(name)))),
  );
}

export function modelOf(domain: Domain, { vocabulary, facts, goal, hasMetric }: Problem): Model {
  const byPredicate = new Map<Functor, Structure[]>();
  for (const fact of new TermSet([...typeFacts(vocabulary), ...facts]).keys() as Structure[]) {
    if (!byPredicate.has(fact.functor)) byPredicate.set(fact.functor, []);
    byPredicate.get(fact.functor)!.push(fact);
  }
  const definitions = [...subtypeRules(vocabulary), ...domain.axioms];
  return {
    schemas: domain.actions.map((each) =>
      hasMetric
        ? { ...each, condition: [...each.condition, ...each.costLookups] }
        : { ...each, costs: [1] },
    ),
    goal: goal!.condition,
    goalVariableCount: goal!.variableCount,
    definitionsOf: ({ functor }) => definitions.filter(({ head }) => head.functor === functor),
    factsOf: ({ functor }) => byPredicate.get(functor) ?? [],
  };
}
