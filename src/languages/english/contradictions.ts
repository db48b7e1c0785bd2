/* Contradictions among what an agent has been told. Inference on demand would meet them only by chance. */
import type { Agent } from "../../agent/agent.js";
import { OutOfBudget } from "../../kernel/limits.js";
import { complement } from "../../logic/literal.js";
import { DEFAULT_NAMESPACE, Structure } from "../../logic/term.js";
import { anonymous } from "../../logic/variables.js";
import type { Imagination } from "../../reasoning/imagination.js";
import { Question } from "../../reasoning/question.js";
import type { Reasoner } from "../../reasoning/reasoner.js";
import { setsBehind } from "../../reasoning/revision.js";

/** Revises until nothing both follows and is denied. Of the hypotheses behind each contradiction, the newest stays. */
export function reconcile(agent: Agent): void {
  const order = agent.executive.conduct.repertoire?.order;
  if (!order) return;
  const { reasoner, maintenance } = agent;
  try {
    for (const literal of disputes(agent)) {
      new Question(reasoner, [literal, complement(literal)]).answers();
      for (let conflict; reasoner.conflict !== conflict && (conflict = reasoner.conflict);) {
        const sets = setsBehind([conflict, reasoner.opponentOf(conflict)!], reasoner, order);
        reasoner.guarded = sets.map(
          (set) => set.reduce((one, other) => (other.since > one.since ? other : one)).literal,
        );
        maintenance.settle();
      }
    }
  } catch (error) {
    // Nobody asked for this search, so its end is no reason to refuse a question.
    if (!(error instanceof OutOfBudget)) throw error;
  } finally {
    reasoner.guarded = [];
  }
}

/** They are sought in a copy, so that the agent draws no conclusion before it has a use for it. */
function disputes(agent: Agent): Structure[] {
  const { concluded } = agent.reasoner;
  const all = new Set([...concluded, ...agent.beliefs.predicates()]);
  const denials = [...all]
    .filter(({ name, namespace }) => !name.startsWith("~") && namespace === DEFAULT_NAMESPACE)
    .filter((each) => all.has(each.negated) && (concluded.has(each) || concluded.has(each.negated)))
    .map((each) =>
      complement(
        new Structure(
          each,
          Array.from({ length: each.arity }, (_, slot) => anonymous(slot)),
        ),
      ),
    );
  if (denials.length === 0) return [];
  const { reasoner } = agent.newProjection() as Imagination;
  return instancesOf(instancesOf(denials, reasoner).map(complement), reasoner);
}

function instancesOf(patterns: readonly Structure[], reasoner: Reasoner): Structure[] {
  return new Question(reasoner, patterns).answers().map(({ literal }) => literal);
}
