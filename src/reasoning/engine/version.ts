/* A rule fitted to one shape of goal, and the joins that run it from a goal or from a new row for a premise. */
import { Bindings } from "../../logic/bindings.js";
import { isApplication, isInternal, isPlural, normalised } from "../../logic/formula.js";
import { forEachMatch } from "../../logic/matching.js";
import { isStructure, isVariable, type Structure, type Term } from "../../logic/term.js";
import { anonymous } from "../../logic/variables.js";
import { JoinBuilder } from "./join-builder.js";
import { Bound, type Guard, ordered } from "./join-order.js";
import type { Join, Narration, Step } from "./join.js";
import type { Narrator } from "./narrator.js";
import { argumentsOf, type Fact, type Predicate } from "./predicate.js";
import { concludes, type Mention } from "./rule-base.js";
import {
  type Condition,
  instanceOf,
  isAbsence,
  isOpen,
  isRangeRestricted,
  type Rule,
  slotsOf,
  termsOf,
} from "./rule.js";
import type { Purpose, Shape } from "./shape.js";
import type { Tables } from "./tables.js";
import type { Seeker, Template } from "./term-steps.js";

/** What versions need of the keeper of goals. */
export interface Goals {
  readonly tables: Tables;
  /** Whether a premise that holds is to be sought all the same, since it matters how it follows. */
  readonly isThorough: boolean;
  shapeFor(
    literal: Structure,
    isKnown: (term: Term) => boolean,
    purpose: Purpose,
    isStanding: boolean,
  ): [Shape, inputs: Term[]];
  /** Whether a more general goal gives all that this one would. */
  isCovered(shape: Shape, key: readonly number[]): boolean;
  /** `isBuilt` if the goal has a term in it that a rule has just put together. */
  add(shape: Shape, key: readonly number[], isBuilt: boolean): void;
  seek(goal: Structure, isStanding: boolean): void;
  /** Whether any goal of this predicate is sure to end, and to have no effect but its conclusions. */
  isHarmless(predicate: Predicate): boolean;
  /** Notes that a goal was too general to be decided. */
  flounder(): void;
  readonly narrator: Narrator;
}

/** A table is large if it has so many rows, and at least one for so many of all the terms. */
const MANY_VALUES = 256;
const SHARE_OF_VALUES = 16;

const MOST_PLAIN_COLUMNS = 64;

export class Version implements Seeker {
  private order: readonly Condition[] = [];
  /** By the position of the condition that each starts from; the last starts from the goal. */
  private joins: (Join | undefined)[] = [];
  /** The register that holds the asker. */
  readonly asker: number;
  readonly head: Predicate | undefined;
  readonly isStanding: boolean;
  readonly isForward: boolean;
  /** Whether its conclusions may be about values that only a goal has mentioned. */
  readonly isPrompted: boolean;
  /** Whether its head has a compound term with variables, and so may be larger than its premises. */
  readonly builds: boolean;
  /** Whether its conclusions need no check of their own, so that they can be drawn in bulk. */
  readonly isPlain: boolean;

  /** A rule that always applies has no shape and no guard. */
  constructor(
    private readonly goals: Goals,
    readonly rule: Rule,
    general: Rule,
    readonly shape: Shape | undefined,
    private readonly guard: Guard | undefined,
  ) {
    const isClosed = concludes(rule) && !isOpen(rule.head);
    this.asker = rule.variableCount;
    this.head = isClosed ? goals.tables.for(rule.head as Structure) : undefined;
    this.isStanding = shape?.isStanding ?? true;
    this.isForward = shape?.purpose === "forward";
    this.isPrompted = general.isTemporary === true || !isRangeRestricted(general);
    this.builds =
      !isStructure(general.head) ||
      general.conditions.some(
        (each) => each.kind === "premise" && isOpen(each.term) && !isApplication(each.term),
      ) ||
      argumentsOf(general.head).some((each) => isStructure(each) && !each.ground);
    this.isPlain =
      shape?.purpose === "derive" &&
      !this.builds &&
      !this.isPrompted &&
      this.head !== undefined &&
      this.head.width < MOST_PLAIN_COLUMNS &&
      rule.conditions.every(({ kind }) => kind === "premise");
  }

  /** The conditions, in the order in which a goal meets them. */
  get conditions(): readonly Condition[] {
    if (this.order.length === 0) this.order = this.bestOrder(this.guard, this.rule);
    return this.order;
  }

  /** The arguments that a goal's row must match. */
  get goalArguments(): readonly Term[] {
    return this.guard!.args;
  }

  /** Orders the conditions afresh. Returns whether that changes the goals that it gives. */
  replan(): boolean {
    const { order, guard, rule } = this;
    this.joins = [];
    if (order.length === 0) return false;
    this.order = this.bestOrder(guard, rule);
    const isSought = (each: Condition): boolean =>
      each.kind !== "computation" &&
      (isOpen(each.term) || this.goals.tables.for(each.term as Structure).isSought);
    return order.some((each, at) => each !== this.order[at]) && order.some(isSought);
  }

  /** The join for a new row of the condition at a position or, with -1, for a new goal. */
  joinFrom(position: number): Join {
    const at = position < 0 ? this.rule.conditions.length : position;
    return (this.joins[at] ??= this.compile(this.rule.conditions[position]));
  }

  seek(goal: Structure): void {
    if (isAbsence(goal) && !goal.ground) this.goals.flounder();
    else this.goals.seek(goal, this.isStanding);
  }

  private bestOrder(guard: Guard | undefined, { conditions, source }: Rule): Condition[] {
    const bound = new Bound();
    if (guard) bound.add(guard);
    const first = conditions.slice(0, source ? 1 : 0);
    return [...first, ...ordered(conditions.slice(first.length), bound, this.goals.tables, true)];
  }

  /**
   * What comes before the entry in the order has given its goals already, so it is only checked, in any order.
   * What comes after is sought, since the new row may lead to new goals.
   */
  private compile(entry: Condition | undefined): Join {
    const { goals, rule, guard } = this;
    const builder = new JoinBuilder(goals.tables, rule, true, [this.asker]);
    const order = this.conditions;
    const place = entry ? order.indexOf(entry) : -1;
    if (entry ?? guard) builder.enter((entry ?? guard)!);
    // A goal with no inputs needs no check, since a version runs only for an evaluation that has one of its goals.
    const guards = entry && guard && guard.args.length > 1 ? [guard] : [];
    builder.meetAll([
      ...guards,
      ...order.slice(0, place + Number(entry?.kind === "quorum" || !entry)),
    ]);
    for (const each of order.slice(place + 1)) this.seekAndMeet(each, builder);
    return builder.finish(concludes(rule));
  }

  private seekAndMeet(condition: Condition, builder: JoinBuilder): void {
    const { goals, rule, isStanding } = this;
    const { join, bound } = builder;
    if (condition.kind === "computation") {
      if (!condition.inputs.every(bound.knows)) goals.flounder();
      return void builder.meet(condition);
    }
    const literal = condition.term as Structure;
    if (isOpen(literal) || (rule.source && condition === rule.conditions[0]))
      return void builder.meet(condition, this);
    const predicate = goals.tables.for(literal);
    const template = builder.template(literal);
    if (predicate.present && !bound.knows(literal)) {
      goals.flounder();
      join.add(new Failure());
    }
    if (predicate.present) this.seekWidely(literal, predicate.present, builder);
    // Rules that end when run forward must end here too, so they build goals only from what premises have given.
    const isKnown = (term: Term): boolean =>
      rule.mustFinish && isStructure(term) ? bound.vouchesFor(term) : bound.knows(term);
    for (const purpose of purposesFor(predicate)) {
      const [shape, inputs] = goals.shapeFor(literal, isKnown, purpose, isStanding);
      const registers = [this.asker, ...inputs.map((each) => builder.registerFor(each))];
      const isBuilt = !rule.mustFinish && inputs.some((each) => isStructure(each) && !each.ground);
      join.add(new Seek(join, goals, shape, registers, isBuilt));
    }
    // A rule that only seeks has done all that it is for, but for telling of what it finds.
    if (rule.use === "seek" && (isStanding || predicate.size > MANY_VALUES))
      return join.add(new Failure());
    const scan = builder.meet(condition);
    if (scan && !isStanding && !isInternal(literal))
      scan.narration = new PremiseNarration(
        goals.narrator,
        predicate.isSought ? undefined : template,
      );
  }

  /**
   * Where a variable of an absence merely ranges over a large table, as in `node(X) & not reach(S, X)`, one goal
   * with that variable open costs far less than one for each value. It covers those, so they are passed over.
   */
  private seekWidely(absence: Structure, present: Predicate, builder: JoinBuilder): void {
    const { goals, rule, guard } = this;
    const others = rule.conditions.filter(
      (each) => each.kind === "computation" || each.term !== absence,
    );
    const isRanging = (term: Term): boolean => {
      if (!isVariable(term) || guard?.args.flatMap(slotsOf).includes(term.slot)) return false;
      const [only, second] = others.filter((each) =>
        termsOf(each).flatMap(slotsOf).includes(term.slot),
      );
      if (second || only?.kind !== "premise" || isOpen(only.term) || slotsOf(only.term).length > 1)
        return false;
      const { size, dictionary } = goals.tables.for(only.term as Structure);
      return size >= Math.max(MANY_VALUES, dictionary.terms.length / SHARE_OF_VALUES);
    };
    const args = argumentsOf(absence);
    if (
      !present.isSought ||
      !builder.bound.knows(absence) ||
      !args.some(isRanging) ||
      !goals.isHarmless(present)
    )
      return;
    const isKnown = (term: Term): boolean => !isRanging(term);
    const [shape, inputs] = goals.shapeFor(
      present.literalWith(args),
      isKnown,
      "derive",
      this.isStanding,
    );
    const registers = [this.asker, ...inputs.map((each) => builder.registerFor(each))];
    builder.join.add(new Seek(builder.join, goals, shape, registers, false));
  }
}

export function purposesFor({ isSought, hasClauses }: Predicate): Purpose[] {
  return [...(isSought ? ["derive" as const] : []), ...(hasClauses ? ["consult" as const] : [])];
}

/** The versions of a rule for a shape: one for each way in which the literal that it mentions can be such a goal. */
export function versionsFor(
  { rule, term, position }: Mention,
  shape: Shape,
  goals: Goals,
): Version[] {
  const bindings = new Bindings(rule.variableCount);
  const fresh = (): Term => anonymous(bindings.allocate(1));
  const base = bindings.allocate(shape.variableCount);
  const inputs = Array.from({ length: shape.arity - 1 }, fresh);
  const args = shape.argumentsWith(inputs, base);
  const condition = rule.conditions[position];
  let own = isOpen(term) ? [term] : argumentsOf(term as Structure);
  if (condition?.kind === "quorum") own = [...own.slice(0, -1), fresh()];
  // A premise about a smaller set may follow from this row, so each rule about such sets is tried.
  else if (condition && isPlural(term) && term !== rule.source) own = own.map(fresh);
  const wanted = isOpen(term) ? [shape.predicate.literalWith(args)] : args;
  const versions: Version[] = [];
  const matchFrom = (at: number): void => {
    // Only a pair that may match in several ways takes a level of the call stack.
    for (; at < own.length && !(isStructure(own[at]) && isStructure(wanted[at])); at++)
      if (!bindings.unify(own[at]!, 0, wanted[at]!, 0)) return;
    if (at < own.length)
      return forEachMatch(own[at]!, wanted[at]!, bindings, () => matchFrom(at + 1));
    const instance = instanceOf(rule, bindings);
    const values = inputs.map((each) => normalised(bindings.resolve(each)));
    const isOwn = (slot: number): boolean => shape.predicate.isPlural && slot < rule.variableCount;
    const isFussy = condition?.kind !== "premise" || !condition.bindsSets;
    const singular = isFussy
      ? values
          .filter(isVariable)
          .filter(({ name }) => name !== "_")
          .map(({ slot }) => slot)
          .filter(isOwn)
      : [];
    const guard: Guard = {
      kind: "guard",
      table: shape,
      args: [anonymous(bindings.size), ...values],
      singular,
    };
    versions.push(new Version(goals, instance, rule, shape, guard));
  };
  matchFrom(0);
  return versions;
}

/** Makes a goal of a premise. */
export class Seek implements Step {
  readonly isDeterminate = true;
  private readonly key: number[] = [];
  /** For a ground goal of a question, the registers of its arguments. If it holds already, it is not sought. */
  private readonly arguments: number[] | undefined;
  private readonly argumentKey: number[] = [];

  constructor(
    private readonly join: Join,
    private readonly goals: Goals,
    private readonly shape: Shape,
    private readonly registers: readonly number[],
    private readonly isBuilt: boolean,
  ) {
    const mayBeKnown =
      shape.isGround && shape.isFlat && !shape.isStanding && !shape.predicate.present;
    this.arguments = mayBeKnown ? registers.slice(1) : undefined;
  }

  advance(): boolean {
    const { join, goals, shape } = this;
    const { predicate } = shape;
    const key = join.fill(this.key, this.registers);
    if (this.arguments !== undefined && !goals.isThorough && !goals.isCovered(shape, key))
      if (predicate.holds(predicate.find(join.fill(this.argumentKey, this.arguments)))) return true;
    goals.add(shape, key, this.isBuilt);
    return true;
  }
}

export class Failure implements Step {
  readonly isDeterminate = true;

  advance(): boolean {
    return false;
  }
}

export class PremiseNarration implements Narration {
  /** A premise that becomes a goal has no template, since it is wondered about when that is taken up. */
  constructor(
    private readonly narrator: Narrator,
    private readonly template: Template | undefined,
  ) {}

  wonder(): void {
    if (this.template) this.narrator.wonder(this.template.instance() as Structure);
  }

  recall([predicate, row]: Fact): void {
    this.narrator.recall(predicate.literalAt(row));
  }
}
