/* What the calls of an action tell of its parameters: their names, their types, and which are results. */
import { MINUS, OPERATORS, isLiteral, RELATIONS } from "../../languages/agentspeak/forms.js";
import { isList } from "../../logic/list.js";
import { toPlain } from "../../logic/plain.js";
import { isStructure, isVariable, type Structure, type Term } from "../../logic/term.js";
import type { Item } from "../../program/program.js";
import { quoted, type Scope } from "./typescript.js";

export interface Parameter {
  readonly name: string;
  /** In TypeScript. */
  readonly type: string;
  /** Whether some calls have fewer arguments. */
  readonly isOptional: boolean;
  /** How many of the calls have a variable here that nothing before it has bound. */
  readonly unboundIn: "none" | "some" | "all";
}

const ANYTHING = "Plain";
/** More names than this in one place are taken for any string. */
const MOST_NAMES = 6;

/** The structures that a variable of one clause is an argument of, in written order, each with its position. */
type Places = (readonly [holder: Structure, at: number])[];

export class Parameters {
  private readonly placesIn = new WeakMap<Structure, Map<number, Places>>();
  /** The types that the programs are seen to have in each place of each predicate. */
  private readonly known = new Map<string, Set<string>>();

  constructor(items: readonly Item[]) {
    for (const { form } of items) this.read(form);
  }

  /** `numbers` are the positions that the Java takes for numbers, which settles those that the calls leave open. */
  of(calls: readonly Structure[], scope: Scope, numbers: readonly number[] = []): Parameter[] {
    const count = calls.reduce((most, { args }) => Math.max(most, args.length), 0);
    return Array.from({ length: count }, (_, at) => {
      const having = calls.filter(({ args }) => args.length > at);
      const type = unionOf(having.flatMap((call) => this.typesAt(call, at)));
      const unbound = having.filter((call) => this.placesOf(call, at)?.[0]![0] === call).length;
      return {
        name: scope.declare(nameAmong(having.map(({ args }) => args[at]!)) ?? `argument${at + 1}`),
        type: type === ANYTHING && numbers.includes(at) ? "number" : type,
        isOptional: having.length < calls.length,
        unboundIn: unbound === 0 ? "none" : unbound < having.length ? "some" : "all",
      };
    });
  }

  private read(form: Structure): void {
    const places = new Map<number, Places>();
    const open: [Term, Structure, number][] = [];
    const enter = (holder: Structure): void => {
      this.placesIn.set(holder, places);
      const parts = [...holder.args, ...(holder.annotations?.items ?? [])];
      for (let at = parts.length - 1; at >= 0; at--) open.push([parts[at]!, holder, at]);
    };
    for (enter(form); open.length > 0;) {
      const [term, holder, at] = open.pop()!;
      if (isVariable(term)) {
        if (!places.has(term.slot)) places.set(term.slot, []);
        places.get(term.slot)!.push([holder, at]);
      } else this.note(holder, at, typeOf(term));
      if (isStructure(term)) enter(term);
    }
    for (const each of places.values())
      if (each.some(([holder]) => isNumeric(holder)))
        for (const [holder, at] of each) this.note(holder, at, "number");
  }

  private note(holder: Structure, at: number, type: string): void {
    if (!isLiteral(holder) || holder.functor.name.startsWith(".")) return;
    const place = placeName(holder, at);
    this.known.set(place, (this.known.get(place) ?? new Set()).add(type));
  }

  /** Undefined if the argument is not a variable. */
  private placesOf(call: Structure, at: number): Places | undefined {
    const argument = call.args[at]!;
    return isVariable(argument) ? this.placesIn.get(call)?.get(argument.slot) : undefined;
  }

  /** A variable is a number if arithmetic is done on it, and otherwise whatever the programs have where it is bound. */
  private typesAt(call: Structure, at: number): string[] {
    const places = this.placesOf(call, at);
    if (!places) return [typeOf(call.args[at]!)];
    if (places.some(([holder]) => isNumeric(holder))) return ["number"];
    const [holder, position] = places[0]!;
    const types = holder === call ? undefined : this.known.get(placeName(holder, position));
    // The names that a program has written need not be all that come there.
    return [...(types ?? [ANYTHING])].map((each) => (each.startsWith('"') ? "string" : each));
  }
}

function placeName({ functor: { name, arity } }: Structure, at: number): string {
  return `${name}/${arity}/${at}`;
}

function isArithmetic(term: Term): boolean {
  if (!isStructure(term)) return typeof term === "number";
  const { functor } = term;
  const isMathematical = functor.isComputed && functor.name.startsWith("math.");
  return OPERATORS.get(functor.name) === functor || functor === MINUS || isMathematical;
}

/** Whether the variables among its arguments must be numbers. Some of the `math` functions take lists. */
function isNumeric(holder: Structure): boolean {
  const { functor, args } = holder;
  if (RELATIONS.get(functor.name) === functor) return args.some(isArithmetic);
  return isArithmetic(holder) && !functor.name.startsWith("math.");
}

function typeOf(term: Term): string {
  if (isArithmetic(term)) return "number";
  if (isList(term)) return "readonly Plain[]";
  if (isVariable(term) || (isStructure(term) && !isLiteral(term))) return ANYTHING;
  if (isStructure(term) && (term.args.length > 0 || term.annotations)) return "PlainStructure";
  const value = toPlain(term);
  if (typeof value === "string") return typeof term === "string" ? "string" : quoted(value);
  return typeof value === "boolean" ? "boolean" : ANYTHING;
}

function unionOf(types: readonly string[]): string {
  const all = [...new Set(types)];
  const [names, others] = [true, false].map((wanted) =>
    all.filter((each) => each.startsWith('"') === wanted),
  ) as [string[], string[]];
  if (others.includes(ANYTHING)) return ANYTHING;
  const isAnyString = others.includes("string") || names.length > MOST_NAMES;
  return [...new Set(isAnyString ? ["string", ...others] : [...names, ...others])].join(" | ");
}

/** That of the variable which is there most often. */
function nameAmong(args: readonly Term[]): string | undefined {
  const counts = new Map<string, number>();
  for (const each of args)
    if (isVariable(each) && !each.name.startsWith("_"))
      counts.set(each.name, (counts.get(each.name) ?? 0) + 1);
  const [name] = [...counts].sort(([, one], [, other]) => other - one)[0] ?? [];
  return name?.replace(/^\p{Lu}+(?![\p{Ll}])|^\p{Lu}/u, (capitals) => capitals.toLowerCase());
}
