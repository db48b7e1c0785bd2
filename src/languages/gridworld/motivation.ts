import { type Projection } from "../../beliefs/projection.js";
import { locating, plural, ProgramError } from "../../kernel/diagnostic.js";
import { rounded } from "../../logic/arithmetic.js";
import { atom, type Structure, type Term } from "../../logic/term.js";
import { type Change } from "../../reasoning/projected-inference.js";
import type { Motivation, StateMeasure, Valuation } from "../../search/motivation.js";
import { Closure } from "../lisp/instructions.js";
import type { Machine } from "../lisp/machine.js";
import { brief } from "../lisp/printer.js";
import { literalToValue } from "../lisp/terms.js";
import {
  type LispSymbol,
  spanOf,
  symbolName,
  toList,
  unwrapped,
  type Value,
} from "../lisp/values.js";
import { factTable } from "./fact-table.js";
import { defaultStateValue } from "./state-value.js";

export const DEFAULT_HOPE = 2;

const STATE_VALUE = atom("state-value");
const EXPECTED_REWARDS = atom("expected-rewards");

/** What a world's agent cares for: the framework's values, or those that the world has defined. */
export class WorldValues implements Valuation, StateMeasure {
  private readonly valuer: Closure | undefined;
  private readonly estimator: Closure | undefined;

  constructor(
    /** The agent whose needs count. Among several agents there is none, and the framework gives every state the same level. */
    private readonly self: Term | undefined,
    private readonly lisp: Machine,
  ) {
    this.valuer = ownDefinition(STATE_VALUE, ["additions", "deletions", "prior-level"], lisp);
    this.estimator = ownDefinition(EXPECTED_REWARDS, ["facts"], lisp);
  }

  get hope(): Motivation["hope"] {
    return this.estimator ? this : DEFAULT_HOPE;
  }

  stateValue(change: Change, level: number): number {
    const { valuer, self, lisp } = this;
    if (valuer) return numberFrom(valuer, [facts(change.adds), facts(change.deletes), level], lisp);
    return self === undefined ? 0 : rounded(defaultStateValue(change, level, self));
  }

  /** What the world's `expected-rewards` gives for a state. */
  measure(state: Projection): number {
    return numberFrom(this.estimator!, [factTable(state)], this.lisp);
  }

  sideEffects(): number {
    return this.lisp.sideEffects;
  }
}

function facts(literals: readonly Structure[]): Value {
  return toList(literals.map(literalToValue));
}

/** The world's own version of a function that the framework calls with these arguments. */
function ownDefinition(
  name: LispSymbol,
  parameters: readonly string[],
  lisp: Machine,
): Closure | undefined {
  const { definition } = lisp.binding(name);
  if (!(definition instanceof Closure)) return undefined;
  const { least, most, site } = definition.signature;
  if (least <= parameters.length && parameters.length <= most) return definition;
  throw new ProgramError(
    `${symbolName(name)} must take ${plural(parameters.length, "parameter")}`,
    {
      span: spanOf(site),
      fix: `Write (defun ${name.functor.name} (${parameters.join(" ")}) ...).`,
    },
  );
}

function numberFrom(definition: Closure, args: readonly Value[], lisp: Machine): number {
  const { name, site } = definition.signature;
  return locating(spanOf(site), () => {
    const result = unwrapped(lisp.call(definition, args));
    if (typeof result === "number") return rounded(result);
    throw new ProgramError(`${symbolName(name)} returned ${brief(result)}, which is not a number`);
  });
}
