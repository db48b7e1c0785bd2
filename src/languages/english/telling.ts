/* Taking in a statement, in the way that the agent's own language would. */
import type { Agent } from "../../agent/agent.js";
import { PlainRepertoire } from "../../agent/repertoire.js";
import { isTransformer } from "../../explain/wording/wording.js";
import { addBelief } from "../../intentions/belief-update.js";
import { Event } from "../../intentions/configuration.js";
import type { Span } from "../../kernel/source.js";
import { withAnnotations } from "../../logic/annotations.js";
import {
  ALL,
  boundBy,
  ENTAILS,
  isAtomic,
  members,
  membersOf,
  occurs,
} from "../../logic/formula.js";
import { listOf } from "../../logic/list.js";
import { atomOf, complement } from "../../logic/literal.js";
import {
  type Annotations,
  hasFunctor,
  isStructure,
  Structure,
  type Term,
} from "../../logic/term.js";
import { attitudeOf, knowing } from "../../reasoning/introspection.js";
import type { Society } from "../../society/society.js";

export function isFact(formula: Structure): boolean {
  return (
    isAtomic(atomOf(formula)) &&
    !isTransformer(formula) &&
    formula.functor.name !== "primitive_action"
  );
}

/** Lets an agent perform acts and revise its beliefs, if it could not. */
export function equip(agent: Agent, society: Society): void {
  const { executive } = agent;
  if (executive.conduct.repertoire) return;
  executive.conduct = { ...executive.conduct, repertoire: new PlainRepertoire(agent, society) };
}

/** What is told last stays, if it contradicts anything. Policies that it triggers are left for the caller to act on. */
export function tell(
  agent: Agent,
  society: Society,
  formulas: readonly Structure[],
  span: Span,
  source: Annotations,
): void {
  const { executive, beliefs } = agent;
  const all = [...formulas, ...formulas.flatMap((each) => factivity(each, []))];
  if (!all.every(isFact)) equip(agent, society);
  agent.wake();
  if (!executive.conduct.repertoire) {
    for (const literal of all) {
      const denied = beliefs.find(complement(literal))?.annotated;
      if (denied) beliefs.retract(denied);
      const events = [
        denied && new Event("-", denied, 0),
        addBelief(beliefs, withAnnotations(literal, source), span),
      ];
      for (const event of events) if (event) executive.post(event);
    }
    return agent.settle();
  }
  const { reasoner, maintenance } = agent;
  reasoner.guarded = all;
  try {
    for (const each of all) reasoner.assume(each, span);
    maintenance.settle();
    // Only a policy needs conclusions before anybody asks.
    if (reasoner.hasReactions) reasoner.forward(all);
    for (let conflict; reasoner.conflict !== conflict && (conflict = reasoner.conflict);)
      maintenance.settle();
  } finally {
    reasoner.guarded = [];
  }
}

/** For each "X knows that p" that a formula could make true: the rule that then p, and X knows whether p. */
function factivity(formula: Term, variables: readonly Term[]): Structure[] {
  if (hasFunctor(formula, ALL))
    return factivity(formula.args[1]!, [...variables, ...boundBy(formula)]);
  if (hasFunctor(formula, ENTAILS))
    return membersOf(formula.args[2]).flatMap((each) => factivity(each, variables));
  if (!isStructure(formula)) return [];
  if (formula.functor.name === "effect") return factivity(formula.args[1] ?? 0, variables);
  const attitude = attitudeOf(formula);
  if (attitude?.kind !== "that") return [];
  const rule = new Structure(ENTAILS, [
    1,
    members([formula]),
    members([attitude.proposition, knowing({ ...attitude, kind: "whether" })]),
  ]);
  const own = variables.filter((each) => occurs(each, formula));
  return [
    own.length > 0 ? new Structure(ALL, [listOf(own), rule]) : rule,
    ...factivity(attitude.proposition, variables),
  ];
}
