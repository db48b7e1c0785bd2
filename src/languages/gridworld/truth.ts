/* The two senses in which a literal of a world is true: in the agent's judgement, and in fact. */
import type { BeliefStore } from "../../beliefs/store.js";
import type { View } from "../../logic/goal.js";
import { equal, type Structure, type Term } from "../../logic/term.js";
import { attitudeOf, judge, type Outlook, type Truth } from "../../reasoning/introspection.js";
import type { Criterion } from "./conditions.js";
import type { Perception } from "./perception.js";

/** True in the agent's judgement, for which a literal about knowing calls for introspection. */
export class InBeliefs implements Criterion {
  constructor(private readonly perception: Perception) {}

  holds(literal: Structure, view: View): boolean {
    return judge(literal, view, this.perception) === "true";
  }
}

/** True in fact, which is also the outlook of one who sees every fact. What the agent knows is a fact about its beliefs. */
export class InFact implements Criterion, Outlook {
  readonly self = "the world";

  constructor(
    private readonly perception: Perception,
    private readonly beliefs: BeliefStore,
  ) {}

  holds(literal: Structure, view: View): boolean {
    const { perception, beliefs } = this;
    const attitude = attitudeOf(literal);
    if (view.has(literal) || !attitude) return view.has(literal);
    const isOwn = equal(attitude.knower, perception.self);
    return (isOwn ? judge(literal, beliefs, perception) : judge(literal, view, this)) === "true";
  }

  wouldKnow(literal: Structure): boolean {
    return !this.perception.mayHaveMissed(literal);
  }

  isPrivy(other: Term, literal: Structure, view: View): Truth {
    return this.perception.isPrivy(other, literal, view) === "true" ? "true" : "false";
  }
}
