/*
 * What follows from a believed formula: the elimination rules of the SNePS 2.8 manual,
 * and the policies. A rule within a rule gives transformers of several stages.
 */
import type { Belief } from "../beliefs/belief.js";
import { ProgramError } from "../kernel/diagnostic.js";
import {
  ALL,
  andor,
  boundBy,
  boundsOf,
  denial,
  elementsOf,
  ENTAILS,
  EXISTS,
  isAtomic,
  isConnective,
  isPlural,
  isSet,
  membersOf,
  NEXISTS,
  pluralOf,
  predication,
  substitute,
  THRESH,
  UNSTATED,
} from "../logic/formula.js";
import { listOf } from "../logic/list.js";
import { atomOf, NEGATION } from "../logic/literal.js";
import { hasOpenPredicate } from "../logic/pattern-index.js";
import { atom, functor, hasFunctor, isStructure, Structure, type Term } from "../logic/term.js";
import { mapVariables, variablesOf } from "../logic/variables.js";
import {
  atLeast,
  conditionsFor,
  premisesOf,
  Slots,
  slotsOf,
  withLocalsClosed,
} from "./conditions.js";
import {
  type Condition,
  type Consequence,
  IFDO,
  Pattern,
  type Stage,
  type Transformer,
  WHENDO,
  WHENEVERDO,
} from "./transformer.js";

/** Each operand of a connective has the rest for its conditions, so their number grows as a square. */
const MOST_CONDITIONS = 1_100_000;

/** Names an individual that an existential says there is. */
type Witnesses = (variable: string) => string;

/** Whether believing it lets anything else be concluded or done. */
export function isRule(formula: Structure): boolean {
  return (
    isConnective(formula) ||
    isPlural(formula) ||
    isPolicy(formula) ||
    isDeniedExistential(formula) ||
    boundsOf(formula) !== undefined
  );
}

export function transformersOf(source: Belief, witnesses: Witnesses): Transformer[] {
  const eliminator = new Eliminator(source, witnesses);
  if (isPlural(source.literal)) eliminator.reduce(source.literal);
  eliminator.eliminate(source.literal, { stages: [], scopes: [] });
  return eliminator.finish();
}

function isDeniedExistential({ functor: head, args }: Structure): boolean {
  return head === NEGATION && hasFunctor(args[0], EXISTS);
}

function isPolicy({ functor: { name, arity } }: Structure): boolean {
  return arity === 2 && [IFDO, WHENDO, WHENEVERDO].some((each) => each.name === name);
}

/** What it takes to reach a part of the formula. */
interface Route {
  readonly stages: readonly Stage[];
  /** The variables of each quantifier on the way. */
  readonly scopes: readonly (readonly Term[])[];
}

class Eliminator {
  private readonly slots = new Slots();
  private readonly local: number[] = [];
  private size = 0;
  private readonly found: Omit<Transformer, "variableCount">[] = [];

  constructor(
    private readonly source: Belief,
    private readonly witnesses: Witnesses,
  ) {}

  finish(): Transformer[] {
    return this.found.map((each) => ({ ...each, variableCount: this.slots.count }));
  }

  reduce(whole: Structure): void {
    this.add({ stages: [], scopes: [] }, { kind: "reduction" }, this.partsOf(whole), []);
  }

  eliminate(formula: Structure, route: Route): void {
    const { functor: head, args } = formula;
    const bounds = boundsOf(formula);
    if (bounds) this.eliminateAndor(...bounds, route);
    else if (head === THRESH)
      this.eliminateThresh(args[0] as number, args[1] as number, membersOf(args[2]), route);
    else if (head === ENTAILS)
      this.concludeIf(
        atLeast(args[0] as number, membersOf(args[1]), this.slots),
        membersOf(args[2]),
        route,
      );
    else if (head === ALL) this.instantiate(formula, route);
    else if (head === EXISTS) this.witness(formula, route);
    else if (isDeniedExistential(formula)) this.denyEach(args[0] as Structure, route);
    else if (head === NEXISTS) this.eliminateNexists(formula, route);
    else if (isPolicy(formula)) this.adopt(formula, route);
  }

  private concludeIf(
    alternatives: readonly (readonly Condition[])[],
    consequents: readonly Term[],
    route: Route,
  ): void {
    for (const conditions of alternatives) {
      for (const consequent of consequents)
        this.conclude(
          consequent,
          withLocalsClosed(conditions, [consequent, ...inScope(route)]),
          route,
        );
    }
  }

  private conclude(formula: Term, conditions: readonly Condition[], route: Route): void {
    const pattern = new Pattern(formula);
    const stages = [...route.stages, { conditions, innerRule: undefined }];
    const mayBeRule = hasOpenPredicate(formula) || isPlural(formula);
    const heads = isPlural(formula) ? this.partsOf(formula) : [formula];
    this.add(
      { ...route, stages },
      { kind: "belief", formula: pattern, mayBeRule },
      heads,
      stages.flatMap((stage) => premisesOf(stage.conditions)),
      formula,
    );
    if (isStructure(formula))
      this.eliminate(formula, {
        ...route,
        stages: [...route.stages, { conditions, innerRule: pattern }],
      });
  }

  private eliminateAndor(
    least: number,
    most: number,
    operands: readonly Term[],
    route: Route,
  ): void {
    for (const [at, operand] of operands.entries()) {
      const others = least === operands.length || most === 0 ? [] : operands.toSpliced(at, 1);
      if (most < operands.length)
        this.concludeIf(atLeast(most, others, this.slots), [denial(operand)], route);
      if (least > 0)
        this.concludeIf(
          atLeast(operands.length - least, others.map(denial), this.slots),
          [operand],
          route,
        );
    }
  }

  /** Once one way out is closed and the other has no slack, the rest are fixed. */
  private eliminateThresh(
    least: number,
    most: number,
    operands: readonly Term[],
    route: Route,
  ): void {
    const slack = operands.length - most - 1;
    for (const [at, operand] of operands.entries()) {
      const others = operands.toSpliced(at, 1);
      const given = (held: number, denied: number): Condition[][] =>
        atLeast(held, others, this.slots).flatMap((one) =>
          atLeast(denied, others.map(denial), this.slots).map((other) => [...one, ...other]),
        );
      if (slack >= 0) this.concludeIf(given(least, slack), [operand], route);
      if (least > 0) this.concludeIf(given(least - 1, slack + 1), [denial(operand)], route);
    }
  }

  private instantiate(formula: Structure, route: Route): void {
    const {
      variables,
      parts: [body],
    } = this.slots.open(formula, [formula.args[1]!]);
    const inner = { ...route, scopes: [...route.scopes, variables] };
    if (!isStructure(body) || !isConnective(body)) return this.conclude(body!, [], inner);
    // An instance of a rule is believed only if it is asked for.
    const stages = [...route.stages, { conditions: [], innerRule: undefined }];
    this.add(
      { ...inner, stages },
      { kind: "belief", formula: new Pattern(body), mayBeRule: false },
      [body],
      [],
    );
    this.eliminate(body, inner);
  }

  private denyEach({ args: [variables, body] }: Structure, route: Route): void {
    this.instantiate(new Structure(ALL, [variables!, denial(body!)]), route);
  }

  /** Each instance of the enclosing universals has an individual of its own. */
  private witness(formula: Structure, route: Route): void {
    const free = variablesOf(formula).filter(
      (each, at, all) => all.findIndex(({ slot }) => slot === each.slot) === at,
    );
    const values = new Map(
      boundBy(formula).map((each) => [
        each,
        predication(atom(this.witnesses((each as Structure).functor.name)), free),
      ]),
    );
    this.conclude(substitute(formula.args[1]!, values), [], route);
  }

  private eliminateNexists(formula: Structure, route: Route): void {
    const [least, most, total] = formula.args.slice(3) as [number, number, number];
    const instance = (): { member: Term; range: Condition[]; scope: Term; variables: Term[] } => {
      const { variables, parts } = this.slots.open(formula, formula.args.slice(1, 3));
      const scope = membersOf(parts[1]);
      const range = membersOf(parts[0]).flatMap((each) => conditionsFor(each, this.slots));
      return {
        member: listOf(variables),
        range,
        scope: andor(scope.length, scope.length, scope),
        variables,
      };
    };
    const [own, other] = [instance(), instance()];
    this.local.push(...slotsOf(other.member));
    const inner = { ...route, scopes: [...route.scopes, own.variables, other.variables] };
    const given = (needed: number, formulaOfOthers: Term): Condition[][] => {
      const branches = [
        {
          conditions: [...other.range, ...conditionsFor(formulaOfOthers, this.slots)],
          member: other.member,
        },
      ];
      const quorum = {
        kind: "quorum",
        needed,
        branches,
        group: listOf(variablesOf(formula)),
        except: own.member,
      } as const;
      return [needed > 0 ? [...own.range, quorum] : own.range];
    };
    if (most !== UNSTATED) this.concludeIf(given(most, other.scope), [denial(own.scope)], inner);
    if (least > 0 && total !== UNSTATED)
      this.concludeIf(given(total - least, denial(other.scope)), [own.scope], inner);
  }

  private adopt(policy: Structure, route: Route): void {
    const [propositions, acts] = policy.args as [Term, Term];
    for (const proposition of elementsOf(propositions)) {
      if (policy.functor.name === IFDO.name) {
        for (const act of elementsOf(acts)) this.addLook(proposition, act, route);
        continue;
      }
      const conditions = conditionsFor(proposition, this.slots);
      const stages = [...route.stages, { conditions, innerRule: undefined }];
      this.add(
        { ...route, stages },
        { kind: "reaction", policy: new Pattern(policy) },
        [],
        stages.flatMap((stage) => premisesOf(stage.conditions)),
      );
    }
  }

  /** The places that neither the act nor a condition mentions are the ones that the act is to fill. */
  private addLook(proposition: Term, act: Term, route: Route): void {
    const fixed = new Set([act, ...inScope(route)].flatMap(slotsOf));
    const copies = new Map<number, Term>();
    const known = mapVariables(proposition, (each) => {
      if (!fixed.has(each.slot) && !copies.has(each.slot))
        copies.set(each.slot, this.slots.fresh(each.name));
      return copies.get(each.slot) ?? each;
    });
    this.add(
      route,
      { kind: "look", act: new Pattern(act), known: new Pattern(known) },
      [proposition, denial(proposition)],
      [],
    );
  }

  /** Patterns for every proposition that this one could be reduced to. */
  private partsOf({ functor: head, args }: Structure): Structure[] {
    const loose = args.map((each) => (isSet(each) ? this.slots.fresh("_") : each));
    return [functor(head.name, head.arity), pluralOf(head)].map(
      (each) => new Structure(each, loose),
    );
  }

  private add(
    { stages, scopes }: Route,
    consequence: Consequence,
    heads: readonly Term[],
    triggers: readonly Term[],
    formula?: Term,
  ): void {
    const { source, local } = this;
    this.size += 1 + triggers.length;
    if (this.size > MOST_CONDITIONS)
      throw new ProgramError("this rule has too many parts to be used", {
        span: source.span,
        fix: "Split it into smaller rules.",
      });
    // Variables differ if one quantifier binds them, or if one proposition holds them.
    const quantified = new Set(scopes.flat().flatMap(slotsOf));
    const propositions =
      scopes.length > 1
        ? [...triggers, formula ?? 0].filter((each) => isStructure(each) && isAtomic(atomOf(each)))
        : [];
    const groups = [
      ...scopes.map((scope) => scope.flatMap(slotsOf)),
      ...propositions.map((each) => slotsOf(each).filter((slot) => quantified.has(slot))),
    ];
    const distinct = [
      ...new Map(
        groups.filter(({ length }) => length > 1).map((group) => [group.join(), group]),
      ).values(),
    ];
    const patterns = (terms: readonly Term[]): Pattern[] => terms.map((each) => new Pattern(each));
    this.found.push({
      source,
      span: source.span,
      stages,
      consequence,
      heads: patterns(heads),
      triggers: patterns(triggers),
      distinct,
      local,
    });
  }
}

function inScope({ stages }: Route): Term[] {
  return stages.flatMap((stage) => premisesOf(stage.conditions));
}
