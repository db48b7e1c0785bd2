import { isGround, isStructure, Structure, type Term, variable, type Variable } from "./term.js";

/**
 * The values of variables, and the trail that takes them back.
 *
 * A term is always read against a `base`, which is added to its variables' slots. So one clause
 * serves any number of activations without being copied. Stored values are read against base 0.
 */
export class Bindings {
  private readonly values: (Term | undefined)[] = [];
  private readonly trail: number[] = [];
  private slotsInUse = 0;

  constructor(slots = 0) {
    this.allocate(slots);
  }

  get size(): number {
    return this.slotsInUse;
  }

  /** Makes `count` unbound slots, and returns their base. */
  allocate(count: number): number {
    const base = this.slotsInUse;
    this.slotsInUse += count;
    for (let slot = base; slot < this.slotsInUse; slot++) this.values[slot] = undefined;
    return base;
  }

  /** The present values, with no way back to earlier ones. */
  copy(): Bindings {
    const copy = new Bindings(this.slotsInUse);
    for (let slot = 0; slot < this.slotsInUse; slot++) copy.values[slot] = this.values[slot];
    return copy;
  }

  mark(): number {
    return this.trail.length;
  }

  /** Unbinds what was bound since `mark`, and frees the slots from `size` on. */
  undo(mark: number, size: number = this.slotsInUse): void {
    const { trail, values } = this;
    while (trail.length > mark) values[trail.pop()!] = undefined;
    this.slotsInUse = size;
  }

  /** The value at a slot, followed through other variables; undefined if there is none. */
  valueAt(slot: number): Exclude<Term, Variable> | undefined {
    let value = this.values[slot];
    while (typeof value === "object" && value.kind === "variable") value = this.values[value.slot];
    return value;
  }

  /** On failure some bindings may remain; the caller undoes them. */
  unify(left: Term, leftBase: number, right: Term, rightBase: number): boolean {
    const { values } = this;
    for (;;) {
      if (typeof left === "object" && left.kind === "variable") {
        const value = values[left.slot + leftBase];
        if (value === undefined) return this.bind(left.slot + leftBase, right, rightBase);
        left = value;
        leftBase = 0;
      } else if (typeof right === "object" && right.kind === "variable") {
        const value = values[right.slot + rightBase];
        if (value === undefined) return this.bind(right.slot + rightBase, left, leftBase);
        right = value;
        rightBase = 0;
      } else if (typeof left !== "object" || typeof right !== "object") {
        return left === right;
      } else {
        if (left.functor !== right.functor) return false;
        const last = left.args.length - 1;
        if (last < 0 || (left === right && left.ground)) return true;
        for (let i = 0; i < last; i++) {
          if (!this.unify(left.args[i]!, leftBase, right.args[i]!, rightBase)) return false;
        }
        left = left.args[last]!;
        right = right.args[last]!;
      }
    }
  }

  /** The term with its variables' values put in. The result is read against base 0. */
  resolve(term: Structure, base?: number): Structure;
  resolve(term: Term, base?: number): Term;
  resolve(term: Term, base = 0): Term {
    // Structures that wait for their last argument: a long list stays off the call stack.
    let spine: { functor: Structure["functor"]; args: Term[] }[] | undefined;
    while (typeof term === "object") {
      if (term.kind === "variable") {
        const value = this.values[term.slot + base];
        if (value === undefined) {
          if (base !== 0) term = variable(term.name, term.slot + base);
          break;
        }
        term = value;
        base = 0;
      } else if (term.ground) {
        break;
      } else {
        const args = new Array<Term>(term.args.length);
        const last = args.length - 1;
        for (let i = 0; i < last; i++) args[i] = this.resolve(term.args[i]!, base);
        const tail: Term = term.args[last]!;
        const value = isGround(tail) ? tail : this.groundValue(tail, base);
        if (value !== undefined) {
          args[last] = value;
          term = new Structure(term.functor, args);
          break;
        }
        (spine ??= []).push({ functor: term.functor, args });
        term = tail;
      }
    }
    for (let link = spine?.pop(); link; link = spine?.pop()) {
      link.args[link.args.length - 1] = term;
      term = new Structure(link.functor, link.args);
    }
    return term;
  }

  private groundValue(term: Term, base: number): Term | undefined {
    const value = isStructure(term) ? undefined : this.valueAt((term as Variable).slot + base);
    return value !== undefined && isGround(value) ? value : undefined;
  }

  private bind(slot: number, term: Term, base: number): boolean {
    const value = isGround(term) ? term : this.resolve(term, base);
    if (typeof value === "object" && !isGround(value)) {
      if (value.kind === "structure") {
        if (occurs(slot, value)) return false;
      } else if (value.slot === slot) {
        return true;
      } else if (value.slot > slot) {
        // The younger variable points to the older, which keeps chains short.
        return this.bind(value.slot, variable(value.name, slot), 0);
      }
    }
    this.values[slot] = value;
    this.trail.push(slot);
    return true;
  }
}

function occurs(slot: number, term: Term): boolean {
  while (typeof term === "object") {
    if (term.kind === "variable") return term.slot === slot;
    if (term.ground) return false;
    const last = term.args.length - 1;
    for (let i = 0; i < last; i++) if (occurs(slot, term.args[i]!)) return true;
    term = term.args[last]!;
  }
  return false;
}
