/*
 * Between terms and JavaScript's own values. A JavaScript string becomes a text and is never
 * parsed, so whatever it holds stays data. Any JSON value comes back equal to what went in, but for
 * the two shapes that stand for a string and a structure; `json` takes even those as they are.
 */
import { describeThrown } from "../kernel/diagnostic.js";
import { annotationsOf, inNamespace, withAnnotations } from "./annotations.js";
import { EMPTY_LIST, isList, listOf, splitList } from "./list.js";
import { atomOf, complement, isNegative } from "./literal.js";
import { charactersOf, dataName } from "./names.js";
import { fieldsOf, objectOf } from "./object.js";
import {
  atom,
  DEFAULT_NAMESPACE,
  isVariable,
  spellingOf,
  Structure,
  structure,
  type Term,
  text,
} from "./term.js";

export interface PlainStructure {
  /** With `~` in front for a negative literal. */
  readonly name: string;
  readonly args: readonly Plain[];
  readonly annotations?: readonly Plain[];
  readonly namespace?: string;
}

export interface PlainObject {
  readonly [key: string]: Plain;
}

/** Atoms, strings and texts all arrive as strings, and an unbound variable as `undefined`. */
export type Plain =
  | number
  | string
  | boolean
  | null
  | undefined
  | readonly Plain[]
  | PlainStructure
  | PlainObject;

/** What can be made into a term: any JSON value, in which `{ text }` is a string and `{ name, args }` a structure. */
export type Termlike = number | string | boolean | null | object;

export interface TermlikeStructure {
  readonly name: string;
  readonly args?: readonly (Termlike | undefined)[];
  readonly annotations?: readonly (Termlike | undefined)[];
  readonly namespace?: string;
}

/** As deep as a source may nest its terms. */
const NESTING_LIMIT = 1000;
const KEYWORD_VALUES = new Map<Term, boolean | null>(
  [true, false, null].map((value) => [atom(String(value)), value]),
);

/** The objects that are JSON all the way down, whatever their shape. */
const verbatim = new WeakSet<object>();
/** The term behind each structure that was handed out. Its plain form does not tell a string from an atom. */
const originals = new WeakMap<object, Structure>();

/** Marks a value as JSON, so that no part of it is taken for a string or a structure. */
export function json<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null) verbatim.add(value);
  return value;
}

export function isMarkedAsJson(value: object): boolean {
  return verbatim.has(value);
}

export function toPlain(term: Term): Plain {
  if (typeof term !== "object") return term;
  if (isVariable(term)) return undefined;
  const spelling = spellingOf(term);
  if (spelling !== undefined) return spelling;
  if (KEYWORD_VALUES.has(term)) return KEYWORD_VALUES.get(term);
  const contents = term.functor.contents();
  if (contents !== undefined) return toPlain(contents);
  const list = isList(term) ? splitList(term) : undefined;
  if (list?.tail === EMPTY_LIST) return list.items.map(toPlain);
  const fields = fieldsOf(term);
  if (!fields) return toPlainStructure(term);
  const object = Object.fromEntries([...fields].map(([key, value]) => [key, toPlain(value)]));
  return isString(object) || isStructureShape(object) ? json(object) : object;
}

export function toPlainStructure(term: Structure): PlainStructure {
  const { functor, args } = atomOf(term);
  const plain = {
    name: (isNegative(term) ? "~" : "") + charactersOf(functor.name),
    args: args.map(toPlain),
    ...(term.annotations && { annotations: term.annotations.items.map(toPlain) }),
    ...(functor.namespace !== DEFAULT_NAMESPACE && { namespace: functor.namespace }),
  };
  originals.set(plain, term);
  return plain;
}

/** The term behind a structure that was handed out, unless the host has changed it. */
export function originalOf(value: object): Structure | undefined {
  const original = originals.get(value);
  return original && hasPartsOf(value as PlainStructure, original) ? original : undefined;
}

/** Throws a `TypeError` for what JSON cannot hold. */
export function fromPlain(value: Termlike | undefined): Term {
  if (typeof value === "number") return value;
  return typeof value === "string" ? text(value) : new Conversion().term(value, "shapes");
}

/** Where only a literal will do, it needs no `args`, and may be a copy of one that had a `text`. */
export function fromPlainLiteral(value: TermlikeStructure): Term {
  if (typeof value !== "object" || value === null || originals.has(value)) return fromPlain(value);
  const shape: Record<string, unknown> = { args: [], ...value };
  if (Array.isArray(value.args)) delete shape.text;
  return fromPlain(isStructureShape(shape) ? shape : value);
}

/** A literal from its name, with `~` in front if it is negative, and its arguments. */
export function literal(name: string, ...args: readonly Termlike[]): Structure {
  return named(name, args.map(fromPlain));
}

/** The fields of something thrown that can be terms. An error's `name`, `message` and `cause` are among them. */
export function fromThrown(thrown: unknown): Term {
  try {
    return new Conversion().term(thrown, "json");
  } catch {
    return text(describeThrown(thrown));
  }
}

/**
 * Which objects stand for other terms. Inside an object only a structure with arguments does, since
 * that comes back in the shape that it went in with.
 */
type Reading = "shapes" | "structures" | "json";

class Conversion {
  /** The arrays and objects that the current value is inside. */
  private readonly enclosing = new Set<object>();

  term(value: unknown, reading: Reading): Term {
    if (typeof value === "number" || value instanceof Structure) return value;
    if (typeof value === "string") return text(value);
    if (typeof value === "boolean" || value === null) return atom(String(value));
    if (typeof value !== "object")
      throw refusal(value === undefined ? "undefined" : `a ${typeof value}`);
    if (this.enclosing.has(value)) throw refusal("a value that contains itself");
    if (this.enclosing.size >= NESTING_LIMIT)
      throw refusal(`a value that is nested more than ${NESTING_LIMIT} deep`);
    this.enclosing.add(value);
    try {
      return this.composite(value, reading);
    } finally {
      this.enclosing.delete(value);
    }
  }

  private composite(value: object, given: Reading): Term {
    const original = originals.get(value);
    if (original && hasPartsOf(value as PlainStructure, original)) return original;
    const reading = verbatim.has(value) ? "json" : given;
    const all = (items: readonly unknown[]): Term[] =>
      Array.from(items, (item) => this.term(item, reading));
    if (Array.isArray(value)) return listOf(all(value));
    if (reading === "shapes" && isString(value)) return value.text;
    if (isStructureShape(value, original !== undefined) && standsForStructure(value, reading)) {
      const { name, args, annotations = [], namespace = DEFAULT_NAMESPACE } = value;
      const whole = inNamespace(named(name, all(args)), namespace);
      return withAnnotations(whole, annotationsOf(all(annotations)));
    }
    if (value instanceof Error) return this.error(value);
    if ("toJSON" in value && typeof value.toJSON === "function")
      return this.term((value.toJSON as () => unknown)(), "json");
    const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (kind !== "Object") throw refusal(`a ${kind}`);
    const fields = Object.entries(value).filter(([, each]) => each !== undefined);
    const inner = reading === "json" ? reading : "structures";
    return objectOf(new Map(fields.map(([key, each]) => [key, this.term(each, inner)])));
  }

  /** An error often holds a socket or a request, so a field that cannot be a term is left out. */
  private error(error: Error): Term {
    const fields = new Map<string, Term>();
    for (const key of ["name", "message", "cause", "code", "errors", ...Object.keys(error)]) {
      try {
        if (!fields.has(key)) fields.set(key, this.term(Reflect.get(error, key), "json"));
      } catch (problem) {
        if (!(problem instanceof TypeError)) throw problem;
      }
    }
    return objectOf(fields);
  }
}

function refusal(what: string): TypeError {
  return new TypeError(`${what} cannot be made into a term`);
}

export function named(name: string, args: Term[]): Structure {
  const isNegated = name.startsWith("~") && name.length > 1;
  const own = dataName(isNegated ? name.slice(1) : name);
  const positive = args.length > 0 ? structure(own, ...args) : atom(own);
  return isNegated ? complement(positive) : positive;
}

function isString(value: object): value is { readonly text: string } {
  return "text" in value && typeof value.text === "string" && Object.keys(value).length === 1;
}

/** A literal that was handed out has its `text` besides. */
function isStructureShape(value: object, mayHaveText = false): value is PlainStructure {
  if (!("name" in value && "args" in value)) return false;
  const { name, args, annotations = [], namespace = "", ...others } = value as PlainObject;
  return (
    typeof name === "string" &&
    typeof namespace === "string" &&
    Array.isArray(args) &&
    Array.isArray(annotations) &&
    Object.keys(others).every((key) => mayHaveText && key === "text")
  );
}

function standsForStructure(shape: PlainStructure, reading: Reading): boolean {
  if (reading !== "structures") return reading === "shapes";
  return shape.args.length > 0 && Object.keys(shape).length === 2;
}

/** Whether the host has left a structure as it was handed out. */
function hasPartsOf(plain: PlainStructure, original: Structure): boolean {
  const parts = ({ name, args, annotations, namespace }: PlainStructure): string =>
    JSON.stringify([name, args, annotations, namespace]);
  return parts(plain) === parts(toPlainStructure(original));
}
