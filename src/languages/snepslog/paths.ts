/*
 * Path inference, by translation to rules. An arc is only a place in a term, so following one is
 * unification, and is done here once. A repeated or a forbidden path gets a hidden predicate. This
 * file lists the ways along a path, and path-rules.ts makes the rules for each way.
 */
import { nearest, plural, ProgramError } from "../../kernel/diagnostic.js";
import { elementsOf, INTERNAL, isPlural, predication } from "../../logic/formula.js";
import { atom, functor, isGround, Structure, type Term } from "../../logic/term.js";
import { slotCount } from "../../logic/variables.js";
import { Slots } from "../../reasoning/conditions.js";
import { type Pair, premise, type Rule, rule } from "../../reasoning/engine/rule.js";
import * as check from "../lisp/checks.js";
import { brief } from "../lisp/printer.js";
import { toTerm } from "../lisp/terms.js";
import { Cons, isNamed, isSymbol, toList, type Value } from "../lisp/values.js";
import type { Network } from "./path-procedure.js";
import { type Leg, product, rulesForWay, type Way } from "./path-rules.js";

/** A predicate's slots. The first is the arc to the predicate itself, if it has one. */
export interface CaseFrame {
  readonly name: string;
  readonly slots: readonly (string | undefined)[];
  readonly gloss: string | undefined;
}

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

  private define(head: Structure, ways: readonly Way[], use: Rule["use"], whole?: Term): void {
    const definition = { head, use, whole, variableCount: this.slots.count, network: this.network };
    for (const way of ways) this.rules.push(...rulesForWay(way, definition));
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
