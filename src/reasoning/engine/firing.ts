/* What becomes of the solutions of joins: a conclusion is checked against the limits, and becomes a row. */
import { mindMemory } from "../../kernel/memory.js";
import { isStructure, type Structure, type Term } from "../../logic/term.js";
import type { Delegate } from "./delegate.js";
import type { Demand } from "./demand.js";
import type { Growth } from "./growth.js";
import type { Join } from "./join.js";
import { heightBy, type Maintenance } from "./maintenance.js";
import { ALSO_DERIVED, FORWARDED, type Predicate, PROMPTED } from "./predicate.js";
import type { Publication } from "./publication.js";
import { concludes, instanceIn } from "./rule-base.js";
import type { Pair, Rule } from "./rule.js";
import type { Evaluation } from "./shape.js";
import { NO_ROW } from "./table.js";
import type { Tables } from "./tables.js";
import type { Version } from "./version.js";
import type { Warnings } from "./warnings.js";

/** What firing needs of its engine. */
export interface Concluding {
  readonly tables: Tables;
  readonly growth: Growth;
  readonly maintenance: Maintenance;
  readonly publication: Publication;
  readonly warnings: Warnings;
  readonly demand: Demand;
  readonly delegate: Delegate | undefined;
  readonly current: Evaluation | undefined;
  readonly isBusy: boolean;
  readonly hasTooMany: boolean;
  litter: number;
}

/** The conclusions of a predicate with more rows than this are gathered in a buffer, which all engines share. */
const MANY_ROWS = 1000;
const BUFFER = new Int32Array(1024);

export class Firing {
  private readonly tables: Tables;
  private readonly growth: Growth;
  private readonly maintenance: Maintenance;
  private readonly publication: Publication;
  private readonly key: number[] = [];
  /** How many ids had been given out at the last conclusion. */
  private issued = 0;

  constructor(private readonly engine: Concluding) {
    this.tables = engine.tables;
    this.growth = engine.growth;
    this.maintenance = engine.maintenance;
    this.publication = engine.publication;
  }

  /** Believes a conclusion that something other than a join has reached, from premises that hold. */
  record(reason: Rule, isForward = false): void {
    const literal = reason.head as Structure;
    const predicate = this.tables.for(literal);
    let height = 0;
    for (const each of reason.conditions as readonly { term: Structure }[]) {
      const own = this.tables.for(each.term);
      height = Math.max(height, own.heightOf(own.rowOf(each.term)));
    }
    const flags = reason.isTemporary ? PROMPTED : 0;
    this.conclude(
      predicate,
      predicate.keyFor(literal),
      predicate.heightAbove(height),
      flags,
      isForward,
      true,
    );
    if (!this.engine.isBusy) this.maintenance.withdrawRefuted();
  }

  /** Runs a literal that holds forward, in the current question. */
  forward(literal: Structure): void {
    const predicate = this.tables.for(literal);
    const row = predicate.rowOf(literal);
    if (row === NO_ROW) return;
    predicate.flags[row]! &= ~FORWARDED;
    this.forwardRow(predicate, row);
  }

  fire(version: Version, join: Join): void {
    const { head } = version;
    if (version.builds && this.growth.isExhausted) return this.giveUp(version, join);
    if (head === undefined || join.head === undefined) return this.fireOnTerms(version, join);
    this.derive(head, join.fill(this.key, join.head), version, join);
    if (version.isPlain && head.size > MANY_ROWS && this.publication.ignores(head))
      this.deriveAll(head, version, join);
  }

  private giveUp({ head }: Version, join: Join): void {
    if (head) this.growth.cutOff.add(head);
    join.stop();
  }

  private fireOnTerms(version: Version, join: Join): void {
    const { rule: fired } = version;
    const head = fired.use === "seek" ? undefined : instanceIn(join, fired.head);
    if (!isStructure(head)) return;
    if (!concludes(fired)) return this.engine.delegate!.fire(fired, head, premisesOf(join));
    if (!head.ground) {
      const apart = fired.apart.map(([one, other]): Pair => [
        instanceIn(join, one),
        instanceIn(join, other),
      ]);
      return this.engine.delegate?.generalise(head, apart, premisesOf(join), version);
    }
    const predicate = this.tables.for(head);
    this.derive(predicate, predicate.keyFor(head), version, join);
    if (fired.use !== "always" && predicate.rowOf(head) !== NO_ROW)
      this.engine.delegate?.learn(head);
  }

  private derive(predicate: Predicate, key: readonly number[], version: Version, join: Join): void {
    const height = predicate.heightAbove(join.height);
    const row = predicate.find(key);
    const old = row === NO_ROW ? -1 : predicate.heightOf(row);
    // Most derivations end here.
    if (old > 0 && old <= height && !version.isForward) return;
    if (old < 0 && !this.admits(predicate, key, version, join)) return;
    const flags = version.isPrompted && !predicate.isHidden ? PROMPTED : 0;
    this.conclude(
      predicate,
      key,
      height,
      flags,
      version.isForward,
      version.isForward || version.shape === undefined,
      row,
    );
  }

  /** Draws the rest of a join's conclusions in bulk, where nothing needs to hear of each. */
  private deriveAll(predicate: Predicate, { rule: fired }: Version, join: Join): void {
    const { arity, width } = predicate;
    for (let length; (length = join.gather(BUFFER)) > 0;) {
      for (let at = arity; at < length; at += width)
        BUFFER[at] = predicate.heightAbove(BUFFER[at]!);
      const { count } = predicate;
      const left = predicate.appendAll(BUFFER, length);
      this.growth.countConclusions(fired, predicate.count - count);
      for (let start = 0; start < left; start += width)
        this.conclude(
          predicate,
          [...BUFFER.subarray(start, start + arity)],
          BUFFER[start + arity]!,
          0,
          false,
          false,
        );
    }
  }

  private conclude(
    predicate: Predicate,
    key: readonly number[],
    height: number,
    flags: number,
    isForward: boolean,
    isHeeded: boolean,
    row = predicate.find(key),
  ): void {
    if (!predicate.holds(row)) {
      if (flags !== 0) predicate.hasPrompted = true;
      row = this.maintenance.conclude(predicate, key, height, flags, isHeeded);
      if (this.engine.hasTooMany && !this.engine.current) this.tables.fuel = 0;
    } else if (predicate.heightOf(row) === 0) {
      predicate.flags[row]! |= ALSO_DERIVED;
    } else if (height < predicate.heightOf(row)) {
      // Its consequences may now have shorter proofs too, so it is given to the rules again.
      row = predicate.append(key, height, predicate.flags[row]);
      this.engine.litter++;
    }
    if (isForward && this.engine.current) this.forwardRow(predicate, row);
  }

  /** Whether the limits allow a new conclusion. */
  private admits(
    predicate: Predicate,
    key: readonly number[],
    { rule: fired, builds }: Version,
    join: Join,
  ): boolean {
    const { growth, tables } = this;
    growth.countConclusions(fired, 1);
    const hasNewValue = this.issued !== (this.issued = tables.dictionary.issued);
    if (fired.depthLimit === undefined && !builds && !hasNewValue) return true;
    const literal = predicate.literalWith(key.map((id): Term => tables.dictionary.termOf(id)));
    mindMemory();
    if (hasNewValue) growth.countValue(fired, literal);
    if (heightBy(join, fired, predicate) === Infinity) {
      const message = `inference was cut off after ${fired.depthLimit} rule applications, so what would follow from more is unknown`;
      this.engine.warnings.warn(message, { span: fired.span, trouble: "cut-off" });
    } else if (
      !builds ||
      fired.mustFinish ||
      growth.allows(literal, () => premisesOf(join), fired)
    ) {
      return true;
    }
    this.growth.cutOff.add(predicate);
    return false;
  }

  private forwardRow(predicate: Predicate, row: number): void {
    if (predicate.flags[row]! & FORWARDED) return;
    if (!predicate.isHidden) predicate.flags[row]! |= FORWARDED;
    const shape = this.engine.demand.groundShape(predicate, "forward", false);
    this.engine.demand.add(shape, [this.engine.current!.asker, ...predicate.keyOf(row)], false);
  }
}

function premisesOf(join: Join): Structure[] {
  return join.premises().map(([predicate, row]) => predicate.literalAt(row));
}
