/* What it takes to perform acts that are terms, for an agent whose language brings no repertoire of its own. */
import type { Belief } from "../beliefs/belief.js";
import { Script } from "../intentions/acts.js";
import type { Repertoire } from "../intentions/mind.js";
import type { Step } from "../intentions/plan.js";
import type { Span } from "../kernel/source.js";
import type { Term } from "../logic/term.js";
import { isRule } from "../reasoning/elimination.js";
import { automaticCulprits, type Entrenchment, giveUp, setsBehind } from "../reasoning/revision.js";
import { achieve, PropositionObjective } from "./achieving.js";
import type { Agent } from "./agent.js";
import { MoveGenerator } from "./moves.js";

declare module "../kernel/trace.js" {
  interface EventKinds {
    /** It has given up hypotheses to end a contradiction. */
    revision: { readonly literals: readonly Term[] };
  }
}

/** A fact goes before a rule, and the older before the newer. */
const BY_AGE: Entrenchment = {
  isAtMost: (one: Belief, other: Belief) => !isRule(one.literal) || isRule(other.literal),
  seniority: ({ since }) => since,
};

/** The step that plans a way to a goal from the acts' preconditions and effects, and follows it. */
export function planningStep(
  agent: Agent,
  goal: Term,
  span: Span | undefined,
  next: Step | undefined,
): Step {
  return new Script(goal, span).step(
    (frame) =>
      achieve(agent, new PropositionObjective(goal, new MoveGenerator(agent, span)), frame),
    next,
  );
}

/** `isForEnvironment` is the society's to say. */
export function plainRepertoire(
  agent: Agent,
  isForEnvironment: Repertoire["isForEnvironment"],
): Repertoire {
  return {
    print: agent.executive.conduct.print,
    order: BY_AGE,
    isForEnvironment,
    primitiveFor: () => undefined,
    planning: (goal, span, next) => planningStep(agent, goal, span, next),
    revise() {
      const { reasoner, name, cause } = agent;
      const conflict = reasoner.conflict!;
      const sets = setsBehind([conflict, reasoner.opponentOf(conflict)!], BY_AGE);
      const culprits = automaticCulprits(sets, reasoner, BY_AGE);
      const literals = culprits
        .filter((each) => !reasoner.defaults.includes(each))
        .map(({ literal }) => literal);
      if (literals.length > 0)
        agent.surroundings.trace.emit("revision", { literals, agent: name, cause });
      giveUp(culprits, sets, reasoner);
      // What is perceived cannot be given up for good, and the agent must go on.
      if (reasoner.conflict === conflict) reasoner.tolerate();
    },
  };
}

/** Lets a copy of an agent infer and act by the rules among its beliefs, as the original does. */
export function inheritRules(copy: Agent, isForEnvironment: Repertoire["isForEnvironment"]): void {
  const { executive, beliefs } = copy;
  if (!executive.conduct.repertoire) return;
  // The original's repertoire revises, plans and tells in the original's beliefs.
  executive.conduct = { ...executive.conduct, repertoire: plainRepertoire(copy, isForEnvironment) };
  for (const belief of beliefs.all()) if (!belief.body) copy.reasoner.learn(belief);
}
