import type { Structure } from "../../logic/term.js";
import { literalToValue } from "../lisp/terms.js";
import { Cons, list, type Value } from "../lisp/values.js";

/** One tick in which an action or an event took effect. An event has no duration. */
interface Entry {
  readonly term: Structure;
  readonly tick: number;
  readonly duration: number | undefined;
  readonly clock: number;
}

/** A history, which becomes Lisp data only as far as it is read. */
export class History {
  private unread: Entry[] = [];
  private read: Value = null;

  add(entry: Entry): void {
    this.unread.push(entry);
  }

  replace(entries: Value): void {
    this.unread = [];
    this.read = entries;
  }

  /** Newest first: `(action tick expected-duration clock)`, or `(event clock)`. */
  toValue(): Value {
    for (const { term, tick, duration, clock } of this.unread) {
      const happening = literalToValue(term);
      const entry =
        duration === undefined ? list(happening, clock) : list(happening, tick, duration, clock);
      this.read = new Cons(entry, this.read);
    }
    this.unread = [];
    return this.read;
  }
}
