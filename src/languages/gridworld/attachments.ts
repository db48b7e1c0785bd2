import { TermMap } from "../../logic/term-map.js";
import { functor, Structure, type Term } from "../../logic/term.js";
import type { Machine } from "../lisp/machine.js";
import { toTerm, toValue } from "../lisp/terms.js";
import type { LispSymbol, Value } from "../lisp/values.js";

/**
 * Procedural attachment: calls from operators into a world's Lisp. Lookahead asks the same things
 * many times, so while it runs, a call that had no side effect is remembered.
 */
export class Attachments {
  private results: TermMap<Term> | undefined = undefined;
  private sideEffects = 0;
  private imaginedReads = 0;

  constructor(private readonly lisp: Machine) {}

  remembering<Result>(search: () => Result): Result {
    this.results = new TermMap();
    try {
      return search();
    } finally {
      this.results = undefined;
    }
  }

  /** Notes that the call under way has read the imagined state, which its arguments do not show. */
  readImaginedState(): void {
    this.imaginedReads++;
  }

  call(name: LispSymbol, args: readonly Term[], convert: (term: Term) => Value = toValue): Term {
    const { lisp, results, imaginedReads } = this;
    if (!results) return toTerm(lisp.call(name, args.map(convert)));
    if (this.sideEffects !== lisp.sideEffects) results.clear();
    this.sideEffects = lisp.sideEffects;
    const key = new Structure(functor(name.functor.name, args.length), args);
    let result = results.get(key);
    if (result === undefined) {
      result = toTerm(lisp.call(name, args.map(convert)));
      const isRepeatable =
        this.sideEffects === lisp.sideEffects && imaginedReads === this.imaginedReads;
      if (isRepeatable) results.set(key, result);
    }
    return result;
  }
}
