/* What all kinds of skeleton are made from. */
import { spanLocation } from "../../kernel/source.js";
import type { JavaClass } from "../../languages/agentspeak/java/outline.js";
import { print } from "../../languages/agentspeak/printer.js";
import type { Mention } from "../../languages/agentspeak/survey.js";
import { isStructure, type Structure, type Term } from "../../logic/term.js";
import type { Inventory, NamedClass } from "./inventory.js";
import type { JavaSources } from "./java-facts.js";
import type { Parameter, Parameters } from "./parameters.js";
import { comment } from "./typescript.js";

export interface Order {
  readonly named: NamedClass;
  /** Undefined if the project lacks the class's source. */
  readonly java: JavaClass | undefined;
  /** The name of the skeleton's file, without its folder. */
  readonly file: string;
  /** What its default export is to be called. */
  readonly identifier: string;
  readonly inventory: Inventory;
  readonly parameters: Parameters;
  readonly sources: JavaSources;
}

export interface Draft {
  /** Sentences for the top of the file. */
  readonly heading: readonly string[];
  readonly code: readonly string[];
  /** What it has, in a few words. */
  readonly summary: string;
}

export type Use = Pick<Mention, "span"> & { readonly term: Structure };

const LONGEST_EXAMPLE = 60;

/** A comment for each arity, with the first use that has it. */
export function examplesOf(uses: readonly Use[]): string[] {
  const firsts = new Map(uses.toReversed().map((each) => [each.term.args.length, each]));
  return [...firsts]
    .sort(([one], [other]) => one - other)
    .map(([arity, { term, span }]) => {
      const text = print(term);
      const short = text.length > LONGEST_EXAMPLE ? `${text.slice(0, LONGEST_EXAMPLE)}...` : text;
      const place = span && spanLocation(span).replace(/^.*[\\/]|:\d+$/g, "");
      return comment(`${term.functor.name}/${arity}, as in ${short}${place ? ` at ${place}` : ""}`);
    });
}

export function declarationOf({ name, type, isOptional }: Parameter): string {
  return `${name}${isOptional ? "?" : ""}: ${type}`;
}

/** A clause, and each structure within it, in written order. */
export function partsOf(form: Structure): Structure[] {
  const parts: Structure[] = [];
  for (const open: Term[] = [form]; open.length > 0;) {
    const term = open.pop()!;
    if (!isStructure(term)) continue;
    parts.push(term);
    for (const each of term.args.toReversed()) open.push(each);
  }
  return parts;
}

export function grouped<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item))!.push(item);
  }
  return groups;
}
