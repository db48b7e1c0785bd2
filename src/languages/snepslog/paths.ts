/*
 * Path inference, by translation to rules. An arc is only a place in a term, so following one is
 * unification, and is done here once. A repeated or a forbidden path gets a hidden predicate.
 */
import { nearest, plural, ProgramError } from "../../kernel/diagnostic.js";
import { Bindings } from "../../logic/bindings.js";
import { elementsOf, INTERNAL, isPlural, pluralOf, predication } from "../../logic/formula.js";
import { TermSet } from "../../logic/term-map.js";
import {
  atom,
  equal,
  functor,
  isGround,
  isStructure,
  Structure,
  type Term,
} from "../../logic/term.js";
import { Slots } from "../../reasoning/conditions.js";
import { MEMBERSHIP } from "../../reasoning/elimination.js";
import type { Engine } from "../../reasoning/engine/engine.js";
import {
  ABSENT,
  type Condition,
  type Pair,
  premise,
  type Procedure,
  type Rule,
  rule,
} from "../../reasoning/engine/rule.js";
import { slotCount } from "../../logic/variables.js";
import * as check from "../lisp/checks.js";
import { brief } from "../lisp/printer.js";
import { toTerm } from "../lisp/terms.js";
import { Cons, isNamed, isSymbol, toList, type Value } from "../lisp/values.js";
import { type Vocabulary } from "./vocabulary.js";

/** A predicate's slots. The first is the arc to the predicate itself, if it has one. */
export interface CaseFrame {
  readonly name: string;
  readonly slots: readonly (string | undefined)[];
  readonly gloss: string | undefined;
}

/** `exception` compares lengths, and a cycle has paths of every length. */
const LONGEST_MEASURED = 200;
const MOST_WAYS = 1000;

/** How many parts each operator takes. */
const OPERATORS: ReadonlyMap<string, number | "any"> = new Map(
  Object.entries<number | "any">({
    compose: "any",
    or: "any",
    and: "any",
    converse: 1,
    kstar: 1,
    kplus: 1,
    not: 1,
    "irreflexive-restrict": 1,
    "relative-complement": 2,
    exception: 2,
    "domain-restrict": 2,
    "range-restrict": 2,
  }),
);
const FORBIDDING = ["not", "relative-complement", "exception"];

/** One way along a path is a list of these. */
type Leg =
  | { readonly kind: "same" | "different"; readonly terms: readonly [Term, Term] }
  /** From a proposition, by one of its parts, to that part or, if that is a set, to one of its members. */
  | { readonly kind: "arc"; readonly terms: readonly [node: Term, part: Term, end: Term] }
  | {
      readonly kind: "believed" | "original" | "mentioned" | "underivable" | "length";
      readonly terms: readonly [Term];
    }
  /** For `total`, the first term is the sum of the others. For `within`, it is at least that sum. */
  | { readonly kind: "total" | "within"; readonly terms: readonly Term[] };

type Way = readonly Leg[];

/** What paths run through. */
interface Network {
  /** The hypothesis that stands behind the rules for paths. */
  readonly source: Structure;
  readonly engine: Engine;
  readonly vocabulary: Vocabulary;
}

export class PathCompiler {
  private readonly rules: Rule[] = [];
  /** By predicate, for each argument: the hidden literal that holds where its path leads from a proposition. */
  private readonly reaches = new Map<string, (Structure["functor"] | undefined)[]>();
  private readonly slots = new Slots();
  private helperCount = 0;

  constructor(
    private readonly frames: readonly CaseFrame[],
    private readonly network: Network,
  ) {}

  get source(): Structure {
    return this.network.source;
  }

  /** A proposition about sets holds if the paths lead to all their members from one proposition. */
  rulesForSets(goal: Structure): Rule[] {
    const reaches = isPlural(goal) ? this.reaches.get(goal.functor.name) : undefined;
    if (
      reaches?.length !== goal.args.length + 1 ||
      goal.args.every((each) => elementsOf(each).length === 1)
    )
      return [];
    const node = new Slots(slotCount(goal)).fresh("node");
    const ends = [atom(goal.functor.name), ...goal.args].map(elementsOf);
    const conditions = reaches.flatMap((hidden, at) =>
      hidden ? ends[at]!.map((end) => premise(new Structure(hidden, [node, end]))) : [],
    );
    const apart = ends.flatMap((members) =>
      members.flatMap((one, at) =>
        members
          .slice(0, at)
          .flatMap((other): Pair[] => (isGround(one) && isGround(other) ? [] : [[one, other]])),
      ),
    );
    return [rule({ head: goal, conditions, apart, use: "backward", source: this.source })];
  }

  /** A proposition holds if the paths for its slots lead to its arguments from one that is believed. */
  compile(paths: ReadonlyMap<string, Value>): Rule[] {
    for (const { name, slots } of this.frames.filter((frame) =>
      frame.slots.some((each) => each && paths.has(each)),
    )) {
      const node = this.slots.fresh("node");
      const ends = slots.map((_, at) => (at === 0 ? atom(name) : this.slots.fresh("end")));
      const ways = slots.map((slot, at) =>
        slot ? this.follow(paths.get(slot) ?? atom(slot), node, ends[at]!, false) : [[]],
      );
      // To set out again from one of a path's own conclusions would get round what it forbids.
      const forbids = slots.some((slot) => slot && isForbidding(paths.get(slot)));
      const kinds = forbids ? (["believed", "original"] as const) : (["believed"] as const);
      const start = kinds.map((kind): Leg => ({ kind, terms: [node] }));
      this.define(predication(atom(name), ends.slice(1)), product([[start], ...ways]), "both ways");
      const reaches = slots.map((slot) => {
        if (!slot) return undefined;
        const end = this.slots.fresh("end");
        const head = this.helper()(node, end);
        this.define(
          head,
          product([[start], this.follow(paths.get(slot) ?? atom(slot), node, end, false)]),
          "backward",
          node,
        );
        return head.functor;
      });
      this.reaches.set(name, reaches);
    }
    for (const path of paths.values())
      this.follow(path, this.slots.fresh("from"), this.slots.fresh("to"), false);
    return this.rules.splice(0);
  }

  private follow(path: Value, from: Term, to: Term, isMeasured: boolean): Way[] {
    if (isSymbol(path)) return this.arc(path.functor.name, from, to);
    const [head, ...parts] = check.items(path);
    const [first = null, second = null] = parts;
    const along = (part: Value, start = from, end = to): Way[] =>
      this.follow(part, start, end, isMeasured);
    const and = (...legs: Leg[]): Way[] => along(first).map((way) => [...way, ...legs]);
    const operator = isSymbol(head) ? head.functor.name : "";
    this.checkOperator(operator, parts.length);
    switch (operator) {
      case "compose":
        return this.compose(parts, from, to, isMeasured);
      case "converse":
        return along(first, to, from);
      case "or":
        return parts.flatMap((each) => along(each));
      case "and":
        return product(parts.map((each) => along(each)));
      case "kstar":
        return [[{ kind: "same", terms: [from, to] }], this.repeated(first, from, to, isMeasured)];
      case "kplus":
        return [this.repeated(first, from, to, isMeasured)];
      case "irreflexive-restrict":
        return and({ kind: "different", terms: [from, to] });
      case "not":
        return [[this.forbidden(first, from, to)]];
      case "relative-complement":
        return and(this.forbidden(second, from, to));
      case "exception": {
        const length = this.slots.fresh("length");
        const rival = this.forbidden(second, from, to, length);
        return this.follow(first, from, to, true).map((way) => [
          ...way,
          { kind: "total", terms: [length, ...lengthsOf(way)] },
          rival,
        ]);
      }
      case "domain-restrict":
        return product([this.restriction(first, from), along(second)]);
      case "range-restrict":
        return product([along(first), this.restriction(second, to)]);
      default:
        if (head === undefined) throw new ProgramError(`${brief(path)} is not a path`);
        return this.compose([head, ...parts], from, to, isMeasured);
    }
  }

  /** A list that begins with an arc is a `compose`, so only a likely misspelling is refused. */
  private checkOperator(name: string, count: number): void {
    const wanted = OPERATORS.get(name);
    if (typeof wanted === "number" && wanted !== count)
      throw new ProgramError(`${name} takes ${plural(wanted, "argument")}, not ${count}`);
    if (wanted || this.frames.some(({ slots }) => slots.includes(name.replace(/-$/, "")))) return;
    const guess = nearest(name, OPERATORS.keys());
    if (guess)
      throw new ProgramError(`there is no path operator ${name}`, {
        fix: `Did you mean ${guess}?`,
      });
  }

  private arc(name: string, from: Term, to: Term): Way[] {
    if (name === "!")
      return [
        [
          { kind: "same", terms: [from, to] },
          { kind: "believed", terms: [from] },
        ],
      ];
    if (name.endsWith("-"))
      return this.arc(name.slice(0, -1), to, from).map((way) => [
        ...way,
        { kind: "mentioned", terms: [to] },
      ]);
    return this.frames.flatMap((frame): Way[] => {
      const at = frame.slots.indexOf(name);
      const parts = frame.slots.map((_, place) =>
        place === 0 ? atom(frame.name) : this.slots.fresh("part"),
      );
      const node = predication(parts[0]!, parts.slice(1));
      return at < 0
        ? []
        : [
            [
              { kind: "same", terms: [from, node] },
              { kind: "arc", terms: [node, parts[at]!, to] },
              { kind: "length", terms: [1] },
            ],
          ];
    });
  }

  private compose(parts: readonly Value[], from: Term, to: Term, isMeasured: boolean): Way[] {
    if (parts.length === 0) return [[{ kind: "same", terms: [from, to] }]];
    const stops = [from, ...parts.slice(1).map(() => this.slots.fresh("stop")), to];
    return product(
      parts.map((each, at) => this.follow(each, stops[at]!, stops[at + 1]!, isMeasured)),
    );
  }

  private restriction(pair: Value, from: Term): Way[] {
    const parts = check.items(pair);
    return this.follow(toList(parts.slice(0, -1)), from, toTerm(parts.at(-1) ?? null), false);
  }

  private repeated(path: Value, from: Term, to: Term, isMeasured: boolean): Way {
    const [start, middle, end, total, rest, own] = [
      "from",
      "stop",
      "to",
      "length",
      "length",
      "length",
    ].map((name) => this.slots.fresh(name)) as [Term, Term, Term, Term, Term, Term];
    const helper = this.helper();
    const reaches = (one: Term, other: Term, length: Term): Structure =>
      helper(one, other, ...(isMeasured ? [length] : []));
    const measured = (way: Way): Way =>
      isMeasured ? [...way, { kind: "total", terms: [total, ...lengthsOf(way)] }] : way;
    const onward: Way = [
      { kind: "believed", terms: [reaches(middle, end, rest)] },
      { kind: "length", terms: [rest] },
    ];
    const ways = [
      ...this.follow(path, start, end, isMeasured),
      ...product([this.follow(path, start, middle, isMeasured), [onward]]),
    ];
    this.define(reaches(start, end, total), ways.map(measured), "both ways");
    return [
      { kind: "believed", terms: [reaches(from, to, own)] },
      { kind: "length", terms: [own] },
    ];
  }

  /** The leg that holds if there is no such path or, given a length, none that is so short. */
  private forbidden(path: Value, from: Term, to: Term, length?: Term): Leg {
    const [start, end, most] = ["from", "to", "length"].map((name) => this.slots.fresh(name)) as [
      Term,
      Term,
      Term,
    ];
    const helper = this.helper();
    const ways = this.follow(path, start, end, length !== undefined);
    this.define(
      helper(start, end, most),
      length === undefined
        ? ways
        : ways.map((way) => [...way, { kind: "within", terms: [most, ...lengthsOf(way)] }]),
      "backward",
    );
    return { kind: "underivable", terms: [helper(from, to, length ?? 0)] };
  }

  private helper(): (...args: Term[]) => Structure {
    const name = `path ${this.source.args[0] as number} ${++this.helperCount}`;
    return (...args) => new Structure(functor(name, args.length, INTERNAL), args);
  }

  /** `whole` is a proposition that is to be taken with its sets, even if each is passed through only once. */
  private define(head: Structure, ways: readonly Way[], use: Rule["use"], whole?: Term): void {
    for (const way of ways) {
      const bindings = new Bindings(this.slots.count);
      if (
        !way.every(({ kind, terms }) => kind !== "same" || bindings.unify(terms[0], 0, terms[1], 0))
      )
        continue;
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
      for (const plurals of product<Term>(choices))
        this.addRule(bindings.instance(head), legs, plurals, use);
    }
  }

  /** `plurals` are the propositions on the way that are taken to have sets among their parts. */
  private addRule(
    head: Structure,
    legs: readonly { kind: Leg["kind"]; terms: readonly Term[] }[],
    plurals: readonly Term[],
    use: Rule["use"],
  ): void {
    const bindings = new Bindings(this.slots.count);
    const hasSets = (node: Term): boolean => plurals.some((each) => equal(each, node));
    const isPlain = ({ kind, terms }: (typeof legs)[number]): boolean =>
      kind === "arc" && !hasSets(terms[0]!);
    if (!legs.filter(isPlain).every(({ terms }) => bindings.unify(terms[1]!, 0, terms[2]!, 0)))
      return;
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
      return this.conditionsFor(leg.kind, first, others);
    });
    this.rules.push(
      rule({
        head: new Structure(head.functor, head.args.map(value)),
        conditions,
        use,
        source: this.source,
      }),
    );
  }

  private conditionsFor(
    kind: Exclude<Leg["kind"], "believed">,
    first: Term,
    others: readonly Term[],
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
    const procedure = new PathProcedure(kind, this.network);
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
}

/** A leg of a path that is worked out, and rests on no belief. One that only tests has the value 0 if it is passed. */
export class PathProcedure implements Procedure {
  readonly isVolatile: boolean;

  constructor(
    private readonly leg: "original" | "different" | "total" | "within" | "mentioned",
    private readonly network: Network,
  ) {
    this.isVolatile = leg === "original";
  }

  values(inputs: readonly Term[]): readonly Term[] {
    const [first, ...others] = inputs as [Term, ...Term[]];
    const sum = (terms: readonly Term[]): number =>
      terms.reduce((total: number, each) => total + Number(each), 0);
    const { vocabulary } = this.network;
    switch (this.leg) {
      case "original":
        return this.isOriginal(first) ? [0] : [];
      case "different":
        return equal(first, others[0]!) ? [] : [0];
      case "total":
        return sum(inputs) <= LONGEST_MEASURED ? [sum(inputs)] : [];
      case "within":
        return sum(others) <= Number(first) ? [0] : [];
      case "mentioned":
        return !isGround(first) ? vocabulary.all() : vocabulary.rankOf(first) > 0 ? [first] : [];
    }
  }

  /** Whether it is believed for some reason other than a path. */
  private isOriginal(node: Term): boolean {
    const { engine, source } = this.network;
    const predicate = isStructure(node) && node.ground ? engine.tables.for(node) : undefined;
    const row = predicate?.rowOf(node as Structure) ?? -1;
    if (row < 0 || predicate!.heightOf(row) === 0) return true;
    return engine.base.someDerivation(
      [predicate!, row],
      () => true,
      (each) => each.source !== source,
    );
  }
}

function isForbidding(path: Value | undefined): boolean {
  if (!(path instanceof Cons)) return false;
  const { car, cdr } = path;
  return FORBIDDING.some((name) => isNamed(car, name)) || isForbidding(car) || isForbidding(cdr);
}

function lengthsOf(way: Way): Term[] {
  return way.flatMap(({ kind, terms }) => (kind === "length" ? terms : []));
}

/** Each way of taking one from every list. */
function product<Item = Leg>(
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
