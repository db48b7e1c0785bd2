import { Source } from "../../../kernel/source.js";
import type { Term } from "../../../logic/term.js";

/** A source in which the variables at some offsets stand for given terms. */
export class Template extends Source {
  constructor(
    name: string,
    text: string,
    readonly holes: ReadonlyMap<number, Term>,
  ) {
    super(name, text);
  }
}
