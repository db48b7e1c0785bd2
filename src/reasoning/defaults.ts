/*
 * What is believed for want of anything against it. `nonderivable(P)` is assumed once an evaluation has
 * found no P, and is withdrawn, with all that rests on it, if P turns up after all (Doyle 1979).
 */
import type { Belief } from "../beliefs/belief.js";
import { sourced } from "../logic/annotations.js";
import { Bindings } from "../logic/bindings.js";
import { denial, INTERNAL, NONDERIVABLE } from "../logic/formula.js";
import { TermMap } from "../logic/term-map.js";
import { atom, functor, Structure } from "../logic/term.js";
import { slotCount } from "../logic/variables.js";
import { matches, Query } from "./query.js";
import { type ReasonerCore } from "./reasoner-core.js";

export const PRESUMED = sourced(atom("default"));
/** Stands for all that a clause's answer may have depended on, which is not known. */
const UNCHANGED = functor("unchanged", 0, INTERNAL).atom!;

export class Defaults {
  private readonly presumed = new Set<Belief>();
  /** How often each default has been withdrawn during the present question. */
  private readonly withdrawals = new TermMap<number>();
  private reviewedVersion = -1;

  constructor(private readonly reasoner: ReasonerCore) {}

  includes(belief: Belief): boolean {
    return this.presumed.has(belief);
  }

  /** Whether the belief's foundation has a default in it. */
  supports(belief: Belief): boolean {
    return this.behind([belief]).length > 0;
  }

  /** The defaults in the foundations of some beliefs. */
  behind(beliefs: readonly Belief[]): Belief[] {
    if (this.presumed.size === 0) return [];
    const ancestors = new Set(beliefs);
    for (const each of ancestors)
      for (const premise of each.foundation?.premises ?? []) ancestors.add(premise);
    return [...ancestors].filter((each) => this.presumed.has(each));
  }

  /** Assumes `nonderivable(P)` unless something speaks against it. Call it only when nothing more can be derived. */
  assume(doubt: Structure): void {
    const { beliefs } = this.reasoner;
    const count = this.withdrawals.get(doubt) ?? 0;
    if (
      beliefs.has(doubt.args[0] as Structure) ||
      beliefs.has(denial(doubt) as Structure) ||
      beliefs.has(doubt)
    )
      return;
    // Withdrawn more often than there are others to blame, it must be its own undoing.
    if (count > this.withdrawals.size)
      return this.reasoner.warn(
        `nonderivable(${(doubt.args[0] as Structure).functor.name}) is left unknown, since assuming it refutes it`,
      );
    beliefs.add(doubt, PRESUMED);
    this.presumed.add(beliefs.find(doubt)!);
  }

  refute(doubt: Structure): void {
    const belief = this.reasoner.beliefs.find(doubt);
    if (!belief || !this.presumed.delete(belief)) return;
    this.withdrawals.set(doubt, (this.withdrawals.get(doubt) ?? 0) + 1);
    this.reasoner.beliefs.strip(belief, PRESUMED);
  }

  /** Withdraws the default that a new belief refutes at first sight. */
  meet({ literal }: Belief): void {
    if (this.presumed.size > 0) this.refute(new Structure(NONDERIVABLE, [literal]));
  }

  /** Forgets how often each default has been withdrawn, as a new question begins. */
  forgive(): void {
    this.withdrawals.clear();
  }

  /** Before an evaluation: tries each default again, if anything has changed. */
  review(): void {
    const { reasoner, presumed } = this;
    const { beliefs } = reasoner;
    if (beliefs.version === this.reviewedVersion) return;
    beliefs.retract(UNCHANGED);
    for (const each of presumed) if (!each.believed) presumed.delete(each);
    if (presumed.size > 0) reasoner.deriveAll(() => Array.from(presumed, ({ literal }) => literal));
    this.reviewedVersion = beliefs.version;
  }

  /** The ground answers that a clause gives to a pattern. They last until anything changes. */
  answersBy(clause: Belief, pattern: Structure): Belief[] {
    const { reasoner } = this;
    const { beliefs } = reasoner;
    const bindings = new Bindings(slotCount(pattern));
    const base = bindings.allocate(clause.variableCount);
    if (!matches(pattern, 0, clause, base, bindings)) return [];
    const query = new Query(clause.body ?? [], beliefs, bindings, base, reasoner);
    const answers: Structure[] = [];
    while (query.next() === "solved") answers.push(bindings.instance(pattern));
    beliefs.add(UNCHANGED, PRESUMED);
    const premises = [clause, beliefs.find(UNCHANGED)!];
    return answers.flatMap(
      (each) => (each.ground && reasoner.derive(each, clause, premises)) || [],
    );
  }
}
