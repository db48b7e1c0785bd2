/*
 * An action or a goal in the form in which prohibitions read it. Whatever the outside could not tell apart must not
 * be told apart here, or a plan could get round a prohibition by spelling its action in another way.
 */
import { bare } from "../../logic/annotations.js";
import { EMPTY_LIST, listOf, PAIR, splitList } from "../../logic/list.js";
import { charactersOf } from "../../logic/names.js";
import { fieldsOf, OBJECT, objectOf } from "../../logic/object.js";
import {
  atom,
  hasFunctor,
  isGround,
  isStructure,
  isText,
  isVariable,
  spellingOf,
  Structure,
  type Term,
  text,
} from "../../logic/term.js";

const NULL = atom("null");
const KEYWORDS: readonly Term[] = [NULL, atom("true"), atom("false"), EMPTY_LIST];

export interface Deed {
  readonly name: string;
  /** A tool has one, which is the object that it is sent. */
  readonly args: readonly Term[];
  /** For a tool: the names of its parameters, in order. */
  readonly parameters: readonly string[] | undefined;
}

/** The package that a leading full stop stands for. */
const LIBRARY = "jason.stdlib.";

/** An environment is given an action's name without its namespace. */
export function nameOfDeed({ functor }: Structure): string {
  const name = charactersOf(functor.name);
  return name.startsWith(LIBRARY) ? name.slice(LIBRARY.length - 1) : name;
}

export function deedOf(term: Structure, parameters?: readonly string[]): Deed {
  const args = parameters ? [toolArguments(term, parameters).input] : term.args.map(asData);
  return { name: nameOfDeed(term), args, parameters };
}

/** A tool is called with an object, or with its parameters in order. A last argument may then take the result. */
export function toolArguments(
  { args }: Structure,
  parameters: readonly string[],
): { input: Term; result: Term | undefined } {
  const first = args.length > 0 ? asData(args[0]!) : undefined;
  if (hasFunctor(first, OBJECT)) return { input: first, result: args[1] };
  const hasResult = args.length > parameters.length || !isGround(args.at(-1) ?? 0);
  const given = args.slice(0, Math.min(parameters.length, args.length - Number(hasResult)));
  const input = objectOf(new Map(given.map((each, at) => [parameters[at]!, asData(each)])));
  return { input, result: hasResult ? args.at(-1) : undefined };
}

/** Names and strings become texts, which equal both. A term that needs no change is returned itself. */
function asData(term: Term): Term {
  if (typeof term === "string") return text(term);
  if (!isStructure(term) || isText(term) || KEYWORDS.includes(term)) return term;
  if (term.annotations) return asData(bare(term));
  const spelling = spellingOf(term);
  if (spelling !== undefined) return text(spelling);
  const contents = term.functor.contents();
  if (contents !== undefined) return asData(contents);
  if (term.functor === PAIR) {
    const { items, tail } = splitList(term);
    const data = items.map(asData);
    return areSame(data, items) ? term : listOf(data, tail);
  }
  // An object's keys stay strings.
  const args = term.args.map((each, at) =>
    term.functor === OBJECT && at === 0 ? each : asData(each),
  );
  return areSame(args, term.args) ? term : new Structure(term.functor, args);
}

function areSame(one: readonly Term[], other: readonly Term[]): boolean {
  return one.every((each, at) => each === other[at]);
}

/** A part of a pattern that is not an object, with the argument that it is in and the keys that lead to it from there. */
export interface Leaf {
  readonly argument: number;
  readonly keys: readonly string[];
  readonly pattern: Term;
}

/** A head, or the action that a rule asks about, taken apart for matching. An object in it matches one that has more fields. */
export class DeedPattern {
  readonly leaves: readonly Leaf[];
  /** Whether it names a tool's parameters by their order. */
  private readonly isByOrder: boolean;
  /** The latest that were found to have all its keys. */
  private fittingParameters: readonly string[] | undefined = undefined;

  /** With `isWhole`, a variable in the first place stands for all of a tool's arguments. */
  constructor({ args }: Structure, isWhole = false) {
    this.isByOrder = !isWhole && !hasFunctor(args[0], OBJECT);
    this.leaves = args.flatMap((each, argument) => leavesOf(each, argument, []));
  }

  /** What a leaf is to unify with. It is undefined if the deed has too few arguments. */
  valueFor({ argument, keys, pattern }: Leaf, { args, parameters }: Deed): Term | undefined {
    let value =
      parameters && this.isByOrder ? fieldOf(args[0]!, parameters[argument]) : args[argument];
    for (let at = 0; at < keys.length && value !== undefined; at++)
      value = isVariable(value) ? undefined : fieldOf(value, keys[at]);
    return value === undefined || isVariable(pattern) ? value : shaped(value, pattern);
  }

  /** The first of its keys that is none of a tool's parameters. A tool that names none takes any. */
  strayKey(parameters: readonly string[]): string | undefined {
    if (parameters.length === 0 || parameters === this.fittingParameters) return undefined;
    const stray = this.leaves.find(
      ({ argument, keys }) => argument === 0 && keys.length > 0 && !parameters.includes(keys[0]!),
    );
    if (!stray) this.fittingParameters = parameters;
    return stray?.keys[0];
  }
}

function leavesOf(pattern: Term, argument: number, keys: readonly string[]): Leaf[] {
  const fields = fieldsOf(pattern);
  if (!fields) return [{ argument, keys, pattern }];
  return [...fields].flatMap(([key, each]) => leavesOf(each, argument, [...keys, key]));
}

/** For objects inside a list or a structure: the value with only those fields that the pattern's have. A field that it lacks is null. */
function shaped(value: Term, pattern: Term): Term {
  if (!isStructure(pattern) || pattern.args.length === 0 || isVariable(value)) return value;
  if (pattern.functor === OBJECT) {
    const [keys, wanted] = pattern.args as [Term, Term];
    const patterns = splitList(wanted).items;
    const values = splitList(keys).items.map((key, at) =>
      shaped(fieldOf(value, key as string)!, patterns[at]!),
    );
    return new Structure(OBJECT, [keys, listOf(values)]);
  }
  if (!hasFunctor(value, pattern.functor)) return value;
  const args = value.args.map((each, at) => shaped(each, pattern.args[at]!));
  return new Structure(value.functor, args);
}

function fieldOf(object: Term, key: string | undefined): Term | undefined {
  if (key === undefined) return undefined;
  if (!hasFunctor(object, OBJECT)) return NULL;
  let [keys, values] = object.args as [Structure, Structure];
  for (; keys !== EMPTY_LIST && keys.args[0] !== key; keys = keys.args[1] as Structure)
    values = values.args[1] as Structure;
  return keys === EMPTY_LIST ? NULL : values.args[0];
}
