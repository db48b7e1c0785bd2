import type { Structure } from "../../logic/term.js";
import type { Predicate } from "./predicate.js";
import type { Pair, Rule } from "./rule.js";
import type { Evaluation } from "./shape.js";
import type { Version } from "./version.js";

/** What does the part of inference that rules alone cannot. */
export interface Delegate {
  /** Is told of each predicate as its table is made. */
  meet(predicate: Predicate): void;
  /** Is given each goal of a predicate that is delegated, when no join is under way. */
  serve(goal: Structure): void;
  /** Is given the head of a look or a reaction whose conditions are met. */
  fire(rule: Rule, head: Structure, premises: readonly Structure[]): void;
  /** Is given a conclusion that still has variables, with the pairs of terms that must stay different. */
  generalise(
    formula: Structure,
    apart: readonly Pair[],
    premises: readonly Structure[],
    version: Version,
  ): void;
  /** Draws what follows from the conclusions with variables that an evaluation has met. */
  applyGeneralities(evaluation: Evaluation): void;
  /** Is given a conclusion whose predicate its rule left open, and which may be a rule itself. */
  learn(literal: Structure): void;
}
