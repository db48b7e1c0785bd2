/* The goals that have been asked, and the versions of the rules that serve them. */
import { listOf } from "../../logic/list.js";
import { TermMap } from "../../logic/term-map.js";
import { isGround, isVariable, type Structure, type Term } from "../../logic/term.js";
import { Dispatch } from "./dispatch.js";
import type { Narrator } from "./narrator.js";
import { argumentsOf, type Predicate } from "./predicate.js";
import type { Mention, RuleBase } from "./rule-base.js";
import { isOpen, isRangeRestricted, type Rule, termsOf } from "./rule.js";
import { abstracted, type Evaluation, type Purpose, Shape } from "./shape.js";
import type { Strata } from "./strata.js";
import { NO_ROW, type Table } from "./table.js";
import type { Tables } from "./tables.js";
import { type Goals, purposesFor, Version, versionsFor } from "./version.js";

/** A way to run a version: from a new row for one of its conditions or, at position -1, from a new goal. */
export interface Trigger {
  readonly version: Version;
  readonly position: number;
}

/** What the goals need of their engine. */
export interface Asking {
  readonly standing: Evaluation;
  readonly current: Evaluation | undefined;
  readonly isThorough: boolean;
  readonly strata: Strata;
  /** Whether there may be such a goal, which has a term in it that a rule has put together. */
  allowsGoal(goal: Structure, predicate: Predicate): boolean;
  readonly narrator: Narrator;
}

const NO_TRIGGERS: readonly Trigger[] = [];

export class Demand implements Goals {
  readonly tables: Tables;
  readonly shapes: Shape[] = [];
  /** The versions that came, or were reordered, after some of their goals had been taken up. */
  readonly late: Version[] = [];
  /** Whether a general goal is trusted to give all that its instances would. It is, unless some rule needs them. */
  private subsumes = true;
  private readonly byPredicate = new Map<Predicate, TermMap<Shape>>();
  private readonly triggers = new Map<Table, Dispatch<Trigger>>();
  /** Those for premises that leave the predicate open. */
  private readonly openTriggers: Trigger[] = [];
  private readonly versions: Version[] = [];
  /** Those that only seek their premises, and so have no triggers on them. */
  private readonly seekers: Version[] = [];

  constructor(
    private readonly base: RuleBase,
    private readonly asking: Asking,
  ) {
    this.tables = base.tables;
  }

  get isThorough(): boolean {
    return this.asking.isThorough;
  }

  isHarmless(predicate: Predicate): boolean {
    const isPlain = ({ rule }: Mention): boolean =>
      isRangeRestricted(rule) &&
      [rule.head, ...rule.conditions.flatMap(termsOf)].every(
        (each) => rule.mustFinish || isFlat(each),
      );
    return this.asking.strata
      .cone(predicate)
      .every(
        (each) =>
          !each.isCostly && !each.hasClauses && this.base.concluders.of(each).every(isPlain),
      );
  }

  get narrator(): Narrator {
    return this.asking.narrator;
  }

  shapeFor(
    literal: Structure,
    isKnown: (term: Term) => boolean,
    purpose: Purpose,
    isStanding: boolean,
  ): [Shape, Term[]] {
    const predicate = this.tables.for(literal);
    const { form, inputs } = abstracted(argumentsOf(literal), isKnown);
    let shapes = this.byPredicate.get(predicate);
    if (!shapes) this.byPredicate.set(predicate, (shapes = new TermMap()));
    const name = listOf([purpose, Number(isStanding), ...form]);
    let shape = shapes.get(name);
    if (!shape) {
      shape = new Shape(predicate, form, purpose, isStanding, this.tables);
      for (const other of shapes.values()) {
        shape.compareWith(other);
        other.compareWith(shape);
      }
      shapes.insert(name, shape);
      this.shapes.push(shape);
    }
    return [shape, inputs];
  }

  /** Asks for the instances of a goal, for the present question or for good. */
  seek(goal: Structure, isStanding: boolean, purposes?: readonly Purpose[]): void {
    const { asker } = isStanding ? this.asking.standing : this.asking.current!;
    const predicate = this.tables.for(goal);
    if (!predicate.isSought && !purposes && !isStanding) this.narrator.wonder(goal);
    for (const purpose of purposes ?? purposesFor(predicate)) {
      const [shape, inputs] = this.shapeFor(goal, isGround, purpose, isStanding);
      this.add(shape, [asker, ...inputs.map((each) => this.tables.dictionary.idOf(each))], false);
    }
  }

  /** The shape of a predicate's ground goals. */
  groundShape({ pattern }: Predicate, purpose: Purpose, isStanding: boolean): Shape {
    return this.shapeFor(pattern, () => true, purpose, isStanding)[0];
  }

  isCovered(shape: Shape, key: readonly number[]): boolean {
    // What is worked out for ground goals alone is not covered by a general one.
    const { isDelegated, present } = shape.predicate;
    return this.subsumes && !isDelegated && present === undefined && shape.isCovered(key);
  }

  add(shape: Shape, key: readonly number[], isBuilt: boolean): void {
    if (this.isCovered(shape, key)) return;
    const isDoubtful = isBuilt && shape.find(key) === NO_ROW;
    if (isDoubtful && !this.asking.allowsGoal(shape.goalWith(key), shape.predicate)) return;
    if (shape.appendIfNew(key)) this.count(shape, key[0]!);
  }

  /** Adds a goal, even if it has been taken up before. */
  repeat(shape: Shape, key: readonly number[]): void {
    shape.append(key, 0);
    this.count(shape, key[0]!);
  }

  flounder(): void {
    if (!this.subsumes) return;
    this.subsumes = false;
    for (const each of this.versions) this.late.push(each);
  }

  /** Fits the rules to a shape, as its first goal is taken up. */
  prepare(shape: Shape): void {
    const { readers, servers } = this.base;
    shape.isPrepared = true;
    if (shape.purpose === "consult") return;
    const mentions = (shape.purpose === "forward" ? readers : servers).of(shape.predicate);
    for (const each of mentions) this.fit(each, shape);
  }

  /** Puts a new rule to work for the goals that there are already. */
  adopt(rule: Rule, mentions: { servers: Mention[]; readers: Mention[] }): void {
    if (rule.use === "always")
      this.late.push(this.enlist(new Version(this, rule, rule, undefined, undefined)));
    for (const mention of [...mentions.servers, ...mentions.readers]) {
      const purpose = mention.position < 0 ? "derive" : "forward";
      for (const shape of this.shapesLike(mention.term))
        if (shape.isPrepared && shape.purpose === purpose)
          this.late.push(...this.fit(mention, shape));
    }
  }

  triggersOn(table: Table): Dispatch<Trigger> | undefined {
    return this.triggers.get(table);
  }

  /** Those that any row of a table meets, since they leave their predicates open. */
  openTriggersOn(table: Table): readonly Trigger[] {
    return table instanceof Shape || (table as Predicate).isHidden
      ? NO_TRIGGERS
      : this.openTriggers;
  }

  /** Orders afresh the versions that read a table. If what it takes to seek it has changed, all are run again. */
  replan(table: Table, isSoughtAnew = false): void {
    const readers = (this.triggers.get(table)?.all ?? []).map((each) => each.version);
    const seekers = isSoughtAnew ? this.seekers : [];
    for (const version of new Set([...readers, ...seekers]))
      if (version.replan() || isSoughtAnew) this.late.push(version);
    if (isSoughtAnew) for (const { version } of this.openTriggers) this.late.push(version);
  }

  private count(shape: Shape, asker: number): void {
    const evaluation = shape.isStanding ? this.asking.standing : this.asking.current!;
    evaluation.goalCount++;
    if (shape.asker === asker) return;
    shape.asker = asker;
    evaluation.shapes.add(shape);
  }

  private shapesLike(term: Term): readonly Shape[] {
    if (isOpen(term)) return this.shapes.filter(({ predicate }) => !predicate.isHidden);
    return this.byPredicate.get(this.tables.for(term as Structure))?.values() ?? [];
  }

  private fit(mention: Mention, shape: Shape): Version[] {
    const { use } = mention.rule;
    if (shape.purpose === "forward" && use !== "both ways" && use !== "reaction") return [];
    if (shape.isStanding && use === "look") return [];
    return versionsFor(mention, shape, this).map((each) => this.enlist(each));
  }

  private enlist(version: Version): Version {
    this.versions.push(version);
    if (version.rule.use === "seek") this.seekers.push(version);
    if (version.shape) this.file(version.shape, version.goalArguments, { version, position: -1 });
    for (const [position, condition] of version.rule.conditions.entries()) {
      if (condition.kind === "computation" || version.rule.use === "seek") continue;
      const literal = condition.term as Structure;
      if (isOpen(literal)) this.openTriggers.push({ version, position });
      else this.file(this.tables.for(literal), argumentsOf(literal), { version, position });
    }
    return version;
  }

  private file(table: Table, args: readonly Term[], trigger: Trigger): void {
    let dispatch = this.triggers.get(table);
    if (!dispatch) this.triggers.set(table, (dispatch = new Dispatch()));
    dispatch.add(args, trigger);
  }
}

function isFlat(term: Term): boolean {
  return (
    !isOpen(term) &&
    argumentsOf(term as Structure).every((each) => isGround(each) || isVariable(each))
  );
}
