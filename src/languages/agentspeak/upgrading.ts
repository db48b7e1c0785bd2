/* Giving a running agent an edited program in place of the one that it started from. */
import type { Agent } from "../../agent/agent.js";
import { Rule } from "../../beliefs/belief.js";
import { addBelief } from "../../intentions/belief-update.js";
import { PlanLibrary } from "../../intentions/configuration.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { bare } from "../../logic/annotations.js";
import { predicateOf } from "../../logic/literal.js";
import { TermSet } from "../../logic/term-map.js";
import { equal } from "../../logic/term.js";
import { slotCount } from "../../logic/variables.js";
import { Bindings } from "../../logic/bindings.js";
import { stateOf } from "./agent-state.js";
import { addRule } from "./code-changes.js";
import type { CompilerRuntime } from "./compiler.js";
import { implicationsFor } from "./derivations.js";
import type { LinkedProgram, Origin } from "./linked-program.js";

/** Undefined for an agent that did not start from AgentSpeak. */
export function originOf({ definition }: Agent): Origin | undefined {
  const origin = definition.origin as Origin | undefined;
  return origin?.file === undefined ? undefined : origin;
}

export function checkUpgrade(agent: Agent, program: LinkedProgram): void {
  const origin = originOf(agent);
  if (origin && program.file !== undefined && origin.inclusionCount === program.inclusions.length)
    return;
  throw new ProgramError(`${agent.name} cannot take this program in place of its own`, {
    fix: "Only AgentSpeak can be swapped, and it must include the same files in other languages as before.",
  });
}

/**
 * The old program's plans, patterns and rules give way to the new one's, and what the agent has gained since it
 * started stays. Frames hold their own steps, so the plans under way finish as they were. Beliefs are the agent's
 * state: a fact is added only if the agent has never had a belief of its predicate, and no initial goal is posted.
 */
export function upgrade(runtime: CompilerRuntime, agent: Agent, program: LinkedProgram): void {
  const old = originOf(agent)!;
  const state = stateOf(agent);
  replacePlans(agent, program);
  state.patterns = [...program.patterns, ...without(state.patterns, old.patterns)];
  const known = new Set(agent.beliefs.predicates());
  runtime.society.as(agent, () => {
    for (const each of program.beliefs) {
      if ("make" in each || known.has(predicateOf(each.literal))) continue;
      const fact = new Bindings(slotCount(each.literal)).instance(each.literal);
      addBelief(agent.beliefs, fact, each.span, "last");
    }
    replaceRules(agent, old, program);
    if (state.derivations.length + program.derivations.length === 0) return;
    state.derivations = [...program.derivations, ...without(state.derivations, old.derivations)];
    agent.maintenance.derive(implicationsFor(state.derivations, agent, runtime));
  });
  agent.definition = { ...agent.definition, plans: program.library, origin: program.origin };
  if (!agent.isIdle) runtime.society.wake(agent);
}

function replacePlans({ executive, definition }: Agent, program: LinkedProgram): void {
  const { plans, commitments, maintained } = executive.plans;
  const labels = new Set(
    [...definition.plans.plans, ...program.plans].map(({ label }) => label.functor),
  );
  const gained = plans.filter(({ label }) => !labels.has(label.functor));
  const isPlain = gained.length === 0 && commitments.length === definition.plans.commitments.length;
  executive.plans = isPlain
    ? program.library
    : new PlanLibrary(
        [...program.plans, ...gained],
        [...program.commitments, ...without(commitments, definition.plans.commitments)],
        [...program.maintained, ...without(maintained, definition.plans.maintained)],
      );
}

/** The new rules answer after the facts of their predicates. Rules that have not changed keep their places. */
function replaceRules(agent: Agent, old: Origin, program: LinkedProgram): void {
  const rules = program.beliefs.filter((each) => "make" in each);
  const isSame =
    rules.length === old.rules.length && rules.every(({ form }, at) => equal(form, old.rules[at]!));
  if (isSame) return;
  const forms = new TermSet(old.rules.map(bare));
  for (const belief of agent.beliefs.all())
    if (belief instanceof Rule && forms.has(belief.form))
      agent.beliefs.strip(belief, belief.annotations);
  for (const { make, span } of rules) addRule(agent, make(), span, "last");
}

function without<Item>(items: readonly Item[], others: readonly Item[]): Item[] {
  return items.filter((each) => !others.includes(each));
}
