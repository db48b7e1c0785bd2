import { isApplication } from "./formula.js";
import { atomOf, NEGATION, predicateOf } from "./literal.js";
import { type Functor, hash, isGround, isStructure, type Term } from "./term.js";

/** Later arguments are not indexed, which bounds the depth of the trie. */
const DEEPEST = 16;

/** A node of a trie over arguments. A ground argument goes by its hash, and any other is open. */
class Branch<Item> {
  items: Item[] | undefined = undefined;
  open: Branch<Item> | undefined = undefined;
  closed: Map<number, Branch<Item>> | undefined = undefined;
}

/** Items filed under patterns. A look-up may return more than match, and never fewer. */
export class PatternIndex<Item> {
  private readonly roots = new Map<Functor, Branch<Item>>();
  /** Those whose patterns leave the predicate open. */
  private readonly unrestricted: Item[] = [];

  get isEmpty(): boolean {
    return this.unrestricted.length === 0 && this.roots.size === 0;
  }

  /** Whether any pattern could have this predicate. */
  has(predicate: Functor): boolean {
    return this.unrestricted.length > 0 || this.roots.has(predicate);
  }

  predicates(): Functor[] {
    return [...this.roots.keys()];
  }

  add(pattern: Term, item: Item): void {
    if (!isStructure(pattern) || hasOpenPredicate(pattern))
      return void this.unrestricted.push(item);
    let branch = this.roots.get(predicateOf(pattern));
    if (!branch) this.roots.set(predicateOf(pattern), (branch = new Branch()));
    const { args } = atomOf(pattern);
    for (let at = 0; at < args.length && at < DEEPEST; at++) branch = childOf(branch, args[at]!);
    if (branch.items) branch.items.push(item);
    else branch.items = [item];
  }

  /** The items whose patterns could unify with a term. */
  unifiable(term: Term): Item[] {
    return this.collect(term, true);
  }

  /** The items whose patterns could have the term as an instance. */
  generalising(term: Term): Item[] {
    return this.collect(term, false);
  }

  private collect(term: Term, mayBind: boolean): Item[] {
    const found = this.unrestricted.slice();
    if (isStructure(term) && !hasOpenPredicate(term))
      gather(this.roots.get(predicateOf(term)), atomOf(term).args, 0, mayBind, found);
    else if (mayBind) for (const root of this.roots.values()) gather(root, [], 0, true, found);
    return found;
  }
}

export function hasOpenPredicate(term: Term): boolean {
  if (!isStructure(term)) return true;
  return isApplication(term) || (term.functor === NEGATION && hasOpenPredicate(term.args[0]!));
}

function childOf<Item>(branch: Branch<Item>, argument: Term): Branch<Item> {
  if (!isGround(argument)) return (branch.open ??= new Branch());
  const closed = (branch.closed ??= new Map<number, Branch<Item>>());
  let child = closed.get(hash(argument));
  if (!child) closed.set(hash(argument), (child = new Branch()));
  return child;
}

function gather<Item>(
  branch: Branch<Item> | undefined,
  args: readonly Term[],
  at: number,
  mayBind: boolean,
  found: Item[],
): void {
  if (branch === undefined) return;
  if (branch.items !== undefined) for (const item of branch.items) found.push(item);
  gather(branch.open, args, at + 1, mayBind, found);
  if (branch.closed === undefined) return;
  const argument = args[at];
  if (argument !== undefined && isGround(argument))
    gather(branch.closed.get(hash(argument)), args, at + 1, mayBind, found);
  else if (mayBind)
    for (const child of branch.closed.values()) gather(child, args, at + 1, mayBind, found);
}
