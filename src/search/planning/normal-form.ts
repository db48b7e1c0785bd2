/*
 * A model in which every condition is a conjunction. Each disjunction, each negation of more than a literal, and each
 * predicate that rules define becomes a derived predicate, with an axiom for each way in which it can hold (Helmert 2009).
 * A condition is read from left to right, as a query would solve it, so a variable that has no value yet is local to a negation.
 */
import { INTERNAL } from "../../logic/formula.js";
import { type Conjunct, FAIL, type Goal, type Test, type View } from "../../logic/goal.js";
import { listOf } from "../../logic/list.js";
import { atomOf, predicateOf, withArguments } from "../../logic/literal.js";
import { functor, type Functor, isStructure, Structure, type Term } from "../../logic/term.js";
import { anonymous, hasComputation } from "../../logic/variables.js";
import { type Computation, type Pair, slotsOf } from "../../reasoning/engine/rule.js";
import { Constraint, VALUE } from "../../reasoning/implication.js";
import { type Definition, type Effect, type Model, type Schema, Ungroundable } from "./model.js";

export interface Conjunction {
  /** In written order. */
  readonly atoms: Structure[];
  readonly negated: Structure[];
  /** Atoms that only narrow which instances are needed. They are no part of the ground condition. */
  readonly guards: Structure[];
  readonly computations: Computation[];
  readonly apart: Pair[];
}

export interface NormalRule extends Conjunction {
  readonly head: Structure;
}

interface NormalEffect extends NormalRule {
  readonly isAdded: boolean;
}

export interface NormalAction extends NormalRule {
  readonly effects: readonly NormalEffect[];
  readonly costs: readonly Term[];
}

/** Its atoms have predicates of their own, which are hidden from the rule engine's store. */
export interface NormalTask {
  /** One for each schema. Its head is as the schema has it. */
  readonly actions: readonly NormalAction[];
  readonly axioms: readonly NormalRule[];
  /** A derived atom. */
  readonly goal: Structure;
  /** For each predicate that stands for one of the model's, a literal of that. */
  readonly originals: ReadonlyMap<Functor, Structure>;
  /** The predicates that hold facts, as against those that axioms derive. */
  readonly basic: readonly Functor[];
}

/** Throws `Ungroundable`. */
export function normalForm(model: Model): NormalTask {
  return new Normaliser(model).normalise();
}

/** Whether actions or axioms can make numbers or terms that no fact has, of which there may be no end. */
export function makesValues({ actions, axioms }: NormalTask): boolean {
  const rules = [...axioms, ...actions.flatMap((each) => [each, ...each.effects])];
  const added = actions.flatMap(({ effects }) => effects.filter(({ isAdded }) => isAdded));
  return (
    rules.some(({ computations }) => computations.some(({ result }) => result !== 0)) ||
    [...axioms, ...added].some(({ head }) =>
      head.args.some((each) => isStructure(each) && !each.ground),
    )
  );
}

/** The facts that hold at the start, as atoms of the task. */
export function initialFacts(
  { basic, originals }: NormalTask,
  model: Pick<Model, "factsOf">,
): Structure[] {
  return basic.flatMap((predicate) =>
    model
      .factsOf(originals.get(predicate)!)
      .map((each) => new Structure(predicate, atomOf(each).args)),
  );
}

/** The literal of the model that an atom of the task stands for, if any. */
export function originalOf(
  { functor, args }: Structure,
  { originals }: NormalTask,
): Structure | undefined {
  return originals.has(functor) ? withArguments(originals.get(functor)!, args) : undefined;
}

/** A conjunction that is being put together, inside those that lead to it. */
class Context {
  readonly conjunction: Conjunction = {
    atoms: [],
    negated: [],
    guards: [],
    computations: [],
    apart: [],
  };
  readonly bound: Set<number>;
  /** The variables that only some alternatives of a disjunction have given values. */
  readonly doubtful: Set<number>;

  constructor(
    /** Hands out variables that the rule does not have. */
    readonly slots: { count: number },
    readonly outer?: Context,
  ) {
    this.bound = new Set(outer?.bound);
    this.doubtful = new Set(outer?.doubtful);
  }

  knows(term: Term): boolean {
    return slotsOf(term).every((slot) => this.bound.has(slot));
  }

  bind(term: Term): void {
    for (const slot of slotsOf(term)) this.bound.add(slot);
  }

  /** All that has given variables their values so far. */
  sources(): Pick<Conjunction, "guards" | "computations"> {
    const { atoms, guards, computations } = this.conjunction;
    const outer = this.outer?.sources();
    return {
      guards: [...(outer?.guards ?? []), ...guards, ...atoms],
      computations: [...(outer?.computations ?? []), ...computations],
    };
  }
}

class Normaliser {
  private readonly axioms: NormalRule[] = [];
  private readonly originals = new Map<Functor, Structure>();
  private readonly basic = new Map<Functor, Functor>();
  private readonly definitions = new Map<Functor, readonly Definition[]>();
  /** By predicate, and by which arguments are given: the derived predicate, and the one that holds those arguments. */
  private readonly calls = new Map<Functor, Map<string, readonly [Functor, Functor]>>();

  private hiddenCount = 0;

  constructor(private readonly model: Model) {}

  normalise(): NormalTask {
    const { model, axioms, originals } = this;
    const actions = model.schemas.map((each) => this.action(each));
    const goal = this.hidden("goal", 0).atom!;
    const context = this.meet(model.goal, new Context({ count: model.goalVariableCount }));
    axioms.push({ ...context.conjunction, head: goal });
    return { actions, axioms, goal, originals, basic: [...this.basic.values()] };
  }

  private action({ head, variableCount, condition, effects, costs }: Schema): NormalAction {
    const context = this.meet(condition, new Context({ count: variableCount }));
    return {
      ...context.conjunction,
      head: new Structure(head.functor, this.groundValues(head.args, context)),
      costs: this.groundValues(costs, context),
      effects: effects.map((each) => this.effect(each, context)),
    };
  }

  private effect({ literal, isAdded, condition }: Effect, action: Context): NormalEffect {
    const context = condition.length > 0 ? this.meet(condition, within(action)) : action;
    const head = this.basicAtom(literal, this.values(atomOf(literal).args, context));
    const own = context === action ? within(action) : context;
    if (!own.knows(head)) {
      if (isAdded || this.definitionsOf(literal).length > 0) throw unbound();
      own.conjunction.atoms.push(head);
    }
    return { ...own.conjunction, head, isAdded };
  }

  private meet(goal: Goal, context: Context): Context {
    for (const conjunct of goal) {
      if (mentionedBy([conjunct]).some((slot) => context.doubtful.has(slot))) throw unbound();
      if (conjunct.kind === "match") this.meetLiteral(conjunct.literal, context);
      else if (conjunct.kind === "test") this.meetTest(conjunct, context);
      else if (conjunct.kind === "not") this.meetNegation(conjunct.goal, context);
      else if (conjunct.kind === "any") this.meetAny(conjunct.alternatives, context);
      else throw new Ungroundable("a condition has no written form");
    }
    return context;
  }

  private meetLiteral(literal: Structure, context: Context): void {
    const atom = this.atomFor(literal, context);
    context.conjunction.atoms.push(atom);
    context.bind(atom);
  }

  private meetTest(test: Test, context: Context): void {
    const { conjunction, bound, slots } = context;
    if (test === FAIL) return void conjunction.atoms.push(this.hidden("false", 0).atom!);
    const form = test.form as Structure;
    const kind = test.origin?.kindOf?.(form);
    if (kind === undefined) throw new Ungroundable("a test may read or change anything");
    if (kind === "literal") return this.meetLiteral(form, context);
    if (kind === "difference" && context.knows(form))
      return void conjunction.apart.push([form.args[0]!, form.args[1]!]);
    const given = slotsOf(form).filter((slot) => bound.has(slot));
    const found = slotsOf(form).flatMap((slot) => (bound.has(slot) ? [] : anonymous(slot)));
    const result = found.length > 1 ? listOf(found) : (found[0] ?? 0);
    const procedure = new GroundConstraint([test], slots.count, given, result);
    const inputs = given.map(anonymous);
    conjunction.computations.push({ kind: "computation", procedure, inputs, result });
    context.bind(result);
  }

  private meetNegation(goal: Goal, context: Context): void {
    const [only] = goal;
    if (goal.length === 1 && only?.kind === "match" && context.knows(only.literal))
      return void context.conjunction.negated.push(this.atomFor(only.literal, context));
    const inputs = mentionedBy(goal).filter((slot) => context.bound.has(slot));
    const alternatives = goal.length === 1 && only?.kind === "any" ? only.alternatives : [goal];
    const met = alternatives.map((each) => this.meet(each, within(context)));
    context.conjunction.negated.push(this.derive(inputs, met, context));
  }

  private meetAny(alternatives: readonly Goal[], context: Context): void {
    if (alternatives.length === 1) return void this.meet(alternatives[0]!, context);
    const met = alternatives.map((each) => this.meet(each, within(context)));
    const mentioned = [...new Set(alternatives.flatMap(mentionedBy))];
    const shared = mentioned.filter((slot) => met.every(({ bound }) => bound.has(slot)));
    const atom = this.derive(shared, met, context);
    context.conjunction.atoms.push(atom);
    context.bind(atom);
    for (const slot of mentioned)
      if (
        !shared.includes(slot) &&
        met.some((each) => each.bound.has(slot) || each.doubtful.has(slot))
      )
        context.doubtful.add(slot);
  }

  /** A new derived atom of these variables, which holds where any of the alternatives does. */
  private derive(
    slots: readonly number[],
    alternatives: readonly Context[],
    outer: Context,
  ): Structure {
    const head = new Structure(this.hidden("condition", slots.length), slots.map(anonymous));
    const inputs = slots.filter((slot) => outer.bound.has(slot));
    for (const { conjunction } of alternatives) {
      guard(conjunction, inputs, outer);
      this.axioms.push({ ...conjunction, head });
    }
    return head;
  }

  private atomFor(literal: Structure, context: Context): Structure {
    if (literal.annotations) throw new Ungroundable("a condition asks for annotations");
    const args = this.values(atomOf(literal).args, context);
    const definitions = this.definitionsOf(literal);
    if (definitions.length === 0) return this.basicAtom(literal, args);
    const needsArguments = definitions.some((each) => !each.isRangeRestricted);
    const given = [...args.keys()].filter((at) => needsArguments && context.knows(args[at]!));
    const [derived, asked] = this.call(literal, given);
    if (given.length > 0) {
      const head = new Structure(asked, pick(args, given));
      this.axioms.push({ ...new Context(context.slots).conjunction, ...context.sources(), head });
    }
    return new Structure(derived, args);
  }

  /** A clause may need the arguments that it is called with, so its axioms are guarded by those: a magic set. */
  private call(literal: Structure, given: readonly number[]): readonly [Functor, Functor] {
    const predicate = predicateOf(literal);
    const modes = this.calls.get(predicate) ?? new Map<string, readonly [Functor, Functor]>();
    if (modes.has(given.join())) return modes.get(given.join())!;
    const { name, arity } = predicate;
    const [derived, asked] = [this.hidden(name, arity), this.hidden("asked", given.length)];
    this.calls.set(predicate, modes.set(given.join(), [derived, asked]));
    this.originals.set(derived, literal);
    const fact = this.basicAtom(
      literal,
      Array.from({ length: arity }, (_, at) => anonymous(at)),
    );
    const { conjunction } = new Context({ count: arity });
    this.axioms.push({ ...conjunction, atoms: [fact], head: new Structure(derived, fact.args) });
    for (const { head, variableCount, body } of this.definitionsOf(literal)) {
      const context = new Context({ count: variableCount });
      const { args } = atomOf(head);
      const question = new Structure(asked, pick(args, given));
      if (hasComputation(question)) throw new Ungroundable("a rule computes what it is given");
      if (given.length > 0) context.conjunction.guards.push(question);
      context.bind(question);
      const values = this.groundValues(args, this.meet(body, context));
      this.axioms.push({ ...context.conjunction, head: new Structure(derived, values) });
    }
    return [derived, asked];
  }

  private hidden(name: string, arity: number): Functor {
    return functor(`${name} ${this.hiddenCount++}`, arity, INTERNAL);
  }

  private definitionsOf(literal: Structure): readonly Definition[] {
    const predicate = predicateOf(literal);
    if (!this.definitions.has(predicate))
      this.definitions.set(predicate, this.model.definitionsOf(literal));
    return this.definitions.get(predicate)!;
  }

  private basicAtom(literal: Structure, args: readonly Term[]): Structure {
    const predicate = predicateOf(literal);
    if (!this.basic.has(predicate)) {
      this.basic.set(predicate, this.hidden(predicate.name, args.length));
      this.originals.set(this.basic.get(predicate)!, literal);
    }
    return new Structure(this.basic.get(predicate)!, args);
  }

  /** The terms, with a new variable for each that has arithmetic in it. */
  private values(terms: readonly Term[], context: Context): Term[] {
    return terms.map((term) => {
      if (isStructure(term) && term.annotations) throw new Ungroundable("a term has annotations");
      if (!hasComputation(term)) return term;
      if (!context.knows(term)) throw unbound();
      const result = anonymous(context.slots.count++);
      const computation = {
        kind: "computation",
        procedure: VALUE,
        inputs: [term],
        result,
      } as const;
      context.conjunction.computations.push(computation);
      context.bind(result);
      return result;
    });
  }

  private groundValues(terms: readonly Term[], context: Context): Term[] {
    if (!terms.every((each) => context.knows(each))) throw unbound();
    return this.values(terms, context);
  }
}

const MOST_SOLUTIONS = 50_000;

/** A test that must give each of its variables a value, and not in too many ways. */
export class GroundConstraint extends Constraint {
  override values(inputs: readonly Term[], view: View): Term[] {
    const values = super.values(inputs, view, MOST_SOLUTIONS);
    if (values.length === MOST_SOLUTIONS) throw new Ungroundable("a test has too many solutions");
    if (values.some((each) => typeof each === "object" && !each.ground)) throw unbound();
    return values;
  }
}

/**
 * Gives an axiom what its context says about the variables that it takes from there. Atoms about those alone
 * narrow it for nothing. More is taken only for a variable that would otherwise have no values.
 */
function guard(conjunction: Conjunction, inputs: readonly number[], outer: Context): void {
  const { atoms, guards, computations } = conjunction;
  const sources = outer.sources();
  const isAboutInputs = (atom: Structure): boolean =>
    !atom.ground && slotsOf(atom).every((slot) => inputs.includes(slot));
  guards.push(...sources.guards.filter(isAboutInputs));
  for (const slot of inputs) {
    const hasSlot = (atom: Structure): boolean => slotsOf(atom).includes(slot);
    if (atoms.some(hasSlot) || guards.some(hasSlot)) continue;
    const source = sources.guards.find(hasSlot);
    guards.push(...(source ? [source] : sources.guards));
    if (!source) return void computations.push(...sources.computations);
  }
}

function within(context: Context): Context {
  return new Context(context.slots, context);
}

/** The slots of the variables in a goal. */
export function mentionedBy(goal: Goal): number[] {
  const inConjunct = (each: Conjunct): readonly number[] => {
    if (each.kind === "match") return slotsOf(each.literal);
    if (each.kind === "not") return mentionedBy(each.goal);
    if (each.kind === "any") return each.alternatives.flatMap(mentionedBy);
    return slotsOf((each.kind === "test" ? each.form : each.pattern) ?? 0);
  };
  return [...new Set(goal.flatMap(inConjunct))];
}

function pick(terms: readonly Term[], places: readonly number[]): Term[] {
  return places.map((at) => terms[at]!);
}

function unbound(): Ungroundable {
  return new Ungroundable("a variable may be left without a value");
}
