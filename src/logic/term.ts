/*
 * The one term type. Numbers and strings are JavaScript's own. An atom is a structure with no
 * arguments, a list is a chain of pairs, and a formula is a structure like any other. Terms never
 * change: a variable is only a slot number, and its value lives in a `Bindings`.
 */

export type Term = number | string | Variable | Structure;

export interface Variable {
  readonly kind: "variable";
  readonly name: string;
  readonly slot: number;
}

/** A name with an arity. There is one of each, so functors compare by identity. */
export class Functor {
  readonly hash: number;
  /** Where the arity is 0, the term that `atom` returns. */
  readonly atom: Structure | undefined;
  /** The predicate under which negations of this functor's literals are filed. */
  private negative: Functor | undefined;

  constructor(
    readonly name: string,
    readonly arity: number,
  ) {
    this.hash = mix(hashString(name), arity);
    this.atom = arity === 0 ? new Structure(this, []) : undefined;
  }

  get negated(): Functor {
    return (this.negative ??= new Functor(`~${this.name}`, this.arity));
  }
}

export class Structure {
  readonly kind = "structure";
  /** Whether the term is free of variables. */
  readonly ground: boolean;
  /** Zero until `hash` has been asked for it. */
  cachedHash = 0;

  constructor(
    readonly functor: Functor,
    readonly args: readonly Term[],
  ) {
    let ground = true;
    for (let i = 0; ground && i < args.length; i++) ground = isGround(args[i]!);
    this.ground = ground;
  }
}

/** Functors by name, then arity. They are immutable, so runs that share them share no state. */
const functors = new Map<string, Functor[]>();

export function functor(name: string, arity: number): Functor {
  let byArity = functors.get(name);
  if (!byArity) functors.set(name, (byArity = []));
  return (byArity[arity] ??= new Functor(name, arity));
}

export function atom(name: string): Structure {
  return functor(name, 0).atom!;
}

export function structure(name: string, ...args: Term[]): Structure {
  return new Structure(functor(name, args.length), args);
}

export function variable(name: string, slot: number): Variable {
  return { kind: "variable", name, slot };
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
  return typeof term !== "object" || (term.kind === "structure" && term.ground);
}

/** Whether two terms are the same, variable for variable. */
export function equal(left: Term, right: Term): boolean {
  // Looping on the last argument keeps long lists off the call stack.
  while (left !== right) {
    if (typeof left !== "object" || typeof right !== "object") return false;
    if (left.kind === "variable") return right.kind === "variable" && left.slot === right.slot;
    if (right.kind === "variable" || left.functor !== right.functor) return false;
    const last = left.args.length - 1;
    if (last < 0) return true;
    for (let i = 0; i < last; i++) if (!equal(left.args[i]!, right.args[i]!)) return false;
    left = left.args[last]!;
    right = right.args[last]!;
  }
  return true;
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
  const mixed = Math.imul(Math.imul(seed, 31) + value + 1, 0x9e3779b1);
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
}

/** The variables in a term, repeats included. */
export function variablesOf(term: Term): Variable[] {
  const found: Variable[] = [];
  const pending = [term];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (isVariable(next)) found.push(next);
    else if (isStructure(next) && !next.ground) pending.push(...next.args.toReversed());
  }
  return found;
}

/** How many slots it takes to bind a term's variables. */
export function slotCount(term: Term): number {
  let count = 0;
  for (; isStructure(term) && !term.ground; term = term.args[term.args.length - 1]!) {
    for (let i = 0; i < term.args.length - 1; i++)
      count = Math.max(count, slotCount(term.args[i]!));
  }
  return isVariable(term) ? Math.max(count, term.slot + 1) : count;
}
