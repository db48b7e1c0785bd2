import { mindMemory } from "../kernel/memory.js";
import { annotationsOf, areMany } from "./annotations.js";
import { listOf, splitList } from "./list.js";
import type { ManyAnnotations, TermRange } from "./many-annotations.js";
import {
  type Annotations,
  isGround,
  isSameConstant,
  isSameText,
  isStructure,
  isVariable,
  Structure,
  type Term,
  type Variable,
  variable,
} from "./term.js";
import { anonymous, shifted, slotCount } from "./variables.js";

/** The slots that have been bound, the latest first. A place on it serves as a mark. */
export interface Trail {
  readonly slot: number;
  readonly earlier: Trail | undefined;
}

const EMPTY_TRAIL: Trail = { slot: -1, earlier: undefined };

/**
 * The values of variables, and the trail that takes them back.
 *
 * A term is always read against a `base`, which is added to its variables' slots. So one clause
 * serves any number of activations without being copied. Stored values are read against base 0.
 */
export class Bindings {
  protected values: (Term | undefined)[];
  /** Kept only from the first `mark` until `commit`: most bindings are never taken back. */
  private trail: Trail | undefined = undefined;
  /** How many slots are in use. */
  size: number;

  constructor(slots = 0) {
    this.values = unbound(slots);
    this.size = slots;
  }

  /** Makes `count` unbound slots, and returns their base. */
  allocate(count: number): number {
    const base = this.size;
    this.size += count;
    for (let slot = base; slot < this.size; slot++) this.values[slot] = undefined;
    return base;
  }

  /** Takes in a term from elsewhere, whose variables are numbered from 0, with new ones. */
  adopt<Kind extends Term>(term: Kind): Kind {
    return isGround(term) ? term : shifted(term, this.allocate(slotCount(term)));
  }

  /** The present values, with no way back to earlier ones. */
  copy(): Bindings {
    const copy = new Bindings();
    copy.restore(this);
    return copy;
  }

  /** A copy in which the marks that have been taken here can still be undone. */
  copyWithTrail(): Bindings {
    const copy = this.copy();
    copy.trail = this.trail;
    return copy;
  }

  /** A copy with these slots unbound. */
  without(slots: readonly number[]): Bindings {
    const copy = this.copy();
    for (const slot of slots) copy.values[slot] = undefined;
    return copy;
  }

  restore({ values, size }: Bindings): void {
    this.values = values.slice(0, size);
    this.size = size;
    this.trail = undefined;
  }

  /** Starts afresh, with this many unbound slots. */
  reset(slots: number): void {
    // An array that grows in place takes far more room than it needs.
    if (slots > this.values.length) this.values = unbound(slots);
    else for (let slot = 0; slot < slots; slot++) this.values[slot] = undefined;
    this.size = slots;
    this.trail = undefined;
  }

  mark(): Trail {
    return (this.trail ??= EMPTY_TRAIL);
  }

  /** Unbinds what was bound since `mark`, and frees the slots from `size` on. */
  undo(mark: Trail, size: number = this.size): void {
    let trail = this.trail!;
    for (; trail !== mark; trail = trail.earlier!) this.values[trail.slot] = undefined;
    this.trail = trail;
    this.size = size;
  }

  /** Makes the bindings final, and frees the slots from `size` on if no value needs them. */
  commit(size: number): void {
    this.trail = undefined;
    if (this.size === size) return;
    let needed = size;
    for (let slot = 0; slot < size; slot++) {
      const value = this.values[slot];
      if (value === undefined || isGround(value)) continue;
      needed = Math.max(needed, slotCount((this.values[slot] = this.resolve(value))));
    }
    if (needed > size) return;
    if (this.size > 2 * size + 16) this.values.length = size;
    this.size = size;
  }

  /** Whether the slot is bound to nothing, not even another variable. */
  isFresh(slot: number): boolean {
    return this.values[slot] === undefined;
  }

  /** The value at a slot, followed through other variables; undefined if there is none. */
  valueAt(slot: number): Exclude<Term, Variable> | undefined {
    let value = this.values[slot];
    while (typeof value === "object" && value.kind === "variable") value = this.values[value.slot];
    return value;
  }

  /**
   * The annotations on the left must be among those on the right.
   * On failure some bindings may remain; the caller undoes them.
   */
  unify(left: Term, leftBase: number, right: Term, rightBase: number): boolean {
    const { values } = this;
    for (;;) {
      if (typeof left === "object" && left.kind === "variable") {
        const value = values[left.slot + leftBase];
        if (value === undefined) return this.bind(left, leftBase, right, rightBase);
        left = value;
        leftBase = 0;
      } else if (typeof right === "object" && right.kind === "variable") {
        const value = values[right.slot + rightBase];
        if (value === undefined) return this.bind(right, rightBase, left, leftBase);
        right = value;
        rightBase = 0;
      } else if (isComputed(left) || isComputed(right)) {
        return this.unifyComputed(this.resolve(left, leftBase), this.resolve(right, rightBase));
      } else if (typeof left !== "object" || typeof right !== "object") {
        return isSameConstant(left, right);
      } else {
        if (left.functor !== right.functor) return isSameText(left, right);
        if (left.annotations !== undefined) {
          return (
            this.unifyEach(left.args, leftBase, right.args, rightBase) &&
            this.unifyAnnotations(left.annotations, leftBase, right.annotations, rightBase)
          );
        }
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

  unifyEach(
    left: readonly Term[],
    leftBase: number,
    right: readonly Term[],
    rightBase: number,
  ): boolean {
    for (let i = 0; i < left.length; i++)
      if (!this.unifyArgument(left[i]!, leftBase, right[i]!, rightBase)) return false;
    return true;
  }

  /** `unify`, with the usual cases first. */
  unifyArgument(left: Term, leftBase: number, right: Term, rightBase: number): boolean {
    if (typeof left !== "object") {
      if (typeof right !== "object") return isSameConstant(left, right);
    } else if (left.kind === "variable" && this.bindPlainly(left, leftBase, right, rightBase)) {
      return true;
    }
    return this.unify(left, leftBase, right, rightBase);
  }

  /** Each wanted annotation takes a different one of those given, and a tail takes the rest. */
  unifyAnnotations(
    wanted: Annotations,
    wantedBase: number,
    given: Annotations | undefined,
    givenBase: number,
  ): boolean {
    if (areMany(given) && !wanted.tail) return this.unifyAmong(wanted.items, wantedBase, given);
    if (wanted.items.length === 1 && given?.items.length === 1 && !wanted.tail && !given.tail) {
      return this.unify(wanted.items[0]!, wantedBase, given.items[0]!, givenBase);
    }
    const assign = (
      position: number,
      rest: readonly Term[],
      unmatched: readonly Term[],
    ): boolean => {
      const item = wanted.items[position];
      if (item === undefined) {
        return (
          (!wanted.tail || this.unify(wanted.tail, wantedBase, listOf(rest), givenBase)) &&
          (unmatched.length === 0 ||
            this.unify(listOf(unmatched), wantedBase, given!.tail!, givenBase))
        );
      }
      const mark = this.mark();
      for (const [at, candidate] of rest.entries()) {
        if (
          this.unify(item, wantedBase, candidate, givenBase) &&
          assign(position + 1, rest.toSpliced(at, 1), unmatched)
        )
          return true;
        this.undo(mark);
      }
      return given?.tail !== undefined && assign(position + 1, rest, [...unmatched, item]);
    };
    return assign(0, given?.items ?? [], []);
  }

  /** `unifyAnnotations`, trying only those of the given that could match. Both sides may be long, so it does not recurse. */
  private unifyAmong(wanted: readonly Term[], base: number, given: ManyAnnotations): boolean {
    if (wanted.length === 1 && given.has(this.resolve(wanted[0]!, base))) return true;
    const choices: { options: TermRange; next: number; mark: Trail; taken?: Term }[] = [];
    const taken = new Set<Term | undefined>();
    for (let at = 0; at < wanted.length;) {
      const item = wanted[at]!;
      const choice = (choices[at] ??= {
        options: given.candidates(this.resolve(item, base)),
        next: 0,
        mark: this.mark(),
      });
      this.undo(choice.mark);
      const option = choice.options.at(choice.next++);
      if (option === undefined) {
        if (at === 0) return false;
        choices.pop();
        taken.delete(choices[--at]!.taken);
      } else if (!taken.has(option) && this.unify(item, base, option, 0)) {
        taken.add((choice.taken = option));
        at++;
      }
    }
    return true;
  }

  /** The term with its variables' values put in, and what can be computed computed. Its base is 0. */
  resolve(term: Term, base = 0, isQuoted = false): Term {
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
      } else if (term.annotations || term.functor.behaviour) {
        term = this.resolveSpecial(term, base, isQuoted);
        break;
      } else {
        const args = new Array<Term>(term.args.length);
        const last = args.length - 1;
        for (let i = 0; i < last; i++) args[i] = this.resolve(term.args[i]!, base, isQuoted);
        const tail: Term = term.args[last]!;
        const value = isVariable(tail) ? this.valueAt(tail.slot + base) : tail;
        if (value !== undefined && isGround(value)) {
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

  /** `resolve`, for a literal that stays one. */
  instance(literal: Structure, base = 0): Structure {
    return this.resolve(literal, base) as Structure;
  }

  private resolveSpecial(
    { functor, args, annotations }: Structure,
    base: number,
    isQuoted: boolean,
  ): Term {
    const { behaviour } = functor;
    const resolve = (part: Term): Term => this.resolve(part, base, isQuoted || behaviour?.quotes);
    let resolved = annotations;
    if (annotations && !annotations.ground) {
      const rest = annotations.tail && splitList(resolve(annotations.tail));
      const items = [...annotations.items.map(resolve), ...(rest?.items ?? [])];
      resolved = annotationsOf(items, isVariable(rest?.tail) ? rest.tail : undefined);
    }
    const term = (!resolved && functor.atom) || new Structure(functor, args.map(resolve), resolved);
    const reduced = isQuoted && !behaviour?.split ? undefined : behaviour?.reduce?.(term);
    // What cannot be worked out is copied at each use, so a sum of such sums doubles within one step.
    if (reduced === undefined) mindMemory();
    return reduced ?? term;
  }

  /** Both terms are resolved, so whatever is still computed cannot be worked out yet. */
  private unifyComputed(left: Term, right: Term): boolean {
    if (!isComputed(left) && !isComputed(right)) return this.unify(left, 0, right, 0);
    if (isVariable(left) || isVariable(right)) return this.unify(left, 0, right, 0);
    if (!isStructure(left) || !isStructure(right)) return false;
    const form = left.functor.behaviour?.split ? left.functor : right.functor;
    const partsOf = (term: Structure): readonly Term[] | undefined =>
      term.functor === form ? term.args : form.behaviour?.split?.(term);
    const [leftParts, rightParts] = [partsOf(left), partsOf(right)];
    if (!leftParts || !rightParts || !this.unifyEach(leftParts, 0, rightParts, 0)) return false;
    // Annotations that went into the parts have been compared there.
    const areLeft = left.functor === form || right.annotations !== undefined;
    return (
      !left.annotations ||
      !areLeft ||
      this.unifyAnnotations(left.annotations, 0, right.annotations, 0)
    );
  }

  /** The usual cases by far: a variable meets a value, or a result that is wanted. False says nothing. */
  private bindPlainly(target: Variable, targetBase: number, term: Term, base: number): boolean {
    const slot = target.slot + targetBase;
    const value = this.values[slot];
    if (isGround(term)) {
      if (value !== undefined) return value === term;
      this.assign(slot, term);
      return true;
    }
    if (!isVariable(term) || targetBase !== 0) return false;
    const younger = term.slot + base;
    if (younger <= slot || !this.isFresh(younger)) return false;
    if (value !== undefined && !isGround(value)) return false;
    this.assign(younger, value ?? target);
    return true;
  }

  private bind(target: Variable, targetBase: number, term: Term, base: number): boolean {
    let slot = target.slot + targetBase;
    let value = isGround(term) ? term : this.resolveWithout(term, base, slot);
    if (value === undefined) return false;
    if (typeof value === "object" && value.kind === "variable") {
      if (value.slot === slot) return true;
      // The younger variable points to the older, which keeps chains short.
      if (value.slot > slot)
        [slot, value] = [value.slot, targetBase === 0 ? target : variable(target.name, slot)];
    }
    this.assign(slot, value);
    return true;
  }

  /** The slot must be unbound, and the value resolved. */
  protected assign(slot: number, value: Term): void {
    this.values[slot] = value;
    if (this.trail !== undefined) this.trail = { slot, earlier: this.trail };
  }

  /** The term, resolved, unless the variable at `slot` is inside it. */
  private resolveWithout(term: Term, base: number, slot: number): Term | undefined {
    if (isVariable(term) && base !== 0 && term.slot + base > slot && this.isFresh(term.slot + base))
      return anonymous(term.slot + base);
    const value = this.resolve(term, base);
    return isStructure(value) && !value.ground && occurs(slot, value) ? undefined : value;
  }
}

/** Whether two terms unify, when they share no variable. */
export function unifiable(one: Term, other: Term): boolean {
  const count = slotCount(one);
  return new Bindings(count + slotCount(other)).unify(one, 0, other, count);
}

/** A literal array is made far sooner than one of a computed length. */
function unbound(slots: number): (Term | undefined)[] {
  const _ = undefined;
  if (slots <= 6) return [_, _, _, _, _, _];
  const values: (Term | undefined)[] =
    slots <= 10 ? [_, _, _, _, _, _, _, _, _, _] : [_, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _];
  while (values.length < slots) values.push(_);
  return values;
}

function isComputed(term: Term): boolean {
  return typeof term === "object" && term.kind === "structure" && term.functor.isComputed;
}

function occurs(slot: number, term: Term): boolean {
  while (typeof term === "object") {
    if (term.kind === "variable") return term.slot === slot;
    if (term.ground) return false;
    if (term.annotations?.items.some((item) => occurs(slot, item))) return true;
    const last = term.args.length - 1;
    for (let i = 0; i < last; i++) if (occurs(slot, term.args[i]!)) return true;
    term = term.args[last] ?? 0;
  }
  return false;
}
