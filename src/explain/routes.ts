/* The rules that could give a literal, and what stops each. */
import type { Agent } from "../agent/agent.js";
import type { Span } from "../kernel/source.js";
import { Bindings } from "../logic/bindings.js";
import { isInternal } from "../logic/formula.js";
import { conditionOf, conditionsOf, type Goal, match } from "../logic/goal.js";
import { equal, isGround, isStructure, type Structure, type Term } from "../logic/term.js";
import { anonymous, slotCount, variablesOf } from "../logic/variables.js";
import { premisesOf } from "../reasoning/conditions.js";
import type { Pair } from "../reasoning/engine/rule.js";
import { Probe } from "../reasoning/probe.js";
import { Query } from "../reasoning/query.js";
import type { Witness } from "./explanation.js";

/** A way in which a literal could follow. */
interface Route {
  readonly head: Term;
  readonly body: Goal;
  /** The variables that must have different values. */
  readonly apart?: readonly Pair[];
  readonly variableCount: number;
  readonly span: Span | undefined;
}

/** A rule lacks a condition, or would have to give two of its variables one value. */
export type Attempt = { readonly progress: number; readonly span: Span | undefined } & (
  | { readonly unmet: Term }
  | { readonly shared: Term }
);

/** The rules that do not give the pattern, beginning with the one that comes nearest. */
export function attemptsAt(agent: Agent, pattern: Structure): Attempt[] {
  return routesTo(agent, pattern)
    .flatMap((route) => attempt(agent, pattern, route) ?? [])
    .sort((one, other) => other.progress - one.progress);
}

function attempt(
  agent: Agent,
  pattern: Structure,
  { head, body, apart = [], variableCount, span }: Route,
): Attempt | undefined {
  const bindings = new Bindings(variableCount + slotCount(pattern));
  if (!bindings.unify(head, 0, pattern, variableCount)) return undefined;
  const clash = (): Term | undefined =>
    apart
      .map((pair) => pair.map((each) => bindings.resolve(each)) as [Term, Term])
      .find(([one, other]) => isGround(one) && equal(one, other))?.[0];
  // If the head alone breaks the rule, no belief would help, so none is said to be missing.
  let shared = clash();
  if (shared !== undefined) return { shared, progress: -1, span };
  const { beliefs, surroundings } = agent;
  const [probe, start] = [new Probe(body), bindings.copy()];
  const query = new Query(probe.goal, beliefs, bindings, 0, surroundings);
  while (query.next() === "solved") if ((shared = clash()) === undefined) return undefined;
  if (shared !== undefined) return { shared, progress: body.length, span };
  const { unmet, progress } = probe;
  if (unmet === undefined) return undefined;
  shared = sharedValue(agent, body, progress, start);
  return shared === undefined ? { unmet, progress, span } : { shared, progress, span };
}

/**
 * A world keeps variables apart by tests that are no conditions, so a probe blames the condition before one.
 * If that condition is met after all, this is the value that two variables would have.
 */
export function sharedValue(
  { beliefs, surroundings }: Agent,
  goal: Goal,
  progress: number,
  bindings: Bindings,
): Term | undefined {
  const [next, met] = [goal[progress + 1], goal.slice(0, progress + 1)];
  if (!next || conditionOf(next) !== undefined) return undefined;
  if (new Query(met, beliefs, bindings, 0, surroundings).next() !== "solved") return undefined;
  const slots = new Set(
    conditionsOf(met)
      .flatMap(variablesOf)
      .map(({ slot }) => slot),
  );
  const values = [...slots].map((slot) => bindings.resolve(anonymous(slot)));
  return values.find(
    (value, at) => isStructure(value) && values.slice(0, at).some((each) => equal(each, value)),
  );
}

/** As a clause. `whose` says what has the variables. */
export function sameness({ wording }: Witness, whose: string, shared: Term): string {
  return `${whose} different variables must stand for different things, and two would both be ${wording.name(shared)}`;
}

function routesTo(agent: Agent, pattern: Structure): Route[] {
  const clauses = agent.beliefs
    .candidates(pattern, new Bindings(slotCount(pattern)), 0)
    .toReversed();
  const implications =
    (agent.situation ? agent.worldRules.rules : agent.maintenance.rules)?.rules ?? [];
  const rules = agent.reasonsAbout(pattern) ? agent.reasoner.rulesFor(pattern) : [];
  return [
    ...clauses.flatMap(({ believed, body, literal, variableCount, span }) =>
      believed && body ? { head: literal, body, variableCount, span } : [],
    ),
    ...implications.flatMap(({ consequent, antecedents, constraints, variableCount, span }) =>
      isStructure(consequent)
        ? {
            head: consequent,
            body: [...antecedents.map(match), ...constraints],
            variableCount,
            span,
          }
        : [],
    ),
    ...rules.flatMap(({ head, source, conditions, apart, variableCount, span }) => {
      const premises = premisesOf(conditions.slice(1)).filter(isStructure);
      // A kind narrows the search, so it is tried first.
      const body = premises.sort((one, other) => one.args.length - other.args.length).map(match);
      const isShown = agent.beliefs.has(source!) && ![source!, ...premises].some(isInternal);
      return isShown ? { head, body, apart, variableCount, span } : [];
    }),
  ];
}
