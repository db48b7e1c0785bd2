/*
 * A `derive` rule as rules for the engine. That is possible if its body has only literals, negations of those,
 * comparisons and arithmetic, which give the same answers whenever they are asked.
 */
import { ProgramError } from "../../kernel/diagnostic.js";
import { INTERNAL } from "../../logic/formula.js";
import { atomOf, isNegative, NEGATION } from "../../logic/literal.js";
import {
  functor,
  hasFunctor,
  isStructure,
  isVariable,
  Structure,
  type Term,
} from "../../logic/term.js";
import { anonymous, hasComputation } from "../../logic/variables.js";
import {
  ABSENT,
  type Condition,
  type Pair,
  premise,
  type Rule,
  rule,
  slotsOf,
  termsOf,
} from "../../reasoning/engine/rule.js";
import { testing, VALUE } from "../../reasoning/implication.js";
import type { Compiler } from "./compiler.js";
import { AND, NOT, OR, RELATIONS, TRUE } from "./forms.js";
import { compileFormula } from "./formulas.js";
import { isPure } from "./purity.js";

const MOST_ALTERNATIVES = 256;

/** The conjunctions of which a formula is the disjunction. */
export function alternativesOf(formula: Term): Term[][] {
  if (hasFunctor(formula, OR)) return formula.args.flatMap(alternativesOf);
  if (!hasFunctor(formula, AND)) return [[formula]];
  const [left, right] = formula.args.map(alternativesOf) as [Term[][], Term[][]];
  if (left.length * right.length > MOST_ALTERNATIVES)
    throw new ProgramError(`this rule has more than ${MOST_ALTERNATIVES} alternatives`, {
      fix: "Give some of them rules of their own.",
    });
  return left.flatMap((one) => right.map((other) => [...one, ...other]));
}

interface Body {
  readonly conditions: Condition[];
  readonly apart: Pair[];
  /** The variables that have values once it is met. */
  readonly bound: Set<number>;
}

export class Translation {
  private readonly rules: Rule[] = [];
  private hiddenCount = 0;

  constructor(
    private readonly compiler: Compiler,
    /** Tells its hidden predicates from those of the agent's other rules. */
    private readonly name: string,
    private variableCount: number,
    /** Whether a literal is answered by facts and conclusions alone. */
    private readonly isStored: (term: Term) => boolean,
  ) {}

  /** Undefined if only a query can meet the conjuncts. */
  rulesFor(consequent: Structure, conjuncts: readonly Term[]): Rule[] | undefined {
    const body = this.body(conjuncts);
    const head = body && this.withValues(consequent, body);
    if (!body || !head || !slotsOf(head).every((slot) => body.bound.has(slot))) return undefined;
    const read = body.conditions.flatMap((each) =>
      each.kind === "premise" && !hasFunctor(each.term, ABSENT) ? slotsOf(each.term) : [],
    );
    if (slotsOf(head).every((slot) => read.includes(slot))) return this.add(head, body);
    // A computed value cannot be traced back to its inputs, so each application is kept with both.
    const application = this.hidden([...body.bound]);
    this.add(application, body);
    return this.add(head, { conditions: [premise(application)], apart: [] });
  }

  private add(head: Structure, { conditions, apart }: Omit<Body, "bound">): Rule[] {
    this.rules.push(rule({ head, conditions, apart, use: "backward", span: this.compiler.span }));
    return this.rules;
  }

  /** The plain literals come first, wherever they are written, and then the rest in order. */
  private body(conjuncts: readonly Term[]): Body | undefined {
    const isPlain = (each: Term): boolean => this.isStored(each) && !hasComputation(each);
    const literals = conjuncts.filter(isPlain);
    const body: Body = {
      conditions: literals.map(premise),
      apart: [],
      bound: new Set(literals.flatMap(slotsOf)),
    };
    const isMet =
      literals.every(isPure) && conjuncts.every((each) => isPlain(each) || this.meet(each, body));
    return isMet ? body : undefined;
  }

  private meet(conjunct: Term, body: Body): boolean {
    if (conjunct === TRUE) return true;
    if (hasFunctor(conjunct, NOT)) return this.meetNegation(conjunct.args[0]!, body);
    if (!isStructure(conjunct) || !isPure(conjunct)) return false;
    if (RELATIONS.get(conjunct.functor.name) === conjunct.functor)
      return this.meetRelation(conjunct, body);
    const literal = this.isStored(conjunct) ? this.withValues(conjunct, body) : undefined;
    if (literal) this.note(premise(literal), body);
    return literal !== undefined;
  }

  private meetRelation(relation: Structure, body: Body): boolean {
    const { name } = relation.functor;
    const isKnown = (term: Term): boolean => slotsOf(term).every((slot) => body.bound.has(slot));
    const [left, right] = relation.args as [Term, Term];
    if (name === "=" || (name === "==" && isKnown(relation) && relation.args.some(isVariable))) {
      // A lone variable is the result even if it has a value, so that a literal can be looked up by it.
      const [result, input] =
        !isKnown(right) || (isKnown(left) && !isVariable(left)) ? [right, left] : [left, right];
      if (!isKnown(input) || (hasComputation(result) && !isKnown(result))) return false;
      this.note(
        {
          kind: "computation",
          procedure: VALUE,
          inputs: [input],
          result: hasComputation(result) ? this.valueOf(result, body) : result,
        },
        body,
      );
    } else if (name === "=.." || !isKnown(relation)) {
      return false;
    } else if (name === "\\==" && !hasComputation(relation)) {
      body.apart.push([left, right]);
    } else {
      body.conditions.push(
        testing(compileFormula(relation, this.compiler), relation, this.variableCount),
      );
    }
    return true;
  }

  /** Anything more than a literal whose variables all have values gets a hidden predicate, which is what is absent. */
  private meetNegation(formula: Term, body: Body): boolean {
    const shared = slotsOf(formula).filter((slot) => body.bound.has(slot));
    let absent: Structure | undefined;
    if (this.isStored(formula) && isPure(formula) && shared.length === slotsOf(formula).length) {
      absent = this.withValues(formula as Structure, body);
    } else {
      absent = this.hidden(shared);
      for (const conjuncts of alternativesOf(formula)) {
        const inner = this.body(conjuncts);
        const read = inner?.conditions.flatMap((each) =>
          each.kind === "premise" ? termsOf(each).flatMap(slotsOf) : [],
        );
        if (!inner || !shared.every((slot) => inner.bound.has(slot) && read!.includes(slot)))
          return false;
        this.add(absent, inner);
      }
    }
    if (absent) body.conditions.push(premise(new Structure(ABSENT, [absent])));
    return absent !== undefined;
  }

  /** The literal with a new variable for each argument that has arithmetic in it. */
  private withValues(literal: Structure, body: Body): Structure | undefined {
    const { functor: head, args } = atomOf(literal);
    if (!isPure(literal)) return undefined;
    if (!args.some(hasComputation)) return literal;
    if (
      !args
        .filter(hasComputation)
        .flatMap(slotsOf)
        .every((slot) => body.bound.has(slot))
    )
      return undefined;
    const plain = new Structure(
      head,
      args.map((each) => (hasComputation(each) ? this.valueOf(each, body) : each)),
    );
    return isNegative(literal) ? new Structure(NEGATION, [plain]) : plain;
  }

  private valueOf(expression: Term, body: Body): Term {
    const result = anonymous(this.variableCount++);
    this.note({ kind: "computation", procedure: VALUE, inputs: [expression], result }, body);
    return result;
  }

  private note(condition: Condition, { conditions, bound }: Body): void {
    conditions.push(condition);
    for (const slot of termsOf(condition).flatMap(slotsOf)) bound.add(slot);
  }

  private hidden(slots: readonly number[]): Structure {
    const name = `${this.name} ${++this.hiddenCount}`;
    return new Structure(functor(name, slots.length, INTERNAL), slots.map(anonymous));
  }
}
