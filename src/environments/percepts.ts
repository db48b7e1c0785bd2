import { predicateOf, atomOf } from "../logic/literal.js";
import { fromPlain, literal, type Termlike } from "../logic/plain.js";
import type { TermSet } from "../logic/term-map.js";
import { equal, type Structure } from "../logic/term.js";

/** What some agents perceive. A name with `~` in front is a negative literal. */
export class Percepts {
  /** The set is looked up at each use, since an agent's goes when the agent does. */
  constructor(
    private readonly lookUp: () => TermSet,
    private readonly onChange: () => void,
  ) {}

  private get literals(): TermSet {
    return this.lookUp();
  }

  add(name: string, ...args: Termlike[]): this {
    if (this.literals.add(literal(name, ...args))) this.onChange();
    return this;
  }

  /** Removes every percept of this name that begins with these arguments. */
  remove(name: string, ...args: Termlike[]): this {
    const { name: signedName } = predicateOf(literal(name));
    const first = args.map(fromPlain);
    for (const percept of this.literals.keys() as Structure[]) {
      const own = atomOf(percept).args;
      if (predicateOf(percept).name !== signedName || first.length > own.length) continue;
      if (!first.every((each, i) => equal(each, own[i]!))) continue;
      this.literals.delete(percept);
      this.onChange();
    }
    return this;
  }

  /** Makes this the only percept of its name. */
  set(name: string, ...args: Termlike[]): this {
    return this.remove(name).add(name, ...args);
  }

  clear(): this {
    this.literals.clear();
    this.onChange();
    return this;
  }
}
