/*
 * How a world says what it looks like: `*looks*` and `*picture*`, which hold property lists. They are data, and no
 * function of the world's is called, so looking at a run cannot change it and the original can load the same file.
 */
import { ASSUMED } from "../../beliefs/belief.js";
import { BeliefStore } from "../../beliefs/store.js";
import { type Diagnostic, locating, ProgramError } from "../../kernel/diagnostic.js";
import type { Look, Mark } from "../../kernel/picture.js";
import {
  atom,
  isStructure,
  isVariable,
  type Structure,
  structure,
  type Term,
} from "../../logic/term.js";
import { instances } from "../../reasoning/solve.js";
import * as check from "../lisp/checks.js";
import type { Machine } from "../lisp/machine.js";
import { brief, displayed } from "../lisp/printer.js";
import { toTerm, toValue } from "../lisp/terms.js";
import { Cons, isKeyword, isSymbol, spanOf, unwrapped, type Value } from "../lisp/values.js";
import { isVariableName, Variables } from "./vocabulary.js";

type Properties = ReadonlyMap<string, Value>;
/** The value of each `?variable`, by its name. */
type Match = ReadonlyMap<string, Term>;

const LISTS = ["marks", "nodes", "edges", "lines", "legend"];
/** The fields whose values are words of Conatus's, which Lisp writes in either case. */
const WORDS = ["kind", "shape", "role", "color"];
const MOST_MATCHES = 100_000;
const ARITHMETIC = new Map<string, (numbers: number[]) => number>([
  ["+", (numbers) => numbers.reduce((sum, each) => sum + each, 0)],
  ["*", (numbers) => numbers.reduce((product, each) => product * each, 1)],
  [
    "-",
    ([first = NaN, ...rest]) => (rest.length > 0 ? rest.reduce((a, b) => a - b, first) : -first),
  ],
  [
    "/",
    ([first = NaN, ...rest]) => (rest.length > 0 ? rest.reduce((a, b) => a / b, first) : 1 / first),
  ],
  ["floor", ([value = NaN, divisor = 1]) => Math.floor(value / divisor)],
  ["mod", ([value = NaN, divisor = NaN]) => value - divisor * Math.floor(value / divisor)],
]);

export class Depiction {
  private readonly looks: { readonly subject: Structure; readonly look: object }[];

  constructor(
    private readonly lisp: Machine,
    readonly facts: BeliefStore,
    readonly warn: (mistake: Diagnostic) => void,
  ) {
    const entries = this.reading("*looks*", (value) => check.items(value)) ?? [];
    this.looks = entries.flatMap(
      (entry) =>
        this.reading(
          "*looks*",
          () => {
            const [subject] = entry instanceof Cons ? [entry.car] : [];
            if (!isSymbol(subject))
              throw new ProgramError(`${brief(entry)} is not of the form (name :icon "x" ...)`);
            return { subject, look: this.fieldsOf(propertiesOf((entry as Cons).cdr), new Map()) };
          },
          entry,
        ) ?? [],
    );
  }

  /** What the entries for a thing's name, its type and whatever else is true of it say. Later ones prevail. */
  lookOf(thing: Term): Look & { readonly x?: number } {
    const applying = this.looks.filter(
      ({ subject }) => subject === thing || this.facts.has(structure(subject.functor.name, thing)),
    );
    return Object.assign({}, ...applying.map(({ look }) => look)) as Look;
  }

  /** The world's own picture, if it has one. An item with `:when` stands for one for each match among the literals. */
  picture(literals: readonly Structure[], markOf: (thing: Term) => Mark): object | undefined {
    return this.reading("*picture*", (value) => {
      const store = new BeliefStore();
      for (const literal of literals) store.add(literal, ASSUMED);
      const properties = propertiesOf(value);
      const itemsOf = (item: Value, list: string): object[] => {
        const given = propertiesOf(item);
        return matchesOf(check.items(given.get("when") ?? null), store).map((match) => {
          const thing =
            list !== "edges" && given.has("name") && this.valueOf(given.get("name")!, match);
          const mark: Mark = thing === false ? {} : markOf(toTerm(thing));
          const fields = this.fieldsOf(given, match);
          return {
            ...mark,
            ...fields,
            ...(list === "marks" && isSymbol(thing || null) && { name: mark.name }),
          };
        });
      };
      const lists = LISTS.filter((list) => properties.has(list)).map((list) => [
        list,
        check
          .items(properties.get(list)!)
          .flatMap((item) => locating(spanOf(item), () => itemsOf(item, list))),
      ]);
      return { ...this.fieldsOf(properties, new Map()), ...Object.fromEntries(lists) } as object;
    });
  }

  private fieldsOf(properties: Properties, match: Match): object {
    const plain = (field: string, given: Value): unknown => {
      if (field === "points")
        return check.items(given).map((pair) => check.items(pair).map((each) => plain("x", each)));
      const value = unwrapped(this.valueOf(given, match));
      if (field === "isDirected") return value !== null;
      if (value === null || typeof value === "number") return value;
      return WORDS.includes(field)
        ? displayed(value).replace(/^:/, "").toLowerCase()
        : displayed(value);
    };
    const fields = [...properties].filter(([field]) => field !== "when" && !LISTS.includes(field));
    return Object.fromEntries(fields.map(([field, value]) => [field, plain(field, value)]));
  }

  private valueOf(form: Value, match: Match): Value {
    if (isVariableName(form)) {
      if (match.has(form.functor.name)) return toValue(match.get(form.functor.name)!);
      throw new ProgramError(`${brief(form)} is in no pattern after :when`);
    }
    if (!(form instanceof Cons)) return form;
    const name = isSymbol(form.car) ? form.car.functor.name : "";
    if (name === "quote") return check.items(form.cdr)[0] ?? null;
    const args = check.items(form.cdr).map((each) => this.valueOf(each, match));
    const compute = ARITHMETIC.get(name);
    if (compute) return compute(args.map(check.number));
    if (name !== "get")
      throw new ProgramError(`${brief(form)} cannot be worked out`, {
        fix: `A picture can use ${[...ARITHMETIC.keys()].join(" ")} and get. Put any other value in with a backquote.`,
      });
    const [symbol = null, property = null, otherwise = null] = args;
    return this.lisp.knownBinding(check.symbol(symbol))?.properties.get(property) ?? otherwise;
  }

  /** Reads a variable, if it has a value. A mistake in that, or in `part` of it, is only a warning. */
  private reading<Result>(
    name: string,
    read: (value: Value) => Result,
    part?: Value,
  ): Result | undefined {
    const { value = null, site } = this.lisp.knownBinding(atom(name)) ?? {};
    try {
      return value === null ? undefined : read(value);
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      const { diagnostic } = error.locate(spanOf(part) ?? spanOf(site));
      return void this.warn({
        ...diagnostic,
        message: `in ${name.toUpperCase()}, ${diagnostic.message}`,
      });
    }
  }
}

/** By the names that the fields have in JavaScript. */
function propertiesOf(list: Value): Properties {
  const items = check.items(list);
  const properties = new Map<string, Value>();
  for (let at = 0; at < items.length; at += 2) {
    const [key = null, value] = items.slice(at, at + 2);
    if (!isKeyword(key))
      throw new ProgramError(`${brief(key)} is where a keyword such as :color should be`);
    if (value === undefined) throw new ProgramError(`${brief(key)} has no value after it`);
    const name = displayed(key).replace(/^:/, "").toLowerCase();
    properties.set(name === "directed" ? "isDirected" : name, value);
  }
  return properties;
}

/** In the order of their values, so that a picture does not depend on the order in which facts came. */
function matchesOf(patterns: readonly Value[], store: BeliefStore): Match[] {
  let matches: Match[] = [new Map()];
  for (const form of patterns) {
    let count = 0;
    matches = matches.flatMap((match) => {
      const { lookUp } = new Variables();
      const pattern = toTerm(form, (symbol) => match.get(symbol.functor.name) ?? lookUp(symbol));
      if (!(form instanceof Cons) || !isStructure(pattern))
        throw new ProgramError(`${brief(form)} is not a pattern, as in :when ((is_at ?x ?place))`);
      const found = instances(pattern, store);
      if ((count += found.length) > MOST_MATCHES)
        throw new ProgramError(`the patterns after :when match more than ${MOST_MATCHES} times`);
      return found.map((fact) => extended(new Map(match), pattern, fact));
    });
  }
  const keyOf = (match: Match): string =>
    [...match.values()].map((each) => displayed(toValue(each))).join();
  return matches
    .map((match) => ({ match, key: keyOf(match) }))
    .sort((one, other) => (one.key < other.key ? -1 : 1))
    .map(({ match }) => match);
}

function extended(match: Map<string, Term>, pattern: Term, fact: Term): Match {
  if (isVariable(pattern)) match.set(pattern.name, fact);
  else if (isStructure(pattern) && isStructure(fact))
    pattern.args.forEach((each, at) => extended(match, each, fact.args[at]!));
  return match;
}
