/* Giving a running agent an edited program in place of the one that it started from. */
import type { Agent, AgentDefinition } from "../../agent/agent.js";
import { addReadings } from "../../agent/readings.js";
import { type Belief, Rule } from "../../beliefs/belief.js";
import type { Place } from "../../beliefs/relation.js";
import { addBelief, withSource } from "../../intentions/belief-update.js";
import { addProhibitions } from "../../intentions/prohibitions/prohibition.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { bare } from "../../logic/annotations.js";
import { predicateOf } from "../../logic/literal.js";
import { TermSet } from "../../logic/term-map.js";
import { equal, type Functor, type Structure } from "../../logic/term.js";
import { slotCount } from "../../logic/variables.js";
import { Bindings } from "../../logic/bindings.js";
import type { Program } from "../../program/program.js";
import { stateOf } from "./agent-state.js";
import { addRule } from "./code-changes.js";
import type { CompilerRuntime } from "./compiler.js";
import { implicationsFor } from "./derivations.js";
import { mergedPlans, withFormerIdentities, without } from "./edited-plans.js";
import type { LinkedProgram, Origin } from "./linked-program.js";
import type { Loader } from "./loader.js";

/** Undefined for an agent that did not start from AgentSpeak. */
export function originOf({ definition }: Agent): Origin | undefined {
  const origin = definition.origin as Origin | undefined;
  return origin?.file === undefined ? undefined : origin;
}

/** What a file in another language has told an agent cannot be taken back, so an edit to one is refused and not ignored. */
export function checkUpgrade(agent: Agent, { file, inclusions }: LinkedProgram): void {
  const origin = originOf(agent);
  const refusal = `${agent.name} cannot take this program in place of its own`;
  if (!origin || file === undefined || origin.inclusionCount !== inclusions.length)
    throw new ProgramError(refusal, {
      fix: "Only AgentSpeak can be swapped, and it must include the same files in other languages as before.",
    });
  const edited = inclusions.find(
    ({ source }) => origin.includedTexts?.includes(source.text) === false,
  );
  if (edited)
    throw new ProgramError(`${refusal}, since ${edited.source.name} has been edited`, {
      fix: "Only AgentSpeak can be swapped. Undo the edit, or start a new agent.",
    });
}

type UpgradeRuntime = CompilerRuntime & { readonly loader: Loader };

/** An edited program, as linked for the agents of one definition. */
interface Edition {
  readonly program: LinkedProgram;
  readonly definition: AgentDefinition;
}

/** Gives agents that started from AgentSpeak an edited program. Those that shared their code go on sharing it. */
export function upgrade(runtime: UpgradeRuntime, agents: readonly Agent[], edited: Program): void {
  const programs = new Map<string, LinkedProgram>();
  const editions = new Map<AgentDefinition, Edition>();
  for (const agent of agents) {
    const { definition } = agent;
    if (!editions.has(definition)) {
      const origin = originOf(agent)!;
      const key = JSON.stringify([origin.file, ...origin.namespaces]);
      if (!programs.has(key)) programs.set(key, runtime.loader.linkEdited(edited, origin));
      const program = programs.get(key)!;
      checkUpgrade(agent, program);
      const plans = withFormerIdentities(program.library, definition.plans);
      editions.set(definition, {
        program,
        definition: { ...definition, plans, origin: program.origin },
      });
    }
    takeOn(runtime, agent, editions.get(definition)!);
  }
}

/**
 * The old program's plans, patterns and rules give way to the new one's, and what the agent has changed since it
 * started stays. Frames hold their own steps, so the plans under way finish as they were. Beliefs are the agent's
 * state: a fact is added only if the agent has never had a belief of its predicate, and no initial goal is posted.
 */
function takeOn(runtime: CompilerRuntime, agent: Agent, { program, definition }: Edition): void {
  const old = originOf(agent)!;
  const { executive } = agent;
  const state = stateOf(agent);
  executive.plans = mergedPlans(definition.plans, agent.definition.plans, executive.plans);
  addProhibitions(executive, program.prohibitions, old.prohibitions);
  addReadings(agent, program.readings, old.readings);
  runtime.search?.keepOperators(agent, runtime);
  state.patterns = [...program.patterns, ...without(state.patterns, old.patterns)];
  const known = new Set([...agent.beliefs.predicates(), ...old.predicates]);
  runtime.society.as(agent, () => {
    for (const each of program.beliefs) {
      if ("make" in each || known.has(predicateOf(each.literal))) continue;
      const fact = new Bindings(slotCount(each.literal)).instance(each.literal);
      addBelief(agent.beliefs, withSource(fact), each.span, "last");
    }
    replaceRules(agent, old, program);
    if (state.derivations.length + program.derivations.length === 0) return;
    state.derivations = [...program.derivations, ...without(state.derivations, old.derivations)];
    agent.maintenance.derive(implicationsFor(state.derivations, agent, runtime));
  });
  agent.definition = definition;
  if (!agent.isIdle) runtime.society.wake(agent);
}

/** The predicates whose rules have not been edited are left as they are. */
function replaceRules(agent: Agent, old: Origin, program: LinkedProgram): void {
  const before = byPredicate(old.rules, headOf);
  const after = byPredicate(program.beliefs, (each) =>
    "make" in each ? headOf(each.form) : each.literal,
  );
  let held: Map<Functor, Belief[]> | undefined;
  for (const predicate of new Set([...before.keys(), ...after.keys()])) {
    const [forms, clauses] = [before.get(predicate) ?? [], after.get(predicate) ?? []];
    const rules = clauses.filter((each) => "make" in each);
    if (rules.length === forms.length && rules.every(({ form }, at) => equal(form, forms[at]!)))
      continue;
    held ??= byPredicate(agent.beliefs.allStored(), ({ literal }) => literal);
    replaceClauses(agent, held.get(predicate) ?? [], forms, clauses);
  }
}

/**
 * For one predicate, whose rules were `forms`. A rule that the agent has removed stays out. A belief can only be put
 * first or last: if the old rules answered first, so do the new ones that are written before any fact.
 */
function replaceClauses(
  agent: Agent,
  held: readonly Belief[],
  forms: readonly Structure[],
  clauses: LinkedProgram["beliefs"],
): void {
  const written = new TermSet(forms.map(bare));
  const inherited = held.filter(
    (each): each is Rule => each instanceof Rule && written.has(each.form),
  );
  const removed = new TermSet(forms.map(bare));
  for (const rule of inherited) {
    removed.delete(rule.form);
    agent.beliefs.strip(rule, rule.annotations);
  }
  const firstFact = clauses.findIndex((each) => !("make" in each));
  // The store lists beliefs from the last to answer to the first.
  const wereFirst = inherited.length > 0 && inherited.at(-1) === held.at(-1);
  const leading = !wereFirst ? 0 : firstFact < 0 ? clauses.length : firstFact;
  const add = (some: LinkedProgram["beliefs"], place: Place): void => {
    for (const each of some)
      if ("make" in each && !removed.has(bare(each.form)))
        addRule(agent, each.make(), each.span, place);
  };
  add(clauses.slice(0, leading).reverse(), "first");
  add(clauses.slice(leading), "last");
}

function headOf(rule: Structure): Structure {
  return rule.args[0] as Structure;
}

function byPredicate<Item>(
  items: readonly Item[],
  literalOf: (item: Item) => Structure,
): Map<Functor, Item[]> {
  const groups = new Map<Functor, Item[]>();
  for (const item of items) {
    const predicate = predicateOf(literalOf(item));
    if (!groups.has(predicate)) groups.set(predicate, []);
    groups.get(predicate)!.push(item);
  }
  return groups;
}
