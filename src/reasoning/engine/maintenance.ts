/*
 * Keeps rows true as others come and go. When one is lost, its consequences are examined lowest first. One that
 * still follows from lower rows stays, which ends the search there (the backward/forward algorithm of Motik,
 * Nenov, Piro and Horrocks 2015). The rest become dormant, and return, lowest first, if they follow after all.
 * Heights therefore stay least, and rows that only support each other go.
 */
import TinyQueue from "tinyqueue";
import type { Join } from "./join.js";
import {
  ALSO_DERIVED,
  CONSULTED,
  DEFAULT,
  type Fact,
  FORWARDED,
  LEVEL,
  type Predicate,
  PROMPTED,
  STORED,
  SUSPECT,
} from "./predicate.js";
import type { Publication } from "./publication.js";
import type { RuleBase } from "./rule-base.js";
import type { Rule } from "./rule.js";
import { DEAD, DORMANT, NO_ROW } from "./table.js";

interface Candidate {
  readonly fact: Fact;
  readonly height: number;
}

function lowestFirst(): TinyQueue<Candidate> {
  return new TinyQueue<Candidate>([], (one, other) => one.height - other.height);
}

/** The height that the present solution of a join gives its conclusion; Infinity if that is past the rule's limit. */
export function heightBy(join: Join, { depthLimit = Infinity }: Rule, head: Predicate): number {
  const height = head.heightAbove(join.height);
  return height < (depthLimit + 1) * LEVEL ? height : Infinity;
}

export class Maintenance {
  /** Whether a conclusion that has gone returns, without inference, when its premises do. */
  keepsDormant = false;
  /** How many rows have ceased to hold. */
  lossCount = 0;
  /** The absences that may hold now, since the rows with these ids have gone. */
  readonly unblocked: (readonly [Predicate, number[]])[] = [];
  /** The defaults that new rows refute. They are withdrawn once no join is under way. */
  private refuted: Fact[] = [];

  constructor(
    public base: RuleBase,
    private readonly publication: Publication,
  ) {}

  get hasRefuted(): boolean {
    return this.refuted.length > 0;
  }

  /** Adds a conclusion that did not hold. */
  conclude(
    predicate: Predicate,
    key: readonly number[],
    height: number,
    flags: number,
    isHeeded: boolean,
  ): number {
    const row = predicate.append(key, height, flags);
    if (predicate.absences.length > 0) this.refute(predicate, key);
    this.publication.offer(predicate, row, isHeeded);
    return row;
  }

  /** Adds a row that needs no premises, at height 0. */
  assume(predicate: Predicate, key: readonly number[], flags: number): void {
    const old = predicate.find(key);
    const height = old === NO_ROW ? DEAD : predicate.heightOf(old);
    if (flags & STORED && !(height >= 0 && predicate.flags[old]! & STORED))
      this.base.tables.storedCount++;
    if (height === 0) {
      if (flags & STORED)
        predicate.flags[old] = (predicate.flags[old]! & (ALSO_DERIVED | FORWARDED)) | flags;
      return;
    }
    if (height > 0 && !(flags & STORED)) return;
    const kept = height > 0 ? (predicate.flags[old]! & FORWARDED) | ALSO_DERIVED : 0;
    const row = predicate.append(key, 0, flags | kept);
    this.refute(predicate, key);
    if (height === DORMANT && this.keepsDormant) {
      const returning = lowestFirst();
      this.noteReturning([predicate, row], returning);
      this.restore(returning);
    }
    this.withdrawRefuted();
  }

  withdrawRefuted(): void {
    if (this.refuted.length > 0) this.retract([]);
  }

  /** Retracts some rows, and what rests only on them. They stay if they follow from others, unless they are to be `forgotten`. */
  retract(facts: readonly Fact[], fate: "may stay" | "forgotten" = "may stay"): void {
    this.remove(facts, [], fate);
    while (this.refuted.length > 0) this.remove(this.refuted.splice(0), [], "may stay");
  }

  /** Examines rows whose rules may have gone. */
  review(suspects: readonly Fact[]): void {
    this.remove([], suspects, "may stay");
    this.withdrawRefuted();
  }

  private refute(predicate: Predicate, key: readonly number[]): void {
    if (this.publication.isWithholding) return;
    for (const absence of predicate.absences) {
      const row = absence.size === 0 ? NO_ROW : absence.find(key);
      if (absence.holds(row) && absence.flags[row]! & DEFAULT) this.refuted.push([absence, row]);
    }
  }

  private remove(
    roots: readonly Fact[],
    doubtful: readonly Fact[],
    fate: "may stay" | "forgotten",
  ): void {
    const suspects = lowestFirst();
    const lost: Fact[] = [];
    const returning = lowestFirst();
    const suspect = (fact: Fact): void => {
      const [predicate, row] = fact;
      if (predicate.flags[row]! & SUSPECT) return;
      predicate.flags[row]! |= SUSPECT;
      suspects.push({ fact, height: predicate.heightOf(row) });
    };
    const lose = (fact: Fact): void => {
      this.base.forEachConsequence(fact, (join) => {
        const head = join.headStep!.fact;
        if (head[0].heightAbove(join.height) <= head[0].heightOf(head[1])) suspect(head);
      });
      fact[0].setHeight(fact[1], DORMANT);
      lost.push(fact);
    };
    const underived = new Set<Fact>();
    for (const fact of roots) {
      const [predicate, row] = fact;
      if (!predicate.holds(row)) continue;
      // What no rule has concluded does not stay, since losing a hypothesis is no reason to infer.
      if (fate === "forgotten" || !(predicate.flags[row]! & ALSO_DERIVED)) underived.add(fact);
      lose(fact);
    }
    const rootCount = lost.length;
    doubtful.forEach(suspect);
    for (let next; (next = suspects.pop());) {
      const { fact, height } = next;
      fact[0].flags[fact[1]]! &= ~SUSPECT;
      const isLow = (join: Join): boolean => fact[0].heightAbove(join.height) <= height;
      if (fact[0].holds(fact[1]) && !this.base.someDerivation(fact, isLow)) lose(fact);
    }
    for (const fact of lost) {
      if (underived.has(fact)) continue;
      let height = Infinity;
      this.base.someDerivation(fact, (join, rule) => {
        height = Math.min(height, heightBy(join, rule, fact[0]));
        return false;
      });
      if (height < Infinity) returning.push({ fact, height });
    }
    this.restore(returning);
    for (const [at, [predicate, row]] of lost.entries()) {
      if (predicate.heightOf(row) !== DORMANT) continue;
      const isKept = predicate.present !== undefined || this.keepsDormant;
      if (!isKept || (fate === "forgotten" && !predicate.present)) predicate.setHeight(row, DEAD);
      for (const absence of predicate.absences)
        this.unblocked.push([absence, predicate.keyOf(row)]);
      this.publication.withdraw(predicate, row, at >= rootCount || fate === "forgotten");
      predicate.flags[row]! &= PROMPTED;
    }
    this.lossCount += lost.length;
  }

  /** Brings back dormant rows, and those that follow from them in turn. */
  private restore(returning: TinyQueue<Candidate>): void {
    const unstored: Fact[] = [];
    for (let next; (next = returning.pop());) {
      const [predicate, old] = next.fact;
      if (predicate.heightOf(old) !== DORMANT) continue;
      const key = predicate.keyOf(old);
      const flags = predicate.flags[old]! & ~(ALSO_DERIVED | DEFAULT | CONSULTED);
      const fact: Fact = [predicate, predicate.append(key, next.height, flags)];
      this.refute(predicate, key);
      if (!(flags & STORED)) unstored.push(fact);
      this.noteReturning(fact, returning);
    }
    for (const [predicate, row] of unstored) this.publication.offer(predicate, row, false);
  }

  private noteReturning(premise: Fact, returning: TinyQueue<Candidate>): void {
    this.base.forEachConsequence(premise, (join, rule) => {
      const { fact } = join.headStep!;
      const height = heightBy(join, rule, fact[0]);
      if (fact[0].heightOf(fact[1]) === DORMANT && height < Infinity)
        returning.push({ fact, height });
    });
  }
}
