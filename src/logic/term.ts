/*
 * The one term type. Numbers and strings are JavaScript's own. An atom is a structure with no
 * arguments, a list is a chain of pairs, and a formula is a structure like any other. Terms never
 * change: a variable is only a slot number, and its value lives in a `Bindings`.
 *
 * A text is an atom that came from outside the program, where nothing tells a name from a string.
 * It equals both the atom and the string with its characters, though those two differ.
 */
import { InternTable } from "./interning.js";
import { charactersOf, dataName, isBareName, quotedName } from "./names.js";

export type Term = number | string | Variable | Structure;

export interface Variable {
  readonly kind: "variable";
  readonly ground: false;
  readonly name: string;
  readonly slot: number;
}

/** How the structures of a functor differ from plain data. */
export interface Behaviour {
  /** The term that a structure stands for, such as a sum's value; undefined while that is unknown. */
  readonly reduce?: (term: Structure) => Term | undefined;
  /** The arguments with which this functor would stand for the given structure. */
  readonly split?: (term: Structure) => readonly Term[];
  /** Its arguments are code, so arithmetic in them waits until that code is run. */
  readonly quotes?: boolean;
  /** For a function that a rule defines: the predicate whose last argument is its value. */
  readonly rule?: string | undefined;
}

/** A name with an arity. `functor` makes one of each, so functors compare by identity. */
export class Functor {
  readonly hash: number;
  /** Where the arity is 0, the term that `atom` returns. */
  readonly atom: Structure | undefined;
  /** Whether its structures stand for other terms. */
  readonly isComputed: boolean;
  /** For an atom that a text can equal: the characters of that text. */
  readonly spelling: string | undefined;
  /** The predicate under which negations of this functor's literals are filed. */
  private negative: Functor | undefined = undefined;

  constructor(
    readonly name: string,
    readonly arity: number,
    readonly namespace: string = DEFAULT_NAMESPACE,
    readonly behaviour: Behaviour | undefined = undefined,
    /** The functors of the same name, by arity. Each keeps all of them in the intern table. */
    readonly namesakes: readonly (Functor | undefined)[] | undefined = undefined,
  ) {
    const isName = arity === 0 && namespace === DEFAULT_NAMESPACE && !behaviour;
    this.spelling = isName && !NOT_NAMES.has(name) ? charactersOf(name) : undefined;
    this.hash = mix(hashString(this.spelling ?? name), arity);
    this.isComputed = behaviour?.reduce !== undefined;
    this.atom = arity === 0 ? new Structure(this, NO_TERMS) : undefined;
  }

  get negated(): Functor {
    const { name, arity, namespace, namesakes } = this;
    return (this.negative ??= new Functor(`~${name}`, arity, namespace, undefined, namesakes));
  }

  /** For an atom that stands for a collection: what that holds now, as a list or an object. */
  contents(): Term | undefined {
    return undefined;
  }
}

/** What is said of a structure, such as where it came from: a sorted set, perhaps open-ended. */
export class Annotations {
  constructor(
    readonly items: readonly Term[],
    readonly tail: Variable | undefined = undefined,
    readonly ground: boolean = tail === undefined && items.every(isGround),
  ) {}
}

export class Structure {
  readonly kind = "structure";
  /** Zero until `hash` has been asked for it. */
  cachedHash = 0;

  constructor(
    readonly functor: Functor,
    readonly args: readonly Term[],
    readonly annotations: Annotations | undefined = undefined,
    /** Whether the term is free of variables, and of anything still to be computed. */
    readonly ground: boolean = isComplete(functor, args, annotations),
  ) {}
}

function isComplete(
  functor: Functor,
  args: readonly Term[],
  annotations: Annotations | undefined,
): boolean {
  for (let i = 0; i < args.length; i++) if (!isGround(args[i]!)) return false;
  return functor.isComputed === false && (annotations === undefined || annotations.ground === true);
}

export const DEFAULT_NAMESPACE = "default";
const NO_TERMS: readonly Term[] = [];
/** The arguments of every text. Having this very array is what tells a text from its atom. */
const TEXT_ARGUMENTS: readonly Term[] = [];
/** These atoms are JSON's constants and the empty list, which no text equals. */
const NOT_NAMES = new Set(["true", "false", "null", "[]"]);

/** Functors by name, then arity. They are immutable, so runs that share them share no state. */
const functors = new InternTable<(Functor | undefined)[]>(() => [undefined]);

export function functor(name: string, arity: number, namespace = DEFAULT_NAMESPACE): Functor {
  const isPlain = namespace === DEFAULT_NAMESPACE && name[0] !== "\0";
  const byArity = functors.get(isPlain ? name : `\0${namespace.length}:${namespace}${name}`);
  return (byArity[arity] ??= new Functor(name, arity, namespace, undefined, byArity));
}

export function text(characters: string): Structure {
  const name = NOT_NAMES.has(characters) ? quotedName(characters) : dataName(characters);
  return new Structure(functor(name, 0), TEXT_ARGUMENTS);
}

export function isText(term: Term | undefined): term is Structure & { readonly text: true } {
  return isStructure(term) && term.args === TEXT_ARGUMENTS && term.annotations === undefined;
}

/** A text's atom, for code that tells atoms apart by identity. Any other term is itself. */
export function textAsAtom<Kind extends Term>(term: Kind): Kind | Structure {
  return isText(term) ? term.functor.atom! : term;
}

/** The characters of a string, a text or an atom; undefined for any other term. */
export function spellingOf(term: Term): string | undefined {
  if (typeof term !== "object") return typeof term === "string" ? term : undefined;
  return term.kind === "structure" && !term.annotations ? term.functor.spelling : undefined;
}

/** Whether one term is a text, and the other has the same characters. */
export function isSameText(left: Term, right: Term): boolean {
  return (isText(left) || isText(right)) && spellingOf(left) === spellingOf(right);
}

/** A name that a run has made, such as an agent's. It is a text unless a source could write it bare. */
export function nameTerm(name: string): Structure {
  return isBareName(name) && !name.includes(".") ? atom(name) : text(name);
}

export function atom(name: string): Structure {
  return functor(name, 0).atom!;
}

export function structure(name: string, ...args: Term[]): Structure {
  return new Structure(functor(name, args.length), args);
}

export function variable(name: string, slot: number): Variable {
  return { kind: "variable", ground: false, name, slot };
}

export function isVariable(term: Term | undefined): term is Variable {
  return typeof term === "object" && term.kind === "variable";
}

export function isStructure(term: Term | undefined): term is Structure {
  return typeof term === "object" && term.kind === "structure";
}

/** Narrower than `Structure`, so that a failed `hasFunctor` does not rule out other structures. */
type Matched = Structure & { readonly matched: true };

export function hasFunctor(term: Term | undefined, wanted: Functor): term is Matched {
  return isStructure(term) && term.functor === wanted;
}

export function isGround(term: Term): boolean {
  // V8 tests a field's truth as if it could be any value, and a comparison at once.
  return typeof term !== "object" || term.ground === true;
}

/** For terms of which at least one is a number or a string. As a term, NaN is itself. */
export function isSameConstant(left: Term, right: Term): boolean {
  if (left === right) return true;
  return typeof left === "number"
    ? Number.isNaN(left) && Number.isNaN(right)
    : isSameText(left, right);
}

/** Whether two terms are the same, variable for variable and annotation for annotation. */
export function equal(left: Term, right: Term): boolean {
  // Looping on the last argument keeps long lists off the call stack.
  while (left !== right) {
    if (typeof left !== "object" || typeof right !== "object") return isSameConstant(left, right);
    if (left.kind === "variable") return right.kind === "variable" && left.slot === right.slot;
    if (right.kind === "variable" || left.functor !== right.functor) return isSameText(left, right);
    if (left.annotations !== right.annotations && !equalAnnotations(left, right)) return false;
    const last = left.args.length - 1;
    if (last < 0) return true;
    for (let i = 0; i < last; i++) if (!equal(left.args[i]!, right.args[i]!)) return false;
    left = left.args[last]!;
    right = right.args[last]!;
  }
  return true;
}

function equalAnnotations(
  { annotations: left }: Structure,
  { annotations: right }: Structure,
): boolean {
  if (!left || !right || left.items.length !== right.items.length) return false;
  return (
    left.tail?.slot === right.tail?.slot &&
    left.items.every((item, i) => equal(item, right.items[i]!))
  );
}

/** A 30-bit hash that agrees with `equal`, so a string has that of the atom with its characters. */
export function hash(term: Term): number {
  if (typeof term === "number") return (term | 0) === term ? mix(term | 0, 0) : hashBits(term);
  if (typeof term === "string") return mix(hashString(term), 0);
  if (term.kind === "variable") return term.slot;
  return term.cachedHash || hashStructure(term);
}

const DOUBLE = new Float64Array(1);
const HALVES = new Int32Array(DOUBLE.buffer);

function hashBits(value: number): number {
  // NaN has many forms.
  DOUBLE[0] = value || 0;
  return mix(mix(0, HALVES[0]!), HALVES[1]!);
}

function hashStructure(term: Structure): number {
  if (term.args.length === 0) return (term.cachedHash = term.functor.hash);
  let result = 0;
  for (let link: Structure = term; ;) {
    result = mix(result, link.functor.hash);
    const last = link.args.length - 1;
    if (last < 0) break;
    for (let i = 0; i < last; i++) result = mix(result, hash(link.args[i]!));
    const tail = link.args[last]!;
    if (!isStructure(tail)) {
      result = mix(result, hash(tail));
      break;
    }
    link = tail;
  }
  return (term.cachedHash = result || 1);
}

function hashString(text: string): number {
  let result = text.length;
  for (let i = 0; i < text.length; i++) result = mix(result, text.charCodeAt(i));
  return result;
}

function mix(seed: number, value: number): number {
  const mixed = Math.imul((Math.imul(seed, 31) + value + 1) | 0, 0x9e3779b1 | 0);
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
}
