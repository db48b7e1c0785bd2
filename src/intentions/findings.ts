/*
 * What an agent's looks have found, and when. A belief that has grown stale stays until a new look is over, so no
 * query meanwhile takes it for false. It then goes, unless that look has found it again.
 */
import { type Belief, PERCEIVED } from "../beliefs/belief.js";
import type { BeliefWatcher } from "../beliefs/store.js";
import { difference } from "../logic/annotations.js";
import { unifiable } from "../logic/bindings.js";
import { complement } from "../logic/literal.js";
import { TermMap } from "../logic/term-map.js";
import type { Annotations, Structure, Term } from "../logic/term.js";
import { stripBelief } from "./belief-update.js";
import type { Executive } from "./configuration.js";

/** Times are logical, in microseconds. */
interface Finding {
  /** When its look began. */
  time: number;
  /** Undefined unless the program has said. */
  holdsFor: number | undefined;
  /** Those that the look gave it. What is perceived is the environment's to take back. */
  readonly sources: Annotations | undefined;
  /** How often it has been added again. */
  confirmations: number;
}

/** How things stood as a look began. */
export interface Outset {
  readonly time: number;
  readonly version: number;
  /** The earlier findings that it is to replace, each with its confirmations. */
  readonly earlier: Map<Belief, number>;
}

/** How recent a finding must be for one query. */
export interface Standard {
  /** When the query began. */
  readonly time: number;
  /** Whether it is a prohibition's, for which a finding with no stated life holds only if it was made since. */
  readonly isCheck: boolean;
}

export class Findings implements BeliefWatcher {
  /** Whether the program has given any finding a life. */
  private hasLives = false;
  private readonly byBelief = new Map<Belief, Finding>();
  /** By look: until when it need not be done again, even if it found nothing. */
  private readonly expiries = new TermMap<number>();
  private expiriesKept = 0;

  constructor(private readonly executive: Executive) {
    executive.mind.beliefs.watch(this);
  }

  /** Whether any could be stale by this standard. */
  mayBeStale({ isCheck }: Standard): boolean {
    return (isCheck || this.hasLives) && this.byBelief.size > 0;
  }

  /** The beliefs that match a pattern, and were found too long ago. */
  stale(pattern: Structure, standard: Standard): Belief[] {
    if (!this.mayBeStale(standard)) return [];
    return this.matching(pattern).filter((each) => this.isStale(each, standard));
  }

  /** The stale beliefs on which the shortest proofs of some conclusions rest. */
  staleBehind(conclusions: readonly Structure[], standard: Standard): Structure[] {
    const { beliefs } = this.executive.mind;
    const reached = new Set(conclusions.flatMap((each) => (each.ground && beliefs.find(each)) || []));
    for (const belief of reached)
      for (const premise of (belief.isDerived && beliefs.supports().foundation(belief)?.premises) || [])
        reached.add(premise);
    return [...reached].filter((each) => this.isStale(each, standard)).map(({ literal }) => literal);
  }

  /** Whether a look's answer, even if that was nothing, still holds for the time that the program gave it. */
  isRecent(look: Term, { time }: Standard): boolean {
    return this.hasLives && time <= (this.expiries.get(look) ?? -Infinity);
  }

  begin(sought: Structure): Outset {
    const { beliefs, surroundings } = this.executive.mind;
    const earlier = new Map<Belief, number>();
    for (const belief of this.answering(sought)) {
      const finding = this.byBelief.get(belief);
      if (finding) earlier.set(belief, finding.confirmations);
    }
    return { time: surroundings.clock.microseconds, version: beliefs.version, earlier };
  }

  /** A look has succeeded. */
  end(look: Term, sought: Structure, outset: Outset, holdsFor: number | undefined): void {
    const { time, earlier } = outset;
    for (const belief of this.answering(sought)) {
      const finding = this.byBelief.get(belief);
      if (finding && finding.confirmations === earlier.get(belief)) this.discard(belief);
      if (finding) Object.assign(finding, { time: Math.max(time, finding.time), holdsFor });
    }
    this.noteNew(sought, outset, time, holdsFor);
    if (holdsFor !== undefined) this.remember(look, time + holdsFor);
  }

  /** A look has failed. Whatever it had found by then is too old for any check. */
  abandon(sought: Structure, outset: Outset): void {
    this.noteNew(sought, outset, -1, undefined);
  }

  /** Takes back what a look gave. The belief stays if it is perceived, or has come to have another source. */
  discard(belief: Belief): void {
    const { executive } = this;
    const { sources } = this.byBelief.get(belief)!;
    if (!sources) return;
    this.byBelief.delete(belief);
    executive.post(stripBelief(executive.mind.beliefs, belief, sources));
  }

  added(): void {}

  repeated(belief: Belief): void {
    const finding = this.byBelief.get(belief);
    if (finding) finding.confirmations++;
  }

  removed(belief: Belief): void {
    this.byBelief.delete(belief);
  }

  private isStale(belief: Belief, { time, isCheck }: Standard): boolean {
    const finding = this.byBelief.get(belief);
    return finding !== undefined && finding.time + (finding.holdsFor ?? (isCheck ? 0 : Infinity)) < time;
  }

  private noteNew(sought: Structure, { version }: Outset, time: number, holdsFor?: number): void {
    for (const belief of this.answering(sought)) {
      if (belief.since <= version || this.byBelief.has(belief)) continue;
      const sources = difference(belief.annotations, PERCEIVED);
      this.byBelief.set(belief, { time, holdsFor, sources, confirmations: 0 });
    }
  }

  /** Those that have run out are dropped each time their number has doubled. */
  private remember(look: Term, expiry: number): void {
    const { expiries } = this;
    const now = this.executive.mind.surroundings.clock.microseconds;
    this.hasLives = true;
    if (expiries.size > 2 * this.expiriesKept) {
      for (const each of expiries.keys()) if (expiries.get(each)! < now) expiries.delete(each);
      this.expiriesKept = expiries.size;
    }
    expiries.set(look, expiry);
  }

  private answering(sought: Structure): Belief[] {
    return [...this.matching(sought), ...this.matching(complement(sought))];
  }

  private matching(pattern: Structure): Belief[] {
    return this.executive.mind.beliefs
      .storedLike(pattern)
      .filter((each) => each.believed && each.isFact && !each.isDerived)
      .filter(({ literal }) => unifiable(pattern, literal));
  }
}

export function findingsOf(executive: Executive): Findings {
  return (executive.findings ??= new Findings(executive)) as Findings;
}
