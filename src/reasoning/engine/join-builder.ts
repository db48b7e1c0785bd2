import { isGround, isVariable, type Structure, type Term } from "../../logic/term.js";
import { Bound, type Conjunct, ordered } from "./join-order.js";
import { Count, Difference, Join, Scan } from "./join.js";
import { argumentsOf, knownParts } from "./predicate.js";
import { isOpen, type Pair, type Premise, type Quorum, type Rule, slotsOf } from "./rule.js";
import type { Table } from "./table.js";
import type { Tables } from "./tables.js";
import { Calculation, Construction, Match, OpenScan, type Seeker, Template } from "./term-steps.js";

/** Compiles a rule's conditions to the steps of a join, in the order in which it is given them. */
export class JoinBuilder {
  readonly join: Join;
  readonly bound = new Bound();
  private apart: readonly Pair[];

  /** The variables take the first registers. Those that are `given` get their values before the join starts. */
  constructor(
    private readonly tables: Tables,
    private readonly rule: Rule,
    isDeriving: boolean,
    given: readonly number[] = [],
  ) {
    const count = Math.max(rule.variableCount, ...given.map((slot) => slot + 1));
    this.join = new Join(
      tables,
      Array.from({ length: count }, () => 0),
      isDeriving,
    );
    for (const slot of given) this.bound.slots.add(slot);
    this.apart = rule.apart;
  }

  /** Meets a conjunct with the row that the join starts from. Of a quorum, that gives only the group. */
  enter(conjunct: Conjunct, isPremise = true, least = 0): void {
    if (conjunct.kind === "guard")
      this.scan(conjunct.table, conjunct.args, conjunct.singular, true);
    else if (conjunct.kind !== "computation")
      this.read(conjunct, {
        isGiven: true,
        least,
        isPremise: isPremise && conjunct.kind === "premise",
      });
    this.met(conjunct);
  }

  /** Meets some conjuncts in the order that seems best. */
  meetAll(conjuncts: readonly Conjunct[]): void {
    for (const each of ordered(conjuncts, this.bound, this.tables, false)) this.meet(each);
    if (conjuncts.length === 0) this.testPairs();
  }

  /** Returns the scan, if the conjunct is a premise that needs only one. */
  meet(conjunct: Conjunct, seeker?: Seeker): Scan | undefined {
    let reading: Scan | OpenScan | undefined;
    if (conjunct.kind === "guard") this.scan(conjunct.table, conjunct.args, conjunct.singular);
    else if (conjunct.kind === "quorum") this.count(conjunct);
    else if (conjunct.kind === "premise")
      reading = this.read(conjunct, { isPremise: true, seeker });
    else {
      const inputs = conjunct.inputs.flatMap((each) => this.inputsOf(each));
      this.join.add(new Calculation(this.join, this.template(conjunct.result), conjunct, inputs));
    }
    this.met(conjunct);
    return reading instanceof Scan ? reading : undefined;
  }

  /** Finds the row of the head, if that is of the least height or more. */
  findHead(head: Premise, least: number): void {
    this.join.headStep = this.read(head, { isPremise: false, least });
    this.met(head);
  }

  /** Ends the join. It builds the head's arguments, if the predicate and all the variables are known. */
  finish(buildsHead: boolean): Join {
    const { join, bound } = this;
    const { head } = this.rule;
    if (buildsHead && !isOpen(head) && bound.knows(head))
      join.head = argumentsOf(head as Structure).map((each) => this.registerFor(each));
    join.bound = [...bound.slots];
    return join;
  }

  /** The register that holds a term's id. Its variables must all have values. */
  registerFor(term: Term): number {
    if (isVariable(term)) return term.slot;
    const { registers } = this.join;
    if (isGround(term)) return registers.push(this.tables.dictionary.idOf(term)) - 1;
    this.join.add(new Construction(this.join, this.template(term), registers.push(0) - 1));
    return registers.length - 1;
  }

  template(term: Term): Template {
    const outputs = slotsOf(term).filter((slot) => !this.bound.slots.has(slot));
    return new Template(this.join, term, this.inputsOf(term), outputs);
  }

  private inputsOf(term: Term): number[] {
    return slotsOf(term).filter((slot) => this.bound.slots.has(slot));
  }

  private met(conjunct: Conjunct): void {
    this.bound.add(conjunct);
    this.testPairs();
  }

  /** Tests each pair that must differ as soon as it is known. */
  private testPairs(): void {
    const { join, bound } = this;
    const isReady = (pair: Pair): boolean => pair.every(bound.knows);
    for (const pair of this.apart.filter(isReady)) {
      const [one, other] = pair.map((each) => this.registerFor(each)) as [number, number];
      const last = join.steps.at(-1);
      if (last instanceof Scan) last.apart.push(one, other);
      else join.add(new Difference(join, one, other));
    }
    this.apart = this.apart.filter((pair) => !isReady(pair));
  }

  private read(
    condition: Premise | Quorum,
    options: { isPremise: boolean; isGiven?: boolean; least?: number; seeker?: Seeker | undefined },
  ): Scan | OpenScan {
    const { isPremise, isGiven = false, least = 0, seeker } = options;
    const { join } = this;
    const term = condition.term as Structure;
    let step: Scan | OpenScan;
    if (isOpen(term)) {
      join.add((step = new OpenScan(join, this.template(term), { least, isGiven, seeker })));
    } else {
      const predicate = this.tables.for(term);
      const args = argumentsOf(term);
      const isQuorum = condition.kind === "quorum";
      const isFussy = predicate.isPlural && !isQuorum && !condition.bindsSets;
      const singular = isFussy ? args.filter(isVariable).map(({ slot }) => slot) : [];
      step = this.scan(predicate, isQuorum ? args.slice(0, -1) : args, singular, isGiven);
      step.least = least;
    }
    if (isPremise) join.readings.push(step);
    return step;
  }

  private count(quorum: Quorum): void {
    const { term, needed, except } = quorum;
    const { join, bound } = this;
    const group = term.args.slice(0, -1);
    if (!group.every(bound.knows)) this.read(quorum, { isPremise: false });
    const exceptions = except.filter(bound.knows).map((each) => this.registerFor(each));
    const scan = this.newScan(this.tables.for(term), group, false);
    const member = join.registers.push(0) - 1;
    scan.outputs.push(group.length, member);
    for (const each of exceptions) scan.apart.push(member, each);
    const count = new Count(scan, needed);
    join.add(count);
    join.readings.push(count);
  }

  /** Columns past the given arguments may hold anything. */
  private scan(
    table: Table,
    args: readonly Term[],
    singular: readonly number[],
    isGiven = false,
  ): Scan {
    const { join, bound } = this;
    const scan = this.newScan(table, args, isGiven);
    const nested: [Term, number][] = [];
    const checked = new Set(scan.checks.filter((_, at) => at % 2 === 0));
    for (const [column, each] of args.entries()) {
      if (checked.has(column)) continue;
      if (isVariable(each) && bound.slots.has(each.slot)) {
        scan.checks.push(column, each.slot);
      } else if (isVariable(each)) {
        scan.outputs.push(column, each.slot);
        bound.slots.add(each.slot);
      } else {
        nested.push([each, join.registers.push(0) - 1]);
        scan.outputs.push(column, join.registers.length - 1);
      }
    }
    scan.singular.push(...singular);
    join.add(scan);
    for (const [term, register] of nested) {
      join.add(new Match(join, this.template(term), register));
      for (const slot of slotsOf(term)) bound.slots.add(slot);
    }
    return scan;
  }

  /** A scan that goes by whatever is known of some arguments, and checks those that are wholly known. */
  private newScan(table: Table, args: readonly Term[], isGiven: boolean): Scan {
    const parts = isGiven
      ? knownParts(args, isGround).filter(([path]) => path.length === 1)
      : knownParts(args, this.bound.knows);
    const sought = parts.map(([, part]) => this.registerFor(part));
    const scan = new Scan(this.join, table);
    for (const [at, [path]] of parts.entries())
      if (path.length === 1) scan.checks.push(path[0]!, sought[at]!);
    const isKeyed = scan.checks.length === 2 * table.arity;
    scan.sought = sought;
    scan.readsNewestFirst = this.rule.source === undefined;
    scan.access = isGiven ? "given" : isKeyed ? "key" : parts.length > 0 ? "index" : "all";
    if (scan.access === "index") scan.index = table.indexOn(parts.map(([path]) => path));
    scan.isDeterminate = !isGiven && isKeyed && this.join.isDeriving;
    scan.isConstant = args.every(isGround);
    return scan;
  }
}
