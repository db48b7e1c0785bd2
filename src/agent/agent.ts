import type { Belief, Support } from "../beliefs/belief.js";
import { Projection } from "../beliefs/projection.js";
import { BeliefStore, type BeliefWatcher } from "../beliefs/store.js";
import { type Activity, Executive, Intention } from "../intentions/executive.js";
import { type Clock, MICROSECOND } from "../kernel/clock.js";
import type { Limits } from "../kernel/limits.js";
import type { Random } from "../kernel/random.js";
import type { Trace } from "../kernel/trace.js";
import type { Structure } from "../logic/term.js";
import { beamSearch, type Decision, type Motivation } from "../lookahead/beam-search.js";
import { FailedActions } from "../lookahead/failed-actions.js";
import type { SearchMemory } from "../lookahead/search-memory.js";
import { ForwardChainer } from "../reasoning/forward-chainer.js";

declare module "../kernel/trace.js" {
  interface EventKinds {
    "belief-added": { readonly literal: Structure; readonly support: Support };
    "belief-removed": { readonly literal: Structure };
    decision: Decision;
  }
}

/** What an agent needs of the society that it lives in. */
export interface Surroundings {
  readonly clock: Clock;
  readonly random: Random;
  readonly trace: Trace;
  readonly limits: Limits;
  /** Starts an action in the environment. */
  begin(agent: Agent, action: Structure): Activity;
  /** Tells the scheduler that the agent has something to do. */
  wake(agent: Agent): void;
}

/** One mind: the place where its beliefs, its lookahead and its intentions meet. */
export class Agent implements BeliefWatcher {
  readonly beliefs = new BeliefStore();
  readonly chainer: ForwardChainer;
  readonly failedActions = new FailedActions(this.beliefs);
  /** The state that lookahead is considering, while it runs. */
  imagined: Projection | undefined = undefined;
  /** The trace event on whose account the agent's beliefs are changing. */
  cause: number | undefined = undefined;
  private readonly executive = new Executive((action, intention) => {
    this.cause = intention.cause;
    return this.surroundings.begin(this, action);
  });

  constructor(
    readonly name: string,
    private readonly surroundings: Surroundings,
  ) {
    this.chainer = new ForwardChainer(this.beliefs, surroundings.limits.inferences);
    this.beliefs.watch(this);
  }

  get isIdle(): boolean {
    return this.executive.isIdle;
  }

  step(): void {
    this.surroundings.clock.advance(MICROSECOND);
    this.executive.step();
  }

  intend(actions: readonly Structure[]): Intention {
    const intention = new Intention(actions, this.cause);
    this.executive.adopt(intention);
    this.surroundings.wake(this);
    return intention;
  }

  /** Looks ahead from a state of the given level, and says what is best to do. It does nothing. */
  deliberate(motivation: Motivation, level: number, memory: SearchMemory): Decision {
    const { clock, random, trace, limits } = this.surroundings;
    const { depthLimit } = this.beliefs;
    const inference = { rules: this.chainer.rules, depthLimit, inferenceLimit: limits.inferences };
    const projection = (this.imagined = new Projection(this.beliefs));
    try {
      const decision = beamSearch(motivation, level, {
        projection,
        inference,
        memory,
        random,
        limits,
        excluded: (action) => this.failedActions.includes(action.term),
      });
      clock.advance(decision.nodes * MICROSECOND);
      const span = decision.best?.action.operator.span;
      this.cause = trace.emit("decision", { ...decision, agent: this.name, span });
      return decision;
    } finally {
      this.imagined = undefined;
    }
  }

  added({ literal, foundation, hypotheses }: Belief): void {
    const { trace } = this.surroundings;
    if (!trace.wants("belief-added")) return;
    const support = foundation ?? hypotheses[0]!;
    const span = foundation?.rule.span ?? (support.kind === "assumed" ? support.span : undefined);
    trace.emit("belief-added", { literal, support, agent: this.name, cause: this.cause, span });
  }

  removed({ literal }: Belief): void {
    const { trace } = this.surroundings;
    if (!trace.wants("belief-removed")) return;
    trace.emit("belief-removed", { literal, agent: this.name, cause: this.cause });
  }
}
