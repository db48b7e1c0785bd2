import { type Belief, Rule } from "../../../beliefs/belief.js";
import type { Place } from "../../../beliefs/relation.js";
import { withSource } from "../../../intentions/belief-update.js";
import { Event } from "../../../intentions/configuration.js";
import { hasSource } from "../../../logic/annotations.js";
import { among } from "../../../logic/goal.js";
import { listOf } from "../../../logic/list.js";
import { atom, hasFunctor, isVariable, type Term } from "../../../logic/term.js";
import { hasComputation, renumbered } from "../../../logic/variables.js";
import { ActionError, literal, name } from "../action-arguments.js";
import { action, type Call, effect, type InternalAction } from "../action.js";
import { stateOf } from "../agent-state.js";
import { type Aggregate, aggregating, Count, InstanceList, InstanceSet } from "../aggregates.js";
import { believe } from "../code-changes.js";
import { isLiteral, RULE } from "../forms.js";
import { compileFormula, namespacesOf } from "../formulas.js";
import { log } from "../logging.js";
import { probeOf, valued } from "../missing-values.js";
import { printCode } from "../printer.js";

/** The beliefs and rules whose heads unify with a pattern, in the order in which they answer. */
function matching({ agent: { beliefs }, bindings }: Call, pattern: Term): Belief[] {
  const candidates = isLiteral(pattern) ? beliefs.candidates(pattern, bindings, 0) : beliefs.all();
  const { size } = bindings;
  const mark = bindings.mark();
  return candidates.toReversed().filter((belief) => {
    const isMatch =
      belief.believed &&
      bindings.unify(pattern, 0, belief.annotated, bindings.allocate(belief.variableCount));
    bindings.undo(mark, size);
    return isMatch;
  });
}

/** For the actions whose arguments are a template, a formula and a result. */
export function gathering(begin: () => Aggregate): NonNullable<InternalAction["prepare"]> {
  return ({ compiler }, template, formula, result) => {
    const { society } = compiler.runtime;
    const goal = compileFormula(formula, compiler);
    const plain = aggregating(begin, template, goal, result, society);
    if (![template, result].some(hasComputation)) return plain;
    const probed = [...goal, ...compileFormula(probeOf(template), compiler)];
    const strict = aggregating(begin, template, probed, result, society);
    return (scope) => {
      if (!society.current?.executive.isChecking) return plain(scope);
      valued(scope.bindings.resolve(result, scope.base), compiler.runtime);
      return strict(scope);
    };
  };
}

function assert(place: Place): (call: Call, belief: Term) => void {
  return ({ runtime, agent, compiler }, belief) => {
    const failure = believe(
      runtime,
      agent,
      hasFunctor(belief, RULE) ? belief : withSource(literal(belief)),
      compiler.span,
      place,
    );
    if (failure) throw new ActionError(failure.message);
  };
}

function properties({ agent }: Call, namespace: Term): Map<string, Term> {
  const { namespaceProperties: all } = stateOf(agent);
  if (!all.has(name(namespace))) all.set(name(namespace), new Map());
  return all.get(name(namespace))!;
}

export const BELIEF_ACTIONS: readonly InternalAction[] = [
  effect(
    ".abolish(Pattern)",
    "Removes every belief that matches, whatever its source.",
    (call, pattern) => {
      for (const belief of matching(call, pattern)) {
        if (belief.body || !hasSource(belief.annotations)) continue;
        call.agent.beliefs.strip(belief, belief.annotations);
        // As in Jason, the event has no annotations.
        call.executive.post(new Event("-", belief.literal, belief.variableCount));
      }
    },
  ),
  effect(".asserta(Belief)", "Adds a belief or a rule, to answer first.", assert("first")),
  effect(".assertz(Belief)", "Adds a belief or a rule, to answer last.", assert("last")),
  action(".belief(Pattern)", "A belief, without the use of rules.", (call, pattern) =>
    among(
      pattern,
      matching(call, pattern).flatMap((belief) =>
        belief.body ? [] : call.bindings.adopt(belief.annotated),
      ),
    ),
  ),
  {
    usage: ".count(Formula, Count)",
    summary: "How many solutions a formula has. Also a function.",
    prepare: (site, formula, result) => gathering(() => new Count())(site, 0, formula, result),
  },
  {
    usage: ".findall(Term, Formula, List)",
    summary: "The term, for each solution of the formula.",
    prepare: gathering(() => new InstanceList()),
  },
  {
    usage: ".setof(Term, Formula, Set)",
    summary: "The same, sorted and without repeats.",
    prepare: gathering(() => new InstanceSet()),
  },
  action(".relevant_rules(Head, Rules)", "The rules for a literal.", (call, head, rules) =>
    call.unify(
      rules,
      listOf(
        matching(call, head).flatMap((each) =>
          each instanceof Rule ? call.bindings.adopt(each.form) : [],
        ),
      ),
    ),
  ),
  effect(".list_rules", "Prints the rules.", ({ agent }) => {
    for (const each of agent.beliefs.all().reverse())
      if (each instanceof Rule) log(agent, "info", printCode(each.form));
  }),
  effect(".perceive", "Perceives now, rather than in the next cycle.", ({ agent }) =>
    agent.perceive(),
  ),
  action(".namespace(Name)", "A namespace that has had a belief.", ({ agent }, wanted) =>
    among(wanted, namespacesOf(agent.beliefs.predicates()).map(atom)),
  ),
  action(
    ".namespace_get_prop(Namespace, Key, Value?, Default?)",
    "A property of a namespace.",
    (call, namespace, key, value?: Term, otherwise?: Term) => {
      const all = properties(call, namespace);
      if (isVariable(key))
        return call.rows(
          [key, value],
          [...all].map(([each, held]) => [atom(each), call.bindings.adopt(held)]),
        );
      const held = all.get(name(key));
      return call.unify(value, held === undefined ? otherwise : call.bindings.adopt(held));
    },
  ),
  effect(
    ".namespace_set_prop(Namespace, Key, Value)",
    "Sets a property of a namespace.",
    (call, namespace, key, value) => properties(call, namespace).set(name(key), renumbered(value)),
  ),
];
