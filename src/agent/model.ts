/* An agent's operators, rules and beliefs as a model that can be grounded. */
import type { Belief } from "../beliefs/belief.js";
import { type Goal, match } from "../logic/goal.js";
import { atomOf, predicateOf, withArguments } from "../logic/literal.js";
import { isStructure, type Structure, type Term } from "../logic/term.js";
import { anonymous } from "../logic/variables.js";
import { slotsOf } from "../reasoning/engine/rule.js";
import type { Implication } from "../reasoning/implication.js";
import { type Definition, type Model, Ungroundable } from "../search/planning/model.js";
import { mentionedBy } from "../search/planning/normal-form.js";
import type { Agent } from "./agent.js";
import type { Condition } from "./objective.js";
import { restricted } from "./restriction.js";
import type { Skill } from "./skills.js";

/** Throws `Ungroundable`. */
export function modelOf(
  agent: Agent,
  skills: readonly Skill[],
  { goal, variableCount }: Condition,
): Model {
  const schemas = skills.map((skill) => {
    const schema = skill.operator.schema?.();
    if (schema) return restricted(schema, skill, agent.executive);
    throw new Ungroundable("an operator can only be run");
  });
  return {
    schemas,
    goal,
    goalVariableCount: variableCount,
    definitionsOf: (literal) => rulesFor(literal, agent).map(definitionOf),
    factsOf: (literal) => factsOf(literal, agent),
  };
}

/** The clauses and implications for a literal's predicate. It throws `Ungroundable` if anything else concludes that. */
export function rulesFor(literal: Structure, agent: Agent): (Belief | Implication)[] {
  const concludes = ({ consequent }: Implication): boolean =>
    !isStructure(consequent) || predicateOf(consequent) === predicateOf(literal);
  if (agent.reasonsAbout(literal) || agent.inference.rules.rules.some(concludes))
    throw new Ungroundable("rules of another language bear on a condition");
  const clauses = agent.beliefs.hasClausesFor(literal) ? storedLike(literal, agent) : [];
  return [...clauses.filter(({ isFact }) => !isFact), ...agent.implications.filter(concludes)];
}

/** Those of a literal's predicate, but for conclusions. It throws `Ungroundable` if one has annotations inside it. */
function factsOf(literal: Structure, agent: Agent): Structure[] {
  const facts = storedLike(literal, agent).filter(({ isFact, isDerived }) => isFact && !isDerived);
  if (facts.some((each) => hasAnnotations(each.literal)))
    throw new Ungroundable("a term has annotations");
  return facts.map((each) => each.literal).reverse();
}

function storedLike(literal: Structure, { beliefs }: Agent): Belief[] {
  const pattern = withArguments(
    literal,
    atomOf(literal).args.map((_, at) => anonymous(at)),
  );
  return beliefs.storedLike(pattern).filter(({ believed }) => believed);
}

function definitionOf(rule: Belief | Implication): Definition {
  const { variableCount } = rule;
  if ("consequent" in rule) {
    const body = [...rule.antecedents.map(match), ...rule.constraints];
    return { head: rule.consequent as Structure, variableCount, body, isRangeRestricted: true };
  }
  const { literal: head, body = [] } = rule;
  return { head, variableCount, body, isRangeRestricted: isDatalog(head, body) };
}

/** Whether a clause only joins literals, and passes on their values as they are. */
function isDatalog(head: Structure, body: Goal): boolean {
  const isFlat = (literal: Structure): boolean =>
    atomOf(literal).args.every((each) => !isStructure(each) || each.ground);
  const bound = mentionedBy(body);
  return (
    body.every((each) => each.kind === "match" && isFlat(each.literal)) &&
    isFlat(head) &&
    slotsOf(head).every((slot) => bound.includes(slot))
  );
}

function hasAnnotations(term: Term): boolean {
  for (; isStructure(term); term = term.args.at(-1) ?? 0)
    if (term.annotations || term.args.slice(0, -1).some(hasAnnotations)) return true;
  return false;
}
