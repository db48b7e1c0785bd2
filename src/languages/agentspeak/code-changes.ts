/* Adding and removing the rules and plans of an agent that is running. */
import type { Agent } from "../../agent/agent.js";
import { Rule, SELF } from "../../beliefs/belief.js";
import type { Place } from "../../beliefs/relation.js";
import { addBelief } from "../../intentions/belief-update.js";
import { Failure } from "../../intentions/step-result.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { Overflow } from "../../kernel/limits.js";
import type { Span } from "../../kernel/source.js";
import { bare } from "../../logic/annotations.js";
import { equal, hasFunctor, type Structure } from "../../logic/term.js";
import { renumbered } from "../../logic/variables.js";
import { stateIfAny, stateOf } from "./agent-state.js";
import { compileRule } from "./clauses.js";
import { Compiler, type CompilerRuntime } from "./compiler.js";
import { SELECT_OPTION, selectByRule } from "./conduct.js";
import { implicationsFor } from "./derivations.js";
import { PLAN, planParts, RULE } from "./forms.js";
import { addPlan, removePlan } from "./plan-changes.js";
import type { InitialLiteral } from "./linked-program.js";

/** Adds a rule, or a belief that is already annotated with its source. Returns what is wrong with a rule, if anything. */
export function believe(
  runtime: CompilerRuntime,
  agent: Agent,
  term: Structure,
  span: Span | undefined,
  place: Place,
): Failure | undefined {
  if (term.functor === RULE)
    return runtime.society.as(agent, () => changeCode(runtime, term, place, span));
  const event = addBelief(agent.beliefs, term, span, place);
  if (event) agent.executive.post(event);
  return undefined;
}

/** Adds or removes a plan or a rule of the running agent. Returns what is wrong with it, if anything. */
export function changeCode(
  runtime: CompilerRuntime,
  form: Structure,
  change: Place | "removed",
  span: Span | undefined,
): Failure | undefined {
  const { agent } = runtime;
  const own = renumbered(form);
  try {
    if (hasFunctor(form, PLAN)) {
      if (change === "removed") removePlan(agent, planParts(form).label, SELF);
      else addPlan(runtime, agent, form, SELF, change, span);
    } else if (change !== "removed") {
      addRule(agent, compileRule(new Compiler(runtime, own, span), own)(), span, change);
      addDerivations(runtime, agent);
    } else {
      const rule = agent.beliefs
        .all()
        .find((each) => each instanceof Rule && equal(renumbered(each.form), bare(own)));
      if (rule) agent.beliefs.strip(rule, rule.annotations);
    }
    return undefined;
  } catch (error) {
    if (!(error instanceof ProgramError) || error instanceof Overflow) throw error;
    return new Failure("wrong_arguments", error.message);
  }
}

/** A rule for `select__option` also takes over the choice among applicable plans, unless the agent's class makes it. */
export function addRule(
  { beliefs, executive }: Agent,
  rule: Rule,
  span: Span | undefined,
  place: Place,
): void {
  beliefs.insert(rule, rule.annotations!, span, place);
  if (rule.literal.functor === SELECT_OPTION && !executive.conduct.selectOption)
    executive.conduct = { ...executive.conduct, selectOption: selectByRule };
}

/** Adds `derive` rules. How each is compiled depends on the agent's other rules, so all are compiled afresh. */
export function addDerivations(
  runtime: CompilerRuntime,
  agent: Agent,
  more: readonly InitialLiteral[] = [],
): void {
  const all = [...(stateIfAny(agent)?.derivations ?? []), ...more];
  if (all.length === 0) return;
  runtime.society.as(agent, () => agent.maintenance.derive(implicationsFor(all, agent, runtime)));
  stateOf(agent).derivations = all;
}
