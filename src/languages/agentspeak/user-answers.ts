/* The answers of a user's action: one from an array, or any number from a generator, as a query asks for them. */
import { FailedCall } from "../../intentions/failed-call.js";
import { describeThrown } from "../../kernel/diagnostic.js";
import type { Bindings } from "../../logic/bindings.js";
import { among, type BuiltIn, builtIn, type Goal } from "../../logic/goal.js";
import { listOf } from "../../logic/list.js";
import { fromPlain, type Termlike } from "../../logic/plain.js";
import type { Term } from "../../logic/term.js";
import { isIterator, thrownAnnotation } from "../../environments/user-environment.js";

/** A value for each argument, with `undefined` for those to be left alone. */
export type Values = readonly (Termlike | undefined)[];

/** A step takes the first answer that fits. A generator may never end, so it is not read further than this. */
const MOST_TRIED = 1_000_000;

export function bindFirst(bindings: Bindings, args: readonly Term[], result: unknown): boolean {
  if (Array.isArray(result))
    return filled(args, result).every(
      (each, at) => each === args[at] || bindings.unify(args[at]!, 0, each, 0),
    );
  if (!isIterator(result)) return result !== false;
  for (let tried = 0; tried < MOST_TRIED; tried++) {
    const { done, value } = result.next() as { done?: boolean; value: unknown };
    if (done) return false;
    const [mark, size] = [bindings.mark(), bindings.size];
    if (bindings.unify(listOf([...args]), 0, listOf(filled(args, value)), 0)) return true;
    bindings.undo(mark, size);
  }
  throw new RangeError(`none of its first ${MOST_TRIED.toLocaleString("en")} answers fits`);
}

/** A generator cannot be saved, so a snapshot is refused while a query or a loop is in the middle of one. */
export class GeneratedAnswers implements BuiltIn {
  constructor(
    readonly name: string,
    private readonly args: readonly Term[],
    private readonly answers: Iterator<unknown>,
  ) {}

  holds(): boolean | Goal {
    const { name, args } = this;
    try {
      const { done, value } = this.answers.next() as { done?: boolean; value: unknown };
      if (done) return false;
      const answer = among(listOf([...args]), [listOf(filled(args, value))]);
      return [{ kind: "any", alternatives: [answer, [builtIn(this)]] }];
    } catch (error) {
      throw failedCall(name, error);
    }
  }
}

export function failedCall(name: string, error: unknown): FailedCall {
  return new FailedCall(`the action ${name} threw ${describeThrown(error)}`, [
    thrownAnnotation(error),
  ]);
}

function filled(args: readonly Term[], values: unknown): Term[] {
  if (!Array.isArray(values)) throw new TypeError("each answer must be an array of the arguments");
  return args.map((each, at) =>
    values[at] === undefined ? each : fromPlain(values[at] as Termlike),
  );
}
