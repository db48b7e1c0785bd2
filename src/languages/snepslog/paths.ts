/*
 * Path inference, by translation to transformers. An arc is only a place in a term, so following one is
 * unification, and is done here once. A repeated or a forbidden path gets a hidden predicate.
 */
import { type Belief, isInForce } from "../../beliefs/belief.js";
import type { BeliefStore } from "../../beliefs/store.js";
import { nearest, plural, ProgramError } from "../../kernel/diagnostic.js";
import { Bindings } from "../../logic/bindings.js";
import { INTERNAL, NONDERIVABLE, predication } from "../../logic/formula.js";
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
import {
  type Computation,
  type Condition,
  onDemand,
  premise,
  type Transformer,
} from "../../reasoning/transformer.js";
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
  readonly source: Belief;
  readonly beliefs: BeliefStore;
  readonly vocabulary: Vocabulary;
}

export class PathCompiler {
  readonly transformers: Transformer[] = [];
  private readonly slots = new Slots();
  private helperCount = 0;

  constructor(
    private readonly frames: readonly CaseFrame[],
    private readonly network: Network,
  ) {}

  /** A proposition holds if the paths for its slots lead to its arguments from one that is believed. */
  compile(paths: ReadonlyMap<string, Value>): Transformer[] {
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
      this.define(predication(atom(name), ends.slice(1)), product([[start], ...ways]));
    }
    for (const path of paths.values())
      this.follow(path, this.slots.fresh("from"), this.slots.fresh("to"), false);
    return this.transformers;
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
              { kind: "same", terms: [to, parts[at]!] },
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
    this.define(reaches(start, end, total), ways.map(measured));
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
    );
    return { kind: "underivable", terms: [helper(from, to, length ?? 0)] };
  }

  private helper(): (...args: Term[]) => Structure {
    const name = `path ${this.network.source.since} ${++this.helperCount}`;
    return (...args) => new Structure(functor(name, args.length, INTERNAL), args);
  }

  private define(head: Structure, ways: readonly Way[]): void {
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
      const isBelieved = (term: Term): boolean =>
        legs.some(({ kind, terms }) => kind === "believed" && equal(terms[0]!, term));
      const conditions = legs.flatMap(({ kind, terms }) =>
        kind === "mentioned" && isBelieved(terms[0]!) ? [] : this.conditionsFor(kind, terms),
      );
      this.transformers.push(
        onDemand(bindings.resolve(head), conditions, this.slots.count, this.network.source),
      );
    }
  }

  private conditionsFor(kind: Leg["kind"], [first, ...others]: readonly Term[]): Condition[] {
    if (kind === "believed") return [premise(first!)];
    if (kind === "underivable") return [premise(new Structure(NONDERIVABLE, [first!]))];
    const isMet =
      kind === "same" ||
      kind === "length" ||
      (kind === "mentioned" && (!isStructure(first) || isGround(first)));
    return isMet ? [] : [new PathComputation(kind, first!, others, this.network)];
  }
}

/** A leg of a path that is worked out, and rests on no belief. */
export class PathComputation implements Computation {
  readonly kind = "computation";

  constructor(
    private readonly leg: "original" | "different" | "total" | "within" | "mentioned",
    private readonly first: Term,
    private readonly others: readonly Term[],
    private readonly network: Network,
  ) {}

  /** A leg that only tests has the result 0, which is its one value if the test is passed. */
  get result(): Term {
    return this.leg === "total" || this.leg === "mentioned" ? this.first : 0;
  }

  values(bindings: Bindings): readonly Term[] {
    const { first, others } = this;
    const sum = (): number =>
      others.reduce((total: number, each) => total + Number(bindings.resolve(each)), 0);
    switch (this.leg) {
      case "original":
        return this.isOriginal(bindings.resolve(first)) ? [0] : [];
      case "different":
        return equal(bindings.resolve(first), bindings.resolve(others[0]!)) ? [] : [0];
      case "total":
        return sum() <= LONGEST_MEASURED ? [sum()] : [];
      case "within":
        return sum() <= Number(bindings.resolve(first)) ? [0] : [];
      case "mentioned":
        return this.network.vocabulary.all();
    }
  }

  /** Whether it is believed for some reason other than a path. */
  private isOriginal(node: Term): boolean {
    const belief = isStructure(node) && node.ground ? this.network.beliefs.find(node) : undefined;
    if (!belief || belief.depth === 0) return true;
    return belief.justifications!.some(
      (each) => isInForce(each) && !each.premises.includes(this.network.source),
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
function product(lists: readonly (readonly Way[])[]): Way[] {
  return lists.reduce(
    (ways: Way[], choices) => {
      if (ways.length * choices.length > MOST_WAYS)
        throw new ProgramError(`this path can be followed in more than ${MOST_WAYS} ways`);
      return ways.flatMap((way) => choices.map((choice) => [...way, ...choice]));
    },
    [[]],
  );
}
