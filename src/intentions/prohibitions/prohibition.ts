/*
 * Rules that an agent cannot break. They are no beliefs, so nothing that changes beliefs or plans can reach them.
 * deed.ts has the form in which a head meets an action or a goal, clearance.ts checks one as it is about to start,
 * and calls.ts remembers the actions that have started.
 */
import type { Span } from "../../kernel/source.js";
import type { Goal } from "../../logic/goal.js";
import { DEFAULT_NAMESPACE, type Structure, type Term } from "../../logic/term.js";
import { DeedPattern, nameOfDeed } from "./deed.js";

export type DeedKind = "action" | "goal";

export interface Prohibition {
  /** Its annotations are those that a goal must have, such as its source. */
  readonly head: Structure;
  readonly isOfGoals: boolean;
  /** Whether the head's one variable stands for all of a tool's arguments, and not for the first. */
  readonly isWhole: boolean;
  /** Whether it also covers goals that have further arguments, as every prohibition does actions. */
  readonly coversLonger: boolean;
  /** What the head covers is forbidden if this has a solution. */
  readonly condition: Goal;
  readonly variableCount: number;
  /** The parts of the condition that are worth showing, as they were written. */
  readonly grounds: readonly Term[];
  /** The pieces of its author's own words for it. */
  readonly reason: readonly Term[] | undefined;
  /** As AgentSpeak writes it, if it can. */
  readonly form: Structure | undefined;
  readonly span: Span | undefined;
}

const NONE: readonly Prohibition[] = [];

/** One agent's. It never changes, so a search can tell by identity that they are the same. */
export class Prohibitions {
  private readonly byName = new Map<string, Prohibition[]>();

  constructor(readonly all: readonly Prohibition[]) {
    for (const each of all) {
      const name = nameOfDeed(each.head);
      if (!this.byName.has(name)) this.byName.set(name, []);
      this.byName.get(name)!.push(each);
    }
  }

  /** Those whose heads have the term's name, in written order. */
  about(term: Structure): readonly Prohibition[] {
    return this.byName.get(nameOfDeed(term)) ?? NONE;
  }
}

/** `former` give way to them, as when a program has been edited. An agent that is left with none is spared every check. */
export function addProhibitions(
  holder: { prohibitions: Prohibitions | undefined },
  more: readonly Prohibition[],
  former: readonly Prohibition[] = NONE,
): void {
  if (more.length + former.length === 0) return;
  const kept = holder.prohibitions?.all.filter((each) => !former.includes(each)) ?? NONE;
  const all = [...new Set([...kept, ...more])];
  holder.prohibitions = all.length > 0 ? new Prohibitions(all) : undefined;
}

/**
 * Whether a prohibition is about terms like this, which has its name. An environment goes by the name alone, so for an
 * action neither the number of arguments nor the namespace counts.
 */
export function isAbout(
  { head, isOfGoals, coversLonger }: Prohibition,
  term: Structure,
  kind: DeedKind,
): boolean {
  if (kind === "action") return !isOfGoals && head.annotations === undefined;
  const { arity, namespace } = head.functor;
  return (
    (coversLonger ? arity <= term.functor.arity : arity === term.functor.arity) &&
    (namespace === DEFAULT_NAMESPACE || namespace === term.functor.namespace)
  );
}

const patterns = new WeakMap<Prohibition, DeedPattern>();

export function patternOf(prohibition: Prohibition): DeedPattern {
  let pattern = patterns.get(prohibition);
  if (!pattern)
    patterns.set(prohibition, (pattern = new DeedPattern(prohibition.head, prohibition.isWhole)));
  return pattern;
}
