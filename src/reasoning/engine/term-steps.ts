/* The steps of a join that build terms or take them apart. They serve whatever is more than a flat literal. */
import type { Bindings } from "../../logic/bindings.js";
import { isIrregular, normalised } from "../../logic/formula.js";
import { forEachMatch } from "../../logic/matching.js";
import { isGround, isStructure, type Structure, type Term } from "../../logic/term.js";
import { anonymous } from "../../logic/variables.js";
import type { Join, Reading, Step } from "./join.js";
import type { Fact } from "./predicate.js";
import type { Computation } from "./rule.js";

/** The values that some variables have in a join's registers. The bindings are good until they are next asked for. */
function bindingsOf({ tables, registers }: Join, slots: readonly number[]): Bindings {
  const { bindings, dictionary } = tables;
  bindings.reset(registers.length);
  for (const slot of slots)
    bindings.unify(anonymous(slot), 0, dictionary.termOf(registers[slot]!), 0);
  return bindings;
}

/** A term with variables, some of which have values in a join's registers by the time that it is used. */
export class Template {
  private readonly isIrregular: boolean;

  constructor(
    private readonly join: Join,
    readonly term: Term,
    private readonly inputs: readonly number[],
    /** The variables that have none. */
    readonly outputs: readonly number[],
  ) {
    this.isIrregular = isIrregular(term);
  }

  instance(): Term {
    const resolved = bindingsOf(this.join, this.inputs).resolve(this.term);
    return this.isIrregular ? normalised(resolved) : resolved;
  }

  /** Adds to a list the ids of the outputs, for each way in which the term matches a ground one. */
  match(value: Term, solutions: number[][]): void {
    const bindings = bindingsOf(this.join, this.inputs);
    const { dictionary } = this.join.tables;
    const visit = (): void => {
      solutions.push(
        this.outputs.map((slot) => dictionary.idOf(bindings.resolve(anonymous(slot)))),
      );
    };
    if (this.isIrregular) forEachMatch(this.term, value, bindings, visit);
    else if (bindings.unify(this.term, 0, value, 0)) visit();
  }
}

/** Puts the id of a term, all of whose variables have values, in a register. */
export class Construction implements Step {
  readonly isDeterminate = true;

  constructor(
    private readonly join: Join,
    private readonly template: Template,
    private readonly register: number,
  ) {}

  advance(): boolean {
    const { registers, tables } = this.join;
    const term = this.template.instance();
    if (isGround(term)) registers[this.register] = tables.dictionary.idOf(term);
    return isGround(term);
  }
}

/** A step that lists the values of a template's outputs first, and then gives them one by one. */
abstract class Enumeration implements Step {
  readonly isDeterminate = false;
  protected at = 0;
  private solutions: number[][] = [];

  constructor(
    protected readonly join: Join,
    protected readonly template: Template,
  ) {}

  protected abstract solve(solutions: number[][]): void;

  advance(isFirst: boolean): boolean {
    if (isFirst) this.solve((this.solutions = []));
    this.at = isFirst ? 0 : this.at + 1;
    const ids = this.solutions[this.at];
    if (ids === undefined) return false;
    const { outputs } = this.template;
    for (let at = 0; at < outputs.length; at++) this.join.registers[outputs[at]!] = ids[at]!;
    return true;
  }
}

/** Takes apart the term in a register. */
export class Match extends Enumeration {
  constructor(
    join: Join,
    template: Template,
    private readonly register: number,
  ) {
    super(join, template);
  }

  protected solve(solutions: number[][]): void {
    const { registers, tables } = this.join;
    this.template.match(tables.dictionary.termOf(registers[this.register]!), solutions);
  }
}

export class Calculation extends Enumeration {
  constructor(
    join: Join,
    result: Template,
    private readonly computation: Computation,
    private readonly inputs: readonly number[],
  ) {
    super(join, result);
  }

  protected solve(solutions: number[][]): void {
    const { procedure, inputs } = this.computation;
    const bindings = bindingsOf(this.join, this.inputs);
    const values = inputs.map((each) => bindings.resolve(each));
    for (const value of procedure.values(values, this.join.tables.source.view))
      if (isGround(value)) this.template.match(value, solutions);
  }
}

/** Is told of each goal that a premise with an open predicate gives. */
export interface Seeker {
  seek(goal: Structure): void;
}

/** Reads a literal whose predicate is known only once its variables have values, or not even then. */
export class OpenScan extends Enumeration implements Reading {
  private facts: Fact[] = [];

  constructor(
    join: Join,
    template: Template,
    private readonly options: { least: number; isGiven: boolean; seeker: Seeker | undefined },
  ) {
    super(join, template);
  }

  get fact(): Fact {
    return this.facts[this.at]!;
  }

  get height(): number {
    return this.fact[0].heightOf(this.fact[1]);
  }

  premises(): Fact[][] {
    return [[this.fact]];
  }

  protected solve(solutions: number[][]): void {
    this.facts = [];
    for (const fact of this.candidates()) {
      this.template.match(fact[0].literalAt(fact[1]), solutions);
      while (this.facts.length < solutions.length) this.facts.push(fact);
    }
  }

  private candidates(): Fact[] {
    const { join } = this;
    const { least, isGiven, seeker } = this.options;
    if (isGiven)
      return join.givenTable!.heightOf(join.given) < least
        ? []
        : [[join.givenTable as Fact[0], join.given]];
    const pattern = this.template.instance();
    return join.tables.closed(pattern).flatMap((goal) => {
      const predicate = join.tables.for(goal);
      if (isStructure(pattern)) seeker?.seek(goal);
      const rows = [...predicate.rowsLike(goal, least)];
      const seen = join.isDeriving ? rows.filter((row) => row < predicate.cursor) : rows;
      return seen.map((row): Fact => [predicate, row]);
    });
  }
}
