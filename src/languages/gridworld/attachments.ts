import { TermMap } from "../../logic/term-map.js";
import { functor, Structure, type Term } from "../../logic/term.js";
import { type MemoryKeeper, type MemoryLoan, SearchMemory } from "../../search/search-memory.js";
import type { HostRead } from "../lisp/instructions.js";
import type { Machine } from "../lisp/machine.js";
import { toTerm, toValue } from "../lisp/terms.js";
import type { Float, LispSymbol, Value } from "../lisp/values.js";

/** How much is remembered from one step to the next. */
const CAPACITY = 20_000;

interface Remembered {
  readonly search: SearchMemory;
  readonly results: TermMap<Term>;
  /** All this holds for as long as Lisp's count of changes stays at this. */
  changes: number;
  /** What the calls read of the run. */
  readonly premises: HostRead[];
}

/**
 * Procedural attachment: calls from operators into a world's Lisp. Lookahead asks the same things
 * many times, so there a call that had no side effect is remembered: until Lisp changes something, or
 * what a call read of the run may no longer be so.
 */
export class Attachments implements MemoryKeeper {
  /** What the last search left, if it may still hold. */
  kept: Remembered | undefined = undefined;
  /** What the search that is running adds to. */
  inUse: Remembered | undefined = undefined;

  constructor(readonly lisp: Machine) {}

  lendMemory(): MemoryLoan {
    const { lisp, kept } = this;
    const { changes, sideEffects } = lisp;
    const remembered =
      kept?.changes === changes && kept.premises.every((read) => lisp.stillHolds(read))
        ? kept
        : { search: new SearchMemory(), results: new TermMap<Term>(), changes, premises: [] };
    this.kept = undefined;
    return new AttachmentsLoan(this, remembered, sideEffects, lisp.hostReads);
  }

  /** Terms have one number type, so `floats` has each argument that was written as a float. */
  call(name: LispSymbol, args: readonly Term[], floats?: readonly (Float | undefined)[]): Term {
    const { lisp, inUse } = this;
    if (!inUse) return toTerm(lisp.call(name, valuesOf(args, floats)));
    const { changes, sideEffects } = lisp;
    if (inUse.changes !== changes) inUse.results.clear();
    inUse.changes = changes;
    const key = new Structure(functor(name.functor.name, args.length), args);
    let result = inUse.results.get(key);
    if (result === undefined) {
      result = toTerm(lisp.call(name, valuesOf(args, floats)));
      if (lisp.sideEffects === sideEffects) inUse.results.set(key, result);
      inUse.search.size++;
    }
    return result;
  }
}

function valuesOf(args: readonly Term[], floats?: readonly (Float | undefined)[]): Value[] {
  return args.map((each, at) => floats?.[at] ?? toValue(each));
}

export class AttachmentsLoan implements MemoryLoan {
  constructor(
    private readonly attachments: Attachments,
    private readonly remembered: Remembered,
    /** Lisp's two counts when the loan began. The memory is kept only if neither has grown by its end. */
    private readonly sideEffects: number,
    private readonly hostReads: number,
  ) {}

  get memory(): SearchMemory {
    return this.remembered.search;
  }

  during<Result>(work: () => Result): Result {
    const { attachments, remembered } = this;
    attachments.inUse = remembered;
    attachments.lisp.premises = remembered.premises;
    try {
      return work();
    } finally {
      attachments.inUse = attachments.lisp.premises = undefined;
    }
  }

  giveBack(): void {
    const { attachments, remembered } = this;
    const { sideEffects, hostReads } = attachments.lisp;
    const isLasting = sideEffects === this.sideEffects && hostReads === this.hostReads;
    if (isLasting && remembered.search.size < CAPACITY) attachments.kept = remembered;
  }
}
