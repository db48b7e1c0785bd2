/*
 * What it takes to infer on demand and to perform acts that are terms. The rest of the runtime reaches both only
 * through an agent's repertoire, so a bundle whose languages give none carries neither.
 */
import type { Belief } from "../beliefs/belief.js";
import { actGoal, scheduleActs } from "../intentions/acts.js";
import { type Event, type Perform, type Repertoire, Step } from "../intentions/configuration.js";
import { scheduleDue } from "../intentions/reactions.js";
import type { Span } from "../kernel/source.js";
import type { Structure, Term } from "../logic/term.js";
import { isRule } from "../reasoning/elimination.js";
import { type Engine } from "../reasoning/engine/engine.js";
import { type DueAct, Reasoner } from "../reasoning/reasoner.js";
import { automaticCulprits, type Entrenchment, giveUp, setsBehind } from "../reasoning/revision.js";
import { achieve, PropositionObjective } from "./achieving.js";
import type { Agent } from "./agent.js";
import { MoveGenerator } from "./moves.js";

declare module "../kernel/trace.js" {
  interface EventKinds {
    /** The agent has given up hypotheses to end a contradiction. */
    revision: { readonly literals: readonly Term[] };
  }
}

/** Revision gives up a fact before a rule, and an older hypothesis before a newer one. */
const BY_AGE: Entrenchment = {
  isAtMost: (one: Belief, other: Belief) => !isRule(one.literal) || isRule(other.literal),
  seniority: ({ since }) => since,
};

/** What a repertoire needs to know of the agent's society. */
interface Environments {
  hasEnvironmentFor(agent: Agent, act: Structure): boolean;
}

/** Plans a way to the goal that is its form, from the acts' preconditions and effects, and follows it. Whoever asked then tests the goal. */
export const planByActs: Perform = (frame, { mind }) => {
  const { form: goal, span } = frame.step!;
  const agent = mind as Agent;
  return achieve(agent, new PropositionObjective(goal, new MoveGenerator(agent, span)), frame);
};

/** What all repertoires do alike: SNeRE's act cycle, over the agent's reasoner. */
export abstract class RationalEngine {
  protected abstract readonly agent: Agent;
  protected abstract readonly society: Environments;

  isForEnvironment(act: Structure): boolean {
    return this.society.hasEnvironmentFor(this.agent, act);
  }

  goalFor(act: Structure, span: Span | undefined): Event {
    return actGoal(act, span, this.agent.executive);
  }

  planning(goal: Term, span: Span | undefined, next: Step | undefined): Step {
    return new Step(planByActs, goal, span, next);
  }

  stepsFor(acts: readonly Term[], span: Span | undefined): Step | undefined {
    return scheduleActs(acts, span, undefined);
  }

  stepsForReaction(due: DueAct): Step | undefined {
    return scheduleDue(due, { form: due.act, span: undefined }, scheduleActs, undefined);
  }

  newReasoner(engine: Engine): Reasoner {
    return new Reasoner(engine);
  }

  passTo(copy: Agent): void {
    const { executive, beliefs } = copy;
    // The original's repertoire revises, plans and tells in the original's beliefs.
    const repertoire = new PlainRepertoire(copy, this.society);
    executive.conduct = { ...executive.conduct, repertoire };
    for (const belief of beliefs.allStored())
      if (belief.isFact) copy.reasoner.learn(belief.literal);
  }
}

/** A repertoire that has no primitive acts of its own, and revises without asking anybody. */
export class PlainRepertoire extends RationalEngine implements Repertoire {
  constructor(
    protected readonly agent: Agent,
    protected readonly society: Environments,
  ) {
    super();
  }

  get print(): Repertoire["print"] {
    return this.agent.executive.conduct.print;
  }

  get order(): Entrenchment {
    return BY_AGE;
  }

  primitiveFor(): undefined {
    return undefined;
  }

  revise(): void {
    const { reasoner, name, cause, surroundings } = this.agent;
    const conflict = reasoner.conflict!;
    const sets = setsBehind([conflict, reasoner.opponentOf(conflict)!], reasoner, BY_AGE);
    const culprits = automaticCulprits(sets, reasoner, BY_AGE);
    const literals = culprits.filter((each) => !each.isDefault).map(({ literal }) => literal);
    if (literals.length > 0) surroundings.trace.emit("revision", { literals, agent: name, cause });
    giveUp(culprits, sets, reasoner);
    // What is perceived cannot be given up for good, and the agent must go on.
    if (reasoner.conflict === conflict) reasoner.tolerate();
  }
}
