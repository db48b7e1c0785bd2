/*
 * What an agent's looks have found, and when. A belief that has grown stale stays until a new look is over, so no
 * query meanwhile takes it for false. It then goes, unless that look has found it again.
 */
import { type Belief, PERCEIVED } from "../beliefs/belief.js";
import type { BeliefWatcher } from "../beliefs/store.js";
import { bare, difference } from "../logic/annotations.js";
import { unifiable } from "../logic/bindings.js";
import { atomOf, complement } from "../logic/literal.js";
import { TermMap } from "../logic/term-map.js";
import { type Annotations, isStructure, type Structure, type Term } from "../logic/term.js";
import { stripBelief } from "./belief-update.js";
import type { Event, Executive } from "./configuration.js";
import { looksFor } from "./prior-looks.js";

/** A time that is too early for any check. */
const NEVER = -1;

/** Times are logical, in microseconds. */
interface Finding {
  /** When its look began, or `NEVER` unless that has succeeded. */
  time: number;
  /** Whether its look is still under way, and so may have more to add. */
  isPending: boolean;
  /** Undefined unless the program has said. */
  holdsFor: number | undefined;
  /** Those that the look gave it. What is perceived is the environment's to take back. */
  readonly sources: Annotations | undefined;
  /** How often it has been added again. */
  confirmations: number;
}

/** How things stood as a look began. */
export interface Outset {
  /** The goal of doing it. */
  readonly goal: Event;
  readonly sought: Structure;
  readonly time: number;
  readonly version: number;
  /** The earlier findings that it is to replace, each with its confirmations. */
  readonly earlier: Map<Belief, number>;
  /** What its plan has added so far. A look for one thing may well find others of its kind. */
  readonly additions: Belief[];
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
  private readonly underWay = new Map<Event, Outset>();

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
    const reached = new Set(
      conclusions.flatMap((each) => (each.ground && beliefs.find(each)) || []),
    );
    for (const belief of reached)
      for (const premise of (belief.isDerived && beliefs.supports().foundation(belief)?.premises) ||
        [])
        reached.add(premise);
    return [...reached]
      .filter((each) => this.isStale(each, standard))
      .map(({ literal }) => literal);
  }

  /** Whether a look's answer, even if that was nothing, still holds for the time that the program gave it. */
  isRecent(look: Term, { time }: Standard): boolean {
    return this.hasLives && time <= (this.expiries.get(look) ?? -Infinity);
  }

  begin(goal: Event, sought: Structure): Outset {
    const { beliefs, surroundings } = this.executive.mind;
    const earlier = new Map<Belief, number>();
    for (const belief of this.answering(sought)) {
      const finding = this.byBelief.get(belief);
      if (finding) earlier.set(belief, finding.confirmations);
    }
    const time = surroundings.clock.microseconds;
    const outset = { goal, sought, time, version: beliefs.version, earlier, additions: [] };
    this.underWay.set(goal, outset);
    return outset;
  }

  /** A look has succeeded. */
  end(look: Term, outset: Outset, holdsFor: number | undefined): void {
    const { time, earlier } = outset;
    for (const [belief, finding] of this.close(outset)) {
      if (finding.confirmations === earlier.get(belief)) this.discard(belief);
      Object.assign(finding, { time: Math.max(time, finding.time), holdsFor });
    }
    if (holdsFor !== undefined) this.remember(look, time + holdsFor);
  }

  /** A look has failed. Whatever it had found by then is too old for any check. */
  abandon(outset: Outset): void {
    this.close(outset);
  }

  has(belief: Belief): boolean {
    return this.byBelief.has(belief);
  }

  /** Takes back what a look that is over gave. The belief stays if it is perceived, or has come to have another source. */
  discard(belief: Belief): void {
    const { executive } = this;
    const { sources, isPending } = this.byBelief.get(belief)!;
    if (!sources || isPending) return;
    this.byBelief.delete(belief);
    executive.post(stripBelief(executive.mind.beliefs, belief, sources));
  }

  /** What a plan adds is noted at once, or another check would take the first half of an answer for the whole. */
  added(belief: Belief): void {
    if (this.underWay.size === 0 || !belief.isFact || belief.isDerived) return;
    const outset = this.lookThatFinds(belief.literal);
    if (!outset) return;
    outset.additions.push(belief);
    this.note(belief);
  }

  repeated(belief: Belief): void {
    const finding = this.byBelief.get(belief);
    if (finding) finding.confirmations++;
  }

  removed(belief: Belief): void {
    this.byBelief.delete(belief);
  }

  private isStale(belief: Belief, { time, isCheck }: Standard): boolean {
    const finding = this.byBelief.get(belief);
    return (
      finding !== undefined && finding.time + (finding.holdsFor ?? (isCheck ? 0 : Infinity)) < time
    );
  }

  /** The look that the running intention is doing for this literal's predicate, if a trigger matches the literal. */
  private lookThatFinds(literal: Structure): Outset | undefined {
    const { plans, current } = this.executive;
    const atom = atomOf(literal);
    const isAnswer = looksFor(literal, plans).some(
      ({ trigger }) => isStructure(trigger) && unifiable(atomOf(bare(trigger)), atom),
    );
    for (let frame = isAnswer ? current?.top : undefined; frame; frame = frame.below) {
      const outset = this.underWay.get(frame.event);
      if (outset && atomOf(outset.sought).functor === atom.functor) return outset;
    }
    return undefined;
  }

  private note(belief: Belief): void {
    const sources = difference(belief.annotations, PERCEIVED);
    this.byBelief.set(belief, {
      time: NEVER,
      isPending: true,
      holdsFor: undefined,
      sources,
      confirmations: 0,
    });
  }

  /** Gives the findings that a look speaks for, now that it is over. They include what has been perceived meanwhile. */
  private close({ goal, sought, version, additions }: Outset): Map<Belief, Finding> {
    this.underWay.delete(goal);
    const found = new Map<Belief, Finding>();
    for (const belief of [...this.answering(sought), ...additions]) {
      if (belief.believed && belief.since > version && !this.has(belief)) this.note(belief);
      const finding = this.byBelief.get(belief);
      if (finding) found.set(belief, Object.assign(finding, { isPending: false }));
    }
    return found;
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
