/* What each predicate depends on, and so in which order absences can be decided (Apt, Blair and Walker 1988). */
import { visitComponents } from "../../kernel/components.js";
import type { Structure } from "../../logic/term.js";
import type { Predicate } from "./predicate.js";
import { concludes, type RuleBase } from "./rule-base.js";
import { isOpen } from "./rule.js";

/** The stratum of a predicate that depends on its own absence, or on such a predicate. */
export const UNSTRATIFIED = Infinity;

/** Stands for every predicate, in a premise that leaves its own open. */
const ANY = "any";
type Node = Predicate | typeof ANY;

/** It is good until the rules change. */
export class Strata {
  private readonly levels = new Map<Node, number>();

  /** `readings` are what some predicates depend on other than through rules. */
  constructor(
    private readonly base: RuleBase,
    private readonly readings: ReadonlyMap<Predicate, readonly Predicate[]>,
  ) {}

  /** It is above that of every absence that it depends on. */
  of(predicate: Predicate): number {
    if (!this.levels.has(predicate)) this.rank(predicate);
    return this.levels.get(predicate)!;
  }

  /** The predicate, and all that it depends on. */
  cone(predicate: Predicate): Predicate[] {
    const reached = new Set<Node>([predicate]);
    for (const each of reached) for (const below of this.beneath(each)) reached.add(below);
    return [...reached].filter((each) => each !== ANY);
  }

  private beneath(node: Node): Node[] {
    const { concluders, tables } = this.base;
    if (node === ANY) return tables.all.filter(({ isHidden }) => !isHidden);
    if (node.present) return [node.present];
    const premises = concluders.of(node).flatMap(({ rule }) =>
      (concludes(rule) ? rule.conditions : []).flatMap((each): Node[] => {
        if (each.kind === "computation") return [];
        return [isOpen(each.term) ? ANY : tables.for(each.term as Structure)];
      }),
    );
    return [...premises, ...(this.readings.get(node) ?? [])];
  }

  /** Each strongly connected component is one stratum. */
  private rank(root: Node): void {
    const { levels } = this;
    visitComponents(
      root,
      (node) => this.beneath(node),
      (node) => levels.has(node),
      (component) => {
        let level = 0;
        for (const { node, successors } of component) {
          const isAbsence = node !== ANY && node.present !== undefined;
          const step = Number(isAbsence || (node !== ANY && this.readings.has(node)));
          if (isAbsence && component.length > 1) level = UNSTRATIFIED;
          for (const each of successors) level = Math.max(level, (levels.get(each) ?? 0) + step);
        }
        for (const { node } of component) levels.set(node, level);
      },
    );
  }
}
