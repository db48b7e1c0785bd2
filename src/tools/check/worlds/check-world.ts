import { ASSUMED } from "../../../beliefs/belief.js";
import { BeliefStore } from "../../../beliefs/store.js";
import type { Files, Source } from "../../../kernel/source.js";
import { compileActual } from "../../../languages/gridworld/actuals.js";
import { formsThatCount } from "../../../languages/gridworld/copies/recognition.js";
import { isFunctionName } from "../../../languages/gridworld/evaluation.js";
import { Gridworld } from "../../../languages/gridworld/gridworld.js";
import type { Written } from "../../../languages/gridworld/literals.js";
import { ModelOperator } from "../../../languages/gridworld/models.js";
import { declaredIn, readingsIn } from "../../../languages/gridworld/readings.js";
import { type Cons, list } from "../../../languages/lisp/values.js";
import { atomOf } from "../../../logic/literal.js";
import { isStructure, type Structure } from "../../../logic/term.js";
import type { Findings } from "../finding.js";
import { findIdleReadings, functorsIn } from "../readings.js";
import {
  findMismatches,
  findMisplacements,
  findOldValuesKept,
  findOmissions,
  findRoadsToNowhere,
} from "./consistency.js";
import { findStrayNames } from "./names.js";
import {
  elementsOf,
  type Item,
  itemsOf,
  nameOf,
  type Outline,
  outlinesOf,
  partsOf,
  quotedIn,
} from "./outline.js";
import { findImpossibilities } from "./reachability.js";
import {
  findSlips,
  findUnboundVariables,
  hasSpaceInName,
  swallowsLiteral,
  type Usage,
} from "./slips.js";

const ADDS_FACTS = /^(add_(list_of_)?tuples?_to_hashtable|place-object)$/;

/** A world that is `isHosted` by an agent with plans may get facts and actions from those. */
export function checkWorld(
  sources: readonly Source[],
  given: Files,
  isHosted: boolean,
  findings: Findings,
): Gridworld | undefined {
  const loaded = [...sources];
  const read: Files["read"] = (path, from) => {
    const source = given.read(path, from);
    return source && loaded.push(source) ? source : undefined;
  };
  const gridworld = new Gridworld({ files: { read }, isRehearsal: true });
  const { catalogue, evaluation, setting, society } = gridworld;
  society.trace.subscribe(({ diagnostic }) => findings.adopt(diagnostic), ["warning"]);
  const outlines = findings.attempt(() => {
    for (const source of sources) if (!gridworld.hasExited) gridworld.load(source);
    catalogue.refresh();
    for (const model of catalogue.models) new ModelOperator(model, evaluation);
    for (const actual of catalogue.actuals) compileActual(actual, evaluation);
    // With no object placed, it is a part of some other world.
    return outlinesOf(
      catalogue,
      setting.placements.length > 0 && gridworld.world.reality.cast.isMultiple,
    );
  });
  if (outlines)
    findings.attempt(() =>
      examine(gridworld, outlines, loaded.flatMap(formsThatCount), isHosted, findings),
    );
  return outlines && gridworld;
}

function examine(
  gridworld: Gridworld,
  outlines: readonly Outline[],
  forms: readonly Written[],
  isHosted: boolean,
  findings: Findings,
): void {
  const { simulation, simulations, setting, lisp } = gridworld;
  const facts = new BeliefStore();
  for (const store of [
    setting.facts,
    ...simulations.flatMap(({ world }) => [world.facts, world.agent.beliefs]),
  ])
    for (const literal of store.literals()) facts.add(literal, ASSUMED);
  const rules = simulation?.world.agent.worldRules.rules.rules ?? [];
  const literals = outlines.flatMap(itemsOf).flatMap(({ literal }) => literal ?? []);
  const usage = usageOf(
    [
      ...facts.literals(),
      ...literals,
      ...rules
        .flatMap(({ antecedents, consequent }) => [...antecedents, consequent])
        .filter(isStructure),
    ],
    facts,
  );
  const [excused, hopeless] = [new Set<Written>(), new Set<Item>()];
  for (const outline of outlines) {
    const faulty = findSlips(outline, usage, lisp, findings);
    for (const each of faulty) excused.add(each);
    for (const each of findUnboundVariables(outline, faulty, findings)) hopeless.add(each);
    findOldValuesKept(
      {
        ...outline,
        effects: outline.effects.map((each) =>
          faulty.has(each) ? { ...each, literal: undefined, isNegated: true } : each,
        ),
      },
      facts,
      simulations.map(({ world }) => world.self),
      findings,
    );
  }
  for (const fact of forms.flatMap(factsIn))
    if (!hasSpaceInName(fact, usage, findings)) swallowsLiteral(fact, usage, findings);
  for (const form of forms) findRoadsToNowhere(form, findings);
  findMismatches(outlines, gridworld, findings);
  if (!simulation) return;
  const tested = [...literals, ...rules.flatMap(({ antecedents }) => antecedents)].map(
    ({ functor }) => functor.name,
  );
  findMisplacements(gridworld, new Set(tested), findings);
  const used = functorsIn([
    ...facts.literals(),
    ...literals,
    ...rules.flatMap(({ antecedents, consequent }) => [...antecedents, consequent]),
    ...simulation.operators().map(({ form }) => form),
  ]);
  findIdleReadings(readingsIn(declaredIn(lisp)), used, isHosted, findings);
  if (isHosted) return;
  findOmissions(outlines, gridworld, findings);
  for (const each of findStrayNames(outlines, forms, usage, excused, findings))
    for (const set of [excused, hopeless]) set.add(each);
  findImpossibilities(
    outlines,
    { facts, rules, computed: computedPredicates(outlines, forms) },
    excused,
    hopeless,
    findings,
  );
}

function usageOf(literals: readonly Structure[], facts: BeliefStore): Usage {
  const arities = new Map<string, Set<number>>();
  for (const {
    functor: { name, arity },
  } of literals.map(atomOf))
    arities.set(name, (arities.get(name) ?? new Set<number>()).add(arity));
  return {
    arities,
    individuals: new Set(
      facts
        .literals()
        .flatMap(({ args }) => args.filter(isStructure).map(({ functor }) => functor.name)),
    ),
  };
}

/** The facts that a `place-object` quotes, and the properties of a `def-object`, each alone and each with the next. */
function factsIn(form: Written): Written[] {
  const head = nameOf(elementsOf(form)[0]?.value);
  const quoted = quotedIn(form).flatMap(elementsOf);
  const pairs = quoted
    .slice(1)
    .map(({ value, span }, at) => ({ value: list(quoted[at]!.value, value), span }));
  return head === "place-object"
    ? quoted
    : head === "def-object"
      ? [...quoted, ...pairs.filter(({ value }) => nameOf((value as Cons).car) === "is")]
      : [];
}

/** Every name in the Lisp that can add a fact during a run. */
function computedPredicates(outlines: readonly Outline[], forms: readonly Written[]): Set<string> {
  const namesIn = (form: Written): string[] =>
    [...partsOf(form)].flatMap(({ value }) => nameOf(value) ?? []);
  const computed = outlines
    .flatMap(({ effects }) => effects)
    .filter(({ literal, isNegated }) => !literal && !isNegated);
  const hasCalls = computed.some((each) =>
    [...partsOf(each)].some(
      ({ value }) => isFunctionName(value) && !nameOf(value)!.startsWith("answer_to"),
    ),
  );
  const code = forms
    .map(namesIn)
    .filter(
      (names) =>
        names[0] !== "place-object" &&
        ((hasCalls && names[0] === "defun") || names.some((name) => ADDS_FACTS.test(name))),
    );
  return new Set([...computed.flatMap(namesIn), ...code.flat()]);
}
