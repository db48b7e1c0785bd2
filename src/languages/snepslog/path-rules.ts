// The rules that conclude something wherever one way along a path can be followed.
import { ProgramError } from "../../kernel/diagnostic.js";
import { Bindings } from "../../logic/bindings.js";
import { pluralOf } from "../../logic/formula.js";
import { TermSet } from "../../logic/term-map.js";
import { equal, isGround, isStructure, Structure, type Term } from "../../logic/term.js";
import { MEMBERSHIP } from "../../reasoning/elimination.js";
import { ABSENT, type Condition, premise, type Rule, rule } from "../../reasoning/engine/rule.js";
import { type Network, PathProcedure } from "./path-procedure.js";

const MOST_WAYS = 1000;

/** One way along a path is a list of these. */
export type Leg =
  | { readonly kind: "same" | "different"; readonly terms: readonly [Term, Term] }
  /** From a proposition, by one of its parts, to that part or, if that is a set, to one of its members. */
  | { readonly kind: "arc"; readonly terms: readonly [node: Term, part: Term, end: Term] }
  | {
      readonly kind: "believed" | "original" | "mentioned" | "underivable" | "length";
      readonly terms: readonly [Term];
    }
  /** For `total`, the first term is the sum of the others. For `within`, it is at least that sum. */
  | { readonly kind: "total" | "within"; readonly terms: readonly Term[] };

export type Way = readonly Leg[];

/** What the rules for a way are to conclude, and how they are used. */
interface Definition {
  readonly head: Structure;
  readonly use: Rule["use"];
  /** A proposition that is to be taken with its sets, even if each is passed through only once. */
  readonly whole: Term | undefined;
  readonly variableCount: number;
  readonly network: Network;
}

/** One rule for each choice of the propositions on the way that have sets among their parts. */
export function rulesForWay(way: Way, definition: Definition): Rule[] {
  const { head, whole, variableCount } = definition;
  const bindings = new Bindings(variableCount);
  if (!way.every(({ kind, terms }) => kind !== "same" || bindings.unify(terms[0], 0, terms[1], 0)))
    return [];
  const legs = way.map(({ kind, terms }) => ({
    kind,
    terms: terms.map((each) => bindings.resolve(each)),
  }));
  const arcs = legs.flatMap(({ kind, terms }) =>
    kind === "arc" ? [terms as [Term, Term, Term]] : [],
  );
  // What is believed of a set is believed of each member, so the set matters only to a way that visits two.
  const mayHaveSets = (node: Term): boolean =>
    (whole !== undefined && equal(node, bindings.resolve(whole))) ||
    arcs.some(
      ([own, part, end]) =>
        equal(own, node) &&
        !isGround(part) &&
        arcs.some((other) => equal(other[1], part) && !equal(other[2], end)),
    );
  const nodes = legs.flatMap(({ kind, terms: [node] }) =>
    kind === "believed" && isStructure(node) && mayHaveSets(node) ? [node] : [],
  );
  const choices = new TermSet(nodes).keys().map((node) => [[], [node]]);
  const instance = { ...definition, head: bindings.instance(head) };
  return product<Term>(choices).flatMap((plurals) => ruleForLegs(legs, plurals, instance) ?? []);
}

/** `plurals` are the propositions on the way that are taken to have sets among their parts. */
function ruleForLegs(
  legs: readonly { kind: Leg["kind"]; terms: readonly Term[] }[],
  plurals: readonly Term[],
  { head, use, variableCount, network }: Definition,
): Rule | undefined {
  const bindings = new Bindings(variableCount);
  const hasSets = (node: Term): boolean => plurals.some((each) => equal(each, node));
  const isPlain = ({ kind, terms }: (typeof legs)[number]): boolean =>
    kind === "arc" && !hasSets(terms[0]!);
  if (!legs.filter(isPlain).every(({ terms }) => bindings.unify(terms[1]!, 0, terms[2]!, 0)))
    return undefined;
  const value = (term: Term): Term => {
    const resolved = bindings.resolve(term) as Structure;
    return hasSets(term) ? new Structure(pluralOf(resolved.functor), resolved.args) : resolved;
  };
  const isBelieved = (term: Term): boolean =>
    legs.some(({ kind, terms }) => kind === "believed" && equal(value(terms[0]!), value(term)));
  const conditions = legs.flatMap((leg): Condition[] => {
    const [first, ...others] = leg.terms.map(value) as [Term, ...Term[]];
    if (isPlain(leg) || (leg.kind === "mentioned" && isBelieved(leg.terms[0]!))) return [];
    if (leg.kind === "believed")
      return [{ kind: "premise", term: first, bindsSets: hasSets(leg.terms[0]!) }];
    return conditionsFor(leg.kind, first, others, network);
  });
  return rule({
    head: new Structure(head.functor, head.args.map(value)),
    conditions,
    use,
    source: network.source,
  });
}

function conditionsFor(
  kind: Exclude<Leg["kind"], "believed">,
  first: Term,
  others: readonly Term[],
  network: Network,
): Condition[] {
  if (kind === "underivable") return [premise(new Structure(ABSENT, [first]))];
  if (kind === "arc")
    return [
      { kind: "computation", procedure: MEMBERSHIP, inputs: [others[0]!], result: others[1]! },
    ];
  if (
    kind === "same" ||
    kind === "length" ||
    (kind === "mentioned" && (!isStructure(first) || isGround(first)))
  )
    return [];
  const procedure = new PathProcedure(kind, network);
  const result = kind === "total" || kind === "mentioned" ? first : 0;
  return [
    {
      kind: "computation",
      procedure,
      inputs: kind === "total" ? others : [first, ...others],
      result,
    },
  ];
}

/** Each way of taking one from every list. */
export function product<Item = Leg>(
  lists: readonly (readonly (readonly Item[])[])[],
): (readonly Item[])[] {
  return lists.reduce(
    (ways: (readonly Item[])[], choices) => {
      if (ways.length * choices.length > MOST_WAYS)
        throw new ProgramError(`this path can be followed in more than ${MOST_WAYS} ways`);
      return ways.flatMap((way) => choices.map((choice) => [...way, ...choice]));
    },
    [[]],
  );
}
