import { fromPlain } from "../logic/plain.js";
import { Structure } from "../logic/term.js";

/** A parameter from a command line is always a string, so these three stand for their atoms. */
const CONSTANTS = new Set<unknown>(["true", "false", "null"]);

/** A run's parameters. Each takes the place of the argument in a program's fact `name(Default)`. */
export class Defaults {
  readonly unused: Set<string>;
  /** The names that could have been parameters. */
  readonly met = new Set<string>();
  private readonly values: Map<string, number | string>;

  constructor(parameters: Readonly<Record<string, number | string>> = {}) {
    this.values = new Map(Object.entries(parameters));
    this.unused = new Set(this.values.keys());
  }

  apply(fact: Structure): Structure {
    const { name, arity } = fact.functor;
    if (this.values.size === 0 || arity !== 1 || !fact.ground) return fact;
    const value = this.values.get(name);
    this.met.add(name);
    this.unused.delete(name);
    return value === undefined
      ? fact
      : new Structure(
          fact.functor,
          [fromPlain(CONSTANTS.has(value) ? (JSON.parse(String(value)) as boolean | null) : value)],
          fact.annotations,
        );
  }
}
