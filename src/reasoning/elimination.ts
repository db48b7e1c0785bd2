/* What follows from a believed formula, as rules: the elimination rules of the SNePS 2.8 manual, and the policies. */
import { ProgramError } from "../kernel/diagnostic.js";
import { subsets } from "../kernel/sets.js";
import type { Span } from "../kernel/source.js";
import {
  ALL,
  andor,
  boundBy,
  boundsOf,
  denial,
  elementsOf,
  ENTAILS,
  EXISTS,
  INTERNAL,
  isAtomic,
  isConnective,
  isPlural,
  isSet,
  membersOf,
  NEXISTS,
  NONDERIVABLE,
  pluralOf,
  predication,
  substitute,
  THRESH,
  UNSTATED,
} from "../logic/formula.js";
import { listOf } from "../logic/list.js";
import { atomOf, NEGATION } from "../logic/literal.js";
import { TermMap } from "../logic/term-map.js";
import { atom, functor, hasFunctor, isStructure, Structure, type Term } from "../logic/term.js";
import { anonymous, mapVariables, variablesOf } from "../logic/variables.js";
import { conditionsFor, premisesOf, Slots, withLocalsClosed } from "./conditions.js";
import { ANY_GOAL } from "./engine/engine.js";
import {
  type Condition,
  type Pair,
  type Procedure,
  type Quorum,
  type Rule,
  rule,
  slotsOf,
  termsOf,
} from "./engine/rule.js";
import { introductions } from "./introduction.js";
import { IFDO, WHENDO, WHENEVERDO } from "./transformers.js";

/** The head of a look: the act, and what it is to find out. */
const LOOK = functor("look", 2, INTERNAL);

/** Up to so many ways of having enough formulas hold get a rule each. With more, the formulas are counted. */
const FEW_WAYS = 4;
const MOST_WAYS = 10_000;
const MOST_CONDITIONS = 1_100_000;

/** Gives a name that is the agent's alone, for an individual or a hidden predicate. */
type Namer = (stem: string) => string;

/** Gives the members of a set. */
export const MEMBERSHIP: Procedure = { values: ([set]) => elementsOf(set!) };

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

export function rulesOf(source: Structure, span: Span | undefined, namer: Namer): Rule[] {
  const eliminator = new Eliminator(source, span, namer);
  if (isPlural(source)) eliminator.reduce(source);
  eliminator.eliminate(source, { conditions: [], scopes: [] });
  return eliminator.rules;
}

function isDeniedExistential({ functor: head, args }: Structure): boolean {
  return head === NEGATION && hasFunctor(args[0], EXISTS);
}

function isPolicy({ functor: { name, arity } }: Structure): boolean {
  return arity === 2 && [IFDO, WHENDO, WHENEVERDO].some((each) => each.name === name);
}

/** What it takes to reach a part of the formula. */
interface Route {
  readonly conditions: readonly Condition[];
  /** The variables of each quantifier on the way. */
  readonly scopes: readonly (readonly Term[])[];
}

/** The alternative ways in which at least so many of some formulas can hold, leaving out those at some places. */
type Counter = (needed: number, except?: readonly number[]) => Condition[][];

class Eliminator {
  readonly rules: Rule[] = [];
  private readonly slots = new Slots();
  private size = 0;

  constructor(
    private readonly source: Structure,
    private readonly span: Span | undefined,
    private readonly namer: Namer,
  ) {}

  /** What is said of sets is said of each choice of their members. */
  reduce({ functor: head, args }: Structure): void {
    const members = args.map((each) => (isSet(each) ? this.slots.fresh("member") : each));
    const conditions = args.flatMap((each, at): Condition[] =>
      isSet(each)
        ? [{ kind: "computation", procedure: MEMBERSHIP, inputs: [each], result: members[at]! }]
        : [],
    );
    this.add({ conditions, scopes: [] }, predication(atom(head.name), members), "both ways");
  }

  eliminate(formula: Structure, route: Route): void {
    const { functor: head, args } = formula;
    const bounds = boundsOf(formula);
    if (bounds) this.eliminateAndor(...bounds, route);
    else if (head === THRESH)
      this.eliminateThresh(args[0] as number, args[1] as number, membersOf(args[2]), route);
    else if (head === ENTAILS)
      this.concludeIf(
        this.counter(membersOf(args[1]), route)(args[0] as number),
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
      for (const consequent of consequents) {
        const own = withLocalsClosed(conditions, [consequent, ...premisesOf(route.conditions)]);
        this.conclude(consequent, { ...route, conditions: [...route.conditions, ...own] });
      }
    }
  }

  private conclude(formula: Term, route: Route): void {
    const isConditional = route.conditions.length > 0;
    // A rule that concludes whatever it is given may conclude a rule, so all its conclusions are needed.
    const isUnrestricted = !isStructure(formula) && isConditional;
    const serves = isUnrestricted
      ? [ANY_GOAL, formula]
      : isPlural(formula)
        ? this.partsOf(formula)
        : [formula];
    const isGeneral = !isConditional && slotsOf(formula).length > 0;
    this.add(route, formula, isGeneral ? "backward" : "both ways", serves);
    if (isStructure(formula)) this.eliminate(formula, route);
  }

  /** An operand that is written twice counts twice. */
  private eliminateAndor(
    least: number,
    most: number,
    operands: readonly Term[],
    route: Route,
  ): void {
    const [held, denied] = [
      this.counter(operands, route),
      this.counter(operands.map(denial), route),
    ];
    for (const [operand, places] of placesOf(operands)) {
      const repeats = places.length - 1;
      if (most < operands.length)
        this.concludeIf(held(most - repeats, places), [denial(operand)], route);
      if (least > 0)
        this.concludeIf(denied(operands.length - least - repeats, places), [operand], route);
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
    const [held, denied] = [
      this.counter(operands, route),
      this.counter(operands.map(denial), route),
    ];
    for (const [at, operand] of operands.entries()) {
      const given = (heldCount: number, deniedCount: number): Condition[][] =>
        held(heldCount, [at]).flatMap((one) =>
          denied(deniedCount, [at]).map((other) => [...one, ...other]),
        );
      if (slack >= 0) this.concludeIf(given(least, slack), [operand], route);
      if (least > 0) this.concludeIf(given(least - 1, slack + 1), [denial(operand)], route);
    }
  }

  private counter(formulas: readonly Term[], { scopes }: Route): Counter {
    const group = slotsOf(formulas[0] ?? 0);
    const areAlike = formulas.every((each) => slotsOf(each).join() === group.join());
    let tally: ((member: Term) => Structure) | undefined;
    return (needed, except = []) => {
      if (needed <= 0) return [[]];
      const count = formulas.length - except.length;
      // Each way has `needed` conditions, and each operand of a connective has ways of its own.
      const isFew = count <= FEW_WAYS || (except.length === 0 && (needed === 1 || needed >= count));
      if (isFew || !areAlike) {
        const ways = subsets(
          formulas.filter((_, at) => !except.includes(at)),
          needed,
          MOST_WAYS + 1,
        );
        if (ways.length > MOST_WAYS)
          throw new ProgramError(
            "this rule counts too many formulas that have different variables",
          );
        return ways.map((way) => way.flatMap((each) => conditionsFor(each, this.slots)));
      }
      tally ??= this.tally(
        group,
        formulas.map((each, at) => [at, conditionsFor(each, this.slots)]),
        scopes,
      );
      return [[this.quorum(tally, needed, except)]];
    };
  }

  /** Defines a hidden predicate that holds of a group and each of its members whose conditions are met. */
  private tally(
    group: readonly number[],
    members: readonly (readonly [Term, readonly Condition[]])[],
    scopes: Route["scopes"],
  ): (member: Term) => Structure {
    const predicate = functor(this.namer("member"), group.length + 1, INTERNAL);
    const literal = (member: Term): Structure =>
      new Structure(predicate, [...group.map(anonymous), member]);
    for (const [member, conditions] of members)
      this.add({ conditions, scopes }, literal(member), "both ways");
    return literal;
  }

  private quorum(
    tally: (member: Term) => Structure,
    needed: number,
    except: readonly Term[],
  ): Quorum {
    return { kind: "quorum", term: tally(this.slots.fresh("member")), needed, except };
  }

  private instantiate(formula: Structure, route: Route): void {
    const {
      variables,
      parts: [body],
    } = this.slots.open(formula, [formula.args[1]!]);
    const inner = { ...route, scopes: [...route.scopes, variables] };
    if (!isStructure(body) || !isConnective(body)) return this.conclude(body!, inner);
    // An instance of a rule is believed only if it is asked for.
    this.add(inner, body, "backward");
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
        predication(
          atom(this.namer(`some-${(each as Structure).functor.name.toLowerCase()}`)),
          free,
        ),
      ]),
    );
    this.conclude(substitute(formula.args[1]!, values), route);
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
    const inner = { ...route, scopes: [...route.scopes, own.variables, other.variables] };
    const given = (needed: number, formulaOfOthers: Term): Condition[][] => {
      if (needed <= 0) return [own.range];
      const conditions = [...other.range, ...conditionsFor(formulaOfOthers, this.slots)];
      const tally = this.tally(slotsOf(formula), [[other.member, conditions]], inner.scopes);
      return [[...own.range, this.quorum(tally, needed, [own.member])]];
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
      const conditions = [...route.conditions, ...conditionsFor(proposition, this.slots)];
      this.add({ ...route, conditions }, policy, "reaction");
    }
  }

  /** The places that neither the act nor a condition mentions are the ones that the act is to fill. */
  private addLook(proposition: Term, act: Term, route: Route): void {
    const fixed = new Set([act, ...premisesOf(route.conditions)].flatMap(slotsOf));
    const copies = new Map<number, Term>();
    const known = mapVariables(proposition, (each) => {
      if (!fixed.has(each.slot) && !copies.has(each.slot))
        copies.set(each.slot, this.slots.fresh(each.name));
      return copies.get(each.slot) ?? each;
    });
    this.add(route, new Structure(LOOK, [act, known]), "look", [proposition, denial(proposition)]);
  }

  /** Patterns for every proposition that this one could be reduced to. */
  private partsOf({ functor: head, args }: Structure): Structure[] {
    const loose = args.map((each) => (isSet(each) ? this.slots.fresh("_") : each));
    return [functor(head.name, head.arity), pluralOf(head)].map(
      (each) => new Structure(each, loose),
    );
  }

  private add(
    { conditions, scopes }: Route,
    head: Term,
    use: Rule["use"],
    serves: readonly Term[] = [head],
  ): void {
    const { source, span } = this;
    this.size += 1 + conditions.length;
    if (this.size > MOST_CONDITIONS)
      throw new ProgramError("this rule has too many parts to be used", {
        span,
        fix: "Split it into smaller rules.",
      });
    const premises = premisesOf(conditions);
    const mentioned = new Set([head, ...serves, ...conditions.flatMap(termsOf)].flatMap(slotsOf));
    const apart = apartWithin(
      scopes,
      use === "both ways" ? [...premises, head] : premises,
      mentioned,
    );
    this.rules.push(rule({ head, conditions, apart, use, serves, source, span }));
    for (const each of premises)
      if (hasFunctor(each, NONDERIVABLE) && hasFunctor(each.args[0], EXISTS))
        this.rules.push(...introductions(each.args[0]));
  }
}

/** The unique variable binding rule: variables differ if one quantifier binds them, or if one proposition holds them. */
function apartWithin(
  scopes: Route["scopes"],
  formulas: readonly Term[],
  mentioned: ReadonlySet<number>,
): Pair[] {
  const quantified = new Set(scopes.flat().flatMap(slotsOf));
  const propositions =
    scopes.length > 1 ? formulas.filter((each) => isStructure(each) && isAtomic(atomOf(each))) : [];
  const groups = [...scopes.map((scope) => scope.flatMap(slotsOf)), ...propositions.map(slotsOf)];
  const pairs = new Map<string, Pair>();
  for (const group of groups) {
    const slots = group.filter((slot) => quantified.has(slot) && mentioned.has(slot));
    for (const [at, one] of slots.entries())
      for (const other of slots.slice(0, at))
        pairs.set(`${other} ${one}`, [anonymous(other), anonymous(one)]);
  }
  return [...pairs.values()];
}

function placesOf(terms: readonly Term[]): [Term, number[]][] {
  const places = new TermMap<number[]>();
  for (const [at, each] of terms.entries()) places.set(each, [...(places.get(each) ?? []), at]);
  return places.keys().map((each) => [each, places.get(each)!]);
}
