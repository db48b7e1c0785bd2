/*
 * The one term type. Numbers and strings are JavaScript's own. An atom is a structure with no
 * arguments, a list is a chain of pairs, and a formula is a structure like any other. Terms never
 * change: a variable is only a slot number, and its value lives in a `Bindings`.
 */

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
}

/** A name with an arity. `functor` makes one of each, so functors compare by identity. */
export class Functor {
  readonly hash: number;
  /** Where the arity is 0, the term that `atom` returns. */
  readonly atom: Structure | undefined;
  /** Whether its structures stand for other terms. */
  readonly isComputed: boolean;
  /** The predicate under which negations of this functor's literals are filed. */
  private negative: Functor | undefined = undefined;

  constructor(
    readonly name: string,
    readonly arity: number,
    readonly namespace: string = DEFAULT_NAMESPACE,
    readonly behaviour: Behaviour | undefined = undefined,
  ) {
    this.hash = mix(hashString(name), arity);
    this.isComputed = behaviour?.reduce !== undefined;
    this.atom = arity === 0 ? new Structure(this, NO_TERMS) : undefined;
  }

  get negated(): Functor {
    return (this.negative ??= new Functor(`~${this.name}`, this.arity, this.namespace));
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

/** Functors by name, then arity. They are immutable, so runs that share them share no state. */
const functors = new Map<string, Functor[]>();
const passing = new Map<string, WeakRef<Functor>>();
const forgetting = new FinalizationRegistry<string>((name) => {
  if (!passing.get(name)?.deref()) passing.delete(name);
});

export function functor(name: string, arity: number, namespace = DEFAULT_NAMESPACE): Functor {
  const key = namespace === DEFAULT_NAMESPACE ? name : `${namespace}\0${name}`;
  let byArity = functors.get(key);
  if (!byArity) functors.set(key, (byArity = []));
  return (byArity[arity] ??=
    (arity === 0 ? passing.get(key)?.deref() : undefined) ?? new Functor(name, arity, namespace));
}

/** As `atom`, for a name that came as data. There is no end to those, so it is forgotten with its last use. */
export function passingAtom(name: string): Structure {
  let found = functors.get(name)?.[0] ?? passing.get(name)?.deref();
  if (!found) {
    passing.set(name, new WeakRef((found = new Functor(name, 0))));
    forgetting.register(found, name);
  }
  return found.atom!;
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

/** As a term, NaN is itself. */
export function isSameConstant(left: Term, right: Term): boolean {
  return left === right || (Number.isNaN(left) && Number.isNaN(right));
}

/** Whether two terms are the same, variable for variable and annotation for annotation. */
export function equal(left: Term, right: Term): boolean {
  // Looping on the last argument keeps long lists off the call stack.
  while (left !== right) {
    if (typeof left !== "object" || typeof right !== "object") return isSameConstant(left, right);
    if (left.kind === "variable") return right.kind === "variable" && left.slot === right.slot;
    if (right.kind === "variable" || left.functor !== right.functor) return false;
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

/** A 30-bit hash that agrees with `equal`. */
export function hash(term: Term): number {
  if (typeof term === "number") return mix(term | 0, ((term % 1) * 0x3fffffff) | 0);
  if (typeof term === "string") return hashString(term);
  if (term.kind === "variable") return term.slot;
  return term.cachedHash || hashStructure(term);
}

function hashStructure(term: Structure): number {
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
