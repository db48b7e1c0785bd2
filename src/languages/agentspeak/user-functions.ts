/* The functions that users define, in JavaScript or by a rule. */
import { FailedCall } from "../../intentions/failed-call.js";
import { describeThrown } from "../../kernel/diagnostic.js";
import { fromPlain, type Plain, type Termlike, toPlain } from "../../logic/plain.js";
import { isGround, structure } from "../../logic/term.js";
import { thrownAnnotation } from "../../environments/user-environment.js";
import { type Evaluate, viewOf } from "./functions.js";
import { Bindings } from "../../logic/bindings.js";
import { match } from "../../logic/goal.js";
import { anonymous } from "../../logic/variables.js";
import { solve } from "../../reasoning/solve.js";

export type UserFunction = (...args: Plain[]) => Termlike;

/** The function has no value until all its arguments are ground. */
export function asFunction(name: string, compute: UserFunction): Evaluate {
  return (args) => {
    try {
      return args.every(isGround) ? fromPlain(compute(...args.map(toPlain))) : undefined;
    } catch (error) {
      throw new FailedCall(`the function ${name} threw ${describeThrown(error)}`, [
        thrownAnnotation(error),
      ]);
    }
  };
}

/** A function whose value is the last argument of a rule or a belief. */
export function byRule(predicate: string): Evaluate {
  return (args, runtime) => {
    const scope = { view: viewOf(runtime.agent), bindings: new Bindings(1), base: 0 };
    const isSolved =
      args.every(isGround) &&
      solve([match(structure(predicate, ...args, anonymous(0)))], scope, runtime.society);
    return isSolved ? scope.bindings.resolve(anonymous(0)) : undefined;
  };
}
