import type { Belief } from "../beliefs/belief.js";
import { occurs } from "../logic/formula.js";
import { atomOf } from "../logic/literal.js";
import { isStructure, type Structure, type Term } from "../logic/term.js";
import { type Defaults } from "./defaults.js";
import { isRule } from "./elimination.js";
import { type ReasonerCore } from "./reasoner-core.js";

const MOST_KEPT = 1000;

/**
 * The beliefs that are about a value only because a query mentioned it: a default about it, or the
 * instance of a rule that holds of anything. There is no end to such values, so these beliefs are
 * forgotten from time to time. A query that needs one derives it again.
 */
export class PromptedBeliefs {
  /** The goal of the query that is being served. */
  goal: Structure | undefined = undefined;
  private readonly beliefs = new Set<Belief>();

  constructor(private readonly reasoner: ReasonerCore & { readonly defaults: Defaults }) {}

  get areMany(): boolean {
    return this.beliefs.size > MOST_KEPT;
  }

  added(belief: Belief): void {
    const { literal, foundation } = belief;
    const isBroughtIn = (value: Term): boolean =>
      isStructure(value) && value.args.length > 0
        ? value.args.some(isBroughtIn)
        : occurs(value, literal) &&
          !foundation?.premises.some((each) => occurs(value, each.literal));
    if (this.goal && atomOf(this.goal).args.some(isBroughtIn) && !isRule(literal))
      this.beliefs.add(belief);
  }

  removed(belief: Belief): void {
    this.beliefs.delete(belief);
  }

  /** To be called only when no query is under way, since one may still have to read them. */
  forget(): void {
    const { beliefs, defaults } = this.reasoner;
    for (const belief of this.beliefs) {
      if (defaults.includes(belief)) defaults.refute(belief.literal);
      for (const each of [...(belief.justifications ?? [])]) beliefs.withdraw(each);
    }
    this.beliefs.clear();
  }
}
