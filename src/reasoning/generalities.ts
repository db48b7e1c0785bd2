/*
 * Tables hold only ground rows, so joins miss what follows from a conclusion that still has variables. Once an
 * evaluation has met one, the rules that could read it are also run on terms. Mostly that only shows which of its
 * instances are wanted, and those are made goals; the joins then do the rest.
 */
import { Bindings } from "../logic/bindings.js";
import { normalised } from "../logic/formula.js";
import { forEachMatch } from "../logic/matching.js";
import { compare } from "../logic/order.js";
import { equal, isGround, isStructure, Structure, type Term } from "../logic/term.js";
import { renumbered, shifted, slotCount } from "../logic/variables.js";
import type { Engine } from "./engine/engine.js";
import {
  type Condition,
  isAbsence,
  isOpen,
  type Pair,
  type Quorum,
  slotsOf,
} from "./engine/rule.js";
import type { Evaluation, Generality } from "./engine/shape.js";
import type { Version } from "./engine/version.js";

/** Is given the head of a rule that applies, and could not be left to the joins. */
type Concluder = (
  head: Structure,
  apart: readonly Pair[],
  premises: readonly Structure[],
  version: Version,
) => void;

/** Notes a conclusion with variables, unless the evaluation has one that says as much. Returns whether it is news. */
export function noteGenerality(
  formula: Structure,
  pairs: readonly Pair[],
  closed: Structure,
  { generalities }: Evaluation,
): boolean {
  const slots: number[] = [];
  const pattern = renumbered(formula, slots);
  // A variable that the conclusion does not mention can always take some other value.
  const apart = pairs
    .filter(
      (pair) =>
        !pair.every(isGround) && pair.flatMap(slotsOf).every((slot) => slots.includes(slot)),
    )
    .map(([one, other]): Pair => [renumbered(one, slots), renumbered(other, slots)]);
  const isImplied = ([one, other]: Pair): boolean =>
    apart.some(
      ([left, right]) =>
        (equal(one, left) && equal(other, right)) || (equal(one, right) && equal(other, left)),
    );
  const known = generalities.get(pattern) ?? [];
  if (known.some((each) => each.apart.every(isImplied))) return false;
  generalities.set(pattern, [...known, { pattern, apart, closed }]);
  return true;
}

/** Runs, for each of an evaluation's goals, the rules that could read one of its generalities. */
export function applyGenerally(evaluation: Evaluation, engine: Engine, conclude: Concluder): void {
  const { tables, demand } = engine;
  const generalities = evaluation.generalities
    .values()
    .flat()
    .filter(({ closed }) => engine.holds(closed));
  const predicates = new Set(generalities.map(({ pattern }) => tables.find(pattern)));
  const readsOne = (each: Condition): boolean =>
    each.kind !== "computation" &&
    !isGround(each.term) &&
    (isOpen(each.term) || predicates.has(tables.for(each.term as Structure)));
  for (const shape of [...evaluation.shapes]) {
    const versions = (demand.triggersOn(shape)?.all ?? []).map(({ version }) => version);
    for (const version of versions.filter(
      ({ rule }) => rule.use !== "seek" && rule.conditions.some(readsOne),
    ))
      for (let row = 0; row < shape.cursor; row++)
        if (shape.holds(row) && shape.data[row * shape.width] === evaluation.asker)
          new Application(engine, version, generalities, conclude).serve(shape.keyOf(row));
  }
}

/** The ways in which one version of a rule serves one goal. */
class Application {
  private readonly bindings: Bindings;
  private readonly premises: Structure[] = [];
  /** The premises that generalities have met. */
  private readonly assumed: Term[] = [];
  private apart: readonly Pair[];

  constructor(
    private readonly engine: Engine,
    private readonly version: Version,
    private readonly generalities: readonly Generality[],
    private readonly conclude: Concluder,
  ) {
    this.bindings = new Bindings(version.asker + 1);
    this.apart = version.rule.apart;
  }

  serve(key: readonly number[], column = 0): void {
    const { version, engine, bindings } = this;
    if (column === key.length) return this.meet(version.conditions);
    const value = engine.tables.dictionary.termOf(key[column]!);
    forEachMatch(version.goalArguments[column]!, value, bindings, () =>
      this.serve(key, column + 1),
    );
  }

  private instance(term: Term): Term {
    return normalised(this.bindings.resolve(term));
  }

  private meet(conditions: readonly Condition[]): void {
    const { bindings, engine } = this;
    const [condition, ...rest] = conditions;
    if (this.apart.some(([one, other]) => equal(bindings.resolve(one), bindings.resolve(other))))
      return;
    if (!condition) return this.finish();
    if (condition.kind === "quorum") return this.count(condition, rest, undefined);
    if (condition.kind === "premise") return this.read(condition.term, () => this.meet(rest));
    const inputs = condition.inputs.map((each) => bindings.resolve(each));
    for (const value of condition.procedure.values(inputs, engine.store))
      forEachMatch(condition.result, value, bindings, () => this.meet(rest));
  }

  /** Members are taken in rising order, so that each choice comes once. When the group is known, one choice will do. */
  private count(quorum: Quorum, rest: readonly Condition[], previous: Term | undefined): void {
    if (quorum.needed === 0) return this.meet(rest);
    const { bindings } = this;
    const place = bindings.adopt(renumbered(quorum.term.args.at(-1)!));
    const term = new Structure(quorum.term.functor, quorum.term.args.with(-1, place));
    const isCounted = (member: Term): boolean =>
      isGround(member) &&
      (previous === undefined || compare(previous, member) < 0) &&
      !quorum.except.some((each) => equal(bindings.resolve(each), member));
    const least: Term[] = [];
    const isKnown = quorum.term.args.slice(0, -1).every((each) => isGround(bindings.resolve(each)));
    if (isKnown) this.read(term, () => least.push(bindings.resolve(place)));
    const [only] = least.filter(isCounted).sort(compare);
    this.read(term, () => {
      const member = bindings.resolve(place);
      if (isKnown ? only !== undefined && equal(member, only) : isCounted(member))
        this.count({ ...quorum, needed: quorum.needed - 1 }, rest, member);
    });
  }

  private read(term: Term, visit: () => void): void {
    const { engine, bindings, premises, assumed, version, apart } = this;
    const pattern = this.instance(term);
    if (isAbsence(pattern) && !pattern.ground) return;
    for (const goal of engine.tables.closed(pattern)) {
      const predicate = engine.tables.for(goal);
      const isKnown = goal.ground && engine.holds(goal);
      if (isStructure(pattern) && !isKnown && goal !== version.rule.source)
        engine.demand.seek(renumbered(goal), version.isStanding);
      for (const row of predicate.rowsLike(goal)) {
        premises.push(predicate.literalAt(row));
        forEachMatch(pattern, premises.at(-1)!, bindings, visit);
        premises.pop();
      }
    }
    // A ground premise is a goal, and so gets a row if it holds.
    for (const general of isGround(pattern) ? [] : this.generalities) {
      const [mark, size] = [bindings.mark(), bindings.size];
      const base = bindings.allocate(slotCount(general.pattern));
      this.apart = [
        ...apart,
        ...general.apart.map(([one, other]): Pair => [shifted(one, base), shifted(other, base)]),
      ];
      premises.push(general.closed);
      assumed.push(term);
      forEachMatch(pattern, shifted(general.pattern, base), bindings, visit);
      premises.pop();
      assumed.pop();
      bindings.undo(mark, size);
    }
    this.apart = apart;
  }

  private finish(): void {
    const { engine, version } = this;
    if (this.assumed.length === 0) return;
    const head = this.instance(version.rule.head);
    const instances = this.assumed.map((each) => this.instance(each));
    if (isGround(head) && instances.every(isGround))
      for (const each of instances) engine.demand.seek(each as Structure, version.isStanding);
    else if (isStructure(head)) {
      const apart = this.apart.map(([one, other]): Pair => [
        this.instance(one),
        this.instance(other),
      ]);
      this.conclude(head, apart, [...this.premises], version);
    }
  }
}
