/*
 * Finds the instances of a task's actions and axioms that could ever apply if nothing were deleted. That is a Datalog
 * program, which the rule engine runs: each action, conditional effect and axiom has a table, with a row for each instance.
 */
import { BeliefStore } from "../../beliefs/store.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Limits } from "../../kernel/limits.js";
import { INTERNAL } from "../../logic/formula.js";
import { listOf } from "../../logic/list.js";
import { TermSet } from "../../logic/term-map.js";
import { equal, functor, type Functor, isGround, Structure, type Term } from "../../logic/term.js";
import { anonymous } from "../../logic/variables.js";
import { Engine } from "../../reasoning/engine/engine.js";
import type { Predicate } from "../../reasoning/engine/predicate.js";
import { premise, rule, slotsOf, termsOf } from "../../reasoning/engine/rule.js";
import { NO_ROW } from "../../reasoning/engine/table.js";
import { UNHEARD, Warnings } from "../../reasoning/engine/warnings.js";
import { Ungroundable, type Work } from "./model.js";
import {
  type Conjunction,
  makesValues,
  type NormalAction,
  type NormalRule,
  type NormalTask,
} from "./normal-form.js";
import { type GroundOperator, type GroundRule, negative, positive } from "./task.js";

/** So many search nodes take about as long as one slice of the engine's work, or as instantiating so many rows. */
const NODES_IN_SLICE = 100;
const ROWS_IN_SLICE = 1024;

/** A task that makes values may do so without end, so it is given up on sooner. */
const MOST_ROWS = { plain: 10_000_000, computed: 500_000 };
const MOST_NEW_VALUES = 50_000;
/** The slices of work for such a task: about a second's worth, or next to none if it is grounded only to explain. */
const MOST_SLICES = { toPlan: 300, toExplain: 3 };

const MOST_GROUND_JOINED = 8;

const NO_ATOM = -1;
const NO_RULES: readonly GroundRule[] = [];

/** Finds, for a row of some table of instances, the row of another table that it mentions. */
class Lookup {
  /** For each argument, its column among the instances; or -1, and the key has it already. */
  private readonly columns: number[];
  private readonly key: number[];

  constructor(
    readonly table: Predicate,
    args: readonly Term[],
    private readonly instances: Instances,
  ) {
    this.columns = args.map((each) =>
      instances.pattern.args.findIndex((other) => equal(each, other)),
    );
    this.key = args.map((each) => (isGround(each) ? table.dictionary.idOf(each) : 0));
  }

  rowFor(instance: number): number {
    const { columns, key } = this;
    const { data, width } = this.instances.table;
    for (let at = 0; at < columns.length; at++)
      if (columns[at]! >= 0) key[at] = data[instance * width + columns[at]!]!;
    return this.table.find(key);
  }
}

/** An atom of a lifted rule, with the number of its predicate's first ground atom; `NO_ATOM` if the predicate is static. */
type Reference = readonly [lookup: Lookup, offset: number];

/** The table of a rule's instances. Its columns are the terms that differ from one to the next. */
interface Instances {
  readonly pattern: Structure;
  readonly table: Predicate;
}

export class Grounding {
  atomCount = 0;
  /** The atoms from this one on are derived. */
  basicCount = 0;
  readonly operators: GroundOperator[] = [];
  readonly axioms: GroundRule[] = [];
  /** For each predicate whose atoms can change, in order: the number of its first. Each row of its table is one. */
  readonly offsets = new Map<Predicate, number>();
  private readonly engine: Engine;
  private readonly mostSlices: number;
  private readonly changing: ReadonlySet<Functor>;
  private readonly instances = new Map<NormalRule, Instances>();

  constructor(
    readonly task: NormalTask,
    limits: Limits,
    purpose: keyof typeof MOST_SLICES,
  ) {
    this.mostSlices = makesValues(task) ? MOST_SLICES[purpose] : Infinity;
    const own = makesValues(task)
      ? { inferences: MOST_ROWS.computed, newValues: MOST_NEW_VALUES }
      : { inferences: MOST_ROWS.plain, newValues: Math.max(MOST_NEW_VALUES, limits.newValues) };
    this.engine = new Engine(
      new BeliefStore(),
      { ...limits, ...own },
      new Warnings(UNHEARD, undefined),
    );
    this.changing = changingPredicates(task);
  }

  tableOf({ functor }: Structure): Predicate {
    const args = Array.from({ length: functor.arity }, (_, at) => anonymous(at));
    return this.engine.tables.for(new Structure(functor, args));
  }

  /** The number of a ground atom, if it can change and could ever hold. */
  numberOf(atom: Structure): number | undefined {
    const table = this.tableOf(atom);
    const row = table.rowOf(atom);
    return row === NO_ROW || !this.offsets.has(table) ? undefined : this.offsets.get(table)! + row;
  }

  atomAt(number: number): Structure {
    const [table, offset] = [...this.offsets].findLast(([, first]) => first <= number)!;
    return table.literalAt(number - offset);
  }

  /** The pattern that an operator's schema has for its instances, and this instance of it. */
  instanceOf({ schema, row }: GroundOperator): readonly [pattern: Structure, instance: Structure] {
    const { pattern, table } = this.instances.get(this.task.actions[schema]!)!;
    return [pattern, table.literalAt(row)];
  }

  /** Whether it has every instance that these facts could lead to, and is right about those that never change. */
  covers(facts: readonly Structure[]): boolean {
    const isStatic = ({ functor }: Structure): boolean => !this.changing.has(functor);
    const staticCount = this.task.basic
      .filter((each) => !this.changing.has(each))
      .reduce((sum, each) => sum + this.tableOf(new Structure(each, [])).size, 0);
    return (
      facts.filter(isStatic).length === staticCount &&
      facts.every((each) => this.tableOf(each).rowOf(each) !== NO_ROW)
    );
  }

  *ground(facts: readonly Structure[]): Work<void> {
    const { engine, task } = this;
    for (const fact of facts) {
      const table = engine.tables.for(fact);
      engine.maintenance.assume(table, table.keyFor(fact), 0);
    }
    for (const each of task.actions) this.addAction(each);
    for (const each of task.axioms) this.addAxiom(each);
    for (let slices = 0; !engine.settle(true); slices++) {
      if (slices > this.mostSlices) throw new Ungroundable("there are too many values");
      yield NODES_IN_SLICE;
    }
    this.numberAtoms();
    for (const [schema, action] of task.actions.entries()) yield* this.groundAction(action, schema);
    for (const axiom of task.axioms) if (this.instances.has(axiom)) yield* this.groundAxiom(axiom);
  }

  private addAction(action: NormalAction): void {
    const own = new Set(termsIn(action).flatMap(slotsOf));
    const needed = action.effects.flatMap((effect) =>
      isConditional(effect)
        ? [...termsIn(effect), effect.head]
            .flatMap(slotsOf)
            .flatMap((slot) => (own.has(slot) ? anonymous(slot) : []))
        : effect.head.args,
    );
    const { pattern } = this.addInstances(
      action,
      [...action.head.args, ...action.costs, ...needed],
      [],
    );
    for (const effect of action.effects) {
      const source = isConditional(effect)
        ? this.addInstances(effect, [...pattern.args, ...effect.head.args], [pattern]).pattern
        : pattern;
      if (effect.isAdded) this.addRule(effect.head, undefined, [source]);
    }
  }

  private addAxiom(axiom: NormalRule): void {
    const { head } = axiom;
    if (!this.changing.has(head.functor)) this.addRule(head, axiom, []);
    else this.addRule(head, undefined, [this.addInstances(axiom, head.args, []).pattern]);
  }

  private addInstances(lifted: NormalRule, needed: readonly Term[], given: Structure[]): Instances {
    const looked = [
      ...lifted.atoms.filter(({ functor }) => this.changing.has(functor)),
      ...lifted.negated,
    ];
    const terms = [...needed, ...looked.flatMap(({ args }) => args)];
    const columns = new TermSet(terms.filter((each) => !isGround(each))).keys();
    const pattern = new Structure(
      functor(`instance${this.instances.size}`, columns.length, INTERNAL),
      columns,
    );
    this.addRule(pattern, lifted, given);
    const instances = { pattern, table: this.tableOf(pattern) };
    this.instances.set(lifted, instances);
    return instances;
  }

  private addRule(head: Structure, body: Conjunction | undefined, given: Structure[]): void {
    const { atoms = [], guards = [], computations = [], apart = [] } = body ?? {};
    const joined = isMostlyGround(atoms) ? atoms.filter(({ ground }) => !ground) : atoms;
    const conditions = [...[...given, ...joined, ...guards].map(premise), ...computations];
    this.engine.addRule(rule({ head, conditions, apart, use: "always", mustFinish: true }));
  }

  private numberAtoms(): void {
    const { task, changing, offsets } = this;
    const number = (predicate: Functor): void => {
      const table = this.tableOf(new Structure(predicate, []));
      if (!changing.has(predicate) || offsets.has(table)) return;
      table.compact();
      offsets.set(table, this.atomCount);
      this.atomCount += table.count;
    };
    task.basic.forEach(number);
    this.basicCount = this.atomCount;
    for (const { head } of task.axioms) number(head.functor);
  }

  private *groundAction(action: NormalAction, schema: number): Work<void> {
    const instances = this.instances.get(action)!;
    const { table } = instances;
    const conditionAt = this.conditions(action);
    const costAt = costs(action, instances);
    const plain = action.effects.filter((each) => !isConditional(each));
    const references = plain.map(({ head }) => this.reference(head, instances));
    const conditionals = new Map<number, GroundRule[]>();
    for (const effect of action.effects.filter(isConditional)) {
      const own = this.instances.get(effect)!;
      const owner = new Lookup(table, instances.pattern.args, own);
      yield* this.groundRule(effect, effect.isAdded, (found, instance) => {
        const row = owner.rowFor(instance);
        if (conditionals.has(row)) conditionals.get(row)!.push(found);
        else conditionals.set(row, [found]);
      });
    }
    for (let row = 0; row < table.count; row++) {
      if (row % ROWS_IN_SLICE === ROWS_IN_SLICE - 1) yield NODES_IN_SLICE;
      const precondition = table.holds(row) ? conditionAt(row) : undefined;
      if (precondition === undefined) continue;
      const effects: number[] = [];
      for (let at = 0; at < plain.length; at++) {
        const atom = atomAt(references[at]!, row);
        if (atom !== NO_ATOM) effects.push(plain[at]!.isAdded ? positive(atom) : negative(atom));
      }
      const conditionalEffects = conditionals.get(row) ?? NO_RULES;
      this.operators.push({
        schema,
        row,
        cost: costAt(row),
        precondition,
        effects,
        conditionalEffects,
      });
    }
  }

  private groundAxiom(axiom: NormalRule): Work<void> {
    return this.groundRule(axiom, true, (found) => this.axioms.push(found));
  }

  private *groundRule(
    lifted: NormalRule,
    isAdded: boolean,
    take: (found: GroundRule, row: number) => void,
  ): Work<void> {
    const instances = this.instances.get(lifted)!;
    const { table } = instances;
    const conditionAt = this.conditions(lifted);
    const head = this.reference(lifted.head, instances);
    for (let row = 0; row < table.count; row++) {
      if (row % ROWS_IN_SLICE === ROWS_IN_SLICE - 1) yield NODES_IN_SLICE;
      const atom = table.holds(row) ? atomAt(head, row) : NO_ATOM;
      const condition = atom === NO_ATOM ? undefined : conditionAt(row);
      if (condition) take({ condition, literal: isAdded ? positive(atom) : negative(atom) }, row);
    }
  }

  /** Gives the literals of an instance's condition that can change; undefined if the rest rule it out. */
  private conditions(lifted: NormalRule): (row: number) => number[] | undefined {
    const instances = this.instances.get(lifted)!;
    const needed = lifted.atoms.flatMap((each) =>
      this.changing.has(each.functor) || each.ground ? [this.reference(each, instances)] : [],
    );
    const denied = lifted.negated.map((each) => this.reference(each, instances));
    return (row) => {
      const literals: number[] = [];
      for (let at = 0; at < denied.length; at++) {
        const [lookup, offset] = denied[at]!;
        const found = lookup.rowFor(row);
        if (found === NO_ROW) continue;
        if (offset === NO_ATOM) return undefined;
        literals.push(negative(offset + found));
      }
      for (let at = 0; at < needed.length; at++) {
        const found = needed[at]![0].rowFor(row);
        if (found === NO_ROW) return undefined;
        if (needed[at]![1] !== NO_ATOM) literals.push(positive(needed[at]![1] + found));
      }
      return literals;
    };
  }

  private reference(atom: Structure, instances: Instances): Reference {
    const table = this.tableOf(atom);
    return [new Lookup(table, atom.args, instances), this.offsets.get(table) ?? NO_ATOM];
  }
}

function atomAt(reference: Reference, instance: number): number {
  const row = reference[0].rowFor(instance);
  return row === NO_ROW ? NO_ATOM : reference[1] + row;
}

function costs(action: NormalAction, { pattern, table }: Instances): (row: number) => number {
  const columns = action.costs.map((each) => pattern.args.findIndex((other) => equal(each, other)));
  return (row) => {
    let sum = 0;
    for (let at = 0; at < columns.length; at++) {
      const cost = columns[at]! < 0 ? action.costs[at]! : table.termAt(row, columns[at]!);
      if (typeof cost !== "number" || !(cost >= 0 && cost < Infinity))
        throw new ProgramError(`a cost of ${action.head.functor.name} is not a number from 0 up`);
      sum += cost;
    }
    return sum;
  };
}

/** Those that effects change, the goal's, and the derived ones that need any of those, or need something to be false. */
function changingPredicates({ actions, axioms, goal }: NormalTask): Set<Functor> {
  const effects = actions.flatMap((each) => each.effects);
  const changing = new Set(
    [goal, ...effects.map(({ head }) => head)].map(({ functor }) => functor),
  );
  for (let size = 0; size < changing.size;) {
    size = changing.size;
    for (const { head, atoms, negated } of axioms)
      if (
        negated.length > 0 ||
        isMostlyGround(atoms) ||
        atoms.some(({ functor }) => changing.has(functor))
      )
        changing.add(head.functor);
  }
  return changing;
}

/** The engine orders a join for each atom of a rule, so many ground ones are left to be looked up for each instance. */
function isMostlyGround(atoms: readonly Structure[]): boolean {
  return atoms.filter(({ ground }) => ground).length > MOST_GROUND_JOINED;
}

function isConditional(effect: Conjunction): boolean {
  return termsIn(effect).length > 0;
}

function termsIn({ atoms, negated, guards, computations, apart }: Conjunction): Term[] {
  return [
    ...atoms,
    ...negated,
    ...guards,
    ...computations.flatMap(termsOf),
    ...apart.map((each) => listOf(each)),
  ];
}
